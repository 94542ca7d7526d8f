//! Recognises the labels that divide a LeetCode statement, such as `Input:` and `示例 1：`.

/// Markdown puts these characters round a label or a value.
pub const MARKUP: [char; 6] = [' ', '\t', '*', '`', '>', '#'];

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    /// A numbered heading, such as `Example 1:`, announces an example.
    Heading,
    Input,
    /// This is the right answer in a statement, but the user's own in the result panel.
    Output,
    /// This is the right answer in the result panel.
    Expected,
    Explanation,
    /// This is what the user's solution printed, in the result panel.
    Stdout,
    Constraints,
    /// `提示` heads the Chinese page's constraints, but now and then an example's explanation.
    Hint,
    /// Older pages head their constraints `Note:`, on a line of its own.
    Note,
}

/// The longer of two that start alike comes first.
const LABELS: [(Label, &[&str]); 9] = [
    (Label::Heading, &["example", "示例"]),
    (Label::Input, &["input", "last executed input", "your input", "输入", "最后执行的输入"]),
    (Label::Output, &["output", "输出"]),
    (Label::Expected, &["expected output", "expected", "预期结果", "预期输出"]),
    (Label::Explanation, &["explanation", "解释"]),
    (Label::Stdout, &["stdout", "标准输出"]),
    (
        Label::Constraints,
        &["constraints", "constraint", "约束条件", "约束", "限制条件", "数据范围"],
    ),
    (Label::Hint, &["提示"]),
    (Label::Note, &["notes", "note", "注意", "注", "说明", "限制"]),
];

/// Splits off the label that `text` starts with, and returns it with the text after it.
///
/// A label is followed by a colon, the end of its line or a list. The same word in prose is not.
pub fn split_label(text: &str) -> Option<(Label, &str)> {
    let text = text.trim_start_matches(MARKUP);
    let (label, after_word) = split_word(text)?;
    let mut rest = after_word.trim_start_matches(MARKUP);
    if label == Label::Heading {
        if !rest.starts_with(char::is_numeric) {
            return None;
        }
        rest = rest.trim_start_matches(char::is_numeric).trim_start_matches(MARKUP);
    }

    let is_label = match rest.strip_prefix([':', '：']) {
        Some(after_colon) => {
            rest = after_colon;
            label != Label::Note || is_at_line_end(rest)
        }
        None if rest.starts_with('[') => !is_indexing(text, after_word),
        None => is_at_line_end(rest),
    };
    if is_label { Some((label, rest)) } else { None }
}

/// Returns whether a label that may stand in the middle of a flattened line starts `text`. Prose
/// could hold the same word there, so it must have its capital, and a colon or a list of calls.
pub fn starts_with_inline_label(text: &str) -> bool {
    if text.starts_with(|c: char| c.is_lowercase() || MARKUP.contains(&c)) {
        return false;
    }
    match split_label(text) {
        Some((Label::Heading | Label::Input | Label::Constraints | Label::Hint, rest)) => {
            text[..text.len() - rest.len()].ends_with([':', '：']) || rest.starts_with("[\"")
        }
        _ => false,
    }
}

/// Returns whether the text has lost line breaks, so that some line holds a whole example.
pub fn is_flattened(text: &str) -> bool {
    text.lines().any(|line| {
        let Some(input) = find_label(line, ["Input", "输入"]) else {
            return false;
        };
        find_label(&line[input..], ["Output", "输出"]).is_some()
    })
}

fn find_label(line: &str, words: [&str; 2]) -> Option<usize> {
    let mut offsets = words.iter().flat_map(|word| line.match_indices(word)).map(|found| found.0);
    offsets.find(|&offset| split_label(&line[offset..]).is_some())
}

fn is_at_line_end(text: &str) -> bool {
    let rest = text.trim_start_matches(MARKUP);
    rest.is_empty() || rest.starts_with('\n')
}

/// Returns whether `text`, in which a `[` follows a label's word, is code such as `output[0] = 1`.
fn is_indexing(text: &str, after_word: &str) -> bool {
    let is_variable = text.starts_with(char::is_lowercase) && after_word.starts_with('[');
    let after_index = after_word.trim_start_matches(|c: char| !"]\n".contains(c));
    is_variable || after_index.trim_start_matches([']', ' ']).starts_with('=')
}

/// Splits off the word of `LABELS` that `text` starts with, in upper or lower case.
fn split_word(text: &str) -> Option<(Label, &str)> {
    for (label, words) in LABELS {
        for word in words {
            if let Some((start, rest)) = text.split_at_checked(word.len())
                && start.eq_ignore_ascii_case(word)
            {
                return Some((label, rest));
            }
        }
    }
    None
}
