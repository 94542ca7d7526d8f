//! Judges one solution of one problem, a process at a time.

use super::answer::{self, OutputRules};
use super::checker::Checker;
use super::crash_or_limit::{MAX_OUTPUT_BYTES, assess};
use super::doubt;
use super::interactor::Interactor;
use super::layout;
use super::outcome::{Failure, Outcome, RunResult, Verdict};
use super::program_io::{self, Feed, SPARE_OUTPUT_BYTES};
use crate::languages::return_type;
use crate::problem::build::BuiltSolution;
use crate::problem::limit_policy::{LimitPolicy, Purpose};
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::{Limits, Run, Runner, run_pass_through};
use std::io::{self, Read};

pub struct Judge<'a> {
    pub setup: &'a Setup<'a>,
    pub solution: BuiltSolution,
    pub limits: LimitPolicy,
    runner: Runner,
    /// Whether a case may pass in a fork, whose time and memory are not those of a fresh process.
    pub may_fork: bool,
    /// In an interactive problem, the interactor has the checker.
    checker: Option<Checker>,
    interactor: Option<Interactor>,
}

/// What came of several cases in one process.
pub enum BatchOutcome {
    /// The process itself failed, or its dialogue did, so no case has an outcome of its own.
    Broke(Outcome),
    /// The process ended well, and each case's answer was graded.
    Finished { process: RunResult, per_case: Vec<Outcome> },
}

impl BatchOutcome {
    /// Returns one outcome for all cases, with the figures of the whole process. It is the first
    /// failure, or else the first doubt, if there is any.
    pub fn overall(&self) -> Outcome {
        let (process, per_case) = match self {
            Self::Broke(outcome) => return outcome.clone(),
            Self::Finished { process, per_case } => (process, per_case),
        };
        let first_doubt = || per_case.iter().position(|it| it.verdict() == Verdict::InDoubt);
        let mut overall = match self.first_failed().or_else(first_doubt) {
            Some(at) => per_case[at].clone(),
            None if per_case.len() == 1 => per_case[0].clone(),
            None => Outcome::NotCompared(process.clone()),
        };
        if let Some(run) = overall.run_mut() {
            run.usage = process.usage.clone();
        }
        overall
    }

    /// Returns the index of the first case that failed in a process that ended well.
    pub fn first_failed(&self) -> Option<usize> {
        let Self::Finished { per_case, .. } = self else { return None };
        per_case.iter().position(|outcome| !outcome.has_passed())
    }
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a Setup<'a>, solution: BuiltSolution) -> Result<Self, String> {
        let interactor = Interactor::find(setup)?;
        if interactor.is_some() && solution.mode.entry().is_some() {
            let name = &solution.program.name;
            return Err(format!(
                "{name} is a class: only a whole program can talk to an interactor"
            ));
        }

