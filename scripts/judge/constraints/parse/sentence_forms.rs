//! Works out what each form of sentence says, such as "nums is sorted in ascending order".
//!
//! A function here returns the facts that a sentence states, which may be none. It returns `None`
//! if the sentence is not understood, or says what the model cannot hold.

use super::formula::{LineParser, Subject};
use super::sentence::{Piece, Sentence, VERBS};
use super::vocabulary::Meaning;
use crate::constraints::model::{
    Expression, Key, Model, Operator, Property, Relation, Requirement, Role, TermId, TermKind,
};
use crate::constraints::value::TermValue;

const ORDERS: [Meaning; 5] = [
    Meaning::Sorted,
    Meaning::Increasing,
    Meaning::NonDecreasing,
    Meaning::Decreasing,
    Meaning::NonIncreasing,
];

/// The words that name a class of characters.
const ALPHABETS: [Meaning; 6] = [
    Meaning::Letters,
    Meaning::Lowercase,
    Meaning::Uppercase,
    Meaning::Digits,
    Meaning::Spaces,
    Meaning::Printable,
];

enum Fact {
    Relates(Expression, Relation, Expression),
    Has(TermId, Property),
}

/// Which values of its subject a sentence speaks of.
enum Topic {
    Sum,
    Length,
    /// The numbers of this term, such as `grid[i][j]` for the subject `grid`.
    Numbers(TermId),
    /// The strings of this term, each as a whole.
    Strings(TermId),
    Characters(TermId),
}

/// Reads the parser's line as a sentence, and adds its facts to the model.
pub fn read(parser: &mut LineParser) -> Option<()> {
    let sentence = Sentence::parse(parser)?;
    let mut facts = structure_facts(&sentence, parser.model)?;
    for subject in &sentence.subjects {
        facts.extend(value_facts(&sentence, parser.model, *subject)?);
    }

    // "n is an integer" is the one sentence that may state nothing.
    if facts.is_empty() && sentence.pieces != [Meaning::Is, Meaning::Items].map(Piece::Word) {
        return None;
    }
    for fact in facts {
        match fact {
            Fact::Relates(left, relation, right) => parser.compare(left, relation, right),
            Fact::Has(id, property) => {
                let requirement = Requirement { property, line: parser.line };
                parser.model.terms[id].requirements.push(requirement);
            }
        }
    }
    Some(())
}

/// Returns the facts that lists are distinct, sorted or trees.
fn structure_facts(sentence: &Sentence, model: &mut Model) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    let strict = [Meaning::Strictly, Meaning::Increasing, Meaning::Decreasing];
    if sentence.has_any(&[Meaning::Distinct, Meaning::Permutation]) || sentence.has_any(&strict) {
        let (list, key) = keyed_list(sentence, model, &sentence.subjects)?;
        facts.push(Fact::Has(list, Property::Distinct(key)));
    }

    for subject in &sentence.subjects {
        let id = subject.id;
        let kind = model.terms[id].kind;
        if sentence.has_any(&ORDERS) {
            let (list, key) = keyed_list(sentence, model, &[*subject])?;
            if key == Key::Whole && model.has_rows(list) {
                return None;
            }
            let descends = sentence.has_any(&[Meaning::Decreasing, Meaning::NonIncreasing]);
            let order = if descends { Property::Descending } else { Property::Ascending };
            facts.push(Fact::Has(list, order(key)));
        }

        if sentence.has(Meaning::SearchTree) {
            if kind != TermKind::Tree {
                return None;
            }
            facts.push(Fact::Has(id, Property::Distinct(Key::Whole)));
            facts.push(Fact::Has(id, Property::Ascending(Key::Whole)));
        }
        let is_tree = sentence.has(Meaning::Tree) && kind != TermKind::Tree;
        if is_tree || sentence.has(Meaning::NoRepeatedEdges) {
            if !model.has_rows(id) || subject.is_length {
                return None;
            }
            let edges = if is_tree { Property::TreeEdges } else { Property::Distinct(Key::Edge) };
            facts.push(Fact::Has(id, edges));
            if is_tree && sentence.has(Meaning::Undirected) {
                facts.push(Fact::Has(id, Property::Undirected));
            }
        }
    }
    Some(facts)
}

