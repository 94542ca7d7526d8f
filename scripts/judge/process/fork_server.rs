//! Runs a program in a fork of an interpreter that has started already, which takes a few
//! milliseconds where a new one takes tens.
//!
//! This is only a short cut for a run that ends well, and far within its limits. Any other is to be
//! made again in a fresh process, and only that earns blame.
//!
//! | Message | Form |
//! |---|---|
//! | Request | The line `SECONDS MAX_FILE_BYTES LENGTH`, then that many bytes: a folder and the arguments, with zero bytes between them |
//! | Reply | The line `WAIT_STATUS CPU_SECONDS PEAK_BYTES` |
//!
//! The folder holds the files `0`, `1` and `2` for the standard streams, and the working folder.

use super::client::{Control, PipedRun, Task};
use super::executable::Executable;
use super::fault::Run;
use super::limits::{Limits, MIB};
use super::usage::Usage;
use crate::support::files::unique_name;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// A run that takes longer gains little by a fork, so it is given up.
pub const MAX_SECONDS: f64 = 0.25;
const WORKING_FOLDER: &str = "work";

pub struct ForkServer {
    /// A fork's stack is that of the server.
    pub stack_bytes: u64,
    home: PathBuf,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    control: Control,
    /// This thread listens to the server's launcher.
    listener: Option<JoinHandle<()>>,
}

impl ForkServer {
    /// Starts a program's server, for runs that have the stack of `limits`.
    pub fn start(program: &Executable, limits: Limits) -> io::Result<Self> {
        let stack_bytes = limits.stack_bytes();
        let stack_mebibytes = Some(stack_bytes as f64 / MIB);
        let endless = Limits { stack_mebibytes, ..Limits::new(f64::INFINITY, f64::INFINITY) };
        let server = Executable { argv: program.fork_server.clone(), ..program.clone() };

        let (PipedRun { stdin, stdout, control }, mut client) =
            PipedRun::start(&server, &[], endless)?;
        Ok(Self {
            stack_bytes,
            home: program.home.clone().unwrap_or_default(),
            requests: stdin,
            replies: BufReader::new(stdout),
            control,
            listener: Some(thread::spawn(move || drop(client.wait(|_| {})))),
        })
    }

    /// Returns `None` if the run did not end well. After an error, the server is of no more use.
    pub fn run(&mut self, task: &Task) -> io::Result<Option<Run>> {
        let folder = self.home.join(unique_name());
        let run = self.run_in(&folder, task);
        let _ = fs::remove_dir_all(&folder);
        run
    }

    fn run_in(&mut self, folder: &Path, task: &Task) -> io::Result<Option<Run>> {
        let working_folder = folder.join(WORKING_FOLDER);
        fs::create_dir_all(&working_folder)?;
        let mut input = task.input;
        let files = task.files.place(&working_folder, &mut input)?;
        fs::write(folder.join("0"), input)?;

        self.send_request(folder, task)?;
        let Some(usage) = self.receive_reply()? else { return Ok(None) };
        // The runtime's own allowance is left out, since a fork counts less of that.
        if usage.is_over_memory(Limits { runtime_mebibytes: 0.0, ..task.limits }) {
            return Ok(None);
        }

        let output = match task.files.output {
            Some(_) => files.open_output(),
            None => Some(File::open(folder.join("1"))?),
        };
        let Some(mut output) = output else { return Ok(None) };
        let mut run = Run { usage, stderr: fs::read(folder.join("2"))?, ..Run::default() };
        output.read_to_end(&mut run.stdout)?;
        Ok(Some(run).filter(|run| run.stdout.len() <= task.max_output))
    }

    fn send_request(&mut self, folder: &Path, task: &Task) -> io::Result<()> {
        // Half of the time limit is left for the start that a fresh process would need.
        let seconds = MAX_SECONDS.min(task.limits.seconds / 2.0).min(task.limits.clock_seconds);
        let mut words = vec![folder.as_os_str().as_encoded_bytes()];
        words.extend(task.arguments.iter().map(String::as_bytes));
        let body = words.join(&0);

        let header = format!("{seconds} {} {}\n", task.max_output + 1, body.len());
        self.requests.write_all(&[header.as_bytes(), &body].concat())
    }

    /// Returns what the run used, if its exit status was 0.
    fn receive_reply(&mut self) -> io::Result<Option<Usage>> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let fields: Vec<f64> = line.split_whitespace().flat_map(str::parse).collect();
        let [status, cpu_seconds, peak_bytes] = fields[..] else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        if status != 0.0 {
            return Ok(None);
        }
        let peak_bytes = Some(peak_bytes as u64);
        Ok(Some(Usage { cpu_seconds, peak_bytes, exit_code: Some(0), ..Usage::default() }))
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        self.control.stop();
        if let Some(listener) = self.listener.take() {
            let _ = listener.join();
        }
    }
}
