//! A problem's generator: a program that is called as `gen SEED SIZE` and prints an input. When it
//! fails, it gets the blame.

use super::sizes::{Sweep, USUAL_SIZE, next_seed};
use super::{Drawn, InputRequest, InputSource, LazyCases, Seen};
use crate::compile::Program;
use crate::problem::build;
use crate::problem::input_kind::{InputKind, smaller_boards};
use crate::problem::settings::Settings;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::test_case::{GeneratorCall, Origin, TestCase, Workload};
use crate::process::{Limits, Runner, Task};
use crate::support::cli::name_option;
use crate::support::deadline::Deadline;
use crate::support::parallel;
use crate::support::random::Random;
use crate::support::terminal::{indent, progress, section};
use crate::support::text::MAX_INPUT_BYTES;

const USUAL_INPUTS: usize = 300;
const WORKLOAD_INPUTS: usize = 10;
/// Shrinking tries so many seeds at each smaller size.
const SEEDS_A_SIZE: usize = 10;

pub struct Generator {
    program: Program,
    runner: Runner,
    input_kind: InputKind,
    settings: Settings,
    seed: u64,
    planned: usize,
    sweep: Sweep,
    seen: Seen,
    repeats: usize,
}

/// What one call gave: an input, split into cases that the site could send, or the generator's
/// fault.
type Made = Result<Vec<TestCase>, String>;

impl Generator {
    /// Builds the generator that the request names, or else the problem's own, if it has one.
    pub fn find(setup: &Setup, request: &InputRequest) -> Result<Option<Self>, String> {
        let builder = &setup.workspace.builder;
        let file = match request.generator {
            Some(named) => SourceFile::at(named.as_ref()),
            None => setup.helpers.generator()?,
        };
        let built = match (file, request.generator) {
            (Some(file), _) => build::helper(builder, &file),
            (None, Some(command)) => builder.command(command).map_err(name_option("--gen")),
            (None, None) => return Ok(None),
        };
        let program = built.map_err(|cause| format!("the generator is at fault: {cause}"))?;

        let settings = setup.settings()?;
        let sizes = match request.size {
            Some(size) => size..=size,
            None => 1..=settings.largest_size.unwrap_or(USUAL_SIZE).min(USUAL_SIZE),
        };
        let planned = request.rounds.planned(USUAL_INPUTS, USUAL_INPUTS);
        Ok(Some(Self {
            runner: Runner::new(&program.executable),
            program,
            input_kind: setup.problem.input_kind,
            settings,
            seed: request.seed,
            planned,
            sweep: Sweep::new(request.seed, sizes, request.rounds.at_most(planned)),
            seen: Seen::default(),
            repeats: 0,
        }))
    }

    fn call(&self, seed: u64, size: usize) -> GeneratorCall {
        GeneratorCall { program: self.program.name.clone(), seed, size }
    }

    fn make_of_size(
        &self,
        seeds: &mut Random,
        size: usize,
        count: usize,
        deadline: Deadline,
    ) -> Made {
        let calls: Vec<_> = (0..count).map(|_| self.call(next_seed(seeds), size)).collect();
        let mut cases = Vec::new();
        for made in self.make(&calls, deadline) {
            cases.extend(made?);
        }
        Ok(cases)
    }

    /// Makes the calls side by side. Nothing after the first error is to be used.
    fn make(&self, calls: &[GeneratorCall], deadline: Deadline) -> Vec<Made> {
        // Two runs of a command might share a file.
        if self.program.language.is_none() {
            return self.make_in_turn(calls, deadline);
        }
        let share = calls.len().div_ceil(parallel::workers()).max(1);
        let shares: Vec<&[GeneratorCall]> = calls.chunks(share).collect();
        parallel::map(&shares, |share| self.make_in_turn(share, deadline)).concat()
    }

    /// Makes the calls up to the first that fails.
    fn make_in_turn(&self, calls: &[GeneratorCall], deadline: Deadline) -> Vec<Made> {
        let mut all = Vec::new();
        for call in calls {
            match self.run_one(call, deadline).and_then(|printed| self.cases_of(call, printed)) {
                Ok(cases) => all.push(Ok(cases)),
                Err(fault) => {
                    all.push(Err(call.blame(&fault)));
                    break;
                }
            }
        }
        all
    }

