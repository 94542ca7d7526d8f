//! Feeds cases to one process, and shares out what it gives back. A whole program gets their bytes,
//! and a class in a driver gets them as calls. Nothing is compared here.

use super::answer::lines;
use super::crash_or_limit::Executor;
use super::outcome::{Failure, Outcome, RunResult, Verdict};
use crate::languages::calls::{self, Call, Form, Replies, Shape};
use crate::languages::entry::{Entry, NOT_COVERED};
use crate::problem::build::BuiltSolution;
use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::Limits;
use crate::support::json;

/// What a driver prints for a step, beside its result.
const REPLY_BYTES: usize = 32;
const BOARD_SHAPE: Shape = Shape { arity: 1, form: Form::Single };

/// A process that ended well, with an answer for each of its cases.
pub struct Fed {
    /// The whole run. Its output has been moved into the answers.
    pub process: RunResult,
    pub answers: Vec<Answer>,
}

/// One case's share of a run.
pub struct Answer {
    pub question: Question,
    pub run: RunResult,
}

/// What a program was really given for a case. A checker must be given the same.
pub enum Question {
    Bytes(Vec<u8>),
    Calls(Vec<Call>),
}

/// Runs a whole program on one case, or on several cases of boards joined into one input.
pub fn to_program(
    executor: &Executor,
    input_kind: InputKind,
    solution: &BuiltSolution,
    cases: &[&TestCase],
    limits: Limits,
) -> Result<Fed, Box<Outcome>> {
    let mut joined = input_kind.join(cases.iter().copied());
    // Boards that the tool's reader refuses go to the program as they are.
    if !solution.takes_raw_boards
        && let Ok(Some(boards)) = input_kind.normalized(&joined)
    {
        joined.input = boards.into_bytes();
    }
    let input = joined.input;
    let mut process = executor.run(&input, expected_bytes(cases), limits)?;

    if cases.len() > 1 && Some(lines(process.output.trim_ascii_end()).count()) != joined.boards {
        return Err(Outcome::failed(Failure::wrong_answer(""), process).into());
    }
    let output = std::mem::take(&mut process.output);
    let usage = process.usage.clone();
    if cases.len() == 1 {
        let run = RunResult { output, usage, ..RunResult::default() };
        let answers = vec![Answer { question: Question::Bytes(input), run }];
        return Ok(Fed { process, answers });
    }

    // Each board's answer is one line.
    let mut results = lines(output.trim_ascii_end());
    let mut answers = Vec::new();
    for case in cases {
        let own: Vec<&[u8]> = results.by_ref().take(case.units()).collect();
        let run =
            RunResult { output: own.join(&b'\n'), usage: usage.clone(), ..Default::default() };
        answers.push(Answer { question: Question::Bytes(case.input.clone()), run });
    }
    Ok(Fed { process, answers })
}

/// Runs a class in its driver on the calls of any number of cases.
pub fn to_class(
    executor: &Executor,
    setup: &Setup,
    entry: &Entry,
    cases: &[&TestCase],
    limits: Limits,
) -> Result<Fed, Box<Outcome>> {
    let mut input = String::new();
    let mut calls_by_case = Vec::new();
    for case in cases {
        let calls = write_calls(setup, entry, case, &mut input).map_err(Outcome::not_run)?;
        calls_by_case.push(calls);
    }

    // Beside the results, a driver prints a tag for each step, and perhaps a first argument.
    let steps: usize = calls_by_case.iter().flatten().map(Call::steps).sum();
    let expected = expected_bytes(cases).map(|bytes| bytes + steps * REPLY_BYTES + input.len());
    let mut outcome = match executor.run(input.as_bytes(), expected, limits) {
        Ok(run) => Outcome::NotCompared(run),
        Err(failed) => *failed,
    };
    let Some(run) = outcome.run_mut() else { return Err(outcome.into()) };
    let mut replies = Replies::read(&String::from_utf8_lossy(&std::mem::take(&mut run.output)));
    run.debug = Some(std::mem::take(&mut replies.debug));

    let current_call = calls_by_case.iter().flatten().nth(replies.finished_calls());
    if let Some(failure) = drivers_complaint(&replies, entry, current_call, &outcome) {
        return Err(outcome.overruled(failure).into());
    }
    let Outcome::NotCompared(process) = outcome else { return Err(outcome.into()) };

    let mut answers = Vec::new();
    for calls in calls_by_case {
        let Some(run) = take_results(&mut replies, &calls, &process) else {
            let failure = Failure::wrong_answer("the program ended before the method returned");
            return Err(Outcome::failed(failure, process).into());
        };
        answers.push(Answer { question: Question::Calls(calls), run });
    }
    Ok(Fed { process, answers })
}

