//! Says how a run failed, for every command that judges one.

use super::diff;
use super::screen::{Keep, Passage, whole};
use crate::problem::input_kind::InputKind;
use crate::problem::test_case::TestCase;
use crate::support::key_value::Setting;
use crate::support::terminal::section;
use crate::support::text::decode;
use crate::verdict::answer::tokens;
use crate::verdict::{Outcome, RunResult, Verdict, doubt};

const MAX_BOARDS_DRAWN: usize = 5;

/// Shows what a program printed beside its answer: its debug output and its stderr.
pub fn side_output(outcome: &Outcome) -> String {
    whole(&side_output_passages(outcome))
}

pub fn side_output_passages(outcome: &Outcome) -> Vec<Passage> {
    let Some(run) = outcome.run() else { return Vec::new() };
    let debug = section("debug output", run.debug.as_deref().unwrap_or_default());
    // A sanitizer gives its cause first, and a traceback or a panic last.
    let is_sanitizers = ["Sanitizer", "runtime error:"].iter().any(|it| run.stderr.contains(it));
    let keep = if is_sanitizers { Keep::Start } else { Keep::End };
    vec![Passage::new(debug), Passage { text: section("stderr", &run.stderr), keep }]
}

/// Returns the number, from 1, of the board that a failure is about: the first with a wrong answer,
/// or the input's only one. Output is buffered, so how far it got before a crash proves nothing.
pub fn failed_board(input_kind: InputKind, case: &TestCase, outcome: &Outcome) -> Option<usize> {
    let failure = outcome.failure()?;
    let boards = input_kind.count_boards(&case.input)?;
    match failure.mismatch() {
        Some(mismatch) if mismatch.is_aligned => Some(mismatch.first[0].number),
        _ if boards == 1 => Some(1),
        _ => None,
    }
}

/// Shows a failed case: the output, and then the failing board or else the input.
pub fn failure(input_kind: InputKind, case: &TestCase, outcome: &Outcome) -> String {
    let board_number = failed_board(input_kind, case, outcome);
    whole(&failure_passages(input_kind, case, outcome, board_number))
}

/// Returns the passages of `failure`. `board_number` is what `failed_board` gives.
pub fn failure_passages(
    input_kind: InputKind,
    case: &TestCase,
    outcome: &Outcome,
    board_number: Option<usize>,
) -> Vec<Passage> {
    let board = board_number.and_then(|number| input_kind.draw(case, number));
    let mut passages = output(input_kind, case, outcome);
    passages.push(Passage::new(board.unwrap_or_else(|| case.show_input())));
    passages
}

/// Shows a shrunk case as `failure` does, but with every board, since the failure needs them all.
pub fn shrunk_failure(input_kind: InputKind, case: &TestCase, outcome: &Outcome) -> String {
    let boards: String =
        (1..=MAX_BOARDS_DRAWN).map_while(|number| input_kind.draw(case, number)).collect();
    let shown = if boards.is_empty() { case.show_input() } else { boards };
    whole(&output(input_kind, case, outcome)) + &shown
}

/// Shows the output, beside the expected one if it is wrong, and whatever else was printed.
fn output(input_kind: InputKind, case: &TestCase, outcome: &Outcome) -> Vec<Passage> {
    let Some(run) = outcome.run() else { return Vec::new() };
    if outcome.failure().is_some_and(|failure| failure.is_of_dialogue()) {
        return side_output_passages(outcome);
    }
    let mut passages = Vec::new();
    let may_be_wrong = outcome.verdict() == Verdict::InDoubt && case.expected.is_some();
    if may_be_wrong
        || matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::PresentationError)
    {
        passages.push(Passage::new(wrong_answer(input_kind, case, outcome, run)));
        passages.extend(hint(case, outcome).map(Passage::new));
    } else {
        passages.push(Passage::new(printed(run)));
    }
    passages.extend(side_output_passages(outcome));
    passages
}

fn printed(run: &RunResult) -> String {
    let title = if run.debug.is_some() { "returned" } else { "stdout" };
    section(title, &String::from_utf8_lossy(&run.output))
}

/// Sets a wrong answer beside the right one, in the form that suits it.
fn wrong_answer(
    input_kind: InputKind,
    case: &TestCase,
    outcome: &Outcome,
    run: &RunResult,
) -> String {
    let expected = decode(case.expected.as_deref().unwrap_or_default());
    if run.debug.is_none() && tokens(&run.output).next().is_none() {
        let hint = match case.settings.files.output {
            Some(_) => "",
            None => " A common cause is a `freopen` that sends it to a file.",
        };
        return section("expected", &expected) + &format!("The output is empty.{hint}\n");
    }

    let Some(mismatch) = outcome.failure().and_then(|failure| failure.mismatch()) else {
        return section("expected", &expected) + &printed(run);
    };
    match input_kind {
        InputKind::Boards(_) if mismatch.is_aligned => diff::by_board(mismatch),
        _ if mismatch.rules.is_json => diff::by_item(&case.input, mismatch),
        _ => diff::by_line(&expected, &String::from_utf8_lossy(&run.output), mismatch),
    }
}

/// Says by which setting a wrong answer would be right after all.
fn hint(case: &TestCase, outcome: &Outcome) -> Option<String> {
    let failure = outcome.failure().filter(|failure| failure.verdict == Verdict::WrongAnswer)?;
    let rules = failure.mismatch()?.rules;
    let Setting { key, value, .. } =
        doubt::remedy(case.expected.as_ref()?, outcome.output(), rules)?;
    Some(format!("If the problem allows it, judge with `--set {key}={value}`.\n"))
}
