//! `judge add`: saves stdin as a case.

use super::choose;
use super::supply::Reference;
use crate::cases::Case;
use crate::cli::{Arguments, Command};
use crate::escape::{cut, printable};
use crate::files;
use crate::problem::Input;
use crate::puzzle::{format::Format, oracle};
use crate::status::Status;
use crate::terminal::{count, note, say};
use crate::verdict::answer;
use crate::workspace::Workspace;

pub const COMMAND: Command = Command {
    name: "add",
    help: "Save stdin as a case, with its answer.

Usage: judge add PROBLEM NAME [--answer TEXT]

  --answer TEXT  the expected output (default: the oracle's or PROBLEM_brute's)

Boards for leetcode_1263, hdu_1254 and aizu_1218 may come in any of their
formats. Other input is saved as it is. No file is ever overwritten.

Example: printf 'S...\\n.B.T\\n' | cargo judge add hdu_1254 straight",
    words: 2..=2,
    options: &["--answer"],
    switches: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, workspace.problem(&arguments.words[0])?, arguments)?;
    let name = arguments.words[1].to_str().map(|name| name.strip_suffix(".in").unwrap_or(name));
    let is_file_name = |name: &&str| {
        !name.is_empty()
            && !name.starts_with('.')
            && !name.contains(['/', '\\', ':'])
            && printable(name) == *name
    };
    let name = name.filter(is_file_name).ok_or_else(|| {
        format!("{:?} cannot name a case: give a plain file name", arguments.words[1])
    })?;
    let given = arguments
        .value("--answer")?
        .map(|text| format!("{}\n", text.to_string_lossy().trim_end_matches('\n')));
    let case = Case::named(&problem.folder, name);
    case.ensure_new()?; // Before the user types the input.
    let input = files::read_stdin()?;

    let (input, expected) = match (problem.format, given) {
        (Some(format), given) => {
            boards_and_answers(format, &input, given).map(|(text, answers)| (text, Ok(answers)))?
        }
        _ if input.trim_ascii().is_empty() => return Err("the input is empty".into()),
        (None, Some(given)) => (input, Ok(given)),
        (None, None) => {
            let none = || format!("{} has no oracle and no brute", problem.name);
            let brute = Reference::find(&problem, None).and_then(|brute| brute.ok_or_else(none));
            let task = brute.and_then(|mut brute| brute.answer(Input::Text(input.clone())));
            (input, task.map(|task| task.expected))
        }
    };
    // What the user typed is kept, even if the brute fails on it.
    case.save(&input, expected.as_deref().ok())?;
    let saved = format!("saved {}", case.input.display());
    match expected {
        Ok(expected) => {
            let shown = answer::tokens(&expected).take(40).collect::<Vec<_>>().join(" ");
            say(&printable(&format!("{saved}, expecting {}", cut(&shown, 60))));
            Ok(Status::Fine)
        }
        Err(cause) => {
            say(&printable(&saved));
            note(&format!(
                "{}\nWrite the answer in {}",
                cause.trim_end(),
                case.input.with_extension("out").display()
            ));
            Ok(if problem.brute().is_some() { Status::Trouble } else { Status::Fine })
        }
    }
}

/// The boards in the problem's own format, and the `given` answers or else the oracle's.
fn boards_and_answers(
    format: Format,
    input: &[u8],
    given: Option<String>,
) -> Result<(Vec<u8>, String), String> {
    let boards = format.read_fitting(input)?;
    let answers = oracle::output(&boards);
    if given.as_ref().is_some_and(|given| answer::compare(given, &answers, false, None).is_some()) {
        note(&format!(
            "warning: the oracle gives {}",
            cut(&answers.trim_end().replace('\n', " "), 60)
        ));
    }
    if !format.judge_could_send(&boards) {
        let (least, most) = format.judge_sides().into_inner();
        note(&format!(
            "The judge sends at most {} at a time, of {least} to {most} a side: \
             another program may refuse this case.",
            count(format.judge_boards(), "board")
        ));
    }
    Ok((format.write(&boards).into_bytes(), given.unwrap_or(answers)))
}
