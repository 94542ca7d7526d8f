//! `judge stress`: checks a program on generated inputs, and shrinks what it gets wrong.

mod report;
mod trial;

use super::choose;
use super::supply::{Generator, LARGEST_SIZE, Reference};
use crate::build::Kind;
use crate::cli::{Arguments, Command};
use crate::escape::printable;
use crate::problem::{Input, Problem};
use crate::puzzle::{board::Board, generate};
use crate::status::Status;
use crate::terminal::{count, note, paint, progress, say};
use crate::verdict::Judge;
use crate::workspace::Workspace;
use std::time::Instant;
use trial::{Finding, Trial};

pub const COMMAND: Command = Command {
    name: "stress",
    help: "Check a solution on generated inputs, and shrink any failure.

Usage: judge stress SOLUTION [OPTIONS]

  SOLUTION              a name in src/bin, or the path of a source file
  --problem NAME        the problem, if the file's name does not start with it
  --command CMD         check this command in the solution's place
  --gen PROGRAM         a source file or command, called with SEED and SIZE
                        (default: the problem's `gen` file, or built-in boards)
  --against SOLUTION    gives the answers (default: the oracle or PROBLEM_brute)
  --seed N              the same seed gives the same inputs (default 1)
  --rounds N            check N boards, or N inputs of a generator
                        (default: 20000 boards within 10 s, or 300 inputs)
  --seconds N           check for N seconds
  --exhaustive CELLS    check every valid board of up to CELLS cells
  --save DIR            where a failure is saved (default: the problem's folder)
  --debug               build with overflow checks or sanitizers, and no limits
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

Example: cargo judge stress hdu_1254_nested --exhaustive 9",
    words: 1..=1,
    options: &[
        "--problem",
        "--command",
        "--gen",
        "--against",
        "--seed",
        "--rounds",
        "--seconds",
        "--exhaustive",
        "--save",
        "--time-limit",
        "--memory-limit",
    ],
    switches: &["--debug"],
    run,
};

const DEFAULT_BOARDS: usize = 20_000;
/// A slow language stops here, short of the default boards.
const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_COMMAND_INPUTS: usize = 1_000;
const DEFAULT_GENERATED_INPUTS: usize = 300;

enum Inputs<'a> {
    Boards(Box<dyn Iterator<Item = Board>>),
    Generated { generator: Box<Generator<'a>>, made: usize, rounds: usize, size: usize },
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--rounds", "--seconds", "--exhaustive"])?;
    arguments.at_most_one_of(&["--gen", "--exhaustive"])?;
    let seed = arguments.number("--seed", 0..=u64::MAX)?.unwrap_or(1);
    let mut seconds = arguments.number("--seconds", 0.001..=1e7)?;
    let rounds = arguments.number("--rounds", 1..=usize::MAX)?.or(seconds.map(|_| usize::MAX));
    let most_cells = arguments.number("--exhaustive", 3..=25)?;
    let workspace = Workspace::find()?;
    let (problem, program) =
        choose::problem_and_program(&workspace, &arguments.words[0], arguments)?;
    let against = arguments.value("--against")?.map(|word| workspace.solution(word)).transpose()?;
    let reference = Reference::find(&problem, against)?;

    let generator = match most_cells {
        Some(_) => None,
        None => Generator::find(&problem, arguments.value("--gen")?, seed)?,
    };
    let has_generator = generator.is_some();
    let inputs = match (generator, problem.format, most_cells) {
        (Some(generator), ..) => {
            let rounds = rounds.unwrap_or(DEFAULT_GENERATED_INPUTS);
            Some(Inputs::Generated { generator: generator.into(), made: 0, rounds, size: 1 })
        }
        (None, Some(format), Some(cells)) => {
            Some(Inputs::Boards(Box::new(generate::exhaustive(cells, format.judge_sides()))))
        }
        (None, Some(format), None) => {
            let is_command = program.kind == Kind::Command;
            let default = if is_command {
                DEFAULT_COMMAND_INPUTS * format.judge_boards()
            } else {
                DEFAULT_BOARDS
            };
            seconds = seconds.or((rounds.is_none() && !is_command).then_some(DEFAULT_SECONDS));
            let boards = generate::mixed(seed, format.judge_sides());
            Some(Inputs::Boards(Box::new(boards.take(rounds.unwrap_or(default)))))
        }
        (None, None, Some(_)) => {
            return Err(format!("--exhaustive makes boards, which {} does not take", problem.name));
        }
        (None, None, None) => None,
    };
    let has_reference = reference.is_some();
    let (Some(inputs), Some(reference)) = (inputs, reference) else {
        return Err(what_is_missing(&problem, has_generator, has_reference));
    };
    if reference.name() == program.name {
        return Err(format!(
            "{} cannot be its own reference: give --against another solution",
            program.name
        ));
    }
    problem.checker()?;
    let origin =
        most_cells.map_or(format!("seed {seed}"), |cells| format!("all of up to {cells} cells"));
    search(
        Trial::new(Judge::new(&problem, program)?, reference)?,
        inputs,
        seconds,
        &origin,
        arguments,
    )
}

fn search(
    mut trial: Trial,
    mut inputs: Inputs,
    seconds: Option<f64>,
    origin: &str,
    arguments: &Arguments,
) -> Result<Status, String> {
    let (name, problem) = (printable(&trial.judge.program.name), trial.judge.problem);
    let (start, mut checked, unit) = (Instant::now(), 0, problem.unit());
    let share_of_time = || seconds.map_or(0.0, |seconds| start.elapsed().as_secs_f64() / seconds);
    while checked == 0 || share_of_time() < 1.0 {
        progress(&format!("{} checked", count(checked, unit)));
        let began = Instant::now();
        let batch = trial.reference.answer_all(inputs.take(trial.batch_size, share_of_time())?)?;
        if batch.is_empty() {
            break;
        }
        checked += batch.len();
        if let Finding::Failed(failure) = trial.check(&batch)? {
            let code = paint(failure.outcome.verdict.code(), false);
            say(&format!("{code} {name}, within {} ({origin})", count(checked, unit)));
            let mut failure = trial.shrink(*failure)?;
            if let Inputs::Generated { generator, size, .. } = &mut inputs
                && problem.format.is_none()
            {
                failure = trial.try_smaller_sizes(failure, generator, *size)?;
            }
            report::show_and_save(&mut trial.judge, &failure, arguments)?;
            return Ok(Status::Failed);
        }
        trial.pace(began.elapsed().as_secs_f64());
    }
    if checked == 0 {
        return Err(format!("{}'s judge sends no board that small", problem.name));
    }
    let (elapsed, reference) = (start.elapsed().as_secs_f64(), printable(trial.reference.name()));
    say(&format!(
        "{} {name} agrees with {reference} on {} ({origin})",
        paint("AC", true),
        count(checked, unit)
    ));
    note(&format!("{elapsed:.1} s, {:.0} {unit}s a second", checked as f64 / elapsed));
    Ok(Status::Fine)
}

impl Inputs<'_> {
    /// About `wanted` more, or none at the end.
    fn take(&mut self, wanted: usize, share_of_time: f64) -> Result<Vec<Input>, String> {
        match self {
            Self::Boards(boards) => Ok(boards.take(wanted).map(Input::Board).collect()),
            Self::Generated { generator, made, rounds, size } => {
                let mut inputs = Vec::new();
                while inputs.len() < wanted && made < rounds {
                    // A timed run reaches the largest size a little early, so as not to miss it.
                    let share =
                        (*made as f64 / (*rounds - 1).max(1) as f64).max(1.1 * share_of_time);
                    *size = 1 + ((LARGEST_SIZE - 1) as f64 * share.min(1.0)).round() as usize;
                    inputs.extend(generator.make(*size)?);
                    *made += 1;
                }
                Ok(inputs)
            }
        }
    }
}

fn what_is_missing(problem: &Problem, has_generator: bool, has_reference: bool) -> String {
    let Problem { name, folder, .. } = problem;
    let mut text = format!("to stress {name}, add in any language:");
    if !has_generator {
        let file = folder.join("gen.py");
        text += &format!(
            "\n  a generator, such as {} (or give --gen): called as `gen SEED SIZE`, with SIZE \
             from 1 to {LARGEST_SIZE}, it prints one input",
            file.display()
        );
    }
    if !has_reference {
        text += &format!(
            "\n  a slow, sure solution: `judge new {name}_brute` starts one (or give --against)"
        );
    }
    text
}
