//! A table's rows and columns, and what is worked out from them: means, ratios, spreads and ranks.

use super::exponent::{self, NoExponent, Point};
use super::score::{Score, StartUp, Timing};
use super::workload::Checking;
use crate::problem::test_case::{TestCase, Workload};
use crate::verdict::Verdict;
use std::cmp::Reverse;

pub struct Table {
    pub title: String,
    /// What a time is for: a board or an input.
    pub unit: &'static str,
    pub checking: Checking,
    /// With several sizes, each has the same workloads, and the smallest comes first.
    pub columns: Vec<Column>,
    /// The fastest program comes first, and any that failed last.
    pub rows: Vec<Row>,
}

/// One workload.
pub struct Column {
    pub name: String,
    /// How many boards or inputs it has.
    pub units: usize,
    /// `None` if the user chose no sizes.
    pub size: Option<Size>,
}

/// One of the sizes that the user chose.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// The side of square boards.
    Side(usize),
    /// A generator's SIZE, or the greatest length in an input.
    Plain(usize),
}

/// One program.
pub struct Row {
    pub name: String,
    /// A score for each column. With several sizes, they end where the program first failed.
    pub scores: Vec<Score>,
    /// How the program failed at a size that its site never sends. That size has no scores.
    pub excuse: Option<String>,
}

/// A time. It can be set against another only if both or neither include start-up, and those
/// without start-up sort first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Figure {
    pub includes_start_up: bool,
    pub micros: f64,
}

impl Column {
    pub fn of(workload: &Workload, size: Option<Size>) -> Self {
        let units = workload.cases.iter().map(TestCase::units).sum();
        Self { name: workload.name.clone(), units, size }
    }
}

impl Size {
    pub fn number(self) -> usize {
        let (Self::Side(number) | Self::Plain(number)) = self;
        number
    }

    /// Returns the amount of input, in which exponents are fitted.
    pub fn n(self) -> f64 {
        match self {
            Self::Side(side) => (side * side) as f64,
            Self::Plain(size) => size as f64,
        }
    }

    pub fn meaning_of_n(self) -> &'static str {
        match self {
            Self::Side(_) => "the number of cells",
            Self::Plain(_) => "the size",
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Side(side) => format!("{side}×{side}"),
            Self::Plain(size) => size.to_string(),
        }
    }
}

impl Figure {
    pub fn median(timing: &Timing) -> Self {
        Self {
            includes_start_up: timing.schedule.start_up == StartUp::Included,
            micros: timing.median_seconds() * 1e6,
        }
    }

    /// Returns the geometric mean of the medians, or `None` if there is a failure or no score.
    pub fn mean(scores: &[Score]) -> Option<Self> {
        if scores.is_empty() || scores.iter().any(Result::is_err) {
            return None;
        }
        let figures: Vec<Self> = scores.iter().flatten().map(Self::median).collect();
        let micros: Vec<f64> = figures.iter().map(|figure| figure.micros).collect();
        Some(Self {
            includes_start_up: figures.iter().any(|figure| figure.includes_start_up),
            micros: geometric_mean(&micros),
        })
    }

    /// Returns how many times as slow this is as the best of `all`, if the two can be compared.
    pub fn ratio(self, all: impl Iterator<Item = Self>) -> Option<f64> {
        let best = all.fold(self, |best, other| if other < best { other } else { best });
        if best.includes_start_up != self.includes_start_up {
            return None;
        }
        Some(self.micros / best.micros)
    }

    /// Returns the microseconds to about three significant digits.
    pub fn text(self) -> String {
        let decimals = usize::from(self.micros < 100.0) + usize::from(self.micros < 10.0);
        format!("{:.decimals$}{}", self.micros, self.mark())
    }

    pub fn text_with_unit(self) -> String {
        duration_text(self.micros) + self.mark()
    }

    pub fn mark(self) -> &'static str {
        if self.includes_start_up { "†" } else { "" }
    }
}

/// Returns half the range of the rounds, as a percentage of their median.
pub fn spread_percent(timing: &Timing) -> f64 {
    let least = timing.rounds.iter().copied().fold(f64::MAX, f64::min);
    let most = timing.rounds.iter().copied().fold(0.0, f64::max);
    50.0 * (most - least) / timing.median_seconds()
}

/// Writes a time in the unit that suits it, to three significant digits at most.
pub fn duration_text(micros: f64) -> String {
    let (amount, unit) = match micros {
        ..0.9995 => (micros * 1e3, "ns"),
        ..999.5 => (micros, "µs"),
        ..999_500.0 => (micros / 1e3, "ms"),
        _ => (micros / 1e6, "s"),
    };
    let steps = 10f64.powi(2 - amount.log10().floor().min(2.0) as i32);
    format!("{} {unit}", (amount * steps).round() / steps)
}