/// Finds the list that is said to be distinct or sorted, and what its items are compared by. For
/// the subject `ui` of `edges[i] = [ui, vi]`, that is `edges` by its rows' first field.
fn keyed_list(
    sentence: &Sentence,
    model: &mut Model,
    subjects: &[Subject],
) -> Option<(TermId, Key)> {
    let terms = &model.terms;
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
            if model.parent(list).is_some() {
                return None;
            }
            list
        }
        _ => first,
    };
    model.item_of(list)?;
    if subjects.len() > 1 || (sentence.has(Meaning::Items) && model.has_rows(list)) {
        return None;
    }
    Some((list, Key::Whole))
}

/// Returns the facts on which numbers, strings or characters a subject may hold. Each form of
/// sentence has a row. As a number, the term of a list stands for its length.
fn value_facts(sentence: &Sentence, model: &mut Model, subject: Subject) -> Option<Vec<Fact>> {
    use Meaning::{AtMost, Even, Odd, Permutation, Through};

    match topic(sentence, model, subject) {
        // "The sum of nums is at most 100"
        Topic::Sum if sentence.has(AtMost) => {
            let sum = subject.sum(model)?;
            number_facts(sentence, model, sum)
        }
        // "nums.length is even"
        Topic::Length => number_facts(sentence, model, Expression::Term(subject.id)),
        // "nums consists of letters", though it holds numbers
        Topic::Numbers(_) if speaks_of_text(sentence) => None,
        // "nums is a permutation of the integers from 1 to n"
        Topic::Numbers(id) if sentence.has(Permutation) => {
            let mut facts = vec![has_whole_range(sentence, subject.id)?];
            facts.extend(number_facts(sentence, model, Expression::Term(id))?);
            Some(facts)
        }
        // "k is in the range [1, 100]", "grid[i][j] is either 0 or 1"
        Topic::Numbers(id) => number_facts(sentence, model, Expression::Term(id)),
        // "moves[i] is either 'up' or 'down'"
        Topic::Strings(id) if !sentence.has_any(&ALPHABETS) && !sentence.has(Through) => {
            let strings: Vec<_> = sentence.quotes().into_iter().map(TermValue::from_text).collect();
            if strings.len() > 1 { Some(vec![one_of(id, strings)]) } else { None }
        }
        // "s consists of lowercase English letters and '_'"
        Topic::Characters(id) if !sentence.has_any(&[Permutation, AtMost, Even, Odd]) => {
            let codes = alphabet(sentence)?.into_iter().map(|code| TermValue::Number(code.into()));
            if codes.len() > 0 { Some(vec![one_of(id, codes.collect())]) } else { Some(Vec::new()) }
        }
        // "The sum of nums is even", "s is a permutation of 'abc'"
        Topic::Sum | Topic::Strings(_) | Topic::Characters(_) => None,
    }
}

/// Tells what a sentence is about. The model may learn from it what kind of items the subject has.
fn topic(sentence: &Sentence, model: &mut Model, subject: Subject) -> Topic {
    if sentence.has(Meaning::Sum) {
        return Topic::Sum;
    }
    if subject.is_length {
        return Topic::Length;
    }
    let id = innermost(sentence, model, subject.id);
    let (TermKind::Character, Some(string)) = (model.terms[id].kind, model.parent(id)) else {
        return Topic::Numbers(id);
    };

    // In "s[i] is '()'" and "s consists of '()'", a long quote is a set of characters.
    let is_of_characters =
        subject.id == id || (subject.id == string && sentence.has(Meaning::ConsistsOf));
    let has_long_quote = sentence.quotes().iter().any(|text| text.len() > 1);
    if has_long_quote && !is_of_characters { Topic::Strings(string) } else { Topic::Characters(id) }
}

