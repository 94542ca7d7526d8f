//! `judge stress`: checks a program on generated inputs, and shrinks what it gets wrong.

use super::choose;
use crate::judging::reference::Reference;
use crate::judging::shrink::Failure;
use crate::judging::stress::{Generated, Inputs, Search};
use crate::judging::{Judge, suite};
use crate::problem::generator::{Generator, USUAL_SIZE};
use crate::problem::workspace::Workspace;
use crate::problem::{Problem, cases::Case, limits::SIZES};
use crate::report::explain;
use crate::support::cli::{Arguments, Command};
use crate::support::escape::printable;
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::{count, indent, note, paint, say};
use std::time::Instant;

pub const COMMAND: Command = Command {
    name: "stress",
    help: "Check a solution on generated inputs, and shrink any failure.

Usage: judge stress SOLUTION [OPTIONS]

  SOLUTION              a name in src/bin, or the path of a source file
  --problem NAME        the problem, if the file's name does not tell it
  --command CMD         check this command in the solution's place
  --gen PROGRAM         a source file or command, called with SEED and SIZE
                        (default: the problem's `gen` file, or built-in boards)
  --against SOLUTION    gives the answers (default: the oracle or PROBLEM_brute)
  --seed N              the same seed gives the same inputs (default 1)
  --size N              only this SIZE, or only boards of this side
  --rounds N            check N boards, or N inputs of a generator (default:
                        20000 boards, 1000 inputs for a command, or 300 of a
                        generator, within 10 s)
  --seconds N           check for N seconds
  --exhaustive CELLS    check every valid board of up to CELLS cells
  --save DIR            where a failure is saved (default: the problem's folder)
  --debug               build with overflow checks or sanitizers, and no limits
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

A failure is not saved if the program also fails a sample: a case whose name
starts with `sample` or `example`, or else the smallest.

Example: cargo judge stress hdu_1254_nested --exhaustive 9",
    words: 1..=1,
    options: &[
        "--problem",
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
    ],
    switches: &["--debug"],
    run,
};

const DEFAULT_BOARDS: usize = 20_000;
const DEFAULT_COMMAND_INPUTS: usize = 1_000;
const DEFAULT_GENERATED_INPUTS: usize = 300;
/// A slow language stops here, short of those counts. The rest of 10 s is left for the builds.
const DEFAULT_SECONDS: f64 = 9.0;

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--rounds", "--seconds", "--exhaustive"])?;
    arguments.at_most_one_of(&["--gen", "--exhaustive"])?;
    arguments.at_most_one_of(&["--size", "--exhaustive"])?;
    let is_counted = arguments.has("--rounds") || arguments.has("--exhaustive");
    let seconds =
        arguments.number("--seconds", 0.001..=1e7)?.or((!is_counted).then_some(DEFAULT_SECONDS));
    let (workspace, word, command) =
        (Workspace::find()?, &arguments.words[0], arguments.value("--command")?);
    let file = command.is_none().then(|| choose::solution(&workspace, word)).transpose()?;
    let name = match &file {
        Some(file) => choose::problem_of(&workspace, &file.path, arguments, false)?,
        None => choose::problem_of_word(&workspace, word, arguments)?,
    };
    let problem = choose::problem(&workspace, &name, arguments)?;
    let entrant = match &file {
        Some(file) => problem.build(file)?,
        None => problem.command(command.unwrap_or_default())?,
    };
    choose::show_warnings(&entrant);
    let against =
        arguments.value("--against")?.map(|word| choose::solution(&workspace, word)).transpose()?;
    let (reference, (inputs, origin)) =
        (Reference::find(&problem, against, true)?, choose_inputs(&problem, arguments)?);
    let missing = what_is_missing(&problem, inputs.is_some(), reference.is_some());
    let (inputs, reference) = inputs.zip(reference).ok_or(missing)?;
    if reference.name() == entrant.program.name {
        return Err(format!(
            "{} cannot be its own reference: give --against another solution",
            reference.name()
        ));
    }

    let (judge, start) = (Judge::new(&problem, entrant)?, Instant::now());
    let mut search = Search::new(&judge, &reference, inputs);
    let name = printable(&judge.program.name);
    let unit = problem.subject.unit();
    if let Some(failure) = search.run(seconds)? {
        say(&format!(
            "{} {name}, within {} ({origin})",
            paint(failure.outcome.verdict.code(), false),
            count(search.checked, unit)
        ));
        show_and_save(&judge, &search.shrink(failure)?, arguments)?;
        return Ok(Status::Failed);
    } else if search.checked == 0 {
        return Err(format!("{}'s judge sends no board that small", problem.name));
    }
    let checked = count(
        search.checked,
        &if search.repeats > 0 { format!("distinct {unit}") } else { unit.into() },
    );
    say(&format!(
        "{} {name} agrees with {} on {checked} ({origin})",
        paint("AC", true),
        printable(reference.name())
    ));
    let elapsed = start.elapsed().as_secs_f64();
    note(&format!("{elapsed:.1} s, {:.0} {unit}s a second", search.checked as f64 / elapsed));
    search.caveat().inspect(|caveat| note(&format!("warning: {caveat}")));
    Ok(Status::Fine)
}

/// Also how to get the same again.
fn choose_inputs(
    problem: &Problem,
    arguments: &Arguments,
) -> Result<(Option<Inputs>, String), String> {
    let (subject, rules) = (problem.subject, problem.rules(None)?);
    if let Some(cells) = arguments.number("--exhaustive", 3..=25)? {
        let boards = subject
            .exhaustive(cells, rules)
            .ok_or(format!("--exhaustive makes boards, which {} does not take", problem.name))?;
        return Ok((Some(Inputs::BuiltIn(boards)), format!("all of up to {cells} cells")));
    }
    let seed = arguments.number("--seed", 0..=u64::MAX)?.unwrap_or(1);
    let size = arguments.number("--size", SIZES)?;
    let rounds = arguments
        .number("--rounds", 1..=usize::MAX)?
        .or(arguments.has("--seconds").then_some(usize::MAX));
    let inputs = if let Some(generator) = Generator::find(problem, arguments.value("--gen")?, seed)?
    {
        let sizes = size
            .map_or([1, rules.largest_size.unwrap_or(USUAL_SIZE).min(USUAL_SIZE)], |size| {
                [size; 2]
            });
        Some(Inputs::Generated(
            Generated {
                generator,
                seed,
                rounds: rounds.unwrap_or(DEFAULT_GENERATED_INPUTS),
                sizes,
            }
            .into(),
        ))
    } else {
        let usual = if arguments.has("--command") {
            DEFAULT_COMMAND_INPUTS * subject.units_an_input()
        } else {
            DEFAULT_BOARDS
        };
        subject.seeded(seed, size, rounds.unwrap_or(usual), rules)?.map(Inputs::BuiltIn)
    };
    Ok((inputs, format!("seed {seed}")))
}

/// Saves it as a case, unless that would add nothing.
fn show_and_save(judge: &Judge, failure: &Failure, arguments: &Arguments) -> Result<(), String> {
    let (Failure { tasks, outcome, blame, .. }, problem) = (failure, judge.problem);
    let task = problem.subject.join(tasks.iter());
    let (cause, notes) = outcome.cause.split_once('\n').unwrap_or((&outcome.cause, ""));
    say(&printable(&format!(
        "{cause}, on {}:",
        count(task.boards.unwrap_or(tasks.len()), problem.subject.unit())
    )));
    let notes: String = notes.lines().chain(*blame).map(|line| printable(line) + "\n").collect();
    say(indent(&(notes + &explain::shrunk_failure(problem.subject, &task, outcome))).trim_end());

    let Some(folder) = arguments.path("--save")?.or(problem.folder.as_deref()) else {
        say("not saved: give --save DIR");
        return Ok(());
    };
    let is_twin = |case: &Case| case.read().is_ok_and(|(stored, _)| stored == task.input);
    let (news, case) = if let Some(sample) = suite::failed_sample(judge)? {
        ("not saved, since the program also fails", sample)
    } else if let Some(twin) = Case::find(folder).unwrap_or_default().into_iter().find(is_twin) {
        ("not saved again: it is", twin)
    } else {
        files::create_folder(folder)?;
        let case = Case::first_free(folder, "stress");
        case.save(&task.input, task.expected.as_deref())?;
        ("saved", case)
    };
    say(&printable(&format!("{news} {}", case.input.display())));
    let word = arguments.words[0].to_string_lossy();
    say(&format!(
        "rerun: {}",
        choose::rerun_command(problem.workspace, arguments, &word, Some(&case.input))
    ));
    Ok(())
}

fn what_is_missing(problem: &Problem, has_generator: bool, has_reference: bool) -> String {
    let name = &problem.name;
    let generator = format!(
        "\n  a generator, `gen` in the problem's folder (or give --gen): called as `gen SEED SIZE`, with SIZE from 1 to \
         {USUAL_SIZE}, it prints one input"
    );
    let brute = format!(
        "\n  a slow, sure solution: `judge new {name}_brute` starts one (or give --against)"
    );
    format!(
        "to stress {name}, add in any language:{}{}",
        if has_generator { "" } else { &generator },
        if has_reference { "" } else { &brute }
    )
}
