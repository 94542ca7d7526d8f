//! Decides which inputs to make: their lengths, their scalars and the style of their values.
//!
//! The lengths are fixed first, each by narrowing its bounds to one number, then the scalars, and
//! then the items are drawn. Any step may find no room, and then returns `None`.

use super::ValidInput;
use super::values::{Sorting, Spread, ValueMaker, ValueStyle};
use crate::constraints::Constraints;
use crate::constraints::bounds::{Bounds, INFINITY, Interval};
use crate::constraints::model::{Model, Property, TermId, TermKind};
use crate::constraints::tree::TreeShape;
use crate::support::random::Random;
use std::cmp::Reverse;

/// The most numbers and characters in an input. A site's own tests hold no more, whatever its
/// constraints allow, so a solution that is slow beyond this is not known to be too slow.
const MAX_ITEMS: i128 = 2_000_000;

const SMALL_ATTEMPTS: usize = 20;
const LARGE_ATTEMPTS: usize = 4;

/// Which length grows where lengths compete, as in `m * n <= 10^5`.
#[derive(Clone, Copy)]
enum Priority {
    /// They grow together.
    Even,
    /// The one that can be longest goes first, and the others take what is left.
    Longest,
    /// The one with the lowest upper bound goes first.
    Shortest,
}

/// One kind of large input.
struct Pattern {
    /// Where in their range the items of lists and strings lie.
    items: Spread,
    order: Sorting,
    shape: TreeShape,
    /// Where in their range the scalar arguments lie.
    scalars: Spread,
    /// It replaces `scalars` for the first of them, so that `low` and `high` can lie far apart.
    first_scalar: Option<Spread>,
    priority: Priority,
}

const LEAST: Spread = Spread::near_least(0);
const GREATEST: Spread = Spread::near_greatest(0);
const TWO_LEAST: Spread = Spread::near_least(1);

/// Random items in no order, with the greatest scalars. Other patterns say how they differ from it.
const RANDOM: Pattern = Pattern {
    items: Spread::Anywhere,
    order: Sorting::AsDrawn,
    shape: TreeShape::Random,
    scalars: GREATEST,
    first_scalar: None,
    priority: Priority::Even,
};

/// The patterns of the largest inputs, with the likeliest to be slow first.
const PATTERNS: [Pattern; 12] = [
    RANDOM,
    Pattern { items: GREATEST, shape: TreeShape::LeftChain, ..RANDOM },
    Pattern {
        items: Spread::Distinct,
        order: Sorting::Ascending,
        shape: TreeShape::RightChain,
        scalars: Spread::Middle,
        ..RANDOM
    },
    Pattern {
        items: Spread::Distinct,
        order: Sorting::Descending,
        shape: TreeShape::LeftChain,
        ..RANDOM
    },
    Pattern { items: LEAST, shape: TreeShape::Shallow, scalars: Spread::Middle, ..RANDOM },
    Pattern { items: Spread::Distinct, scalars: LEAST, ..RANDOM },
    Pattern { items: LEAST, priority: Priority::Longest, ..RANDOM },
    Pattern { items: GREATEST, scalars: LEAST, priority: Priority::Shortest, ..RANDOM },
    Pattern { items: TWO_LEAST, first_scalar: Some(LEAST), ..RANDOM },
    Pattern { scalars: LEAST, first_scalar: Some(GREATEST), ..RANDOM },
    Pattern { items: Spread::Distinct, order: Sorting::Peak, ..RANDOM },
    Pattern { items: Spread::Distinct, order: Sorting::Valley, ..RANDOM },
];

pub const LARGEST_INPUTS: usize = PATTERNS.len();

impl Pattern {
    fn styles(&self, model: &Model) -> Vec<ValueStyle> {
        let arguments = &model.terms[..model.argument_count];
        let first_scalar_id = arguments.iter().position(|argument| !argument.kind.has_length());

        let mut styles = Vec::new();
        for (id, argument) in arguments.iter().enumerate() {
            let spread = match self.first_scalar {
                _ if argument.kind.has_length() => self.items,
                Some(spread) if first_scalar_id == Some(id) => spread,
                _ => self.scalars,
            };
            styles.push(ValueStyle { spread, order: self.order, shape: self.shape });
        }
        styles
    }

