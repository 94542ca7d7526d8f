//! Makes a failure small, while its verdict stays the same.

use super::stress::{Inputs, Search, ensure_judged};
use super::{Outcome, Verdict};
use crate::problem::{generator, subject::Task};
use crate::puzzle::shrink::spans;
use crate::run::Limits;
use crate::support::terminal::{count, note, progress};
use std::time::{Duration, Instant};

/// After this long, shrinking settles for what it has.
const PATIENCE: Duration = Duration::from_secs(30);
const SEEDS_A_SIZE: usize = 10;

pub struct Failure {
    pub tasks: Vec<Task>,
    pub outcome: Outcome,
    pub blame: Option<&'static str>,
    pub limits: Limits,
}

impl Search<'_> {
    pub fn shrink(&mut self, failure: Failure) -> Result<Failure, String> {
        let (verdict, own_limits) = (failure.outcome.verdict, self.judge.limits(&failure.tasks[0]));
        // Each time-out costs the whole limit. A hang shows in a tenth of it, so try that first.
        let first_try = (verdict == Verdict::TimeLimit).then_some(own_limits.hasty());
        for limits in first_try.into_iter().chain([failure.limits]) {
            let (start, mut tasks) = (Instant::now(), failure.tasks.clone());
            while let Some(smaller) = self.smaller(&tasks, verdict, limits, start)? {
                tasks = smaller;
            }
            let limits = if tasks.len() == 1 { own_limits } else { failure.limits };
            let outcome = self.attempt(&tasks, limits);
            if outcome.verdict == verdict {
                let blame = failure.blame.filter(|_| tasks.len() > 1 || failure.tasks.len() == 1);
                return self.try_smaller_sizes(Failure { tasks, outcome, blame, limits });
            }
        }
        note("The failure does not come every time, so the input is not shrunk.");
        Ok(failure)
    }

    fn attempt(&self, tasks: &[Task], limits: Limits) -> Outcome {
        self.judge.alone(&self.judge.problem.subject.join(tasks), limits)
    }

    /// With fewer tasks, or with a simpler one.
    fn smaller(
        &self,
        tasks: &[Task],
        verdict: Verdict,
        limits: Limits,
        start: Instant,
    ) -> Result<Option<Vec<Task>>, String> {
        let (subject, units) = (self.judge.problem.subject, tasks.iter().map(Task::units).sum());
        progress(&format!("shrinking {}", count(units, subject.unit())));
        // Each change takes a span of tasks out, and may put another task in its place.
        let fewer = spans(tasks.len()).filter(|span| span.len() < tasks.len());
        let simpler =
            |at: usize| subject.simpler(&tasks[at]).map(move |new| (at..at + 1, Some(new)));
        let changes = fewer.map(|span| (span, None)).chain((0..tasks.len()).flat_map(simpler));
        for (span, new) in changes.take_while(|_| start.elapsed() < PATIENCE) {
            let mut candidate = tasks.to_vec();
            candidate.splice(span, new.map(|new| self.reference.answer(&new)).transpose()?);
            if self.attempt(&candidate, limits).verdict == verdict {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// The shortest failure of the least size at which the generator gives a shorter one.
    fn try_smaller_sizes(&mut self, failure: Failure) -> Result<Failure, String> {
        let Inputs::Generated(generated) = &mut self.inputs else { return Ok(failure) };
        let [found @ Task { boards: None, .. }] = &failure.tasks[..] else { return Ok(failure) };
        let start = Instant::now();
        // The seeds must not depend on how many the search had drawn ahead.
        generated.generator.reseed(!generated.seed);
        let sizes = generated.sizes[0]..=generator::size_of(found);
        for size in sizes.take_while(|_| start.elapsed() < PATIENCE) {
            progress(&format!("trying size {size}"));
            let mut shorter = generated.generator.make_all(&[size; SEEDS_A_SIZE])?;
            shorter.retain(|task| task.input.len() < found.input.len());
            shorter.sort_by_key(|task| task.input.len());
            for task in shorter.iter().take_while(|_| start.elapsed() < PATIENCE) {
                let task = self.reference.answer(task)?;
                let outcome = ensure_judged(&task, self.judge.alone(&task, failure.limits))?;
                if outcome.verdict == failure.outcome.verdict {
                    return Ok(Failure { tasks: vec![task], outcome, ..failure });
                }
            }
        }
        Ok(failure)
    }
}
