//! A folder for one run of the tool. A second process removes it, and so does after Ctrl-C too.

use super::own_helper;
use crate::support::{files, status::Status};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

/// Starts the tool as the sweeper. The folder follows.
pub const ARGUMENT: &str = "--sweeper";

pub struct Scratch {
    root: PathBuf,
    sweeper: Child,
}

impl Scratch {
    pub fn start(parent: &Path) -> Result<Self, String> {
        let root = parent.join(files::unique_name());
        let sweeper =
            own_helper(ARGUMENT).and_then(|mut tool| tool.arg(&root).stdout(Stdio::null()).spawn());
        Ok(Self { root, sweeper: sweeper.map_err(|e| format!("cannot start the sweeper: {e}"))? })
    }

    pub fn new_folder(&self) -> Result<PathBuf, String> {
        let folder = self.root.join(files::unique_name());
        files::create_folder(&folder).map(|()| folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.sweeper.wait(); // This closes the sweeper's input first.
    }
}

/// Waits for stdin to close, which it does however the tool ends.
pub fn sweep(folder: &Path) -> Status {
    if !folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("pushbox-")) {
        return Status::Trouble;
    }
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // Windows keeps a program's file until its launcher has stopped it.
    for _ in 0..100 {
        if std::fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return Status::Fine;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Status::Trouble
}
