//! Runs a program once, and turns a broken limit or a crash into a verdict.

use super::outcome::{Failure, Outcome, RunResult, Verdict};
use crate::compile::Program;
use crate::process::{Fault, FaultKind, Limits, Party, Run, Runner};
use crate::support::text::MAX_INPUT_BYTES;

/// How much more than the expected output a program may print.
const SPARE_OUTPUT_BYTES: usize = 16 << 20;
/// How much a program may print where no answer is known. It is the bound of any file that the tool
/// reads.
pub const MAX_OUTPUT_BYTES: usize = MAX_INPUT_BYTES as usize;

pub struct Executor {
    program: Program,
    runner: Runner,
    /// Whether the limits only stop a runaway, as for a program with checks built in.
    has_checks: bool,
}

impl Executor {
    pub fn new(program: &Program, has_checks: bool) -> Self {
        Self { runner: Runner::new(&program.executable), program: program.clone(), has_checks }
    }

    /// Runs the program on `input`. The error is the outcome of a run that did not end well.
    /// `expected_bytes` is the length of the right output, if that is known.
    pub fn run(
        &self,
        input: &[u8],
        expected_bytes: Option<usize>,
        limits: Limits,
    ) -> Result<RunResult, Box<Outcome>> {
        let max_output =
            expected_bytes.map_or(MAX_OUTPUT_BYTES, |bytes| bytes + SPARE_OUTPUT_BYTES);
        let run = self.runner.run(&[], input, limits, max_output).map_err(|error| {
            let cause = format!("cannot run {}: {error}", self.program.name);
            Outcome::not_run(Failure::new(Verdict::NotJudged, &cause))
        })?;

        let (result, failure) = self.assess(run, limits);
        let Some(mut failure) = failure else { return Ok(result) };
        if failure.verdict == Verdict::OutputLimit && expected_bytes.is_some() {
            failure.cause = format!("printed {} MiB more than expected", SPARE_OUTPUT_BYTES >> 20);
        }
        Err(Outcome::failed(failure, result).into())
    }

    /// Returns the program as one side of a dialogue.
    pub fn party(&self, limits: Limits) -> Party<'_> {
        let program = &self.program.executable;
        Party { program, arguments: &[], limits, max_output: MAX_OUTPUT_BYTES }
    }

    /// Returns what a run of the program printed and used, and its failure if it did not end well.
    pub fn assess(&self, run: Run, limits: Limits) -> (RunResult, Option<Failure>) {
        let stderr = self.program.in_users_terms(&run.stderr);
        let mut fault = run.fault(limits);
        if run.usage.exit_code != Some(0)
            && let Some(sign) = self.program.language.and_then(|it| it.spec().out_of_memory)
            && stderr.contains(sign)
        {
            fault = Some(Fault::of_memory(limits));
        }
        let failure = fault.map(|fault| self.failure(fault, &stderr));
        (RunResult { output: run.stdout, debug: None, stderr, usage: run.usage }, failure)
    }

    fn failure(&self, fault: Fault, stderr: &str) -> Failure {
        let cause = fault.cause;
        let mut failure = match fault.kind {
            FaultKind::Time | FaultKind::Memory if self.has_checks => {
                Failure::new(Verdict::NotJudged, &format!("stopped as a runaway, {cause}"))
            }
            FaultKind::Starved => Failure::new(Verdict::NotJudged, &cause),
            FaultKind::Time => Failure::new(Verdict::TimeLimit, &cause),
            FaultKind::Memory => Failure::new(Verdict::MemoryLimit, &cause),
            FaultKind::Output => {
                let cause = format!("printed over {} MiB", MAX_OUTPUT_BYTES >> 20);
                Failure::new(Verdict::OutputLimit, &cause)
            }
            FaultKind::Crash => match self.program.place_in(stderr) {
                Some(place) => Failure::new(Verdict::RuntimeError, &format!("at {place}, {cause}")),
                None => Failure::new(Verdict::RuntimeError, &cause),
            },
        };
        failure.notes.extend(fault.note);
        failure
    }
}
