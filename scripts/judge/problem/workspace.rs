//! Finds the workspace, its problems and its solutions.

use super::names;
use crate::compile::Builder;
use crate::languages::{self, Lang, NATIVE};
use crate::run::os;
use crate::support::files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const VARIABLE: &str = "PUSHBOX_WORKSPACE";

/// Outside any workspace it is empty, and builds go to the user's cache.
pub struct Workspace {
    root: Result<PathBuf, String>,
    /// The folders of `testcases`, sorted.
    pub problems: Vec<String>,
    /// The programs of `src/bin`, sorted.
    pub solutions: Vec<Solution>,
    pub builder: Builder,
}

/// A source file that is a program, or that a driver makes one of.
#[derive(Clone, PartialEq)]
pub struct Solution {
    /// In `src/bin`, cargo's name for the binary or else the file's name. Elsewhere, the path as
    /// given.
    pub name: String,
    pub path: PathBuf,
    pub language: Lang,
}

impl Solution {
    /// A source file, or a folder with a `main.rs`.
    pub fn at(path: &Path) -> Option<Self> {
        let file = if path.is_dir() { path.join("main.rs") } else { path.into() };
        let language = languages::of(&file).filter(|_| file.is_file())?;
        Some(Self { name: path.to_string_lossy().into_owned(), path: file, language })
    }

    pub fn stem(&self) -> String {
        stem(&self.path)
    }
}

/// The file's name less its extension, or the folder's if the file is just called `main`.
pub fn stem(path: &Path) -> String {
    let path = files::absolute(path);
    let stem = path.file_stem().unwrap_or_default();
    let is_bare = ["main", "solution"].iter().any(|word| stem.eq_ignore_ascii_case(word));
    let folder = path.parent().filter(|folder| is_bare && !folder.ends_with("src/bin"));
    folder.and_then(Path::file_name).unwrap_or(stem).to_string_lossy().into_owned()
}

