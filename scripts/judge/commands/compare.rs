//! `judge compare`: the same inputs for every solution, checked and timed.

use super::args;
use crate::compare;
use crate::compare::plan::{self, ComparePlan, TableFormat, TablePlan};
use crate::problem::settings::SIZES;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command, parse_number};
use crate::support::status::Status;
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

fn run(arguments: &Arguments) -> Result<Status, String> {
    let format = format(arguments)?;
    let sizes = sizes(arguments)?;
    let workspace = Workspace::find()?;
    compare::run(&ComparePlan {
        tables: tables(&workspace, arguments)?,
        commands: arguments.values("--with").collect(),
        sizes,
        format,
        chart_file: arguments.path("--svg")?,
        slowest_folder: arguments.path("--slowest")?,
    })
}

fn format(arguments: &Arguments) -> Result<TableFormat, String> {
    arguments.at_most_one_of(&["--markdown", "--json"])?;
    if arguments.has("--markdown") {
        Ok(TableFormat::Markdown)
    } else if arguments.has("--json") {
        Ok(TableFormat::Json)
    } else {
        Ok(TableFormat::Plain)
    }
}

fn sizes(arguments: &Arguments) -> Result<Vec<usize>, String> {
    let mut sizes = Vec::new();
    if let Some(list) = arguments.value("--sizes")? {
        for size in list.to_string_lossy().split(',') {
            sizes.push(parse_number("each of --sizes", size.trim(), SIZES)?);
        }
    }
    sizes.sort();
    sizes.dedup();
    Ok(sizes)
}

/// Plans one table of the solutions that are named; or else a table for each problem that is named
/// or that the flags tell; or else one for each default problem, and one of them all.
fn tables<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Vec<TablePlan<'a>>, String> {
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
        tables.push(TablePlan::of_problems(setups.collect::<Result<_, _>>()?));
    }
    Ok(tables)
}

fn table_of_solutions<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<TablePlan<'a>, String> {
    let mut named = Vec::new();
    for file in args::solutions(workspace, arguments)? {
        let problem = args::problem_of(workspace, &file.path, arguments)?;
        named.push((file, args::setup(workspace, &problem, arguments)?));
    }
    TablePlan::of_solutions(named)
}
