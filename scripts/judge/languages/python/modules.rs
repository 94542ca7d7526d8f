//! Puts the user's own modules and packages in a program, as texts that `import` then finds.
//!
//! Pasting their code in would merge their names, and run it at the wrong time.

use crate::languages::Inlining;
use crate::languages::nodes::{self, NODES};
use crate::languages::scan::{self, Token, find, has};
use crate::languages::source::Source;
use crate::languages::toolchain::search_path;
use crate::support::escape;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module's name, split at its dots.
type ModuleName = Vec<String>;

/// Returns the program with each module of the user's that it imports, itself or through another.
pub fn inline(program: &Source, path: &Path, inlining: &mut Inlining) -> Result<Source, String> {
    let folders = module_folders(program, path);
    // Each text is kept under its file's path from the folder in which it was found.
    let mut texts = BTreeMap::new();
    let mut wanted = imports(program, &[]);
    while let Some(name) = wanted.pop() {
        let Some((key, file)) = find_file(&folders, &name) else { continue };
        if texts.contains_key(&key) || file == path {
            continue;
        }
        inlining.files.push(file.clone());
        let module = Source::read(&file, program.language)?;
        // LeetCode refuses an answer that is made of other nodes than its own.
        if inlining.site_has_nodes && defines_a_node(&module) {
            continue;
        }

        let package: ModuleName = key.split('/').map(String::from).collect();
        wanted.extend(imports(&module, &package[..package.len() - 1]));
        texts.insert(key, module.text_within(program));
        // A folder serves as a package without an `__init__.py` too.
        for length in 1..name.len() {
            if find_file(&folders, &name[..length]).is_none() {
                texts.insert(format!("{}/__init__.py", name[..length].join("/")), String::new());
            }
        }
    }

    if texts.is_empty() {
        return Ok(program.clone());
    }
    let start = start_of_code(program);
    Ok(program.edited(vec![(start..start, prelude(&texts))]))
}

/// Lists where the program looks for modules: beside it, on `PYTHONPATH`, and in each folder that
/// it names in a call such as `sys.path.append("lib")`.
fn module_folders(program: &Source, path: &Path) -> Vec<PathBuf> {
    let own_folder = path.with_file_name("");
    let mut folders = vec![own_folder.clone()];
    folders.extend(search_path("PYTHONPATH"));

    let tokens = program.tokens();
    for item in program.items(&tokens) {
        if scan::starts_with(item, &["sys", ".", "path"]) {
            let literals = item.iter().filter(|token| token.text.starts_with(['"', '\'']));
            let names = literals.map(|literal| literal.text.trim_matches(['"', '\'']));
            folders.push(names.fold(own_folder.clone(), |folder, name| folder.join(name)));
        }
    }
    folders
}

/// Finds a module's file. Returns its path from the folder that has it, and its whole path.
fn find_file(folders: &[PathBuf], name: &[String]) -> Option<(String, PathBuf)> {
    let stem = name.join("/");
    for folder in folders {
        for key in [format!("{stem}/__init__.py"), format!("{stem}.py")] {
            let file = folder.join(&key);
            if file.is_file() {
                return Some((key, file));
            }
        }
    }
    None
}

fn defines_a_node(module: &Source) -> bool {
    let tokens = module.tokens();
    NODES.iter().any(|node| !nodes::definitions(module, &tokens, node).is_empty())
}

/// Lists all that may be a module in the imports of a file of `package`, and the packages above each.
fn imports(source: &Source, package: &[String]) -> Vec<ModuleName> {
    let tokens = source.tokens();
    let mut names = Vec::new();
    for statement in needed_statements(source, &tokens) {
        for name in imported_by(statement, package) {
            names.extend((1..=name.len()).map(|length| name[..length].to_vec()));
        }
    }
    names
}

/// Lists the simple statements at any depth, less those of a `try` that allows for a failed import.
/// Such a module is mostly for debugging, and is meant to be missing on the site.
fn needed_statements<'a>(source: &Source, block: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let mut statements = Vec::new();
    let items = source.items(block);
    for (at, item) in items.iter().enumerate() {
        let is_optional = items.get(at + 1).is_some_and(|next| catches_imports(source.head(next)));
        if !is_optional {
            statements.extend(source.head(item).split(|token| token.text == ";"));
            statements.extend(needed_statements(source, source.body(item)));
        }
    }
    statements
}

fn catches_imports(head: &[Token]) -> bool {
    let exceptions = ["ImportError", "ModuleNotFoundError", "Exception"];
    scan::starts_with(head, &["except"]) && (head.len() == 1 || scan::has_any(head, &exceptions))
}

/// Lists what a statement imports. `from a import b` gives `a.b`, which may be no module.
fn imported_by(statement: &[Token], package: &[String]) -> Vec<ModuleName> {
    let Some(keyword) = find(statement, &["import"]) else { return Vec::new() };
    let origin = statement.get(1..keyword).unwrap_or_default();

    let mut base = Vec::new();
    let dots = origin.iter().take_while(|token| token.text == ".").count();
    if dots > 0 {
        base.extend_from_slice(&package[..package.len().saturating_sub(dots - 1)]);
    }
    base.extend(dotted_name(origin));

    let list = statement[keyword + 1..].split(|token| token.text == ",");
    list.map(|entry| [base.clone(), dotted_name(entry)].concat()).collect()
}

/// Returns the words before any `as`.
fn dotted_name(tokens: &[Token]) -> ModuleName {
    let words = tokens.iter().take_while(|token| token.text != "as").filter(|it| it.is_word());
    words.map(|word| word.text.to_string()).collect()
}

/// Returns the offset after the docstring and the `__future__` imports, which must stay first.
fn start_of_code(program: &Source) -> usize {
    let tokens = program.tokens();
    let first = program.items(&tokens).into_iter().find(|item| {
        let is_docstring = item.len() <= 2 && item[item.len() - 1].text.starts_with(['"', '\'']);
        !is_docstring && !has(item, &["__future__"])
    });
    first.map_or(0, |item| item[0].start)
}

fn prelude(texts: &BTreeMap<String, String>) -> String {
    let mut prelude = format!("{}\n\n_bundle({{\n", include_str!("bundled.py"));
    for (key, text) in texts {
        let escaped = text.replace('\\', r"\\").replace("'''", r"\'\'\'");
        prelude += &format!("{}: '''\\\n{}\n''',\n", escape::json(key), escaped.trim_end());
    }
    prelude + "})\n\n"
}

#[test]
fn every_form_of_import_is_read_unless_it_may_fail() {
    let text = "import a.b as c, d; from e import (f as g,\n h)\n\
        def i():\n    if 1: from .. import j\n    from .k import *\n\
        try:\n    import debug\nexcept ImportError:\n    import l\n\
        try:\n    import m\nexcept EOFError:\n    print('import n')";
    let source = Source::unicode(text, crate::languages::PYTHON);
    let names = imports(&source, &["p".into(), "q".into()]);
    let mut names: Vec<String> = names.iter().map(|name| name.join(".")).collect();
    names.sort();
    names.dedup();
    assert_eq!(names.join(" "), "a a.b d e e.f e.h l m p p.j p.q p.q.k");
}
