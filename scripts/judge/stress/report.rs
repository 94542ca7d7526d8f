//! Shows the failure that `judge stress` has found, and saves it as a case.

use super::shrink::Counterexample;
use crate::problem::case_file::CaseFile;
use crate::problem::test_case::TestCase;
use crate::report::failure;
use crate::report::rerun::Rerun;
use crate::support::cli::Arguments;
use crate::support::escape::printable;
use crate::support::status::Status;
use crate::support::terminal::{count, indent, say};
use crate::verdict::{Judge, Verdict, suite};
use std::path::Path;

/// Prints the failure with the command that shows it again, and returns the exit status.
pub fn show_and_save(found: &Counterexample, arguments: &Arguments) -> Result<Status, String> {
    let setup = found.judge.setup;
    let input_kind = setup.problem.input_kind;
    let case = input_kind.join(&found.cases);
    if let Some(failure) = found.outcome.failure() {
        let amount = count(case.boards.unwrap_or(found.cases.len()), input_kind.unit());
        say(&printable(&format!("{}, on {amount}:", failure.cause)));
        let mut details: String = failure.notes.iter().map(|note| printable(note) + "\n").collect();
        if let Some(fault) = found.batch_fault {
            details += &format!("{}\n", fault.explanation());
        }
        details += &failure::shrunk_failure(input_kind, &case, &found.outcome);
        say(indent(&details).trim_end());
    }
    if found.verdict() == Verdict::NotJudged {
        say("not judged: the statement frees some order, and may mean this one too");
        return Ok(Status::Error);
    }

    let path = match case.path() {
        Some(stored) => stored.into(),
        None => match choose_folder(found.judge, &case, arguments)? {
            Some(folder) => save(found.judge, &case, folder)?.input,
            None => return Ok(Status::Failed),
        },
    };
    let solution = arguments.positionals[0].to_string_lossy();
    let mut rerun = Rerun::new(setup, arguments, &solution).command(Some(&path));
    if found.judge.limits.has_checks && !setup.flags.is_debug {
        rerun += " --debug";
    }
    say(&format!("rerun: {rerun}"));
    Ok(Status::Failed)
}

/// Returns the folder to save a case in, or else says why there is none.
fn choose_folder<'a>(
    judge: &Judge<'a>,
    case: &TestCase,
    arguments: &'a Arguments,
) -> Result<Option<&'a Path>, String> {
    if let Some(given) = arguments.path("--save")? {
        return Ok(Some(given));
    }
    // A case with no answer would stop every later `test` of the problem from passing.
    match judge.setup.helpers.folders.first() {
        Some(own) if case.expected.is_some() || judge.is_interactive() => return Ok(Some(own)),
        Some(_) => say("not saved, since it has no answer: give --save DIR"),
        None => say("not saved: give --save DIR"),
    }
    Ok(None)
}

/// Saves a failing case, unless that would add nothing. Returns the stored case that shows the
/// fault: this one, an earlier copy, or a sample that the solution fails too.
fn save(judge: &Judge, case: &TestCase, folder: &Path) -> Result<CaseFile, String> {
    if let Some(sample) = suite::failed_sample(judge)? {
        let path = sample.input.display();
        say(&printable(&format!("not saved, since the program also fails {path}")));
        return Ok(sample);
    }

    let stored = CaseFile::find(folder).unwrap_or_default();
    let (file, message) = CaseFile::save_unless_stored(case, stored, folder, "stress")?;
    say(&printable(&message));
    Ok(file)
}
