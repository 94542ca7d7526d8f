//! Times programs on workloads, and checks every answer of every run.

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
/// A slow program gets as much of a generated workload as it can do in this time, but no fewer
/// cases than `FEWEST_CASES`.
const ROUND_SECONDS: f64 = 0.3;
const FEWEST_CASES: usize = 3;
/// At most so many cases are run alone under the judge's limits. They give the peak memory.
const SAMPLE_CASES: usize = 10;
const START_UP_RUNS: usize = 3;

/// A program that is being timed.
pub struct Contestant<'a> {
    pub judge: Judge<'a>,
    /// The processor seconds of a run with next to nothing to do, if there is such an input.
    start_up_seconds: Option<f64>,
}

/// How one program is given one workload in each round.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// How many of the workload's first cases it gets.
    pub cases: usize,
    /// How many boards or inputs those hold.
    pub units: usize,
    /// How often the cases are repeated within one process.
    pub copies: usize,
    pub start_up: StartUp,
}

/// This says whether the time that a process takes to start is part of a figure.
#[derive(Clone, Copy, PartialEq)]
pub enum StartUp {
    /// Each case gets a process, so start-up is part of the figure.
    Included,
    /// All cases share a process, and these seconds are taken off its time.
    Subtracted(f64),
}

pub struct Timing {
    pub schedule: Schedule,
    /// The seconds per board or input, for each round.
    pub rounds: Vec<f64>,
    pub peak_bytes: Option<u64>,
    /// The seconds that one process takes to start, if they are known.
    pub start_up_seconds: Option<f64>,
}

/// A case that a program failed while it was being timed.
pub struct FailedCase {
    pub case: TestCase,
    pub outcome: Outcome,
}

/// A program's figures on a workload, or how it failed there.
pub type Score = Result<Timing, Box<FailedCase>>;

/// Times each contestant on the workload that is paired with it, and returns their scores in the
/// same order. The rounds are interleaved, so that a busy spell of the machine hits all alike.
pub fn benchmark(entries: &[(&Contestant, &Workload)]) -> Vec<Score> {
    let mut scores = Vec::new();
    for (contestant, workload) in entries {
        progress(&format!("{}: checking {}", workload.name, contestant.judge.name()));
        scores.push(contestant.prepare(workload));
    }

    for round in 1..=ROUNDS {
        for ((contestant, workload), score) in entries.iter().zip(&mut scores) {
            let Ok(timing) = score else { continue };
            let is_cut_short = timing.schedule.cases < workload.cases.len();
            if is_cut_short && round > SHORT_ROUNDS {
                continue;
            }

            let name = contestant.judge.name();
            progress(&format!("{}: round {round} of {ROUNDS}, {name}", workload.name));
            match contestant.time_round(workload, timing.schedule) {
                Ok(seconds) => timing.rounds.push(seconds),
                Err(failed) => *score = Err(failed),
            }
        }
    }
    scores
}

impl Schedule {
    /// Schedules one copy of about `wanted` of the workload's cases.
    fn new(workload: &Workload, wanted: usize, start_up: StartUp) -> Self {
        let all = workload.cases.len();
        let cases = if workload.may_be_cut { wanted.max(FEWEST_CASES).min(all) } else { all };
        let units = workload.cases[..cases].iter().map(TestCase::units).sum();
        Self { cases, units, copies: 1, start_up }
    }

    /// Returns the seconds per board or input, given the processor time of one round.
    fn seconds_a_unit(self, cpu_seconds: f64) -> f64 {
        let work = match self.start_up {
            StartUp::Included => cpu_seconds,
            StartUp::Subtracted(seconds) => cpu_seconds - seconds,
        };
        work.max(1e-6) / (self.units * self.copies) as f64
    }
}

impl Timing {
    /// Returns the seconds per board or input of the median round.
    pub fn median_seconds(&self) -> f64 {
        let mut rounds = self.rounds.clone();
        rounds.sort_by(f64::total_cmp);
        rounds[rounds.len() / 2]
    }

    /// Returns the seconds per board or input without start-up. `None` if start-up is unknown or
    /// takes longer than the work, which its jitter would then hide.
    pub fn work_seconds(&self) -> Option<f64> {
        let Schedule { cases, units, copies, start_up } = self.schedule;
        let processes = if start_up == StartUp::Included { cases } else { 1 };
        let start_up_share = self.start_up_seconds? * processes as f64 / (units * copies) as f64;
        let work = match start_up {
            StartUp::Included => self.median_seconds() - start_up_share,
            StartUp::Subtracted(_) => self.median_seconds(),
        };
        if work <= start_up_share {
            return None;
        }
        Some(work)
    }
}

impl<'a> Contestant<'a> {
    /// Measures the program's start-up. If it cannot take cases like `typical` in batches, that
    /// needs the `smallest` of the problem's inputs.
    pub fn new(judge: Judge<'a>, typical: &TestCase, smallest: Option<&TestCase>) -> Self {
        // A class needs no case at all, but a program that reads boards needs one.
        let trivial = judge.setup.problem.input_kind.trivial_case(typical.settings);
        let cases: Vec<&TestCase> = match smallest {
            _ if judge.can_batch(&[typical]) => trivial.iter().collect(),
            Some(smallest) => vec![smallest],
            None => return Self { judge, start_up_seconds: None },
        };

        let limits = judge.limits.of_case(typical, Purpose::Verdict);
        let mut least_seconds = f64::MAX;
        for _ in 0..START_UP_RUNS {
            let seconds = judge.run_batch(&cases, limits).overall().cpu_seconds();
            least_seconds = least_seconds.min(seconds);
        }
        Self { judge, start_up_seconds: Some(least_seconds) }
    }

    /// Checks the first cases under the judge's limits, and works out how to time the program. The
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
    /// judge would never send.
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

#[test]
fn a_rounds_time_is_shared_by_every_copy_of_every_unit() {
    let batched = Schedule { cases: 2, units: 4, copies: 8, start_up: StartUp::Subtracted(1.0) };
    assert_eq!(batched.seconds_a_unit(17.0), 0.5);
    let one_by_one = Schedule { copies: 1, start_up: StartUp::Included, ..batched };
    assert_eq!(one_by_one.seconds_a_unit(17.0), 4.25);
}

#[test]
fn work_is_known_only_where_it_outweighs_start_up() {
    let schedule = Schedule { cases: 2, units: 4, copies: 1, start_up: StartUp::Included };
    let mut timing =
        Timing { schedule, rounds: vec![5.0], peak_bytes: None, start_up_seconds: None };
    assert_eq!(timing.work_seconds(), None);
    timing.start_up_seconds = Some(2.0);
    assert_eq!(timing.work_seconds(), Some(4.0));
    timing.start_up_seconds = Some(6.0);
    assert_eq!(timing.work_seconds(), None);

    timing.schedule.start_up = StartUp::Subtracted(6.0);
    assert_eq!(timing.work_seconds(), Some(5.0));
    timing.rounds = vec![1.0];
    assert_eq!(timing.work_seconds(), None);
}
