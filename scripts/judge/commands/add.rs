//! `judge add`: saves stdin as a case.

use crate::cases::Case;
use crate::cli::{Arguments, Command, Status};
use crate::escape::{excerpt, printable};
use crate::files;
use crate::puzzle::{format::Format, oracle};
use crate::terminal::{note, say};
use crate::workspace::Workspace;

pub const COMMAND: Command = Command {
    name: "add",
    help: "Save stdin as a case, with the oracle's answer.

Usage: judge add PROBLEM NAME

The input may be in any of the judges' formats, and is saved in the problem's own.
A problem of your own has no oracle: its input is saved as it is, and you write the .out.
No file is ever overwritten.

Example: printf 'S...\\n.B.T\\n' | cargo judge add hdu_1254 straight",
    words: 2..=2,
    options: &[],
    switches: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&arguments.words[0])?;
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
    let case = Case::named(&workspace.cases_folder(problem), name);
    case.ensure_new()?; // Before the user types the input.
    let (input, path) = (files::read_stdin()?, printable(&case.input.display().to_string()));

    let Some(format) = Format::of(problem) else {
        if input.trim_ascii().is_empty() {
            return Err("the input is empty".into());
        }
        case.save(&input, None)?;
        say(&format!("saved {path}"));
        let answer_file = case.input.with_extension("out");
        note(&format!("{problem} has no oracle: write the answer in {}", answer_file.display()));
        return Ok(Status::Fine);
    };
    let (_, boards) = Format::read_any(&input, Some(format))?;
    format.ensure_fit(&boards)?;
    let expected = oracle::output(&boards);
    case.save(format.write(&boards).as_bytes(), Some(&expected))?;
    say(&format!("saved {path}, expecting {}", excerpt(&expected).trim_end().replace('\n', " ")));
    if !format.judge_could_send(&boards) {
        let (least, most) = format.judge_sides().into_inner();
        note(&format!(
            "The judge sends at most {} at a time, of {least} to {most} a side: \
             an outside program may refuse this case.",
            crate::terminal::count(format.judge_boards(), "board")
        ));
    }
    Ok(Status::Fine)
}
