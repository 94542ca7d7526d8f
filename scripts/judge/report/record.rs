//! One result of `judge test`. Both the text and the JSON are made from it.

use super::explain;
use crate::judging::batch::Finding;
use crate::judging::{Outcome, Verdict};
use crate::problem::subject::Subject;
use crate::run::MIB;
use crate::support::escape::{both_ends, cut, json, json_object, or_null, printable};
use crate::support::terminal::{count, indent, paint};

#[derive(Default)]
pub struct Record {
    pub solution: String,
    /// `None` if it is about all cases.
    case: Option<String>,
    path: Option<String>,
    pub verdict: Verdict,
    cause: String,
    /// Processor seconds and peak bytes.
    figures: Option<(f64, Option<u64>)>,
    /// The first tokens that differ: expected and actual.
    tokens: [Option<String>; 2],
    stderr: Option<String>,
    pub input_bytes: usize,
    board: Option<usize>,
    /// Of a failure, how it failed. Of a pass, what it printed beside its answer.
    pub explanation: String,
    rerun: Option<String>,
}

impl Record {
    pub fn new(solution: &str, outcome: &Outcome) -> Self {
        let first = outcome.mismatch.as_ref().map(|mismatch| &mismatch.first[0]);
        let tokens = first.map_or([&None, &None], |first| [&first.expected, &first.actual]);
        let has_failed_a_run = outcome.usage.is_some() && !outcome.is_accepted();
        Self {
            solution: solution.to_string(),
            verdict: outcome.verdict,
            cause: outcome.cause.clone(),
            figures: outcome.usage.as_ref().map(|usage| (usage.cpu_seconds, usage.peak_bytes)),
            tokens: tokens.map(|token| Some(cut(token.as_ref()?, 200))),
            stderr: has_failed_a_run.then(|| both_ends(&outcome.stderr, 4000)),
            ..Self::default()
        }
    }

    pub fn of_finding(solution: &str, subject: Subject, finding: &Finding, rerun: String) -> Self {
        let (task, outcome) = (finding.task(), &finding.blamed_outcome());
        let own_case = Some(task).filter(|_| finding.blame.is_none());
        let has_one_board = || {
            subject
                .split(task.clone())
                .is_ok_and(|parts| parts.iter().map(|part| part.units()).eq([1]))
        };
        let only_board =
            || (subject.has_boards() && !outcome.is_accepted() && has_one_board()).then_some(1);
        Self {
            case: own_case.map(|task| task.name.clone()),
            path: own_case.and_then(|task| Some(task.path.as_ref()?.to_string_lossy().into())),
            input_bytes: task.input.len(),
            board: explain::wrong_board(subject, outcome).or_else(only_board),
            explanation: if outcome.is_accepted() {
                explain::asides(outcome)
            } else {
                explain::failure(subject, task, outcome)
            },
            rerun: Some(rerun),
            ..Self::new(solution, outcome)
        }
    }

    /// For one solution's passes, with the greatest of each figure.
    pub fn line_for_all(passes: &[Self]) -> String {
        let greatest = passes
            .iter()
            .filter_map(|pass| pass.figures)
            .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let case = Some(format!("({})", count(passes.len(), "case")));
        Self { solution: passes[0].solution.clone(), case, figures: greatest, ..Self::default() }
            .line()
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn title(&self) -> String {
        let case = self.case.as_ref().map_or(String::new(), |case| format!(" {case}"));
        printable(&format!("{}{case}", self.solution))
    }

    pub fn line(&self) -> String {
        let code = paint(&format!("{:3}", self.verdict.code()), self.is_accepted());
        let [time, memory] =
            self.figures.map(|(seconds, bytes)| figures(seconds, bytes)).unwrap_or_default();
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
            ("case", text(self.case.as_ref())),
            ("path", text(self.path.as_ref())),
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

/// Time and memory, each with its unit.
pub fn figures(seconds: f64, peak_bytes: Option<u64>) -> [String; 2] {
    let memory =
        peak_bytes.map_or("unknown".to_string(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB));
    [format!("{:.1} ms", seconds * 1e3), memory]
}
