//! Finds and saves the files of cases. A case is an input file, and an answer file where its layout
//! puts one: `X.in` with `X.out` or `X.ans`, `in/X` with `out/X`, or `in1.txt` with `ans1.txt` or
//! `out1.txt`. Any other file may be a statement, whose examples are cases.

use super::settings;
use super::test_case::TestCase;
use crate::process::scratch::Scratch;
use crate::statement::{self, Statement};
use crate::support::files::{self, StagedFile};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The word for an input in a file's or a folder's name, and the words for its answer.
const LAYOUT_WORDS: [(&str, [&str; 2]); 2] =
    [("in", ["ans", "out"]), ("input", ["answer", "output"])];

/// Where a case lies.
#[derive(Clone)]
pub struct CaseFile {
    pub input: PathBuf,
    /// The input's path below the folder that was searched, less the extension.
    pub name: String,
    /// The example that this case is, if `input` is a statement.
    pub example: Option<ExampleOf>,
}

/// One example of a statement.
#[derive(Clone)]
pub struct ExampleOf {
    pub statement: Arc<Statement>,
    pub index: usize,
}

/// What a case's files hold.
pub struct Contents {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl CaseFile {
    /// Finds the cases at a path: those of a folder and its subfolders in natural order, one input
    /// file, or a statement's examples. Finding none is an error.
    pub fn find(path: &Path) -> Result<Vec<Self>, String> {
        if path.is_file() && answer_paths(path).is_empty() {
            return Self::of_statement(path);
        }
        if path.is_file() {
            return Ok(vec![Self::below(path.parent().unwrap_or(path), path.into())]);
        }

        let mut cases = Vec::new();
        for file in files_below(path, &mut HashSet::new())? {
            if !answer_paths(&file).is_empty() {
                cases.push(Self::below(path, file));
            }
        }
        if cases.is_empty() {
            return Err(format!("no cases (NAME.in, with NAME.out) in {}", path.display()));
        }
        cases.sort_by_cached_key(|case| (natural_key(&case.name), case.input.clone()));
        Ok(cases)
    }

    /// Returns the folder that serves as a problem's for a value of `--cases`: the folder itself, or
    /// that of one input file. A statement has none, since others may lie beside it.
    pub fn home_of(path: &Path) -> Option<PathBuf> {
        if path.is_dir() {
            return Some(path.into());
        }
        if !path.is_file() || answer_paths(path).is_empty() {
            return None;
        }
        let absolute = files::absolute(path);
        let mut folder = absolute.parent()?;
        if LAYOUT_WORDS.iter().any(|(input_word, _)| folder.ends_with(input_word)) {
            folder = folder.parent()?;
        }
        Some(files::from_here(folder.into()))
    }

    fn below(folder: &Path, input: PathBuf) -> Self {
        let name = input.strip_prefix(folder).unwrap_or(&input).with_extension("");
        Self { name: name.to_string_lossy().into_owned(), input, example: None }
    }

    fn of_statement(path: &Path) -> Result<Vec<Self>, String> {
        let statement = statement::read(&files::read(path)?).map_err(|cause| {
            format!("{} is neither a case (NAME.in) nor a statement: {cause}", path.display())
        })?;

        let statement = Arc::new(statement);
        let mut cases = Vec::new();
        for index in 0..statement.examples.len() {
            let name = format!("sample_{}", index + 1);
            let example = Some(ExampleOf { statement: statement.clone(), index });
            cases.push(Self { input: path.into(), name, example });
        }
        Ok(cases)
    }

    /// Finds the folder's case of that name, or else those whose names start with it.
    pub fn starting_with(folder: &Path, name: &Path) -> Vec<Self> {
        let (exact, mut others): (Vec<_>, Vec<_>) = Self::find(folder)
            .unwrap_or_default()
            .into_iter()
            .partition(|case| name == Path::new(&case.name) || case.input == folder.join(name));
        if !exact.is_empty() {
            return exact;
        }
        others.retain(|case| case.name.starts_with(&*name.to_string_lossy()));
        others
    }

    /// Returns the places `STEM_1`, `STEM_2` and so on, less those that the folder has already.
    pub fn free_places(folder: &Path, stem: &str) -> impl Iterator<Item = Self> {
        let all = (1u64..).map(move |number| Self::named(folder, &format!("{stem}_{number}")));
        all.filter(|case| case.ensure_new().is_ok())
    }

    /// Returns the place of `NAME.in` in a folder, whether or not it exists.
    pub fn named(folder: &Path, name: &str) -> Self {
        Self { input: folder.join(format!("{name}.in")), name: name.to_string(), example: None }
    }

    /// Finds the nearest folder at or above the case that has a `limits.txt`.
    pub fn limits_folder(&self) -> Option<PathBuf> {
        let own = files::absolute(&self.input).parent()?.canonicalize().ok()?;
        let nearest = own.ancestors().find(|folder| folder.join(settings::FILE_NAME).is_file());
        nearest.map(Path::to_path_buf)
    }

    pub fn answer_file(&self) -> Option<PathBuf> {
        answer_paths(&self.input).into_iter().find(|path| path.is_file())
    }

