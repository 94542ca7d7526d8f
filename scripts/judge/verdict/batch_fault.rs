//! Finds out why a class fails some cases in one process, though it passes each of them alone.

use super::judge::Judge;
use super::outcome::{Failure, Outcome, Verdict};
use crate::problem::limit_policy::Purpose;
use crate::problem::test_case::TestCase;
use crate::process::Limits;

/// This many runs of single cases must pass before a failure is put down to state between calls.
const RETRIES: usize = 8;

/// A fault of the solution that no single case shows reliably.
#[derive(Clone, Copy)]
pub enum BatchFault {
    StateLeftOver,
    ResultVaries,
}

impl BatchFault {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::StateLeftOver => {
                "state is left over from an earlier call: each passes alone, but LeetCode runs all \
                 in one process"
            }
            Self::ResultVaries => "the result varies from run to run, so it passes only sometimes",
        }
    }
}

pub enum Diagnosis<'c> {
    /// The cases only needed more time than one of them may take.
    Harmless,
    /// The cases are too many for one process, which is no fault. A leak earns a warning.
    TooManyCases { warning: Option<String> },
    /// The solution is to blame. `cases` end with the one that `outcome` is about.
    Fault { fault: BatchFault, cases: Vec<&'c TestCase>, outcome: Box<Outcome> },
}

/// Runs the batch a second time, under `limits` that allow for its size, and weighs the evidence.
/// `first_outcome` is how it failed the first time.
pub fn diagnose<'c>(
    judge: &Judge,
    batch: &[&'c TestCase],
    first_outcome: Outcome,
    limits: Limits,
) -> Diagnosis<'c> {
    let second_run = judge.run_batch(batch, limits);
    let second_outcome = second_run.overall();
    let Some(failure) = second_outcome.failure() else {
        return diagnose_passing_batch(batch, &first_outcome);
    };

    // A right solution can pass the limit on memory or output only because the batch is large: the
    // driver keeps every input and result in the solution's process. That is no fault.
    if failure.verdict == Verdict::MemoryLimit {
        let warning = format!(
            "warning: {} calls of {} in one process are {}. If it leaks, LeetCode may see that too.",
            batch.len(),
            judge.name(),
            failure.cause
        );
        return Diagnosis::TooManyCases { warning: Some(warning) };
    }
    if matches!(failure.verdict, Verdict::OutputLimit | Verdict::NotJudged) {
        return Diagnosis::TooManyCases { warning: None };
    }

    // A case that passed alone once may have been lucky. If the whole process failed, as by a
    // crash, no case is known to be the culprit, and the first ones are tried in its place.
    let culprit = second_run.first_failed();
    let suspects = culprit.map_or(batch, |at| &batch[at..=at]);
    for &case in suspects.iter().cycle().take(RETRIES) {
        let outcome = judge.run_one(case, Purpose::Verdict);
        if !outcome.has_passed() {
            return blame(BatchFault::ResultVaries, &[case], outcome);
        }
    }

    match culprit {
        // The first call has none before it to leave any state.
        Some(0) => blame(BatchFault::ResultVaries, &batch[..1], second_outcome),
        Some(at) => blame(BatchFault::StateLeftOver, &batch[..=at], second_outcome),
        None => blame(BatchFault::StateLeftOver, batch, second_outcome),
    }
}

/// Explains a batch that failed once and then passed. More time mends a broken limit, but it cannot
/// have mended a wrong answer or a crash.
fn diagnose_passing_batch<'c>(batch: &[&'c TestCase], first_outcome: &Outcome) -> Diagnosis<'c> {
    let Some(failure) = first_outcome.failure() else { return Diagnosis::Harmless };
    if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Diagnosis::Harmless;
    }
    // A report would show a diff against the last case, which may not be the one that was wrong. So
    // the failure keeps only its words.
    let failure = Failure::new(failure.verdict, &failure.message());
    blame(BatchFault::ResultVaries, batch, first_outcome.overruled(failure))
}

fn blame<'c>(fault: BatchFault, cases: &[&'c TestCase], outcome: Outcome) -> Diagnosis<'c> {
    Diagnosis::Fault { fault, cases: cases.to_vec(), outcome: outcome.into() }
}
