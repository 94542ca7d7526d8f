//! Where a wrong answer parts from the right one: by board, by line, or by the item of a JSON
//! value.

use crate::judging::answer::{Comparison, Difference, Mismatch, tokens};
use crate::languages::calls::design_steps;
use crate::support::escape::{cut, printable};
use crate::support::json::{self, Value};
use crate::support::terminal::paint;

const CONTEXT_LINES: usize = 2;
/// So many lines from the first difference on are aligned, and so many rows of that are shown.
const ALIGNED_LINES: usize = 200;
const MOST_ROWS: usize = 10;
const TEXT_WIDTH: usize = 56;

/// The first boards whose answers differ.
pub fn by_board(mismatch: &Mismatch) -> String {
    let mut rows = vec![["board", "expected", "actual"].map(String::from)];
    for Difference { number, expected, actual } in &mismatch.first {
        let show =
            |token: &Option<String>| printable(&cut(token.as_deref().unwrap_or("(nothing)"), 32));
        rows.push([number.to_string(), show(expected), show(actual)]);
    }
    let width = rows.iter().map(|row| row[1].chars().count()).max().unwrap_or_default();
    let lines =
        rows.iter().map(|[n, expected, actual]| format!("{n:>6}  {expected:width$}  {actual}\n"));
    match (lines.collect::<String>(), mismatch.total - mismatch.first.len()) {
        (table, 0) => table,
        (table, more) => format!("{table}     … and {more} more\n"),
    }
}

/// From the line of the first wrong token on, with each side's line numbers.
pub fn by_line(expected: &str, actual: &str, mismatch: &Mismatch) -> String {
    let Difference { number, expected: wanted, actual: found } = &mismatch.first[0];
    let [old, new] = [expected, actual].map(|text| text.trim_end().lines().collect::<Vec<_>>());
    let [(old_start, old_column), (new_start, new_column)] =
        [&old, &new].map(|lines| place_of_token(lines, *number));
    let name = |token: &Option<String>| {
        token.as_ref().map_or("the end".into(), |token| printable(&format!("`{}`", cut(token, 24))))
    };
    let mut text =
        format!("line {}: expected {}, found {}\n", new_start + 1, name(wanted), name(found));
    text += "  expected actual\n";

    let context = (1..=CONTEXT_LINES.min(old_start).min(new_start))
        .rev()
        .map(|up| [Some(old_start - up), Some(new_start - up)]);
    let aligned = align(&old[old_start..], &new[new_start..], mismatch.comparison);
    let aligned = aligned
        .into_iter()
        .map(|[left, right]| [left.map(|at| old_start + at), right.map(|at| new_start + at)]);
    let mut rows: Vec<_> = context.chain(aligned).collect();
    let is_cut = rows.len() > MOST_ROWS;
    rows.truncate(MOST_ROWS);
    let last_change = rows.iter().rposition(|row| row.contains(&None)).unwrap_or(0);
    let is_cut = is_cut || rows.len() > last_change + 1 + CONTEXT_LINES;
    rows.truncate(last_change + 1 + CONTEXT_LINES);
    // A long token, too, is shown from just before the place where the two part.
    let within_token =
        common_start(wanted.as_deref().unwrap_or_default(), found.as_deref().unwrap_or_default());
    for row in rows {
        let (sign, line, column) = match row {
            [Some(at), None] => {
                ('-', old[at], if at == old_start { old_column + within_token } else { 0 })
            }
            [_, Some(at)] => (
                if row[0].is_some() { ' ' } else { '+' },
                new[at],
                if at == new_start { new_column + within_token } else { 0 },
            ),
            [None, None] => continue,
        };
        let [left, right] = row.map(|at| at.map(|at| (at + 1).to_string()).unwrap_or_default());
        let shown = format!("{sign} {left:>8} {right:>6}  {}", window(line, column));
        text += &(if sign == ' ' { shown } else { paint(&shown, sign == '-') } + "\n");
    }
    text + if is_cut { "                   …\n" } else { "" }
}

/// The path to the first wrong item, or for a design problem the call, and both values round it.
pub fn by_item(input: &[u8], mismatch: &Mismatch) -> String {
    let Difference { number, expected, actual } = &mismatch.first[0];
    let [expected, actual] = [expected, actual].map(|text| text.as_deref().unwrap_or("(nothing)"));
    let values = [expected, actual].map(|text| json::next_value(text, &mut 0).ok());
    let wrong = values[0]
        .as_ref()
        .zip(values[1].as_ref())
        .and_then(|(old, new)| mismatch.comparison.wrong_item(old, new));
    let mut text =
        if *number > 1 { format!("answer {number} of this case:\n") } else { String::new() };
    if let Some((path, items)) = wrong.filter(|(path, _)| !path.is_empty()) {
        let input = json::saved_text(input);
        let values = json::values(&input).unwrap_or_default();
        let steps = values
            .chunks(2)
            .nth(number - 1)
            .and_then(design_steps)
            .filter(|_| mismatch.comparison.is_design);
        let step = steps.and_then(|steps| steps.get(path[0]).copied());
        let mut place = Vec::new();
        place.extend(step.map(|(name, arguments)| {
            let arguments: Vec<_> = arguments.iter().map(Value::to_string).collect();
            format!("call {}, {name}({})", path[0] + 1, cut(&arguments.join(", "), 32))
        }));
        let indices: String = path[place.len()..].iter().map(|at| format!("[{at}]")).collect();
        let sorted = if mismatch.comparison.matching.any_order > Some(0) { "sorted, " } else { "" };
        place.extend((!indices.is_empty()).then(|| format!("{sorted}at {indices}")));
        let [wanted, found] =
            items.map(|item| item.map_or("no more items".into(), |item| cut(&item, 24)));
        text += &printable(&format!("{}: expected {wanted}, returned {found}", place.join(", ")));
        text.push('\n');
    }
    let column = common_start(expected, actual);
    text + &format!(
        "expected  {}\nreturned  {}\n",
        window(expected, column),
        window(actual, column)
    )
}

