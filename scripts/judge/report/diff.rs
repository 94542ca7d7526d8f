//! Shows where a wrong answer differs from the right one: by board, by line, or by the item of a
//! JSON value.

use crate::languages::calls::design_steps;
use crate::support::escape::{cut, printable};
use crate::support::json::{self, Value};
use crate::support::terminal::{Colour, paint};
use crate::verdict::answer::{Difference, Mismatch, OutputRules, WrongItem, tokens};

/// A diff shows this many matching lines before its first change and after its last.
const CONTEXT_LINES: usize = 2;
/// Aligning takes quadratic time, so it looks at only this many lines from the first difference on.
const MAX_ALIGNED_LINES: usize = 200;
/// A diff shows at most this many rows, context included.
const MAX_ROWS: usize = 10;
/// A longer line is shown in part.
const TEXT_WIDTH: usize = 56;

/// Draws a table of the first boards whose answers differ. Each board's answer is one token.
pub fn by_board(mismatch: &Mismatch) -> String {
    let mut rows = vec![["board", "expected", "actual"].map(String::from)];
    for Difference { number, expected, actual } in &mismatch.first {
        let expected = printable(&cut(or_nothing(expected), 32));
        let actual = printable(&cut(or_nothing(actual), 32));
        rows.push([number.to_string(), expected, actual]);
    }

    let width = rows.iter().map(|[_, expected, _]| expected.chars().count()).max().unwrap_or(0);
    let mut table = String::new();
    for [board, expected, actual] in &rows {
        table += &format!("{board:>6}  {expected:width$}  {actual}\n");
    }

    let not_shown = mismatch.total - mismatch.first.len();
    if not_shown > 0 {
        table += &format!("     … and {not_shown} more\n");
    }
    table
}

/// Draws a diff around the first wrong token, with each side's line numbers:
///
/// ```text
/// line 2: expected `b`, found `x`
///   expected actual  (line numbers)
///          1      1  a
/// -        2         b
/// +               2  x
///          3      3  c
/// ```
pub fn by_line(expected: &str, actual: &str, mismatch: &Mismatch) -> String {
    let difference = &mismatch.first[0];
    let same_characters = common_prefix_length(
        difference.expected.as_deref().unwrap_or_default(),
        difference.actual.as_deref().unwrap_or_default(),
    );
    let expected = DiffText::new(expected, difference.number, same_characters);
    let actual = DiffText::new(actual, difference.number, same_characters);

    let mut rows = context_rows(&expected, &actual);
    rows.extend(align(&expected, &actual, mismatch.rules));
    let shown_count = count_rows_to_show(&rows);

    let mut text = format!(
        "line {}: expected {}, found {}\n",
        actual.wrong_line + 1,
        name_token(&difference.expected),
        name_token(&difference.actual)
    );
    text += "  expected actual  (line numbers)\n";
    for row in &rows[..shown_count] {
        text += &row.draw(&expected, &actual);
        text.push('\n');
    }
    if shown_count < rows.len() {
        text += "                   …\n";
    }
    text
}

/// Shows two JSON answers one above the other. If they are lists, it first names the wrong item.
pub fn by_item(input: &[u8], mismatch: &Mismatch) -> String {
    let difference = &mismatch.first[0];
    let expected = or_nothing(&difference.expected);
    let actual = or_nothing(&difference.actual);

    let mut text = String::new();
    if difference.number > 1 {
        text += &format!("answer {} of this case:\n", difference.number);
    }
    if let Some(description) = describe_wrong_item(input, difference, mismatch.rules) {
        text += &printable(&description);
        text.push('\n');
    }

    let column = common_prefix_length(expected, actual);
    text += &format!("expected  {}\n", text_around(expected, column));
    text += &format!("returned  {}\n", text_around(actual, column));
    text
}

/// One of the two texts of a diff, with the place where it first differs from the other.
struct DiffText<'a> {
    lines: Vec<&'a str>,
    /// The index of the line with the wrong token, or `lines.len()` if the text ends before it.
    wrong_line: usize,
    /// The index of the first wrong character in that line.
    wrong_column: usize,
}

