//! Decides whether an output is the expected answer: by tokens or as JSON, and exactly or by a
//! problem's settings.

use crate::problem::settings::{AnyOrder, FreeCase, Matching};
use crate::support::json::{self, Value};
use crate::support::text::{decode, tidy};
use std::cmp::Ordering;
use std::collections::HashSet;

/// LeetCode's absolute tolerance, for two numbers that are not both whole.
const JSON_TOLERANCE: f64 = 1e-5;
/// A tolerance is widened by this factor, so that rounding does not refuse a decimal that is
/// exactly the tolerance away.
const ROUNDING: f64 = 1.0 + 1e-9;
/// From this size on, one float stands for several whole numbers.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;
const MAX_DIFFERENCES_KEPT: usize = 8;

/// How two answers are compared.
#[derive(Clone, Copy, Default)]
pub struct OutputRules {
    pub matching: Matching,
    /// Whether to compare JSON values. If either side is no JSON, tokens are compared all the same.
    pub is_json: bool,
    /// Whether the answer is a design class's list of results, whose own order is never free.
    pub is_design: bool,
}

/// One token or JSON value that differs. `None` means that this side has ended.
#[derive(Clone)]
pub struct Difference {
    /// The number of the token or the value, from 1.
    pub number: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// How an output differs from the expected one.
#[derive(Clone)]
pub struct Mismatch {
    /// The first few differences. There is always at least one.
    pub first: Vec<Difference>,
    /// How many differences there are in all.
    pub total: usize,
    /// Whether both sides have the same number of tokens or values.
    pub is_aligned: bool,
    /// The rules that really held, after any fallback from JSON to tokens.
    pub rules: OutputRules,
}

/// The first place in which two JSON values differ. `None` means that this side's list has ended.
pub struct WrongItem {
    /// The index in each level of lists, from the outside in.
    pub path: Vec<usize>,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// Compares an output with the expected one. Returns `None` if it is right.
pub fn compare(expected: &[u8], actual: &[u8], rules: OutputRules) -> Option<Mismatch> {
    if expected == actual {
        return None;
    }
    if rules.is_json {
        let expected_text = json::saved_text(expected);
        let actual_text = String::from_utf8_lossy(actual);
        if let Ok(expected) = json::values(&expected_text)
            && let Ok(actual) = json::values(&actual_text)
        {
            return find_mismatch(
                expected.into_iter(),
                actual.into_iter(),
                rules,
                |expected, actual| rules.wrong_item(expected, actual).is_none(),
                Value::to_string,
            );
        }
    }

    // An editor may have left odd spaces in the saved answer, so a mismatch gets a second try
    // without them. A program has no such excuse.
    let rules = OutputRules { is_json: false, ..rules };
    compare_tokens(expected, actual, rules)?;
    compare_tokens(tidy(decode(expected)).as_bytes(), actual, rules)
}

/// Splits a text at ASCII white space.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t\n\r\x0b\x0c".contains(byte)).filter(|token| !token.is_empty())
}

/// Splits a text into lines, without their `\n` or `\r\n`.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    })
}

fn compare_tokens(expected: &[u8], actual: &[u8], rules: OutputRules) -> Option<Mismatch> {
    find_mismatch(
        tokens(expected),
        tokens(actual),
        rules,
        |expected, actual| rules.tokens_match(expected, actual),
        |token| String::from_utf8_lossy(token).into(),
    )
}

/// Walks two series side by side, and collects the places in which they differ.
fn find_mismatch<T>(
    mut expected_items: impl Iterator<Item = T>,
    mut actual_items: impl Iterator<Item = T>,
    rules: OutputRules,
    matches: impl Fn(&T, &T) -> bool,
    show: impl Fn(&T) -> String,
) -> Option<Mismatch> {
    let mut mismatch = Mismatch { first: Vec::new(), total: 0, is_aligned: true, rules };
    for number in 1.. {
        let expected = expected_items.next();
        let actual = actual_items.next();
        match (&expected, &actual) {
            (None, None) => break,
            (Some(expected), Some(actual)) if matches(expected, actual) => continue,
            (Some(_), Some(_)) => {}
            _ => mismatch.is_aligned = false,
        }

        mismatch.total += 1;
        if mismatch.total <= MAX_DIFFERENCES_KEPT {
            let expected = expected.as_ref().map(&show);
            let actual = actual.as_ref().map(&show);
            mismatch.first.push(Difference { number, expected, actual });
        }
    }
    if mismatch.total == 0 { None } else { Some(mismatch) }
}

