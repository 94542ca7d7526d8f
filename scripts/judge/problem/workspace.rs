//! Finds the workspace, its problems and its solutions.

use super::names;
use super::source_file::{self, SourceFile};
use crate::compile::Builder;
use crate::languages::{self, Lang, NATIVE};
use crate::process::os;
use crate::support::files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const VARIABLE: &str = "PUSHBOX_WORKSPACE";
/// A source file of this name at the top of a workspace is what new solutions start from.
pub const TEMPLATE_STEM: &str = "template";

/// The problems and solutions that the tool knows by name.
pub struct Workspace {
    pub kind: Kind,
    root: PathBuf,
    /// The names of the folders in `testcases`, sorted.
    pub problems: Vec<String>,
    /// The solutions, sorted by name.
    pub solutions: Vec<SourceFile>,
    /// A plain folder's source files that belong to no problem. They count only when they are named.
    other_sources: Vec<SourceFile>,
    pub builder: Builder,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A cargo package with `testcases`. Solutions lie in `src/bin`, and builds go to its target.
    Package,
    /// Any other folder. Solutions lie in it among unrelated files, and builds go to the user's
    /// cache.
    PlainFolder,
}

impl Kind {
    /// Finds the problem that a solution with that stem belongs to by its prefix.
    pub fn owner<'a>(self, problems: &'a [String], stem: &str) -> Option<&'a str> {
        match self {
            Self::Package => names::longest_prefix(problems, stem),
            Self::PlainFolder => names::longest_whole_prefix(problems, stem),
        }
    }
}

impl Workspace {
    /// Finds the nearest package at or above the current folder, or else takes that folder itself.
    /// `PUSHBOX_WORKSPACE` names another folder to start from, which must then have problems.
    pub fn find() -> Result<Self, String> {
        let named = std::env::var_os(VARIABLE);
        let start = std::path::absolute(named.as_deref().unwrap_or(".".as_ref()))
            .map_err(|error| format!("no current folder: {error}"))?;
        if let Some(root) = start.ancestors().find(|folder| is_package(folder)) {
            return Self::of_package(root, list_problems(root)?);
        }

        let workspace = Self::of_plain_folder(start);
        if named.is_some() {
            workspace.root()?;
        }
        Ok(workspace)
    }

    /// Does what `find` does, for a command that starts solutions. A package that has no problem yet
    /// counts, since its first will make it a workspace.
    pub fn find_to_fill() -> Result<Self, String> {
        let workspace = Self::find()?;
        if workspace.kind == Kind::PlainFolder && workspace.root.join("Cargo.toml").is_file() {
            return Self::of_package(&workspace.root, Vec::new());
        }
        Ok(workspace)
    }

    fn of_package(root: &Path, problems: Vec<String>) -> Result<Self, String> {
        let solutions = list_binaries(&files::from_here(root.join("src").join("bin")), &problems)?;
        Ok(Self {
            kind: Kind::Package,
            root: root.into(),
            problems,
            solutions,
            other_sources: Vec::new(),
            builder: Builder::new(Some(root)),
        })
    }

    /// A folder that cannot be listed still serves, for the files that are given by their paths.
    fn of_plain_folder(root: PathBuf) -> Self {
        let kind = Kind::PlainFolder;
        let problems = list_problems(&root).unwrap_or_default();
        let (solutions, other_sources) = list_sources(&root).into_iter().partition(|file| {
            let stem = file.stem();
            stem != TEMPLATE_STEM && kind.owner(&problems, &stem).is_some() && file.path.is_file()
        });
        Self { kind, root, problems, solutions, other_sources, builder: Builder::new(None) }
    }

    /// Returns the root folder, for a command that needs problems. A plain folder may have none.
    pub fn root(&self) -> Result<&Path, String> {
        if self.kind == Kind::PlainFolder && self.problems.is_empty() {
            return Err(format!(
                "this needs a workspace, and there is no problem in {}\n\
                 `judge new a.cpp`, `judge add a` or `judge listen` starts one.",
                self.root.join("testcases").display()
            ));
        }
        Ok(&self.root)
    }

