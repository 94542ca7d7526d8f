//! The text of a source file: its encoding, its marked part, and edits to it.

use super::Lang;
use super::scan::{self, Syntax, Token};
use crate::support::{files, text};
use std::ops::Range;
use std::path::Path;

/// LeetCode's editor plug-ins put the part to submit between two comments. These are their texts
/// with the spaces removed.
const START_MARKS: [&str; 3] = ["@lccode=start", "@lccode=begin", "leetcodesubmitregionbegin"];
const END_MARKS: [&str; 2] = ["@lccode=end", "leetcodesubmitregionend"];

const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "record", "enum", "interface"];

/// A range of bytes, and the text to put in its place.
pub type Edit = (Range<usize>, String);

#[derive(Clone)]
pub struct Source {
    /// The text has no byte-order mark, and its lines end with `\n`.
    pub text: String,
    pub language: Lang,
    /// If it is false, the file is in a code page such as GBK, and each character of `text` stands
    /// for one byte of the file.
    is_unicode: bool,
}

impl Source {
    /// Reads a file in any encoding, with any kind of line end.
    pub fn read(path: &Path, language: Lang) -> Result<Self, String> {
        let bytes = files::read(path)?;
        let mut text = text::decode(&bytes).replace("\r\n", "\n");
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        Ok(Self { text, language, is_unicode: str::from_utf8(&bytes).is_ok() })
    }

    /// Makes a source from text that is in no code page.
    pub fn unicode(text: impl Into<String>, language: Lang) -> Self {
        Self { text: text.into(), language, is_unicode: true }
    }

    /// Keeps the language and the encoding.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }

    fn syntax(&self) -> &Syntax {
        &self.language.spec().syntax
    }

