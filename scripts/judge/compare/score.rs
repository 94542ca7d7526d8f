//! What comes of timing one program on one workload: its rounds, or the case that it failed.

use crate::problem::test_case::{TestCase, Workload};
use crate::verdict::outcome::Outcome;

/// However slow a program is, it gets so many cases.
const FEWEST_CASES: usize = 3;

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
    /// The least time of each case's calls or process, since noise only adds time. It is empty if
    /// the cases were joined into one input.
    pub case_seconds: Vec<f64>,
    pub peak_bytes: Option<u64>,
    /// The seconds that one process takes to start, if they are known.
    pub start_up_seconds: Option<f64>,
}

pub struct FailedCase {
    pub case: TestCase,
    pub outcome: Outcome,
}

pub type Score = Result<Timing, Box<FailedCase>>;

impl Schedule {
    /// Schedules one copy of about `wanted` of the workload's cases.
    pub fn new(workload: &Workload, wanted: usize, start_up: StartUp) -> Self {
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
    pub fn new(schedule: Schedule, peak_bytes: Option<u64>, start_up_seconds: Option<f64>) -> Self {
        Self {
            schedule,
            rounds: Vec::new(),
            case_seconds: Vec::new(),
            peak_bytes,
            start_up_seconds,
        }
    }

    /// `by_case` has the seconds of each case, copy after copy, if they are known.
    pub fn add_round(&mut self, cpu_seconds: f64, by_case: &[f64]) {
        self.rounds.push(self.schedule.seconds_a_unit(cpu_seconds));
        for copy in by_case.chunks(self.schedule.cases) {
            self.case_seconds.resize(copy.len(), f64::MAX);
            for (least, seconds) in self.case_seconds.iter_mut().zip(copy) {
                // A clock may be too coarse to see a call, and ratios divide by these times.
                *least = least.min(seconds.max(1e-9));
            }
        }
    }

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

#[test]
fn a_rounds_time_is_shared_by_every_copy_of_every_unit() {
    let batched = Schedule { cases: 2, units: 4, copies: 8, start_up: StartUp::Subtracted(1.0) };
    assert_eq!(batched.seconds_a_unit(17.0), 0.5);
    let one_by_one = Schedule { copies: 1, start_up: StartUp::Included, ..batched };
    assert_eq!(one_by_one.seconds_a_unit(17.0), 4.25);
}

#[test]
fn a_case_counts_with_its_least_time_of_any_copy_and_round() {
    let schedule = Schedule { cases: 2, units: 2, copies: 2, start_up: StartUp::Subtracted(0.0) };
    let mut timing = Timing::new(schedule, None, None);
    timing.add_round(21.0, &[9.0, 5.0, 1.0, 6.0]);
    timing.add_round(16.0, &[2.0, 4.0, 3.0, 7.0]);
    assert_eq!(timing.case_seconds, [1.0, 4.0]);
}

#[test]
fn work_is_known_only_where_it_outweighs_start_up() {
    let schedule = Schedule { cases: 2, units: 4, copies: 1, start_up: StartUp::Included };
    let mut timing = Timing { rounds: vec![5.0], ..Timing::new(schedule, None, None) };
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
