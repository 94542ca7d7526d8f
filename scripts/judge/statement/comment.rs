//! Takes a statement out of the comments of a source file, and removes its indentation.

/// What a line's label announces. The caller knows the labels of its kind of statement.
#[derive(Clone, Copy, PartialEq)]
pub enum LabelRole {
    Input,
    Output,
    Other,
}

enum CommentSyntax {
    /// Each line starts with this marker.
    Line(&'static str),
    /// The first line starts with one marker, and the last line holds the other.
    Block(&'static str, &'static str),
}

/// The longer of two markers that start alike comes first.
const SYNTAXES: [CommentSyntax; 15] = [
    CommentSyntax::Block("/*", "*/"),
    CommentSyntax::Block("\"\"\"", "\"\"\""),
    CommentSyntax::Block("'''", "'''"),
    CommentSyntax::Block("=begin", "=end"),
    CommentSyntax::Block("{-", "-}"),
    CommentSyntax::Block("(*", "*)"),
    CommentSyntax::Block("--[[", "]]--"),
    CommentSyntax::Line("///"),
    CommentSyntax::Line("//!"),
    CommentSyntax::Line("//"),
    CommentSyntax::Line("#"),
    CommentSyntax::Line("--"),
    CommentSyntax::Line(";;"),
    CommentSyntax::Line(";"),
    CommentSyntax::Line("%"),
];

/// The lines of a solution start with these words, and the lines of a statement do not.
const CODE: [&str; 17] = [
    "class Solution",
    "impl Solution",
    "struct Solution",
    "pub struct ",
    "public class ",
    "#include",
    "# include",
    "#define ",
    "using namespace ",
    "use std::",
    "import java",
    "import sys",
    "from typing ",
    "package main",
    "@lc code",
    "leetcode submit region",
    "Definition for ",
];

/// Returns whether the line is plainly the start of a program.
pub fn is_code(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches(['/', ' ']);
    CODE.iter().any(|start| line.starts_with(start))
}

/// Returns the statement in `text`, without comment markers, code or indentation. Each line keeps
/// its number. `role_of` recognises the statement's labels.
pub fn extract(text: &str, role_of: fn(&str) -> Option<LabelRole>) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    for syntax in SYNTAXES {
        let comments = syntax.comments(&lines);
        if holds_an_example(&comments, role_of) {
            lines = without_code(&comments, role_of);
            break;
        }
    }

    let first_input = lines.iter().find(|line| role_of(line) == Some(LabelRole::Input));
    let margin = first_input.map_or("", |line| margin_of(line));
    let mut statement = String::with_capacity(text.len());
    for line in lines {
        statement += without_margin(line, margin);
        statement.push('\n');
    }
    statement
}

impl CommentSyntax {
    /// Returns the text of each line that is blank or a comment, and `None` for a line of code.
    fn comments<'a>(&self, lines: &[&'a str]) -> Vec<Option<&'a str>> {
        let mut comments = Vec::new();
        let mut is_in_block = false;
        for &line in lines {
            let trimmed = line.trim_start();
            let comment = match *self {
                _ if trimmed.is_empty() => Some(""),
                Self::Line(marker) => trimmed.strip_prefix(marker),
                Self::Block(opener, closer) => {
                    let inside =
                        if is_in_block { Some(line) } else { trimmed.strip_prefix(opener) };
                    let last = inside.and_then(|inside| Some(inside.split_once(closer)?.0));
                    is_in_block = inside.is_some() && last.is_none();
                    last.map(without_rule).or(inside)
                }
            };
            comments.push(comment);
        }
        comments
    }
}

/// Drops a block comment's last line if it is only decoration, as in `*****/`.
fn without_rule(last_line: &str) -> &str {
    if last_line.trim_matches([' ', '\t', '*']).is_empty() { "" } else { last_line }
}

/// Returns whether an input's label and then an answer's stand in comments with no code between.
/// Markdown's headings look like comments, but the sample between two of them does not.
fn holds_an_example(comments: &[Option<&str>], role_of: fn(&str) -> Option<LabelRole>) -> bool {
    let mut is_after_input = false;
    for comment in comments {
        match comment.map(role_of) {
            None => is_after_input = false,
            Some(Some(LabelRole::Input)) => is_after_input = true,
            Some(Some(LabelRole::Output)) if is_after_input => return true,
            Some(_) => {}
        }
    }
    false
}

/// Makes each line of code blank, and stops at the first code below the last label.
fn without_code<'a>(
    comments: &[Option<&'a str>],
    role_of: fn(&str) -> Option<LabelRole>,
) -> Vec<&'a str> {
    let last_label = comments.iter().rposition(|comment| comment.and_then(role_of).is_some());
    let mut lines = Vec::new();
    for (index, comment) in comments.iter().enumerate() {
        if comment.is_none() && Some(index) > last_label {
            break;
        }
        lines.push(comment.unwrap_or(""));
    }
    lines
}

/// Returns a label's indentation, with the `*` that starts each line of a block comment.
fn margin_of(line: &str) -> &str {
    let mut rest = line.trim_start();
    if let Some(after_star) = rest.strip_prefix('*')
        && !after_star.contains('*')
    {
        rest = after_star.trim_start();
    } else if let Some(after_star) = rest.strip_prefix("* ") {
        rest = after_star.trim_start();
    }
    &line[..line.len() - rest.len()]
}

/// Removes as much of the margin as the line starts with.
fn without_margin<'a>(line: &'a str, margin: &str) -> &'a str {
    let pairs = line.bytes().zip(margin.bytes());
    let shared = pairs.take_while(|(one, other)| one == other && one.is_ascii()).count();
    &line[shared..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn role_of(line: &str) -> Option<LabelRole> {
        match line.trim_matches([' ', '\t', '*', '#']) {
            "In" => Some(LabelRole::Input),
            "Out" => Some(LabelRole::Output),
            _ => None,
        }
    }

    #[test]
    fn markers_code_and_indentation_go_and_line_numbers_stay() {
        for (text, expected) in [
            ("use a;\n// In\n//  1\n//\n// Out\n// 2\nfn f() {}\n// 3", "\nIn\n 1\n\nOut\n2\n"),
            ("/// In\n/// Out", "In\nOut\n"),
            ("# In\n# #.\n# Out\nx = 1\n# In\n# Out", "In\n#.\nOut\n\nIn\nOut\n"),
            ("-- In\n-- Out", "In\nOut\n"),
            ("/*\n * In\n * *.\n *\n * Out\n ***/\nint x;", "\nIn\n*.\n\nOut\n\n"),
            ("/*\nIn\n* 1\nOut\n2*/\nint x;", "\nIn\n* 1\nOut\n2\n"),
            ("/* a */ int x;\nint y;\n/*\nIn\nOut\n*/ int z;\nint w;", " a \n\n\nIn\nOut\n\n"),
            ("def f():\n\t'''\n\tIn\n\tOut\n\t'''\n\tpass", "\n\nIn\nOut\n\n"),
            ("\tIn\n\t\t1\n\tOut", "In\n\t1\nOut\n"),
            ("## In\n1\n## Out\n2", "## In\n1\n## Out\n2\n"),
        ] {
            assert_eq!(extract(text, role_of), expected, "{text}");
        }
    }
}
