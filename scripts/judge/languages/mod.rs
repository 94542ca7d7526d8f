//! All that differs between languages. Each has a folder with its driver and its templates.

mod c;
pub mod calls;
pub mod entry;
mod java;
mod lent;
mod python;
mod rust;
pub mod scan;
pub mod source;
pub mod submission;
mod toolchain;

use entry::Entry;
use scan::{Syntax, Token};
use source::{Edit, Source};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
pub use toolchain::Toolchain;

pub const RUST: Lang = &rust::Rust;
pub const C: Lang = &c::C;
pub const CPP: Lang = &c::CPP;
pub const PYTHON: Lang = &python::Python;
pub const JAVA: Lang = &java::Java;

pub const ALL: [Lang; 5] = [RUST, C, CPP, PYTHON, JAVA];
/// Cargo builds its files in `src/bin`, so they go by their binaries' names and use the readers.
pub const NATIVE: Lang = RUST;
/// In a plan, the folder that holds its files and what is built from them.
pub const OUT: &str = "{out}";
/// Where in `OUT` a compiler lists the files that it read, as a rule for `make`.
pub const INPUTS_FILE: &str = "solution.d";

pub type Lang = &'static dyn Language;

pub trait Language: Sync {
    fn facts(&self) -> &Facts;

    /// How to build the recipe's text, and how to start it. The user's lines keep their numbers.
    fn plan(&self, recipe: &Recipe, setting: &Setting) -> Plan;

    /// Whether an item is the file's `main`, or the class or block that serves as one.
    fn is_main(&self, item: &[Token]) -> bool;

    /// The name of the method that a member's head declares, and whether it is public.
    /// `is_in_public_section` is for languages that have such.
    fn method<'a>(
        &self,
        head: &[Token<'a>],
        is_in_public_section: bool,
    ) -> Option<(Token<'a>, bool)>;

    /// One text that needs no other file. `files` gets those that it is made of, even on an error.
    fn inline(
        &self,
        source: &Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Source, String>;

    /// Whether a file with no class to call is a whole program.
    fn is_program(&self, source: &Source) -> bool {
        source.has_main()
    }

    /// Why a file with a `Solution` is judged as a whole program all the same. `takes` tells
    /// whether the cases are calls with that many arguments.
    fn why_whole(
        &self,
        _: &Source,
        _: Result<&Entry, &str>,
        _takes: &dyn Fn(usize) -> bool,
    ) -> Option<String> {
        None
    }

    /// The same method in a text that builds sooner, if it builds alone at all.
    fn quicker(&self, _: &Source) -> Option<Source> {
        None
    }

    /// What a failed build's words say of trying another dialect.
    fn diagnose(&self, _words: &str) -> Diagnosis {
        Diagnosis::Plain
    }

    /// What else must go from a LeetCode submission, once its `main` has.
    fn trim_for_leetcode(&self, _: &Source) -> Vec<Edit> {
        Vec::new()
    }

    /// Those of the user's flags that stay when a bundle is checked.
    fn flags_for_a_judge(&self, flags: &[String]) -> Vec<String> {
        flags.into()
    }

    /// What most judges would mind in a whole program, though it runs here.
    fn caution(&self, _: &Source) -> Option<String> {
        None
    }
}

pub struct Facts {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Names the compiler, with flags if need be. Without it, the first of `compilers` serves.
    pub variable: &'static str,
    pub compilers: &'static [&'static str],
    /// Arguments that make the compiler print its version, and perhaps on a line below, its real
    /// file. With none, a build does not ask.
    pub probe: &'static [&'static str],
    /// The versions of the language that a file may be in, the usual one first.
    pub dialects: &'static [Dialect],
    pub syntax: Syntax,
    /// The words that start a class with its methods, and those that start a namespace. With no
    /// word for a class, there is no driver.
    pub class_words: &'static [&'static str],
    pub namespace_words: &'static [&'static str],
    /// Words that show that a program reads its own input.
    pub input_words: &'static [&'static str],
    /// A literal may be in a code page such as GBK.
    pub takes_any_bytes: bool,
    /// What an uncaught exception prints, where its exit status is the 1 that a checker means as
    /// WA.
    pub exception: Option<&'static str>,
    /// What marks a line of a message or a trace as being about the driver.
    pub driver_frames: &'static [&'static str],
    /// What `new` writes, for a problem by its name, or else for any `method` or `program`.
    pub templates: &'static [(&'static str, &'static str)],
}

