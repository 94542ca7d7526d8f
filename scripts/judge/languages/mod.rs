//! This folder holds all that differs between languages. Each language implements `Language` in a
//! folder of its own, beside its driver and its templates.
//!
//! A driver is the `main` that stands in for LeetCode's: it reads arguments, calls the solution's
//! class and prints the results.

mod build_plan;
mod c;
pub mod calls;
pub mod entry;
mod hidden_api;
mod java;
pub mod nodes;
pub mod outline;
mod python;
pub mod return_type;
mod rust;
pub mod scan;
pub mod source;
mod spec;
mod toolchain;

pub use build_plan::{
    BuildEnv, BuildFile, BuildPlan, BuildRequest, Checks, INPUTS_FILE, OUT, PrecompiledHeader,
    RUN_END,
};
pub use c::{HEADER_PATH_VARIABLES, split_header_flags};
pub use spec::{Dialect, LanguageSpec};
pub use toolchain::Toolchain;

use scan::Token;
use source::{Edit, Source};
use std::path::{Path, PathBuf};

pub const RUST: Lang = &rust::Rust;
pub const C: Lang = &c::C;
pub const CPP: Lang = &c::CPP;
pub const PYTHON: Lang = &python::Python;
pub const JAVA: Lang = &java::Java;

pub const ALL: [Lang; 5] = [RUST, C, CPP, PYTHON, JAVA];

/// This is the workspace's own language. Cargo builds its files in `src/bin`, so they go by their
/// binaries' names and can use the readers.
pub const NATIVE: Lang = RUST;

pub type Lang = &'static dyn Language;

/// A language says how its files are built, started, read and bundled.
///
/// An "item" is a definition or a statement with all that is nested in it, and its "head" is the
/// part before its block. See `scan`.
pub trait Language: Sync {
    fn spec(&self) -> &LanguageSpec;

    /// Plans how to build the request's source and how to start the result. The text that is
    /// compiled may be edited, but the user's lines keep their numbers.
    fn plan(&self, request: &BuildRequest, env: &BuildEnv) -> BuildPlan;

    /// Tells whether an item is the file's `main`, or the class or block that serves as one.
    fn is_main(&self, item: &[Token]) -> bool;

    /// Tells whether any code in the file reads standard input. A variable or a method that is
    /// only named like one of the library's readers does not count.
    fn reads_input(&self, source: &Source) -> bool;

    /// Returns the name of the method that a member's head declares, or `None` for any other kind
    /// of member.
    fn method_name<'a>(&self, head: &[Token<'a>]) -> Option<&'a str>;

    /// Tells whether the method with this head is public. `None` means that a head does not say,
    /// and that the `public:` or `private:` label above it decides.
    fn is_public(&self, head: &[Token]) -> Option<bool>;

    /// Returns the source with the user's modules or headers pasted in, so that it needs no other
    /// file. Each file that it refers to is added to `files`, even if the result is an error.
    fn inline(
        &self,
        source: &Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Source, String>;

    /// Tells whether a file with no class to call is a whole program.
    fn is_program(&self, source: &Source) -> bool {
        source.has_main()
    }

    /// Returns the checks that show a fault which an ordinary build passes over in silence.
    fn checks_for_hidden_faults(&self) -> Checks {
        Checks::None
    }

    /// Returns a shorter source that has the same class and builds sooner. It may lack something
    /// that the class needs, so the caller must fall back on the whole source if it does not build.
    fn reduced_source(&self, _source: &Source) -> Option<Source> {
        None
    }

    /// Reads a failed build's diagnostics to tell whether another dialect is worth trying.
    fn diagnose(&self, _diagnostics: &str) -> Diagnosis {
        Diagnosis::SourceError
    }

    /// Returns the further edits that a LeetCode submission needs once its `main` is removed.
    fn trim_for_leetcode(&self, _source: &Source) -> Vec<Edit> {
        Vec::new()
    }

    /// Returns an item for a namespace, which lets paths through it lead to the outermost `name`.
    fn alias_of_outermost(&self, _name: &str) -> Option<String> {
        None
    }

    /// Returns those of the user's compiler flags that still apply when a bundle is checked.
    fn flags_for_a_judge(&self, flags: &[String]) -> Vec<String> {
        flags.to_vec()
    }

    /// Returns a warning if most judges would refuse this whole program, though it runs here.
    fn caution(&self, _source: &Source) -> Option<String> {
        None
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.spec().name == other.spec().name
    }
}

/// A diagnosis says what a failed build means for the language's other dialects.
#[derive(Debug, PartialEq)]
pub enum Diagnosis {
    /// The source is at fault in every dialect.
    SourceError,
    /// The error is of a kind that an older standard may not have.
    MayBuildInAnother,
    /// The compiler does not have this dialect.
    UnknownDialect,
}

/// Returns the language of a file, going by its extension.
pub fn of(path: &Path) -> Option<Lang> {
    with_extension(path.extension()?.to_str()?)
}

/// Returns the language that has this extension, which is given without its dot.
pub fn with_extension(extension: &str) -> Option<Lang> {
    ALL.into_iter().find(|language| language.spec().extensions.contains(&extension))
}

/// Lists each language's usual extension for a message, as in ".rs, .c or .py".
pub fn extensions() -> String {
    let [others @ .., last] = ALL.map(|language| format!(".{}", language.spec().extensions[0]));
    format!("{} or {last}", others.join(", "))
}

#[cfg(test)]
mod reads_input_tests;
