//! Runs a program on an input, under limits. Whether its answer is right is not decided here.

pub mod launcher;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod os;
mod wire;

use crate::limits::{Limits, MIB};
use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
pub use wire::Usage;
use wire::{Kind, Request};

/// How to start a program.
#[derive(Clone)]
pub struct Executable {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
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
        Ok(Self { words, environment: Vec::new() })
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

/// The tool again, in a role. It is out of the reach of Ctrl-C, and ends when its stdin closes.
pub fn own_helper(role: &str) -> Result<Command, String> {
    let mut command =
        Command::new(os::own_program().map_err(|e| format!("cannot find the tool: {e}"))?);
    os::own_group(&mut command).arg(role).stdin(Stdio::piped());
    Ok(command)
}

pub struct Run {
    pub stdout: Vec<u8>,
    /// Of a long one, the start and the end.
    pub stderr: Vec<u8>,
    pub usage: Usage,
}

/// One program, ready for any number of runs. See `launcher` for why it is a process.
pub struct Runner {
    launcher: Child,
    replies: BufReader<ChildStdout>,
}

impl Runner {
    pub fn start(program: &Executable) -> Result<Self, String> {
        let mut command = own_helper(launcher::ARGUMENT)?;
        command.args(&program.words).envs(program.environment.clone()).stdout(Stdio::piped());
        let mut launcher =
            command.spawn().map_err(|e| format!("cannot start the launcher: {e}"))?;
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        Ok(Self { launcher, replies })
    }

    /// The program is stopped once it has printed more than `most_output` bytes.
    pub fn run(
        &mut self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
        most_output: usize,
    ) -> io::Result<Run> {
        let requests = self.launcher.stdin.as_mut().expect("stdin is piped");
        let (arguments, input_bytes) = (arguments.to_vec(), input.len() as u64);
        Request { arguments, limits, most_output, input_bytes }.send(requests)?;
        requests.write_all(input)?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match wire::receive(&mut self.replies)? {
                (Kind::Stdout, bytes) => stdout.extend(bytes),
                (Kind::Stderr, bytes) => stderr.extend(bytes),
                (Kind::Done, bytes) => {
                    return Ok(Run { stdout, stderr, usage: Usage::decode(&bytes)? });
                }
                (Kind::Error, bytes) => {
                    return Err(io::Error::other(String::from_utf8_lossy(&bytes)));
                }
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.launcher.wait(); // This closes the launcher's input first, which ends it.
    }
}

pub fn show_memory(peak_bytes: Option<u64>) -> String {
    peak_bytes.map_or("unknown".to_string(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB))
}
