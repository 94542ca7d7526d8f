//! `judge stress`: checks a program on generated inputs, and shrinks what it gets wrong.

use super::args;
use crate::inputs::{self, InputRequest, InputSource, Rounds, USUAL_SIZE};
use crate::languages::Checks;
use crate::problem::build;
use crate::problem::case_file::CaseFile;
use crate::problem::limits::Purpose;
use crate::problem::settings::SIZES;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::statement::Form;
use crate::stress::coverage::Coverage;
use crate::stress::report;
use crate::stress::search::Search;
use crate::stress::shrink::{Counterexample, Shrinker};
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::deadline::Deadline;
use crate::support::escape::printable;
use crate::support::status::Status;
use crate::support::terminal::{Colour, count, note, paint, say};
use crate::verdict::Judge;
use crate::verdict::reference::Reference;
use std::time::Instant;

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
and slowness.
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

/// A slow language stops here, short of the usual count. The rest of 10 s is left for the builds.
const DEFAULT_SECONDS: f64 = 9.0;

fn run(arguments: &Arguments) -> Result<Status, String> {
    let request = input_request(arguments)?;
    let seconds = arguments.number("--seconds", 0.001..=1e7)?;
    if let Some(folder) = arguments.path("--save")?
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
    let judge = Judge::new(&setup, solution)?;
    let Some(mut source) = inputs::find(&setup, &request)? else {
        ensure_statement_has_constraints(&setup, arguments)?;
        return Err(how_to_get_inputs(&setup));
    };
    let reference = find_reference(&judge, arguments)?;

    // Checks find faults that no wrong answer would show.
    let mut with_checks = None;
    if let Some(file) = &file
        && (reference.is_none() || source.stands_for_hidden_tests())
    {
        with_checks = build_with_checks(&setup, file)?;
    }
    let search = Search::new(&judge, with_checks.as_ref(), reference.as_ref());
    run_search(search, &mut *source, &request, seconds, arguments)
}

/// Runs the search, and reports what came of it.
fn run_search(
    mut search: Search,
    source: &mut dyn InputSource,
    request: &InputRequest,
    seconds: Option<f64>,
    arguments: &Arguments,
) -> Result<Status, String> {
    let Search { judge, reference, .. } = search;
    // The search goes on after this, since it may find a smaller failure than a stored one.
    let stored = search.try_stored()?;
    if let Some(found) = &stored {
        let name = found.cases[found.cases.len() - 1].name();
        announce(found, &format!("on the stored case {name}"));
    }

    let start = Instant::now();
    // A search that was given a count takes as long as it needs.
    let has_count = arguments.has("--rounds") || arguments.has("--exhaustive");
    let (small, large) = match seconds.map(Deadline::hard) {
        Some(end) => (end, end),
        None if has_count => (Deadline::Never, Deadline::Never),
        None => (Deadline::soft(DEFAULT_SECONDS), Deadline::Never),
    };
    let wants_large = request.size.is_none() && !judge.solution.is_brute;
    let found = search.try_generated(source, small, wants_large.then_some(large))?;

    let unit = judge.setup.problem.input_kind.unit();
    let label = series_label(request);
    let amount = count(search.coverage.run, unit);
    if let Some(found) = &found {
        announce(found, &format!("within {amount} ({label})"));
    } else if stored.is_some() {
        say(&format!("No other failure came in {amount} ({label}), so this is from that case:"));
    }
    if let Some(found) = found.or(stored) {
        let small = Shrinker { judge: found.judge, reference, source }.shrink(found)?;
        return report::show_and_save(&small, arguments);
    }
    let coverage = &search.coverage;
    if coverage.run == 0 && source.stands_for_hidden_tests() {
        return Err("no input was judged: the return type can hold none of the answers".into());
    }
    if coverage.run == 0 {
        return Err(format!(
            "--exhaustive: {}'s judge sends no {unit} that small",
            judge.setup.problem.name
        ));
    }

    let seconds = start.elapsed().as_secs_f64();
    let rate = (coverage.run - coverage.large) as f64 / (seconds - coverage.large_seconds);
    let kind = if coverage.large > 0 { "small " } else { "" };
    note(&format!("{seconds:.1} s in all, {rate:.0} {kind}{unit}s a second"));
    if let Some(description) = source.description() {
        note(&format!("the inputs came from {description}"));
    }
    for remark in judge.setup.remarks() {
        note(&remark);
    }
    for warning in coverage.warnings().into_iter().chain(source.caveat()) {
        note(&format!("warning: {warning}"));
    }
    let mut text = conclusion(&search, coverage, &label);
    if let Some(shortfall) = coverage.shortfall(source.planned()) {
        text = format!("{}. {shortfall}", text.trim_end_matches('.'));
    }
    say(&text);
    Ok(Status::Success)
}

fn announce(found: &Counterexample, place: &str) {
    let code = paint(found.verdict().code(), Colour::Red);
    say(&format!("{code} {}", printable(&format!("{}, {place}", found.judge.name()))));
}

