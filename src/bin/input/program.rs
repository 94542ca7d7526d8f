//! What every solver does around its reader: help, buffered answers, errors and the exit status.
//!
//! Bundles carry this file to sites with old compilers: keep to Rust 1.79 and edition 2015.

use super::text::{MAX_INPUT_BYTES, decode, read_bounded};
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::{env, process};

/// Buffers the lines for stdout.
pub struct Answers(BufWriter<Stdout>);

impl Answers {
    /// Adds one line. If the write fails, so does the last flush, and `run` reports that.
    pub fn line(&mut self, answer: impl Display) {
        let _ = writeln!(self.0, "{}", answer);
    }
}

/// Reads all of stdin as text.
pub fn read_stdin() -> Result<String, String> {
    let bytes = read_bounded(io::stdin(), MAX_INPUT_BYTES);
    bytes.map(decode).map_err(|error| format!("cannot read the input: {}", error))
}

/// Lets `answer` work through stdin. On an error, the answers before it are printed, and the
/// process exits with 2.
pub fn run(help: &str, answer: impl FnOnce(&mut Answers) -> Result<(), String>) {
    let mut answers = Answers(BufWriter::new(io::stdout()));
    let outcome = match env::args_os().nth(1) {
        Some(flag) if flag == "--help" || flag == "-h" => {
            answers.line(help.trim_end());
            Ok(())
        }
        Some(other) => Err(format!("unexpected argument {:?}: give the input on stdin", other)),
        None => {
            if io::stdin().is_terminal() {
                eprintln!("Paste the input, then end it with Ctrl-D (Windows: Ctrl-Z, Enter).");
            }
            answer(&mut answers)
        }
    };

    let outcome = match answers.0.flush() {
        Ok(()) => outcome,
        // The reader of the answers has seen enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(format!("cannot write the answers: {}", error)),
    };
    if let Err(message) = outcome {
        let _ = writeln!(io::stderr(), "error: {}", message);
        process::exit(2);
    }
}
