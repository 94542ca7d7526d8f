//! Proposes simpler inputs in place of one that a solution fails on.

use super::{ValidInput, without_repeats};
use crate::constraints::Constraints;
use crate::constraints::bounds::{Bounds, Interval};
use crate::constraints::model::{Model, TermId, TermKind};
use crate::constraints::tree;
use crate::constraints::value::TermValue;
use crate::support::{deadline::Deadline, json};
use std::iter::{once, successors};
use std::ops::Range;
use std::rc::Rc;

/// One way to simplify an input. A `path` is an argument's index, and then an index into each list
/// on the way to a value.
enum Simplification {
    /// Gives some lengths or a scalar a new number, and changes the rest of the input to suit. Lists
    /// that must shrink lose items from the index `start` on, or as near it as they can.
    Resize { ids: Vec<TermId>, number: i128, start: usize },
    /// Halves the distance from zero of every value of a term.
    Halve(TermId),
    /// Removes items from the one list that these indices lead to.
    Cut { path: Vec<usize>, start: usize, count: usize },
    /// Replaces the one number that these indices lead to.
    Set { path: Vec<usize>, number: i128 },
}

/// One value within an input, with its term and its number.
struct Place {
    id: TermId,
    path: Vec<usize>,
    number: i128,
}

struct Simplifier<'a> {
    model: &'a Model,
    bounds: &'a Bounds,
    arguments: Vec<TermValue>,
}

impl Constraints {
    /// Makes strictly simpler inputs than this one, the greatest cuts first, until the deadline.
    pub fn simpler(
        &self,
        input: &str,
        deadline: Deadline,
    ) -> impl Iterator<Item = ValidInput> + use<'_> {
        let values = json::values(input).unwrap_or_default();
        let arguments: Option<Vec<TermValue>> = values.iter().map(TermValue::from_json).collect();
        let simplifier = arguments
            .filter(|arguments| arguments.len() == self.model.argument_count)
            .map(|arguments| Simplifier { model: &self.model, bounds: &self.bounds, arguments });
        without_repeats(simplifier.into_iter().flat_map(move |it| Rc::new(it).inputs(deadline)))
    }
}

/// Returns how far values are from simple: their count, and then the sum of their magnitudes. Every
/// proposal weighs less, so shrinking ends.
fn weight(values: &[TermValue]) -> (usize, i128) {
    let mut count = values.len();
    let mut sum = 0;
    for value in values {
        let (inner_count, inner_sum) = weight(value.items());
        count += inner_count;
        sum += inner_sum + value.number().abs();
    }
    (count, sum)
}

impl<'a> Simplifier<'a> {
    fn inputs(self: Rc<Self>, deadline: Deadline) -> impl Iterator<Item = ValidInput> + use<'a> {
        let old_weight = weight(&self.arguments);

