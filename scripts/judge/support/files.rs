//! Reads and writes users' files, with errors that name them.

use super::text::{MAX_INPUT_BYTES, decode, read_bounded, unmarked};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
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

/// Writes a file that must not exist yet. If that fails, no part of the file is left behind.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), String> {
    write_new(path, contents).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => format!("{} exists already", path.display()),
        _ => format!("cannot write {}: {error}", path.display()),
    })
}

fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(contents);
    if written.is_err() {
        let _ = fs::remove_file(path);
    }
    written
}

/// Writes a file that may exist already. If that fails, as on a full disk, the old file stays whole.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), String> {
    write_and_rename(path, contents)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn write_and_rename(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A device or a pipe must be written to, not replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, contents);
    }

    // If the path is a symbolic link, the link stays and its target is replaced.
    let target = path.canonicalize().unwrap_or(path.into());
    let temporary = target.with_file_name(format!(".{}", unique_name()));
    write_new(&temporary, contents)?;

    let renamed = rename_keeping_permissions(&temporary, &target);
    if renamed.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    renamed
}

fn rename_keeping_permissions(new: &Path, target: &Path) -> io::Result<()> {
    if let Ok(old) = target.metadata() {
        fs::set_permissions(new, old.permissions())?;
    }
    fs::rename(new, target)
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

/// Tells whether the last part of `path` looks like a name from `unique_name`.
pub fn has_unique_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNIQUE_PREFIX))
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
