//! Writes the input of one process, and shares its output out among the cases. A whole program gets
//! their bytes, and a class in a driver gets them as calls. Nothing is run or compared here.

use super::answer::lines;
use super::crash_or_limit::MAX_OUTPUT_BYTES;
use super::outcome::{Failure, Outcome, RunResult, Verdict};
use crate::languages::calls::{self, AnswerForm, Call, Replies, Shape};
use crate::languages::entry::{Entry, NOT_COVERED};
use crate::problem::build::BuiltSolution;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::{Limits, NamedFiles, Task};
use crate::support::json;

/// How much more than the expected output a program may print.
pub const SPARE_OUTPUT_BYTES: usize = 16 << 20;
/// What a driver prints for a step, beside its result.
const REPLY_BYTES: usize = 32;
const BOARD_SHAPE: Shape = Shape { arity: 1, form: AnswerForm::Single };

/// The input of one process.
pub struct Feed {
    pub input: Vec<u8>,
    /// A class has none.
    files: NamedFiles,
    /// The length of the right output, if every case has an answer.
    pub expected_bytes: Option<usize>,
    /// Each case's calls. A whole program has none.
    pub calls: Vec<Vec<Call>>,
}

impl Feed {
    /// A whole program takes one case, or several of boards. A class takes any number.
    pub fn new(
        setup: &Setup,
        solution: &BuiltSolution,
        cases: &[&TestCase],
    ) -> Result<Self, Failure> {
        let answer_bytes: Option<usize> =
            cases.iter().map(|case| case.expected.as_ref().map(Vec::len)).sum();
        let Some(entry) = solution.mode.entry() else {
            let input_kind = setup.problem.input_kind;
            let mut joined = input_kind.join(cases.iter().copied());
            // Boards that the tool's reader refuses go to the program as they are.
            if !solution.takes_raw_boards
                && let Ok(Some(boards)) = input_kind.normalized(&joined)
            {
                joined.input = boards.into_bytes();
            }
            return Ok(Self {
                input: joined.input,
                files: joined.settings.files,
                expected_bytes: answer_bytes,
                calls: Vec::new(),
            });
        };

        let mut input = String::new();
        let mut calls = Vec::new();
        for case in cases {
            calls.push(write_calls(setup, entry, case, &mut input)?);
        }
        // Beside the results, a driver prints a tag for each step, and perhaps a first argument.
        let steps: usize = calls.iter().flatten().map(Call::steps).sum();
        let expected_bytes = answer_bytes.map(|bytes| bytes + steps * REPLY_BYTES + input.len());
        Ok(Self { input: input.into(), files: NamedFiles::default(), expected_bytes, calls })
    }

    pub fn task(&self, limits: Limits) -> Task<'_> {
        let max_output =
            self.expected_bytes.map_or(MAX_OUTPUT_BYTES, |bytes| bytes + SPARE_OUTPUT_BYTES);
        Task { arguments: &[], input: &self.input, files: self.files.clone(), limits, max_output }
    }

    /// Adds the named files to a failure, since to forget them is its likeliest cause.
    pub fn with_note_on_files(&self, failure: Failure) -> Failure {
        if self.files.is_empty() {
            return failure;
        }
        let input = self.files.input.as_deref().unwrap_or("stdin");
        let output = self.files.output.as_deref().unwrap_or("stdout");
        failure.with_note(format!("note: a solution must read {input}, and write {output}"))
    }
}

/// A process that ended well, less its output, and each case's share of it. The error is the outcome
/// of a process that gave no answers.
type Shares = Result<(RunResult, Vec<RunResult>), Box<Outcome>>;

/// Shares out a whole program's output. Among several cases, each board's answer is one line.
pub fn share_lines(cases: &[&TestCase], outcome: Outcome) -> Shares {
    let Outcome::NotCompared(mut process) = outcome else { return Err(outcome.into()) };
    let boards: usize = cases.iter().map(|case| case.units()).sum();
    if cases.len() > 1 && lines(process.output.trim_ascii_end()).count() != boards {
        return Err(Outcome::failed(Failure::wrong_answer(""), process).into());
    }

    let output = std::mem::take(&mut process.output);
    let share = |output| RunResult { output, usage: process.usage.clone(), ..Default::default() };
    let mut shares = Vec::new();
    if cases.len() == 1 {
        shares.push(share(output));
    } else {
        let mut answers = lines(output.trim_ascii_end());
        for case in cases {
            let own: Vec<&[u8]> = answers.by_ref().take(case.units()).collect();
            shares.push(share(own.join(&b'\n')));
        }
    }
    Ok((process, shares))
}

/// Shares out a driver's replies to the feed's calls.
pub fn share_replies(entry: &Entry, feed: &Feed, mut outcome: Outcome) -> Shares {
    let Some(run) = outcome.run_mut() else { return Err(outcome.into()) };
    let mut replies = Replies::read(&String::from_utf8_lossy(&std::mem::take(&mut run.output)));
    run.debug = Some(std::mem::take(&mut replies.debug));

    let current_call = feed.calls.iter().flatten().nth(replies.finished_calls());
    if let Some(failure) = drivers_complaint(&replies, entry, current_call, &outcome) {
        return Err(outcome.overruled(failure).into());
    }
    let Outcome::NotCompared(process) = outcome else { return Err(outcome.into()) };

    let mut shares = Vec::new();
    for calls in &feed.calls {
        let Some(share) = take_results(&mut replies, calls, &process) else {
            let failure = Failure::wrong_answer("the program ended before the method returned");
            return Err(Outcome::failed(failure, process).into());
        };
        shares.push(share);
    }
    Ok((process, shares))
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
        None => Shape { arity: values.len(), form: AnswerForm::Unknown },
    }
}
