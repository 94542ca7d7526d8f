//! `judge compare`: the same inputs for every solution, checked and timed.

mod measure;
mod table;
mod workload;

use super::choose;
use super::supply::{Generator, Reference};
use crate::build::{self, BuildError};
use crate::cli::{Arguments, Command};
use crate::escape::{json_array, json_object};
use crate::problem::Problem;
use crate::puzzle::format::Format;
use crate::status::Status;
use crate::terminal::{note, say};
use crate::verdict::{Judge, Verdict};
use crate::workspace::{Solution, Workspace};
use measure::Contestant;
use table::{Row, Table};
use workload::Workload;

pub const COMMAND: Command = Command {
    name: "compare",
    help: "Check and time solutions on the same inputs.

Usage: judge compare [PROBLEM… | SOLUTION…] [OPTIONS]

  PROBLEM…              a table for each (default: the three that share
                        LeetCode 1263's puzzle, and one of them all)
  SOLUTION…             one table of just these names or source files
  --problem NAME        the problem, if a file's name does not start with it
  --cases PATH          a folder of cases, one input file, or a case's name
  --with CMD            add a command; may be given more than once
  --markdown            print Markdown tables
  --json                print one JSON object
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

Example: cargo judge compare hdu_1254 hdu_1254_nested src/bin/hdu_1254.c",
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
    let (mut status, mut tables) = (Status::Fine, Vec::new());
    for contest in &contests {
        let table = contest.hold(arguments, &mut status)?;
        status = table.failures().map(Verdict::status).fold(status, Status::max);
        if !arguments.has("--json") {
            say(&format!("{}\n", table.text(arguments.has("--markdown")).trim_end()));
        }
        tables.push(table);
    }
    if arguments.has("--json") {
        say(&json_object(&[("tables", json_array(tables.iter().map(Table::json)))]));
    } else {
        say(table::LEGEND);
    }
    Ok(status)
}

fn choose_contests<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Vec<Contest<'a>>, String> {
    let of_problems = |names: &[&'a str]| {
        let entry = |name: &&'a str| {
            let (problem, mut solutions) =
                (choose::problem(workspace, name, arguments)?, workspace.solutions_of(name));
            let brute = problem.brute().filter(|_| problem.format.is_none());
            solutions.retain(|solution| Some(solution) != brute.as_ref());
            Ok((problem, solutions))
        };
        Ok(Contest {
            entries: names.iter().map(entry).collect::<Result<_, String>>()?,
            are_named: false,
        })
    };
    let one_each = |names: Vec<&'a str>| names.chunks(1).map(of_problems).collect();
    let named: Result<Vec<_>, _> =
        arguments.words.iter().map(|word| workspace.problem(word)).collect();
    match (named, choose::flagged_problem(workspace, arguments)?, arguments.path("--cases")?) {
        (Err(_), ..) => Ok(vec![of_solutions(workspace, arguments)?]),
        (Ok(names), ..) if !names.is_empty() => one_each(names),
        (_, Some(name), _) => one_each(vec![name]),
        (_, _, Some(path)) => one_each(choose::problems_of_cases(workspace, path)?),
        _ => {
            let mut all = Format::ALL.map(Format::problem).to_vec();
            all.retain(|name| !workspace.solutions_of(name).is_empty());
            if all.is_empty() {
                return Err("name a problem or some solutions to compare".into());
            }
            all.chunks(1).chain((all.len() > 1).then_some(&all[..])).map(of_problems).collect()
        }
    }
}

fn of_solutions<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Contest<'a>, String> {
    let mut entries: Vec<(Problem, Vec<Solution>)> = Vec::new();
    for solution in choose::solutions(workspace, arguments)? {
        let name = choose::problem_of(workspace, &solution, arguments)?;
        match entries.iter_mut().find(|(problem, _)| problem.name == name) {
            Some((_, solutions)) => solutions.push(solution),
            None => entries.push((choose::problem(workspace, name, arguments)?, vec![solution])),
        }
    }
    if entries.len() > 1 && entries.iter().any(|(problem, _)| problem.format.is_none()) {
        return Err(format!(
            "{} and {} do not take the same inputs",
            entries[0].0.name, entries[1].0.name
        ));
    }
    Ok(Contest { entries, are_named: true })
}

