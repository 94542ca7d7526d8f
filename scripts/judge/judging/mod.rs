//! Runs programs on tasks, and decides their verdicts. Every command judges through here.

pub mod answer;
pub mod batch;
mod checker;
mod judge;
pub mod measure;
mod method;
pub mod reference;
pub mod shrink;
pub mod stress;
pub mod submission;
pub mod suite;
mod verdict;
pub mod workload;

pub use judge::Judge;
pub use verdict::{Outcome, Verdict};
