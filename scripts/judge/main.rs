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

#[allow(dead_code)] // The tool borrows only the reader.
#[path = "../../src/bin/leetcode_1263.rs"]
mod leetcode_1263;

#[allow(dead_code)] // Likewise. It brings `hdu_1254` with it.
#[clippy::msrv = "1.36"] // The oldest compiler tried on Aizu's bundle.
#[path = "../../src/bin/aizu_1218.rs"]
mod aizu_1218;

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
