//! A language turns a `BuildRequest` and a `BuildEnv` into a `BuildPlan`, which `compile` carries
//! out.

use super::entry::Entry;
use super::source::Source;
use super::toolchain::Toolchain;
use super::{Dialect, Package};
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// This placeholder stands for the output folder, which holds a plan's files and what is built
/// from them.
pub const OUT: &str = "{out}";

/// The compiler lists the files that it has read in this file of `OUT`, as a rule for `make`.
pub const INPUTS_FILE: &str = "solution.d";

/// The run-time checks that are compiled into a program.
#[derive(Clone, Copy, Default, Hash, PartialEq)]
pub enum Checks {
    #[default]
    None,
    /// The address and undefined-behaviour sanitizers are on, as they are on some sites.
    Sanitizers,
    /// Every check that the language offers is on.
    Debug,
}

#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    pub name: &'a str,
    /// Messages name this file as the source.
    pub path: &'a Path,
    pub source: &'a Source,
    /// A driver calls this class or method. It is `None` for a whole program.
    pub entry: Option<&'a Entry>,
    /// These are tried in order, until the source builds in one.
    pub dialects: &'a [Dialect],
    pub checks: Checks,
    /// Whether to build as a site does, with none of the user's other files, flags and libraries.
    pub is_alone: bool,
    /// Whether even a build alone has the language's contest libraries.
    pub site_has_libraries: bool,
    /// The site's compiler has these flags beside the dialect's.
    pub site_flags: &'a str,
}

impl<'a> BuildRequest<'a> {
    /// Makes a request for a whole program with no run-time checks. Its build may use the user's
    /// other files, and is in the dialects of `package`.
    pub fn new(
        name: &'a str,
        path: &'a Path,
        source: &'a Source,
        package: Option<&Package>,
    ) -> Self {
        Self {
            name,
            path,
            source,
            entry: None,
            dialects: source.language.dialects(package),
            checks: Checks::None,
            is_alone: false,
            site_has_libraries: false,
            site_flags: "",
        }
    }
}

/// Where a request is built, and with which compiler.
pub struct BuildEnv<'a> {
    pub toolchain: &'a Toolchain,
    pub dialect: &'a Dialect,
    /// Relative paths in the source start from this folder.
    pub folder: &'a Path,
    pub package: Option<&'a Package>,
}

impl BuildEnv<'_> {
    /// Returns the path that the request's source has in `folder`.
    pub fn source_path(&self, request: &BuildRequest) -> PathBuf {
        self.folder.join(request.path.file_name().unwrap_or_default())
    }
}

/// The files to write and the commands to run. Any argument may contain `OUT`.
#[derive(Default)]
pub struct BuildPlan {
    /// These files are written to `OUT`. The first file is also the compiler's stdin.
    pub files: Vec<BuildFile>,
    pub build: Vec<OsString>,
    pub run: Vec<OsString>,
    /// See `Executable::fork_server`.
    pub fork_server: Vec<OsString>,
    /// These variables are set for both the build and the run.
    pub environment: Vec<(&'static str, OsString)>,
    /// The build depends on these files, though the compiler leaves them out of `INPUTS_FILE`.
    pub libraries: Vec<PathBuf>,
    /// Diagnostics and stack traces call the user's source by this name.
    pub alias: String,
    /// The build is quicker with this header, once that has been compiled.
    pub precompiled_header: Option<PrecompiledHeader>,
    pub hints: Vec<Hint>,
}

/// A file that is written to `OUT` before the compiler starts.
#[derive(Hash)]
pub struct BuildFile {
    pub name: String,
    pub contents: Vec<u8>,
}

impl BuildFile {
    pub fn new(name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), contents: contents.into() }
    }
}

/// A note that is shown below a failed build's diagnostics.
pub struct Hint {
    /// Of the notes whose text the diagnostics contain, the first is shown. `None` shows it always.
    pub trigger: Option<&'static str>,
    pub note: String,
}

impl BuildPlan {
    pub(super) fn add_failure_note(&mut self, note: String) {
        self.hints.push(Hint { trigger: None, note });
    }
}

/// A header that is compiled once, and then shared by many builds. In its arguments, `OUT` is the
/// header's own output folder.
pub struct PrecompiledHeader {
    pub name: &'static str,
    pub text: String,
    pub build: Vec<OsString>,
    /// A build adds these flags to use the header.
    pub flags: Vec<OsString>,
}

/// Splits a command line at white space. A `/` after `OUT` becomes the system's own separator.
pub fn argv(line: &str) -> Vec<OsString> {
    let line = line.replace(&format!("{OUT}/"), &in_out(""));
    line.split_whitespace().map(OsString::from).collect()
}

pub fn in_out(name: &str) -> String {
    format!("{OUT}{MAIN_SEPARATOR}{name}")
}