impl<'a> DiffText<'a> {
    /// Finds the wrong token, whose number counts from 1, and whose first `same_characters` agree
    /// with the other side's token.
    fn new(text: &'a str, token_number: usize, same_characters: usize) -> Self {
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let (wrong_line, token_column) =
            find_token(&lines, token_number).unwrap_or((lines.len(), 0));
        DiffText { lines, wrong_line, wrong_column: token_column + same_characters }
    }

    /// Returns as much of a line as fits. The wrong line is shown around its wrong character.
    fn show_line(&self, index: usize) -> String {
        let column = if index == self.wrong_line { self.wrong_column } else { 0 };
        text_around(self.lines[index], column)
    }

    fn token_count(&self, index: usize) -> usize {
        tokens(self.lines[index].as_bytes()).count()
    }

    /// Splits the lines that are to be aligned into their tokens.
    fn tokens_from_wrong_line(&self) -> Vec<Vec<&'a [u8]>> {
        let lines = self.lines[self.wrong_line..].iter().take(MAX_ALIGNED_LINES);
        lines.map(|line| tokens(line.as_bytes()).collect()).collect()
    }
}

/// One row of a diff. The numbers are indices into the two sides' lines.
#[derive(Clone, Copy)]
enum DiffRow {
    Same { expected: usize, actual: usize },
    OnlyExpected(usize),
    OnlyActual(usize),
}

impl DiffRow {
    fn draw(self, expected: &DiffText, actual: &DiffText) -> String {
        match self {
            DiffRow::Same { expected: left, actual: right } => {
                format!("  {:>8} {:>6}  {}", left + 1, right + 1, actual.show_line(right))
            }
            DiffRow::OnlyExpected(index) => {
                let text = format!("- {:>8} {:>6}  {}", index + 1, "", expected.show_line(index));
                paint(&text, Colour::Green)
            }
            DiffRow::OnlyActual(index) => {
                let text = format!("+ {:>8} {:>6}  {}", "", index + 1, actual.show_line(index));
                paint(&text, Colour::Red)
            }
        }
    }
}

/// Returns the rows for the lines just above the first difference. Their tokens all match, but the
/// two sides may break them into lines differently, and such lines are not shown as the same.
fn context_rows(expected: &DiffText, actual: &DiffText) -> Vec<DiffRow> {
    let mut rows = Vec::new();
    for up in 1..=CONTEXT_LINES.min(expected.wrong_line).min(actual.wrong_line) {
        let left = expected.wrong_line - up;
        let right = actual.wrong_line - up;
        if expected.token_count(left) != actual.token_count(right) {
            break;
        }
        rows.push(DiffRow::Same { expected: left, actual: right });
    }
    rows.reverse();
    rows
}

/// Counts the rows that are worth showing: at most `MAX_ROWS`, and among those no more than
/// `CONTEXT_LINES` after the last change.
fn count_rows_to_show(rows: &[DiffRow]) -> usize {
    let fitting = &rows[..rows.len().min(MAX_ROWS)];
    let last_change =
        fitting.iter().rposition(|row| !matches!(row, DiffRow::Same { .. })).unwrap_or(0);
    fitting.len().min(last_change + 1 + CONTEXT_LINES)
}

/// Pairs up the two sides' lines from the first difference on, so that as many as possible match.
fn align(expected: &DiffText, actual: &DiffText, rules: OutputRules) -> Vec<DiffRow> {
    let left_lines = expected.tokens_from_wrong_line();
    let right_lines = actual.tokens_from_wrong_line();
    let common = common_subsequence_lengths(&left_lines, &right_lines, rules);

    let mut rows = Vec::new();
    let mut left = 0;
    let mut right = 0;
    while left < left_lines.len() || right < right_lines.len() {
        let expected_index = expected.wrong_line + left;
        let actual_index = actual.wrong_line + right;
        let has_left = left < left_lines.len();
        let has_right = right < right_lines.len();

        if has_left && has_right && lines_match(&left_lines[left], &right_lines[right], rules) {
            rows.push(DiffRow::Same { expected: expected_index, actual: actual_index });
            left += 1;
            right += 1;
        } else if has_left && has_right && common[left + 1][right + 1] == common[left][right] {
            // Leaving both lines unpaired loses no match. The changed line stands right above its
            // replacement, so that a long run of changes still shows both sides in the first rows.
            rows.push(DiffRow::OnlyExpected(expected_index));
            rows.push(DiffRow::OnlyActual(actual_index));
            left += 1;
            right += 1;
        } else if has_left && (!has_right || common[left + 1][right] == common[left][right]) {
            // Leaving the expected line unpaired loses no match.
            rows.push(DiffRow::OnlyExpected(expected_index));
            left += 1;
        } else {
            rows.push(DiffRow::OnlyActual(actual_index));
            right += 1;
        }
    }
    rows
}