    /// Returns the folder in which solutions lie.
    pub fn solutions_folder(&self) -> PathBuf {
        files::from_here(match self.kind {
            Kind::Package => self.root.join("src").join("bin"),
            Kind::PlainFolder => self.root.clone(),
        })
    }

    /// Returns the folder of a problem, whether or not it exists.
    pub fn problem_folder(&self, name: &str) -> PathBuf {
        files::from_here(self.root.join("testcases").join(name))
    }

    /// Returns the path of the user's template with that extension, whether or not it exists.
    pub fn template_path(&self, extension: &str) -> PathBuf {
        files::from_here(self.root.join(TEMPLATE_STEM).with_extension(extension))
    }

    /// Finds the user's template for a language.
    pub fn template(&self, language: Lang) -> Option<PathBuf> {
        let mut paths = language.spec().extensions.iter().map(|it| self.template_path(it));
        paths.find(|path| path.is_file())
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.problems.iter().any(|known| known == name)
    }

    /// Finds the solution that an argument stands for: its name, or a path.
    pub fn solution(&self, argument: &OsStr) -> Result<SourceFile, String> {
        let by_name = self.solutions.iter().find(|known| argument == known.name.as_str()).cloned();
        let by_path = self.solution_at(argument.as_ref());
        // `mine.c` in the current folder is meant before `src/bin/mine.c`.
        let is_file = Path::new(argument).is_file();
        let exact = if is_file { by_path.or(by_name) } else { by_name.or(by_path) };
        if let Some(found) = exact {
            return Ok(found);
        }
        if let Some(&found) = self.with_stem(argument).first() {
            return Ok(found.clone());
        }

        let kinds = format!("a {} file", languages::extensions());
        if is_file {
            return Err(format!(
                "{argument:?} is not {kinds}. Judge a program in any other language with \
                 --command 'HOW TO RUN IT'"
            ));
        }
        let start = format!("no solution {argument:?}. Give the path of {kinds}");
        match self.root() {
            Ok(_) if self.solutions.is_empty() => Err(start),
            Ok(_) => {
                let names = self.solutions.iter().map(|known| &known.name);
                Err(format!("{start}, or one of:{}", listed(names)))
            }
            Err(missing) => Err(format!("{start}. For a name, {missing}")),
        }
    }

    /// Returns the source file at a path, under its name in the workspace if it has one.
    fn solution_at(&self, path: &Path) -> Option<SourceFile> {
        let given = SourceFile::at(path)?;
        let known = self.solutions.iter().find(|known| files::is_same(&known.path, &given.path));
        Some(known.cloned().unwrap_or(given))
    }

    /// Lists the source files that have that name before their extension, or else those that have it
    /// in another letter case.
    pub fn with_stem(&self, stem: &OsStr) -> Vec<&SourceFile> {
        let all = self.solutions.iter().chain(&self.other_sources);
        let mut found: Vec<_> =
            all.filter(|known| stem.eq_ignore_ascii_case(known.stem())).collect();
        if found.iter().any(|known| stem == known.stem().as_str()) {
            found.retain(|known| stem == known.stem().as_str());
        }
        found
    }

    /// Finds the problem of that name, or the only one that the name fits.
    pub fn problem(&self, name: &OsStr) -> Result<&str, String> {
        self.root()?;
        let name = name.to_string_lossy();
        names::meant(&self.problems, &name)
            .ok_or_else(|| format!("there is no problem {name:?}. {}", self.advice_on(&name)))
    }

    /// Returns the problem that a name fits, or else that name for a new one.
    pub fn problem_or_new(&self, name: &OsStr) -> String {
        match self.problem(name) {
            Ok(known) => known.into(),
            Err(_) => name.to_string_lossy().into_owned(),
        }
    }

