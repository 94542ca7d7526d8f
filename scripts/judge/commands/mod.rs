//! One module a command: arguments in, a report out.

mod add;
mod bundle;
mod choose;
mod compare;
mod new;
mod run;
mod show;
mod stress;
mod test;

use crate::support::cli::{Arguments, Command};
use crate::support::status::Status;
use crate::support::terminal::say;
use std::ffi::OsString;

const ALL: [Command; 8] = [
    test::COMMAND,
    run::COMMAND,
    compare::COMMAND,
    stress::COMMAND,
    bundle::COMMAND,
    show::COMMAND,
    add::COMMAND,
    new::COMMAND,
];

pub fn dispatch(arguments: &[OsString]) -> Result<Status, String> {
    let asks_for_help = |word: &OsString| word == "--help" || word == "-h";
    let summary =
        |c: &Command| format!("  {:8} {}\n", c.name, c.help.lines().next().unwrap_or_default());
    let overview = format!(
        "Usage: judge COMMAND [ARGUMENTS]\n\n{}\n\
         `judge COMMAND --help` tells more.\nExample: cargo judge test hdu_1254",
        ALL.iter().map(summary).collect::<String>()
    );
    let find = |name: &OsString| {
        let command = ALL.iter().find(|command| name == command.name);
        command.ok_or_else(|| format!("no command {name:?}\n{overview}"))
    };
    match arguments {
        [] => return Err(format!("name a command\n{overview}")),
        [help, name] if help == "help" => say(find(name)?.help),
        [help, ..] if help == "help" || asks_for_help(help) => say(&overview),
        [version] if version == "--version" => say(concat!("judge ", env!("CARGO_PKG_VERSION"))),
        [name, rest @ ..] if rest.iter().any(asks_for_help) => say(find(name)?.help),
        [name, rest @ ..] => {
            let command = find(name)?;
            let usage = command.help.lines().find(|line| line.starts_with("Usage:"));
            let arguments = Arguments::parse(command, rest)
                .map_err(|cause| format!("{cause}\n{}", usage.unwrap_or_default()))?;
            return (command.run)(&arguments);
        }
    }
    Ok(Status::Fine)
}
