//! Reads the number that a flag or a setting takes.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub fn parse<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        format!("{name} takes a number from {} to {}, not {text:?}", range.start(), range.end())
    })
}
