//! Makes inputs from the constraints of a LeetCode statement, with no generator to write.
//!
//! An input that the statement forbids would fail a right solution. So every input is checked
//! against the lines that are understood, and the others are kept as open lines: an input is valid
//! only if it happens to keep to those too.
//!
//! `from_statement` writes `constraints.txt`, `parse` reads it into a `model`, and `make` draws and
//! shrinks inputs within that.

mod bounds;
mod check;
mod from_statement;
mod make;
mod model;
mod parse;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use from_statement::{file_text, only_list_name};
pub use make::ValidInput;
pub use make::sizes::LARGEST_INPUTS;

use crate::support::escape::printable;
use bounds::Bounds;
use model::{Model, TermId};

pub const FILE_NAME: &str = "constraints.txt";
/// The user is shown a comment that starts so.
const NOTE_LABEL: &str = "# Note:";

/// The constraints of one problem, understood well enough to make inputs.
pub struct Constraints {
    model: Model,
    /// These hold for every input.
    bounds: Bounds,
    /// The terms whose length can vary, with the one that can be longest first.
    lengths: Vec<TermId>,
    /// The lines that inputs may break, and the ranges that only the examples gave.
    pub open_lines: Vec<String>,
    pub notes: Vec<String>,
}

impl Constraints {
    /// Reads the text of `constraints.txt`. Each example is a line of JSON for each argument, for
    /// one call or several. The error says why no input can be made, and how to mend the text.
    pub fn read(text: &str, examples: &[String]) -> Result<Self, String> {
        let (model, bounds, open_lines) = parse::read(text, examples)?;
        let lengths = make::sizes::varying_lengths(&model, &bounds);
        let notes = text.lines().filter_map(|line| line.strip_prefix(NOTE_LABEL));
        let notes = notes.map(|note| printable(note.trim())).collect();
        let constraints = Self { model, bounds, lengths, open_lines, notes };
        constraints.check_sizes()?;
        Ok(constraints)
    }

    pub fn argument_names(&self) -> Vec<String> {
        let arguments = &self.model.terms[..self.model.argument_count];
        arguments.iter().map(|term| term.name.clone()).collect()
    }
}
