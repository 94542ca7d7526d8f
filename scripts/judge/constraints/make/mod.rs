//! Makes inputs within the constraints, and writes them as a solution is given them.

mod shrink;
pub mod sizes;
mod values;

use crate::constraints::check::check;
use crate::constraints::model::{Model, TermId, TermKind};
use crate::constraints::value::TermValue;
use crate::support::{escape, hash};
use std::collections::HashSet;

/// An input that satisfies the constraints.
pub struct ValidInput {
    /// A line of JSON for each argument.
    pub text: String,
    /// It sums up the input, as in "nums.length = 100000, all equal".
    pub description: String,
    /// The greatest length of a list or a string, or 0 if there are only scalars.
    pub length: usize,
    /// The greatest absolute value of an integer.
    pub magnitude: f64,
}

impl ValidInput {
    /// Writes out the arguments, and ends their description with `remarks`. Returns `None` if they
    /// break a constraint. There is no other way to make an input, so every input is valid.
    fn checked(model: &Model, arguments: &[TermValue], remarks: &[&str]) -> Option<Self> {
        check(model, arguments).ok()?;

        let mut facts = Vec::new();
        for (id, value) in arguments.iter().enumerate() {
            let term = &model.terms[id];
            match term.kind {
                TermKind::Tree => facts.push(format!("{} has {} nodes", term.name, value.number())),
                TermKind::Boolean => facts.push(format!("{} = {}", term.name, value.number() == 1)),
                _ => facts.push(format!("{} = {}", term.number_name(), value.number())),
            }
            let width = value.items().iter().map(TermValue::greatest_length).max().unwrap_or(0);
            if let Some(row) = term.item.map(|item| &model.terms[item])
                && row.fields.is_empty()
                && width > 1
            {
                let relation = if row.is_uniform { "=" } else { "<=" };
                facts.push(format!("{} {relation} {width}", row.number_name()));
            }
        }
        facts.extend(remarks.iter().map(ToString::to_string));

        let mut input = Self {
            text: String::new(),
            description: facts.join(", "),
            length: arguments.iter().map(TermValue::greatest_length).max().unwrap_or(0),
            magnitude: 0.0,
        };
        for (id, value) in arguments.iter().enumerate() {
            input.write(model, id, value);
            input.text.push('\n');
        }
        Some(input)
    }

    /// Appends a value to the text as JSON, and raises `magnitude` to cover it. `id` names the term
    /// of the model, such as `nums[i]`, that gives the value's type.
    fn write(&mut self, model: &Model, id: TermId, value: &TermValue) {
        let term = &model.terms[id];
        match (value, term.kind) {
            (TermValue::Null, _) => self.text.push_str("null"),
            (TermValue::Number(number), TermKind::Boolean) => {
                self.text += &(*number == 1).to_string()
            }
            (TermValue::Number(number), _) => {
                self.magnitude = self.magnitude.max((*number as f64).abs());
                self.text += &number.to_string();
            }
            (TermValue::List(codes), TermKind::Text) => {
                let letters = codes.iter().filter_map(|code| char::from_u32(code.number() as u32));
                self.text += &escape::json(&letters.collect::<String>());
            }
            (TermValue::List(items), _) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.text.push(',');
                    }
                    self.write(model, term.term_at(index).unwrap_or(id), item);
                }
                self.text.push(']');
            }
        }
    }
}

/// Leaves out each input that has the text of an earlier one.
pub fn without_repeats(
    inputs: impl Iterator<Item = ValidInput>,
) -> impl Iterator<Item = ValidInput> {
    let mut seen = HashSet::new();
    inputs.filter(move |input| seen.insert(hash(&input.text)))
}
