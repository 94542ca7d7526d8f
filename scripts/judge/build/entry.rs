//! Finds the method of a `Solution` that LeetCode would call.

use super::languages::Language::{self, *};
use super::scan::{self, Token, has, head_and_body, items};
use super::source::Source;

const MARK: &str = "@entry";
pub const DESIGN: &str =
    "design problems, which call several methods of one object, are not covered";

pub struct Entry {
    pub name: String,
    pub arity: usize,
    /// As written between the parentheses, on one line.
    pub parameters: String,
}

struct Method<'a> {
    name: Token<'a>,
    head: &'a [Token<'a>],
    parameters: Vec<&'a [Token<'a>]>,
    body: &'a [Token<'a>],
    is_public: bool,
}

/// `None` if the source has no `Solution`. `known` is the problem's method, where that is known.
pub fn find(source: &Source, known: Option<&str>) -> Result<Option<Entry>, String> {
    let (language, (tokens, comments)) =
        (source.language, scan::tokens_and_comments(&source.text, source.language));
    let classes: Vec<_> =
        items(&tokens, language).into_iter().filter(|item| is_solution(item, language)).collect();
    if classes.is_empty() {
        return Ok(None);
    }
    let mut methods: Vec<_> =
        classes.into_iter().flat_map(|class| methods(class, language)).collect();
    let is_constructor = |method: &Method| ["Solution", "__init__"].contains(&method.name.text);
    if methods.iter().any(|method| is_constructor(method) && !method.parameters.is_empty()) {
        return Err(format!("its Solution has a constructor with arguments: {DESIGN}"));
    }
    methods.retain(|method| !is_constructor(method) && method.name.text != "main");

    let mark = comments.iter().find(|comment| comment.text.contains(MARK));
    let marked = mark.and_then(|mark| methods.iter().find(|method| method.name.start > mark.start));
    let method = marked.map_or_else(|| choose(&methods, known), Ok)?;
    let name = method.name.text;
    let is_node = |token: &&Token| token.text.trim_matches(['\'', '"']).ends_with("Node");
    let returns_nothing = match language {
        Rust => !has(method.head, &["-", ">"]),
        Python => has(method.head, &["-", ">", "None"]),
        C | Cpp | Java => has(method.head, &["void", name]),
    };
    if let Some(node) = method.head.iter().filter(|token| token.text != name).find(is_node) {
        Err(format!("{name} uses {}: trees and linked lists are not covered", node.text))
    } else if language == Rust && has(method.head, &["self"]) {
        Err(format!("{name} takes self: {DESIGN}"))
    } else if returns_nothing {
        Err(format!("{name} returns nothing, and only a return value can be judged"))
    } else if method.parameters.is_empty() {
        Err(format!("{name} takes no argument, so no case can call it"))
    } else {
        let without_default = |tokens: &&[Token]| {
            let end = scan::find(tokens, &["="]).unwrap_or(tokens.len()).max(1) - 1;
            source.text[tokens[0].start..tokens[end].end()].replace('\n', " ")
        };
        let parameters = method.parameters.iter().map(without_default).collect::<Vec<_>>();
        Ok(Some(Entry {
            name: name.into(),
            arity: parameters.len(),
            parameters: parameters.join(", "),
        }))
    }
}

/// Whether two names are one, as `min_push_box` and `minPushBox` are.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

/// Narrows the choice, by each test that leaves any method at all.
fn choose<'a>(methods: &'a [Method<'a>], known: Option<&str>) -> Result<&'a Method<'a>, String> {
    let is_known =
        |method: &Method| known.is_some_and(|known| is_same_name(known, method.name.text));
    let is_no_helper = |method: &Method| {
        let name = method.name.text;
        !methods.iter().any(|other| other.name.text != name && has(other.body, &[name, "("]))
    };
    let mut left: Vec<_> = methods.iter().collect();
    for test in [&is_known as &dyn Fn(&Method) -> bool, &|method| method.is_public, &is_no_helper] {
        if left.iter().any(|method| test(method)) {
            left.retain(|method| test(method));
        }
    }
    // Of overloads, the helper takes more arguments.
    left.sort_by_key(|method| (method.name.text, method.parameters.len()));
    left.dedup_by_key(|method| method.name.text);
    match left[..] {
        [] => Err("its Solution has no method".into()),
        [method] => Ok(method),
        _ => Err(format!(
            "cannot tell which method is the entry ({}): \
             put a comment with {MARK} on the line above it",
            left.iter().map(|method| method.name.text).collect::<Vec<_>>().join(", ")
        )),
    }
}

fn is_solution(item: &[Token], language: Language) -> bool {
    let [head, body] = head_and_body(item, language);
    let keywords = if language == Rust { &["impl"][..] } else { &["class", "struct"] };
    !body.is_empty() && keywords.iter().any(|keyword| has(head, &[keyword, "Solution"]))
}

fn methods<'a>(class: &'a [Token<'a>], language: Language) -> Vec<Method<'a>> {
    let [class_head, members] = head_and_body(class, language);
    let mut is_public_section = has(class_head, &["struct"]);
    let method = |member: &'a [Token<'a>]| {
        let [head, body] = head_and_body(member, language);
        if ["public", "private", "protected"].iter().any(|label| has(head, &[label, ":"])) {
            is_public_section = has(head, &["public", ":"]);
        }
        let is_name = |&at: &usize| match language {
            Rust => head[at - 1].text == "fn",
            Python => head[at - 1].text == "def",
            C | Cpp | Java => head[at - 1].text != "@" && head[at].is_word(),
        };
        let mut calls = (0..head.len().saturating_sub(1)).filter(|&at| head[at + 1].text == "(");
        let at = calls.find(|at| *at == 0 || is_name(at))?;
        if member.len() == head.len() || has(&head[..at], &["="]) && language != Rust {
            return None; // A field.
        }
        let (name, mut parameters) = (head[at], parameters(&head[at + 2..]));
        parameters.retain(|parameter| {
            language != Python || !["self", "cls"].contains(&parameter[0].text)
        });
        let is_public = match language {
            Rust | Java => has(head, &["pub"]) || has(head, &["public"]),
            Python => !name.text.starts_with('_'),
            C | Cpp => is_public_section,
        };
        Some(Method { name, head, parameters, body, is_public })
    };
    items(members, language).into_iter().filter_map(method).collect()
}

/// Splits at commas, up to the parenthesis that closes the list.
fn parameters<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let (mut parameters, mut start, mut depth, mut angles) = (Vec::new(), 0, 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth += scan::nesting(token);
        angles += isize::from(token.text == "<") - isize::from(token.text == ">");
        if depth < 0 || token.text == "," && depth == 0 && angles <= 0 {
            parameters.extend((start < at).then_some(&tokens[start..at]));
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    parameters
}
