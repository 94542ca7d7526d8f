//! `judge stress`: searches generated inputs for a failure, shrinks it and reports it.

mod batch_size;
pub mod coverage;
pub mod panel;
pub mod report;
pub mod search;
pub mod shrink;
