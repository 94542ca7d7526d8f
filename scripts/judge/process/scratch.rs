//! A hidden folder that lasts for at most one run of the tool.
//!
//! A second process, the sweeper, removes it, so that it goes even after Ctrl-C.

use super::executable::own_command;
use crate::support::{files, status::Status};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

/// Starts the tool as the sweeper. The folder follows.
pub const ARGUMENT: &str = "--sweeper";

/// A temporary folder, which is removed when this value is dropped or the tool ends.
pub struct Scratch {
    root: PathBuf,
    sweeper: Child,
}

impl Scratch {
    /// Picks a new folder's name in `parent`, and starts its sweeper.
    pub fn start(parent: &Path) -> Result<Self, String> {
        let root = parent.join(files::hidden_name());
        let sweeper = own_command(ARGUMENT)
            .and_then(|mut command| command.arg(&root).stdout(Stdio::null()).spawn())
            .map_err(|error| format!("cannot start the sweeper: {error}"))?;
        Ok(Self { root, sweeper })
    }

    /// Makes an empty folder inside this one.
    pub fn new_folder(&self) -> Result<PathBuf, String> {
        let folder = self.root.join(files::unique_name());
        files::create_folder(&folder)?;
        Ok(folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // `wait` closes the sweeper's stdin first, which sets it to work.
        let _ = self.sweeper.wait();
    }
}

/// Serves as the sweeper's `main`. It removes `folder` once stdin closes, which happens however the
/// tool ends. It refuses a folder that the tool cannot have named.
pub fn sweep(folder: &Path) -> Status {
    if !files::has_unique_name(folder) {
        return Status::Error;
    }
    let _ = io::copy(&mut io::stdin(), &mut io::sink());

    // Windows keeps a program's file until its launcher has stopped it.
    for _ in 0..100 {
        if std::fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return Status::Success;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Status::Error
}
