//! `judge new`: starts a solution, and its problem if that is new too.

use crate::cli::{Arguments, Command, Status};
use crate::escape::printable;
use crate::files;
use crate::limits::{self, Limits};
use crate::puzzle::format::Format;
use crate::terminal::say;
use crate::workspace::Workspace;

pub const COMMAND: Command = Command {
    name: "new",
    help: "Start a solution in src/bin, with the solver left to fill in.

Usage: judge new BINARY

A name that begins with a problem's gets that problem's reader. Any other name starts a
new problem: a proconio skeleton and a folder of cases.

Example: cargo judge new leetcode_1263_mine",
    words: 1..=1,
    options: &[],
    switches: &[],
    run,
};

/// The tool's own name, and those that cargo forbids. One of them would break every build.
const RESERVED: [&str; 5] = ["judge", "build", "deps", "examples", "incremental"];

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let name = arguments.words[0].to_string_lossy();
    let name = name.strip_suffix(".rs").unwrap_or(&name);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        return Err(format!(
            "{name:?} cannot name a binary: start with a letter, then use letters, digits, _ and -"
        ));
    }
    if RESERVED.contains(&name) {
        return Err(format!("{name:?} cannot name a binary: it is reserved"));
    }
    // Cargo and some file systems take these for the same name.
    let fold = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    if let Some(twin) = workspace.binaries.iter().find(|binary| fold(binary) == fold(name)) {
        return Err(format!("{} exists already", workspace.source(twin, "rs").display()));
    }

    let problem = workspace.problem_of(name).ok();
    let template = match problem.and_then(Format::of) {
        Some(Format::LeetCode) => include_str!("../templates/leetcode_1263.rs"),
        Some(Format::Hdu) => include_str!("../templates/hdu_1254.rs"),
        Some(Format::Aizu) => include_str!("../templates/aizu_1218.rs"),
        None => include_str!("../templates/other.rs"),
    };
    let source = workspace.source(name, "rs");
    files::create(&source, template.as_bytes())?;
    say(&printable(&format!("wrote {}", source.display())));
    if problem.is_none() {
        let folder = workspace.cases_folder(name);
        files::create_folder(&folder)?;
        files::create(&folder.join(limits::FILE_NAME), Limits::DEFAULT.file_text().as_bytes())?;
        say(&printable(&format!(
            "started a new problem: put its cases in {} as NAME.in and NAME.out",
            folder.display()
        )));
    }
    say(&format!("next: fill in the solver, then run `{} test {name}`", workspace.judge_command()));
    Ok(Status::Fine)
}
