//! Cuts English or Chinese text into sentences and tokens, and finds phrases among the tokens.
//!
//! What to look for is written as a pattern, with two marks:
//!
//! ```text
//! any order|任意顺序     Either phrase. A phrase matches whole tokens, in upper or lower case.
//! return|print … any     "return" or "print", and anywhere after it "any". `says` alone takes this.
//! ```

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq)]
pub enum ProseToken {
    /// A word of ASCII letters, digits and underscores.
    Name(String),
    Number(i128),
    /// What stands between quotes.
    Quoted(String),
    /// An operator, a mark or one Chinese character.
    Symbol(String),
}

impl ProseToken {
    /// Tells whether this is the given word, in either case, or the given symbol or number.
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Name(own) | Self::Symbol(own) => own.eq_ignore_ascii_case(text),
            Self::Number(own) => text.parse() == Ok(*own),
            Self::Quoted(_) => false,
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl Display for ProseToken {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Symbol(text) => out.write_str(text),
            Self::Number(number) => write!(out, "{number}"),
            Self::Quoted(text) => write!(out, "'{text}'"),
        }
    }
}

/// Cuts a text into sentences. A line break ends one too, unless it only wraps the sentence.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (offset, mark) in text.match_indices(['.', '!', '?', '。', '！', '？', '\n']) {
        let end = offset + mark.len();
        let rest = &text[end..];
        let is_end = match mark {
            "\n" => !is_wrap(&text[..offset], rest),
            "." if text[..end].ends_with("i.e.") || text[..end].ends_with("e.g.") => false,
            "." | "!" | "?" => rest.starts_with(char::is_whitespace),
            _ => true,
        };
        if is_end {
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Tells whether the line break between two texts only wraps a sentence: both lines are English,
/// and the second starts in lower case.
fn is_wrap(before: &str, after: &str) -> bool {
    let above = before.rsplit('\n').next().unwrap_or("");
    let below = after.lines().next().unwrap_or("");
    let is_chinese = |line: &str| line.contains(|c| ('一'..='鿿').contains(&c));
    below.trim_start().starts_with(char::is_lowercase) && !is_chinese(above) && !is_chinese(below)
}

/// Splits a text into tokens. Typographic and full-width marks are read as those of ASCII.
pub fn tokenize(text: &str) -> Vec<ProseToken> {
    let text = plain_marks(text);
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest));
        tokens.push(match first {
            '0'..='9' => ProseToken::Number(token.parse().unwrap_or(i128::MAX)),
            '\'' | '"' if token.len() > 1 => ProseToken::Quoted(token[1..token.len() - 1].into()),
            _ if is_ascii_word_character(first) => ProseToken::Name(token.into()),
            _ => ProseToken::Symbol(token.into()),
        });

        rest = after;
        // The ending of "node's" or "1's" opens no quote.
        if first.is_ascii_alphanumeric() && !rest.starts_with("'s'") {
            rest = rest.strip_prefix("'s").unwrap_or(rest);
        }
        rest = rest.trim_start();
    }
    tokens
}

/// Returns only the words, numbers and commas of a sentence, so that no quote or markup hides a
/// phrase. "Doesn't" becomes `Doesnt`. The middle of a very long one is an example's data, and is
/// left out.
pub fn words(sentence: &str) -> Vec<ProseToken> {
    const END_CHARACTERS: usize = 1_000;

    let mut letters: Vec<char> = sentence.chars().filter(|c| !"'’".contains(*c)).collect();
    if letters.len() > 2 * END_CHARACTERS {
        letters.splice(END_CHARACTERS..letters.len() - END_CHARACTERS, [' ']);
    }
    let is_mark = |c: char| !c.is_alphanumeric() && !",，".contains(c);
    tokenize(&String::from_iter(letters).replace(is_mark, " "))
}

/// Tells whether a pattern is found anywhere among the tokens.
pub fn says(mut tokens: &[ProseToken], pattern: &str) -> bool {
    for phrases in pattern.split(" … ") {
        let Some((_, after)) = split_at_phrase(tokens, phrases) else { return false };
        tokens = after;
    }
    true
}

/// Returns the tokens before and after the earliest of some phrases.
pub fn split_at_phrase<'a>(
    tokens: &'a [ProseToken],
    phrases: &str,
) -> Option<(&'a [ProseToken], &'a [ProseToken])> {
    let splits = phrases.split('|').filter_map(|phrase| {
        let first = &phrase[..token_length(phrase)];
        let mut starts = (0..tokens.len()).filter(|at| tokens[*at].is(first));
        starts.find_map(|at| Some((&tokens[..at], strip_one_phrase(&tokens[at..], phrase)?)))
    });
    splits.min_by_key(|(before, after)| (before.len(), after.len()))
}

pub fn starts_with_phrase(tokens: &[ProseToken], phrases: &str) -> bool {
    strip_phrase(tokens, phrases).is_some()
}

/// Returns what follows the longest of the phrases that the tokens start with.
pub fn strip_phrase<'a>(tokens: &'a [ProseToken], phrases: &str) -> Option<&'a [ProseToken]> {
    let rests = phrases.split('|').filter_map(|phrase| strip_one_phrase(tokens, phrase));
    rests.min_by_key(|rest| rest.len())
}

fn strip_one_phrase<'a>(
    mut tokens: &'a [ProseToken],
    mut phrase: &str,
) -> Option<&'a [ProseToken]> {
    while !phrase.is_empty() {
        let (token, rest) = tokens.split_first()?;
        let (wanted, after) = phrase.split_at(token_length(phrase));
        if !token.is(wanted) {
            return None;
        }
        tokens = rest;
        phrase = after.trim_start();
    }
    Some(tokens)
}

/// Returns the length in bytes of the token that starts a text.
fn token_length(text: &str) -> usize {
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    match text.chars().next() {
        None => 0,
        Some('0'..='9') => run(|c| c.is_ascii_digit()),
        Some(first) if is_ascii_word_character(first) => run(is_ascii_word_character),
        Some(quote @ ('\'' | '"')) => text[1..].find(quote).map_or(1, |length| length + 2),
        Some('<' | '>' | '=' | '!') if text[1..].starts_with('=') => 2,
        Some(first) => first.len_utf8(),
    }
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

#[test]
fn sentences_are_cut_and_their_words_picked_out() {
    let text =
        "It's **0.5**, i.e. half, or\n  less. Go\nStop\nk 为 1\nk = 2。按 任意顺序，返回 nums";
    let found: Vec<_> = sentences(text).into_iter().map(words).collect();
    assert_eq!(
        found,
        ["Its 0 5 , i e half , or less", "Go", "Stop", "k为1", "k 2", "按任意顺序,返回nums"]
            .map(tokenize)
    );
}

#[test]
fn of_a_long_example_only_the_ends_are_searched() {
    let found = words(&format!("Return [{}0] in any order", "1,".repeat(100_000)));
    assert!(found.len() < 2_000 && says(&found, "return … any order"));
}

#[test]
fn a_pattern_is_whole_words_in_order() {
    assert!(says(&words("Print the index of any peak"), "return|print … any"));
    assert!(!says(&words("print how many"), "return|print … any"));
    assert!(!says(&words("any peak may print"), "return|print … any"));
}
