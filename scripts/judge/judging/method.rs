//! Feeds tasks to a class in a driver, as calls.

use super::judge::Joint;
use super::{Judge, Outcome, Verdict};
use crate::languages::calls::{self, Call, Form, Replies, Shape};
use crate::languages::entry::Entry;
use crate::problem::{Problem, subject::Task};
use crate::run::{Limits, Usage};
use crate::support::{json, text};

/// What a driver prints for a step, beside its result.
const REPLY_BYTES: usize = 32;
const BOARD: Shape = Shape { arity: 1, form: Form::Single };

pub fn run(judge: &Judge, entry: &Entry, tasks: &[&Task], limits: Limits) -> Joint {
    let mut input = String::new();
    let written = tasks.iter().map(|task| write_calls(judge.problem, entry, task, &mut input));
    let calls: Vec<_> = match written.collect() {
        Ok(calls) => calls,
        Err(cause) => return Joint::failed(Outcome::default().with_bad_input(&cause)),
    };
    // A driver may print a first argument too.
    let drivers_bytes =
        calls.iter().flatten().map(Call::steps).sum::<usize>() * REPLY_BYTES + input.len();
    let mut whole = judge.run(input.as_bytes(), tasks, drivers_bytes, limits);
    let stdout = std::mem::take(&mut whole.output);
    let mut replies = Replies::read(&String::from_utf8_lossy(&stdout));
    whole.debug = Some(std::mem::take(&mut replies.debug));
    let excuse = entry.why_not_covered().filter(|_| whole.verdict == Verdict::RuntimeError);
    match (&replies.misfit, &replies.no_answer, excuse) {
        (Some(cause), ..) => return Joint::failed(whole.with_bad_input(cause)),
        (_, Some(cause), _) => return Joint::failed(whole.wrong(cause)),
        (.., Some(cause)) => return Joint::failed(whole.failing(Verdict::NotJudged, cause)),
        _ if !whole.is_accepted() => return Joint::failed(whole),
        _ => {}
    }

    let mut each = Vec::new();
    for (task, calls) in tasks.iter().zip(&calls) {
        let mut own = Outcome { debug: Some(String::new()), ..Outcome::default() };
        let mut seconds = 0.0;
        for call in calls {
            let Some((more, result)) = replies.take(call) else {
                return Joint::failed(whole.wrong("the program ended before the method returned"));
            };
            own.output.extend((result + "\n").bytes());
            seconds += more;
        }
        // A driver goes by the clock, which also counts the wait for a processor.
        let cpu_seconds = whole.seconds().min(seconds);
        own.usage =
            whole.usage.clone().map(|all| Usage { cpu_seconds, waited_seconds: 0.0, ..all });
        each.push(judge.decide(task, own, &task.input, calls));
    }
    Joint { whole, each }
}

/// Adds a task's calls to a driver's input.
fn write_calls(
    problem: &Problem,
    entry: &Entry,
    task: &Task,
    to: &mut String,
) -> Result<Vec<Call>, String> {
    let boards = match task.boards {
        Some(_) => Some(text::decode(&task.input)),
        None => problem.subject.rewrite(&task.input).transpose()?,
    };
    if let Some(boards) = boards {
        let write = |board: &str| calls::write_plain(entry, board.into(), BOARD, to);
        return Ok(boards.split_inclusive('\n').map(write).collect());
    }
    let input = json::saved_text(&task.input);
    let hinted = |cause| format!("{cause}\nnote: `judge add` makes a case of a pasted example");
    let values = json::values(&input).map_err(hinted)?;
    if values.is_empty() {
        return Err("the input is empty".into());
    } else if entry.is_design {
        return values.chunks(2).map(|lines| calls::write_design(entry, lines, to)).collect();
    }

    // The case's own answers tell how many calls it holds. Without them, the problem's sample does.
    let expected = json::saved_text(task.expected.as_deref().unwrap_or_default());
    let by_answers = Shape::of(&values, &json::values(&expected).unwrap_or_default());
    let usual = problem.sample().shape;
    let by_sample = usual.filter(|usual| values.len().is_multiple_of(usual.arity));
    let form = usual.map_or(Form::Unknown, |usual| usual.form);
    let shape = by_answers.or(by_sample).unwrap_or(Shape { arity: values.len(), form });
    let write = |arguments| calls::write_plain(entry, json::lines(arguments), shape, to);
    Ok(values.chunks(shape.arity).map(write).collect())
}
