//! An argument's value, in the one form that is generated, checked and shrunk.

use crate::support::json;

/// A number or a list. A string is a list of its characters' codes, and a boolean is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TermValue {
    Number(i64),
    /// A gap in the level order of a binary tree.
    Null,
    List(Vec<TermValue>),
}

impl TermValue {
    /// Converts JSON. Returns `None` if it holds a fraction or an object.
    pub fn from_json(value: &json::Value) -> Option<Self> {
        match value {
            json::Value::Atom("null") => Some(Self::Null),
            json::Value::Atom("false") => Some(Self::Number(0)),
            json::Value::Atom("true") => Some(Self::Number(1)),
            json::Value::Atom(number) => number.parse().ok().map(Self::Number),
            json::Value::Text(text) => Some(Self::from_text(text)),
            json::Value::List(items) => {
                items.iter().map(Self::from_json).collect::<Option<_>>().map(Self::List)
            }
            json::Value::Object(_) => None,
        }
    }

    pub fn from_text(text: &str) -> Self {
        Self::List(text.chars().map(|letter| Self::Number(letter as i64)).collect())
    }

    /// Returns a list's items. Any other value has none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// Returns the number that constraints speak of: the value itself, or a list's length.
    pub fn number(&self) -> i128 {
        match self {
            Self::Number(number) => i128::from(*number),
            _ => self.items().iter().filter(|item| **item != Self::Null).count() as i128,
        }
    }

    /// Returns the length of the longest list in the value, at any depth.
    pub fn greatest_length(&self) -> usize {
        match self {
            Self::List(items) => {
                items.iter().map(Self::greatest_length).fold(self.number() as usize, usize::max)
            }
            _ => 0,
        }
    }
}
