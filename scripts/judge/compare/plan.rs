//! Which tables `compare` is to make, which solutions go into each, and which options are refused.

use crate::inputs;
use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::support::cli::name_option;
use crate::support::{files, own_file};
use std::ffi::OsStr;
use std::path::Path;

pub struct ComparePlan<'a> {
    pub tables: Vec<TablePlan<'a>>,
    /// The values of `--with`.
    pub commands: Vec<&'a OsStr>,
    /// From the smallest, each once. With none, the inputs are those that the site sends.
    pub sizes: Vec<usize>,
    pub format: TableFormat,
    pub chart_file: Option<&'a Path>,
    pub slowest_folder: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TableFormat {
    Plain,
    Markdown,
    Json,
}

/// Several problems may share a table only if they take the same boards.
pub struct TablePlan<'a> {
    /// There is at least one.
    pub setups: Vec<Setup<'a>>,
    /// Each comes with the index of its problem in `setups`.
    pub solutions: Vec<(SourceFile, usize)>,
    /// A solution that has no compiler is an error if the user named it, and is otherwise skipped.
    pub are_solutions_named: bool,
}

impl ComparePlan<'_> {
    /// Refuses options that cannot be carried out, before anything is built or timed.
    pub fn check(&self) -> Result<(), String> {
        let setups: Vec<&Setup> = self.tables.iter().flat_map(|table| &table.setups).collect();
        for setup in &setups {
            for &size in &self.sizes {
                check_size(setup, size).map_err(name_option("--sizes"))?;
            }
        }
        if !self.commands.is_empty() && setups.len() != 1 {
            return Err("a --with program reads one format: name exactly one problem".into());
        }
        for (option, path) in [("--svg", self.chart_file), ("--slowest", self.slowest_folder)] {
            if path.is_some() && self.tables.len() > 1 {
                return Err(format!(
                    "{option} is for one table: name one problem, or some solutions"
                ));
            }
        }

        if let Some(path) = self.chart_file {
            own_file::ensure_writable(path).map_err(name_option("--svg"))?;
        }
        if let Some(folder) = self.slowest_folder {
            files::create_folder(folder).map_err(name_option("--slowest"))?;
        }
        Ok(())
    }
}

fn check_size(setup: &Setup, size: usize) -> Result<(), String> {
    let InputKind::Boards(format) = setup.problem.input_kind else { return Ok(()) };
    if !setup.chosen_cases.is_empty() {
        return Err("it makes its own boards, so give --sizes or --cases, not both".into());
    }
    inputs::check_side(format, size)
}

impl<'a> TablePlan<'a> {
    /// Plans a table of all the problems' solutions, less a brute that gives the answers.
    pub fn of_problems(setups: Vec<Setup<'a>>) -> Self {
        let mut solutions = Vec::new();
        for (problem, setup) in setups.iter().enumerate() {
            for file in setup.workspace.solutions_of(&setup.problem.name) {
                if setup.brute().is_none_or(|brute| brute.stem() != file.stem()) {
                    solutions.push((file, problem));
                }
            }
        }
        Self { setups, solutions, are_solutions_named: false }
    }

    /// Plans a table of just these solutions. Files that belong to no problem of the workspace are
    /// taken to be for the same one.
    pub fn of_solutions(named: Vec<(SourceFile, Setup<'a>)>) -> Result<Self, String> {
        let mut setups: Vec<Setup> = Vec::new();
        let mut solutions = Vec::new();
        for (file, own) in named {
            let known = setups.iter().position(|setup| setup.problem.folder == own.problem.folder);
            solutions.push((file, known.unwrap_or(setups.len())));
            if known.is_some() {
                continue;
            }

            if let Some(first) = setups.first()
                && !first.problem.input_kind.shares_inputs_with(own.problem.input_kind)
            {
                return Err(format!(
                    "{} and {} do not take the same inputs",
                    first.problem.name, own.problem.name
                ));
            }
            setups.push(own);
        }
        Ok(Self { setups, solutions, are_solutions_named: true })
    }

    pub fn name(&self) -> &str {
        match &self.setups[..] {
            [only] => &only.problem.name,
            _ => "All problems",
        }
    }

    /// Returns the name, with the size of the boards if the tool makes them.
    pub fn title(&self) -> String {
        match self.board_side() {
            Some(side) if self.setups[0].chosen_cases.is_empty() => {
                format!("{}, {side}×{side}", self.name())
            }
            _ => self.name().into(),
        }
    }

    /// Returns the longest side of a board that all of its sites send, if they send boards.
    pub fn board_side(&self) -> Option<usize> {
        self.setups.iter().filter_map(|setup| setup.problem.input_kind.longest_side()).min()
    }

    /// Returns a file's name without its folders, unless another file of the table has the same.
    pub fn row_name(&self, file: &SourceFile) -> String {
        let short = Path::new(&file.name).file_name();
        let names = self.solutions.iter().map(|(other, _)| Path::new(&other.name).file_name());
        match short {
            Some(name) if names.filter(|&other| other == short).count() == 1 => {
                name.to_string_lossy().into()
            }
            _ => file.name.clone(),
        }
    }
}

/// Lists the problems that are compared when none is named: those of boards that have a solution.
pub fn default_problems(workspace: &Workspace) -> Result<Vec<String>, String> {
    let mut problems = InputKind::board_problems().map(String::from).to_vec();
    problems.retain(|problem| !workspace.solutions_of(problem).is_empty());
    if problems.is_empty() {
        return Err("name a problem or some solutions to compare".into());
    }
    Ok(problems)
}
