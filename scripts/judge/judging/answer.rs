//! Whether an output is the expected answer: by tokens or as JSON, exactly or by a problem's rules.

use crate::problem::limits::Matching;
use crate::problem::sites::Layout;
use crate::support::json::{self, Value};
use crate::support::text::{decode, tidy};
use std::cmp::Ordering;

/// LeetCode's, for numbers that are not both whole. It is absolute.
const JSON_TOLERANCE: f64 = 1e-5;
/// Rounding must not refuse a decimal that is exactly a tolerance away.
const ROUNDING: f64 = 1.0 + 1e-9;
/// From here on, a float stands for several whole numbers.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;
const MOST_KEPT: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub matching: Matching,
    /// It holds only where both sides are JSON.
    pub is_json: bool,
    /// The answer is a list of results, whose own order is never free.
    pub is_design: bool,
}

#[derive(Clone)]
pub struct Difference {
    /// Of the token or the JSON value, from 1.
    pub number: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

#[derive(Clone)]
pub struct Mismatch {
    /// Never empty.
    pub first: Vec<Difference>,
    pub total: usize,
    /// Both have the same number of tokens.
    pub is_aligned: bool,
    /// As it was really made.
    pub comparison: Comparison,
}

/// `None` if the output is right.
pub fn compare(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Mismatch> {
    if comparison.is_json {
        let texts = (json::saved_text(expected), String::from_utf8_lossy(actual));
        if let (Ok(expected), Ok(actual)) = (json::values(&texts.0), json::values(&texts.1)) {
            let is_same = |a: &Value, b: &Value| comparison.wrong_item(a, b).is_none();
            return mismatch(
                expected.into_iter(),
                actual.into_iter(),
                comparison,
                is_same,
                Value::to_string,
            );
        }
    }
    let comparison = Comparison { is_json: false, ..comparison };
    let by_tokens = |expected| {
        let show = |token: &&[u8]| String::from_utf8_lossy(token).into();
        mismatch(
            tokens(expected),
            tokens(actual),
            comparison,
            |a, b| comparison.tokens_match(a, b),
            show,
        )
    };
    // An editor may have left odd spaces in the saved answer. A program has no such excuse.
    by_tokens(expected)?;
    by_tokens(tidy(decode(expected)).as_bytes())
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t\n\r\x0b\x0c".contains(byte)).filter(|token| !token.is_empty())
}

/// The line for `limits.txt` that would make the output right, if there is one.
pub fn remedy(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<String> {
    let Matching { tolerance, any_order, .. } = comparison.matching;
    let mends =
        |matching| compare(expected, actual, Comparison { matching, ..comparison }).is_none();
    let by_order = |&depth: &usize| {
        comparison.is_json && mends(Matching { any_order: Some(depth), ..comparison.matching })
    };
    let by_tolerance = |&power: &i32| {
        let has_fractions = expected.contains(&b'.') && tolerance.is_none();
        has_fractions
            && mends(Matching { tolerance: Some(10f64.powi(power)), ..comparison.matching })
    };
    (any_order.unwrap_or(0) + 1..=4)
        .find(by_order)
        .map(|depth| format!("any_order = {depth}"))
        .or_else(|| {
            [-9, -6, -5, -4, -3, -2]
                .into_iter()
                .find(by_tolerance)
                .map(|power| format!("tolerance = 1e{power}"))
        })
        .or_else(|| {
            mends(Matching { ignores_case: true, ..comparison.matching })
                .then(|| "ignore_case = true".into())
        })
}

/// The first line, from 1, that a judge of that layout would mind in an output with the right
/// tokens.
pub fn misplaced_line(expected: &[u8], actual: &[u8], layout: Layout) -> Option<usize> {
    // Each token becomes one letter, so that only the spaces are compared.
    let skeleton = |text: String| {
        let line = |line: &str| {
            let kept = if layout == Layout::Lines { line.trim_end() } else { line };
            kept.split(' ')
                .map(|token| if token.is_empty() { "" } else { "x" })
                .collect::<Vec<_>>()
                .join(" ")
        };
        let mut lines: Vec<_> = text.lines().map(line).collect();
        while lines.pop_if(|last| last.trim().is_empty()).is_some() {}
        lines
    };
    let [expected, actual] = [tidy(decode(expected)), decode(actual)].map(skeleton);
    // A saved answer may have a stray space at a line's end.
    let differs = |&at: &usize| {
        let expected = expected.get(at).map(String::as_str);
        let actual = actual.get(at).map(String::as_str);
        expected != actual && expected.map(str::trim_end) != actual
    };
    (0..expected.len().max(actual.len()))
        .find(differs)
        .filter(|_| layout != Layout::Nothing)
        .map(|at| at + 1)
}

fn mismatch<T>(
    mut expected: impl Iterator<Item = T>,
    mut actual: impl Iterator<Item = T>,
    comparison: Comparison,
    matches: impl Fn(&T, &T) -> bool,
    show: impl Fn(&T) -> String,
) -> Option<Mismatch> {
    let mut found = Mismatch { first: Vec::new(), total: 0, is_aligned: true, comparison };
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
            let [expected, actual] = [expected, actual].map(|item| item.as_ref().map(&show));
            found.first.push(Difference { number, expected, actual });
        }
    }
    (found.total > 0).then_some(found)
}

/// The path to an item of two JSON values, and what each has there.
pub type WrongItem = (Vec<usize>, [Option<String>; 2]);

impl Comparison {
    pub fn tokens_match(self, expected: &[u8], actual: &[u8]) -> bool {
        let is_near = |error| {
            let numbers = str::from_utf8(expected)
                .ok()
                .and_then(number)
                .zip(str::from_utf8(actual).ok().and_then(number));
            numbers.is_some_and(|(expected, actual)| {
                (expected - actual).abs() <= error * expected.abs().max(1.0) * ROUNDING
            })
        };
        expected == actual
            || self.matching.ignores_case && expected.eq_ignore_ascii_case(actual)
            || self.matching.tolerance.is_some_and(is_near)
    }

