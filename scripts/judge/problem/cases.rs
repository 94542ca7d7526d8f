//! Finds and saves cases. A case is an input file, and an answer file where its layout puts one:
//! `X.in` with `X.out` or `X.ans`, `in/X` with `out/X`, or `in1.txt` with `ans1.txt` or `out1.txt`.
//! Any other file may be a statement, whose examples are cases.

use super::limits;
use super::statement::{self, Example};
use crate::support::files;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    pub input: PathBuf,
    /// Its path below the folder that was searched, less the extension.
    pub name: String,
    /// If `input` is a statement, which of its examples this is.
    pub example: Option<Example>,
}

impl Case {
    /// The cases of a folder and its subfolders, in natural order, or one file as a case. Never
    /// none.
    pub fn find(path: &Path) -> Result<Vec<Self>, String> {
        let (mut inputs, mut root) = (Vec::new(), path);
        if path.is_file() && answer_paths(path).is_empty() {
            return Self::of_statement(path);
        } else if path.is_file() {
            inputs.push(path.to_path_buf());
            root = path.parent().unwrap_or(path);
        } else {
            gather(path, &mut Vec::new(), &mut inputs)?;
        }
        inputs.retain(|input| !answer_paths(input).is_empty());
        let case = |input: PathBuf| {
            let below = input.strip_prefix(root).unwrap_or(&input).with_extension("");
            Self { name: below.to_string_lossy().into_owned(), input, example: None }
        };
        let mut cases: Vec<_> = inputs.into_iter().map(case).collect();
        cases.sort_by_cached_key(|case| (natural_key(&case.name), case.input.clone()));
        if cases.is_empty() {
            return Err(format!("no cases (NAME.in, with NAME.out) in {}", path.display()));
        }
        Ok(cases)
    }

    fn of_statement(path: &Path) -> Result<Vec<Self>, String> {
        let examples = statement::examples(&files::read(path)?).map_err(|cause| {
            format!("{} is neither a case (NAME.in) nor a statement: {cause}", path.display())
        })?;
        let case = |(number, example): (usize, Example)| Self {
            input: path.into(),
            name: format!("sample_{number}"),
            example: Some(example),
        };
        Ok((1..).zip(examples).map(case).collect())
    }

    /// The case of that name in a folder, or else those whose names start so.
    pub fn starting_with(folder: &Path, name: &Path) -> Vec<Self> {
        let mut cases = Self::find(folder).unwrap_or_default();
        let is_exact =
            |case: &Self| name == Path::new(&case.name) || case.input == folder.join(name);
        let has_exact = cases.iter().any(is_exact);
        cases.retain(|case| {
            is_exact(case) || !has_exact && case.name.starts_with(&*name.to_string_lossy())
        });
        cases
    }

    /// The first of `STEM_1`, `STEM_2` and so on that the folder lacks.
    pub fn first_free(folder: &Path, stem: &str) -> Self {
        let mut names = (1..).map(|number: u64| Self::named(folder, &format!("{stem}_{number}")));
        names.find(|case| case.ensure_new().is_ok()).expect("some number is free")
    }

    pub fn named(folder: &Path, name: &str) -> Self {
        Self { input: folder.join(format!("{name}.in")), name: name.to_string(), example: None }
    }

    /// The nearest folder at or above the case that has a `limits.txt`.
    pub fn limits_folder(&self) -> Option<PathBuf> {
        let folder = std::path::absolute(&self.input).ok()?.parent()?.canonicalize().ok()?;
        folder.ancestors().find(|folder| folder.join(limits::FILE_NAME).is_file()).map(Into::into)
    }

    pub fn answer_file(&self) -> Option<PathBuf> {
        answer_paths(&self.input).into_iter().find(|path| path.is_file())
    }

    /// The input, and the answer if it has one.
    pub fn read(&self) -> Result<(Vec<u8>, Option<Vec<u8>>), String> {
        Ok(match self.example.clone() {
            Some(example) => (example.input.into(), example.answer.map(Into::into)),
            None => (
                files::read(&self.input)?,
                self.answer_file().map(|path| files::read(&path)).transpose()?,
            ),
        })
    }

    pub fn ensure_new(&self) -> Result<(), String> {
        match self.answer_file().or(self.input.exists().then(|| self.input.clone())) {
            Some(path) => Err(format!("{} exists already: pick another name", path.display())),
            None => Ok(()),
        }
    }

    /// Writes both files or neither, and never over anything.
    pub fn save(&self, input: &[u8], expected: Option<&[u8]>) -> Result<(), String> {
        self.ensure_new()?;
        files::create(&self.input, input)?;
        let Some(expected) = expected else { return Ok(()) };
        files::create(&self.input.with_extension("out"), expected)
            .inspect_err(|_| drop(std::fs::remove_file(&self.input)))
    }
}

/// `seen` keeps a link to a folder above from leading round for ever.
fn gather(folder: &Path, seen: &mut Vec<PathBuf>, found: &mut Vec<PathBuf>) -> Result<(), String> {
    let real = folder.canonicalize().unwrap_or(folder.into());
    if !seen.contains(&real) {
        seen.push(real);
        for path in files::entries(folder)? {
            if path.is_dir() {
                gather(&path, seen, found)?;
            } else if path.is_file() || !path.exists() {
                found.push(path); // A broken link stays, so that it is reported.
            }
        }
    }
    Ok(())
}

/// Where the answer to this file may lie. Empty if it is no input.
fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let is_dot_in = name.ends_with(".in");
    let mut paths = Vec::new();
    if is_dot_in {
        paths.extend(["out", "ans"].map(|extension| input.with_extension(extension)));
    }
    let whole = std::path::absolute(input).unwrap_or(input.into());
    let folder = whole.parent().unwrap_or(&whole);
    for (word, answer_words) in [("in", ["ans", "out"]), ("input", ["answer", "output"])] {
        let number = name.strip_prefix(word).and_then(|rest| rest.strip_suffix(".txt"));
        let number =
            number.filter(|number| number.trim_start_matches(['_', '-']).parse::<u64>().is_ok());
        let is_other_file =
            name == limits::FILE_NAME || name.ends_with(".out") || name.ends_with(".ans");
        for answer_word in answer_words {
            paths.extend(
                number.map(|number| input.with_file_name(format!("{answer_word}{number}.txt"))),
            );
            if folder.ends_with(word) && !is_other_file {
                let twin = folder.with_file_name(answer_word).join(&*name);
                paths.extend(is_dot_in.then(|| twin.with_extension(answer_word)));
                paths.push(twin);
            }
        }
    }
    paths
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
