//! One module a command. They join the puzzle to the parts that any problem needs.

mod add;
mod bundle;
mod compare;
mod explain;
mod new;
mod show;
mod stress;
mod test;

use crate::cases::Case;
use crate::cli::{Arguments, Command};
use crate::escape::shell;
use crate::puzzle::format::Format;
use crate::workspace::Workspace;
use std::path::Path;

pub const ALL: [Command; 7] = [
    test::COMMAND,
    compare::COMMAND,
    stress::COMMAND,
    bundle::COMMAND,
    show::COMMAND,
    add::COMMAND,
    new::COMMAND,
];

fn format_of(problem: &str) -> Result<Format, String> {
    Format::of(problem).ok_or_else(|| {
        format!(
            "{problem} is not a box puzzle, so there are no boards or oracle for it: use `test`"
        )
    })
}

/// The command that judges one case again, with the same program and limits.
fn rerun_command(
    workspace: &Workspace,
    arguments: &Arguments,
    binary: &str,
    case: &Case,
) -> String {
    let mut command = format!("{} test {}", workspace.judge_command(), shell(binary));
    for option in ["--command", "--time-limit", "--memory-limit"] {
        command.extend(arguments.values(option).map(|value| format!(" {option} {}", shell(value))));
    }
    format!("{command} --cases {}", shell(&case.input))
}

/// The name of the folder that a file is in.
fn folder_name(file: &Path) -> Option<String> {
    Some(std::path::absolute(file).ok()?.parent()?.file_name()?.to_str()?.to_string())
}

/// The problem that `--cases` is for when none is named: by the folder's name, or else the format.
fn problem_of_cases<'a>(workspace: &'a Workspace, path: &Path) -> Result<&'a str, String> {
    let cases = Case::find(path)?;
    let by_name = folder_name(&cases[0].input).filter(|name| workspace.problems.contains(name));
    let name = by_name.or_else(|| {
        let read =
            |case: &Case| Format::read_any(&crate::files::read(&case.input).ok()?, None).ok();
        Some(cases.iter().find_map(read)?.0.problem().to_string())
    });
    let unknown = || format!("cannot tell which problem {} is for: name it", path.display());
    workspace.problem(name.ok_or_else(unknown)?.as_ref())
}
