//! The text of a source file, and edits to it.

use super::Lang;
use super::scan::{self, Token};
use crate::support::{files, text};
use std::ops::Range;
use std::path::Path;

/// The marks of LeetCode's editor plug-ins, less their spaces.
const START_MARKS: [&str; 3] = ["@lccode=start", "@lccode=begin", "leetcodesubmitregionbegin"];
const END_MARKS: [&str; 2] = ["@lccode=end", "leetcodesubmitregionend"];

/// A range of bytes, and the text to put in its place.
pub type Edit = (Range<usize>, String);

#[derive(Clone)]
pub struct Source {
    /// With no byte-order mark, and `\n` line ends.
    pub text: String,
    pub language: Lang,
    /// Otherwise the file is in a code page such as GBK, and each byte is one character of `text`.
    is_unicode: bool,
}

impl Source {
    pub fn read(path: &Path, language: Lang) -> Result<Self, String> {
        let bytes = files::read(path)?;
        let text = text::decode(&bytes).replace("\r\n", "\n");
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Ok(Self { text, language, is_unicode: str::from_utf8(&bytes).is_ok() })
    }

    pub fn unicode(text: impl Into<String>, language: Lang) -> Self {
        Self { text: text.into(), language, is_unicode: true }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        let [tokens, _] = scan::tokens_and_comments(&self.text, &self.language.facts().syntax);
        tokens
    }

    pub fn comments(&self) -> Vec<Token<'_>> {
        let [_, comments] = scan::tokens_and_comments(&self.text, &self.language.facts().syntax);
        comments
    }

    /// Definitions and statements, each with all that is nested in it.
    pub fn items<'a, 'b>(&self, tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
        scan::items(tokens, &self.language.facts().syntax)
    }

    /// An item's head, such as `class Solution`, and what stands in its block.
    pub fn head_and_body<'a, 'b>(&self, item: &'a [Token<'b>]) -> [&'a [Token<'b>]; 2] {
        scan::head_and_body(item, &self.language.facts().syntax)
    }

    pub fn has_main(&self) -> bool {
        self.items(&self.tokens()).iter().any(|item| self.language.is_main(item))
    }

    /// Whether it is a program that reads its own input, not one that just tries an example.
    pub fn stands_alone(&self) -> bool {
        let input_words = self.language.facts().input_words;
        self.language.is_program(self) && scan::has_any(&self.tokens(), input_words)
    }

    /// The type that an item defines, if it does.
    pub fn defined_type<'a>(&self, item: &[Token<'a>]) -> Option<&'a str> {
        let [head, _] = self.head_and_body(item);
        let name = scan::name_after(head, &["class", "struct", "record", "enum", "interface"])?;
        // In C, a function's head may name a `struct` too.
        (!scan::has(head, &[name, "*"])).then_some(name)
    }

    /// Whether it mentions a type that none of its outermost items defines.
    pub fn lacks(&self, name: &str) -> bool {
        let tokens = self.tokens();
        let defines = |item: &&[Token]| self.defined_type(item) == Some(name);
        scan::has(&tokens, &[name]) && !self.items(&tokens).iter().any(defines)
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }

    /// With each range replaced. They may not overlap.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        self.with_text(text + &self.text[copied..])
    }

    /// An edit that takes tokens out but keeps the numbers of the lines below.
    pub fn blank(&self, tokens: &[Token]) -> Edit {
        let range = tokens[0].start..tokens[tokens.len() - 1].end();
        (range.clone(), self.text[range].matches('\n').collect::<String>() + " ")
    }

    /// An edit that takes an item out, with its doc comment and the empty lines below it.
    pub fn removal(&self, item: &[Token]) -> Edit {
        let lines_above = self.text[..item[0].start].split_inclusive('\n').rev();
        let doc_lines = lines_above.take_while(|line| line.trim_start().starts_with("///"));
        let start = item[0].start - doc_lines.map(str::len).sum::<usize>();
        let after = self.text[item[item.len() - 1].end()..].trim_start_matches('\n');
        (start..self.text.len() - after.len(), String::new())
    }

    /// What stands between the marks of LeetCode's editor plug-ins, if it has them.
    pub fn marked_part(&self) -> Result<Option<Range<usize>>, String> {
        let comments = self.comments();
        let marks = |words: &[&str]| -> Vec<&Token> {
            let is_mark = |comment: &&Token| {
                let bare = comment.text.replace([' ', '\t', '/', '#', '*'], "");
                bare.split('(').next().is_some_and(|word| words.contains(&word))
            };
            comments.iter().filter(is_mark).collect()
        };
        match (&marks(&START_MARKS)[..], &marks(&END_MARKS)[..]) {
            ([], []) => Ok(None),
            ([start], [end]) if start.start < end.start => Ok(Some(start.end()..end.start)),
            _ => {
                Err("needs one line `@lc code=start` and then one `@lc code=end`, or neither"
                    .into())
            }
        }
    }

    /// In the file's own code page, if it has one.
    pub fn bytes(&self) -> Vec<u8> {
        let byte = |c: char| u8::try_from(c).unwrap_or(b'?');
        if self.is_unicode {
            self.text.clone().into()
        } else {
            self.text.chars().map(byte).collect()
        }
    }

    /// Comments in a code page are left out: most compilers refuse them, and in C the second byte
    /// of a character may read as a backslash that swallows the next line.
    pub fn bytes_to_compile(&self) -> Vec<u8> {
        if self.is_unicode {
            return self.bytes();
        }
        let bare =
            self.edited(self.comments().chunks(1).map(|comment| self.blank(comment)).collect());
        if self.language.facts().takes_any_bytes { bare.bytes() } else { bare.text.into() }
    }

    /// Its text, fit to stand inside `outer`'s.
    pub fn text_within(&self, outer: &Self) -> String {
        let bytes = self.bytes_to_compile();
        if outer.is_unicode {
            text::decode(&bytes)
        } else {
            bytes.into_iter().map(char::from).collect()
        }
    }
}
