//! Counts what a search has tried, and keeps the warnings about it.

use crate::problem::limits::Purpose;
use crate::support::terminal::count;
use crate::verdict::batch::CaseResult;
use crate::verdict::judge::Judge;
use crate::verdict::outcome::Outcome;

/// What a search has been through, apart from any failure.
#[derive(Default)]
pub struct Coverage {
    /// How many distinct boards or inputs were run, and how many of their answers were compared.
    pub run: usize,
    pub compared: usize,
    /// How many of those that were run are large, and how long they took to make and to try.
    pub large: usize,
    pub large_seconds: f64,
    /// How many of the large ones are of the largest size.
    pub largest: usize,
    /// Whether time ran out before the last of the large inputs.
    pub(super) lacks_large: bool,
    /// How many of the source's rounds of small inputs are done, with those that were repeats.
    pub(super) rounds: usize,
    /// How many generated inputs had come before, and were left out.
    pub repeats: usize,
    /// How many stored cases gave no verdict.
    pub(super) stored_not_judged: usize,
    /// The slowest input that did not fail, of those that took longer than the usual limit.
    slowest: Option<SlowInput>,
    /// The warning about a failed overflow check, where the judge has no such checks.
    pub(super) overflow: Option<String>,
}

struct SlowInput {
    name: String,
    seconds: f64,
    usual_limit: f64,
}

impl Coverage {
    /// Lists what passed, but might not pass on the real judge.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(SlowInput { name, seconds, usual_limit }) = &self.slowest {
            warnings.push(format!(
                "it may be too slow: {seconds:.1} s on {name}\nThe judge's limit is not known, \
                 and the usual one is {usual_limit} s."
            ));
        }
        warnings.extend(self.overflow.clone());
        if self.stored_not_judged > 0 {
            let cases = count(self.stored_not_judged, "stored case");
            warnings.push(format!("{cases} could not be judged: `judge test` says why"));
        }
        warnings
    }

    /// Says in a sentence what was left out of the `planned` rounds and the large inputs.
    pub fn shortfall(&self, planned: usize) -> Option<String> {
        let mut left_out = Vec::new();
        if self.rounds < planned {
            left_out.push(format!("{} of the {planned} planned", planned - self.rounds));
        }
        if self.lacks_large {
            let which = if self.largest == 0 { "the largest inputs" } else { "some large inputs" };
            left_out.push(which.into());
        }

        if !left_out.is_empty() {
            Some(format!("Lack of time left out {}.", left_out.join(", and ")))
        } else if self.run - self.large < planned {
            Some(format!("The rest of the {planned} planned gave nothing new."))
        } else {
            None
        }
    }

    /// Tells whether an input has passed that took longer than the usual limit.
    pub fn looks_slow(&self) -> bool {
        self.slowest.is_some()
    }

    pub(super) fn add(&mut self, judge: &Judge, result: &CaseResult) {
        // Cases that fail only together have been counted one by one.
        if result.batch_fault.is_some() {
            return;
        }
        let case = result.case();
        self.run += case.units();
        if !matches!(result.outcome, Outcome::NotCompared(_)) {
            self.compared += case.units();
        }
        if result.outcome.has_passed() {
            self.add_time(judge, result);
        }
    }

    /// Notes how long an input took that passed, or was cut off.
    pub(super) fn add_time(&mut self, judge: &Judge, result: &CaseResult) {
        let case = result.case();
        let seconds = result.outcome.seconds();
        let usual_limit = judge.limits.of_case(case, Purpose::Usual).seconds;
        let slowest_so_far = self.slowest.as_ref().map_or(usual_limit, |slow| slow.seconds);
        if seconds > slowest_so_far && !judge.limits.has_checks {
            self.slowest = Some(SlowInput { name: case.name(), seconds, usual_limit });
        }
    }
}
