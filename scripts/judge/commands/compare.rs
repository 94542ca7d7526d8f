//! `judge compare`: the same inputs for every solution, checked and timed.

use super::args;
use crate::compare::plan::{self, Contest};
use crate::compare::table::Table;
use crate::compare::table_run::{BuiltProgram, Comparison, Explained};
use crate::compare::{chart, table_json, table_text};
use crate::compile::BuildError;
use crate::problem::build;
use crate::problem::settings::SIZES;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command, name_option, parse_number};
use crate::support::escape::{json_array, json_object};
use crate::support::status::Status;
use crate::support::terminal::{note, say, wrap};
use crate::support::{files, own_file, parallel};
use crate::verdict::Verdict;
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
  --sizes N,N,…         time generated inputs of each size (a board's side, a
                        generator's SIZE or the greatest length), and fit how
                        the time grows
  --svg FILE            draw the table: lines with --sizes, otherwise bars
  --slowest DIR         save each program's slowest input there, and show it
  --markdown            print Markdown tables
  --json                print one JSON object
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise
  --set KEY=VALUE       override any key of limits.txt
  --checker FILE        judge answers with this checker

Example: cargo judge compare hdu_1254_nested src/bin/hdu_1254.c",
    positionals: 0..=usize::MAX,
    options: &[
        "--problem",
        "--cases",
        "--with",
        "--sizes",
        "--svg",
        "--slowest",
        "--time-limit",
        "--memory-limit",
        "--set",
        "--checker",
    ],
    switches: &["--markdown", "--json"],
    run,
};

/// What one run of the command has found so far.
struct Session<'a> {
    arguments: &'a Arguments,
    status: Status,
    explained: Explained,
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--markdown", "--json"])?;
    let sizes = sizes(arguments)?;
    let workspace = Workspace::find()?;
    let contests = tables(&workspace, arguments)?;
    if let Some(sizes) = &sizes {
        plan::check_sizes(&contests, sizes).map_err(name_option("--sizes"))?;
    }
    check_arguments(arguments, &contests)?;

    let mut session = Session { arguments, status: Status::Success, explained: Explained::new() };
    let mut tables = Vec::new();
    let mut slowest_reports = Vec::new();
    for contest in &contests {
        let comparison = session.compare(contest, sizes.as_deref())?;
        if let Some(folder) = arguments.path("--slowest")? {
            slowest_reports = comparison.save_slowest(folder)?;
        }
        let table = comparison.into_table();
        session.status = table.failures().map(Verdict::status).fold(session.status, Status::max);
        print(&table, arguments);
        if let Some(path) = arguments.path("--svg")? {
            own_file::write_picture(path, &chart::picture(&table))?;
        }
        tables.push(table);
    }

    if arguments.has("--json") {
        say(&json_object(&[("tables", json_array(tables.iter().map(table_json::object)))]));
    } else if sizes.is_some() {
        say(table_text::LEGEND_OF_SIZES);
    } else {
        say(table_text::LEGEND);
    }
    for report in slowest_reports {
        // A script or a page takes stdout as it is, so the drawings keep out of it.
        if arguments.has("--json") || arguments.has("--markdown") {
            note(&report);
        } else {
            say(&format!("\n{report}"));
        }
    }
    Ok(session.status)
}

/// Plans one table of the solutions that are named; or else a table for each problem that is named
/// or that the flags tell; or else one for each default problem, and one of them all.
fn tables<'a>(workspace: &'a Workspace, arguments: &Arguments) -> Result<Vec<Contest<'a>>, String> {
    let mut problems = Vec::new();
    for argument in &arguments.positionals {
        match workspace.problem(argument) {
            Ok(problem) if !Path::new(argument).is_file() => problems.push(problem.to_string()),
            _ => return Ok(vec![table_of_solutions(workspace, arguments)?]),
        }
    }
    workspace.root()?;
    if problems.is_empty() {
        problems = args::problems_of_flags(workspace, arguments)?;
    }
    let is_default = problems.is_empty();
    if is_default {
        problems = plan::default_problems(workspace)?;
    }

    let mut groups: Vec<&[String]> = problems.chunks(1).collect();
    if is_default && problems.len() > 1 {
        groups.push(&problems);
    }
    let mut tables = Vec::new();
    for group in groups {
        let setups = group.iter().map(|name| args::setup(workspace, name, arguments));
        tables.push(Contest::of_problems(setups.collect::<Result<_, _>>()?));
    }
    Ok(tables)
}

