//! Runs one solution on a problem's stored cases, for `test`, `stress` and the check of `bundle`.

use super::batch::{Batcher, CaseResult};
use super::judge::Judge;
use super::outcome::{Failure, Outcome, Verdict};
use crate::inputs::{self, InputRequest};
use crate::problem::case_file::CaseFile;
use crate::problem::limit_policy::Purpose;
use crate::problem::settings::Settings;
use crate::problem::setup::Setup;
use crate::problem::test_case::{Origin, TestCase};
use crate::process::Limits;
use crate::support::deadline::Deadline;
use crate::support::text::MAX_INPUT_BYTES;
use std::ops::ControlFlow::{self, Continue};

/// Reports each selected case in order. If no cases were chosen, the problem's largest input comes
/// last, except for a brute. An error is no verdict on any case.
pub fn judge_cases(
    judge: &Judge,
    report: &mut dyn FnMut(CaseResult) -> ControlFlow<()>,
) -> Result<(), String> {
    let setup = judge.setup;
    let files = setup.cases()?;
    // A bad limits.txt is one error, and not one for each case.
    for file in &files {
        setup.settings_of(file)?;
    }

    if judge_files(judge, &files, report).is_break() {
        return Ok(());
    }
    if setup.chosen_cases.is_empty()
        && !judge.solution.is_brute
        && let Some(largest) = largest_input(setup)?
    {
        let _ = Batcher::new(judge).judge(&[&largest], report);
    }
    Ok(())
}

/// Reads and judges the cases, holding only so much input at a time.
pub fn judge_files(
    judge: &Judge,
    files: &[CaseFile],
    report: &mut dyn FnMut(CaseResult) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut batcher = Batcher::new(judge);
    let mut cases = Vec::new();
    let mut bytes = 0;
    for (at, file) in files.iter().enumerate() {
        match judge.setup.load(file) {
            Ok(case) => {
                bytes += case.input.len();
                cases.push(case);
            }
            Err(cause) => report_unreadable(file, &cause, report)?,
        }

        if at + 1 == files.len() || bytes > MAX_INPUT_BYTES as usize {
            let batch: Vec<&TestCase> = cases.iter().collect();
            batcher.judge(&batch, &mut |result| report(requiring_an_answer(result)))?;
            cases.clear();
            bytes = 0;
        }
    }
    Continue(())
}

fn report_unreadable(
    file: &CaseFile,
    cause: &str,
    report: &mut dyn FnMut(CaseResult) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut case = TestCase::new(Vec::new(), Settings::default());
    case.origin = Origin::File { name: file.name.clone(), path: file.input.clone() };
    report(CaseResult {
        cases: vec![&case],
        outcome: Outcome::not_run(Failure::new(Verdict::NotJudged, cause)),
        limits: Limits::default(),
        batch_fault: None,
    })
}

/// Turns the pass of a stored case that has no answer into NJ, since nothing was compared.
fn requiring_an_answer(mut result: CaseResult) -> CaseResult {
    if let Outcome::NotCompared(_) = result.outcome
        && let Some(path) = result.case().path()
    {
        let cause = format!("{} has no .out or .ans file, nor an answer in it", path.display());
        result.outcome = result.outcome.overruled(Failure::new(Verdict::InDoubt, &cause));
    }
    result
}

/// Generates the input of `largest_size`, if the problem sets that.
fn largest_input(setup: &Setup) -> Result<Option<TestCase>, String> {
    if setup.settings()?.largest_size.is_none() {
        return Ok(None);
    }
    if setup.helpers.generator()?.is_some()
        && let Some(source) = inputs::find(setup, &InputRequest::default())?
        && let Some(largest) = source.largest(Deadline::Never).next()
    {
        return largest.map(Some);
    }
    let name = &setup.problem.name;
    Err(format!("largest_size needs a generator: add a `gen` file to {name}'s folder"))
}

/// Finds a sample that the solution fails. The samples are the problem's cases that are named so,
/// or else the smallest that `stress` did not save.
pub fn failed_sample(judge: &Judge) -> Result<Option<CaseFile>, String> {
    let mut files = judge.setup.problem.cases().unwrap_or_default();
    files.retain(|file| file.answer_file().is_some() && !file.name.starts_with("stress_"));
    let (mut samples, others): (Vec<_>, Vec<_>) = files.into_iter().partition(CaseFile::is_sample);
    if samples.is_empty() {
        samples.extend(others.into_iter().min_by_key(CaseFile::input_bytes));
    }

    for sample in samples {
        let case = judge.setup.load(&sample)?;
        if !judge.run_one(&case, Purpose::Verdict).has_passed() {
            return Ok(Some(sample));
        }
    }
    Ok(None)
}
