//! Times the programs of one table, a workload at a time, and shows each failure as it comes.
//!
//! A workload is the set of inputs of one column. Their expected answers come from the problem's
//! reference. If it has none that manages them, one of the problem's compared programs gives the
//! answers in its place: those are the stand-ins.

use super::measure::{self, Contestant, FailedCase};
use super::plan::Contest;
use super::slowest_report;
use super::table::{Column, Figure, Row, Size, Table, first_failure};
use super::workload::{self, Checking};
use crate::problem::build::BuiltSolution;
use crate::problem::test_case::{TestCase, Workload};
use crate::report::failure;
use crate::support::cli::name_option;
use crate::support::terminal::{indent, note};
use crate::verdict::{Judge, Verdict};
use std::collections::HashSet;
use std::path::Path;

/// A program that is ready to run, and is to get a row of a table.
pub struct BuiltProgram {
    pub name: String,
    /// The index of its problem in the contest's setups.
    pub problem: usize,
    pub solution: BuiltSolution,
}

/// A program that is being timed, with its scores so far.
struct ScoredProgram<'a> {
    /// This runs the program, and knows how long it takes to start.
    contestant: Contestant<'a>,
    problem: usize,
    row: Row,
}

/// A table in the making.
pub struct Comparison<'a> {
    contest: &'a Contest<'a>,
    programs: Vec<ScoredProgram<'a>>,
    columns: Vec<Column>,
    /// Each problem's workload for each column: the same inputs, in its own format.
    workloads: Vec<Vec<Workload>>,
    /// The least sure way in which the answers of any workload are checked.
    checking: Checking,
}

/// The names of the programs whose failure has been shown. Each is shown once in a run.
pub type Explained = HashSet<String>;

impl<'a> Comparison<'a> {
    /// Times the programs, of which there is at least one, on the inputs that their judge sends.
    pub fn at_judges_size(
        contest: &'a Contest<'a>,
        programs: Vec<BuiltProgram>,
        explained: &mut Explained,
    ) -> Result<Self, String> {
        let mut comparison = Self::new(contest);
        for (problem, setup) in contest.setups.iter().enumerate() {
            let own = programs.iter().filter(|program| program.problem == problem);
            let stand_ins: Vec<&BuiltSolution> = own.map(|program| &program.solution).collect();
            let chosen = workload::choose(setup, contest.board_side(), &stand_ins)?;
            // A problem none of whose programs was built has no row, and no answers to check.
            if !stand_ins.is_empty() {
                comparison.checking = comparison.checking.max(chosen.checking);
            }
            comparison.workloads[problem] = chosen.all;
        }

        // Only a series of sizes has a smallest input, and columns that are headed by a size.
        let smallest = None;
        let size = None;
        for program in programs {
            let typical = comparison.workloads[program.problem][0].cases[0].clone();
            comparison.enter(program, &typical, smallest)?;
        }
        comparison.time_new_workloads(size, explained);
        Ok(comparison)
    }

    /// Times the programs at each size, from the smallest. A program that fails goes no further.
    pub fn by_size(
        contest: &'a Contest<'a>,
        programs: Vec<BuiltProgram>,
        sizes: &[usize],
        explained: &mut Explained,
    ) -> Result<Self, String> {
        // All inputs are made first, so that a size that cannot be had wastes no time.
        let mut series = Vec::new();
        for setup in &contest.setups {
            series.push(workload::series(setup, sizes).map_err(name_option("--sizes"))?);
        }

        let mut comparison = Self::new(contest);
        for program in programs {
            let own = &series[program.problem];
            comparison.enter(program, &own.by_size[0][0].cases[0], own.smallest.as_ref())?;
        }

        for (at, &number) in sizes.iter().enumerate() {
            for (problem, own) in series.iter_mut().enumerate() {
                comparison.add_workloads(problem, std::mem::take(&mut own.by_size[at]))?;
            }
            let size = match contest.board_side() {
                Some(_) => Size::Side(number),
                None => Size::Plain(number),
            };
            comparison.time_new_workloads(Some(size), explained);
        }
        Ok(comparison)
    }

    /// Saves each program's slowest input, of the last size that it reached, and reports on each.
    pub fn save_slowest(&self, folder: &Path) -> Result<Vec<String>, String> {
        let mut reports = Vec::new();
        for ScoredProgram { contestant, problem, row } in &self.programs {
            let scores = row.last_scores(&self.columns);
            let workloads = &self.workloads[*problem][row.scores.len() - scores.len()..];
            reports.push(slowest_report::save(
                &row.name,
                &contestant.judge,
                workloads,
                scores,
                folder,
            )?);
        }

        reports.push(slowest_report::LEGEND.into());
        if self.checking == Checking::EachOther {
            reports.push(
                "No reference checked the saved answers: one of these programs gave them.".into(),
            );
        }
        Ok(reports)
    }

    pub fn into_table(self) -> Table {
        let has_sizes = self.columns[0].size.is_some();
        let title = if has_sizes { self.contest.name().into() } else { self.contest.title() };
        let unit = self.contest.setups[0].problem.input_kind.unit();
        let rows = self.programs.into_iter().map(|program| program.row).collect();
        Table::new(title, unit, self.checking, self.columns, rows)
    }

