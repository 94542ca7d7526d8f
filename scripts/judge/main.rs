//! `judge`: runs, compares, stresses and bundles the workspace's solutions.

mod bundle;
mod cargo;
mod cases;
mod cli;
mod commands;
mod diff;
mod escape;
mod files;
mod limits;
mod puzzle;
mod run;
mod terminal;
mod workspace;

#[path = "../../src/bin/input/grids.rs"]
mod grids;
#[allow(clippy::duplicate_mod)] // Each reader brings its own helpers, as it does in a solution.
#[clippy::msrv = "1.70"] // It goes into the bundle for Aizu.
#[path = "../../src/bin/input/rooms.rs"]
mod rooms;

use cli::Status;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let status = match arguments.split_first() {
        Some((first, program)) if first == run::launcher::ARGUMENT => run::launcher::serve(program),
        _ => cli::dispatch(&commands::ALL, &arguments).unwrap_or_else(|message| {
            terminal::note(&format!("error: {message}"));
            Status::Trouble
        }),
    };
    ExitCode::from(status as u8)
}
