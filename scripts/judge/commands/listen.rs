//! `judge listen`: takes a problem or a contest from the browser.

use super::args;
use crate::import::companion::{self, Arrivals, Post};
use crate::import::http::Server;
use crate::import::{page_address, save};
use crate::languages::{self, CPP};
use crate::problem::scaffold;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command};
use crate::support::status::Status;
use crate::support::terminal::{count, note, say};
use std::time::Duration;

pub const COMMAND: Command = Command {
    name: "listen",
    help: "Take one problem, or one contest, from the browser.

Usage: judge listen [--port N] [--new EXTENSION] [--keep]

  --port N         default: 27121, to which the extension posts as it comes
  --new EXTENSION  also start a solution for each: rs, c, cpp, py or java
  --keep           take every click, until Ctrl-C

Install the extension Competitive Companion, open a problem or a contest, and
click its green plus. Each problem is saved with its samples and limits, under
a name such as hdu_1254, abc301_e or cf_2000a. No case or limit is replaced.
Only this machine can post, and no web page.

Example: cargo judge listen --new cpp",
    positionals: 0..=0,
    options: &["--port", "--new"],
    switches: &["--keep"],
    run,
};

const DEFAULT_PORT: u16 = 27121;
/// A contest's next problem is awaited for so long.
const PATIENCE: Duration = Duration::from_secs(15);

fn run(arguments: &Arguments) -> Result<Status, String> {
    let extension = extension(arguments)?;
    let tool = Workspace::find()?.judge_command();
    let server =
        companion::listen(arguments.number("--port", 0..=u16::MAX)?.unwrap_or(DEFAULT_PORT))?;
    note(&format!(
        "Waiting on port {} for Competitive Companion: open a problem or a contest in\n\
         the browser, and click the green plus. Ctrl-C stops.",
        server.port
    ));

    if !arguments.has("--keep") {
        let result = take_click(&server, extension, &tool, arguments);
        note("No longer listening. With --keep, it takes further clicks.");
        return result;
    }
    loop {
        if let Err(cause) = take_click(&server, extension, &tool, arguments) {
            note(&format!("error: {cause}"));
        }
    }
}

/// Waits for a click, and takes all of its problems. `tool` is how to start this tool again.
fn take_click(
    server: &Server<Post>,
    extension: Option<&str>,
    tool: &str,
    arguments: &Arguments,
) -> Result<Status, String> {
    let mut status = Status::Success;
    let mut first_step = None;
    let mut arrivals = Arrivals::default();
    while let Some(post) = arrivals.next(server, PATIENCE) {
        match take(&post, extension, arguments) {
            Ok(step) => first_step = first_step.or(Some(step)),
            Err(cause) => {
                note(&format!("error: {cause}"));
                status = Status::Error;
            }
        }
    }

    if let Some(step) = first_step {
        say(&format!("next: `{tool} {step}`"));
    }
    match arrivals.missing() {
        0 => Ok(status),
        missing => Err(format!(
            "{} of the contest did not come within {} s. The others are kept.",
            count(missing, "problem"),
            PATIENCE.as_secs()
        )),
    }
}

/// Returns the value of `--new`, less any dot.
fn extension(arguments: &Arguments) -> Result<Option<&str>, String> {
    let Some(value) = arguments.value("--new")? else { return Ok(None) };
    let extension = value.to_str().unwrap_or_default().trim_start_matches('.');
    if languages::with_extension(extension).is_none() {
        return Err(format!("--new takes {}, not {value:?}", languages::extensions()));
    }
    Ok(Some(extension))
}

/// Stores a problem, and starts its solution if there is an `extension` for one. Returns the
/// arguments of the command to run next.
fn take(post: &Post, extension: Option<&str>, arguments: &Arguments) -> Result<String, String> {
    // The posts before this one have changed the workspace.
    let workspace = Workspace::find_to_fill()?;
    let problem = page_address::problem_name(&workspace, post);
    save::save_post(&args::setup(&workspace, &problem, arguments)?, post)?;

    let mut solutions = workspace.with_stem(problem.as_ref());
    if let Some(extension) = extension {
        solutions.retain(|file| Some(file.language) == languages::with_extension(extension));
    }
    let solution = match (solutions.first(), extension) {
        (Some(existing), _) => existing.name.clone(),
        (None, Some(extension)) => {
            scaffold::start_solution(&workspace, &problem, extension, &problem)?
        }
        (None, None) => {
            let mut all = languages::ALL.into_iter();
            let language = all.find(|&it| workspace.template(it).is_some()).unwrap_or(CPP);
            return Ok(format!("new {problem}.{}", language.spec().extensions[0]));
        }
    };
    Ok(format!("test {solution}"))
}
