//! Finds a user's copies of `TreeNode` and `ListNode`. LeetCode defines both for a solution, but
//! many users keep a copy so that their editor knows the types.

use super::ItemKind;
use super::outline::{self, ScopedItem};
use super::scan::{Token, has, has_any};
use super::source::Source;

/// LeetCode defines these types for a solution, and so do the drivers.
pub const NODES: [&str; 2] = ["TreeNode", "ListNode"];

/// Lists the definitions of `node` that stand outside any class or function.
pub fn definitions<'a>(
    source: &Source,
    tokens: &'a [Token<'a>],
    node: &str,
) -> Vec<ScopedItem<'a>> {
    let mut items = outline::items_in_namespaces(source, tokens);
    items.retain(|item| is_definition(source, item.tokens, node));
    items
}

/// Tells what an item that names `node` does with it.
pub fn item_kind(source: &Source, item: &[Token], node: &str) -> ItemKind {
    if is_definition(source, item, node) {
        return ItemKind::Definition;
    }
    source.language.item_kind(item, node)
}

/// Tells whether an item defines `node`, and does not only declare it.
fn is_definition(source: &Source, item: &[Token], node: &str) -> bool {
    let head = source.head(item);
    // The head of a C++ template has another `class` before the type's own.
    let is_template = has(head, &["template"]) && head[head.len() - 1].text == node;
    (is_template || source.defined_type(item) == Some(node)) && head.len() < item.len()
}

/// Tells whether a definition is a copy of LeetCode's, and not a helper of the same name, such as a
/// cache's doubly linked node.
pub fn is_copy(definition: &[Token]) -> bool {
    has(definition, &["val"]) && !has_any(definition, &["prev", "key"])
}
