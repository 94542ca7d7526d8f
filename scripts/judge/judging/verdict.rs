//! How a run ended.

use super::answer::Mismatch;
use crate::run::Usage;
use crate::support::status::Status;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    BuildFailed,
    /// Something other than the solution is missing or at fault.
    NotJudged,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::BuildFailed => "CE",
            Self::NotJudged => "NJ",
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Fine,
            Self::BuildFailed | Self::NotJudged => Status::Trouble,
            _ => Status::Failed,
        }
    }
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Why it failed, in a few words.
    pub cause: String,
    /// What is judged: stdout, or a line of JSON for each call.
    pub output: Vec<u8>,
    /// What a method printed. `None` for a whole program.
    pub debug: Option<String>,
    pub stderr: String,
    pub mismatch: Option<Mismatch>,
    /// `None` if the program was not run.
    pub usage: Option<Usage>,
}

/// The start of the cause, where the input is at fault.
const BAD_INPUT: &str = "bad input: ";

impl Outcome {
    pub fn without_run(verdict: Verdict, cause: String) -> Self {
        Self { verdict, cause, ..Self::default() }
    }

    pub fn failing(self, verdict: Verdict, cause: String) -> Self {
        Self { verdict, cause, ..self }
    }

    /// `reason` may be empty.
    pub fn wrong(self, reason: &str) -> Self {
        let colon = if reason.is_empty() { "" } else { ": " };
        self.failing(Verdict::WrongAnswer, format!("wrong answer{colon}{reason}"))
    }

    pub fn with_bad_input(self, cause: &str) -> Self {
        self.failing(Verdict::NotJudged, format!("{BAD_INPUT}{cause}"))
    }

    pub fn has_bad_input(&self) -> bool {
        self.verdict == Verdict::NotJudged && self.cause.starts_with(BAD_INPUT)
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn seconds(&self) -> f64 {
        self.usage.as_ref().map_or(0.0, Usage::seconds)
    }

    pub fn cpu_seconds(&self) -> f64 {
        self.usage.as_ref().map_or(0.0, |usage| usage.cpu_seconds)
    }
}
