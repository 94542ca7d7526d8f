//! What gives the expected answers. When it fails, it gets the blame.

use super::Judge;
use crate::problem::workspace::Solution;
use crate::problem::{Problem, generator, subject::Subject, subject::Task};
use crate::support::escape::section;
use crate::support::{parallel, terminal::indent};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub enum Reference<'a> {
    Oracle(Subject),
    Program {
        judge: Box<Judge<'a>>,
        /// It may take far longer than the problem's limit.
        is_patient: bool,
    },
}

impl<'a> Reference<'a> {
    /// The solution that is `named`, or else the oracle, or else the problem's brute, if it has
    /// one.
    pub fn find(
        problem: &'a Problem,
        named: Option<Solution>,
        is_patient: bool,
    ) -> Result<Option<Self>, String> {
        if named.is_none() && problem.subject.has_boards() {
            return Ok(Some(Self::Oracle(problem.subject)));
        }
        let Some(file) = named.or_else(|| problem.brute()) else { return Ok(None) };
        let built = problem
            .build(&file)
            .map_err(|error| format!("the reference is at fault: {}", String::from(error)))?;
        Ok(Some(Self::Program { judge: Judge::new(problem, built)?.into(), is_patient }))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Oracle(_) => "the oracle",
            Self::Program { judge, .. } => &judge.program.name,
        }
    }

    /// A program gets a process for each task, so that no state of its own can spoil an answer.
    pub fn answer(&self, task: &Task) -> Result<Task, String> {
        let mut task = Task { expected: None, ..task.clone() };
        let (judge, is_patient) = match self {
            Self::Oracle(subject) => {
                return Ok(Task { expected: subject.answer(&task.input).map(Into::into), ..task });
            }
            Self::Program { judge, is_patient } => (judge, *is_patient),
        };
        let limits = judge.limits(&task);
        let outcome = judge.alone(&task, if is_patient { limits.roomy() } else { limits });
        if outcome.is_accepted() {
            task.expected = Some(outcome.output);
            return Ok(task);
        }
        let streams =
            [("input", &*String::from_utf8_lossy(&task.input)), ("stderr", &outcome.stderr)];
        let shown = indent(&streams.map(|(title, text)| section(title, text)).concat());
        let cause = format!("{}\n{shown}", outcome.cause);
        let own_fault = || format!("the reference {} failed: {cause}", self.name());
        Err(generator::blame_for(&task, outcome.has_bad_input(), &cause).unwrap_or_else(own_fault))
    }

    /// Side by side. The list ends with the first error, or early, at the deadline.
    pub fn answer_each(
        &self,
        tasks: &[Task],
        deadline: Option<Instant>,
    ) -> Vec<Result<Task, String>> {
        let is_over = AtomicBool::new(false);
        let answered = parallel::map(tasks, |task| {
            let answered = (!is_over.load(Ordering::Relaxed)).then(|| self.answer(task))?;
            is_over.fetch_or(
                answered.is_err() || deadline.is_some_and(|end| Instant::now() > end),
                Ordering::Relaxed,
            );
            Some(answered)
        });
        answered.into_iter().map_while(|answered| answered).collect()
    }

    pub fn answer_all(&self, tasks: &[Task]) -> Result<Vec<Task>, String> {
        self.answer_each(tasks, None).into_iter().collect()
    }
}