    /// The first, once lists whose order is free are sorted.
    pub fn wrong_item(self, expected: &Value, actual: &Value) -> Option<WrongItem> {
        let Some(depth) = self.matching.any_order else {
            return self.first_difference(expected, actual);
        };
        let [expected, actual] = [expected, actual].map(|value| {
            let mut sorted = value.clone();
            match &mut sorted {
                Value::List(results) if self.is_design => {
                    results.iter_mut().for_each(|result| self.sort(result, depth))
                }
                whole => self.sort(whole, depth),
            }
            sorted
        });
        self.first_difference(&expected, &actual)
    }

    fn first_difference(self, expected: &Value, actual: &Value) -> Option<WrongItem> {
        let shown = |values: [Option<&Value>; 2]| {
            (Vec::new(), values.map(|value| value.map(Value::to_string)))
        };
        let is_same = match (expected, actual) {
            (Value::List(expected), Value::List(actual)) => {
                return (0..expected.len().max(actual.len())).find_map(|at| {
                    let (mut path, items) = match [expected.get(at), actual.get(at)] {
                        [Some(expected), Some(actual)] => {
                            self.first_difference(expected, actual)?
                        }
                        lopsided => shown(lopsided),
                    };
                    path.insert(0, at);
                    Some((path, items))
                });
            }
            (Value::Atom(expected), Value::Atom(actual)) => {
                self.tokens_match(expected.as_bytes(), actual.as_bytes())
                    || self.matching.tolerance.is_none() && are_leetcodes_equals(expected, actual)
            }
            (Value::Text(expected), Value::Text(actual)) if self.matching.ignores_case => {
                expected.eq_ignore_ascii_case(actual)
            }
            _ => expected == actual,
        };
        (!is_same).then(|| shown([Some(expected), Some(actual)]))
    }

    /// Sorts the outer `depth` levels, the inner ones first.
    fn sort(self, value: &mut Value, depth: usize) {
        if let (Value::List(items), 1..) = (value, depth) {
            items.iter_mut().for_each(|item| self.sort(item, depth - 1));
            items.sort_by(|a, b| self.order(a, b));
        }
    }

