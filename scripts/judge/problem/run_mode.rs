//! Decides whether a source file is run as a program, or called as a method or a design class.
//! Every command decides here.

use super::typical_case::TypicalCase;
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
    /// It has such a class, but the problem's site takes whole programs.
    SiteTakesPrograms,
    /// It has such a class, but reads its own input.
    ReadsInput,
    /// It reads its own input, and its class has no clear entry, for this cause.
    UnclearEntry(String),
}

/// What the problem's site is known to take.
#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    Programs,
    /// It calls a class. A whole program may still be tried on the same cases.
    Calls,
    /// There is no problem to say so: only the file itself can tell.
    Unknown,
}

/// All that the choice depends on, apart from the file.
pub struct Situation<'a> {
    pub convention: Convention,
    pub typical_case: Option<&'a TypicalCase>,
    /// The name of the method that the site calls, if the tool knows it.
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
            ProgramReason::SiteTakesPrograms => "only a leetcode_ problem calls a class",
            ProgramReason::ReadsInput => "it reads its own input",
            ProgramReason::UnclearEntry(cause) => cause,
        };
        Some(format!("All that it prints is judged, since {cause}"))
    }
}

/// Chooses how to run a file. Where the site takes programs, every file is one. Elsewhere a class
/// wins, unless code beside it reads input and is no mere harness. This reads no other file, and
/// starts no compiler.
pub fn choose(source: &Source, situation: &Situation) -> Result<RunMode, BuildError> {
    let convention = situation.convention;
    let reason = match find_entry(source, situation) {
        Ok(Some(_)) if convention == Convention::Programs => ProgramReason::SiteTakesPrograms,
        Ok(None) | Err(_) if convention == Convention::Programs => ProgramReason::NoClass,

        Ok(Some(entry)) if runs_itself(source, &entry, convention) => ProgramReason::ReadsInput,
        Ok(Some(entry)) => return Ok(RunMode::Class(entry)),

        Ok(None) if convention == Convention::Unknown => ProgramReason::NoClass,
        Ok(None) if source.language.is_program(source) => ProgramReason::NoClass,
        Ok(None) => return Err(why_no_class(source, situation)),

        Err(cause) if source.is_program_that_reads_input() => ProgramReason::UnclearEntry(cause),
        Err(cause) => return Err(BuildError::Rejected(cause)),
    };
    Ok(RunMode::Program(reason))
}

/// Finds what LeetCode would call in a text that is sent to it, where no program will do.
pub fn required_entry(source: &Source, situation: &Situation) -> Result<Entry, BuildError> {
    let entry = find_entry(source, situation).map_err(BuildError::Rejected)?;
    entry.ok_or_else(|| why_no_class(source, situation))
}

/// Tells whether code beside the class reads input, and is more than a harness for local runs. It
/// is a harness if the site is known to call a method, or if an editor plug-in's marks set a design
/// class apart from it.
fn runs_itself(source: &Source, entry: &Entry, convention: Convention) -> bool {
    if !entry.is_design {
        return convention != Convention::Calls && source.is_program_that_reads_input();
    }
    let outside_class = source.edited(vec![(entry.body.clone(), String::new())]);
    !source.is_marked() && outside_class.is_program_that_reads_input()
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
    let takes_calls = situation.convention == Convention::Calls;
    if takes_calls && situation.typical_case.is_none() && !source.language.is_program(source) {
        return entry::find_design_class(source, None);
    }
    Ok(None)
}

fn named_class<'a>(situation: &Situation<'a>) -> Option<&'a str> {
    situation.typical_case?.class.as_deref()
}

/// Explains that a file lacks the class which its site would call.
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
    use super::Convention::{Calls, Programs, Unknown};
    use super::*;
    use crate::languages::{CPP, Lang, PYTHON};

    const CLASS: &str = "class Solution { public: int f(int a) { return a; } };";
    const TWO_METHODS: &str = "class Solution { public: int f() {} int g() {} };";
    const STACK: &str = "class Stack { public: void push(int a) {} };";
    const MARKED_STACK: &str =
        "// @lc code=start\nclass Stack { public: void push(int a) {} };\n// @lc code=end";
    const READING_MAIN: &str = "int main() { int a; cin >> a; }";
    const TRYING_MAIN: &str = "int main() { cout << 1; }";

    const CALL: &str = "1";
    const DESIGN_CALL: &str = r#"["Stack","push"] [[],[1]]"#;

    /// Describes the choice for a file that is made of `parts`, with a case that holds `input`.
    fn choice(language: Lang, parts: &[&str], convention: Convention, input: &str) -> String {
        let typical_case = TypicalCase::of_case(input.as_bytes(), b"");
        let situation =
            Situation { convention, typical_case: Some(&typical_case), method_name: None };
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
            (&[CLASS, READING_MAIN], Programs, CALL, "SiteTakesPrograms"),
            (&[READING_MAIN], Unknown, CALL, "NoClass"),
            (&[READING_MAIN], Calls, CALL, "NoClass"),
            (&["int f();"], Calls, CALL, "error"),
            (&[TWO_METHODS], Calls, CALL, "error"),
            (&[TWO_METHODS, READING_MAIN], Calls, CALL, "UnclearEntry"),
            (&[STACK, TRYING_MAIN], Unknown, DESIGN_CALL, "design"),
            (&[STACK, READING_MAIN], Calls, DESIGN_CALL, "ReadsInput"),
            (&[MARKED_STACK, READING_MAIN], Calls, DESIGN_CALL, "design"),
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
    fn a_text_for_leetcode_must_have_a_class_whatever_it_reads() {
        let typical_case = TypicalCase::of_case(DESIGN_CALL.as_bytes(), b"");
        let situation =
            Situation { convention: Calls, typical_case: Some(&typical_case), method_name: None };
        let entry = |text: &str| required_entry(&Source::unicode(text, CPP), &situation).ok();
        assert!(entry(READING_MAIN).is_none());
        assert!(entry(&format!("{STACK}{READING_MAIN}")).is_some_and(|entry| entry.is_design));
    }

    #[test]
    fn only_a_choice_against_a_class_is_explained() {
        assert!(RunMode::Program(ProgramReason::NoClass).explanation().is_none());
        let explanation = RunMode::Program(ProgramReason::ReadsInput).explanation();
        assert!(explanation.unwrap().ends_with("since it reads its own input"));
    }
}
