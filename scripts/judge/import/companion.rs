//! Takes the problems that the browser extension Competitive Companion posts.

use super::http::{self, Server};
use super::posted_limits;
use crate::problem::settings::Settings;
use crate::statement::{Example, Form, Statement};
use crate::support::json::{self, Value};
use crate::support::key_value::Setting;
use crate::support::terminal::note;
use crate::support::text::decode;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

/// A post holds one problem.
pub struct Post {
    pub title: String,
    /// This is the address of the problem's page.
    pub address: String,
    pub statement: Statement,
    pub batch: Batch,
}

/// A batch is the posts of one click: a problem, or all of a contest's.
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Post {
    pub fn read(body: &[u8]) -> Result<Self, String> {
        let text = decode(body);
        let [problem] = &json::values(&text)?[..] else {
            return Err("it is not one JSON object".into());
        };

        let mut statement = Statement::new(Form::Page, examples(problem)?);
        statement.is_interactive = problem.field("interactive") == Some(&Value::Atom("true"));
        let address = text_field(problem, "url").unwrap_or_default();
        let [time, memory] = ["timeLimit", "memoryLimit"].map(|key| positive_number(problem, key));
        posted_limits::add(&mut statement, address, time, memory);
        add_named_files(&mut statement, problem)?;
        // What `limits.txt` would refuse, such as a name with a folder, must not be saved there.
        Settings::of(&statement.settings)?;

        Ok(Self {
            title: text_field(problem, "name")?.trim().into(),
            address: address.into(),
            statement,
            batch: batch(problem),
        })
    }
}

fn examples(problem: &Value) -> Result<Vec<Example>, String> {
    let tests = problem.field("tests").and_then(Value::items).ok_or("it has no list `tests`")?;
    let mut examples = Vec::new();
    for test in tests {
        let input = text_field(test, "input")?.to_string();
        let answer = text_field(test, "output")?.to_string();
        examples.push(Example { input, answer: Some(answer) });
    }
    Ok(examples)
}

/// Reads the batch. A post that names none stands alone.
fn batch(problem: &Value) -> Batch {
    let Some(batch) = problem.field("batch") else { return Batch { id: String::new(), size: 1 } };
    Batch {
        id: text_field(batch, "id").unwrap_or_default().into(),
        size: positive_number(batch, "size").unwrap_or(1.0) as usize,
    }
}

fn add_named_files(statement: &mut Statement, problem: &Value) -> Result<(), String> {
    // A site that gives only a pattern hands out the input, and never runs the program.
    if problem.field("input").is_some_and(|input| input.field("pattern").is_some()) {
        return Ok(());
    }
    for side in ["input", "output"] {
        if let Some(channel) = problem.field(side)
            && text_field(channel, "type") == Ok("file")
        {
            let name = text_field(channel, "fileName")?.trim();
            statement.settings.push(Setting::new(&format!("{side}_file"), name));
        }
    }
    Ok(())
}

fn text_field<'a>(object: &'a Value, name: &str) -> Result<&'a str, String> {
    object.field(name).and_then(Value::text).ok_or_else(|| format!("it lacks the text `{name}`"))
}

fn positive_number(object: &Value, name: &str) -> Option<f64> {
    let Value::Atom(atom) = object.field(name)? else { return None };
    atom.parse().ok().filter(|number| *number > 0.0)
}

pub fn listen(port: u16) -> Result<Server<Post>, String> {
    http::serve(port, Post::read).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is in use, perhaps by an editor's plug-in or another `listen`.\n\
             End that, or give --port and add the same port in the extension's options."
        ),
        _ => format!("cannot listen on port {port}: {error}"),
    })
}

/// Counts the posts that have come, to tell when a click is complete.
#[derive(Default)]
pub struct Arrivals {
    /// How many posts each batch still lacks, by its id.
    lacking: HashMap<String, usize>,
}

impl Arrivals {
    pub fn missing(&self) -> usize {
        self.lacking.values().fold(0, |sum, lacking| sum.saturating_add(*lacking))
    }

    /// Waits for the next post, and reports the requests that are refused meanwhile. Returns `None`
    /// once the batches are complete, or their next post has not come within `patience`. The first
    /// post of all may take any time.
    pub fn next(&mut self, server: &Server<Post>, patience: Duration) -> Option<Post> {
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

    #[test]
    fn a_post_gives_its_samples_limits_and_named_files() {
        let body = r#"{"name": "A", "timeLimit": 1500, "memoryLimit": null,
            "tests": [{"input": " 1\n\n\u00e9\n", "output": ""}],
            "input": {"type": "file", "fileName": "a.in"}, "output": {"type": "stdout"}}"#;
        let Post { statement, batch, .. } = Post::read(body.as_bytes()).unwrap();
        let example = Example { input: " 1\n\né\n".into(), answer: Some(String::new()) };
        assert_eq!(statement.examples, [example]);
        let settings = [Setting::new("time_seconds", 1.5), Setting::new("input_file", "a.in")];
        assert_eq!(statement.settings, settings);
        assert_eq!(batch.size, 1);
    }

    #[test]
    fn a_broken_post_is_refused_with_the_cause() {
        for (body, cause) in [
            ("", "not one JSON object"),
            (r#"{"name": "#, "expected JSON"),
            (r#"{"name": "A"}"#, "`tests`"),
            (r#"{"tests": []}"#, "`name`"),
            (r#"{"tests": [], "input": {"type": "file", "fileName": "../a"}}"#, "no folder"),
            (r#"{"name": "A", "tests": [{"input": "1"}]}"#, "`output`"),
        ] {
            assert!(
                Post::read(body.as_bytes()).is_err_and(|error| error.contains(cause)),
                "{body}"
            );
        }
    }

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
