//! The text of a source file, and edits to it.

use super::languages::Language;
use super::scan::{self, Token};
use crate::files;
use crate::grids::text::{decode, utf16_order};
use std::ops::Range;
use std::path::Path;

#[derive(Clone)]
pub struct Source {
    /// With no byte-order mark, and `\n` line ends.
    pub text: String,
    pub language: Language,
    /// Otherwise the file is in a code page such as GBK, and each byte is one character of `text`.
    is_unicode: bool,
}

impl Source {
    pub fn read(path: &Path, language: Language) -> Result<Self, String> {
        let bytes = files::read(path)?;
        let is_utf16 = utf16_order(&bytes).is_some();
        let is_unicode = is_utf16 || str::from_utf8(&bytes).is_ok();
        let text = if is_utf16 { decode(bytes) } else { files::lossless_text(bytes) };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Ok(Self { text, language, is_unicode })
    }

    pub fn unicode(text: String, language: Language) -> Self {
        Self { text, language, is_unicode: true }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokens(&self.text, self.language)
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }

    /// With each range replaced. They may not overlap.
    pub fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> Self {
        edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        self.with_text(text + &self.text[copied..])
    }

    /// An edit that takes tokens out but keeps the numbers of the lines below.
    pub fn blank(&self, tokens: &[Token]) -> (Range<usize>, String) {
        let range = tokens[0].start..tokens[tokens.len() - 1].end();
        (range.clone(), self.text[range].matches('\n').collect::<String>() + " ")
    }

    /// What stands between the marks of LeetCode's editor plug-ins, if it has them.
    pub fn marked_part(&self) -> Result<Option<Range<usize>>, String> {
        let (_, comments) = scan::tokens_and_comments(&self.text, self.language);
        let marks = |word: &str| -> Vec<&Token> {
            let bare = |comment: &Token| comment.text.replace([' ', '\t', '/', '#', '*'], "");
            comments.iter().filter(|comment| bare(comment) == format!("@lccode={word}")).collect()
        };
        match (&marks("start")[..], &marks("end")[..]) {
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
        let (_, comments) = scan::tokens_and_comments(&self.text, self.language);
        let bare = self.edited(comments.chunks(1).map(|comment| self.blank(comment)).collect());
        if matches!(self.language, Language::C | Language::Cpp) {
            bare.bytes()
        } else {
            bare.text.into()
        }
    }
}
