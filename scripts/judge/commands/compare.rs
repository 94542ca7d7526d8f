//! `judge compare`: the same inputs for every solution, checked and timed.

use super::choose;
use crate::compile::BuildError;
use crate::judging::measure::{Contestant, race};
use crate::judging::{Judge, Verdict, workload};
use crate::problem::feed::{Entrant, build_all};
use crate::problem::workspace::{Solution, Workspace};
use crate::problem::{Problem, subject::Subject, subject::Task};
use crate::report::explain;
use crate::report::table::{LEGEND, Row, Table};
use crate::support::cli::{Arguments, Command};
use crate::support::escape::{json_array, json_object};
use crate::support::status::Status;
use crate::support::terminal::{indent, note, say};
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "compare",
    help: "Check and time solutions on the same inputs.

Usage: judge compare [PROBLEM… | SOLUTION…] [OPTIONS]

  PROBLEM…              a table for each (default: leetcode_1263, hdu_1254 and
                        aizu_1218, and one of them all on the same rooms)
  SOLUTION…             one table of just these names or source files
  --problem NAME        the problem, if a file's name does not tell it
  --cases PATH          as for `test`, in place of generated inputs
  --with CMD            add a command; may be given more than once
  --markdown            print Markdown tables
  --json                print one JSON object
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

Example: cargo judge compare hdu_1254_nested src/bin/hdu_1254.c",
    words: 0..=usize::MAX,
    options: &["--problem", "--cases", "--with", "--time-limit", "--memory-limit"],
    switches: &["--markdown", "--json"],
    run,
};

/// What goes into one table. Several problems may share one only if they take the same boards.
struct Contest<'a> {
    entries: Vec<(Problem<'a>, Vec<Solution>)>,
    are_named: bool,
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--markdown", "--json"])?;
    let workspace = Workspace::find()?;
    let contests = choose_contests(&workspace, arguments)?;
    if arguments.has("--with") && contests.iter().flat_map(|contest| &contest.entries).count() != 1
    {
        return Err("a --with program reads one format: name exactly one problem".into());
    }
    let (mut status, mut tables, mut explained) = (Status::Fine, Vec::new(), Vec::new());
    for contest in &contests {
        let entrants = contest.entrants(arguments, &mut status)?;
        let table = contest.hold(entrants, &mut explained)?;
        status = table.failures().map(Verdict::status).fold(status, Status::max);
        if !arguments.has("--json") {
            say(&format!("{}\n", table.text(arguments.has("--markdown")).trim_end()));
        }
        tables.push(table);
    }
    say(&if arguments.has("--json") {
        json_object(&[("tables", json_array(tables.iter().map(Table::json)))])
    } else {
        LEGEND.into()
    });
    Ok(status)
}

fn choose_contests<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Vec<Contest<'a>>, String> {
    let of_problems = |names: &[String]| {
        let entry = |name: &String| {
            let problem = choose::problem(workspace, name, arguments)?;
            let mut solutions = workspace.solutions_of(name);
            solutions
                .retain(|solution| problem.subject.has_boards() || !problem.is_brute(solution));
            Ok((problem, solutions))
        };
        Ok(Contest {
            entries: names.iter().map(entry).collect::<Result<_, String>>()?,
            are_named: false,
        })
    };
    let is_file = |word: &std::ffi::OsString| Path::new(word).is_file();
    let named = arguments
        .words
        .iter()
        .map(|word| workspace.problem(word).ok().filter(|_| !is_file(word)).map(String::from));
    let Some(mut names) = named.collect::<Option<Vec<_>>>() else {
        return Ok(vec![of_solutions(workspace, arguments)?]);
    };
    workspace.root()?;
    if names.is_empty() {
        names = choose::problems_of_flags(workspace, arguments)?;
    }
    if !names.is_empty() {
        return names.chunks(1).map(of_problems).collect();
    }
    let mut all = Subject::sharing_boards().map(String::from).to_vec();
    all.retain(|name| !workspace.solutions_of(name).is_empty());
    if all.is_empty() {
        return Err("name a problem or some solutions to compare".into());
    }
    all.chunks(1).chain((all.len() > 1).then_some(&all[..])).map(of_problems).collect()
}

