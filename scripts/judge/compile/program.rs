//! A program that is ready to run, and how to word its messages for the user.

use crate::languages::calls::REFERENCE_VARIABLE;
use crate::languages::{BuildRequest, Checks, Lang};
use crate::process::Executable;
use crate::support::{escape, files};
use std::ffi::OsStr;

/// A built solution, checker or generator, or a command that the user gave.
#[derive(Clone, Default)]
pub struct Program {
    pub name: String,
    pub executable: Executable,
    /// It is `None` for a command. Nothing is known of a command, so two runs of it at once might
    /// share a file.
    pub language: Option<Lang>,
    pub checks: Checks,
    /// The index, in the request's `dialects`, of the dialect in which the program was built.
    pub dialect: usize,
    pub warnings: String,
    pub(super) alias: Option<Alias>,
}

impl Program {
    /// Decodes what the program wrote for people, less its colours, and names the user's file in
    /// place of the copy that was built.
    pub fn in_users_terms(&self, bytes: &[u8]) -> String {
        let text = escape::without_colours(&String::from_utf8_lossy(bytes));
        match &self.alias {
            Some(alias) => alias.reword(&text),
            None => text,
        }
    }

    /// Lets the program reject an input by `assert`, which some languages have off at first.
    pub fn make_reference(&mut self) {
        self.executable.environment.push((REFERENCE_VARIABLE, "1".into()));
        if let Some(flag) = self.language.and_then(|language| language.spec().assertion_flag) {
            self.executable.argv.insert(1, flag.into());
        }
    }

    /// Tells from a crash's stderr whether an assertion caused it. Rust does not say so if the
    /// assertion has a message of its own, but it names the line.
    pub fn has_failed_assertion(&self, stderr: &str) -> bool {
        let line = self.place_in(stderr).and_then(|place| {
            let (path, number) = place.rsplit_once(':')?;
            let text = files::read_text(path.as_ref()).ok()?;
            Some(text.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?.to_string())
        });
        stderr.to_lowercase().contains("assertion") || line.is_some_and(|it| it.contains("assert"))
    }

    /// Finds the first `FILE:LINE` of the user's file in a text from `in_users_terms`.
    pub fn place_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let prefix = format!("{}:", self.alias.as_ref()?.original);
        let start = text.find(&prefix)?;
        let number_start = start + prefix.len();
        let digits = text[number_start..].bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return None;
        }
        Some(&text[start..number_start + digits])
    }
}

/// The two names of a source file. The compiler is given a copy, so its diagnostics and the
/// program's traces name that, while the user knows only the original.
#[derive(Clone)]
pub(super) struct Alias {
    copy: String,
    original: String,
    language: Lang,
}

impl Alias {
    pub fn new(request: &BuildRequest, copy: &OsStr) -> Self {
        Self {
            copy: copy.display().to_string(),
            original: request.path.display().to_string(),
            language: request.source.language,
        }
    }

    /// Names the original in place of the copy, and drops the lines that only trace a fault back
    /// through the driver.
    pub fn reword(&self, diagnostics: &str) -> String {
        let renamed = diagnostics.replace(&self.copy, &self.original);
        renamed.split_inclusive('\n').filter(|line| !self.is_driver_frame(line)).collect()
    }

    fn is_driver_frame(&self, line: &str) -> bool {
        let signs = self.language.spec().driver_frames;
        !line.contains("error") && signs.iter().any(|sign| line.contains(sign))
    }
}
