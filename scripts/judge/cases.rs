//! A case is a `.in` file, with its answers beside it in a `.out` or `.ans`.

use crate::files;
use crate::workspace::entries;
use std::path::{Path, PathBuf};

const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub struct Case {
    pub input: PathBuf,
}

impl Case {
    /// The cases of a folder, in natural order, or one file as a case. Never none.
    pub fn find(path: &Path) -> Result<Vec<Self>, String> {
        let is_input = |path: &Path| path.extension().is_some_and(|extension| extension == "in");
        let mut inputs = if path.is_file() { vec![path.to_path_buf()] } else { entries(path)? };
        // A broken link stays, so that it is reported.
        inputs.retain(|input| is_input(input) && (input.is_file() || !input.exists()));
        let mut cases: Vec<_> = inputs.into_iter().map(|input| Self { input }).collect();
        cases.sort_by_cached_key(|case| (natural_key(&case.name()), case.input.clone()));
        if cases.is_empty() {
            return Err(format!("no cases (NAME.in, with NAME.out) in {}", path.display()));
        }
        Ok(cases)
    }

    pub fn named(folder: &Path, name: &str) -> Self {
        Self { input: folder.join(format!("{name}.in")) }
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn answer_file(&self) -> Option<PathBuf> {
        let paths = ANSWER_EXTENSIONS.map(|extension| self.input.with_extension(extension));
        paths.into_iter().find(|path| path.is_file())
    }

    pub fn expected(&self) -> Result<String, String> {
        let missing = || format!("{} has no .out or .ans file", self.input.display());
        files::read_text(&self.answer_file().ok_or_else(missing)?)
    }

    pub fn ensure_new(&self) -> Result<(), String> {
        match self.answer_file().or(self.input.exists().then(|| self.input.clone())) {
            Some(path) => Err(format!("{} exists already: pick another name", path.display())),
            None => Ok(()),
        }
    }

    /// Writes both files or neither, and never over anything.
    pub fn save(&self, input: &[u8], expected: Option<&str>) -> Result<(), String> {
        self.ensure_new()?;
        files::create(&self.input, input)?;
        let Some(expected) = expected else { return Ok(()) };
        files::create(&self.input.with_extension("out"), expected.as_bytes())
            .inspect_err(|_| drop(std::fs::remove_file(&self.input)))
    }
}

/// Pads every number to one length, so that 2 sorts before 10.
fn natural_key(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.flat_map(|run| {
        let padding = if run[0].is_ascii_digit() { 255usize.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', padding).chain(run.iter().copied())
    })
    .collect()
}