/// A version of a language. In a list, those of one name are ways to ask for the same.
pub struct Dialect {
    pub name: &'static str,
    pub flags: &'static str,
}

#[derive(PartialEq)]
pub enum Diagnosis {
    /// The text is at fault in every dialect.
    Plain,
    MayBuildInAnother,
    /// The compiler does not have this dialect.
    UnknownDialect,
}

#[derive(Clone, Copy, Default, Hash, PartialEq)]
pub enum Checks {
    #[default]
    None,
    /// The address and undefined-behaviour sanitizers, as a judge may have them.
    Sanitizers,
    /// All that the language offers.
    Debug,
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub name: &'a str,
    /// The file that messages name.
    pub path: &'a Path,
    pub source: &'a Source,
    /// What a driver calls, or `None` for a whole program.
    pub entry: Option<&'a Entry>,
    /// The first of these in which it builds serves.
    pub dialects: &'a [Dialect],
    pub checks: Checks,
    /// As on a judge: with no file beside it, and no library.
    pub is_alone: bool,
}

/// Where and with what it is built.
pub struct Setting<'a> {
    pub toolchain: &'a Toolchain,
    pub dialect: &'a Dialect,
    /// Where the source's own relative paths start.
    pub folder: &'a Path,
    /// The cargo package that the tool works in, if any.
    pub package: Option<&'a Path>,
}

/// `OUT` may stand in any of its words.
#[derive(Default)]
pub struct Plan {
    /// Names and contents. The first is the compiler's stdin too.
    pub files: Vec<(String, Vec<u8>)>,
    pub build: Vec<OsString>,
    pub run: Vec<OsString>,
    /// Starts a generator for each pair of further arguments in turn, and prints `RUN_END` after
    /// each, up to the first that fails. Empty where starting it again costs little.
    pub run_many: Vec<OsString>,
    /// For both the build and the run.
    pub environment: Vec<(&'static str, OsString)>,
    /// What goes into the build that the compiler does not list.
    pub libraries: Vec<PathBuf>,
    /// The name under which messages speak of the user's text.
    pub alias: String,
    pub prelude: Option<Prelude>,
    /// For a failed build: each is said if the compiler's words hold its first part.
    pub hints: Vec<(String, String)>,
}

pub const RUN_END: &str = "\0\x1e\0";

/// A part that many builds share, and that is worth compiling once.
pub struct Prelude {
    pub file: (&'static str, String),
    pub build: Vec<OsString>,
    /// What a build adds to use it. Here `OUT` is the prelude's.
    pub flags: Vec<OsString>,
}

impl<'a> Recipe<'a> {
    /// For a whole program, where it lies.
    pub fn new(name: &'a str, path: &'a Path, source: &'a Source) -> Self {
        let dialects = source.language.facts().dialects;
        Self { name, path, source, entry: None, dialects, checks: Checks::None, is_alone: false }
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.facts().name == other.facts().name
    }
}

pub fn of(path: &Path) -> Option<Lang> {
    with_extension(path.extension()?.to_str()?)
}

pub fn with_extension(extension: &str) -> Option<Lang> {
    ALL.into_iter().find(|language| language.facts().extensions.contains(&extension))
}

/// Such as ".rs, .c or .py".
pub fn extensions() -> String {
    let [others @ .., last] = ALL.map(|language| format!(".{}", language.facts().extensions[0]));
    format!("{} or {last}", others.join(", "))
}

/// A command's words, with the system's own separator in paths below `OUT`.
fn words(text: &str) -> Vec<OsString> {
    let word = |word: &str| word.replace("}/", &format!("}}{}", std::path::MAIN_SEPARATOR)).into();
    text.split_whitespace().map(word).collect()
}

/// The path of one of a plan's files.
fn in_out(name: &str) -> String {
    format!("{OUT}{}{name}", std::path::MAIN_SEPARATOR)
}

/// The folders in a variable such as `PATH`, in a form that holds from any folder.
fn search_path(variable: &str) -> Vec<PathBuf> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    let folders = value.iter().flat_map(std::env::split_paths);
    folders.map(|folder| crate::support::files::absolute(&Path::new(".").join(folder))).collect()
}
