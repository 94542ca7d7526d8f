//! Makes one table: builds its programs, times them a workload at a time, and shows each failure
//! as it comes.

use super::measure::{self, TimedProgram};
use super::plan::TablePlan;
use super::score::FailedCase;
use super::slowest;
use super::table::{Column, Figure, Size, Table};
use super::workload::{self, Checking};
use crate::compile::BuildError;
use crate::problem::build::{self, BuiltSolution};
use crate::problem::test_case::{TestCase, Workload};
use crate::report::failure;
use crate::support::cli::name_option;
use crate::support::parallel;
use crate::support::terminal::{indent, note};
use crate::verdict::{Judge, Verdict};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

pub struct TableRun<'a> {
    plan: &'a TablePlan<'a>,
    /// There is at least one.
    programs: Vec<TimedProgram<'a>>,
    pub has_failed_build: bool,
    columns: Vec<Column>,
    /// Each problem's workload for each column: the same inputs, in its own format.
    workloads: Vec<Vec<Workload>>,
    /// The least sure way in which the answers of any workload are checked.
    checking: Checking,
    /// The names of the programs whose failure has been shown, for this table or an earlier one.
    explained: &'a mut HashSet<String>,
}

impl<'a> TableRun<'a> {
    /// A solution that does not build is reported and left out.
    pub fn build(
        plan: &'a TablePlan<'a>,
        commands: &[&OsStr],
        explained: &'a mut HashSet<String>,
    ) -> Result<Self, String> {
        let builds = parallel::map(&plan.solutions, |(file, problem)| {
            build::solution(&plan.setups[*problem], file)
        });
        let mut programs = Vec::new();
        let mut has_failed_build = false;
        for ((file, problem), built) in plan.solutions.iter().zip(builds) {
            match built {
                Ok(solution) => {
                    if let Some(explanation) = solution.mode.explanation() {
                        note(&format!("{}: {explanation}", file.name));
                    }
                    let judge = Judge::new(&plan.setups[*problem], solution)?;
                    programs.push(TimedProgram::new(plan.row_name(file), *problem, judge));
                }
                Err(BuildError::NoCompiler(cause)) if !plan.are_solutions_named => {
                    note(&format!("skipped {}: {cause}", file.name));
                }
                Err(error) => {
                    note(&format!("error: {}", String::from(error)));
                    has_failed_build = true;
                }
            }
        }

        for command in commands {
            let setup = &plan.setups[0];
            let solution = build::command(setup, command).map_err(name_option("--with"))?;
            let judge = Judge::new(setup, solution)?;
            programs.push(TimedProgram::new(command.to_string_lossy().into(), 0, judge));
        }
        if programs.is_empty() {
            return Err(format!("{}: there is no program to compare", plan.name()));
        }

        Ok(Self {
            plan,
            programs,
            has_failed_build,
            columns: Vec::new(),
            workloads: plan.setups.iter().map(|_| Vec::new()).collect(),
            checking: Checking::Reference,
            explained,
        })
    }

    /// Times the programs on the inputs that their site sends.
    pub fn time_at_sites_size(&mut self) -> Result<(), String> {
        for (problem, setup) in self.plan.setups.iter().enumerate() {
            let compared = self.fastest_first(problem);
            let (workloads, checking) = workload::choose(setup, self.plan.board_side(), &compared)?;
            // A problem none of whose programs was built has no row, and no answers to check.
            if !compared.is_empty() {
                self.checking = self.checking.max(checking);
            }
            self.measure_start_up(problem, &workloads[0].cases[0], None);
            self.workloads[problem] = workloads;
        }
        self.time_new_workloads(None);
        Ok(())
    }

    /// Times the programs at each size, from the smallest. A program that fails goes no further.
    pub fn time_at_sizes(&mut self, sizes: &[usize]) -> Result<(), String> {
        // All inputs are made first, so that a size that cannot be had wastes no time.
        let mut unanswered = Vec::new();
        for (problem, setup) in self.plan.setups.iter().enumerate() {
            let source = workload::source_of_any_size(setup).map_err(name_option("--sizes"))?;
            let by_size = workload::of_sizes(&*source, sizes).map_err(name_option("--sizes"))?;
            let smallest = workload::smallest_case(&*source);
            self.measure_start_up(problem, &by_size[0][0].cases[0], smallest.as_ref());
            unanswered.push(by_size);
        }

        for (at, &number) in sizes.iter().enumerate() {
            for (problem, by_size) in unanswered.iter_mut().enumerate() {
                let mut workloads = std::mem::take(&mut by_size[at]);
                let compared = self.fastest_first(problem);
                if !compared.is_empty() {
                    let setup = &self.plan.setups[problem];
                    let checking = workload::add_answers(setup, &mut workloads, &compared)?;
                    self.checking = self.checking.max(checking);
                }
                self.workloads[problem].extend(workloads);
            }

            let size = match self.plan.board_side() {
                Some(_) => Size::Side(number),
                None => Size::Plain(number),
            };
            self.time_new_workloads(Some(size));
        }
        Ok(())
    }

