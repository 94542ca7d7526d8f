//! Puts the user's own libraries below a program, each as a module that has the crate's name.

use super::package::OwnCrate;
use super::{inline, unused_modules};
use crate::languages::RUST;
use crate::languages::scan::{self, Token, has};
use crate::languages::source::{Edit, Source};
use std::path::PathBuf;

/// Returns the program with each of `crates` that it uses, itself or through another. Their files
/// are added to `files`.
pub fn inline(
    program: &Source,
    mut crates: Vec<&OwnCrate>,
    files: &mut Vec<PathBuf>,
) -> Result<Source, String> {
    let mut libraries: Vec<(&str, Source)> = Vec::new();
    while let Some(at) = crates.iter().position(|own| {
        is_used(program, &own.name) || libraries.iter().any(|(_, it)| is_used(it, &own.name))
    }) {
        let OwnCrate { name, root_file } = crates.remove(at);
        files.push(root_file.clone());
        let library = inline::with_modules(&Source::read(root_file, RUST)?, root_file, files)?;
        libraries.push((name, library));
    }

    let mut whole = program.clone();
    for (at, (name, library)) in libraries.iter().enumerate() {
        let mut users = whole.clone();
        users.text.extend(libraries[at + 1..].iter().map(|(_, it)| format!("\n{}", it.text)));
        let library = unused_modules::remove(library, &users);
        let macros = exported_macros(&library);

        whole = without_extern_crate(&whole, name, &macros);
        whole.text += &as_module(&library, name, &macros);
    }
    for (name, _) in libraries {
        whole = with_paths_from_root(&whole, name);
    }
    Ok(whole)
}

fn is_used(source: &Source, name: &str) -> bool {
    let tokens = source.tokens();
    let is_named = !path_starts(&tokens, name).is_empty()
        || has(&tokens, &["use", name])
        || has(&tokens, &["extern", "crate", name]);
    // The program's own module of that name hides the crate.
    is_named && !source.items(&tokens).iter().any(|item| has(source.head(item), &["mod", name]))
}

/// Returns the source with `crate::` before each path that starts with `name`, so that the path
/// leads to that module from any other. It replaces a leading `::`.
pub fn with_paths_from_root(source: &Source, name: &str) -> Source {
    let tokens = source.tokens();
    let mut edits = Vec::new();
    for at in path_starts(&tokens, name) {
        let before = &source.text[..tokens[at].start];
        let start = before.strip_suffix("::").unwrap_or(before).len();
        edits.push((start..before.len(), "crate::".to_string()));
    }
    source.edited(edits)
}

/// Returns the index of each token that is `name`, and the first segment of a longer path.
fn path_starts(tokens: &[Token], name: &str) -> Vec<usize> {
    let starts = (0..tokens.len()).filter(|&at| {
        let is_later_segment = matches!(&tokens[..at], [.., segment, colon, second]
            if colon.text == ":" && second.text == ":"
                && segment.is_word() && segment.end() == colon.start);
        scan::starts_with(&tokens[at..], &[name, ":", ":"]) && !is_later_segment
    });
    starts.collect()
}

/// Lists the names of a library's macros that have `#[macro_export]`.
fn exported_macros(library: &Source) -> Vec<String> {
    let tokens = library.tokens();
    let mut names = Vec::new();
    for attribute in tokens.split(|token| token.text == "macro_export").skip(1) {
        if let Some(keyword) = scan::find(attribute, &["macro_rules", "!"]) {
            names.extend(attribute.get(keyword + 2).map(|name| name.text.to_string()));
        }
    }
    names.sort();
    names.dedup();
    names
}

/// Returns a library's text as the module `name`. An exported macro lands in the program's root,
/// where an import of it would clash. So it gets a longer name, and its own within the module.
fn as_module(library: &Source, name: &str, macros: &[String]) -> String {
    let tokens = library.tokens();
    let mut edits = macro_paths(&tokens, name, macros);
    for three in tokens.windows(3) {
        let last = three[2];
        if scan::starts_with(three, &["crate", ":"]) || scan::starts_with(three, &["crate", "as"]) {
            edits.push((three[0].range(), format!("crate::{name}")));
        } else if three[0].text == "macro_rules" && macros.iter().any(|own| own == last.text) {
            edits.push((last.range(), format!("{name}_{}", last.text)));
        }
    }

    let mut text = library.edited(edits).text.trim_end().to_string();
    for own in macros {
        text += &format!("\npub use crate::{name}_{own} as {own};");
    }
    format!("\n#[allow(unused)]\npub mod {name} {{\n{text}\n}} /* mod {name} */\n")
}

/// Takes out an `extern crate NAME;`. The macros that it may have brought in are called by path.
fn without_extern_crate(source: &Source, name: &str, macros: &[String]) -> Source {
    let tokens = source.tokens();
    let items = source.items(&tokens);
    let Some(item) =
        items.iter().find(|item| has(source.head(item), &["extern", "crate", name, ";"]))
    else {
        return source.clone();
    };
    let mut edits = macro_paths(&tokens, name, macros);
    edits.push(source.blank(item));
    source.edited(edits)
}

/// Makes the edits that put the path of the module `name` before each bare call of `macros`.
fn macro_paths(tokens: &[Token], name: &str, macros: &[String]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for window in tokens.windows(4) {
        if let [before, word, bang, bracket] = window
            && macros.iter().any(|own| own == word.text)
            && bang.text == "!"
            && bracket.text != "="
            && !(before.text == ":" && before.end() == word.start)
        {
            edits.push((word.start..word.start, format!("crate::{name}::")));
        }
    }
    edits
}

#[test]
fn only_a_paths_first_segment_leads_from_the_root() {
    let text = "use ::kit::a; use b::kit::c; let d:kit::E = kit::f(kit); // kit::g";
    assert_eq!(
        with_paths_from_root(&Source::unicode(text, RUST), "kit").text,
        "use crate::kit::a; use b::kit::c; let d:crate::kit::E = crate::kit::f(kit); // kit::g"
    );
}
