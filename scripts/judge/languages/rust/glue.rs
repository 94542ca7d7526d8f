//! Joins a Rust solution to the driver. Rust has no reflection, so each call is written out, and
//! the compiler infers its types.

use crate::languages::RUST;
use crate::languages::entry::{Entry, Method, NODES, SOLUTION};
use crate::languages::scan::{self, Token, find, has, has_any};
use crate::languages::source::Source;

/// For each node: its name, the pointer that tells LeetCode's from a user's helper of that name,
/// its definition and its part of the driver.
const NODE_PARTS: [[&str; 4]; 2] = [
    ["TreeNode", "Rc", include_str!("nodes/tree_node.rs"), include_str!("nodes/tree_json.rs")],
    ["ListNode", "Box", include_str!("nodes/list_node.rs"), include_str!("nodes/list_json.rs")],
];
const PLAIN_WORDS: &str = "Vec String char bool i32 i64 u32 u64 usize f64 Self self mut";
const NODE_WORDS: [&str; 6] = ["TreeNode", "ListNode", "Option", "Box", "Rc", "RefCell"];

pub struct Signature {
    pub takes_self: bool,
    /// For each other parameter, whether it is a reference.
    pub borrows: Vec<bool>,
    /// False for a helper's, which the driver could not supply.
    pub has_leetcodes_types: bool,
}

impl Signature {
    pub fn of(method: &Method, file: &Source) -> Self {
        let (head, file_tokens) = (Source::unicode(&method.head, RUST), file.tokens());
        let tokens = head.tokens();
        let tokens = &tokens[find(&tokens, &["fn"]).map_or(0, |keyword| keyword + 2)..];
        let parameters = scan::in_parentheses(&tokens[find(tokens, &["("]).unwrap_or(0)..]);
        let starts_a_type =
            |three: &&[Token]| three[1].text == ":" && three[0].text != ":" && three[2].text != ":";
        let is_known = |(at, token): (usize, &Token)| match token.text {
            "(" => at == 0,
            "[" => false,
            word if token.is_word() => {
                tokens.get(at + 1).is_some_and(|next| next.text == ":")
                    || PLAIN_WORDS.split(' ').any(|plain| plain == word)
                    || NODE_WORDS.contains(&word) && has_any(tokens, &NODES)
                    || has(&file_tokens, &["type", word])
            }
            _ => true,
        };
        Self {
            takes_self: has(parameters, &["self"]),
            borrows: parameters
                .windows(3)
                .filter(starts_a_type)
                .map(|three| three[2].text == "&")
                .collect(),
            has_leetcodes_types: tokens.iter().enumerate().all(is_known),
        }
    }
}

/// Such as `use crate::Solution;`, in repositories that define LeetCode's types once for all.
pub fn borrows_supplied(item: &[Token]) -> bool {
    let is_from_above = ["crate", "super"].iter().any(|root| has(item, &["use", root]));
    let names_a_type = has(item, &[":", SOLUTION, ";"]) || is_from_above && has_any(item, &NODES);
    has(&item[..item.len().min(2)], &["use"])
        && (names_a_type || has(item, &["super", ":", ":", "*"]))
}

pub fn in_driver(file: &Source, entry: &Entry) -> Source {
    let (tokens, mut edits, mut glue) = (file.tokens(), Vec::new(), String::from("\n"));
    let (borrowed, items): (Vec<_>, Vec<_>) =
        file.items(&tokens).into_iter().partition(|item| borrows_supplied(item));
    edits.extend(borrowed.iter().map(|item| file.blank(item)));
    for item in items.iter().filter(|item| RUST.is_main(item)) {
        let name = item[find(item, &["fn", "main"]).unwrap_or(0) + 1];
        edits.push((name.start..name.end(), "own_main".into()));
        glue += "#[allow(dead_code)] fn keep_own_main() { let _ = own_main; }\n";
    }

    let is_imported =
        |name: &str| items.iter().any(|item| item[0].text == "use" && has(item, &[name]));
    let mut driver = include_str!("driver.rs").to_string();
    for [name, pointer, definition, part] in NODE_PARTS {
        let own = items.iter().find(|item| file.defined_type(item) == Some(name));
        if file.lacks(name) && !is_imported(name) {
            glue += definition;
        }
        let is_leetcodes = own.is_none_or(|own| {
            has(own, &["val"]) && has(own, &[pointer]) && !has_any(own, &["prev", "key"])
        });
        if has(&tokens, &[name]) && is_leetcodes {
            driver += part;
        }
    }
    let lacks_solution = has(&tokens, &["impl", SOLUTION]) && !has(&tokens, &["struct", SOLUTION]);
    glue.extend(lacks_solution.then_some("struct Solution;\n"));
    // An `impl` may stand in a module while its type does not.
    let is_outermost = items.iter().any(|item| file.defined_type(item) == Some(entry.class()));
    let class =
        if is_outermost || lacks_solution { entry.class().into() } else { entry.path.join("::") };

    let mut steps = String::new();
    if !entry.is_design {
        steps += "if calls.is_for(\"new 0 \") { calls.reply((), ()) } else ";
    }
    steps.extend(entry.methods.iter().filter_map(|method| step(file, entry, &class, method)));
    glue += &format!(
        "#[allow(unused)] fn main() {{
            let (mut calls, mut object) = (judge_driver::Calls::start(), None::<{class}>);
            while calls.next_step() {{ {steps} {{ calls.no_such_method() }} }}
        }}
        #[allow(dead_code)] mod judge_driver {{\n{driver}}}\n"
    );
    edits.push((file.text.len()..file.text.len(), glue));
    file.edited(edits)
}

/// `if` the step is for this method, its call, and `else`.
fn step(file: &Source, entry: &Entry, class: &str, method: &Method) -> Option<String> {
    let Signature { takes_self, borrows, has_leetcodes_types } = Signature::of(method, file);
    let is_constructor = method.name == "new";
    let is_callable = match entry.is_design {
        true => is_constructor || takes_self && has_leetcodes_types,
        false => !takes_self,
    };
    let (mut reads, mut arguments) = (String::new(), String::new());
    arguments.extend(takes_self.then_some("object.as_mut().expect(\"`new` comes first\"), "));
    for (at, &is_borrowed) in borrows.iter().enumerate() {
        reads += &format!("let mut argument_{at} = calls.argument(); ");
        arguments += &format!("{}argument_{at}, ", if is_borrowed { "&mut " } else { "" });
    }
    let (name, count) = (&method.name, borrows.len());
    let first = if borrows.first() == Some(&true) { "argument_0" } else { "()" };
    let reply = match is_constructor {
        true => "object = Some(result); calls.reply((), ())".to_string(),
        false => format!("calls.reply(result, {first})"),
    };
    is_callable.then(|| {
        format!(
            "if calls.is_for(\"{name} {count} \") {{
                {reads}let result = {class}::{name}({arguments}); {reply}
            }} else "
        )
    })
}
