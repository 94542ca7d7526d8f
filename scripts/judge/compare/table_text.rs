//! Writes a table as plain text or as Markdown, with its heading, notes and legend.

use super::score::{Score, StartUp};
use super::table::{Figure, Row, Size, Table, first_failure, ratio_text, spread_percent};
use super::workload::Checking;
use crate::process::MIB;
use crate::support::escape::{self, cut, printable};
use crate::support::terminal::{WIDTH, count, wrap};
use crate::verdict::Verdict;

pub const LEGEND: &str = "\
Processor µs a board or input, by the median round. The mean is geometric.
± is half the rounds' widest range. MiB is the peak at the judge's size.";
pub const LEGEND_OF_SIZES: &str = "\
Processor µs a board or input, by the median round. For boards it is the
geometric mean over five kinds. ± is half the rounds' widest range. MiB is the
peak at any size.";
/// A longer name is cut, and given whole below the table.
const NAME_WIDTH: usize = 26;

pub fn plain(table: &Table) -> String {
    let mut labels = Vec::new();
    let mut notes = Vec::new();
    for row in &table.rows {
        let name = printable(&row.name);
        if name.chars().count() > NAME_WIDTH {
            let mark = format!("[{}]", notes.len() + 1);
            labels.push(format!("{mark} {}", cut(&name, NAME_WIDTH - 6)));
            notes.push(format!("{mark} {name}"));
        } else {
            labels.push(name);
        }
    }
    notes.extend(caveats(table, &labels, printable).iter().map(|caveat| wrap(caveat)));

    let lines = aligned(&cells(table, &labels, printable));
    format!("{}\n\n{lines}\n{}", heading(table, printable), notes.join("\n"))
}

pub fn markdown(table: &Table) -> String {
    let labels: Vec<String> = table.rows.iter().map(|row| escape::markdown(&row.name)).collect();
    let cells = cells(table, &labels, escape::markdown);
    let mut lines: Vec<String> =
        cells.iter().map(|line| format!("| {} |\n", line.join(" | "))).collect();
    lines.insert(1, format!("|---|{}\n", "--:|".repeat(cells[0].len() - 1)));

    let notes = caveats(table, &labels, escape::markdown).join("\n\n");
    format!("{}\n\n{}\n{notes}", heading(table, escape::markdown), lines.concat())
}

/// Says what was compared, on how many inputs, and whether the answers were right.
fn heading(table: &Table, escape: fn(&str) -> String) -> String {
    let all: usize = table.columns.iter().map(|column| column.units).sum();
    let mut shares = Vec::new();
    for row in table.rows.iter().filter(|row| first_failure(&row.scores).is_none()) {
        shares.push(row.timings().map(|timing| timing.schedule.units).sum::<usize>());
    }
    let least = shares.iter().copied().min().unwrap_or(all);
    let most = shares.iter().copied().max().unwrap_or(all);
    let mut amount = count(most, table.unit);
    if least < most {
        amount = format!("{least} to {amount}");
    }

    let has_excuses = table.rows.iter().any(|row| row.excuse.is_some());
    let agreement = match table.checking {
        _ if table.failures().any(|verdict| verdict != Verdict::InDoubt) => "some programs FAILED",
        _ if table.failures().next().is_some() => "some programs could not be judged",
        _ if most == 0 => "no program was timed",
        Checking::Reference if has_excuses => "every timed answer is right",
        Checking::Reference => "every answer is right",
        Checking::EachOther if has_excuses => {
            "all timed answers agree, but no reference checked them"
        }
        Checking::EachOther => "all agree, but no reference checked them",
        Checking::Nothing => "not every answer was checked",
    };
    wrap(&format!("{}, {amount}: {agreement}", escape(&table.title)))
}

/// Returns the header's cells, and then each row's, which start with its label.
fn cells(table: &Table, labels: &[String], escape: fn(&str) -> String) -> Vec<Vec<String>> {
    let sizes = table.sizes();
    let mut header = vec!["program".to_string()];
    if sizes.is_empty() {
        header.extend(table.columns.iter().map(|column| escape(&cut(&column.name, NAME_WIDTH))));
        header.extend(["mean", "ratio"].map(String::from));
    } else {
        header.extend(sizes.iter().map(|size| size.label()));
        header.push("exponent".into());
    }
    header.extend(["±", "MiB"].map(String::from));

    let mut lines = vec![header];
    for (row, label) in table.rows.iter().zip(labels) {
        let mut figures =
            if sizes.is_empty() { by_workload(table, row) } else { by_size(table, row) };
        let spread = row.timings().map(spread_percent).reduce(f64::max);
        let peak = row.timings().filter_map(|timing| timing.peak_bytes).max();
        figures.push(spread.map(|percent| format!("{percent:.0}%")));
        figures.push(peak.map(|bytes| format!("{:.1}", bytes as f64 / MIB)));

        let mut line = vec![label.clone()];
        line.extend(figures.into_iter().map(|figure| figure.unwrap_or("-".into())));
        lines.push(line);
    }
    lines
}

