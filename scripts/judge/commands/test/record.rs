//! One result of `judge test`. Both the text and the JSON are made from it.

use crate::cases::Case;
use crate::cli::Status;
use crate::diff;
use crate::escape::{cut, json, json_object, or_null, printable};
use crate::run::{Run, Verdict, show_memory};
use crate::terminal::{indent, paint};

#[derive(Clone, Copy)]
pub enum Outcome {
    Judged(Verdict),
    BuildFailed,
    /// There was no case, no expected answer, or no way to run it.
    NotJudged,
}

pub struct Record {
    binary: String,
    /// Its name and its path.
    case: Option<(String, String)>,
    pub outcome: Outcome,
    cause: String,
    /// Processor seconds and peak bytes.
    figures: Option<(f64, Option<u64>)>,
    /// The first tokens that differ: expected and actual.
    tokens: [Option<String>; 2],
    stderr: Option<String>,
    pub board: Option<usize>,
    pub explanation: String,
    pub rerun: Option<String>,
}

impl Record {
    pub fn new(binary: &str, case: Option<&Case>, outcome: Outcome, cause: String) -> Self {
        Self {
            binary: binary.to_string(),
            case: case.map(|case| (case.name(), case.input.display().to_string())),
            outcome,
            cause,
            figures: None,
            tokens: [None, None],
            stderr: None,
            board: None,
            explanation: String::new(),
            rerun: None,
        }
    }

    pub fn with_figures(mut self, run: &Run, expected: &str) -> Self {
        self.figures = Some((run.cpu_seconds, run.peak_bytes));
        self.stderr = (self.status() != Status::Fine).then(|| cut(&run.stderr, 4000));
        if let Outcome::Judged(Verdict::WrongAnswer) = self.outcome
            && let Some(first) = diff::differences(expected, &run.stdout).next()
        {
            self.tokens = [first.expected, first.actual].map(|token| Some(cut(token?, 200)));
        }
        self
    }

    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Judged(Verdict::Accepted) => Status::Fine,
            Outcome::Judged(_) => Status::Failed,
            Outcome::BuildFailed | Outcome::NotJudged => Status::Trouble,
        }
    }

    fn code(&self) -> &'static str {
        match self.outcome {
            Outcome::Judged(verdict) => verdict.code(),
            Outcome::BuildFailed => "CE",
            Outcome::NotJudged => "NJ",
        }
    }

    fn title(&self) -> String {
        let case = self.case.as_ref().map_or(String::new(), |(name, _)| format!(" {name}"));
        printable(&format!("{}{case}", self.binary))
    }

    pub fn line(&self) -> String {
        let code = paint(&format!("{:3}", self.code()), self.status() == Status::Fine);
        let (time, memory) = self.figures.map_or_else(Default::default, |(seconds, bytes)| {
            (format!("{:.1} ms", seconds * 1e3), show_memory(bytes))
        });
        format!("{code} {time:>9} {memory:>9}  {}", self.title())
    }

    pub fn details(&self) -> String {
        let mut cause = self.cause.lines().map(|line| printable(line) + "\n");
        let heading = paint(&format!("--- {}:", self.title()), false);
        let heading = format!("{heading} {}", cause.next().unwrap_or_default());
        let rerun = self.rerun.iter().map(|command| format!("rerun: {command}\n"));
        heading + &indent(&cause.chain([self.explanation.clone()]).chain(rerun).collect::<String>())
    }

    pub fn json(&self) -> String {
        let text = |value: Option<&String>| or_null(value.map(|text| json(text)));
        json_object(&[
            ("binary", json(&self.binary)),
            ("case", text(self.case.as_ref().map(|(name, _)| name))),
            ("path", text(self.case.as_ref().map(|(_, path)| path))),
            ("verdict", json(self.code())),
            ("cpu_ms", or_null(self.figures.map(|(seconds, _)| format!("{:.3}", seconds * 1e3)))),
            ("memory_bytes", or_null(self.figures.and_then(|(_, bytes)| bytes))),
            ("cause", text(Some(&self.cause).filter(|cause| !cause.is_empty()))),
            ("board", or_null(self.board)),
            ("expected", text(self.tokens[0].as_ref())),
            ("actual", text(self.tokens[1].as_ref())),
            ("stderr", text(self.stderr.as_ref())),
            ("rerun", text(self.rerun.as_ref())),
        ])
    }
}
