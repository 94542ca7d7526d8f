//! Makes sure that each term has a range to draw its values from. Where no line gives one, it is
//! borrowed from the examples.

use super::examples;
use crate::constraints::bounds::{Bounds, Interval};
use crate::constraints::model::{
    Expression, Inequality, Model, Property, Relation, Requirement, TermId, TermKind,
};
use crate::constraints::value::TermValue;
use crate::support::escape::printable;

/// No line states what is added here. The examples satisfy it, so no error names its line either.
const NO_LINE: usize = usize::MAX;

struct Ranges<'a> {
    model: Model,
    bounds: Bounds,
    calls: &'a [Vec<TermValue>],
    /// A line for each range that the examples gave.
    borrowed: Vec<String>,
}

/// Returns the model with all the ranges that it needs, its bounds, and an open line for each range
/// that was borrowed. The `calls` of the examples must satisfy the model.
pub fn complete(
    model: Model,
    calls: &[Vec<TermValue>],
) -> Result<(Model, Bounds, Vec<String>), String> {
    let mut ranges = Ranges { bounds: Bounds::widest(&model), model, calls, borrowed: Vec::new() };
    ranges.narrow()?;
    // A statement that allows 2^31 still passes a 32-bit integer.
    for interval in &mut ranges.bounds.0 {
        if interval.high == 1 << 31 {
            interval.high = i32::MAX.into();
        }
    }
    ranges.narrow()?;

    for id in 0..ranges.model.argument_count {
        ranges.complete_term(id)?;
    }
    Ok((ranges.model, ranges.bounds, ranges.borrowed))
}

impl Ranges<'_> {
    fn narrow(&mut self) -> Result<(), String> {
        self.bounds.narrow(&self.model).map_err(|_| "no input satisfies every line".to_string())
    }

    /// Completes the range of a term, and of those within it.
    fn complete_term(&mut self, id: TermId) -> Result<(), String> {
        let term = &self.model.terms[id];
        let Interval { low, high } = self.bounds.0[id];
        if term.choices().is_some() {
            return Ok(());
        }
        if term.kind == TermKind::Character && (low < 32 || high > 126) {
            self.borrow_alphabet(id)?;
        } else if low < i64::MIN.into() || high > i64::MAX.into() {
            self.borrow_range(id)?;
        }

        let term = &self.model.terms[id];
        let mut inner: Vec<TermId> = term.fields.values().copied().collect();
        // The term for all items needs no range if the fields cover the whole list.
        if self.bounds.0[id].high > inner.len() as i128 {
            inner.extend(term.item);
        }
        inner.into_iter().try_for_each(|id| self.complete_term(id))
    }

    /// Lists the numbers that a term has in the examples, each once and in ascending order.
    fn shown(&self, id: TermId) -> Vec<i128> {
        let each = self.calls.iter().map(|call| examples::numbers(&self.model, id, call));
        let mut numbers: Vec<i128> = each.flatten().collect();
        numbers.sort();
        numbers.dedup();
        numbers
    }

    fn borrow_alphabet(&mut self, id: TermId) -> Result<(), String> {
        let codes = self.shown(id);
        let text = &self.model.terms[self.model.parent(id).unwrap_or(id)].name;
        let (Some(&first), Some(&last)) = (codes.first(), codes.last()) else {
            return Err(format!(
                "no line or example gives the characters of `{text}`: add a line such as\n  \
                 {text} consists of lowercase English letters"
            ));
        };

        let letters: String =
            codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
        self.note(&format!("{text} consists of characters of {letters:?}"));
        let choices = codes.iter().map(|&code| TermValue::Number(code as i64)).collect();
        let requirement = Requirement { property: Property::OneOf(choices), line: NO_LINE };
        self.model.terms[id].requirements.push(requirement);
        self.confine(id, Interval::new(first, last))
    }

    /// Takes each end that a range lacks from the examples.
    fn borrow_range(&mut self, id: TermId) -> Result<(), String> {
        let numbers = self.shown(id);
        let term = &self.model.terms[id];
        let name = term.number_name();
        let (Some(&least), Some(&greatest)) = (numbers.first(), numbers.last()) else {
            return Err(format!(
                "no line or example gives `{name}` both bounds, within 64 bits: add a line such \
                 as\n  1 <= {name} <= 10^5"
            ));
        };

        let Interval { mut low, mut high } = self.bounds.0[id];
        if low < i64::MIN.into() || (low == 0 && term.kind.has_length()) {
            low = least;
        }
        if high > i64::MAX.into() {
            high = greatest;
        }
        // A string of one character in every example is a `char`, which JSON writes as a string.
        if term.kind != TermKind::Text || numbers != [1] {
            self.note(&format!("{low} <= {name} <= {high}"));
        }
        self.confine(id, Interval::new(low, high))
    }

    fn note(&mut self, range: &str) {
        self.borrowed
            .push(printable(&format!("{range}  (only from the examples: add the true line)")));
    }

    fn confine(&mut self, id: TermId, Interval { low, high }: Interval) -> Result<(), String> {
        let [low, high] = [low, high].map(Expression::Constant);
        for (left, right) in [(low, Expression::Term(id)), (Expression::Term(id), high)] {
            let scope = self.model.scope(id);
            let inequality =
                Inequality { left, relation: Relation::AtMost, right, line: NO_LINE, scope };
            self.model.inequalities.push(inequality);
        }
        self.narrow()
    }
}
