//! The tool's structure: its folders are layers, and its files import each other in no circle.

use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The modules that each module imports. A module is its path, such as `crate::puzzle::board`.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn tool_folder() -> PathBuf {
    root().join("scripts/judge")
}

/// Reads the Rust files below a folder, each under its module's path.
fn read_modules(folder: &Path, path: &str, modules: &mut BTreeMap<String, String>) {
    for name in file_names(folder) {
        let file = folder.join(&name);
        if file.is_dir() {
            read_modules(&file, &format!("{path}::{name}"), modules);
        } else if let Some(stem) = name.strip_suffix(".rs") {
            let module = if stem == "mod" { path.to_string() } else { format!("{path}::{stem}") };
            modules.insert(module, std::fs::read_to_string(file).unwrap());
        }
    }
}

fn tool_modules() -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    read_modules(&tool_folder(), "crate", &mut modules);
    modules
}

#[test]
fn no_folder_of_the_tool_imports_one_above_it() {
    let modules = tool_modules();
    let mut folders = Vec::new();
    for line in modules["crate::main"].lines() {
        if let Some(name) = line.strip_prefix("mod ") {
            folders.push(format!("crate::{}", name.trim_end_matches(';')));
        }
    }
    assert_eq!(folders.len() + 1, file_names(&tool_folder()).len(), "main.rs lists every folder");

    for (module, text) in &modules {
        let Some(layer) = folders.iter().position(|folder| is_within(module, folder)) else {
            continue;
        };
        let paths = imported_paths(module, text);
        for above in &folders[..layer] {
            let is_imported = paths.iter().any(|path| is_within(path, above));
            assert!(!is_imported && !text.contains(above), "{module} uses {above}");
        }
    }
}

fn is_within(path: &str, module: &str) -> bool {
    path == module || path.starts_with(&format!("{module}::"))
}

fn parent(path: &str) -> &str {
    path.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// Returns the full paths of a module's `use` lines. An indented line, such as one in the file's
/// tests, does not count.
fn imported_paths(module: &str, text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let text = format!("\n{text}").replace("\npub use ", "\nuse ");
    for rest in text.split("\nuse ").skip(1) {
        let (tree, _) = rest.split_once(';').unwrap();
        for path in expand(tree) {
            let mut path = path.split(' ').next().unwrap();
            let mut base = module;
            while let Some(above) = path.strip_prefix("super::") {
                (base, path) = (parent(base), above);
            }
            paths.push(if path.starts_with("crate::") {
                path.into()
            } else {
                format!("{base}::{path}")
            });
        }
    }
    paths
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
pub use super::super::e;
use crate::{far::f, own::g};
mod tests {
    use super::h;
}";
    let paths = imported_paths("crate::own::file", text).join(" ").replace("crate::", "");
    assert_eq!(paths, "own::a::A own::b::B own::b::other own::c e far::f own::g");
}

/// Returns the module that defines a path's item, looking through any that only passes it on.
fn home_of<'a>(path: &str, modules: &'a BTreeMap<String, String>) -> Option<&'a str> {
    let (module, text) = modules.iter().rfind(|(module, _)| is_within(path, module))?;
    let item = &path[module.len()..];
    for inner in imported_paths(module, text) {
        if !item.is_empty() && inner != path && inner.ends_with(item) {
            return home_of(&inner, modules);
        }
    }
    Some(module)
}

/// Returns the modules that are in a circle of imports, or between two circles.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, imported| {
            let imports_one = imported.iter().any(|other| before.contains_key(other));
            imports_one && before.values().any(|others| others.contains(module))
        });
        if imports == before {
            return imports.into_keys().collect();
        }
    }
}

#[test]
fn a_circle_of_any_length_is_found() {
    let chain = [("top", "a"), ("a", "b"), ("b", "c"), ("c", "d")];
    let mut imports: Imports = chain.map(|(from, to)| (from.into(), [to.into()].into())).into();
    assert!(in_circles(imports.clone()).is_empty());

    imports.insert("d".into(), ["a".into(), "bottom".into()].into());
    assert_eq!(in_circles(imports), ["a", "b", "c", "d"]);
}

#[test]
fn the_files_of_the_tool_import_each_other_in_no_circle() {
    let modules = tool_modules();
    let mut imports = Imports::new();
    for (module, text) in &modules {
        for path in imported_paths(module, text) {
            // A folder's `mod.rs` may define what its files use, and use them in turn.
            if let Some(home) = home_of(&path, &modules)
                && !is_within(module, home)
            {
                imports.entry(module.clone()).or_default().insert(home.into());
            }
        }
    }
    assert!(imports["crate::puzzle::oracle"].contains("crate::puzzle::board"));

    let circles = in_circles(imports);
    assert!(circles.is_empty(), "these import each other in a circle: {circles:#?}");
}
