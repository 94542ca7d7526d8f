//! Parses the lines that are sentences, such as "s consists of lowercase English letters".
//!
//! A sentence is kept as its subjects, such as `s` or `nums[i]`, and the pieces that remain. Most
//! pieces count wherever they stand, so that English and Chinese are read alike.

use super::formula::{LineParser, Subject};
use super::vocabulary::{self, Meaning};
use crate::constraints::model::{Expression, TermId};
use crate::support::prose::ProseToken;

/// What a sentence holds besides its subjects. A word is kept only as its meaning.
#[derive(Clone, PartialEq)]
pub enum Piece {
    Word(Meaning),
    Number(Expression),
    Quoted(String),
}

#[derive(Default)]
pub struct Sentence {
    /// What the sentence speaks of. After `parse` there is at least one.
    pub subjects: Vec<Subject>,
    pub pieces: Vec<Piece>,
}

/// The words after which names are no longer subjects.
pub const VERBS: [Meaning; 5] =
    [Meaning::Is, Meaning::ConsistsOf, Meaning::IfNot, Meaning::Between, Meaning::AtMost];

/// The usual names of sizes. A sentence may use one above the line that defines it.
const SIZE_NAMES: [&str; 2] = ["n", "m"];

impl Sentence {
    /// Takes the rest of the parser's line. Returns `None` if it has a word that is not known.
    pub fn parse(parser: &mut LineParser) -> Option<Self> {
        let mut sentence = Self::default();
        while !parser.rest.is_empty() {
            if sentence.is_at_subject(parser) {
                let subject = parser.subject()?;
                if !sentence.subjects.contains(&subject) {
                    sentence.subjects.push(subject);
                }
            } else if parser.eat("[") {
                sentence.take_brackets(parser)?;
            } else {
                let piece = sentence.take_piece(parser)?;
                sentence.pieces.push(piece);
            }
        }
        sentence.pieces.retain(|piece| *piece != Piece::Word(Meaning::Filler));

        // The Chinese "不是 … 就是 …" means "either … or", but its first half alone negates.
        if sentence.has(Meaning::IfNot) != sentence.has(Meaning::Then) {
            return None;
        }
        sentence.complete_subjects(parser)?;
        Some(sentence)
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.pieces.contains(&Piece::Word(meaning))
    }

    pub fn has_any(&self, meanings: &[Meaning]) -> bool {
        meanings.iter().any(|meaning| self.has(*meaning))
    }

    pub fn numbers(&self) -> Vec<Expression> {
        let numbers = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Number(number) => Some(number.clone()),
            _ => None,
        });
        numbers.collect()
    }

    pub fn quotes(&self) -> Vec<&str> {
        let quotes = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Quoted(text) => Some(text.as_str()),
            _ => None,
        });
        quotes.collect()
    }

    /// Tells whether a subject comes next: `Node.val`, or a known name before the verb. A name that
    /// starts a phrase is none, so an argument `number` is not found in "number of nodes".
    fn is_at_subject(&self, parser: &LineParser) -> bool {
        let is_known = parser.rest[0].name().is_some_and(|name| parser.names.contains_key(name));
        let starts_phrase = vocabulary::look_up(parser.rest).is_some_and(|(_, length)| length > 1);
        parser.starts_node_value() || (is_known && !starts_phrase && !self.has_any(&VERBS))
    }

    /// Takes the next quote, phrase or number from the line. The first row that fits decides.
    /// Returns `None` for anything else, such as a word that is not in the vocabulary.
    fn take_piece(&self, parser: &mut LineParser) -> Option<Piece> {
        use ProseToken::{Name, Number, Quoted};

        let (piece, length) = match (parser.rest, vocabulary::look_up(parser.rest)) {
            ([Quoted(text), ..], _) => (Piece::Quoted(text.clone()), 1),
            // The `-` of `-1` is a sign, and not the word for "through".
            ([sign, Number(_), ..], _) if sign.is("-") => return take_number(parser),
            // "In the range (0, 5)" is an open range, and must not be read as a closed one.
            ([open, Number(_), ..], _) if open.is("(") && self.has(Meaning::Between) => {
                return None;
            }
            // "All (xi, yi) are distinct" speaks of pairs.
            ([open, ..], _) if open.is("(") && self.subjects.is_empty() => {
                (Piece::Word(Meaning::Pairs), 1)
            }
            (_, Some((meaning, length))) => (Piece::Word(meaning), length),
            ([Name(name), ..], None) if !names_a_number(parser, name) => return None,
            (_, None) => return take_number(parser),
        };
        parser.rest = &parser.rest[length..];
        Some(piece)
    }

    /// Takes a tuple of subjects such as `[ai, bi]`, or a range such as `[1, n]`.
    fn take_brackets(&mut self, parser: &mut LineParser) -> Option<()> {
        let is_tuple = !self.has_any(&VERBS) && parser.rest.first()?.name().is_some();
        self.pieces.push(Piece::Word(if is_tuple { Meaning::Pairs } else { Meaning::Between }));
        loop {
            if is_tuple {
                self.subjects.push(parser.subject()?);
            } else {
                self.pieces.push(Piece::Number(parser.expression()?));
            }
            if !parser.eat(",") {
                return if parser.eat("]") { Some(()) } else { None };
            }
        }
    }

    /// Supplies a subject that is only implied, as in "the number of nodes in the tree". If the
    /// sentence speaks of a length or a count, it then makes each subject that length.
    fn complete_subjects(&mut self, parser: &mut LineParser) -> Option<()> {
        if self.subjects.is_empty() {
            let of_nodes = [Meaning::NodeCount, Meaning::NodeValue, Meaning::SearchTree];
            let id = match parser.nodes {
                Some(nodes) if self.has_any(&of_nodes) || self.has(Meaning::Tree) => nodes,
                None if self.has_any(&[Meaning::NoRepeatedEdges, Meaning::Tree]) => {
                    let arguments = 0..parser.model.argument_count;
                    let tables: Vec<TermId> =
                        arguments.filter(|id| parser.model.has_rows(*id)).collect();
                    match tables[..] {
                        [only] => only,
                        _ => *parser.names.get("edges")?,
                    }
                }
                _ => return None,
            };
            self.subjects.push(Subject { id, is_length: false });
        }

        if self.has_any(&[Meaning::NodeCount, Meaning::Length]) {
            let is_of_items = self.has(Meaning::Pairs) || self.has(Meaning::Sum);
            for subject in &mut self.subjects {
                if is_of_items && !subject.is_length && parser.model.parent(subject.id).is_none() {
                    subject.id = parser.model.item_of(subject.id)?;
                }
                parser.model.item_of(subject.id)?;
                subject.is_length = true;
            }
        }
        Some(())
    }
}

/// Takes a whole expression, such as `2 * n - 1`.
fn take_number(parser: &mut LineParser) -> Option<Piece> {
    parser.expression().map(Piece::Number)
}

fn names_a_number(parser: &LineParser, name: &str) -> bool {
    parser.names.contains_key(name) || SIZE_NAMES.contains(&name)
}
