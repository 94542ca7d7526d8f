//! The range that each number of an input can still take, narrowed by interval arithmetic. From
//! `k <= n` and `n <= 9`, narrowing finds `k <= 9`.

use super::model::{
    Expression, Inequality, Key, Model, Operator, Relation, Role, Term, TermId, TermKind,
};
use super::value::TermValue;

/// It stands for no bound, and leaves room to add and subtract without overflow.
pub const INFINITY: i128 = 1 << 100;

/// Inequalities such as `a < b` with `b < a` narrow by one a round, and so need a limit.
const MAX_ROUNDS: usize = 32;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// An interval for the number of each term of a model, indexed by `TermId`.
#[derive(Clone, PartialEq)]
pub struct Bounds(pub Vec<Interval>);

/// The error of narrowing: no numbers within the bounds satisfy the constraint on the line with
/// this index. Either the lines contradict each other, or a number that was fixed breaks this one.
pub struct BrokenLine(pub usize);

impl Interval {
    const ALL: Self = Self { low: -INFINITY, high: INFINITY };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-INFINITY, INFINITY), high: high.clamp(-INFINITY, INFINITY) }
    }

    pub fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn count(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    pub fn nearest(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Makes an end infinite again if it is far beyond 64 bits, as `INFINITY / 2` is.
    fn without_huge_ends(self) -> Self {
        let huge = 1 << 65;
        let low = if self.low < -huge { -INFINITY } else { self.low };
        let high = if self.high > huge { INFINITY } else { self.high };
        Self { low, high }
    }

    /// Returns the least interval that holds all the numbers.
    fn around(numbers: impl IntoIterator<Item = i128>) -> Self {
        let empty = Self { low: INFINITY, high: -INFINITY };
        numbers.into_iter().fold(empty, |so_far, number| {
            Self::new(so_far.low.min(number), so_far.high.max(number))
        })
    }

    /// Returns an interval that holds every result of an operator.
    fn apply(self, operator: Operator, right: Self) -> Self {
        let is_exact = self.count() == 1 && right.count() == 1;
        match operator {
            _ if is_exact => Self::point(operator.apply(self.low, right.low)),
            Operator::Remainder if right.low > 0 => Self::new(0, right.high - 1),
            Operator::Remainder => Self::ALL,
            Operator::Divide if right.low <= 0 => Self::ALL,
            Operator::Power if self.low < 0 => Self::ALL,
            _ => Self::around([
                operator.apply(self.low, right.low),
                operator.apply(self.low, right.high),
                operator.apply(self.high, right.low),
                operator.apply(self.high, right.high),
            ]),
        }
    }

    /// Returns the range of one factor, given that `self` is the range of the product and `other`
    /// that of the other factor. Neither factor is negative.
    fn factor(self, other: Self) -> Self {
        let low = if other.high > 0 { (self.low + other.high - 1) / other.high } else { 0 };
        let high =
            if other.low > 0 && self.high < INFINITY { self.high / other.low } else { INFINITY };
        Self::new(low, high)
    }

    /// Works an operator backwards. Given that its result lies in `self`, returns ranges for its
    /// left and right operand, which so far lay in `left` and `right`.
    fn operands(self, operator: Operator, left: Self, right: Self) -> [Self; 2] {
        let is_natural = left.low >= 0 && right.low >= 0;
        match operator {
            Operator::Add => {
                [self.apply(Operator::Subtract, right), self.apply(Operator::Subtract, left)]
            }
            Operator::Subtract => {
                [self.apply(Operator::Add, right), left.apply(Operator::Subtract, self)]
            }
            Operator::Multiply if is_natural => [self.factor(right), self.factor(left)],
            Operator::Divide if is_natural && right.low > 0 => {
                let high = (self.high + 1).saturating_mul(right.high).saturating_sub(1);
                [Self::new(self.low.saturating_mul(right.low), high), right]
            }
            Operator::Min => [Self::new(self.low, INFINITY); 2],
            Operator::Max => [Self::new(-INFINITY, self.high); 2],
            _ => [left, right],
        }
    }

    /// Returns what a term's type and its listed values allow, before any inequality.
    fn of_term(term: &Term) -> Self {
        match (term.choices(), term.kind) {
            (Some(choices), _) => Self::around(choices.iter().map(TermValue::number)),
            (None, TermKind::Boolean) => Self::new(0, 1),
            (None, kind) if kind.has_length() => Self::new(0, INFINITY),
            (None, _) => Self::ALL,
        }
    }
}

impl Bounds {
    /// Returns the bounds that hold before any inequality.
    pub fn widest(model: &Model) -> Self {
        Self(model.terms.iter().map(Interval::of_term).collect())
    }

    pub fn lows(&self) -> Vec<i128> {
        self.0.iter().map(|interval| interval.low).collect()
    }

    /// Narrows every interval by what the inequalities and the other intervals imply.
    pub fn narrow(&mut self, model: &Model) -> Result<(), BrokenLine> {
        for _ in 0..MAX_ROUNDS {
            let before = self.clone();
            for inequality in &model.inequalities {
                // What is said of the items of an empty list holds, however impossible it is.
                let list = inequality.scope.and_then(|item| model.parent(item));
                if !self.impose(inequality) && list.is_none_or(|list| self.0[list].high > 0) {
                    return Err(BrokenLine(inequality.line));
                }
            }
            for id in 0..model.terms.len() {
                self.narrow_by_items(model, id)?;
            }
            if *self == before {
                break;
            }
        }
        Ok(())
    }

    /// Narrows a term's interval to one number, and the other intervals to suit. That number is
    /// `target`, or else as near to it as a short search finds room. Returns `None`, and changes
    /// nothing, if it finds none.
    pub fn fix_near(&mut self, model: &Model, id: TermId, target: i128) -> Option<()> {
        let interval = self.0[id];
        if interval.count() == 1 {
            return Some(());
        }

        // Small steps meet a rule such as `n % 3 == 0`. Long steps and halving get away from
        // numbers that leave the other terms no room.
        let steps = (1..10).chain((4..64).map(|power| 1 << power));
        let nearest = interval.nearest(target);
        let neighbours = steps.flat_map(|step| [nearest - step, nearest + step]);
        let fractions = (1..64).map(|power| nearest >> power);
        for number in [nearest].into_iter().chain(neighbours).chain(fractions) {
            if interval.nearest(number) != number {
                continue;
            }
            let mut tried = self.clone();
            tried.0[id] = Interval::point(number);
            if tried.narrow(model).is_ok() {
                *self = tried;
                return Some(());
            }
        }
        None
    }

    /// Returns the range of the node numbers in a list of edges, whose rows start with their two
    /// ends.
    pub fn node_labels(&self, model: &Model, list: TermId) -> Option<Interval> {
        let edge = &model.terms[model.terms[list].item?];
        let from = self.0[edge.term_at(0)?];
        let to = self.0[edge.term_at(1)?];
        Some(Interval::new(from.low.min(to.low), from.high.max(to.high)))
    }

    /// Applies two rules that no inequality states: `point[0]` lies within the bounds of
    /// `point[i]`, and a list of distinct numbers is no longer than there are numbers to choose
    /// from.
    fn narrow_by_items(&mut self, model: &Model, id: TermId) -> Result<(), BrokenLine> {
        let term = &model.terms[id];
        if let Role::Field(list, _) = term.role
            && let Some(item) = model.terms[list].item
        {
            self.0[id] = self.0[id].intersection(self.0[item]);
        }

        if let (Some(Key::Whole), Some(item)) = (term.distinct_key(), term.item)
            && !model.terms[item].kind.has_length()
        {
            let count = match model.terms[item].choices() {
                Some(choices) => choices.len() as i128,
                None => self.0[item].count(),
            };
            if count < self.0[id].low {
                return Err(BrokenLine(term.requirements[0].line));
            }
            self.0[id].high = self.0[id].high.min(count);
        }
        Ok(())
    }

    /// Narrows the terms of an inequality. Returns whether it can still hold.
    fn impose(&mut self, inequality: &Inequality) -> bool {
        let left = self.interval(&inequality.left);
        let right = self.interval(&inequality.right);

        // This is the range in which `right - left` must lie.
        let gap = match inequality.relation {
            Relation::Less => Interval::new(1, INFINITY),
            Relation::AtMost => Interval::new(0, INFINITY),
            Relation::Equal => Interval::point(0),
            Relation::NotEqual => return left.count() > 1 || left != right,
        };
        let [new_right, new_left] = gap.operands(Operator::Subtract, right, left);
        self.confine(&inequality.left, new_left) && self.confine(&inequality.right, new_right)
    }

    /// Returns an interval that holds every value of an expression.
    fn interval(&self, expression: &Expression) -> Interval {
        match expression {
            Expression::Constant(constant) => Interval::point(*constant),
            Expression::Term(id) => self.0[*id],
            Expression::Binary(operator, left, right) => {
                self.interval(left).apply(*operator, self.interval(right))
            }
        }
    }

    /// Narrows the terms of an expression so that it lies in an interval. Returns whether it can.
    fn confine(&mut self, expression: &Expression, allowed: Interval) -> bool {
        let before = self.interval(expression);
        let after = before.intersection(allowed.without_huge_ends());
        if after.count() == 0 {
            return false;
        }
        match expression {
            Expression::Term(id) => self.0[*id] = after,
            Expression::Binary(operator, left, right) if after != before => {
                let [new_left, new_right] =
                    after.operands(*operator, self.interval(left), self.interval(right));
                return self.confine(left, new_left) && self.confine(right, new_right);
            }
            _ => {}
        }
        true
    }
}
