//! Times programs on one workload, checking every answer of every run.

use super::workload::Workload;
use crate::commands::explain;
use crate::limits::Limits;
use crate::problem::{Input, Task};
use crate::puzzle::board::Board;
use crate::terminal::{indent, note, progress};
use crate::verdict::{Judge, Outcome, Verdict};

const ROUNDS: usize = 5;
/// For a program that is too slow for a whole workload.
const SHORT_ROUNDS: usize = 3;
/// A batch grows until it takes this long beside start-up, or holds this much input.
const BATCH_SECONDS: f64 = 0.025;
const MOST_BATCH_BYTES: usize = 32 << 20;
/// A slow program gets as much of a seeded workload as it can do in this time, but no less than
/// `FEWEST_TASKS`.
const ROUND_SECONDS: f64 = 0.3;
const FEWEST_TASKS: usize = 3;
/// At most so many inputs of the judge's size are run under its limits and give the peak memory.
const SAMPLE_INPUTS: usize = 10;

pub struct Contestant<'a> {
    pub judge: Judge<'a>,
    pub limits: Limits,
    /// Processor seconds of a run with next to nothing to do.
    start_up: f64,
}

/// How one program is timed in each round.
#[derive(Clone, Copy)]
pub struct Plan {
    /// How many of the workload's first tasks it gets.
    pub tasks: usize,
    pub copies: usize,
    /// It gets a process for each input of the judge's size, not one for all.
    pub includes_start_up: bool,
}

pub struct Timing {
    pub plan: Plan,
    /// Seconds a task, one for each round.
    pub rounds: Vec<f64>,
    pub peak_bytes: Option<u64>,
}

/// A program's figures on a workload, or how it failed.
pub type Score = Result<Timing, Verdict>;

/// One score for each contestant. The rounds interleave, so that a busy spell hits all alike.
pub fn race(contestants: &mut [Contestant], workload: &Workload) -> Vec<Score> {
    let show = |step: &str, contestant: &Contestant| {
        progress(&format!("{}: {step}, {}", workload.name, contestant.judge.program.name));
    };
    let mut scores = Vec::new();
    for contestant in contestants.iter_mut() {
        show("checking", contestant);
        scores.push(contestant.prepare(workload));
    }
    for round in 1..=ROUNDS {
        for (contestant, score) in contestants.iter_mut().zip(&mut scores) {
            let Ok(timing) = score else { continue };
            if round <= SHORT_ROUNDS || timing.plan.tasks == workload.tasks.len() {
                show(&format!("round {round} of {ROUNDS}"), contestant);
                match contestant.time(workload, timing.plan) {
                    Ok(seconds) => timing.rounds.push(seconds),
                    Err(verdict) => *score = Err(verdict),
                }
            }
        }
    }
    scores
}

impl Plan {
    /// From the processor time of one round.
    fn seconds_a_task(self, cpu_seconds: f64, start_up: f64) -> f64 {
        let work = cpu_seconds - if self.includes_start_up { 0.0 } else { start_up };
        work.max(1e-6) / (self.tasks * self.copies) as f64
    }
}

impl<'a> Contestant<'a> {
    pub fn new(mut judge: Judge<'a>) -> Result<Self, String> {
        let (limits, mut start_up) = (judge.limits()?, f64::MAX);
        let board = Input::Board(Board::from_letters(&[vec!['S', 'B', 'T'], vec!['#'; 3]]));
        let trivial = judge.problem.format.map(|_| Task { input: board, expected: "1".into() });
        let (input, _) = judge.problem.join(trivial.as_slice(), 1);
        let tries = if judge.problem.can_join_for(&judge.program) { 3 } else { 0 };
        for _ in 0..tries {
            start_up = start_up.min(judge.prepared(&input, None, limits).cpu_seconds());
        }
        Ok(Self { judge, limits, start_up })
    }

