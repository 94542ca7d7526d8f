//! Turns a crash or a broken limit into a verdict.

use super::outcome::{Failure, RunResult, Verdict};
use crate::compile::Program;
use crate::process::{Fault, FaultKind, Limits, Run};
use crate::support::text::MAX_INPUT_BYTES;

/// How much a program may print where no answer is known. It is the bound of any file that the tool
/// reads.
pub const MAX_OUTPUT_BYTES: usize = MAX_INPUT_BYTES as usize;

/// Returns what a run printed and used, and its failure if it did not end well. Built-in checks
/// slow a program, so with `has_checks` its limits only stop a runaway.
pub fn assess(
    program: &Program,
    has_checks: bool,
    run: Run,
    limits: Limits,
) -> (RunResult, Option<Failure>) {
    let stderr = program.in_users_terms(&run.stderr);
    let mut fault = run.fault(limits);
    if run.usage.exit_code != Some(0)
        && let Some(sign) = program.language.and_then(|it| it.spec().out_of_memory)
        && stderr.contains(sign)
    {
        fault = Some(Fault::of_memory(limits));
    }
    let mut failure = fault.map(|fault| failure(program, has_checks, fault, &stderr));
    if failure.is_none() && run.lacks_output_file {
        failure = Some(Failure::wrong_answer("it wrote no output file"));
    }
    (RunResult { output: run.stdout, debug: None, stderr, usage: run.usage }, failure)
}

fn failure(program: &Program, has_checks: bool, fault: Fault, stderr: &str) -> Failure {
    let cause = fault.cause;
    let mut failure = match fault.kind {
        FaultKind::Time | FaultKind::Memory if has_checks => {
            Failure::new(Verdict::NotJudged, &format!("stopped as a runaway, {cause}"))
        }
        FaultKind::Starved => Failure::new(Verdict::NotJudged, &cause),
        FaultKind::Time => Failure::new(Verdict::TimeLimit, &cause),
        FaultKind::Memory => Failure::new(Verdict::MemoryLimit, &cause),
        FaultKind::Output => {
            let cause = format!("printed over {} MiB", MAX_OUTPUT_BYTES >> 20);
            Failure::new(Verdict::OutputLimit, &cause)
        }
        FaultKind::Crash => match program.place_in(stderr) {
            Some(place) => Failure::new(Verdict::RuntimeError, &format!("at {place}, {cause}")),
            None => Failure::new(Verdict::RuntimeError, &cause),
        },
    };
    failure.notes.extend(fault.note);
    failure
}
