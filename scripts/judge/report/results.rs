//! All results of `judge test`: a line for each as it comes, and then the failures and the sum.

use super::record::Record;
use crate::support::escape::{json_array, json_object};
use crate::support::status::Status;
use crate::support::terminal::{count, note, paint, progress, say};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    EveryCase,
    /// One line stands for all that a solution passes.
    Brief,
    Json,
}

pub struct Results {
    style: Style,
    records: Vec<Record>,
}

impl Results {
    pub fn new(style: Style) -> Self {
        Self { style, records: Vec::new() }
    }

    pub fn has_failure(&self) -> bool {
        self.records.iter().any(|record| !record.is_accepted())
    }

    pub fn add(&mut self, record: Record) {
        match self.style {
            Style::EveryCase => say(&record.line()),
            Style::Brief if !record.is_accepted() => say(&record.line()),
            _ => progress(&format!("{} judged", count(self.records.len() + 1, "case"))),
        }
        self.records.push(record);
    }

    /// The records of the latest solution are all there.
    pub fn end_solution(&self) {
        let latest =
            self.records.chunk_by(|a, b| a.solution == b.solution).next_back().unwrap_or_default();
        if self.style == Style::Brief
            && !latest.is_empty()
            && latest.iter().all(Record::is_accepted)
        {
            say(&Record::line_for_all(latest));
        }
    }

    pub fn summarize(self) -> Result<Status, String> {
        let records = self.records;
        let status = records
            .iter()
            .map(|record| record.verdict.status())
            .max()
            .ok_or("there is no solution to test")?;
        let passed = records.iter().filter(|record| record.is_accepted()).count();
        let failed = records.len() - passed;
        if self.style == Style::Json {
            let results = json_array(records.iter().map(Record::json));
            say(&json_object(&[
                ("passed", passed.to_string()),
                ("failed", failed.to_string()),
                ("results", results),
            ]));
        } else {
            records.chunk_by(|a, b| a.solution == b.solution).for_each(show_details);
            say(&format!("\n{}", paint(&format!("{passed} passed, {failed} failed"), failed == 0)));
        }
        Ok(status)
    }
}

/// For one solution: its smallest failure in full, and the others in a line each.
fn show_details(records: &[Record]) {
    let mut failures: Vec<_> = records.iter().filter(|record| !record.is_accepted()).collect();
    failures.sort_by_key(|record| record.input_bytes);
    match (&failures[..], records) {
        ([smallest, others @ ..], _) => {
            say(&format!("\n{}", smallest.details()));
            others.iter().for_each(|other| say(&other.heading()));
        }
        _ if records.iter().all(|record| record.explanation.is_empty()) => {}
        (_, [only]) => say(&format!("\n{}", only.details())),
        _ => note(&format!(
            "{} printed more than its answer: --cases NAME shows it",
            records[0].solution
        )),
    }
}