fn table_of_solutions<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Contest<'a>, String> {
    let mut named = Vec::new();
    for file in args::solutions(workspace, arguments)? {
        let problem = args::problem_of(workspace, &file.path, arguments)?;
        named.push((file, args::setup(workspace, &problem, arguments)?));
    }
    Contest::of_solutions(named)
}

/// Refuses options that cannot be carried out, before anything is built or timed.
fn check_arguments(arguments: &Arguments, contests: &[Contest]) -> Result<(), String> {
    let problems: usize = contests.iter().map(|contest| contest.setups.len()).sum();
    if arguments.has("--with") && problems != 1 {
        return Err("a --with program reads one format: name exactly one problem".into());
    }
    for option in ["--svg", "--slowest"] {
        if arguments.has(option) && contests.len() > 1 {
            return Err(format!("{option} is for one table: name one problem, or some solutions"));
        }
    }

    if let Some(path) = arguments.path("--svg")? {
        own_file::ensure_writable(path).map_err(name_option("--svg"))?;
    }
    if let Some(folder) = arguments.path("--slowest")? {
        files::create_folder(folder).map_err(name_option("--slowest"))?;
    }
    Ok(())
}

/// Prints a table as soon as it is done. JSON comes at the end, and has no place for excuses.
fn print(table: &Table, arguments: &Arguments) {
    if arguments.has("--json") {
        for row in &table.rows {
            if let Some(excuse) = &row.excuse {
                note(&wrap(&format!("{} {excuse}.", row.name)));
            }
        }
    } else if arguments.has("--markdown") {
        say(&format!("{}\n", table_text::markdown(table).trim_end()));
    } else {
        say(&format!("{}\n", table_text::plain(table).trim_end()));
    }
}

/// Returns the values of `--sizes` from the smallest, each once.
fn sizes(arguments: &Arguments) -> Result<Option<Vec<usize>>, String> {
    let Some(list) = arguments.value("--sizes")? else { return Ok(None) };
    let mut sizes = Vec::new();
    for size in list.to_string_lossy().split(',') {
        sizes.push(parse_number("each of --sizes", size.trim(), SIZES)?);
    }
    sizes.sort();
    sizes.dedup();
    Ok(Some(sizes))
}

impl Session<'_> {
    /// Builds a contest's programs, and times them on the same inputs.
    fn compare<'c>(
        &mut self,
        contest: &'c Contest<'c>,
        sizes: Option<&[usize]>,
    ) -> Result<Comparison<'c>, String> {
        let programs = self.build_programs(contest)?;
        if programs.is_empty() {
            return Err(format!("{}: there is no program to compare", contest.name()));
        }
        match sizes {
            Some(sizes) => Comparison::by_size(contest, programs, sizes, &mut self.explained),
            None => Comparison::at_judges_size(contest, programs, &mut self.explained),
        }
    }

    /// Builds a contest's solutions, and adds the `--with` commands. A solution that does not build
    /// is reported and left out.
    fn build_programs(&mut self, contest: &Contest) -> Result<Vec<BuiltProgram>, String> {
        let builds = parallel::map(&contest.programs, |chosen| {
            build::solution(&contest.setups[chosen.problem], &chosen.file)
        });
        let mut programs = Vec::new();
        for (chosen, built) in contest.programs.iter().zip(builds) {
            match built {
                Ok(solution) => {
                    if let Some(explanation) = solution.mode.explanation() {
                        note(&format!("{}: {explanation}", chosen.file.name));
                    }
                    let name = row_name(contest, &chosen.file);
                    programs.push(BuiltProgram { name, problem: chosen.problem, solution });
                }
                // A missing compiler is an error only for a program that the user named.
                Err(BuildError::NoCompiler(cause)) if !contest.are_programs_named => {
                    note(&format!("skipped {}: {cause}", chosen.file.name));
                }
                Err(error) => {
                    note(&format!("error: {}", String::from(error)));
                    self.status = Status::Error;
                }
            }
        }

        for command in self.arguments.values("--with") {
            let solution =
                build::command(&contest.setups[0], command).map_err(name_option("--with"))?;
            programs.push(BuiltProgram {
                name: command.to_string_lossy().into(),
                problem: 0,
                solution,
            });
        }
        Ok(programs)
    }
}

/// Returns a file's name without its folders, unless another file of the contest has the same.
fn row_name(contest: &Contest, file: &SourceFile) -> String {
    let short = Path::new(&file.name).file_name();
    let namesakes =
        contest.programs.iter().filter(|chosen| Path::new(&chosen.file.name).file_name() == short);
    match short {
        Some(short) if namesakes.count() == 1 => short.to_string_lossy().into(),
        _ => file.name.clone(),
    }
}
