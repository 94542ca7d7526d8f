//! Arithmetic on the numbers of an input.

/// The index of a term in its model.
pub type TermId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// One side of an inequality, such as `2 * nums.length - 1`.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(i128),
    /// A term's value or, if it is a list or a string, its length.
    Term(TermId),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

impl Operator {
    /// Calculates the result, which saturates. Division by zero gives zero.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Power => left.saturating_pow(right.clamp(0, 128) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Expression {
    /// Joins two expressions. Two constants become one.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Constant(left), Self::Constant(right)) => {
                Self::Constant(operator.apply(*left, *right))
            }
            _ => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    /// Calculates the value, given the number of each term.
    pub fn evaluate(&self, numbers: &[i128]) -> i128 {
        match self {
            Self::Constant(constant) => *constant,
            Self::Term(id) => numbers[*id],
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(numbers), right.evaluate(numbers))
            }
        }
    }

    pub fn terms(&self) -> Vec<TermId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Term(id) => vec![*id],
            Self::Binary(_, left, right) => [left.terms(), right.terms()].concat(),
        }
    }
}
