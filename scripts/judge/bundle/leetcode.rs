//! This module cuts a source down to a LeetCode submission. LeetCode takes a class and what it
//! calls, and supplies the rest of the program.

use crate::languages::entry::Entry;
use crate::languages::nodes::{self, NODES};
use crate::languages::outline::{self, ScopedItem};
use crate::languages::scan::{self, Token, has};
use crate::languages::source::{Edit, Source};

/// Returns the source without its own `main` and its tests. The entry's class is moved out of any
/// namespace or outer class, since LeetCode looks for it at top level.
pub fn for_leetcode(source: &Source, entry: &Entry) -> Source {
    let mut source = source.clone();
    for outer_name in &entry.path[..entry.path.len() - 1] {
        source = unwrap_scope(&source, outer_name);
    }
    source = without_main(&source, entry);
    source = source.edited(source.language.trim_for_leetcode(&source));
    source.with_text(source.text.trim_start_matches('\n').to_string())
}

/// Replaces the namespace or outer class `name` with its members, and removes any
/// `using namespace` for it.
fn unwrap_scope(source: &Source, name: &str) -> Source {
    let tokens = source.tokens();
    let mut edits = Vec::new();
    for item in source.items(&tokens) {
        let head = source.head(item);
        let body = source.body(item);
        if has(head, &["using", "namespace", name]) {
            edits.push(source.removal(item));
        } else if has(head, &[name]) && !has(head, &[name, "("]) && !body.is_empty() {
            let opener = item[head.len()];
            let members = &source.text[opener.end()..scan::span(body).end];
            edits.push((scan::span(item), unindent(members)));
        }
    }
    source.edited(edits)
}

/// Takes the first member's indentation off every line of a block. The text starts right after the
/// block's opener, so its first line is the rest of the opener's line.
fn unindent(block: &str) -> String {
    let first_member = block.lines().skip(1).find(|line| !line.trim().is_empty()).unwrap_or("");
    let margin = &first_member[..first_member.len() - first_member.trim_start().len()];
    block.replace(&format!("\n{margin}"), "\n")
}

fn without_main(source: &Source, entry: &Entry) -> Source {
    let tokens = source.tokens();
    let mut edits = Vec::new();
    for item in source.items(&tokens) {
        // In Java the entry's own class may hold the `main`.
        if source.language.is_main(item) && source.defined_type(item) != Some(entry.class()) {
            edits.push(source.removal(item));
        }
    }
    source.edited(edits)
}

/// Returns the source without its definitions and imports of the nodes that LeetCode supplies. Its
/// headers and modules must have been pasted in, since that is where most users keep them.
pub fn without_nodes(source: &Source, entry: &Entry) -> Source {
    let mut source = source.clone();
    for node in NODES {
        source = source.edited(node_removals(&source, entry, node));
    }
    source.with_text(source.text.trim_start_matches('\n').to_string())
}

/// Returns the edits that take `node` out. There are none if it is the user's own helper.
fn node_removals(source: &Source, entry: &Entry, node: &str) -> Vec<Edit> {
    let tokens = source.tokens();
    let items = outline::items_in_namespaces(source, &tokens);
    let is_passed = is_passed(node, entry, &items);
    let is_defined = items.iter().any(|item| nodes::is_definition(source, item.tokens, node));

    let mut edits = Vec::new();
    let mut is_used = false;
    let mut is_copy = true;
    for ScopedItem { scope, tokens: item } in items {
        if nodes::is_definition(source, item, node) {
            is_copy &= nodes::is_copy(item);
            let (range, _) = source.removal(item);
            let has_paths_to_it = is_passed && !scope.is_empty();
            let alias =
                if has_paths_to_it { source.language.alias_of_outermost(node) } else { None };
            edits.push((range, alias.unwrap_or_default()));
        } else if scan::name_after(source.head(item), &["impl"]) == Some(node) {
            edits.push(source.removal(item));
        } else if !is_import(item) {
            is_used |= has(item, &[node]);
        } else if scope.is_empty() || !is_passed {
            edits.extend(import_removal(source, item, node));
        }
    }

    let is_supplied = is_passed || (is_copy && source.language.spec().always_gets_nodes);
    if is_defined && is_used && !is_supplied {
        return Vec::new();
    }
    edits
}

fn is_import(item: &[Token]) -> bool {
    // A `pub` or a `pub(crate)` may stand before the `use`.
    ["import", "from", "use"].contains(&item[0].text)
        || (item[0].text == "pub" && has(item, &["use"]))
        || (item[0].text == "using" && !has(item, &["="]))
}

/// Makes an edit that takes `node` off an import's list, or the whole import if it has no list.
fn import_removal(source: &Source, import: &[Token], node: &str) -> Option<Edit> {
    // In Python the module may have the name of its class.
    let at = import.iter().rposition(|token| token.text == node)?;
    let next = import.get(at + 1).map_or(";", |token| token.text);
    if next == "," {
        return Some((scan::span(&import[at..=at + 1]), String::new()));
    }
    if ![";", "}", ")"].contains(&next) {
        return None;
    }
    if import[at - 1].text == "," {
        return Some((scan::span(&import[at - 1..=at]), String::new()));
    }
    Some(source.removal(import))
}

/// Tells whether LeetCode passes or takes the type `node`. It does if the type is in the head of
/// the entry method or of a design class's constructor, and it may if the type has an alias.
fn is_passed(node: &str, entry: &Entry, items: &[ScopedItem]) -> bool {
    let is_in_signature = entry
        .methods
        .iter()
        .filter(|method| method.is_constructor || !entry.is_design)
        .any(|method| method.head.contains(node));
    let has_alias = items.iter().map(|item| item.tokens).any(|item| {
        ["type", "using"].contains(&item[0].text) && has(item, &["="]) && has(item, &[node])
    });
    is_in_signature || has_alias
}
