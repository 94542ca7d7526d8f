//! `judge test`: every binary on every case of its problem.

mod record;

use super::{explain, problem_of_cases, rerun_command};
use crate::cases::Case;
use crate::cli::{Arguments, Command, Status};
use crate::escape::{json_array, json_object};
use crate::limits::Limits;
use crate::puzzle::format::Format;
use crate::run::{Program, Runner, Verdict};
use crate::terminal::{paint, progress, say};
use crate::workspace::Workspace;
use crate::{cargo, files};
use record::{Outcome, Record};
use std::collections::HashMap;

pub const COMMAND: Command = Command {
    name: "test",
    help: "Run binaries on their problem's cases, and diff the output.

Usage: judge test [BINARY…] [--cases PATH] [--command CMD] [--time-limit SECONDS] [--memory-limit MIB] [--json]

  BINARY…               default: all, or with --cases those of the cases' problem
  --cases PATH          a folder of cases or one .in file, instead of the problem's
  --command CMD         judge this program, in any language, in the binary's place
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --json                print one JSON object instead of text

Example: cargo judge test hdu_1254 --command 'python3 mine.py'",
    words: 0..=usize::MAX,
    options: &["--cases", "--command", "--time-limit", "--memory-limit"],
    switches: &["--json"],
    run,
};

const MOST_WORKERS: usize = 4;

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let binaries = choose_binaries(&workspace, arguments)?;
    // Bad flags are bad usage, not a result of each binary.
    Limits::DEFAULT.overridden_by(arguments)?;
    let programs = match arguments.value("--command")? {
        Some(command) => vec![Ok(Program::command(command)?)],
        None => cargo::build(&workspace.root, &binaries),
    };

    let as_json = arguments.has("--json");
    let mut records = Vec::new();
    for (binary, program) in binaries.iter().zip(programs) {
        let mut report = |record: Record| {
            if as_json {
                progress(&format!("{} cases judged", records.len()));
            } else {
                say(&record.line());
            }
            records.push(record);
        };
        let unjudged = match program {
            Ok(program) => judge_binary(&workspace, arguments, binary, program, &mut report)
                .err()
                .map(|cause| (Outcome::NotJudged, cause)),
            Err(compilers_words) => Some((Outcome::BuildFailed, compilers_words)),
        };
        if let Some((outcome, cause)) = unjudged {
            report(Record::new(binary, None, outcome, cause));
        }
    }

    let passed = records.iter().filter(|record| record.status() == Status::Fine).count();
    let failed = records.len() - passed;
    if as_json {
        let results = json_array(records.iter().map(Record::json));
        let (passed, failed) = (passed.to_string(), failed.to_string());
        say(&json_object(&[("passed", passed), ("failed", failed), ("results", results)]));
    } else {
        for record in records.iter().filter(|record| record.status() != Status::Fine) {
            say(&format!("\n{}", record.details().trim_end()));
        }
        say(&format!("\n{}", paint(&format!("{passed} passed, {failed} failed"), failed == 0)));
    }
    Ok(records.iter().map(Record::status).max().unwrap_or(Status::Trouble))
}

fn choose_binaries<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Vec<&'a str>, String> {
    let is_outside = arguments.has("--command");
    let mut binaries = Vec::new();
    for word in &arguments.words {
        // A command needs only the problem, which may have no binary.
        let problem = workspace.problem(word).ok().filter(|_| is_outside);
        let name = problem.map_or_else(|| workspace.binary(word), Ok)?;
        if !binaries.contains(&name) {
            binaries.push(name);
        }
    }
    if binaries.is_empty() {
        binaries = match arguments.path("--cases")? {
            Some(path) if is_outside => vec![problem_of_cases(workspace, path)?],
            Some(path) => workspace.binaries_of(problem_of_cases(workspace, path)?),
            None if is_outside => Vec::new(),
            None => workspace.binaries.iter().map(String::as_str).collect(),
        };
    }
    match binaries.len() {
        1 => Ok(binaries),
        _ if is_outside => Err("--command stands in for one binary: name exactly one".into()),
        0 => Err("there is no binary to test".into()),
        _ => Ok(binaries),
    }
}

fn judge_binary(
    workspace: &Workspace,
    arguments: &Arguments,
    binary: &str,
    program: Program,
    report: &mut impl FnMut(Record),
) -> Result<(), String> {
    let problem = workspace.problem_of(binary)?;
    let folder = workspace.cases_folder(problem);
    let limits = Limits::load(&folder, arguments)?;
    let cases = Case::find(arguments.path("--cases")?.unwrap_or(&folder))?;

    let judge = |runner: &mut Runner, case: &Case, limits: Limits| {
        judge_case(runner, binary, case, Format::of(problem), limits)
    };
    let mut quick = judge_quick_cases(&program, &cases, limits, &judge)?;
    let mut runner = Runner::start(program)?;
    for (at, case) in cases.iter().enumerate() {
        let mut record = quick.remove(&at).map_or_else(|| judge(&mut runner, case, limits), Ok)?;
        record.rerun = Some(rerun_command(workspace, arguments, binary, case));
        report(record);
    }
    Ok(())
}

/// Runs cases side by side, and keeps the verdicts of those that need under a tenth of the time
/// limit. The others are left to run alone, where no neighbour can slow them into a TLE.
fn judge_quick_cases(
    program: &Program,
    cases: &[Case],
    limits: Limits,
    judge: &(impl Fn(&mut Runner, &Case, Limits) -> Result<Record, String> + Sync),
) -> Result<HashMap<usize, Record>, String> {
    // Two runs of an outside command might write the same file.
    if program.is_outside {
        return Ok(HashMap::new());
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = cores.min(MOST_WORKERS).min(cases.len());
    let work = |first: usize| {
        let (mut runner, mut records) = (Runner::start(program.clone())?, HashMap::new());
        for at in (first..cases.len()).step_by(workers) {
            let record = judge(&mut runner, &cases[at], limits.hasty())?;
            match record.outcome {
                Outcome::Judged(Verdict::TimeLimit) => break, // The rest may well be slow too.
                Outcome::Judged(_) => drop(records.insert(at, record)),
                _ => {}
            }
        }
        Ok::<_, String>(records)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers).map(|first| scope.spawn(move || work(first))).collect();
        let mut records = HashMap::new();
        for thread in threads {
            records.extend(thread.join().expect("a worker does not panic")?);
        }
        Ok(records)
    })
}

fn judge_case(
    runner: &mut Runner,
    binary: &str,
    case: &Case,
    format: Option<Format>,
    limits: Limits,
) -> Result<Record, String> {
    let not_judged = |cause| Record::new(binary, Some(case), Outcome::NotJudged, cause);
    let input = match files::read(&case.input) {
        Ok(input) => input,
        Err(cause) => return Ok(not_judged(cause)),
    };
    let expected = case.expected();
    let run = runner.judge(&input, expected.as_deref().unwrap_or_default(), limits)?;
    let expected = match expected {
        Ok(expected) => expected,
        // With nothing to compare, the output is still worth seeing.
        Err(cause) => {
            let mut record = not_judged(cause);
            record.explanation = explain::streams(&run);
            return Ok(record.with_figures(&run, ""));
        }
    };
    let mut record =
        Record::new(binary, Some(case), Outcome::Judged(run.verdict), run.cause.clone());
    if run.verdict != Verdict::Accepted {
        let boards = format.and_then(|format| format.read(&input).ok()).unwrap_or_default();
        record.board = explain::failing_board(&run, &expected, &boards);
        record.explanation = explain::failure(&run, &expected, &boards);
    }
    Ok(record.with_figures(&run, &expected))
}