    /// Numbers go by their size, so that two that match stand in the same place.
    fn order(self, one: &Value, other: &Value) -> Ordering {
        match (one, other) {
            (Value::List(one), Value::List(other)) => {
                let mut orders = one.iter().zip(other).map(|(a, b)| self.order(a, b));
                orders.find(|order| order.is_ne()).unwrap_or(one.len().cmp(&other.len()))
            }
            (Value::Atom(one), Value::Atom(other)) => {
                let key = |atom: &'_ str| {
                    let is_exact = number(atom).is_some_and(|size| size.abs() < EXACT_FLOATS);
                    (number(atom), if is_exact { String::new() } else { atom.into() })
                };
                key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
            }
            _ if self.matching.ignores_case => {
                one.to_string().to_ascii_lowercase().cmp(&other.to_string().to_ascii_lowercase())
            }
            _ => one.to_string().cmp(&other.to_string()),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// For two numbers that are written differently.
fn are_leetcodes_equals(expected: &str, actual: &str) -> bool {
    let Some((expected_size, actual_size)) = number(expected).zip(number(actual)) else {
        return false;
    };
    match [expected, actual].map(|text| text.parse::<i128>().ok()) {
        [Some(expected), Some(actual)] => expected == actual,
        [Some(whole), None] if actual_size.abs() >= EXACT_FLOATS => whole == actual_size as i128,
        [None, Some(whole)] if expected_size.abs() >= EXACT_FLOATS => {
            whole == expected_size as i128
        }
        _ => {
            (expected_size - actual_size).abs()
                <= JSON_TOLERANCE * ROUNDING + expected_size.abs() * f64::EPSILON
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKENS: Comparison = Comparison {
        matching: Matching { tolerance: None, any_order: None, ignores_case: false },
        is_json: false,
        is_design: false,
    };
    const JSON: Comparison = Comparison { is_json: true, ..TOKENS };

    #[track_caller]
    fn assert_verdicts(comparison: Comparison, rows: &[(&str, &str, bool)]) {
        for (expected, actual, is_right) in rows {
            assert_eq!(
                compare(expected.as_bytes(), actual.as_bytes(), comparison).is_none(),
                *is_right,
                "{actual:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let matching = Matching { tolerance: Some(1e-6), ..Matching::default() };
        for comparison in [TOKENS, JSON] {
            assert_verdicts(
                Comparison { matching, ..comparison },
                &[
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
                ],
            );
        }
        assert_verdicts(TOKENS, &[("0.5", "0.50", false)]);
    }

    #[test]
    fn json_is_compared_by_value() {
        assert_verdicts(
            JSON,
            &[
                ("[0, 1]\n", "[0,1]", true),
                ("[0,1]", "[1,0]", false),
                ("[[1]]", "[[1],[]]", false),
                ("\"é😀/\"", r#""\u00e9\ud83d\ude00\/""#, true),
                ("\"a b\"", "\"a  b\"", false),
                ("0.33333", "0.3333333333", true),
                ("0.33333", "0.33335", false),
                ("2.00000", "2", true),
                ("2", "1.999999", true),
                ("100000.50000", "100000", false),
                ("1000000", "1000001.0", false),
                ("9007199254740993", "9007199254740992", false),
                ("499999937500001953", "4.99999937500002e17", false),
                ("true", "1", false),
                ("\"1\"", "1", false),
            ],
        );
    }

    #[test]
    fn only_ascii_white_space_parts_an_output() {
        assert_verdicts(
            TOKENS,
            &[
                ("4", "4\u{a0}", false),
                ("4 5", "4\u{3000}5", false),
                ("4\u{a0}5\u{1a}", "4\x0b5\r\n", true),
                ("a\u{a0}b", "a\u{a0}b", true),
            ],
        );
    }

    #[test]
    fn order_is_free_only_as_deep_as_it_is_set() {
        let matching = Matching { any_order: Some(1), ..Matching::default() };
        assert_verdicts(
            Comparison { matching, ..JSON },
            &[
                ("[[1,2],[3]]", "[[3],[1,2]]", true),
                ("[[1,2],[3]]", "[[3],[2,1]]", false),
                ("[1,1,2]", "[2,2,1]", false),
                ("[10.0,9.0,null,true,false]", "[false,9,true,null,10.000001]", true),
            ],
        );
        let design = Comparison { matching, is_design: true, ..JSON };
        assert_verdicts(
            design,
            &[("[null,[1,2]]", "[null,[2,1]]", true), ("[null,1,2]", "[null,2,1]", false)],
        );
    }

    #[test]
    fn a_remedy_is_the_least_that_mends() {
        for (expected, actual, comparison, line) in [
            ("[[1,2],[3]]", "[[3],[1,2]]", JSON, Some("any_order = 1")),
            ("[[1,2],[3]]", "[[3],[2,1]]", JSON, Some("any_order = 2")),
            ("0.3333", "0.33333333", TOKENS, Some("tolerance = 1e-4")),
            ("YES", "Yes", TOKENS, Some("ignore_case = true")),
            ("1000000", "1000001", TOKENS, None),
        ] {
            assert_eq!(remedy(expected.as_bytes(), actual.as_bytes(), comparison).as_deref(), line);
        }
    }

    #[test]
    fn a_layout_is_minded_as_far_as_the_site_does() {
        let lines = |actual: &str| {
            [Layout::Nothing, Layout::Lines, Layout::LinesAndTheirEnds]
                .map(|layout| misplaced_line(b"1\r\n2 3\r\n", actual.as_bytes(), layout))
        };
        assert_eq!(lines("1\n2 3.0\n\n"), [None; 3]);
        assert_eq!(lines("1\n2 3 \n"), [None, None, Some(2)]);
        assert_eq!(lines("1 2 3"), [None, Some(1), Some(1)]);
    }
}