        // Listing every value of a large input is slow, so it waits until the other edits are spent.
        let local_edits = once(Rc::clone(&self)).flat_map(|simplifier| {
            simplifier.places().into_iter().flat_map(move |place| simplifier.local_edits(&place))
        });
        let edits = self.global_edits().into_iter().chain(local_edits);
        edits.take_while(move |_| !deadline.is_past()).filter_map(move |edit| {
            let arguments = self.edited(&edit).filter(|edited| weight(edited) < old_weight)?;
            ValidInput::checked(self.model, &arguments, &[])
        })
    }

    /// Lists the edits of whole terms: cuts of lists, the longest first, and then smaller numbers.
    fn global_edits(&self) -> Vec<Simplification> {
        let mut cuts = Vec::new();
        let mut reductions = Vec::new();
        for (id, term) in self.model.terms.iter().enumerate() {
            let Some(value) = self.model.first_value(id, &self.arguments) else { continue };
            let old = value.number();
            if !self.model.is_global(id) {
                if term.kind == TermKind::Integer {
                    reductions.push(Simplification::Halve(id));
                }
            } else if term.kind.has_length() {
                // A fault may need two lengths to be equal, though no line does.
                let mut groups = vec![self.arguments_of_length(old), vec![id]];
                groups.retain(|ids| ids.first() == Some(&id));
                groups.dedup();
                for chunk in chunks(old as usize) {
                    let number = old - chunk.len() as i128;
                    for ids in groups.iter().cloned() {
                        let cut = Simplification::Resize { ids, number, start: chunk.start };
                        cuts.push((chunk.len(), cut));
                    }
                }
            } else {
                for number in self.simpler_numbers(id, old) {
                    // A list that must shrink with this scalar loses the items at its end.
                    reductions.push(Simplification::Resize {
                        ids: vec![id],
                        number,
                        start: usize::MAX,
                    });
                }
            }
        }
        cuts.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        cuts.into_iter().map(|(_, cut)| cut).chain(reductions).collect()
    }

    fn arguments_of_length(&self, length: i128) -> Vec<TermId> {
        let mut ids: Vec<TermId> = (0..self.arguments.len()).collect();
        ids.retain(|id| {
            self.model.terms[*id].kind.has_length() && self.arguments[*id].number() == length
        });
        ids
    }

    /// Lists the edits of one value: cuts if it is a list, and otherwise smaller numbers.
    fn local_edits(&self, place: &Place) -> Vec<Simplification> {
        let path = &place.path;
        if self.model.terms[place.id].kind.has_length() {
            return chunks(place.number as usize)
                .map(|chunk| Simplification::Cut {
                    path: path.clone(),
                    start: chunk.start,
                    count: chunk.len(),
                })
                .collect();
        }
        let numbers = self.simpler_numbers(place.id, place.number);
        numbers.map(|number| Simplification::Set { path: path.clone(), number }).collect()
    }

    /// Lists the values whose numbers vary from item to item, the outermost first.
    fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for (id, value) in self.arguments.iter().enumerate() {
            self.add_places(id, vec![id], value, &mut places);
        }
        places.sort_by_key(|place| place.path.len());
        places
    }

    fn add_places(&self, id: TermId, path: Vec<usize>, value: &TermValue, places: &mut Vec<Place>) {
        for (index, item) in value.items().iter().enumerate() {
            if let Some(inner) = self.model.terms[id].term_at(index) {
                self.add_places(inner, [&path[..], &[index]].concat(), item, places);
            }
        }
        if !self.model.is_global(id) && *value != TermValue::Null {
            places.push(Place { id, path, number: value.number() });
        }
    }

    /// Lists numbers from the allowed one that is nearest to zero up to a neighbour of `number`.
    fn simpler_numbers(&self, id: TermId, number: i128) -> impl Iterator<Item = i128> + use<> {
        let distance = number - self.bounds.0[id].nearest(0);
        let steps = successors(Some(distance), |step| Some(step / 2));
        steps.take_while(|step| *step != 0).map(move |step| number - step)
    }

    /// Returns the arguments after an edit, which may break a constraint. Returns `None` if the
    /// edit cannot be made.
    fn edited(&self, edit: &Simplification) -> Option<Vec<TermValue>> {
        let mut arguments = self.arguments.clone();
        match edit {
            Simplification::Resize { ids, number, start } => {
                let bounds = self.bounds_following(ids, *number)?;
                self.update_all(&mut arguments, &|id, value| fit(value, bounds.0[id], *start));
            }
            Simplification::Halve(halved) => self.update_all(&mut arguments, &|id, value| {
                if id == *halved && *value != TermValue::Null {
                    *value =
                        TermValue::Number(self.bounds.0[id].nearest(value.number() / 2) as i64);
                }
            }),
            Simplification::Cut { path, start, count } => {
                let TermValue::List(items) = value_at(&mut arguments, path)? else { return None };
                items.drain(*start..start + count);
            }
            Simplification::Set { path, number } => {
                *value_at(&mut arguments, path)? = TermValue::Number(*number as i64);
            }
        }
        Some(arguments)
    }

    /// Fixes some terms anew, and keeps every other length and scalar as near as that allows.
    fn bounds_following(&self, changed: &[TermId], number: i128) -> Option<Bounds> {
        let mut bounds = self.bounds.clone();
        for &id in changed {
            bounds.fix_near(self.model, id, number)?;
        }
        for id in self.model.globals() {
            if let Some(value) = self.model.first_value(id, &self.arguments) {
                bounds.fix_near(self.model, id, value.number())?;
            }
        }
        Some(bounds)
    }

    /// Calls `change` on every value of the input with its term, on a list before its items.
    fn update_all(&self, arguments: &mut [TermValue], change: &impl Fn(TermId, &mut TermValue)) {
        for (id, value) in arguments.iter_mut().enumerate() {
            self.update(id, value, change);
        }
    }

    fn update(&self, id: TermId, value: &mut TermValue, change: &impl Fn(TermId, &mut TermValue)) {
        change(id, value);
        let TermValue::List(items) = value else { return };
        for (index, item) in items.iter_mut().enumerate() {
            if let Some(inner) = self.model.terms[id].term_at(index) {
                self.update(inner, item, change);
            }
        }
    }
}

/// Lists the ranges to cut from a list: all of it, its halves, its quarters and so on.
fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(length), |size| Some(size / 2)).take_while(|size| *size > 0);
    sizes.flat_map(move |size| (size..=length).rev().step_by(size).map(move |end| end - size..end))
}

/// Moves a number into an interval, or cuts a list down to it from the item at `start` on.
fn fit(value: &mut TermValue, interval: Interval, start: usize) {
    let number = value.number();
    match value {
        TermValue::Null => {}
        TermValue::Number(old) => *old = interval.nearest(number) as i64,
        TermValue::List(items) if number > interval.high => {
            let kept = interval.high.max(0) as usize;
            let start = start.min(kept);
            let cut = start..start + number as usize - kept;

            // A binary tree's gaps stay, and are not counted.
            let mut index = 0;
            for item in std::mem::take(items) {
                let is_gap = item == TermValue::Null;
                if is_gap || !cut.contains(&index) {
                    items.push(item);
                }
                index += usize::from(!is_gap);
            }
            tree::trim_gaps(items);
        }
        TermValue::List(_) => {}
    }
}

fn value_at<'a>(values: &'a mut [TermValue], path: &[usize]) -> Option<&'a mut TermValue> {
    let (index, rest) = path.split_first()?;
    let value = values.get_mut(*index)?;
    if rest.is_empty() {
        return Some(value);
    }
    let TermValue::List(items) = value else { return None };
    value_at(items, rest)
}
