//! The command line: what a command takes, and the arguments that it was given.

use super::status::Status;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

pub struct Command {
    pub name: &'static str,
    /// Its first line is the summary in the list of commands.
    pub help: &'static str,
    /// How many words it takes beside its options.
    pub words: RangeInclusive<usize>,
    /// Options with a value.
    pub options: &'static [&'static str],
    /// Options without one.
    pub switches: &'static [&'static str],
    pub run: fn(&Arguments) -> Result<Status, String>,
}

#[derive(Default)]
pub struct Arguments {
    pub words: Vec<OsString>,
    options: Vec<(&'static str, OsString)>,
}

impl Arguments {
    pub fn parse(command: &Command, arguments: &[OsString]) -> Result<Self, String> {
        let mut parsed = Self::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let text = argument.to_str().unwrap_or_default();
            let (name, joined) = text.split_once('=').map_or((text, None), |(n, v)| (n, Some(v)));
            if text == "--" {
                parsed.words.extend(arguments.by_ref().cloned());
            } else if let Some(switch) = command.switches.iter().find(|&&switch| switch == text) {
                parsed.options.push((switch, OsString::new()));
            } else if let Some(option) = command.options.iter().find(|&&option| option == name) {
                let value = joined.map(OsString::from).or_else(|| arguments.next().cloned());
                // An empty answer is an answer. Any other empty value is a slip.
                let value = value.filter(|value| !value.is_empty() || name == "--answer");
                parsed.options.push((option, value.ok_or(format!("{name} needs a value"))?));
            } else if text.starts_with('-') && text != "-" {
                return Err(format!("unknown option {text:?}"));
            } else {
                parsed.words.push(argument.clone());
            }
        }
        match parsed.words.get(*command.words.end()) {
            Some(extra) => Err(format!("unexpected argument {extra:?}")),
            None if !command.words.contains(&parsed.words.len()) => Err("too few arguments".into()),
            None => Ok(parsed),
        }
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.options.iter().filter(move |(option, _)| *option == name).map(|(_, value)| &**value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    pub fn value(&self, name: &str) -> Result<Option<&OsStr>, String> {
        match self.values(name).count() {
            0 | 1 => Ok(self.values(name).next()),
            _ => Err(format!("{name} is given twice")),
        }
    }

    pub fn path(&self, name: &str) -> Result<Option<&Path>, String> {
        Ok(self.value(name)?.map(Path::new))
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.value(name)?.map(|text| parse_number(name, &text.to_string_lossy(), range)).transpose()
    }

    pub fn at_most_one_of(&self, names: &[&str]) -> Result<(), String> {
        match names.iter().filter(|name| self.has(name)).collect::<Vec<_>>()[..] {
            [first, second, ..] => Err(format!("give {first} or {second}, not both")),
            _ => Ok(()),
        }
    }
}

/// The number that a flag or a setting takes.
pub fn parse_number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        format!("{name} takes a number from {} to {}, not {text:?}", range.start(), range.end())
    })
}
