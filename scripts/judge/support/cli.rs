//! The command line: what a command takes, and the arguments that it was given.

use super::status::Status;
use super::terminal::wrap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

/// One command of the tool, such as `judge test`.
pub struct Command {
    pub name: &'static str,
    /// The text of `--help`. Its first line is the summary in the list of commands.
    pub help: &'static str,
    /// How many arguments the command takes beside its options.
    pub positionals: RangeInclusive<usize>,
    /// The options that take a value.
    pub options: &'static [&'static str],
    /// The options that take no value.
    pub switches: &'static [&'static str],
    pub run: fn(&Arguments) -> Result<Status, String>,
}

impl Command {
    /// Tells whether `--help` or `-h` stands among the arguments, other than as an option's value.
    pub fn is_asked_for_help(&self, arguments: &[OsString]) -> bool {
        let mut arguments = arguments.iter().take_while(|argument| *argument != "--");
        while let Some(argument) = arguments.next() {
            if is_help(argument) {
                return true;
            }
            if self.options.iter().any(|option| argument == option) {
                arguments.next();
            }
        }
        false
    }
}

pub fn is_help(argument: &OsStr) -> bool {
    argument == "--help" || argument == "-h"
}

/// The arguments that a command was given.
#[derive(Default)]
pub struct Arguments {
    pub positionals: Vec<OsString>,
    /// Each option with its value, in the order given. The value of a switch is empty.
    options: Vec<(&'static str, OsString)>,
}

impl Arguments {
    /// Sorts `arguments` into options and positionals, and checks them against `command`.
    pub fn parse(command: &Command, arguments: &[OsString]) -> Result<Self, String> {
        let mut parsed = Self::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let text = argument.to_str().unwrap_or_default();
            let (name, inline_value) = match text.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (text, None),
            };

            if text == "--" {
                parsed.positionals.extend(arguments.by_ref().cloned());
            } else if let Some(switch) = command.switches.iter().find(|&&switch| switch == text) {
                parsed.options.push((switch, OsString::new()));
            } else if let Some(option) = command.options.iter().find(|&&option| option == name) {
                let value = match inline_value {
                    Some(value) => Some(OsString::from(value)),
                    None => arguments.next().cloned(),
                };
                parsed.options.push((option, required_value(name, value)?));
            } else if text.starts_with('-') && text != "-" {
                let known = [command.options, command.switches].concat().join(" ");
                return Err(wrap(&format!("unknown option {text:?}. There are: {known}")));
            } else {
                parsed.positionals.push(argument.clone());
            }
        }

        if let Some(extra) = parsed.positionals.get(*command.positionals.end()) {
            return Err(format!("unexpected argument {extra:?}"));
        }
        if parsed.positionals.len() < *command.positionals.start() {
            return Err("too few arguments".into());
        }
        Ok(parsed)
    }

    /// Returns every value of an option that may be repeated.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.options.iter().filter(move |(option, _)| *option == name).map(|(_, value)| &**value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    /// Returns the value of an option that may be given at most once.
    pub fn value(&self, name: &str) -> Result<Option<&OsStr>, String> {
        if self.values(name).count() > 1 {
            return Err(format!("{name} is given twice"));
        }
        Ok(self.values(name).next())
    }

    pub fn path(&self, name: &str) -> Result<Option<&Path>, String> {
        Ok(self.value(name)?.map(Path::new))
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.value(name)? else { return Ok(None) };
        parse_number(name, &text.to_string_lossy(), range).map(Some)
    }

    /// Fails if two of these options, which exclude each other, are given.
    pub fn at_most_one_of(&self, names: &[&str]) -> Result<(), String> {
        let given: Vec<_> = names.iter().filter(|name| self.has(name)).collect();
        match given[..] {
            [first, second, ..] => Err(format!("give {first} or {second}, not both")),
            _ => Ok(()),
        }
    }
}

/// Checks that the option `name` has a value. An empty value is taken for a slip, such as an unset
/// shell variable, except that an answer may really be empty.
fn required_value(name: &str, value: Option<OsString>) -> Result<OsString, String> {
    match value {
        Some(value) if !value.is_empty() || name == "--answer" => Ok(value),
        _ => Err(format!("{name} needs a value")),
    }
}

/// Returns the function that puts an option's name before an error that its value caused.
pub fn name_option(option: &str) -> impl Fn(String) -> String {
    move |cause| format!("{option}: {cause}")
}

/// Parses the value of the option or setting `name` as a number within `range`.
pub fn parse_number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    if let Ok(number) = text.parse()
        && range.contains(&number)
    {
        return Ok(number);
    }
    Err(format!("{name} takes a number from {} to {}, not {text:?}", range.start(), range.end()))
}
