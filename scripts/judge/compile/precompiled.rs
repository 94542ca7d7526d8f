//! Precompiles the header that many builds share, such as C++'s `bits/stdc++.h`.
//!
//! Nobody waits for it. A helper process builds it in the background once the tool has ended, and
//! until it is ready, builds do without.

use super::cache::{self, Lock, Slot};
use super::compiler::{Built, Invocation};
use crate::languages::{BuildFile, PrecompiledHeader, Toolchain};
use crate::process::own_command;
use crate::support::{files, hash, status::Status};
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

/// Starts the tool as the helper. The slot's folder, the key, the header's name and text, and the
/// compiler's command line follow.
pub const ARGUMENT: &str = "--prelude";
/// How many precompiled headers are kept. Each may take over 100 MB.
const MAX_KEPT: usize = 4;

/// What the cache holds of a precompiled header.
pub enum Lookup {
    /// The header is built. No one changes or removes it while its slot is held.
    Ready { built: Built, _slot: Slot },
    /// The header is not built, and this command would build it.
    Missing(Box<Command>),
    /// The header is being built at this moment, or the cache cannot be used.
    Unavailable,
}

/// Looks for `header` in the user's cache. `environment` is that of the build which is to use it.
pub fn find(
    header: &PrecompiledHeader,
    toolchain: &Toolchain,
    environment: &[(&'static str, OsString)],
) -> Lookup {
    // All workspaces and terminals share it, so only the variables that lead to headers count.
    let variables = (environment, std::env::var_os("SDKROOT"));
    let key = hash((header.name, &header.text, &header.build, toolchain.identity(), variables));
    let root = files::user_cache().join("preludes").join(format!("{key:016x}"));
    let Ok(slot) = Slot::open(root, Lock::TryShared) else { return Lookup::Unavailable };

    if let Some(built) = slot.cached(key) {
        return Lookup::Ready { built, _slot: slot };
    }
    match helper_command(header, &slot.root, key) {
        Ok(mut command) => {
            command.envs(environment.to_vec());
            Lookup::Missing(Box::new(command))
        }
        Err(_) => Lookup::Unavailable,
    }
}

fn helper_command(header: &PrecompiledHeader, root: &Path, key: u64) -> io::Result<Command> {
    let mut command = own_command(ARGUMENT)?;
    command.arg(root).arg(key.to_string()).arg(header.name).arg(&header.text).args(&header.build);
    command.current_dir(root).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}

/// Serves as the helper's `main`. It takes the arguments that follow `ARGUMENT`.
pub fn build(arguments: &[OsString]) -> Status {
    match build_unless_cached(arguments) {
        Some(_) => Status::Success,
        None => Status::Error,
    }
}

/// Returns `None` on any failure, since the helper has no one to tell the cause.
fn build_unless_cached(arguments: &[OsString]) -> Option<Built> {
    let [root, key, name, text, argv @ ..] = arguments else { return None };
    let key = key.to_str()?.parse().ok()?;
    let slot = Slot::open(root.into(), Lock::TryExclusive).ok()?;
    cache::evict(slot.root.parent()?, MAX_KEPT);
    if let Some(built) = slot.cached(key) {
        return Some(built);
    }

    let invocation = Invocation {
        argv,
        files: &[BuildFile::new(name.to_str()?, text.to_str()?)],
        working_folder: &slot.root,
        environment: &[],
        unlisted_inputs: &[],
    };
    slot.build(key, &invocation).ok()
}
