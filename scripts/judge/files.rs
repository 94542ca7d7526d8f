//! Reads and writes users' files, with errors that name them.

use crate::grids::text::{MAX_INPUT_BYTES, decode};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = File::open(path).and_then(read_bounded);
    bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))
}

pub fn read_stdin() -> Result<Vec<u8>, String> {
    if io::stdin().is_terminal() {
        crate::terminal::note("Paste the input, then end it with Ctrl-D (Windows: Ctrl-Z, Enter).");
    }
    read_bounded(io::stdin()).map_err(|error| format!("cannot read the input: {error}"))
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT_BYTES {
        return Err(io::Error::other("it is over the limit of 256 MiB"));
    }
    Ok(bytes)
}

/// A file as people save it: UTF-8, UTF-16 or else Latin-1, with any line ends.
pub fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read(path)?;
    let text = decode(bytes.clone());
    Ok(if text.contains('\u{fffd}') { decode(lossless_text(&bytes).into_bytes()) } else { text })
}

/// UTF-8, or else Latin-1. Lossy decoding would make different bytes compare equal.
pub fn lossless_text(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Into::into)
}

/// Writes a file that must not exist yet, and leaves no part of one behind.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), String> {
    let written = File::create_new(path)
        .and_then(|mut file| file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path))));
    written.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => format!("{} exists already", path.display()),
        _ => format!("cannot write {}: {error}", path.display()),
    })
}

pub fn create_folder(path: &Path) -> Result<(), String> {
    fs::create_dir_all(path).map_err(|e| format!("cannot create {}: {e}", path.display()))
}

/// Writes a product, over an earlier one if need be, but never over one of its `sources`.
pub fn write_product(
    path: &Path,
    contents: &str,
    sources: &[impl AsRef<Path>],
) -> Result<(), String> {
    if let Ok(real) = path.canonicalize()
        && sources
            .iter()
            .any(|source| source.as_ref().canonicalize().is_ok_and(|s| real.starts_with(s)))
    {
        return Err(format!("{} is a source file: write somewhere else", path.display()));
    }
    fs::write(path, contents).map_err(|e| format!("cannot write {}: {e}", path.display()))
}

/// A name in the temporary folder that no other run will pick.
pub fn scratch_path() -> PathBuf {
    let random = RandomState::new().hash_one(std::process::id());
    std::env::temp_dir().join(format!("pushbox-{random:016x}"))
}