/// Adds up the lengths of the right answers. `None` if a case has none.
fn expected_bytes(cases: &[&TestCase]) -> Option<usize> {
    cases.iter().map(|case| case.expected.as_ref().map(Vec::len)).sum()
}

/// Returns a failure that explains a driver's run better than the `outcome` of its process does.
/// `current_call` is the first that it did not answer.
fn drivers_complaint(
    replies: &Replies,
    entry: &Entry,
    current_call: Option<&Call>,
    outcome: &Outcome,
) -> Option<Failure> {
    if let Some(cause) = &replies.misfit {
        let failure = Failure::bad_input(cause);
        if current_call.is_some_and(|call| entry.needs_set_up_for(call.lines.lines().count())) {
            return Some(failure.with_note(format!("note: {NOT_COVERED}")));
        }
        return Some(failure);
    }
    if let Some(cause) = &replies.no_answer {
        return Some(Failure::wrong_answer(cause));
    }
    if outcome.verdict() == Verdict::RuntimeError {
        let cause = entry.excuse_for_crash(&outcome.run()?.stderr)?;
        return Some(Failure::new(Verdict::NotJudged, &cause));
    }
    None
}

/// Takes one case's results from a driver's replies, with the time of just those calls. `None` if
/// the process ended before it had given them all.
fn take_results(replies: &mut Replies, calls: &[Call], process: &RunResult) -> Option<RunResult> {
    let mut output = Vec::new();
    let mut seconds = 0.0;
    for call in calls {
        let (call_seconds, result) = replies.take(call)?;
        output.extend(result.bytes());
        output.push(b'\n');
        seconds += call_seconds;
    }

    // A driver goes by the clock, which also counts the wait for a processor.
    let mut usage = process.usage.clone();
    usage.cpu_seconds = usage.seconds().min(seconds);
    usage.waited_seconds = 0.0;
    Some(RunResult { output, debug: Some(String::new()), usage, ..RunResult::default() })
}

/// Adds a case's calls to a driver's input, and lists them.
fn write_calls(
    setup: &Setup,
    entry: &Entry,
    case: &TestCase,
    input: &mut String,
) -> Result<Vec<Call>, Failure> {
    let mut calls = Vec::new();
    let boards = setup.problem.input_kind.normalized(case);
    if let Some(boards) = boards.map_err(|cause| Failure::bad_input(&cause))? {
        for board in boards.split_inclusive('\n') {
            calls.push(calls::write_plain(entry, board.into(), BOARD_SHAPE, input));
        }
        return Ok(calls);
    }

    let text = json::saved_text(&case.input);
    let values = json::values(&text).map_err(|cause| {
        Failure::bad_input(&cause).with_note("note: `judge add` makes a case of a pasted example")
    })?;
    if values.is_empty() {
        return Err(Failure::bad_input("the input is empty"));
    }

    if entry.is_design {
        for lines in values.chunks(2) {
            let call = calls::write_design(entry, lines, input);
            calls.push(call.map_err(|cause| Failure::bad_input(&cause))?);
        }
    } else {
        let shape = shape_of(setup, case, &values);
        for arguments in values.chunks(shape.arity) {
            calls.push(calls::write_plain(entry, json::lines(arguments), shape, input));
        }
    }
    Ok(calls)
}

/// Works out how a case's values make calls. Its own answers tell how many calls it holds. Without
/// them the problem's typical case does, and failing that it is one call.
fn shape_of(setup: &Setup, case: &TestCase, values: &[json::Value]) -> Shape {
    let expected = json::saved_text(case.expected.as_deref().unwrap_or_default());
    if let Some(shape) = Shape::of(values, &json::values(&expected).unwrap_or_default()) {
        return shape;
    }
    match setup.typical_case.as_ref().and_then(|typical| typical.shape) {
        Some(usual) if values.len().is_multiple_of(usual.arity) => usual,
        Some(usual) => Shape { arity: values.len(), form: usual.form },
        None => Shape { arity: values.len(), form: Form::Unknown },
    }
}
