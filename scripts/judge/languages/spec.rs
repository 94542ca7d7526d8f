//! These types hold the fixed facts about a language.

use super::scan::Syntax;

/// A spec is the part of a language that is data, where the `Language` trait is its behaviour.
pub struct LanguageSpec {
    pub name: &'static str,
    /// These have no dot, and the usual one comes first.
    pub extensions: &'static [&'static str],
    /// This environment variable may name the compiler, with flags after it.
    pub compiler_variable: &'static str,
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
    /// It is true if the compiler accepts string literals in a code page such as GBK.
    pub takes_any_bytes: bool,
    /// An uncaught exception prints this text and exits with 1. The text tells a checker that has
    /// crashed from one that exits with 1 to say "wrong answer".
    pub exception: Option<&'static str>,
    /// The standard library, interpreter or virtual machine takes this much memory for itself.
    pub runtime_mebibytes: f64,
    /// A runtime that keeps to the memory limit by itself prints this text when it cannot.
    pub out_of_memory: Option<&'static str>,
    /// A line of a diagnostic or a stack trace that contains one of these is about the driver.
    pub driver_frames: &'static [&'static str],
    /// A line of a diagnostic or a traceback that contains one of these says that a name on that
    /// line is not defined.
    pub undefined_name_signs: &'static [&'static str],
    /// LeetCode has installed these libraries, which a user's machine may lack.
    pub libraries: &'static [LeetCodeLibrary],
    /// It is true if LeetCode's `TreeNode` and `ListNode` clash with a submission's own even in a
    /// problem that has no use for them.
    pub always_gets_nodes: bool,
    /// `judge new` writes one of these texts. Each is keyed by a problem's name, or by `method` or
    /// `program` for any other problem of that kind.
    pub templates: &'static [(&'static str, &'static str)],
}

/// A library that LeetCode offers beyond the language's standard one.
pub struct LeetCodeLibrary {
    /// These are its own name, and then those that LeetCode imports from it for a solution.
    pub names: &'static [&'static str],
    /// This says how to get it, in words that go on from "to get it,".
    pub remedy: &'static str,
}

/// A dialect is a version of a language, with the flags that select it. Dialects in one list that
/// share a name are different ways to ask a compiler for the same version.
pub struct Dialect {
    pub name: &'static str,
    pub flags: &'static str,
}
