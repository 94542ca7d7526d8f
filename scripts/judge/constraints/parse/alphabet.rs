//! The characters that a sentence allows, as in "lowercase English letters, digits and '_'".

use super::sentence::{Piece, Sentence, VERBS};
use super::vocabulary::Meaning;
use crate::constraints::expression::Expression;

/// The words that name a class of characters.
pub const ALPHABETS: [Meaning; 6] = [
    Meaning::Letters,
    Meaning::Lowercase,
    Meaning::Uppercase,
    Meaning::Digits,
    Meaning::Spaces,
    Meaning::Printable,
];

/// Collects the characters that the sentence names after its verb. The list is empty if it names
/// none. Returns `None` if it has a number or a quote that cannot be read as characters.
pub fn alphabet(sentence: &Sentence) -> Option<Vec<u8>> {
    let is_verb = |piece: &Piece| matches!(piece, Piece::Word(word) if VERBS.contains(word));
    let verb = sentence.pieces.iter().position(is_verb).unwrap_or(sentence.pieces.len());
    if sentence.pieces[..verb].iter().any(|piece| !matches!(piece, Piece::Word(_))) {
        return None;
    }

    let mut alphabet = Vec::new();
    let separators = [Piece::Word(Meaning::And), Piece::Word(Meaning::Then)];
    for group in sentence.pieces[verb..].split(|piece| separators.contains(piece)) {
        let mut listed = Vec::new();
        let mut classes = Vec::new();
        for piece in group {
            match piece {
                Piece::Word(meaning) => classes.extend(class(sentence, *meaning)),
                Piece::Quoted(text) if text.len() == 1 || is_marks(text) => {
                    listed.extend(text.bytes());
                }
                Piece::Number(Expression::Constant(digit @ 0..=9)) => {
                    listed.push(b'0' + *digit as u8);
                }
                _ => return None,
            }
        }
        // In "the digits '1' to '4'", the class only describes what is listed.
        match listed[..] {
            [] => alphabet.extend(classes),
            [first, last] if group.contains(&Piece::Word(Meaning::Through)) => {
                alphabet.extend(first..=last);
            }
            _ => alphabet.extend(listed),
        }
    }
    Some(alphabet)
}

/// Returns the characters of the class that a word names, or none for any other word. "Letters"
/// means both cases, unless the sentence names a case.
fn class(sentence: &Sentence, meaning: Meaning) -> Vec<u8> {
    let has_case = sentence.has_any(&[Meaning::Lowercase, Meaning::Uppercase]);
    match meaning {
        Meaning::Letters if !has_case => (b'a'..=b'z').chain(b'A'..=b'Z').collect(),
        Meaning::Lowercase => (b'a'..=b'z').collect(),
        Meaning::Uppercase => (b'A'..=b'Z').collect(),
        Meaning::Digits => (b'0'..=b'9').collect(),
        Meaning::Spaces => vec![b' '],
        Meaning::Printable => (b' '..=b'~').collect(),
        _ => Vec::new(),
    }
}

/// Tells whether a quote is a set of marks, such as `'()[]{}'`.
fn is_marks(text: &str) -> bool {
    text.bytes().all(|code| code.is_ascii_punctuation())
}
