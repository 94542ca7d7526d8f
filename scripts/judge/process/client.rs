//! The tool's end of the connection to a launcher.

use super::executable::Executable;
use super::fault::Run;
use super::helper::own_helper;
use super::limits::Limits;
use super::usage::Activity;
use super::wire::{self, FrameKind, Request, Streams};
use super::{launcher, os};
use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// A launcher process that runs one program.
pub struct Client {
    launcher: Child,
    replies: BufReader<ChildStdout>,
}

/// A running program whose stdin and stdout are pipes to the tool.
pub struct PipedRun {
    pub stdin: PipeWriter,
    pub stdout: PipeReader,
    pub control: Control,
    /// Someone must call `wait` on this at once, since the launcher stalls if no one listens.
    pub client: Client,
}

/// Lets the program of a `PipedRun` go on. Dropping this value stops it.
pub struct Control(ChildStdin);

impl Client {
    /// Starts a launcher for any number of calls of `run`.
    pub fn start(program: &Executable) -> io::Result<Self> {
        Ok(Self::new(launcher_command(program)?.spawn()?))
    }

    fn new(mut launcher: Child) -> Self {
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        Self { launcher, replies }
    }

    /// Asks for one run on a stored input, and waits until it has ended.
    pub fn run(
        &mut self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
        max_output: usize,
    ) -> io::Result<Run> {
        let requests = self.launcher.stdin.as_mut().expect("stdin is piped");
        let streams = Streams::Stored { input_bytes: input.len() as u64, max_output };
        Request { arguments: arguments.to_vec(), limits, streams }.send(requests)?;
        requests.write_all(input)?;

        let mut run = self.wait(|_| {})?;
        run.is_flooded = run.stdout.len() > max_output;
        Ok(run)
    }

    /// Waits until the current run has ended. Once a tick, `on_tick` hears what the program does.
    pub fn wait(&mut self, mut on_tick: impl FnMut(Activity)) -> io::Result<Run> {
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        loop {
            let (kind, bytes) = wire::receive_frame(&mut self.replies)?;
            match kind {
                FrameKind::Heartbeat => on_tick(wire::decode_activity(&bytes)?),
                FrameKind::Stdout => stdout.extend(bytes),
                FrameKind::Stderr => stderr.extend(bytes),
                FrameKind::Done => {
                    let usage = wire::decode_usage(&bytes)?;
                    return Ok(Run { stdout, stderr, usage, is_flooded: false });
                }
                FrameKind::Error => return Err(io::Error::other(String::from_utf8_lossy(&bytes))),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // `wait` closes the launcher's stdin first, which ends it.
        let _ = self.launcher.wait();
    }
}

impl PipedRun {
    /// Starts `program` through a launcher of its own.
    pub fn start(program: &Executable, arguments: &[String], limits: Limits) -> io::Result<Self> {
        let (programs_stdin, stdin) = io::pipe()?;
        let (stdout, programs_stdout) = io::pipe()?;
        let (launcher, pipes) =
            os::spawn_sharing(launcher_command(program)?, programs_stdin, programs_stdout)?;
        let mut client = Client::new(launcher);

        let mut requests = client.launcher.stdin.take().expect("stdin is piped");
        let streams = Streams::Piped(pipes);
        Request { arguments: arguments.to_vec(), limits, streams }.send(&mut requests)?;
        Ok(Self { stdin, stdout, control: Control(requests), client })
    }
}

impl Control {
    /// Closes the program's `stdin`. From then on, it has no input to wait for.
    pub fn end_input(&self, stdin: PipeWriter) {
        drop(stdin);
        self.send(wire::INPUT_ENDED);
    }

    /// Stops the program, for a holder that shares this value and so cannot drop it.
    pub fn stop(&self) {
        self.send(wire::STOP);
    }

    fn send(&self, order: u8) {
        // This fails only if the program has ended.
        let _ = (&self.0).write_all(&[order]);
    }
}

fn launcher_command(program: &Executable) -> io::Result<Command> {
    let mut command = own_helper(launcher::ARGUMENT)?;
    command.arg(program.home.clone().unwrap_or_default()).args(&program.argv);
    command.envs(program.environment.clone()).stdout(Stdio::piped());
    Ok(command)
}
