//! `judge`: runs, compares, stresses and bundles solutions.

// Each folder uses only those below it. The blank lines keep rustfmt from sorting them.

mod commands;

mod bundle;

mod compare;

mod import;

mod stress;

mod report;

mod verdict;

mod inputs;

mod problem;

mod statement;

mod constraints;

mod compile;

mod languages;

mod process;

mod puzzle;

mod support;

use compile::precompiled;
use process::{launcher, scratch};
use std::ffi::OsString;
use support::status::Status;

fn main() {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    // The tool starts copies of itself as helpers, and names the role in the first argument.
    let status = match &arguments[..] {
        [role, rest @ ..] if role == launcher::ARGUMENT => launcher::serve(rest),
        [role, folder] if role == scratch::ARGUMENT => scratch::sweep(folder.as_ref()),
        [role, rest @ ..] if role == precompiled::ARGUMENT => precompiled::build(rest),
        _ => run_command(&arguments),
    };
    status.exit()
}

fn run_command(arguments: &[OsString]) -> Status {
    match commands::dispatch(arguments) {
        Ok(status) => status,
        Err(message) => {
            support::terminal::note(&format!("error: {message}"));
            Status::Error
        }
    }
}
