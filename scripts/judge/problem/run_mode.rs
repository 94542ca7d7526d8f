//! Decides whether a source file is run as a program, or called as a method or a design class.
//!
//! Where the judge takes whole programs, every file is one. Elsewhere a class wins, unless the file
//! has a `main`, or top-level code, that reads input. Even then a method wins where the cases are
//! known to be calls that a driver can make. Every command decides here.

use super::sample::Sample;
use crate::compile::BuildError;
use crate::languages::entry::{self, Entry, NOT_COVERED, SOLUTION};
use crate::languages::source::Source;

#[derive(Clone)]
pub enum RunMode {
    /// The file gets a case's bytes on stdin, and all that it prints is judged.
    Program(ProgramReason),
    /// A driver calls a method or a design class, and only what the calls return is judged.
    Class(Entry),
}

/// Why a file is run as a whole program.
#[derive(Clone, Debug, PartialEq)]
pub enum ProgramReason {
    /// It has no class that LeetCode could call.
    NoClass,
    /// It has such a class, but the problem's judge takes whole programs.
    JudgeTakesPrograms,
    /// It reads its own input, and nothing says that the cases are calls of its class.
    ReadsInput,
    /// It reads its own input, and LeetCode could not pass the named method's types.
    NotCallable(String),
    /// It reads its own input, and the cases do not have the named method's number of arguments.
    CasesAreNoCalls(String),
    /// It reads its own input, and its class has no clear entry, for this cause.
    UnclearEntry(String),
}

/// What the problem's judge is known to take.
#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    Programs,
    /// There is no problem to say so: only the file itself can tell.
    Unknown,
    /// It calls a class. A whole program may still be tried on the same cases.
    Calls,
    /// The file is being sent to a judge that calls a class, so nothing else will do.
    OnlyCalls,
}

/// All that the choice depends on, apart from the file.
pub struct Situation<'a> {
    pub convention: Convention,
    pub sample: Option<&'a Sample>,
    /// The name of the method that the judge calls, if the tool knows it.
    pub method_name: Option<&'a str>,
}

impl RunMode {
    /// Returns what a driver calls, or `None` for a whole program.
    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Program(_) => None,
            Self::Class(entry) => Some(entry),
        }
    }

    /// Returns a sentence for the user if the choice went against a class.
    pub fn explanation(&self) -> Option<String> {
        let Self::Program(reason) = self else { return None };
        let cause = match reason {
            ProgramReason::NoClass => return None,
            ProgramReason::JudgeTakesPrograms => "only a leetcode_ problem calls a class".into(),
            ProgramReason::ReadsInput => "it reads its own input".into(),
            ProgramReason::NotCallable(method) => format!("LeetCode could not call {method}"),
            ProgramReason::CasesAreNoCalls(method) => format!("the cases are no calls of {method}"),
            ProgramReason::UnclearEntry(cause) => cause.clone(),
        };
        Some(format!("All that it prints is judged, since {cause}"))
    }
}

/// Chooses how to run a file. It reads no other file, and starts no compiler.
pub fn choose(source: &Source, situation: &Situation) -> Result<RunMode, BuildError> {
    let convention = situation.convention;
    let may_be_program = convention != Convention::OnlyCalls;

    let entry = match find_entry(source, situation) {
        Ok(Some(entry)) => entry,
        Ok(None) if convention == Convention::Programs || convention == Convention::Unknown => {
            return Ok(RunMode::Program(ProgramReason::NoClass));
        }
        // Whether it reads input does not matter here: there is nothing else to run.
        Ok(None) if may_be_program && source.language.is_program(source) => {
            return Ok(RunMode::Program(ProgramReason::NoClass));
        }
        Ok(None) => return Err(why_no_class(source, situation)),
        // Such a file's `Solution` is just a name, as for a Java class that only has `main`.
        Err(_) if convention == Convention::Programs => {
            return Ok(RunMode::Program(ProgramReason::NoClass));
        }
        Err(cause) if may_be_program && source.is_program_that_reads_input() => {
            return Ok(RunMode::Program(ProgramReason::UnclearEntry(cause)));
        }
        Err(cause) => return Err(BuildError::Rejected(cause)),
    };

    let reason = match convention {
        Convention::Programs => Some(ProgramReason::JudgeTakesPrograms),
        Convention::OnlyCalls => None,
        _ if entry.is_design => reason_against_design(source, &entry),
        _ => reason_against_method(source, &entry, situation),
    };
    Ok(match reason {
        Some(reason) => RunMode::Program(reason),
        None => RunMode::Class(entry),
    })
}

