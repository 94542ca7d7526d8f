//! Asks cargo about the workspace's package, and has it build the libraries, so that a Rust file
//! anywhere can use them.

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

/// A cargo package. Cargo is asked each thing about it once, when that is first needed.
pub struct Package {
    pub root: PathBuf,
    manifest: OnceLock<Option<Manifest>>,
    libraries: OnceLock<Result<Vec<Library>, String>>,
}

struct Manifest {
    edition: String,
    library: Option<OwnCrate>,
    path_dependencies: Vec<OwnCrate>,
}

/// A library whose source the user keeps.
pub struct OwnCrate {
    /// Code refers to the crate by this name.
    pub name: String,
    pub root_file: PathBuf,
}

/// A crate that cargo has built.
pub struct Library {
    /// Code refers to the crate by this name.
    pub name: String,
    pub file: PathBuf,
    /// Whether it comes from a folder on this machine, so that no site has it.
    pub is_local: bool,
}

impl Package {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), manifest: OnceLock::new(), libraries: OnceLock::new() }
    }

    /// Returns `None` if cargo cannot read the manifest.
    pub(super) fn edition(&self) -> Option<&str> {
        Some(&self.manifest()?.edition)
    }

    /// Lists the package's own library, and its dependencies by `path`.
    pub(super) fn own_crates(&self) -> Vec<&OwnCrate> {
        let Some(manifest) = self.manifest() else { return Vec::new() };
        manifest.library.iter().chain(&manifest.path_dependencies).collect()
    }

    /// Builds the libraries that the package offers a solution, or returns cargo's error.
    pub(super) fn libraries(&self) -> &Result<Vec<Library>, String> {
        self.libraries.get_or_init(|| self.build_libraries())
    }

    /// Tells whether cargo has built the libraries, and none has that name.
    pub(super) fn lacks(&self, name: &str) -> bool {
        self.libraries().as_ref().is_ok_and(|all| all.iter().all(|library| library.name != name))
    }

    fn manifest(&self) -> Option<&Manifest> {
        self.manifest.get_or_init(|| self.read_manifest()).as_ref()
    }

    fn read_manifest(&self) -> Option<Manifest> {
        let output = self.run_cargo(&["metadata", "--no-deps", "--format-version=1"]).ok()?;
        let metadata = json::values(&output).ok()?;
        let package = metadata.first()?.field("packages")?.items()?.iter().find(|package| {
            let path = package.field("manifest_path").and_then(Value::text).unwrap_or_default();
            is_same(path.as_ref(), &self.root.join("Cargo.toml"))
        })?;

        let dependencies = package.field("dependencies")?.items()?;
        Some(Manifest {
            edition: package.field("edition")?.text()?.into(),
            library: package.field("targets")?.items()?.iter().find_map(library_target),
            path_dependencies: dependencies.iter().filter_map(path_dependency).collect(),
        })
    }

    fn build_libraries(&self) -> Result<Vec<Library>, String> {
        let packages = self.library_packages()?;
        if packages.is_empty() {
            return Ok(Vec::new());
        }

        let mut arguments = BUILD_ARGUMENTS.to_vec();
        for package in &packages {
            arguments.extend(["-p", package]);
        }
        let output = self.run_cargo(&arguments)?;
        let messages = json::values(&output)?;
        Ok(messages.iter().filter_map(requested_library).collect())
    }

    /// Lists the package's direct dependencies as `NAME@VERSION`, and itself if it has a library.
    fn library_packages(&self) -> Result<Vec<String>, String> {
        // Each line is `name vVERSION`, and the first is the package itself.
        let tree = self.run_cargo(&["tree", "--depth=1", "--edges=normal", "--prefix=none"])?;
        let has_library = self.manifest().is_some_and(|manifest| manifest.library.is_some());

        // A name alone is not enough if another crate depends on a second version.
        let mut packages = Vec::new();
        for line in tree.lines().skip(usize::from(!has_library)) {
            let (name, rest) = line.split_once(" v").unwrap_or_default();
            let version = rest.split(' ').next().unwrap_or_default();
            packages.push(format!("{name}@{version}"));
        }
        Ok(packages)
    }

    /// Returns cargo's stdout, or its stderr as the error if it fails.
    fn run_cargo(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(arguments).args(["--quiet", "--color=never"]);
        command.current_dir(&self.root).stdin(Stdio::null());
        if let Some(target) = named_target_folder() {
            command.env("CARGO_TARGET_DIR", target);
        }

        let output = command.output().map_err(|error| format!("cannot start cargo: {error}"))?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into_owned());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn library_target(target: &Value) -> Option<OwnCrate> {
    let kinds = target.field("kind")?.items()?;
    if !kinds.iter().any(|kind| matches!(kind.text(), Some("lib" | "rlib"))) {
        return None;
    }
    Some(OwnCrate {
        name: crate_name(target)?,
        root_file: target.field("src_path")?.text()?.into(),
    })
}

fn path_dependency(dependency: &Value) -> Option<OwnCrate> {
    let folder = Path::new(dependency.field("path")?.text()?);
    Some(OwnCrate { name: crate_name(dependency)?, root_file: folder.join("src").join("lib.rs") })
}

/// Returns the library that one of cargo's messages reports, if it is one that was asked for.
/// Cargo puts those in `release`, and their own dependencies in a folder below it.
fn requested_library(message: &Value) -> Option<Library> {
    let file = PathBuf::from(message.field("filenames")?.items()?.first()?.text()?);
    if !file.parent()?.ends_with("release") {
        return None;
    }
    let is_local = message.field("package_id")?.text()?.starts_with("path+");
    Some(Library { name: crate_name(message.field("target")?)?, file, is_local })
}

fn crate_name(described: &Value) -> Option<String> {
    Some(described.field("name")?.text()?.replace('-', "_"))
}
