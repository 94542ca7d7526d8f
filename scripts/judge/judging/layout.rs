//! Finds a presentation error: the right tokens, in a layout that the site would refuse.

use crate::problem::sites::Layout;
use crate::support::text::{decode, tidy};

/// Returns the first line, from 1, that a site would mind in an output whose tokens are right.
pub fn misplaced_line(expected: &[u8], actual: &[u8], layout: Layout) -> Option<usize> {
    if layout == Layout::Nothing {
        return None;
    }
    let expected = outline(&tidy(decode(expected)), layout);
    let actual = outline(&decode(actual), layout);

    for at in 0..expected.len().max(actual.len()) {
        let wanted = expected.get(at).map(String::as_str);
        let found = actual.get(at).map(String::as_str);
        // A saved answer may have a stray space at a line's end.
        if wanted != found && wanted.map(str::trim_end) != found {
            return Some(at + 1);
        }
    }
    None
}

/// Returns a text's lines with each token as one letter, so that only the spaces are compared.
/// Empty lines at the end are left out.
fn outline(text: &str, layout: Layout) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let kept = if layout == Layout::Lines { line.trim_end() } else { line };
        let letters: Vec<&str> =
            kept.split(' ').map(|token| if token.is_empty() { "" } else { "x" }).collect();
        lines.push(letters.join(" "));
    }
    while lines.last().is_some_and(|last| last.trim().is_empty()) {
        lines.pop();
    }
    lines
}

#[test]
fn a_layout_is_minded_as_far_as_the_site_does() {
    for (actual, lines) in [
        ("1\n2 3.0\n\n", [None, None, None]),
        ("1\n2 3 \n", [None, None, Some(2)]),
        ("1 2 3", [None, Some(1), Some(1)]),
    ] {
        let found = [Layout::Nothing, Layout::Lines, Layout::LinesAndTheirEnds]
            .map(|layout| misplaced_line(b"1\r\n2 3\r\n", actual.as_bytes(), layout));
        assert_eq!(found, lines, "{actual:?}");
    }
}
