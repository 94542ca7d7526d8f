//! One result of `judge test`. Both the text and the JSON are made from it.

use crate::cases::Case;
use crate::escape::{both_ends, cut, json, json_object, or_null, printable};
use crate::run::show_memory;
use crate::terminal::{indent, paint};
use crate::verdict::{Outcome, Verdict};

pub struct Record {
    pub solution: String,
    /// `None` if it is about all cases.
    pub case: Option<Case>,
    pub verdict: Verdict,
    pub cause: String,
    /// Processor seconds and peak bytes.
    figures: Option<(f64, Option<u64>)>,
    /// Processor time and time asleep.
    pub seconds: f64,
    /// The first tokens that differ: expected and actual.
    tokens: [Option<String>; 2],
    stderr: Option<String>,
    pub input_bytes: usize,
    pub board: Option<usize>,
    /// Of a failure, how it failed. Of a pass, what it printed beside its answer.
    pub explanation: String,
    pub rerun: Option<String>,
}

impl Record {
    pub fn new(solution: &str, case: Option<&Case>, outcome: &Outcome) -> Self {
        let first = outcome.mismatch.as_ref().map(|mismatch| &mismatch.first[0]);
        let tokens = first.map_or([&None, &None], |first| [&first.expected, &first.actual]);
        let has_failed_a_run = outcome.usage.is_some() && !outcome.is_accepted();
        Self {
            solution: solution.to_string(),
            case: case.cloned(),
            verdict: outcome.verdict,
            cause: outcome.cause.clone(),
            figures: outcome.usage.as_ref().map(|usage| (usage.cpu_seconds, usage.peak_bytes)),
            seconds: outcome.seconds(),
            tokens: tokens.map(|token| Some(cut(token.as_ref()?, 200))),
            stderr: has_failed_a_run.then(|| both_ends(&outcome.stderr, 4000)),
            input_bytes: 0,
            board: None,
            explanation: String::new(),
            rerun: None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn title(&self) -> String {
        let case = self.case.as_ref().map_or(String::new(), |case| format!(" {}", case.name));
        printable(&format!("{}{case}", self.solution))
    }

    pub fn line(&self) -> String {
        let code = paint(&format!("{:3}", self.verdict.code()), self.is_accepted());
        let (time, memory) = self.figures.map_or_else(Default::default, |(seconds, bytes)| {
            (format!("{:.1} ms", seconds * 1e3), show_memory(bytes))
        });
        format!("{code} {time:>9} {memory:>9}  {}", self.title())
    }

    /// The first line of `details`.
    pub fn heading(&self) -> String {
        let title = paint(&format!("--- {}:", self.title()), self.is_accepted());
        format!("{title} {}", printable(self.cause.lines().next().unwrap_or("accepted")))
    }

    pub fn details(&self) -> String {
        let cause = self.cause.lines().skip(1).map(|line| printable(line) + "\n");
        let rerun = self
            .rerun
            .iter()
            .filter(|_| !self.is_accepted())
            .map(|command| format!("rerun: {command}\n"));
        let body: String = cause.chain([self.explanation.clone()]).chain(rerun).collect();
        format!("{}\n{}", self.heading(), indent(&body)).trim_end().to_string()
    }

    pub fn json(&self) -> String {
        let text = |value: Option<&String>| or_null(value.map(|text| json(text)));
        json_object(&[
            ("binary", json(&self.solution)),
            ("case", text(self.case.as_ref().map(|case| &case.name))),
            ("path", or_null(self.case.as_ref().map(|case| json(&case.input.to_string_lossy())))),
            ("verdict", json(self.verdict.code())),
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
