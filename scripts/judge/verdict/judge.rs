//! Judges one solution of one problem, a process at a time.

use super::crash_or_limit::Executor;
use super::grader::Grader;
use super::interactor::Interactor;
use super::layout;
use super::outcome::{Outcome, RunResult};
use super::program_io::{self, Fed};
use crate::languages::return_type;
use crate::problem::build::BuiltSolution;
use crate::problem::limits::{LimitPolicy, Purpose};
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::Limits;

pub struct Judge<'a> {
    pub setup: &'a Setup<'a>,
    pub solution: BuiltSolution,
    pub limits: LimitPolicy,
    executor: Executor,
    grader: Grader,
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
    /// failure, if there is any.
    pub fn overall(&self) -> Outcome {
        let (process, per_case) = match self {
            Self::Broke(outcome) => return outcome.clone(),
            Self::Finished { process, per_case } => (process, per_case),
        };
        let mut overall = match self.first_failed() {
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

        let limits = LimitPolicy::new(setup.problem.site, &solution.program, setup.flags);
        let executor = Executor::new(&solution.program, limits.has_checks);
        let grader = Grader::new(setup, &solution.mode)?;
        Ok(Self { setup, solution, limits, executor, grader, interactor })
    }

    pub fn name(&self) -> &str {
        &self.solution.program.name
    }

    /// Tells whether the solution is a class, whose real judge also gives one process many cases.
    pub fn is_class(&self) -> bool {
        self.solution.mode.entry().is_some()
    }

    /// Tells whether the solution is a method that is declared to return a 32-bit integer.
    pub fn returns_32_bits(&self) -> bool {
        let Some(entry) = self.solution.mode.entry() else { return false };
        !entry.is_design && return_type::is_32_bit(&entry.methods[0])
    }

    /// Tells whether the solution is a shell command. Nothing is known of one: two runs at once
    /// might share a file, and it might not survive more input than its judge sends.
    pub fn is_command(&self) -> bool {
        self.solution.program.language.is_none()
    }

    /// Returns a warning if the site might mind the white space of an output that has passed.
    pub fn doubt_on_layout(&self, case: &TestCase, outcome: &Outcome) -> Option<String> {
        if !outcome.has_passed() || self.grader.has_checker() || self.is_interactive() {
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
    pub fn run_one_without_start_up(&self, case: &TestCase, limits: Limits) -> Outcome {
        match self.run_batch(&[case], limits) {
            BatchOutcome::Broke(outcome) => outcome,
            BatchOutcome::Finished { mut per_case, .. } => per_case.remove(0),
        }
    }

    /// Judges cases in one process. There must be just one, or else `can_batch` must allow them.
    pub fn run_batch(&self, cases: &[&TestCase], limits: Limits) -> BatchOutcome {
        if let Some(interactor) = &self.interactor {
            return match interactor.judge(&self.executor, &self.grader, cases[0], limits) {
                Outcome::Right(run) => BatchOutcome::Finished {
                    process: run.clone(),
                    per_case: vec![Outcome::Right(run)],
                },
                failed => BatchOutcome::Broke(failed),
            };
        }

        let Fed { process, mut answers } = match self.feed(cases, limits) {
            Ok(fed) => fed,
            Err(outcome) => return BatchOutcome::Broke(*outcome),
        };
        // It is not known which case the debug output and stderr came from, so the first gets them.
        if let Some(first) = answers.first_mut() {
            first.run.debug = process.debug.clone();
            first.run.stderr = process.stderr.clone();
        }

        let mut per_case = Vec::new();
        for (case, answer) in cases.iter().zip(answers) {
            per_case.push(self.grader.grade(case, answer));
        }
        BatchOutcome::Finished { process, per_case }
    }

    fn feed(&self, cases: &[&TestCase], limits: Limits) -> Result<Fed, Box<Outcome>> {
        if let Some(entry) = self.solution.mode.entry() {
            return program_io::to_class(&self.executor, self.setup, entry, cases, limits);
        }
        let input_kind = self.setup.problem.input_kind;
        program_io::to_program(&self.executor, input_kind, &self.solution, cases, limits)
    }
}
