//! A problem's own checker, called as testlib's are: `checker INPUT OUTPUT ANSWER`.

use crate::build::{self, Program};
use crate::escape::both_ends;
use crate::limits::Limits;
use crate::run::Runner;
use crate::workspace::{Solution, Workspace};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

const LIMITS: Limits = Limits { seconds: 5.0, mebibytes: 2048.0, ..Limits::DEFAULT };

pub struct Checker {
    program: Program,
    runner: Runner,
    folder: PathBuf,
    /// Hashes of what it has accepted, since `compare` asks the same many times.
    accepted: HashSet<u64>,
    hasher: RandomState,
    /// One hang is taken for all cases, or each would wait for it again.
    hang: Option<String>,
}

impl Checker {
    pub fn start(workspace: &Workspace, file: &Solution) -> Result<Self, String> {
        let program = build::helper(workspace, file)
            .map_err(|e| format!("the checker {}", String::from(e)))?;
        let (runner, folder) = (Runner::start(&program.executable)?, workspace.scratch_folder()?);
        Ok(Self {
            program,
            runner,
            folder,
            accepted: HashSet::new(),
            hasher: RandomState::new(),
            hang: None,
        })
    }

    /// The reason why the output is wrong, or `None` if it is right. An error is the checker's own.
    pub fn check(
        &mut self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>, String> {
        let key = self.hasher.hash_one((input, output, answer));
        if let Some(hang) = &self.hang {
            return Err(hang.clone());
        } else if self.accepted.contains(&key) {
            return Ok(None);
        }
        let mut paths = Vec::new();
        for (name, contents) in [("input", input), ("output", output), ("answer", answer)] {
            let path = self.folder.join(name);
            std::fs::write(&path, contents)
                .map_err(|e| format!("cannot write {}: {e}", path.display()))?;
            paths.push(path.display().to_string());
        }
        let failed = |cause: String| format!("the checker {} failed: {cause}", self.program.name);
        let run =
            self.runner.run(&paths, &[], LIMITS, 1 << 20).map_err(|e| failed(e.to_string()))?;
        let words = if run.stderr.trim_ascii().is_empty() { run.stdout } else { run.stderr };
        let words = self.program.in_users_terms(words);
        let reason = both_ends(words.trim(), 1000);
        let exception = self.program.language.and_then(|language| language.facts().exception);
        match run.usage.exit_code {
            _ if run.usage.seconds() > LIMITS.seconds => {
                Err(self.hang.insert(failed(format!("it took over {} s", LIMITS.seconds))).clone())
            }
            Some(0) => {
                self.accepted.insert(key);
                Ok(None)
            }
            Some(1 | 2) if !exception.is_some_and(|sign| words.contains(sign)) => Ok(Some(reason)),
            _ => Err(failed(format!("it ended with {}\n{reason}", run.usage.ending))),
        }
    }
}
