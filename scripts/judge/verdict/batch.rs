//! Decides what several cases in one process mean, for every command.
//!
//! A class's cases go through one process, as on LeetCode. If that passes within one case's limits,
//! they have all passed. If not, they are split until each has a verdict of its own. Where each
//! passes alone, `batch_fault` finds out why they failed together. A whole program for the box
//! puzzle gets many cases' boards as one input too, but only to save time: its site never joins
//! them, so it is blamed only for what fails alone.

use super::batch_fault::{self, BatchFault, Diagnosis};
use super::judge::{BatchOutcome, Judge};
use super::outcome::{Failure, Outcome};
use crate::problem::limit_policy::Purpose;
use crate::problem::test_case::TestCase;
use crate::process::Limits;
use crate::support::{deadline::Deadline, parallel, terminal::note};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};

/// A failed batch is split into this many parts. A slow program uses up its time limit at each
/// level of splitting, so there should be few levels.
const PARTS: usize = 32;
/// At most this many cases are tried side by side before their results are reported.
const SIDE_BY_SIDE_CASES: usize = 64;

/// The verdict on one case, or on several that fail only together.
pub struct CaseResult<'c> {
    /// The one case; or, with a `batch_fault`, the cases up to the one that failed.
    pub cases: Vec<&'c TestCase>,
    pub outcome: Outcome,
    /// The limits under which the outcome came about.
    pub limits: Limits,
    /// It is set if each of the cases has passed alone, and says why they fail in one process.
    pub batch_fault: Option<BatchFault>,
}

impl<'c> CaseResult<'c> {
    /// Returns the case that the outcome is about, which is the last.
    pub fn case(&self) -> &'c TestCase {
        self.cases[self.cases.len() - 1]
    }

    /// Returns the outcome with the batch's fault, if there is one, as its cause.
    pub fn explained_outcome(&self) -> Outcome {
        let (Some(fault), Some(failure)) = (self.batch_fault, self.outcome.failure()) else {
            return self.outcome.clone();
        };
        let mut notes = vec![failure.cause.clone()];
        notes.extend(failure.notes.iter().cloned());
        let cause = fault.explanation().into();
        self.outcome.overruled(Failure { cause, notes, ..failure.clone() })
    }
}

/// Takes each result as it comes. `Break` ends the judging.
pub type OnResult<'r, 'c> = &'r mut dyn FnMut(CaseResult<'c>) -> ControlFlow<()>;

/// A sum over the results that have been reported for some cases.
#[derive(Default)]
struct Tally {
    failures: usize,
    seconds: f64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.failures += other.failures;
        self.seconds += other.seconds;
    }
}

/// Judges any number of batches, and learns how large they may be.
pub struct Batcher<'a> {
    judge: &'a Judge<'a>,
    /// The most cases that one process is given.
    max_batch: usize,
    /// This may cut off a case that runs alone, which is then not judged.
    pub deadline: Deadline,
}

