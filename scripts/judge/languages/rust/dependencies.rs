//! Cargo builds the workspace's dependencies, so that a Rust file anywhere can use them.

use crate::support::files::named_target_folder;
use crate::support::json::{self, Value};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The two `--config` flags override settings with which bare rustc could not link the libraries.
const BUILD_ARGUMENTS: [&str; 6] = [
    "build",
    "--release",
    "--lib",
    "--message-format=json-render-diagnostics",
    "--config=profile.release.lto=false",
    "--config=profile.release.panic='unwind'",
];

/// A crate that cargo has built.
pub struct Library {
    /// Code refers to the crate by this name.
    pub name: String,
    pub file: PathBuf,
}

/// Builds the libraries that the package at `root` offers a solution, or returns cargo's error.
/// Only the first call in a process starts cargo, and later calls get the same result.
pub fn libraries(root: &Path) -> &'static Result<Vec<Library>, String> {
    static LIBRARIES: OnceLock<Result<Vec<Library>, String>> = OnceLock::new();
    LIBRARIES.get_or_init(|| build_libraries(root))
}

fn build_libraries(root: &Path) -> Result<Vec<Library>, String> {
    let packages = library_packages(root)?;
    if packages.is_empty() {
        return Ok(Vec::new());
    }

    let mut arguments = BUILD_ARGUMENTS.to_vec();
    for package in &packages {
        arguments.extend(["-p", package]);
    }
    let output = run_cargo(root, &arguments)?;
    let messages = json::values(&output)?;
    Ok(messages.iter().filter_map(requested_library).collect())
}

/// Lists the names of the package's direct dependencies, and its own name if it has a library.
fn library_packages(root: &Path) -> Result<Vec<String>, String> {
    // Each line is `name version`, and the first is the package itself.
    let tree = run_cargo(root, &["tree", "--depth=1", "--edges=normal", "--prefix=none"])?;
    let skipped = if root.join("src/lib.rs").exists() { 0 } else { 1 };
    let lines = tree.lines().skip(skipped).filter_map(|line| line.split_once(' '));
    Ok(lines.map(|(name, _version)| name.to_string()).collect())
}

/// Runs cargo in `root`. Returns its stdout, or its stderr as the error if it fails.
fn run_cargo(root: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments).args(["--quiet", "--color=never"]);
    command.current_dir(root).stdin(Stdio::null());
    if let Some(target) = named_target_folder() {
        command.env("CARGO_TARGET_DIR", target);
    }

    let output = command.output().map_err(|error| format!("cannot start cargo: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Returns the library that one of cargo's messages reports, if it is one that was asked for.
/// Cargo puts those in `release`, and their own dependencies in a folder below it.
fn requested_library(message: &Value) -> Option<Library> {
    let name = message.field("target")?.field("name")?.text()?;
    let file = PathBuf::from(message.field("filenames")?.items()?.first()?.text()?);
    if !file.parent()?.ends_with("release") {
        return None;
    }
    Some(Library { name: name.replace('-', "_"), file })
}
