//! Times programs on workloads, and checks every answer of every run.

use super::score::{FailedCase, Schedule, Score, StartUp, Timing};
use super::table::Row;
use crate::problem::input_kind::InputKind;
use crate::problem::limit_policy::Purpose;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::terminal::progress;
use crate::verdict::batch::Batcher;
use crate::verdict::judge::{BatchOutcome, Judge};
use crate::verdict::outcome::{Outcome, Verdict};
use crate::verdict::reference::with_doubts;
use std::cell::Cell;

const ROUNDS: usize = 5;
/// A program that is too slow for a whole workload gets only so many rounds.
const SHORT_ROUNDS: usize = 3;
/// A batch grows until it takes this long beside start-up, or holds this much input.
const BATCH_SECONDS: f64 = 0.025;
const MAX_BATCH_BYTES: usize = 32 << 20;
const MAX_BATCH_CASES: usize = 50_000;
/// A slow program gets as much of a generated workload as it can do in this time.
const ROUND_SECONDS: f64 = 0.3;
/// At most so many cases are run alone under the site's limits. They give the peak memory.
const SAMPLE_CASES: usize = 10;
const START_UP_RUNS: usize = 3;

/// A program that is being timed, with its row so far.
pub struct TimedProgram<'a> {
    pub judge: Judge<'a>,
    /// The index of its problem in the table's plan.
    pub problem: usize,
    pub row: Row,
    /// The processor seconds of a run with next to nothing to do, if there is such an input.
    start_up_seconds: Option<f64>,
    /// Whether an answer has been in doubt, which does not stop the timing.
    pub has_doubt: Cell<bool>,
}

/// Times each program on the workload that is paired with it, and returns their scores in the
/// same order. The rounds are interleaved, so that a busy spell of the machine hits all alike.
pub fn benchmark(entries: &[(&TimedProgram, &Workload)]) -> Vec<Score> {
    let mut scores = Vec::new();
    for (program, workload) in entries {
        progress(&format!("{}: checking {}", workload.name, program.judge.name()));
        scores.push(program.prepare(workload));
    }

    for round in 1..=ROUNDS {
        for ((program, workload), score) in entries.iter().zip(&mut scores) {
            let Ok(timing) = score else { continue };
            let is_cut_short = timing.schedule.cases < workload.cases.len();
            if is_cut_short && round > SHORT_ROUNDS {
                continue;
            }

            let name = program.judge.name();
            progress(&format!("{}: round {round} of {ROUNDS}, {name}", workload.name));
            if let Err(failed) = program.time_round(workload, timing) {
                *score = Err(failed);
            }
        }
    }
    scores
}

impl<'a> TimedProgram<'a> {
    pub fn new(name: String, problem: usize, judge: Judge<'a>) -> Self {
        let row = Row::new(name, Vec::new());
        Self { judge, problem, row, start_up_seconds: None, has_doubt: Cell::new(false) }
    }

    pub fn input_kind(&self) -> InputKind {
        self.judge.setup.problem.input_kind
    }

    /// If the program cannot take cases like `typical` in batches, this needs the `smallest` of the
    /// problem's inputs.
    pub fn measure_start_up(&mut self, typical: &TestCase, smallest: Option<&TestCase>) {
        let judge = &self.judge;
        // A class needs no case at all, but a program that reads boards needs one.
        let trivial = self.input_kind().trivial_case(typical.settings.clone());
        let cases: Vec<&TestCase> = match smallest {
            _ if judge.can_batch(&[typical]) => trivial.iter().collect(),
            Some(smallest) => vec![smallest],
            None => return,
        };

        let limits = judge.limits.of_case(typical, Purpose::Verdict);
        let mut least_seconds = f64::MAX;
        for _ in 0..START_UP_RUNS {
            let seconds = judge.run_batch(&cases, limits).overall().cpu_seconds();
            least_seconds = least_seconds.min(seconds);
        }
        self.start_up_seconds = Some(least_seconds);
    }

    /// Checks the first cases under the site's limits, and works out how to time the program. The
    /// timing has no rounds yet.
    fn prepare(&self, workload: &Workload) -> Score {
        let mut sampled = 0;
        let mut seconds = 0.0;
        let mut peak_bytes = None;
        for case in workload.cases.iter().take(SAMPLE_CASES) {
            let outcome = self.run_alone(case)?;
            sampled += 1;
            seconds += outcome.seconds();
            peak_bytes = peak_bytes.max(outcome.run().and_then(|run| run.usage.peak_bytes));
            if seconds > ROUND_SECONDS {
                break;
            }
        }

        let affordable = (ROUND_SECONDS * sampled as f64 / seconds) as usize;
        let mut schedule = Schedule::new(workload, affordable, StartUp::Included);
        if self.judge.can_batch(&[&workload.cases[0]])
            && let Some(start_up_seconds) = self.start_up_seconds
            && let Some(batched) = self.grow_batch(workload, sampled, start_up_seconds)?
        {
            schedule = batched;
        }
        Ok(Timing::new(schedule, peak_bytes, self.start_up_seconds))
    }

