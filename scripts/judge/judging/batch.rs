//! What several tasks in one process mean, for every command.
//!
//! A method's tasks go through one process, as on LeetCode. If that passes within one task's
//! limits, they have all passed. If not, they are split until each has a verdict of its own. Where
//! each passes alone, the evidence decides who is to blame. A whole program takes boards the same
//! way, only to save time: its judge never joins them, so it is blamed only for what fails alone.

use super::{Judge, Outcome, Verdict};
use crate::problem::subject::Task;
use crate::run::Limits;
use crate::support::{parallel, terminal::note};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};

const STATE_LEFT_OVER: &str = "state is left over from an earlier call: each passes alone, \
    but LeetCode runs all in one process";
const VARIES: &str = "the result varies from run to run, so it passes only sometimes";
/// A failed batch is split into so many parts. Halves would cost a slow program twice the runs.
const PARTS: usize = 32;
/// How often a task must pass alone before its failure is put down to its neighbours.
const RETRIES: usize = 8;
/// So many outputs at most wait to be reported.
const SIDE_BY_SIDE_TASKS: usize = 64;

pub struct Finding<'t> {
    /// One, unless they fail only together. Then `outcome` is the last one's, or the whole run's.
    pub tasks: Vec<&'t Task>,
    pub outcome: Outcome,
    pub limits: Limits,
    /// Why tasks fail that have been reported to pass.
    pub blame: Option<&'static str>,
}

impl<'t> Finding<'t> {
    /// The one that the outcome is about.
    pub fn task(&self) -> &'t Task {
        self.tasks[self.tasks.len() - 1]
    }

    /// With the blame as the first line of its cause.
    pub fn blamed_outcome(&self) -> Outcome {
        let Outcome { verdict, cause, .. } = &self.outcome;
        self.outcome.clone().failing(
            *verdict,
            self.blame.map_or(cause.clone(), |blame| format!("{blame}\n{cause}")),
        )
    }
}

/// Judges any number of batches, and learns how large they may be.
pub struct Batcher<'a> {
    judge: &'a Judge<'a>,
    most_joined: usize,
}

type Report<'r, 't> = &'r mut dyn FnMut(Finding<'t>) -> ControlFlow<()>;
/// The seconds that tasks took, if they all passed.
type Passed = Option<f64>;

