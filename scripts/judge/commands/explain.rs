//! Says how a run failed, for every command that judges one.

use crate::diff;
use crate::escape::excerpt;
use crate::puzzle::{board::Board, draw, oracle};
use crate::run::{Run, Verdict};
use crate::terminal::indent;

/// The board, from 1, that got the first wrong answer or none. `None` if that cannot be told.
pub fn failing_board(run: &Run, expected: &str, boards: &[Board]) -> Option<usize> {
    if boards.len() == 1 {
        Some(1)
    } else if run.verdict == Verdict::WrongAnswer {
        let number = diff::differences(expected, &run.stdout).next()?.number;
        (number <= boards.len()).then_some(number)
    } else {
        None // Output is buffered, so how far it got before a crash proves nothing.
    }
}

/// The start of stdout and of stderr.
pub fn streams(run: &Run) -> String {
    section("stdout", &run.stdout) + &section("stderr", &run.stderr)
}

/// Expected beside actual if the answer was wrong, and whatever else the program printed.
pub fn output(run: &Run, expected: &str, unit: &str) -> String {
    match run.verdict {
        Verdict::WrongAnswer => {
            diff::table(expected, &run.stdout, unit) + &section("stderr", &run.stderr)
        }
        _ => streams(run),
    }
}

fn section(title: &str, text: &str) -> String {
    match excerpt(text) {
        lines if lines.is_empty() => lines,
        lines => format!("{title}:\n{}", indent(&lines)),
    }
}

/// The output and the failing board. `boards` is empty where the input holds none.
pub fn failure(run: &Run, expected: &str, boards: &[Board]) -> String {
    let mut text = output(run, expected, if boards.is_empty() { "token" } else { "board" });
    if let Some(number) = failing_board(run, expected, boards) {
        let board = &boards[number - 1];
        text += &format!("board {number} of {} {}:\n", boards.len(), draw::caption(board));
        text += &indent(&draw::plain(board));
        let answer = oracle::answer(board).to_string();
        if expected.split_whitespace().nth(number - 1) != Some(&answer) {
            text +=
                &format!("The oracle gives {answer} for this board: check the expected answer.\n");
        }
    }
    text
}
