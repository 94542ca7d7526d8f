//! Builds a text with a bare compiler, in a folder that holds nothing else.

use crate::files;
use crate::run::Program;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Compiler {
    command: OsString,
    flags: Vec<String>,
    file_name: &'static str,
}

/// A folder that is removed with this value.
pub struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

impl Compiler {
    /// `RUSTC`, or else `rustc`.
    pub fn rust(edition: u32) -> Self {
        Self {
            command: std::env::var_os("RUSTC").unwrap_or("rustc".into()),
            flags: vec![
                format!("--edition={edition}"),
                "-Copt-level=2".into(),
                "-Awarnings".into(),
            ],
            file_name: "submission.rs",
        }
    }

    /// `CC`, or else the first of the usual names that starts. `None` if there is none.
    pub fn c() -> Option<Self> {
        let usual = ["cc", "gcc", "clang"].map(OsString::from).into();
        let candidates: Vec<OsString> = std::env::var_os("CC").map_or(usual, |named| vec![named]);
        let starts = |command: &OsString| Command::new(command).arg("--version").output().is_ok();
        Some(Self {
            command: candidates.into_iter().find(starts)?,
            flags: ["-std=c89", "-pedantic-errors", "-O2"].map(String::from).into(),
            file_name: "submission.c",
        })
    }

    /// The program, which lives as long as its folder, or the compiler's words.
    pub fn build(&self, text: &str) -> Result<(Program, Scratch), String> {
        let scratch = Scratch(files::scratch_path());
        files::create_folder(&scratch.0)?;
        files::create(&scratch.0.join(self.file_name), text.as_bytes())?;
        let executable =
            scratch.0.join("submission").with_extension(std::env::consts::EXE_EXTENSION);
        let output = Command::new(&self.command)
            .args(&self.flags)
            .args([self.file_name, "-o"])
            .arg(&executable)
            .current_dir(&scratch.0)
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("cannot start {:?}: {error}", self.command))?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into_owned());
        }
        Ok((Program::executable("the bundle", &executable), scratch))
    }
}
