//! Runs a compiler once, and finds out which files it read.

use super::header_search::SearchPath;
use crate::languages::{BuildFile, INPUTS_FILE, OUT};
use crate::support::files;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A compiler that says one of these has failed through no fault of the source.
const MACHINE_FAULTS: [&str; 6] = [
    "No space left",
    "Disk quota",
    "File size limit",
    "File too large",
    "not enough space",
    "Killed signal",
];

/// One run of a compiler.
pub struct Invocation<'a> {
    /// The compiler's command line, in which `OUT` stands for the output folder.
    pub argv: &'a [OsString],
    /// The files to write first. The first is the compiler's stdin too.
    pub files: &'a [BuildFile],
    pub working_folder: &'a Path,
    pub environment: &'a [(&'static str, OsString)],
    /// The files that go into the build though the compiler does not list them.
    pub unlisted_inputs: &'a [PathBuf],
}

pub struct Built {
    /// The output folder, which holds the files to compile and what was built from them.
    pub out: PathBuf,
    pub warnings: String,
    /// The files outside `out` that went into the build.
    pub inputs: Vec<PathBuf>,
}

/// A failed build, with the message for the user.
pub enum BuildError {
    /// The language's compiler is missing, or cannot make this kind of build.
    NoCompiler(String),
    /// The compiler found a fault in the source.
    Rejected(String),
    /// The machine is at fault, as when its disk is full.
    Other(String),
}

impl BuildError {
    /// Returns the same kind of error, with its message passed through `reword`.
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::NoCompiler(message) => Self::NoCompiler(reword(&message)),
            Self::Rejected(message) => Self::Rejected(reword(&message)),
            Self::Other(message) => Self::Other(reword(&message)),
        }
    }
}

impl From<String> for BuildError {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl From<BuildError> for String {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::NoCompiler(message)
            | BuildError::Rejected(message)
            | BuildError::Other(message) => message,
        }
    }
}

impl Invocation<'_> {
    /// Writes the files into the new folder `out`, and runs the compiler on them.
    pub fn run(&self, out: PathBuf) -> Result<Built, BuildError> {
        for BuildFile { name, contents } in self.files {
            let path = out.join(name);
            files::create_folder(&path.with_file_name(""))?;
            files::create(&path, contents)?;
        }

        let Output { status, stderr, .. } = self
            .run_compiler(&out)
            .map_err(|error| format!("cannot start {:?}: {error}", self.argv[0]))?;
        let diagnostics = String::from_utf8_lossy(&stderr).into_owned();
        if !status.success() {
            let was_killed = status.code().is_none();
            if was_killed || MACHINE_FAULTS.iter().any(|sign| diagnostics.contains(sign)) {
                let message = format!("the compiler could not finish ({status}):\n{diagnostics}");
                return Err(BuildError::Other(message));
            }
            return Err(BuildError::Rejected(diagnostics.replace(&*out.to_string_lossy(), OUT)));
        }

        let mut inputs: Vec<PathBuf> =
            listed_inputs(&out).iter().map(|file| self.working_folder.join(file)).collect();
        inputs.retain(|file| !file.starts_with(&out));
        inputs.extend_from_slice(self.unlisted_inputs);
        Ok(Built { out, warnings: diagnostics, inputs })
    }

    /// Returns the paths at which the compiler may have sought a header while it made `built`.
    pub fn header_candidates(&self, built: &Built) -> Vec<PathBuf> {
        let argv: Vec<_> =
            self.argv.iter().map(|argument| expand_out(argument, &built.out)).collect();
        let search_path = SearchPath::new(&argv, &built.inputs);
        // The unlisted inputs, which come last, are libraries and the hundreds of files of a
        // precompiled header. This run of the compiler looked for nothing that they mention.
        let listed = &built.inputs[..built.inputs.len() - self.unlisted_inputs.len()];
        let mut candidates = search_path.candidates(self.files, listed);
        candidates.retain(|path| !path.starts_with(&built.out));
        candidates
    }

    fn run_compiler(&self, out: &Path) -> io::Result<Output> {
        Command::new(&self.argv[0])
            .args(self.argv[1..].iter().map(|argument| expand_out(argument, out)))
            .current_dir(self.working_folder)
            .envs(self.environment.to_vec())
            .stdin(File::open(out.join(&self.files[0].name))?)
            .output()
    }
}

/// Returns `argument` with the folder `out` in place of the placeholder `OUT`.
pub fn expand_out(argument: &OsStr, out: &Path) -> OsString {
    let Some((before, after)) = argument.to_str().and_then(|text| text.split_once(OUT)) else {
        return argument.into();
    };
    let mut expanded = OsString::from(before);
    expanded.push(out);
    expanded.push(after);
    expanded
}

/// Returns the modules and headers that the compiler read. It lists them as a rule for `make`,
/// such as `solution: a.c my\ header.h`, in which a backslash also continues a line.
fn listed_inputs(out: &Path) -> Vec<String> {
    const ESCAPED_SPACE: &str = "\0";

    let rules = fs::read_to_string(out.join(INPUTS_FILE)).unwrap_or_default();
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", ESCAPED_SPACE);
    let first_rule = rules.lines().next().unwrap_or_default();
    let (_target, files) = first_rule.split_once(": ").unwrap_or_default();
    files.split_whitespace().map(|file| file.replace(ESCAPED_SPACE, " ")).collect()
}
