//! Works out what each form of sentence says, such as "nums is sorted in ascending order".

use super::alphabet::{ALPHABETS, alphabet};
use super::formula::{LineParser, Subject};
use super::sentence::{Piece, Sentence};
use super::vocabulary::Meaning;
use crate::constraints::expression::{Expression, Operator, TermId};
use crate::constraints::model::{Key, Property, Relation, Role, TermKind};
use crate::constraints::value::TermValue;

const ORDERS: [Meaning; 5] = [
    Meaning::Sorted,
    Meaning::Increasing,
    Meaning::NonDecreasing,
    Meaning::Decreasing,
    Meaning::NonIncreasing,
];

/// Reads the parser's line as a sentence. Returns `None` if it is not understood.
pub fn read(parser: &mut LineParser) -> Option<()> {
    let sentence = Sentence::parse(parser)?;
    let before = parser.model.rule_count();
    state_structure(&sentence, parser)?;
    for subject in &sentence.subjects {
        state_values(&sentence, parser, *subject)?;
    }

    // "n is an integer" is the one sentence that may add nothing.
    let says_integer = sentence.pieces == [Meaning::Is, Meaning::Items].map(Piece::Word);
    if parser.model.rule_count() > before || says_integer { Some(()) } else { None }
}

/// States that lists are distinct, sorted or trees, if the sentence says so.
fn state_structure(sentence: &Sentence, parser: &mut LineParser) -> Option<()> {
    let strict = [Meaning::Strictly, Meaning::Increasing, Meaning::Decreasing];
    if sentence.has_any(&[Meaning::Distinct, Meaning::Permutation]) || sentence.has_any(&strict) {
        let (list, key) = keyed_list(sentence, parser, &sentence.subjects)?;
        parser.require(list, Property::Distinct(key));
    }

    for subject in &sentence.subjects {
        let id = subject.id;
        let kind = parser.model.terms[id].kind;
        if sentence.has_any(&ORDERS) {
            let (list, key) = keyed_list(sentence, parser, &[*subject])?;
            if key == Key::Whole && parser.model.has_rows(list) {
                return None;
            }
            let descends = sentence.has_any(&[Meaning::Decreasing, Meaning::NonIncreasing]);
            let order = if descends { Property::Descending } else { Property::Ascending };
            parser.require(list, order(key));
        }

        if sentence.has(Meaning::SearchTree) {
            if kind != TermKind::Tree {
                return None;
            }
            parser.require(id, Property::Distinct(Key::Whole));
            parser.require(id, Property::Ascending(Key::Whole));
        }
        let is_tree = sentence.has(Meaning::Tree) && kind != TermKind::Tree;
        if is_tree || sentence.has(Meaning::NoRepeatedEdges) {
            if !parser.model.has_rows(id) || subject.is_length {
                return None;
            }
            let edges = if is_tree { Property::TreeEdges } else { Property::Distinct(Key::Edge) };
            parser.require(id, edges);
        }
    }
    Some(())
}

/// Finds the list that is said to be distinct or sorted, and what its items are compared by. For
/// the subject `ui` of `edges[i] = [ui, vi]`, that is `edges` by its rows' first field.
fn keyed_list(
    sentence: &Sentence,
    parser: &mut LineParser,
    subjects: &[Subject],
) -> Option<(TermId, Key)> {
    let terms = &parser.model.terms;
    let first = subjects.first().filter(|subject| !subject.is_length)?.id;
    if let Role::Field(row, _) = terms[first].role {
        let Role::Item(list) = terms[row].role else { return None };
        let mut indices = Vec::new();
        for subject in subjects {
            match terms[subject.id].role {
                Role::Field(own_row, index) if own_row == row => indices.push(index),
                _ => return None,
            }
        }
        // "ui and vi are distinct" may mean that they differ from each other.
        let is_clear = indices.len() == 1 || sentence.has(Meaning::Pairs);
        return if is_clear { Some((list, Key::Fields(indices))) } else { None };
    }

    // "words[i] is unique" compares the words, and "the letters of words[i] are unique" looks
    // within each. The model cannot say that values differ across two lists or a whole matrix.
    let is_within = sentence.has_any(&[Meaning::Items, Meaning::ConsistsOf, Meaning::Letters])
        || (sentence.has_any(&ORDERS) && terms[first].kind == TermKind::List);
    let list = match terms[first].role {
        Role::Item(list) if !(is_within && terms[first].kind.has_length()) => {
            if parser.model.parent(list).is_some() {
                return None;
            }
            list
        }
        _ => first,
    };
    parser.item(list)?;
    if subjects.len() > 1 || (sentence.has(Meaning::Items) && parser.model.has_rows(list)) {
        return None;
    }
    Some((list, Key::Whole))
}

