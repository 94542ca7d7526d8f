//! Searches for an input on which a solution fails: among the stored cases, many small generated
//! inputs, and a few large ones.

use super::batch::{Batcher, CaseResult};
use super::batch_size::{BATCH_SECONDS, BatchSize};
use super::coverage::Coverage;
use super::judge::Judge;
use super::outcome::Verdict;
use super::panel::Panel;
use super::reference::{Answered, is_past};
use super::shrink::Counterexample;
use super::suite;
use crate::languages::Checks;
use crate::problem::inputs::{InputSource, LazyCases};
use crate::problem::test_case::TestCase;
use crate::support::terminal::{count, indent, progress};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

pub struct Search<'a> {
    panel: Panel<'a>,
    /// Whether the reference has answered differently in a batch, so that it gets no more of them.
    reference_keeps_state: bool,
    batcher: Batcher<'a>,
    /// When the current part of the search stops, even if there are inputs left.
    deadline: Option<Instant>,
    pub coverage: Coverage,
}

/// A failure, or `None` if there was none. An error is the fault of a helper, such as the generator
/// or the reference.
type Searched<'a> = Result<Option<Counterexample<'a>>, String>;

impl<'a> Search<'a> {
    pub fn new(panel: Panel<'a>) -> Self {
        Self {
            panel,
            reference_keeps_state: false,
            batcher: Batcher::new(panel.judge),
            deadline: None,
            coverage: Coverage::default(),
        }
    }

    /// Runs the stored cases up to the first that shows a fault of the solution.
    pub fn try_stored(&mut self) -> Searched<'a> {
        let judge = self.panel.judge;
        // A problem needs no case to be stressed.
        let files = judge.setup.cases.selected().unwrap_or_default();
        let may_differ = judge.setup.lacks_checker()?;
        let mut found = None;
        let _ = suite::judge_files(judge, &files, &mut |result| {
            match result.outcome.verdict() {
                Verdict::Accepted => {}
                Verdict::NotJudged => self.coverage.stored_not_judged += 1,
                Verdict::WrongAnswer if may_differ => self.coverage.stored_not_judged += 1,
                _ => found = Some(counterexample(judge, result)),
            }
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        found.transpose()
    }

    /// Tries the source's small inputs in batches, until they or the time have run out.
    pub fn try_small(
        &mut self,
        source: &mut dyn InputSource,
        deadline: Option<Instant>,
    ) -> Searched<'a> {
        self.deadline = deadline;
        let unit = self.panel.judge.setup.problem.input_kind.unit();
        let began = Instant::now();
        let mut batch_size = BatchSize::new();
        // However short the time is, one batch is tried.
        let mut has_tried_a_batch = false;
        while !has_tried_a_batch || !is_past(deadline) {
            progress(&format!("{} tried", count(self.coverage.run, unit)));
            let start = Instant::now();
            let time_used = share_of_time_used(began, deadline);
            let Some(drawn) = source.draw(batch_size.cases, time_used) else { break };
            self.coverage.repeats += drawn.repeats;

            if let Some(found) = self.try_cases(&drawn.cases)? {
                return Ok(Some(found));
            }
            // A helper's failure counts only once all inputs before it have passed.
            if let Some(blame) = drawn.error {
                return Err(blame);
            }
            if !drawn.cases.is_empty() {
                has_tried_a_batch = true;
                batch_size.adapt(start.elapsed().as_secs_f64());
            }
        }
        Ok(None)
    }

