//! `judge compare`: the same boards for every variant, checked and timed.

mod measure;
mod table;
mod workload;

use super::{format_of, problem_of_cases};
use crate::cargo;
use crate::cli::{Arguments, Command, Status};
use crate::escape::{json_array, json_object};
use crate::limits::Limits;
use crate::puzzle::format::Format;
use crate::run::Program;
use crate::terminal::{note, say};
use crate::workspace::Workspace;
use measure::Contestant;
use table::Table;
use workload::Workload;

pub const COMMAND: Command = Command {
    name: "compare",
    help: "Check and time every binary of a problem on the same boards.

Usage: judge compare [PROBLEM…] [--cases PATH] [--with CMD]… [--markdown | --json]

  PROBLEM…              default: each box puzzle, then all of their binaries on the same rooms
  --cases PATH          the boards of this folder or .in file, instead of seeded families
  --with CMD            add a program in any language; needs one problem
  --markdown            print Markdown tables
  --json                print one JSON object
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

Example: cargo judge compare hdu_1254 --with ./a.out",
    words: 0..=usize::MAX,
    options: &["--cases", "--with", "--time-limit", "--memory-limit"],
    switches: &["--markdown", "--json"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--markdown", "--json"])?;
    let workspace = Workspace::find()?;
    let cases = arguments.path("--cases")?;
    let contests = choose_contests(&workspace, arguments)?;
    if arguments.has("--with") && contests.len() != 1 {
        return Err("a --with program reads one format: name exactly one problem".into());
    }

    let (mut status, mut tables) = (Status::Fine, Vec::new());
    for formats in contests {
        let (mut title, mut workloads) = match cases {
            Some(path) => (String::new(), vec![Workload::from_cases(path, formats[0])?]),
            None => {
                let side = formats.iter().map(|format| *format.judge_sides().end()).min();
                let side = side.expect("a contest has a format");
                (format!(", {side}×{side}"), Workload::families(side))
            }
        };
        title.insert_str(0, if let [only] = formats[..] { only.problem() } else { "All problems" });

        let mut contestants = Vec::new();
        for format in formats {
            let limits = Limits::load(&workspace.cases_folder(format.problem()), arguments)?;
            let outside = arguments.values("--with").map(Program::command);
            let outside: Vec<_> = outside.collect::<Result<_, _>>()?;
            let built = cargo::build(&workspace.root, &workspace.binaries_of(format.problem()));
            for program in built.into_iter().chain(outside.into_iter().map(Ok)) {
                match program {
                    Ok(program) => contestants.push(Contestant::new(program, format, limits)?),
                    Err(compilers_words) => {
                        note(&format!("error: {compilers_words}"));
                        status = Status::Trouble;
                    }
                }
            }
        }
        if contestants.is_empty() {
            return Err(format!("{title}: there is no program to compare"));
        }

        let columns =
            workloads.iter_mut().map(|workload| measure::race(&mut contestants, workload));
        let columns = columns.collect::<Result<_, _>>()?;
        let names = contestants.iter().map(|entry| entry.name().to_string()).collect();
        let table = Table { title, names, workloads, columns };
        if !table.all_agree() {
            status = status.max(Status::Failed);
        }
        if !arguments.has("--json") {
            let gap = if tables.is_empty() { "" } else { "\n" };
            say(&format!("{gap}{}", table.text(arguments.has("--markdown")).trim_end()));
        }
        tables.push(table);
    }
    if arguments.has("--json") {
        say(&json_object(&[("tables", json_array(tables.iter().map(Table::json)))]));
    } else {
        say(&format!("\n{}", table::LEGEND));
    }
    Ok(status)
}

/// For each table, the problems whose binaries are in it.
fn choose_contests(
    workspace: &Workspace,
    arguments: &Arguments,
) -> Result<Vec<Vec<Format>>, String> {
    if !arguments.words.is_empty() {
        return arguments
            .words
            .iter()
            .map(|word| Ok(vec![format_of(workspace.problem(word)?)?]))
            .collect();
    }
    if let Some(path) = arguments.path("--cases")? {
        return Ok(vec![vec![format_of(problem_of_cases(workspace, path)?)?]]);
    }
    let has_binaries = |format: &Format| !workspace.binaries_of(format.problem()).is_empty();
    let all: Vec<_> = Format::ALL.into_iter().filter(has_binaries).collect();
    let mut contests: Vec<_> = all.iter().map(|&format| vec![format]).collect();
    match all.len() {
        0 => return Err("this workspace has no box puzzle to compare".into()),
        1 => {}
        _ => contests.push(all),
    }
    Ok(contests)
}