    /// Saves each program's slowest input, of the last size that it reached, and reports on each.
    pub fn save_slowest(&self, folder: &Path) -> Result<Vec<String>, String> {
        let mut reports = Vec::new();
        for program in &self.programs {
            let scores = program.row.last_scores(&self.columns);
            let first = program.row.scores.len() - scores.len();
            let workloads = &self.workloads[program.problem][first..];
            reports.push(slowest::save(program, workloads, scores, folder)?);
        }

        reports.push(slowest::LEGEND.into());
        if self.checking == Checking::EachOther {
            reports.push(
                "No reference checked the saved answers: one of these programs gave them.".into(),
            );
        }
        Ok(reports)
    }

    pub fn into_table(self) -> Table {
        let has_sizes = self.columns[0].size.is_some();
        let title = if has_sizes { self.plan.name().into() } else { self.plan.title() };
        let unit = self.plan.setups[0].problem.input_kind.unit();
        let has_doubt = self.programs.iter().any(|program| program.has_doubt.get());
        let checking = if has_doubt { Checking::Nothing } else { self.checking };
        let rows = self.programs.into_iter().map(|program| program.row).collect();
        Table::new(title, unit, checking, self.columns, rows)
    }

    /// Lists a problem's programs that have not failed. The fastest so far is the likeliest to
    /// manage the next size.
    fn fastest_first(&self, problem: usize) -> Vec<&BuiltSolution> {
        let last_micros = |program: &TimedProgram| {
            let figure = Figure::mean(program.row.last_scores(&self.columns));
            figure.map_or(f64::INFINITY, |figure| figure.micros)
        };
        let mut running: Vec<&TimedProgram> = self.programs.iter().collect();
        running.retain(|program| program.problem == problem && !program.row.has_failed());
        running.sort_by(|a, b| last_micros(a).total_cmp(&last_micros(b)));
        running.iter().map(|program| &program.judge.solution).collect()
    }

    fn measure_start_up(
        &mut self,
        problem: usize,
        typical: &TestCase,
        smallest: Option<&TestCase>,
    ) {
        for program in &mut self.programs {
            if program.problem == problem {
                program.measure_start_up(typical, smallest);
            }
        }
    }

    /// Gives a column to each workload that has none yet, and times the programs on it. With a
    /// `size`, a program that has failed is left out.
    fn time_new_workloads(&mut self, size: Option<Size>) {
        let first = self.columns.len();
        for at in first..self.workloads[0].len() {
            let column = Column::of(&self.workloads[0][at], size);
            let mut running: Vec<&mut TimedProgram> = self.programs.iter_mut().collect();
            if size.is_some() {
                running.retain(|program| !program.row.has_failed());
            }

            let pairs: Vec<(&TimedProgram, &Workload)> = running
                .iter()
                .map(|program| (&**program, &self.workloads[program.problem][at]))
                .collect();
            let scores = measure::benchmark(&pairs);

            for (program, score) in running.into_iter().zip(scores) {
                if let Err(failed) = &score {
                    if let Some(excuse) = excuse(program, size, failed) {
                        program.row.excuse = Some(excuse);
                        program.row.scores.truncate(first);
                        continue;
                    }
                    if self.explained.insert(program.row.name.clone()) {
                        explain(program, &column, failed);
                    }
                }
                program.row.scores.push(score);
            }
            self.columns.push(column);
        }
    }
}

/// Says how a program failed, if it is not to blame because its site sends nothing so large.
fn excuse(program: &TimedProgram, size: Option<Size>, failed: &FailedCase) -> Option<String> {
    let size = size?;
    let largest = program.input_kind().longest_side().or(failed.case.settings.largest_size)?;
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

fn explain(program: &TimedProgram, column: &Column, failed: &FailedCase) {
    let Some(failure) = failed.outcome.failure() else { return };
    let name = &program.row.name;
    let explanation =
        indent(&failure::failure(program.input_kind(), &failed.case, &failed.outcome));
    note(&format!("--- {name} on {}: {}\n{explanation}", column.name, failure.message()));
}
