//! Results as people and scripts read them.

mod diff;
pub mod failure;
pub mod record;
pub mod rerun;
pub mod results;
pub mod screen;
