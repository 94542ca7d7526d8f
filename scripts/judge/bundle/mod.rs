//! `judge bundle`: makes the one text that a site takes, and checks it by that site's rules.

pub mod check;
pub mod leetcode;
pub mod text;