    /// Says in a few words what the pattern makes of a model's lists.
    fn remarks(&self, model: &Model) -> Vec<&'static str> {
        let terms = &model.terms;
        if !terms.iter().any(|term| term.kind.has_length()) {
            return Vec::new();
        }
        let has_edges = terms.iter().any(|term| term.has(&Property::TreeEdges));
        let must_differ = has_edges || terms.iter().any(|term| term.distinct_key().is_some());
        let mut remarks = vec![match (self.order, self.items) {
            (Sorting::Ascending, _) => "ascending",
            (Sorting::Descending, _) => "descending",
            (Sorting::Peak, _) => "a peak",
            (Sorting::Valley, _) => "a valley",
            (_, LEAST) if must_differ => "least values",
            (_, GREATEST) if must_differ => "greatest values",
            (_, LEAST) => "all equal and least",
            (_, GREATEST) => "all equal",
            (_, TWO_LEAST) => "few values",
            (_, Spread::Distinct) => "mostly distinct",
            _ => "random",
        }];

        let has_tree = has_edges || terms.iter().any(|term| term.kind == TermKind::Tree);
        if has_tree && matches!(self.shape, TreeShape::LeftChain | TreeShape::RightChain) {
            remarks.push("a chain");
        }
        remarks
    }
}

/// Lists the terms whose length can vary, with the one that can be longest first.
pub fn varying_lengths(model: &Model, bounds: &Bounds) -> Vec<TermId> {
    let mut lengths: Vec<TermId> = (0..model.terms.len()).collect();
    lengths.retain(|id| {
        let term = &model.terms[*id];
        let can_vary = bounds.0[*id].count() > 1 && bounds.0[*id].high < INFINITY;
        term.kind.has_length() && term.choices().is_none() && can_vary
    });
    lengths.sort_by_key(|id| Reverse(bounds.0[*id].high));
    lengths
}

impl Constraints {
    /// Refuses constraints whose inputs are all too large to make, or that allow none.
    pub fn check_sizes(&self) -> Result<(), String> {
        let shortest = self.long_lengths(0, Priority::Even);
        if shortest.is_some_and(|bounds| self.item_count(&bounds) > MAX_ITEMS) {
            return Err(format!(
                "even the smallest input would hold more than {MAX_ITEMS} values:\n\
                 allow shorter lengths, or write a `gen` file"
            ));
        }
        if !(1..=3).any(|size| self.small(size as u64, size * size).is_some()) {
            return Err("no input was found that satisfies every line:\n\
                        correct the lines that contradict each other, or write a `gen` file"
                .to_string());
        }
        Ok(())
    }

    /// Makes a random input whose lengths are at most `size`, or the least that are allowed. Most
    /// have only values near zero. It tries again if an attempt breaks a constraint, and
    /// with half the size if one holds too many items.
    pub fn small(&self, seed: u64, size: usize) -> Option<ValidInput> {
        let random = &mut Random(seed);
        let mut size = size.max(1);
        for _ in 0..SMALL_ATTEMPTS {
            let Some(bounds) = self.small_lengths(size, random) else { continue };
            if self.item_count(&bounds) > MAX_ITEMS {
                size = size.div_ceil(2);
                continue;
            }
            // Where no length varies, the inputs near zero soon run out.
            let is_extreme = random.below(if self.lengths.is_empty() { 2 } else { 4 }) == 0;
            let styles: Vec<ValueStyle> = (0..self.model.argument_count)
                .map(|_| small_style(size, is_extreme, random))
                .collect();
            if let Some(input) = self.fill(bounds, &styles, &[], random) {
                return Some(input);
            }
        }
        None
    }

    /// Makes the input of the pattern with this number, as long as the constraints and `MAX_ITEMS`
    /// allow. Two patterns may give the same input.
    pub fn largest(&self, seed: u64, number: usize) -> Option<ValidInput> {
        let random = &mut Random(seed.wrapping_add(number as u64));
        let pattern = &PATTERNS[number];
        let styles = pattern.styles(&self.model);
        let remarks = pattern.remarks(&self.model);
        let mut limit = INFINITY;
        for _ in 0..LARGE_ATTEMPTS {
            let bounds = self.affordable_lengths(limit, pattern.priority)?;
            // If no items are found for these lengths, the next attempt is half as long.
            limit = self.longest(&bounds) / 2;
            if let Some(input) = self.fill(bounds, &styles, &remarks, random) {
                return Some(input);
            }
        }
        None
    }

