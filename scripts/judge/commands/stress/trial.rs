//! Judges tasks in batches, finds which of them fail, and makes a failure small.

use crate::build::Kind;
use crate::commands::explain;
use crate::commands::supply::{Generator, Reference};
use crate::limits::Limits;
use crate::problem::{Input, Task};
use crate::puzzle::shrink::{simpler, spans};
use crate::terminal::{count, indent, note, progress};
use crate::verdict::{Judge, Outcome, Verdict};
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 2_000;
/// How long a batch should take, unless the program is slow to start.
const BATCH_SECONDS: f64 = 0.2;
/// After this long, shrinking settles for what it has.
const PATIENCE: Duration = Duration::from_secs(30);
const SEEDS_A_SIZE: usize = 10;

pub struct Trial<'a> {
    pub judge: Judge<'a>,
    pub reference: Reference<'a>,
    limits: Limits,
    /// Tasks in one input from the judge.
    judges_size: usize,
    pub batch_size: usize,
    largest_batch: usize,
    /// The seconds of the quickest batch so far: about what it takes to start the program.
    quickest: f64,
}

pub enum Finding {
    Passed { seconds: f64 },
    Failed(Box<Failure>),
}

pub struct Failure {
    pub tasks: Vec<Task>,
    pub outcome: Outcome,
    limits: Limits,
}

impl<'a> Trial<'a> {
    pub fn new(judge: Judge<'a>, reference: Reference<'a>) -> Result<Self, String> {
        let (limits, judges_size) = (judge.limits()?, judge.problem.tasks_an_input());
        let takes_batches =
            judge.program.kind != Kind::Command && judge.problem.can_join_for(&judge.program);
        let largest_batch = if takes_batches { LARGEST_BATCH } else { judges_size };
        Ok(Self {
            judge,
            reference,
            limits,
            judges_size,
            batch_size: judges_size,
            largest_batch,
            quickest: f64::MAX,
        })
    }

    /// Sizes the next batch by the seconds that the last one took.
    pub fn pace(&mut self, seconds: f64) {
        self.quickest = self.quickest.min(seconds);
        self.batch_size = next_batch_size(self.batch_size, seconds, self.quickest)
            .clamp(self.judges_size, self.largest_batch);
    }

    /// Looks for a failure that the judge could have brought about.
    pub fn check(&mut self, tasks: &[Task]) -> Result<Finding, String> {
        let whole = self.attempt(tasks.to_vec(), self.limits)?;
        if whole.outcome.is_accepted() {
            return Ok(Finding::Passed { seconds: whole.outcome.seconds() });
        } else if tasks.len() <= self.judges_size {
            return Ok(Finding::Failed(whole.into()));
        }
        let middle = tasks.len().div_ceil(2).next_multiple_of(self.judges_size);
        let mut seconds = 0.0;
        for half in [&tasks[..middle], &tasks[middle..]] {
            match self.check(half)? {
                Finding::Passed { seconds: more } => seconds += more,
                failed => return Ok(failed),
            }
        }
        // They fail only together. Only LeetCode runs them so, and it sends too few to fill memory.
        let together = match whole.outcome.verdict {
            Verdict::TimeLimit => self.attempt(whole.tasks, self.limits.together(seconds))?,
            _ => whole,
        };
        if !together.outcome.is_accepted() {
            if self.judge.program.is_method() && !together.outcome.verdict.is_about_room() {
                return Ok(Finding::Failed(together.into()));
            }
            self.largest_batch = self.largest_batch.min(middle);
        }
        Ok(Finding::Passed { seconds })
    }

    /// A run, whose outcome may be a pass too. What is not the solution's fault ends the search.
    fn attempt(&mut self, tasks: Vec<Task>, limits: Limits) -> Result<Failure, String> {
        let outcome = self.judge.tasks(&tasks, 1, limits);
        if outcome.verdict == Verdict::NotJudged {
            let (input, _) = self.judge.problem.join(&tasks, 1);
            let input = explain::input_section(&input);
            return Err(format!("{}\n{}", outcome.cause, indent(&input)));
        }
        Ok(Failure { tasks, outcome, limits })
    }

