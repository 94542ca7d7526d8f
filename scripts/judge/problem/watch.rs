//! Waits for a change in the files that a verdict depends on, for `--watch`.

use super::setup::Setup;
use super::source_file::SourceFile;
use super::workspace::Workspace;
use crate::languages::Inlining;
use crate::languages::source::Source;
use crate::support::{files, hash};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(100);
/// After each pause, so many of the problem's files are looked at, in turn. Looking at thousands of
/// cases each time would keep a processor busy.
const FILES_A_PAUSE: usize = 400;

/// The files and folders that are being watched.
#[derive(Default)]
pub struct WatchList {
    /// What the user edits. These are looked at after every pause.
    sources: Vec<Watched>,
    /// Cases, limits and helpers.
    others: Vec<Watched>,
}

struct Watched {
    path: PathBuf,
    /// The state in which it was last seen.
    state: u64,
}

impl WatchList {
    /// Watches for a solution that is added to the workspace, or taken from it.
    pub fn add_new_solutions(&mut self, workspace: &Workspace) {
        self.others.push(Watched::new(workspace.solutions_folder()));
    }

    /// Watches a problem's cases, limits and helpers, and its folders for new ones.
    pub fn add_problem(&mut self, setup: &Setup) {
        let paths: BTreeSet<PathBuf> = setup.files().into_iter().collect();
        self.others.extend(paths.into_iter().map(Watched::new));
    }

    /// Watches a source file, and those that it includes.
    pub fn add_solution(&mut self, workspace: &Workspace, file: &SourceFile) {
        let package = workspace.builder.package.as_ref();
        let mut inlining = Inlining { package, ..Inlining::default() };
        if let Ok(source) = Source::read(&file.path, file.language) {
            // Inlining adds the included files to the list, even if it then fails.
            let _ = file.language.inline(&source, &file.path, &mut inlining);
        }
        self.sources.push(Watched::new(file.path.clone()));
        self.sources.extend(inlining.files.into_iter().map(Watched::new));
    }

    /// Returns once something has changed and then settled, since an editor may save in several
    /// steps.
    pub fn wait_for_change(&mut self) {
        let mut start = 0;
        loop {
            let end = self.others.len().min(start + FILES_A_PAUSE);
            if refresh(&mut self.sources) + refresh(&mut self.others[start..end]) > 0 {
                break;
            }
            start = if end == self.others.len() { 0 } else { end };
            std::thread::sleep(PAUSE);
        }
        loop {
            std::thread::sleep(PAUSE);
            if refresh(&mut self.sources) + refresh(&mut self.others) == 0 {
                return;
            }
        }
    }
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        Self { state: state(&path), path }
    }
}

/// Looks at the paths again, and counts those that differ from when they were last seen.
fn refresh(watched: &mut [Watched]) -> usize {
    let mut changes = 0;
    for Watched { path, state: seen } in watched {
        let now = state(path);
        changes += usize::from(now != *seen);
        *seen = now;
    }
    changes
}

/// Returns a number that changes when a file does, or when a folder's list of entries does. A
/// folder's own time would also change with an editor's hidden files.
fn state(path: &Path) -> u64 {
    if path.is_dir() { hash(files::entries(path).ok()) } else { hash(files::size_and_time(path)) }
}
