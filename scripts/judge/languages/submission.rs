//! LeetCode takes a class and what it calls, and supplies the rest of the program.

use super::entry::{Entry, NODES};
use super::scan::{Token, has, has_any};
use super::source::Source;

/// Less its own `main`, tests and nodes, and with the entry's class outermost.
pub fn for_leetcode(source: &Source, entry: &Entry) -> Source {
    let outer_names = &entry.path[..entry.path.len() - 1];
    let source = outer_names.iter().fold(source.clone(), |source, name| unwrapped(&source, name));
    let source = without_main_and_nodes(&source, entry);
    let source = source.edited(source.language.trim_for_leetcode(&source));
    source.with_text(source.text.trim_start_matches('\n').to_string())
}

/// With the members of a namespace or an outer class in its place, where LeetCode looks for them.
fn unwrapped(source: &Source, name: &str) -> Source {
    let (tokens, mut edits) = (source.tokens(), Vec::new());
    for item in source.items(&tokens) {
        let [head, body] = source.head_and_body(item);
        if has(head, &["using", "namespace", name]) {
            edits.push(source.removal(item));
        } else if has(head, &[name]) && !has(head, &[name, "("]) && !body.is_empty() {
            let inside = &source.text[item[head.len()].end()..body[body.len() - 1].end()];
            let margin =
                inside.lines().skip(1).find(|line| !line.trim().is_empty()).unwrap_or_default();
            let margin = &margin[..margin.len() - margin.trim_start().len()];
            let members = inside.replace(&format!("\n{margin}"), "\n");
            edits.push((item[0].start..item[item.len() - 1].end(), members));
        }
    }
    source.edited(edits)
}

fn without_main_and_nodes(source: &Source, entry: &Entry) -> Source {
    let tokens = source.tokens();
    let items = source.items(&tokens);
    // A class that the judge never passes is the user's own helper, whatever its name.
    let is_passed = |node: &&str| {
        let mut called =
            entry.methods.iter().filter(|method| method.is_constructor || !entry.is_design);
        let is_alias =
            |item: &&[Token]| has_any(&item[..1], &["type", "using"]) && has(item, &[node]);
        called.any(|method| method.head.contains(node)) || items.iter().any(is_alias)
    };
    let nodes: Vec<_> = NODES.into_iter().filter(is_passed).collect();
    let is_supplied = |item: &&&[Token]| {
        let [head, _] = source.head_and_body(item);
        let defined = source.defined_type(item).or(super::scan::name_after(head, &["impl"]));
        defined.is_some_and(|name| nodes.contains(&name))
            || source.language.is_main(item) && defined != Some(entry.class())
    };
    source.edited(items.iter().filter(is_supplied).map(|item| source.removal(item)).collect())
}
