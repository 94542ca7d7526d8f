//! Draws the values of an input whose lengths and scalars have been chosen.

use crate::constraints::bounds::{Bounds, INFINITY, Interval};
use crate::constraints::model::{Model, Property, TermId, TermKind};
use crate::constraints::tree::TreeShape;
use crate::constraints::value::TermValue;
use crate::support::random::Random;
use std::collections::HashSet;

/// How often an item is drawn, on average, before its list is left short. The last numbers of a
/// permutation take many draws, and a list of distinct rows can seldom be as long as it may.
const DRAWS_PER_NUMBER: usize = 24;
const DRAWS_PER_ROW: usize = 4;
const SPARE_DRAWS: usize = 100;

/// Where in its interval a number is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// At most `width` from the allowed number that is nearest to `center`.
    Near {
        center: i128,
        width: i128,
    },
    Middle,
    /// At either bound, next to one, or at zero.
    Extremes,
    /// At a power of two or its negative, or next to one. High powers come most often.
    BesidePowerOfTwo,
    Anywhere,
    /// No number comes twice until all have come.
    Distinct,
}

/// The order of the lists whose order is free.
#[derive(Clone, Copy, PartialEq)]
pub enum Sorting {
    AsDrawn,
    Ascending,
    Descending,
    /// Up to the middle, and then down.
    Peak,
    Valley,
}

impl Sorting {
    fn apply(self, items: &mut Vec<TermValue>) {
        match self {
            Self::AsDrawn => {}
            Self::Ascending | Self::Peak => items.sort(),
            Self::Descending | Self::Valley => items.sort_by(|left, right| right.cmp(left)),
        }
        if matches!(self, Self::Peak | Self::Valley) {
            let way_there = items.iter().step_by(2);
            let way_back = items.iter().skip(1).step_by(2).rev();
            *items = way_there.chain(way_back).cloned().collect();
        }
    }
}

/// How the values of one argument are chosen.
#[derive(Clone, Copy)]
pub struct ValueStyle {
    pub spread: Spread,
    pub order: Sorting,
    pub shape: TreeShape,
}

pub struct ValueMaker<'a> {
    model: &'a Model,
    bounds: &'a Bounds,
    random: &'a mut Random,
    style: ValueStyle,
    /// Each term's number in the value last drawn for it, to test inequalities such as `ui < vi`.
    numbers: Vec<i128>,
    /// How many values have been drawn, which `Spread::Distinct` steps by.
    draw_count: i128,
}

impl Spread {
    pub const fn near_least(width: i128) -> Self {
        Self::Near { center: -INFINITY, width }
    }

    pub const fn near_greatest(width: i128) -> Self {
        Self::Near { center: INFINITY, width }
    }

    /// Always draws the allowed number that is nearest to `center`.
    pub const fn at(center: i128) -> Self {
        Self::Near { center, width: 0 }
    }

    /// Draws a number from an interval. `turn` counts the draws so far, and only `Distinct` uses
    /// it.
    pub fn draw(self, interval: Interval, turn: i128, random: &mut Random) -> i128 {
        let Interval { low, high } = interval;
        let count = interval.count().max(1);
        match self {
            Self::Near { center, width } => {
                let center = interval.nearest(center);
                let window = Interval::new(center - width, center + width).intersection(interval);
                Self::Anywhere.draw(window, turn, random)
            }
            Self::Middle => low + count / 2,
            Self::Extremes => {
                interval.nearest([low, low, low + 1, 0, high - 1, high, high][random.below(7)])
            }
            Self::BesidePowerOfTwo => {
                let is_negative = low < 0 && (high <= 0 || random.below(2) == 0);
                let greatest = if is_negative { -low } else { high };
                let powers = (greatest.max(0) + 1).ilog2() as usize + 1;
                let power = 1 << random.below(powers).max(random.below(powers));
                let number = power + [-1, 0, 0, 1][random.below(4)];
                interval.nearest(if is_negative { -number } else { number })
            }
            Self::Anywhere => low + random.below(count.min(usize::MAX as i128) as usize) as i128,
            // Steps of a prime length meet every remainder.
            Self::Distinct => low + turn * 2_654_435_761 % count,
        }
    }

    /// Returns a spread that reaches further by `slack`, for use after some numbers were refused.
    fn widened(self, slack: i128) -> Self {
        match self {
            Self::Near { center, width } => Self::Near { center, width: width + slack },
            _ if slack > 8 => Self::Anywhere,
            _ => self,
        }
    }
}

impl<'a> ValueMaker<'a> {
    /// Makes the arguments, each in its own style. They may still break a constraint, so the caller
    /// must check them.
    pub fn arguments(
        model: &'a Model,
        bounds: &'a Bounds,
        styles: &[ValueStyle],
        random: &'a mut Random,
    ) -> Vec<TermValue> {
        let numbers = bounds.lows();
        let mut maker = Self { model, bounds, random, style: styles[0], numbers, draw_count: 0 };
        let mut arguments = Vec::new();
        for (id, style) in styles.iter().enumerate() {
            maker.style = *style;
            arguments.push(maker.value(id, style.spread));
        }
        arguments
    }

