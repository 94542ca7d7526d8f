//! `judge compare`: times solutions on the same inputs, and shows the figures.

pub mod chart;
mod exponent;
pub mod measure;
pub mod plan;
pub mod slowest;
pub mod slowest_report;
pub mod table;
pub mod table_json;
pub mod table_run;
pub mod table_text;
pub mod workload;
