//! A problem's own checker, called as testlib's are: `checker INPUT OUTPUT ANSWER`.

use crate::compile::{Builder, Program};
use crate::languages::calls::Call;
use crate::run::{Limits, Runner};
use crate::support::{escape::both_ends, hash, json};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

const LIMITS: Limits = Limits { seconds: 5.0, mebibytes: 2048.0, stack_mebibytes: None };
/// How testlib's words start for less than full credit. Its exit status may then be anything, 0
/// too.
const PARTIAL_CREDIT: [&str; 2] = ["partially correct", "points "];

pub struct Checker {
    program: Program,
    runner: Runner,
    folder: PathBuf,
    /// Its holder has the folder.
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// Hashes of what it has accepted, since `compare` asks the same many times.
    accepted: HashSet<u64>,
    /// One hang is taken for all cases, or each would wait for it again.
    hang: Option<String>,
}

impl Checker {
    pub fn new(program: Program, builder: &Builder) -> Result<Self, String> {
        let (runner, folder) = (Runner::new(&program.executable), builder.scratch_folder()?);
        Ok(Self { program, runner, folder, memory: Mutex::default() })
    }

    /// The reason why the output is wrong, or `None` if it is right. An error is the checker's own.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>, String> {
        let mut memory = self.memory.lock().expect("no holder panics");
        let key = hash((input, output, answer));
        if let Some(hang) = &memory.hang {
            return Err(hang.clone());
        } else if memory.accepted.contains(&key) {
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
        let words = if run.stderr.trim_ascii().is_empty() { &run.stdout } else { &run.stderr };
        let words = self.program.in_users_terms(words);
        let reason = both_ends(words.trim(), 1000);
        let exception = self.program.language.and_then(|language| language.facts().exception);
        match run.usage.exit_code {
            _ if run.usage.seconds() > LIMITS.seconds => Err(memory
                .hang
                .insert(failed(format!("it took over {} s", LIMITS.seconds)))
                .clone()),
            Some(_) if PARTIAL_CREDIT.iter().any(|start| reason.starts_with(start)) => {
                Ok(Some(format!("only partial credit: {reason}")))
            }
            Some(0) => {
                memory.accepted.insert(key);
                Ok(None)
            }
            Some(1 | 2) if !exception.is_some_and(|sign| words.contains(sign)) => Ok(Some(reason)),
            _ => Err(failed(format!("it ended with {}\n{reason}", run.usage.ending))),
        }
    }

    /// A checker knows one call of a method, however many a case holds. `results` has a line for
    /// each.
    pub fn check_calls(
        &self,
        calls: &[Call],
        results: &[u8],
        expected: &[u8],
    ) -> Result<Option<String>, String> {
        let text = json::saved_text(expected);
        let Some(answers) = json::values(&text).ok().filter(|answers| answers.len() == calls.len())
        else {
            let input: String = calls.iter().map(|call| call.lines.as_str()).collect();
            return self.check(input.as_bytes(), results, expected);
        };
        let results = results.split_inclusive(|&byte| byte == b'\n');
        let check = |((call, result), answer): ((&Call, _), _)| {
            self.check(call.lines.as_bytes(), result, format!("{answer}\n").as_bytes())
        };
        calls.iter().zip(results).zip(answers).map(check).find_map(Result::transpose).transpose()
    }
}