impl OutputRules {
    pub fn tokens_match(self, expected: &[u8], actual: &[u8]) -> bool {
        if self.words_match(expected, actual) {
            return true;
        }
        let Some(tolerance) = self.matching.tolerance else { return false };
        let (Ok(expected), Ok(actual)) = (str::from_utf8(expected), str::from_utf8(actual)) else {
            return false;
        };
        // A tolerance is for rounding. A count that is printed beside a fraction must be exact.
        if let (Ok(expected), Ok(actual)) = (expected.parse::<i128>(), actual.parse::<i128>()) {
            return expected == actual;
        }
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        (expected - actual).abs() <= tolerance * expected.abs().max(1.0) * ROUNDING
    }

    fn words_match(self, expected: &[u8], actual: &[u8]) -> bool {
        let is_free = self.matching.free_case.is_some_and(|case| case.covers(expected));
        if is_free { expected.eq_ignore_ascii_case(actual) } else { expected == actual }
    }

    /// Counts the items of an answer that differ from each other in more than a free order.
    pub fn distinct_items(self, answer: &Value) -> usize {
        let sorted = self.sorted(answer, self.matching.any_order.unwrap_or(AnyOrder::Outer(0)));
        let items = sorted.items().unwrap_or_default();
        items.iter().map(Value::to_string).collect::<HashSet<_>>().len()
    }

    /// Finds the first item in which two values differ, once lists whose order is free are sorted.
    pub fn wrong_item(self, expected: &Value, actual: &Value) -> Option<WrongItem> {
        match self.matching.any_order {
            Some(order) => {
                self.first_difference(&self.sorted(expected, order), &self.sorted(actual, order))
            }
            None => self.first_difference(expected, actual),
        }
    }

    fn first_difference(self, expected: &Value, actual: &Value) -> Option<WrongItem> {
        let is_same = match (expected, actual) {
            (Value::List(expected), Value::List(actual)) => {
                return self.first_difference_in_lists(expected, actual);
            }
            (Value::Atom(expected), Value::Atom(actual)) => {
                self.tokens_match(expected.as_bytes(), actual.as_bytes())
                    || (self.matching.tolerance.is_none() && equal_on_leetcode(expected, actual))
            }
            (Value::Text(expected), Value::Text(actual)) => {
                self.words_match(expected.as_bytes(), actual.as_bytes())
            }
            _ => expected == actual,
        };
        if is_same { None } else { Some(WrongItem::here(Some(expected), Some(actual))) }
    }

    fn first_difference_in_lists(self, expected: &[Value], actual: &[Value]) -> Option<WrongItem> {
        for at in 0..expected.len().max(actual.len()) {
            let wrong = match (expected.get(at), actual.get(at)) {
                (Some(expected), Some(actual)) => self.first_difference(expected, actual),
                (expected, actual) => Some(WrongItem::here(expected, actual)),
            };
            if let Some(mut wrong) = wrong {
                wrong.path.insert(0, at);
                return Some(wrong);
            }
        }
        None
    }

    /// Returns an answer with its lists sorted as far as their order is free. For a design class,
    /// each call's result is an answer.
    fn sorted<'a>(self, answer: &Value<'a>, order: AnyOrder) -> Value<'a> {
        let mut sorted = answer.clone();
        match &mut sorted {
            Value::List(results) if self.is_design => {
                for result in results {
                    self.sort(result, 0, order);
                }
            }
            whole => self.sort(whole, 0, order),
        }
        sorted
    }

    /// Sorts the free lists of a value that stands at `depth` in an answer, the inner ones first.
    fn sort(self, value: &mut Value, depth: usize, order: AnyOrder) {
        let Value::List(items) = value else { return };
        for item in items.iter_mut() {
            self.sort(item, depth + 1, order);
        }
        if order.free_depths().contains(&depth) {
            items.sort_by(|one, other| self.order(one, other));
        }
    }

    /// Orders values so that two that match stand in the same place: numbers go by their size.
    fn order(self, one: &Value, other: &Value) -> Ordering {
        match (one, other) {
            (Value::List(one), Value::List(other)) => {
                let mut orders = one.iter().zip(other).map(|(a, b)| self.order(a, b));
                orders.find(|order| order.is_ne()).unwrap_or(one.len().cmp(&other.len()))
            }
            (Value::Atom(one), Value::Atom(other)) => {
                sort_key(one).partial_cmp(&sort_key(other)).unwrap_or(Ordering::Equal)
            }
            _ if self.matching.free_case == Some(FreeCase::All) => {
                one.to_string().to_ascii_lowercase().cmp(&other.to_string().to_ascii_lowercase())
            }
            _ => one.to_string().cmp(&other.to_string()),
        }
    }
}

