//! Replaces proconio with as much of the std-only stand-in as a program needs.

use super::scan::{Token, is_word_character, tokens};
use crate::terminal::indent;

const MARKERS: [(&str, &str); 3] = [
    ("Chars", include_str!("stand_in/chars.rs")),
    ("Bytes", include_str!("stand_in/bytes.rs")),
    ("Usize1", include_str!("stand_in/usize1.rs")),
];
const OTHER_NAMES: [&str; 9] =
    ["input", "marker", "source", "Source", "once", "OnceSource", "new", "self", "*"];

/// The program with no need of the crate.
pub fn replace(source: &str) -> String {
    let tokens = tokens(source);
    let (mut text, mut copied) = (String::new(), 0);
    for at in paths(&tokens) {
        // `crate::` makes the path hold in any module.
        let is_rooted = source[..tokens[at].start].ends_with("::");
        text += &source[copied..tokens[at].start - if is_rooted { 2 } else { 0 }];
        text += "crate::";
        copied = tokens[at].start;
    }
    if text.is_empty() {
        return source.to_string();
    }

    let named = names(&tokens);
    let is_imported = |name: &str, through: &str| {
        let is_in_reach = named.contains(&"*") || named.contains(&through);
        is_in_reach && tokens.iter().any(|token| token.text == name)
    };
    let markers = MARKERS.iter().filter(|(name, _)| is_imported(name, "marker"));
    let markers: Vec<&str> = markers.map(|(_, part)| *part).collect();
    let mut parts = Vec::new();
    if is_imported("source", "source") {
        parts.push(include_str!("stand_in/source.rs").to_string());
    }
    if is_imported("input", "input") || !markers.is_empty() {
        parts.push(include_str!("stand_in/input.rs").to_string());
    }
    if is_imported("marker", "marker") {
        parts.push(format!("pub mod marker {{\n{}}}\n", indent(&markers.join("\n"))));
    }
    format!(
        "{text}{}\n\n/// A std-only stand-in for the parts of proconio that this program uses.\n\
         mod proconio {{\n{}}}\n",
        source[copied..].trim_end(),
        indent(&parts.join("\n"))
    )
}

/// What the program takes from proconio that the stand-in lacks.
pub fn beyond_stand_in(source: &str) -> Vec<&str> {
    let tokens = tokens(source);
    let mut names = names(&tokens);
    names.retain(|name| {
        !OTHER_NAMES.contains(name) && MARKERS.iter().all(|(known, _)| known != name)
    });
    if tokens.windows(2).any(|pair| pair[0].text == "crate" && pair[1].text == "proconio") {
        names.push("extern crate proconio");
    }
    names
}

/// Where each `proconio::` stands.
fn paths(tokens: &[Token]) -> Vec<usize> {
    let starts_path = |at: &usize| tokens[*at].text == "proconio" && tokens[at + 1].text == ":";
    (0..tokens.len().saturating_sub(1)).filter(starts_path).collect()
}

/// Every name in those paths, within braces too.
fn names<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for at in paths(tokens) {
        let mut depth = 0;
        for pair in tokens[at..].windows(2) {
            let is_name = pair[1].text == "*" || pair[1].text.starts_with(is_word_character);
            match (pair[0].text, pair[1].text) {
                (":" | "{" | ",", name) if is_name => names.push(name),
                (":" | "{" | ",", "{") => depth += 1,
                (_, "}") if depth > 0 => depth -= 1,
                (_, next) if next == ":" || depth > 0 => {}
                _ => break,
            }
        }
    }
    names
}
