//! What the words and the flags that commands share stand for.

use crate::build::{self, Program};
use crate::cases::Case;
use crate::cli::Arguments;
use crate::escape::excerpt;
use crate::files;
use crate::limits::{MEBIBYTES, Overrides, SECONDS};
use crate::problem::Problem;
use crate::puzzle::format::Format;
use crate::run::os::quote;
use crate::terminal::note;
use crate::workspace::{Solution, Workspace};
use std::ffi::OsStr;
use std::path::Path;

pub fn problem<'a>(
    workspace: &'a Workspace,
    name: &'a str,
    arguments: &Arguments,
) -> Result<Problem<'a>, String> {
    let overrides = Overrides {
        seconds: arguments.number("--time-limit", SECONDS)?,
        mebibytes: arguments.number("--memory-limit", MEBIBYTES)?,
        is_debug: arguments.has("--debug"),
    };
    Ok(Problem::new(workspace, name, overrides))
}

pub fn flagged_problem<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Option<&'a str>, String> {
    arguments.value("--problem")?.map(|name| workspace.problem(name)).transpose()
}

/// By `--problem`, or else by the solution's name.
pub fn problem_of<'a>(
    workspace: &'a Workspace,
    solution: &Solution,
    arguments: &Arguments,
) -> Result<&'a str, String> {
    flagged_problem(workspace, arguments)?
        .map_or_else(|| workspace.problem_of(&solution.stem()), Ok)
}

/// The solutions that the words name, each once.
pub fn solutions(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<Solution>, String> {
    let mut solutions = Vec::new();
    for word in &arguments.words {
        let solution = workspace.solution(word)?;
        solutions.extend((!solutions.contains(&solution)).then_some(solution));
    }
    Ok(solutions)
}

/// The problem and the program of one word: a solution, or with `--command` also a problem.
pub fn problem_and_program<'a>(
    workspace: &'a Workspace,
    word: &OsStr,
    arguments: &Arguments,
) -> Result<(Problem<'a>, Program), String> {
    if let Some(command) = arguments.value("--command")? {
        let name = match (flagged_problem(workspace, arguments)?, workspace.problem(word)) {
            (Some(name), _) | (None, Ok(name)) => name,
            (None, Err(_)) => workspace.problem_of(&workspace.solution(word)?.stem())?,
        };
        return Ok((problem(workspace, name, arguments)?, build::command(workspace, command)?));
    }
    let solution = workspace.solution(word)?;
    let problem = problem(workspace, problem_of(workspace, &solution, arguments)?, arguments)?;
    let program = build::solution(&problem, &solution)?;
    show_warnings(&program);
    Ok((problem, program))
}

pub fn show_warnings(program: &Program) {
    if !program.warnings.trim().is_empty() {
        note(&format!("building {}:\n{}", program.name, excerpt(&program.warnings)));
    }
}

/// The problem's cases, or those that `--cases` gives by a path or by a case's name.
pub fn cases(problem: &Problem, arguments: &Arguments) -> Result<Vec<Case>, String> {
    let Some(path) = arguments.path("--cases")? else { return Case::find(&problem.folder) };
    let by_name = (!path.exists()).then(|| case_named(&problem.folder, path)).flatten();
    by_name.map_or_else(|| Case::find(path), |case| Ok(vec![case]))
}

fn case_named(folder: &Path, name: &Path) -> Option<Case> {
    let is_meant = |case: &Case| name == Path::new(&case.name) || case.input == folder.join(name);
    Case::find(folder).ok()?.into_iter().find(is_meant)
}

/// The problems that `--cases` is for when none is named: those with a case of that name, or else
/// the one that the folder's name or the format tells.
pub fn problems_of_cases<'a>(
    workspace: &'a Workspace,
    path: &Path,
) -> Result<Vec<&'a str>, String> {
    let has_it =
        |name: &&str| !path.exists() && case_named(&workspace.cases_folder(name), path).is_some();
    let by_case_name: Vec<_> =
        workspace.problems.iter().map(String::as_str).filter(has_it).collect();
    if !by_case_name.is_empty() {
        return Ok(by_case_name);
    }
    let cases = Case::find(path)?;
    let first = std::path::absolute(&cases[0].input).map_err(|error| error.to_string())?;
    let by_folder = first
        .ancestors()
        .skip(1)
        .take(3)
        .find_map(|folder| workspace.problem(folder.file_name()?).ok());
    let format =
        |case: &Case| Some(Format::read_any(&files::read(&case.input).ok()?, None).ok()?.0);
    let by_format = || workspace.problem(cases.iter().find_map(format)?.problem().as_ref()).ok();
    let unknown = || format!("cannot tell which problem {} is for: name it", path.display());
    Ok(vec![by_folder.or_else(by_format).ok_or_else(unknown)?])
}

/// The command that judges these cases again, with the same program and limits.
pub fn rerun_command(
    workspace: &Workspace,
    arguments: &Arguments,
    word: &str,
    cases: Option<&Path>,
) -> String {
    let mut command = format!("{} test {}", workspace.judge_command(), quote(word.as_ref()));
    for option in ["--problem", "--command", "--time-limit", "--memory-limit"] {
        command.extend(arguments.values(option).map(|value| format!(" {option} {}", quote(value))));
    }
    command.extend(arguments.has("--debug").then_some(" --debug"));
    command.extend(cases.map(|path| format!(" --cases {}", quote(path.as_os_str()))));
    command
}
