//! Runs programs on cases, and decides their verdicts. Every command judges through here.

pub mod answer;
pub mod batch;
pub mod batch_fault;
mod checker;
mod crash_or_limit;
pub mod doubt;
mod interactor;
pub mod judge;
mod layout;
pub mod outcome;
mod program_io;
pub mod reference;
pub mod suite;
mod testlib;

pub use judge::Judge;
pub use outcome::{Failure, Outcome, RunResult, Verdict};
