//! One run: feeds a program its tasks, and holds what it gives to each one's answer.

use super::answer::{self, Comparison, tokens};
use super::checker::Checker;
use super::{Outcome, Verdict};
use crate::compile::Program;
use crate::languages::calls::{self, Call, Form, Replies, Shape};
use crate::languages::{Checks, entry::Entry};
use crate::problem::feed::{Entrant, Feed};
use crate::problem::{Problem, subject::Task};
use crate::run::{Fault, Limits, Run, Runner, Usage};
use crate::support::json;
use crate::support::text::{self, MAX_INPUT_BYTES};

/// How much more than the expected output a program may print.
const SPARE_OUTPUT_BYTES: usize = 16 << 20;
/// What a driver prints for a step, beside its result.
const REPLY_BYTES: usize = 32;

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

impl<'a> Judge<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        Entrant { program, feed }: Entrant,
    ) -> Result<Self, String> {
        if let Some(interactor) = problem.files_named("interactor")?.first() {
            return Err(format!(
                "interactive problems are not covered, and this one has {}",
                interactor.display()
            ));
        }
        let checker = problem
            .checker()?
            .map(|checker| Checker::new(checker, &problem.workspace.builder))
            .transpose()?;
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
        let (allowance, overrides) =
            (offer.map_or(1.0, |offer| offer.allowance), self.problem.overrides);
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
        each.pop().map_or(whole.clone(), |own| Outcome { usage: whole.usage, ..own })
    }

    /// They are one task, or `can_join`.
    pub fn together(&self, tasks: &[&Task], limits: Limits) -> Joint {
        let judged = match &self.feed {
            Feed::Calls(entry) => self.run_calls(entry, tasks, limits),
            _ => self.run_whole(tasks, limits),
        };
        let (whole, mut each) = judged.unwrap_or_else(|failed| (*failed, Vec::new()));
        if let Some(first) = each.first_mut() {
            // Which task they came from is not known.
            (first.debug, first.stderr) = (whole.debug.clone(), whole.stderr.clone());
        }
        let failure = each.iter().find(|own| !own.is_accepted());
        Joint {
            whole: failure
                .map_or(whole.clone(), |own| Outcome { usage: whole.usage, ..own.clone() }),
            each,
        }
    }

    fn run_whole(
        &self,
        tasks: &[&Task],
        limits: Limits,
    ) -> Result<(Outcome, Vec<Outcome>), Box<Outcome>> {
        let Task { mut input, boards, .. } = self.problem.subject.join(tasks.iter().copied());
        if let (Feed::Boards, None) = (&self.feed, boards)
            && let Some(Ok(rewritten)) = self.problem.subject.rewrite(&input)
        {
            input = rewritten.into();
        }
        let mut whole = self.run(&input, tasks, 0, limits);
        let is_aligned = tasks.len() == 1 || Some(tokens(&whole.output).count()) == boards;
        if !whole.is_accepted() {
            return Err(whole.into());
        } else if !is_aligned {
            return Err(whole.failing(Verdict::WrongAnswer, "wrong answer".into()).into());
        }
        let output = std::mem::take(&mut whole.output);
        let mut answers = tokens(&output);
        let judge = |task: &&Task| {
            let (input, output) = match tasks {
                [_] => (&input, output.clone()),
                _ => (
                    &task.input,
                    answers.by_ref().take(task.units()).collect::<Vec<_>>().join(&b'\n'),
                ),
            };
            self.decide(
                task,
                Outcome { output, usage: whole.usage.clone(), ..Outcome::default() },
                input,
                &[],
            )
        };
        let each = tasks.iter().map(judge).collect();
        Ok((whole, each))
    }

    fn run_calls(
        &self,
        entry: &Entry,
        tasks: &[&Task],
        limits: Limits,
    ) -> Result<(Outcome, Vec<Outcome>), Box<Outcome>> {
        let mut input = String::new();
        let calls: Result<Vec<_>, _> =
            tasks.iter().map(|task| self.write_calls(entry, task, &mut input)).collect();
        let calls = calls.map_err(|cause| Outcome::default().with_bad_input(&cause))?;
        let steps: usize = calls.iter().flatten().map(Call::steps).sum();
        let mut whole =
            self.run(input.as_bytes(), tasks, steps * REPLY_BYTES + input.len(), limits);
        let mut replies =
            Replies::read(&String::from_utf8_lossy(&std::mem::take(&mut whole.output)));
        whole.debug = Some(std::mem::take(&mut replies.debug));
        match (&replies.misfit, &replies.no_answer, entry.why_not_covered()) {
            (Some(cause), ..) => return Err(whole.with_bad_input(cause).into()),
            (_, Some(cause), _) => {
                return Err(whole
                    .failing(Verdict::WrongAnswer, format!("wrong answer: {cause}"))
                    .into());
            }
            (.., Some(note)) if whole.verdict == Verdict::RuntimeError => {
                return Err(whole.failing(Verdict::NotJudged, note).into());
            }
            _ if !whole.is_accepted() => return Err(whole.into()),
            _ => {}
        }
        let mut each = Vec::new();
        for (task, calls) in tasks.iter().zip(&calls) {
            let Some(results) =
                calls.iter().map(|call| replies.take(call)).collect::<Option<Vec<_>>>()
            else {
                let cause = "wrong answer: the program ended before the method returned";
                return Err(whole.failing(Verdict::WrongAnswer, cause.into()).into());
            };
            let seconds: f64 = results.iter().map(|(seconds, _)| seconds).sum();
            let usage = whole.usage.clone().map(|all| Usage {
                cpu_seconds: seconds.min(all.seconds()),
                waited_seconds: 0.0,
                ..all
            });
            let output =
                results.into_iter().flat_map(|(_, result)| (result + "\n").into_bytes()).collect();
            let outcome =
                Outcome { output, usage, debug: Some(String::new()), ..Outcome::default() };
            each.push(self.decide(task, outcome, &task.input, calls));
        }
        Ok((whole, each))
    }

    /// The case's own answers tell how many calls it holds. Without them, the problem's sample does.
    fn write_calls(
        &self,
        entry: &Entry,
        task: &Task,
        to: &mut String,
    ) -> Result<Vec<Call>, String> {
        let rewritten = task
            .boards
            .is_none()
            .then(|| self.problem.subject.rewrite(&task.input))
            .flatten()
            .transpose()?;
        if rewritten.is_some() || task.boards.is_some() {
            let (boards, shape) = (
                rewritten.unwrap_or_else(|| text::decode(&task.input)),
                Shape { arity: 1, form: Form::Single },
            );
            return Ok(boards
                .split_inclusive('\n')
                .map(|board| calls::write_plain(entry, board.into(), shape, to))
                .collect());
        }
        let (input, expected) = (
            json::saved_text(&task.input),
            json::saved_text(task.expected.as_deref().unwrap_or_default()),
        );
        let values = json::values(&input).map_err(|cause| {
            format!("{cause}\nnote: `judge add` makes a case of a pasted example")
        })?;
        if values.is_empty() {
            return Err("the input is empty".into());
        } else if entry.is_design {
            return values
                .chunks(2)
                .map(|two_lines| calls::write_design(entry, two_lines, to))
                .collect();
        }
        let usual = self.problem.sample().shape;
        let shape = Shape::of(&values, &json::values(&expected).unwrap_or_default())
            .or(usual.filter(|usual| values.len().is_multiple_of(usual.arity)))
            .unwrap_or(Shape {
                arity: values.len(),
                form: usual.map_or(Form::Unknown, |usual| usual.form),
            });
        Ok(values
            .chunks(shape.arity)
            .map(|call| calls::write_plain(entry, json::lines(call), shape, to))
            .collect())
    }

    /// How the run ended, whatever it printed.
    fn run(&self, input: &[u8], tasks: &[&Task], drivers_bytes: usize, limits: Limits) -> Outcome {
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
    fn decide(&self, task: &Task, mut outcome: Outcome, input: &[u8], calls: &[Call]) -> Outcome {
        let Some(expected) = &task.expected else { return outcome };
        let reason = match &self.checker {
            Some(checker) if calls.is_empty() => checker.check(input, &outcome.output, expected),
            Some(checker) => checker.check_calls(calls, &outcome.output, expected),
            None => {
                let (matching, has_boards) =
                    (task.rules.matching, self.problem.subject.has_boards());
                let is_json = !has_boards && (self.is_method() || self.problem.site.calls_a_method)
                    || matching.any_order.is_some();
                let is_design = self.feed.entry().is_some_and(|entry| entry.is_design);
                outcome.mismatch = answer::compare(
                    expected,
                    &outcome.output,
                    Comparison { matching, is_json, is_design },
                );
                Ok(outcome.mismatch.as_ref().map(|_| String::new()))
            }
        };
        match reason {
            Ok(None) => outcome,
            Ok(Some(reason)) => outcome.failing(
                Verdict::WrongAnswer,
                format!("wrong answer: {reason}").trim_end_matches([':', ' ']).into(),
            ),
            Err(cause) => outcome.failing(Verdict::NotJudged, cause),
        }
    }
}
