//! Keeps the last build of each source file, for as long as nothing that went into it changes.

use super::BuildError;
use crate::languages::{INPUTS_FILE, OUT};
use crate::support::{files, hash};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const STAMP_FILE: &str = "stamp";
const WARNINGS_FILE: &str = ".warnings";
const LOCK_FILE: &str = "lock";
/// A compiler that says one of these has failed through no fault of the text.
const MACHINE_FAULTS: [&str; 6] = [
    "No space left",
    "Disk quota",
    "File size limit",
    "File too large",
    "not enough space",
    "Killed signal",
];

/// One run of a compiler.
pub struct Job<'a> {
    /// It stands for all that decides the result, but for the files that the compiler reads.
    pub key: u64,
    pub words: &'a [OsString],
    /// Names and contents. The first is the compiler's stdin too.
    pub files: &'a [(String, Vec<u8>)],
    pub folder: &'a Path,
    pub environment: &'a [(&'static str, OsString)],
    /// Files that go into it, beside those that the compiler lists.
    pub inputs: &'a [PathBuf],
}

pub struct Built {
    /// Holds the job's files and the products.
    pub out: PathBuf,
    pub warnings: String,
    pub inputs: Vec<PathBuf>,
}

/// One file's folder in the cache. Other runs of the tool wait until this value is dropped.
pub struct Slot {
    pub root: PathBuf,
    _lock: File,
}

impl Slot {
    /// `take` locks the slot's file, and tells whether it could.
    pub fn open(root: PathBuf, take: fn(&File) -> bool) -> Result<Self, String> {
        files::create_folder(&root)?;
        let lock = File::create(root.join(LOCK_FILE)).ok().filter(take);
        Ok(Self { _lock: lock.ok_or_else(|| format!("cannot lock {}", root.display()))?, root })
    }

    /// The last build, if it was of that key and still holds.
    pub fn last(&self, key: u64) -> Option<Built> {
        let stamp = fs::read_to_string(self.root.join(STAMP_FILE)).ok()?;
        let mut lines = stamp.lines();
        (lines.next()? == key.to_string()).then_some(())?;
        let (contents, out) = (lines.next()?, self.root.join(lines.next()?));
        let inputs: Vec<PathBuf> = lines.map(Into::into).collect();
        (contents == hash_contents(&inputs, None)?.to_string()).then_some(())?;
        Some(Built { warnings: fs::read_to_string(out.join(WARNINGS_FILE)).ok()?, out, inputs })
    }

    /// Each build has a new folder, so that a compiler that outlives a killed tool spoils no other.
    pub fn build(&self, job: &Job) -> Result<Built, BuildError> {
        let is_earlier = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("pushbox-"))
        };
        let _ = fs::remove_file(self.root.join(STAMP_FILE));
        files::entries(&self.root)?
            .into_iter()
            .filter(is_earlier)
            .for_each(|earlier| drop(fs::remove_dir_all(earlier)));
        let (name, start) = (files::unique_name(), SystemTime::now());
        let out = self.root.join(&name);
        for (name, text) in job.files {
            files::create_folder(&out.join(name).with_file_name(""))?;
            files::create(&out.join(name), text)?;
        }

        let mut command = Command::new(&job.words[0]);
        command.args(job.words[1..].iter().map(|word| fill(word, &out))).current_dir(job.folder);
        command.envs(job.environment.to_vec());
        let output =
            File::open(out.join(&job.files[0].0)).and_then(|text| command.stdin(text).output());
        let output = output.map_err(|error| format!("cannot start {:?}: {error}", job.words[0]))?;
        let words = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.code().is_none()
            || !output.status.success() && MACHINE_FAULTS.iter().any(|sign| words.contains(sign))
        {
            return Err(
                format!("the compiler could not finish ({}):\n{words}", output.status).into()
            );
        } else if !output.status.success() {
            return Err(BuildError::Rejected(words.replace(&*out.to_string_lossy(), OUT)));
        }

        let listed = listed_inputs(&out).into_iter().map(|file| job.folder.join(file));
        let inputs: Vec<_> =
            listed.filter(|file| !file.starts_with(&out)).chain(job.inputs.to_vec()).collect();
        if let Some(contents) = hash_contents(&inputs, Some(start)) {
            let paths: String = inputs.iter().map(|path| format!("{}\n", path.display())).collect();
            files::create(&out.join(WARNINGS_FILE), words.as_bytes())?;
            let stamp = format!("{}\n{contents}\n{name}\n{paths}", job.key);
            files::replace(&self.root.join(STAMP_FILE), stamp.as_bytes())?;
        }
        Ok(Built { out, warnings: words, inputs })
    }
}

/// Removes the slots of a folder that have gone longest unused, beyond the `most` that may stay.
pub fn evict(folder: &Path, most: usize) {
    let last_use =
        |slot: PathBuf| Some((slot.join(LOCK_FILE).metadata().ok()?.modified().ok()?, slot));
    let mut slots: Vec<_> =
        files::entries(folder).unwrap_or_default().into_iter().filter_map(last_use).collect();
    slots.sort();
    for (_, root) in slots.into_iter().rev().skip(most) {
        if let Ok(slot) = Slot::open(root, |file| file.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(&slot.root);
        }
    }
}

/// The word with a folder in the place of `OUT`.
pub fn fill(word: &OsStr, out: &Path) -> OsString {
    match word.to_str().and_then(|word| word.split_once(OUT)) {
        Some((before, after)) => {
            [before.as_ref(), out.as_os_str(), after.as_ref()].into_iter().collect()
        }
        None => word.into(),
    }
}

/// `None` if one is missing, or has changed since a compiler started and may not be what that read.
fn hash_contents(inputs: &[PathBuf], start: Option<SystemTime>) -> Option<u64> {
    let content = |input: &PathBuf| {
        let is_settled = start.is_none_or(|start| {
            input.metadata().and_then(|file| file.modified()).is_ok_and(|time| time <= start)
        });
        fs::read(input).ok().filter(|_| is_settled).map(hash)
    };
    inputs.iter().map(content).collect::<Option<Vec<_>>>().map(hash)
}

/// The modules and headers that the compiler read, from the rule for `make` that it wrote.
fn listed_inputs(out: &Path) -> Vec<String> {
    let rules = fs::read_to_string(out.join(INPUTS_FILE)).unwrap_or_default();
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let (_, files) =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    files.split_whitespace().map(|file| file.replace('\0', " ")).collect()
}

#[test]
fn the_slots_that_were_used_last_are_kept() {
    let folder = std::env::temp_dir().join(files::unique_name());
    for (name, age) in [("old", 30), ("new", 10), ("middle", 20)] {
        let slot = Slot::open(folder.join(name), |_| true).unwrap();
        slot._lock.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
    }
    evict(&folder, 2);
    assert_eq!(files::entries(&folder).unwrap(), [folder.join("middle"), folder.join("new")]);
    fs::remove_dir_all(folder).unwrap();
}