    /// Checks the first inputs under the judge's limits, and finds how to time the program.
    fn prepare(&mut self, workload: &Workload) -> Score {
        let size = self.judge.problem.tasks_an_input();
        let (mut sampled, mut seconds, mut peak_bytes) = (0, 0.0, None);
        for input in workload.tasks.chunks(size).take(SAMPLE_INPUTS) {
            let outcome = self.judge.tasks(input, 1, self.limits);
            self.ensure_accepted(&outcome, input, workload)?;
            (sampled, seconds) = (sampled + input.len(), seconds + outcome.seconds());
            peak_bytes = peak_bytes.max(outcome.usage.and_then(|usage| usage.peak_bytes));
            if seconds > ROUND_SECONDS {
                break;
            }
        }
        let all = workload.tasks.len();
        let cut =
            |tasks: usize| if workload.may_be_cut { tasks.max(FEWEST_TASKS).min(all) } else { all };
        let affordable = (ROUND_SECONDS * sampled as f64 / seconds) as usize;
        let one_by_one =
            Plan { tasks: cut(affordable.max(size)), copies: 1, includes_start_up: true };
        let plan = match self.judge.problem.can_join_for(&self.judge.program) {
            true => self.grow_batch(workload, cut(sampled))?.unwrap_or(one_by_one),
            false => one_by_one,
        };
        Ok(Timing { plan, rounds: Vec::new(), peak_bytes })
    }

    /// Grows a batch to the whole workload if there is time, and then repeats it until the work
    /// dwarfs start-up. `None` for a program that takes no more than its judge sends.
    fn grow_batch(&mut self, workload: &Workload, first: usize) -> Result<Option<Plan>, Verdict> {
        let all = workload.tasks.len();
        let most_copies =
            (MOST_BATCH_BYTES / self.judge.problem.join(&workload.tasks, 1).0.len().max(1)).max(1);
        let mut plan = Plan { tasks: first, copies: 1, includes_start_up: false };
        loop {
            let outcome = self.run_batch(workload, plan);
            if !outcome.is_accepted()
                && (!self.judge.program.is_method() || outcome.verdict.is_about_room())
            {
                return Ok(None);
            }
            self.ensure_accepted(&outcome, &workload.tasks[..plan.tasks], workload)?;
            let is_cut = plan.tasks < all;
            let wanted = if is_cut {
                ROUND_SECONDS
            } else {
                (10.0 * self.start_up).clamp(BATCH_SECONDS, ROUND_SECONDS)
            };
            let work = (outcome.seconds() - self.start_up).max(1e-6);
            if work >= 0.7 * wanted || !is_cut && plan.copies == most_copies {
                return Ok(Some(plan));
            }
            let grown = |amount: usize| (amount as f64 * (wanted / work).min(20.0)).ceil() as usize;
            match is_cut {
                true => plan.tasks = grown(plan.tasks).min(all),
                false => plan.copies = grown(plan.copies).min(most_copies),
            }
        }
    }

    fn run_batch(&mut self, workload: &Workload, plan: Plan) -> Outcome {
        // A user's cases are never cut, so each input may need its whole limit.
        let inputs = if workload.may_be_cut { 0 } else { plan.tasks.min(60) };
        let limits = self.limits.roomy();
        let limits = limits.with_seconds(limits.seconds.max(inputs as f64 * self.limits.seconds));
        self.judge.tasks(&workload.tasks[..plan.tasks], plan.copies, limits)
    }

    /// Seconds a task, for one round.
    fn time(&mut self, workload: &Workload, plan: Plan) -> Result<f64, Verdict> {
        let size =
            if plan.includes_start_up { self.judge.problem.tasks_an_input() } else { plan.tasks };
        let mut cpu_seconds = 0.0;
        for input in workload.tasks[..plan.tasks].chunks(size) {
            let outcome = match plan.includes_start_up {
                true => self.judge.tasks(input, 1, self.limits),
                false => self.run_batch(workload, plan),
            };
            self.ensure_accepted(&outcome, input, workload)?;
            cpu_seconds += outcome.cpu_seconds();
        }
        Ok(plan.seconds_a_task(cpu_seconds, self.start_up))
    }

    fn ensure_accepted(
        &self,
        outcome: &Outcome,
        tasks: &[Task],
        workload: &Workload,
    ) -> Result<(), Verdict> {
        if outcome.is_accepted() {
            return Ok(());
        }
        let (input, expected) = self.judge.problem.join(tasks, 1);
        let (explanation, _) = explain::failure(&self.judge, outcome, &input, &expected);
        let name = &self.judge.program.name;
        note(&format!(
            "--- {name} on {}: {}\n{}",
            workload.name,
            outcome.cause,
            indent(&explanation)
        ));
        Err(outcome.verdict)
    }
}

#[test]
fn a_rounds_time_is_shared_by_every_copy_of_every_task() {
    let batch = Plan { tasks: 4, copies: 8, includes_start_up: false };
    assert_eq!(batch.seconds_a_task(17.0, 1.0), 0.5);
    assert_eq!(
        Plan { copies: 1, includes_start_up: true, ..batch }.seconds_a_task(17.0, 1.0),
        4.25
    );
}
