//! Reads a problem as the browser extension Competitive Companion posts it.

use crate::statement::{Example, Form, Statement};
use crate::support::escape::cut;
use crate::support::json::{self, Value};
use crate::support::key_value::Setting;
use crate::support::text::decode;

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
        if let Some(milliseconds) = positive_number(problem, "timeLimit") {
            statement.settings.push(Setting::new("time_seconds", milliseconds / 1000.0));
        }
        if let Some(megabytes) = positive_number(problem, "memoryLimit") {
            statement.settings.push(Setting::new("memory_mib", megabytes));
        }
        statement.notes.extend(note_on_named_file(problem, "input", "stdin"));
        statement.notes.extend(note_on_named_file(problem, "output", "stdout"));

        Ok(Self {
            title: text_field(problem, "name")?.trim().into(),
            address: text_field(problem, "url").unwrap_or_default().into(),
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

/// Returns a note if the problem's `input` or `output` is not the standard stream.
fn note_on_named_file(problem: &Value, side: &str, stream: &str) -> Option<String> {
    const SHOWN_CHARACTERS: usize = 24;

    let channel = problem.field(side)?;
    if channel.field("type")?.text()? == stream {
        return None;
    }
    let name = text_field(channel, "fileName").or(text_field(channel, "pattern"));
    let name = cut(name.unwrap_or("?"), SHOWN_CHARACTERS);
    Some(format!("On the judge its {side} is a file, {name}. Here it is {stream}."))
}

fn text_field<'a>(object: &'a Value, name: &str) -> Result<&'a str, String> {
    object.field(name).and_then(Value::text).ok_or_else(|| format!("it lacks the text `{name}`"))
}

fn positive_number(object: &Value, name: &str) -> Option<f64> {
    let Value::Atom(atom) = object.field(name)? else { return None };
    atom.parse().ok().filter(|number| *number > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_post_gives_its_samples_limits_and_named_files() {
        let body = r#"{"name": "A", "timeLimit": 1500, "memoryLimit": null,
            "tests": [{"input": " 1\n\n\u00e9\n", "output": ""}],
            "input": {"type": "file", "fileName": "a.in"}, "output": {"type": "stdout"}}"#;
        let Post { statement, batch, .. } = Post::read(body.as_bytes()).unwrap();
        let example = Example { input: " 1\n\né\n".into(), answer: Some(String::new()) };
        assert_eq!(statement.examples, [example]);
        assert_eq!(statement.settings, [Setting::new("time_seconds", 1.5)]);
        assert_eq!(statement.notes, ["On the judge its input is a file, a.in. Here it is stdin."]);
        assert_eq!(batch.size, 1);
    }

    #[test]
    fn a_broken_post_is_refused_with_the_cause() {
        for (body, cause) in [
            ("", "not one JSON object"),
            (r#"{"name": "#, "expected JSON"),
            (r#"{"name": "A"}"#, "`tests`"),
            (r#"{"tests": []}"#, "`name`"),
            (r#"{"name": "A", "tests": [{"input": "1"}]}"#, "`output`"),
        ] {
            assert!(
                Post::read(body.as_bytes()).is_err_and(|error| error.contains(cause)),
                "{body}"
            );
        }
    }
}