    /// Makes a random input whose greatest length is `length`, to see how a solution's time grows.
    /// Where no length can vary, the greatest scalar is `length` instead.
    pub fn of_length(&self, seed: u64, length: usize) -> Option<ValidInput> {
        let random = &mut Random(seed);
        let wanted = length as i128;
        let bounds = self.long_lengths(wanted, Priority::Longest)?;

        // A scalar beside a list is mostly a window's width or a count of items. Half the length
        // grows with the input, and avoids both ends, where there is often little to do.
        let scalar = if self.lengths.is_empty() { wanted } else { wanted / 2 };
        let pattern = Pattern { scalars: Spread::at(scalar), ..RANDOM };
        let styles = pattern.styles(&self.model);

        // The scalars are fixed ahead of `fill`, since `longest` may have to measure one of them.
        // `fill` then leaves them as they are.
        let bounds = self.fix_scalars(bounds, &styles, random)?;
        if self.longest(&bounds) != wanted || self.item_count(&bounds) > MAX_ITEMS {
            return None;
        }

        let input = self.fill(bounds, &styles, &pattern.remarks(&self.model), random)?;
        // A list comes out short if too few items were found that fit.
        if self.lengths.is_empty() || input.length >= length { Some(input) } else { None }
    }

    /// Returns the greatest `length` to ask `of_length` for, or 0 if no lengths can be fixed.
    pub fn greatest_length(&self) -> usize {
        let bounds = self.affordable_lengths(INFINITY, Priority::Longest);
        bounds.map_or(0, |bounds| self.longest(&bounds).max(0) as usize)
    }

    /// Returns the greatest length that varies or, where none does, the greatest scalar.
    fn longest(&self, bounds: &Bounds) -> i128 {
        let mut ids = self.lengths.clone();
        if ids.is_empty() {
            ids.extend(0..self.model.argument_count);
            ids.retain(|id| !self.model.terms[*id].kind.has_length());
        }
        ids.iter().map(|id| bounds.0[*id].high).max().unwrap_or(0)
    }

    /// Counts the numbers and characters in the longest input that the bounds allow.
    fn item_count(&self, bounds: &Bounds) -> i128 {
        let counts = (0..self.model.argument_count).map(|id| self.item_count_of(id, bounds));
        counts.fold(0, i128::saturating_add)
    }

    /// Counts the numbers and characters in one value of a term, at its longest.
    fn item_count_of(&self, id: TermId, bounds: &Bounds) -> i128 {
        // The first item stands for all. A term that has none is a single number or character.
        match self.model.terms[id].term_at(0) {
            Some(item) => bounds.0[id].high.saturating_mul(self.item_count_of(item, bounds).max(1)),
            None => 1,
        }
    }

    /// Returns bounds in which each length is `size` or a random smaller one, as far as the
    /// constraints allow.
    fn small_lengths(&self, size: usize, random: &mut Random) -> Option<Bounds> {
        let mut bounds = self.bounds.clone();

        // The length that is fixed first has the most room, so each gets its turn to be first.
        let first = random.below(self.lengths.len().max(1));
        for &id in self.lengths[first..].iter().chain(&self.lengths[..first]) {
            if self.model.is_global(id) {
                let length = if random.below(2) == 0 { size } else { random.below(size + 1) };
                bounds.fix_near(&self.model, id, length as i128)?;
            }
        }

        // A length that differs from item to item, as of a list's words, only gets an upper bound.
        for &id in &self.lengths {
            bounds.0[id].high = bounds.0[id].nearest(size as i128);
        }
        Some(bounds)
    }

    /// Fixes the lengths as `long_lengths` does, but lowers `limit` until the input holds no more
    /// than `MAX_ITEMS`.
    fn affordable_lengths(&self, mut limit: i128, priority: Priority) -> Option<Bounds> {
        loop {
            let bounds = self.long_lengths(limit, priority)?;
            if self.item_count(&bounds) <= MAX_ITEMS || limit <= 1 {
                return Some(bounds);
            }
            limit = limit.min(self.longest(&bounds)) * 3 / 4;
        }
    }

