//! Checks the words of formats in which white space separates them. In place of a word, `None`
//! stands for the end of the input.
//!
//! Bundles carry this file to sites with old compilers: keep to Rust 1.79 and edition 2015.

use std::ops::RangeInclusive;

/// Reads a word as a number within `range`. `name` says what is counted, as in "1 to 8 rows".
#[inline(always)] // Called twice a room or query, where the call itself shows in a profile.
pub fn number(
    word: Option<&str>,
    range: RangeInclusive<usize>,
    name: &str,
) -> Result<usize, String> {
    match word.map(str::parse) {
        Some(Ok(number)) if range.contains(&number) => Ok(number),
        _ => Err(not_in(range, word, name)),
    }
}

#[cold]
fn not_in(range: RangeInclusive<usize>, word: Option<&str>, name: &str) -> String {
    format!("expected {} to {} {}, found {}", range.start(), range.end(), name, describe(word))
}

/// Refuses a word where the input should have ended. `place` says where that is.
pub fn end(word: Option<&str>, place: &str) -> Result<(), String> {
    match word {
        None => Ok(()),
        _ => Err(format!("{}: expected the end of the input, found {}", place, describe(word))),
    }
}

/// Warns of a word after `0 0`. It is no error, since a site would take a refusal for a crash.
pub fn warn_of_more(word: Option<&str>) {
    if let Err(warning) = end(word, "after \"0 0\"") {
        eprintln!("warning: {}", warning);
    }
}

/// Shows a word for an error message: cut short, and with control characters escaped.
pub fn describe(word: Option<&str>) -> String {
    let Some(word) = word else { return "the end of the input".to_string() };
    let shown: String = word.chars().take(24).collect();
    if shown.contains(['\0', '\u{fffd}']) {
        "bytes that are not text (UTF-8 or UTF-16)".to_string()
    } else if shown.starts_with(['[', '{']) {
        format!("{:?}; leetcode_1263 reads such grids", shown)
    } else if shown.len() > 19 && shown.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{:?}, which is too large", shown)
    } else {
        format!("{:?}", shown)
    }
}
