//! Splits a line of constraints or a sentence of prose into tokens.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A word of ASCII letters, digits and underscores.
    Name(String),
    Number(i128),
    /// What stands between quotes.
    Quoted(String),
    /// An operator, a mark or one Chinese character.
    Symbol(String),
}

impl Token {
    /// Tells whether this is the given word, in either case, or the given symbol.
    pub fn is(&self, text: &str) -> bool {
        matches!(self, Self::Name(own) | Self::Symbol(own) if own.eq_ignore_ascii_case(text))
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Symbol(text) => out.write_str(text),
            Self::Number(number) => write!(out, "{number}"),
            Self::Quoted(text) => write!(out, "'{text}'"),
        }
    }
}

/// Splits a text into tokens. Typographic and full-width marks are read as those of ASCII.
pub fn tokenize(text: &str) -> Vec<Token> {
    let text = plain_marks(text);
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, length) = first_token(rest, first);
        rest = &rest[length..];
        // The ending of "node's" or "1's" opens no quote.
        if first.is_ascii_alphanumeric() && !rest.starts_with("'s'") {
            rest = rest.strip_prefix("'s").unwrap_or(rest);
        }
        rest = rest.trim_start();
        tokens.push(token);
    }
    tokens
}

/// Tells whether the tokens start with those of a phrase, in either case.
pub fn starts_with(tokens: &[Token], phrase: &[Token]) -> bool {
    tokens.len() >= phrase.len()
        && tokens.iter().zip(phrase).all(|(token, wanted)| match wanted {
            Token::Name(word) => token.is(word),
            _ => token == wanted,
        })
}

/// Phrases to look for among tokens.
pub struct Phrases(Vec<Vec<Token>>);

impl Phrases {
    /// Reads phrases that have `|` between them.
    pub fn new(phrases: &str) -> Self {
        Self(phrases.split('|').map(tokenize).collect())
    }

    /// Returns the length of the longest phrase that the tokens start with.
    pub fn match_length(&self, tokens: &[Token]) -> Option<usize> {
        self.0.iter().filter(|phrase| starts_with(tokens, phrase)).map(Vec::len).max()
    }

    /// Returns where the first phrase among the tokens starts.
    pub fn position(&self, tokens: &[Token]) -> Option<usize> {
        (0..tokens.len()).find(|at| self.match_length(&tokens[*at..]).is_some())
    }

    pub fn occur_in(&self, tokens: &[Token]) -> bool {
        self.position(tokens).is_some()
    }
}

/// Returns the token that starts a text, and its length in bytes.
fn first_token(text: &str, first: char) -> (Token, usize) {
    if first.is_ascii_digit() {
        let length = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        return (Token::Number(text[..length].parse().unwrap_or(i128::MAX)), length);
    }
    if is_ascii_word_character(first) {
        let length = text.find(|c| !is_ascii_word_character(c)).unwrap_or(text.len());
        return (Token::Name(text[..length].to_string()), length);
    }
    if matches!(first, '\'' | '"')
        && let Some(length) = text[1..].find(first)
    {
        return (Token::Quoted(text[1..=length].to_string()), length + 2);
    }
    let is_pair = ["<=", ">=", "==", "!="].iter().any(|pair| text.starts_with(pair));
    let length = if is_pair { 2 } else { first.len_utf8() };
    (Token::Symbol(text[..length].to_string()), length)
}

pub fn is_ascii_word_character(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Replaces typographic and full-width marks with those of ASCII.
fn plain_marks(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '≤' | '⩽' => plain.push_str("<="),
            '≥' | '⩾' => plain.push_str(">="),
            '≠' => plain.push_str("!="),
            '×' | '·' | '⋅' => plain.push('*'),
            '−' | '–' => plain.push('-'),
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            '、' => plain.push(','),
            '。' => plain.push('.'),
            '\u{200b}' | '\u{feff}' | '`' => {}
            '！'..='～' => plain.extend(char::from_u32(letter as u32 - 0xfee0)),
            _ => plain.push(letter),
        }
    }
    plain
}
