//! Splits source into tokens and items, just well enough to find definitions and paths outside
//! comments and literals.

/// What the scanner must know of a language.
pub struct Syntax {
    /// Blocks go by indentation, and comments start with `#`. Otherwise both are as in C.
    pub is_indented: bool,
    pub nests_comments: bool,
    /// Lines for a preprocessor.
    pub has_directives: bool,
    /// Longest first.
    pub quotes: &'static [&'static str],
    /// The length of a literal or a label that only this language has, if the text starts with one.
    pub special_length: fn(&str) -> Option<usize>,
}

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

pub fn tokens_and_comments<'a>(source: &'a str, syntax: &Syntax) -> [Vec<Token<'a>>; 2] {
    let (mut tokens, mut comments) = (Vec::new(), Vec::new());
    let (mut start, mut indent) = (0, Some(0));
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = comment_length(rest, syntax);
        let is_directive = first == '#' && indent.is_some() && syntax.has_directives;
        let length = comment.or_else(|| literal_length(rest, syntax)).unwrap_or_else(|| {
            // C++ parts a number's digits with `'`.
            let is_part = |c| is_word_character(c) || c == '\'' && first.is_ascii_digit();
            let word = rest.len() - rest.trim_start_matches(is_part).len();
            if is_directive { directive_length(rest, syntax) } else { word.max(first.len_utf8()) }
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
    [tokens, comments]
}

/// Definitions and statements, each with all that is nested in it.
pub fn items<'a, 'b>(tokens: &'a [Token<'b>], syntax: &Syntax) -> Vec<&'a [Token<'b>]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth += nesting(token);
        let is_last = match tokens.get(at + 1) {
            None => true,
            Some(next) if syntax.is_indented => {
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
pub fn head_and_body<'a, 'b>(item: &'a [Token<'b>], syntax: &Syntax) -> [&'a [Token<'b>]; 2] {
    let opener = if syntax.is_indented { ":" } else { "{" };
    let mut depth = 0;
    let open = item.iter().position(|token| {
        let is_opener = depth == 0 && token.text == opener;
        depth += nesting(token);
        is_opener
    });
    let Some(open) = open else { return [item, &[]] };
    let close = item.iter().rposition(|token| token.text == "}" && !syntax.is_indented);
    [&item[..open], &item[open + 1..close.filter(|&close| close > open).unwrap_or(item.len())]]
}

/// Where these texts stand in a row.
pub fn find(tokens: &[Token], texts: &[&str]) -> Option<usize> {
    tokens.windows(texts.len()).position(|window| window.iter().map(|token| &token.text).eq(texts))
}

pub fn has(tokens: &[Token], texts: &[&str]) -> bool {
    find(tokens, texts).is_some()
}

pub fn has_any(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&token.text))
}

/// The word after the first of `keywords` that has one, as `A` in `class A`.
pub fn name_after<'a>(tokens: &[Token<'a>], keywords: &[&str]) -> Option<&'a str> {
    let is_named = |pair: &&[Token]| keywords.contains(&pair[0].text) && pair[1].is_word();
    tokens.windows(2).find(is_named).map(|pair| pair[1].text)
}

/// What stands between the parenthesis that opens `tokens` and its partner.
pub fn in_parentheses<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += nesting(token);
        depth == 0
    });
    tokens.get(1..close.unwrap_or(0)).unwrap_or_default()
}

/// The tokens on one line, with no comment.
pub fn one_line(tokens: &[Token]) -> String {
    let mut line = String::new();
    for (at, token) in tokens.iter().enumerate() {
        line.extend((at > 0 && tokens[at - 1].end() < token.start).then_some(' '));
        line += token.text;
    }
    line
}

pub fn nesting(token: &Token) -> isize {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Up to a comment, or to a line end with no backslash before it.
fn directive_length(rest: &str, syntax: &Syntax) -> usize {
    let is_end = |&at: &usize| match rest.as_bytes()[at] {
        b'\n' => !rest[..at].ends_with('\\'),
        _ => comment_length(&rest[at..], syntax).is_some(),
    };
    rest.match_indices(['\n', '/']).map(|(at, _)| at).find(is_end).unwrap_or(rest.len())
}

fn comment_length(rest: &str, syntax: &Syntax) -> Option<usize> {
    if rest.starts_with(if syntax.is_indented { "#" } else { "//" }) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut depth, mut at) = (1, (rest.starts_with("/*") && !syntax.is_indented).then_some(2)?);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest.as_bytes()[at..] {
            [b'/', b'*', ..] if syntax.nests_comments => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn literal_length(rest: &str, syntax: &Syntax) -> Option<usize> {
    (syntax.special_length)(rest).or_else(|| {
        let quote = syntax.quotes.iter().find(|quote| rest.starts_with(**quote))?;
        let mut chars = rest.char_indices().skip(quote.len());
        loop {
            let (at, c) = chars.next()?;
            if rest[at..].starts_with(quote) {
                return Some(at + quote.len());
            } else if c == '\\' {
                chars.next();
            }
        }
    })
}
