//! Searches for an input on which a solution fails: among the stored cases, many small generated
//! inputs, and a few large ones.

use super::batch_size::{BATCH_SECONDS, BatchSize};
use super::coverage::Coverage;
use super::panel::Panel;
use super::shrink::Counterexample;
use crate::inputs::{InputSource, LazyCases};
use crate::languages::Checks;
use crate::problem::test_case::TestCase;
use crate::support::deadline::Deadline;
use crate::support::terminal::{count, indent, progress};
use crate::verdict::batch::{Batcher, CaseResult};
use crate::verdict::judge::Judge;
use crate::verdict::outcome::Verdict;
use crate::verdict::reference::Answered;
use crate::verdict::suite;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

pub struct Search<'a> {
    panel: Panel<'a>,
    /// Whether the reference has answered differently in a batch, so that it gets no more of them.
    reference_keeps_state: bool,
    batcher: Batcher<'a>,
    /// When the current part of the search stops, even if there are inputs left.
    deadline: Deadline,
    batch_size: BatchSize,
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
            deadline: Deadline::Never,
            batch_size: BatchSize::new(),
            coverage: Coverage::default(),
        }
    }

    /// Runs the stored cases up to the first that shows a fault of the solution.
    pub fn try_stored(&mut self) -> Searched<'a> {
        let judge = self.panel.judge;
        let setup = judge.setup;
        let files = match setup.cases() {
            // A folder needs no case to serve a search.
            Err(_) if setup.chosen_cases.iter().all(|path| path.is_dir()) => Vec::new(),
            selected => selected?,
        };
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

    /// Tries the source's small inputs until the deadline `small`, and then its large ones until
    /// `large`. If that is `None`, they are not wanted.
    pub fn try_generated(
        &mut self,
        source: &mut dyn InputSource,
        small: Deadline,
        large: Option<Deadline>,
    ) -> Searched<'a> {
        let Some(large) = large else { return self.try_small(source, small) };

        // A hard deadline is for all inputs, so the large ones get their turn half-way to it.
        let mut found = self.try_small(source, small.share_if_hard(0.5))?;
        if found.is_none() {
            found = self.try_large(source, large)?;
        }
        if found.is_none() {
            found = self.try_small(source, small)?;
        }
        Ok(found)
    }

    /// Tries small inputs in batches, until they or the time have run out.
    fn try_small(&mut self, source: &mut dyn InputSource, deadline: Deadline) -> Searched<'a> {
        let unit = self.panel.judge.setup.problem.input_kind.unit();
        let began = Instant::now();
        let seconds_allowed = deadline.seconds_left();
        while self.coverage.rounds == 0 || !deadline.is_past() {
            // However short the time is, one batch is tried.
            self.deadline = if self.coverage.rounds == 0 { Deadline::Never } else { deadline };
            progress(&format!("{} tried", count(self.coverage.run, unit)));
            let start = Instant::now();
            let time_used = (began.elapsed().as_secs_f64() / seconds_allowed).min(1.0);
            let drawn = source.draw(self.batch_size.cases, time_used, self.deadline);
            if drawn.rounds == 0 {
                break;
            }
            self.coverage.repeats += drawn.repeats;

            let run_before = self.coverage.run;
            if let Some(found) = self.try_cases(&drawn.cases, self.deadline)? {
                return Ok(Some(found));
            }
            let run = self.coverage.run - run_before;
            let units: usize = drawn.cases.iter().map(TestCase::units).sum();
            let is_cut_short = self.deadline.is_past() && (run < units || drawn.error.is_some());
            // A helper's failure counts only once all inputs before it have passed.
            if let Some(blame) = drawn.error
                && !self.deadline.has_cut()
            {
                return Err(blame);
            }

            self.coverage.rounds +=
                if is_cut_short { run.min(drawn.rounds - 1) } else { drawn.rounds };
            if !drawn.cases.is_empty() {
                self.batch_size.adapt(start.elapsed().as_secs_f64());
            }
        }
        Ok(None)
    }

    /// Tries the source's large inputs one at a time.
    fn try_large(&mut self, source: &dyn InputSource, deadline: Deadline) -> Searched<'a> {
        self.deadline = deadline;
        self.batcher.deadline = deadline;
        let start = Instant::now();
        let small = self.coverage.run;

        // The smaller failure is the better one, unless time may run out before the largest.
        let is_hurried = matches!(deadline, Deadline::Hard(_));
        let mut found = None;
        if !is_hurried {
            found = self.try_growing(source)?;
        }
        if found.is_none() {
            let run_before = self.coverage.run;
            found = self.try_in_turn(source.largest(deadline))?;
            self.coverage.largest = self.coverage.run - run_before;
        }
        if is_hurried && found.is_none() {
            found = self.try_growing(source)?;
        }

        self.batcher.deadline = Deadline::Never;
        self.coverage.large = self.coverage.run - small;
        self.coverage.large_seconds = start.elapsed().as_secs_f64();
        Ok(found)
    }

    /// Tries the inputs that lead up to the largest. They are only worth their time where there is a
    /// reference to answer them.
    fn try_growing(&mut self, source: &dyn InputSource) -> Searched<'a> {
        match self.panel.reference {
            Some(_) => self.try_in_turn(source.growing(self.deadline)),
            None => Ok(None),
        }
    }

    fn try_in_turn(&mut self, cases: LazyCases) -> Searched<'a> {
        for made in cases {
            let run_before = self.coverage.run;
            if !self.deadline.has_cut() {
                let case = made?;
                progress(&format!("trying {}", case.name()));
                // A brute may never finish, and must leave the solution time for its own run.
                if let Some(found) = self.try_cases(&[case], self.deadline.share_if_hard(0.25))? {
                    return Ok(Some(found));
                }
            }

            if self.deadline.has_cut() && self.coverage.run == run_before {
                self.coverage.lacks_large = true;
                break;
            }
            // A solution that looks slow has its time, since the next input may settle that.
            if matches!(self.deadline, Deadline::Soft(_))
                && self.deadline.is_past()
                && !self.coverage.looks_slow()
            {
                break;
            }
        }
        Ok(None)
    }

    /// Gets the reference's answers, judges the cases by them, and then runs them under checks.
    fn try_cases(&mut self, cases: &[TestCase], for_reference: Deadline) -> Searched<'a> {
        let mut answered = match self.panel.reference {
            None => Answered { cases: cases.to_vec(), error: None },
            Some(reference) if self.reference_keeps_state => {
                reference.answer_each(cases, for_reference)
            }
            Some(reference) => reference.answer_in_batch(cases, for_reference),
        };

        if self.deadline.has_cut() {
            return Ok(None);
        }

        // The judge has no input whose answer overflows the solution's return type.
        answered.cases.retain(|case| !self.panel.is_beyond_solutions_type(case));

        let counts_before = (self.coverage.run, self.coverage.compared);
        if let Some(result) = self.first_failure(&answered.cases) {
            // If the expected answer was spoilt, the cases start over with a process for each answer.
            if !self.reference_keeps_state && self.has_spoilt_answer(&result)? {
                self.reference_keeps_state = true;
                (self.coverage.run, self.coverage.compared) = counts_before;
                return self.try_cases(cases, for_reference);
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
            if result.outcome.verdict() == Verdict::NotJudged && self.deadline.has_cut() {
                self.coverage.add_time(self.panel.judge, &result);
                return Break(());
            }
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
        let mut batcher = Batcher::new(judge);
        batcher.deadline = self.deadline;
        let _ = batcher.judge(&cases, &mut |result| {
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
fn go_on_after(result: &CaseResult, deadline: Deadline) -> ControlFlow<()> {
    let is_slow = result.outcome.seconds() > BATCH_SECONDS / 10.0;
    if is_slow && deadline.is_past() { Break(()) } else { Continue(()) }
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
