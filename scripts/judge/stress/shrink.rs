//! Makes a failure small, while its verdict stays the same.

use crate::inputs::InputSource;
use crate::problem::limit_policy::Purpose;
use crate::problem::test_case::TestCase;
use crate::process::Limits;
use crate::puzzle::shrink::spans;
use crate::support::deadline::Deadline;
use crate::support::terminal::{count, note, progress};
use crate::verdict::batch_fault::BatchFault;
use crate::verdict::doubt;
use crate::verdict::judge::Judge;
use crate::verdict::outcome::{Outcome, Verdict};
use crate::verdict::reference::Reference;

/// A round of shrinking stops after this long, and keeps the smallest failure so far. A TLE may take
/// two rounds.
const MAX_SECONDS: f64 = 30.0;
/// It stops sooner if it gains nothing for this long, beside the time of two failing runs.
const SECONDS_WITHOUT_GAIN: f64 = 4.0;
/// To gain is to cut the input to this share of its length.
const GAIN: f64 = 0.95;

/// Inputs on which a solution fails.
pub struct Counterexample<'a> {
    /// The build of the solution that fails.
    pub judge: &'a Judge<'a>,
    /// One case, or several that fail only in one process.
    pub cases: Vec<TestCase>,
    pub outcome: Outcome,
    pub batch_fault: Option<BatchFault>,
    /// The limits under which the outcome came about.
    pub limits: Limits,
}

impl Counterexample<'_> {
    /// Returns the outcome as it is reported, which is NJ if the input may be invalid.
    pub fn reported(&self) -> Outcome {
        doubt::of_input(self.outcome.clone(), &self.cases[self.cases.len() - 1])
    }
}

/// Returns the smallest counterexample that it can find in time, which may be `found` itself. An
/// error is the fault of the generator or the reference.
pub fn shrink<'a>(
    found: Counterexample<'a>,
    reference: Option<&Reference>,
    source: &dyn InputSource,
) -> Result<Counterexample<'a>, String> {
    // Where an input made from constraints is too slow, its size is the point, so it stays.
    let verdict = found.outcome.verdict();
    if found.cases[0].constrained().is_some()
        && matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    {
        return Ok(found);
    }

    // Each time-out costs the whole limit. A hang shows in a tenth of it, so try that first.
    let shrinker = Shrinker { judge: found.judge, verdict, reference, source };
    if verdict == Verdict::TimeLimit {
        let probe_limits = found.judge.limits.of_case(&found.cases[0], Purpose::Probe);
        if let Some(small) = shrinker.shrink_under(&found, probe_limits)? {
            return Ok(small);
        }
    }
    if let Some(small) = shrinker.shrink_under(&found, found.limits)? {
        return Ok(small);
    }
    note("The failure does not come every time, so the input is not shrunk.");
    Ok(found)
}

struct Shrinker<'a> {
    judge: &'a Judge<'a>,
    /// The verdict that a smaller input must get to replace a larger one.
    verdict: Verdict,
    reference: Option<&'a Reference<'a>>,
    source: &'a dyn InputSource,
}

impl Shrinker<'_> {
    /// Shrinks for as long as a smaller input fails under `trial_limits`. Returns `None` if what is
    /// left then does not fail in the same way under its real limits.
    fn shrink_under<'a>(
        &self,
        found: &Counterexample<'a>,
        trial_limits: Limits,
    ) -> Result<Option<Counterexample<'a>>, String> {
        let end = Deadline::soft(MAX_SECONDS);
        let run_seconds = found.outcome.seconds().min(trial_limits.seconds);
        let next_deadline =
            || Deadline::soft(end.seconds_left().min(SECONDS_WITHOUT_GAIN + 2.0 * run_seconds));

        let mut deadline = next_deadline();
        let mut cases = found.cases.clone();
        let mut bytes_at_last_gain = bytes(&cases);
        while let Some(smaller) = self.step(&cases, trial_limits, deadline)? {
            cases = smaller;
            if bytes(&cases) <= GAIN * bytes_at_last_gain {
                bytes_at_last_gain = bytes(&cases);
                deadline = next_deadline();
            }
        }

        let mut limits = found.limits;
        let mut batch_fault = found.batch_fault;
        if let [only] = &mut cases[..] {
            // A fork may have given the answer, and only a fresh process is to blame anyone.
            if let Some(reference) = self.reference
                && only.input != found.cases[0].input
                && let Some(confirmed) = reference.answer(only)?
            {
                *only = confirmed;
            }
            limits = self.judge.limits.of_case(only, Purpose::Verdict);
            if found.cases.len() > 1 {
                // What is left fails alone, so its neighbours are no longer the explanation.
                batch_fault = None;
            }
        }
        let outcome = self.run(&cases, limits);
        if outcome.verdict() != self.verdict {
            return Ok(None);
        }
        Ok(Some(Counterexample { judge: found.judge, cases, outcome, batch_fault, limits }))
    }

    /// Finds one smaller list of cases that still fails: without a half of them, a quarter and so
    /// on, or else with one of them made smaller.
    fn step(
        &self,
        cases: &[TestCase],
        limits: Limits,
        deadline: Deadline,
    ) -> Result<Option<Vec<TestCase>>, String> {
        let units = cases.iter().map(TestCase::units).sum();
        let unit = self.judge.setup.problem.input_kind.unit();
        progress(&format!("shrinking {}", count(units, unit)));

        for span in spans(cases.len()).filter(|span| span.len() < cases.len()) {
            if deadline.is_past() {
                return Ok(None);
            }
            let fewer = [&cases[..span.start], &cases[span.end..]].concat();
            if self.still_fails(&fewer, limits) {
                return Ok(Some(fewer));
            }
        }

        for (at, case) in cases.iter().enumerate() {
            for smaller in self.source.smaller(case, deadline) {
                if deadline.is_past() {
                    return Ok(None);
                }
                let Some(answered) = self.answer(smaller?)? else { continue };
                let mut changed = cases.to_vec();
                changed[at] = answered;
                if self.still_fails(&changed, limits) {
                    return Ok(Some(changed));
                }
            }
        }
        Ok(None)
    }

    /// Returns the case with the reference's quickest answer, or `None` if it is left out.
    fn answer(&self, case: TestCase) -> Result<Option<TestCase>, String> {
        let Some(reference) = self.reference else { return Ok(Some(case)) };
        let mut answered = reference.answer_in_batch(&[case], Deadline::Never);
        match answered.error {
            Some(blame) => Err(blame),
            None => Ok(answered.cases.pop()),
        }
    }

    fn still_fails(&self, cases: &[TestCase], limits: Limits) -> bool {
        self.run(cases, limits).verdict() == self.verdict
    }

    /// Runs the cases as one input, which is how they will be saved.
    fn run(&self, cases: &[TestCase], limits: Limits) -> Outcome {
        let joined = self.judge.setup.problem.input_kind.join(cases);
        self.judge.run_batch(&[&joined], limits).overall()
    }
}

fn bytes(cases: &[TestCase]) -> f64 {
    cases.iter().map(|case| case.input.len() as f64).sum()
}
