//! One `key = value`, as it is written. What a key means is not known here.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub value: String,
    /// The sentence of a statement by which more may be right than the value allows.
    pub doubt: Option<String>,
}

impl Setting {
    pub fn new(key: &str, value: impl Display) -> Self {
        Self { key: key.into(), value: value.to_string(), doubt: None }
    }
}

/// Writes the key and the value, without any doubt.
impl Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.value.is_empty() {
            return out.write_str(&self.key);
        }
        write!(out, "{} = {}", self.key, self.value)
    }
}
