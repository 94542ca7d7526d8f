//! All that the tool knows about pushing boxes. Nothing here builds or runs a program.

pub mod board;
pub mod draw;
pub mod format;
pub mod generate;
pub mod oracle;
pub mod route;
pub mod shrink;
pub mod svg;
