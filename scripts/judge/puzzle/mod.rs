//! All that the tool knows about pushing boxes. Nothing here builds or runs a program.

pub mod board;
pub mod draw;
pub mod format;
pub mod generate;
pub mod oracle;
pub mod route;
pub mod shrink;
pub mod svg;

#[path = "../../../src/bin/input/grids.rs"]
mod grids;
#[allow(clippy::duplicate_mod)] // Each reader brings its own helpers, as it does in a solution.
#[clippy::msrv = "1.79"] // It goes into the bundle for Aizu.
#[path = "../../../src/bin/input/rooms.rs"]
mod rooms;
