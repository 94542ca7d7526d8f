//! Replaces proconio with as much of the std-only stand-in as a program needs.

use crate::languages::scan::{Token, find, has};
use crate::languages::source::{Edit, Source};
use crate::support::terminal::indent;

const MARKERS: [(&str, &str); 4] = [
    ("Chars", include_str!("stand_in/chars.rs")),
    ("Bytes", include_str!("stand_in/bytes.rs")),
    ("Usize1", include_str!("stand_in/usize1.rs")),
    ("Isize1", include_str!("stand_in/isize1.rs")),
];
const MACROS: [&str; 3] = ["input", "input_once", "input_interactive"];
const OTHER_NAMES: [&str; 11] = [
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

/// The program with no need of the crate.
pub fn replace(source: &Source) -> Source {
    let source = source.edited(expand_fastout(source));
    let tokens = source.tokens();
    let named = names(&tokens);
    if named.is_empty() {
        return source;
    }
    // `crate::` makes a path hold in any module.
    let root = |at: usize| {
        let before = &source.text[..tokens[at].start];
        (before.strip_suffix("::").unwrap_or(before).len()..before.len(), "crate::".to_string())
    };
    let program = source.edited(paths(&tokens).into_iter().map(root).collect());

    let is_imported = |name: &str, through: &str| {
        (named.contains(&"*") || named.contains(&through)) && has(&tokens, &[name])
    };
    let markers = MARKERS.iter().filter(|(name, _)| is_imported(name, "marker"));
    let markers: Vec<&str> = markers.map(|(_, part)| *part).collect();
    let marker_module = format!("pub mod marker {{\n{}}}\n", indent(&markers.join("\n")));
    let [input, once, interactive] = MACROS.map(|name| is_imported(name, name));
    let parts = [
        (is_imported("source", "source"), include_str!("stand_in/source.rs")),
        (input || once || interactive || !markers.is_empty(), include_str!("stand_in/input.rs")),
        (once, include_str!("stand_in/input_once.rs")),
        (interactive, "pub use crate::proconio_input as input_interactive;\n"),
        (
            named.contains(&"fastout"),
            "/// Only the name: each use is written out above.\npub mod fastout {}\n",
        ),
        (is_imported("marker", "marker"), &marker_module),
    ];
    let parts: Vec<_> =
        parts.iter().filter(|(is_needed, _)| *is_needed).map(|(_, part)| *part).collect();
    program.with_text(format!(
        "{}\n\n/// A std-only stand-in for the parts of proconio that this program uses.\n\
         mod proconio {{\n{}}}\n",
        program.text.trim_end(),
        indent(&parts.join("\n"))
    ))
}

/// Takes each `#[fastout]` off its function, and starts the body with a buffer for `print!`.
fn expand_fastout(source: &Source) -> Vec<Edit> {
    let (tokens, mut edits) = (source.tokens(), Vec::new());
    for at in 0..tokens.len() {
        let forms: [&[&str]; 2] =
            [&["#", "[", "fastout", "]"], &["#", "[", "proconio", ":", ":", "fastout", "]"]];
        let attribute = forms
            .iter()
            .find_map(|form| tokens.get(at..at + form.len()).filter(|found| has(found, form)));
        if let Some(attribute) = attribute
            && let Some(brace) = find(&tokens[at..], &["{"])
        {
            let body = tokens[at + brace].end();
            edits.push(source.blank(attribute));
            edits.push((body..body, format!("\n{}", indent(include_str!("stand_in/fastout.txt")))));
        }
    }
    edits
}

/// What the program takes from proconio that the stand-in lacks.
pub fn beyond_stand_in(source: &Source) -> Vec<&str> {
    let tokens = source.tokens();
    let mut names = names(&tokens);
    let covered = [&MARKERS.map(|(name, _)| name)[..], &MACROS, &OTHER_NAMES].concat();
    names.retain(|name| !covered.contains(name));
    if has(&tokens, &["crate", "proconio"]) {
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
            let is_name = pair[1].text == "*" || pair[1].is_word();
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
