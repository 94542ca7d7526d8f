//! Turns a source file into the one text that a judge takes, and builds that text alone.

pub mod compile;
pub mod inline;
pub mod leetcode;
pub mod proconio;
mod scan;
