//! A problem: its site, its cases, its limits and the helper programs in its folder.

pub mod build;
pub mod case_file;
pub mod helpers;
pub mod input_kind;
pub mod limit_policy;
pub mod names;
pub mod run_mode;
pub mod scaffold;
pub mod settings;
pub mod setup;
pub mod sites;
pub mod source_file;
pub mod test_case;
pub mod typical_case;
pub mod watch;
pub mod workspace;

use case_file::CaseFile;
use input_kind::InputKind;
use sites::Site;
use std::path::{Path, PathBuf};
use workspace::Workspace;

/// Which problem is meant, and what follows from its name.
pub struct Problem {
    pub name: String,
    pub site: &'static Site,
    pub input_kind: InputKind,
    /// Its folder in `testcases`. A file that brings its own cases needs none.
    pub folder: Option<PathBuf>,
}

impl Problem {
    /// Looks a problem up by its exact name. A name with no folder still tells the site.
    pub fn named(workspace: &Workspace, name: &str) -> Self {
        let mut folder = None;
        if workspace.has_problem(name) {
            folder = Some(workspace.problem_folder(name));
        }
        Self { name: name.into(), site: Site::of(name), input_kind: InputKind::of(name), folder }
    }

    /// Lists all cases in the problem's folder.
    pub fn cases(&self) -> Result<Vec<CaseFile>, String> {
        match &self.folder {
            Some(folder) => CaseFile::find(folder),
            None => Err(format!(
                "{} has no cases: give --cases, or name its workspace in PUSHBOX_WORKSPACE",
                self.name
            )),
        }
    }

    /// Finds the cases at a path, or if there is no such path, its own whose names start so.
    pub fn cases_at(&self, choice: &Path) -> Result<Vec<CaseFile>, String> {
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

    /// Returns the name of the slow but sure solution that gives the expected answers.
    pub fn brute_name(&self) -> String {
        self.name.clone() + source_file::BRUTE_SUFFIX
    }
}