/// Returns a table whose entry `[left][right]` is the length of the longest common subsequence of
/// `left_lines[left..]` and `right_lines[right..]`.
fn common_subsequence_lengths(
    left_lines: &[Vec<&[u8]>],
    right_lines: &[Vec<&[u8]>],
    rules: OutputRules,
) -> Vec<Vec<usize>> {
    let mut lengths = vec![vec![0; right_lines.len() + 1]; left_lines.len() + 1];
    for (left, left_line) in left_lines.iter().enumerate().rev() {
        for (right, right_line) in right_lines.iter().enumerate().rev() {
            lengths[left][right] = if lines_match(left_line, right_line, rules) {
                lengths[left + 1][right + 1] + 1
            } else {
                lengths[left + 1][right].max(lengths[left][right + 1])
            };
        }
    }
    lengths
}

fn lines_match(expected: &[&[u8]], actual: &[&[u8]], rules: OutputRules) -> bool {
    expected.len() == actual.len()
        && expected.iter().zip(actual).all(|(left, right)| rules.tokens_match(left, right))
}

/// Returns the indices of the line and of the character at which a token starts. The tokens are
/// numbered from 1.
fn find_token(lines: &[&str], token_number: usize) -> Option<(usize, usize)> {
    let mut seen = 0;
    for (index, line) in lines.iter().enumerate() {
        for token in tokens(line.as_bytes()) {
            seen += 1;
            if seen == token_number {
                let byte_offset = token.as_ptr().addr() - line.as_ptr().addr();
                return Some((index, line[..byte_offset].chars().count()));
            }
        }
    }
    None
}

/// Describes the first wrong item of two lists, as in `at [1][0]: expected 4, returned 5`.
/// Returns `None` unless both answers are lists.
fn describe_wrong_item(
    input: &[u8],
    difference: &Difference,
    rules: OutputRules,
) -> Option<String> {
    let expected = json::next_value(difference.expected.as_ref()?, &mut 0).ok()?;
    let actual = json::next_value(difference.actual.as_ref()?, &mut 0).ok()?;
    let WrongItem { path, expected: expected_item, actual: actual_item } =
        rules.wrong_item(&expected, &actual)?;
    if path.is_empty() {
        return None;
    }

    // A design problem's answer has one item for each call, so the first index names a call.
    let mut place = Vec::new();
    let mut indices = path.as_slice();
    if rules.is_design
        && let Some(call) = describe_call(input, difference.number, path[0])
    {
        place.push(call);
        indices = &path[1..];
    }
    if !indices.is_empty() {
        let subscripts: String = indices.iter().map(|index| format!("[{index}]")).collect();
        let sorted = if rules.matching.frees_some_order() { "sorted, " } else { "" };
        place.push(format!("{sorted}at {subscripts}"));
    }

    let place = place.join(", ");
    let expected_item = name_item(&expected_item);
    let actual_item = name_item(&actual_item);
    Some(format!("{place}: expected {expected_item}, returned {actual_item}"))
}

/// Describes a call of a design case, as in `call 3, get(1)`. The input holds two values for each
/// answer, the methods' names and their arguments, and `answer_number` counts from 1.
fn describe_call(input: &[u8], answer_number: usize, call_index: usize) -> Option<String> {
    let input = json::saved_text(input);
    let values = json::values(&input).ok()?;
    let calls = design_steps(values.chunks(2).nth(answer_number - 1)?)?;
    let (name, arguments) = calls.get(call_index)?;

    let arguments: Vec<String> = arguments.iter().map(Value::to_string).collect();
    Some(format!("call {}, {name}({})", call_index + 1, cut(&arguments.join(", "), 32)))
}

