//! Decides whether a program's answer to a case is right: by the problem's checker, or else by
//! comparing it with the expected one.

use super::answer::{self, Comparison};
use super::arbiter::Ruling;
use super::checker::Checker;
use super::feed::{Answer, Question};
use super::outcome::{Failure, Outcome};
use crate::problem::run_mode::RunMode;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;

pub struct Grader {
    checker: Option<Checker>,
    /// Whether answers are JSON values, as on LeetCode, and not tokens.
    is_json: bool,
    is_design: bool,
}

impl Grader {
    /// Builds the problem's checker, if it has one.
    pub fn new(setup: &Setup, mode: &RunMode) -> Result<Self, String> {
        let problem = &setup.problem;
        let is_leetcodes = mode.entry().is_some() || problem.site.calls_a_method;
        Ok(Self {
            checker: Checker::find(setup)?,
            // The oracle's answers are plain numbers, which must match exactly.
            is_json: is_leetcodes && !problem.input_kind.has_oracle(),
            is_design: mode.entry().is_some_and(|entry| entry.is_design),
        })
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn grade(&self, case: &TestCase, answer: Answer) -> Outcome {
        let Answer { question, run } = answer;
        let Some(expected) = &case.expected else { return Outcome::NotCompared(run) };
        let Some(checker) = &self.checker else {
            return match answer::compare(expected, &run.output, self.comparison(case)) {
                Some(mismatch) => Outcome::failed(Failure::of_mismatch(mismatch), run),
                None => Outcome::Right(run),
            };
        };

        let ruling = match &question {
            Question::Bytes(input) => checker.check(input, &run.output, expected),
            Question::Calls(calls) => checker.check_calls(calls, &run.output, expected),
        };
        match ruling.failure() {
            Some(failure) => Outcome::failed(failure, run),
            None => Outcome::Right(run),
        }
    }

    /// Rules on the report of an interactor that has accepted a dialogue. Only a checker can
    /// refuse it, and gets an empty answer file if the case has none.
    pub fn check_report(&self, case: &TestCase, report: &[u8]) -> Ruling {
        let Some(checker) = &self.checker else { return Ruling::Right };
        checker.check(&case.input, report, case.expected.as_deref().unwrap_or_default())
    }

    fn comparison(&self, case: &TestCase) -> Comparison {
        let matching = case.settings.matching;
        let is_json = self.is_json || matching.any_order.is_some();
        Comparison { matching, is_json, is_design: self.is_design }
    }
}
