//! A file that the tool can build: a solution, or a helper such as a checker.

use crate::languages::{self, Lang};
use crate::support::files;
use std::path::{Path, PathBuf};

pub const BRUTE_SUFFIX: &str = "_brute";

#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// What reports call it. In a workspace that is cargo's name for the binary, or else the file's
    /// name. Elsewhere it is the path as given.
    pub name: String,
    pub path: PathBuf,
    pub language: Lang,
}

impl SourceFile {
    /// Returns the source file at a path, or the `main.rs` of a folder. `None` if there is no such
    /// file, or its language is unknown.
    pub fn at(path: &Path) -> Option<Self> {
        let file = if path.is_dir() { path.join("main.rs") } else { path.into() };
        if !file.is_file() {
            return None;
        }
        let language = languages::of(&file)?;
        Some(Self { name: path.to_string_lossy().into_owned(), path: file, language })
    }

    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// Returns where the file's brute lies if the file has no problem: beside it.
    pub fn brute_path(&self) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{BRUTE_SUFFIX}."));
        name.push(self.path.extension().unwrap_or_default());
        self.path.with_file_name(name)
    }

    /// Finds the file whose `brute_path` this is.
    pub fn with_brute_at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (stem, extension) = name.rsplit_once(&format!("{BRUTE_SUFFIX}."))?;
        Self::at(&path.with_file_name(format!("{stem}.{extension}")))
    }
}

/// Returns a file's name less its extension, or its folder's name if the file is just called `main`
/// or `Solution`.
pub fn stem(path: &Path) -> String {
    let path = files::absolute(path);
    let mut stem = path.file_stem().unwrap_or_default();
    let is_generic = stem.eq_ignore_ascii_case("main") || stem.eq_ignore_ascii_case("solution");
    if is_generic
        && let Some(folder) = path.parent()
        && !folder.ends_with("src/bin")
    {
        stem = folder.file_name().unwrap_or(stem);
    }
    stem.to_string_lossy().into_owned()
}
