//! What the words and the flags that commands share stand for.

use crate::problem::cases::Case;
use crate::problem::feed::Entrant;
use crate::problem::limits::{MEBIBYTES, Overrides, SECONDS};
use crate::problem::workspace::{Solution, Workspace};
use crate::problem::{Problem, subject::Subject};
use crate::run::os::quote;
use crate::support::cli::Arguments;
use crate::support::escape::excerpt;
use crate::support::{files, terminal::note};
use std::ffi::OsStr;
use std::path::Path;

pub fn problem<'a>(
    workspace: &'a Workspace,
    name: &str,
    arguments: &Arguments,
) -> Result<Problem<'a>, String> {
    let overrides = Overrides {
        seconds: arguments.number("--time-limit", SECONDS)?,
        mebibytes: arguments.number("--memory-limit", MEBIBYTES)?,
        is_debug: arguments.has("--debug"),
    };
    Ok(Problem::new(
        workspace,
        name,
        overrides,
        arguments.values("--cases").map(Into::into).collect(),
    ))
}

/// Outside a workspace, the name still tells the site.
pub fn flagged_problem(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Option<String>, String> {
    let name = |name: &OsStr| match workspace.root() {
        Ok(_) => workspace.problem(name).map(String::from),
        Err(_) => Ok(name.to_string_lossy().into()),
    };
    arguments.value("--problem")?.map(name).transpose()
}

/// By `--problem`, the file or the cases' folder. Failing those, a file that brings its own inputs
/// needs no problem, and gets one of its own name that has no folder.
pub fn problem_of(
    workspace: &Workspace,
    file: &Path,
    arguments: &Arguments,
    has_inputs: bool,
) -> Result<String, String> {
    if let Some(name) = flagged_problem(workspace, arguments)? {
        return Ok(name);
    }
    let path = arguments.values("--cases").map(Path::new).find(|path| path.exists());
    match workspace
        .problem_of(file)
        .or_else(|cause| path.and_then(|path| problem_of_folder(workspace, path)).ok_or(cause))
    {
        Err(_) if has_inputs || path.is_some() || arguments.has("--gen") => {
            Ok(crate::problem::workspace::stem(file))
        }
        found => found.map(Into::into),
    }
}

/// A name may fit files in several languages, and then this says which it took.
pub fn solution(workspace: &Workspace, word: &OsStr) -> Result<Solution, String> {
    let chosen = workspace.solution(word)?;
    let others: Vec<_> = workspace
        .with_stem(word)
        .filter(|other| **other != chosen)
        .map(|other| other.name.as_str())
        .collect();
    if !others.is_empty() {
        note(&format!(
            "note: {} means {}, not {}",
            word.display(),
            chosen.path.display(),
            others.join(" or ")
        ));
    }
    Ok(chosen)
}

/// The solutions that the words name, each once.
pub fn solutions(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<Solution>, String> {
    let mut solutions = Vec::new();
    for word in &arguments.words {
        let solution = solution(workspace, word)?;
        solutions.extend((!solutions.contains(&solution)).then_some(solution));
    }
    Ok(solutions)
}

/// The problem for a `--command`, whose word is a problem, a solution or a file in any language.
pub fn problem_of_word(
    workspace: &Workspace,
    word: &OsStr,
    arguments: &Arguments,
) -> Result<String, String> {
    match (flagged_problem(workspace, arguments)?, workspace.problem(word)) {
        (Some(name), _) => Ok(name),
        (None, Ok(name)) => Ok(name.into()),
        _ if Path::new(word).is_file() => problem_of(workspace, word.as_ref(), arguments, false),
        _ => problem_of(workspace, &workspace.solution(word)?.path, arguments, false),
    }
}

pub fn show_warnings(entrant: &Entrant) {
    let program = &entrant.program;
    if !program.warnings.trim().is_empty() {
        note(&format!("building {}:\n{}", program.name, excerpt(&program.warnings)));
    }
}

fn problem_of_folder<'a>(workspace: &'a Workspace, cases: &Path) -> Option<&'a str> {
    let first = files::absolute(&Case::find(cases).ok()?[0].input);
    let is_named = |folder: &Path| workspace.problems.iter().find(|name| folder.ends_with(name));
    first.ancestors().skip(1).take(3).find_map(is_named).map(String::as_str)
}

/// The problems that the flags are for when no word names one: by `--problem`, or else those with
/// such cases, or else the one that the cases' folder or format tells.
pub fn problems_of_flags(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Vec<String>, String> {
    if let Some(name) = flagged_problem(workspace, arguments)? {
        return Ok(vec![name]);
    }
    let Some(path) = arguments.values("--cases").next().map(Path::new) else {
        return Ok(Vec::new());
    };
    let has_it = |name: &&String| {
        !path.exists()
            && workspace
                .folder(["testcases", name])
                .is_ok_and(|folder| !Case::starting_with(&folder, path).is_empty())
    };
    let by_case_name: Vec<_> = workspace.problems.iter().filter(has_it).cloned().collect();
    if !by_case_name.is_empty() {
        return Ok(by_case_name);
    }
    let cases = Case::find(path)?;
    let by_format = || {
        workspace
            .problem(
                cases.iter().find_map(|case| Subject::recognize(&case.read().ok()?.0))?.as_ref(),
            )
            .ok()
    };
    match problem_of_folder(workspace, path).or_else(by_format) {
        Some(name) => Ok(vec![name.into()]),
        None if arguments.has("--command") => Ok(vec![String::new()]),
        None => Err(format!("cannot tell which problem {} is for: name it", path.display())),
    }
}

/// The command that judges again, with the same program and limits: one case, or all that were
/// chosen.
pub fn rerun_command(
    workspace: &Workspace,
    arguments: &Arguments,
    word: &str,
    case: Option<&Path>,
) -> String {
    let mut command = format!("{} test", workspace.judge_command());
    command.extend((!word.is_empty()).then(|| format!(" {}", quote(word.as_ref()))));
    for option in ["--problem", "--command", "--time-limit", "--memory-limit"] {
        command.extend(arguments.values(option).map(|value| format!(" {option} {}", quote(value))));
    }
    command.extend(arguments.has("--debug").then_some(" --debug"));
    let cases =
        case.map_or_else(|| arguments.values("--cases").collect(), |path| vec![path.as_os_str()]);
    command.extend(cases.into_iter().map(|path| format!(" --cases {}", quote(path))));
    command
}
