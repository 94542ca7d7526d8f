//! Searches for an input on which a solution fails: among the stored cases, many small generated
//! inputs, and a few large ones.

use super::coverage::Coverage;
use super::shrink::Counterexample;
use crate::inputs::{InputSource, LazyCases};
use crate::languages::Checks;
use crate::problem::test_case::TestCase;
use crate::support::deadline::Deadline;
use crate::support::terminal::{count, indent, progress};
use crate::verdict::batch::{Batcher, CaseResult};
use crate::verdict::judge::Judge;
use crate::verdict::outcome::{Failure, Verdict};
use crate::verdict::reference::{Answered, Reference};
use crate::verdict::suite;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

/// How long a batch should take, unless the programs are slow to start.
const BATCH_SECONDS: f64 = 0.2;
const MAX_BATCH_SIZE: usize = 2_000;
/// A batch is at most so many times as large as the one before.
const MAX_BATCH_GROWTH: f64 = 8.0;

/// A failure, or `None` if there was none. An error is the fault of a helper, such as the generator
/// or the reference.
type Searched<'a> = Result<Option<Counterexample<'a>>, String>;

pub struct Search<'a> {
    pub judge: &'a Judge<'a>,
    /// The same solution with sanitizers or overflow checks built in. Only its crashes count.
    with_checks: Option<&'a Judge<'a>>,
    /// With none, only time, memory and crashes are judged.
    pub reference: Option<&'a Reference<'a>>,
    /// Whether the reference has answered differently in a batch, so that it gets no more of them.
    reference_keeps_state: bool,
    batcher: Batcher<'a>,
    batch_size: usize,
    /// The time of the quickest batch so far, which is about what starting the programs costs.
    start_up_seconds: f64,
    pub coverage: Coverage,
    /// The first answer that was in doubt. The search goes on after it, for a sure failure.
    pub in_doubt: Option<Counterexample<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        with_checks: Option<&'a Judge<'a>>,
        reference: Option<&'a Reference<'a>>,
    ) -> Self {
        Self {
            judge,
            with_checks,
            reference,
            reference_keeps_state: false,
            batcher: Batcher::new(judge),
            batch_size: 1,
            start_up_seconds: f64::MAX,
            coverage: Coverage::default(),
            in_doubt: None,
        }
    }

    /// Runs the stored cases up to the first that shows a fault of the solution.
    pub fn try_stored(&mut self) -> Searched<'a> {
        let judge = self.judge;
        let setup = judge.setup;
        let files = match setup.cases() {
            // A folder needs no case to serve a search.
            Err(_) if setup.chosen_cases.iter().all(|path| path.is_dir()) => Vec::new(),
            selected => selected?,
        };
        let mut found = None;
        let _ = suite::judge_files(judge, &files, &mut |result| {
            match result.outcome.verdict() {
                Verdict::Accepted => {}
                Verdict::NotJudged | Verdict::InDoubt => self.coverage.stored_not_judged += 1,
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
        let unit = self.judge.setup.problem.input_kind.unit();
        let began = Instant::now();
        let seconds_allowed = deadline.seconds_left();
        while self.coverage.rounds == 0 || !deadline.is_past() {
            // However short the time is, one batch is tried.
            let deadline = if self.coverage.rounds == 0 { Deadline::Never } else { deadline };
            progress(&format!("{} tried", count(self.coverage.run, unit)));
            let start = Instant::now();
            let time_used = (began.elapsed().as_secs_f64() / seconds_allowed).min(1.0);
            let drawn = source.draw(self.batch_size, time_used, deadline);
            if drawn.rounds == 0 {
                break;
            }
            self.coverage.repeats += drawn.repeats;

            let tried_before = self.coverage.tried();
            if let Some(found) = self.try_cases(&drawn.cases, deadline, deadline)? {
                return Ok(Some(found));
            }
            let tried = self.coverage.tried() - tried_before;
            let units: usize = drawn.cases.iter().map(TestCase::units).sum();
            let is_cut_short = deadline.is_past() && (tried < units || drawn.error.is_some());
            // A helper's failure counts only once all inputs before it have passed.
            if let Some(blame) = drawn.error
                && !deadline.has_cut()
            {
                return Err(blame);
            }

            self.coverage.rounds +=
                if is_cut_short { tried.min(drawn.rounds - 1) } else { drawn.rounds };
            if !drawn.cases.is_empty() {
                let seconds = start.elapsed().as_secs_f64();
                self.start_up_seconds = self.start_up_seconds.min(seconds);
                self.batch_size = next_batch_size(self.batch_size, seconds, self.start_up_seconds);
            }
        }
        Ok(None)
    }

    fn try_large(&mut self, source: &dyn InputSource, deadline: Deadline) -> Searched<'a> {
        self.batcher.deadline = deadline;
        let start = Instant::now();
        let small = self.coverage.run;

        // The smaller failure is the better one, unless time may run out before the largest.
        let is_hurried = matches!(deadline, Deadline::Hard(_));
        let mut found = None;
        if !is_hurried {
            found = self.try_growing(source, deadline)?;
        }
        if found.is_none() {
            let run_before = self.coverage.run;
            found = self.try_in_turn(source.largest(deadline), deadline)?;
            self.coverage.largest = self.coverage.run - run_before;
        }
        if is_hurried && found.is_none() {
            found = self.try_growing(source, deadline)?;
        }

        self.batcher.deadline = Deadline::Never;
        self.coverage.large = self.coverage.run - small;
        self.coverage.large_seconds = start.elapsed().as_secs_f64();
        Ok(found)
    }

    /// Tries the inputs that lead up to the largest. They are only worth their time where there is a
    /// reference to answer them.
    fn try_growing(&mut self, source: &dyn InputSource, deadline: Deadline) -> Searched<'a> {
        match self.reference {
            Some(_) => self.try_in_turn(source.growing(deadline), deadline),
            None => Ok(None),
        }
    }

    fn try_in_turn(&mut self, cases: LazyCases, deadline: Deadline) -> Searched<'a> {
        for made in cases {
            let run_before = self.coverage.run;
            if !deadline.has_cut() {
                let case = made?;
                progress(&format!("trying {}", case.name()));
                // A brute may never finish, and must leave the solution time for its own run.
                let for_reference = deadline.share_if_hard(0.25);
                if let Some(found) = self.try_cases(&[case], deadline, for_reference)? {
                    return Ok(Some(found));
                }
            }

            if deadline.has_cut() && self.coverage.run == run_before {
                self.coverage.lacks_large = true;
                break;
            }
            // A solution that looks slow has its time, since the next input may settle that.
            if matches!(deadline, Deadline::Soft(_))
                && deadline.is_past()
                && self.coverage.slowest.is_none()
            {
                break;
            }
        }
        Ok(None)
    }

    /// Judges the cases by the reference's answers, counts them up to the first that fails, and
    /// returns that one. If none does, they are run under checks too. The reference's own failure
    /// is an error only once the cases before it have passed. The reference must end by
    /// `for_reference`, and the solution by `deadline`. Cases that are cut off are not counted.
    fn try_cases(
        &mut self,
        cases: &[TestCase],
        deadline: Deadline,
        for_reference: Deadline,
    ) -> Searched<'a> {
        let mut answered = self.answer(cases, deadline, for_reference);
        let mut results = self.judge_up_to_failure(&answered.cases, deadline);
        if let Some(last) = results.last()
            && self.has_spoilt_answer(last)?
        {
            // None of those answers can be trusted, so the reference gets a process for each.
            self.reference_keeps_state = true;
            answered = self.answer(cases, deadline, for_reference);
            results = self.judge_up_to_failure(&answered.cases, deadline);
        }

        self.coverage.left_out += answered.left_out;
        for result in results {
            self.coverage.add(self.judge, &result);
            if !result.outcome.has_passed() {
                return counterexample(self.judge, result).map(Some);
            }
            if result.outcome.verdict() == Verdict::InDoubt && self.in_doubt.is_none() {
                self.in_doubt = Some(counterexample(self.judge, result)?);
            }
        }
        if let Some(found) = self.run_with_checks(&answered.cases, deadline)? {
            return Ok(Some(found));
        }
        match answered.error {
            Some(blame) => Err(blame),
            None => Ok(None),
        }
    }

    /// Returns the cases that are to be judged, with the reference's answers if there is one. None
    /// is left once the deadline has cut the search off.
    fn answer(&self, cases: &[TestCase], deadline: Deadline, for_reference: Deadline) -> Answered {
        let mut answered = match self.reference {
            None => Answered { cases: cases.to_vec(), ..Answered::default() },
            Some(reference) if self.reference_keeps_state => {
                reference.answer_each(cases, for_reference)
            }
            Some(reference) => reference.answer_in_batch(cases, for_reference),
        };
        if deadline.has_cut() {
            return Answered::default();
        }

        // Whatever the constraints allow, the site has no input whose answer overflows the method's
        // return type.
        if self.judge.returns_32_bits() {
            answered.cases.retain(|case| {
                case.constrained().is_none()
                    || !case.expected.as_deref().is_some_and(exceeds_32_bits)
            });
        }
        answered
    }

    /// Returns the results in order, of which only the last can be a failure. A slow solution stops
    /// at the deadline. A run that is cut off there gives no result, but its time is noted.
    fn judge_up_to_failure<'c>(
        &mut self,
        cases: &'c [TestCase],
        deadline: Deadline,
    ) -> Vec<CaseResult<'c>> {
        let cases: Vec<&TestCase> = cases.iter().collect();
        let may_wrap = self.reference.is_some_and(Reference::returns_32_bits);
        let mut results = Vec::new();
        let _ = self.batcher.judge(&cases, &mut |result| {
            if result.outcome.verdict() == Verdict::NotJudged && deadline.has_cut() {
                self.coverage.add_time(self.judge, &result);
                return Break(());
            }
            // The driver may refuse what an open line forbids, such as a node that is in no tree.
            if result.case().open_lines().is_some()
                && result.outcome.failure().is_some_and(Failure::is_bad_input)
                && self.coverage.stored_not_judged == 0
            {
                self.coverage.left_out += 1;
                return Continue(());
            }
            if may_wrap && has_wrapped_answer(&result) {
                return Continue(());
            }
            let is_last = !result.outcome.has_passed() || is_out_of_time(&result, deadline);
            results.push(result);
            if is_last { Break(()) } else { Continue(()) }
        });
        results
    }

    /// Tells whether a wrong answer is only one because the reference answered differently in its
    /// batch than it does alone.
    fn has_spoilt_answer(&self, result: &CaseResult) -> Result<bool, String> {
        let Some(reference) = self.reference else { return Ok(false) };
        if self.reference_keeps_state || result.outcome.verdict() != Verdict::WrongAnswer {
            return Ok(false);
        }
        let alone = reference.answer(result.case())?.and_then(|case| case.expected);
        Ok(alone.is_some() && alone != result.case().expected)
    }

    /// Runs cases once more, in the build with checks, up to the first crash or the deadline. A
    /// sanitizer's finding is a failure. A failed overflow check is a warning, since sites let
    /// Rust's numbers wrap.
    fn run_with_checks(&mut self, cases: &[TestCase], deadline: Deadline) -> Searched<'a> {
        let Some(judge) = self.with_checks else { return Ok(None) };
        let cases: Vec<&TestCase> = cases.iter().collect();
        let mut crash = None;
        let mut batcher = Batcher::new(judge);
        batcher.deadline = deadline;
        let _ = batcher.judge(&cases, &mut |result| {
            if result.outcome.verdict() == Verdict::RuntimeError {
                crash = Some(result);
                return Break(());
            }
            if is_out_of_time(&result, deadline) { Break(()) } else { Continue(()) }
        });

        let Some(result) = crash else { return Ok(None) };
        if judge.solution.program.checks == Checks::Sanitizers {
            return counterexample(judge, result).map(Some);
        }

        let stderr = result.outcome.run().map_or("", |run| &run.stderr);
        let panic: Vec<&str> = stderr.trim().lines().take(2).collect();
        self.coverage.overflow = Some(panic.join("\n") + "\n" + &result.case().show_input());
        self.with_checks = None;
        Ok(None)
    }
}

