//! Builds the command line that judges a case again.

use crate::problem::setup::Setup;
use crate::process::os::quote;
use crate::support::cli::Arguments;
use std::path::Path;

/// The options that bear on a verdict, apart from `--cases` and `--checker`.
const KEPT_OPTIONS: [&str; 5] =
    ["--problem", "--command", "--time-limit", "--memory-limit", "--set"];

/// A `judge test` command that repeats a run with the same program, limits and checker.
pub struct Rerun<'a> {
    /// How the tool is started.
    tool: String,
    /// The solution and the options, less `--cases`.
    start: Vec<String>,
    arguments: &'a Arguments,
}

impl<'a> Rerun<'a> {
    /// `solution` stands for the program on the command line. It may be empty for a `--command`.
    pub fn new(setup: &Setup, arguments: &'a Arguments, solution: &str) -> Self {
        let mut rerun = Self::started_by(setup.workspace.judge_command(), arguments, solution);
        // Another `--cases` would not bring the same checker, unless it is the problem's own.
        if let Ok(Some(checker)) = setup.helpers.checker()
            && checker.path.parent() != setup.problem.folder.as_deref()
        {
            rerun.start.push(format!("--checker {}", quote(checker.path.as_ref())));
        }
        rerun
    }

    pub fn started_by(tool: String, arguments: &'a Arguments, solution: &str) -> Self {
        let mut start = Vec::new();
        if !solution.is_empty() {
            start.push(quote(solution.as_ref()));
        }
        for option in KEPT_OPTIONS {
            for value in arguments.values(option) {
                start.push(format!("{option} {}", quote(value)));
            }
        }
        if arguments.has("--debug") {
            start.push("--debug".to_string());
        }
        Self { tool, start, arguments }
    }

    /// Returns the command for just `case`, or with none, for the same `--cases` as this run.
    pub fn command(&self, case: Option<&Path>) -> String {
        format!("{} test {}", self.tool, self.operands(case))
    }

    /// Returns the `judge stress` command for the same solution and problem.
    pub fn stress_command(&self) -> String {
        format!("{} stress {}", self.tool, self.operands(None))
    }

    fn operands(&self, case: Option<&Path>) -> String {
        let case_paths = match case {
            Some(path) => vec![path.as_os_str()],
            None => self.arguments.values("--cases").collect(),
        };
        let mut parts = self.start.clone();
        for path in case_paths {
            parts.push(format!("--cases {}", quote(path)));
        }
        parts.join(" ")
    }
}
