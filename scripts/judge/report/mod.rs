//! Results as people and scripts read them.

pub mod chart;
mod diff;
pub mod explain;
mod fit;
pub mod record;
pub mod results;
pub mod screen;
pub mod table;
pub mod table_json;
pub mod table_text;
