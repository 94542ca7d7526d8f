//! Runs a program on an input, under limits. Whether its answer is right is not decided here.

pub mod launcher;
mod limits;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod os;
pub mod scratch;
mod wire;

pub use limits::{Limits, MIB};
use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;
pub use wire::Usage;
use wire::{Kind, Request};

/// How to start a program.
#[derive(Clone, Default)]
pub struct Executable {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Each run gets an empty working folder in this one. `None` leaves it in the current folder.
    pub home: Option<PathBuf>,
}

impl Executable {
    /// A shell command. A plain one runs without the shell, whose time and memory would count.
    pub fn command(command: &OsStr) -> Result<Self, String> {
        let text = command.to_string_lossy();
        let plain: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let (first, others) = plain.split_first().ok_or("the command is empty")?;
        let is_plain = plain.iter().all(|word| os::quote(word.as_ref()) == *word);
        let words = match find_program(first.as_ref()) {
            Some(program) if is_plain => {
                [program.into()].into_iter().chain(others.iter().map(Into::into)).collect()
            }
            None if is_plain && !os::shell_knows(first) => {
                return Err(format!("cannot run {first:?}: no such program"));
            }
            _ => vec![launcher::BY_SHELL.into(), command.into()],
        };
        Ok(Self { words, environment: Vec::new(), home: None })
    }
}

/// The file that a path or a name on the `PATH` stands for. Windows' `.exe` may be left out.
pub fn find_program(word: &Path) -> Option<PathBuf> {
    let (suffix, mut file) = (std::env::consts::EXE_SUFFIX, word.as_os_str().to_owned());
    if !word.to_string_lossy().to_ascii_lowercase().ends_with(suffix) {
        file.push(suffix);
    }
    let is_name = word.parent() == Some(Path::new(""));
    let folders = std::env::var_os("PATH").filter(|_| is_name).unwrap_or_default();
    std::env::split_paths(&folders).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// The tool again, in a role. It is out of the reach of Ctrl-C, and its stdin closes with the tool.
pub fn own_helper(role: &str) -> io::Result<Command> {
    let mut command = Command::new(os::own_program()?);
    os::own_group(&mut command).arg(role).stdin(Stdio::piped());
    Ok(command)
}

pub struct Run {
    pub stdout: Vec<u8>,
    /// Of a long one, the start and the end.
    pub stderr: Vec<u8>,
    pub usage: Usage,
    is_flooded: bool,
}

pub enum Fault {
    Time,
    Memory,
    Output,
    Crash,
}

impl Run {
    /// How it failed, whatever it printed.
    pub fn fault(&self, limits: Limits) -> Option<(Fault, String)> {
        let (usage, Limits { seconds, mebibytes, .. }) = (&self.usage, limits);
        Some(if self.is_flooded {
            (Fault::Output, "printed too much".into())
        } else if usage.is_over_memory(limits) {
            (Fault::Memory, format!("over the memory limit of {mebibytes} MiB"))
        } else if usage.cpu_seconds > seconds {
            (Fault::Time, format!("over the time limit of {seconds} s"))
        } else if usage.seconds() > seconds {
            (
                Fault::Time,
                format!(
                    "over the time limit of {seconds} s, {:.2} s of it asleep",
                    usage.waited_seconds
                ),
            )
        } else if usage.exit_code != Some(0) {
            let cap = os::most_stack_bytes()
                .filter(|&cap| usage.exit_code.is_none() && cap < limits.stack_bytes());
            let doubt = |cap| {
                format!(
                    "\nnote: the system caps the stack at {:.0} MiB, below the limit: that may be the cause",
                    cap as f64 / MIB
                )
            };
            (
                Fault::Crash,
                format!("ended with {}{}", usage.ending, cap.map(doubt).unwrap_or_default()),
            )
        } else {
            return None;
        })
    }
}

/// One program, ready for any number of runs, side by side too.
pub struct Runner {
    program: Executable,
    idle: Mutex<Vec<Launcher>>,
}

impl Runner {
    pub fn new(program: &Executable) -> Self {
        Self { program: program.clone(), idle: Mutex::default() }
    }

    /// The program is stopped once it has printed more than `most_output` bytes.
    pub fn run(
        &self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
        most_output: usize,
    ) -> io::Result<Run> {
        let idle = || self.idle.lock().expect("no holder panics");
        let launcher = idle().pop();
        let mut launcher = launcher.map_or_else(|| Launcher::start(&self.program), Ok)?;
        let run = launcher.run(arguments, input, limits, most_output)?;
        idle().push(launcher);
        Ok(run)
    }
}

/// See `launcher` for why it is a process.
struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    fn start(program: &Executable) -> io::Result<Self> {
        let mut command = own_helper(launcher::ARGUMENT)?;
        command.arg(program.home.clone().unwrap_or_default()).args(&program.words);
        let mut process =
            command.envs(program.environment.clone()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, replies })
    }

    fn run(
        &mut self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
        most_output: usize,
    ) -> io::Result<Run> {
        let requests = self.process.stdin.as_mut().expect("stdin is piped");
        let (arguments, input_bytes) = (arguments.to_vec(), input.len() as u64);
        Request { arguments, limits, most_output, input_bytes }.send(requests)?;
        requests.write_all(input)?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match wire::receive(&mut self.replies)? {
                (Kind::Stdout, bytes) => stdout.extend(bytes),
                (Kind::Stderr, bytes) => stderr.extend(bytes),
                (Kind::Done, bytes) => {
                    let (usage, is_flooded) = (Usage::decode(&bytes)?, stdout.len() > most_output);
                    return Ok(Run { stdout, stderr, usage, is_flooded });
                }
                (Kind::Error, bytes) => {
                    return Err(io::Error::other(String::from_utf8_lossy(&bytes)));
                }
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.process.wait(); // This closes the launcher's input first, which ends it.
    }
}
