//! Works out which tables `judge compare` is to make, and which solutions go into each.

use crate::inputs;
use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;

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

impl<'a> Contest<'a> {
    /// Plans a table of all the problems' solutions, less a brute that gives the answers.
    pub fn of_problems(setups: Vec<Setup<'a>>) -> Self {
        let mut programs = Vec::new();
        for (problem, setup) in setups.iter().enumerate() {
            for file in setup.workspace.solutions_of(&setup.problem.name) {
                if setup.brute().is_none_or(|brute| brute.stem() != file.stem()) {
                    programs.push(ChosenProgram { file, problem });
                }
            }
        }
        Self { setups, programs, are_programs_named: false }
    }

    /// Plans a table of just these solutions. Files that belong to no problem of the workspace are
    /// taken to be for the same one.
    pub fn of_solutions(named: Vec<(SourceFile, Setup<'a>)>) -> Result<Self, String> {
        let mut setups: Vec<Setup> = Vec::new();
        let mut programs = Vec::new();
        for (file, own) in named {
            let known = setups.iter().position(|setup| setup.problem.folder == own.problem.folder);
            programs.push(ChosenProgram { file, problem: known.unwrap_or(setups.len()) });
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
        Ok(Self { setups, programs, are_programs_named: true })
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

    /// Returns the longest side of a board that all of its judges send, if they send boards.
    pub fn board_side(&self) -> Option<usize> {
        self.setups.iter().filter_map(|setup| setup.problem.input_kind.longest_side()).min()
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

/// Refuses sizes that some table's boards cannot have, before anything is built or timed.
pub fn check_sizes(contests: &[Contest], sizes: &[usize]) -> Result<(), String> {
    for setup in contests.iter().flat_map(|contest| &contest.setups) {
        let InputKind::Boards(format) = setup.problem.input_kind else { continue };
        if !setup.chosen_cases.is_empty() {
            return Err("it makes its own boards, so give --sizes or --cases, not both".into());
        }
        for &side in sizes {
            inputs::check_side(format, side)?;
        }
    }
    Ok(())
}
