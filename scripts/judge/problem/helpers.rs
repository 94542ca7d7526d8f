//! Finds the programs that help to judge a problem, such as its checker and its generator.

use super::case_file::CaseFile;
use super::source_file::SourceFile;
use crate::languages;
use crate::support::files;
use std::path::{Path, PathBuf};

/// A helper's file has one of these names before its extension.
pub const STEMS: [&str; 3] = ["checker", "gen", "interactor"];
const DATA_EXTENSIONS: [&str; 5] = ["in", "out", "ans", "txt", "md"];

/// The places in which a problem's helper programs may lie.
pub struct Helpers {
    /// The folders of the `--cases`, and then the problem's own. The first that has a helper wins.
    pub folders: Vec<PathBuf>,
    /// The value of `--checker`.
    checker: Option<SourceFile>,
}

impl Helpers {
    pub fn new(
        chosen_cases: &[PathBuf],
        problem_folder: Option<&Path>,
        checker: Option<SourceFile>,
    ) -> Self {
        let mut folders: Vec<PathBuf> =
            chosen_cases.iter().filter_map(|path| CaseFile::home_of(path)).collect();
        folders.extend(problem_folder.map(Path::to_path_buf));
        Self { folders, checker }
    }

    pub fn checker(&self) -> Result<Option<SourceFile>, String> {
        match &self.checker {
            Some(given) => Ok(Some(given.clone())),
            None => self.find("checker"),
        }
    }

    pub fn generator(&self) -> Result<Option<SourceFile>, String> {
        self.find("gen")
    }

    pub fn interactor(&self) -> Result<Option<SourceFile>, String> {
        self.find("interactor")
    }

    /// Finds the source file with that stem, in any language. A program that the tool cannot build
    /// is an error, since to judge without it would give false verdicts.
    pub fn find(&self, stem: &str) -> Result<Option<SourceFile>, String> {
        for folder in &self.folders {
            let paths = files_named(folder, stem)?;
            let mut sources = paths.iter().filter_map(|path| SourceFile::at(path));
            match (sources.next(), sources.next()) {
                (Some(one), Some(other)) => {
                    return Err(format!("keep {} or {}, not both", one.name, other.name));
                }
                (Some(only), None) => return Ok(Some(only)),
                (None, _) => {}
            }
            if let Some(other) = paths.iter().find(|path| path.is_file()) {
                let endings = languages::extensions();
                return Err(format!(
                    "cannot build {}: it must be a {endings} file",
                    other.display()
                ));
            }
        }
        Ok(None)
    }
}

/// Lists a folder's files with that stem, less those that hold a case or notes.
fn files_named(folder: &Path, stem: &str) -> Result<Vec<PathBuf>, String> {
    let mut paths = files::entries(folder)?;
    paths.retain(|path| path.file_stem().is_some_and(|own| own == stem));
    paths
        .retain(|path| !DATA_EXTENSIONS.iter().any(|data| path.extension() == Some(data.as_ref())));
    Ok(paths)
}
