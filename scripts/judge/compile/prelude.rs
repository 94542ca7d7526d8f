//! Compiles once what many builds share, such as C++'s headers. Nobody waits for it: it is built by
//! a process that starts as the tool ends, and until it is there, builds do without.

use super::cache::{self, Built, Job, Slot};
use super::environment;
use crate::languages::{Prelude, Toolchain};
use crate::run::own_helper;
use crate::support::{hash, status::Status};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Starts the tool as that process. The slot, the key, a file's name and text, and a command
/// follow.
pub const ARGUMENT: &str = "--prelude";
/// Each may take over 100 MB.
const MOST_KEPT: usize = 4;

/// The prelude if it is ready, with the slot that keeps it so. Otherwise the command that builds
/// it.
pub fn find(
    prelude: &Prelude,
    toolchain: &Toolchain,
    cache: &Path,
) -> Result<(Built, Slot), Option<Box<Command>>> {
    // All workspaces and terminals share it, so only the variables that lead to headers count.
    let variables =
        environment(|name| ["INCLUDE", "CPATH", "SDKROOT"].iter().any(|part| name.contains(part)));
    let key = hash((&prelude.file, &prelude.build, toolchain.identity(), variables));
    let root = cache.join("preludes").join(format!("{key:016x}"));
    let slot = Slot::open(root, |file| file.try_lock_shared().is_ok()).map_err(|_| None)?;
    let Some(built) = slot.last(key) else {
        let mut command = own_helper(ARGUMENT).map_err(|_| None)?;
        command
            .arg(&slot.root)
            .args([&key.to_string(), prelude.file.0, &prelude.file.1])
            .args(&prelude.build);
        command
            .current_dir(&slot.root)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        return Err(Some(command.into()));
    };
    Ok((built, slot))
}

pub fn build(words: &[OsString]) -> Status {
    let attempt = || {
        let [root, key, name, text, words @ ..] = words else { return None };
        let (root, key) = (PathBuf::from(root), key.to_str()?.parse().ok()?);
        let slot = Slot::open(root.clone(), |file| file.try_lock().is_ok()).ok()?;
        cache::evict(root.parent()?, MOST_KEPT);
        let files = &[(name.to_str()?.to_string(), text.to_str()?.into())];
        let job = Job { key, words, files, folder: &root, environment: &[], inputs: &[] };
        slot.last(key).or_else(|| slot.build(&job).ok())
    };
    attempt().map_or(Status::Trouble, |_| Status::Fine)
}
