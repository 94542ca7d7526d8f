//! `judge`: runs, compares, stresses and bundles solutions.

#[clippy::msrv = "1.89"] // For file locks. Only solvers must suit a judge's compiler.
mod build;
mod bundle;
mod cases;
mod cli;
mod commands;
mod escape;
mod files;
mod json;
mod limits;
mod number;
mod problem;
mod puzzle;
mod run;
mod scratch;
mod sites;
mod status;
mod terminal;
mod verdict;
mod workspace;

#[path = "../../src/bin/input/grids.rs"]
mod grids;
#[allow(clippy::duplicate_mod)] // Each reader brings its own helpers, as it does in a solution.
#[clippy::msrv = "1.79"] // It goes into the bundle for Aizu.
#[path = "../../src/bin/input/rooms.rs"]
mod rooms;

use status::Status;

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let status = match &arguments[..] {
        [role, program @ ..] if role == run::launcher::ARGUMENT => run::launcher::serve(program),
        [role, folder] if role == scratch::ARGUMENT => scratch::sweep(folder.as_ref()),
        _ => commands::dispatch(&arguments).unwrap_or_else(|message| {
            terminal::note(&format!("error: {message}"));
            Status::Trouble
        }),
    };
    status.exit()
}
