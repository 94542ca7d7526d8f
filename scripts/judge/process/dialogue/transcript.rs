//! Keeps the end of what was said in a dialogue, in little memory however much that was.

use super::Side;
use std::collections::VecDeque;

const MAX_LINES: usize = 20;
const MAX_LINE_BYTES: usize = 200;

/// A line that one side printed. It also ends where the other side starts to speak.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub speaker: Side,
    /// The line without its line end. Of a long one this is the start, with an ellipsis. It may
    /// hold control characters.
    pub text: String,
}

/// The last lines of a dialogue, in the order in which they were passed on.
#[derive(Clone, Default)]
pub struct Transcript {
    lines: VecDeque<RawLine>,
    is_cut: bool,
    total_bytes: u64,
}

#[derive(Clone)]
struct RawLine {
    speaker: Side,
    /// This holds one byte more than `MAX_LINE_BYTES` if the line is longer.
    start: Vec<u8>,
    has_ended: bool,
}

impl Transcript {
    /// Returns the lines that were kept, the oldest first.
    pub fn lines(&self) -> Vec<Line> {
        self.lines.iter().map(|line| Line { speaker: line.speaker, text: line.text() }).collect()
    }

    /// Tells whether earlier lines were left out.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Returns how many bytes both sides have printed so far.
    pub(super) fn total_bytes(&self) -> u64 {
        self.total_bytes
    }

    /// Adds bytes that `speaker` printed. They may start and end in the middle of a line.
    pub(super) fn record(&mut self, speaker: Side, bytes: &[u8]) {
        self.total_bytes += bytes.len() as u64;

        // In a flood, only the last lines matter. One more than can be kept pushes out all others.
        let pieces = bytes.split_inclusive(|&byte| byte == b'\n');
        let last_in_reverse: Vec<&[u8]> = pieces.rev().take(MAX_LINES + 1).collect();
        for piece in last_in_reverse.into_iter().rev() {
            self.open_line(speaker).append(piece);
        }
    }

    /// Returns the line that `speaker` is in the middle of, or else starts a new one.
    fn open_line(&mut self, speaker: Side) -> &mut RawLine {
        if self.lines.back().is_none_or(|last| last.has_ended || last.speaker != speaker) {
            if self.lines.len() == MAX_LINES {
                self.lines.pop_front();
                self.is_cut = true;
            }
            self.lines.push_back(RawLine { speaker, start: Vec::new(), has_ended: false });
        }
        self.lines.back_mut().expect("there is an open line")
    }
}

impl RawLine {
    fn append(&mut self, piece: &[u8]) {
        self.has_ended = piece.ends_with(b"\n");
        let text = piece.strip_suffix(b"\n").unwrap_or(piece);
        let room = MAX_LINE_BYTES + 1 - self.start.len();
        self.start.extend(text.iter().take(room));
    }

    fn text(&self) -> String {
        if self.start.len() > MAX_LINE_BYTES {
            return format!("{}…", String::from_utf8_lossy(&self.start[..MAX_LINE_BYTES]));
        }
        String::from_utf8_lossy(&self.start).trim_end_matches('\r').to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked_lines(transcript: &Transcript) -> Vec<String> {
        let lines = transcript.lines();
        lines.iter().map(|line| format!("{}: {}", line.speaker.name(), line.text)).collect()
    }

    #[test]
    fn a_line_is_joined_from_its_pieces_and_ends_when_the_other_side_speaks() {
        let mut transcript = Transcript::default();
        transcript.record(Side::Solution, b"? 5");
        transcript.record(Side::Solution, b"0\r\n\n? 2 ");
        transcript.record(Side::Interactor, b"<\n");

        let expected = ["solution: ? 50", "solution: ", "solution: ? 2 ", "interactor: <"];
        assert_eq!(marked_lines(&transcript), expected);
        assert!(!transcript.is_cut());
    }

    #[test]
    fn only_the_last_lines_and_the_start_of_each_are_kept() {
        let mut transcript = Transcript::default();
        let numbers: String = (1..=100).map(|number| format!("{number}\n")).collect();
        transcript.record(Side::Solution, b"unfinished");
        transcript.record(Side::Solution, numbers.as_bytes());
        assert_eq!(marked_lines(&transcript)[0], "solution: 81");
        assert!(transcript.is_cut());

        transcript.record(Side::Interactor, &[b'x'; 1000]);
        transcript.record(Side::Interactor, b"more\n");
        let lines = marked_lines(&transcript);
        assert_eq!(lines.len(), MAX_LINES);
        assert_eq!(lines[MAX_LINES - 1], format!("interactor: {}…", "x".repeat(MAX_LINE_BYTES)));
    }
}