/// The line and the character at which a token stands, or the end of the lines. It counts from 1.
fn place_of_token(lines: &[&str], number: usize) -> (usize, usize) {
    let starts = |(row, line): (usize, &&str)| {
        let line = line.as_bytes();
        tokens(line)
            .map(|token| (row, token.as_ptr().addr() - line.as_ptr().addr()))
            .collect::<Vec<_>>()
    };
    let found = lines.iter().enumerate().flat_map(starts).nth(number - 1);
    found.map_or((lines.len(), 0), |(row, byte)| (row, lines[row][..byte].chars().count()))
}

fn common_start(one: &str, other: &str) -> usize {
    one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
}

/// As much of a line as fits, round one of its characters.
fn window(line: &str, column: usize) -> String {
    let skipped = if column < TEXT_WIDTH - 8 { 0 } else { column - TEXT_WIDTH / 2 };
    let rest: String = line.chars().skip(skipped).take(TEXT_WIDTH + 1).collect();
    format!("{}{}", if skipped > 0 { "…" } else { "" }, printable(&cut(&rest, TEXT_WIDTH)))
}

/// Pairs of line numbers by the longest common subsequence. A line that one side lacks has `None`
/// there.
fn align(old: &[&str], new: &[&str], comparison: Comparison) -> Vec<[Option<usize>; 2]> {
    let [old, new] = [old, new].map(|lines| {
        lines
            .iter()
            .take(ALIGNED_LINES)
            .map(|line| tokens(line.as_bytes()).collect())
            .collect::<Vec<Vec<_>>>()
    });
    let is_same = |left: usize, right: usize| {
        old[left].len() == new[right].len()
            && old[left].iter().zip(&new[right]).all(|(a, b)| comparison.tokens_match(a, b))
    };
    // `common[left][right]` is for the lines from those two on.
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for left in (0..old.len()).rev() {
        for right in (0..new.len()).rev() {
            let by_skipping = common[left + 1][right].max(common[left][right + 1]);
            common[left][right] =
                if is_same(left, right) { common[left + 1][right + 1] + 1 } else { by_skipping };
        }
    }
    let (mut left, mut right, mut rows) = (0, 0, Vec::new());
    while left < old.len() || right < new.len() {
        let (has_left, has_right) = (left < old.len(), right < new.len());
        if has_left && has_right && is_same(left, right) {
            rows.push([Some(left), Some(right)]);
            (left, right) = (left + 1, right + 1);
        } else if has_left && has_right && common[left + 1][right + 1] == common[left][right] {
            // A changed line stands beside its twin, so that both sides show within the first rows.
            rows.extend([[Some(left), None], [None, Some(right)]]);
            (left, right) = (left + 1, right + 1);
        } else if has_left && (!has_right || common[left + 1][right] == common[left][right]) {
            rows.push([Some(left), None]);
            left += 1;
        } else {
            rows.push([None, Some(right)]);
            right += 1;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::answer::compare;

    fn squeezed(text: String) -> Vec<String> {
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    fn lines(expected: &str, actual: &str) -> Vec<String> {
        squeezed(by_line(
            expected,
            actual,
            &compare(expected.as_bytes(), actual.as_bytes(), Comparison::default()).unwrap(),
        ))
    }

    fn items(input: &str, expected: &str, actual: &str) -> Vec<String> {
        let comparison =
            Comparison { is_json: true, is_design: !input.is_empty(), ..Comparison::default() };
        squeezed(by_item(
            input.as_bytes(),
            &compare(expected.as_bytes(), actual.as_bytes(), comparison).unwrap(),
        ))
    }

    #[test]
    fn a_missing_line_is_one_row_among_its_neighbours() {
        let shown = lines("a\nb\nc\nd e\nf\ng\nh\n", "a\nb\nc\nf\ng\nh\n");
        assert_eq!(shown[0], "line 4: expected `d`, found `f`");
        assert_eq!(
            (&shown[2..4], &shown[5..]),
            (
                &["2 2 b", "3 3 c"].map(String::from)[..],
                &["5 4 f", "6 5 g", "…"].map(String::from)[..]
            )
        );
        assert!(shown[4].contains("- 4 d e"), "{shown:?}");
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
