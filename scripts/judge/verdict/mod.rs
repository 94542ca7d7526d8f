//! Runs programs on cases, and decides their verdicts. Every command judges through here.

pub mod answer;
mod arbiter;
pub mod batch;
pub mod batch_fault;
mod checker;
mod executor;
mod feed;
mod grader;
mod interactor;
pub mod judge;
mod layout;
pub mod live;
pub mod outcome;
mod reach;
pub mod reference;
pub mod remedy;
pub mod suite;

pub use judge::Judge;
pub use outcome::{Failure, Outcome, RunResult, Verdict};
