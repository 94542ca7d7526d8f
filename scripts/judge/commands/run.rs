//! `judge run`: a solution on stdin, with no answer to hold it to.

use super::choose;
use crate::judging::Judge;
use crate::problem::statement;
use crate::problem::subject::Task;
use crate::problem::workspace::Workspace;
use crate::report::{explain, record::figures};
use crate::support::cli::{Arguments, Command};
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::{note, say_output};

pub const COMMAND: Command = Command {
    name: "run",
    help: "Run a solution on stdin, and print what it prints or returns.

Usage: judge run SOLUTION [OPTIONS]

  SOLUTION        a name in src/bin, or the path of a source file
  --problem NAME  the problem, for its limits and its way of input
  --debug         build with overflow checks or sanitizers, and no limits

A LeetCode class takes a line of JSON for each argument, or examples as they are
pasted. Time, memory and what a class prints go to stderr.

Example: printf 'S...\\n.B.T\\n' | cargo judge run leetcode_1263_astar",
    words: 1..=1,
    options: &["--problem"],
    switches: &["--debug"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let file = choose::solution(&workspace, &arguments.words[0])?;
    let problem = choose::problem(
        &workspace,
        &choose::problem_of(&workspace, &file.path, arguments, true)?,
        arguments,
    )?;
    let typed =
        Task { input: files::read_stdin()?, rules: problem.rules(None)?, ..Task::default() };
    let examples = statement::examples(&typed.input);
    examples.iter().for_each(|examples| problem.offer_sample(&examples[0]));
    let entrant = problem.build(&file)?;
    choose::show_warnings(&entrant);
    let judge = Judge::new(&problem, entrant)?;

    let inputs = if judge.is_method() && !problem.subject.has_boards() {
        examples?.into_iter().map(|example| example.input.into()).collect()
    } else {
        // Boards may come in any format, and within a statement. Other input goes as it is.
        let parts = problem.subject.split(typed.clone()).unwrap_or(vec![typed.clone()]);
        vec![problem.subject.join(&parts).input]
    };
    let mut status = Status::Fine;
    for input in inputs {
        let outcome = judge.alone(&Task { input, ..typed.clone() }, judge.limits(&typed));
        say_output(&outcome.output);
        let ending = if outcome.is_accepted() {
            String::new()
        } else {
            format!("{}: {}\n", outcome.verdict.code(), outcome.cause)
        };
        let used = outcome
            .usage
            .as_ref()
            .map(|usage| figures(usage.cpu_seconds, usage.peak_bytes).join(", "));
        note(&(explain::asides(&outcome) + &ending + &used.unwrap_or_default()));
        status = status.max(outcome.verdict.status());
    }
    Ok(status)
}
