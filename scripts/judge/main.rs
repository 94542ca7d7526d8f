//! `judge`: runs, compares, stresses and bundles solutions.

// Each folder uses only those below it.

mod commands;

mod report;

mod judging;

mod problem;

#[clippy::msrv = "1.89"] // For file locks. Only solvers must suit a judge's compiler.
mod compile;

mod languages;

mod run;

mod puzzle;

mod support;

use support::status::Status;

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let status = match &arguments[..] {
        [role, words @ ..] if role == run::launcher::ARGUMENT => run::launcher::serve(words),
        [role, folder] if role == run::scratch::ARGUMENT => run::scratch::sweep(folder.as_ref()),
        [role, words @ ..] if role == compile::prelude::ARGUMENT => compile::prelude::build(words),
        _ => commands::dispatch(&arguments).unwrap_or_else(|message| {
            support::terminal::note(&format!("error: {message}"));
            Status::Trouble
        }),
    };
    status.exit()
}
