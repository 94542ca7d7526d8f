//! Reads the list of constraints with which a statement ends, up to code or the site's own text.

use super::example_values::Cursor;
use super::labels::Label;
use crate::statement::comment::is_code;
use crate::support::prose::{says, words};
use std::ops::Range;

/// LeetCode's page and its editor plug-ins put these lines below a statement.
const CHROME: [&str; 24] = [
    "seen this question",
    "accepted",
    "submissions",
    "acceptance rate",
    "topics",
    "related topics",
    "companies",
    "hint",
    "similar questions",
    "discussion",
    "comments",
    "copyright ©",
    "wrong answer",
    "testcase",
    "test result",
    "面试中遇到过",
    "请问您在哪类招聘",
    "通过次数",
    "提交次数",
    "相关标签",
    "相关企业",
    "相似题目",
    "评论",
    "来源：力扣",
];

/// These words start a part that follows the constraints, and sets none itself.
const AFTERWORDS: [&str; 15] = [
    "follow up",
    "follow-up",
    "followup",
    "approach",
    "solution:",
    "time complexity",
    "进阶",
    "提升",
    "拓展",
    "思路",
    "---",
    "```",
    "/*",
    "//",
    ".spoilerbutton",
];

/// A note with one of these phrases says that the site has the same problem twice.
const DUPLICATE_NOTES: &str =
    "this question is the same|this problem is the same|本题与|该题与|此题与|题目与|此问题与";

/// Reads the lines under a heading that the cursor has just passed, and returns where each stands.
/// The cursor stops before the first line that is not one of them.
///
/// A line in doubt is kept, since a constraint that went missing would let invalid inputs through.
pub fn read_constraints(cursor: &mut Cursor) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut is_after_gap = false;
    while !cursor.is_at_end() {
        let mut ahead = cursor.clone();
        match ahead.read_label() {
            None | Some(Label::Note) => {}
            Some(_) => break,
        }
        let start = ahead.offset();
        let line = ahead.read_line();
        let is_new_heading = is_after_gap && line.trim_end().ends_with([':', '：']);
        if is_new_heading || ends_constraints(line) {
            break;
        }

        let is_blank = line.trim_matches([' ', '\t', '\n', '*']).is_empty();
        if !is_blank {
            lines.push(start..ahead.offset());
        }
        is_after_gap = is_blank && !lines.is_empty();
        *cursor = ahead;
    }
    lines
}

/// Returns whether the line is code or the site's own text, which ends a statement anywhere.
pub fn ends_statement(line: &str) -> bool {
    is_code(line) || is_chrome(&plain(line))
}

/// Returns whether the line cannot be a constraint, nor any line below it.
fn ends_constraints(line: &str) -> bool {
    let plain = plain(line);
    ends_statement(line)
        || AFTERWORDS.iter().any(|start| plain.starts_with(start))
        || says(&words(line), DUPLICATE_NOTES)
        || line.trim_start().starts_with("def ")
        || line.trim_end().ends_with('{')
}

/// Returns whether the line is one of `CHROME`. A short one may be followed only by figures, as in
/// `Discussion (2)`, since `topics.length <= 9` is a constraint.
fn is_chrome(plain: &str) -> bool {
    CHROME.iter().any(|start| match plain.strip_prefix(start) {
        Some(_) if start.contains(' ') || !start.is_ascii() => true,
        Some(rest) => rest.chars().all(|c| c.is_ascii_digit() || " ().,/:km".contains(c)),
        None => false,
    })
}

/// Returns the line in lower case, without Markdown's markup round it.
fn plain(line: &str) -> String {
    line.trim_matches([' ', '\t', '\n', '*', '#', '>']).to_lowercase()
}
