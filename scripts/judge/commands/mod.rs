//! The commands, a file each. `args` works out which solutions and problems their arguments mean.

mod add;
mod args;
mod bundle;
mod compare;
mod listen;
mod new;
mod run;
mod show;
mod stress;
mod test;

use crate::support::cli::{Arguments, Command, is_help};
use crate::support::status::Status;
use crate::support::terminal::say;
use std::ffi::OsString;

static ALL: [Command; 9] = [
    test::COMMAND,
    run::COMMAND,
    compare::COMMAND,
    stress::COMMAND,
    bundle::COMMAND,
    show::COMMAND,
    add::COMMAND,
    new::COMMAND,
    listen::COMMAND,
];

/// Runs the command that the first argument names, or prints the help that is asked for.
pub fn dispatch(argv: &[OsString]) -> Result<Status, String> {
    match argv {
        [] => return Err(format!("name a command\n{}", overview())),
        [help, name] if help == "help" => say(find(name)?.help),
        [help, ..] if help == "help" || is_help(help) => say(&overview()),
        [version] if version == "--version" => say(concat!("judge ", env!("CARGO_PKG_VERSION"))),
        [name, rest @ ..] if find(name)?.is_asked_for_help(rest) => say(find(name)?.help),
        [name, rest @ ..] => return run_command(find(name)?, rest),
    }
    Ok(Status::Success)
}

fn run_command(command: &Command, argv: &[OsString]) -> Result<Status, String> {
    match Arguments::parse(command, argv) {
        Ok(arguments) => (command.run)(&arguments),
        Err(cause) => {
            let usage = command.help.lines().find(|line| line.starts_with("Usage:"));
            Err(format!("{cause}\n{}", usage.unwrap_or_default()))
        }
    }
}

fn find(name: &OsString) -> Result<&'static Command, String> {
    let command = ALL.iter().find(|command| name == command.name);
    command.ok_or_else(|| format!("no command {name:?}\n{}", overview()))
}

/// Lists the commands, each with the first line of its help.
fn overview() -> String {
    let mut text = "Usage: judge COMMAND [ARGUMENTS]\n\n".to_string();
    for command in &ALL {
        let summary = command.help.lines().next().unwrap_or_default();
        text += &format!("  {:8} {summary}\n", command.name);
    }
    text + "\n`judge COMMAND --help` tells more.\nExample: cargo judge test hdu_1254"
}
