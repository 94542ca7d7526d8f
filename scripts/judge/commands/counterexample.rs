//! Shows the failure that `judge stress` has found, and saves it as a case.

use super::rerun::Rerun;
use crate::judging::shrink::Counterexample;
use crate::judging::{Judge, Verdict, saving, suite};
use crate::problem::case_file::CaseFile;
use crate::problem::test_case::TestCase;
use crate::report::explain;
use crate::support::cli::Arguments;
use crate::support::escape::printable;
use crate::support::status::Status;
use crate::support::terminal::{count, indent, say};
use std::path::{Path, PathBuf};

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
        details += &explain::shrunk_failure(input_kind, &case, &found.outcome);
        say(indent(&details).trim_end());
    }
    if found.verdict() == Verdict::NotJudged {
        say("not judged: the statement frees some order, and may mean this one too");
        return Ok(Status::Error);
    }

    // A case with no answer would stop every later `test` of the problem from passing.
    let own_folder = setup.helpers.folders.first().map(PathBuf::as_path);
    let folder = match (arguments.path("--save")?, own_folder) {
        (Some(given), _) => given,
        (None, Some(own)) if case.expected.is_some() || found.judge.is_interactive() => own,
        (None, Some(_)) => {
            say("not saved, since it has no answer: give --save DIR");
            return Ok(Status::Failed);
        }
        (None, None) => {
            say("not saved: give --save DIR");
            return Ok(Status::Failed);
        }
    };
    let file = save(found.judge, &case, folder)?;
    let solution = arguments.positionals[0].to_string_lossy();
    let mut rerun = Rerun::new(setup, arguments, &solution).command(Some(&file.input));
    if found.judge.limits.has_checks && !setup.flags.is_debug {
        rerun += " --debug";
    }
    say(&format!("rerun: {rerun}"));
    Ok(Status::Failed)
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
    let saved = saving::save_unless_stored(case, stored, folder, "stress")?;
    say(&printable(&saved.message));
    Ok(saved.file)
}
