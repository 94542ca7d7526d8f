//! Times programs on one workload, checking every answer of every run.

use super::batch::Batcher;
use super::{Judge, Outcome, Verdict};
use crate::problem::subject::{Task, Workload};
use crate::support::terminal::progress;

const ROUNDS: usize = 5;
/// For a program that is too slow for a whole workload.
const SHORT_ROUNDS: usize = 3;
/// A batch grows until it takes this long beside start-up, or holds this much input.
const BATCH_SECONDS: f64 = 0.025;
const MOST_BATCH_BYTES: usize = 32 << 20;
const MOST_BATCH_TASKS: usize = 50_000;
/// A slow program gets as much of a seeded workload as it can do in this time, but no less than
/// `FEWEST_TASKS`.
const ROUND_SECONDS: f64 = 0.3;
const FEWEST_TASKS: usize = 3;
/// At most so many tasks are run alone under the judge's limits, and give the peak memory.
const SAMPLE_TASKS: usize = 10;

pub struct Contestant<'a> {
    pub judge: Judge<'a>,
    pub workloads: &'a [Workload],
    /// One for each workload so far.
    pub scores: Vec<Score>,
    /// Its first, with the workload's name.
    pub failure: Option<(&'a str, Task, Outcome)>,
    /// Processor seconds of a run with next to nothing to do.
    start_up: f64,
}

/// How one program is timed in each round.
#[derive(Clone, Copy)]
pub struct Plan {
    /// How many of the workload's first tasks it gets, and how many boards or inputs they hold.
    pub tasks: usize,
    pub units: usize,
    pub copies: usize,
    /// It gets a process for each task, not one for all.
    pub includes_start_up: bool,
}

pub struct Timing {
    pub plan: Plan,
    /// Seconds a unit, one for each round.
    pub rounds: Vec<f64>,
    pub peak_bytes: Option<u64>,
}

/// A program's figures on a workload, or how it failed.
pub type Score = Result<Timing, Verdict>;

/// Scores each contestant on its next workload. The rounds interleave, so that a busy spell hits
/// all alike.
pub fn race(contestants: &mut [Contestant]) {
    for round in 0..=ROUNDS {
        for contestant in contestants.iter_mut() {
            let last = if round > 0 { contestant.scores.pop() } else { None };
            let workload = &contestant.workloads[contestant.scores.len()];
            progress(&format!(
                "{}: round {round} of {ROUNDS}, {}",
                workload.name, contestant.judge.program.name
            ));
            let score = match last {
                None => contestant.prepare(workload),
                Some(Ok(mut timing))
                    if round <= SHORT_ROUNDS || timing.plan.tasks == workload.tasks.len() =>
                {
                    contestant
                        .time(workload, timing.plan)
                        .map(|seconds| timing.rounds.push(seconds))
                        .map(|()| timing)
                }
                Some(finished) => finished,
            };
            contestant.scores.push(score);
        }
    }
}

impl Plan {
    fn new(workload: &Workload, tasks: usize, includes_start_up: bool) -> Self {
        let all = workload.tasks.len();
        let tasks = if workload.may_be_cut { tasks.max(FEWEST_TASKS).min(all) } else { all };
        Self {
            tasks,
            units: workload.tasks[..tasks].iter().map(Task::units).sum(),
            copies: 1,
            includes_start_up,
        }
    }

    /// From the processor time of one round.
    fn seconds_a_unit(self, cpu_seconds: f64, start_up: f64) -> f64 {
        let work = cpu_seconds - if self.includes_start_up { 0.0 } else { start_up };
        work.max(1e-6) / (self.units * self.copies) as f64
    }
}

impl<'a> Contestant<'a> {
    pub fn new(judge: Judge<'a>, workloads: &'a [Workload]) -> Self {
        let first = &workloads[0].tasks[0];
        let trivial = judge.problem.subject.trivial(first.rules);
        let start = || {
            judge
                .together(&trivial.iter().collect::<Vec<_>>(), judge.limits(first))
                .whole
                .cpu_seconds()
        };
        let start_up =
            if judge.can_join(&[first]) { start().min(start()).min(start()) } else { 0.0 };
        Self { judge, workloads, scores: Vec::new(), failure: None, start_up }
    }

