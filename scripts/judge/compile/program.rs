//! A program that is ready to run, and how to tell of it in the user's terms.

use crate::languages::{Checks, Lang, Recipe};
use crate::run::Executable;
use std::ffi::OsStr;

#[derive(Clone, Default)]
pub struct Program {
    pub name: String,
    pub executable: Executable,
    /// See `Plan::run_many`.
    pub many: Option<Executable>,
    /// `None` for a command, of which nothing is known: two runs at once might share a file.
    pub language: Option<Lang>,
    pub checks: Checks,
    /// The place in its recipe of the dialect in which it was built.
    pub dialect: usize,
    pub warnings: String,
    pub(super) alias: Option<Alias>,
}

/// How messages speak of the copy that was built, and how the user knows the file.
#[derive(Clone)]
pub(super) struct Alias {
    copy: String,
    original: String,
    language: Lang,
}

impl Alias {
    pub fn new(recipe: &Recipe, copy: &OsStr) -> Self {
        let (copy, original) = (copy.display().to_string(), recipe.path.display().to_string());
        Self { copy, original, language: recipe.source.language }
    }

    /// Also less the lines that only trace a fault back through the driver.
    pub fn reword(&self, words: &str) -> String {
        let signs = self.language.facts().driver_frames;
        let is_frame =
            |line: &str| !line.contains("error") && signs.iter().any(|sign| line.contains(sign));
        words
            .replace(&self.copy, &self.original)
            .split_inclusive('\n')
            .filter(|line| !is_frame(line))
            .collect()
    }
}

impl Program {
    /// What it wrote as text, with the user's file named in place of the copy that was built.
    pub fn in_users_terms(&self, bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes).into_owned();
        self.alias.as_ref().map(|alias| alias.reword(&text)).unwrap_or(text)
    }

    /// The first `FILE:LINE` of the user's file in such a text.
    pub fn place_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let file = format!("{}:", self.alias.as_ref()?.original);
        let start = text.find(&file)?;
        let digits = text[start + file.len()..].bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| &text[start..start + file.len() + digits])
    }
}
