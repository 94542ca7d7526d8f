//! Runs one program on a problem's cases, for `test` and for `bundle`'s check.

use super::batch::{Batcher, Finding};
use super::{Judge, Outcome, Verdict};
use crate::problem::{cases::Case, subject::Task};
use crate::support::text::MAX_INPUT_BYTES;
use std::ops::ControlFlow;

/// Reports each case in order, until `report` breaks. If no cases were chosen, the problem's
/// largest input comes last, unless the program is too slow for that by design.
pub fn judge_cases(
    judge: &Judge,
    is_brute: bool,
    report: &mut dyn FnMut(Finding) -> ControlFlow<()>,
) -> Result<(), String> {
    let (problem, mut batcher) = (judge.problem, Batcher::new(judge));
    let cases = problem.cases()?;
    cases.iter().try_for_each(|case| problem.rules(Some(case)).map(drop))?;
    let mut report = |mut finding: Finding| {
        // With nothing to compare, only a run that ends badly has a verdict.
        if let (Task { expected: None, path: Some(path), .. }, true) =
            (finding.tasks[0], finding.outcome.is_accepted())
        {
            let cause = format!("{} has no .out or .ans file, nor an answer in it", path.display());
            finding.outcome = finding.outcome.failing(Verdict::NotJudged, cause);
        }
        report(finding)
    };

    let (mut tasks, mut bytes) = (Vec::new(), 0);
    for (at, case) in cases.iter().enumerate() {
        match problem.task(case) {
            Ok(task) => {
                bytes += task.input.len();
                tasks.push(task);
            }
            Err(cause) => {
                let task = Task {
                    name: case.name.clone(),
                    path: Some(case.input.clone()),
                    ..Task::default()
                };
                let outcome = Outcome::without_run(Verdict::NotJudged, cause);
                if report(Finding {
                    tasks: vec![&task],
                    outcome,
                    limits: task.rules.limits,
                    blame: None,
                })
                .is_break()
                {
                    return Ok(());
                }
            }
        }
        // Only so much input is held at a time.
        if at + 1 == cases.len() || bytes > MAX_INPUT_BYTES as usize {
            if batcher.judge(&tasks.iter().collect::<Vec<_>>(), &mut report).is_break() {
                return Ok(());
            }
            (tasks, bytes) = (Vec::new(), 0);
        }
    }
    if problem.chosen_cases.is_empty()
        && !is_brute
        && let Some(largest) = problem.largest()?
    {
        let _ = batcher.judge(&[&largest], &mut report);
    }
    Ok(())
}

/// The samples are the cases that are named so, or else the smallest that `stress` did not save.
pub fn failed_sample(judge: &Judge) -> Result<Option<Case>, String> {
    let mut cases = judge.problem.own_cases().unwrap_or_default();
    cases.retain(|case| case.answer_file().is_some() && !case.name.starts_with("stress_"));
    let is_sample =
        |case: &Case| case.name.starts_with("sample") || case.name.starts_with("example");
    let (mut samples, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_sample);
    if samples.is_empty() {
        samples.extend(
            others.into_iter().min_by_key(|case| case.input.metadata().ok().map(|file| file.len())),
        );
    }
    for sample in samples {
        let task = judge.problem.task(&sample)?;
        if !judge.alone(&task, judge.limits(&task)).is_accepted() {
            return Ok(Some(sample));
        }
    }
    Ok(None)
}