        let checker = if interactor.is_some() { None } else { Checker::find(setup)? };
        let limits = LimitPolicy::new(setup.problem.site, &solution.program, setup.flags);
        let runner = Runner::new(&solution.program.executable);
        Ok(Self { setup, solution, limits, runner, may_fork: false, checker, interactor })
    }

    pub fn name(&self) -> &str {
        &self.solution.program.name
    }

    /// Tells whether the solution is a class, whose site also gives one process many cases.
    pub fn is_class(&self) -> bool {
        self.solution.mode.entry().is_some()
    }

    /// Tells whether the solution is a method that is declared to return a 32-bit integer.
    pub fn returns_32_bits(&self) -> bool {
        let Some(entry) = self.solution.mode.entry() else { return false };
        !entry.is_design && return_type::is_32_bit(&entry.methods[0])
    }

    /// Tells whether the solution is a shell command. Nothing is known of one: two runs at once
    /// might share a file, and it might not survive more input than its site sends.
    pub fn is_command(&self) -> bool {
        self.solution.program.language.is_none()
    }

    /// Returns a warning if the site might mind the white space of an output that has passed.
    pub fn doubt_on_layout(&self, case: &TestCase, outcome: &Outcome) -> Option<String> {
        if outcome.failure().is_some() || self.checker.is_some() || self.is_interactive() {
            return None;
        }
        let site = self.setup.problem.site;
        let doubt = layout::doubt(site, case.expected.as_ref()?, outcome.output())?;
        let (site, case) = (site.name, case.name());
        Some(format!("{site} may find fault with the presentation: in {case}, {doubt}"))
    }

    /// Tells whether the solution talks to an interactor, so that a case needs no answer.
    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Tells whether one process can be given all of these cases.
    pub fn can_batch(&self, cases: &[&TestCase]) -> bool {
        if self.is_interactive() {
            return false;
        }
        self.is_class() || cases.iter().all(|case| case.boards.is_some())
    }

    /// Judges one case in a process of its own, under the limits for that purpose.
    pub fn run_one(&self, case: &TestCase, purpose: Purpose) -> Outcome {
        self.run_batch(&[case], self.limits.of_case(case, purpose)).overall()
    }

    /// Does what `run_one` does, but gives a class only the time of its calls, as in a batch.
    pub fn run_one_without_start_up(
        &self,
        case: &TestCase,
        limits: Limits,
        may_fork: bool,
    ) -> Outcome {
        match self.run_process(&[case], limits, may_fork) {
            BatchOutcome::Broke(outcome) => outcome,
            BatchOutcome::Finished { mut per_case, .. } => per_case.remove(0),
        }
    }

    /// Judges cases in one process. There must be just one, or else `can_batch` must allow them.
    pub fn run_batch(&self, cases: &[&TestCase], limits: Limits) -> BatchOutcome {
        self.run_process(cases, limits, self.may_fork)
    }

    /// What fails in a fork is judged again in a fresh process.
    fn run_process(&self, cases: &[&TestCase], limits: Limits, may_fork: bool) -> BatchOutcome {
        if let Some(interactor) = &self.interactor {
            let program = &self.solution.program;
            return match interactor.judge(program, self.limits.has_checks, cases[0], limits) {
                Outcome::Right(run) => BatchOutcome::Finished {
                    process: run.clone(),
                    per_case: vec![Outcome::Right(run)],
                },
                failed => BatchOutcome::Broke(failed),
            };
        }

        let feed = match Feed::new(self.setup, &self.solution, cases) {
            Ok(feed) => feed,
            Err(failure) => return BatchOutcome::Broke(Outcome::not_run(failure)),
        };
        let task = feed.task(limits);
        if may_fork && let Some(run) = self.runner.try_fork(&task) {
            let forked = self.grade(&feed, cases, self.outcome_of(Ok(run), &feed, limits));
            if forked.overall().has_passed() {
                return forked;
            }
        }
        self.grade(&feed, cases, self.outcome_of(self.runner.run(&task), &feed, limits))
    }

    /// Shares the `outcome` of one process out among its cases, and judges each one's answer.
    fn grade(&self, feed: &Feed, cases: &[&TestCase], outcome: Outcome) -> BatchOutcome {
        let shared = match self.solution.mode.entry() {
            Some(entry) => program_io::share_replies(entry, feed, outcome),
            None => program_io::share_lines(cases, outcome),
        };
        let (process, mut shares) = match shared {
            Ok(shared) => shared,
            Err(outcome) => return BatchOutcome::Broke(*outcome),
        };
        // It is not known which case the debug output and stderr came from, so the first gets them.
        if let Some(first) = shares.first_mut() {
            first.debug = process.debug.clone();
            first.stderr = process.stderr.clone();
        }

        let mut per_case = Vec::new();
        for (at, share) in shares.into_iter().enumerate() {
            per_case.push(match self.find_fault(feed, cases, at, &share.output) {
                Some(failure) => Outcome::failed(feed.with_note_on_files(failure), share),
                None if cases[at].expected.is_some() => Outcome::Right(share),
                None => Outcome::NotCompared(share),
            });
        }
        BatchOutcome::Finished { process, per_case }
    }

    /// Runs a whole program whose input flows in as it comes, so that a person can talk to it. Each
    /// piece of its stdout goes to `on_output`, and nothing is compared.
    pub fn run_live(
        &self,
        input: impl Read + Send + 'static,
        on_output: impl FnMut(&[u8]),
    ) -> Result<Outcome, String> {
        let program = &self.solution.program;
        let case = TestCase::new(Vec::new(), self.setup.settings()?);
        let limits = self.limits.of_case(&case, Purpose::Verdict);
        let run = run_pass_through(&program.executable, limits, MAX_OUTPUT_BYTES, input, on_output)
            .map_err(|error| format!("cannot run {}: {error}", program.name))?;

        Ok(match assess(program, self.limits.has_checks, run, limits) {
            (result, Some(failure)) => Outcome::failed(failure, result),
            (result, None) => Outcome::NotCompared(result),
        })
    }

    /// Tells how a process ended, and compares nothing.
    fn outcome_of(&self, run: io::Result<Run>, feed: &Feed, limits: Limits) -> Outcome {
        let run = match run {
            Ok(run) => run,
            Err(error) => {
                let cause = format!("cannot run {}: {error}", self.name());
                return Outcome::not_run(Failure::new(Verdict::NotJudged, &cause));
            }
        };

        let (result, failure) = assess(&self.solution.program, self.limits.has_checks, run, limits);
        let Some(mut failure) = failure else { return Outcome::NotCompared(result) };
        if failure.verdict == Verdict::OutputLimit && feed.expected_bytes.is_some() {
            failure.cause = format!("printed {} MiB more than expected", SPARE_OUTPUT_BYTES >> 20);
        }
        Outcome::failed(feed.with_note_on_files(failure), result)
    }

    /// Holds the output of `cases[at]` to the checker, or else to the expected answer. A case with
    /// no answer shows no fault.
    fn find_fault(
        &self,
        feed: &Feed,
        cases: &[&TestCase],
        at: usize,
        output: &[u8],
    ) -> Option<Failure> {
        let case = cases[at];
        let expected = case.expected.as_ref()?;
        if let Some(checker) = &self.checker {
            // A checker must be given what the solution was really given.
            let ruling = match feed.calls.get(at) {
                Some(calls) => checker.check_calls(calls, output, expected),
                None if cases.len() == 1 => checker.check(&feed.input, output, expected),
                None => checker.check(&case.input, output, expected),
            };
            return ruling.failure();
        }
        let failure = match answer::compare(expected, output, self.output_rules(case)) {
            Some(mismatch) => Failure::of_mismatch(mismatch),
            None => self.layout_failure(case, expected, output)?,
        };
        Some(doubt::of_answer(failure, &case.settings, expected, output))
    }

    /// White space counts only if that of the answer is the site's. A brute's may be any, and a
    /// site that forgives anything else has a checker of its own.
    fn layout_failure(&self, case: &TestCase, expected: &[u8], output: &[u8]) -> Option<Failure> {
        let is_sites_answer = case.path().is_some() || case.boards.is_some();
        if is_sites_answer && case.settings.matching.is_exact() {
            return layout::failure(self.setup.problem.site, expected, output);
        }
        None
    }

    fn output_rules(&self, case: &TestCase) -> OutputRules {
        let problem = &self.setup.problem;
        let matching = case.settings.matching;
        // The oracle's answers are plain numbers, which must match exactly.
        let is_leetcodes =
            (self.is_class() || problem.site.calls_a_method) && !problem.input_kind.has_oracle();
        OutputRules {
            matching,
            is_json: is_leetcodes || matching.any_order.is_some(),
            is_design: self.solution.mode.entry().is_some_and(|entry| entry.is_design),
        }
    }
}
