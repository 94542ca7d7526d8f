//! Starts copies of the tool as helper processes.

use super::os;
use std::io;
use std::process::{Command, Stdio};

/// Returns the command that starts the tool again, with `role` as its first argument. Ctrl-C does
/// not reach the helper. Its stdin is a pipe that closes when the tool ends, however that happens.
pub fn own_helper(role: &str) -> io::Result<Command> {
    let mut command = Command::new(os::own_program()?);
    os::own_group(&mut command).arg(role).stdin(Stdio::piped());
    Ok(command)
}
