//! `judge test`: solutions on their problems' cases.

use super::args;
use crate::compile::BuildError;
use crate::inputs::{self, InputRequest};
use crate::problem::build::{self, BuiltSolution};
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::watch::WatchList;
use crate::problem::workspace::Workspace;
use crate::report::record::Record;
use crate::report::rerun::Rerun;
use crate::report::results::{Results, Style};
use crate::report::screen::Screen;
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::parallel;
use crate::support::status::Status;
use crate::support::terminal::{clear_screen, note};
use crate::verdict::{Judge, Verdict};
use std::collections::{BTreeMap, HashSet};
use std::io::IsTerminal;

pub const COMMAND: Command = Command {
    name: "test",
    help: "Run solutions on their problem's cases, and check the answers.

Usage: judge test [SOLUTION…] [OPTIONS]

  SOLUTION…             source files, or their names in the workspace
                        (default: all of the workspace, with a line each)
  --problem NAME        the problem, if the file's name does not tell it
  --cases PATH          a folder of cases, one input file, a saved statement, or
                        the start of cases' names; may be given more than once
  --command CMD         judge this command in the solution's place
  --debug               build with overflow checks or sanitizers, and no limits
  --watch               judge again whenever the file or a case changes
  --fail-fast           stop at the first failure
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --checker FILE        judge answers with this checker
  --set KEY=VALUE       override any key of limits.txt
  --json                print one JSON object instead of text

With --cases, a file needs no problem and no workspace.

Example: cargo judge test ~/mine.cpp --problem 1263 --cases sample",
    positionals: 0..=usize::MAX,
    options: &[
        "--problem",
        "--cases",
        "--command",
        "--time-limit",
        "--memory-limit",
        "--checker",
        "--set",
    ],
    switches: &["--debug", "--json", "--watch", "--fail-fast"],
    run,
};

/// What one run of the command is to judge.
#[derive(Default)]
struct Agenda<'a> {
    jobs: Vec<Job>,
    /// The NJ of each file in `src/bin` that belongs to no problem.
    strays: Vec<Record>,
    /// The setup of each job's problem, by its name.
    setups: BTreeMap<String, Setup<'a>>,
}

/// One program to judge.
struct Job {
    /// What stands for it on the command line. It is empty for a `--command` on cases that belong to
    /// no problem.
    argument: String,
    /// `None` for the `--command`.
    file: Option<SourceFile>,
    problem: String,
}

impl<'a> Agenda<'a> {
    fn new(workspace: &'a Workspace, arguments: &Arguments) -> Result<Self, String> {
        let mut agenda = Self::default();
        if arguments.value("--command")?.is_some() {
            let (problem, argument) = args::command_subject(workspace, arguments)?;
            agenda.jobs.push(Job { argument, file: None, problem });
        } else {
            for file in args::solutions_or_all(workspace, arguments)? {
                let argument = file.name.clone();
                let may_be_stray =
                    workspace.solutions.contains(&file) && !arguments.has("--problem");
                match args::problem_of(workspace, &file.path, arguments) {
                    Ok(problem) => agenda.jobs.push(Job { argument, file: Some(file), problem }),
                    Err(cause) if may_be_stray => {
                        agenda.strays.push(Record::of_solution(
                            &argument,
                            Verdict::NotJudged,
                            &cause,
                        ));
                    }
                    Err(cause) => return Err(cause),
                }
            }
        }

        for Job { problem, .. } in &agenda.jobs {
            if !agenda.setups.contains_key(problem) {
                agenda.setups.insert(problem.clone(), args::setup(workspace, problem, arguments)?);
            }
        }
        Ok(agenda)
    }
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    if arguments.has("--watch") {
        return watch(arguments);
    }
    let workspace = Workspace::find()?;
    judge_all(Agenda::new(&workspace, arguments)?, arguments)
}

/// Judges again after each change. Only a mistake in the arguments ends it.
fn watch(arguments: &Arguments) -> Result<Status, String> {
    let mut watched = judge_and_list_files(arguments)?;
    loop {
        note("Watching for a change. Ctrl-C stops.");
        watched.wait_for_change();
        match judge_and_list_files(arguments) {
            Ok(files) => watched = files,
            // A file may be missing for a moment, so the same files stay watched.
            Err(cause) => note(&format!("error: {cause}")),
        }
    }
}

