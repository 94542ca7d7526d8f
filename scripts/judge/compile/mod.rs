//! Runs the compiler as a language's plan says, and caches the result. It knows no problem.

mod builder;
mod cache;
mod compiler;
mod header_search;
pub mod precompiled;
mod program;

pub use builder::Builder;
pub use compiler::BuildError;
pub use program::Program;
