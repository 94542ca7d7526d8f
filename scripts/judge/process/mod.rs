//! Runs a program on an input, under limits. Whether its answer is right is not decided here.
//!
//! The tool starts no program itself. It sends a request to a `launcher`, a second process that
//! starts the program, measures it and stops it. `wire` is what the two say. There are three kinds
//! of run: a `Runner` gives a stored input, `run_dialogue` joins a solution to an interactor, and
//! `run_pass_through` lets input and output flow as they come. A `Runner` may take a short cut
//! through a `ForkServer`.

mod capture;
mod client;
mod dialogue;
mod executable;
mod fault;
mod fork_server;
pub mod launcher;
mod limits;
mod meter;
mod named_files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod os;
mod pass_through;
#[cfg(unix)]
mod procfs;
mod runner;
pub mod scratch;
mod usage;
mod wire;

pub use client::Task;
pub use dialogue::{Ending, Line, Party, Side, Transcript, run_dialogue};
pub use executable::{Executable, find_program, own_command};
pub use fault::{Fault, FaultKind, Run};
pub use limits::{Limits, MIB};
pub use named_files::NamedFiles;
pub use pass_through::run_pass_through;
pub use runner::Runner;
pub use usage::Usage;
