//! Works out which solutions and problems a command's arguments stand for.

use crate::languages;
use crate::problem::Problem;
use crate::problem::build::BuiltSolution;
use crate::problem::case_file::CaseFile;
use crate::problem::input_kind::InputKind;
use crate::problem::limit_policy::LimitFlags;
use crate::problem::settings::{self, MEBIBYTES, SECONDS};
use crate::problem::setup::Setup;
use crate::problem::source_file::{self, SourceFile};
use crate::problem::workspace::{Kind, Workspace};
use crate::support::cli::{Arguments, name_option};
use crate::support::escape::excerpt;
use crate::support::{files, terminal::note};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// A folder of cases tells its problem if one of so many folders above a case is named so.
const NAMED_FOLDER_DEPTH: usize = 3;

/// Sets up the problem of that exact name, with the flags that commands share.
pub fn setup<'a>(
    workspace: &'a Workspace,
    name: &str,
    arguments: &Arguments,
) -> Result<Setup<'a>, String> {
    let mut settings = Vec::new();
    for text in arguments.values("--set") {
        let setting = settings::parse(&text.to_string_lossy());
        settings.push(setting.map_err(name_option("--set"))?);
    }
    let checker = arguments.path("--checker")?.map(checker).transpose()?;
    let cases: Vec<PathBuf> = arguments.values("--cases").map(PathBuf::from).collect();
    let flags = LimitFlags {
        time_seconds: arguments.number("--time-limit", SECONDS)?,
        memory_mib: arguments.number("--memory-limit", MEBIBYTES)?,
        is_debug: arguments.has("--debug"),
    };

    // A problem with a folder is taken to want whole programs. But a plain folder's `testcases` may
    // be the user's own and hold calls of a class, so one that `--cases` names does not count.
    let mut problem = Problem::named(workspace, name);
    if workspace.kind == Kind::PlainFolder
        && let Some(folder) = &problem.folder
        && cases.iter().any(|cases| leads_to(cases, folder))
    {
        problem.folder = None;
    }
    Ok(Setup::new(workspace, problem, cases, checker, settings, flags))
}

/// Tells whether a value of `--cases` leads to a problem's folder, or to all of `testcases`.
fn leads_to(cases: &Path, folder: &Path) -> bool {
    let Some(home) = CaseFile::home_of(cases) else { return false };
    files::is_same(&home, folder) || files::is_same(&home, &folder.join(".."))
}

fn checker(path: &Path) -> Result<SourceFile, String> {
    SourceFile::at(path).ok_or_else(|| {
        format!("--checker takes a {} file, and {path:?} is none", languages::extensions())
    })
}

/// Returns the problem that `--problem` names. In a plain folder, any name serves, since it still
/// tells the site.
pub fn flagged_problem(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Option<String>, String> {
    let Some(name) = arguments.value("--problem")? else { return Ok(None) };
    if workspace.kind == Kind::PlainFolder {
        return Ok(Some(workspace.problem_or_new(name)));
    }
    let known = workspace.problem(name).map_err(name_option("--problem"))?;
    Ok(Some(known.into()))
}

/// Finds a file's problem by `--problem`, by the file itself, or by the folder of its `--cases`.
/// Failing those, a file that brings its own inputs gets a problem of its own name, with no folder.
pub fn problem_of(
    workspace: &Workspace,
    file: &Path,
    arguments: &Arguments,
) -> Result<String, String> {
    if let Some(name) = flagged_problem(workspace, arguments)? {
        return Ok(name);
    }
    let unknown = match workspace.problem_of(file) {
        Ok(name) => return Ok(name.into()),
        Err(unknown) => unknown,
    };

    let cases = arguments.values("--cases").map(Path::new).find(|path| path.exists());
    if let Some(name) = cases.and_then(|cases| problem_of_folder(workspace, cases)) {
        return Ok(name.into());
    }
    if cases.is_some() || arguments.has("--gen") {
        return Ok(source_file::stem(file));
    }
    Err(unknown)
}

/// Finds the problem for a `--command`, whose argument is a problem, a solution, or a file in any
/// language.
pub fn problem_of_command(
    workspace: &Workspace,
    argument: &OsStr,
    arguments: &Arguments,
) -> Result<String, String> {
    if let Some(name) = flagged_problem(workspace, arguments)? {
        return Ok(name);
    }
    if let Ok(name) = workspace.problem(argument) {
        return Ok(name.into());
    }
    if Path::new(argument).is_file() {
        return problem_of(workspace, argument.as_ref(), arguments);
    }
    problem_of(workspace, &workspace.solution(argument)?.path, arguments)
}

/// Lists the problems that the flags are for when no argument names one: that of `--problem`, or
/// else those that have cases named as `--cases` says, or else the one that the cases' folder or
/// format tells. The list is empty if there are no such flags.
pub fn problems_of_flags(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Vec<String>, String> {
    if let Some(name) = flagged_problem(workspace, arguments)? {
        return Ok(vec![name]);
    }
    let Some(cases) = arguments.values("--cases").next().map(Path::new) else {
        return Ok(Vec::new());
    };
    if !cases.exists() {
        let mut names = Vec::new();
        for name in &workspace.problems {
            if !CaseFile::starting_with(&workspace.problem_folder(name), cases).is_empty() {
                names.push(name.clone());
            }
        }
        if !names.is_empty() {
            return Ok(names);
        }
    }

    let files = CaseFile::find(cases).map_err(name_option("--cases"))?;
    match problem_of_folder(workspace, cases).or_else(|| problem_of_format(workspace, &files)) {
        Some(name) => Ok(vec![name.into()]),
        // A command on loose cases needs no problem, so it gets one with no name.
        None if arguments.has("--command") => Ok(vec![String::new()]),
        None => Err(format!("cannot tell which problem {} is for: name it", cases.display())),
    }
}

/// Finds the problem after which a folder of cases, or one near above it, is named.
fn problem_of_folder<'a>(workspace: &'a Workspace, cases: &Path) -> Option<&'a str> {
    let first = files::absolute(&CaseFile::find(cases).ok()?[0].input);
    for folder in first.ancestors().skip(1).take(NAMED_FOLDER_DEPTH) {
        if let Some(name) = workspace.problems.iter().find(|name| folder.ends_with(name)) {
            return Some(name);
        }
    }
    None
}

