//! Results go to stdout; notes and progress go to stderr. Neither may panic on a closed pipe.

use super::escape::{excerpt, printable};
use super::status::Status;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// Messages fit this many columns.
pub const WIDTH: usize = 80;

/// Whether a progress line is on the screen, and must be erased before anything else is printed.
static PROGRESS_SHOWN: AtomicBool = AtomicBool::new(false);

/// Prints results and a line end.
pub fn say(text: &str) {
    say_bytes(format!("{text}\n").as_bytes());
}

/// Prints results as they are. If stdout does not take them, the tool exits with an error status.
pub fn say_bytes(bytes: &[u8]) {
    clear_progress();
    if let Err(error) = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        if error.kind() != io::ErrorKind::BrokenPipe {
            note(&format!("error: cannot write the results: {error}"));
        }
        Status::Error.exit();
    }
}

/// Prints a program's own output, in pieces that may end anywhere. On a terminal, its control
/// characters are escaped.
#[derive(Default)]
pub struct ProgramOutput {
    /// The last bytes, if they may be the start of a character or of a `\r\n`.
    held: Vec<u8>,
    is_mid_line: bool,
}

impl ProgramOutput {
    pub fn say(&mut self, piece: &[u8]) {
        if io::stdout().is_terminal() {
            say_bytes(self.escape(piece).as_bytes());
        } else {
            say_bytes(piece);
        }
    }

    /// Ends the last line on a terminal, so that what follows starts on its own.
    pub fn finish(mut self) {
        if self.is_mid_line {
            self.say(b"\n");
        }
    }

    /// Returns as much of the output as is ready for a terminal, once `piece` has come.
    fn escape(&mut self, piece: &[u8]) -> String {
        if let Some(&last) = piece.last() {
            self.is_mid_line = last != b'\n';
        }
        let mut bytes = std::mem::take(&mut self.held);
        bytes.extend(piece);
        let unfinished = if bytes.ends_with(b"\r") {
            1
        } else {
            bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len())
        };
        self.held = bytes.split_off(bytes.len() - unfinished);

        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
    }
}

pub fn clear_screen() {
    if takes_escapes(io::stdout()) {
        say_bytes(b"\x1b[H\x1b[2J");
    }
}

/// Prints a message and a line end to stderr, with its control characters escaped.
pub fn note(text: &str) {
    clear_progress();
    let lines: Vec<_> = text.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Shows a line of progress, if stderr is a terminal. Whatever is printed next replaces it.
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

/// A colour's number is its code in a terminal's escape sequence.
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
}

/// Colours `text`, where stdout shows colour.
pub fn paint(text: &str, colour: Colour) -> String {
    let is_colour_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_colour_refused || !takes_escapes(io::stdout()) {
        return text.to_string();
    }
    format!("\x1b[{}m{text}\x1b[0m", colour as u8)
}

/// Tells whether `stream` is a terminal that understands escape sequences.
pub fn takes_escapes(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Indents each line of `text` by four spaces, and ends each with a line end.
pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n").collect()
}

/// Shows an excerpt of `text`, indented under a title. Returns nothing if there is no text.
pub fn section(title: &str, text: &str) -> String {
    let lines = excerpt(text);
    if lines.is_empty() {
        return String::new();
    }
    format!("{title}:\n{}", indent(&lines))
}

/// Writes a number with its noun, as in "1 board" and "2 boards".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Breaks `text` between words into lines of up to `WIDTH` characters.
pub fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

#[test]
fn output_is_escaped_alike_wherever_its_pieces_end() {
    let bytes = "é\r\n\x1b[2J\u{202e}\r? ".as_bytes();
    for size in 1..=bytes.len() {
        let mut output = ProgramOutput::default();
        let shown: String = bytes.chunks(size).map(|piece| output.escape(piece)).collect();
        assert_eq!(shown, "é\n\\u{1b}[2J\\u{202e}\\r? ");
    }
}
