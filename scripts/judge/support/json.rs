//! Reads JSON: LeetCode's arguments and answers, and cargo's messages.

use super::escape;
use super::text::{decode, line_number, tidy};
use std::fmt::{self, Display};
use std::str::Chars;

/// Deeper nesting is refused, so that no input overflows the stack.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// `true`, `false`, `null` or a number, as written, so that no digit is lost.
    Atom(&'a str),
    Text(String),
    List(Vec<Self>),
    Object(Vec<(String, Self)>),
}

/// Parses a text that holds any number of values, and nothing else.
pub fn values(text: &str) -> Result<Vec<Value<'_>>, String> {
    let mut values = Vec::new();
    let mut offset = 0;
    while !text[offset..].trim_ascii_start().is_empty() {
        values.push(next_value(text, &mut offset)?);
    }
    Ok(values)
}

/// Parses the value that starts at byte `offset` of `text`, and moves `offset` past it.
pub fn next_value<'a>(text: &'a str, offset: &mut usize) -> Result<Value<'a>, String> {
    let mut parser = Parser { rest: &text[*offset..] };
    let value = parser.value(0);
    *offset = text.len() - parser.rest.len();
    value.ok_or_else(|| syntax_error(text, *offset))
}

fn syntax_error(text: &str, offset: usize) -> String {
    let found = match text[offset..].lines().next() {
        Some(line) => format!("{:?}", escape::cut(line, 24)),
        None => "the end".to_string(),
    };
    let line = line_number(text, offset.min(text.trim_end().len()));
    format!("line {line}: expected JSON, found {found}")
}

/// Decodes a saved file of JSON. Odd spaces are tidied only if the text does not parse as it
/// stands, since those inside a string are the user's to keep.
pub fn saved_text(bytes: &[u8]) -> String {
    let text = decode(bytes);
    let has_nothing_to_tidy = text.is_ascii() && !text.contains(['\x0b', '\x1a']);
    if has_nothing_to_tidy || values(&text).is_ok() { text } else { tidy(text) }
}

/// Writes each value on a line of its own.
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

/// A value is written on one line, with no spaces and only the escapes that are needed.
impl Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Atom(atom) => out.write_str(atom),
            Self::Text(text) => out.write_str(&escape::json(text)),
            Self::List(items) => {
                out.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.write_str(",")?;
                    }
                    item.fmt(out)?;
                }
                out.write_str("]")
            }
            Self::Object(fields) => {
                out.write_str("{")?;
                for (index, (key, value)) in fields.iter().enumerate() {
                    if index > 0 {
                        out.write_str(",")?;
                    }
                    write!(out, "{}:{value}", escape::json(key))?;
                }
                out.write_str("}")
            }
        }
    }
}

