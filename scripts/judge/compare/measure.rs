//! Times programs on workloads, and checks every answer of every run.

use super::score::{FailedCase, Schedule, Score, StartUp, Timing};
use super::table::Row;
use crate::problem::limits::Purpose;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::terminal::progress;
use crate::verdict::batch::Batcher;
use crate::verdict::judge::Judge;
use crate::verdict::outcome::Outcome;

const ROUNDS: usize = 5;
/// A program that is too slow for a whole workload gets only so many rounds.
const SHORT_ROUNDS: usize = 3;
/// A batch grows until it takes this long beside start-up, or holds this much input.
const BATCH_SECONDS: f64 = 0.025;
pub const MAX_BATCH_BYTES: usize = 32 << 20;
pub const MAX_BATCH_CASES: usize = 50_000;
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
            match program.time_round(workload, timing.schedule) {
                Ok(seconds) => timing.rounds.push(seconds),
                Err(failed) => *score = Err(failed),
            }
        }
    }
    scores
}

impl<'a> TimedProgram<'a> {
    pub fn new(name: String, problem: usize, judge: Judge<'a>) -> Self {
        Self { judge, problem, row: Row::new(name, Vec::new()), start_up_seconds: None }
    }

    /// If the program cannot take cases like `typical` in batches, this needs the `smallest` of the
    /// problem's inputs.
    pub fn measure_start_up(&mut self, typical: &TestCase, smallest: Option<&TestCase>) {
        let judge = &self.judge;
        // A class needs no case at all, but a program that reads boards needs one.
        let trivial = judge.setup.problem.input_kind.trivial_case(typical.settings);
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
        Ok(Timing {
            schedule,
            rounds: Vec::new(),
            peak_bytes,
            start_up_seconds: self.start_up_seconds,
        })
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

        let mut schedule = Schedule::new(workload, first_cases, start_up);
        loop {
            let outcome = self.run_batch(workload, schedule)?;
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

    /// Runs one round, and returns its seconds per board or input.
    fn time_round(&self, workload: &Workload, schedule: Schedule) -> Result<f64, Box<FailedCase>> {
        let mut cpu_seconds = 0.0;
        if schedule.start_up == StartUp::Included {
            for case in &workload.cases[..schedule.cases] {
                cpu_seconds += self.run_alone(case)?.cpu_seconds();
            }
        } else {
            // The same batch has passed before, so any failure now is the program's. No one case is
            // to blame, and so the report gets an empty one.
            let outcome = self.run_batch(workload, schedule)?;
            let no_case = TestCase::new(Vec::new(), workload.cases[0].settings);
            cpu_seconds = ensure_passed(&no_case, outcome)?.cpu_seconds();
        }
        Ok(schedule.seconds_a_unit(cpu_seconds))
    }

    /// Runs the scheduled cases in one process. A failure is an error if the program is to blame
    /// for it. If the batch is just more than the program takes, the failed outcome is returned.
    fn run_batch(
        &self,
        workload: &Workload,
        schedule: Schedule,
    ) -> Result<Outcome, Box<FailedCase>> {
        let once: Vec<&TestCase> = workload.cases[..schedule.cases].iter().collect();
        let cases = once.repeat(schedule.copies);
        // A user's cases are never cut, so each may need its whole limit.
        let slow_cases = if workload.may_be_cut { 0 } else { once.len() };
        let limits = self.judge.limits.of_timed_batch(cases[0], slow_cases);
        let outcome = self.judge.run_batch(&cases, limits).overall();
        if outcome.has_passed() {
            return Ok(outcome);
        }

        let suspects =
            if self.judge.is_class() { &cases[..] } else { &once[..once.len().min(SAMPLE_CASES)] };
        match Batcher::new(&self.judge).first_failure(suspects) {
            Some(result) => ensure_passed(result.case(), result.explained_outcome()),
            None => Ok(outcome),
        }
    }

    fn run_alone(&self, case: &TestCase) -> Result<Outcome, Box<FailedCase>> {
        ensure_passed(case, self.judge.run_one(case, Purpose::Verdict))
    }
}

fn ensure_passed(case: &TestCase, outcome: Outcome) -> Result<Outcome, Box<FailedCase>> {
    if outcome.has_passed() {
        return Ok(outcome);
    }
    Err(FailedCase { case: case.clone(), outcome }.into())
}

fn scaled(amount: usize, factor: f64) -> usize {
    (amount as f64 * factor).ceil() as usize
}
