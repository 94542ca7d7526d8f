//! A problem's generator: a program that is called as `gen SEED SIZE` and prints an input. When it
//! fails, it gets the blame.

use super::Problem;
use super::limits::Rules;
use super::subject::{Subject, Task};
use super::workspace::Solution;
use crate::compile::Program;
use crate::languages::RUN_END;
use crate::puzzle::generate::Random;
use crate::run::{Limits, Runner};
use crate::support::escape::section;
use crate::support::terminal::indent;
use crate::support::text::MAX_INPUT_BYTES;
use crate::support::{hash, parallel};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::hash::Hash;

/// The greatest SIZE that a brute is expected to manage.
pub const USUAL_SIZE: usize = 100;
/// So many pairs of arguments fit on any system's command line.
const MOST_AT_ONCE: usize = 500;

pub struct Generator {
    program: Program,
    runner: Runner,
    many: Option<Runner>,
    seeds: Random,
    subject: Subject,
    rules: Rules,
}

/// Tells repeats from new inputs.
#[derive(Default)]
pub struct Seen(HashSet<u64>);

impl Seen {
    /// To bound its memory, it learns no more inputs after this many.
    const MOST: usize = 1 << 22;

    pub fn is_new(&mut self, input: impl Hash) -> bool {
        if self.0.len() < Self::MOST {
            self.0.insert(hash(input))
        } else {
            !self.0.contains(&hash(input))
        }
    }
}

impl Generator {
    /// The source file or command that is `named`, or else the problem's own, if it has one.
    pub fn find(
        problem: &Problem,
        named: Option<&OsStr>,
        seed: u64,
    ) -> Result<Option<Self>, String> {
        let file =
            named.map_or_else(|| problem.helper("gen"), |word| Ok(Solution::at(word.as_ref())))?;
        let program = match (file, named) {
            (Some(file), _) => problem.build_helper(&file),
            (None, Some(command)) => problem.workspace.builder.command(command),
            (None, None) => return Ok(None),
        };
        let program = program.map_err(|cause| format!("the generator is at fault: {cause}"))?;
        let runner = Runner::new(&program.executable);
        let many = program.many.as_ref().map(Runner::new);
        Ok(Some(Self {
            program,
            runner,
            many,
            seeds: Random(seed),
            subject: problem.subject,
            rules: problem.rules(None)?,
        }))
    }

    /// Starts another series of seeds.
    pub fn reseed(&mut self, seed: u64) {
        self.seeds = Random(seed);
    }

    /// An input of each size, as tasks that the judge could send. The first error ends the list.
    pub fn make(&mut self, sizes: &[usize]) -> Vec<Result<Vec<Task>, String>> {
        // C's `atoi` can read such a seed.
        let calls: Vec<_> = sizes
            .iter()
            .map(|size| [self.seeds.below(1 << 31).to_string(), size.to_string()])
            .collect();
        let workers = if self.program.language.is_some() { parallel::workers() } else { 1 };
        let shares: Vec<_> =
            calls.chunks(calls.len().div_ceil(workers).clamp(1, MOST_AT_ONCE)).collect();
        let made = match workers {
            1 => shares.iter().map(|share| self.make_share(share)).collect(),
            _ => parallel::map(&shares, |share| self.make_share(share)),
        };
        let mut made: Vec<_> = made.into_iter().flatten().collect();
        made.truncate(made.iter().position(Result::is_err).map_or(usize::MAX, |failed| failed + 1));
        made
    }

    pub fn make_all(&mut self, sizes: &[usize]) -> Result<Vec<Task>, String> {
        Ok(self.make(sizes).into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// What one start of the interpreter leaves undone is run alone, and only that earns blame.
    fn make_share(&self, calls: &[[String; 2]]) -> Vec<Result<Vec<Task>, String>> {
        let (limits, most) = (Limits::default().roomy(), MAX_INPUT_BYTES as usize);
        let run = self
            .many
            .as_ref()
            .filter(|_| calls.len() > 1)
            .and_then(|many| many.run(calls.as_flattened(), &[], limits, most).ok());
        let mut rest = run.as_ref().map_or(&[][..], |run| &run.stdout);
        let mut made = Vec::new();
        for call in calls {
            let name = format!("`{} {}`", self.program.name, call.join(" "));
            let input =
                match rest.windows(RUN_END.len()).position(|window| window == RUN_END.as_bytes()) {
                    Some(end) => {
                        let input = rest[..end].to_vec();
                        rest = &rest[end + RUN_END.len()..];
                        Ok(input)
                    }
                    None => self.run_alone(call, limits),
                };
            let tasks = input.and_then(|input| match input.trim_ascii() {
                [] => Err("printed nothing".into()),
                _ => {
                    let task =
                        Task { name: name.clone(), input, rules: self.rules, ..Task::default() };
                    self.subject.split(task).map_err(|cause| format!("printed bad input: {cause}"))
                }
            });
            made.push(tasks.map_err(|cause| blame(&name, &cause)));
            if made.last().is_some_and(Result::is_err) {
                break;
            }
        }
        made
    }

    fn run_alone(&self, call: &[String], limits: Limits) -> Result<Vec<u8>, String> {
        let run = self
            .runner
            .run(call, &[], limits, MAX_INPUT_BYTES as usize)
            .map_err(|e| format!("cannot be run: {e}"))?;
        match run.fault(limits) {
            None => Ok(run.stdout),
            Some((_, cause)) => Err(format!(
                "{cause}\n{}",
                indent(&section("stderr", &self.program.in_users_terms(&run.stderr)))
            )),
        }
    }
}

fn blame(call: &str, cause: &str) -> String {
    format!("the generator is at fault: {call} {cause}")
}

/// The message for a task that a program could not read, if the generator made it.
pub fn blame_for(task: &Task, is_unreadable: bool, cause: &str) -> Option<String> {
    (is_unreadable && !task.name.is_empty()).then(|| blame(&task.name, &format!("printed {cause}")))
}

/// The SIZE with which the generator made a task. It ends the task's name.
pub fn size_of(task: &Task) -> usize {
    let size = task.name.trim_end_matches('`').rsplit(' ').next();
    size.and_then(|size| size.parse().ok()).unwrap_or(0)
}
