//! `judge new`: starts a solution, and its problem if that is new too.

use crate::languages::{self, NATIVE};
use crate::problem::workspace::{Solution, Workspace};
use crate::problem::{limits, names, sites::Site};
use crate::support::cli::{Arguments, Command};
use crate::support::escape::printable;
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::say;

pub const COMMAND: Command = Command {
    name: "new",
    help: "Start a solution in src/bin, with the solver left to fill in.

Usage: judge new NAME[.rs | .c | .cpp | .py | .java] [--problem NAME]

  --problem NAME  join or start this problem, whatever NAME begins with

A name that begins with a problem's is a solution to it. Any other starts a new
problem, with a folder for its cases. A leetcode_ name gets a Solution class.

Example: cargo judge new leetcode_1263_mine.py",
    words: 1..=1,
    options: &["--problem"],
    switches: &[],
    run,
};

/// The tool's own name, the readers' folder, and those that cargo forbids.
const RESERVED: [&str; 6] = ["judge", "input", "build", "deps", "examples", "incremental"];

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let (sources, word) = (workspace.folder(["src", "bin"])?, arguments.words[0].to_string_lossy());
    let (stem, extension) = word.split_once('.').unwrap_or((&word, NATIVE.facts().extensions[0]));
    let language = languages::with_extension(extension).ok_or_else(|| {
        format!("{word:?} cannot name a solution: end it with nothing, {}", languages::extensions())
    })?;
    let (stem, problem) = stem_and_problem(&workspace, stem, arguments)?;
    ensure_plain(&stem)?;
    // Cargo and some file systems take these for the same name.
    let fold = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let is_twin =
        |other: &&Solution| other.language == language && fold(&other.stem()) == fold(&stem);
    if let Some(twin) = workspace.solutions.iter().find(is_twin) {
        return Err(format!("{} exists already", twin.path.display()));
    }

    let facts = language.facts();
    let kind = if Site::of(&problem).calls_a_method { "method" } else { "program" };
    let template = [&problem, kind]
        .into_iter()
        .find_map(|wanted| facts.templates.iter().find(|(name, _)| *name == wanted));
    let (_, template) =
        template.ok_or(format!("there is no driver for LeetCode's {}", facts.name))?;
    let file_name = format!("{stem}.{extension}");
    files::create_folder(&sources)?;
    files::create(&sources.join(&file_name), template.as_bytes())?;
    say(&printable(&format!("wrote {}", sources.join(&file_name).display())));
    let (judge, folder) = (workspace.judge_command(), workspace.folder(["testcases", &problem])?);
    if !workspace.problems.contains(&problem) {
        limits::start_folder(&folder)?;
        say(&printable(&format!(
            "started a new problem in {} (`{judge} add {problem}` saves cases)",
            folder.display()
        )));
    } else if stem != problem && !arguments.has("--problem") {
        say(&format!("it joins the problem {problem} (`--problem {stem}` would start another)"));
    } else {
        say(&format!("it joins the problem {problem}"));
    }
    say(&format!(
        "next: fill in the solver, then run `{judge} test {}`",
        if language == NATIVE { &stem } else { &file_name }
    ));
    Ok(Status::Fine)
}

/// A solution belongs to a problem by its name, so that gets the problem's in front if it lacks it.
fn stem_and_problem(
    workspace: &Workspace,
    stem: &str,
    arguments: &Arguments,
) -> Result<(String, String), String> {
    let Some(flagged) = arguments.value("--problem")? else {
        return Ok((
            stem.into(),
            names::longest_prefix(&workspace.problems, stem).unwrap_or(stem).into(),
        ));
    };
    let problem =
        workspace.problem(flagged).map_or(flagged.to_string_lossy().into_owned(), String::from);
    ensure_plain(&problem)?;
    let problems = [&workspace.problems[..], std::slice::from_ref(&problem)].concat();
    let fits = |stem: &String| names::longest_prefix(&problems, stem) == Some(&problem);
    let stem = [stem.to_string(), format!("{problem}_{stem}")].into_iter().find(fits);
    Ok((stem.ok_or("that name would belong to another problem")?, problem))
}

fn ensure_plain(name: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        Err(format!(
            "{name:?} cannot be a name: start with a letter, and use letters, digits, _ and -"
        ))
    } else if RESERVED.contains(&name) {
        Err(format!("{name:?} cannot be a name: it is reserved"))
    } else {
        Ok(())
    }
}
