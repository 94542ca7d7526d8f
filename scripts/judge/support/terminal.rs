//! Results go to stdout; notes and progress go to stderr. Neither may panic on a closed pipe.

use super::escape::printable;
use super::status::Status;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub const WIDTH: usize = 80;

static PROGRESS_SHOWN: AtomicBool = AtomicBool::new(false);

/// Prints results and a line end.
pub fn say(text: &str) {
    say_bytes(format!("{text}\n").as_bytes());
}

/// Results that cannot be delivered end the tool, never with 0.
pub fn say_bytes(bytes: &[u8]) {
    clear_progress();
    if let Err(error) = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        if error.kind() != io::ErrorKind::BrokenPipe {
            note(&format!("error: cannot write the results: {error}"));
        }
        Status::Trouble.exit();
    }
}

/// A program's own output: as it is, but on a terminal with nothing that could steer that.
pub fn say_output(bytes: &[u8]) {
    if io::stdout().is_terminal() {
        String::from_utf8_lossy(bytes).lines().for_each(|line| say(&printable(line)));
    } else {
        say_bytes(bytes);
    }
}

pub fn clear_screen() {
    if takes_escapes(io::stdout()) {
        say_bytes(b"\x1b[H\x1b[2J");
    }
}

pub fn note(text: &str) {
    clear_progress();
    let lines: Vec<_> = text.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// One line, on a terminal only, that whatever is printed next replaces.
pub fn progress(text: &str) {
    if takes_escapes(io::stderr()) {
        let line: String = printable(text).chars().take(WIDTH - 2).collect();
        let _ = write!(io::stderr(), "\r\x1b[K{line}");
        PROGRESS_SHOWN.store(true, Ordering::Relaxed);
    }
}

fn clear_progress() {
    if PROGRESS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}

/// `text` in green or red, where stdout shows colour.
pub fn paint(text: &str, good: bool) -> String {
    if takes_escapes(io::stdout()) && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty()) {
        format!("\x1b[{}m{text}\x1b[0m", if good { 32 } else { 31 })
    } else {
        text.to_string()
    }
}

pub fn takes_escapes(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n").collect()
}

/// "1 board", "2 boards".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Lines of up to `WIDTH` characters, parted between words.
pub fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
