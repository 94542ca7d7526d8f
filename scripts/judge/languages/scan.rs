//! The scanner splits source into tokens and items, just well enough to find definitions and paths
//! outside comments and literals.
//!
//! An item is a definition or a statement with all that is nested in it. Its head is the part
//! before its block, such as `class Solution`, and its body is what stands inside the block.
//! An operator of several characters is several tokens, so `a::b` is `a`, `:`, `:` and `b`.

use std::ops::Range;

/// What the scanner must know about a language.
pub struct Syntax {
    /// Whether blocks go by indentation and comments start with `#`, as in Python. Otherwise both
    /// are as in C.
    pub is_indented: bool,
    /// Whether a `/* */` comment may contain another.
    pub nests_comments: bool,
    /// Whether a line that starts with `#` is a directive for a preprocessor.
    pub has_directives: bool,
    /// Each of these opens and closes a literal. The longest comes first.
    pub quotes: &'static [&'static str],
    /// Returns the length of a token that only this language has, such as a raw string, if the
    /// text starts with one.
    pub special_length: fn(&str) -> Option<usize>,
}

/// A word, a literal, a comment, a preprocessor directive, or one other character.
#[derive(Clone, Copy, PartialEq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its byte offset in the source.
    pub start: usize,
    /// Its column if it is the first token on its line, and otherwise `None`.
    indent: Option<usize>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Tells whether it is a name, a keyword or a number.
    pub fn is_word(&self) -> bool {
        self.text.chars().all(is_word_character)
    }

    pub fn starts_a_line(&self) -> bool {
        self.indent.is_some()
    }

    /// Returns what stands between the double quotes of a string literal, with its escapes as they
    /// are written.
    pub fn quoted_text(&self) -> Option<&str> {
        self.text.split('"').nth(1)
    }

    /// Returns 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
    fn depth_change(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

#[derive(Default)]
pub struct Scanned<'a> {
    pub code: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
}

/// Splits a text into tokens, and drops the white space between them.
pub fn tokenize<'a>(text: &'a str, syntax: &Syntax) -> Scanned<'a> {
    let mut scanned = Scanned::default();
    let mut start = 0;
    // This is the column while only white space has been seen on the line.
    let mut indent = Some(0);
    while let Some(first) = text[start..].chars().next() {
        if first.is_whitespace() {
            indent = if first == '\n' { Some(0) } else { indent.map(|column| column + 1) };
            start += first.len_utf8();
            continue;
        }

        let rest = &text[start..];
        if let Some(length) = comment_length(rest, syntax) {
            scanned.comments.push(Token { text: &rest[..length], start, indent });
            start += length;
        } else {
            let is_directive = syntax.has_directives && first == '#' && indent.is_some();
            let length = if is_directive {
                directive_length(rest, syntax)
            } else {
                literal_length(rest, syntax).unwrap_or_else(|| word_or_sign_length(rest, first))
            };
            scanned.code.push(Token { text: &rest[..length], start, indent });
            start += length;
        }
        indent = None;
    }
    scanned
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns the length of the word that `rest` starts with, or else of its `first` character.
fn word_or_sign_length(rest: &str, first: char) -> usize {
    // C++ may group a number's digits, as in 1'000.
    let is_number = first.is_ascii_digit();
    let after_word = rest.trim_start_matches(|c| is_word_character(c) || (is_number && c == '\''));
    (rest.len() - after_word.len()).max(first.len_utf8())
}

/// Returns the length of the directive that `rest` starts with. It ends at a comment outside its
/// literals, or at a line end that has no backslash before it.
fn directive_length(rest: &str, syntax: &Syntax) -> usize {
    let mut line_ends = rest.match_indices('\n').map(|(at, _)| at);
    let end = line_ends.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(rest.len());

    let mut at = 0;
    while let Some(first) = rest[at..end].chars().next() {
        let tail = &rest[at..end];
        if comment_length(tail, syntax).is_some() {
            break;
        }
        at += literal_length(tail, syntax).unwrap_or_else(|| word_or_sign_length(tail, first));
    }
    at
}

/// Returns the length of the comment that `rest` starts with, if it starts with one.
fn comment_length(rest: &str, syntax: &Syntax) -> Option<usize> {
    let line_comment = if syntax.is_indented { "#" } else { "//" };
    if rest.starts_with(line_comment) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    if syntax.is_indented || !rest.starts_with("/*") {
        return None;
    }

    let mut depth = 1;
    let mut at = "/*".len();
    while depth > 0 && at < rest.len() {
        match rest.as_bytes()[at..] {
            [b'/', b'*', ..] if syntax.nests_comments => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

/// Returns the length of the literal that `rest` starts with. A quote that is never closed does
/// not start one.
fn literal_length(rest: &str, syntax: &Syntax) -> Option<usize> {
    if let Some(length) = (syntax.special_length)(rest) {
        return Some(length);
    }

    let quote = syntax.quotes.iter().find(|quote| rest.starts_with(**quote))?;
    let mut characters = rest.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        if rest[at..].starts_with(quote) {
            return Some(at + quote.len());
        }
        if character == '\\' {
            characters.next();
        }
    }
    None
}

/// Splits a file or a body into its outermost items. No item is empty.
pub fn items<'a, 'b>(tokens: &'a [Token<'b>], syntax: &Syntax) -> Vec<&'a [Token<'b>]> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += token.depth_change();
        let item = &tokens[start..=at];
        let is_complete = match tokens.get(at + 1) {
            None => true,
            Some(_) if depth > 0 => false,
            Some(next) if syntax.is_indented => {
                next.starts_a_line() && next.indent <= tokens[0].indent
            }
            Some(next) => ends_before(item, next),
        };
        if is_complete {
            items.push(item);
            start = at + 1;
        }
    }
    items
}

