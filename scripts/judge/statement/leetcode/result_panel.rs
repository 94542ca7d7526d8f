//! Picks copies of the result panel out of what follows a statement.
//!
//! Readers' comments stand there too, and their examples may be wrong. The panel's labels have no
//! colon, which tells it from what people type.

use super::example_values::Cursor;
use super::labels::Label;
use crate::statement::{Example, Statement};

/// Adds the panels below the cursor to the statement's examples, with a note on any other `Input`.
/// Nothing there is an error.
pub fn read_panels(cursor: &mut Cursor, statement: &mut Statement) {
    let mut left_out = Vec::new();
    while !cursor.is_at_end() {
        let start = cursor.offset();
        if cursor.read_label() != Some(Label::Input) {
            cursor.read_line();
            continue;
        }
        match read_panel(cursor, start) {
            Some(panel) => statement.examples.push(panel),
            None => left_out.push(start),
        }
    }

    let note = match left_out.len() {
        0 => return,
        1 => "left out an example below the end of the statement".to_string(),
        count => format!("left out {count} examples below the end of the statement"),
    };
    statement.notes.push(cursor.message_at(left_out[0], &note));
}

/// Returns whether an `Input` label and its values are laid out as only the panel has them: with
/// no colon after the label, and each value on the line below its `name =`.
pub fn has_panel_layout(label: &str, values: &str) -> bool {
    !has_colon(label) && values.contains("=\n")
}

/// Reads a panel whose `Input` label runs from `start` to the cursor.
fn read_panel(cursor: &mut Cursor, start: usize) -> Option<Example> {
    let label = cursor.since(start);
    if has_colon(label) {
        return None;
    }
    let (input, _) = cursor.attempt(Cursor::read_arguments)?;
    let is_laid_out = has_panel_layout(label, cursor.since(start));

    // A design problem's panel names no arguments, so only its `Expected` shows what it is.
    let answer = read_expected(cursor);
    if is_laid_out || answer.is_some() { Some(Example { input, answer }) } else { None }
}

/// Reads the panel's `Expected`, if that comes before any label that a panel does not have.
fn read_expected(cursor: &mut Cursor) -> Option<String> {
    while !cursor.is_at_end() {
        let start = cursor.offset();
        let mut ahead = cursor.clone();
        match ahead.read_label() {
            Some(_) if has_colon(ahead.since(start)) => return None,
            Some(Label::Expected) => return ahead.attempt(Cursor::read_answer),
            Some(Label::Output | Label::Stdout) | None => cursor.read_line(),
            Some(_) => return None,
        };
    }
    None
}

fn has_colon(label: &str) -> bool {
    label.contains([':', '：'])
}
