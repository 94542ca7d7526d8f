//! Runs a whole program whose input and output flow as they come, so that a person can talk to it.

use super::crash_or_limit::{Executor, MAX_OUTPUT_BYTES};
use super::outcome::Outcome;
use crate::compile::Program;
use crate::problem::limits::{LimitPolicy, Purpose};
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::run_pass_through;
use std::io::Read;

/// Runs `program` under the problem's limits, and hands each piece of its stdout to `on_output`.
/// Neither a checker nor an interactor takes part.
pub fn run(
    setup: &Setup,
    program: &Program,
    input: impl Read + Send + 'static,
    on_output: impl FnMut(&[u8]),
) -> Result<Outcome, String> {
    let policy = LimitPolicy::new(setup.problem.site, program, setup.flags);
    let limits = policy.of_case(&TestCase::new(Vec::new(), setup.settings()?), Purpose::Verdict);
    let run = run_pass_through(&program.executable, limits, MAX_OUTPUT_BYTES, input, on_output)
        .map_err(|error| format!("cannot run {}: {error}", program.name))?;

    Ok(match Executor::new(program, policy.has_checks).assess(run, limits) {
        (result, Some(failure)) => Outcome::failed(failure, result),
        (result, None) => Outcome::NotCompared(result),
    })
}
