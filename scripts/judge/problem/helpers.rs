//! Finds the programs that help to judge a problem, such as its checker and its generator.

use super::case_file::CaseFile;
use super::source_file::SourceFile;
use crate::support::files;
use std::path::{Path, PathBuf};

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

    /// Finds the source file with that stem, in any language.
    fn find(&self, stem: &str) -> Result<Option<SourceFile>, String> {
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
        }
        Ok(None)
    }

    /// Finds a file with that stem, even one that the tool cannot build.
    pub fn any_file_named(&self, stem: &str) -> Result<Option<PathBuf>, String> {
        for folder in &self.folders {
            if let Some(path) = files_named(folder, stem)?.into_iter().next() {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

/// Lists a folder's files with that stem, whatever their extension, less those of a case.
fn files_named(folder: &Path, stem: &str) -> Result<Vec<PathBuf>, String> {
    let mut paths = files::entries(folder)?;
    paths.retain(|path| path.file_stem().is_some_and(|own| own == stem));
    paths.retain(|path| path.extension().is_none_or(|end| end != "in" && end != "out"));
    Ok(paths)
}