    /// Draws one value of a term: a list, one of the values that a line lists, or a number.
    fn value(&mut self, id: TermId, spread: Spread) -> TermValue {
        let term = &self.model.terms[id];
        let interval = self.bounds.0[id];

        // A field such as `point[0]` keeps to the values that are listed for `point[i]`.
        let every_item = self.model.parent(id).and_then(|list| self.model.terms[list].item);
        let choices = term.choices().or_else(|| self.model.terms[every_item?].choices());
        self.draw_count += 1;

        let value = if term.kind.has_length() && choices.is_none() {
            let length = Spread::Anywhere.draw(interval, 0, self.random);
            TermValue::List(self.list(id, length as usize, spread))
        } else if let Some(choices) = choices
            && (term.kind.has_length() || interval.count() > 1)
        {
            let indices = Interval::new(0, choices.len() as i128 - 1);
            choices[spread.draw(indices, self.draw_count, self.random) as usize].clone()
        } else {
            TermValue::Number(spread.draw(interval, self.draw_count, self.random) as i64)
        };
        self.numbers[id] = value.number();
        value
    }

    /// Draws a list, and arranges it as the style and the constraints ask. A binary tree is
    /// returned in level order.
    fn list(&mut self, id: TermId, length: usize, spread: Spread) -> Vec<TermValue> {
        let term = &self.model.terms[id];
        let mut items = self.items(id, length, spread);

        // The style orders only an outermost list whose positions have no meaning of their own.
        let is_row = self.model.parent(id).is_some();
        if term.fields.is_empty() && !is_row {
            self.style.order.apply(&mut items);
        }
        for requirement in &term.requirements {
            match &requirement.property {
                Property::Ascending(key) => items.sort_by_cached_key(|item| key.of(item)),
                Property::Descending(key) => {
                    items.sort_by_cached_key(|item| std::cmp::Reverse(key.of(item)));
                }
                Property::TreeEdges => self.connect(id, &mut items),
                Property::OneOf(_) | Property::Distinct(_) | Property::Undirected => {}
            }
        }

        if term.kind == TermKind::Tree {
            return self.style.shape.level_order(&items, self.random);
        }
        items
    }

    /// Draws a list's items, each again and more widely until it fits. The list is left short if
    /// too many are refused.
    fn items(&mut self, id: TermId, length: usize, spread: Spread) -> Vec<TermValue> {
        let term = &self.model.terms[id];
        let mut items = Vec::with_capacity(length);
        let mut keys = HashSet::new();
        // These count the items refused as duplicates, and those in a row that broke an inequality.
        let mut repeats = 0;
        let mut misfits = 0;
        let has_rows = term.item.is_some_and(|item| self.model.terms[item].kind.has_length());
        let draws_per_item = if has_rows { DRAWS_PER_ROW } else { DRAWS_PER_NUMBER };
        for _ in 0..draws_per_item * length + SPARE_DRAWS {
            let Some(inner) = term.term_at(items.len()) else { break };
            if items.len() == length {
                break;
            }
            let item = self.value(inner, spread.widened(repeats + misfits * misfits));
            if self.model.broken_inequality(Some(inner), &self.numbers).is_some() {
                misfits += 1;
            } else if term.distinct_key().is_some_and(|key| !keys.insert(key.of(&item))) {
                repeats += 1;
            } else {
                items.push(item);
                misfits = 0;
            }
        }
        items
    }

    /// Makes the edges a tree. Each leads from a parent to a child with a higher label, since
    /// statements that give their edges a direction mostly mean that one. An undirected tree is
    /// then renumbered, flipped and shuffled, unless it is a chain that is to start at the root.
    fn connect(&mut self, id: TermId, edges: &mut [TermValue]) {
        let Some(labels) = self.bounds.node_labels(self.model, id) else { return };
        let is_mixed = self.model.terms[id].has(&Property::Undirected)
            && self.style.shape != TreeShape::LeftChain;
        let mut nodes: Vec<i128> = (labels.low..).take(edges.len() + 1).collect();
        if is_mixed {
            shuffle(&mut nodes, self.random);
        }

        for (index, edge) in edges.iter_mut().enumerate() {
            let child = index + 1;
            let mut ends = [nodes[self.style.shape.parent(child, self.random)], nodes[child]];
            let TermValue::List(fields) = edge else { continue };
            if is_mixed {
                shuffle(&mut ends, self.random);
                if !self.allows_ends(id, ends) {
                    ends.reverse();
                }
            }
            for (field, node) in fields.iter_mut().zip(ends) {
                *field = TermValue::Number(node as i64);
            }
        }
        if is_mixed {
            shuffle(edges, self.random);
        }
    }

    /// Tells whether an edge may have its ends in this order, which a line such as `ui < vi` decides.
    fn allows_ends(&mut self, list: TermId, ends: [i128; 2]) -> bool {
        let Some(row) = self.model.terms[list].item else { return true };
        for (&index, &field) in self.model.terms[row].fields.range(..2) {
            self.numbers[field] = ends[index];
        }
        self.model.broken_inequality(Some(row), &self.numbers).is_none()
    }
}

fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}
