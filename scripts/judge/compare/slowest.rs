//! Finds the input on which a program is slowest, among those that it was timed on.
//!
//! A screening leaves a few candidates. They are then timed again and again, beside a sample of all
//! inputs that gives the median. Noise only adds time, so each input counts with its least.

use super::measure::{MAX_BATCH_BYTES, MAX_BATCH_CASES};
use super::score::{StartUp, Timing};
use crate::problem::input_kind::{InputKind, case_of_boards};
use crate::problem::limits::Purpose;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::terminal::progress;
use crate::verdict::judge::{BatchOutcome, Judge};
use crate::verdict::outcome::Outcome;

/// This many inputs, or groups of them, are left after a screening.
const CANDIDATES: usize = 6;
/// The median is that of so many inputs, evenly spaced.
const SAMPLE: usize = 21;
const SCREENING_ROUNDS: usize = 2;
const FINAL_ROUNDS: usize = 5;
/// Where a measurement takes a process full of copies, a screening has so many groups of inputs.
const GROUPS: usize = 32;
/// The copies in a process take twice as long as its start-up, within these bounds.
const LEAST_WORK_SECONDS: f64 = 0.002;
const MAX_WORK_SECONDS: f64 = 0.1;

/// A workload that a program has passed, and how it was timed there.
pub struct Share<'a> {
    pub workload: &'a Workload,
    pub timing: &'a Timing,
}

pub struct Slowest {
    pub case: TestCase,
    pub seconds: f64,
    pub median_seconds: f64,
    /// How many inputs it was chosen from.
    pub inputs: usize,
    pub includes_start_up: bool,
}

/// A way to get the time of one input.
#[derive(Clone, Copy)]
enum Stopwatch {
    /// A class's driver times each call.
    Driver,
    /// A process gets enough copies of some boards to outweigh its start-up. `pace` is a guess at
    /// the seconds that one board takes.
    Copies { start_up_seconds: f64, pace: f64 },
    /// Each input gets a process, whose start-up is part of the time.
    Process,
}

/// Searches the inputs that the program got of each share, of which there is at least one. The
/// error is the cause of a run that failed.
pub fn find(judge: &Judge, shares: &[Share]) -> Result<Slowest, String> {
    progress(&format!("looking for the slowest input of {}", judge.name()));
    let stopwatch = Stopwatch::choose(judge, shares);
    let input_kind = judge.setup.problem.input_kind;
    let mut inputs = Vec::new();
    for Share { workload, timing } in shares {
        for case in &workload.cases[..timing.schedule.cases] {
            match stopwatch {
                Stopwatch::Process => inputs.push(case.clone()),
                _ => inputs.extend(single_boards(input_kind, case)?),
            }
        }
    }

    let mut finalists: Vec<&TestCase> = inputs.iter().collect();
    if inputs.len() > SAMPLE {
        let measure = |groups: &[&[&TestCase]]| stopwatch.time(judge, groups, SCREENING_ROUNDS);
        let candidates = screen(finalists, stopwatch.max_groups(), measure)?;
        finalists =
            (0..SAMPLE).map(|at| &inputs[(2 * at + 1) * inputs.len() / (2 * SAMPLE)]).collect();
        finalists.extend(candidates);
    }
    let singles: Vec<&[&TestCase]> = finalists.chunks(1).collect();
    let mut seconds = stopwatch.time(judge, &singles, FINAL_ROUNDS)?;

    let slowest = slowest_first(&seconds)[0];
    let slowest_seconds = seconds[slowest];
    seconds.truncate(SAMPLE);
    seconds.sort_by(f64::total_cmp);

    let mut case = finalists[slowest].clone();
    if case.expected.is_none() {
        case.expected = input_kind.oracle_answer(&case.input).map(Vec::from);
    }
    Ok(Slowest {
        case,
        seconds: slowest_seconds,
        median_seconds: seconds[(seconds.len() - 1) / 2],
        inputs: inputs.len(),
        includes_start_up: matches!(stopwatch, Stopwatch::Process),
    })
}

/// Splits a case of several boards into one for each, without answers. Any other stays as it is.
fn single_boards(input_kind: InputKind, case: &TestCase) -> Result<Vec<TestCase>, String> {
    let format = match input_kind {
        InputKind::Boards(format) if case.units() > 1 => format,
        _ => return Ok(vec![case.clone()]),
    };
    let boards = format.read(&case.input)?;
    Ok(boards.chunks(1).map(|board| case_of_boards(format, board, case.settings)).collect())
}

/// Narrows the inputs down to a few slow ones: it splits them into groups, keeps the slowest
/// groups, and starts again. `measure` gives the mean time of each group's inputs.
fn screen<T: Copy>(
    mut inputs: Vec<T>,
    max_groups: usize,
    measure: impl Fn(&[&[T]]) -> Result<Vec<f64>, String>,
) -> Result<Vec<T>, String> {
    while inputs.len() > CANDIDATES {
        let groups: Vec<&[T]> = inputs.chunks(inputs.len().div_ceil(max_groups)).collect();
        let order = slowest_first(&measure(&groups)?);
        inputs = order[..CANDIDATES].iter().flat_map(|&at| groups[at]).copied().collect();
    }
    Ok(inputs)
}

