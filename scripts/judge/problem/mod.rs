//! A problem: its site, its cases, its limits and the helper programs in its folder.

pub mod build;
pub mod case_file;
pub mod case_store;
pub mod helpers;
pub mod input_kind;
pub mod limits;
pub mod names;
pub mod run_mode;
pub mod scaffold;
pub mod setting_sources;
pub mod settings;
pub mod setup;
pub mod sites;
pub mod source_file;
pub mod test_case;
pub mod typical_case;
pub mod watch;
pub mod workspace;

use input_kind::InputKind;
use sites::Site;
use std::path::PathBuf;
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

    /// Returns the name of the slow but sure solution that gives the expected answers.
    pub fn brute_name(&self) -> String {
        format!("{}_brute", self.name)
    }
}
