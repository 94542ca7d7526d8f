//! Reads and writes users' files, with errors that name them.

use super::text::{MAX_INPUT_BYTES, decode, read_bounded, unmarked};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// As people save a file, less a byte-order mark, and with UTF-16 as UTF-8.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = File::open(path).and_then(|file| read_bounded(file, MAX_INPUT_BYTES));
    bytes.map(unmarked).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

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

/// What a folder holds, less hidden files such as editors' locks and macOS's `._` twins.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|e| format!("cannot read {}: {e}", folder.display()))?;
    let visible = entries.iter().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// Writes a file that must not exist yet, and leaves no part of one behind.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), String> {
    write_new(path, contents).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => format!("{} exists already", path.display()),
        _ => format!("cannot write {}: {error}", path.display()),
    })
}

fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(contents).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes beside an earlier file and then renames, so that a full disk leaves that file whole.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), String> {
    let write = || {
        let earlier = fs::metadata(path).ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return fs::write(path, contents); // A device or a pipe.
        }
        let real = path.canonicalize().unwrap_or(path.into());
        let beside = real.with_file_name(format!(".{}", unique_name()));
        write_new(&beside, contents)?;
        let kept = earlier.map_or(Ok(()), |file| fs::set_permissions(&beside, file.permissions()));
        kept.and_then(|()| fs::rename(&beside, real))
            .inspect_err(|_| drop(fs::remove_file(&beside)))
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))
}

pub fn create_folder(path: &Path) -> Result<(), String> {
    fs::create_dir_all(path).map_err(|e| format!("cannot create {}: {e}", path.display()))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// A file name that no other run will pick.
pub fn unique_name() -> String {
    format!("pushbox-{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// Changes when the file does. `None` if it is missing.
pub fn size_and_time(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|file| (file.len(), file.modified().ok()))
}

/// The folder that the user has named for cargo's builds, in a form that holds from any folder.
pub fn named_target_folder() -> Option<PathBuf> {
    std::env::var_os("CARGO_TARGET_DIR").map(|folder| absolute(folder.as_ref()))
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into())
}
