//! Searches generated inputs for a failure, and makes it small.

use super::batch::{Batcher, Finding};
use super::reference::Reference;
use super::{Judge, Outcome, Verdict};
use crate::problem::generator::{self, Generator, Seen};
use crate::problem::subject::{Task, Tasks};
use crate::puzzle::shrink::spans;
use crate::run::Limits;
use crate::support::escape::section;
use crate::support::terminal::{count, indent, note, progress};
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 2_000;
/// How long a batch should take, unless the program is slow to start.
const BATCH_SECONDS: f64 = 0.2;
/// After this long, shrinking settles for what it has.
const PATIENCE: Duration = Duration::from_secs(30);
const SEEDS_A_SIZE: usize = 10;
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
    judge: &'a Judge<'a>,
    reference: &'a Reference<'a>,
    inputs: Inputs,
    seen: Seen,
    /// The generator's runs so far, and their sizes.
    made: usize,
    sizes: BTreeSet<usize>,
    /// Distinct boards or inputs.
    pub checked: usize,
    /// Generated inputs that had come before.
    pub repeats: usize,
}

pub struct Failure {
    pub tasks: Vec<Task>,
    pub outcome: Outcome,
    pub blame: Option<&'static str>,
    limits: Limits,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>, reference: &'a Reference<'a>, inputs: Inputs) -> Self {
        Self {
            judge,
            reference,
            inputs,
            seen: Seen::default(),
            made: 0,
            sizes: BTreeSet::new(),
            checked: 0,
            repeats: 0,
        }
    }

    /// The first failure, before the inputs or the seconds run out. The order of the inputs does not
    /// depend on the clock, so the same seed finds the same.
    pub fn run(&mut self, seconds: Option<f64>) -> Result<Option<Failure>, String> {
        let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let (mut batcher, mut size, mut quickest) = (Batcher::new(self.judge), 1, f64::MAX);
        while self.checked == 0 || !is_late() {
            progress(&format!(
                "{} checked",
                count(self.checked, self.judge.problem.subject.unit())
            ));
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
                return Ok(Some(Failure {
                    tasks: tasks.into_iter().cloned().collect(),
                    outcome,
                    blame,
                    limits,
                }));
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
                return Some((tasks.take(wanted).collect::<Vec<_>>(), None))
                    .filter(|(tasks, _)| !tasks.is_empty());
            }
            Inputs::Generated(generated) => generated,
        };
        let numbers = (self.made..generated.rounds).take(wanted);
        let sizes: Vec<_> = numbers
            .map(|number| size_of_input(number, generated.rounds, generated.sizes))
            .collect();
        self.made += sizes.len();
        self.sizes.extend(&sizes);
        let (mut tasks, mut error) = (Vec::new(), None);
        for made in generated.generator.make(&sizes) {
            match made {
                Ok(made)
                    if self
                        .seen
                        .is_new(made.iter().map(|task| &task.input).collect::<Vec<_>>()) =>
                {
                    tasks.extend(made)
                }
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
            Some("the generator seems to ignore its seed: it printed the same input again for the same size".into())
        } else {
            (reached < generated.sizes[1] && generated.rounds > 1)
                .then(|| format!("time ran out at size {reached}: --seconds gives it more"))
        }
    }

    /// Makes it smaller, while the verdict stays the same.
    pub fn shrink(&mut self, failure: Failure) -> Result<Failure, String> {
        let verdict = failure.outcome.verdict;
        // Each time-out costs the whole limit. A hang shows in a tenth of it, so try that first.
        let first_try =
            (verdict == Verdict::TimeLimit).then(|| self.judge.limits(&failure.tasks[0]).hasty());
        for limits in first_try.into_iter().chain([failure.limits]) {
            let (start, mut tasks) = (Instant::now(), failure.tasks.clone());
            while let Some(smaller) = self.smaller(&tasks, verdict, limits, start)? {
                tasks = smaller;
            }
            let limits =
                if let [only] = &tasks[..] { self.judge.limits(only) } else { failure.limits };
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
        self.judge.alone(&self.judge.problem.subject.join(tasks.iter()), limits)
    }

    /// With fewer tasks, or with a simpler one.
    fn smaller(
        &self,
        tasks: &[Task],
        verdict: Verdict,
        limits: Limits,
        start: Instant,
    ) -> Result<Option<Vec<Task>>, String> {
        let subject = self.judge.problem.subject;
        progress(&format!(
            "shrinking {}",
            count(tasks.iter().map(Task::units).sum(), subject.unit())
        ));
        let fewer =
            spans(tasks.len()).filter(|span| span.len() < tasks.len()).map(|span| (span, None));
        let simpler = tasks
            .iter()
            .enumerate()
            .flat_map(|(at, task)| subject.simpler(task).map(move |new| (at..at + 1, Some(new))));
        for (span, new) in fewer.chain(simpler).take_while(|_| start.elapsed() < PATIENCE) {
            let mut candidate = tasks.to_vec();
            candidate.splice(span, new.map(|new| self.reference.answer(&new)).transpose()?);
            if self.attempt(&candidate, limits).verdict == verdict {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// The shortest failure of the least size at which the generator gives a shorter one.
    fn try_smaller_sizes(&mut self, mut failure: Failure) -> Result<Failure, String> {
        let (judge, reference, start) = (self.judge, self.reference, Instant::now());
        let (Inputs::Generated(generated), [Task { boards: None, name, .. }]) =
            (&mut self.inputs, &failure.tasks[..])
        else {
            return Ok(failure);
        };
        let found_at = generator::size_in(name);
        generated.generator.reseed(!generated.seed);
        for size in (generated.sizes[0]..=found_at).take_while(|_| start.elapsed() < PATIENCE) {
            progress(&format!("trying size {size}"));
            let made = generated
                .generator
                .make(&[size; SEEDS_A_SIZE])
                .into_iter()
                .collect::<Result<Vec<_>, _>>()?;
            let mut shorter: Vec<_> = made
                .into_iter()
                .flatten()
                .filter(|task| task.input.len() < failure.tasks[0].input.len())
                .collect();
            shorter.sort_by_key(|task| task.input.len());
            for task in shorter.iter().take_while(|_| start.elapsed() < PATIENCE) {
                let task = reference.answer(task)?;
                let outcome = ensure_judged(&task, judge.alone(&task, failure.limits))?;
                if outcome.verdict == failure.outcome.verdict {
                    (failure.tasks, failure.outcome) = (vec![task], outcome);
                    return Ok(failure);
                }
            }
        }
        Ok(failure)
    }
}

/// What is not the solution's fault ends the search.
fn ensure_judged(task: &Task, outcome: Outcome) -> Result<Outcome, String> {
    let described = || {
        format!(
            "{}\n{}",
            outcome.cause,
            indent(&section("input", &String::from_utf8_lossy(&task.input)))
        )
    };
    match outcome.verdict {
        Verdict::NotJudged if outcome.has_bad_input() && !task.name.is_empty() => {
            Err(generator::blame(&task.name, &format!("printed {}", described())))
        }
        Verdict::NotJudged => Err(described()),
        _ => Ok(outcome),
    }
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
