//! Joins a C++ solution to `driver.cpp`, whose macros and templates make the calls.

use super::headers::Directive;
use crate::languages::entry::{Entry, Method};
use crate::languages::nodes::{self, NODES};
use crate::languages::scan::{self, find, is_word_character};
use crate::languages::source::Source;
use std::collections::BTreeMap;

const CONDITIONS: [&str; 8] =
    ["if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"];

/// Returns the file that is compiled: `preamble`, the driver, an `#include` of `solution_file`, and
/// a `main` that offers each step of a case to the entry's methods in turn.
pub fn driver(entry: &Entry, preamble: &str, solution_file: &str) -> String {
    let methods = entry.methods.iter().filter(|method| !method.is_constructor);
    let mut calls: Vec<String> =
        methods.map(|method| format!("JUDGE_CALL({}) || ", method.name)).collect();
    calls.dedup();
    if let Some(method) = overloaded_method(entry) {
        calls.push(format!("JUDGE_CALL_BY_PROBE({}) || ", method.name));
    }

    let driver = include_str!("driver.cpp");
    let class = entry.path.join("::");
    let calls = calls.concat();
    format!(
        "{preamble}{driver}#include \"{solution_file}\"\n\
         signed main() {{ \
             judge_driver::serve<{class}>([](auto &judge_object) {{ return {calls}false; }}); \
         }}\n"
    )
}

/// Returns the solution as the driver includes it: without its own `main`, and with a signature
/// probe in its class if the entry is overloaded.
pub fn solution(source: &Source, entry: &Entry) -> Source {
    let mut edits = Vec::new();
    for item in source.items(&source.tokens()) {
        if source.language.is_main(item) {
            edits.push(source.blank(item));
        }
    }
    if let Some(method) = overloaded_method(entry) {
        edits.push((entry.body.end..entry.body.end, signature_probe(source, method)));
    }
    source.edited(edits)
}

/// Returns the entry method of `Solution` if it has overloads.
fn overloaded_method(entry: &Entry) -> Option<&Method> {
    if entry.is_design || entry.methods.len() < 2 {
        return None;
    }
    entry.methods.first()
}

/// Declares a member that has the parameters of `method` and no overload. The driver reads the
/// types from it, since overloads with as many parameters could all take the same JSON.
fn signature_probe(source: &Source, method: &Method) -> String {
    let head = source.with_text(method.head.clone());
    let tokens = head.tokens();
    let parenthesis = find(&tokens, &[&method.name, "("]).map_or(0, |name| name + 1);
    let parameters = scan::one_line(scan::in_parentheses(&tokens[parenthesis..]));
    format!(" public: static void judge_signature_probe({parameters});")
}

/// Returns directives that define a `JUDGE_OWN_` macro for each node that the solution defines
/// itself, and that leave every other macro as it was. `source` has its headers pasted in.
///
/// The driver's nodes must stand above the solution, but whether the solution has its own may hang
/// on an `#if` in one of its headers. So the driver starts with the solution's conditions and
/// macros alone, and with a mark in place of each node. That takes no second run of the compiler.
///
/// ```text
/// #ifdef LOCAL                          #ifdef LOCAL
/// struct TreeNode { … };        →       #define JUDGE_OWN_TREENODE
/// #endif                                #endif
/// ```
pub fn own_node_marks(source: &Source) -> String {
    let tokens = source.tokens();
    let mut lines_by_place = BTreeMap::new();
    for node in NODES {
        for definition in nodes::definitions(source, &tokens, node) {
            let mark = format!("#define JUDGE_OWN_{}\n", node.to_uppercase());
            lines_by_place.insert(definition.tokens[0].start, mark);
        }
    }
    if lines_by_place.is_empty() {
        return String::new();
    }

    let mut saves = String::new();
    let mut restores = String::new();
    for directive in tokens.iter().filter_map(Directive::parse) {
        if ["define", "undef"].contains(&directive.name) {
            let name =
                directive.operand.split(|c| !is_word_character(c)).next().unwrap_or_default();
            saves += &format!("#pragma push_macro(\"{name}\")\n");
            restores += &format!("#pragma pop_macro(\"{name}\")\n");
        } else if !CONDITIONS.contains(&directive.name) {
            continue;
        }
        lines_by_place.insert(directive.token.start, format!("{}\n", directive.token.text));
    }
    let lines: String = lines_by_place.into_values().collect();
    format!("{saves}{lines}{restores}")
}
