//! Says how a run failed, for every command that judges one.

use super::diff;
use crate::judging::answer::{remedy, tokens};
use crate::judging::{Outcome, Verdict};
use crate::problem::subject::{Subject, Task};
use crate::support::escape::section;
use crate::support::text::decode;

const MOST_DRAWN: usize = 5;

/// What the program printed beside its answer.
pub fn asides(outcome: &Outcome) -> String {
    section("debug output", outcome.debug.as_deref().unwrap_or_default())
        + &section("stderr", &outcome.stderr)
}

/// The first wrong board, from 1. Output is buffered, so how far it got before a crash proves
/// nothing.
pub fn wrong_board(subject: Subject, outcome: &Outcome) -> Option<usize> {
    let aligned = outcome.mismatch.as_ref().filter(|mismatch| mismatch.is_aligned);
    aligned.filter(|_| subject.has_boards()).map(|mismatch| mismatch.first[0].number)
}

/// The output, and the failing board or else the input.
pub fn failure(subject: Subject, task: &Task, outcome: &Outcome) -> String {
    let board = subject.draw(task, wrong_board(subject, outcome));
    output(subject, task, outcome) + &board.unwrap_or_else(|| input(task))
}

/// The same with every board, for a failure that needs them all.
pub fn shrunk_failure(subject: Subject, task: &Task, outcome: &Outcome) -> String {
    let boards: String =
        (1..=MOST_DRAWN).map_while(|number| subject.draw(task, Some(number))).collect();
    output(subject, task, outcome) + &if boards.is_empty() { input(task) } else { boards }
}

fn input(task: &Task) -> String {
    section("input", &String::from_utf8_lossy(&task.input))
}

/// Expected beside actual if the answer was wrong, and whatever else the program printed.
fn output(subject: Subject, task: &Task, outcome: &Outcome) -> String {
    let expected_bytes = task.expected.as_deref().unwrap_or_default();
    let (expected, actual) = (decode(expected_bytes), String::from_utf8_lossy(&outcome.output));
    let printed = || section(if outcome.debug.is_some() { "returned" } else { "stdout" }, &actual);
    let shown = match &outcome.mismatch {
        _ if outcome.verdict != Verdict::WrongAnswer => printed(),
        _ if outcome.debug.is_none() && tokens(&outcome.output).next().is_none() => {
            section("expected", &expected)
                + "The output is empty. A common cause is a `freopen` that sends it to a file.\n"
        }
        None => section("expected", &expected) + &printed(),
        Some(mismatch) if wrong_board(subject, outcome).is_some() => diff::by_board(mismatch),
        Some(mismatch) if mismatch.comparison.is_json => diff::by_item(&task.input, mismatch),
        Some(mismatch) => diff::by_line(&expected, &actual, mismatch),
    };
    let line = outcome
        .mismatch
        .as_ref()
        .and_then(|mismatch| remedy(expected_bytes, &outcome.output, mismatch.comparison));
    let advice = line
        .map(|line| format!("If the problem allows it, put `{line}` in the cases' limits.txt.\n"));
    shown + &advice.unwrap_or_default() + &asides(outcome)
}