fn or_nothing(answer: &Option<String>) -> &str {
    answer.as_deref().unwrap_or("(nothing)")
}

fn name_token(token: &Option<String>) -> String {
    match token {
        Some(token) => printable(&format!("`{}`", cut(token, 24))),
        None => "the end".to_string(),
    }
}

fn name_item(item: &Option<String>) -> String {
    match item {
        Some(item) => cut(item, 24),
        None => "no more items".to_string(),
    }
}

/// Counts the characters at the start of both texts that are the same.
fn common_prefix_length(one: &str, other: &str) -> usize {
    one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
}

/// Returns as much of a line as fits `TEXT_WIDTH`. If the character at `column` would be near the
/// right edge or beyond it, the start is left out, so that the character stands in the middle.
fn text_around(line: &str, column: usize) -> String {
    let skipped = if column < TEXT_WIDTH - 8 { 0 } else { column - TEXT_WIDTH / 2 };
    let ellipsis = if skipped > 0 { "…" } else { "" };
    // One character too many makes `cut` mark the line as cut.
    let rest: String = line.chars().skip(skipped).take(TEXT_WIDTH + 1).collect();
    format!("{ellipsis}{}", printable(&cut(&rest, TEXT_WIDTH)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::answer::compare;

    fn squeezed(text: String) -> Vec<String> {
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    fn lines(expected: &str, actual: &str) -> Vec<String> {
        let rules = OutputRules::default();
        let mismatch = compare(expected.as_bytes(), actual.as_bytes(), rules).unwrap();
        squeezed(by_line(expected, actual, &mismatch))
    }

    fn items(input: &str, expected: &str, actual: &str) -> Vec<String> {
        let rules =
            OutputRules { is_json: true, is_design: !input.is_empty(), ..OutputRules::default() };
        let mismatch = compare(expected.as_bytes(), actual.as_bytes(), rules).unwrap();
        squeezed(by_item(input.as_bytes(), &mismatch))
    }

    #[test]
    fn a_missing_line_is_one_row_among_its_neighbours() {
        let shown = lines("a\nb\nc\nd e\nf\ng\nh\n", "a\nb\nc\nf\ng\nh\n");
        assert_eq!(shown[0], "line 4: expected `d`, found `f`");
        assert_eq!(shown[2..4], ["2 2 b", "3 3 c"]);
        assert!(shown[4].contains("- 4 d e"), "{shown:?}");
        assert_eq!(shown[5..], ["5 4 f", "6 5 g", "…"]);
    }

    #[test]
    fn lines_that_are_broken_differently_are_no_context() {
        let shown = lines("1\n2\n3\n4\n", "1 2\n3\n5\n");
        assert_eq!(shown[2], "3 2 3");
    }

    #[test]
    fn a_long_line_is_shown_where_it_is_wrong() {
        let long = |last: &str| "1 ".repeat(500) + last;
        let shown = lines(&long("right"), &long("wrong"));
        assert!(
            shown[2].contains("1 right") && shown[3].contains("1 wrong") && shown[3].len() < 80,
            "{shown:?}"
        );
        assert!(lines("1\n2", "1")[0].ends_with("expected `2`, found the end"));
    }

    #[test]
    fn a_wrong_item_is_named_by_its_path_or_its_call() {
        assert_eq!(
            items("", "[[1,2],[3,4]]", "[[1,2],[3,5]]")[0],
            "at [1][1]: expected 4, returned 5"
        );
        assert_eq!(items("", "[1,2]", "[1]")[0], "at [1]: expected 2, returned no more items");
        let calls = "[\"A\",\"put\",\"get\"]\n[[],[1,2],[1,\"k\"]]";
        assert_eq!(
            items(calls, "[null,null,2]", "[null,null,-1]")[0],
            "call 3, get(1, \"k\"): expected 2, returned -1"
        );
    }
}
