//! Checks an input against the model of its constraints.

use super::bounds::{Bounds, BrokenLine, Interval};
use super::model::{Model, Property, TermId, TermKind};
use super::tree;
use super::value::TermValue;
use std::collections::HashSet;

pub enum Violation {
    /// The line with this index does not hold.
    Line(usize),
    /// This term has the wrong kind, or rows of unequal length, or is no binary tree.
    Shape(TermId),
}

struct Validator<'a> {
    model: &'a Model,
    bounds: Bounds,
    /// The number of each term, where the walk through the input last met it.
    numbers: Vec<i128>,
}

/// Checks one value for each argument, and returns the first violation that it finds.
pub fn check(model: &Model, arguments: &[TermValue]) -> Result<(), Violation> {
    // With the input's own lengths and scalars fixed, narrowing finds the variables, such as the
    // `n` of `nums.length == 2 * n`.
    let mut bounds = Bounds::widest(model);
    for id in model.globals() {
        if let Some(value) = model.first_value(id, arguments) {
            bounds.0[id] = Interval::point(value.number());
        }
    }
    let given = bounds.clone();
    bounds.narrow(model).map_err(|BrokenLine(line)| Violation::Line(line))?;

    // The inequalities of the input as a whole are tested on its own numbers, exactly.
    let mut numbers = bounds.lows();
    for id in model.globals().filter(|id| given.0[*id].count() == 1) {
        numbers[id] = given.0[id].low;
    }
    if let Some(inequality) = model.broken_inequality(None, &numbers) {
        return Err(Violation::Line(inequality.line));
    }

    let mut validator = Validator { model, bounds, numbers };
    for (id, value) in arguments.iter().enumerate() {
        validator.visit(id, value)?;
    }
    Ok(())
}

impl Validator<'_> {
    /// Checks one value of a term, and all the values within it.
    fn visit(&mut self, id: TermId, value: &TermValue) -> Result<(), Violation> {
        let term = &self.model.terms[id];
        let has_right_shape = match value {
            TermValue::Number(_) => !term.kind.has_length(),
            TermValue::Null => false,
            TermValue::List(_) => term.kind.has_length(),
        };
        if !has_right_shape || (term.is_uniform && value.number() != self.numbers[id]) {
            return Err(Violation::Shape(id));
        }
        self.numbers[id] = value.number();

        let nodes;
        let mut items = value.items();
        if term.kind == TermKind::Tree {
            nodes = tree::in_order(items).ok_or(Violation::Shape(id))?;
            items = &nodes;
        }
        for (index, item) in items.iter().enumerate() {
            for inner in term.item.iter().chain(term.fields.get(&index)) {
                self.visit(*inner, item)?;
            }
        }

        if let Some(inequality) = self.model.broken_inequality(Some(id), &self.numbers) {
            return Err(Violation::Line(inequality.line));
        }
        match term
            .requirements
            .iter()
            .find(|requirement| !self.has_property(id, &requirement.property, value, items))
        {
            Some(requirement) => Err(Violation::Line(requirement.line)),
            None => Ok(()),
        }
    }

    /// Tells whether a value has a property. `items` are its items, or a binary tree's values from
    /// left to right.
    fn has_property(
        &self,
        id: TermId,
        property: &Property,
        value: &TermValue,
        items: &[TermValue],
    ) -> bool {
        match property {
            Property::OneOf(choices) => choices.binary_search(value).is_ok(),
            Property::Distinct(key) => {
                items.iter().map(|item| key.of(item)).collect::<HashSet<_>>().len() == items.len()
            }
            Property::Ascending(key) => items.iter().map(|item| key.of(item)).is_sorted(),
            Property::Descending(key) => items.iter().rev().map(|item| key.of(item)).is_sorted(),
            Property::Undirected => true,
            Property::TreeEdges => {
                let labels = self.bounds.node_labels(self.model, id);
                labels.is_some_and(|labels| tree::spans(items, labels))
            }
        }
    }
}