    /// Returns a source file's problem, or else advice on how to name it.
    pub fn problem_of(&self, file: &Path) -> Result<&str, String> {
        if let Some(problem) = self.find_problem_of(file) {
            return Ok(problem);
        }

        let stem = source_file::stem(file);
        let mut message = format!(
            "cannot tell which problem {stem} is for: give --cases with a folder or a statement"
        );
        if self.root().is_ok() {
            message += &format!(", or --problem.\n{}", self.advice_on(&stem));
        } else {
            message += &format!(".\n`judge add {stem}` saves cases for it here.");
        }
        Err(message)
    }

    /// Finds a source file's problem by its name, or by the number in its editor plug-in's comment.
    fn find_problem_of(&self, file: &Path) -> Option<&str> {
        let stem = source_file::stem(file);
        self.kind
            .owner(&self.problems, &stem)
            .or_else(|| self.problem_in_comment(file))
            .or_else(|| names::loose_prefix(&self.problems, &stem))
    }

    fn problem_in_comment(&self, file: &Path) -> Option<&str> {
        let name = names::in_plug_ins_comment(&files::read_text(file).ok()?)?;
        names::meant(&self.problems, &name)
    }

    /// Says what to do about a name that fits no problem.
    fn advice_on(&self, name: &str) -> String {
        let mut advice = String::new();
        if let Some(nearest) = names::nearest(&self.problems, name) {
            advice += &format!("The nearest is {nearest}. ");
        }
        let command = if self.with_stem(name.as_ref()).is_empty() { "new" } else { "add" };
        advice += &format!("`judge {command} {name}` starts a new one.");
        if !self.problems.is_empty() {
            advice += &format!(" There are:{}", listed(self.problems.iter()));
        }
        advice
    }

    pub fn solutions_of(&self, problem: &str) -> Vec<SourceFile> {
        let mut solutions = self.solutions.clone();
        solutions.retain(|solution| self.find_problem_of(&solution.path) == Some(problem));
        solutions
    }

    /// Returns how to start this tool again from the current folder, for commands that it suggests.
    pub fn judge_command(&self) -> String {
        let tool = os::quote(&std::env::args_os().next().unwrap_or("judge".into()));
        let is_found_from_here = std::env::current_dir().is_ok_and(|here| match self.kind {
            Kind::Package => here.starts_with(&self.root),
            Kind::PlainFolder => here == self.root,
        });
        if !is_found_from_here {
            return os::with_variable(VARIABLE, self.root.as_os_str(), &tool);
        }
        if self.kind == Kind::Package && std::env::var_os("CARGO").is_some() {
            return "cargo judge".into();
        }
        tool
    }
}

fn is_package(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file() && folder.join("testcases").is_dir()
}

fn list_problems(root: &Path) -> Result<Vec<String>, String> {
    let entries = files::entries(&root.join("testcases"))?;
    Ok(entries.iter().filter(|path| path.is_dir()).filter_map(|path| file_name(path)).collect())
}

/// Lists the solutions in `src/bin`: every file that cargo builds, and any other source file that
/// belongs to one of the `problems`.
fn list_binaries(folder: &Path, problems: &[String]) -> Result<Vec<SourceFile>, String> {
    let mut solutions = Vec::new();
    if !folder.exists() {
        return Ok(solutions);
    }
    for path in files::entries(folder)? {
        let Some(file) = SourceFile::at(&path) else { continue };
        if file.language == NATIVE {
            solutions.push(SourceFile { name: file.stem(), ..file });
        } else if names::longest_prefix(problems, &file.stem()).is_some()
            && let Some(name) = file_name(&path)
        {
            solutions.push(SourceFile { name, ..file });
        }
    }
    solutions.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(solutions)
}

/// Lists what is named as a source file in a plain folder. The folder may be huge, so this opens no
/// file and no subfolder.
fn list_sources(folder: &Path) -> Vec<SourceFile> {
    let mut sources = Vec::new();
    for path in files::entries(folder).unwrap_or_default() {
        if let Some(language) = languages::of(&path)
            && let Some(name) = file_name(&path)
        {
            sources.push(SourceFile { name, path: files::from_here(path), language });
        }
    }
    sources
}

fn file_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_str()?.to_string())
}

/// Puts each name on an indented line of its own.
fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|name| format!("\n  {name}")).collect()
}
