//! Counts the inputs that a search has tried, and notes the slowest.

use crate::problem::limit_policy::Purpose;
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
    pub lacks_large: bool,
    /// How many of the source's rounds of small inputs are done, with those that were repeats.
    pub rounds: usize,
    /// How many generated inputs had come before, and were left out.
    pub repeats: usize,
    /// How many were left out, as invalid or as not known to be valid.
    pub left_out: usize,
    /// How many stored cases gave no verdict.
    pub stored_not_judged: usize,
    /// The slowest input that did not fail, of those that took longer than the usual limit.
    pub slowest: Option<SlowInput>,
    /// The panic and the input of a failed overflow check, which the site does not make.
    pub overflow: Option<String>,
}

pub struct SlowInput {
    pub name: String,
    pub seconds: f64,
    pub usual_limit: f64,
}

impl Coverage {
    pub fn tried(&self) -> usize {
        self.run + self.left_out
    }

    pub fn add(&mut self, judge: &Judge, result: &CaseResult) {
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
    pub fn add_time(&mut self, judge: &Judge, result: &CaseResult) {
        let case = result.case();
        let seconds = result.outcome.seconds();
        let usual_limit = judge.limits.of_case(case, Purpose::Usual).seconds;
        let slowest_so_far = self.slowest.as_ref().map_or(usual_limit, |slow| slow.seconds);
        if seconds > slowest_so_far && !judge.limits.has_checks {
            self.slowest = Some(SlowInput { name: case.name(), seconds, usual_limit });
        }
    }
}