impl<'a> Batcher<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        let max_batch = if judge.is_command() { 1 } else { usize::MAX };
        Self { judge, max_batch, deadline: Deadline::Never }
    }

    /// Reports a result for each case, in order. Cases that fail only together get one more result.
    /// Returns `Break` if `report` did.
    pub fn judge<'c>(
        &mut self,
        cases: &[&'c TestCase],
        report: OnResult<'_, 'c>,
    ) -> ControlFlow<()> {
        self.judge_in_batches(cases, usize::MAX, report)?;
        Continue(())
    }

    pub fn first_failure<'c>(&mut self, cases: &[&'c TestCase]) -> Option<CaseResult<'c>> {
        let mut failure = None;
        let _ = self.judge(cases, &mut |result| {
            if result.outcome.has_passed() {
                return Continue(());
            }
            failure = Some(result);
            Break(())
        });
        failure
    }

    /// Judges the cases in batches of at most `size`. A batch that fails is judged again by this
    /// function with a smaller size, so the recursion ends at single cases.
    fn judge_in_batches<'c>(
        &mut self,
        cases: &[&'c TestCase],
        size: usize,
        report: OnResult<'_, 'c>,
    ) -> ControlFlow<(), Tally> {
        let mut total = Tally::default();
        let mut rest = cases;
        while !rest.is_empty() {
            // `max_batch` may shrink from one batch to the next.
            let length = size.min(self.max_batch).min(rest.len());
            if length == 1 || !self.judge.can_batch(rest) {
                total.add(self.judge_one_by_one(rest, report)?);
                break;
            }
            let (batch, after) = rest.split_at(length);
            rest = after;

            let outcome = self.judge.run_batch(batch, self.judge.limits.of_batch(batch));
            let overall = outcome.overall();
            let mut tally = match outcome {
                BatchOutcome::Broke(_) => {
                    self.judge_in_batches(batch, length.div_ceil(PARTS), report)?
                }
                BatchOutcome::Finished { per_case, .. } => {
                    self.report_batch(batch, per_case, report)?
                }
            };

            let fails_only_together = !overall.has_passed() && tally.failures == 0;
            if fails_only_together && let Some(result) = self.investigate(batch, overall, &tally) {
                tally.failures += 1;
                report(result)?;
            }
            total.add(tally);
        }
        Continue(total)
    }

    /// Reports the cases of a batch that ran to its end. A case that failed there is run again
    /// alone, since a neighbour may have been the cause.
    fn report_batch<'c>(
        &self,
        cases: &[&'c TestCase],
        outcomes: Vec<Outcome>,
        report: OnResult<'_, 'c>,
    ) -> ControlFlow<(), Tally> {
        let mut tally = Tally::default();
        for (case, mut outcome) in cases.iter().zip(outcomes) {
            if !outcome.has_passed() {
                outcome = self.run_alone(case);
            }
            tally.add(self.report_case(case, outcome, report)?);
        }
        Continue(tally)
    }

    /// Gives each case a process. Those that need under a tenth of the time limit run side by side.
    /// The others run alone, where no neighbour can slow them into a TLE.
    fn judge_one_by_one<'c>(
        &self,
        cases: &[&'c TestCase],
        report: OnResult<'_, 'c>,
    ) -> ControlFlow<(), Tally> {
        let must_run_alone = AtomicBool::new(cases.len() < 2 || self.judge.is_command());
        let mut tally = Tally::default();
        for group in cases.chunks(SIDE_BY_SIDE_CASES) {
            let probed = parallel::map(group, |case| self.probe(case, &must_run_alone));
            for (case, quick) in group.iter().zip(probed) {
                let outcome = quick.unwrap_or_else(|| self.run_alone(case));
                tally.add(self.report_case(case, outcome, report)?);
            }
        }
        Continue(tally)
    }

    /// Tries a case with a tenth of its time, and returns the outcome if that was enough. After one
    /// slow case the rest may well be slow too, so it sets `must_run_alone` and tries no more.
    fn probe(&self, case: &TestCase, must_run_alone: &AtomicBool) -> Option<Outcome> {
        if must_run_alone.load(Ordering::Relaxed) {
            return None;
        }
        let limits = self.judge.limits.of_case(case, Purpose::Probe);
        let outcome = self.judge.run_one_without_start_up(case, limits, self.judge.may_fork);
        if outcome.seconds() > limits.seconds {
            must_run_alone.store(true, Ordering::Relaxed);
            return None;
        }
        Some(outcome)
    }

    fn run_alone(&self, case: &TestCase) -> Outcome {
        let limits = self.judge.limits.of_case_until(case, self.deadline);
        self.judge.run_one_without_start_up(case, limits, self.judge.may_fork)
    }

    fn report_case<'c>(
        &self,
        case: &'c TestCase,
        outcome: Outcome,
        report: OnResult<'_, 'c>,
    ) -> ControlFlow<(), Tally> {
        let tally =
            Tally { failures: usize::from(!outcome.has_passed()), seconds: outcome.seconds() };
        let limits = self.judge.limits.of_case(case, Purpose::Verdict);
        report(CaseResult { cases: vec![case], outcome, limits, batch_fault: None })?;
        Continue(tally)
    }

    /// Runs again a batch that ended as `overall`, though each of its cases passes alone. Returns a
    /// result if the solution is to blame. Otherwise it may lower `max_batch`.
    fn investigate<'c>(
        &mut self,
        batch: &[&'c TestCase],
        overall: Outcome,
        alone: &Tally,
    ) -> Option<CaseResult<'c>> {
        if !self.judge.is_class() {
            self.max_batch = 1;
            return None;
        }

        let limits = self.judge.limits.of_repeated_batch(batch, alone.seconds);
        match batch_fault::diagnose(self.judge, batch, overall, limits) {
            Diagnosis::Harmless => None,
            Diagnosis::TooManyCases { warning } => {
                let is_first_time = self.max_batch == usize::MAX;
                if is_first_time && let Some(warning) = warning {
                    note(&warning);
                }
                self.max_batch = self.max_batch.min(batch.len().div_ceil(2));
                None
            }
            Diagnosis::Fault { fault, cases, outcome } => {
                Some(CaseResult { cases, outcome: *outcome, limits, batch_fault: Some(fault) })
            }
        }
    }
}
