//! Replaces each of Rust's `mod name;` with the file that the compiler would read for it.

use crate::languages::RUST;
use crate::languages::scan::{Token, find, has};
use crate::languages::source::Source;
use crate::support::text::line_number;
use std::path::{Path, PathBuf};

const MOST_DEPTH: usize = 16;

/// The text of a crate's root with its modules in place. They are not indented, since that would
/// change strings that span lines.
pub fn with_modules(
    root: &Source,
    path: &Path,
    files: &mut Vec<PathBuf>,
) -> Result<Source, String> {
    Ok(Source::unicode(inline(root, path, path.with_file_name(""), 0, files)?, RUST))
}

/// `home` is the folder in which this file's modules lie.
fn inline(
    source: &Source,
    file: &Path,
    home: PathBuf,
    depth: usize,
    files: &mut Vec<PathBuf>,
) -> Result<String, String> {
    if depth > MOST_DEPTH {
        return Err(format!("{} is a module of itself", file.display()));
    }
    let source = Source::unicode(String::from_utf8_lossy(&source.bytes_to_compile()), RUST);
    let tokens = source.tokens();
    // For each open brace, the folder of the module that it opens, if it opens one.
    let mut blocks: Vec<Option<PathBuf>> = Vec::new();
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let refuse = |cause: String| {
            format!("{}, line {}: {cause}", file.display(), line_number(&source.text, token.start))
        };
        if let Some(cause) = beyond_following(&tokens[at..]) {
            let included = tokens.get(at + 3).and_then(|literal| literal.text.split('"').nth(1));
            files.extend(included.map(|name| file.with_file_name("").join(name)));
            return Err(refuse(cause));
        }
        let inner = blocks.iter().rev().flatten().next().cloned();
        let ends_a_mod_line =
            at >= 2 && tokens[at - 2].text == "mod" && [";", "{"].contains(&token.text);
        if !ends_a_mod_line {
            blocks.extend((token.text == "{").then_some(None));
            blocks.pop_if(|_| token.text == "}");
            continue;
        }

        // Its attributes stand after the end of the item before it.
        let attributes = tokens[..at].rsplit(|token| [";", "{", "}"].contains(&token.text)).next();
        let (attributes, name) = (attributes.unwrap_or_default(), tokens[at - 1].text);
        if has(attributes, &["cfg_attr"]) && has(attributes, &["path", "="]) {
            return Err(refuse("`cfg_attr` hides which file is meant: use a plain #[path]".into()));
        }
        let named = find(attributes, &["[", "path", "="])
            .and_then(|at| attributes.get(at + 3))
            .map(|literal| {
                let path = literal.text.split('"').nth(1).unwrap_or_default().replace(r"\\", r"\");
                inner.clone().unwrap_or(file.with_file_name("")).join(path)
            });
        let own_folder = inner.unwrap_or(home.clone()).join(name);
        if token.text == "{" {
            blocks.push(Some(named.unwrap_or(own_folder)));
            continue;
        }
        let candidates = match named {
            Some(path) => vec![(path.clone(), path.with_file_name(""))],
            None => [own_folder.with_extension("rs"), own_folder.join("mod.rs")]
                .map(|path| (path, own_folder.clone()))
                .into(),
        };
        match candidates.into_iter().find(|(path, _)| path.is_file()) {
            Some((path, home)) => {
                files.push(path.clone());
                let text = inline(&Source::read(&path, RUST)?, &path, home, depth + 1, files)?;
                edits.push((
                    token.start..token.end(),
                    format!(" {{\n{}\n}} /* mod {name} */", text.trim_end()),
                ));
            }
            None if has(attributes, &["cfg"]) => {} // If the judge does need it, the check fails.
            None => return Err(refuse(format!("no file for `mod {name};`"))),
        }
    }
    Ok(source.edited(edits).text)
}

/// Why code that starts with these tokens cannot go into a bundle, and what to do instead.
fn beyond_following(tokens: &[Token]) -> Option<String> {
    match [0, 1, 2].map(|at| tokens.get(at).map_or("", |token| token.text)) {
        [name @ ("include" | "include_str" | "include_bytes"), "!", "(" | "["] => Some(format!(
            "`{name}!` reads a file that the judge will not have: paste its text here, or make \
             it a module with `#[path = \"FILE\"] mod NAME;`"
        )),
        ["pushbox", ":", ":"] | ["extern", "crate", "pushbox"] => Some(
            "the judge has no `pushbox` library: make its file a module with \
             `#[path = \"../lib.rs\"] mod NAME;`"
                .into(),
        ),
        _ => None,
    }
}
