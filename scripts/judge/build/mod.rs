//! Turns a solution, a helper's source or a command into a program that can be run.

mod cache;
pub mod compile;
mod dependencies;
pub mod entry;
pub mod languages;
pub mod scan;
pub mod source;
pub mod wrap;

use crate::cases::Case;
use crate::problem::Problem;
use crate::run::Executable;
use crate::workspace::{Solution, Workspace};
use crate::{files, json};
use compile::{Recipe, compile};
use entry::Entry;
use languages::Language;
use source::Source;
use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

#[derive(Clone)]
pub struct Program {
    pub name: String,
    pub executable: Executable,
    pub kind: Kind,
    pub language: Option<Language>,
    /// It gets a case as it is stored. Other programs get boards in the judge's own form.
    pub reads_stored_form: bool,
    pub warnings: String,
    /// Names of the copy that was built, each with the user's name for the file.
    aliases: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A method in a driver. Only what it returns is judged, and one process takes many cases.
    Method { arity: usize },
    /// A source file that reads stdin and writes stdout.
    Whole,
    /// The same, but unknown to us: two runs at once might share a file.
    Command,
}

pub enum BuildError {
    NoCompiler(String),
    Failed(String),
}

impl From<String> for BuildError {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

impl From<BuildError> for String {
    fn from(error: BuildError) -> Self {
        let (BuildError::NoCompiler(cause) | BuildError::Failed(cause)) = error;
        cause
    }
}

impl Program {
    pub fn is_method(&self) -> bool {
        matches!(self.kind, Kind::Method { .. })
    }

    /// Its stderr as text, with the user's file named in place of the copy that was built.
    pub fn in_users_terms(&self, stderr: Vec<u8>) -> String {
        let text = String::from_utf8_lossy(&stderr).into_owned();
        self.aliases.iter().fold(text, |text, (copy, original)| text.replace(copy, original))
    }
}

pub fn command(workspace: &Workspace, text: &OsStr) -> Result<Program, String> {
    let mut executable = Executable::command(text)?;
    // The user's own binary is copied, so that a rebuild does not change it under a run.
    if let [file] = &mut executable.words[..]
        && text.as_encoded_bytes().contains(&b'/')
        && is_elf(file.as_ref())
        && let Ok(folder) = workspace.scratch_folder()
    {
        let copy = folder.join(Path::new(file).file_name().unwrap_or_default());
        if std::fs::copy(&file, &copy).is_ok() {
            *file = copy.into();
        }
    }
    let (name, warnings, aliases) = (text.to_string_lossy().into(), String::new(), Vec::new());
    Ok(Program {
        name,
        executable,
        kind: Kind::Command,
        language: None,
        reads_stored_form: true,
        warnings,
        aliases,
    })
}

fn is_elf(path: &Path) -> bool {
    let mut magic = [0; 4];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
}

/// A checker or a generator: a whole program, whatever the problem's site.
pub fn helper(workspace: &Workspace, file: &Solution) -> Result<Program, BuildError> {
    compile(workspace, &Recipe::new(file, &Source::read(&file.path, file.language)?))
}

/// A solution, in a driver if its judge would put it in one.
pub fn solution(problem: &Problem, file: &Solution) -> Result<Program, BuildError> {
    let (workspace, source) = (problem.workspace, Source::read(&file.path, file.language)?);
    let whole = Recipe { is_debug: problem.overrides.is_debug, ..Recipe::new(file, &source) };
    if !problem.site.calls_a_method {
        return compile(workspace, &whole);
    }
    let stands_alone = is_whole_program(&source);
    let is_rust_binary = stands_alone && file.language == Language::Rust;
    let in_driver = match entry::find(&source, problem.method_name()) {
        Ok(None) if stands_alone => return compile(workspace, &whole),
        Ok(Some(entry)) if is_rust_binary && !takes_the_cases(&entry, problem) => {
            return compile(workspace, &whole);
        }
        Ok(Some(entry)) => in_driver(workspace, Recipe { entry: Some(&entry), ..whole }),
        Ok(None) => Err(format!("{}: {}", file.name, no_solution_class(file.language)).into()),
        Err(cause) => Err(format!("{}: {cause}", file.name).into()),
    };
    // A Rust binary that reads its own input is a solution even where no driver can call it.
    match in_driver {
        Err(BuildError::Failed(cause)) if is_rust_binary => {
            let mut program = compile(workspace, &whole)?;
            program.warnings +=
                &format!("All that it prints is judged, since in a driver {cause}\n");
            Ok(program)
        }
        other => other,
    }
}

/// Rust's marked part is tried alone first: with no reader and no library, it builds much sooner.
fn in_driver(workspace: &Workspace, recipe: Recipe) -> Result<Program, BuildError> {
    let marked =
        (recipe.source.language == Language::Rust).then(|| wrap::marked_only(recipe.source));
    let alone = marked.flatten().and_then(|marked| {
        compile(workspace, &Recipe { source: &marked, is_alone: true, ..recipe }).ok()
    });
    alone.map_or_else(|| compile(workspace, &recipe), Ok)
}

/// Builds side by side, and gives the results in order.
pub fn solutions(jobs: &[(&Problem, &Solution)]) -> Vec<Result<Program, BuildError>> {
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    let results: Vec<_> = jobs.iter().map(|_| std::sync::OnceLock::new()).collect();
    let queue = std::sync::Mutex::new(jobs.iter().zip(&results));
    let next = || queue.lock().expect("no holder panics").next();
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some(((problem, file), result)) = next() {
                    result.get_or_init(|| solution(problem, file));
                }
            });
        }
    });
    results.into_iter().map(|result| result.into_inner().expect("each job was taken")).collect()
}

pub fn no_solution_class(language: Language) -> String {
    let wanted = if language == Language::Rust { "impl Solution" } else { "class Solution" };
    match language {
        Language::C => "there is no driver for LeetCode's C: write a `main`, or a C++ class".into(),
        _ => format!("it has no `{wanted}`, which is what LeetCode takes ({})", entry::DESIGN),
    }
}

/// Whether it has a `main` that reads input, not just one that tries an example.
fn is_whole_program(source: &Source) -> bool {
    let (language, tokens) = (source.language, source.tokens());
    let has_main = scan::items(&tokens, language).iter().any(|item| wrap::is_main(item, language));
    let mentions = |words: &[&str]| tokens.iter().any(|token| words.contains(&token.text));
    match language {
        Language::Rust => has_main && mentions(&["stdin", "proconio", "mod", "pushbox"]),
        Language::Python => mentions(&["stdin", "input", "open", "fileinput"]),
        Language::C | Language::Cpp | Language::Java => has_main,
    }
}

/// False if the problem's cases are all in some format of the user's own, not calls of `entry`.
fn takes_the_cases(entry: &Entry, problem: &Problem) -> bool {
    let is_call = |case: &Case| {
        let count = |text: String| Some(json::values(&text).ok()?.len());
        let arguments = count(files::read_text(&case.input).ok()?)?;
        Some(arguments == entry.arity * case.expected().map_or(Some(1), count)?)
    };
    problem.format.is_some()
        || Case::find(&problem.folder)
            .map_or(true, |cases| cases.iter().any(|case| is_call(case) == Some(true)))
}