    /// Tries the source's large inputs one at a time. Those that lead up to the largest are only
    /// worth their time where there is a reference to answer them.
    pub fn try_large(
        &mut self,
        source: &dyn InputSource,
        deadline: Option<Instant>,
    ) -> Searched<'a> {
        self.deadline = deadline;
        if self.panel.reference.is_some()
            && let Some(found) = self.try_in_turn(source.growing())?
        {
            return Ok(Some(found));
        }
        let run_before = self.coverage.run;
        let found = self.try_in_turn(source.largest());
        self.coverage.largest = self.coverage.run - run_before;
        found
    }

    fn try_in_turn(&mut self, cases: LazyCases) -> Searched<'a> {
        for case in cases {
            let case = case?;
            progress(&format!("trying {}", case.name()));
            if let Some(found) = self.try_cases(&[case])? {
                return Ok(Some(found));
            }
            // A solution that looks slow has its time, since the next input may settle that.
            if is_past(self.deadline) && !self.coverage.looks_slow() {
                break;
            }
        }
        Ok(None)
    }

    /// Gets the reference's answers, judges the cases by them, and then runs them under checks.
    fn try_cases(&mut self, cases: &[TestCase]) -> Searched<'a> {
        let mut answered = match self.panel.reference {
            None => Answered { cases: cases.to_vec(), error: None },
            Some(reference) if self.reference_keeps_state => {
                reference.answer_each(cases, self.deadline)
            }
            Some(reference) => reference.answer_in_batch(cases, self.deadline),
        };

        // The judge has no input whose answer overflows the solution's return type.
        answered.cases.retain(|case| !self.panel.is_beyond_solutions_type(case));

        let counts_before = (self.coverage.run, self.coverage.compared);
        if let Some(result) = self.first_failure(&answered.cases) {
            // If the expected answer was spoilt, the cases start over with a process for each answer.
            if !self.reference_keeps_state && self.has_spoilt_answer(&result)? {
                self.reference_keeps_state = true;
                (self.coverage.run, self.coverage.compared) = counts_before;
                return self.try_cases(cases);
            }
            return counterexample(self.panel.judge, result).map(Some);
        }
        if let Some(found) = self.run_with_checks(&answered.cases)? {
            return Ok(Some(found));
        }
        match answered.error {
            Some(blame) => Err(blame),
            None => Ok(None),
        }
    }

    /// Judges and counts cases up to the first failure. A slow solution also stops at the deadline.
    fn first_failure<'c>(&mut self, cases: &'c [TestCase]) -> Option<CaseResult<'c>> {
        let cases: Vec<&TestCase> = cases.iter().collect();
        let mut failure = None;
        let _ = self.batcher.judge(&cases, &mut |result| {
            let is_wrong = result.outcome.verdict() == Verdict::WrongAnswer;
            if is_wrong
                && self.panel.is_beyond_references_type(result.case(), result.outcome.output())
            {
                return Continue(());
            }
            if result.batch_fault.is_none() {
                self.coverage.add(self.panel.judge, &result);
            }
            if !result.outcome.has_passed() {
                failure = Some(result);
                return Break(());
            }
            go_on_after(&result, self.deadline)
        });
        failure
    }

    /// Tells whether a wrong answer is only one because the reference answered differently in its
    /// batch than it does alone.
    fn has_spoilt_answer(&self, result: &CaseResult) -> Result<bool, String> {
        let (Some(reference), Verdict::WrongAnswer) =
            (self.panel.reference, result.outcome.verdict())
        else {
            return Ok(false);
        };
        let alone = reference.answer(result.case())?.expected;
        Ok(alone.is_some() && alone != result.case().expected)
    }

    /// Runs cases once more, in the build with checks, up to the first crash or the deadline. A
    /// sanitizer's finding is a failure. A failed overflow check is a warning, since judges let
    /// Rust's numbers wrap.
    fn run_with_checks(&mut self, cases: &[TestCase]) -> Searched<'a> {
        let Some(judge) = self.panel.with_checks else { return Ok(None) };
        let cases: Vec<&TestCase> = cases.iter().collect();
        let mut crash = None;
        let _ = Batcher::new(judge).judge(&cases, &mut |result| {
            if result.outcome.verdict() == Verdict::RuntimeError {
                crash = Some(result);
                return Break(());
            }
            go_on_after(&result, self.deadline)
        });

        let Some(result) = crash else { return Ok(None) };
        if judge.solution.program.checks == Checks::Sanitizers {
            return counterexample(judge, result).map(Some);
        }

        let stderr = result.outcome.run().map_or("", |run| &run.stderr);
        let panic: Vec<&str> = stderr.trim().lines().take(2).collect();
        self.coverage.overflow = Some(format!(
            "it fails with overflow checks. On the judge a number wraps, which may or may not be \
             meant.\n{}",
            indent(&format!("{}\n{}", panic.join("\n"), result.case().show_input())).trim_end()
        ));
        self.panel.with_checks = None;
        Ok(None)
    }
}

/// Ends a batch early if its cases are slow and the deadline has passed.
fn go_on_after(result: &CaseResult, deadline: Option<Instant>) -> ControlFlow<()> {
    let is_slow = result.outcome.seconds() > BATCH_SECONDS / 10.0;
    if is_slow && is_past(deadline) { Break(()) } else { Continue(()) }
}

/// Returns how much of the time from `began` to the deadline has passed, from 0 to 1.
fn share_of_time_used(began: Instant, deadline: Option<Instant>) -> f64 {
    let Some(deadline) = deadline else { return 0.0 };
    began.elapsed().div_duration_f64(deadline.saturating_duration_since(began)).min(1.0)
}

/// Makes a counterexample of a failure. One that is not the solution's fault is an error.
fn counterexample<'a>(
    judge: &'a Judge<'a>,
    result: CaseResult,
) -> Result<Counterexample<'a>, String> {
    if let Some(failure) = result.outcome.failure()
        && failure.verdict == Verdict::NotJudged
    {
        let case = result.case();
        let message = format!("{}\n{}", failure.message(), indent(&case.show_input()));
        return Err(failure.blame_generator(case, &message).unwrap_or(message));
    }

    let CaseResult { cases, outcome, limits, batch_fault } = result;
    let cases = cases.into_iter().cloned().collect();
    Ok(Counterexample { judge, cases, outcome, batch_fault, limits })
}
