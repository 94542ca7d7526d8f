//! `judge test`: solutions on their problems' cases.

use super::choose;
use crate::compile::BuildError;
use crate::judging::{Judge, Outcome, Verdict, suite};
use crate::problem::feed::{Entrant, build_all};
use crate::problem::workspace::{Solution, Workspace};
use crate::problem::{Problem, watch};
use crate::report::record::Record;
use crate::report::results::{Results, Style};
use crate::support::cli::{Arguments, Command};
use crate::support::status::Status;
use crate::support::terminal::{clear_screen, note};
use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

pub const COMMAND: Command = Command {
    name: "test",
    help: "Run solutions on their problem's cases, and check the answers.

Usage: judge test [SOLUTION…] [OPTIONS]

  SOLUTION…             names in src/bin, or paths of source files
                        (default: all of src/bin)
  --problem NAME        the problem, if the file's name does not tell it
  --cases PATH          a folder of cases, one input file, a saved statement, or
                        the start of cases' names; may be given more than once
  --command CMD         judge this command in the solution's place
  --debug               build with overflow checks or sanitizers, and no limits
  --watch               judge again whenever the file or a case changes
  --fail-fast           stop at the first failure
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --json                print one JSON object instead of text

With --cases, a file needs no problem and no workspace.

Example: cargo judge test ~/mine.cpp --problem 1263 --cases sample",
    words: 0..=usize::MAX,
    options: &["--problem", "--cases", "--command", "--time-limit", "--memory-limit"],
    switches: &["--debug", "--json", "--watch", "--fail-fast"],
    run,
};

const WATCH_PAUSE: Duration = Duration::from_millis(100);

/// What is to be judged.
struct Agenda<'a> {
    problems: BTreeMap<String, Problem<'a>>,
    /// Each with its problem's name. `None` stands for the `--command`.
    files: Vec<(String, Option<Solution>)>,
    /// Those of `src/bin` that have no problem, with the cause.
    strays: Vec<(String, String)>,
}

struct Session<'a> {
    arguments: &'a Arguments,
    results: Results,
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    if !arguments.has("--watch") {
        return judge_all(arguments);
    }
    let fingerprint = || {
        let workspace = Workspace::find()?;
        let Agenda { problems, files, .. } =
            Agenda::new(&workspace, arguments, |word| workspace.solution(word))?;
        Ok::<Vec<_>, String>(
            files
                .iter()
                .map(|(name, file)| watch::fingerprint(&problems[name], file.as_ref()))
                .collect(),
        )
    };
    let mut judged = Ok(fingerprint()?);
    loop {
        clear_screen();
        if let Err(cause) = judge_all(arguments) {
            note(&format!("error: {cause}"));
        }
        note("Watching for a change. Ctrl-C stops.");
        // An editor may save in several steps, so a change counts once it has settled.
        let mut last = judged.clone();
        judged = loop {
            std::thread::sleep(WATCH_PAUSE);
            let now = fingerprint();
            if now == std::mem::replace(&mut last, now.clone()) && now != judged {
                break now;
            }
        };
    }
}

fn judge_all(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let Agenda { problems, files, strays } =
        Agenda::new(&workspace, arguments, |word| choose::solution(&workspace, word))?;
    let style = match files.len() {
        _ if arguments.has("--json") => Style::Json,
        2.. if std::io::stdout().is_terminal() => Style::Brief,
        _ => Style::EveryCase,
    };
    let mut session = Session { arguments, results: Results::new(style) };
    strays.into_iter().for_each(|(name, cause)| session.fail(&name, Verdict::NotJudged, cause));
    if let Some(command) = arguments.value("--command")? {
        let problem = &problems[&files[0].0];
        let word = arguments
            .words
            .first()
            .map_or(problem.name.clone(), |word| word.to_string_lossy().into());
        session.judge(&word, problem, problem.command(command)?, false);
    }

    let jobs: Vec<_> =
        files.iter().filter_map(|(name, file)| Some((&problems[name], file.as_ref()?))).collect();
    let are_named = !arguments.words.is_empty();
    for (&(problem, file), built) in jobs.iter().zip(build_all(&jobs)) {
        match built {
            _ if session.is_over() => break,
            Ok(entrant) => {
                if are_named {
                    choose::show_warnings(&entrant);
                }
                session.judge(&file.name, problem, entrant, problem.is_brute(file));
            }
            Err(BuildError::NoCompiler(cause)) if !are_named => {
                note(&format!("skipped {}: {cause}", file.name))
            }
            Err(BuildError::Rejected(words)) => {
                session.fail(&file.name, Verdict::BuildFailed, words)
            }
            Err(other) => session.fail(&file.name, Verdict::NotJudged, other.into()),
        }
    }
    session.results.summarize()
}

