//! A problem: its folder, its site, its limits, and the helpers in its folder.

use crate::build::{Program, languages::Language};
use crate::cases::Case;
use crate::files;
use crate::limits::{Limits, Overrides};
use crate::puzzle::{board::Board, format::Format};
use crate::sites::Site;
use crate::verdict::checker::Checker;
use crate::workspace::{Solution, Workspace};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub name: &'a str,
    pub folder: PathBuf,
    pub site: &'static Site,
    /// For the box puzzle, how its boards are written.
    pub format: Option<Format>,
    pub overrides: Overrides,
    checker: OnceLock<Result<Option<Mutex<Checker>>, String>>,
}

/// One question and its answer: a board, or a whole input of any other problem.
#[derive(Clone)]
pub struct Task {
    pub input: Input,
    pub expected: String,
}

#[derive(Clone)]
pub enum Input {
    Board(Board),
    Text(Vec<u8>),
}

impl Task {
    pub fn board(&self) -> Option<&Board> {
        match &self.input {
            Input::Board(board) => Some(board),
            Input::Text(_) => None,
        }
    }
}

impl<'a> Problem<'a> {
    pub fn new(workspace: &'a Workspace, name: &'a str, overrides: Overrides) -> Self {
        let (folder, site, format) =
            (workspace.cases_folder(name), Site::of(name), Format::of(name));
        Self { workspace, name, folder, site, format, overrides, checker: OnceLock::new() }
    }

    /// The problem's `limits.txt`, then that of the case's own folder, then the flags.
    pub fn limits(&self, program: &Program, case: Option<&Case>) -> Result<Limits, String> {
        let mut limits = Limits::DEFAULT.with_file_in(&self.folder)?;
        if let Some(folder) = case.and_then(Case::limits_folder) {
            limits = limits.with_file_in(&folder)?;
        }
        let is_java = program.language == Some(Language::Java);
        let allowance = if is_java { self.site.java_allowance } else { 1.0 };
        limits.seconds = self.overrides.seconds.unwrap_or(allowance * limits.seconds);
        limits.mebibytes = self.overrides.mebibytes.unwrap_or(allowance * limits.mebibytes);
        // Sanitizers take several times a program's own memory.
        let checked = Limits { mebibytes: 4.0 * limits.mebibytes, ..limits }.roomy();
        Ok(if self.overrides.is_debug { checked } else { limits })
    }

    /// The source file `checker` or `gen` of the problem's folder, in any language.
    pub fn helper(&self, stem: &str) -> Result<Option<Solution>, String> {
        let entries = files::entries(&self.folder)?;
        let named = entries.iter().filter(|path| path.file_stem().is_some_and(|own| own == stem));
        match &named.filter_map(|path| Solution::at(path)).collect::<Vec<_>>()[..] {
            [one, other, ..] => Err(format!("keep {} or {}, not both", one.name, other.name)),
            found => Ok(found.first().cloned()),
        }
    }

    pub fn checker(&self) -> Result<Option<&Mutex<Checker>>, String> {
        let start = || {
            let checker = self.helper("checker")?.map(|file| Checker::start(self.workspace, &file));
            Ok(checker.transpose()?.map(Mutex::new))
        };
        self.checker.get_or_init(start).as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub fn brute(&self) -> Option<Solution> {
        let mut solutions = self.workspace.solutions_of(self.name).into_iter();
        solutions.find(|solution| solution.stem() == format!("{}_brute", self.name))
    }

    pub fn method_name(&self) -> Option<&'static str> {
        self.format?.method_name()
    }

    /// What a task is called.
    pub fn unit(&self) -> &'static str {
        if self.format.is_some() { "board" } else { "input" }
    }

    /// The most tasks in one input from the judge.
    pub fn tasks_an_input(&self) -> usize {
        self.format.map_or(1, Format::judge_boards)
    }

    /// Whether `join` may be given more tasks than that for this program.
    pub fn can_join_for(&self, program: &Program) -> bool {
        self.format.is_some() || program.is_method()
    }

    /// One input that holds the tasks `copies` times over, and its expected output.
    pub fn join(&self, tasks: &[Task], copies: usize) -> (Vec<u8>, String) {
        let mut expected = String::new();
        let (mut boards, mut texts) = (Vec::new(), Vec::new());
        for task in tasks {
            expected.extend([task.expected.trim_ascii_end(), "\n"]);
            match &task.input {
                Input::Board(board) => boards.push(board),
                Input::Text(text) => texts.push(&text[..]),
            }
        }
        let input = match self.format {
            Some(format) => format.write_copies(boards, copies).into_bytes(),
            None => texts.repeat(copies).join(&b'\n'),
        };
        (input, expected.repeat(copies))
    }
}
