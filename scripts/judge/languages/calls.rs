//! The protocol between the tool and the drivers that call a LeetCode class.
//!
//! A driver reads calls until its input ends. A call is a series of steps: the first, named `new`,
//! makes an object, and each of the others runs one of its methods. A call takes two lines:
//!
//! ```text
//! .new/1 put/2 size/0␣
//! [[→5],[→1,→"a"],[]]
//! ```
//!
//! The first has the symbol of the call's `AnswerForm`, and then `NAME/COUNT` and a space
//! for each step. The second is a JSON list of each step's arguments. Its only white space outside
//! strings is a tab (→) before each argument. So Python parses it in one piece, and a driver that
//! reads by type finds the next argument without parsing.
//!
//! For each call the driver prints `\x1e`, a tag, a text and a line end:
//!
//! | Tag | Text |
//! |---|---|
//! | `=` | A JSON list of the steps' results, a tab, and the call's nanoseconds |
//! | `!` | The step that no method takes, or nothing if a value is of another type |
//! | `?` | Why the result is no answer |
//!
//! The driver stops after either of the last two. All else on stdout is the solution's own.
//!
//! A reference may reject most inputs by an assertion. So if `REFERENCE_VARIABLE` is set, a driver
//! that is slow to start survives one, and replies to that call with the empty result `[null,]`.

use super::entry::{Entry, is_same_name};
use super::scan::is_word_character;
use crate::support::json::{self, Value};
use std::collections::VecDeque;
use std::fmt::Write;

/// The Python and Java drivers spell this name out too.
pub const REFERENCE_VARIABLE: &str = "PUSHBOX_IS_REFERENCE";
/// This character starts a reply, and so tells it from what the solution prints.
const REPLY_MARK: char = '\x1e';
/// The protocol's name for a constructor, in every language.
const CONSTRUCTOR: &str = "new";

/// The kind of answer that a case expects. It tells a driver how to print a result.
#[derive(Clone, Copy, PartialEq)]
pub enum AnswerForm {
    /// The answer is a list. A method that returns a whole number may have compacted its first
    /// argument, so the driver prints that argument too.
    List,
    /// The answer is one value, so the driver prints a returned node as its value.
    Single,
    /// The case has no answer to go by.
    Unknown,
    /// The answer lists a design class's results. A method that returns nothing gives `null`,
    /// where in the other forms it gives its first argument.
    Design,
}

/// How the values of a case divide into calls of one method.
#[derive(Clone, Copy)]
pub struct Shape {
    pub arity: usize,
    pub form: AnswerForm,
}

/// One question to a solution: a method's arguments, or the two lines of a design problem.
pub struct Call {
    /// The call's JSON values, one on each line.
    pub lines: String,
    form: AnswerForm,
    steps: usize,
}

/// Everything that a driver printed, sorted by kind.
#[derive(Default)]
pub struct Replies {
    /// The seconds and the JSON results of each call that was answered.
    finished: VecDeque<(f64, String)>,
    /// The reason why the case does not fit the class, if the driver stopped for that.
    pub misfit: Option<String>,
    /// The reason why a result cannot be printed, if the driver stopped for that.
    pub no_answer: Option<String>,
    /// The text that the solution itself printed.
    pub debug: String,
}

impl AnswerForm {
    fn symbol(self) -> char {
        match self {
            Self::List => '[',
            Self::Single => '=',
            Self::Unknown => '?',
            Self::Design => '.',
        }
    }
}

impl Call {
    /// Returns how many constructors and methods the driver runs for this call.
    pub fn steps(&self) -> usize {
        self.steps
    }
}

impl Shape {
    /// Works out the shape of a case, which holds one call for each answer. Returns `None` if the
    /// arguments cannot be shared evenly among the answers.
    pub fn of(arguments: &[Value], answers: &[Value]) -> Option<Self> {
        let form = match answers.first()? {
            Value::List(_) => AnswerForm::List,
            _ => AnswerForm::Single,
        };
        if arguments.is_empty() || !arguments.len().is_multiple_of(answers.len()) {
            return None;
        }
        Some(Self { arity: arguments.len() / answers.len(), form })
    }
}

/// Pairs each name of a design problem's first line with its arguments from the second. The first
/// name is the class's. Returns `None` if the values are no design problem.
pub fn design_steps<'a>(values: &'a [Value<'a>]) -> Option<Vec<(&'a str, &'a [Value<'a>])>> {
    let [Value::List(names), Value::List(argument_lists), ..] = values else { return None };
    if names.is_empty() || names.len() != argument_lists.len() {
        return None;
    }

    let mut steps = Vec::new();
    for (name, arguments) in names.iter().zip(argument_lists) {
        steps.push((name.text()?, arguments.items()?));
    }
    Some(steps)
}

/// Adds a call of the entry method to a driver's input. `lines` holds one argument on each line.
pub fn write_plain(entry: &Entry, lines: String, shape: Shape, to: &mut String) -> Call {
    let method = &entry.methods[0].name;
    let _ = writeln!(to, "{}{CONSTRUCTOR}/0 {method}/{} ", shape.form.symbol(), shape.arity);

    *to += "[[],[";
    for (index, argument) in lines.lines().enumerate() {
        *to += if index == 0 { "\t" } else { ",\t" };
        *to += argument;
    }
    *to += "]]\n";
    Call { lines, form: shape.form, steps: 2 }
}