/// Says what a search that found no failure has shown, and no more.
fn conclusion(search: &Search, coverage: &Coverage, label: &str) -> String {
    let name = printable(search.judge.name());
    let mut unit = search.judge.setup.problem.input_kind.unit().to_string();
    if coverage.repeats > 0 {
        unit.insert_str(0, "distinct ");
    }
    if coverage.compared == 0 {
        let largest = match coverage.largest {
            0 => String::new(),
            largest => format!(", {largest} of the largest size"),
        };
        let amount = count(coverage.run, &unit);
        let how = match search.reference {
            Some(_) => "the reference managed none of them",
            None if search.judge.setup.settings().is_ok_and(|it| it.has_several_answers) => {
                "that needs a checker and a reference"
            }
            None => "that needs --against, or a brute",
        };
        return format!("{name} ran {amount}{largest} ({label})\nNo answer was checked: {how}.");
    }

    let checked = count(coverage.compared, &unit);
    let claim = match search.reference {
        Some(reference) => format!("agrees with {} on {checked}", printable(reference.name())),
        None => format!("passes {checked}"),
    };
    let mut text = format!("{} {name} {claim} ({label})", paint("AC", Colour::Green));
    if coverage.run > coverage.compared {
        let unchecked = coverage.run - coverage.compared;
        text += &format!("\n{unchecked} more, too large for the reference, had no answer checked.");
    }
    text
}

/// Builds the solution a second time, with its language's checks, if that has any.
fn build_with_checks<'a>(setup: &'a Setup, file: &SourceFile) -> Result<Option<Judge<'a>>, String> {
    let checks = file.language.checks_for_hidden_faults();
    if checks == Checks::None || setup.flags.is_debug {
        return Ok(None);
    }
    match build::with_checks(setup, file, checks) {
        Ok(solution) => Judge::new(setup, solution).map(Some),
        Err(_) => {
            note(
                "warning: sanitizers or overflow checks do not work with it here, so they are off",
            );
            Ok(None)
        }
    }
}

fn input_request(arguments: &Arguments) -> Result<InputRequest<'_>, String> {
    arguments.at_most_one_of(&["--rounds", "--seconds", "--exhaustive"])?;
    arguments.at_most_one_of(&["--gen", "--exhaustive"])?;
    arguments.at_most_one_of(&["--size", "--exhaustive"])?;
    let rounds = match arguments.number("--rounds", 1..=usize::MAX)? {
        Some(count) => Rounds::Exactly(count),
        None if arguments.has("--seconds") => Rounds::Endless,
        None if arguments.has("--command") => Rounds::UsualForCommand,
        None => Rounds::Usual,
    };
    Ok(InputRequest {
        generator: arguments.value("--gen")?,
        seed: arguments.number("--seed", 0..=u64::MAX)?.unwrap_or(1),
        size: arguments.number("--size", SIZES)?,
        rounds,
        exhaustive_cells: arguments.number("--exhaustive", 3..=25)?,
    })
}

/// Returns a label that tells how to get the same inputs again, such as "seed 1".
fn series_label(request: &InputRequest) -> String {
    match request.exhaustive_cells {
        Some(cells) => format!("all of up to {cells} cells"),
        None => format!("seed {}", request.seed),
    }
}

/// Finds what gives the answers, if they are to be compared.
fn find_reference<'a>(
    judge: &Judge<'a>,
    arguments: &Arguments,
) -> Result<Option<Reference<'a>>, String> {
    let setup = judge.setup;
    // An interactor knows what is right by itself.
    if judge.is_interactive() && !arguments.has("--against") {
        return Ok(None);
    }
    if setup.lacks_checker()? {
        note("Several answers may be right, and there is no checker, so none is compared.");
        return Ok(None);
    }

    let against = match arguments.value("--against")? {
        Some(argument) => {
            Some(args::solution(setup.workspace, argument).map_err(name_option("--against"))?)
        }
        None => None,
    };
    let reference = Reference::find(setup, against.as_ref(), Purpose::Unjudged)?;
    if reference.as_ref().is_some_and(|reference| reference.name() == judge.name()) {
        let name = judge.name();
        return Err(format!("{name} cannot be its own reference: give --against another solution"));
    }
    Ok(reference)
}

/// Fails if `--cases` names a file that cannot be read, or a LeetCode statement. The caller has
/// found no constraints, and such a file is a likelier cause than a missing generator.
fn ensure_statement_has_constraints(setup: &Setup, arguments: &Arguments) -> Result<(), String> {
    let Some(path) = arguments.path("--cases")? else { return Ok(()) };
    if path.is_dir() {
        return Ok(());
    }
    let cases = setup.cases()?;
    let statement = cases.first().and_then(CaseFile::statement);
    if statement.is_some_and(|statement| statement.form == Form::LeetCode) {
        return Err(format!(
            "no inputs are made from {}: it has no constraints under `Constraints:` or `提示：`",
            path.display()
        ));
    }
    Ok(())
}

fn how_to_get_inputs(setup: &Setup) -> String {
    let mut message = format!(
        "to stress {}, add a generator in any language: `gen` in the problem's folder (or give \
         --gen).\nCalled as `gen SEED SIZE`, with SIZE from 1 to {USUAL_SIZE}, it prints one input.",
        setup.problem.name
    );
    if setup.brute().is_none() {
        let brute = setup.problem.brute_name();
        message +=
            &format!("\nTo check answers too, `judge new {brute}` starts a slow, sure solution.");
    }
    if setup.takes_calls() {
        message += "\nIn place of a generator, `judge add` a whole statement with its constraints.";
    }
    message
}