/// Returns the indices of the times, from that of the greatest.
fn slowest_first(seconds: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..seconds.len()).collect();
    order.sort_by(|&a, &b| seconds[b].total_cmp(&seconds[a]));
    order
}

impl Stopwatch {
    fn choose(judge: &Judge, shares: &[Share]) -> Self {
        let mut start_up_seconds = 0.0;
        let mut pace: f64 = 0.0;
        for Share { timing, .. } in shares {
            let StartUp::Subtracted(seconds) = timing.schedule.start_up else {
                return Self::Process;
            };
            start_up_seconds = seconds;
            pace = pace.max(timing.median_seconds());
        }
        if judge.is_class() { Self::Driver } else { Self::Copies { start_up_seconds, pace } }
    }

    /// Returns how many groups a screening can afford. Unless it needs copies, each input is one.
    fn max_groups(self) -> usize {
        match self {
            Self::Copies { .. } => GROUPS,
            Self::Driver | Self::Process => usize::MAX,
        }
    }

    /// Returns for each group the mean seconds of its inputs, in the best of so many rounds.
    fn time(
        self,
        judge: &Judge,
        groups: &[&[&TestCase]],
        rounds: usize,
    ) -> Result<Vec<f64>, String> {
        let turns = groups.repeat(rounds);
        let seconds = match self {
            Self::Driver => time_calls(judge, &turns.concat())?,
            Self::Copies { start_up_seconds, pace } => turns
                .iter()
                .map(|group| time_copies(judge, group, start_up_seconds, pace))
                .collect::<Result<_, _>>()?,
            Self::Process => turns
                .iter()
                .map(|group| cpu_seconds(&judge.run_one(group[0], Purpose::Unjudged)))
                .collect::<Result<_, _>>()?,
        };

        let mut least = vec![f64::MAX; groups.len()];
        for (turn, seconds) in seconds.into_iter().enumerate() {
            let group = turn % groups.len();
            least[group] = least[group].min(seconds);
        }
        Ok(least)
    }
}

/// Returns the seconds of each case's calls. They share a process, whose first calls are slow
/// whatever their input, so each case must come more than once.
fn time_calls(judge: &Judge, cases: &[&TestCase]) -> Result<Vec<f64>, String> {
    let limits = judge.limits.of_timed_batch(cases[0], cases.len());
    let outcomes = match judge.run_batch(cases, limits) {
        BatchOutcome::Finished { per_case, .. } => per_case,
        BatchOutcome::Broke(outcome) => vec![outcome],
    };
    outcomes.iter().map(cpu_seconds).collect()
}

/// Returns the mean seconds of some boards, from a process that gets many copies of them.
fn time_copies(
    judge: &Judge,
    boards: &[&TestCase],
    start_up_seconds: f64,
    pace: f64,
) -> Result<f64, String> {
    let wanted_seconds = (2.0 * start_up_seconds).clamp(LEAST_WORK_SECONDS, MAX_WORK_SECONDS);
    let input_kind = judge.setup.problem.input_kind;
    let once = TestCase { expected: None, ..input_kind.join(boards.iter().copied()) };
    let max_copies = (MAX_BATCH_BYTES / once.input.len()).min(MAX_BATCH_CASES / boards.len());
    let limits = judge.limits.of_timed_batch(&once, boards.len());

    let mut copies = (wanted_seconds / pace / boards.len() as f64) as usize;
    loop {
        copies = copies.min(max_copies).max(1);
        let joined = input_kind.join(std::iter::repeat_n(&once, copies));
        let work_seconds =
            cpu_seconds(&judge.run_batch(&[&joined], limits).overall())? - start_up_seconds;
        if work_seconds >= wanted_seconds / 2.0 || copies >= max_copies {
            return Ok(work_seconds.max(1e-6) / (copies * boards.len()) as f64);
        }
        copies *= 4;
    }
}

/// Returns the time of a run that passed, or else the cause of its failure.
fn cpu_seconds(outcome: &Outcome) -> Result<f64, String> {
    match outcome.failure() {
        Some(failure) => Err(failure.cause.clone()),
        None => Ok(outcome.cpu_seconds().max(1e-9)),
    }
}

#[test]
fn screening_finds_a_slow_input_wherever_it_hides() {
    for max_groups in [GROUPS, usize::MAX] {
        for (length, place) in [(7, 6), (33, 32), (1000, 0), (1000, 617), (16_325, 16_324)] {
            let mut costs: Vec<f64> = (0..length).map(|at| (at % 3) as f64).collect();
            costs[place] = 500.0;

            let found = screen(costs, max_groups, |groups| {
                assert!(groups.len() <= max_groups);
                Ok(groups.iter().map(|it| it.iter().sum::<f64>() / it.len() as f64).collect())
            });
            let found = found.unwrap();
            assert!(found.len() <= CANDIDATES && found.contains(&500.0), "{length}: {found:?}");
        }
    }
}
