//! What the tool and the drivers say to each other.
//!
//! A driver reads steps until its input ends. A step is a line `NAME COUNT FORM`, and then COUNT
//! arguments, each a line of JSON with no spaces. The name `new` makes the object whose methods
//! the next steps call. For each step the driver prints `\x1e`, a tag, a text and a line end:
//!
//! | Tag | Text |
//! |---|---|
//! | `=` | The step's nanoseconds and its result as JSON, with a tab before each further value |
//! | `!` | The step's first line if no method takes it, or nothing if a value is of another type |
//! | `?` | Why the result is no answer |
//!
//! The driver stops after either of the last two. All else on stdout is the solution's own.

use super::entry::{Entry, NOT_COVERED, is_same_name};
use crate::support::json::{self, Value};
use std::fmt::{Display, Write};

const START: char = '\x1e';

/// What a case expects of a step, which tells a driver what to print.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A method that returns a whole number prints its first argument too, if that is a list.
    List,
    /// A returned node is printed as its value.
    Single,
    Unknown,
    /// Only here does a method that returns nothing print `null`, and not its first argument.
    Design,
}

/// How a problem's values make calls.
#[derive(Clone, Copy)]
pub struct Shape {
    pub arity: usize,
    pub form: Form,
}

/// One question to a solution: its arguments, or the two lines of a design problem.
pub struct Call {
    pub lines: String,
    /// The steps of a design problem.
    design_steps: Option<usize>,
}

/// What a driver printed.
#[derive(Default)]
pub struct Replies {
    /// For each step: its seconds and its JSON.
    steps: std::collections::VecDeque<(f64, String)>,
    pub misfit: Option<String>,
    pub no_answer: Option<String>,
    /// What the solution printed.
    pub debug: String,
}

impl Call {
    /// A plain call makes an object, and then calls its method.
    pub fn steps(&self) -> usize {
        self.design_steps.unwrap_or(2)
    }
}

impl Shape {
    /// By a case's values. It may hold several calls, with an answer for each.
    pub fn of(arguments: &[Value], answers: &[Value]) -> Option<Self> {
        let form = if answers.first()?.items().is_some() { Form::List } else { Form::Single };
        let is_even = !arguments.is_empty() && arguments.len().is_multiple_of(answers.len());
        is_even.then(|| Self { arity: arguments.len() / answers.len(), form })
    }
}

/// A design problem's steps, each a name with its arguments. The first names the class.
pub fn design_steps<'a>(values: &'a [Value<'a>]) -> Option<Vec<(&'a str, &'a [Value<'a>])>> {
    let [Value::List(names), Value::List(arguments), ..] = values else { return None };
    let names_a_class = names.first()?.text()?.starts_with(char::is_uppercase);
    let steps =
        names.iter().zip(arguments).map(|(name, given)| Some((name.text()?, given.items()?)));
    steps.collect::<Option<_>>().filter(|_| names_a_class && names.len() == arguments.len())
}

/// Adds a call of the entry to a driver's input.
pub fn write_plain(entry: &Entry, lines: String, shape: Shape, to: &mut String) -> Call {
    write_header("new", 0, Form::Design, to);
    write_header(&entry.methods[0].name, shape.arity, shape.form, to);
    *to += &lines;
    Call { lines, design_steps: None }
}

/// Adds a design problem's two lines to a driver's input.
pub fn write_design(entry: &Entry, values: &[Value], to: &mut String) -> Result<Call, String> {
    let class = entry.class();
    let steps = design_steps(values).filter(|steps| steps[0].0 == class).ok_or_else(|| {
        format!(
            "expected a list of \"{class}\" and its methods, and a list of each one's arguments"
        )
    })?;
    for (at, &(name, arguments)) in steps.iter().enumerate() {
        let names = || entry.methods.iter().map(|method| method.name.as_str());
        let own = names().find(|own| *own == name).or(names().find(|own| is_same_name(own, name)));
        if name.is_empty() || !name.chars().all(super::scan::is_word_character) {
            return Err(format!("{name:?} cannot name a method"));
        }
        write_header(
            if at == 0 { "new" } else { own.unwrap_or(name) },
            arguments.len(),
            Form::Design,
            to,
        );
        *to += &json::lines(arguments);
    }
    Ok(Call { lines: json::lines(values), design_steps: Some(steps.len()) })
}

fn write_header(name: &str, count: impl Display, form: Form, to: &mut String) {
    let form = match form {
        Form::List => '[',
        Form::Single => '=',
        Form::Unknown => '?',
        Form::Design => '.',
    };
    let _ = writeln!(to, "{name} {count} {form}");
}

impl Replies {
    pub fn read(stdout: &str) -> Self {
        let (mut replies, mut pieces) = (Self::default(), stdout.split(START));
        replies.debug.extend(pieces.next());
        for piece in pieces {
            let (line, after) = piece.split_once('\n').unwrap_or((piece, ""));
            let timed = |text: &str| {
                let (nanoseconds, values) = text.split_once('\t')?;
                Some((nanoseconds.parse::<f64>().ok()? / 1e9, result(values.trim_end())))
            };
            match line.split_at_checked(1) {
                Some(("=", text)) => replies.steps.extend(timed(text)),
                Some(("!", header)) => replies.misfit = Some(misfit(header)),
                Some(("?", why)) => replies.no_answer = Some(why.trim_end().into()),
                _ => replies.debug.extend([line, "\n"]),
            }
            replies.debug += after;
        }
        replies
    }

    /// The next call's seconds and result. `None` if the program ended before it had one.
    pub fn take(&mut self, call: &Call) -> Option<(f64, String)> {
        let count = call.steps();
        let steps = (count <= self.steps.len()).then(|| self.steps.drain(..count))?;
        let (seconds, mut results): (Vec<f64>, Vec<String>) = steps.unzip();
        let result = match call.design_steps {
            Some(_) => format!("[{}]", results.join(",")),
            None => results.pop()?,
        };
        Some((seconds.iter().sum(), result))
    }
}

fn misfit(header: &str) -> String {
    let cause = match header.split(' ').collect::<Vec<_>>()[..] {
        ["new", count, _] => format!("the class has no constructor that takes {count} such values"),
        [name, count, _] => {
            format!("the class has no method {name} that takes {count} such values")
        }
        _ => "a value does not fit the method's types".to_string(),
    };
    format!("{cause}\nnote: {NOT_COVERED}")
}

/// A count with a list stands for that many of the list's first items. A count that cannot be one
/// stays as it is, and so is wrong.
fn result(values: &str) -> String {
    let Some((count, list)) = values.split_once('\t') else { return values.into() };
    let first_items = || {
        let list = json::next_value(list, &mut 0).ok()?;
        Some(Value::List(list.items()?.get(..count.parse().ok()?)?.to_vec()).to_string())
    };
    first_items().unwrap_or(count.into())
}