    fn new(contest: &'a Contest<'a>) -> Self {
        Self {
            contest,
            programs: Vec::new(),
            columns: Vec::new(),
            workloads: contest.setups.iter().map(|_| Vec::new()).collect(),
            checking: Checking::Reference,
        }
    }

    /// Gives a program its row, and measures its start-up. `typical` is a case like those that it
    /// will get. `smallest` is an input on which it does little but start, if there is one.
    fn enter(
        &mut self,
        program: BuiltProgram,
        typical: &TestCase,
        smallest: Option<&TestCase>,
    ) -> Result<(), String> {
        let judge = Judge::new(&self.contest.setups[program.problem], program.solution)?;
        self.programs.push(ScoredProgram {
            contestant: Contestant::new(judge, typical, smallest),
            problem: program.problem,
            row: Row::new(program.name, Vec::new()),
        });
        Ok(())
    }

    /// Adds a problem's workloads of the next size, with answers if any program can give them.
    fn add_workloads(&mut self, problem: usize, unanswered: Vec<Workload>) -> Result<(), String> {
        let mut running: Vec<&ScoredProgram> = self.programs.iter().collect();
        running.retain(|program| program.problem == problem && !program.has_failed());
        if running.is_empty() {
            self.workloads[problem].extend(unanswered);
            return Ok(());
        }

        // The fastest so far is the likeliest to manage the next size.
        running.sort_by(|a, b| self.last_micros(a).total_cmp(&self.last_micros(b)));
        let stand_ins: Vec<&BuiltSolution> =
            running.iter().map(|program| &program.contestant.judge.solution).collect();
        let setup = &self.contest.setups[problem];
        let answered = workload::answer_if_possible(setup, unanswered, &stand_ins)?;
        self.checking = self.checking.max(answered.checking);
        self.workloads[problem].extend(answered.all);
        Ok(())
    }

    fn last_micros(&self, program: &ScoredProgram) -> f64 {
        let figure = Figure::mean(program.row.last_scores(&self.columns));
        figure.map_or(f64::INFINITY, |figure| figure.micros)
    }

    /// Gives a column to each workload that has none yet, and times the programs on it. `size` is
    /// the workloads' size in a series, where a program that has failed is left out. It is `None`
    /// for the inputs that the judge sends.
    fn time_new_workloads(&mut self, size: Option<Size>, explained: &mut Explained) {
        let first = self.columns.len();
        for at in first..self.workloads[0].len() {
            let column = column_of(&self.workloads[0][at], size);
            let mut running: Vec<&mut ScoredProgram> = self.programs.iter_mut().collect();
            if size.is_some() {
                running.retain(|program| !program.has_failed());
            }

            let pairs: Vec<(&Contestant, &Workload)> = running
                .iter()
                .map(|program| (&program.contestant, &self.workloads[program.problem][at]))
                .collect();
            let scores = measure::benchmark(&pairs);

            for (program, score) in running.into_iter().zip(scores) {
                if let Err(failed) = &score {
                    if let Some(excuse) = program.excuse(size, failed) {
                        program.row.excuse = Some(excuse);
                        program.row.scores.truncate(first);
                        continue;
                    }
                    program.explain_once(&column, failed, explained);
                }
                program.row.scores.push(score);
            }
            self.columns.push(column);
        }
    }
}

impl ScoredProgram<'_> {
    fn has_failed(&self) -> bool {
        self.row.excuse.is_some() || first_failure(&self.row.scores).is_some()
    }

    /// Says how the program failed, if it is not to blame because its judge sends nothing so large.
    fn excuse(&self, size: Option<Size>, failed: &FailedCase) -> Option<String> {
        let size = size?;
        let input_kind = self.contestant.judge.setup.problem.input_kind;
        let largest = input_kind.longest_side().or(failed.case.settings.largest_size)?;
        if size.number() <= largest {
            return None;
        }

        let failure = failed.outcome.failure()?;
        let what = match failure.verdict {
            Verdict::TimeLimit => "is too slow",
            _ => "stops",
        };
        Some(format!("{what} at {}, beyond its judge's sizes: {}", size.label(), failure.cause))
    }

    /// Shows how the program failed, unless an earlier failure of it has been shown.
    fn explain_once(&self, column: &Column, failed: &FailedCase, explained: &mut Explained) {
        let name = &self.row.name;
        if let Some(failure) = failed.outcome.failure()
            && explained.insert(name.clone())
        {
            let input_kind = self.contestant.judge.setup.problem.input_kind;
            let explanation = indent(&failure::failure(input_kind, &failed.case, &failed.outcome));
            note(&format!("--- {name} on {}: {}\n{explanation}", column.name, failure.message()));
        }
    }
}

fn column_of(workload: &Workload, size: Option<Size>) -> Column {
    let units = workload.cases.iter().map(TestCase::units).sum();
    Column { name: workload.name.clone(), units, size }
}
