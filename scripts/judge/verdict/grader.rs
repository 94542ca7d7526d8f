//! Decides whether a program's answer to a case is right: by the problem's checker, or else by
//! comparing it with the expected one.

use super::answer::{self, OutputRules};
use super::checker::Checker;
use super::layout;
use super::outcome::{Failure, Outcome, RunResult};
use super::program_io::{Answer, Question};
use super::testlib::Ruling;
use crate::problem::run_mode::RunMode;
use crate::problem::setup::Setup;
use crate::problem::sites::Site;
use crate::problem::test_case::TestCase;

pub struct Grader {
    checker: Option<Checker>,
    site: &'static Site,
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
            site: problem.site,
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
                None => self.grade_layout(case, expected, run),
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

    /// Judges the white space of an output whose tokens are right, if that of `expected` is the
    /// site's. A brute's may be any, and a site that takes other answers has a checker of its own.
    fn grade_layout(&self, case: &TestCase, expected: &[u8], run: RunResult) -> Outcome {
        let is_sites_answer = case.path().is_some() || case.boards.is_some();
        let is_only_answer =
            !case.settings.has_several_answers && case.settings.matching.is_exact();
        if is_sites_answer
            && is_only_answer
            && let Some(failure) = layout::failure(self.site, expected, &run.output)
        {
            return Outcome::failed(failure, run);
        }
        Outcome::Right(run)
    }

    /// Rules on the report of an interactor that has accepted a dialogue. Only a checker can
    /// refuse it, and gets an empty answer file if the case has none.
    pub fn check_report(&self, case: &TestCase, report: &[u8]) -> Ruling {
        let Some(checker) = &self.checker else { return Ruling::Right };
        checker.check(&case.input, report, case.expected.as_deref().unwrap_or_default())
    }

    fn comparison(&self, case: &TestCase) -> OutputRules {
        let matching = case.settings.matching;
        let is_json = self.is_json || matching.any_order.is_some();
        OutputRules { matching, is_json, is_design: self.is_design }
    }
}
