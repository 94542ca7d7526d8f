//! One result of `judge test`. Both its text and its JSON are made from this.

use super::failure;
use super::screen::{self, Keep, Passage, Screen};
use crate::problem::input_kind::InputKind;
use crate::process::{MIB, Usage};
use crate::support::escape::{both_ends, cut, json, json_object, or_null, printable};
use crate::support::terminal::{Colour, count, indent, paint};
use crate::verdict::batch::CaseResult;
use crate::verdict::{Failure, Verdict};

const MAX_TOKEN_CHARACTERS: usize = 200;
const MAX_STDERR_CHARACTERS: usize = 4000;

#[derive(Default)]
pub struct Record {
    pub solution: String,
    /// The case's name. `None` if the record is about all of the solution's cases.
    case: Option<String>,
    path: Option<String>,
    /// `None` if the case passed.
    failure: Option<Failure>,
    /// `None` if the program was not run.
    figures: Option<Figures>,
    /// Whether the time is of no use beside the others': a class that crashes has only that of its
    /// whole process, start-up included.
    hides_time: bool,
    /// The start and the end of a failed run's stderr.
    stderr: Option<String>,
    pub input_bytes: usize,
    /// The number of the failing board, from 1.
    board: Option<usize>,
    /// For a failure, how it failed. For a pass, what was printed beside the answer.
    explanation: Vec<Passage>,
    /// The command that judges this case again.
    rerun: Option<String>,
}

/// What a run used.
#[derive(Clone, Copy)]
pub struct Figures {
    cpu_seconds: f64,
    peak_bytes: Option<u64>,
}

impl Figures {
    pub fn of(usage: &Usage) -> Self {
        Self { cpu_seconds: usage.cpu_seconds, peak_bytes: usage.peak_bytes }
    }

    pub fn time(self) -> String {
        format!("{:.1} ms", self.cpu_seconds * 1e3)
    }

    pub fn memory(self) -> String {
        match self.peak_bytes {
            Some(bytes) => format!("{:.1} MiB", bytes as f64 / MIB),
            None => "unknown".into(),
        }
    }

    fn greatest(self, other: Self) -> Self {
        Self {
            cpu_seconds: self.cpu_seconds.max(other.cpu_seconds),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }
}

impl Record {
    /// Records a failure that kept a solution from running any case.
    pub fn of_solution(solution: &str, verdict: Verdict, message: &str) -> Self {
        let failure = Some(Failure::new(verdict, message));
        Self { solution: solution.into(), failure, ..Self::default() }
    }

    pub fn of_case(
        solution: &str,
        input_kind: InputKind,
        result: &CaseResult,
        rerun: String,
    ) -> Self {
        let case = result.case();
        let outcome = &result.explained_outcome();
        let mut record = Self {
            solution: solution.into(),
            failure: outcome.failure().cloned(),
            figures: outcome.run().map(|run| Figures::of(&run.usage)),
            hides_time: outcome.verdict() == Verdict::RuntimeError
                && outcome.run().is_some_and(|run| run.debug.is_some()),
            input_bytes: case.input.len(),
            board: failure::failed_board(input_kind, case, outcome),
            rerun: Some(rerun),
            ..Self::default()
        };

        if result.batch_fault.is_none() {
            record.case = Some(case.name());
            record.path = case.path().map(|path| path.to_string_lossy().into());
        }
        if record.has_passed() {
            record.explanation = failure::side_output_passages(outcome);
        } else {
            record.explanation = failure::failure_passages(input_kind, case, outcome, record.board);
            record.stderr = outcome.run().map(|run| both_ends(&run.stderr, MAX_STDERR_CHARACTERS));
        }
        record
    }

    /// Sums up one solution's records, with its first failure and the greatest of each figure.
    pub fn sum(records: &[Self]) -> Self {
        let cases = records.iter().filter(|record| record.case.is_some()).count();
        let passed = records.iter().filter(|record| record.has_passed()).count();
        Self {
            solution: records[0].solution.clone(),
            case: (cases > 0).then(|| format!("({passed} of {} passed)", count(cases, "case"))),
            failure: records.iter().find_map(|record| record.failure.clone()),
            figures: records.iter().filter_map(|record| record.figures).reduce(Figures::greatest),
            ..Self::default()
        }
    }

    pub fn has_passed(&self) -> bool {
        self.failure.is_none()
    }

    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    fn colour(&self) -> Colour {
        if self.has_passed() { Colour::Green } else { Colour::Red }
    }

