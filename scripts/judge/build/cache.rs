//! Keeps the last build of each source file, for as long as nothing that went into it changes.

use crate::files;
use crate::terminal::progress;
use crate::workspace::Workspace;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// One build's folder. Other runs of the tool wait until this value is dropped.
pub struct Slot {
    pub root: PathBuf,
    /// The texts that the compiler gets, and its products.
    pub out: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn lock(workspace: &Workspace, key: impl Hash) -> Result<Self, String> {
        let root = workspace.builds_folder().join(format!("{:016x}", hash(key)));
        files::create_folder(&root)?;
        let lock = File::create(root.join("lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(|error| format!("cannot lock {}: {error}", root.display()))?;
        Ok(Self { out: root.join("out"), root, _lock })
    }

    /// Runs the compiler on `texts`, the first of which is also its stdin, unless the last build
    /// still holds. Gives the compiler's warnings, or why it failed.
    pub fn refresh(
        &self,
        mut command: Command,
        texts: &[(String, Vec<u8>)],
        libraries: &[PathBuf],
        name: &str,
    ) -> Result<String, String> {
        let (stamp_file, warnings_file) = (self.root.join("stamp"), self.root.join("warnings"));
        let folder = command.get_current_dir().unwrap_or(&self.root).to_path_buf();
        let (recipe, start) = (hash((format!("{command:?}"), texts)), SystemTime::now());
        let stamp = || {
            let included = included_files(&self.out).into_iter().map(|file| folder.join(file));
            let mut contents = Vec::new();
            for input in
                included.filter(|file| !file.starts_with(&self.out)).chain(libraries.to_vec())
            {
                // A file that changed meanwhile may not be what the compiler read.
                let is_settled = input.metadata().ok()?.modified().ok()? <= start;
                contents.push(hash(fs::read(input).ok().filter(|_| is_settled)?));
            }
            Some(hash((recipe, contents)).to_string())
        };
        if fs::read_to_string(&stamp_file).is_ok_and(|last| stamp() == Some(last))
            && let Ok(warnings) = fs::read_to_string(&warnings_file)
        {
            return Ok(warnings);
        }

        progress(&format!("building {name}"));
        let _ = (fs::remove_file(&stamp_file), fs::remove_dir_all(&self.out));
        files::create_folder(&self.out)?;
        for (name, text) in texts {
            files::create(&self.out.join(name), text)?;
        }
        let output =
            File::open(self.out.join(&texts[0].0)).and_then(|text| command.stdin(text).output());
        let output =
            output.map_err(|e| format!("cannot start {:?}: {e}", command.get_program()))?;
        let words = String::from_utf8_lossy(&output.stderr).into_owned();
        if !output.status.success() {
            return Err(words);
        }
        if let Some(stamp) = stamp() {
            files::replace(&warnings_file, words.as_bytes())?;
            files::replace(&stamp_file, stamp.as_bytes())?;
        }
        Ok(words)
    }

    pub fn copy_products(&self, to: &Path) -> Result<(), String> {
        for product in files::entries(&self.out)?.iter().filter(|product| product.is_file()) {
            let copy = to.join(product.file_name().unwrap_or_default());
            fs::copy(product, copy)
                .map_err(|e| format!("cannot copy {}: {e}", product.display()))?;
        }
        Ok(())
    }
}

/// The modules and headers that the compiler read, from the rule for `make` that it wrote.
fn included_files(out: &Path) -> Vec<String> {
    let rules = fs::read_to_string(out.join("solution.d")).unwrap_or_default();
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let (_, files) =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    files.split_whitespace().map(|file| file.replace('\0', " ")).collect()
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
