//! The tool's end of the connection to a launcher.

use super::executable::{Executable, own_command};
use super::fault::Run;
use super::limits::Limits;
use super::named_files::NamedFiles;
use super::usage::Activity;
use super::wire::{self, FrameKind, Request, Streams};
use super::{launcher, os};
use std::ffi::OsStr;
use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// A runtime, or the launcher, may need the variables that start with one of these.
const SYSTEMS_VARIABLES: &str = "PATH HOME TMP TEMP LANG LC_ LD_ DYLD_ JAVA_HOME PYTHONHOME \
    PYTHONUSERBASE SYSTEMROOT USERPROFILE APPDATA PUSHBOX_";

/// One run of a program on a stored input.
pub struct Task<'a> {
    pub arguments: &'a [String],
    pub input: &'a [u8],
    pub files: NamedFiles,
    pub limits: Limits,
    /// The program is stopped once it has printed more bytes than this.
    pub max_output: usize,
}

impl<'a> Task<'a> {
    /// Makes a task with no input, as a helper has.
    pub fn new(arguments: &'a [String], limits: Limits, max_output: usize) -> Self {
        Self { arguments, input: &[], files: NamedFiles::default(), limits, max_output }
    }
}

/// One launcher, which runs one program.
pub struct Client {
    launcher: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    /// Starts a launcher for any number of tasks.
    pub fn start(program: &Executable) -> io::Result<Self> {
        Ok(Self::new(launcher_command(program)?.spawn()?))
    }

    fn new(mut launcher: Child) -> Self {
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        Self { launcher, replies }
    }

    pub fn run(&mut self, task: &Task) -> io::Result<Run> {
        let Task { input, limits, max_output, .. } = *task;
        let streams = Streams::Stored { input_bytes: input.len() as u64, max_output };
        let (arguments, files) = (task.arguments.to_vec(), task.files.clone());
        let requests = self.launcher.stdin.as_mut().expect("stdin is piped");
        Request { arguments, limits, streams, files }.send(requests)?;
        requests.write_all(input)?;

        let run = self.wait(|_| {})?;
        Ok(Run { is_flooded: run.stdout.len() > max_output, ..run })
    }

    /// Waits until the current run has ended. Once a tick, `on_tick` hears what the program does.
    pub fn wait(&mut self, mut on_tick: impl FnMut(Activity)) -> io::Result<Run> {
        let mut run = Run::default();
        loop {
            let (kind, bytes) = wire::receive_frame(&mut self.replies)?;
            match kind {
                FrameKind::Heartbeat => on_tick(wire::decode_activity(&bytes)?),
                FrameKind::Stdout => run.stdout.extend(bytes),
                FrameKind::Stderr => run.stderr.extend(bytes),
                FrameKind::NoOutputFile => run.lacks_output_file = true,
                FrameKind::Done => return Ok(Run { usage: wire::decode_usage(&bytes)?, ..run }),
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

/// A running program whose stdin and stdout are pipes to the tool.
pub struct PipedRun {
    pub stdin: PipeWriter,
    pub stdout: PipeReader,
    pub control: Control,
}

impl PipedRun {
    /// Starts `program` through a launcher of its own. Someone must call `wait` on the client at
    /// once, since the launcher stalls if no one listens.
    pub fn start(
        program: &Executable,
        arguments: &[String],
        limits: Limits,
    ) -> io::Result<(Self, Client)> {
        let (programs_stdin, stdin) = io::pipe()?;
        let (stdout, programs_stdout) = io::pipe()?;
        let (launcher, pipes) =
            os::spawn_sharing(launcher_command(program)?, programs_stdin, programs_stdout)?;
        let mut client = Client::new(launcher);

        let mut requests = client.launcher.stdin.take().expect("stdin is piped");
        let streams = Streams::Piped(pipes);
        let files = NamedFiles::default();
        Request { arguments: arguments.to_vec(), limits, streams, files }.send(&mut requests)?;
        Ok((Self { stdin, stdout, control: Control(requests) }, client))
    }
}

/// Lets the program of a `PipedRun` go on. Dropping this value stops it.
pub struct Control(ChildStdin);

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
    let mut command = own_command(launcher::ARGUMENT)?;
    command.arg(program.home.clone().unwrap_or_default()).args(&program.argv);
    if program.has_bare_environment {
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| is_systems_variable(name)));
    }
    command.envs(program.environment.clone()).stdout(Stdio::piped());
    Ok(command)
}

fn is_systems_variable(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    SYSTEMS_VARIABLES.split_whitespace().any(|start| name.starts_with(start))
}
