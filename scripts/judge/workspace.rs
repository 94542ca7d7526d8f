//! Finds the workspace, its problems and its binaries.

use crate::escape::shell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// The folders of `testcases`, sorted.
    pub problems: Vec<String>,
    /// The programs of `src/bin`, sorted.
    pub binaries: Vec<String>,
}

impl Workspace {
    /// The one that `PUSHBOX_WORKSPACE` names, or else the nearest at or above the current folder.
    pub fn find() -> Result<Self, String> {
        let start = std::env::var_os("PUSHBOX_WORKSPACE").unwrap_or(".".into());
        let start = std::path::absolute(start).map_err(|e| format!("no current folder: {e}"))?;
        let is_root =
            |path: &&Path| path.join("Cargo.toml").is_file() && path.join("testcases").is_dir();
        let root = start.ancestors().find(is_root).ok_or_else(|| {
            format!(
                "this command needs a workspace (a folder with Cargo.toml and testcases), \
                 and there is none at or above {}",
                start.display()
            )
        })?;

        let names = |folder: &str, name_of: fn(&Path) -> Option<&OsStr>| {
            let paths = entries(&root.join(folder))?;
            let names = paths.iter().filter_map(|path| Some(name_of(path)?.to_str()?.to_string()));
            let mut names: Vec<_> = names.collect();
            names.sort();
            Ok::<_, String>(names)
        };
        Ok(Self {
            root: root.to_path_buf(),
            problems: names("testcases", |path| path.file_name().filter(|_| path.is_dir()))?,
            binaries: names("src/bin", |path| {
                let is_file = path.extension().is_some_and(|extension| extension == "rs");
                path.file_stem().filter(|_| is_file || path.join("main.rs").is_file())
            })?,
        })
    }

    pub fn binary(&self, name: &OsStr) -> Result<&str, String> {
        choose("binary", name, &self.binaries)
    }

    pub fn problem(&self, name: &OsStr) -> Result<&str, String> {
        choose("problem", name, &self.problems)
    }

    /// The problem whose name is the longest prefix of `name`. A prefix may not split a number:
    /// `abc10` does not belong to `abc1`.
    pub fn problem_of(&self, name: &str) -> Result<&str, String> {
        let is_digit = |c: char| c.is_ascii_digit();
        let owns = |problem: &&String| {
            let rest = name.strip_prefix(problem.as_str());
            rest.is_some_and(|rest| !(problem.ends_with(is_digit) && rest.starts_with(is_digit)))
        };
        let problem = self.problems.iter().filter(owns).max_by_key(|problem| problem.len());
        problem.map(String::as_str).ok_or_else(|| {
            format!("{name} has no problem: no folder of testcases is a prefix of its name")
        })
    }

    pub fn binaries_of(&self, problem: &str) -> Vec<&str> {
        let binaries = self.binaries.iter().map(String::as_str);
        binaries.filter(|binary| self.problem_of(binary) == Ok(problem)).collect()
    }

    pub fn cases_folder(&self, problem: &str) -> PathBuf {
        short_path(self.root.join("testcases").join(problem))
    }

    pub fn source(&self, binary: &str, extension: &str) -> PathBuf {
        let folder = short_path(self.root.join("src/bin"));
        let in_folder = folder.join(binary).join(format!("main.{extension}"));
        if in_folder.is_file() { in_folder } else { folder.join(format!("{binary}.{extension}")) }
    }

    /// How to start this tool again from the current folder, for commands that it suggests.
    pub fn judge_command(&self) -> String {
        let tool = shell(std::env::args_os().next().unwrap_or("judge".into()));
        if !std::env::current_dir().is_ok_and(|here| here.starts_with(&self.root)) {
            format!("PUSHBOX_WORKSPACE={} {tool}", shell(&self.root))
        } else if std::env::var_os("CARGO").is_some() {
            "cargo judge".to_string()
        } else {
            tool
        }
    }
}

/// What a folder holds, less hidden files such as editors' locks and macOS's `._` twins.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|e| format!("cannot read {}: {e}", folder.display()))?;
    let visible = entries.iter().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(visible.map(|entry| entry.path()).collect())
}

fn choose<'a>(kind: &str, name: &OsStr, names: &'a [String]) -> Result<&'a str, String> {
    let found = names.iter().find(|known| name == known.as_str()).map(String::as_str);
    found.ok_or_else(|| format!("no {kind} {name:?}. Choose from:\n  {}", names.join("\n  ")))
}

/// `path` from the current folder, if it lies below it.
fn short_path(path: PathBuf) -> PathBuf {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => below.into(),
        None => path,
    }
}