impl<'a> Agenda<'a> {
    fn new(
        workspace: &'a Workspace,
        arguments: &Arguments,
        find: impl Fn(&std::ffi::OsStr) -> Result<Solution, String>,
    ) -> Result<Self, String> {
        let (mut files, mut strays) = (Vec::new(), Vec::new());
        // With no word, the flags may still tell the problem.
        let flagged = if arguments.words.is_empty() {
            choose::problems_of_flags(workspace, arguments)?
        } else {
            Vec::new()
        };
        if arguments.has("--command") {
            files.push(match (&arguments.words[..], &flagged[..]) {
                ([word, others @ ..], _) if others.iter().all(|other| other == word) => {
                    (choose::problem_of_word(workspace, word, arguments)?, None)
                }
                ([], [problem]) => (problem.clone(), None),
                _ => return Err("--command stands in for one solution: name exactly one".into()),
            });
        } else {
            let mut solutions =
                arguments.words.iter().map(|word| find(word)).collect::<Result<Vec<_>, _>>()?;
            solutions.extend(flagged.iter().flat_map(|name| workspace.solutions_of(name)));
            if arguments.words.is_empty() && workspace.root().map(|_| flagged.is_empty())? {
                solutions.clone_from(&workspace.solutions);
            }
            for file in solutions {
                match choose::problem_of(workspace, &file.path, arguments, false) {
                    Ok(_) if files.iter().any(|(_, known)| known.as_ref() == Some(&file)) => {}
                    Ok(name) => files.push((name, Some(file))),
                    Err(cause)
                        if workspace.solutions.contains(&file) && !arguments.has("--problem") =>
                    {
                        strays.push((file.name, cause))
                    }
                    Err(cause) => return Err(cause),
                }
            }
        }
        let problem = |(name, _): &(String, _)| {
            Ok((name.clone(), choose::problem(workspace, name, arguments)?))
        };
        Ok(Self {
            problems: files.iter().map(problem).collect::<Result<_, String>>()?,
            files,
            strays,
        })
    }
}

impl Session<'_> {
    /// `word` stands for the program on the command line.
    fn judge(&mut self, word: &str, problem: &Problem, entrant: Entrant, is_brute: bool) {
        let name = if word.is_empty() { entrant.program.name.clone() } else { word.into() };
        let judged = Judge::new(problem, entrant).and_then(|judge| {
            suite::judge_cases(&judge, is_brute, &mut |finding| {
                let case = finding.task().path.as_deref().filter(|_| finding.blame.is_none());
                let rerun = choose::rerun_command(problem.workspace, self.arguments, word, case);
                self.results.add(Record::of_finding(&name, problem.subject, &finding, rerun));
                if self.is_over() { Break(()) } else { Continue(()) }
            })
        });
        if let Err(cause) = judged {
            self.fail(&name, Verdict::NotJudged, cause);
        }
        self.results.end_solution();
    }

    fn fail(&mut self, name: &str, verdict: Verdict, cause: String) {
        self.results.add(Record::new(name, &Outcome::without_run(verdict, cause)));
    }

    fn is_over(&self) -> bool {
        self.arguments.has("--fail-fast") && self.results.has_failure()
    }
}
