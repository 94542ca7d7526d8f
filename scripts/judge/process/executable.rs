//! How to start a program, and where to find it.

use super::{os, wire};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A command line, with the surroundings that it is to run in.
#[derive(Clone, Default)]
pub struct Executable {
    pub argv: Vec<OsString>,
    /// This command line starts a `ForkServer` for the program. It is empty if there is none.
    pub fork_server: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Whether it is kept from the user's own variables, as it would be on a site.
    pub has_bare_environment: bool,
    /// Each run gets an empty working folder inside this one. With `None`, the program runs in the
    /// tool's current folder.
    pub home: Option<PathBuf>,
}

impl Executable {
    /// Makes an executable of a shell command. A command that needs nothing of the shell runs
    /// without it, since the shell's time and memory would count.
    pub fn command(command: &OsStr) -> Result<Self, String> {
        let text = command.to_string_lossy();
        let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let (name, arguments) = words.split_first().ok_or("the command is empty")?;

        let has_shell_syntax = words.iter().any(|word| os::quote(word.as_ref()) != *word);
        if !has_shell_syntax {
            if let Some(program) = find_program(name.as_ref()) {
                let mut argv = vec![OsString::from(program)];
                argv.extend(arguments.iter().map(OsString::from));
                return Ok(Self { argv, ..Self::default() });
            }
            if !os::shell_knows(name) {
                return Err(format!("cannot run {name:?}: no such program"));
            }
        }
        Ok(Self { argv: vec![wire::BY_SHELL.into(), command.into()], ..Self::default() })
    }
}

/// Finds the file of a program, given by its path or by a name on the `PATH`. Windows' `.exe` may
/// be left out.
pub fn find_program(program: &Path) -> Option<PathBuf> {
    let suffix = std::env::consts::EXE_SUFFIX;
    let mut file = program.to_path_buf();
    if !program.to_string_lossy().to_ascii_lowercase().ends_with(suffix) {
        file.as_mut_os_string().push(suffix);
    }

    let is_bare_name = program.parent() == Some(Path::new(""));
    if !is_bare_name {
        return if file.is_file() { Some(file) } else { None };
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Returns the command that starts the tool again, with `role` as its first argument. Ctrl-C does
/// not reach that copy. Its stdin is a pipe that closes when the tool ends, however that happens.
pub fn own_command(role: &str) -> io::Result<Command> {
    let mut command = Command::new(os::own_program()?);
    os::own_group(&mut command).arg(role).stdin(Stdio::piped());
    Ok(command)
}
