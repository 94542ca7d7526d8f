//! Joins a Rust solution to the driver. Rust has no reflection, so each call is written out, and
//! the compiler infers its types.

use super::signature::{Passing, Signature};
use crate::languages::RUST;
use crate::languages::entry::{Entry, Method, SOLUTION};
use crate::languages::nodes::{self, NODES};
use crate::languages::outline::ScopedItem;
use crate::languages::scan::{self, Token, find, has, has_any};
use crate::languages::source::Source;

/// A type that LeetCode defines for a solution.
struct NodeType {
    name: &'static str,
    /// LeetCode's definition links its nodes with this pointer.
    pointer: &'static str,
    definition: &'static str,
    /// This part of the driver converts the type from and to JSON.
    json_code: &'static str,
}

const NODE_TYPES: [NodeType; 2] = [
    NodeType {
        name: "TreeNode",
        pointer: "Rc",
        definition: include_str!("nodes/tree_node.rs"),
        json_code: include_str!("nodes/tree_json.rs"),
    },
    NodeType {
        name: "ListNode",
        pointer: "Box",
        definition: include_str!("nodes/list_node.rs"),
        json_code: include_str!("nodes/list_json.rs"),
    },
];

impl NodeType {
    /// Finds the user's definition that the name means in `file`: its own, or one in a module that
    /// it leads to. `definitions` are those of the whole crate.
    fn own_definition<'a>(
        &self,
        file: &Source,
        definitions: &'a [ScopedItem<'a>],
    ) -> Option<&'a ScopedItem<'a>> {
        let tokens = file.tokens();
        let items = file.items(&tokens);
        for definition in definitions {
            // A definition in no module is the file's own.
            let Some(outermost) = definition.scope.first() else { return Some(definition) };
            let innermost = definition.scope[definition.scope.len() - 1];
            let is_named_by_path = has(&tokens, &[innermost, ":", ":", self.name]);
            let is_imported = items.iter().any(|item| {
                is_import(item) && has(item, &[outermost]) && has_any(item, &[self.name, "*"])
            });
            if is_named_by_path || is_imported {
                return Some(definition);
            }
        }
        None
    }

    /// Returns the items that make the name mean a node at the crate's root, where the driver looks
    /// for it. `own` is the user's definition.
    fn supply(&self, items: &[&[Token]], own: Option<&ScopedItem>) -> String {
        let name = self.name;
        let is_imported = items.iter().any(|item| is_import(item) && has(item, &[name]));
        if !is_imported
            && let Some(own) = own
            && let Some(module) = own.scope.first()
        {
            // A `use module::*` has brought the name to the root already.
            let has_glob_import = items
                .iter()
                .any(|item| is_import(item) && has(item, &[module]) && has(item, &["*"]));
            if has_glob_import {
                return String::new();
            }
            return format!("#[allow(unused)] use {}::{name};\n", own.scope.join("::"));
        }
        if own.is_none() && !is_imported {
            return self.definition.into();
        }

        // The user's item may be under a `#[cfg]`. If the compiler keeps it, it hides this import.
        let definition = self.definition;
        format!(
            "mod judge_{0} {{ {definition} }} #[allow(unused)] use judge_{0}::*;\n",
            name.to_lowercase()
        )
    }
}

pub fn is_import(item: &[Token]) -> bool {
    // Attributes or a `pub` may stand before the `use`.
    has(scan::head(item, &RUST.spec().syntax), &["use"])
}

/// Tells whether an item imports a type that LeetCode supplies, as `use crate::Solution;` does in a
/// repository that defines those types once for all its solutions.
pub fn imports_supplied_type(item: &[Token], file: &[Token]) -> bool {
    if !is_import(item) {
        return false;
    }

    let is_from_own_module = item.iter().any(|token| has(file, &["mod", token.text]));
    let is_from_crate = has(item, &["use", "crate"]) || has(item, &["use", "super"]);
    has(item, &[":", SOLUTION, ";"])
        || has(item, &["super", ":", ":", "*"])
        || (is_from_crate && !is_from_own_module && has_any(item, &NODES))
}