/// Finds the class or the method that LeetCode would call. Returns `None` if there is neither, and
/// an error if there are several.
fn find_entry(source: &Source, situation: &Situation) -> Result<Option<Entry>, String> {
    // The cases of a design problem name its class, though some statements spell it in another
    // letter case. But a method's list of words may look like such a case. So a class wins over
    // `Solution` only if it has exactly that name, and the name is capitalized.
    let class = named_class(situation);
    let design = match class {
        Some(class) => entry::find_design_class(source, Some(class))?,
        None => None,
    };
    let exact = class.filter(|class| class.starts_with(char::is_uppercase));
    if design.as_ref().is_some_and(|entry| Some(entry.class()) == exact) {
        return Ok(design);
    }
    if let Some(entry) = entry::find_method(source, situation.method_name)?.or(design) {
        return Ok(Some(entry));
    }

    // A new LeetCode problem has no case to name a class, so look for one in the source.
    let takes_calls = matches!(situation.convention, Convention::Calls | Convention::OnlyCalls);
    if takes_calls && situation.sample.is_none() && !source.language.is_program(source) {
        return entry::find_design_class(source, None);
    }
    Ok(None)
}

fn named_class<'a>(situation: &Situation<'a>) -> Option<&'a str> {
    situation.sample?.class.as_deref()
}

/// Returns why a design class is not called, if the code round it reads input. An editor plug-in's
/// marks say that this code is only a harness.
fn reason_against_design(source: &Source, entry: &Entry) -> Option<ProgramReason> {
    let outside = source.edited(vec![(entry.body.clone(), String::new())]);
    if source.is_marked() || !outside.is_program_that_reads_input() {
        return None;
    }
    Some(ProgramReason::ReadsInput)
}

/// Returns why a method is not called, if the file reads input and the call is in doubt.
fn reason_against_method(
    source: &Source,
    entry: &Entry,
    situation: &Situation,
) -> Option<ProgramReason> {
    if !source.is_program_that_reads_input() {
        return None;
    }
    if situation.convention == Convention::Unknown {
        return Some(ProgramReason::ReadsInput);
    }

    let method = &entry.methods[0];
    let Some(signature) = source.language.call_signature(source, method) else {
        // Only the compiler knows this language's types, so the call is tried.
        return None;
    };
    if !signature.is_callable {
        return Some(ProgramReason::NotCallable(method.name.clone()));
    }
    if let Some(sample) = situation.sample
        && sample.shape.is_none_or(|shape| shape.arity != signature.arity)
    {
        return Some(ProgramReason::CasesAreNoCalls(method.name.clone()));
    }
    None
}

/// Explains that a file lacks the class which its judge would call.
fn why_no_class(source: &Source, situation: &Situation) -> BuildError {
    let spec = source.language.spec();
    let Some(keyword) = spec.class_words.first() else {
        let cause = format!("there is no driver for LeetCode's {}: write a `main`", spec.name);
        return BuildError::Rejected(cause);
    };

    let class = named_class(situation);
    let cause = format!(
        "it has no `{keyword} {}`, which is what LeetCode takes",
        class.unwrap_or(SOLUTION)
    );
    // Another class may be just what LeetCode takes for this problem.
    let other_class = entry::find_design_class(source, None);
    if class.is_some() || matches!(other_class, Ok(None)) {
        return BuildError::Rejected(cause);
    }

    let mut cause = format!("{cause}, and the cases name no design class");
    if let Ok(Some(other)) = other_class
        && (other.class() == "Codec" || other.passes_hidden_type())
    {
        cause += &format!("\nnote: {NOT_COVERED}");
    }
    BuildError::Other(cause)
}