fn of_solutions<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Contest<'a>, String> {
    let mut entries: Vec<(Problem, Vec<Solution>)> = Vec::new();
    for solution in choose::solutions(workspace, arguments)? {
        let own = choose::problem(
            workspace,
            &choose::problem_of(workspace, &solution.path, arguments, false)?,
            arguments,
        )?;
        match entries.iter_mut().find(|(problem, _)| problem.folder == own.folder) {
            Some((_, solutions)) => solutions.push(solution),
            None => entries.push((own, vec![solution])),
        }
    }
    if entries.len() > 1 && entries.iter().any(|(problem, _)| !problem.subject.has_boards()) {
        return Err(format!(
            "{} and {} do not take the same inputs",
            entries[0].0.name, entries[1].0.name
        ));
    }
    Ok(Contest { entries, are_named: true })
}

impl Contest<'_> {
    /// Each program that builds, with the place of its problem and its name in the table.
    fn entrants(
        &self,
        arguments: &Arguments,
        status: &mut Status,
    ) -> Result<Vec<(usize, String, Entrant)>, String> {
        let files =
            self.entries.iter().enumerate().flat_map(|(at, (problem, files))| {
                files.iter().map(move |file| (at, (problem, file)))
            });
        let (places, jobs): (Vec<_>, Vec<_>) = files.unzip();
        // A path is cut to the file's name, unless two files have the same.
        let short = |file: &Solution| {
            Path::new(&file.name).file_name().map(|name| name.to_string_lossy().into_owned())
        };
        let mut entrants = Vec::new();
        for ((at, &(_, file)), built) in places.into_iter().zip(&jobs).zip(build_all(&jobs)) {
            let is_unique =
                jobs.iter().filter(|(_, other)| short(other) == short(file)).count() == 1;
            match built {
                Ok(entrant) => entrants.push((
                    at,
                    short(file).filter(|_| is_unique).unwrap_or(file.name.clone()),
                    entrant,
                )),
                Err(BuildError::NoCompiler(cause)) if !self.are_named => {
                    note(&format!("skipped {}: {cause}", file.name))
                }
                Err(error) => {
                    note(&format!("error: {}", String::from(error)));
                    *status = Status::Trouble;
                }
            }
        }
        for command in arguments.values("--with") {
            entrants.push((
                0,
                command.to_string_lossy().into(),
                self.entries[0].0.command(command)?,
            ));
        }
        Ok(entrants)
    }

    /// `explained` names the programs whose failure has been shown.
    fn hold(
        &self,
        entrants: Vec<(usize, String, Entrant)>,
        explained: &mut Vec<String>,
    ) -> Result<Table, String> {
        let problems: Vec<_> = self.entries.iter().map(|(problem, _)| problem).collect();
        let mut title =
            if let [only] = problems[..] { only.name.clone() } else { "All problems".into() };
        let (_, _, first) =
            entrants.first().ok_or(format!("{title}: there is no program to compare"))?;
        let side = problems.iter().filter_map(|problem| problem.subject.longest_side()).min();
        title.extend(
            side.filter(|_| problems[0].chosen_cases.is_empty())
                .map(|side| format!(", {side}×{side}")),
        );
        let workloads = problems
            .iter()
            .map(|problem| workload::choose(problem, side, first))
            .collect::<Result<Vec<_>, _>>()?;

        let (mut names, mut contestants) = (Vec::new(), Vec::new());
        for (at, name, entrant) in entrants {
            contestants
                .push(Contestant::new(Judge::new(problems[at], entrant)?, &workloads[at].all));
            names.push(name);
        }
        workloads[0].all.iter().for_each(|_| race(&mut contestants));
        let mut rows = Vec::new();
        for (name, Contestant { judge, scores, failure, .. }) in names.into_iter().zip(contestants)
        {
            if let Some((workload, task, outcome)) = failure.filter(|_| !explained.contains(&name))
            {
                let explanation = indent(&explain::failure(judge.problem.subject, &task, &outcome));
                note(&format!("--- {name} on {workload}: {}\n{explanation}", outcome.cause));
                explained.push(name.clone());
            }
            rows.push(Row { name, scores });
        }
        let columns = workloads[0]
            .all
            .iter()
            .map(|workload| (workload.name.clone(), workload.tasks.iter().map(Task::units).sum()));
        let mut table = Table::new(title, problems[0].subject.unit(), columns.collect(), rows);
        table.has_reference = workloads[0].has_reference;
        Ok(table)
    }
}