    /// Grows a batch from `first_cases` to the whole workload if there is time, and then repeats it
    /// until the work dwarfs start-up. `None` for a program that fails on a joined input, which its
    /// site would never send.
    fn grow_batch(
        &self,
        workload: &Workload,
        first_cases: usize,
        start_up_seconds: f64,
    ) -> Result<Option<Schedule>, Box<FailedCase>> {
        let all = workload.cases.len();
        let bytes: usize = workload.cases.iter().map(|case| case.input.len()).sum();
        let max_copies = (MAX_BATCH_BYTES / bytes.max(1)).min(MAX_BATCH_CASES / all).max(1);
        let start_up = StartUp::Subtracted(start_up_seconds);
        let enough_seconds = (10.0 * start_up_seconds).clamp(BATCH_SECONDS, ROUND_SECONDS);

        let is_backward = false;
        let mut schedule = Schedule::new(workload, first_cases, start_up);
        loop {
            let outcome = self.run_batch(workload, schedule, is_backward)?.overall();
            if !outcome.has_passed() {
                return Ok(None);
            }
            let is_whole = schedule.cases == all;
            let wanted_seconds = if is_whole { enough_seconds } else { ROUND_SECONDS };
            let work_seconds = (outcome.seconds() - start_up_seconds).max(1e-6);
            if work_seconds >= 0.7 * wanted_seconds || (is_whole && schedule.copies == max_copies) {
                return Ok(Some(schedule));
            }

            let factor = (wanted_seconds / work_seconds).min(20.0);
            if is_whole {
                schedule.copies = scaled(schedule.copies, factor).min(max_copies);
            } else {
                schedule = Schedule::new(workload, scaled(schedule.cases, factor), start_up);
            }
        }
    }

    fn time_round(&self, workload: &Workload, timing: &mut Timing) -> Result<(), Box<FailedCase>> {
        let schedule = timing.schedule;
        let mut by_case = Vec::new();
        if schedule.start_up == StartUp::Included {
            for case in &workload.cases[..schedule.cases] {
                by_case.push(self.run_alone(case)?.cpu_seconds());
            }
            timing.add_round(by_case.iter().sum(), &by_case);
            return Ok(());
        }

        // A process's first calls are slow whatever their input, so they must not always be the
        // same cases.
        let is_backward = self.judge.is_class() && timing.rounds.len() % 2 == 1;
        let batch = self.run_batch(workload, schedule, is_backward)?;

        // The same cases have passed together before, so any failure now is the program's. No one
        // case is to blame, and so the report gets an empty one.
        let no_case = TestCase::new(Vec::new(), workload.cases[0].settings.clone());
        let overall = self.ensure_passed(&no_case, batch.overall())?;

        if self.judge.is_class()
            && let BatchOutcome::Finished { per_case, .. } = &batch
        {
            by_case.extend(per_case.iter().map(Outcome::cpu_seconds));
        }
        if is_backward {
            by_case.reverse();
        }
        timing.add_round(overall.cpu_seconds(), &by_case);
        Ok(())
    }

    /// Runs the scheduled cases in one process. A failure is an error if the program is to blame
    /// for it. If the batch is just more than the program takes, the failed outcome is returned.
    fn run_batch(
        &self,
        workload: &Workload,
        schedule: Schedule,
        is_backward: bool,
    ) -> Result<BatchOutcome, Box<FailedCase>> {
        let mut once: Vec<&TestCase> = workload.cases[..schedule.cases].iter().collect();
        // A user's cases are never cut, so each may need its whole limit.
        let slow_cases = if workload.may_be_cut { 0 } else { once.len() };
        let limits = self.judge.limits.of_timed_batch(once[0], slow_cases);
        if is_backward {
            once.reverse();
        }

        let cases = once.repeat(schedule.copies);
        let batch = self.judge.run_batch(&cases, limits);
        if batch.overall().has_passed() {
            return Ok(batch);
        }

        let suspects =
            if self.judge.is_class() { &cases[..] } else { &once[..once.len().min(SAMPLE_CASES)] };
        if let Some(result) = Batcher::new(&self.judge).first_failure(suspects) {
            self.ensure_passed(result.case(), result.explained_outcome())?;
        }
        Ok(batch)
    }

    fn run_alone(&self, case: &TestCase) -> Result<Outcome, Box<FailedCase>> {
        self.ensure_passed(case, self.judge.run_one(case, Purpose::Verdict))
    }

    fn ensure_passed(&self, case: &TestCase, outcome: Outcome) -> Result<Outcome, Box<FailedCase>> {
        if outcome.verdict() == Verdict::InDoubt {
            self.has_doubt.set(true);
        }
        if outcome.has_passed() {
            return Ok(outcome);
        }
        Err(FailedCase {
            case: case.clone(),
            outcome: with_doubts(self.judge.setup, case, outcome),
        }
        .into())
    }
}

fn scaled(amount: usize, factor: f64) -> usize {
    (amount as f64 * factor).ceil() as usize
}
