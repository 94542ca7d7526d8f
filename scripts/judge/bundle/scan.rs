//! Splits Rust into tokens, just well enough to find paths and `mod` lines outside comments and
//! literals.

/// A word, a literal, or one other character.
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = comment_length(rest);
        let length = comment.or_else(|| literal_length(rest)).unwrap_or_else(|| {
            (rest.len() - rest.trim_start_matches(is_word_character).len()).max(first.len_utf8())
        });
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn comment_length(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut depth, mut at) = (1, rest.starts_with("/*").then_some(2)?);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn literal_length(rest: &str) -> Option<usize> {
    if let Some(raw) = ["r", "br", "cr"].iter().find_map(|prefix| rest.strip_prefix(prefix)) {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let body = raw[hashes.len()..].strip_prefix('"')?;
        return Some(rest.len() - body.split_once(&format!("\"{hashes}"))?.1.len());
    }
    let mut chars = rest.char_indices();
    let (_, quote @ ('"' | '\'')) = chars.next()? else { return None };
    let is_lifetime =
        quote == '\'' && !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'');
    while !is_lifetime && let Some((at, c)) = chars.next() {
        if c == quote {
            return Some(at + 1);
        } else if c == '\\' {
            chars.next();
        }
    }
    None
}