    /// Drops tasks, and then a board's rows, columns and walls, while the verdict stays the same.
    pub fn shrink(&mut self, failure: Failure) -> Result<Failure, String> {
        let verdict = failure.outcome.verdict;
        // Each time-out costs the whole limit. A hang shows in a tenth of it, so try that first.
        let first_try = (verdict == Verdict::TimeLimit).then_some(self.limits.hasty());
        for limits in first_try.into_iter().chain([failure.limits]) {
            let (start, mut tasks) = (Instant::now(), failure.tasks.clone());
            while let Some(smaller) = self.smaller(&tasks, verdict, limits, start)? {
                tasks = smaller;
            }
            let is_one_input = tasks.len() <= self.judges_size;
            let shrunk =
                self.attempt(tasks, if is_one_input { self.limits } else { failure.limits })?;
            if shrunk.outcome.verdict == verdict {
                return Ok(shrunk);
            }
        }
        note("The failure does not come every time, so the input is not shrunk.");
        Ok(failure)
    }

    fn smaller(
        &mut self,
        tasks: &[Task],
        verdict: Verdict,
        limits: Limits,
        start: Instant,
    ) -> Result<Option<Vec<Task>>, String> {
        progress(&format!("shrinking {}", count(tasks.len(), self.judge.problem.unit())));
        let least_side =
            self.judge.problem.format.map_or(1, |format| *format.judge_sides().start());
        // Each change takes a span of tasks out, and may put a board in its place.
        let fewer =
            spans(tasks.len()).filter(|span| span.len() < tasks.len()).map(|span| (span, None));
        let boards = tasks.iter().enumerate().filter_map(|(at, task)| Some((at, task.board()?)));
        let simpler = boards.flat_map(|(at, board)| {
            simpler(board, least_side).map(move |new| (at..at + 1, Some(new)))
        });
        for (span, board) in fewer.chain(simpler).take_while(|_| start.elapsed() < PATIENCE) {
            let mut candidate = tasks.to_vec();
            candidate.splice(
                span,
                board.map(|board| self.reference.answer(Input::Board(board))).transpose()?,
            );
            if self.judge.tasks(&candidate, 1, limits).verdict == verdict {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// The shortest failure of the least size, up to `most`, at which the generator gives one.
    pub fn try_smaller_sizes(
        &mut self,
        mut failure: Failure,
        generator: &mut Generator,
        most: usize,
    ) -> Result<Failure, String> {
        let problem = self.judge.problem;
        let length = |tasks: &[Task]| problem.join(tasks, 1).0.len();
        let (start, first_length) = (Instant::now(), length(&failure.tasks));
        for size in 1..=most {
            progress(&format!("trying size {size}"));
            for _ in (0..SEEDS_A_SIZE).take_while(|_| start.elapsed() < PATIENCE) {
                let tasks = self.reference.answer_all(generator.make(size)?)?;
                if length(&tasks) < length(&failure.tasks) {
                    let attempt = self.attempt(tasks, self.limits)?;
                    if attempt.outcome.verdict == failure.outcome.verdict {
                        failure = attempt;
                    }
                }
            }
            if length(&failure.tasks) < first_length {
                break;
            }
        }
        Ok(failure)
    }
}

/// It at most doubles, since the next tasks may be slower than the last.
fn next_batch_size(size: usize, seconds: f64, quickest: f64) -> usize {
    let wanted_seconds = BATCH_SECONDS.max(3.0 * quickest);
    (size as f64 * (wanted_seconds / seconds).min(2.0)).round() as usize
}

#[test]
fn batches_follow_the_programs_speed() {
    assert_eq!(next_batch_size(100, 0.01, 0.001), 200);
    assert_eq!(next_batch_size(100, 1.0, 0.01), 20);
    assert_eq!(next_batch_size(100, 0.6, 0.3), 150, "a slow start needs a longer batch");
}
