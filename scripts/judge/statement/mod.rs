//! Reads a problem's statement as people paste it, or keep it in a source file's comments.

mod comment;
mod leetcode;
mod leniency;
mod other_sites;

use crate::support::json;
use crate::support::key_value::Setting;
use crate::support::text::{decode, tidy};
use leetcode::Cursor;

#[derive(Clone)]
pub struct Statement {
    pub form: Form,
    /// The whole text of a page, which may show its site. It is empty for the other forms.
    pub page: String,
    /// A paste always has at least one example. Only a browser's post may have none.
    pub examples: Vec<Example>,
    /// The statement asks for these lines in `limits.txt`.
    pub settings: Vec<Setting>,
    /// The user must be told these things, such as which lines were left out.
    pub notes: Vec<String>,
    /// The examples give the arguments these names. The list is empty if they name none.
    pub argument_names: Vec<String>,
    /// The prose above the first example.
    pub description: String,
    /// The lines under LeetCode's `Constraints:`, as they are written.
    pub constraints: Vec<String>,
    /// An interactive problem's examples are dialogues, by which no solution can be judged.
    pub is_interactive: bool,
}

impl Statement {
    pub fn new(form: Form, examples: Vec<Example>) -> Self {
        Self {
            form,
            page: String::new(),
            examples,
            settings: Vec::new(),
            notes: Vec::new(),
            argument_names: Vec::new(),
            description: String::new(),
            constraints: Vec::new(),
            is_interactive: false,
        }
    }

    fn inputs(&self) -> impl Iterator<Item = &String> {
        self.examples.iter().map(|example| &example.input)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The text is JSON values and nothing else. It is one example as it stands.
    PlainJson,
    /// The text is LeetCode's statement or result panel, or bare `name = value` lines.
    LeetCode,
    /// The text is a page of another site, whose samples are a program's input and output.
    Page,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// For LeetCode, the input has a line of JSON for each argument.
    pub input: String,
    pub answer: Option<String>,
}

/// Reads plain JSON, a paste from LeetCode or another site's page, whose examples are cases.
pub fn read(bytes: &[u8]) -> Result<Statement, String> {
    let text = decode(bytes);
    if json::values(&text).is_ok_and(|values| !values.is_empty()) {
        let example = Example { input: text, answer: None };
        return Ok(Statement::new(Form::PlainJson, vec![example]));
    }

    match read_page(bytes)? {
        Some(page) if page.is_interactive => {
            Err("its problem is interactive, so its samples are dialogues and no cases".into())
        }
        Some(mut page) => {
            // Numbers under bare labels may be a call too, if each has a line of its own.
            if let Ok(calls) = leetcode::read(&tidy_leetcode(&text))
                && calls.inputs().eq(page.inputs())
            {
                return Ok(calls);
            }
            page.notes.extend(note_on_limits(&page));
            Ok(page)
        }
        None => leetcode::read(&tidy_leetcode(&text)),
    }
}

/// Tidies a paste from LeetCode. Its pages hold zero-width spaces in the middle of numbers, such as
/// before an exponent, where `tidy` alone would cut the number in two.
fn tidy_leetcode(text: &str) -> String {
    tidy(text.replace('\u{200b}', ""))
}

/// Names the limits that a page states, since no `limits.txt` shows them.
fn note_on_limits(page: &Statement) -> Option<String> {
    let mut limits = Vec::new();
    for setting in &page.settings {
        if matches!(setting.key.as_str(), "time_seconds" | "memory_mib") {
            limits.push(setting.to_string());
        }
    }
    if limits.is_empty() {
        return None;
    }
    Some(format!("the page states {}", limits.join(" and ")))
}

/// Tells whether a text has an example as LeetCode writes one, even one that cannot be read.
pub fn has_leetcode_example(bytes: &[u8]) -> bool {
    if bytes.is_ascii() && !contains_word(bytes, "output") {
        return false;
    }
    leetcode::has_example(&tidy_leetcode(&decode(bytes)))
}

/// Reads a page of a site other than LeetCode. Returns `None` if the text has no such labels.
pub fn read_page(bytes: &[u8]) -> Result<Option<Statement>, String> {
    // Plain input may be huge, so look first for a word that every English page has.
    if bytes.is_ascii() && !contains_word(bytes, "output") && !contains_word(bytes, "limit") {
        return Ok(None);
    }
    other_sites::read(&tidy(decode(bytes)))
}

fn contains_word(bytes: &[u8], word: &str) -> bool {
    bytes.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

/// Reads an answer as a statement gives it, and returns it as a line of JSON.
pub fn answer(text: &str) -> Result<String, String> {
    Cursor::new(text).read_answer()
}

#[test]
fn a_zero_width_space_cuts_no_number_or_string() {
    let page = "Input: s = \"1\u{200b}2\"\nOutput: 3\u{200b}4\nConstraints:\nk <= 10\u{200b}5";
    let statement = read(page.as_bytes()).unwrap();
    assert_eq!(statement.examples[0].input, "\"12\"\n");
    assert_eq!(statement.examples[0].answer.as_deref(), Some("34\n"));
    assert_eq!(statement.constraints, ["k <= 105"]);
}