/// Tells whether an item whose brackets are all closed ends before `next`, in a language of braces.
fn ends_before(item: &[Token], next: &Token) -> bool {
    match item[item.len() - 1].text {
        ";" => true,
        // The new name in C's `typedef struct { … } Name;` follows the block.
        "}" => next.text != ";" && !starts_with(item, &["typedef"]),
        // Rust's `#![…]` stands alone, whereas `#[…]` belongs to what follows it.
        "]" => starts_with(item, &["#", "!"]),
        // A directive is a single token.
        text => text.starts_with('#') && text != "#",
    }
}

/// Returns the part of an item before its block, or all of it if it has no block.
pub fn head<'a, 'b>(item: &'a [Token<'b>], syntax: &Syntax) -> &'a [Token<'b>] {
    let opener = if syntax.is_indented { ":" } else { "{" };
    let mut depth = 0;
    for (at, token) in item.iter().enumerate() {
        if depth == 0 && token.text == opener {
            return &item[..at];
        }
        depth += token.depth_change();
    }
    item
}

/// Returns what stands inside an item's block, or nothing if it has no block.
pub fn body<'a, 'b>(item: &'a [Token<'b>], syntax: &Syntax) -> &'a [Token<'b>] {
    let after_opener = item.get(head(item, syntax).len() + 1..).unwrap_or_default();
    if syntax.is_indented {
        return after_opener;
    }
    match after_opener.iter().rposition(|token| token.text == "}") {
        Some(close) => &after_opener[..close],
        None => after_opener,
    }
}

/// Returns the bytes of the source from the first token to the last. `tokens` must not be empty.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].start..tokens[tokens.len() - 1].end()
}

/// Returns the index of the first place where tokens with these texts stand in a row.
pub fn find(tokens: &[Token], texts: &[&str]) -> Option<usize> {
    tokens.windows(texts.len()).position(|window| starts_with(window, texts))
}

/// Tells whether tokens with these texts stand in a row anywhere.
pub fn has(tokens: &[Token], texts: &[&str]) -> bool {
    find(tokens, texts).is_some()
}

/// Tells whether any token is one of `words`.
pub fn has_any(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&token.text))
}

/// Tells whether the first tokens have these texts.
pub fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.text == *text)
}

/// Returns the word after the first of `keywords` that is followed by one, as `A` in `class A`.
pub fn name_after<'a>(tokens: &[Token<'a>], keywords: &[&str]) -> Option<&'a str> {
    let pair =
        tokens.windows(2).find(|pair| keywords.contains(&pair[0].text) && pair[1].is_word())?;
    Some(pair[1].text)
}

/// Returns what stands between the parenthesis that `tokens` starts with and its partner.
pub fn in_parentheses<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += token.depth_change();
        if depth == 0 {
            return tokens.get(1..at).unwrap_or_default();
        }
    }
    &[]
}

/// Joins tokens into one line, with a space wherever the source has white space or a comment.
pub fn one_line(tokens: &[Token]) -> String {
    let mut line = String::new();
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && tokens[at - 1].end() < token.start {
            line.push(' ');
        }
        line += token.text;
    }
    line
}

/// One place where a word stands, given as the tokens on either side of it.
pub struct Occurrence<'a> {
    pub before: &'a [Token<'a>],
    pub after: &'a [Token<'a>],
}

impl Occurrence<'_> {
    /// Tells whether tokens with these texts stand right before the word.
    pub fn follows(&self, texts: &[&str]) -> bool {
        starts_with(&self.before[self.before.len().saturating_sub(texts.len())..], texts)
    }

    /// Tells whether tokens with these texts stand right after the word.
    pub fn precedes(&self, texts: &[&str]) -> bool {
        starts_with(self.after, texts)
    }
}

/// Returns each place where `word` stands.
pub fn occurrences<'a>(tokens: &'a [Token<'a>], word: &str) -> Vec<Occurrence<'a>> {
    let places = (0..tokens.len()).filter(|&at| tokens[at].text == word);
    places.map(|at| Occurrence { before: &tokens[..at], after: &tokens[at + 1..] }).collect()
}