/// Returns a whole program that calls `entry`. Below the user's code it has the types that LeetCode
/// would supply, a new `main` and the driver. The user's own `main` is renamed. `whole_crate` is
/// the file with its modules pasted in.
pub fn in_driver(file: &Source, whole_crate: &Source, entry: &Entry) -> Source {
    let tokens = file.tokens();
    let (supplied_imports, items): (Vec<_>, Vec<_>) =
        file.items(&tokens).into_iter().partition(|item| imports_supplied_type(item, &tokens));
    let mut edits: Vec<_> = supplied_imports.iter().map(|item| file.blank(item)).collect();
    let mut appendix = String::from("\n");

    for item in &items {
        if RUST.is_main(item)
            && let Some(keyword) = find(item, &["fn", "main"])
        {
            edits.push((item[keyword + 1].range(), "own_main".into()));
            // This keeps what only the user's `main` calls from being reported as dead code.
            appendix += "#[allow(dead_code)] fn keep_own_main() { let _ = own_main; }\n";
        }
    }

    let mut driver = include_str!("driver.rs").to_string();
    let crate_tokens = whole_crate.tokens();
    for node in NODE_TYPES {
        if !has(&tokens, &[node.name]) {
            continue;
        }
        let definitions = nodes::definitions(whole_crate, &crate_tokens, node.name);
        let own = node.own_definition(file, &definitions);
        appendix += &node.supply(&items, own);
        if own.is_none_or(|own| nodes::is_copy(own.tokens) && has(own.tokens, &[node.pointer])) {
            driver += node.json_code;
        }
    }

    let lacks_solution = has(&tokens, &["impl", SOLUTION]) && !has(&tokens, &["struct", SOLUTION]);
    if lacks_solution {
        appendix += "struct Solution;\n";
    }
    // The entry's path leads to the `impl`, which may stand in a module while its type does not.
    let is_type_at_top_level =
        lacks_solution || items.iter().any(|item| file.defined_type(item) == Some(entry.class()));
    let class = if is_type_at_top_level { entry.class().into() } else { entry.path.join("::") };

    appendix += &main_function(file, entry, &class);
    appendix += &format!("#[allow(dead_code)] mod judge_driver {{\n{driver}}}\n");
    edits.push((file.text.len()..file.text.len(), appendix));
    file.edited(edits)
}

/// Writes a `main` that reads each step of a case, and picks its method by an `if … else` chain.
/// `class` is the path of the entry's type.
fn main_function(file: &Source, entry: &Entry, class: &str) -> String {
    let mut branches = String::new();
    if !entry.is_design {
        // The methods of `Solution` take no `self`, so its `new` step has no object to make.
        branches += "if calls.is_for(\"new/0 \") { calls.reply((), ()) } else ";
    }
    for method in &entry.methods {
        let signature = Signature::of(method, file);
        let is_callable = if entry.is_design {
            method.name == "new" || (signature.takes_self && signature.has_leetcode_types)
        } else {
            !signature.takes_self
        };
        if is_callable {
            branches += &branch(class, method, &signature);
        }
    }

    format!(
        "#[allow(unused)] fn main() {{
            let (mut calls, mut object) = (judge_driver::Calls::start(), None::<{class}>);
            while calls.next_step() {{ {branches} {{ calls.no_such_method() }} }}
        }}\n"
    )
}

/// Writes one `if … else` of the chain. If the step is for `method`, it reads the arguments, makes
/// the call and replies with the result.
fn branch(class: &str, method: &Method, signature: &Signature) -> String {
    let mut reads = String::new();
    let mut arguments = String::new();
    if signature.takes_self {
        arguments += "object.as_mut().expect(\"`new` comes first\"), ";
    }
    for (index, passing) in signature.parameters.iter().enumerate() {
        reads += &format!("let mut argument_{index} = calls.argument(); ");
        arguments += &match passing {
            Passing::ByValue => format!("argument_{index}, "),
            Passing::ByReference => format!("&mut argument_{index}, "),
        };
    }

    let name = &method.name;
    let reply = if name == "new" {
        "object = Some(result); calls.reply((), ())"
    } else if signature.parameters.first() == Some(&Passing::ByReference) {
        // The method may have changed its first argument in place, so that may be the answer.
        "calls.reply(result, argument_0)"
    } else {
        "calls.reply(result, ())"
    };

    let count = signature.parameters.len();
    format!(
        "if calls.is_for(\"{name}/{count} \") {{
            {reads}let result = {class}::{name}({arguments}); {reply}
        }} else "
    )
}
