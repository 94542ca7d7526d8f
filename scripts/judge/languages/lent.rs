//! Finds a name that a solution leaves to LeetCode to define. Its stubs declare those in comments.

use super::entry::{NODES, SOLUTION};
use super::scan::{Token, has, is_word_character};
use super::source::Source;

const TYPE_WORDS: [&str; 3] = ["class", "struct", "interface"];
/// What stands before a function's name in those stubs.
const FUNCTION_WORDS: [&str; 6] = ["def", "fn", "bool", "boolean", "int", "void"];

/// One that the code uses and does not define.
pub fn name(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    // Python's stubs use a string for a comment, and give types in one.
    let strings: Vec<_> =
        tokens.iter().filter(|token| token.text.starts_with("\"\"\"")).copied().collect();
    let is_used = |name: &str| {
        let in_string =
            |string: &Token| string.text.split(|c| !is_word_character(c)).any(|word| word == name);
        has(&tokens, &[name])
            || strings.iter().filter(|string| string.text.contains(":type")).any(in_string)
    };
    let is_defined = |name: &str| {
        let mut keywords =
            TYPE_WORDS.iter().chain(&FUNCTION_WORDS).chain(&["record", "import", "auto"]);
        has(&tokens, &[name, "="]) || keywords.any(|keyword| has(&tokens, &[keyword, name]))
    };
    let notes = [source.comments(), strings.clone()].concat();
    let declared = notes.iter().flat_map(|note| note.text.lines()).filter_map(declared_name);
    let mut names =
        declared.chain(["Node"]).filter(|name| !NODES.contains(name) && *name != SOLUTION);
    names.find(|name| is_used(name) && !is_defined(name)).map(Into::into)
}

/// The type or the function whose declaration a comment's line starts with.
fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.trim_start_matches([' ', '\t', '/', '*', '#']).split_whitespace();
    let keyword = words.find(|word| !["public", "pub", "unsafe"].contains(word))?;
    if let Some((name, _)) =
        keyword.split_once('(').filter(|_| line.contains(")->") && line.ends_with(';'))
    {
        return Some(name); // Rust's stubs give a bare signature.
    }
    let word = words.next()?;
    let (name, rest) = word.split_at(word.find(|c| !is_word_character(c)).unwrap_or(word.len()));
    let is_type = TYPE_WORDS.contains(&keyword) && name.starts_with(char::is_uppercase);
    (is_type || FUNCTION_WORDS.contains(&keyword) && rest.starts_with('(')).then_some(name)
}