/// States which numbers, characters or strings a subject may be, if the sentence says so.
fn state_values(sentence: &Sentence, parser: &mut LineParser, subject: Subject) -> Option<()> {
    if sentence.has(Meaning::Sum) {
        let sum = parser.sum(subject)?;
        return if sentence.has(Meaning::AtMost) {
            state_number(sentence, parser, sum)
        } else {
            None
        };
    }
    if subject.is_length {
        return state_number(sentence, parser, Expression::Term(subject.id));
    }

    let innermost = innermost(sentence, parser, subject.id);
    let quotes = sentence.quotes();
    if parser.model.terms[innermost].kind != TermKind::Character {
        // The Chinese for "digits" is also "numbers".
        let is_plain = !sentence.has_any(&ALPHABETS) || sentence.has(Meaning::Distinct);
        if !quotes.is_empty() || !is_plain {
            return None;
        }
        if sentence.has(Meaning::Permutation) {
            // The list has every value of the range.
            let [low, high] = <[Expression; 2]>::try_from(sentence.numbers()).ok()?;
            let span = Expression::binary(Operator::Subtract, high, low);
            let count = Expression::binary(Operator::Add, span, Expression::Constant(1));
            parser.compare(Expression::Term(subject.id), Relation::Equal, count);
        }
        return state_number(sentence, parser, Expression::Term(innermost));
    }

    let string = parser.model.parent(innermost)?;

    // The quotes may be whole strings, as in `words[i] is "up" or "down"`, and not characters.
    let is_whole = subject.id != string || !sentence.has(Meaning::ConsistsOf);
    if is_whole && subject.id != innermost && quotes.iter().any(|text| text.len() > 1) {
        if sentence.has_any(&ALPHABETS) || sentence.has(Meaning::Through) || quotes.len() < 2 {
            return None;
        }
        let words = quotes.into_iter().map(TermValue::from_text).collect();
        parser.require(string, one_of(words));
        return Some(());
    }
    if sentence.has_any(&[Meaning::Permutation, Meaning::AtMost, Meaning::Even, Meaning::Odd]) {
        return None;
    }
    let alphabet = alphabet(sentence)?;
    if !alphabet.is_empty() {
        let codes = alphabet.into_iter().map(|code| TermValue::Number(code.into())).collect();
        parser.require(innermost, one_of(codes));
    }
    Some(())
}

/// Finds the innermost item of a term, such as `grid[i][j]` for `grid`. If no example has shown the
/// term's type, "consists of" letters makes it a string.
fn innermost(sentence: &Sentence, parser: &mut LineParser, id: TermId) -> TermId {
    let terms = &parser.model.terms;
    let is_unknown = terms[terms[id].item.unwrap_or(id)].kind == TermKind::Unknown;
    let names_characters = sentence.has_any(&ALPHABETS) || !sentence.quotes().is_empty();
    if is_unknown && sentence.has(Meaning::ConsistsOf) && names_characters {
        parser.model.set_kind(id, TermKind::Text);
    }
    match parser.model.terms[id].item {
        Some(item) => innermost(sentence, parser, item),
        None => id,
    }
}

/// States what the sentence says of a number: its parity or divisor, its range, or the values that
/// it may take.
fn state_number(sentence: &Sentence, parser: &mut LineParser, number: Expression) -> Option<()> {
    let mut numbers = sentence.numbers();
    if sentence.has_any(&[Meaning::Even, Meaning::Odd, Meaning::Multiple]) {
        let divisor =
            if sentence.has(Meaning::Multiple) { numbers.pop()? } else { Expression::Constant(2) };
        let remainder = Expression::binary(Operator::Remainder, number.clone(), divisor);
        let wanted = Expression::Constant(sentence.has(Meaning::Odd).into());
        parser.compare(remainder, Relation::Equal, wanted);
    }

    let is_range = sentence.has_any(&[Meaning::Between, Meaning::Through]);
    let is_limit = sentence.has(Meaning::AtMost);
    match &numbers[..] {
        [] if !is_limit => {}
        [high] if is_limit => parser.compare(number, Relation::AtMost, high.clone()),
        [low, high] if is_range && !is_limit => {
            parser.compare(low.clone(), Relation::AtMost, number.clone());
            parser.compare(number, Relation::AtMost, high.clone());
        }
        _ if is_range || is_limit => return None,
        [only] => parser.compare(number, Relation::Equal, only.clone()),
        _ => {
            let Expression::Term(id) = number else { return None };
            if parser.model.terms[id].kind.has_length() {
                return None;
            }
            let mut choices = Vec::new();
            for choice in numbers {
                let Expression::Constant(choice) = choice else { return None };
                choices.push(TermValue::Number(choice.try_into().ok()?));
            }
            parser.require(id, one_of(choices));
        }
    }
    Some(())
}

fn one_of(mut choices: Vec<TermValue>) -> Property {
    choices.sort();
    choices.dedup();
    Property::OneOf(choices)
}