impl<'a> Batcher<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        // Of a command, it is not known that it survives more than its judge sends.
        Self { judge, most_joined: if judge.program.language.is_some() { usize::MAX } else { 1 } }
    }

    /// Reports each task in order, until `report` breaks.
    pub fn judge<'t>(
        &mut self,
        tasks: &[&'t Task],
        report: Report<'_, 't>,
    ) -> ControlFlow<(), Passed> {
        if tasks.len() < 2 || self.most_joined == 1 || !self.judge.can_join(tasks) {
            return self.apart(tasks, report);
        } else if tasks.len() > self.most_joined {
            return self.in_parts(tasks, self.most_joined, report);
        }
        let limits = tasks
            .iter()
            .map(|task| self.judge.limits(task))
            .reduce(Limits::tightest)
            .unwrap_or_default();
        let joint = self.judge.together(tasks, limits);
        let mut passed = Some(0.0);
        if joint.each.is_empty() {
            passed = self.in_parts(tasks, tasks.len().div_ceil(PARTS), report)?;
        }
        for (task, outcome) in tasks.iter().zip(joint.each) {
            let own = self.report_one(task, Some(outcome).filter(Outcome::is_accepted), report)?;
            passed = passed.zip(own).map(|(sum, own)| sum + own);
        }
        let Some(seconds) = passed.filter(|_| !joint.whole.is_accepted()) else {
            return Continue(passed);
        };
        match self.weigh(
            tasks,
            joint.whole,
            limits.with_seconds((limits.seconds + 3.0 * seconds).ceil()),
        ) {
            Some(finding) => report(finding).map_continue(|()| None),
            None => Continue(passed),
        }
    }

    pub fn first_failure<'t>(&mut self, tasks: &[&'t Task]) -> Option<Finding<'t>> {
        let mut failure = None;
        let _ = self.judge(tasks, &mut |finding| {
            failure = Some(finding).filter(|finding| !finding.outcome.is_accepted());
            if failure.is_some() { Break(()) } else { Continue(()) }
        });
        failure
    }

    fn in_parts<'t>(
        &mut self,
        tasks: &[&'t Task],
        size: usize,
        report: Report<'_, 't>,
    ) -> ControlFlow<(), Passed> {
        if size == 1 {
            return self.apart(tasks, report);
        }
        let mut seconds = Vec::new();
        for part in tasks.chunks(size) {
            seconds.push(self.judge(part, report)?);
        }
        Continue(seconds.into_iter().sum())
    }

    /// A process for each. Those that need under a tenth of the time limit run side by side. The
    /// others run alone, where no neighbour can slow them into a TLE.
    fn apart<'t>(&self, tasks: &[&'t Task], report: Report<'_, 't>) -> ControlFlow<(), Passed> {
        let (judge, mut seconds) = (self.judge, Vec::new());
        let is_slow = AtomicBool::new(tasks.len() < 2 || judge.program.language.is_none());
        for tasks in tasks.chunks(SIDE_BY_SIDE_TASKS) {
            let quick = parallel::map(tasks, |task| {
                let limits = judge.limits(task).hasty();
                let outcome =
                    (!is_slow.load(Ordering::Relaxed)).then(|| judge.alone(task, limits))?;
                // After one slow task, the rest may well be slow too.
                let is_quick = outcome.seconds() <= limits.seconds;
                is_slow.fetch_or(!is_quick, Ordering::Relaxed);
                is_quick.then_some(outcome)
            });
            for (task, outcome) in tasks.iter().zip(quick) {
                seconds.push(self.report_one(task, outcome, report)?);
            }
        }
        Continue(seconds.into_iter().sum())
    }

    /// With no outcome yet, the task is run alone.
    fn report_one<'t>(
        &self,
        task: &'t Task,
        outcome: Option<Outcome>,
        report: Report<'_, 't>,
    ) -> ControlFlow<(), Passed> {
        let limits = self.judge.limits(task);
        let outcome = outcome.unwrap_or_else(|| self.judge.alone(task, limits));
        let passed = outcome.is_accepted().then(|| outcome.seconds());
        report(Finding { tasks: vec![task], outcome, limits, blame: None })
            .map_continue(|()| passed)
    }

    /// Finds why tasks that each pass alone have failed together. `limits` allow for their number.
    fn weigh<'t>(
        &mut self,
        tasks: &[&'t Task],
        first: Outcome,
        limits: Limits,
    ) -> Option<Finding<'t>> {
        if !self.judge.is_method() {
            self.most_joined = 1;
            return None;
        }
        let again = self.judge.together(tasks, limits);
        let blamed = |tasks: &[&'t Task], outcome, blame| {
            Some(Finding { tasks: tasks.into(), outcome, limits, blame: Some(blame) })
        };
        match again.whole.verdict {
            Verdict::Accepted
                if [Verdict::WrongAnswer, Verdict::RuntimeError].contains(&first.verdict) =>
            {
                return blamed(tasks, Outcome { mismatch: None, ..first }, VARIES);
            }
            Verdict::Accepted => return None,
            // Many right answers may earn these just by being many, or by what the driver holds.
            Verdict::MemoryLimit | Verdict::OutputLimit | Verdict::NotJudged => {
                if self.most_joined == usize::MAX && again.whole.verdict == Verdict::MemoryLimit {
                    let name = &self.judge.program.name;
                    note(&format!(
                        "warning: {} calls of {name} in one process are {}. If it leaks, \
                         LeetCode may see that too.",
                        tasks.len(),
                        again.whole.cause
                    ));
                }
                self.most_joined = self.most_joined.min(tasks.len().div_ceil(2));
                return None;
            }
            _ => {}
        }
        let culprit = again.each.iter().position(|outcome| !outcome.is_accepted());
        let suspects = culprit.map_or(tasks, |at| &tasks[at..=at]);
        for task in suspects.iter().cycle().take(RETRIES) {
            let outcome = self.judge.alone(task, self.judge.limits(task));
            if !outcome.is_accepted() {
                return blamed(&[task], outcome, VARIES);
            }
        }
        // The first call has none before it to leave anything.
        blamed(
            &tasks[..culprit.map_or(tasks.len(), |at| at + 1)],
            again.whole,
            if culprit == Some(0) { VARIES } else { STATE_LEFT_OVER },
        )
    }
}