/// Aims at a batch that dwarfs start-up, given that the last had `size` cases and took `seconds`.
/// Its growth is bounded, since the next cases may be slower than the last.
fn next_batch_size(size: usize, seconds: f64, start_up_seconds: f64) -> usize {
    let wanted_seconds = BATCH_SECONDS.max(5.0 * start_up_seconds);
    let factor = (wanted_seconds / seconds).min(MAX_BATCH_GROWTH);
    ((size as f64 * factor).round() as usize).clamp(1, MAX_BATCH_SIZE)
}

/// Tells whether a batch is to end early, since its cases are slow and the deadline has passed.
fn is_out_of_time(result: &CaseResult, deadline: Deadline) -> bool {
    result.outcome.seconds() > BATCH_SECONDS / 10.0 && deadline.is_past()
}

/// Tells whether the expected answer to an input from the constraints is just the solution's,
/// wrapped round to 32 bits.
fn has_wrapped_answer(result: &CaseResult) -> bool {
    let expected = result.case().expected.as_deref().and_then(integer);
    let actual = result.outcome.output();
    result.outcome.verdict() == Verdict::WrongAnswer
        && result.case().constrained().is_some()
        && exceeds_32_bits(actual)
        && integer(actual).map(|actual| i128::from(actual as i32)) == expected
}

fn exceeds_32_bits(answer: &[u8]) -> bool {
    integer(answer).is_some_and(|number| i32::try_from(number).is_err())
}

fn integer(answer: &[u8]) -> Option<i128> {
    str::from_utf8(answer).ok()?.trim().parse().ok()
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

#[test]
fn batches_follow_the_programs_speed() {
    for (seconds, start_up_seconds, next) in [(0.01, 0.001, 800), (1.0, 0.01, 20), (1.0, 0.3, 150)]
    {
        assert_eq!(next_batch_size(100, seconds, start_up_seconds), next);
    }
}
