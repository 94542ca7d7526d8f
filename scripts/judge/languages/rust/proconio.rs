//! Replaces the proconio crate with a module that needs only std. The module is put together from
//! those files of `stand_in/` that the program needs.

use super::own_crates::with_paths_from_root;
use crate::languages::scan::{self, Token, find, has};
use crate::languages::source::{Edit, Source};
use crate::support::terminal::indent;

/// The names and the code of the types in `proconio::marker`.
const MARKERS: [(&str, &str); 4] = [
    ("Chars", include_str!("stand_in/chars.rs")),
    ("Bytes", include_str!("stand_in/bytes.rs")),
    ("Usize1", include_str!("stand_in/usize1.rs")),
    ("Isize1", include_str!("stand_in/isize1.rs")),
];
const INPUT_MACROS: [&str; 3] = ["input", "input_once", "input_interactive"];
/// The stand-in also covers these parts of a path that starts with `proconio::`.
const OTHER_COVERED_NAMES: [&str; 11] = [
    "Readable",
    "read_all",
    "fastout",
    "marker",
    "source",
    "Source",
    "once",
    "OnceSource",
    "new",
    "self",
    "*",
];

const FASTOUT_ATTRIBUTES: [&[&str]; 2] =
    [&["#", "[", "fastout", "]"], &["#", "[", "proconio", ":", ":", "fastout", "]"]];

/// Returns the program with the stand-in below it, and with its paths leading there. A program that
/// does not use proconio is returned as it is.
pub fn replace(source: &Source) -> Source {
    let source = source.edited(expand_fastout(source));
    let tokens = source.tokens();
    let path_names = names_in_paths(&tokens);
    if path_names.is_empty() {
        return source;
    }

    let program = with_paths_from_root(&source, "proconio");
    program.with_text(format!(
        "{}\n\n/// A std-only stand-in for the parts of proconio that this program uses.\n\
         mod proconio {{\n{}}}\n",
        program.text.trim_end(),
        indent(&stand_in(&tokens, &path_names))
    ))
}

/// Returns the contents of the stand-in module. `path_names` are the names in the program's paths
/// that start with `proconio::`.
fn stand_in(tokens: &[Token], path_names: &[&str]) -> String {
    // An item of the crate's root is in scope if a path names it or has a `*`.
    let is_in_scope = |name: &str| path_names.contains(&name) || path_names.contains(&"*");
    let needs = |name: &str| is_in_scope(name) && has(tokens, &[name]);

    let markers: Vec<&str> = MARKERS
        .into_iter()
        .filter(|(name, _)| is_in_scope("marker") && has(tokens, &[name]))
        .map(|(_, code)| code)
        .collect();
    let marker_module = format!("pub mod marker {{\n{}}}\n", indent(&markers.join("\n")));

    let mut parts = Vec::new();
    if needs("source") {
        parts.push(include_str!("stand_in/source.rs"));
    }
    if INPUT_MACROS.iter().any(|name| needs(name)) || !markers.is_empty() {
        parts.push(include_str!("stand_in/input.rs"));
    }
    if needs("input_once") {
        parts.push(include_str!("stand_in/input_once.rs"));
    }
    if needs("input_interactive") {
        parts.push("pub use crate::proconio_input as input_interactive;\n");
    }
    if path_names.contains(&"fastout") {
        parts.push(
            "/// This only lets the name be imported: each use is written out above.\n\
             pub mod fastout {}\n",
        );
    }
    if needs("marker") {
        parts.push(&marker_module);
    }
    parts.join("\n")
}

/// Makes the edits that take each `#[fastout]` off its function, and start the function's body with
/// a buffer for `print!`.
fn expand_fastout(source: &Source) -> Vec<Edit> {
    let tokens = source.tokens();
    let mut edits = Vec::new();
    for at in 0..tokens.len() {
        let rest = &tokens[at..];
        if let Some(attribute) = FASTOUT_ATTRIBUTES.iter().find(|it| scan::starts_with(rest, it))
            && let Some(brace) = find(rest, &["{"])
        {
            let body_start = rest[brace].end();
            let buffer = format!("\n{}", indent(include_str!("stand_in/fastout.txt")));
            edits.push(source.blank(&rest[..attribute.len()]));
            edits.push((body_start..body_start, buffer));
        }
    }
    edits
}

/// Lists what the program takes from proconio that the stand-in lacks.
pub fn beyond_stand_in(source: &Source) -> Vec<&str> {
    let tokens = source.tokens();
    let mut missing = names_in_paths(&tokens);
    missing.retain(|name| !is_covered(name));
    if has(&tokens, &["crate", "proconio"]) {
        missing.push("extern crate proconio");
    }
    missing
}

fn is_covered(name: &str) -> bool {
    MARKERS.iter().any(|(marker, _)| *marker == name)
        || INPUT_MACROS.contains(&name)
        || OTHER_COVERED_NAMES.contains(&name)
}

/// Lists the names in every `proconio::` path. For `proconio::{input as read, marker::*}` they are
/// `input`, `marker` and `*`.
fn names_in_paths<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let starts =
        (0..tokens.len()).filter(|&at| scan::starts_with(&tokens[at..], &["proconio", ":"]));
    for start in starts {
        let mut open_braces = 0;
        for pair in tokens[start..].windows(2) {
            let starts_segment = [":", "{", ","].contains(&pair[0].text);
            let token = pair[1];
            if starts_segment && (token.is_word() || token.text == "*") {
                names.push(token.text);
            } else if starts_segment && token.text == "{" {
                open_braces += 1;
            } else if open_braces > 0 && token.text == "}" {
                open_braces -= 1;
            } else if open_braces == 0 && token.text != ":" {
                break;
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::RUST;

    #[test]
    fn names_that_the_stand_in_lacks_are_listed() {
        for (text, missing) in [
            ("use proconio::{input as read, marker::*};", vec![]),
            ("let n = proconio::read_value!(u8);", vec!["read_value"]),
            ("use proconio::{input, source::{line::LineSource}};", vec!["line", "LineSource"]),
            ("#[macro_use] extern crate proconio;", vec!["extern crate proconio"]),
        ] {
            assert_eq!(beyond_stand_in(&Source::unicode(text, RUST)), missing, "{text}");
        }
    }

    #[test]
    fn a_program_gets_only_the_parts_that_it_uses() {
        let source = Source::unicode("use ::proconio::{input, marker::Chars};", RUST);
        let text = replace(&source).text;
        assert!(text.starts_with("use crate::proconio::{input, marker::Chars};"), "{text}");
        assert!(text.contains("macro_rules! proconio_input ") && text.contains("enum Chars"));
        assert!(!text.contains("enum Bytes") && !text.contains("OnceSource"));
    }

    #[test]
    fn both_spellings_of_fastout_become_a_buffer() {
        for attribute in ["#[fastout]", "#[proconio::fastout]"] {
            let source = Source::unicode(format!("{attribute}\nfn main() {{}}"), RUST);
            let text = replace(&source).text;
            assert!(text.trim_start().starts_with("fn main() {"), "{text}");
            assert!(text.contains("BufWriter"), "{text}");
        }
    }
}
