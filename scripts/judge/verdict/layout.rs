//! Judges the white space of an output whose tokens are right, as far as its site minds that.
//!
//! A paste loses the spaces at a line's end and the empty lines at the very end, so a saved answer
//! cannot tell whether the site wants them. They only earn a warning.

use super::answer::lines;
use super::outcome::{Failure, Verdict};
use crate::problem::sites::{Layout, Site};
use crate::support::escape::cut;
use crate::support::text::{decode, tidy};

const MAX_QUOTED_CHARACTERS: usize = 60;

/// Returns the site's verdict on a line that is laid out in another way than expected.
pub fn failure(site: &Site, expected: &[u8], actual: &[u8]) -> Option<Failure> {
    let (verdict, title) = match site.layout {
        Layout::Nothing => return None,
        Layout::Lines => (Verdict::WrongAnswer, "wrong answer"),
        Layout::LinesAndTheirEnds => (Verdict::PresentationError, "presentation error"),
    };
    let at = misplaced_line(expected, actual)?;
    let cause = format!("{title}: the tokens are right, but {} compares lines too", site.name);
    let (wanted, found) = (quoted_line(expected, at), quoted_line(actual, at));
    let note = format!("line {}: expected {wanted}, found {found}", at + 1);
    Some(Failure::new(verdict, &cause).with_note(note))
}

/// Says what the site might mind in an output that has passed.
pub fn doubt(site: &Site, expected: &[u8], actual: &[u8]) -> Option<String> {
    if site.layout == Layout::Nothing || expected == actual {
        return None;
    }
    if let Some(at) = misplaced_line(expected, actual) {
        return Some(format!("line {} is not laid out as the expected one", at + 1));
    }
    if site.layout == Layout::Lines {
        return None;
    }

    for (at, (wanted, found)) in lines(expected).zip(lines(actual)).enumerate() {
        if found.ends_with(b" ") && !wanted.ends_with(b" ") {
            return Some(format!("line {} ends with a space", at + 1));
        }
    }
    if line_ends_at_the_end(actual) > line_ends_at_the_end(expected).max(1) {
        return Some("the output ends with an empty line".into());
    }
    None
}

fn line_ends_at_the_end(text: &[u8]) -> usize {
    text[text.trim_ascii_end().len()..].iter().filter(|&&byte| byte == b'\n').count()
}

/// Returns the index of the first line that is laid out differently, apart from its end.
fn misplaced_line(expected: &[u8], actual: &[u8]) -> Option<usize> {
    if expected == actual {
        return None;
    }
    // An editor may have left odd spaces in the saved answer, so it gets a second try without them.
    first_difference(expected, actual)?;
    first_difference(tidy(decode(expected)).as_bytes(), actual)
}

fn first_difference(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let mut expected_lines = lines(expected.trim_ascii_end());
    let mut actual_lines = lines(actual.trim_ascii_end());
    let mut at = 0;
    loop {
        match (expected_lines.next(), actual_lines.next()) {
            (None, None) => return None,
            (Some(wanted), Some(found)) if outline(wanted).eq(outline(found)) => at += 1,
            _ => return Some(at),
        }
    }
}

/// Splits a line at each space or tab, and tells for each piece whether it is a token.
fn outline(line: &[u8]) -> impl Iterator<Item = bool> {
    line.trim_ascii_end().split(|byte| b" \t".contains(byte)).map(|piece| !piece.is_empty())
}

fn quoted_line(text: &[u8], at: usize) -> String {
    match lines(text).nth(at) {
        Some(line) => format!("{:?}", cut(&decode(line), MAX_QUOTED_CHARACTERS)),
        None => "the end".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPECTED: &[u8] = b"1\r\n2 3\r\n";

    #[test]
    fn other_lines_or_spaces_get_the_sites_own_verdict() {
        for actual in ["1 2 3\n", "1\n2\n3\n", "1\n\n2 3\n", "\n1\n2 3\n", " 1\n2 3\n", "1\n2  3\n"]
        {
            let codes = ["hdu_1", "poj_1", "luogu_p1", "cf_1a"].map(|problem| {
                failure(Site::of(problem), EXPECTED, actual.as_bytes()).map(|it| it.verdict.code())
            });
            assert_eq!(codes, [Some("PE"), Some("PE"), Some("WA"), None], "{actual:?}");
        }
    }

    #[test]
    fn what_a_paste_loses_is_only_in_doubt() {
        for (actual, warning) in [
            ("1\n2 3", None),
            ("1\n2 3 \n", Some("line 2 ends with a space")),
            ("1\n2 3\n\n", Some("the output ends with an empty line")),
        ] {
            let hdu = Site::of("hdu_1");
            assert!(failure(hdu, EXPECTED, actual.as_bytes()).is_none(), "{actual:?}");
            assert_eq!(doubt(hdu, EXPECTED, actual.as_bytes()).as_deref(), warning);
            assert_eq!(doubt(Site::of("luogu_p1"), EXPECTED, actual.as_bytes()), None);
        }
    }

    #[test]
    fn an_answer_may_have_been_saved_with_odd_spaces_or_in_a_code_page() {
        for (expected, actual) in [
            (&b"1\xc2\xa02 \r3\r\x1a"[..], &b"1 2\n3\n"[..]),
            (b"\xb0\xa0\x85\xb0\t1\r\n", b"\xb0\xa0\x85\xb0\t1\n"),
        ] {
            assert_eq!(misplaced_line(expected, actual), None);
        }
        assert_eq!(misplaced_line(b"1\r2\r", b"1 2\n"), Some(0));
    }
}
