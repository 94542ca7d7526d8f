//! A finished comparison as text, Markdown or JSON.

use crate::judging::Verdict;
use crate::judging::measure::{Score, Timing};
use crate::run::MIB;
use crate::support::escape::{cut, json, json_array, json_object, markdown, or_null, printable};
use crate::support::terminal::{WIDTH, count, wrap};

pub const LEGEND: &str = "\
Processor µs a board or input, by the median round. The mean is geometric.
± is half the rounds' widest range. MiB is the peak at the judge's size.";
/// A longer name is cut, and given whole below the table.
const NAME_WIDTH: usize = 26;

pub struct Table {
    pub title: String,
    /// What a task is called.
    pub unit: &'static str,
    /// Whether the answers came from a source that is not in the table.
    pub has_reference: bool,
    /// Each one's name, and how many boards or inputs it has.
    pub workloads: Vec<(String, usize)>,
    /// Fastest first.
    rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    /// One for each workload.
    pub scores: Vec<Score>,
}

/// A time, which can be set against another only if both or neither include start-up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Figure {
    includes_start_up: bool,
    micros: f64,
}

impl Figure {
    fn median(timing: &Timing) -> Self {
        let mut rounds = timing.rounds.clone();
        rounds.sort_by(f64::total_cmp);
        Self {
            includes_start_up: timing.plan.includes_start_up,
            micros: rounds[rounds.len() / 2] * 1e6,
        }
    }

    fn ratio(self, others: impl Iterator<Item = Self>) -> Option<f64> {
        let best = others.fold(self, |best, other| if other < best { other } else { best });
        (best.includes_start_up == self.includes_start_up).then(|| self.micros / best.micros)
    }

    /// About three significant digits.
    fn text(self) -> String {
        let decimals = usize::from(self.micros < 100.0) + usize::from(self.micros < 10.0);
        format!("{:.decimals$}{}", self.micros, if self.includes_start_up { "†" } else { "" })
    }
}

fn spread_percent(timing: &Timing) -> f64 {
    let [least, most] = [f64::min, f64::max].map(|pick| timing.rounds.iter().copied().reduce(pick));
    50.0 * (most.unwrap_or(0.0) - least.unwrap_or(0.0)) * 1e6 / Figure::median(timing).micros
}

impl Row {
    fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.scores.iter().flatten()
    }

    /// `None` for a program that failed anywhere.
    fn mean(&self) -> Option<Figure> {
        let figures = self.scores.iter().map(|score| Some(Figure::median(score.as_ref().ok()?)));
        let figures: Vec<_> = figures.collect::<Option<_>>()?;
        let logs: f64 = figures.iter().map(|figure| figure.micros.ln()).sum();
        let includes_start_up = figures.iter().any(|figure| figure.includes_start_up);
        Some(Figure { includes_start_up, micros: (logs / figures.len() as f64).exp() })
    }
}

