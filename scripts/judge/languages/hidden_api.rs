//! Some problems have LeetCode define a function or a class, such as `isBadVersion` or
//! `NestedInteger`, and some solutions use a library that LeetCode has installed. A failure that
//! the lack of one has caused is no verdict on the solution.

use super::Lang;
use super::nodes::NODES;
use super::outline::Definition;
use super::scan::{Token, has, is_word_character, name_after};
use super::source::Source;

pub const NOT_COVERED: &str = "a problem that needs LeetCode's own set-up (a hidden API, a \
    cycle by `pos`, another Node class, a codec) is not covered";

/// LeetCode passes objects of these types, which a driver cannot make from JSON.
const LEETCODE_TYPES: &str = "ArrayReader BigArray BinaryMatrix CategoryHandler CustomFunction \
    Employee FontInfo GridMaster HtmlParser ImmutableListNode InfiniteStream Interval Iterator \
    Master MountainArray NestedInteger Node NodeCopy Point PolyNode Robot RopeTreeNode Sea Street";
/// LeetCode defines each of these functions for one problem.
const LEETCODE_FUNCTIONS: &str = "commonBits commonSetBits guess isBadVersion knows rand7 read4";

/// One of these stands before a type's name in the starter code's comments.
const TYPE_KEYWORDS: [&str; 3] = ["class", "struct", "interface"];
/// One of these stands before a function's name there.
const FUNCTION_KEYWORDS: [&str; 6] = ["def", "fn", "bool", "boolean", "int", "void"];

/// What a solution seems to expect of LeetCode, beyond what a driver supplies.
#[derive(Clone)]
pub struct HiddenApi {
    language: Lang,
    /// The entry takes or returns this one of `LEETCODE_TYPES`.
    pub passed_type: Option<&'static str>,
    /// The code uses these names, which LeetCode may define. So may the code itself: only the
    /// compiler or the interpreter can tell.
    pub names: Vec<String>,
}

impl HiddenApi {
    /// Looks through a source. `entry` is the method or constructor that a case calls first.
    pub fn of(source: &Source, class: &Definition, entry: Option<&Definition>) -> Self {
        let tokens = source.tokens();
        let mut names = Vec::new();
        for function in LEETCODE_FUNCTIONS.split(' ') {
            if has(&tokens, &[function, "("]) {
                names.push(function);
            }
        }
        let docstrings = tokens.iter().filter(|token| is_docstring(token));
        for comment in source.comments().iter().chain(docstrings) {
            let declared = comment.text.lines().filter_map(declared_name);
            names.extend(declared.filter(|name| has(&tokens, &[name])));
        }
        names.retain(|name| *name != class.name && !NODES.contains(name));
        // Java inherits such a function, and its compiler stops at the missing base class.
        if !names.is_empty() {
            names.extend(name_after(class.head, &["extends"]));
        }

        let passed_type = LEETCODE_TYPES
            .split(' ')
            .find(|name| entry.is_some_and(|method| declares_type(method, name)));
        names.extend(passed_type);
        let names = names.into_iter().map(String::from).collect();
        Self { language: source.language, passed_type, names }
    }

    /// Returns the reason to report "not judged", if a compiler's diagnostics or a crash's
    /// traceback complain of a name that LeetCode would have defined.
    pub fn explain(&self, errors: &str) -> Option<String> {
        let spec = self.language.spec();
        for line in errors.lines() {
            if !spec.undefined_name_signs.iter().any(|sign| line.contains(sign)) {
                continue;
            }
            // A path such as `rand::typo` stays one word, since there the library was found.
            for word in line.split(|c| !is_word_character(c) && c != ':') {
                if let Some(library) = spec.libraries.iter().find(|it| it.names.contains(&word)) {
                    let name = library.names[0];
                    return Some(format!(
                        "it uses `{name}`, which LeetCode has and this machine lacks\n\
                         note: to get it, {}",
                        library.remedy
                    ));
                }
                if self.names.iter().any(|name| name == word.trim_end_matches(':')) {
                    return Some(needs_set_up(word.trim_end_matches(':')));
                }
            }
        }
        None
    }
}

/// Says that a solution cannot be judged without LeetCode's own `name`.
pub fn needs_set_up(name: &str) -> String {
    format!("it uses `{name}`, which only LeetCode can supply\nnote: {NOT_COVERED}")
}

/// Python's starter code uses docstrings as comments.
fn is_docstring(token: &Token) -> bool {
    token.text.starts_with("\"\"\"")
}

/// Tells whether a method's head names a type, perhaps in quotes, or its docstring does, as in
/// `:type reader: ArrayReader`.
fn declares_type(method: &Definition, name: &str) -> bool {
    let mut texts: Vec<&str> = method.head.iter().map(|token| token.text).collect();
    if let Some(docstring) = method.body.first().filter(|token| is_docstring(token)) {
        texts.extend(docstring.text.lines().filter(|line| line.contains(":type")));
    }
    texts.iter().flat_map(|text| text.split(|c| !is_word_character(c))).any(|word| word == name)
}

/// Returns the name of the type or function that a comment's line declares, if it starts with a
/// declaration such as `class Node {` or `bool isBadVersion(int version);`.
fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.trim_start_matches([' ', '\t', '/', '*', '#']).split_whitespace();
    let first = words.find(|word| !["public", "pub", "unsafe"].contains(word))?;

    // Rust's starter code gives a signature with no keyword: `isBadVersion(version:i32)-> bool;`.
    let is_bare_signature = line.contains(")->") && line.ends_with(';');
    if is_bare_signature && let Some((name, _)) = first.split_once('(') {
        return Some(name);
    }

    let second = words.next()?;
    let name_length = second.find(|c| !is_word_character(c)).unwrap_or(second.len());
    let (name, rest) = second.split_at(name_length);
    let is_type = TYPE_KEYWORDS.contains(&first) && name.starts_with(char::is_uppercase);
    let is_function = FUNCTION_KEYWORDS.contains(&first) && rest.starts_with('(');
    if is_type || is_function { Some(name) } else { None }
}
