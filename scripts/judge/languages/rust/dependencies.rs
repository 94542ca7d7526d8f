//! Cargo builds the workspace's dependencies, so that a Rust file anywhere can use them.

use crate::support::files::named_target_folder;
use crate::support::json::{self, Value};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// Each library's name and file, or cargo's words. Cargo is asked once in a run.
pub fn libraries(root: &Path) -> &'static Result<Vec<(String, PathBuf)>, String> {
    static LIBRARIES: OnceLock<Result<Vec<(String, PathBuf)>, String>> = OnceLock::new();
    LIBRARIES.get_or_init(|| {
        let tree = cargo(root, "tree --depth=1 --edges=normal --prefix=none", [])?;
        // The first line is the workspace's own package.
        let packages = tree.lines().skip(usize::from(!root.join("src/lib.rs").exists()));
        let package = |line: &str| Some(format!("-p{}", line.split_once(' ')?.0));
        let packages: Vec<_> = packages.filter_map(package).collect();
        if packages.is_empty() {
            return Ok(Vec::new());
        }
        // With either setting as a user might have it, bare rustc could not link the libraries.
        let build = "build --release --lib --message-format=json-render-diagnostics \
                     --config=profile.release.lto=false --config=profile.release.panic='unwind'";
        let messages = cargo(root, build, packages)?;
        Ok(json::values(&messages)?.iter().filter_map(library).collect())
    })
}

fn cargo(
    root: &Path,
    words: &str,
    more: impl IntoIterator<Item = String>,
) -> Result<String, String> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(words.split_whitespace()).args(more).args(["--quiet", "--color=never"]);
    if let Some(target) = named_target_folder() {
        command.env("CARGO_TARGET_DIR", target);
    }
    let output = command.current_dir(root).stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("cannot start cargo: {error}"))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

/// Cargo puts the libraries that were asked for in `release`, and theirs below it.
fn library(message: &Value) -> Option<(String, PathBuf)> {
    let name = message.field("target")?.field("name")?.text()?;
    let file = message.field("filenames")?.items()?.first()?.text()?;
    Path::new(file).parent()?.ends_with("release").then(|| (name.replace('-', "_"), file.into()))
}