/// Judges once on a clear screen, and returns the files that the verdicts depend on.
fn judge_and_list_files(arguments: &Arguments) -> Result<WatchList, String> {
    clear_screen();
    let workspace = Workspace::find()?;
    let agenda = Agenda::new(&workspace, arguments)?;
    // The list is made first, so that a change during the run counts too.
    let mut watched = WatchList::default();
    if arguments.positionals.is_empty() {
        watched.add_new_solutions(&workspace);
    }
    for setup in agenda.setups.values() {
        watched.add_problem(setup);
    }
    for file in agenda.jobs.iter().flat_map(|job| &job.file) {
        watched.add_solution(&workspace, file);
    }

    if let Err(cause) = judge_all(agenda, arguments) {
        note(&format!("error: {cause}"));
    }
    Ok(watched)
}

fn judge_all(agenda: Agenda, arguments: &Arguments) -> Result<Status, String> {
    let Agenda { jobs, strays, setups } = agenda;
    let command = arguments.value("--command")?;
    let are_named = !arguments.positionals.is_empty();
    let is_every_solution = !are_named && command.is_none();
    let style = if arguments.has("--json") {
        Style::Json
    } else if arguments.has("--watch") && std::io::stdout().is_terminal() {
        Style::Fitted(Screen::of_stdout())
    } else if is_every_solution || (jobs.len() > 1 && std::io::stdout().is_terminal()) {
        Style::Brief
    } else {
        Style::EveryCase
    };
    let mut results = Results::new(style, arguments.has("--fail-fast"));
    for stray in strays {
        results.add(stray);
        results.end_solution();
    }

    let builds = parallel::map(&jobs, |job| match &job.file {
        Some(file) => build::solution(&setups[&job.problem], file),
        None => {
            let built = build::command(&setups[&job.problem], command.unwrap_or_default());
            Ok(built.map_err(name_option("--command"))?)
        }
    });
    for (job, built) in jobs.iter().zip(builds) {
        if results.is_over() {
            break;
        }
        match built {
            Ok(solution) => {
                if are_named {
                    args::show_warnings(&solution);
                }
                judge_solution(job, &setups[&job.problem], solution, arguments, &mut results);
            }
            Err(error) if job.file.is_none() => return Err(error.into()),
            Err(BuildError::NoCompiler(cause)) if !are_named => {
                note(&format!("skipped {}: {cause}", job.argument));
                continue;
            }
            Err(BuildError::Rejected(diagnostics)) => {
                results.add(Record::of_solution(&job.argument, Verdict::BuildFailed, &diagnostics));
            }
            Err(other) => {
                results.add(Record::of_solution(
                    &job.argument,
                    Verdict::NotJudged,
                    &String::from(other),
                ));
            }
        }
        results.end_solution();
    }

    // Loose files each have a problem of their own, though they share their cases.
    let mut remarks: Vec<String> = setups.values().flat_map(Setup::remarks).collect();
    let mut seen = HashSet::new();
    remarks.retain(|remark| seen.insert(remark.clone()));
    let status = results.summarize(&remarks)?;
    if let (Status::Success, [only]) = (status, &jobs[..]) {
        suggest_stress(only, &setups[&only.problem], arguments);
    }
    Ok(status)
}

/// Adds a built program's result on each of its cases, or else why it could not be judged.
fn judge_solution(
    job: &Job,
    setup: &Setup,
    solution: BuiltSolution,
    arguments: &Arguments,
    results: &mut Results,
) {
    let name =
        if job.argument.is_empty() { solution.program.name.clone() } else { job.argument.clone() };
    let rerun = Rerun::new(setup, arguments, &job.argument);
    let judged =
        Judge::new(setup, solution).and_then(|judge| results.add_cases(&name, &judge, &rerun));
    if let Err(cause) = judged {
        results.add(Record::of_solution(&name, Verdict::NotJudged, &cause));
    }
}

/// Says that `stress` can go further, if the problem's constraints give it inputs.
fn suggest_stress(job: &Job, setup: &Setup, arguments: &Arguments) {
    if let Ok(Some(_)) = inputs::of_constraints(setup, &InputRequest::default()) {
        let command = Rerun::new(setup, arguments, &job.argument).stress_command();
        note(&format!("Hidden tests go further, and so does: {command}"));
    }
}

#[test]
fn a_rerun_keeps_all_that_bears_on_the_verdict() {
    let kept =
        "--problem p --command c --time-limit 0.5 --memory-limit 9 --set any_order=1 --debug";
    let argv: Vec<_> =
        format!("a.c {kept} --json --cases all").split(' ').map(Into::into).collect();
    let arguments = Arguments::parse(&COMMAND, &argv).unwrap();

    let rerun = Rerun::started_by("judge".into(), &arguments, "a.c");
    let one_case = rerun.command(Some(std::path::Path::new("one.in"))).replace('\'', "");
    assert_eq!(one_case, format!("judge test a.c {kept} --cases one.in"));
    assert!(rerun.command(None).ends_with("--debug --cases all"));
}
