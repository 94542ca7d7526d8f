//! A problem's own interactor, called as testlib's are: `interactor INPUT OUTFILE [ANSWER]`. It
//! talks to the solution on its stdin and stdout, and may leave a report for a checker in OUTFILE.

use super::checker::Checker;
use super::crash_or_limit::{MAX_OUTPUT_BYTES, assess};
use super::outcome::{Evidence, Failure, Outcome, Verdict};
use super::testlib::{Ruling, TestlibHelper, write_argument};
use crate::compile::Program;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::process::{Ending, Limits, Line, Party, Side, Transcript, run_dialogue};
use crate::support::escape::printable;
use crate::support::files;
use std::path::{Path, PathBuf};

const REPORT_FILE: &str = "output";
/// What Python and Java throw when they are asked to read past the end of the input.
const END_OF_INPUT_EXCEPTIONS: [&str; 2] = ["EOFError", "NoSuchElementException"];

const DEADLOCK: &str = "the solution and the interactor wait for each other\n\
    note: flush the output before each read, as with fflush(stdout), endl,\n\
    print(..., flush=True) or flush(). The interactor must do so too.";
const EARLY_END: &str = "the solution ended while the interactor waited for more";
const MAY_BE_THE_SOLUTION: &str =
    "note: if the solution's output caused this, let the interactor exit with 1";

pub struct Interactor {
    helper: TestlibHelper,
    checker: Option<Checker>,
    /// Each dialogue has a folder for its files in here, since several may run side by side.
    home: PathBuf,
}

impl Interactor {
    /// Builds the problem's interactor, if it has one.
    pub fn find(setup: &Setup) -> Result<Option<Self>, String> {
        let Some(file) = setup.helpers.interactor()? else { return Ok(None) };
        let helper = TestlibHelper::build(setup, "interactor", &file)?;
        let checker = Checker::find(setup)?;
        Ok(Some(Self { helper, checker, home: setup.workspace.builder.scratch_folder()? }))
    }

    /// Judges a solution's dialogue on one case. `has_checks` and `limits` are the solution's.
    pub fn judge(
        &self,
        solution: &Program,
        has_checks: bool,
        case: &TestCase,
        limits: Limits,
    ) -> Outcome {
        let folder = self.home.join(files::unique_name());
        let outcome = self.judge_in(&folder, solution, has_checks, case, limits);
        let _ = std::fs::remove_dir_all(&folder);
        outcome.unwrap_or_else(|cause| Outcome::not_run(Failure::new(Verdict::NotJudged, &cause)))
    }

    fn judge_in(
        &self,
        folder: &Path,
        solution: &Program,
        has_checks: bool,
        case: &TestCase,
        limits: Limits,
    ) -> Result<Outcome, String> {
        let interactor = Party {
            program: &self.helper.program.executable,
            arguments: &write_files(folder, case)?,
            limits: limits.relaxed(),
            max_output: MAX_OUTPUT_BYTES,
        };
        let player = Party { program: &solution.executable, arguments: &[], limits, ..interactor };
        let dialogue = run_dialogue(player, interactor);
        let dialogue = dialogue.map_err(|error| error.to_string())?;

        let (run, solutions_failure) = assess(solution, has_checks, dialogue.solution, limits);
        let ruling = self.helper.ruling_of(&dialogue.interactor, interactor.limits);
        let mut failure = blame(dialogue.ending, solutions_failure, &ruling);
        if failure.is_none()
            && let Some(checker) = &self.checker
        {
            let report = files::read(&folder.join(REPORT_FILE))?;
            let answer = case.expected.as_deref().unwrap_or_default();
            failure = checker.check(&case.input, &report, answer).failure();
        }

        let Some(mut failure) = failure else { return Ok(Outcome::Right(run)) };
        failure.notes.extend(show(&dialogue.transcript));
        failure.evidence = Evidence::Dialogue;
        Ok(Outcome::failed(failure, run))
    }
}

/// Writes the interactor's files for a case, and returns its arguments.
fn write_files(folder: &Path, case: &TestCase) -> Result<Vec<String>, String> {
    files::create_folder(folder)?;
    let mut arguments = vec![
        write_argument(&folder.join("input"), &case.input)?,
        write_argument(&folder.join(REPORT_FILE), &[])?,
    ];
    if let Some(answer) = &case.expected {
        arguments.push(write_argument(&folder.join("answer"), answer)?);
    }
    Ok(arguments)
}

/// Returns the failure of the side that failed first, since the other's may be only its effect.
fn blame(ending: Ending, solutions_failure: Option<Failure>, ruling: &Ruling) -> Option<Failure> {
    let first = match ending {
        Ending::Deadlock => return Some(Failure::new(Verdict::TimeLimit, DEADLOCK)),
        Ending::First(side) => side,
    };
    if first == Side::Solution && solutions_failure.is_some() {
        return solutions_failure;
    }

    match ruling {
        Ruling::Right => solutions_failure,
        Ruling::Wrong(_) => ruling.failure(),
        Ruling::Broken(cause) if first == Side::Solution && has_read_past_the_end(cause) => {
            Some(Failure::wrong_answer(EARLY_END))
        }
        // An interactor that throws on the solution's garbage looks just like one with a bug.
        Ruling::Broken(_) => Some(ruling.failure()?.with_note(MAY_BE_THE_SOLUTION)),
    }
}

fn has_read_past_the_end(trace: &str) -> bool {
    END_OF_INPUT_EXCEPTIONS.iter().any(|exception| trace.contains(exception))
}

/// Returns the lines that show the end of a dialogue, each marked by who spoke.
fn show(transcript: &Transcript) -> Vec<String> {
    let spoken = transcript.lines();
    if spoken.is_empty() {
        return vec!["Neither side printed anything.".into()];
    }

    let title = if transcript.is_cut() { "the end of the dialogue:" } else { "dialogue:" };
    let mut lines = vec![title.to_string()];
    for Line { speaker, text } in spoken {
        lines.push(format!("    {:>10}: {}", speaker.name(), printable(&text)));
    }
    lines
}
