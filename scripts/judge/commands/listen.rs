//! `judge listen`: takes a problem or a contest from the browser.

use super::args;
use crate::import::companion::Post;
use crate::import::http::{self, Server};
use crate::import::{address, save};
use crate::languages;
use crate::problem::scaffold;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command};
use crate::support::status::Status;
use crate::support::terminal::{count, note, say};
use std::collections::HashMap;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

pub const COMMAND: Command = Command {
    name: "listen",
    help: "Take one problem, or one contest, from the browser.

Usage: judge listen [--port N] [--new EXTENSION]

  --port N         default: 27121, to which the extension posts as it comes
  --new EXTENSION  also start a solution for each: rs, c, cpp, py or java

Install the extension Competitive Companion, open a problem or a contest, and
click its green plus. Each problem is saved with its samples and limits, under
a name such as hdu_1254, abc301_e or cf_2000a. No case or limit is replaced.
Only this machine can post, and no web page.

Example: cargo judge listen --new cpp",
    positionals: 0..=0,
    options: &["--port", "--new"],
    switches: &[],
    run,
};

const DEFAULT_PORT: u16 = 27121;
/// A contest's next problem is awaited for so long.
const PATIENCE: Duration = Duration::from_secs(15);

fn run(arguments: &Arguments) -> Result<Status, String> {
    let extension = extension(arguments)?;
    let tool = Workspace::find()?.judge_command();
    let server = start(arguments.number("--port", 0..=u16::MAX)?.unwrap_or(DEFAULT_PORT))?;
    note(&format!(
        "Waiting on port {} for Competitive Companion: open a problem or a contest in\n\
         the browser, and click the green plus. Ctrl-C stops.",
        server.port
    ));

    let mut status = Status::Success;
    let mut first_step = None;
    let mut arrivals = Arrivals::default();
    while let Some(post) = arrivals.next(&server, PATIENCE) {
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

fn start(port: u16) -> Result<Server<Post>, String> {
    http::serve(port, Post::read).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is in use, perhaps by an editor's plug-in or another `listen`.\n\
             End that, or give --port and add the same port in the extension's options."
        ),
        _ => format!("cannot listen on port {port}: {error}"),
    })
}

/// Stores a problem, and starts its solution if there is an `extension` for one. Returns the
/// arguments of the command to run next.
fn take(post: &Post, extension: Option<&str>, arguments: &Arguments) -> Result<String, String> {
    // The posts before this one have changed the workspace.
    let workspace = Workspace::find()?;
    let problem = address::problem_name(&workspace, post);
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
        (None, None) => return Ok(format!("new {problem}.cpp")),
    };
    Ok(format!("test {solution}"))
}

/// Counts the posts that have come, to tell when a click is complete.
#[derive(Default)]
struct Arrivals {
    /// How many posts each batch still lacks, by its id.
    lacking: HashMap<String, usize>,
}

impl Arrivals {
    fn missing(&self) -> usize {
        self.lacking.values().fold(0, |sum, lacking| sum.saturating_add(*lacking))
    }

    /// Waits for the next post, and reports the requests that are refused meanwhile. Returns `None`
    /// once the batches are complete, or their next post has not come within `patience`. The first
    /// post of all may take any time.
    fn next(&mut self, server: &Server<Post>, patience: Duration) -> Option<Post> {
        let has_begun = !self.lacking.is_empty();
        if has_begun && self.missing() == 0 {
            return None;
        }

        let started = Instant::now();
        let patience = if has_begun { patience } else { Duration::MAX };
        loop {
            match server.posts.recv_timeout(patience.saturating_sub(started.elapsed())).ok()? {
                Ok(post) => {
                    let batch = &post.batch;
                    let lacking = self.lacking.entry(batch.id.clone()).or_insert(batch.size);
                    *lacking = lacking.saturating_sub(1);
                    return Some(post);
                }
                Err(cause) => note(&format!("refused a request: {cause}")),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{sync::mpsc, thread};

    fn one_of_two() -> Result<Post, String> {
        Post::read(br#"{"name": "A", "tests": [], "batch": {"id": "a", "size": 2}}"#)
    }

    #[test]
    fn a_contest_that_never_completes_ends_the_wait() {
        let (sender, posts) = mpsc::channel();
        let server = Server { port: 0, posts };
        sender.send(one_of_two()).unwrap();
        // The late post makes a wait without end fail this test, where it would otherwise hang.
        thread::spawn(move || {
            thread::sleep(Duration::from_secs(10));
            let _ = sender.send(one_of_two());
        });

        let mut arrivals = Arrivals::default();
        assert!(arrivals.next(&server, Duration::ZERO).is_some());
        assert!(arrivals.next(&server, Duration::ZERO).is_none());
        assert_eq!(arrivals.missing(), 1);
    }
}
