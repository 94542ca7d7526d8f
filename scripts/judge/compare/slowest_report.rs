//! Saves and shows each program's slowest input, for `judge compare --slowest`.

use super::measure::TimedProgram;
use super::score::Score;
use super::slowest::{self, Share, Slowest};
use super::table::{Figure, ratio_text};
use crate::problem::case_file::CaseFile;
use crate::problem::input_kind::InputKind;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::escape::printable;
use crate::support::terminal::{count, indent, wrap};
use crate::verdict::{Judge, Verdict};
use std::path::Path;

pub const LEGEND: &str = "\
These times are each the best of several repeats of one input, which a processor
learns, so they can be below the table's.";
/// At most this many characters of a program's name go into the name of its case.
const MAX_NAME_CHARS: usize = 40;

/// Saves the slowest of the inputs that a program got, and returns the report on it. `scores` are
/// those of the `workloads`.
pub fn save(
    program: &TimedProgram,
    workloads: &[Workload],
    scores: &[Score],
    folder: &Path,
) -> Result<String, String> {
    let name = &program.row.name;
    let judge = &program.judge;
    let input_kind = judge.setup.problem.input_kind;
    let (case, summary) = match find(judge, workloads, scores) {
        Ok(found) => found,
        Err(cause) => {
            return Ok(wrap(&printable(&format!("{name} has no slowest input: {cause}"))));
        }
    };

    let saved = save_case(&case, name, folder)?;
    let mut report =
        format!("{}\n{}\n", wrap(&printable(&format!("{name}, {summary}"))), printable(&saved));
    if case.units() == 1
        && let Some(drawing) = input_kind.draw(&case, 1)
    {
        report += &indent(&drawing);
    }
    Ok(report.trim_end().into())
}

/// Returns the slowest input with words on its time, or says why there is none.
fn find(
    judge: &Judge,
    workloads: &[Workload],
    scores: &[Score],
) -> Result<(TestCase, String), String> {
    let mut shares = Vec::new();
    for (workload, score) in workloads.iter().zip(scores) {
        let failed = match score {
            Ok(timing) => {
                shares.push(Share { workload, timing });
                continue;
            }
            Err(failed) => failed,
        };
        // An input that timed out is the slowest. The input is empty if only a whole batch failed.
        if failed.outcome.verdict() == Verdict::TimeLimit && !failed.case.input.is_empty() {
            return Ok((failed.case.clone(), "over the time limit".into()));
        }
        return Err(format!("it failed with {}", failed.outcome.verdict().code()));
    }
    if shares.is_empty() {
        return Err("it was timed at no size".into());
    }

    let found = slowest::find(judge, &shares).map_err(|cause| format!("a run failed: {cause}"))?;
    let summary = summary(&found, judge.setup.problem.input_kind);
    Ok((found.case, summary))
}

/// Sets the slowest input's time beside the median, as in "slowest of 10 boards: 9 µs, median
/// 3 µs (3.0×)".
fn summary(found: &Slowest, input_kind: InputKind) -> String {
    let includes_start_up = found.includes_start_up;
    let slowest = Figure { includes_start_up, micros: found.seconds * 1e6 };
    let median = Figure { includes_start_up, micros: found.median_seconds * 1e6 };
    let unit = if found.case.units() == 1 { input_kind.unit() } else { "input" };
    format!(
        "slowest of {}: {}, median {} ({})",
        count(found.inputs, unit),
        slowest.text_with_unit(),
        median.text_with_unit(),
        ratio_text(found.seconds / found.median_seconds)
    )
}

/// Saves a case under a free name, unless the program has it there already. Says where it is.
fn save_case(case: &TestCase, program: &str, folder: &Path) -> Result<String, String> {
    let mut stem = "slowest_".to_string();
    for c in program.chars().take(MAX_NAME_CHARS) {
        stem.push(if c.is_alphanumeric() { c } else { '_' });
    }

    let mut stored = CaseFile::find(folder).unwrap_or_default();
    stored.retain(|file| file.name.rsplit_once('_').is_some_and(|(start, _)| start == stem));
    let (_, message) = CaseFile::save_unless_stored(case, stored, folder, &stem)?;
    Ok(message)
}