    /// Returns the tokens of the code, without the comments.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokenize(&self.text, self.syntax()).code
    }

    pub fn comments(&self) -> Vec<Token<'_>> {
        scan::tokenize(&self.text, self.syntax()).comments
    }

    pub fn items<'a, 'b>(&self, tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
        scan::items(tokens, self.syntax())
    }

    pub fn head<'a, 'b>(&self, item: &'a [Token<'b>]) -> &'a [Token<'b>] {
        scan::head(item, self.syntax())
    }

    pub fn body<'a, 'b>(&self, item: &'a [Token<'b>]) -> &'a [Token<'b>] {
        scan::body(item, self.syntax())
    }

    pub fn has_main(&self) -> bool {
        self.items(&self.tokens()).iter().any(|item| self.language.is_main(item))
    }

    /// Tells whether the file is a program that reads standard input. A program has a `main`, or in
    /// Python any code that runs at top level. A `main` that only tries an example does not count,
    /// and neither does a variable or a method that is named `input` or `read`.
    pub fn is_program_that_reads_input(&self) -> bool {
        self.language.is_program(self) && self.language.reads_input(self)
    }

    /// Returns the name of the type that an item defines, if it defines one.
    pub fn defined_type<'a>(&self, item: &[Token<'a>]) -> Option<&'a str> {
        let head = self.head(item);
        let name = scan::name_after(head, &TYPE_KEYWORDS)?;
        // In C a function's head may name a struct too, as in `struct Node *find(…)`.
        if scan::has(head, &[name, "*"]) {
            return None;
        }
        Some(name)
    }

    /// Tells whether the code mentions the type `name`, and no outermost item defines it.
    pub fn lacks(&self, name: &str) -> bool {
        let tokens = self.tokens();
        scan::has(&tokens, &[name])
            && !self.items(&tokens).iter().any(|item| self.defined_type(item) == Some(name))
    }

    /// Returns a copy with the edits made. They may be in any order, but must not overlap.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|(range, _)| (range.start, range.end));

        let mut text = String::new();
        let mut copied_up_to = 0;
        for (range, replacement) in edits {
            text += &self.text[copied_up_to..range.start];
            text += &replacement;
            copied_up_to = range.end;
        }
        text += &self.text[copied_up_to..];
        self.with_text(text)
    }

    /// Makes an edit that takes tokens out but keeps their line ends, so that the lines below keep
    /// their numbers.
    pub fn blank(&self, tokens: &[Token]) -> Edit {
        let range = scan::span(tokens);
        let line_ends = self.text[range.clone()].matches('\n').count();
        (range, "\n".repeat(line_ends) + " ")
    }

    /// Makes an edit that takes an item out, with its doc comment and the empty lines below it.
    pub fn removal(&self, item: &[Token]) -> Edit {
        let range = scan::span(item);
        let lines_above = self.text[..range.start].split_inclusive('\n').rev();
        let doc_lines = lines_above.take_while(|line| line.trim_start().starts_with("///"));
        let start = range.start - doc_lines.map(str::len).sum::<usize>();

        let rest = self.text[range.end..].trim_start_matches('\n');
        let end = self.text.len() - rest.len();
        (start..end, String::new())
    }

    /// Tells whether the file has one pair of an editor plug-in's marks.
    pub fn is_marked(&self) -> bool {
        self.marked_part().is_ok_and(|part| part.is_some())
    }

    /// Returns the bytes between the marks of LeetCode's editor plug-ins, or `None` if the file has
    /// no marks. Anything but one start mark followed by one end mark is an error.
    pub fn marked_part(&self) -> Result<Option<Range<usize>>, String> {
        let comments = self.comments();
        let starts: Vec<_> = comments.iter().filter(|it| is_mark(it, &START_MARKS)).collect();
        let ends: Vec<_> = comments.iter().filter(|it| is_mark(it, &END_MARKS)).collect();
        match (starts.as_slice(), ends.as_slice()) {
            ([], []) => Ok(None),
            ([start], [end]) if start.start < end.start => Ok(Some(start.end()..end.start)),
            _ => {
                Err("needs one line `@lc code=start` and then one `@lc code=end`, or neither"
                    .into())
            }
        }
    }

    /// Encodes the text as the file was: in its code page if it has one, and otherwise as UTF-8.
    pub fn bytes(&self) -> Vec<u8> {
        if self.is_unicode {
            return self.text.clone().into_bytes();
        }
        self.text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect()
    }

    /// Encodes the text for the compiler. A file in a code page loses its comments: most compilers
    /// refuse them, and in C the second byte of a character may read as a backslash that swallows
    /// the next line.
    pub fn bytes_to_compile(&self) -> Vec<u8> {
        if self.is_unicode {
            return self.bytes();
        }

        let edits = self.comments().into_iter().map(|comment| self.blank(&[comment])).collect();
        let without_comments = self.edited(edits);
        if self.language.spec().takes_any_bytes {
            without_comments.bytes()
        } else {
            without_comments.text.into_bytes()
        }
    }

    /// Returns the text in the encoding of `outer`, so that it can be pasted into that.
    pub fn text_within(&self, outer: &Self) -> String {
        let bytes = self.bytes_to_compile();
        if outer.is_unicode {
            text::decode(&bytes)
        } else {
            bytes.into_iter().map(char::from).collect()
        }
    }
}

/// Tells whether a comment is one of `marks`. A remark in parentheses may follow the mark.
fn is_mark(comment: &Token, marks: &[&str]) -> bool {
    let bare = comment.text.replace([' ', '\t', '/', '#', '*'], "");
    let before_remark = bare.split('(').next().unwrap_or_default();
    marks.contains(&before_remark)
}

/// Checks that each of `programs` reads input, and that none of `others` does.
#[cfg(test)]
pub fn assert_only_programs_read(language: Lang, programs: &[&str], others: &[&str]) {
    for text in programs {
        assert!(Source::unicode(*text, language).is_program_that_reads_input(), "missed:\n{text}");
    }
    for text in others {
        assert!(!Source::unicode(*text, language).is_program_that_reads_input(), "taken:\n{text}");
    }
}
