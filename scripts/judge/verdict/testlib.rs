//! What a checker and an interactor have in common. Each takes files as its arguments, and gives a
//! ruling by its exit status, as those written with testlib do.

use super::outcome::{Failure, Verdict};
use crate::compile::Program;
use crate::problem::{build, setup::Setup, source_file::SourceFile};
use crate::process::{FaultKind, Limits, Run};
use crate::support::escape::both_ends;
use std::path::Path;

const MAX_REASON_CHARACTERS: usize = 1000;
/// How testlib's reason starts for partial credit. Its exit status is then the credit, even 0.
const PARTIAL_CREDIT: &str = "partially correct";
/// testlib's exit status for a number of points, and how its reason then starts.
const POINTS: (i32, &str) = (7, "points ");

/// A line of Python's traceback starts so if the exception is a failed `assert`.
const FAILED_ASSERTION: &str = "\nAssertionError";

/// What a checker or an interactor made of a solution's output.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Right,
    /// The output is wrong, for the helper's reason. That may be empty.
    Wrong(String),
    /// The helper itself failed, so nothing is known about the output.
    Broken(String),
}

impl Ruling {
    /// Returns the failure that this ruling stands for, or `None` if the output is right.
    pub fn failure(&self) -> Option<Failure> {
        match self {
            Self::Right => None,
            Self::Wrong(reason) => Some(Failure::wrong_answer(reason)),
            Self::Broken(cause) => Some(Failure::new(Verdict::NotJudged, cause)),
        }
    }
}

/// A built checker or interactor.
pub struct TestlibHelper {
    /// What messages call it: "checker" or "interactor".
    role: &'static str,
    pub program: Program,
}

impl TestlibHelper {
    pub fn build(setup: &Setup, role: &'static str, file: &SourceFile) -> Result<Self, String> {
        let program = build::helper(&setup.workspace.builder, file)
            .map_err(|cause| format!("the {role} {cause}"))?;
        Ok(Self { role, program })
    }

    /// Reads the ruling from a run's exit status, and its reason from stderr or else stdout.
    pub fn ruling_of(&self, run: &Run, limits: Limits) -> Ruling {
        if let Some(fault) = run.fault(limits)
            && fault.kind != FaultKind::Crash
        {
            return self.broken(&fault.cause);
        }

        let printed = if run.stderr.trim_ascii().is_empty() { &run.stdout } else { &run.stderr };
        let printed = self.program.in_users_terms(printed);
        let reason = both_ends(printed.trim(), MAX_REASON_CHARACTERS);
        let exception = self.program.language.and_then(|language| language.spec().exception);
        let has_thrown = exception.is_some_and(|sign| printed.contains(sign));

        match run.usage.exit_code {
            Some(status) if is_partial_credit(status, &reason) => {
                Ruling::Wrong(format!("only partial credit: {reason}"))
            }
            Some(0) => Ruling::Right,
            Some(1 | 2) if !has_thrown => Ruling::Wrong(reason),
            Some(1) if printed.contains(FAILED_ASSERTION) => {
                Ruling::Wrong(both_ends(&assertion_first(&printed), MAX_REASON_CHARACTERS))
            }
            _ => self.broken(&format!("it ended with {}\n{reason}", run.usage.ending)),
        }
    }

    /// Returns the ruling that blames the helper itself.
    pub fn broken(&self, cause: &str) -> Ruling {
        Ruling::Broken(format!("the {} {} failed: {cause}", self.role, self.program.name))
    }
}

/// Writes one of a helper's files, and returns its path as an argument for the helper.
pub fn write_argument(path: &Path, contents: &[u8]) -> Result<String, String> {
    std::fs::write(path, contents)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path.display().to_string())
}

/// Rewrites the traceback of a failed `assert` as its message, and then its place.
fn assertion_first(traceback: &str) -> String {
    let (frames, message) = traceback.rsplit_once(FAILED_ASSERTION).unwrap_or_default();
    let message = message.strip_prefix(':').unwrap_or("an assertion does not hold");
    let last_frame = &frames[frames.rfind("  File ").unwrap_or(0)..];
    format!("{}\n{}", message.trim(), last_frame.trim())
}

/// Tells whether a helper ended as testlib does for less than full credit.
fn is_partial_credit(exit_status: i32, reason: &str) -> bool {
    let (points_status, points_word) = POINTS;
    reason.starts_with(PARTIAL_CREDIT)
        || (exit_status == points_status && reason.starts_with(points_word))
}

#[test]
fn the_word_points_means_partial_credit_only_with_its_exit_status() {
    assert!(is_partial_credit(7, "points 0.5"));
    assert!(is_partial_credit(0, "partially correct (0)"));
    assert!(!is_partial_credit(0, "points all lie on the hull"));
}
