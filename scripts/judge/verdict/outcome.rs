//! What a run produced, and what was made of it.

use super::answer::Mismatch;
use crate::problem::test_case::{Origin, TestCase};
use crate::process::Usage;
use crate::support::status::Status;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    /// The tokens are right, but not the lines and spaces between them.
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    BuildFailed,
    /// Something other than the solution is missing or at fault.
    NotJudged,
    /// Nothing is at fault, but it is not known whether the site would find fault with this run.
    InDoubt,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::BuildFailed => "CE",
            Self::NotJudged | Self::InDoubt => "NJ",
        }
    }

    /// Returns the tool's exit status for this verdict.
    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Success,
            Self::BuildFailed | Self::NotJudged | Self::InDoubt => Status::Error,
            _ => Status::Failed,
        }
    }
}

/// What a program printed and used. It says nothing about whether that is right.
#[derive(Clone, Default)]
pub struct RunResult {
    /// What is judged: stdout, or a line of JSON for each call.
    pub output: Vec<u8>,
    /// What a class printed beside its results. `None` for a whole program.
    pub debug: Option<String>,
    pub stderr: String,
    pub usage: Usage,
}

/// Why a case did not pass.
#[derive(Clone)]
pub struct Failure {
    /// Any verdict but `Accepted`.
    pub verdict: Verdict,
    /// What happened, on one line.
    pub cause: String,
    /// Further lines: a checker's or a compiler's own words, and hints.
    pub notes: Vec<String>,
    pub evidence: Evidence,
}

/// What other code needs to know about a failure, beyond its verdict.
#[derive(Clone)]
pub enum Evidence {
    None,
    /// The output differs from the expected one in these places.
    Mismatch(Box<Mismatch>),
    /// The input does not fit the solution, so whatever made the input is at fault.
    BadInput,
    /// The output was one side of a dialogue, whose end is among the notes.
    Dialogue,
}

impl Failure {
    /// Makes a failure of a message for people, which may have several lines.
    pub fn new(verdict: Verdict, message: &str) -> Self {
        let mut lines = message.lines().map(String::from);
        let cause = lines.next().unwrap_or_default();
        Self { verdict, cause, notes: lines.collect(), evidence: Evidence::None }
    }

    /// Makes a wrong answer. `reason` may be empty.
    pub fn wrong_answer(reason: &str) -> Self {
        let colon = if reason.is_empty() { "" } else { ": " };
        Self::new(Verdict::WrongAnswer, &format!("wrong answer{colon}{reason}"))
    }

    pub fn of_mismatch(mismatch: Mismatch) -> Self {
        Self { evidence: Evidence::Mismatch(mismatch.into()), ..Self::wrong_answer("") }
    }

    pub fn bad_input(cause: &str) -> Self {
        let failure = Self::new(Verdict::NotJudged, &format!("bad input: {cause}"));
        Self { evidence: Evidence::BadInput, ..failure }
    }

    /// Makes it NJ, and keeps all that shows what happened.
    pub fn in_doubt(self) -> Self {
        Self { verdict: Verdict::InDoubt, cause: format!("not judged: {}", self.cause), ..self }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn mismatch(&self) -> Option<&Mismatch> {
        match &self.evidence {
            Evidence::Mismatch(mismatch) => Some(mismatch),
            _ => None,
        }
    }

    pub fn is_bad_input(&self) -> bool {
        matches!(self.evidence, Evidence::BadInput)
    }

    /// Returns a message that blames the generator, if one made `case` and that input is bad.
    /// `details` show the failure and the input.
    pub fn blame_generator(&self, case: &TestCase, details: &str) -> Option<String> {
        match &case.origin {
            Origin::Generator(call) if self.is_bad_input() => {
                Some(call.blame(&format!("printed {details}")))
            }
            _ => None,
        }
    }

    pub fn is_of_dialogue(&self) -> bool {
        matches!(self.evidence, Evidence::Dialogue)
    }

    /// Returns the cause with the notes below it.
    pub fn message(&self) -> String {
        let notes: String = self.notes.iter().map(|note| format!("\n{note}")).collect();
        format!("{}{notes}", self.cause)
    }
}

/// The judgement of one run.
#[derive(Clone)]
pub enum Outcome {
    /// The output was compared and is right, or an interactor has accepted it.
    Right(RunResult),
    /// The run ended well, but there was no answer to compare its output with.
    NotCompared(RunResult),
    /// `run` is `None` if the program was never started.
    Failed { failure: Box<Failure>, run: Option<RunResult> },
}

impl Outcome {
    pub fn failed(failure: Failure, run: RunResult) -> Self {
        Self::Failed { failure: failure.into(), run: Some(run) }
    }

    pub fn not_run(failure: Failure) -> Self {
        Self::Failed { failure: failure.into(), run: None }
    }

    /// Returns the same run, judged as `failure`.
    pub fn overruled(&self, failure: Failure) -> Self {
        Self::Failed { failure: failure.into(), run: self.run().cloned() }
    }

    pub fn run(&self) -> Option<&RunResult> {
        match self {
            Self::Right(run) | Self::NotCompared(run) => Some(run),
            Self::Failed { run, .. } => run.as_ref(),
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut RunResult> {
        match self {
            Self::Right(run) | Self::NotCompared(run) => Some(run),
            Self::Failed { run, .. } => run.as_mut(),
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed { failure, .. } => Some(failure),
            _ => None,
        }
    }

    /// Tells whether no fault was found. The output may be right, not compared, or in doubt.
    pub fn has_passed(&self) -> bool {
        matches!(self.verdict(), Verdict::Accepted | Verdict::InDoubt)
    }

    pub fn verdict(&self) -> Verdict {
        self.failure().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    pub fn output(&self) -> &[u8] {
        self.run().map_or(&[], |run| &run.output)
    }

    /// Returns the time that counts against the limit: on the processor, and asleep.
    pub fn seconds(&self) -> f64 {
        self.run().map_or(0.0, |run| run.usage.seconds())
    }

    pub fn cpu_seconds(&self) -> f64 {
        self.run().map_or(0.0, |run| run.usage.cpu_seconds)
    }
}
