//! Finds where a sample's answer stops, when prose or code follows it with no label between.

use crate::statement::comment::is_code;

/// Nearly every English sentence has one of these words, and few answers do.
const COMMON_WORDS: [&str; 36] = [
    "the",
    "is",
    "are",
    "was",
    "be",
    "of",
    "to",
    "in",
    "on",
    "at",
    "by",
    "for",
    "from",
    "with",
    "as",
    "and",
    "or",
    "so",
    "if",
    "when",
    "we",
    "you",
    "it",
    "this",
    "there",
    "can",
    "has",
    "have",
    "let",
    "since",
    "after",
    "here",
    "note",
    "print",
    "each",
    "initially",
];

/// This many lines that start alike make a series.
const MIN_SERIES_LENGTH: usize = 3;

/// Where in an answer's section an English explanation could start.
#[derive(Clone, Copy, PartialEq)]
pub enum Explanation {
    /// The site closes the answer with a label.
    Nowhere,
    /// No label closes the answer, so whoever kept the page may have written below it.
    AfterBlankLine,
    /// AtCoder's explanation follows the answer at once.
    Anywhere,
}

/// Where an answer ends among the lines under its label. Each number is the index of a line.
pub enum AnswerEnd {
    AtLastLine,
    /// Every line looks like the answer, but no label closes it.
    Unconfirmed,
    /// This line and those below it are prose or code.
    Before(usize),
    /// Prose has begun somewhere, with lines that look like the answer.
    WithinProse,
    /// This line may be the answer's or a remark.
    InDoubt(usize),
}

/// Finds the end of an answer. `description` is the page's prose, which quotes any sentence that a
/// program must print.
pub fn find(lines: &[&str], explanation: Explanation, description: &str) -> AnswerEnd {
    let first_left_out = (0..lines.len()).find(|&index| {
        is_no_answer(lines, index, explanation) && !is_quoted(lines[index], description)
    });
    match (first_left_out, explanation) {
        (Some(index), Explanation::Anywhere) if is_within_prose(lines, index) => {
            AnswerEnd::WithinProse
        }
        (Some(index), _) => AnswerEnd::Before(index),
        (None, Explanation::AfterBlankLine) if lines.len() > 1 => {
            break_in_series(lines).map_or(AnswerEnd::Unconfirmed, AnswerEnd::InDoubt)
        }
        (None, _) => AnswerEnd::AtLastLine,
    }
}

/// Returns whether a line looks like code, another language or an explanation, beside the first.
fn is_no_answer(lines: &[&str], index: usize, explanation: Explanation) -> bool {
    let first = lines[0];
    let line = lines[index];
    if is_code(line) || (first.is_ascii() && !line.is_ascii()) {
        return true;
    }

    let is_new_paragraph =
        index > 0 && lines[index - 1].trim().is_empty() && is_wordier(line, first);
    match explanation {
        Explanation::Nowhere => false,
        Explanation::AfterBlankLine => is_new_paragraph,
        Explanation::Anywhere => {
            is_new_paragraph
                || is_sentence(line)
                || (leads_to_a_formula(line) && !first.ends_with(' '))
                || (is_formula(line) && !is_formula(first))
        }
    }
}

/// Returns whether a line of prose goes on with a sentence that began between it and the answer's
/// first line. A browser's copy puts each part of a formula on a line of its own, where it looks
/// like a part of the answer.
fn is_within_prose(lines: &[&str], index: usize) -> bool {
    let has_line_between = lines[..index].iter().skip(1).any(|line| !line.trim().is_empty());
    has_line_between && lines[index].starts_with([' ', ',', '=', '+', '×', '−', '→', '≤'])
}

/// Returns the index of the line at which an answer stops being a series of sentences that start
/// alike, such as `Case 1: it is 5`, if the series never goes on.
fn break_in_series(answer: &[&str]) -> Option<usize> {
    let (word, _) = answer.first()?.split_once(' ')?;
    let length =
        answer.iter().take_while(|line| line.starts_with(word) && is_sentence(line)).count();
    let rest = &answer[length..];
    let has_ended = !rest.is_empty() && !rest.iter().any(|line| line.starts_with(word));
    if length >= MIN_SERIES_LENGTH && has_ended { Some(length) } else { None }
}

/// Returns whether the description holds the line as something to print. The first words of a
/// sentence may stand there by chance.
fn is_quoted(line: &str, description: &str) -> bool {
    !line.ends_with(' ') && !is_common_word(line) && description.contains(line)
}

/// Returns whether the line is a sentence or has words, where the answer's first line is not so.
fn is_wordier(line: &str, first: &str) -> bool {
    let has_first_words = line.contains(char::is_lowercase) && !first.contains(char::is_alphabetic);
    has_first_words || (is_sentence(line) && !is_sentence(first))
}

/// Returns whether the line reads as an English sentence, or the start of one.
pub fn is_sentence(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    if !line.contains(char::is_lowercase) {
        return false;
    }
    if let [word] = words[..] {
        return is_common_word(word) && word.starts_with(char::is_uppercase);
    }
    words.into_iter().any(is_common_word) || line.trim_end().ends_with(['.', ',', ':'])
}

fn is_common_word(word: &str) -> bool {
    let word = word.trim_matches([',', '.', ':']);
    COMMON_WORDS.iter().any(|common| common.eq_ignore_ascii_case(word))
}

/// Returns whether the line is a sentence's first words. A formula is copied onto a new line, so
/// the words before it end in a space.
fn leads_to_a_formula(line: &str) -> bool {
    line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase) && line.ends_with(' ')
}

/// Returns whether the line looks like a formula or a piece of one, such as `(1,2)` or `=`.
fn is_formula(line: &str) -> bool {
    let is_one_sign = line.trim().len() == 1;
    line.contains(['=', ',']) && (is_one_sign || line.contains(char::is_alphanumeric))
}
