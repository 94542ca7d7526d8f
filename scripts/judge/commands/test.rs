//! `judge test`: solutions on their problems' cases.

use super::agenda::{Agenda, Job, JobProgram};
use super::args;
use crate::compile::BuildError;
use crate::inputs::{self, InputRequest};
use crate::problem::build::{self, BuiltSolution};
use crate::problem::setup::Setup;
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
use crate::verdict::{Failure, Judge, Verdict, suite};
use std::collections::HashSet;
use std::io::IsTerminal;
use std::ops::ControlFlow::{Break, Continue};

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

fn run(arguments: &Arguments) -> Result<Status, String> {
    if arguments.has("--watch") {
        return watch(arguments);
    }
    let workspace = Workspace::find()?;
    judge_all(&Agenda::new(&workspace, arguments)?, arguments)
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
    for setup in agenda.setups() {
        watched.add_problem(setup);
    }
    for job in &agenda.jobs {
        if let JobProgram::File(file) = &job.program {
            watched.add_solution(file);
        }
    }

    if let Err(cause) = judge_all(&agenda, arguments) {
        note(&format!("error: {cause}"));
    }
    Ok(watched)
}

fn judge_all(agenda: &Agenda, arguments: &Arguments) -> Result<Status, String> {
    let are_named = !arguments.positionals.is_empty();
    let is_every_solution = !are_named && !arguments.has("--command");
    let style = if arguments.has("--json") {
        Style::Json
    } else if arguments.has("--watch") && std::io::stdout().is_terminal() {
        Style::Fitted(Screen::of_stdout())
    } else if is_every_solution || (agenda.jobs.len() > 1 && std::io::stdout().is_terminal()) {
        Style::Brief
    } else {
        Style::EveryCase
    };
    let mut session = Session { arguments, results: Results::new(style) };
    for stray in &agenda.strays {
        session.fail(&stray.name, Verdict::NotJudged, &stray.cause);
    }

    let builds = parallel::map(&agenda.jobs, |job| match &job.program {
        JobProgram::File(file) => build::solution(agenda.setup_of(job), file),
        JobProgram::Command(text) => {
            Ok(build::command(agenda.setup_of(job), text).map_err(name_option("--command"))?)
        }
    });
    for (job, built) in agenda.jobs.iter().zip(builds) {
        if session.is_over() {
            break;
        }
        match built {
            Ok(solution) => {
                if are_named {
                    args::show_warnings(&solution);
                }
                session.judge(job, agenda.setup_of(job), solution);
            }
            Err(error) if matches!(job.program, JobProgram::Command(_)) => return Err(error.into()),
            Err(BuildError::NoCompiler(cause)) if !are_named => {
                note(&format!("skipped {}: {cause}", job.argument));
            }
            Err(BuildError::Rejected(diagnostics)) => {
                session.fail(&job.argument, Verdict::BuildFailed, &diagnostics);
            }
            Err(other) => session.fail(&job.argument, Verdict::NotJudged, &String::from(other)),
        }
    }
    // Loose files each have a problem of their own, though they share their cases.
    let mut remarks: Vec<String> = agenda.setups().flat_map(Setup::remarks).collect();
    let mut seen = HashSet::new();
    remarks.retain(|remark| seen.insert(remark.clone()));
    let status = session.results.summarize(&remarks)?;
    if let (Status::Success, [only]) = (status, &agenda.jobs[..]) {
        suggest_stress(only, agenda.setup_of(only), arguments);
    }
    Ok(status)
}

/// Says that `stress` can go further, if the problem's constraints give it inputs.
fn suggest_stress(job: &Job, setup: &Setup, arguments: &Arguments) {
    if let Ok(Some(_)) = inputs::of_constraints(setup, &InputRequest::default()) {
        let command = Rerun::new(setup, arguments, &job.argument).stress_command();
        note(&format!("Hidden tests go further, and so does: {command}"));
    }
}

/// The results of one run of the command, as they are gathered.
struct Session<'a> {
    arguments: &'a Arguments,
    results: Results,
}

impl Session<'_> {
    /// Judges one built program on its cases.
    fn judge(&mut self, job: &Job, setup: &Setup, solution: BuiltSolution) {
        let name = if job.argument.is_empty() {
            solution.program.name.clone()
        } else {
            job.argument.clone()
        };
        let judged =
            Judge::new(setup, solution).and_then(|judge| self.judge_cases(&name, job, &judge));
        match judged {
            Ok(()) => self.results.end_solution(),
            Err(cause) => self.fail(&name, Verdict::NotJudged, &cause),
        }
    }

    fn judge_cases(&mut self, name: &str, job: &Job, judge: &Judge) -> Result<(), String> {
        let rerun = Rerun::new(judge.setup, self.arguments, &job.argument);
        let input_kind = judge.setup.problem.input_kind;
        let mut doubt = None;
        suite::judge_cases(judge, &mut |result| {
            if doubt.is_none() {
                doubt = judge.doubt_on_layout(result.case(), &result.outcome);
            }
            // A fault of the whole batch needs all of the cases to show again.
            let case = if result.batch_fault.is_some() { None } else { result.case().path() };
            self.results.add(Record::of_case(name, input_kind, &result, rerun.command(case)));
            if self.is_over() { Break(()) } else { Continue(()) }
        })?;

        if let Some(doubt) = doubt {
            note(&format!("warning: {name}: {doubt}"));
        }
        Ok(())
    }

    /// Records that a solution could not be run on its cases.
    fn fail(&mut self, name: &str, verdict: Verdict, message: &str) {
        self.results.add(Record::of_solution(name, Failure::new(verdict, message)));
        self.results.end_solution();
    }

    fn is_over(&self) -> bool {
        self.arguments.has("--fail-fast") && self.results.has_failure()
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
