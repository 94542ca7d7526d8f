//! Reads a failed build's first error, to tell whether an older standard might accept the source.
//! Trying the older standards takes seconds, so no other error waits for that.

use crate::languages::Rejection;
use crate::languages::scan::is_word_character;

/// An error has one of these in its message where a newer standard has broken old code.
const OLDER_STANDARD_HINTS: [&str; 18] = [
    "C++1",
    "C++2",
    "C99",
    "ambiguous",
    "redeclared",
    "redefinition",
    "conflict",
    "istream",
    "narrow",
    "static assertion",
    "static_assert",
    "deleted",
    "rvalue",
    "literal operator",
    "brace-enclosed",
    "data types",
    "-Wreturn-mismatch",
    "-Wdeclaration-missing-parameter-type",
];

/// A newer standard has removed each of these words, changed it or made it a keyword.
const CHANGED_WORDS: &str = "gets register throw random_shuffle auto_ptr bind1st bind2nd \
    ptr_fun mem_fun mem_fun_ref make_pair requires concept constexpr consteval constinit nullptr \
    noexcept decltype alignas char8_t co_await co_return co_yield u8 inline restrict";

/// Diagnoses the first error by its message, and by the line of source that is quoted below it.
pub fn diagnose(diagnostics: &str) -> Rejection {
    let mut lines = diagnostics.lines().skip_while(|line| !line.contains("error:"));
    let error_line = lines.next().unwrap_or_default();
    let quoted_source = lines.next().unwrap_or_default();
    // The file's name is left out, since it could contain any word.
    let (_place, message) = error_line.split_once("error:").unwrap_or_default();

    let refuses_a_flag = contains_any(message, &["unrecognized", "invalid value", "no option"]);
    if refuses_a_flag && contains_any(message, &["-std=", "-Werror="]) {
        return Rejection::UnknownDialect;
    }
    if contains_any(message, &OLDER_STANDARD_HINTS) || has_changed_word(quoted_source) {
        return Rejection::MayBuildInAnother;
    }
    Rejection::SourceError
}

fn contains_any(message: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| message.contains(part))
}

fn has_changed_word(line: &str) -> bool {
    let mut words = line.split(|c| !is_word_character(c));
    words.any(|word| CHANGED_WORDS.split(' ').any(|changed| changed == word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_that_a_newer_standard_may_explain_is_tried_again() {
        for diagnostics in [
            "a.c:3:9: error: ‘return’ with no value [-Wreturn-mismatch]",
            "a.cpp:3:9: error: reference to ‘data’ is ambiguous",
            "a.cpp:3:9: error: no match for ‘operator>>’ \
             (operand types are ‘std::istream’ and ‘char*’)",
            "a.cpp:3:9: error: expected unqualified-id\n 3 | int concept;",
        ] {
            assert_eq!(diagnose(diagnostics), Rejection::MayBuildInAnother, "{diagnostics}");
        }
    }

    #[test]
    fn a_hint_in_the_file_name_or_inside_a_word_does_not_count() {
        let diagnostics = "ambiguous_error.cpp:3:9: error: invalid use of ‘constexpr size()’\n \
                           3 | a.size + targets;";
        assert_eq!(diagnose(diagnostics), Rejection::SourceError);
    }

    #[test]
    fn a_refused_standard_is_an_unknown_dialect() {
        let diagnostics = "c++: error: unrecognized command-line option ‘-std=gnu++2b’";
        assert_eq!(diagnose(diagnostics), Rejection::UnknownDialect);
    }
}
