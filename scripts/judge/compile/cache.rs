//! Keeps the last build of each source file, for as long as nothing that went into it changes.
//!
//! A build is reused if four things hold. Its *key* must be the same: the caller makes that from
//! all that it knows beforehand, such as the source and the flags. Its *inputs*, the files that the
//! compiler turned out to read, must have the same contents. No file may have come or gone at one
//! of its *candidates*, the paths at which the compiler may have sought a header. And what was
//! built must be as the compiler left it.

use super::compiler::{BuildError, Built, Invocation};
use crate::support::{files, hash};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Describes a slot's build. It has one line each for the key, the files' hash and the name of the
/// output folder. Then come the inputs, an empty line and the candidates, with a path a line.
const STAMP_FILE: &str = "stamp";
const WARNINGS_FILE: &str = ".warnings";
/// This file is locked while a slot is in use. Its time of last change tells when that last was.
const LOCK_FILE: &str = "lock";
/// This covers a program, and spares each build the reading of a whole precompiled header.
const MAX_HASHED_BYTES: u64 = 8 << 20;

/// A folder of the cache, which holds one build. It is locked until this value is dropped.
pub struct Slot {
    pub root: PathBuf,
    _lock: File,
}

/// How to lock a slot against other runs of the tool.
#[derive(Clone, Copy)]
pub enum Lock {
    /// Waits until no one else uses the slot.
    Exclusive,
    /// Fails if anyone else uses the slot.
    TryExclusive,
    /// Lets others read the slot too, and fails if someone may be changing it.
    TryShared,
}

impl Slot {
    /// Locks the slot in the folder `root`, which is made if need be.
    pub fn open(root: PathBuf, lock: Lock) -> Result<Self, String> {
        files::create_folder(&root)?;
        if let Ok(file) = File::create(root.join(LOCK_FILE)) {
            let is_locked = match lock {
                Lock::Exclusive => file.lock().is_ok(),
                Lock::TryExclusive => file.try_lock().is_ok(),
                Lock::TryShared => file.try_lock_shared().is_ok(),
            };
            if is_locked {
                return Ok(Self { root, _lock: file });
            }
        }
        Err(format!("cannot lock {}", root.display()))
    }

    /// Returns the cached build, if it was made with `key` and its files have not changed since.
    pub fn cached(&self, key: u64) -> Option<Built> {
        let stamp = fs::read_to_string(self.root.join(STAMP_FILE)).ok()?;
        let mut lines = stamp.lines();
        let saved_key = lines.next()?;
        let saved_hash = lines.next()?;
        let out = self.root.join(lines.next()?);
        let inputs: Vec<PathBuf> =
            lines.by_ref().take_while(|line| !line.is_empty()).map(PathBuf::from).collect();
        let candidates: Vec<PathBuf> = lines.map(PathBuf::from).collect();

        if saved_key != key.to_string()
            || saved_hash != hash_files(&out, &inputs, &candidates)?.to_string()
        {
            return None;
        }
        let warnings = fs::read_to_string(out.join(WARNINGS_FILE)).ok()?;
        Some(Built { out, warnings, inputs })
    }

    /// Runs `invocation`, and keeps its result under `key` in place of the slot's last build.
    pub fn build(&self, key: u64, invocation: &Invocation) -> Result<Built, BuildError> {
        self.clear()?;

        // Each build has a new folder, so that a compiler that outlives a killed tool spoils none.
        let out_name = files::unique_name();
        let start = SystemTime::now();
        let built = invocation.run(self.root.join(&out_name))?;

        // A file that was saved during the build may not be what the compiler saw.
        let candidates = invocation.header_candidates(&built);
        if let Some(files_hash) = hash_files(&built.out, &built.inputs, &candidates)
            && !built.inputs.iter().chain(&candidates).any(|path| is_saved_after(path, start))
        {
            let inputs = path_lines(&built.inputs);
            let candidates = path_lines(&candidates);
            let stamp = format!("{key}\n{files_hash}\n{out_name}\n{inputs}\n{candidates}");
            files::create(&built.out.join(WARNINGS_FILE), built.warnings.as_bytes())?;
            files::replace(&self.root.join(STAMP_FILE), stamp.as_bytes())?;
        }
        Ok(built)
    }

    /// Removes the stamp, and the output folders of earlier builds.
    fn clear(&self) -> Result<(), String> {
        let _ = fs::remove_file(self.root.join(STAMP_FILE));
        for entry in files::entries(&self.root)? {
            if files::has_unique_name(&entry) {
                let _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

/// Removes the slots in `folder`, except the `max_kept` that were used last and any still in use.
pub fn evict(folder: &Path, max_kept: usize) {
    let mut slots = Vec::new();
    for root in files::entries(folder).unwrap_or_default() {
        if let Some(last_use) = modified(&root.join(LOCK_FILE)) {
            slots.push((last_use, root));
        }
    }
    slots.sort();

    for (_, root) in slots.into_iter().rev().skip(max_kept) {
        if let Ok(slot) = Slot::open(root, Lock::TryExclusive) {
            let _ = fs::remove_dir_all(&slot.root);
        }
    }
}

/// Hashes the files that were built in `out`, the contents of the inputs, and which of the
/// candidates exist. Returns `None` if a file cannot be read.
fn hash_files(out: &Path, inputs: &[PathBuf], candidates: &[PathBuf]) -> Option<u64> {
    let mut contents = Vec::new();
    for output in files::entries(out).ok()?.iter().filter(|path| path.is_file()) {
        contents.push(hash_output(output).ok()?);
    }
    for input in inputs {
        contents.push(hash(fs::read(input).ok()?));
    }
    let existing: Vec<_> = candidates.iter().filter(|path| path.is_file()).collect();
    Some(hash((contents, existing)))
}

fn hash_output(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    let mut start = Vec::new();
    File::open(path)?.take(MAX_HASHED_BYTES).read_to_end(&mut start)?;
    let permissions = format!("{:?}", metadata.permissions());
    Ok(hash((path.file_name(), metadata.len(), permissions, start)))
}

fn path_lines(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("{}\n", path.display())).collect()
}

fn is_saved_after(path: &Path, moment: SystemTime) -> bool {
    path.is_file() && modified(path).is_none_or(|time| time > moment)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

#[test]
fn the_slots_that_were_used_last_are_kept() {
    let folder = std::env::temp_dir().join(files::unique_name());
    for (name, age) in [("old", 30), ("new", 10), ("middle", 20)] {
        let slot = Slot::open(folder.join(name), Lock::Exclusive).unwrap();
        slot._lock.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
    }
    evict(&folder, 2);
    assert_eq!(files::entries(&folder).unwrap(), [folder.join("middle"), folder.join("new")]);
    fs::remove_dir_all(folder).unwrap();
}