#[cfg(test)]
mod tests {
    use super::Convention::{Calls, OnlyCalls, Programs, Unknown};
    use super::*;
    use crate::languages::{CPP, Lang, PYTHON, RUST};

    const CLASS: &str = "class Solution { public: int f(int a) { return a; } };";
    const TWO_METHODS: &str = "class Solution { public: int f() {} int g() {} };";
    const STACK: &str = "class Stack { public: void push(int a) {} };";
    const READING_MAIN: &str = "int main() { int a; cin >> a; }";
    const TRYING_MAIN: &str = "int main() { cout << 1; }";
    const RUST_MAIN: &str = "fn main() { std::io::stdin(); }";

    const CALL: &str = "1";
    const DESIGN_CALL: &str = r#"["Stack","push"] [[],[1]]"#;

    /// Describes the choice for a file that is made of `parts`, with a case that holds `input`.
    fn choice(language: Lang, parts: &[&str], convention: Convention, input: &str) -> String {
        let sample = Sample::of_case(input.as_bytes(), b"");
        let situation = Situation { convention, sample: Some(&sample), method_name: None };
        match choose(&Source::unicode(parts.join("\n"), language), &situation) {
            Ok(RunMode::Program(ProgramReason::UnclearEntry(_))) => "UnclearEntry".into(),
            Ok(RunMode::Program(reason)) => format!("{reason:?}"),
            Ok(RunMode::Class(entry)) if entry.is_design => "design".into(),
            Ok(RunMode::Class(_)) => "method".into(),
            Err(_) => "error".into(),
        }
    }

    #[test]
    fn a_class_wins_unless_a_top_level_entry_reads_input() {
        for (parts, convention, input, expected) in [
            (&[CLASS][..], Unknown, CALL, "method"),
            (&[CLASS, TRYING_MAIN], Unknown, CALL, "method"),
            (&[CLASS, READING_MAIN], Unknown, CALL, "ReadsInput"),
            (&[CLASS, READING_MAIN], Calls, CALL, "method"),
            (&[CLASS, READING_MAIN], Programs, CALL, "JudgeTakesPrograms"),
            (&[READING_MAIN], Unknown, CALL, "NoClass"),
            (&[READING_MAIN], Calls, CALL, "NoClass"),
            (&[READING_MAIN], OnlyCalls, CALL, "error"),
            (&["int f();"], Calls, CALL, "error"),
            (&[TWO_METHODS], Calls, CALL, "error"),
            (&[TWO_METHODS, READING_MAIN], Calls, CALL, "UnclearEntry"),
            (&[STACK, TRYING_MAIN], Unknown, DESIGN_CALL, "design"),
            (&[STACK, READING_MAIN], Calls, DESIGN_CALL, "ReadsInput"),
            (&[STACK, READING_MAIN], OnlyCalls, DESIGN_CALL, "design"),
        ] {
            assert_eq!(choice(CPP, parts, convention, input), expected, "{parts:?}");
        }
    }

    #[test]
    fn a_variable_that_is_named_like_a_reader_reads_nothing() {
        let class = "class Solution:\n def f(self, a):\n  open = a\n  return open";
        assert_eq!(choice(PYTHON, &[class], Unknown, CALL), "method");
    }

    #[test]
    fn a_rust_binary_is_run_whole_where_no_driver_fits() {
        for (method, input, expected) in [
            ("pub fn f(a: i32) -> i32 { a }", "1", "method"),
            ("pub fn f(a: i32) -> i32 { a }", "1 2", r#"CasesAreNoCalls("f")"#),
            ("pub fn f(a: Grid) -> i32 { 0 }", "1", r#"NotCallable("f")"#),
        ] {
            let parts = ["impl Solution {", method, "}", RUST_MAIN];
            assert_eq!(choice(RUST, &parts, Calls, input), expected, "{method}");
        }
    }

    #[test]
    fn only_a_choice_against_a_class_is_explained() {
        assert!(RunMode::Program(ProgramReason::NoClass).explanation().is_none());
        let explanation = RunMode::Program(ProgramReason::ReadsInput).explanation();
        assert!(explanation.unwrap().ends_with("since it reads its own input"));
    }
}
