//! Compares output by tokens.

use crate::escape::{cut, printable};

pub struct Difference<'a> {
    /// Of the token, from 1.
    pub number: usize,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

pub fn differences<'a>(expected: &'a str, actual: &'a str) -> impl Iterator<Item = Difference<'a>> {
    let (mut expected, mut actual) = (expected.split_whitespace(), actual.split_whitespace());
    (1..)
        .map(move |number| Difference { number, expected: expected.next(), actual: actual.next() })
        .take_while(|pair| pair.expected.is_some() || pair.actual.is_some())
        .filter(|pair| pair.expected != pair.actual)
}

/// The first differences, expected beside actual. `unit` is what one token stands for.
pub fn table(expected: &str, actual: &str, unit: &str) -> String {
    let mut differences = differences(expected, actual);
    let mut rows = vec![[unit, "expected", "actual"].map(String::from)];
    for Difference { number, expected, actual } in differences.by_ref().take(8) {
        // Long tokens are shown from just before the place where they part.
        let pairs = expected.unwrap_or_default().chars().zip(actual.unwrap_or_default().chars());
        let skipped = pairs.take_while(|(a, b)| a == b).count().saturating_sub(20);
        let show = |token: Option<&str>| {
            let Some(token) = token else { return "(nothing)".to_string() };
            let rest: String = token.chars().skip(skipped).take(40).collect();
            format!("{}{}", if skipped > 0 { "…" } else { "" }, printable(&cut(&rest, 32)))
        };
        rows.push([number.to_string(), show(expected), show(actual)]);
    }
    let width = rows.iter().map(|row| row[1].chars().count()).max().unwrap_or_default();
    let lines =
        rows.iter().map(|[n, expected, actual]| format!("{n:>6}  {expected:width$}  {actual}\n"));
    match (lines.collect::<String>(), differences.count()) {
        (table, 0) => table,
        (table, more) => format!("{table}     … and {more} more\n"),
    }
}