/// Returns a row's time on each workload, its mean and its ratio, where it has them.
fn by_workload(table: &Table, row: &Row) -> Vec<Option<String>> {
    let mut cells: Vec<_> = row.scores.chunks(1).map(time_or_verdict).collect();
    cells.push(row.mean().map(Figure::text));
    cells.push(table.ratio(row).map(ratio_text));
    cells
}

/// Returns a row's time at each size, where it has one, and its exponent.
fn by_size(table: &Table, row: &Row) -> Vec<Option<String>> {
    let mut cells = Vec::new();
    for size in table.sizes() {
        cells.push(time_or_verdict(row.scores_at(&table.columns, Some(size))));
    }
    cells.push(Some(match table.exponent(row) {
        Ok(exponent) => format!("{exponent:.2}"),
        Err(_) => "unknown".into(),
    }));
    cells
}

fn time_or_verdict(scores: &[Score]) -> Option<String> {
    match first_failure(scores) {
        Some(verdict) => Some(verdict.code().into()),
        None => Figure::mean(scores).map(Figure::text),
    }
}

/// Sets the first column to the left and the others to the right. The gaps narrow if the table
/// would not fit a terminal.
fn aligned(lines: &[Vec<String>]) -> String {
    let mut widths = vec![0; lines[0].len()];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    let roomy_width = widths.iter().sum::<usize>() + 2 * (widths.len() - 1);
    let gap = if roomy_width > WIDTH { " " } else { "  " };

    let mut text = String::new();
    for line in lines {
        text += &format!("{:1$}", line[0], widths[0]);
        for (cell, width) in line.iter().zip(&widths).skip(1) {
            text += &format!("{gap}{cell:>width$}");
        }
        text.push('\n');
    }
    text
}

/// Lists what a reader must know to trust the figures.
fn caveats(table: &Table, labels: &[String], escape: fn(&str) -> String) -> Vec<String> {
    let unit = table.unit;
    let schedules: Vec<_> =
        table.rows.iter().flat_map(Row::timings).map(|timing| timing.schedule).collect();
    let mut caveats = Vec::new();
    if let Some(&size) = table.sizes().first() {
        caveats.extend(notes_on_growth(table, size, labels, escape));
    }
    if schedules.iter().any(|schedule| schedule.start_up == StartUp::Included) {
        caveats.push("† Includes start-up, so it is ranked only against its like.".into());
    }

    for (row, label) in table.rows.iter().zip(labels) {
        let mut cut_shares = Vec::new();
        for (score, column) in row.scores.iter().zip(&table.columns) {
            if let Ok(timing) = score
                && timing.schedule.units < column.units
            {
                cut_shares.push(timing.schedule.units);
            }
        }
        if let Some(fewest) = cut_shares.iter().min() {
            caveats.push(format!("{label} got only the first {unit}s, as few as {fewest}."));
        }
    }

    let copies = schedules.iter().map(|schedule| schedule.copies).max().unwrap_or(1);
    if copies > 1 {
        caveats.push(format!(
            "To outweigh start-up, the {unit}s repeat up to {copies} times in one process. The \
             times assume that each is solved afresh."
        ));
    }
    caveats
}

