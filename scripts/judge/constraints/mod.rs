//! Makes inputs from the constraints of a LeetCode statement, with no generator to write.
//!
//! An input that the statement forbids would fail a right solution. So every line must be
//! understood, every argument bounded and every example within the constraints, or reading
//! declines; and every input is checked against them before it is handed out.
//!
//! `from_statement` writes `constraints.txt`, `parse` reads it into a `model`, and `make` draws and
//! shrinks inputs within that.

mod bounds;
mod check;
mod expression;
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

use crate::support::random::Random;
use crate::support::{deadline::Deadline, json};
use bounds::INFINITY;
use make::shrink;
use make::sizes::{MAX_ITEMS, PATTERNS, Planner};
use value::TermValue;

pub const FILE_NAME: &str = "constraints.txt";
pub const LARGEST_INPUTS: usize = PATTERNS.len();

/// Reading declines constraints that allow an input larger than this.
const MAX_MEBIBYTES: i128 = 256;

/// The constraints of one problem, understood well enough to make inputs.
pub struct Constraints {
    argument_names: Vec<String>,
    planner: Planner,
}

impl Constraints {
    /// Reads the text of `constraints.txt`. Each example is a line of JSON for each argument, for
    /// one call or several. The error says why reading declines, and how to mend the text.
    pub fn read(text: &str, examples: &[String]) -> Result<Self, String> {
        let (model, bounds) = parse::read(text, examples)?;
        let arguments = &model.terms[..model.argument_count];
        let argument_names = arguments.iter().map(|term| term.name.clone()).collect();
        let constraints = Self { argument_names, planner: Planner::new(model, bounds) };

        // An item takes about two bytes at the least, with its comma.
        if constraints.planner.item_count_near(INFINITY) > (MAX_MEBIBYTES << 20) / 2 {
            return Err(format!(
                "the largest input would take more than {MAX_MEBIBYTES} MiB:\n\
                 lower a length's bound, or add a line such as `m * n <= 10^5`"
            ));
        }
        if constraints.planner.item_count_near(0) > MAX_ITEMS {
            return Err(format!(
                "even the smallest input would hold more than {MAX_ITEMS} values:\n\
                 allow shorter lengths, or write a `gen` file"
            ));
        }
        if !(1..=3).any(|size| constraints.small(size as u64, size * size).is_some()) {
            return Err("no input was found that satisfies every line:\n\
                        correct the lines that contradict each other, or write a `gen` file"
                .to_string());
        }
        Ok(constraints)
    }

    pub fn argument_names(&self) -> &[String] {
        &self.argument_names
    }

    /// Makes an input with lengths up to about `size`, or the least allowed. Three in four have
    /// only values near zero. Returns `None` if this seed finds no input.
    pub fn small(&self, seed: u64, size: usize) -> Option<ValidInput> {
        self.planner.small(size, &mut Random(seed))
    }

    /// Makes a random input whose greatest length is `length`, if the constraints allow one. Where
    /// no length can vary, the greatest scalar stands in for it.
    pub fn of_length(&self, seed: u64, length: usize) -> Option<ValidInput> {
        self.planner.of_length(length, &mut Random(seed))
    }

    /// Returns the greatest length to ask `of_length` for.
    pub fn greatest_length(&self) -> usize {
        self.planner.greatest_length()
    }

    /// Makes one of the `LARGEST_INPUTS` of the greatest size, some of which may be the same. The
    /// likeliest to be slow has the number 0.
    pub fn largest(&self, seed: u64, number: usize) -> Option<ValidInput> {
        self.planner.largest(&PATTERNS[number], &mut Random(seed.wrapping_add(number as u64)))
    }

    /// Makes strictly simpler inputs than this one, the greatest cuts first, until the deadline.
    pub fn simpler(
        &self,
        input: &str,
        deadline: Deadline,
    ) -> impl Iterator<Item = ValidInput> + use<'_> {
        let Planner { model, bounds, .. } = &self.planner;
        let values = json::values(input).unwrap_or_default();
        let arguments: Option<Vec<TermValue>> = values.iter().map(TermValue::from_json).collect();
        let call = arguments.filter(|arguments| arguments.len() == model.argument_count);
        make::without_repeats(
            call.into_iter().flat_map(move |call| shrink::simpler(model, bounds, call, deadline)),
        )
    }
}
