//! Reads the values that follow a label: an example's arguments, or its answer.

use super::labels::{Label, MARKUP, is_flattened, split_label, starts_with_inline_label};
use crate::languages::scan::is_word_character;
use crate::support::escape::cut;
use crate::support::json::{self, Value};
use crate::support::text::line_number;

/// The result panel has a button with this caption, and a copy has it among the arguments.
const PANEL_BUTTON: &str = "Use Testcase";
/// An error quotes at most this many characters of the text.
const MAX_QUOTED: usize = 24;

/// A cursor is a place in a statement. Each `read_` or `skip_` method moves it forwards.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// In a text that has lost its line breaks, a label may stand in the middle of a line.
    is_flattened: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, is_flattened: is_flattened(text) }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// Words a message that names the line on which the byte at `offset` stands.
    pub fn message_at(&self, offset: usize, cause: &str) -> String {
        let offset = offset.min(self.text.trim_end().len());
        format!("line {}: {cause}", line_number(self.text, offset))
    }

    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.offset]
    }

    /// Reads the rest of the line, or in a flattened text up to the next label.
    pub fn read_line(&mut self) -> &'a str {
        let start = self.offset;
        for character in self.rest().chars() {
            self.offset += character.len_utf8();
            if character == '\n' || (self.is_flattened && starts_with_inline_label(self.rest())) {
                break;
            }
        }
        self.since(start)
    }

    /// Calls a `read_` method. If it fails, the cursor stays.
    ///
    /// The method sees only the rest of the text, so its error costs no count of the lines above.
    pub fn attempt<T>(&mut self, read: fn(&mut Self) -> Result<T, String>) -> Option<T> {
        let mut trial = Self { text: self.rest(), offset: 0, ..*self };
        let found = read(&mut trial).ok()?;
        self.offset += trial.offset;
        Some(found)
    }

    pub fn peek_label(&self) -> Option<Label> {
        split_label(self.rest()).map(|(label, _)| label)
    }

    /// Reads the label at the cursor. If there is none, the cursor stays.
    pub fn read_label(&mut self) -> Option<Label> {
        let (label, rest) = split_label(self.rest())?;
        self.move_to(rest);
        Some(label)
    }

    /// Reads values, with or without their names, up to the next label. Returns a line of JSON for
    /// each, and their names if every one has a name.
    pub fn read_arguments(&mut self) -> Result<(String, Vec<String>), String> {
        let mut values = Vec::new();
        let mut names = Vec::new();
        loop {
            self.skip_any_of(",，;\n\x0c");
            if let Some(rest) = self.rest().strip_prefix(PANEL_BUTTON) {
                self.move_to(rest.trim_start());
            }
            if self.is_at_end() || self.peek_label().is_some() {
                break;
            }
            if let Some(name) = self.read_name()
                && !name.is_empty()
            {
                names.push(name.to_string());
            }
            values.push(self.read_value()?);
        }

        if values.is_empty() {
            return Err(self.message_at(self.offset, "the input is empty"));
        }
        if names.len() != values.len() {
            names.clear();
        }
        Ok((json::lines(&values), names))
    }

    /// Reads one value, with nothing after it on its line, and returns it as a line of JSON.
    ///
    /// A method that compacts a list has an answer such as `2, nums = [1,2,_]`. That gives `[1,2]`.
    pub fn read_answer(&mut self) -> Result<String, String> {
        let mut value = self.read_value()?;
        self.skip_any_of(",，");
        if let Value::Atom(number) = value
            && let Ok(count) = number.parse()
            && self.read_name().is_some()
        {
            value = self.read_first_items(count)?;
        }
        self.skip_any_of(".。");

        if self.peek_label().is_none()
            && let Some(leftover) = self.rest().lines().next()
            && !leftover.is_empty()
        {
            let leftover = cut(leftover, MAX_QUOTED);
            let cause = format!("expected one value as the answer, found also {leftover:?}");
            return Err(self.message_at(self.offset, &cause));
        }
        Ok(format!("{value}\n"))
    }

    /// Reads the first `count` items of a list such as `[1,2,_,_]`, and skips the blanks.
    fn read_first_items(&mut self, count: usize) -> Result<Value<'a>, String> {
        let mut items = Vec::new();
        for _ in 0..count {
            self.skip_any_of("[,");
            items.push(self.read_value()?);
        }
        self.skip_any_of("[,_]");
        Ok(Value::List(items))
    }

    /// Reads `name =`, and returns the name. If that does not stand here, the cursor stays.
    fn read_name(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let after_name = rest.trim_start_matches(is_word_character);
        let after_sign = after_name.trim_start_matches(MARKUP).strip_prefix('=')?;
        self.move_to(after_sign);
        Some(&rest[..rest.len() - after_name.len()])
    }

    fn read_value(&mut self) -> Result<Value<'a>, String> {
        self.skip_any_of("\n\x0c\r");
        let start = self.offset;
        let value = json::next_value(self.text, &mut self.offset)?;

        // Some statements write a number in binary, and that must not pass for decimal.
        if let Value::Atom(number) = value
            && let [b'0', b'0'..=b'9', ..] = number.as_bytes()
        {
            let cause = format!("{} starts with 0: write it in decimal", cut(number, MAX_QUOTED));
            return Err(self.message_at(start, &cause));
        }
        Ok(value)
    }

    /// Skips any run of `characters` and of Markdown's markup.
    fn skip_any_of(&mut self, characters: &str) {
        let rest =
            self.rest().trim_start_matches(|c| MARKUP.contains(&c) || characters.contains(c));
        self.move_to(rest);
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Moves to where `rest` starts. It must be an end of the text.
    fn move_to(&mut self, rest: &str) {
        self.offset = self.text.len() - rest.len();
    }
}
