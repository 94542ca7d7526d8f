//! `judge run`: a solution on stdin, with no answer to hold it to.

use super::args;
use crate::import::stdin;
use crate::languages::entry;
use crate::languages::source::Source;
use crate::problem::build::{self, BuiltSolution};
use crate::problem::input_kind::InputKind;
use crate::problem::limit_policy::Purpose;
use crate::problem::run_mode::Convention;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::typical_case::TypicalCase;
use crate::problem::workspace::Workspace;
use crate::process::os;
use crate::report::failure;
use crate::report::record::Figures;
use crate::statement;
use crate::support::cli::{Arguments, Command};
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::{ProgramOutput, note};
use crate::verdict::{Judge, Outcome};
use std::io::{self, IsTerminal};

pub const COMMAND: Command = Command {
    name: "run",
    help: "Run a solution on stdin, and print what it prints or returns.

Usage: judge run SOLUTION [OPTIONS]

  SOLUTION        a source file, or its name in the workspace
  --problem NAME  the problem, for its limits and its way of input
  --debug         build with overflow checks or sanitizers, and no limits

A whole program's input and output pass through as they come, so you can play
the other side of an interactive problem. Its wait for you is not timed.

A LeetCode class takes a line of JSON for each argument, or examples as they are
pasted. Time, memory and what a class prints go to stderr.

Example: printf 'S...\\n.B.T\\n' | cargo judge run leetcode_1263_astar",
    positionals: 1..=1,
    options: &["--problem"],
    switches: &["--debug"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let file = args::solution(&workspace, &arguments.positionals[0])?;
    // The input comes with the command, so a file needs no problem.
    let problem = match args::flagged_problem(&workspace, arguments)? {
        Some(problem) => problem,
        None => workspace.problem_of(&file.path).map_or(file.stem(), String::from),
    };
    let mut setup = args::setup(&workspace, &problem, arguments)?;
    // No answer is judged here, and the user plays any interactor.
    setup.helpers.folders.clear();

    let mut early_text = None;
    if mode_depends_on_input(&setup, &file)? {
        early_text = Some(read_whole_input(&mut setup)?);
    }
    let solution = build::solution(&setup, &file)?;
    args::show_warnings(&solution);

    let takes_input_as_it_is = solution.mode.entry().is_none()
        && matches!(setup.problem.input_kind, InputKind::Opaque)
        && setup.settings()?.files.is_empty();
    // A file stays a file, as in `test`, since a program may ask for its size or map it.
    if early_text.is_none() && takes_input_as_it_is && !os::stdin_is_file() {
        return run_live(&setup, solution);
    }
    let text = match early_text {
        Some(text) => text,
        None => read_whole_input(&mut setup)?,
    };
    run_cases(&setup, solution, text)
}

/// Tells whether the input has a say in how the file is run. That is so where the problem has no
/// case, and pasted examples could call a class of the file.
fn mode_depends_on_input(setup: &Setup, file: &SourceFile) -> Result<bool, String> {
    if setup.typical_case.is_some() || build::situation(setup).convention == Convention::Programs {
        return Ok(false);
    }
    let source = Source::read(&file.path, file.language)?;
    if !matches!(entry::find_method(&source, None), Ok(None)) {
        return Ok(true);
    }

    // Beside code that reads input, any other class is only a helper, unless it is marked.
    let has_class = !matches!(entry::find_design_class(&source, None), Ok(None));
    Ok(has_class && (source.is_marked() || !source.is_program_that_reads_input()))
}

/// Reads stdin to its end. Its first example becomes the typical case of a problem that has none.
fn read_whole_input(setup: &mut Setup) -> Result<Vec<u8>, String> {
    let text = files::read_stdin()?;
    if setup.typical_case.is_none()
        && let Ok(statement) = statement::read(&text)
    {
        setup.typical_case = Some(TypicalCase::of_statement(&statement));
    }
    Ok(text)
}

/// Runs a whole program on a terminal or a pipe. Its input and output pass through as they come.
fn run_live(setup: &Setup, solution: BuiltSolution) -> Result<Status, String> {
    if io::stdin().is_terminal() {
        note("Type the input. Ctrl-D ends it (Windows: Ctrl-Z, Enter).");
    }
    let mut output = ProgramOutput::default();
    let outcome = Judge::new(setup, solution)?.run_live(io::stdin(), |piece| output.say(piece))?;
    output.finish();
    note(&ending(&outcome));
    Ok(outcome.verdict().status())
}

/// Runs a solution on the examples or the boards in `text`.
fn run_cases(setup: &Setup, solution: BuiltSolution, text: Vec<u8>) -> Result<Status, String> {
    let judge = Judge::new(setup, solution)?;
    let mut status = Status::Success;
    for case in stdin::cases_to_run(setup, text, &judge.solution.mode)? {
        let outcome = judge.run_one(&case, Purpose::Verdict);
        let mut output = ProgramOutput::default();
        output.say(outcome.output());
        output.finish();
        note(&ending(&outcome));
        status = status.max(outcome.verdict().status());
    }
    Ok(status)
}

/// Says what else a run printed, how it failed if it did, and what it used.
fn ending(outcome: &Outcome) -> String {
    let mut text = failure::side_output(outcome);
    if let Some(failure) = outcome.failure() {
        text += &format!("{}: {}\n", failure.verdict.code(), failure.message());
    }
    if let Some(run) = outcome.run() {
        let figures = Figures::of(&run.usage);
        text += &format!("{}, {}", figures.time(), figures.memory());
    }
    text
}
