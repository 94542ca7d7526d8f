//! `judge stress`: checks a program on generated inputs, and shrinks what it gets wrong.

use super::args;
use crate::inputs::{InputRequest, Rounds};
use crate::problem::build;
use crate::problem::settings::SIZES;
use crate::problem::workspace::Workspace;
use crate::report::rerun::Rerun;
use crate::stress;
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::status::Status;
use crate::verdict::Judge;

pub const COMMAND: Command = Command {
    name: "stress",
    help: "Check a solution on generated inputs, and shrink any failure.

Usage: judge stress SOLUTION [OPTIONS]

  SOLUTION              a source file, or its name in the workspace
  --problem NAME        the problem, if the file's name does not tell it
  --cases PATH          a folder that serves as the problem's, or a statement
  --command CMD         check this command in the solution's place
  --gen PROGRAM         a source file or command, called with SEED and SIZE
                        (default: the problem's `gen` file, built-in boards, or
                        inputs made from its constraints)
  --against SOLUTION    gives the answers (default: the oracle or PROBLEM_brute)
  --seed N              the same seed gives the same inputs (default 1)
  --size N              only this SIZE, or only boards of this side
  --rounds N            check N boards or inputs (default, within 10 s: 20000
                        boards, 3000 inputs from constraints or 300 of a
                        generator; fewer for a command). The largest follow.
  --seconds N           or search for N seconds, the largest inputs included
  --exhaustive CELLS    or check every valid board of up to CELLS cells
  --save DIR            where a failure is saved (default: the problem's folder)
  --debug               build with overflow checks or sanitizers, and no limits
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --checker FILE        judge answers with this checker
  --set KEY=VALUE       override any key of limits.txt

The stored cases run first. With no reference, it then looks only for crashes
and slowness. A reference rejects an input by failing an assertion.
A failure is not saved if the program also fails a sample: a case whose name
starts with `sample` or `example`, or else the smallest.

Example: cargo judge stress hdu_1254_nested --exhaustive 9",
    positionals: 1..=1,
    options: &[
        "--problem",
        "--cases",
        "--command",
        "--gen",
        "--against",
        "--seed",
        "--size",
        "--rounds",
        "--seconds",
        "--exhaustive",
        "--save",
        "--time-limit",
        "--memory-limit",
        "--checker",
        "--set",
    ],
    switches: &["--debug"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let request = input_request(arguments)?;
    let save_folder = arguments.path("--save")?;
    if let Some(folder) = save_folder
        && let Some(file) = folder.ancestors().find(|path| path.is_file())
    {
        return Err(format!("--save takes a folder, and {} is a file", file.display()));
    }
    let workspace = Workspace::find()?;

    let argument = &arguments.positionals[0];
    let mut file = None;
    let setup;
    let solution;
    if let Some(command) = arguments.value("--command")? {
        let problem = args::problem_of_command(&workspace, argument, arguments)?;
        setup = args::setup(&workspace, &problem, arguments)?;
        solution = build::command(&setup, command).map_err(name_option("--command"))?;
    } else {
        let chosen = args::solution(&workspace, argument)?;
        let problem = args::problem_of(&workspace, &chosen.path, arguments)?;
        setup = args::setup(&workspace, &problem, arguments)?;
        solution = build::solution(&setup, &chosen)?;
        file = Some(chosen);
    }
    args::show_warnings(&solution);
    let mut judge = Judge::new(&setup, solution)?;
    judge.may_fork = true;

    let against = arguments.value("--against")?.map(|name| args::solution(&workspace, name));
    let against = against.transpose().map_err(name_option("--against"))?;
    let rerun = Rerun::new(&setup, arguments, &argument.to_string_lossy());
    stress::run(&judge, file.as_ref(), against.as_ref(), &request, save_folder, &rerun)
}

fn input_request(arguments: &Arguments) -> Result<InputRequest<'_>, String> {
    arguments.at_most_one_of(&["--rounds", "--seconds", "--exhaustive"])?;
    arguments.at_most_one_of(&["--gen", "--exhaustive"])?;
    arguments.at_most_one_of(&["--size", "--exhaustive"])?;

    let rounds = if let Some(count) = arguments.number("--rounds", 1..=usize::MAX)? {
        Rounds::Exactly(count)
    } else if let Some(seconds) = arguments.number("--seconds", 0.001..=1e7)? {
        Rounds::ForSeconds(seconds)
    } else if arguments.has("--command") {
        Rounds::UsualForCommand
    } else {
        Rounds::Usual
    };
    Ok(InputRequest {
        generator: arguments.value("--gen")?,
        seed: arguments.number("--seed", 0..=u64::MAX)?.unwrap_or(1),
        size: arguments.number("--size", SIZES)?,
        rounds,
        exhaustive_cells: arguments.number("--exhaustive", 3..=25)?,
    })
}
