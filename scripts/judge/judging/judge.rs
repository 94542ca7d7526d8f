//! One run: feeds a program its tasks, and holds what it gives to each one's answer.

use super::answer::{self, Comparison, tokens};
use super::checker::Checker;
use super::{Outcome, Verdict, method};
use crate::compile::Program;
use crate::languages::{Checks, calls::Call};
use crate::problem::feed::{Entrant, Feed};
use crate::problem::{Problem, limits::Matching, subject::Task};
use crate::run::{Fault, Limits, Run, Runner};
use crate::support::text::MAX_INPUT_BYTES;

/// How much more than the expected output a program may print.
const SPARE_OUTPUT_BYTES: usize = 16 << 20;

/// One program on one problem.
pub struct Judge<'a> {
    pub problem: &'a Problem<'a>,
    pub program: Program,
    feed: Feed,
    runner: Runner,
    checker: Option<Checker>,
}

/// Several tasks in one process.
pub struct Joint {
    /// With the first failure, if there is any.
    pub whole: Outcome,
    /// One for each task, or none if the run itself failed.
    pub each: Vec<Outcome>,
}

impl Joint {
    pub(super) fn failed(whole: Outcome) -> Self {
        Self { whole, each: Vec::new() }
    }
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem<'a>, entrant: Entrant) -> Result<Self, String> {
        if let Some(interactor) = problem.files_named("interactor")?.first() {
            let cause = "interactive problems are not covered, and this one has";
            return Err(format!("{cause} {}", interactor.display()));
        }
        let (Entrant { program, feed }, builder) = (entrant, &problem.workspace.builder);
        let checker = problem.checker()?.map(|built| Checker::new(built, builder)).transpose()?;
        Ok(Self { problem, runner: Runner::new(&program.executable), program, feed, checker })
    }

    /// Whether the real judge, too, gives one process many tasks.
    pub fn is_method(&self) -> bool {
        self.feed.entry().is_some()
    }

    pub fn can_join(&self, tasks: &[&Task]) -> bool {
        self.is_method() || tasks.iter().all(|task| task.boards.is_some())
    }

    /// The task's own, with the site's allowance for the language, unless the flags say otherwise.
    pub fn limits(&self, task: &Task) -> Limits {
        let offer = self.program.language.and_then(|language| self.problem.site.offer(language));
        let allowance = offer.map_or(1.0, |offer| offer.allowance);
        let overrides = self.problem.overrides;
        let mut limits = task.rules.limits;
        limits.seconds = overrides.seconds.unwrap_or(allowance * limits.seconds);
        limits.mebibytes = overrides.mebibytes.unwrap_or(allowance * limits.mebibytes);
        // Sanitizers take several times a program's own memory.
        if self.is_unlimited() {
            Limits { mebibytes: 4.0 * limits.mebibytes, ..limits }.roomy()
        } else {
            limits
        }
    }

    /// With checks built in, limits only stop a runaway.
    fn is_unlimited(&self) -> bool {
        self.problem.overrides.is_debug || self.program.checks != Checks::None
    }

    pub fn alone(&self, task: &Task, limits: Limits) -> Outcome {
        let Joint { whole, mut each } = self.together(&[task], limits);
        let Some(own) = each.pop() else { return whole };
        Outcome { usage: whole.usage, ..own }
    }

    /// They are one task, or `can_join`.
    pub fn together(&self, tasks: &[&Task], limits: Limits) -> Joint {
        let Joint { whole, mut each } = match &self.feed {
            Feed::Calls(entry) => method::run(self, entry, tasks, limits),
            _ => self.run_whole(tasks, limits),
        };
        if let Some(first) = each.first_mut() {
            // Which task they came from is not known.
            (first.debug, first.stderr) = (whole.debug.clone(), whole.stderr.clone());
        }
        match each.iter().find(|own| !own.is_accepted()) {
            Some(wrong) => Joint { whole: Outcome { usage: whole.usage, ..wrong.clone() }, each },
            None => Joint { whole, each },
        }
    }

    fn run_whole(&self, tasks: &[&Task], limits: Limits) -> Joint {
        let Task { mut input, boards, .. } = self.problem.subject.join(tasks.iter().copied());
        if let (Feed::Boards, None) = (&self.feed, boards)
            && let Some(Ok(rewritten)) = self.problem.subject.rewrite(&input)
        {
            input = rewritten.into();
        }
        let mut whole = self.run(&input, tasks, 0, limits);
        let is_aligned = tasks.len() == 1 || Some(tokens(&whole.output).count()) == boards;
        if !whole.is_accepted() {
            return Joint::failed(whole);
        } else if !is_aligned {
            return Joint::failed(whole.wrong(""));
        }
        let output = std::mem::take(&mut whole.output);
        let with = |output| Outcome { output, usage: whole.usage.clone(), ..Outcome::default() };
        if let [only] = tasks {
            return Joint { each: vec![self.decide(only, with(output), &input, &[])], whole };
        }
        let mut answers = tokens(&output);
        let judge_its_boards = |task: &&Task| {
            let own: Vec<_> = answers.by_ref().take(task.units()).collect();
            self.decide(task, with(own.join(&b'\n')), &task.input, &[])
        };
        Joint { each: tasks.iter().map(judge_its_boards).collect(), whole }
    }

    /// How the run ended, whatever it printed.
    pub(super) fn run(
        &self,
        input: &[u8],
        tasks: &[&Task],
        drivers_bytes: usize,
        limits: Limits,
    ) -> Outcome {
        // With no answer to go by, the bound is that of any file that the tool reads.
        let expected_bytes: Option<usize> =
            tasks.iter().map(|task| Some(task.expected.as_ref()?.len())).sum();
        let most_output = expected_bytes
            .map_or(MAX_INPUT_BYTES as usize, |bytes| bytes + drivers_bytes + SPARE_OUTPUT_BYTES);
        let run = match self.runner.run(&[], input, limits, most_output) {
            Ok(run) => run,
            Err(error) => {
                return Outcome::without_run(
                    Verdict::NotJudged,
                    format!("cannot run {}: {error}", self.program.name),
                );
            }
        };
        let stderr = self.program.in_users_terms(&run.stderr);
        let (verdict, cause) = match run.fault(limits) {
            None => (Verdict::Accepted, String::new()),
            Some((Fault::Time | Fault::Memory, cause)) if self.is_unlimited() => {
                (Verdict::NotJudged, format!("stopped as a runaway, {cause}"))
            }
            Some((Fault::Time, cause)) => (Verdict::TimeLimit, cause),
            Some((Fault::Memory, cause)) => (Verdict::MemoryLimit, cause),
            Some((Fault::Output, _)) => {
                (Verdict::OutputLimit, "printed 16 MiB more than expected".into())
            }
            Some((Fault::Crash, cause)) => match self.program.place_in(&stderr) {
                Some(place) => (Verdict::RuntimeError, format!("at {place}, {cause}")),
                None => (Verdict::RuntimeError, cause),
            },
        };
        let Run { stdout: output, usage, .. } = run;
        Outcome { verdict, cause, output, stderr, usage: Some(usage), ..Outcome::default() }
    }

    /// Holds the output to the task's answer.
    pub(super) fn decide(
        &self,
        task: &Task,
        mut outcome: Outcome,
        input: &[u8],
        calls: &[Call],
    ) -> Outcome {
        let Some(expected) = &task.expected else { return outcome };
        let reason = match &self.checker {
            Some(checker) if calls.is_empty() => checker.check(input, &outcome.output, expected),
            Some(checker) => checker.check_calls(calls, &outcome.output, expected),
            None => {
                let comparison = self.comparison(task.rules.matching);
                outcome.mismatch = answer::compare(expected, &outcome.output, comparison);
                Ok(outcome.mismatch.as_ref().map(|_| String::new()))
            }
        };
        match reason {
            Ok(None) => outcome,
            Ok(Some(reason)) => outcome.wrong(&reason),
            Err(cause) => outcome.failing(Verdict::NotJudged, cause),
        }
    }

    fn comparison(&self, matching: Matching) -> Comparison {
        let is_leetcodes = self.is_method() || self.problem.site.calls_a_method;
        let is_json = is_leetcodes && !self.problem.subject.has_boards();
        let is_design = self.feed.entry().is_some_and(|entry| entry.is_design);
        Comparison { matching, is_json: is_json || matching.any_order.is_some(), is_design }
    }
}
