//! Splits source into tokens and items, just well enough to find definitions and paths outside
//! comments and literals.

use super::languages::Language::{self, *};

/// A word, a literal, a comment, a line for C's preprocessor, or one other character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// Its column, if it is the first on its line.
    indent: Option<usize>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text.chars().all(is_word_character)
    }
}

pub fn tokens(source: &str, language: Language) -> Vec<Token<'_>> {
    tokens_and_comments(source, language).0
}

pub fn tokens_and_comments(source: &str, language: Language) -> (Vec<Token<'_>>, Vec<Token<'_>>) {
    let (mut tokens, mut comments) = (Vec::new(), Vec::new());
    let (mut start, mut indent) = (0, Some(0));
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = comment_length(rest, language);
        let is_directive = first == '#' && indent.is_some() && matches!(language, C | Cpp);
        let length = comment.or_else(|| literal_length(rest, language)).unwrap_or_else(|| {
            // C++ parts a number's digits with `'`.
            let is_part = |c| is_word_character(c) || c == '\'' && first.is_ascii_digit();
            let word = rest.len() - rest.trim_start_matches(is_part).len();
            if is_directive { directive_length(rest) } else { word.max(first.len_utf8()) }
        });
        let token = Token { text: &rest[..length], start, indent };
        indent = match first {
            '\n' => Some(0),
            _ if first.is_whitespace() => indent.map(|column| column + 1),
            _ => {
                if comment.is_some() { &mut comments } else { &mut tokens }.push(token);
                None
            }
        };
        start += length;
    }
    (tokens, comments)
}

/// Definitions and statements, each with all that is nested in it.
pub fn items<'a, 'b>(tokens: &'a [Token<'b>], language: Language) -> Vec<&'a [Token<'b>]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth += nesting(token);
        let is_last = match tokens.get(at + 1) {
            None => true,
            Some(next) if language == Python => {
                next.indent.is_some() && next.indent <= tokens[0].indent
            }
            Some(next) => match token.text {
                "}" => next.text != ";",
                "]" => has(&tokens[start..at.min(start + 2)], &["#", "!"]),
                text => text == ";" || text.len() > 1 && text.starts_with('#'),
            },
        };
        if is_last && (depth <= 0 || at + 1 == tokens.len()) {
            items.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    items
}

/// An item's head, such as `class Solution`, and what stands in its block.
pub fn head_and_body<'a, 'b>(item: &'a [Token<'b>], language: Language) -> [&'a [Token<'b>]; 2] {
    let opener = if language == Python { ":" } else { "{" };
    let mut depth = 0;
    let open = item.iter().position(|token| {
        let is_opener = depth == 0 && token.text == opener;
        depth += nesting(token);
        is_opener
    });
    let Some(open) = open else { return [item, &[]] };
    let close = item.iter().rposition(|token| token.text == "}" && language != Python);
    [&item[..open], &item[open + 1..close.filter(|&close| close > open).unwrap_or(item.len())]]
}

/// Where these texts stand in a row.
pub fn find(tokens: &[Token], texts: &[&str]) -> Option<usize> {
    tokens.windows(texts.len()).position(|window| window.iter().map(|token| &token.text).eq(texts))
}

pub fn has(tokens: &[Token], texts: &[&str]) -> bool {
    find(tokens, texts).is_some()
}

pub fn nesting(token: &Token) -> isize {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Up to a comment, or to a line end with no backslash before it.
fn directive_length(rest: &str) -> usize {
    let is_end = |&at: &usize| match rest.as_bytes()[at] {
        b'\n' => !rest[..at].ends_with('\\'),
        _ => comment_length(&rest[at..], C).is_some(),
    };
    rest.match_indices(['\n', '/']).map(|(at, _)| at).find(is_end).unwrap_or(rest.len())
}

fn comment_length(rest: &str, language: Language) -> Option<usize> {
    if rest.starts_with(if language == Python { "#" } else { "//" }) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut depth, mut at) = (1, (rest.starts_with("/*") && language != Python).then_some(2)?);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest.as_bytes()[at..] {
            [b'/', b'*', ..] if language == Rust => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn literal_length(rest: &str, language: Language) -> Option<usize> {
    let up_to = |body: &str, end: String| Some(rest.len() - body.split_once(&end)?.1.len());
    let raw = ["r", "br", "cr"].iter().find_map(|prefix| rest.strip_prefix(prefix));
    if let Some(raw) = raw.filter(|_| language == Rust) {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        return up_to(raw[hashes.len()..].strip_prefix('"')?, format!("\"{hashes}"));
    } else if let Some(raw) = rest.strip_prefix("R\"").filter(|_| language == Cpp) {
        let (fence, body) = raw.split_once('(')?;
        return up_to(body, format!("){fence}\""));
    }
    let quotes =
        &["\"\"\"", "'''", "\"", "'"][if matches!(language, Python | Java) { 0 } else { 2 }..];
    let quote = quotes.iter().find(|quote| rest.starts_with(**quote))?;
    let is_lifetime =
        *quote == "'" && !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'');
    let mut chars = rest.char_indices().skip(quote.len());
    while !(is_lifetime && language == Rust)
        && let Some((at, c)) = chars.next()
    {
        if rest[at..].starts_with(quote) {
            return Some(at + quote.len());
        } else if c == '\\' {
            chars.next();
        }
    }
    None
}
