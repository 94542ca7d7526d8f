//! All that differs between languages. Each language implements `Language` in a folder of its own,
//! beside its driver and its templates.
//!
//! A driver is the `main` that takes the place of LeetCode's: it reads arguments, calls the
//! solution's class and prints the results.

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
mod toolchain;

pub use build_plan::{
    BuildEnv, BuildFile, BuildPlan, BuildRequest, Checks, INPUTS_FILE, OUT, PrecompiledHeader,
};
pub use c::header_folders;
pub use rust::Package;
pub use toolchain::Toolchain;

use scan::{Syntax, Token};
use source::{Edit, Source};
use std::path::{Path, PathBuf};

pub const RUST: Lang = &rust::Rust;
pub const C: Lang = &c::C;
pub const CPP: Lang = &c::CPP;
pub const PYTHON: Lang = &python::Python;
pub const JAVA: Lang = &java::Java;

pub const ALL: [Lang; 5] = [RUST, C, CPP, PYTHON, JAVA];

/// The workspace's own language. Cargo builds its files in `src/bin`, so they go by their binaries'
/// names and can use the readers.
pub const NATIVE: Lang = RUST;

pub type Lang = &'static dyn Language;

/// How a language's files are built, started, read and bundled. `scan` says what an item and its
/// head are.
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

    /// Tells what an item does with the type `name`, which it names and does not define.
    fn item_kind(&self, item: &[Token], name: &str) -> ItemKind;

    /// Returns the source with the user's modules or headers pasted in, so that it needs no other
    /// file.
    fn inline(
        &self,
        source: &Source,
        path: &Path,
        inlining: &mut Inlining,
    ) -> Result<Source, String>;

    /// Returns the dialects in which the user's files are built, given their cargo package.
    fn dialects(&self, _package: Option<&Package>) -> &'static [Dialect] {
        self.spec().dialects
    }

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
    fn diagnose(&self, _diagnostics: &str) -> Rejection {
        Rejection::SourceError
    }

    /// Returns the further edits that a LeetCode submission needs once its `main` is removed.
    fn trim_for_leetcode(&self, _source: &Source) -> Vec<Edit> {
        Vec::new()
    }

    /// Returns an item for a namespace, which lets paths through it lead to the outermost `name`.
    fn alias_of_outermost(&self, _name: &str) -> Option<String> {
        None
    }

    /// Returns those of the flags in `compiler_variable` that still apply when a bundle is checked.
    fn flags_for_a_site(&self, flags: &[String]) -> Vec<String> {
        flags.to_vec()
    }

    /// Returns a warning if most sites would refuse this whole program, though it runs here.
    fn caution(&self, _source: &Source) -> Option<String> {
        None
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.spec().name == other.spec().name
    }
}

/// The part of a language that is data, where the `Language` trait is its behaviour.
pub struct LanguageSpec {
    pub name: &'static str,
    /// These have no dot, and the usual one comes first.
    pub extensions: &'static [&'static str],
    /// This environment variable may name the compiler, with flags after it.
    pub compiler_variable: &'static str,
    /// This one may hold more flags, for every build but that of a bundle.
    pub flags_variable: Option<&'static str>,
    /// These programs are tried in turn if `compiler_variable` is not set.
    pub compilers: &'static [&'static str],
    /// These arguments make the compiler print its version, and perhaps on a second line the path
    /// of its real executable. If there are none, the compiler is not started before a build.
    pub probe: &'static [&'static str],
    /// A file may be written in any of these versions of the language. The usual one comes first.
    pub dialects: &'static [Dialect],
    pub syntax: Syntax,
    /// These keywords start a block of methods. A language with none has no driver.
    pub class_words: &'static [&'static str],
    /// These keywords start a namespace, in which a class may stand.
    pub namespace_words: &'static [&'static str],
    /// Whether the compiler accepts string literals in a code page such as GBK.
    pub takes_any_bytes: bool,
    /// An uncaught exception prints this text and exits with 1. The text tells a checker that has
    /// crashed from one that exits with 1 to say "wrong answer".
    pub exception: Option<&'static str>,
    /// The standard library, interpreter or virtual machine takes this much memory for itself.
    pub runtime_mebibytes: f64,
    /// A runtime that keeps to the memory limit by itself prints this text when it cannot.
    pub out_of_memory: Option<&'static str>,
    /// A runtime that skips assertions runs them with this flag.
    pub assertion_flag: Option<&'static str>,
    /// A line of a diagnostic or a stack trace that contains one of these is about the driver.
    pub driver_frames: &'static [&'static str],
    /// A line of a diagnostic or a traceback that contains one of these says that a name on that
    /// line is not defined.
    pub undefined_name_signs: &'static [&'static str],
    /// LeetCode has installed these libraries, which a user's machine may lack.
    pub libraries: &'static [LeetCodeLibrary],
    /// Whether LeetCode's `TreeNode` and `ListNode` clash with a submission's own even in a problem
    /// that has no use for them.
    pub always_gets_nodes: bool,
    /// `judge new` writes one of these texts. Each is keyed by a problem's name, or by `method` or
    /// `program` for any other problem of that kind.
    pub templates: &'static [(&'static str, &'static str)],
    /// The same for a problem's helpers, each keyed by its file's stem.
    pub helper_templates: &'static [(&'static str, &'static str)],
}

/// What `Language::inline` is to take in, and what it has met.
#[derive(Default)]
pub struct Inlining<'a> {
    pub package: Option<&'a Package>,
    /// Whether the site has the language's contest libraries, which then stay as they are.
    pub site_has_libraries: bool,
    /// Whether the site defines LeetCode's `TreeNode` and `ListNode`.
    pub site_has_nodes: bool,
    /// This collects each file that the source refers to, even if the result is an error.
    pub files: Vec<PathBuf>,
}

/// A library that LeetCode offers beyond the language's standard one.
pub struct LeetCodeLibrary {
    /// These are its own name, and then those that LeetCode imports from it for a solution.
    pub names: &'static [&'static str],
    /// This says how to get it, in words that go on from "to get it,".
    pub remedy: &'static str,
}

/// A version of a language, with the flags that select it. Dialects in one list that share a name
/// are different ways to ask a compiler for the same version.
pub struct Dialect {
    pub name: &'static str,
    pub flags: &'static str,
}

/// What an item does with a type that it names.
#[derive(PartialEq)]
pub enum ItemKind {
    Definition,
    /// It gives the type methods outside its definition, as Rust's `impl` does.
    Methods,
    Import,
    /// It gives another name to the type, or to one that is made of it.
    Alias,
    Other,
}

/// What a failed build means for the language's other dialects.
#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// The source is at fault in every dialect.
    SourceError,
    /// The error is of a kind that an older standard may not have.
    MayBuildInAnother,
    /// The compiler does not have this dialect.
    UnknownDialect,
}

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