    /// Checks the first tasks under the judge's limits, and finds how to time the program.
    fn prepare(&mut self, workload: &'a Workload) -> Score {
        let (mut sampled, mut seconds, mut peak_bytes) = (0, 0.0, None);
        for task in workload.tasks.iter().take(SAMPLE_TASKS) {
            let outcome = self.alone(workload, task)?;
            (sampled, seconds) = (sampled + 1, seconds + outcome.seconds());
            peak_bytes = peak_bytes.max(outcome.usage.and_then(|usage| usage.peak_bytes));
            if seconds > ROUND_SECONDS {
                break;
            }
        }
        let one_by_one =
            Plan::new(workload, (ROUND_SECONDS * sampled as f64 / seconds) as usize, true);
        let joined = if self.judge.can_join(&[&workload.tasks[0]]) {
            self.grow_batch(workload, sampled)?
        } else {
            None
        };
        Ok(Timing { plan: joined.unwrap_or(one_by_one), rounds: Vec::new(), peak_bytes })
    }

    /// Grows a batch to the whole workload if there is time, and then repeats it until the work
    /// dwarfs start-up. `None` for a program that takes no more than its judge sends.
    fn grow_batch(
        &mut self,
        workload: &'a Workload,
        first: usize,
    ) -> Result<Option<Plan>, Verdict> {
        let all = workload.tasks.len();
        let bytes = workload.tasks.iter().map(|task| task.input.len()).sum::<usize>();
        let most_copies = (MOST_BATCH_BYTES / bytes.max(1)).min(MOST_BATCH_TASKS / all).max(1);
        let mut plan = Plan::new(workload, first, false);
        loop {
            let outcome = self.run_batch(workload, plan)?;
            if !outcome.is_accepted() {
                return Ok(None);
            }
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
                true => plan = Plan::new(workload, grown(plan.tasks), false),
                false => plan.copies = grown(plan.copies).min(most_copies),
            }
        }
    }

    /// An error if the batch fails in a way that is the program's fault.
    fn run_batch(&mut self, workload: &'a Workload, plan: Plan) -> Result<Outcome, Verdict> {
        let tasks = workload.tasks[..plan.tasks].iter().collect::<Vec<_>>().repeat(plan.copies);
        // A user's cases are never cut, so each may need its whole limit.
        let own = self.judge.limits(tasks[0]);
        let inputs = if workload.may_be_cut { 0 } else { plan.tasks.min(60) };
        let limits = own.roomy().with_seconds(own.roomy().seconds.max(inputs as f64 * own.seconds));
        let outcome = self.judge.together(&tasks, limits).whole;
        let suspects = if self.judge.is_method() {
            &tasks[..]
        } else {
            &tasks[..plan.tasks.min(SAMPLE_TASKS)]
        };
        let failure = (!outcome.is_accepted())
            .then(|| Batcher::new(&self.judge).first_failure(suspects))
            .flatten();
        failure.map_or(Ok(outcome), |failure| {
            Err(self.fail(workload, failure.task(), failure.blamed_outcome()))
        })
    }

    /// Seconds a unit, for one round.
    fn time(&mut self, workload: &'a Workload, plan: Plan) -> Result<f64, Verdict> {
        let mut cpu_seconds = 0.0;
        if plan.includes_start_up {
            for task in &workload.tasks[..plan.tasks] {
                cpu_seconds += self.alone(workload, task)?.cpu_seconds();
            }
        } else {
            let outcome = self.run_batch(workload, plan)?;
            cpu_seconds = self.ensure_accepted(workload, &Task::default(), outcome)?.cpu_seconds();
        }
        Ok(plan.seconds_a_unit(cpu_seconds, self.start_up))
    }

    fn alone(&mut self, workload: &'a Workload, task: &Task) -> Result<Outcome, Verdict> {
        self.ensure_accepted(workload, task, self.judge.alone(task, self.judge.limits(task)))
    }

    fn ensure_accepted(
        &mut self,
        workload: &'a Workload,
        task: &Task,
        outcome: Outcome,
    ) -> Result<Outcome, Verdict> {
        if outcome.is_accepted() { Ok(outcome) } else { Err(self.fail(workload, task, outcome)) }
    }

    fn fail(&mut self, workload: &'a Workload, task: &Task, outcome: Outcome) -> Verdict {
        let verdict = outcome.verdict;
        self.failure.get_or_insert((&workload.name, task.clone(), outcome));
        verdict
    }
}

#[test]
fn a_rounds_time_is_shared_by_every_copy_of_every_unit() {
    let batch = Plan { tasks: 2, units: 4, copies: 8, includes_start_up: false };
    assert_eq!(batch.seconds_a_unit(17.0, 1.0), 0.5);
    assert_eq!(
        Plan { copies: 1, includes_start_up: true, ..batch }.seconds_a_unit(17.0, 1.0),
        4.25
    );
}
