//! The two sides of a dialogue.

/// One of the two programs in a dialogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

impl Side {
    /// Both sides, each at its own `index`.
    pub(super) const BOTH: [Self; 2] = [Self::Solution, Self::Interactor];

    pub fn other(self) -> Self {
        match self {
            Self::Solution => Self::Interactor,
            Self::Interactor => Self::Solution,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Interactor => "interactor",
        }
    }

    /// Returns this side's place in an array that has an item for each.
    pub(super) fn index(self) -> usize {
        self as usize
    }
}