    /// Fixes each length as near to `limit` as it can be.
    fn long_lengths(&self, limit: i128, priority: Priority) -> Option<Bounds> {
        let mut bounds = self.bounds.clone();
        let mut lengths = self.lengths.clone();
        match priority {
            Priority::Even => bounds = self.evenly_long(limit),
            Priority::Longest => {}
            Priority::Shortest => lengths.reverse(),
        }
        for id in lengths {
            bounds.fix_near(&self.model, id, limit)?;
        }
        Some(bounds)
    }

    /// Gives every length the same lower bound, about as high as the constraints and `limit` allow.
    /// So under `m * n <= 10^4` both come near 100, and neither can crowd out the other.
    fn evenly_long(&self, limit: i128) -> Bounds {
        let mut floor = limit.min(self.longest(&self.bounds));
        while floor > 1 {
            let mut bounds = self.bounds.clone();
            for &id in &self.lengths {
                bounds.0[id] = Interval::new(bounds.0[id].nearest(floor), bounds.0[id].high);
            }
            if bounds.narrow(&self.model).is_ok() {
                return bounds;
            }
            floor = floor * 3 / 4;
        }
        self.bounds.clone()
    }

    /// Fixes each scalar that an input has just one of, such as `k` but not `nums[i]`, near a
    /// number that its style draws. `styles` has one style for each argument.
    fn fix_scalars(
        &self,
        mut bounds: Bounds,
        styles: &[ValueStyle],
        random: &mut Random,
    ) -> Option<Bounds> {
        for id in self.model.globals() {
            let term = &self.model.terms[id];
            if term.kind.has_length() {
                continue;
            }

            // A field such as `point[0]` takes the style of its list. Only arguments have a style,
            // so anything else, such as a variable, borrows that of the first.
            let owner = self.model.parent(id).unwrap_or(id);
            let style = styles.get(owner).unwrap_or(&styles[0]);
            let mut target = style.spread.draw(bounds.0[id], 0, random);
            if let Some(choices) = term.choices() {
                target = choices.iter().min_by_key(|it| (it.number() - target).abs())?.number();
            }
            bounds.fix_near(&self.model, id, target)?;
        }
        Some(bounds)
    }

    /// Finishes an input whose lengths have been chosen in `bounds`: fixes its scalars, draws its
    /// items and checks it against the model. `remarks` go into its description.
    fn fill(
        &self,
        bounds: Bounds,
        styles: &[ValueStyle],
        remarks: &[&str],
        random: &mut Random,
    ) -> Option<ValidInput> {
        let bounds = self.fix_scalars(bounds, styles, random)?;
        let arguments = ValueMaker::arguments(&self.model, &bounds, styles, random);
        ValidInput::checked(&self.model, &arguments, remarks)
    }
}

/// Draws the style of one argument of a small input. Its values lie near zero, so that a brute can
/// answer, unless the input is extreme.
fn small_style(size: usize, is_extreme: bool, random: &mut Random) -> ValueStyle {
    let width = [1, 2, 4, 8, size, 2 * size + 10, 4 * size + 20][random.below(7)] as i128;
    let spreads = [
        Spread::Near { center: 0, width },
        Spread::near_least(width - 1),
        Spread::near_greatest(width - 1),
        Spread::Near { center: 0, width: 1 << random.below(32) },
        Spread::Extremes,
        // This has a double share, since a fault may show at just one of some thirty powers.
        Spread::BesidePowerOfTwo,
        Spread::BesidePowerOfTwo,
        Spread::Anywhere,
    ];
    let spread = if is_extreme { spreads[random.below(spreads.len())] } else { spreads[0] };
    let order = match random.below(10) {
        0 => Sorting::Ascending,
        1 => Sorting::Descending,
        _ => Sorting::AsDrawn,
    };
    let shape = match random.below(10) {
        0 => TreeShape::LeftChain,
        1 => TreeShape::RightChain,
        2 => TreeShape::Shallow,
        _ => TreeShape::Random,
    };
    ValueStyle { spread, order, shape }
}
