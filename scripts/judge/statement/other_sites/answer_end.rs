//! Finds where a sample's answer stops, when prose or code follows it with no label between.

use crate::statement::leetcode::end_of_statement::is_code;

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

/// This says where in an answer's section an English explanation could start.
#[derive(Clone, Copy, PartialEq)]
pub enum Explanation {
    /// The site closes the answer with a label.
    Nowhere,
    /// No label closes the answer, so whoever kept the page may have written below it.
    AfterBlankLine,
    /// AtCoder's explanation follows the answer at once.
    Anywhere,
}

/// Returns how many of the lines belong to the answer. `description` is the page's prose, which
/// quotes any sentence that a program must print.
pub fn answer_length(lines: &[&str], explanation: Explanation, description: &str) -> usize {
    let Some(first) = lines.first() else {
        return 0;
    };
    for (index, line) in lines.iter().enumerate() {
        let is_foreign = is_code(line) || (first.is_ascii() && !line.is_ascii());
        let is_new_paragraph =
            index > 0 && lines[index - 1].trim().is_empty() && is_wordier(line, first);
        let is_prose = match explanation {
            Explanation::Nowhere => false,
            Explanation::AfterBlankLine => is_new_paragraph,
            Explanation::Anywhere => {
                is_new_paragraph
                    || is_sentence(line)
                    || (leads_to_a_formula(line) && !first.ends_with(' '))
                    || (is_formula(line) && !is_formula(first))
            }
        };
        if (is_foreign || is_prose) && !is_quoted(line, description) {
            return index;
        }
    }
    lines.len()
}

/// Returns whether a line of prose goes on with a sentence that began above it. A browser's copy
/// puts each part of a formula on a line of its own, where it looks like a part of the answer.
pub fn continues_a_sentence(line: &str) -> bool {
    line.starts_with([' ', ',', '=', '+', '×', '−', '→', '≤'])
}

/// Returns the index of the line at which an answer stops being a series of sentences that start
/// alike, such as `Case 1: it is 5`, if the series never goes on. That line may be a last line of
/// the answer, or somebody's remark.
pub fn break_in_series(answer: &[&str]) -> Option<usize> {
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
fn is_sentence(line: &str) -> bool {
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