/// Finds the innermost item of a term, such as `grid[i][j]` for `grid`. If no example has shown the
/// term's type, "consists of" letters makes it a string.
fn innermost(sentence: &Sentence, model: &mut Model, id: TermId) -> TermId {
    let is_unknown = model.terms[model.terms[id].item.unwrap_or(id)].kind == TermKind::Unknown;
    let names_characters = sentence.has_any(&ALPHABETS) || !sentence.quotes().is_empty();
    if is_unknown && sentence.has(Meaning::ConsistsOf) && names_characters {
        model.set_kind(id, TermKind::Text);
    }
    match model.terms[id].item {
        Some(item) => innermost(sentence, model, item),
        None => id,
    }
}

/// Tells whether a sentence has a quote, or names a class of characters. Beside "distinct" a class
/// does not count, since the Chinese for "digits" is also "numbers".
fn speaks_of_text(sentence: &Sentence) -> bool {
    let names_a_class = sentence.has_any(&ALPHABETS) && !sentence.has(Meaning::Distinct);
    names_a_class || !sentence.quotes().is_empty()
}

/// Returns the fact that a list has as many items as the sentence's range has numbers.
fn has_whole_range(sentence: &Sentence, list: TermId) -> Option<Fact> {
    let [low, high] = <[Expression; 2]>::try_from(sentence.numbers()).ok()?;
    let span = Expression::binary(Operator::Subtract, high, low);
    let count = Expression::binary(Operator::Add, span, Expression::Constant(1));
    Some(Fact::Relates(Expression::Term(list), Relation::Equal, count))
}

/// Returns the facts on a number: its parity or divisor, its range, or the values that it may take.
fn number_facts(sentence: &Sentence, model: &Model, number: Expression) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    let mut numbers = sentence.numbers();
    if sentence.has_any(&[Meaning::Even, Meaning::Odd, Meaning::Multiple]) {
        let divisor =
            if sentence.has(Meaning::Multiple) { numbers.pop()? } else { Expression::Constant(2) };
        let remainder = Expression::binary(Operator::Remainder, number.clone(), divisor);
        let wanted = Expression::Constant(sentence.has(Meaning::Odd).into());
        facts.push(Fact::Relates(remainder, Relation::Equal, wanted));
    }

    let is_range = sentence.has_any(&[Meaning::Between, Meaning::Through]);
    let is_limit = sentence.has(Meaning::AtMost);
    match &numbers[..] {
        [] if !is_limit => {}
        [high] if is_limit => facts.push(Fact::Relates(number, Relation::AtMost, high.clone())),
        [low, high] if is_range && !is_limit => {
            facts.push(Fact::Relates(low.clone(), Relation::AtMost, number.clone()));
            facts.push(Fact::Relates(number, Relation::AtMost, high.clone()));
        }
        _ if is_range || is_limit => return None,
        [only] => facts.push(Fact::Relates(number, Relation::Equal, only.clone())),
        _ => {
            let Expression::Term(id) = number else { return None };
            if model.terms[id].kind.has_length() {
                return None;
            }
            let mut choices = Vec::new();
            for choice in numbers {
                let Expression::Constant(choice) = choice else { return None };
                choices.push(TermValue::Number(choice.try_into().ok()?));
            }
            facts.push(one_of(id, choices));
        }
    }
    Some(facts)
}

fn one_of(id: TermId, mut choices: Vec<TermValue>) -> Fact {
    choices.sort();
    choices.dedup();
    Fact::Has(id, Property::OneOf(choices))
}

/// Collects the characters that the sentence names after its verb. The list is empty if it names
/// none. Returns `None` if it has a number or a quote that cannot be read as characters.
fn alphabet(sentence: &Sentence) -> Option<Vec<u8>> {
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
