//! Builds the workspace's binaries in release mode.

use crate::run::Program;
use crate::terminal::progress;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// For each name, its program or the compiler's words. One broken binary stops no other.
pub fn build(root: &Path, names: &[&str]) -> Vec<Result<Program, String>> {
    if names.is_empty() {
        return Vec::new(); // With no `--bin`, cargo would build everything.
    }
    progress("building");
    let (executables, words) = run_cargo(root, names);
    let program = |name: &str| {
        match executables.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name)) {
            Some(path) => Ok(Program::executable(name, path)),
            None if names.len() == 1 => {
                Err(format!("{name} does not build:\n{}", words.trim_end()))
            }
            // Alone, so that the words are about this binary only.
            None => build_one(root, name),
        }
    };
    names.iter().copied().map(program).collect()
}

pub fn build_one(root: &Path, name: &str) -> Result<Program, String> {
    build(root, &[name]).remove(0)
}

/// Cargo's own report says which executables are up to date. A file left in `target` does not.
fn run_cargo(root: &Path, names: &[&str]) -> (Vec<PathBuf>, String) {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--quiet", "--keep-going", "--color=never"])
        .arg("--message-format=json-render-diagnostics")
        .args(names.iter().map(|name| format!("--bin={name}")))
        .current_dir(root)
        .stdin(Stdio::null())
        .output();
    match output {
        Ok(output) => (
            String::from_utf8_lossy(&output.stdout).lines().filter_map(executable).collect(),
            String::from_utf8_lossy(&output.stderr).into_owned(),
        ),
        Err(error) => (Vec::new(), format!("cannot start cargo: {error}")),
    }
}

/// The `executable` field of one JSON message.
fn executable(message: &str) -> Option<PathBuf> {
    let mut chars = message.split_once(r#""executable":""#)?.1.chars();
    let mut path = String::new();
    loop {
        path.push(match chars.next()? {
            '"' => return Some(path.into()),
            '\\' => match chars.next()? {
                'u' => {
                    let digits: String = chars.by_ref().take(4).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                letter => "bfnrt".find(letter).map_or(letter, |at| b"\x08\x0c\n\r\t"[at].into()),
            },
            plain => plain,
        });
    }
}
