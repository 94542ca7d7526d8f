//! This module lets the preprocessor tell the driver which nodes a solution defines itself.
//!
//! The driver's nodes must stand above the solution, but whether the solution has its own may hang
//! on an `#if` in one of its headers. So the driver starts with the solution's conditions and
//! macros alone, and with a mark in place of each node. That takes no second run of the compiler.
//!
//! ```text
//! #ifdef LOCAL                          #ifdef LOCAL
//! struct TreeNode { … };        →       #define JUDGE_OWN_TREENODE
//! #endif                                #endif
//! ```

use super::headers::Directive;
use crate::languages::nodes::{self, NODES};
use crate::languages::scan::is_word_character;
use crate::languages::source::Source;
use std::collections::BTreeMap;

const CONDITIONS: [&str; 8] =
    ["if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"];

/// Returns directives that define a `JUDGE_OWN_` macro for each node that the preprocessor would
/// reach, and that leave every other macro as it was. `source` has its headers pasted in.
pub fn marks(source: &Source) -> String {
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
