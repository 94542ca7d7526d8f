//! Whether an output is the expected answer: by tokens or as JSON, exactly or within a tolerance.

use crate::grids::text::decode;
use crate::json::{self, Value};

/// LeetCode's, for answers that are not whole numbers.
const JSON_TOLERANCE: f64 = 1e-5;
const MOST_KEPT: usize = 8;

pub struct Difference {
    /// Of the token or the JSON value, from 1.
    pub number: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

pub struct Mismatch {
    /// Never empty.
    pub first: Vec<Difference>,
    pub total: usize,
    /// Both have the same number of tokens.
    pub is_aligned: bool,
}

/// `None` if the output is right. `as_json` holds only where both sides are JSON.
pub fn compare(
    expected: &str,
    actual: &str,
    as_json: bool,
    tolerance: Option<f64>,
) -> Option<Mismatch> {
    if as_json && let (Ok(expected), Ok(actual)) = (json::values(expected), json::values(actual)) {
        return mismatch(expected.iter(), actual.iter(), |a, b| values_match(a, b, tolerance));
    }
    let by_tokens = |expected: &str| {
        let is_near = |a: &str, b: &str| tolerance.is_some_and(|error| numbers_match(a, b, error));
        mismatch(tokens(expected), tokens(actual), |a, b| a == b || is_near(a, b))
    };
    // An editor may have left odd spaces in the saved answer. A program has no such excuse.
    by_tokens(expected)?;
    by_tokens(&decode(format!(" {expected}").into_bytes()))
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', '\r', '\x0b', '\x0c']).filter(|token| !token.is_empty())
}

fn mismatch<T: ToString>(
    mut expected: impl Iterator<Item = T>,
    mut actual: impl Iterator<Item = T>,
    matches: impl Fn(&T, &T) -> bool,
) -> Option<Mismatch> {
    let mut found = Mismatch { first: Vec::new(), total: 0, is_aligned: true };
    for number in 1.. {
        let (expected, actual) = (expected.next(), actual.next());
        match (&expected, &actual) {
            (None, None) => break,
            (Some(expected), Some(actual)) if matches(expected, actual) => continue,
            (Some(_), Some(_)) => {}
            _ => found.is_aligned = false,
        }
        found.total += 1;
        if found.total <= MOST_KEPT {
            let [expected, actual] = [expected, actual].map(|item| Some(item?.to_string()));
            found.first.push(Difference { number, expected, actual });
        }
    }
    (found.total > 0).then_some(found)
}

fn values_match(expected: &Value, actual: &Value, tolerance: Option<f64>) -> bool {
    match (expected, actual) {
        (Value::List(expected), Value::List(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(a, b)| values_match(a, b, tolerance))
        }
        (Value::Atom(expected), Value::Atom(actual)) if expected != actual => {
            let is_whole = |number: &str| !number.contains(['.', 'e', 'E']);
            // Beyond 2^53, two whole numbers may be one float.
            let error = if !is_whole(expected) {
                Some(JSON_TOLERANCE)
            } else {
                (!is_whole(actual)).then_some(1e-12)
            };
            tolerance.or(error).is_some_and(|error| numbers_match(expected, actual, error))
        }
        _ => expected == actual,
    }
}

fn numbers_match(expected: &str, actual: &str, error: f64) -> bool {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    number(expected).zip(number(actual)).is_some_and(|(expected, actual)| {
        // Rounding must not refuse a decimal that is exactly `error` away.
        (expected - actual).abs() <= error * expected.abs().max(1.0) * (1.0 + 1e-9)
    })
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        for (expected, actual, is_right) in [
            ("0.5", "0.5000009", true),
            ("0.5", "0.500001", true),
            ("0.5", "0.5000011", false),
            ("2000000", "2.0000019e6", true),
            ("2000000", "2000003", false),
            ("0", "-0.0", true),
            ("0.5", "nan", false),
            ("1e308", "inf", false),
            ("Yes 1", "yes 1", false),
            ("1 2", "1", false),
        ] {
            assert_eq!(
                compare(expected, actual, false, Some(1e-6)).is_none(),
                is_right,
                "{actual}"
            );
        }
        assert!(compare("0.5", "0.50", false, None).is_some());
    }

    #[test]
    fn json_is_compared_by_value() {
        for (expected, actual, is_right) in [
            ("[0, 1]\n", "[0,1]", true),
            ("[0,1]", "[1,0]", false),
            ("[[1]]", "[[1],[]]", false),
            ("\"é😀/\"", r#""\u00e9\ud83d\ude00\/""#, true),
            ("\"a b\"", "\"a  b\"", false),
            ("0.33333", "0.3333333333", true),
            ("2.00000", "2", true),
            ("2", "2.0", true),
            ("1000000", "1000001.0", false),
            ("9007199254740993", "9007199254740992", false),
            ("true", "1", false),
            ("\"1\"", "1", false),
        ] {
            assert_eq!(compare(expected, actual, true, None).is_none(), is_right, "{actual}");
        }
    }

    #[test]
    fn only_ascii_white_space_parts_an_output() {
        for (expected, actual, is_right) in [
            ("4", "4\u{a0}", false),
            ("4 5", "4\u{3000}5", false),
            ("4\u{a0}5\u{1a}", "4\x0b5\r\n", true),
            ("a\u{a0}b", "a\u{a0}b", true),
        ] {
            assert_eq!(compare(expected, actual, false, None).is_none(), is_right, "{actual:?}");
        }
    }
}
