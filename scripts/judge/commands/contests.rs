//! Works out which tables `judge compare` is to make, and which solutions go into each.

use super::args;
use crate::inputs;
use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::support::cli::Arguments;
use std::path::Path;

/// What goes into one table. Several problems may share one only if they take the same boards.
pub struct Contest<'a> {
    /// There is at least one.
    pub setups: Vec<Setup<'a>>,
    pub programs: Vec<ChosenProgram>,
    /// Whether the user named each program on the command line, and not just a problem. One that
    /// has no compiler is then an error, and is otherwise skipped.
    pub are_programs_named: bool,
}

/// A source file that is to get a row of the table. It has not been built yet.
pub struct ChosenProgram {
    pub file: SourceFile,
    /// The index of its problem in the contest's setups.
    pub problem: usize,
}

impl Contest<'_> {
    pub fn name(&self) -> &str {
        match &self.setups[..] {
            [only] => &only.problem.name,
            _ => "All problems",
        }
    }

    /// Returns the name, with the size of the boards if the tool makes them.
    pub fn title(&self) -> String {
        match self.board_side() {
            Some(side) if self.setups[0].cases.chosen.is_empty() => {
                format!("{}, {side}×{side}", self.name())
            }
            _ => self.name().into(),
        }
    }

    /// Returns the longest side of a board that all of its judges send, if they send boards.
    pub fn board_side(&self) -> Option<usize> {
        self.setups.iter().filter_map(|setup| setup.problem.input_kind.longest_side()).min()
    }
}

/// Plans one table of the solutions that are named; or else a table for each problem that is named
/// or that the flags tell; or else the tables of the box puzzle.
pub fn choose<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Vec<Contest<'a>>, String> {
    let mut problems = Vec::new();
    for argument in &arguments.positionals {
        match workspace.problem(argument) {
            Ok(problem) if !Path::new(argument).is_file() => problems.push(problem.to_string()),
            _ => return Ok(vec![of_solutions(workspace, arguments)?]),
        }
    }
    workspace.root()?;
    if problems.is_empty() {
        problems = args::problems_of_flags(workspace, arguments)?;
    }

    let is_default = problems.is_empty();
    if is_default {
        problems = InputKind::board_problems().map(String::from).to_vec();
        problems.retain(|problem| !workspace.solutions_of(problem).is_empty());
    }
    if problems.is_empty() {
        return Err("name a problem or some solutions to compare".into());
    }

    let mut contests = Vec::new();
    for problem in problems.chunks(1) {
        contests.push(of_problems(workspace, problem, arguments)?);
    }
    if is_default && problems.len() > 1 {
        contests.push(of_problems(workspace, &problems, arguments)?);
    }
    Ok(contests)
}

/// Refuses sizes that some table's boards cannot have, before anything is built or timed.
pub fn check_sizes(contests: &[Contest], sizes: &[usize]) -> Result<(), String> {
    for setup in contests.iter().flat_map(|contest| &contest.setups) {
        let InputKind::Boards(format) = setup.problem.input_kind else { continue };
        if !setup.cases.chosen.is_empty() {
            return Err("it makes its own boards, so give --sizes or --cases, not both".into());
        }
        for &side in sizes {
            inputs::check_side(format, side)?;
        }
    }
    Ok(())
}

/// Plans a table of all the problems' solutions, less a brute that gives the answers.
fn of_problems<'a>(
    workspace: &'a Workspace,
    problems: &[String],
    arguments: &Arguments,
) -> Result<Contest<'a>, String> {
    let mut contest =
        Contest { setups: Vec::new(), programs: Vec::new(), are_programs_named: false };
    for (problem, name) in problems.iter().enumerate() {
        let setup = args::setup(workspace, name, arguments)?;
        for file in workspace.solutions_of(name) {
            if setup.brute().is_none_or(|brute| brute.stem() != file.stem()) {
                contest.programs.push(ChosenProgram { file, problem });
            }
        }
        contest.setups.push(setup);
    }
    Ok(contest)
}

/// Plans a table of the solutions that the arguments name. Files that belong to no problem of the
/// workspace are taken to be for the same one.
fn of_solutions<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Contest<'a>, String> {
    let mut setups: Vec<Setup> = Vec::new();
    let mut programs = Vec::new();
    for file in args::solutions(workspace, arguments)? {
        let name = args::problem_of(workspace, &file.path, arguments)?;
        let own = args::setup(workspace, &name, arguments)?;
        if let Some(problem) = setups.iter().position(|it| it.problem.folder == own.problem.folder)
        {
            programs.push(ChosenProgram { file, problem });
            continue;
        }

        if let Some(first) = setups.first()
            && !first.problem.input_kind.shares_inputs_with(own.problem.input_kind)
        {
            return Err(format!("{} and {name} do not take the same inputs", first.problem.name));
        }
        programs.push(ChosenProgram { file, problem: setups.len() });
        setups.push(own);
    }
    Ok(Contest { setups, programs, are_programs_named: true })
}
