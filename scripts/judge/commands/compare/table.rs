//! A finished comparison as text, Markdown or JSON.

use super::measure::{Score, Timing};
use super::workload::Workload;
use crate::escape::{json, json_array, json_object, markdown, or_null, printable};
use crate::run::{Verdict, show_memory};

pub const LEGEND: &str = "\
Each cell: processor µs a board (the median round), ± half the range of the rounds, and the ratio
to the fastest. The mean is geometric. Memory is the peak on inputs of the judge's size.";

pub struct Table {
    pub title: String,
    pub names: Vec<String>,
    pub workloads: Vec<Workload>,
    /// For each workload, a score for each name.
    pub columns: Vec<Vec<Score>>,
}

fn median_micros(timing: &Timing) -> f64 {
    timing.rounds[timing.rounds.len() / 2] * 1e6
}

fn spread_percent(timing: &Timing) -> f64 {
    let range = timing.rounds[timing.rounds.len() - 1] - timing.rounds[0];
    50.0 * range * 1e6 / median_micros(timing)
}

fn ratio(timing: &Timing, column: &[Score]) -> f64 {
    median_micros(timing) / column.iter().flatten().map(median_micros).fold(f64::MAX, f64::min)
}

/// About three significant digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

fn times(ratio: f64) -> String {
    format!("{ratio:4.*}×", usize::from(ratio < 100.0))
}

impl Table {
    pub fn all_agree(&self) -> bool {
        self.columns.iter().flatten().all(Result::is_ok)
    }

    fn timings(&self, row: usize) -> impl Iterator<Item = &Timing> {
        self.columns.iter().flat_map(move |column| &column[row])
    }

    /// `None` for a program that failed anywhere.
    fn mean_micros(&self, row: usize) -> Option<f64> {
        let logs: Vec<f64> = self.timings(row).map(|timing| median_micros(timing).ln()).collect();
        (logs.len() == self.columns.len())
            .then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
    }

    /// Fastest first.
    fn ranking(&self) -> Vec<usize> {
        let mean = |row: usize| self.mean_micros(row).unwrap_or(f64::MAX);
        let mut rows: Vec<usize> = (0..self.names.len()).collect();
        rows.sort_by(|&a, &b| mean(a).total_cmp(&mean(b)));
        rows
    }

    fn cells(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut header = vec!["program".to_string()];
        header.extend(self.workloads.iter().map(|workload| escape(&workload.name)));
        header.extend(["mean".to_string(), "memory".to_string()]);

        let ranking = self.ranking();
        let best_mean = self.mean_micros(ranking[0]);
        let line = |row: usize| {
            let mut line = vec![escape(&self.names[row])];
            line.extend(self.columns.iter().map(|column| match &column[row] {
                Ok(timing) => {
                    let mark = if timing.includes_start_up { "†" } else { "" };
                    let (micros, spread) = (figure(median_micros(timing)), spread_percent(timing));
                    format!(
                        "{micros}{mark} {:4} {}",
                        format!("±{spread:.0}%"),
                        times(ratio(timing, column))
                    )
                }
                Err(verdict) => verdict.code().to_string(),
            }));
            let means = self.mean_micros(row).zip(best_mean);
            line.push(means.map_or("-".into(), |(mean, best)| {
                format!("{} {}", figure(mean), times(mean / best))
            }));
            let peak = self.timings(row).map(|timing| timing.peak_bytes).max();
            line.push(peak.map_or("-".into(), show_memory));
            line
        };
        [header].into_iter().chain(ranking.into_iter().map(line)).collect()
    }

    pub fn text(&self, as_markdown: bool) -> String {
        let lines = self.cells(if as_markdown { markdown } else { printable });
        let boards: usize = self.workloads.iter().map(|workload| workload.boards.len()).sum();
        let agreement =
            if self.all_agree() { "every answer is right" } else { "some programs FAILED" };
        let mut text =
            format!("{}, {}: {agreement}\n\n", self.title, crate::terminal::count(boards, "board"));
        let width =
            |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
        for (row, line) in lines.iter().enumerate() {
            if as_markdown {
                let padded = format!("| {} |", line.join(" | "));
                text += &(padded.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
                if row == 0 {
                    text += &format!("|---|{}\n", "--:|".repeat(line.len() - 1));
                }
            } else {
                text += &format!("{:1$}", line[0], width(0));
                text.extend((1..line.len()).map(|at| format!("  {:>1$}", line[at], width(at))));
                text.push('\n');
            }
        }
        if self.columns.iter().flatten().flatten().any(|timing| timing.includes_start_up) {
            text += "\n† Includes start-up: the program took only inputs of the judge's size.\n";
        }
        text
    }

    pub fn json(&self) -> String {
        let result = |(row, at): (usize, usize)| {
            let (workload, column) = (&self.workloads[at], &self.columns[at]);
            let timing = column[row].as_ref().ok();
            let verdict = column[row].as_ref().err().unwrap_or(&Verdict::Accepted);
            let number = |value: Option<f64>| or_null(value.map(|value| format!("{value:.3}")));
            json_object(&[
                ("program", json(&self.names[row])),
                ("workload", json(&workload.name)),
                ("boards", workload.boards.len().to_string()),
                ("verdict", json(verdict.code())),
                ("us_per_board", number(timing.map(median_micros))),
                ("spread_percent", number(timing.map(spread_percent))),
                ("ratio", number(timing.map(|timing| ratio(timing, column)))),
                ("memory_bytes", or_null(timing.and_then(|timing| timing.peak_bytes))),
                ("includes_start_up", or_null(timing.map(|timing| timing.includes_start_up))),
            ])
        };
        let cells = self
            .ranking()
            .into_iter()
            .flat_map(|row| (0..self.columns.len()).map(move |at| (row, at)));
        json_object(&[
            ("title", json(&self.title)),
            ("agree", self.all_agree().to_string()),
            ("results", json_array(cells.map(result))),
        ])
    }
}
