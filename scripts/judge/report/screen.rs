//! Fits a report on the terminal, for `--watch`. What scrolls off the top there is never read.

use crate::support::escape::cut;
use crate::support::terminal::{WIDTH, count};
use std::process::Command;

const USUAL_ROWS: usize = 24;
/// A line is cut where it would wrap onto more rows than this.
const MAX_ROWS_A_LINE: usize = 3;
/// A passage keeps at least so many lines, or it would say nothing.
const FEWEST_LINES: usize = 2;

/// Lines of a report that belong together, such as a diff or a program's stderr.
#[derive(Clone)]
pub struct Passage {
    pub text: String,
    pub keep: Keep,
}

/// Which lines of a passage matter most.
#[derive(Clone, Copy)]
pub enum Keep {
    Start,
    /// The title and the last lines matter, as in a traceback.
    End,
}

impl Passage {
    pub fn new(text: String) -> Self {
        Self { text, keep: Keep::Start }
    }
}

/// Joins passages, with nothing left out.
pub fn whole(passages: &[Passage]) -> String {
    passages.iter().map(|passage| passage.text.as_str()).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub rows: usize,
    pub columns: usize,
}

impl Screen {
    /// Asks `stty` for the size of stdout's terminal. Without it, the size is taken to be 80×24.
    pub fn of_stdout() -> Self {
        let answer = Command::new("stty").arg("size").stdin(std::io::stdout()).output();
        let answer = answer.map(|output| output.stdout).unwrap_or_default();
        let text = String::from_utf8_lossy(&answer);
        let sides: Vec<usize> = text.split_whitespace().flat_map(str::parse).collect();
        match sides[..] {
            [rows, columns] if rows > 0 && columns > 0 => Self { rows, columns },
            _ => Self { rows: USUAL_ROWS, columns: WIDTH },
        }
    }

    /// Counts the rows that a text takes, once its long lines have wrapped.
    pub fn rows_of(self, text: &str) -> usize {
        text.lines().map(|line| width(line).div_ceil(self.columns).max(1)).sum()
    }

    /// Joins passages so that they take at most `rows`, where that can be done. The tallest
    /// passage gives up a line at a time, so that each short one stays whole.
    pub fn fit(self, passages: &[Passage], rows: usize) -> String {
        let mut kept: Vec<usize> =
            passages.iter().map(|passage| passage.text.lines().count().min(rows)).collect();
        loop {
            let texts: Vec<String> = passages
                .iter()
                .zip(&kept)
                .map(|(passage, &lines)| self.shortened(passage, lines))
                .collect();
            let tallest = (0..passages.len())
                .filter(|&at| kept[at] > FEWEST_LINES)
                .max_by_key(|&at| self.rows_of(&texts[at]));
            match tallest {
                Some(at) if self.rows_of(&texts.concat()) > rows => kept[at] -= 1,
                _ => return texts.concat(),
            }
        }
    }

    /// Returns a passage in `wanted` lines. If it has more, one of those says how many are left out.
    fn shortened(self, passage: &Passage, wanted: usize) -> String {
        let mut lines: Vec<String> = passage.text.lines().map(|line| self.clipped(line)).collect();
        if lines.len() > wanted.max(FEWEST_LINES) {
            let left_out = lines.len() - wanted.max(FEWEST_LINES) + 1;
            let start = match passage.keep {
                Keep::Start => lines.len() - left_out,
                Keep::End => 1,
            };
            let mark = format!("        … {}", count(left_out, "more line"));
            lines.splice(start..start + left_out, [mark]);
        }
        lines.iter().map(|line| format!("{line}\n")).collect()
    }

    /// Cuts a very long line, unless that would lose the end of a colour.
    fn clipped(self, line: &str) -> String {
        if line.contains('\x1b') {
            line.into()
        } else {
            cut(line, MAX_ROWS_A_LINE * self.columns - 1)
        }
    }
}

/// Counts the columns of a line. A colour takes none, and an East Asian character takes two.
fn width(line: &str) -> usize {
    let mut columns = 0;
    let mut is_in_colour = false;
    for character in line.chars() {
        match character {
            '\x1b' => is_in_colour = true,
            _ if is_in_colour => is_in_colour = character != 'm',
            '\u{2e80}'.. => columns += 2,
            _ => columns += 1,
        }
    }
    columns
}

/// Picks a compiler's first error out of its lines, with the line of the user's that led to it, and
/// counts the other errors. Warnings above it and other errors below it are left out.
pub fn first_error(lines: &[String]) -> Vec<Passage> {
    let errors: Vec<usize> = (0..lines.len()).filter(|&at| starts_an_error(&lines[at])).collect();
    let start = errors.first().copied().unwrap_or(0);
    let end = errors.get(1).copied().unwrap_or(lines.len());

    let origin = lines[..start].iter().rfind(|line| line.contains("required from here"));
    let shown: String =
        origin.into_iter().chain(&lines[start..end]).map(|line| format!("{line}\n")).collect();
    let mut passages = vec![Passage::new(shown)];
    if errors.len() > 1 {
        passages.push(Passage::new(format!("… and {}\n", count(errors.len() - 1, "more error"))));
    }
    passages
}

/// Tells whether a line starts an error of GCC, clang, javac or rustc, and not the line with
/// which rustc sums its errors up.
fn starts_an_error(line: &str) -> bool {
    let is_error = line.contains(" error: ") || line.starts_with("error");
    is_error && !line.contains("aborting due to")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Screen = Screen { rows: 24, columns: 80 };

    fn numbered(title: &str, lines: usize, keep: Keep) -> Passage {
        let below: String = (1..=lines).map(|number| format!("{title} {number}\n")).collect();
        Passage { text: format!("{title}:\n{below}"), keep }
    }

    #[test]
    fn long_parts_give_way_to_short_ones() {
        let passages = [
            numbered("diff", 3, Keep::Start),
            numbered("debug", 50, Keep::Start),
            numbered("stderr", 50, Keep::End),
        ];
        let text = SCREEN.fit(&passages, 14);
        assert_eq!(text.lines().count(), 14);
        for kept in ["diff 3\n", "debug 1\n", "stderr:\n", "stderr 50\n", "… 47 more lines"] {
            assert!(text.contains(kept), "no {kept:?} in {text}");
        }
    }

    #[test]
    fn a_wrapped_line_counts_for_all_of_its_rows() {
        assert_eq!(SCREEN.rows_of(&format!("{}\n\n{}", "x".repeat(81), "好".repeat(41))), 5);
        assert_eq!(SCREEN.rows_of(&format!("\x1b[31m{}\x1b[0m", "x".repeat(80))), 1);
    }

    #[test]
    fn the_first_error_is_kept_and_the_others_are_counted() {
        let lines = [
            "a.cpp:1:5: warning: unused",
            "a.cpp:2:5: error: no match",
            "note: candidate",
            "a.cpp:3:5: error: other",
            "a.cpp:4:5: error: third",
        ];
        assert_eq!(
            whole(&first_error(&lines.map(String::from))),
            "a.cpp:2:5: error: no match\nnote: candidate\n… and 2 more errors\n"
        );
    }
}
