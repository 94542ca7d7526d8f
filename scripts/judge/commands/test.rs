//! `judge test`: solutions on their problems' cases.

use super::record::Record;
use super::{choose, suite};
use crate::build::{self, BuildError, Program};
use crate::cli::{Arguments, Command};
use crate::escape::{json_array, json_object};
use crate::problem::Problem;
use crate::status::Status;
use crate::terminal::{count, note, paint, progress, say};
use crate::verdict::{Outcome, Verdict};
use crate::workspace::{Solution, Workspace};
use std::collections::BTreeMap;

pub const COMMAND: Command = Command {
    name: "test",
    help: "Run solutions on their problem's cases, and check the answers.

Usage: judge test [SOLUTION…] [OPTIONS]

  SOLUTION…             names in src/bin, or paths of .rs, .c, .cpp, .py or
                        .java files (default: all of src/bin)
  --problem NAME        the problem, if the file's name does not start with it
  --cases PATH          a folder of cases, one input file, or a case's name
  --command CMD         judge this command in the solution's place
  --debug               build with overflow checks or sanitizers, and no limits
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --json                print one JSON object instead of text

Example: cargo judge test ~/mine.cpp --problem leetcode_1263",
    words: 0..=usize::MAX,
    options: &["--problem", "--cases", "--command", "--time-limit", "--memory-limit"],
    switches: &["--debug", "--json"],
    run,
};

struct Session<'a> {
    workspace: &'a Workspace,
    arguments: &'a Arguments,
    records: Vec<Record>,
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = &Workspace::find()?;
    let mut session = Session { workspace, arguments, records: Vec::new() };
    // With no word, the flags may still tell the problem.
    let problems =
        match (choose::flagged_problem(workspace, arguments)?, arguments.path("--cases")?) {
            (Some(name), _) => vec![name],
            (None, Some(path)) if arguments.words.is_empty() => {
                choose::problems_of_cases(workspace, path)?
            }
            (None, _) => Vec::new(),
        };
    if arguments.has("--command") {
        let word = match (&arguments.words[..], &problems[..]) {
            ([word, others @ ..], _) if others.iter().all(|other| other == word) => {
                word.as_os_str()
            }
            ([], [problem]) => problem.as_ref(),
            _ => return Err("--command stands in for one solution: name exactly one".into()),
        };
        let (problem, program) = choose::problem_and_program(workspace, word, arguments)?;
        session.judge(&word.to_string_lossy(), &problem, &program);
    } else if !arguments.words.is_empty() {
        session.build_and_judge(&choose::solutions(workspace, arguments)?)?;
    } else if problems.is_empty() {
        session.build_and_judge(&workspace.solutions)?;
    } else {
        session.build_and_judge(
            &problems.iter().flat_map(|name| workspace.solutions_of(name)).collect::<Vec<_>>(),
        )?;
    }
    session.summarize()
}

impl Session<'_> {
    fn build_and_judge(&mut self, solutions: &[Solution]) -> Result<(), String> {
        let (workspace, arguments) = (self.workspace, self.arguments);
        let (mut problems, mut owned) = (BTreeMap::new(), Vec::new());
        for solution in solutions {
            match choose::problem_of(workspace, solution, arguments) {
                Ok(name) => {
                    problems.insert(name, choose::problem(workspace, name, arguments)?);
                    owned.push((name, solution));
                }
                Err(cause) if workspace.solutions.contains(solution) => {
                    self.fail(&solution.name, Verdict::NotJudged, cause)
                }
                Err(cause) => return Err(cause),
            }
        }
        let jobs: Vec<_> =
            owned.into_iter().map(|(name, solution)| (&problems[name], solution)).collect();
        let are_named = !arguments.words.is_empty();
        for (&(problem, Solution { name, .. }), built) in jobs.iter().zip(build::solutions(&jobs)) {
            match built {
                Ok(program) => {
                    if are_named {
                        choose::show_warnings(&program);
                    }
                    self.judge(name, problem, &program);
                }
                Err(BuildError::NoCompiler(cause)) if are_named => {
                    self.fail(name, Verdict::NotJudged, cause)
                }
                Err(BuildError::NoCompiler(cause)) => note(&format!("skipped {name}: {cause}")),
                Err(BuildError::Failed(words)) => self.fail(name, Verdict::BuildFailed, words),
            }
        }
        Ok(())
    }

    /// `name` is the word that stands for the program on the command line.
    fn judge(&mut self, name: &str, problem: &Problem, program: &Program) {
        let (workspace, arguments) = (self.workspace, self.arguments);
        let judged = choose::cases(problem, arguments).and_then(|cases| {
            suite::judge_cases(problem, program, &cases, &mut |mut record| {
                let all_cases = arguments.path("--cases").unwrap_or_default();
                let cases = record.case.as_ref().map(|case| case.input.as_path()).or(all_cases);
                record.rerun = Some(choose::rerun_command(workspace, arguments, name, cases));
                record.solution = name.to_string();
                self.report(record);
                true
            })
        });
        if let Err(cause) = judged {
            self.fail(name, Verdict::NotJudged, cause);
        }
    }

    fn fail(&mut self, name: &str, verdict: Verdict, cause: String) {
        self.report(Record::new(name, None, &Outcome::without_run(verdict, cause)));
    }

    fn report(&mut self, record: Record) {
        if self.arguments.has("--json") {
            progress(&format!("{} cases judged", self.records.len()));
        } else {
            say(&record.line());
        }
        self.records.push(record);
    }

    fn summarize(self) -> Result<Status, String> {
        let records = self.records;
        let status = records.iter().map(|record| record.verdict.status()).max();
        let status = status.ok_or("there is no solution to test")?;
        let passed = records.iter().filter(|record| record.is_accepted()).count();
        let failed = records.len() - passed;
        if self.arguments.has("--json") {
            let results = json_array(records.iter().map(Record::json));
            let (passed, failed) = (passed.to_string(), failed.to_string());
            say(&json_object(&[("passed", passed), ("failed", failed), ("results", results)]));
        } else {
            records.chunk_by(|a, b| a.solution == b.solution).for_each(show_details);
            say(&format!("\n{}", paint(&format!("{passed} passed, {failed} failed"), failed == 0)));
        }
        Ok(status)
    }
}

/// For one solution: its smallest failure in full, and the others in a line each.
fn show_details(records: &[Record]) {
    let mut failures: Vec<_> = records.iter().filter(|record| !record.is_accepted()).collect();
    failures.sort_by_key(|record| record.input_bytes);
    let talkative = records.iter().filter(|record| !record.explanation.is_empty()).count();
    match (&failures[..], records) {
        ([smallest, others @ ..], _) => {
            say(&format!("\n{}", smallest.details()));
            others.iter().for_each(|other| say(&other.heading()));
        }
        _ if talkative == 0 => {}
        (_, [only]) => say(&format!("\n{}", only.details())),
        _ => note(&format!(
            "{} printed more than its answer in {}: --cases NAME shows it",
            records[0].solution,
            count(talkative, "case")
        )),
    }
}
