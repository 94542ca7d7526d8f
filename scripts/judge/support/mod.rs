//! Plumbing that knows nothing of judging.

pub mod cli;
pub mod deadline;
pub mod escape;
pub mod files;
pub mod json;
pub mod key_value;
pub mod own_file;
pub mod parallel;
pub mod prose;
pub mod random;
pub mod status;
pub mod terminal;
pub mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Hashes `value`. The result is the same in every run of one build of the tool.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