/// A recursive-descent parser. Its methods return `None` on a syntax error, and leave `rest` at
/// the fault.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat(b'"') {
            self.string().map(Value::Text)
        } else if self.eat(b'[') {
            self.list(depth)
        } else if self.eat(b'{') {
            self.object(depth)
        } else {
            self.atom()
        }
    }

    /// Parses a list, after its opening bracket.
    fn list(&mut self, depth: usize) -> Option<Value<'a>> {
        let mut items = Vec::new();
        while !self.eat(b']') {
            if !items.is_empty() {
                self.require(b',')?;
            }
            items.push(self.value(depth + 1)?);
        }
        Some(Value::List(items))
    }

    /// Parses an object, after its opening brace.
    fn object(&mut self, depth: usize) -> Option<Value<'a>> {
        let mut fields = Vec::new();
        while !self.eat(b'}') {
            if !fields.is_empty() {
                self.require(b',')?;
            }
            self.require(b'"')?;
            let key = self.string()?;
            self.require(b':')?;
            fields.push((key, self.value(depth + 1)?));
        }
        Some(Value::Object(fields))
    }

    fn atom(&mut self) -> Option<Value<'a>> {
        let length = self.rest.bytes().take_while(|&byte| is_atom_byte(byte)).count();
        let (atom, rest) = self.rest.split_at(length);
        if !is_number(atom) && !matches!(atom, "true" | "false" | "null") {
            return None;
        }
        self.rest = rest;
        Some(Value::Atom(atom))
    }

    /// Parses a string, after its opening quote.
    fn string(&mut self) -> Option<String> {
        let length = self.rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'))?;
        let (plain, rest) = self.rest.split_at(length);
        let Some(rest) = rest.strip_prefix('"') else { return self.string_with_escapes() };
        self.rest = rest;
        Some(plain.to_string())
    }

    /// Parses any string, after its opening quote. The characters are gathered as UTF-16, since
    /// two `\u` escapes may spell the halves of one character.
    fn string_with_escapes(&mut self) -> Option<String> {
        let mut units = Vec::new();
        let mut chars = self.rest.chars();
        loop {
            match chars.next()? {
                '"' => break,
                '\n' => return None,
                '\\' => units.push(unescape(&mut chars)?),
                plain => units.extend_from_slice(plain.encode_utf16(&mut [0; 2])),
            }
        }
        self.rest = chars.as_str();
        String::from_utf16(&units).ok()
    }

    /// Skips white space, and then `symbol` if that comes next. Returns whether it did.
    fn eat(&mut self, symbol: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        if self.rest.as_bytes().first() != Some(&symbol) {
            return false;
        }
        self.rest = &self.rest[1..];
        true
    }

    fn require(&mut self, symbol: u8) -> Option<()> {
        if self.eat(symbol) { Some(()) } else { None }
    }
}

fn is_atom_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
}

fn is_number(atom: &str) -> bool {
    // The last digit rules out `inf` and `NaN`. Most numbers are integers, which need no parsing.
    let digits = atom.strip_prefix('-').unwrap_or(atom);
    digits.ends_with(|c: char| c.is_ascii_digit())
        && (digits.bytes().all(|byte| byte.is_ascii_digit()) || atom.parse::<f64>().is_ok())
}

/// Reads an escape after its backslash, and returns the UTF-16 unit that it stands for.
fn unescape(chars: &mut Chars) -> Option<u16> {
    let byte = match chars.next()? {
        'u' => {
            let digits: String = chars.take(4).collect();
            return u16::from_str_radix(&digits, 16).ok();
        }
        '"' => b'"',
        '\\' => b'\\',
        '/' => b'/',
        'b' => 0x08,
        'f' => 0x0c,
        'n' => b'\n',
        'r' => b'\r',
        't' => b'\t',
        _ => return None,
    };
    Some(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_written_back_without_spaces_or_needless_escapes() {
        let text = r#" [1, -2.5e3, "é", []] {"a": null, "b\/": "x\"\ud83d\ude00\n"} "#;
        let expected = "[1,-2.5e3,\"é\",[]]\n{\"a\":null,\"b/\":\"x\\\"😀\\n\"}\n";
        assert_eq!(lines(&values(text).unwrap()), expected);
    }

    #[test]
    fn a_syntax_error_names_its_line_and_what_stands_there() {
        for (text, error) in [
            ("[1,\n2 3]", r#"line 2: expected JSON, found "3]""#),
            ("[1,]", r#"line 1: expected JSON, found "]""#),
            ("[-]", r#"line 1: expected JSON, found "-]""#),
            ("[inf]", r#"line 1: expected JSON, found "inf]""#),
            ("{\"a\" 1}", r#"line 1: expected JSON, found "1}""#),
            ("\"a\nb\"", r#"line 1: expected JSON, found "a""#),
            ("\"a\\q\"", r#"line 1: expected JSON, found "a\\q\"""#),
            ("[1\n\n", "line 1: expected JSON, found the end"),
        ] {
            assert_eq!(values(text).unwrap_err(), error);
        }
    }
}
