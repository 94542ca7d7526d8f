//! Searches generated inputs for a failure.

use super::batch::{Batcher, Finding};
use super::reference::Reference;
use super::shrink::Failure;
use super::{Judge, Outcome, Verdict};
use crate::problem::generator::{self, Generator, Seen};
use crate::problem::subject::{Task, Tasks};
use crate::support::escape::section;
use crate::support::terminal::{count, indent, progress};
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 2_000;
/// How long a batch should take, unless the program is slow to start.
const BATCH_SECONDS: f64 = 0.2;
/// Sizes rise from the least to the greatest within so many inputs, and then start again.
const SWEEP: usize = 100;

pub enum Inputs {
    BuiltIn(Tasks),
    Generated(Box<Generated>),
}

pub struct Generated {
    pub generator: Generator,
    pub seed: u64,
    pub rounds: usize,
    /// The least and the greatest.
    pub sizes: [usize; 2],
}

pub struct Search<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) reference: &'a Reference<'a>,
    pub(super) inputs: Inputs,
    seen: Seen,
    /// The generator's runs so far, and their sizes.
    made: usize,
    sizes: BTreeSet<usize>,
    /// Distinct boards or inputs.
    pub checked: usize,
    /// Generated inputs that had come before.
    pub repeats: usize,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>, reference: &'a Reference<'a>, inputs: Inputs) -> Self {
        let (seen, made, sizes, checked, repeats) = Default::default();
        Self { judge, reference, inputs, seen, made, sizes, checked, repeats }
    }

    /// The first failure, before the inputs or the seconds run out. The order of the inputs does
    /// not depend on the clock, so the same seed finds the same.
    pub fn run(&mut self, seconds: Option<f64>) -> Result<Option<Failure>, String> {
        let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let (mut batcher, mut size, mut quickest) = (Batcher::new(self.judge), 1, f64::MAX);
        let unit = self.judge.problem.subject.unit();
        while self.checked == 0 || !is_late() {
            progress(&format!("{} checked", count(self.checked, unit)));
            let began = Instant::now();
            let Some((inputs, mut error)) = self.take(size) else { break };
            // A helper's failure counts only once all before it has passed.
            let answered = self.reference.answer_each(&inputs, deadline).into_iter();
            let tasks: Vec<_> =
                answered.map_while(|task| task.map_err(|cause| error = Some(cause)).ok()).collect();
            let mut failure = None;
            let _ = batcher.judge(&tasks.iter().collect::<Vec<_>>(), &mut |finding| {
                self.checked += if finding.blame.is_none() { finding.tasks[0].units() } else { 0 };
                let is_slow = finding.outcome.seconds() > BATCH_SECONDS / 10.0;
                failure = Some(finding).filter(|finding| !finding.outcome.is_accepted());
                if failure.is_some() || is_slow && is_late() { Break(()) } else { Continue(()) }
            });
            if let Some(Finding { tasks, outcome, limits, blame }) = failure {
                let outcome = ensure_judged(tasks[0], outcome)?;
                let tasks = tasks.into_iter().cloned().collect();
                return Ok(Some(Failure { tasks, outcome, blame, limits }));
            }
            error.map_or(Ok(()), Err)?;
            let seconds = began.elapsed().as_secs_f64();
            quickest = quickest.min(seconds);
            size = next_batch_size(size, seconds, quickest).clamp(1, LARGEST_BATCH);
        }
        Ok(None)
    }

    /// The next tasks, up to the generator's first error. `None` at the end.
    fn take(&mut self, wanted: usize) -> Option<(Vec<Task>, Option<String>)> {
        let generated = match &mut self.inputs {
            Inputs::BuiltIn(tasks) => {
                let tasks: Vec<_> = tasks.take(wanted).collect();
                return (!tasks.is_empty()).then_some((tasks, None));
            }
            Inputs::Generated(generated) => generated,
        };
        let numbers = (self.made..generated.rounds).take(wanted);
        let size = |number| size_of_input(number, generated.rounds, generated.sizes);
        let sizes: Vec<_> = numbers.map(size).collect();
        self.made += sizes.len();
        self.sizes.extend(&sizes);
        let (mut tasks, mut error) = (Vec::new(), None);
        for made in generated.generator.make(&sizes) {
            let inputs: Vec<_> = made.iter().flatten().map(|task| &task.input).collect();
            let is_new = self.seen.is_new(inputs);
            match made {
                Ok(made) if is_new => tasks.extend(made),
                Ok(_) => self.repeats += 1,
                Err(cause) => error = Some(cause),
            }
        }
        (!sizes.is_empty()).then_some((tasks, error))
    }

    /// What makes a search that found nothing weaker than it looks.
    pub fn caveat(&self) -> Option<String> {
        let (Inputs::Generated(generated), &reached) = (&self.inputs, self.sizes.last()?) else {
            return None;
        };
        if self.repeats > 0 && self.made - self.repeats <= self.sizes.len() {
            Some("the generator seems to ignore its seed: each size gave only one input".into())
        } else {
            (reached < generated.sizes[1] && generated.rounds > 1)
                .then(|| format!("time ran out at size {reached}: --seconds gives it more"))
        }
    }
}

/// What is not the solution's fault ends the search.
pub(super) fn ensure_judged(task: &Task, outcome: Outcome) -> Result<Outcome, String> {
    if outcome.verdict != Verdict::NotJudged {
        return Ok(outcome);
    }
    let input = indent(&section("input", &String::from_utf8_lossy(&task.input)));
    let described = format!("{}\n{input}", outcome.cause);
    Err(generator::blame_for(task, outcome.has_bad_input(), &described).unwrap_or(described))
}

/// Sizes grow by a constant factor, since most faults show on tiny inputs: half are of up to 10.
fn size_of_input(number: usize, rounds: usize, [least, greatest]: [usize; 2]) -> usize {
    let sweep = rounds.clamp(2, SWEEP);
    let share = (number % sweep) as f64 / (sweep - 1) as f64;
    (least as f64 * (greatest as f64 / least as f64).powf(share)).round() as usize
}

/// It at most triples, since the next tasks may be slower than the last.
fn next_batch_size(size: usize, seconds: f64, quickest: f64) -> usize {
    let wanted_seconds = BATCH_SECONDS.max(5.0 * quickest);
    (size as f64 * (wanted_seconds / seconds).min(3.0)).round() as usize
}

#[test]
fn batches_follow_the_programs_speed() {
    assert_eq!(next_batch_size(100, 0.01, 0.001), 300);
    assert_eq!(next_batch_size(100, 1.0, 0.01), 20);
    assert_eq!(next_batch_size(100, 1.0, 0.3), 150, "a slow start needs a longer batch");
}

#[test]
fn tiny_sizes_get_a_large_share_and_the_greatest_comes_early() {
    let sizes: Vec<_> = (0..300).map(|number| size_of_input(number, 300, [1, 100])).collect();
    assert!(sizes.iter().filter(|&&size| size <= 3).count() >= 75);
    assert_eq!(sizes[99], 100);
    assert_eq!(size_of_input(7, 300, [1500, 1500]), 1500);
}
