//! The tool's structure: its folders are layers, and no two files import each other.

use crate::support::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Each folder uses only those after it.
const FOLDERS: [&str; 9] = [
    "commands",
    "report",
    "judging",
    "problem",
    "compile",
    "languages",
    "run",
    "puzzle",
    "support",
];

fn tool_folder() -> PathBuf {
    root().join("scripts/judge")
}

/// Lists a folder's files, and those of the folders in it.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for name in file_names(folder) {
        let path = folder.join(name);
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files
}

#[test]
fn no_folder_of_the_tool_imports_one_above_it() {
    for (at, folder) in FOLDERS.iter().enumerate() {
        for path in files_below(&tool_folder().join(folder)) {
            let text = std::fs::read_to_string(&path).unwrap();
            for above in &FOLDERS[..at] {
                assert!(
                    !text.contains(&format!("crate::{above}")),
                    "{} uses {above}",
                    path.display()
                );
            }
        }
    }
}

/// Returns the names that a file's `use` lines take from its parent module, whose path is `parent`.
/// An indented line, such as one in the file's tests, does not count.
fn imported_siblings(text: &str, parent: &str) -> BTreeSet<String> {
    let mut siblings = BTreeSet::new();
    let text = format!("\n{text}").replace("\npub use ", "\nuse ");
    for rest in text.split("\nuse ").skip(1) {
        let (tree, _) = rest.split_once(';').unwrap();
        for path in expand(tree) {
            let in_parent =
                path.strip_prefix("super::").or(path.strip_prefix(&format!("{parent}::")));
            if let Some(in_parent) = in_parent {
                siblings.insert(in_parent.split([':', ' ']).next().unwrap().to_string());
            }
        }
    }
    siblings
}

/// Spells out the paths of a `use` tree: `a::{b, c::{d}}` is `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let mut paths = Vec::new();
    // These are the paths' starts, one for each brace that is open.
    let mut prefixes = Vec::new();
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).trim();
        if piece.ends_with('{') {
            prefixes.push(name);
            continue;
        }
        if !name.is_empty() {
            paths.push(prefixes.concat() + name);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

#[test]
fn imports_are_found_in_every_form_of_use() {
    let text = "use super::a::A;
use super::{
    b::{B, other},
    c as d,
};
pub use crate::own::e;
use crate::{far::f, own::g::G};
mod tests {
    use super::h;
}";
    assert_eq!(Vec::from_iter(imported_siblings(text, "crate::own")), ["a", "b", "c", "e", "g"]);
}

#[test]
fn no_two_files_of_the_tool_import_each_other() {
    // Each pair is a module and a sibling that it imports, as paths with no extension.
    let mut imports = BTreeSet::new();
    for file in files_below(&tool_folder()) {
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let mut module = file.strip_prefix(tool_folder()).unwrap().with_extension("");
        if module.ends_with("mod") {
            module.pop();
        }

        let parent = Path::new("crate").join(&module).parent().unwrap().display().to_string();
        let text = std::fs::read_to_string(&file).unwrap();
        for sibling in imported_siblings(&text, &parent.replace(['/', '\\'], "::")) {
            imports.insert((module.clone(), module.with_file_name(sibling)));
        }
    }
    assert!(imports.contains(&("puzzle/oracle".into(), "puzzle/board".into())));

    let mutual: Vec<_> = imports
        .iter()
        .filter(|(one, other)| one < other && imports.contains(&(other.clone(), one.clone())))
        .collect();
    assert!(mutual.is_empty(), "these import each other: {mutual:?}");
}
