//! Finds the workspace, its problems and its solutions.

use crate::build::languages::Language;
use crate::files;
use crate::run::os;
use crate::scratch::Scratch;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub struct Workspace {
    pub root: PathBuf,
    /// The folders of `testcases`, sorted.
    pub problems: Vec<String>,
    /// The programs of `src/bin`, sorted.
    pub solutions: Vec<Solution>,
    scratch: OnceLock<Result<Scratch, String>>,
}

/// A source file that is a program, or that a driver makes one of.
#[derive(Clone, PartialEq)]
pub struct Solution {
    /// In `src/bin`, Rust's binary name or else the file's name. Elsewhere, the path as given.
    pub name: String,
    pub path: PathBuf,
    pub language: Language,
}

impl Solution {
    /// A source file, or a folder with a `main.rs`.
    pub fn at(path: &Path) -> Option<Self> {
        let file = if path.is_dir() { path.join("main.rs") } else { path.into() };
        let language = Language::of(&file).filter(|_| file.is_file())?;
        Some(Self { name: path.to_string_lossy().into_owned(), path: file, language })
    }

    /// The file's name less its extension, or the folder's if the file is just called `main`.
    pub fn stem(&self) -> String {
        let path = std::path::absolute(&self.path).unwrap_or(self.path.clone());
        let stem = path.file_stem().unwrap_or_default();
        let is_bare = ["main", "solution"].iter().any(|word| stem.eq_ignore_ascii_case(word));
        let folder = path.parent().filter(|folder| is_bare && !folder.ends_with("src/bin"));
        folder.and_then(Path::file_name).unwrap_or(stem).to_string_lossy().into_owned()
    }
}

impl Workspace {
    /// The one that `PUSHBOX_WORKSPACE` names, or else the nearest at or above the current folder.
    pub fn find() -> Result<Self, String> {
        let start = std::env::var_os("PUSHBOX_WORKSPACE").unwrap_or(".".into());
        let start = std::path::absolute(start).map_err(|e| format!("no current folder: {e}"))?;
        let is_root =
            |path: &&Path| path.join("Cargo.toml").is_file() && path.join("testcases").is_dir();
        let root = start.ancestors().find(is_root).ok_or_else(|| {
            format!(
                "this command needs a workspace (a folder with Cargo.toml and testcases), \
                 and there is none at or above {}",
                start.display()
            )
        })?;

        let file_name = |path: &Path| Some(path.file_name()?.to_str()?.to_string());
        let folders = files::entries(&root.join("testcases"))?.into_iter().filter(|p| p.is_dir());
        let problems: Vec<_> = folders.filter_map(|folder| file_name(&folder)).collect();
        let solution = |path: &PathBuf| {
            let found = Solution::at(path)?;
            let name = match found.language {
                Language::Rust => found.stem(),
                // Cargo ignores other files, so one with no problem is just a file.
                _ => longest_prefix(&problems, &found.stem()).and(file_name(path))?,
            };
            Some(Solution { name, ..found })
        };
        let sources = files::entries(&short_path(root.join("src").join("bin")))?;
        let mut solutions: Vec<_> = sources.iter().filter_map(solution).collect();
        solutions.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { root: root.to_path_buf(), problems, solutions, scratch: OnceLock::new() })
    }

    /// A name in `src/bin`, or the path of a source file.
    pub fn solution(&self, word: &OsStr) -> Result<Solution, String> {
        let by_name = self.solutions.iter().find(|known| word == known.name.as_str()).cloned();
        let by_path = Solution::at(word.as_ref()).map(|given| {
            let known =
                self.solutions.iter().find(|known| files::is_same(&known.path, &given.path));
            known.cloned().unwrap_or(given)
        });
        // `mine.c` in the current folder is meant before `src/bin/mine.c`.
        let found =
            if Path::new(word).is_file() { by_path.or(by_name) } else { by_name.or(by_path) };
        let by_stem = || self.solutions.iter().find(|known| word == known.stem().as_str()).cloned();
        found.or_else(by_stem).ok_or_else(|| {
            let names: Vec<_> = self.solutions.iter().map(|known| known.name.as_str()).collect();
            format!(
                "no solution {word:?}. Give the path of a .rs, .c, .cpp, .py or .java file, \
                 or one of:\n  {}",
                names.join("\n  ")
            )
        })
    }

    pub fn problem(&self, name: &OsStr) -> Result<&str, String> {
        let found = self.problems.iter().find(|known| name == known.as_str()).map(String::as_str);
        found.ok_or_else(|| format!("no problem {name:?}. Choose from:{}", self.problem_list()))
    }

    pub fn problem_of(&self, stem: &str) -> Result<&str, String> {
        longest_prefix(&self.problems, stem).ok_or_else(|| {
            format!(
                "{stem} has no problem: start its name with one of these, or give --problem:{}",
                self.problem_list()
            )
        })
    }

    fn problem_list(&self) -> String {
        self.problems.iter().map(|problem| format!("\n  {problem}")).collect()
    }

    pub fn solutions_of(&self, problem: &str) -> Vec<Solution> {
        let is_its = |solution: &&Solution| self.problem_of(&solution.stem()) == Ok(problem);
        self.solutions.iter().filter(is_its).cloned().collect()
    }

    pub fn cases_folder(&self, problem: &str) -> PathBuf {
        short_path(self.root.join("testcases").join(problem))
    }

    pub fn source_folder(&self) -> PathBuf {
        short_path(self.root.join("src").join("bin"))
    }

    /// Where the latest build of each source file is kept.
    pub fn builds_folder(&self) -> PathBuf {
        named_target_folder().unwrap_or(self.root.join("target")).join("solutions")
    }

    /// A new folder that lasts as long as this value. It is beside the builds, since the system's
    /// temporary folder may forbid programs.
    pub fn scratch_folder(&self) -> Result<PathBuf, String> {
        self.scratch.get_or_init(|| Scratch::start(&self.builds_folder())).as_ref()?.new_folder()
    }

    /// How to start this tool again from the current folder, for commands that it suggests.
    pub fn judge_command(&self) -> String {
        let tool = os::quote(&std::env::args_os().next().unwrap_or("judge".into()));
        if !std::env::current_dir().is_ok_and(|here| here.starts_with(&self.root)) {
            os::with_variable("PUSHBOX_WORKSPACE", self.root.as_os_str(), &tool)
        } else if std::env::var_os("CARGO").is_some() {
            "cargo judge".to_string()
        } else {
            tool
        }
    }
}

/// `CARGO_TARGET_DIR`, in a form that holds from any folder.
pub fn named_target_folder() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os("CARGO_TARGET_DIR")?).ok()
}

/// A prefix may not split a number: `abc10` does not belong to `abc1`.
fn longest_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let owns = |problem: &&String| {
        let rest = name.strip_prefix(problem.as_str());
        rest.is_some_and(|rest| !(problem.ends_with(is_digit) && rest.starts_with(is_digit)))
    };
    problems.iter().filter(owns).max_by_key(|problem| problem.len()).map(String::as_str)
}

/// `path` from the current folder, if it lies below it.
fn short_path(path: PathBuf) -> PathBuf {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => below.into(),
        None => path,
    }
}
