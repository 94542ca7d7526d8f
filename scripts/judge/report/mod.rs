//! Results as people and scripts read them.

mod diff;
pub mod explain;
pub mod record;
pub mod results;
pub mod screen;
