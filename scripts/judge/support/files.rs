//! Reads and writes users' files, with errors that name them.

use super::text::{MAX_INPUT_BYTES, decode, read_bounded, unmarked};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Every name from `unique_name` starts with this.
const UNIQUE_PREFIX: &str = "pushbox-";

/// Reads a file that a person saved. A byte-order mark is dropped, and UTF-16 becomes UTF-8.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = File::open(path).and_then(|file| read_bounded(file, MAX_INPUT_BYTES));
    bytes.map(unmarked).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Reads all of stdin, as `read` does a file. At a terminal it first says how to end the input.
pub fn read_stdin() -> Result<Vec<u8>, String> {
    if io::stdin().is_terminal() {
        super::terminal::note("Paste the input, then end it with Ctrl-D (Windows: Ctrl-Z, Enter).");
    }
    let bytes = read_bounded(io::stdin(), MAX_INPUT_BYTES);
    bytes.map(unmarked).map_err(|error| format!("cannot read the input: {error}"))
}

pub fn read_text(path: &Path) -> Result<String, String> {
    read(path).map(|bytes| decode(&bytes))
}

/// Lists a folder in order of name. Hidden files, such as editors' locks and macOS's `._` files,
/// are left out.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    visible_entries(folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))
}

fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Writes a file that must not exist yet. It appears whole or not at all.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), String> {
    let staged = StagedFile::write(path, &path.with_file_name(""), contents)?;
    staged.publish()
}

/// Writes a file that may exist already. If that fails, as on a full disk, the old file stays whole.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), String> {
    // A device or a pipe must be written to, not replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, contents).map_err(|error| cannot_write(path, error));
    }

    // If the path is a symbolic link, the link stays and its target is replaced.
    let target = path.canonicalize().unwrap_or(path.into());
    let staged = StagedFile::write(path, &target.with_file_name(""), contents)?;
    if let Ok(old) = target.metadata() {
        fs::set_permissions(&staged.hidden, old.permissions())
            .map_err(|error| cannot_write(path, error))?;
    }
    fs::rename(&staged.hidden, &target).map_err(|error| cannot_write(path, error))
}

/// A file's contents under a hidden name, which goes when this value is dropped.
pub struct StagedFile<'a> {
    path: &'a Path,
    hidden: PathBuf,
}

impl<'a> StagedFile<'a> {
    /// Writes what is meant for `path` in `folder`, which must be on the same file system.
    pub fn write(path: &'a Path, folder: &Path, contents: &[u8]) -> Result<Self, String> {
        let staged = Self { path, hidden: folder.join(hidden_name()) };
        fs::write(&staged.hidden, contents).map_err(|error| cannot_write(path, error))?;
        Ok(staged)
    }

    /// Gives the file its real name, unless that is taken.
    pub fn publish(&self) -> Result<(), String> {
        if fs::hard_link(&self.hidden, self.path).is_ok() {
            return Ok(());
        }
        if self.path.symlink_metadata().is_ok() {
            return Err(format!("{} exists already", self.path.display()));
        }
        // This file system has no links. Unlike a link, renaming would replace a file.
        fs::rename(&self.hidden, self.path).map_err(|error| cannot_write(self.path, error))
    }
}

impl Drop for StagedFile<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.hidden);
    }
}

fn cannot_write(path: &Path, error: io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

pub fn create_folder(path: &Path) -> Result<(), String> {
    fs::create_dir_all(path).map_err(|error| format!("cannot create {}: {error}", path.display()))
}

/// Tells whether both paths lead to one existing file.
pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// Makes up a file name that no other call will return, in this process or another.
pub fn unique_name() -> String {
    format!("{UNIQUE_PREFIX}{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// Makes up such a name that `entries` passes over.
pub fn hidden_name() -> String {
    format!(".{}", unique_name())
}

/// Tells whether the last part of `path` looks like a name from `unique_name` or `hidden_name`.
pub fn has_unique_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim_start_matches('.').starts_with(UNIQUE_PREFIX)
}

/// Returns a file's size and time of last change, or `None` if the file is missing.
pub fn size_and_time(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|file| (file.len(), file.modified().ok()))
}

/// Returns `CARGO_TARGET_DIR` as an absolute path, if the user has set it.
pub fn named_target_folder() -> Option<PathBuf> {
    std::env::var_os("CARGO_TARGET_DIR").map(|folder| absolute(folder.as_ref()))
}

/// Returns the tool's folder among the user's caches.
pub fn user_cache() -> PathBuf {
    for variable in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
        if let Some(folder) = std::env::var_os(variable).map(PathBuf::from)
            && folder.is_absolute()
        {
            return folder.join("pushbox");
        }
    }
    match std::env::home_dir() {
        Some(home) => home.join(".cache").join("pushbox"),
        None => std::env::temp_dir().join("pushbox"),
    }
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into())
}

/// Returns `path` from the current folder, if it lies below that.
pub fn from_here(path: PathBuf) -> PathBuf {
    let Ok(here) = std::env::current_dir() else { return path };
    match path.strip_prefix(here) {
        Ok(below) if below.as_os_str().is_empty() => ".".into(),
        Ok(below) => below.into(),
        Err(_) => path,
    }
}