/// Finds the problem in whose format the first case that holds boards is written.
fn problem_of_format<'a>(workspace: &'a Workspace, files: &[CaseFile]) -> Option<&'a str> {
    let name = files.iter().find_map(|file| InputKind::recognize(&file.read().ok()?.input))?;
    workspace.problem(name.as_ref()).ok()
}

/// Finds the solution that an argument names. If that is only the stem of files in several
/// languages, this says which it took.
pub fn solution(workspace: &Workspace, argument: &OsStr) -> Result<SourceFile, String> {
    let chosen = workspace.solution(argument)?;
    let mut others = workspace.with_stem(argument);
    others.retain(|other| **other != chosen);
    if !others.is_empty() && *argument != *chosen.name {
        let names: Vec<&str> = others.iter().map(|other| other.name.as_str()).collect();
        note(&format!(
            "note: {} means {}, not {}",
            argument.display(),
            chosen.path.display(),
            names.join(" or ")
        ));
    }
    Ok(chosen)
}

/// Finds the solutions that the positional arguments name, each once.
pub fn solutions(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<SourceFile>, String> {
    let mut solutions = Vec::new();
    for argument in &arguments.positionals {
        let solution = solution(workspace, argument)?;
        if !solutions.contains(&solution) {
            solutions.push(solution);
        }
    }
    Ok(solutions)
}

/// Lists the solutions that are named, or else those of the problems that `--problem` or `--cases`
/// tells, or else all of the workspace's.
pub fn solutions_or_all(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Vec<SourceFile>, String> {
    if !arguments.positionals.is_empty() {
        return solutions(workspace, arguments);
    }
    let problems = problems_of_flags(workspace, arguments)?;
    // With no solution named, this fails unless there is a workspace to take them from.
    workspace.root()?;
    if problems.is_empty() {
        return Ok(workspace.solutions.clone());
    }
    Ok(problems.iter().flat_map(|problem| workspace.solutions_of(problem)).collect())
}

/// Returns the problem of a `--command` that takes one solution's place, with the argument that
/// names it. That is the positional one, or else the problem that the flags tell.
pub fn command_subject(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<(String, String), String> {
    const NOT_ONE: &str = "--command stands in for one solution: name exactly one";
    let Some((first, others)) = arguments.positionals.split_first() else {
        let [problem] = &problems_of_flags(workspace, arguments)?[..] else {
            return Err(NOT_ONE.into());
        };
        return Ok((problem.clone(), problem.clone()));
    };

    if others.iter().any(|other| other != first) {
        return Err(NOT_ONE.into());
    }
    Ok((problem_of_command(workspace, first, arguments)?, first.to_string_lossy().into()))
}

/// Prints what the compiler and the tool had to say about a build that succeeded.
pub fn show_warnings(solution: &BuiltSolution) {
    let program = &solution.program;
    if !program.warnings.trim().is_empty() {
        note(&format!("building {}:\n{}", program.name, excerpt(&program.warnings)));
    }
}