    /// Returns the line with the verdict and the figures.
    pub fn line(&self) -> String {
        let code = paint(&format!("{:3}", self.verdict().code()), self.colour());
        let time = match self.figures {
            Some(_) if self.hides_time => "-".into(),
            Some(figures) => figures.time(),
            None => String::new(),
        };
        let memory = self.figures.map(Figures::memory).unwrap_or_default();
        format!("{code} {time:>9} {memory:>9}  {}", self.title())
    }

    /// Returns the line with the cause, which is the first of `details`.
    pub fn heading(&self) -> String {
        let title = paint(&format!("--- {}:", self.title()), self.colour());
        let cause = self.failure.as_ref().map_or("accepted", |failure| &failure.cause);
        format!("{title} {}", printable(cause))
    }

    /// Tells whether `details` has anything to show under the heading of a pass.
    pub fn has_explanation(&self) -> bool {
        self.explanation.iter().any(|passage| !passage.text.is_empty())
    }

    /// Returns all that is known of the case, under its heading.
    pub fn details(&self) -> String {
        let notes: String = self.notes().iter().map(|note| format!("{note}\n")).collect();
        let passages = self.details_with(vec![Passage::new(notes)]);
        screen::whole(&passages).trim_end().to_string()
    }

    /// Returns as much of `details` as fits in so many rows. Of a failed build that does not fit,
    /// that is the first error.
    pub fn details_within(&self, screen: Screen, rows: usize) -> String {
        let details = self.details();
        if screen.rows_of(&details) <= rows {
            return details;
        }
        let notes = match self.verdict() {
            Verdict::BuildFailed => screen::first_error(&self.notes()),
            _ if self.failure.as_ref().is_some_and(Failure::is_of_dialogue) => {
                vec![Passage { text: self.notes().join("\n"), keep: Keep::End }]
            }
            _ => vec![Passage::new(self.notes().join("\n"))],
        };
        screen.fit(&self.details_with(notes), rows).trim_end().to_string()
    }

    fn notes(&self) -> Vec<String> {
        let notes = self.failure.iter().flat_map(|failure| &failure.notes);
        notes.map(|note| printable(note)).collect()
    }

    /// Puts the heading above the notes, and the explanation and the command to rerun below them.
    fn details_with(&self, notes: Vec<Passage>) -> Vec<Passage> {
        let mut body = notes;
        body.extend(self.explanation.iter().cloned());
        if let (Some(_), Some(command)) = (&self.failure, &self.rerun) {
            body.push(Passage::new(format!("rerun: {command}")));
        }

        let mut passages = vec![Passage::new(self.heading() + "\n")];
        passages.extend(
            body.into_iter().map(|passage| Passage { text: indent(&passage.text), ..passage }),
        );
        passages
    }

    pub fn json(&self) -> String {
        let failure = self.failure.as_ref();
        let difference = failure.and_then(Failure::mismatch).map(|mismatch| &mismatch.first[0]);
        let expected = difference.and_then(|difference| difference.expected.as_deref());
        let actual = difference.and_then(|difference| difference.actual.as_deref());
        let milliseconds = self.figures.map(|figures| format!("{:.3}", figures.cpu_seconds * 1e3));
        json_object(&[
            ("binary", json(&self.solution)),
            ("case", text_or_null(self.case.as_deref())),
            ("path", text_or_null(self.path.as_deref())),
            ("verdict", json(self.verdict().code())),
            ("cpu_ms", or_null(milliseconds)),
            ("memory_bytes", or_null(self.figures.and_then(|figures| figures.peak_bytes))),
            ("cause", text_or_null(failure.map(Failure::message).as_deref())),
            ("board", or_null(self.board)),
            ("expected", token_or_null(expected)),
            ("actual", token_or_null(actual)),
            ("stderr", text_or_null(self.stderr.as_deref())),
            ("rerun", text_or_null(self.rerun.as_deref())),
        ])
    }

    fn title(&self) -> String {
        match &self.case {
            Some(case) => printable(&format!("{} {case}", self.solution)),
            None => printable(&self.solution),
        }
    }
}

fn text_or_null(text: Option<&str>) -> String {
    or_null(text.map(json))
}

fn token_or_null(token: Option<&str>) -> String {
    or_null(token.map(|token| json(&cut(token, MAX_TOKEN_CHARACTERS))))
}