impl Contest<'_> {
    fn hold(&self, arguments: &Arguments, status: &mut Status) -> Result<Table, String> {
        let problem = &self.entries[0].0;
        let mut title =
            if self.entries.len() == 1 { problem.name } else { "All problems" }.to_string();
        let (names, mut contestants): (Vec<_>, Vec<_>) =
            self.contestants(arguments, status)?.into_iter().unzip();
        let Some(first) = contestants.first() else {
            return Err(format!("{title}: there is no program to compare"));
        };

        let sides = self
            .entries
            .iter()
            .filter_map(|(problem, _)| Some(*problem.format?.judge_sides().end()));
        let (mut has_reference, cases) = (true, arguments.path("--cases")?);
        let workloads = if let (None, Some(side)) = (cases, sides.min()) {
            title += &format!(", {side}×{side}");
            Workload::families(side)?
        } else if cases.is_none()
            && let Some(generated) = generated(problem, &first.judge, &mut has_reference)?
        {
            vec![generated]
        } else {
            let name =
                cases.map_or("cases".as_ref(), |path| path.file_stem().unwrap_or(path.as_os_str()));
            let cases = choose::cases(problem, arguments)?;
            for contestant in &mut contestants {
                contestant.limits =
                    contestant.judge.problem.limits(&contestant.judge.program, cases.first())?;
            }
            vec![Workload::from_cases(name.to_string_lossy().into(), &cases, problem)?]
        };

        let mut rows: Vec<_> =
            names.into_iter().map(|name| Row { name, scores: Vec::new() }).collect();
        for workload in &workloads {
            let scores = measure::race(&mut contestants, workload);
            rows.iter_mut().zip(scores).for_each(|(row, score)| row.scores.push(score));
        }
        let workloads = workloads.into_iter().map(|workload| (workload.name, workload.tasks.len()));
        let mut table = Table::new(title, problem.unit(), workloads.collect(), rows);
        table.has_reference = has_reference;
        Ok(table)
    }

    /// Each program that builds, with its name in the table.
    fn contestants(
        &self,
        arguments: &Arguments,
        status: &mut Status,
    ) -> Result<Vec<(String, Contestant<'_>)>, String> {
        let jobs = self
            .entries
            .iter()
            .flat_map(|(problem, files)| files.iter().map(move |file| (problem, file)));
        let jobs: Vec<_> = jobs.collect();
        let mut programs = Vec::new();
        for (&(problem, file), built) in jobs.iter().zip(build::solutions(&jobs)) {
            // A path is cut to the file's name, unless two files have the same.
            let short = |file: &Solution| {
                std::path::Path::new(&file.name)
                    .file_name()
                    .map(|name| name.to_string_lossy().into_owned())
            };
            let is_unique =
                jobs.iter().filter(|(_, other)| short(other) == short(file)).count() == 1;
            match built {
                Ok(program) => programs.push((short(file).filter(|_| is_unique), problem, program)),
                Err(BuildError::NoCompiler(cause)) if !self.are_named => {
                    note(&format!("skipped {}: {cause}", file.name))
                }
                Err(error) => {
                    note(&format!("error: {}", String::from(error)));
                    *status = Status::Trouble;
                }
            }
        }
        let problem = &self.entries[0].0;
        problem.checker()?;
        for command in arguments.values("--with") {
            programs.push((None, problem, build::command(problem.workspace, command)?));
        }
        let mut contestants = Vec::new();
        for (name, problem, program) in programs {
            contestants.push((
                name.unwrap_or(program.name.clone()),
                Contestant::new(Judge::new(problem, program)?)?,
            ));
        }
        Ok(contestants)
    }
}

/// The largest inputs of the problem's generator, if it has one. The brute gives their answers if
/// it can within the limits. Otherwise the others must agree with the `first` program.
fn generated(
    problem: &Problem,
    first: &Judge,
    has_reference: &mut bool,
) -> Result<Option<Workload>, String> {
    let Some(mut generator) = Generator::find(problem, None, 1)? else { return Ok(None) };
    if let Some(Reference::Program(brute, _)) = Reference::find(problem, None)? {
        let limits = brute.limits()?;
        if let Ok(workload) =
            Workload::generated(&mut generator, &mut Reference::Program(brute, limits))
        {
            return Ok(Some(workload));
        }
    }
    *has_reference = false;
    let stand_in = Judge::new(problem, first.program.clone())?;
    Workload::generated(
        &mut generator,
        &mut Reference::Program(stand_in.into(), first.limits()?.roomy()),
    )
    .map(Some)
}