impl Workspace {
    /// The one that `PUSHBOX_WORKSPACE` names, or else the nearest at or above the current folder.
    pub fn find() -> Result<Self, String> {
        let named = std::env::var_os(VARIABLE);
        let start = std::path::absolute(named.clone().unwrap_or(".".into()))
            .map_err(|e| format!("no current folder: {e}"))?;
        let is_root =
            |path: &&Path| path.join("Cargo.toml").is_file() && path.join("testcases").is_dir();
        let Some(root) = start.ancestors().find(is_root) else {
            let lack = format!(
                "this needs a workspace (a folder with Cargo.toml and testcases), and there \
                 is none at or above {}",
                start.display()
            );
            let (problems, solutions, builder) = (Vec::new(), Vec::new(), Builder::new(None));
            return if named.is_some() {
                Err(lack)
            } else {
                Ok(Self { root: Err(lack), problems, solutions, builder })
            };
        };

        let file_name = |path: &Path| Some(path.file_name()?.to_str()?.to_string());
        let folders = files::entries(&root.join("testcases"))?.into_iter().filter(|p| p.is_dir());
        let problems: Vec<_> = folders.filter_map(|folder| file_name(&folder)).collect();
        let solution = |path: &PathBuf| {
            let found = Solution::at(path)?;
            // Cargo ignores other files, so one with no problem is just a file.
            let other = || names::longest_prefix(&problems, &found.stem()).and(file_name(path));
            Some(Solution {
                name: if found.language == NATIVE { found.stem() } else { other()? },
                ..found
            })
        };
        let sources = short_path(root.join("src").join("bin"));
        let sources = if sources.exists() { files::entries(&sources)? } else { Vec::new() };
        let mut solutions: Vec<_> = sources.iter().filter_map(solution).collect();
        solutions.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { root: Ok(root.into()), problems, solutions, builder: Builder::new(Some(root)) })
    }

    pub fn root(&self) -> Result<&Path, String> {
        self.root.as_deref().map_err(Clone::clone)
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
        let is_file = Path::new(word).is_file();
        let found = if is_file { by_path.or(by_name) } else { by_name.or(by_path) };
        if let Some(found) = found.or_else(|| self.with_stem(word).next().cloned()) {
            return Ok(found);
        }
        let kinds = format!("a {} file", languages::extensions());
        if is_file {
            return Err(format!(
                "{word:?} is not {kinds}. Judge a program in any other language with \
                 --command 'HOW TO RUN IT'"
            ));
        }
        let names: String =
            self.solutions.iter().map(|known| format!("\n  {}", known.name)).collect();
        let choices = self.root().map_or_else(
            |lack| format!(". For a name, {lack}"),
            |_| format!(", or one of:{names}"),
        );
        Err(format!("no solution {word:?}. Give the path of {kinds}{choices}"))
    }

    pub fn with_stem(&self, stem: &OsStr) -> impl Iterator<Item = &Solution> {
        self.solutions.iter().filter(move |known| stem == known.stem().as_str())
    }

    /// The problem of that name, or the only one that the name fits.
    pub fn problem(&self, name: &OsStr) -> Result<&str, String> {
        self.root()?;
        let name = name.to_string_lossy();
        names::meant(&self.problems, &name)
            .ok_or_else(|| format!("there is no problem {name:?}. {}", self.way_out(&name)))
    }

    /// By a file's name, or by the number in its editor plug-in's comment.
    pub fn problem_of(&self, file: &Path) -> Result<&str, String> {
        let stem = stem(file);
        let by_comment = || {
            names::meant(
                &self.problems,
                &names::in_plug_ins_comment(&files::read_text(file).ok()?)?,
            )
        };
        let found = names::longest_prefix(&self.problems, &stem).or_else(by_comment);
        found.or_else(|| names::loose_prefix(&self.problems, &stem)).ok_or_else(|| {
            let way_out =
                self.root.is_ok().then(|| format!(", or --problem.\n{}", self.way_out(&stem)));
            let cause = format!("cannot tell which problem {stem} is for");
            format!(
                "{cause}: give --cases with a folder or a statement{}",
                way_out.unwrap_or_default()
            )
        })
    }

    /// What to do about a name that fits no problem.
    fn way_out(&self, name: &str) -> String {
        let nearest = names::nearest(&self.problems, name)
            .map(|nearest| format!("The nearest is {nearest}. "));
        let all: String = self.problems.iter().map(|problem| format!("\n  {problem}")).collect();
        format!(
            "{}`judge new {name}` starts a new one. There are:{all}",
            nearest.unwrap_or_default()
        )
    }

    pub fn solutions_of(&self, problem: &str) -> Vec<Solution> {
        self.solutions
            .iter()
            .filter(|solution| self.problem_of(&solution.path) == Ok(problem))
            .cloned()
            .collect()
    }

    /// A folder of the workspace, from the current folder if it lies below that.
    pub fn folder(&self, parts: [&str; 2]) -> Result<PathBuf, String> {
        Ok(short_path(self.root()?.join(parts[0]).join(parts[1])))
    }

    /// An earlier bundle may be replaced, but not one of its `sources`, nor part of the workspace.
    pub fn ensure_replaceable(&self, path: &Path, sources: &[PathBuf]) -> Result<(), String> {
        const LAYOUT: [&str; 6] =
            ["src", "scripts", "testcases", "Cargo.toml", "Cargo.lock", "README.md"];
        let (Ok(real), Ok(root)) = (path.canonicalize(), self.root()?.canonicalize()) else {
            return Ok(());
        };
        let in_layout = LAYOUT
            .iter()
            .flat_map(|part| root.join(part).canonicalize())
            .any(|part| real.starts_with(part));
        let is_kept = real.strip_prefix(&root).is_ok_and(|below| {
            let mut git = std::process::Command::new("git");
            git.args(["--literal-pathspecs", "ls-files", "--error-unmatch", "--"])
                .arg(below)
                .current_dir(&root);
            below.to_string_lossy().starts_with('.')
                || git.output().is_ok_and(|git| git.status.success())
        });
        let solutions = self.solutions.iter().map(|solution| &solution.path);
        if in_layout
            || is_kept
            || solutions.chain(sources).any(|source| files::is_same(source, path))
        {
            return Err(format!(
                "{} is a source file or part of the workspace: write somewhere else",
                path.display()
            ));
        }
        Ok(())
    }

    /// How to start this tool again from the current folder, for commands that it suggests.
    pub fn judge_command(&self) -> String {
        let tool = os::quote(&std::env::args_os().next().unwrap_or("judge".into()));
        match &self.root {
            Ok(root) if !std::env::current_dir().is_ok_and(|here| here.starts_with(root)) => {
                os::with_variable(VARIABLE, root.as_os_str(), &tool)
            }
            Ok(_) if std::env::var_os("CARGO").is_some() => "cargo judge".to_string(),
            _ => tool,
        }
    }
}

/// `path` from the current folder, if it lies below it.
fn short_path(path: PathBuf) -> PathBuf {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => below.into(),
        None => path,
    }
}
