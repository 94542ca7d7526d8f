//! Asks cargo about the workspace's package, and has it build the libraries, so that a Rust file
//! anywhere can use them. The tool works in one package, so cargo is asked each thing only once.

use crate::support::files::{is_same, named_target_folder};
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
    /// Whether it comes from a folder on this machine, so that no site has it.
    pub is_local: bool,
}

/// What the package's manifest says of it.
struct Manifest {
    edition: String,
    has_library: bool,
}

/// Returns the edition of the package at `root`, unless cargo cannot read its manifest.
pub fn edition(root: &Path) -> Option<&'static str> {
    Some(&manifest(root)?.edition)
}

fn manifest(root: &Path) -> Option<&'static Manifest> {
    static MANIFEST: OnceLock<Option<Manifest>> = OnceLock::new();
    MANIFEST.get_or_init(|| read_manifest(root)).as_ref()
}

fn read_manifest(root: &Path) -> Option<Manifest> {
    let output = run_cargo(root, &["metadata", "--no-deps", "--format-version=1"]).ok()?;
    let metadata = json::values(&output).ok()?;
    let package = metadata.first()?.field("packages")?.items()?.iter().find(|package| {
        let path = package.field("manifest_path").and_then(Value::text).unwrap_or_default();
        is_same(path.as_ref(), &root.join("Cargo.toml"))
    })?;

    let targets = package.field("targets")?.items()?;
    let mut kinds = targets.iter().filter_map(|target| target.field("kind")?.items()).flatten();
    Some(Manifest {
        edition: package.field("edition")?.text()?.into(),
        has_library: kinds.any(|kind| matches!(kind.text(), Some("lib" | "rlib"))),
    })
}

/// Builds the libraries that the package at `root` offers a solution, or returns cargo's error.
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
    let skipped = if manifest(root).is_some_and(|it| it.has_library) { 0 } else { 1 };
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
    let is_local = message.field("package_id")?.text()?.starts_with("path+");
    Some(Library { name: name.replace('-', "_"), file, is_local })
}
