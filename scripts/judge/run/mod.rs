//! Runs a program on an input, under limits, and gives the verdict.

pub mod launcher;
mod os;
mod wire;

use crate::escape::is_plain_word;
use crate::files::lossless_text;
use crate::limits::{Limits, MIB};
use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use wire::{Kind, Usage};

/// How much more than the expected output a program may print.
const SPARE_OUTPUT_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct Program {
    pub name: String,
    /// Given as a command, and so not known to take more than its judge could send.
    pub is_outside: bool,
    words: Vec<OsString>,
}

impl Program {
    pub fn executable(name: &str, path: &Path) -> Self {
        Self { name: name.to_string(), is_outside: false, words: vec![path.into()] }
    }

    /// A shell command. A plain one runs without the shell, whose time and memory would count.
    pub fn command(command: &OsStr) -> Result<Self, String> {
        let name = command.to_string_lossy().into_owned();
        let plain: Vec<_> = name.split(' ').filter(|word| !word.is_empty()).collect();
        let first = plain.first().ok_or("the command is empty")?;
        let words = if plain.iter().all(|word| is_plain_word(word)) && os::is_executable(first)? {
            plain.iter().map(OsString::from).collect()
        } else {
            vec![os::SHELL[0].into(), os::SHELL[1].into(), command.into()]
        };
        Ok(Self { name, is_outside: true, words })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        ["AC", "WA", "TLE", "MLE", "OLE", "RE"][self as usize]
    }

    /// Whether it may say only that the input held too many boards for one run.
    pub fn is_about_size(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

pub struct Run {
    pub verdict: Verdict,
    /// Why it failed, in a few words.
    pub cause: String,
    pub stdout: String,
    pub stderr: String,
    pub cpu_seconds: f64,
    pub peak_bytes: Option<u64>,
}

/// One program, ready for any number of runs. See `launcher` for why it is a process.
pub struct Runner {
    pub program: Program,
    launcher: Child,
    replies: BufReader<ChildStdout>,
}

impl Runner {
    pub fn start(program: Program) -> Result<Self, String> {
        let launcher = std::env::current_exe().and_then(|tool| {
            let mut command = Command::new(tool);
            command.arg(launcher::ARGUMENT).args(&program.words);
            os::own_group(&mut command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        });
        let mut launcher = launcher.map_err(|e| format!("cannot start the launcher: {e}"))?;
        let replies = BufReader::new(launcher.stdout.take().expect("stdout is piped"));
        Ok(Self { program, replies, launcher })
    }

    pub fn judge(&mut self, input: &[u8], expected: &str, limits: Limits) -> Result<Run, String> {
        let most_output = expected.len() + SPARE_OUTPUT_BYTES;
        let (stdout, stderr, usage) = self
            .exchange(input, limits, most_output)
            .map_err(|error| format!("cannot run {}: {error}", self.program.name))?;
        let flooded = stdout.len() > most_output;
        let (stdout, stderr) = (lossless_text(&stdout), lossless_text(&stderr));
        let Limits { seconds, mebibytes } = limits;

        let (verdict, cause) = if flooded {
            (Verdict::OutputLimit, "printed 16 MiB more than expected".to_string())
        } else if usage.is_over_memory(limits) {
            (Verdict::MemoryLimit, format!("over the memory limit of {mebibytes} MiB"))
        } else if usage.cpu_seconds > seconds {
            (Verdict::TimeLimit, format!("over the time limit of {seconds} s"))
        } else if usage.is_over_time(limits) {
            let waited = usage.waited_seconds;
            (
                Verdict::TimeLimit,
                format!("over the time limit of {seconds} s, {waited:.2} s of it asleep"),
            )
        } else if let Some(crash) = usage.crash {
            (Verdict::RuntimeError, format!("ended with {crash}"))
        } else if crate::diff::differences(expected, &stdout).next().is_some() {
            (Verdict::WrongAnswer, "wrong answer".to_string())
        } else {
            (Verdict::Accepted, String::new())
        };
        let Usage { cpu_seconds, peak_bytes, .. } = usage;
        Ok(Run { verdict, cause, stdout, stderr, cpu_seconds, peak_bytes })
    }

    fn exchange(
        &mut self,
        input: &[u8],
        limits: Limits,
        most_output: usize,
    ) -> io::Result<(Vec<u8>, Vec<u8>, Usage)> {
        let requests = self.launcher.stdin.as_mut().expect("stdin is piped");
        wire::Request { limits, most_output, input_bytes: input.len() as u64 }.send(requests)?;
        requests.write_all(input)?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match wire::receive(&mut self.replies)? {
                (Kind::Stdout, bytes) => stdout.extend(bytes),
                (Kind::Stderr, bytes) => stderr.extend(bytes),
                (Kind::Done, bytes) => return Ok((stdout, stderr, Usage::decode(&bytes)?)),
                (Kind::Error, bytes) => return Err(io::Error::other(lossless_text(&bytes))),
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
