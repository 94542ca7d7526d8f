//! `judge add` and `judge listen`: saves pasted or posted cases and settings in a problem's folder.

pub mod companion;
pub mod duplicates;
pub mod http;
pub mod page_address;
mod posted_limits;
pub mod save;
pub mod stdin;
