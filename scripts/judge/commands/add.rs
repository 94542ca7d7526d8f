//! `judge add`: saves stdin as cases.

use super::args;
use crate::import::{save, stdin};
use crate::problem::case_file::CaseFile;
use crate::problem::input_kind::InputKind;
use crate::problem::scaffold;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command};
use crate::support::escape::printable;
use crate::support::files;
use crate::support::status::Status;
use std::ffi::OsStr;

pub const COMMAND: Command = Command {
    name: "add",
    help: "Save stdin as a case, or a pasted statement as its examples.

Usage: judge add PROBLEM [NAME] [--answer TEXT]

  PROBLEM        it may be a new one
  NAME           default: sample_1 and so on. Several examples get NAME_1…
  --answer TEXT  the expected output (default: the statement's, the oracle's
                 or PROBLEM_brute's). It completes a stored case that has
                 the same input and no answer.

A leetcode_ problem takes the English or the Chinese page, the result panel,
`name = value` lines or plain JSON. Any other takes a page of HDU, POJ, Luogu,
Codeforces or AtCoder, with its limits. Boards may come in any of their formats.
Other input is saved as it is. No case or limit is ever replaced.

Example: cargo judge add leetcode_226 < statement.txt",
    positionals: 1..=2,
    options: &["--answer"],
    switches: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem_or_new(&arguments.positionals[0]);
    let is_new = !workspace.has_problem(&problem);
    if is_new {
        scaffold::ensure_plain(&problem, workspace.kind)?;
    }
    let setup = args::setup(&workspace, &problem, arguments)?;
    let folder = workspace.problem_folder(&problem);
    let given_answer = arguments.value("--answer")?.map(OsStr::to_string_lossy);
    let name = arguments.positionals.get(1).map(|name| case_name(name)).transpose()?;
    // A name that is taken is refused before the user types the input.
    if let Some(name) = name {
        let file = CaseFile::named(&folder, name);
        if given_answer.is_none() || !save::awaits_answer(&file) {
            file.ensure_new()?;
        }
    }

    let (mut cases, statement) = stdin::cases_to_save(&setup, files::read_stdin()?)?;
    let is_one_case = name.is_some() || given_answer.is_some();
    if is_one_case && let boards @ InputKind::Boards(_) = setup.problem.input_kind {
        cases = vec![boards.join(&cases)];
    }
    if let Some(given) = given_answer {
        let [only] = &mut cases[..] else {
            return Err(format!("--answer fits one example, and there are {}", cases.len()));
        };
        only.expected = Some(stdin::answer_to_save(&setup, &given)?);
    }

    let with_new_problem;
    let setup = if is_new {
        save::start_problem(&workspace, &problem)?;
        // From here on, the new folder counts too.
        with_new_problem = Workspace::find()?;
        args::setup(&with_new_problem, &problem, arguments)?
    } else {
        setup
    };
    let status = match (name, &cases[..]) {
        (Some(name), [only]) => {
            let file = CaseFile::named(&folder, name);
            save::save_named(&setup, file, only, statement.as_ref())?
        }
        _ => {
            let places = CaseFile::free_places(&folder, name.unwrap_or("sample"));
            save::save_cases(&setup, &save::new_cases(&setup, cases)?, places)?
        }
    };

    if let Some(statement) = statement {
        save::save_beside_cases(&setup, &folder, &statement)?;
    }
    Ok(status)
}

/// Returns the name that the user gave a case, less any `.in`, if it is a plain file name.
fn case_name(argument: &OsStr) -> Result<&str, String> {
    let text = argument.to_str().unwrap_or_default();
    let name = text.strip_suffix(".in").unwrap_or(text);
    if name.is_empty()
        || name.starts_with('.')
        || name.contains(['/', '\\', ':'])
        || printable(name) != name
    {
        return Err(format!("{argument:?} cannot name a case: give a plain file name"));
    }
    Ok(name)
}