    /// Saves a case as the first free `STEM_N` of the folder, unless one of `stored` has its input.
    /// Returns its file, and a line that says which of the two happened.
    pub fn save_unless_stored(
        case: &TestCase,
        stored: Vec<Self>,
        folder: &Path,
        stem: &str,
    ) -> Result<(Self, String), String> {
        for file in stored {
            if file.read().is_ok_and(|contents| contents.input == case.input) {
                let message = file.not_saved_again();
                return Ok((file, message));
            }
        }

        files::create_folder(folder)?;
        let file = Self::free_places(folder, stem).next().expect("some number is free");
        file.save(&case.input, case.expected.as_deref())?;
        let message = format!("saved {}", file.input.display());
        Ok((file, message))
    }

    pub fn not_saved_again(&self) -> String {
        format!("not saved again: it is {}", self.input.display())
    }

    /// Tells whether the case is named as one of the statement's.
    pub fn is_sample(&self) -> bool {
        self.name.starts_with("sample") || self.name.starts_with("example")
    }

    /// Returns the statement that the case is an example of, if it is one.
    pub fn statement(&self) -> Option<&Statement> {
        Some(&self.example.as_ref()?.statement)
    }

    /// Returns the size of the input's file. One that cannot be read counts as the largest.
    pub fn input_bytes(&self) -> u64 {
        self.input.metadata().map_or(u64::MAX, |file| file.len())
    }

    pub fn read(&self) -> Result<Contents, String> {
        if let Some(ExampleOf { statement, index }) = &self.example {
            let example = statement.examples[*index].clone();
            let answer = example.answer.map(String::into_bytes);
            return Ok(Contents { input: example.input.into(), answer });
        }
        let input = files::read(&self.input)?;
        let answer = self.answer_file().map(|path| files::read(&path)).transpose()?;
        Ok(Contents { input, answer })
    }

    /// Fails if the input or an answer to it exists.
    pub fn ensure_new(&self) -> Result<(), String> {
        let existing = match self.answer_file() {
            Some(answer) => answer,
            None if self.input.exists() => self.input.clone(),
            None => return Ok(()),
        };
        Err(format!("{} exists already: pick another name", existing.display()))
    }

    /// Writes both files or neither, and never over anything.
    pub fn save(&self, input: &[u8], answer: Option<&[u8]>) -> Result<(), String> {
        self.ensure_new()?;
        // A case may be large. If a signal comes meanwhile, the staged files go with this folder.
        let scratch = Scratch::start(&self.input.with_file_name(""))?;
        let staging = scratch.new_folder()?;
        let input = StagedFile::write(&self.input, &staging, input)?;
        let Some(answer) = answer else { return input.publish() };

        // The input comes last, since it is what makes a case.
        let answer_path = self.input.with_extension("out");
        let answer = StagedFile::write(&answer_path, &staging, answer)?;
        answer.publish()?;
        let published = input.publish();
        if published.is_err() {
            let _ = std::fs::remove_file(&answer_path);
        }
        published
    }
}

/// Lists the files in a folder and its subfolders. `visited` keeps a link to a folder above from
/// leading round for ever.
fn files_below(folder: &Path, visited: &mut HashSet<PathBuf>) -> Result<Vec<PathBuf>, String> {
    let mut found = Vec::new();
    if !visited.insert(folder.canonicalize().unwrap_or(folder.into())) {
        return Ok(found);
    }
    for path in files::entries(folder)? {
        if path.is_dir() {
            found.extend(files_below(&path, visited)?);
        } else if path.is_file() || !path.exists() {
            // A broken link stays in the list, so that it is reported.
            found.push(path);
        }
    }
    Ok(found)
}

/// Lists where the answer to a file may lie. The list is empty if the file is no input.
fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let is_dot_in = name.ends_with(".in");
    let is_other_file =
        name == settings::FILE_NAME || name.ends_with(".out") || name.ends_with(".ans");
    let absolute = files::absolute(input);
    let folder = absolute.parent().unwrap_or(&absolute);

    let mut paths = Vec::new();
    if is_dot_in {
        paths.push(input.with_extension("out"));
        paths.push(input.with_extension("ans"));
    }
    for (input_word, answer_words) in LAYOUT_WORDS {
        for answer_word in answer_words {
            if let Some(number) = number_after(&name, input_word) {
                paths.push(input.with_file_name(format!("{answer_word}{number}.txt")));
            }
            if folder.ends_with(input_word) && !is_other_file {
                let in_answer_folder = folder.with_file_name(answer_word).join(&*name);
                if is_dot_in {
                    paths.push(in_answer_folder.with_extension(answer_word));
                }
                paths.push(in_answer_folder);
            }
        }
    }
    paths
}

/// Returns the number in a name such as `in1.txt` or `input_01.txt`, with its separator.
fn number_after<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let number = name.strip_prefix(word)?.strip_suffix(".txt")?;
    number.trim_start_matches(['_', '-']).parse::<u64>().ok()?;
    Some(number)
}

/// Returns a key that sorts 2 before 10, by padding every number to the longest name's length.
fn natural_key(name: &str) -> Vec<u8> {
    const MAX_NAME_BYTES: usize = 255;
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + MAX_NAME_BYTES.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
