//! Reads JSON: LeetCode's arguments and answers, and cargo's messages.

use super::{
    escape,
    text::{decode, line_number, tidy},
};
use std::fmt::{self, Display};

const MOST_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// `true`, `false`, `null` or a number, as written, so that no digit is lost.
    Atom(&'a str),
    Text(String),
    List(Vec<Self>),
    Object(Vec<(String, Self)>),
}

/// Every value of a text that holds nothing else.
pub fn values(text: &str) -> Result<Vec<Value<'_>>, String> {
    let (mut at, mut values) = (0, Vec::new());
    while !text[at..].trim_ascii_start().is_empty() {
        values.push(next_value(text, &mut at)?);
    }
    Ok(values)
}

/// The value that starts at a byte of the text. `at` moves past it.
pub fn next_value<'a>(text: &'a str, at: &mut usize) -> Result<Value<'a>, String> {
    let mut parser = Parser { rest: &text[*at..] };
    let value = parser.value(0);
    *at = text.len() - parser.rest.len();
    value.ok_or_else(|| {
        let found = match parser.rest.lines().next() {
            Some(line) => format!("{:?}", escape::cut(line, 24)),
            None => "the end".to_string(),
        };
        let line = line_number(text, text.trim_end().len().min(*at));
        format!("line {line}: expected JSON, found {found}")
    })
}

/// A saved file as text. Odd spaces inside a string are the user's to keep, so it is tidied only if
/// it is no JSON as it stands.
pub fn saved_text(bytes: &[u8]) -> String {
    let text = decode(bytes);
    let is_plain = text.is_ascii() && !text.contains(['\x0b', '\x1a']);
    if is_plain || values(&text).is_ok() { text } else { tidy(text) }
}

/// Each value on a line of its own.
pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

impl Value<'_> {
    pub fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

/// On one line, with no spaces and only the escapes that are needed.
impl Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Atom(atom) => out.write_str(atom),
            Self::Text(text) => out.write_str(&escape::json(text)),
            Self::List(items) => {
                out.write_str("[")?;
                for (at, item) in items.iter().enumerate() {
                    out.write_str(if at > 0 { "," } else { "" })?;
                    item.fmt(out)?;
                }
                out.write_str("]")
            }
            Self::Object(fields) => {
                let fields =
                    fields.iter().map(|(key, value)| format!("{}:{value}", escape::json(key)));
                write!(out, "{{{}}}", fields.collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// On a failure, `rest` starts at the fault.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        if depth > MOST_DEPTH {
            None
        } else if self.eat('"') {
            self.text().map(Value::Text)
        } else if self.eat('[') {
            self.items(']', |parser| parser.value(depth + 1)).map(Value::List)
        } else if self.eat('{') {
            let field = |parser: &mut Self| {
                let key = parser.eat('"').then(|| parser.text())??;
                Some((key, parser.eat(':').then(|| parser.value(depth + 1))??))
            };
            self.items('}', field).map(Value::Object)
        } else {
            let is_part = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
            let (atom, rest) =
                self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
            let is_number =
                atom.ends_with(|c: char| c.is_ascii_digit()) && atom.parse::<f64>().is_ok();
            (is_number || ["true", "false", "null"].contains(&atom)).then(|| self.rest = rest)?;
            Some(Value::Atom(atom))
        }
    }

    fn items<T>(&mut self, end: char, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            (items.is_empty() || self.eat(',')).then_some(())?;
            items.push(item(self)?);
        }
        Some(items)
    }

    /// A string, after its opening quote. It is gathered as UTF-16, which is what `\u` spells.
    fn text(&mut self) -> Option<String> {
        let (mut units, mut chars) = (Vec::new(), self.rest.chars());
        loop {
            match chars.next()? {
                '"' => break,
                '\n' => return None,
                '\\' => units.push(match chars.next()? {
                    'u' => {
                        u16::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).ok()?
                    }
                    letter => b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?].into(),
                }),
                plain => units.extend(&*plain.encode_utf16(&mut [0; 2])),
            }
        }
        self.rest = chars.as_str();
        String::from_utf16(&units).ok()
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }
}