/// Says what the exponents mean, and why any figure is missing. `size` is any of the table's.
fn notes_on_growth(
    table: &Table,
    size: Size,
    labels: &[String],
    escape: fn(&str) -> String,
) -> Vec<String> {
    let mut notes = vec![format!("Time grows as n^exponent, where n is {}.", size.meaning_of_n())];
    for (row, label) in table.rows.iter().zip(labels) {
        if let Some(excuse) = &row.excuse {
            notes.push(format!("{label} {}.", escape(excuse)));
        }
        if let Err(cause) = table.exponent(row) {
            notes.push(format!("{label} has no exponent: {}.", cause.explanation()));
        }
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::score::{FailedCase, Schedule, Timing};
    use crate::compare::table::Column;
    use crate::problem::test_case::TestCase;
    use crate::verdict::{Failure, Outcome, Verdict};

    const WHOLE: Schedule =
        Schedule { cases: 10, units: 10, copies: 1, start_up: StartUp::Subtracted(0.0) };

    /// Makes a score whose rounds take 9, 1 and 2 times `micros`.
    fn timing(micros: f64, schedule: Schedule) -> Score {
        let rounds = [9.0, 1.0, 2.0].map(|times| times * micros / 1e6).into();
        Ok(Timing { rounds, ..Timing::new(schedule, Some(3 << 20), Some(0.0)) })
    }

    fn failure(verdict: Verdict) -> Score {
        let case = TestCase::new(Vec::new(), Default::default());
        Err(FailedCase { case, outcome: Outcome::not_run(Failure::new(verdict, "")) }.into())
    }

    /// Makes a row whose second workload takes four times as long as its first.
    fn row(name: &str, micros: f64, schedule: Schedule) -> Row {
        let scores = vec![timing(micros, schedule), timing(4.0 * micros, schedule)];
        Row::new(name.into(), scores)
    }

    fn table(columns: &[&str], rows: Vec<Row>) -> Table {
        let columns =
            columns.iter().map(|&name| Column { name: name.into(), units: 10, size: None });
        Table::new("t".into(), "board", Checking::Reference, columns.collect(), rows)
    }

    /// Returns the lines below the header, with single spaces.
    fn lines(rows: Vec<Row>) -> Vec<String> {
        let text = plain(&table(&["a", "b"], rows));
        let below_header = text.lines().skip(3);
        below_header.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn rows_are_ranked_by_the_mean_of_their_medians() {
        let scores = vec![failure(Verdict::WrongAnswer), failure(Verdict::TimeLimit)];
        let failed = Row::new("wrong".into(), scores);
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
        let one_by_one = Schedule { start_up: StartUp::Included, ..WHOLE };
        let lines = lines(vec![row("apart", 1.0, one_by_one), row("batched", 3.0, WHOLE)]);
        assert_eq!(
            lines[..2],
            ["batched 6.00 24.0 12.0 1.0× 200% 3.0", "apart 2.00† 8.00† 4.00† - 200% 3.0"]
        );
    }

    #[test]
    fn the_heading_claims_only_what_was_checked() {
        let rows = vec![row("fast", 1.0, WHOLE), row("slow", 9.0, Schedule { units: 3, ..WHOLE })];
        let mut table = table(&["a", "b"], rows);
        assert!(plain(&table).starts_with("t, 6 to 20 boards: every answer is right\n"));
        table.checking = Checking::EachOther;
        assert!(plain(&table).contains("boards: all agree, but no reference checked them\n"));
        table.rows[1].excuse = Some("stops".into());
        assert!(plain(&table).contains("boards: all timed answers agree, but"));
        table.checking = Checking::Reference;
        assert!(plain(&table).contains("boards: every timed answer is right\n"));
        table.checking = Checking::Nothing;
        assert!(plain(&table).contains("boards: not every answer was checked\n"));
    }

    /// Makes a row with one steady time for each workload.
    fn steady_row(name: &str, micros: &[f64]) -> Row {
        let mut scores = Vec::new();
        for micros in micros {
            let rounds = vec![micros / 1e6];
            scores.push(Ok(Timing { rounds, ..Timing::new(WHOLE, None, Some(0.0)) }));
        }
        Row::new(name.into(), scores)
    }

    #[test]
    fn each_size_gets_the_mean_of_its_workloads_and_the_exponent_is_in_cells() {
        let mut columns = Vec::new();
        for side in [10, 10, 20, 20, 40, 40] {
            columns.push(Column { name: "w".into(), units: 10, size: Some(Size::Side(side)) });
        }
        let mut wrong = steady_row("wrong", &[1.0, 1.0, 1.0]);
        wrong.scores.push(failure(Verdict::WrongAnswer));
        let mut square = steady_row("square", &[1.0, 1.0, 16.0, 16.0]);
        square.excuse = Some("is too slow at 40×40".into());
        let linear = steady_row("linear", &[10.0, 40.0, 40.0, 160.0, 160.0, 640.0]);

        let table = Table::new(
            "t".into(),
            "board",
            Checking::Reference,
            columns,
            vec![wrong, square, linear],
        );
        let expected = "\
t, 40 to 60 boards: some programs FAILED

program  10×10  20×20  40×40  exponent   ±  MiB
linear    20.0   80.0    320      1.00  0%    -
square    1.00   16.0      -      2.00  0%    -
wrong     1.00     WA      -   unknown  0%    -

Time grows as n^exponent, where n is the number of cells.
square is too slow at 40×40.
wrong has no exponent: it takes times at two sizes or more.";
        assert_eq!(plain(&table), expected);
    }

    #[test]
    fn a_table_of_five_workloads_fits_a_terminal() {
        let mut rows = Vec::new();
        for (name, micros) in [("leetcode_1263_bfs_dfs", 300.0), ("leetcode_1263", 4.0)] {
            let schedule = Schedule { units: 3, copies: 9, ..WHOLE };
            let scores = (0..5).map(|_| timing(4.0 * micros, schedule)).collect();
            rows.push(Row::new(name.into(), scores));
        }
        let table = table(&["open", "walls", "maze", "far", "unsolvable"], rows);
        let text = plain(&table) + "\n" + LEGEND;
        assert!(text.lines().all(|line| line.chars().count() <= WIDTH), "{text}");
    }

    #[test]
    fn long_names_cuts_and_repeats_are_told_below() {
        let long = "x".repeat(200);
        let lines = lines(vec![
            row(&long, 1.0, Schedule { copies: 7, ..WHOLE }),
            row("slow", 9.0, Schedule { cases: 3, units: 3, ..WHOLE }),
        ]);
        assert!(lines[0].starts_with("[1] xxx") && lines[0].len() < 70, "{}", lines[0]);
        assert_eq!(lines[3], format!("[1] {long}"));
        assert!(
            lines[4].starts_with("slow got only the first boards") && lines[4].ends_with(" 3.")
        );
        assert!(lines[5].contains("repeat up to 7 times"));
    }
}
