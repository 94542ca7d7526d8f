//! Turns a source file into the one text that a judge takes.

pub mod inline;
pub mod leetcode;
pub mod proconio;
