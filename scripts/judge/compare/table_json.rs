//! Writes a table as JSON, with a result for each program and workload.

use super::score::StartUp;
use super::table::{Figure, Row, Size, Table, spread_percent};
use crate::support::escape::{json, json_array, json_object, or_null};
use crate::verdict::Verdict;

pub fn object(table: &Table) -> String {
    let mut results = Vec::new();
    for row in &table.rows {
        let exponent = table.exponent(row).ok();
        for column in 0..table.columns.len() {
            results.push(result(table, row, column, exponent));
        }
    }
    json_object(&[
        ("title", json(&table.title)),
        ("agree", table.failures().next().is_none().to_string()),
        ("results", json_array(results.into_iter())),
    ])
}

/// A workload on which the program has no score gets no verdict.
fn result(table: &Table, row: &Row, at: usize, exponent: Option<f64>) -> String {
    let column = &table.columns[at];
    let (timing, verdict) = match row.scores.get(at) {
        Some(Ok(timing)) => (Some(timing), Some(Verdict::Accepted)),
        Some(Err(failed)) => (None, Some(failed.outcome.verdict())),
        None => (None, None),
    };
    let schedule = timing.map(|timing| timing.schedule);
    let figure = timing.map(Figure::median);
    let rivals = table.rows.iter().filter_map(|row| row.scores.get(at)).flatten();
    let ratio = figure.and_then(|figure| figure.ratio(rivals.map(Figure::median)));
    let start_up_micros = match schedule.map(|schedule| schedule.start_up) {
        Some(StartUp::Subtracted(seconds)) => Some(seconds * 1e6),
        _ => None,
    };

    json_object(&[
        ("program", json(&row.name)),
        ("workload", json(&column.name)),
        ("boards", schedule.map_or(column.units, |schedule| schedule.units).to_string()),
        ("copies", or_null(schedule.map(|schedule| schedule.copies))),
        ("verdict", or_null(verdict.map(|verdict| json(verdict.code())))),
        ("us_per_board", decimal(figure.map(|figure| figure.micros))),
        ("spread_percent", decimal(timing.map(spread_percent))),
        ("ratio", decimal(ratio)),
        ("memory_bytes", or_null(timing.and_then(|timing| timing.peak_bytes))),
        ("includes_start_up", or_null(figure.map(|figure| figure.includes_start_up))),
        ("start_up_us", decimal(start_up_micros)),
        ("size", or_null(column.size.map(Size::number))),
        ("exponent", decimal(exponent)),
    ])
}

fn decimal(value: Option<f64>) -> String {
    or_null(value.map(|value| format!("{value:.3}")))
}