impl Table {
    pub fn new(
        title: String,
        unit: &'static str,
        workloads: Vec<(String, usize)>,
        mut rows: Vec<Row>,
    ) -> Self {
        let rank = |row: &Row| (row.mean().is_none(), row.mean());
        rows.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("no time is NaN"));
        Self { title, unit, has_reference: true, workloads, rows }
    }

    pub fn failures(&self) -> impl Iterator<Item = Verdict> {
        self.rows
            .iter()
            .flat_map(|row| &row.scores)
            .filter_map(|score| score.as_ref().err().copied())
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        let mean = row.mean();
        let ratio = mean.and_then(|mean| mean.ratio(self.rows.iter().filter_map(Row::mean)));
        let spread = row.timings().map(spread_percent).reduce(f64::max);
        let peak = row.timings().filter_map(|timing| timing.peak_bytes).max();
        let totals = [
            mean.map(Figure::text),
            ratio.map(|ratio| format!("{ratio:.*}×", usize::from(ratio < 100.0))),
            spread.map(|percent| format!("{percent:.0}%")),
            peak.map(|bytes| format!("{:.1}", bytes as f64 / MIB)),
        ];
        let time = |score: &Score| match score {
            Ok(timing) => Figure::median(timing).text(),
            Err(verdict) => verdict.code().to_string(),
        };
        row.scores.iter().map(time).chain(totals.map(|total| total.unwrap_or("-".into()))).collect()
    }

    pub fn text(&self, as_markdown: bool) -> String {
        let escape = if as_markdown { markdown } else { printable };
        let workloads = self.workloads.iter().map(|(name, _)| escape(&cut(name, NAME_WIDTH)));
        let header = ["program".into()].into_iter().chain(workloads);
        let mut lines =
            vec![header.chain(["mean", "ratio", "±", "MiB"].map(String::from)).collect::<Vec<_>>()];
        let mut notes = Vec::new();
        for row in &self.rows {
            let mut label = escape(&row.name);
            if !as_markdown && label.chars().count() > NAME_WIDTH {
                notes.push(format!("[{}] {label}", notes.len() + 1));
                label = format!("[{}] {}", notes.len(), cut(&label, NAME_WIDTH - 6));
            }
            lines.push([vec![label], self.cells(row)].concat());
        }
        notes.extend(
            self.caveats(&lines[1..])
                .iter()
                .map(|note| if as_markdown { note.clone() } else { wrap(note) }),
        );

        let all = self.workloads.iter().map(|(_, units)| units).sum();
        let shares = self.rows.iter().filter(|row| row.mean().is_some());
        let shares: Vec<usize> =
            shares.map(|row| row.timings().map(|timing| timing.plan.units).sum()).collect();
        let [least, most] =
            [shares.iter().min(), shares.iter().max()].map(|share| *share.unwrap_or(&all));
        let tasks = format!(
            "{}{}",
            if least < most { format!("{least} to ") } else { String::new() },
            count(most, self.unit)
        );
        let agreement = match self.failures().next() {
            Some(_) => "some programs FAILED",
            None if self.has_reference => "every answer is right",
            None => "all agree, but no reference checked them",
        };
        let mut text = wrap(&format!("{}, {tasks}: {agreement}", escape(&self.title))) + "\n\n";
        let width =
            |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
        let is_wide = (0..lines[0].len()).map(|at| width(at) + 2).sum::<usize>() > WIDTH + 2;
        let gap = if is_wide { " " } else { "  " };
        for (row, line) in lines.iter().enumerate() {
            if as_markdown {
                text += &format!("| {} |\n", line.join(" | "));
                if row == 0 {
                    text += &format!("|---|{}\n", "--:|".repeat(line.len() - 1));
                }
            } else {
                text += &format!("{:1$}", line[0], width(0));
                text.extend((1..line.len()).map(|at| format!("{gap}{:>1$}", line[at], width(at))));
                text.push('\n');
            }
        }
        format!("{text}\n{}", notes.join(if as_markdown { "\n\n" } else { "\n" }))
    }

    /// What a reader must know to trust the figures. Each of `lines` starts with a row's label.
    fn caveats(&self, lines: &[Vec<String>]) -> Vec<String> {
        let (unit, mut caveats) = (self.unit, Vec::new());
        let plans = || self.rows.iter().flat_map(Row::timings).map(|timing| timing.plan);
        if plans().any(|plan| plan.includes_start_up) {
            caveats.push("† Includes start-up, so it is ranked only against its like.".into());
        }
        for (row, line) in self.rows.iter().zip(lines) {
            let shares = row.scores.iter().zip(&self.workloads);
            let cuts = shares.filter_map(|(score, (_, all))| {
                Some(score.as_ref().ok()?.plan.units).filter(|got| got < all)
            });
            if let Some(fewest) = cuts.min() {
                caveats
                    .push(format!("{} got only the first {unit}s, as few as {fewest}.", line[0]));
            }
        }
        if let Some(copies) = plans().map(|plan| plan.copies).max().filter(|&copies| copies > 1) {
            caveats.push(format!(
                "The {unit}s repeat up to {copies} times, so caching answers looks too fast."
            ));
        }
        caveats
    }

    pub fn json(&self) -> String {
        let result = |row: &Row, at: usize| {
            let ((workload, all), timing) = (&self.workloads[at], row.scores[at].as_ref().ok());
            let verdict = row.scores[at].as_ref().err().unwrap_or(&Verdict::Accepted);
            let column = self.rows.iter().flat_map(|row| &row.scores[at]).map(Figure::median);
            let (figure, plan) = (timing.map(Figure::median), timing.map(|timing| timing.plan));
            let number = |value: Option<f64>| or_null(value.map(|value| format!("{value:.3}")));
            json_object(&[
                ("program", json(&row.name)),
                ("workload", json(workload)),
                ("boards", plan.map_or(*all, |plan| plan.units).to_string()),
                ("copies", or_null(plan.map(|plan| plan.copies))),
                ("verdict", json(verdict.code())),
                ("us_per_board", number(figure.map(|figure| figure.micros))),
                ("spread_percent", number(timing.map(spread_percent))),
                ("ratio", number(figure.and_then(|figure| figure.ratio(column)))),
                ("memory_bytes", or_null(timing.and_then(|timing| timing.peak_bytes))),
                ("includes_start_up", or_null(plan.map(|plan| plan.includes_start_up))),
            ])
        };
        let results =
            self.rows.iter().flat_map(|row| (0..row.scores.len()).map(move |at| result(row, at)));
        json_object(&[
            ("title", json(&self.title)),
            ("agree", self.failures().next().is_none().to_string()),
            ("results", json_array(results)),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::measure::Plan;

    const WHOLE: Plan = Plan { tasks: 10, units: 10, copies: 1, includes_start_up: false };

    /// Its rounds take 9, 1 and 2 times `micros` on one workload, and four times that on the other.
    fn row(name: &str, micros: f64, plan: Plan) -> Row {
        let timing = |micros: f64| {
            let rounds = [9.0, 1.0, 2.0].map(|times| times * micros / 1e6).into();
            Ok(Timing { plan, rounds, peak_bytes: Some(3 << 20) })
        };
        Row { name: name.into(), scores: vec![timing(micros), timing(4.0 * micros)] }
    }

    fn lines(rows: Vec<Row>) -> Vec<String> {
        let text = Table::new("t".into(), "board", vec![("a".into(), 10), ("b".into(), 10)], rows)
            .text(false);
        text.lines()
            .skip(3)
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }

    #[test]
    fn rows_are_ranked_by_the_mean_of_their_medians() {
        let failed = Row {
            name: "wrong".into(),
            scores: vec![Err(Verdict::WrongAnswer), Err(Verdict::TimeLimit)],
        };
        assert_eq!(
            lines(vec![failed, row("slow", 3.0, WHOLE), row("fast", 1.0, WHOLE)]),
            [
                "fast 2.00 8.00 4.00 1.0× 200% 3.0",
                "slow 6.00 24.0 12.0 3.0× 200% 3.0",
                "wrong WA TLE - - - -",
                ""
            ]
        );
    }

    #[test]
    fn a_figure_with_start_up_keeps_its_mark_and_gets_no_ratio() {
        let one_by_one = Plan { includes_start_up: true, ..WHOLE };
        let lines = lines(vec![row("apart", 1.0, one_by_one), row("batched", 3.0, WHOLE)]);
        assert_eq!(
            lines[..2],
            ["batched 6.00 24.0 12.0 1.0× 200% 3.0", "apart 2.00† 8.00† 4.00† - 200% 3.0"]
        );
    }

    #[test]
    fn the_heading_claims_only_what_was_checked() {
        let rows = vec![row("fast", 1.0, WHOLE), row("slow", 9.0, Plan { units: 3, ..WHOLE })];
        let mut table =
            Table::new("t".into(), "board", vec![("a".into(), 10), ("b".into(), 10)], rows);
        assert!(table.text(false).starts_with("t, 6 to 20 boards: every answer is right\n"));
        table.has_reference = false;
        assert!(table.text(false).contains("boards: all agree, but no reference checked them\n"));
    }

    #[test]
    fn a_table_of_five_workloads_fits_a_terminal() {
        let workloads =
            ["open", "walls", "maze", "far", "unsolvable"].map(|name| (name.to_string(), 10));
        let wide = |name, micros| {
            let scores =
                (0..3).flat_map(|_| row("", micros, Plan { units: 3, copies: 9, ..WHOLE }).scores);
            Row { name, scores: scores.take(5).collect() }
        };
        let rows =
            vec![wide("leetcode_1263_bfs_dfs".into(), 300.0), wide("leetcode_1263".into(), 4.0)];
        let text =
            Table::new("t".into(), "board", workloads.into(), rows).text(false) + "\n" + LEGEND;
        assert!(text.lines().all(|line| line.chars().count() <= WIDTH), "{text}");
    }

    #[test]
    fn long_names_cuts_and_repeats_are_told_below() {
        let long = "x".repeat(200);
        let lines = lines(vec![
            row(&long, 1.0, Plan { copies: 7, ..WHOLE }),
            row("slow", 9.0, Plan { tasks: 3, units: 3, ..WHOLE }),
        ]);
        assert!(lines[0].starts_with("[1] xxx") && lines[0].len() < 70, "{}", lines[0]);
        assert_eq!(lines[3], format!("[1] {long}"));
        assert!(
            lines[4].starts_with("slow got only the first boards") && lines[4].ends_with(" 3.")
        );
        assert!(lines[5].contains("repeat up to 7 times"));
    }
}
