//! `judge stress`: searches generated inputs for a failure, shrinks it and reports it.

pub mod coverage;
pub mod report;
pub mod search;
pub mod shrink;
