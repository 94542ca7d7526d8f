//! The rule for an output file that the user names: the tool replaces only what it wrote itself,
//! and nobody has changed since.
//!
//! The proof is a checksum. The text to submit must stay as it was checked, so its checksum is kept
//! in the user's cache. A picture travels with its repository, so it also ends with its own.

use super::files;
use std::fs;
use std::path::{Path, PathBuf};

/// Fails if `write` would refuse the path. A command asks before it starts on long work.
pub fn ensure_writable(path: &Path) -> Result<(), String> {
    let name = path.display();
    if path.is_dir() {
        return Err(format!("cannot write {name}: it is a folder"));
    }
    if files::absolute(path).parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(format!("cannot write {name}: its folder does not exist"));
    }

    let is_free = path.symlink_metadata().is_err();
    let is_device = path.exists() && !path.is_file();
    if is_free || is_device || files::read(path).is_ok_and(|old| is_replaceable(path, &old)) {
        return Ok(());
    }
    Err(format!(
        "{name} is kept, since the judge did not write it, or it has been changed since:\n\
         remove it, or write somewhere else"
    ))
}

/// Writes a file, whole or not at all, unless that would lose anything of the user's.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), String> {
    ensure_writable(path)?;
    files::replace(path, contents)?;

    // Without a record, the next write is only refused.
    let record = record_of(path);
    let _ = files::create_folder(&record.with_file_name(""));
    let _ = files::replace(&record, checksum(contents).as_bytes());
    Ok(())
}

/// Writes an SVG picture that any copy of the tool may draw again.
pub fn write_picture(path: &Path, svg: &str) -> Result<(), String> {
    write(path, format!("{svg}{}\n", signature(svg.as_bytes())).as_bytes())
}

/// Tells whether a file is as the tool wrote it. An empty one, as `mktemp` makes, has nothing to lose.
fn is_replaceable(path: &Path, contents: &[u8]) -> bool {
    contents.is_empty()
        || is_signed(contents)
        || fs::read_to_string(record_of(path)).is_ok_and(|saved| saved == checksum(contents))
}

/// Returns the file of the cache that holds the checksum of what was last written to `path`.
fn record_of(path: &Path) -> PathBuf {
    let real = path.canonicalize().unwrap_or(path.into());
    files::user_cache().join("written").join(checksum(real.as_os_str().as_encoded_bytes()))
}

fn signature(svg: &[u8]) -> String {
    format!("<!-- Drawn by pushbox, checksum {} -->", checksum(svg))
}

/// Tells whether a file's last line is the signature of all above it.
fn is_signed(contents: &[u8]) -> bool {
    let contents = contents.trim_ascii_end();
    let Some(end) = contents.iter().rposition(|&byte| byte == b'\n') else { return false };
    let (svg, last_line) = contents.split_at(end + 1);
    last_line == signature(svg).as_bytes()
}

/// Computes FNV-1a, which unlike std's hash is the same in every version of Rust. It leaves out the
/// carriage returns that git may add on Windows.
fn checksum(bytes: &[u8]) -> String {
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes.iter().filter(|&&byte| byte != b'\r') {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{sum:016x}")
}
