//! Reads from the head of a Rust method what a driver must know to call it.

use crate::languages::RUST;
use crate::languages::entry::Method;
use crate::languages::nodes::NODES;
use crate::languages::scan::{self, Token, find, has, has_any};
use crate::languages::source::Source;

/// LeetCode's methods have signatures made of these words. Only a constructor has `Self`.
const PLAIN_TYPE_WORDS: [&str; 12] =
    ["Vec", "String", "char", "bool", "i32", "i64", "u32", "u64", "usize", "f64", "self", "mut"];
/// A signature that has a node may have these words too.
const NODE_TYPE_WORDS: [&str; 6] = ["TreeNode", "ListNode", "Option", "Box", "Rc", "RefCell"];

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    ByValue,
    ByReference,
}

/// A method's parameters, without their exact types.
pub struct Signature {
    pub takes_self: bool,
    /// This has one item for each parameter but `self`.
    pub parameters: Vec<Passing>,
    /// Whether LeetCode could pass every parameter and take the result. A helper often has other
    /// types, such as a slice or a tuple.
    pub has_leetcode_types: bool,
}

impl Signature {
    pub fn of(method: &Method, file: &Source) -> Self {
        let head = Source::unicode(&method.head, RUST);
        let head = head.tokens();
        let name_end = find(&head, &["fn"]).map_or(0, |keyword| keyword + 2);
        let after_name = &head[name_end..];
        let parenthesis = find(after_name, &["("]).unwrap_or(0);
        let parameter_list = scan::in_parentheses(&after_name[parenthesis..]);

        // Each parameter but `self` has one colon that is not part of a `::`.
        let mut parameters = Vec::new();
        for colon in scan::occurrences(parameter_list, ":") {
            if colon.follows(&[":"]) || colon.precedes(&[":"]) {
                continue;
            }
            let is_reference = colon.precedes(&["&"]);
            parameters.push(if is_reference { Passing::ByReference } else { Passing::ByValue });
        }

        Self {
            takes_self: has(parameter_list, &["self"]),
            parameters,
            has_leetcode_types: has_only_leetcode_types(after_name, &file.tokens()),
        }
    }
}

/// Tells whether every type in `signature`, which starts after the method's name, is one that
/// LeetCode uses. An alias that `file` defines counts as the type that it stands for.
fn has_only_leetcode_types(signature: &[Token], file: &[Token]) -> bool {
    let has_node = has_any(signature, &NODES);
    for (at, token) in signature.iter().enumerate() {
        let is_allowed = match token.text {
            // Any parenthesis but that of the parameter list starts a tuple.
            "(" => at == 0,
            "[" => false,
            word if token.is_word() => {
                let is_parameter_or_module = scan::starts_with(&signature[at + 1..], &[":"]);
                is_parameter_or_module
                    || PLAIN_TYPE_WORDS.contains(&word)
                    || (has_node && NODE_TYPE_WORDS.contains(&word))
                    || is_alias_of_leetcode_type(word, file)
            }
            _ => true,
        };
        if !is_allowed {
            return false;
        }
    }
    true
}

fn is_alias_of_leetcode_type(name: &str, file: &[Token]) -> bool {
    let Some(start) = find(file, &["type", name]) else { return false };
    let Some(length) = find(&file[start..], &[";"]) else { return false };
    let definition = &file[start + 2..start + length];

    // The alias is taken out of the file, so that one which mentions itself ends the search.
    let rest_of_file = [&file[..start], &file[start + length..]].concat();
    has_only_leetcode_types(definition, &rest_of_file)
}
