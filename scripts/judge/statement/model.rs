//! The types that say what was read from a statement.

use crate::support::key_value::Setting;

/// A statement holds all that was read from a paste.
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
    /// The description is the prose above the first example.
    pub description: String,
    /// These are the lines under LeetCode's `Constraints:`, as they are written.
    pub constraints: Vec<String>,
    /// An interactive problem's examples are dialogues, by which no solution can be judged.
    pub is_interactive: bool,
}

impl Statement {
    /// Makes a statement that has nothing but examples.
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
}

/// The form is the kind of text that was pasted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The text is JSON values and nothing else. It is one example as it stands.
    PlainJson,
    /// The text is LeetCode's statement or result panel, or bare `name = value` lines.
    LeetCode,
    /// The text is a page of another judge, whose samples are a program's input and output.
    Page,
}

/// An example is an input, with its right answer if the paste gives one.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// For LeetCode, the input has a line of JSON for each argument.
    pub input: String,
    pub answer: Option<String>,
}