/// Writes a ratio of times, as in "2.5×" and "180×".
pub fn ratio_text(ratio: f64) -> String {
    format!("{ratio:.*}×", usize::from(ratio < 100.0))
}

fn geometric_mean(values: &[f64]) -> f64 {
    let logs: f64 = values.iter().map(|value| value.ln()).sum();
    (logs / values.len() as f64).exp()
}

pub fn first_failure(scores: &[Score]) -> Option<Verdict> {
    let failed = scores.iter().find_map(|score| score.as_ref().err())?;
    Some(failed.outcome.verdict())
}

impl Row {
    pub fn new(name: String, scores: Vec<Score>) -> Self {
        Self { name, scores, excuse: None }
    }

    pub fn has_failed(&self) -> bool {
        self.excuse.is_some() || first_failure(&self.scores).is_some()
    }

    /// Lists the timings of the workloads that the program passed.
    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.scores.iter().flatten()
    }

    pub fn mean(&self) -> Option<Figure> {
        Figure::mean(&self.scores)
    }

    /// Returns the scores of the last of the sizes that the program reached, or all of them if there
    /// are no sizes.
    pub fn last_scores(&self, columns: &[Column]) -> &[Score] {
        match columns[..self.scores.len()].last() {
            Some(last) => self.scores_at(columns, last.size),
            None => &[],
        }
    }

    pub fn scores_at(&self, columns: &[Column], size: Option<Size>) -> &[Score] {
        let reached = &columns[..self.scores.len()];
        let start = reached.iter().take_while(|column| column.size != size).count();
        let length = reached.iter().filter(|column| column.size == size).count();
        &self.scores[start..][..length]
    }

    fn rank(&self, columns: &[Column]) -> impl PartialOrd + use<> {
        let last = Figure::mean(self.last_scores(columns));
        (last.is_none(), Reverse(self.scores.len()), last)
    }
}

impl Table {
    pub fn new(
        title: String,
        unit: &'static str,
        checking: Checking,
        columns: Vec<Column>,
        mut rows: Vec<Row>,
    ) -> Self {
        rows.sort_by(|a, b| {
            a.rank(&columns).partial_cmp(&b.rank(&columns)).expect("no time is NaN")
        });
        Self { title, unit, checking, columns, rows }
    }

    pub fn failures(&self) -> impl Iterator<Item = Verdict> {
        let scores = self.rows.iter().flat_map(|row| &row.scores);
        scores.filter_map(|score| score.as_ref().err()).map(|failed| failed.outcome.verdict())
    }

    /// Lists the sizes that the user chose, if any, from the smallest.
    pub fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<Size> = self.columns.iter().filter_map(|column| column.size).collect();
        sizes.dedup();
        sizes
    }

    /// Returns a program's time at each of the first sizes, as far as it passed them.
    pub fn figures_by_size(&self, row: &Row) -> Vec<Figure> {
        let sizes = self.sizes().into_iter();
        sizes.map_while(|size| Figure::mean(row.scores_at(&self.columns, Some(size)))).collect()
    }

    /// Returns how many times as slow as the best a program is, by their means.
    pub fn ratio(&self, row: &Row) -> Option<f64> {
        row.mean()?.ratio(self.rows.iter().filter_map(Row::mean))
    }

    /// Fits the power of n with which a program's time grows, over the sizes that it passed.
    pub fn exponent(&self, row: &Row) -> Result<f64, NoExponent> {
        let mut points = Vec::new();
        for size in self.sizes() {
            let scores = row.scores_at(&self.columns, Some(size));
            if Figure::mean(scores).is_none() {
                break;
            }
            let works: Option<Vec<f64>> =
                scores.iter().flatten().map(Timing::work_seconds).collect();
            let spreads: f64 = scores.iter().flatten().map(spread_percent).sum();
            points.push(Point {
                n: size.n(),
                work: works.as_deref().map(geometric_mean),
                error: spreads / 100.0 / scores.len() as f64,
            });
        }
        exponent::exponent(&points)
    }
}

#[test]
fn a_duration_takes_the_unit_that_suits_it() {
    assert_eq!(
        [0.1, 0.4567, 1.0, 12.34, 999.7, 100_000.0, 2.5e6, 1.234e9].map(duration_text),
        ["100 ns", "457 ns", "1 µs", "12.3 µs", "1 ms", "100 ms", "2.5 s", "1234 s"]
    );
}
