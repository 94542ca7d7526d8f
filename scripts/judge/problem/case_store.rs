//! Which stored cases a command works on.

use super::Problem;
use super::case_file::CaseFile;
use crate::support::cli::name_option;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A problem's own cases, and those that `--cases` chose in their place.
pub struct CaseStore {
    problem_name: String,
    folder: Option<PathBuf>,
    /// The values of `--cases`: paths, or the starts of the names of the problem's own cases.
    pub chosen: Vec<PathBuf>,
}

impl CaseStore {
    pub fn new(problem: &Problem, chosen: Vec<PathBuf>) -> Self {
        Self { problem_name: problem.name.clone(), folder: problem.folder.clone(), chosen }
    }

    /// Lists all cases in the problem's folder.
    pub fn own(&self) -> Result<Vec<CaseFile>, String> {
        match &self.folder {
            Some(folder) => CaseFile::find(folder),
            None => Err(format!(
                "{} has no cases: give --cases, or name its workspace in PUSHBOX_WORKSPACE",
                self.problem_name
            )),
        }
    }

    /// Lists the chosen cases, each once, or the problem's own if none were chosen.
    pub fn selected(&self) -> Result<Vec<CaseFile>, String> {
        if self.chosen.is_empty() {
            return self.own();
        }

        let mut cases: Vec<CaseFile> = Vec::new();
        for choice in &self.chosen {
            let earlier: HashSet<PathBuf> = cases.iter().map(|case| case.input.clone()).collect();
            let found = self.find(choice).map_err(name_option("--cases"))?;
            cases.extend(found.into_iter().filter(|case| !earlier.contains(&case.input)));
        }
        Ok(cases)
    }

    /// Returns the first case of `--cases`, if that was given and has any.
    pub fn first_chosen(&self) -> Option<CaseFile> {
        self.find(self.chosen.first()?).ok()?.into_iter().next()
    }

    /// Finds what one value of `--cases` stands for. A path that exists wins over a case's name.
    fn find(&self, choice: &Path) -> Result<Vec<CaseFile>, String> {
        if let Some(folder) = &self.folder
            && !choice.exists()
        {
            let by_name = CaseFile::starting_with(folder, choice);
            if !by_name.is_empty() {
                return Ok(by_name);
            }
        }
        CaseFile::find(choice)
    }
}
