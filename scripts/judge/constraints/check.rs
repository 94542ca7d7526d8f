//! Checks an input against a model, which is what the constraints say.
//!
//! A part is one level of an argument, such as `nums` or `nums[i]`, and its number is its value or
//! its length.

use super::bounds::{Bounds, BrokenLine, Interval};
use super::expression::PartId;
use super::model::{Kind, Model, Property};
use super::tree;
use super::value::Value;
use std::collections::HashSet;

/// A way in which an input breaks the constraints.
pub enum Fault {
    /// The line with this index does not hold.
    Line(usize),
    /// This part has the wrong kind, or rows of unequal length, or is no binary tree.
    Shape(PartId),
}

struct Checker<'a> {
    model: &'a Model,
    bounds: Bounds,
    /// The number of each part, where the walk through the input last met it.
    numbers: Vec<i128>,
}

/// Checks one value for each argument, and returns the first fault that it finds.
pub fn check(model: &Model, arguments: &[Value]) -> Result<(), Fault> {
    // With the input's own lengths and scalars fixed, narrowing finds the variables, such as the
    // `n` of `nums.length == 2 * n`.
    let mut bounds = Bounds::widest(model);
    for id in model.globals() {
        if let Some(value) = model.first_value(id, arguments) {
            bounds.0[id] = Interval::point(value.number());
        }
    }
    let given = bounds.clone();
    bounds.narrow(model).map_err(|BrokenLine(line)| Fault::Line(line))?;

    // The comparisons of the input as a whole are tested on its own numbers, exactly.
    let mut numbers = bounds.lows();
    for id in model.globals().filter(|id| given.0[*id].count() == 1) {
        numbers[id] = given.0[id].low;
    }
    if let Some(comparison) = model.broken_comparison(None, &numbers) {
        return Err(Fault::Line(comparison.line));
    }

    let mut checker = Checker { model, bounds, numbers };
    for (id, value) in arguments.iter().enumerate() {
        checker.visit(id, value)?;
    }
    Ok(())
}

impl Checker<'_> {
    /// Checks one value of a part, and all the values within it.
    fn visit(&mut self, id: PartId, value: &Value) -> Result<(), Fault> {
        let part = &self.model.parts[id];
        let has_right_shape = match value {
            Value::Number(_) => !part.kind.has_length(),
            Value::Null => false,
            Value::List(_) => part.kind.has_length(),
        };
        if !has_right_shape || (part.is_uniform && value.number() != self.numbers[id]) {
            return Err(Fault::Shape(id));
        }
        self.numbers[id] = value.number();

        let nodes;
        let mut items = value.items();
        if part.kind == Kind::Tree {
            nodes = tree::in_order(items).ok_or(Fault::Shape(id))?;
            items = &nodes;
        }
        for (index, item) in items.iter().enumerate() {
            for inner in part.item.iter().chain(part.fields.get(&index)) {
                self.visit(*inner, item)?;
            }
        }

        if let Some(comparison) = self.model.broken_comparison(Some(id), &self.numbers) {
            return Err(Fault::Line(comparison.line));
        }
        match part.rules.iter().find(|rule| !self.has_property(id, &rule.property, value, items)) {
            Some(rule) => Err(Fault::Line(rule.line)),
            None => Ok(()),
        }
    }

    /// Tells whether a value has a property. `items` are its items, or a binary tree's values from
    /// left to right.
    fn has_property(
        &self,
        id: PartId,
        property: &Property,
        value: &Value,
        items: &[Value],
    ) -> bool {
        match property {
            Property::OneOf(choices) => choices.binary_search(value).is_ok(),
            Property::Distinct(key) => {
                items.iter().map(|item| key.of(item)).collect::<HashSet<_>>().len() == items.len()
            }
            Property::Ascending(key) => items.iter().map(|item| key.of(item)).is_sorted(),
            Property::Descending(key) => items.iter().rev().map(|item| key.of(item)).is_sorted(),
            Property::TreeEdges => {
                let labels = self.bounds.node_labels(self.model, id);
                labels.is_some_and(|labels| tree::spans(items, labels))
            }
        }
    }
}
