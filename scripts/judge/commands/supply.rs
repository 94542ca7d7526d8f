//! Where new inputs and their answers come from. When one of these fails, it gets the blame.

use super::explain;
use crate::build;
use crate::limits::Limits;
use crate::problem::{Input, Problem, Task};
use crate::puzzle::{generate::Random, oracle};
use crate::terminal::indent;
use crate::verdict::Judge;
use crate::workspace::Solution;
use std::ffi::OsStr;

pub const LARGEST_SIZE: usize = 100;

/// A program that is called as `gen SEED SIZE` and prints an input.
pub struct Generator<'a> {
    judge: Judge<'a>,
    seeds: Random,
}

impl<'a> Generator<'a> {
    /// The source file or command that is `named`, or else the problem's own, if it has one.
    pub fn find(
        problem: &'a Problem,
        named: Option<&OsStr>,
        seed: u64,
    ) -> Result<Option<Self>, String> {
        let file =
            named.map_or_else(|| problem.helper("gen"), |word| Ok(Solution::at(word.as_ref())))?;
        let program = match (file, named) {
            (Some(file), _) => build::helper(problem.workspace, &file).map_err(String::from),
            (None, Some(command)) => build::command(problem.workspace, command),
            (None, None) => return Ok(None),
        };
        let program = program.map_err(|cause| format!("the generator is at fault: {cause}"))?;
        Ok(Some(Self { judge: Judge::new(problem, program)?, seeds: Random(seed) }))
    }

    /// The next input, or for the box puzzle each of its boards.
    pub fn make(&mut self, size: usize) -> Result<Vec<Input>, String> {
        let seed = self.seeds.below(1 << 31); // So that C's `atoi` can read it.
        let arguments = [seed.to_string(), size.to_string()];
        let outcome = self.judge.run(&arguments, &[], None, Limits::DEFAULT.roomy());
        let blame = |cause: &str| {
            let (name, stderr) = (&self.judge.program.name, indent(&explain::asides(&outcome)));
            format!("the generator is at fault: `{name} {seed} {size}` {cause}\n{stderr}")
        };
        match self.judge.problem.format {
            _ if !outcome.is_accepted() => Err(blame(&outcome.cause)),
            _ if outcome.output.trim().is_empty() => Err(blame("printed nothing")),
            None => Ok(vec![Input::Text(outcome.output.into_bytes())]),
            Some(format) => {
                let boards = format.read(outcome.output.as_bytes());
                let boards =
                    boards.map_err(|cause| blame(&format!("printed bad input: {cause}")))?;
                Ok(boards.into_iter().map(Input::Board).collect())
            }
        }
    }
}

/// What gives the expected answers.
pub enum Reference<'a> {
    Oracle,
    Program(Box<Judge<'a>>, Limits),
}

impl<'a> Reference<'a> {
    /// The solution that is `named`, or else the oracle, or else the problem's brute, if it has
    /// one.
    pub fn find(problem: &'a Problem, named: Option<Solution>) -> Result<Option<Self>, String> {
        if named.is_none() && problem.format.is_some() {
            return Ok(Some(Self::Oracle));
        }
        let Some(file) = named.or_else(|| problem.brute()) else { return Ok(None) };
        let blame = |error| format!("the reference is at fault: {}", String::from(error));
        let judge = Judge::new(problem, build::solution(problem, &file).map_err(blame)?)?;
        let limits = judge.limits()?.roomy();
        Ok(Some(Self::Program(judge.into(), limits)))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Oracle => "the oracle",
            Self::Program(judge, _) => &judge.program.name,
        }
    }

    pub fn answer(&mut self, input: Input) -> Result<Task, String> {
        let task = Task { input, expected: String::new() };
        let expected = match self {
            Self::Oracle => format!(
                "{}\n",
                oracle::answer(task.board().expect("only boards come to the oracle"))
            ),
            Self::Program(judge, limits) => {
                let (input, _) = judge.problem.join(std::slice::from_ref(&task), 1);
                let outcome = judge.stored(&input, None, *limits);
                if !outcome.is_accepted() {
                    let shown = explain::input_section(&input);
                    let (name, shown) =
                        (&judge.program.name, indent(&(shown + &explain::asides(&outcome))));
                    return Err(format!("the reference {name} failed: {}\n{shown}", outcome.cause));
                }
                outcome.output
            }
        };
        Ok(Task { expected, ..task })
    }

    pub fn answer_all(&mut self, inputs: Vec<Input>) -> Result<Vec<Task>, String> {
        inputs.into_iter().map(|input| self.answer(input)).collect()
    }
}