    fn run_one(&self, call: &GeneratorCall, deadline: Deadline) -> Result<Vec<u8>, String> {
        let arguments = [call.seed.to_string(), call.size.to_string()];
        let task = Task::new(&arguments, limits(deadline), MAX_INPUT_BYTES as usize);
        let run = self.runner.run_soonest(&task);
        let run = run.map_err(|error| format!("cannot be run: {error}"))?;
        if let Some(fault) = run.fault(limits(deadline)) {
            let stderr = section("stderr", &self.program.in_users_terms(&run.stderr));
            return Err(format!("{}\n{}", fault.cause, indent(&stderr)));
        }
        Ok(run.stdout)
    }

    fn cases_of(&self, call: &GeneratorCall, printed: Vec<u8>) -> Made {
        if printed.trim_ascii().is_empty() {
            return Err("printed nothing".into());
        }
        let mut case = TestCase::new(printed, self.settings.clone());
        case.origin = Origin::Generator(call.clone());
        self.input_kind.split(case).map_err(|cause| format!("printed bad input: {cause}"))
    }

    /// Makes some inputs of one size, and lists those shorter than `case`, the shortest first.
    fn shorter_of_size(
        &self,
        seeds: &mut Random,
        size: usize,
        case: &TestCase,
    ) -> Vec<Result<TestCase, String>> {
        progress(&format!("trying size {size}"));
        let mut cases = match self.make_of_size(seeds, size, SEEDS_A_SIZE, Deadline::Never) {
            Ok(cases) => cases,
            Err(blame) => return vec![Err(blame)],
        };
        cases.retain(|other| other.input.len() < case.input.len());
        cases.sort_by_key(|other| other.input.len());
        cases.into_iter().map(Ok).collect()
    }

    fn make_largest(&self, size: usize, deadline: Deadline) -> Result<TestCase, String> {
        let parts = self.make_of_size(&mut Random(self.seed), size, 1, deadline)?;
        Ok(TestCase { origin: Origin::Largest { size }, ..self.input_kind.join(&parts) })
    }
}

impl InputSource for Generator {
    fn draw(&mut self, count: usize, time_used: f64, deadline: Deadline) -> Drawn {
        let wanted = self.sweep.take(count, time_used);
        let calls: Vec<_> = wanted.into_iter().map(|(seed, size)| self.call(seed, size)).collect();

        let mut drawn = Drawn { rounds: calls.len(), ..Drawn::default() };
        for made in self.make(&calls, deadline) {
            match made {
                Ok(cases) => drawn.add(cases, &mut self.seen),
                Err(blame) => {
                    drawn.error = Some(blame);
                    break;
                }
            }
        }
        self.repeats += drawn.repeats;
        drawn
    }

    fn planned(&self) -> usize {
        self.planned
    }

    fn description(&self) -> Option<String> {
        Some(format!("the generator {}", self.program.name))
    }

    fn caveats(&self) -> Vec<String> {
        let distinct = self.sweep.made - self.repeats;
        if self.repeats > 0 && distinct <= self.sweep.sizes_made.len() {
            let caveat = "the generator seems to ignore its seed: each size gave only one input";
            return vec![caveat.into()];
        }
        self.sweep.caveat().into_iter().collect()
    }

    /// Boards are cut down. Of other inputs, only the generator can make a smaller one.
    fn smaller<'a>(&'a self, case: &'a TestCase, deadline: Deadline) -> LazyCases<'a> {
        if let InputKind::Boards(format) = self.input_kind {
            return Box::new(smaller_boards(format, case).map(Ok));
        }
        let Origin::Generator(call) = &case.origin else { return Box::new(std::iter::empty()) };

        // These seeds are a series of their own, so they do not depend on how far the search got.
        let mut seeds = Random(!self.seed);
        let sizes =
            (*self.sweep.sizes.start()..=call.size).take_while(move |_| !deadline.is_past());
        Box::new(sizes.flat_map(move |size| self.shorter_of_size(&mut seeds, size, case)))
    }

    fn workloads(&self, size: Option<usize>) -> Result<Vec<Workload>, String> {
        let size = size.or(self.settings.largest_size).unwrap_or(USUAL_SIZE);
        progress(&format!("making inputs of size {size}"));
        let cases =
            self.make_of_size(&mut Random(self.seed), size, WORKLOAD_INPUTS, Deadline::Never)?;
        Ok(vec![Workload { name: format!("size {size}"), cases, may_be_cut: true }])
    }

    fn largest(&self, deadline: Deadline) -> LazyCases<'_> {
        Box::new(
            self.settings
                .largest_size
                .into_iter()
                .map(move |size| self.make_largest(size, deadline)),
        )
    }
}

/// A generator's limits only stop a runaway.
fn limits(deadline: Deadline) -> Limits {
    Limits::default().relaxed().until(deadline)
}
