//! Cuts a source down to a LeetCode submission. LeetCode takes a class and what it calls, and
//! supplies the rest of the program.

use crate::languages::ItemKind;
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

/// Returns the edits that take the user's `node` out, so that the name means LeetCode's type.
///
/// | Item | Becomes | Or, inside a namespace and if LeetCode passes the type |
/// |---|---|---|
/// | Its definition | Nothing | An alias of LeetCode's, for paths such as `list::ListNode` |
/// | A block of its methods | Nothing | Nothing |
/// | An import | The same without `node` | It stays, for the namespace's own code |
///
/// There are no edits if LeetCode does not pass the type and it is the user's own helper.
fn node_removals(source: &Source, entry: &Entry, node: &str) -> Vec<Edit> {
    let tokens = source.tokens();
    let mut items = outline::items_in_namespaces(source, &tokens);
    items.retain(|item| has(item.tokens, &[node]));

    let is_passed = is_passed(source, entry, &items, node);
    if !is_passed && is_own_helper(source, &items, node) {
        return Vec::new();
    }

    let mut edits = Vec::new();
    for ScopedItem { scope, tokens: item } in items {
        let namespace_needs_it = is_passed && !scope.is_empty();
        match nodes::item_kind(source, item, node) {
            ItemKind::Definition if namespace_needs_it => {
                let (range, _) = source.removal(item);
                edits.push((range, source.language.alias_of_outermost(node).unwrap_or_default()));
            }
            ItemKind::Definition | ItemKind::Methods => edits.push(source.removal(item)),
            ItemKind::Import if namespace_needs_it => {}
            ItemKind::Import => edits.extend(import_removal(source, item, node)),
            ItemKind::Alias | ItemKind::Other => {}
        }
    }
    edits
}

/// Tells whether LeetCode passes or takes the type `node`. It does if the type is in the head of
/// the entry method or of a design class's constructor, and it may if the type has an alias.
/// `items` are those that name the type.
fn is_passed(source: &Source, entry: &Entry, items: &[ScopedItem], node: &str) -> bool {
    let mut called = entry.methods.iter().filter(|it| it.is_constructor || !entry.is_design);
    called.any(|method| method.head.contains(node))
        || items.iter().any(|item| nodes::item_kind(source, item.tokens, node) == ItemKind::Alias)
}

/// Tells whether the source both defines `node` and uses it. `items` are those that name the type.
fn is_own_helper(source: &Source, items: &[ScopedItem], node: &str) -> bool {
    let mut definitions = Vec::new();
    let mut is_used = false;
    for item in items {
        match nodes::item_kind(source, item.tokens, node) {
            ItemKind::Definition => definitions.push(item.tokens),
            ItemKind::Alias | ItemKind::Other => is_used = true,
            ItemKind::Methods | ItemKind::Import => {}
        }
    }

    // Where LeetCode defines its nodes for every problem, they serve in place of a mere copy.
    if source.language.spec().always_gets_nodes && definitions.iter().all(|it| nodes::is_copy(it)) {
        return false;
    }
    is_used && !definitions.is_empty()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::entry::find_method;
    use crate::languages::{CPP, JAVA, Lang, PYTHON, RUST};

    const RUST_NODE: &str = "struct ListNode { val: i32 }\nimpl ListNode {}\n";
    const TAKES_A_LIST: &str = "impl Solution { fn f(head: ListNode) {} }";

    /// Returns what is left of the code `above` a class.
    fn left_of(language: Lang, above: &str, class: &str) -> String {
        let source = Source::unicode(format!("{above}{class}"), language);
        let entry = find_method(&source, None).unwrap().unwrap();
        without_nodes(&source, &entry).text.strip_suffix(class).unwrap().to_string()
    }

    #[test]
    fn a_node_stays_only_as_the_users_own_helper() {
        let uses_it = "impl Solution { fn f() { ListNode::new(); } }";
        assert_eq!(left_of(RUST, RUST_NODE, uses_it), RUST_NODE);
        assert_eq!(left_of(RUST, RUST_NODE, "impl Solution { fn f() {} }"), "");
        assert_eq!(left_of(RUST, RUST_NODE, TAKES_A_LIST), "");

        let alias = "type Link = ListNode;\n";
        assert_eq!(left_of(RUST, &format!("{RUST_NODE}{alias}"), uses_it), alias);
    }

    #[test]
    fn cpp_keeps_no_copy_of_a_node_even_as_a_helper() {
        let uses_it = "struct Solution { void f() { ListNode node; } };";
        let helper = "struct ListNode { int key, val; };\n";
        assert_eq!(left_of(CPP, helper, uses_it), helper);
        assert_eq!(left_of(CPP, "struct ListNode { int val; };\n", uses_it), "");
    }

    #[test]
    fn paths_through_a_namespace_still_lead_to_a_node_that_is_passed() {
        let above = "namespace my { struct ListNode { int val; }; }\nusing my::ListNode;\n";
        let class = "struct Solution { void f(ListNode *head) {} };";
        assert_eq!(left_of(CPP, above, class), "namespace my { using ::ListNode;\n }\n");

        let module = "mod list { use super::ListNode; }\n";
        assert_eq!(left_of(RUST, module, TAKES_A_LIST), module);
    }

    #[test]
    fn an_import_loses_only_the_node() {
        let python = "class Solution:\n def f(self, head: ListNode): pass";
        assert_eq!(left_of(PYTHON, "from a import b, ListNode\n", python), "from a import b\n");
        let java = "class Solution { void f(ListNode head) {} }";
        assert_eq!(left_of(JAVA, "import a.ListNode;\nimport a.B;\n", java), "import a.B;\n");
        assert_eq!(left_of(RUST, "pub use a::{ListNode,b};\n", TAKES_A_LIST), "pub use a::{b};\n");
    }

    #[test]
    fn a_function_with_a_use_in_its_body_is_no_import() {
        let function = "pub fn g(head: ListNode) { use std::mem; }\n";
        assert_eq!(left_of(RUST, function, TAKES_A_LIST), function);
    }
}
