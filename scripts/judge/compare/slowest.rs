//! `--slowest`: picks, saves and shows the slowest of the inputs that a program was timed on.

use super::measure::{self, TimedProgram};
use super::score::{Score, StartUp, Timing};
use super::table::{Figure, ratio_text};
use crate::problem::case_file::CaseFile;
use crate::problem::input_kind::{InputKind, case_of_boards};
use crate::problem::test_case::{TestCase, Workload};
use crate::support::escape::printable;
use crate::support::terminal::{count, indent, wrap};
use crate::verdict::Verdict;
use std::path::Path;

pub const LEGEND: &str = "\
These times are each from an input's best run, or from repeats of it, which a
processor learns, so they can be below the table's.";
/// At most this many characters of a program's name go into the name of its case.
const MAX_NAME_CHARS: usize = 40;

/// Saves the slowest input, and returns the report on it. `scores` are those of the `workloads`.
pub fn save(
    program: &TimedProgram,
    workloads: &[Workload],
    scores: &[Score],
    folder: &Path,
) -> Result<String, String> {
    let name = &program.row.name;
    let (mut case, summary) = match find(program, workloads, scores) {
        Ok(found) => found,
        Err(cause) => {
            return Ok(wrap(&printable(&format!("{name} has no slowest input: {cause}"))));
        }
    };

    let input_kind = program.input_kind();
    if case.expected.is_none() {
        case.expected = input_kind.oracle_answer(&case.input).map(Vec::from);
    }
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
    program: &TimedProgram,
    workloads: &[Workload],
    scores: &[Score],
) -> Result<(TestCase, String), String> {
    let mut timed = Vec::new();
    for (workload, score) in workloads.iter().zip(scores) {
        let failed = match score {
            Ok(timing) => {
                timed.push((workload, timing));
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

    let slowest_workload =
        timed.iter().max_by(|(_, a), (_, b)| a.median_seconds().total_cmp(&b.median_seconds()));
    let Some(&(workload, timing)) = slowest_workload else {
        return Err("it was timed at no size".into());
    };
    if timed.iter().any(|(_, timing)| timing.case_seconds.is_empty()) {
        return by_halving(program, workload, timing);
    }
    Ok(by_own_times(program.input_kind(), &timed))
}

/// Picks the case with the greatest time of its own, and sets that beside the median.
fn by_own_times(input_kind: InputKind, timed: &[(&Workload, &Timing)]) -> (TestCase, String) {
    let mut ranked = Vec::new();
    for (workload, timing) in timed {
        let includes_start_up = timing.schedule.start_up == StartUp::Included;
        for (case, seconds) in workload.cases.iter().zip(&timing.case_seconds) {
            ranked.push((case, Figure { includes_start_up, micros: seconds * 1e6 }));
        }
    }
    ranked.sort_by(|(_, a), (_, b)| a.micros.total_cmp(&b.micros));

    let (case, slowest) = ranked[ranked.len() - 1];
    let (_, median) = ranked[(ranked.len() - 1) / 2];
    let are_single = ranked.iter().all(|(case, _)| case.units() == 1);
    let summary = format!(
        "slowest of {}: {}, median {} ({})",
        count(ranked.len(), if are_single { input_kind.unit() } else { "input" }),
        slowest.text_with_unit(),
        median.text_with_unit(),
        ratio_text(slowest.micros / median.micros)
    );
    (case.clone(), summary)
}

/// Boards that were joined into one input have no times of their own. This times the two halves of
/// their workload, and goes on with the slower until one board is left. A board that stands out in
/// the workload's total is found, and otherwise just a slow one.
fn by_halving(
    program: &TimedProgram,
    workload: &Workload,
    timing: &Timing,
) -> Result<(TestCase, String), String> {
    let mut cases = workload.cases[..timing.schedule.cases].to_vec();
    let mut figure = Figure::median(timing);
    loop {
        if let [only] = &cases[..] {
            cases = single_boards(program.input_kind(), only)?;
        }
        if let [board] = &cases[..] {
            let time = figure.text_with_unit();
            let summary = format!("a slow board of {}, found by halving: {time}", workload.name);
            return Ok((board.clone(), summary));
        }

        let second = cases.split_off(cases.len() / 2);
        let [first, second] = [cases, second].map(|cases| Workload {
            name: workload.name.clone(),
            cases,
            may_be_cut: false,
        });
        let mut figures = Vec::new();
        for score in measure::benchmark(&[(program, &first), (program, &second)]) {
            match score {
                Ok(timing) => figures.push(Figure::median(&timing)),
                Err(failed) => {
                    return Err(format!("a run failed with {}", failed.outcome.verdict().code()));
                }
            }
        }

        (cases, figure) = if figures[0].micros > figures[1].micros {
            (first.cases, figures[0])
        } else {
            (second.cases, figures[1])
        };
    }
}

/// Splits a case of several boards into one for each, without answers. Any other stays as it is.
fn single_boards(input_kind: InputKind, case: &TestCase) -> Result<Vec<TestCase>, String> {
    let format = match input_kind {
        InputKind::Boards(format) if case.units() > 1 => format,
        _ => return Ok(vec![case.clone()]),
    };
    let boards = format.read(&case.input)?;
    Ok(boards.chunks(1).map(|board| case_of_boards(format, board, case.settings.clone())).collect())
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
