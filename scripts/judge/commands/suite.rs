//! Runs one program on stored cases, for `test` and for `bundle`'s check.

use super::explain;
use super::record::Record;
use crate::build::{Kind, Program};
use crate::cases::Case;
use crate::files;
use crate::limits::Limits;
use crate::problem::Problem;
use crate::verdict::{Judge, Outcome, Verdict};
use std::collections::HashMap;

const MOST_WORKERS: usize = 4;

/// Reports each case in order, for as long as `report` returns true. A method that passes them all
/// gets one more record if it fails them together.
pub fn judge_cases(
    problem: &Problem,
    program: &Program,
    cases: &[Case],
    report: &mut dyn FnMut(Record) -> bool,
) -> Result<(), String> {
    let limits = cases.iter().map(|case| problem.limits(program, Some(case)));
    let cases: Vec<(&Case, Limits)> =
        cases.iter().zip(limits.collect::<Result<Vec<_>, _>>()?).collect();
    problem.checker()?;

    let mut quick = judge_quick_cases(problem, program, &cases)?;
    let mut judge = Judge::new(problem, program.clone())?;
    let (mut has_passed, mut seconds) = (true, 0.0);
    for (at, &(case, limits)) in cases.iter().enumerate() {
        let record = quick.remove(&at).unwrap_or_else(|| judge_case(&mut judge, case, limits));
        has_passed &= record.is_accepted();
        seconds += record.seconds;
        if !report(record) {
            return Ok(());
        }
    }
    if has_passed && program.is_method() && cases.len() > 1 {
        judge_together(&mut judge, &cases, seconds)?.map(report);
    }
    Ok(())
}

/// Runs cases side by side, and keeps the verdicts of those that need under a tenth of the time
/// limit. The others are left to run alone, where no neighbour can slow them into a TLE.
fn judge_quick_cases(
    problem: &Problem,
    program: &Program,
    cases: &[(&Case, Limits)],
) -> Result<HashMap<usize, Record>, String> {
    if program.kind == Kind::Command || cases.len() == 1 {
        return Ok(HashMap::new());
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = cores.min(MOST_WORKERS).min(cases.len());
    let work = |first: usize| {
        let (mut judge, mut records) = (Judge::new(problem, program.clone())?, HashMap::new());
        for (at, (case, limits)) in cases.iter().enumerate().skip(first).step_by(workers) {
            let record = judge_case(&mut judge, case, limits.hasty());
            if record.seconds > limits.hasty().seconds {
                break; // The rest may well be slow too.
            }
            records.insert(at, record);
        }
        Ok::<_, String>(records)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers).map(|first| scope.spawn(move || work(first))).collect();
        let mut records = HashMap::new();
        for thread in threads {
            records.extend(thread.join().expect("a worker does not panic")?);
        }
        Ok(records)
    })
}

pub fn judge_case(judge: &mut Judge, case: &Case, limits: Limits) -> Record {
    let name = judge.program.name.clone();
    let input = match files::read(&case.input) {
        Ok(input) => input,
        Err(cause) => {
            return Record::new(
                &name,
                Some(case),
                &Outcome::without_run(Verdict::NotJudged, cause),
            );
        }
    };
    let expected = case.expected();
    let mut outcome = judge.stored(&input, expected.as_deref().ok(), limits);
    let (explanation, board) = match expected {
        Ok(_) if outcome.is_accepted() => (explain::asides(&outcome), None),
        Ok(expected) => explain::failure(judge, &outcome, &input, &expected),
        // With nothing to compare, the output is still worth seeing.
        Err(cause) => {
            (outcome.verdict, outcome.cause) = (Verdict::NotJudged, cause);
            (explain::streams(judge, &outcome), None)
        }
    };
    let mut record = Record::new(&name, Some(case), &outcome);
    (record.explanation, record.board, record.input_bytes) = (explanation, board, input.len());
    record
}

/// All cases in one process, as on LeetCode. A record only if that fails.
fn judge_together(
    judge: &mut Judge,
    cases: &[(&Case, Limits)],
    seconds_apart: f64,
) -> Result<Option<Record>, String> {
    let (mut input, mut expected, mut limits) = (Vec::new(), String::new(), cases[0].1);
    for (case, own) in cases {
        input.extend(&*judge.prepare(&files::read(&case.input)?)?);
        expected += &(case.expected()? + "\n");
        limits.mebibytes = limits.mebibytes.max(own.mebibytes);
        limits.tolerance = [limits.tolerance, own.tolerance].into_iter().flatten().reduce(f64::max);
    }
    let mut outcome = judge.prepared(&input, Some(&expected), limits.together(seconds_apart));
    if outcome.is_accepted() || outcome.verdict == Verdict::OutputLimit {
        return Ok(None);
    }
    let explanation = explain::output(judge, &outcome, &expected);
    if outcome.verdict != Verdict::NotJudged {
        outcome.cause = format!("{}\ntogether: {}", explain::STATE_LEFT_OVER, outcome.cause);
        outcome.verdict = Verdict::WrongAnswer;
    }
    let mut record = Record::new(&judge.program.name, None, &outcome);
    record.explanation = explanation;
    Ok(Some(record))
}