/// Adds a design problem's two lines to a driver's input.
pub fn write_design(entry: &Entry, values: &[Value], to: &mut String) -> Result<Call, String> {
    let class = entry.class();
    let Some(steps) = design_steps(values).filter(|steps| is_same_name(steps[0].0, class)) else {
        return Err(format!(
            "expected a list of \"{class}\" and its methods, and a list of each one's arguments"
        ));
    };

    let mut header = AnswerForm::Design.symbol().to_string();
    let mut argument_lists = String::new();
    for (index, &(name, arguments)) in steps.iter().enumerate() {
        if name.is_empty() || !name.chars().all(is_word_character) {
            return Err(format!("{name:?} cannot name a method"));
        }
        let name = if index == 0 { CONSTRUCTOR } else { name_in_source(entry, name) };
        // Some statements write `[null]` for a call with no arguments.
        let is_placeholder = arguments == [Value::Atom("null")] && !takes_arguments(entry, name);
        let arguments = if is_placeholder { &[] } else { arguments };
        let _ = write!(header, "{name}/{} ", arguments.len());

        argument_lists += if index == 0 { "[" } else { ",[" };
        for (position, argument) in arguments.iter().enumerate() {
            argument_lists += if position == 0 { "\t" } else { ",\t" };
            let _ = write!(argument_lists, "{argument}");
        }
        argument_lists += "]";
    }
    let _ = writeln!(to, "{header}\n[{argument_lists}]");
    Ok(Call { lines: json::lines(values), form: AnswerForm::Design, steps: steps.len() })
}

/// Returns the class's own spelling of a method's name, such as `get_min` for `getMin`. A name
/// that the class lacks stays as it is, since the method may be inherited.
fn name_in_source<'a>(entry: &'a Entry, name: &'a str) -> &'a str {
    if entry.methods.iter().any(|method| method.name == name) {
        return name;
    }
    match entry.methods.iter().find(|method| is_same_name(&method.name, name)) {
        Some(method) => &method.name,
        None => name,
    }
}

/// Tells whether the class declares a method of this name with a parameter other than `self`.
fn takes_arguments(entry: &Entry, name: &str) -> bool {
    entry.methods.iter().any(|method| {
        let is_named = method.name == name || (method.is_constructor && name == CONSTRUCTOR);
        is_named && method.parameter_count() > 0
    })
}

impl Replies {
    /// Separates a driver's replies from what the solution printed between them.
    pub fn read(stdout: &str) -> Self {
        let mut replies = Self::default();
        let mut pieces = stdout.split(REPLY_MARK);
        replies.debug += pieces.next().unwrap_or_default();

        for piece in pieces {
            let (line, printed_after) = piece.split_once('\n').unwrap_or((piece, ""));
            match line.split_at_checked(1) {
                Some(("=", text)) => replies.finished.extend(parse_reply(text.trim_end())),
                Some(("!", step)) => replies.misfit = Some(describe_misfit(step)),
                Some(("?", reason)) => replies.no_answer = Some(reason.trim_end().into()),
                _ => replies.debug.extend([line, "\n"]),
            }
            replies.debug += printed_after;
        }
        replies
    }

    /// Counts the calls that were answered, and have not been taken.
    pub fn finished_calls(&self) -> usize {
        self.finished.len()
    }

    /// Removes the next call's seconds and result. Returns `None` if the program ended before
    /// that call did.
    pub fn take(&mut self, call: &Call) -> Option<(f64, String)> {
        let (seconds, json) = self.finished.pop_front()?;
        if call.form == AnswerForm::Design {
            return Some((seconds, json));
        }
        // The `null` is the constructor's result.
        let values = json.strip_prefix("[null,")?.strip_suffix(']')?;
        Some((seconds, plain_result(values)))
    }
}

/// Reads the seconds and the results from the text of a `=` line.
fn parse_reply(text: &str) -> Option<(f64, String)> {
    let (json, nanoseconds) = text.split_once('\t')?;
    Some((nanoseconds.parse::<f64>().ok()? / 1e9, json.into()))
}

/// Turns the text of a `!` line into a message.
fn describe_misfit(step: &str) -> String {
    match step.trim_end().split_once('/') {
        Some((CONSTRUCTOR, count)) => {
            format!("the class has no constructor that takes {count} such values")
        }
        Some((name, count)) => {
            format!("the class has no method {name} that takes {count} such values")
        }
        None => "a value does not fit the method's types".to_string(),
    }
}

/// Returns the answer that a method's printed values stand for. A count and a list stand for that
/// many of the list's first items. A count that does not fit the list stays, and so is wrong.
fn plain_result(values: &str) -> String {
    match values.split_once(',') {
        Some((count, list)) if count.parse::<f64>().is_ok() => {
            first_items(list, count).unwrap_or(count.into())
        }
        _ => values.into(),
    }
}

fn first_items(list: &str, count: &str) -> Option<String> {
    let count = count.parse().ok()?;
    let list = json::next_value(list, &mut 0).ok()?;
    let items = list.items()?.get(..count)?;
    Some(Value::List(items.to_vec()).to_string())
}