impl WrongItem {
    /// Makes a difference at the current level, with an empty path.
    fn here(expected: Option<&Value>, actual: Option<&Value>) -> Self {
        Self {
            path: Vec::new(),
            expected: expected.map(Value::to_string),
            actual: actual.map(Value::to_string),
        }
    }
}

/// Returns an atom's size, and its spelling where the size cannot tell it from others: for `true`,
/// `false`, `null` and a number too large for a float.
fn sort_key(atom: &str) -> (Option<f64>, &str) {
    match number(atom) {
        Some(size) if size.abs() < EXACT_FLOATS => (Some(size), ""),
        size => (size, atom),
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Tells whether LeetCode takes two numbers that are written differently for the same. Whole
/// numbers must be equal, and others near.
fn equal_on_leetcode(expected: &str, actual: &str) -> bool {
    let (Some(expected_size), Some(actual_size)) = (number(expected), number(actual)) else {
        return false;
    };
    match (expected.parse::<i128>().ok(), actual.parse::<i128>().ok()) {
        (Some(expected), Some(actual)) => expected == actual,
        (Some(whole), None) if actual_size.abs() >= EXACT_FLOATS => whole == actual_size as i128,
        (None, Some(whole)) if expected_size.abs() >= EXACT_FLOATS => {
            whole == expected_size as i128
        }
        _ => {
            let allowed = JSON_TOLERANCE * ROUNDING + expected_size.abs() * f64::EPSILON;
            (expected_size - actual_size).abs() <= allowed
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKENS: OutputRules = OutputRules {
        matching: Matching { tolerance: None, any_order: None, free_case: None },
        is_json: false,
        is_design: false,
    };
    const JSON: OutputRules = OutputRules { is_json: true, ..TOKENS };

    #[track_caller]
    fn assert_verdicts(rules: OutputRules, rows: &[(&str, &str, bool)]) {
        for (expected, actual, is_right) in rows {
            assert_eq!(
                compare(expected.as_bytes(), actual.as_bytes(), rules).is_none(),
                *is_right,
                "{actual:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let matching = Matching { tolerance: Some(1e-6), ..Matching::default() };
        for rules in [TOKENS, JSON] {
            assert_verdicts(
                OutputRules { matching, ..rules },
                &[
                    ("0.5", "0.5000009", true),
                    ("0.5", "0.500001", true),
                    ("0.5", "0.5000011", false),
                    ("2000000", "2.0000019e6", true),
                    ("2000000", "2000003.0", false),
                    ("2000000", "2000001", false),
                    ("-2000000", "-2000001", false),
                    ("2000000.0", "2000001", true),
                    ("0", "-0", true),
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
    fn inner_frees_only_the_lists_inside_the_outer_one() {
        let matching = Matching { any_order: Some(AnyOrder::Inner), ..Matching::default() };
        assert_verdicts(
            OutputRules { matching, ..JSON },
            &[
                ("[[1,2],[3]]", "[[2,1],[3]]", true),
                ("[[1,2],[3]]", "[[3],[1,2]]", false),
                ("[[[1,2]]]", "[[[2,1]]]", false),
            ],
        );
    }

    #[test]
    fn order_is_free_only_as_deep_as_it_is_set() {
        let matching = Matching { any_order: Some(AnyOrder::Outer(1)), ..Matching::default() };
        assert_verdicts(
            OutputRules { matching, ..JSON },
            &[
                ("[[1,2],[3]]", "[[3],[1,2]]", true),
                ("[[1,2],[3]]", "[[3],[2,1]]", false),
                ("[1,1,2]", "[2,2,1]", false),
                ("[10.0,9.0,null,true,false]", "[false,9,true,null,10.000001]", true),
            ],
        );
        let design = OutputRules { matching, is_design: true, ..JSON };
        assert_verdicts(
            design,
            &[("[null,[1,2]]", "[null,[2,1]]", true), ("[null,1,2]", "[null,2,1]", false)],
        );
    }
}
