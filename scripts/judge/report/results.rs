//! All results of `judge test`: a line for each as it comes, and then the failures and the sum.

use super::record::Record;
use super::rerun::Rerun;
use super::screen::Screen;
use crate::support::escape::{json_array, json_object, printable};
use crate::support::status::Status;
use crate::support::terminal::{Colour, count, note, paint, progress, say};
use crate::verdict::{Judge, Verdict, suite};
use std::ops::ControlFlow::{Break, Continue};

/// Below a fitted report stand the line about watching, and the cursor.
const ROWS_BELOW_REPORT: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Each case gets a line.
    EveryCase,
    /// Each solution gets a line.
    Brief,
    /// The report comes at the end, and fits the terminal.
    Fitted(Screen),
    Json,
}

pub struct Results {
    style: Style,
    stops_at_failure: bool,
    records: Vec<Record>,
}

impl Results {
    pub fn new(style: Style, stops_at_failure: bool) -> Self {
        Self { style, stops_at_failure, records: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.stops_at_failure && !self.records.iter().all(Record::has_passed)
    }

    /// Adds a solution's result on each of its cases, as they come.
    pub fn add_cases(&mut self, name: &str, judge: &Judge, rerun: &Rerun) -> Result<(), String> {
        let input_kind = judge.setup.problem.input_kind;
        let mut doubt = None;
        suite::judge_cases(judge, &mut |result| {
            if doubt.is_none() {
                doubt = judge.doubt_on_layout(result.case(), &result.outcome);
            }
            // A fault of the whole batch needs all of the cases to show again.
            let case = if result.batch_fault.is_some() { None } else { result.case().path() };
            self.add(Record::of_case(name, input_kind, &result, rerun.command(case)));
            if self.is_over() { Break(()) } else { Continue(()) }
        })?;

        if let Some(doubt) = doubt {
            note(&format!("warning: {name}: {doubt}"));
        }
        Ok(())
    }

    /// Keeps a record, and prints its line if the style has one for it.
    pub fn add(&mut self, record: Record) {
        match self.style {
            Style::EveryCase => say(&record.line()),
            _ => progress(&format!("{} judged", count(self.records.len() + 1, "case"))),
        }
        self.records.push(record);
    }

    /// Marks the end of one solution's records. In the brief style, it prints their line.
    pub fn end_solution(&self) {
        if self.style == Style::Brief
            && let Some(latest) = self.by_solution().next_back()
        {
            say(&Record::sum(latest).line());
        }
    }

    /// Prints the failures and the totals, and returns the exit status. `remarks` say how answers
    /// were judged.
    pub fn summarize(self, remarks: &[String]) -> Result<Status, String> {
        let statuses = self.records.iter().map(|record| record.verdict().status());
        let status = statuses.max().ok_or("there is no solution to test")?;
        let passed = self.records.iter().filter(|record| record.has_passed()).count();
        let failed = self.records.len() - passed;

        if self.style == Style::Json {
            for remark in remarks {
                note(remark);
            }
            say(&json_object(&[
                ("passed", passed.to_string()),
                ("failed", failed.to_string()),
                ("results", json_array(self.records.iter().map(Record::json))),
            ]));
            return Ok(status);
        }

        let mut footer: String = remarks.iter().map(|remark| printable(remark) + "\n").collect();
        let colour = if failed == 0 { Colour::Green } else { Colour::Red };
        footer += &paint(&format!("{passed} passed, {failed} failed"), colour);
        let in_doubt = self.records.iter().filter(|it| it.verdict() == Verdict::InDoubt).count();
        if in_doubt > 0 {
            footer += &format!(" ({in_doubt} of them not judged)");
        }
        if let Style::Fitted(screen) = self.style {
            let rows = screen.rows.saturating_sub(screen.rows_of(&footer) + ROWS_BELOW_REPORT);
            say(&format!("{}{footer}", self.fitted(screen, rows)));
        } else {
            for records in self.by_solution() {
                show_details(records);
            }
            say(&format!("\n{footer}"));
        }
        Ok(status)
    }

    /// Returns what matters most in so many rows: one failure, which is a failed build or else the
    /// smallest case. The line of each case stands above it, if there is room for them all.
    fn fitted(&self, screen: Screen, rows: usize) -> String {
        let failures: Vec<&Record> = self.records.iter().filter(|it| !it.has_passed()).collect();
        let mut more = String::new();
        if failures.len() > 1 {
            more = format!("… and {}\n", count(failures.len() - 1, "more failure"));
        }
        let shown = match &self.records[..] {
            [only] if only.has_explanation() => Some(only),
            _ => failures.into_iter().min_by_key(|record| record.input_bytes),
        };

        let mut text = String::new();
        if let Some(record) = shown {
            let details = record.details_within(screen, rows.saturating_sub(screen.rows_of(&more)));
            text = format!("{details}\n{more}");
        }
        let lines: String = self.records.iter().map(|record| record.line() + "\n").collect();
        let with_lines = format!("{lines}\n{text}");
        if screen.rows_of(&with_lines) <= rows { with_lines } else { text }
    }

    fn by_solution(&self) -> impl DoubleEndedIterator<Item = &[Record]> {
        self.records.chunk_by(|a, b| a.solution == b.solution)
    }
}

/// Shows one solution's smallest failure in full, and its others in a line each. If it passed its
/// only case, this shows what it printed beside the answer.
fn show_details(records: &[Record]) {
    let mut failures: Vec<&Record> = records.iter().filter(|record| !record.has_passed()).collect();
    failures.sort_by_key(|record| record.input_bytes);
    if let Some((smallest, others)) = failures.split_first() {
        say(&format!("\n{}", smallest.details()));
        for other in others {
            say(&other.heading());
        }
        return;
    }

    if !records.iter().any(Record::has_explanation) {
        return;
    }
    match records {
        [only] => say(&format!("\n{}", only.details())),
        _ => note(&format!(
            "{} printed debug output, which is not judged: --cases NAME shows it",
            records[0].solution
        )),
    }
}
