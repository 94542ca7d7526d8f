//! A problem's own checker, called as testlib's are: `checker INPUT OUTPUT ANSWER`.

use super::testlib::{Ruling, TestlibHelper, write_argument};
use crate::languages::calls::Call;
use crate::problem::setup::Setup;
use crate::process::{Limits, Run, Runner, Task};
use crate::support::{hash, json};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

const LIMITS: Limits = Limits::new(5.0, 2048.0);
const MAX_OUTPUT_BYTES: usize = 1 << 20;

pub struct Checker {
    helper: TestlibHelper,
    runner: Runner,
    /// The folder in which the checker's three files are written.
    folder: PathBuf,
    /// This mutex also guards the files in `folder`.
    history: Mutex<History>,
}

/// The contents of a checker's three files.
#[derive(Hash)]
struct Files<'a> {
    input: &'a [u8],
    output: &'a [u8],
    answer: &'a [u8],
}

/// What earlier runs of a checker have shown.
#[derive(Default)]
struct History {
    /// The hashes of the files that it has accepted, since `compare` asks the same many times.
    accepted: HashSet<u64>,
    /// The ruling after a hang. It stands for all cases, or each would wait for the hang again.
    hang: Option<Ruling>,
}

impl History {
    /// Returns the ruling on these files, if it is known without a run.
    fn recall(&self, files: &Files) -> Option<Ruling> {
        if self.hang.is_none() && self.accepted.contains(&hash(files)) {
            return Some(Ruling::Right);
        }
        self.hang.clone()
    }

    fn remember(&mut self, files: &Files, ruling: &Ruling) {
        if *ruling == Ruling::Right {
            self.accepted.insert(hash(files));
        }
    }
}

impl Checker {
    /// Builds the problem's checker, if it has one.
    pub fn find(setup: &Setup) -> Result<Option<Self>, String> {
        let Some(file) = setup.helpers.checker()? else { return Ok(None) };
        let helper = TestlibHelper::build(setup, "checker", &file)?;
        Ok(Some(Self {
            runner: Runner::new(&helper.program.executable),
            helper,
            folder: setup.workspace.builder.scratch_folder()?,
            history: Mutex::default(),
        }))
    }

    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Ruling {
        let files = Files { input, output, answer };
        let mut history = self.history.lock().expect("no holder panics");
        if let Some(ruling) = history.recall(&files) {
            return ruling;
        }

        let run = match self.run(&files) {
            Ok(run) => run,
            Err(cause) => return self.helper.broken(&cause),
        };
        let ruling = self.helper.ruling_of(&run, LIMITS);
        if run.usage.seconds() > LIMITS.seconds {
            history.hang = Some(ruling.clone());
        }
        history.remember(&files, &ruling);
        ruling
    }

    /// Checks a case of calls one call at a time, since a checker knows only one call of a method.
    /// `results` has a line for each call.
    pub fn check_calls(&self, calls: &[Call], results: &[u8], expected: &[u8]) -> Ruling {
        let text = json::saved_text(expected);
        let answers = json::values(&text).unwrap_or_default();
        if answers.len() != calls.len() {
            // The answer file is in a format of the checker's own, so it cannot be shared out.
            let input: String = calls.iter().map(|call| call.lines.as_str()).collect();
            return self.check(input.as_bytes(), results, expected);
        }

        let results = results.split_inclusive(|&byte| byte == b'\n');
        for ((call, result), answer) in calls.iter().zip(results).zip(answers) {
            let answer = format!("{answer}\n");
            let ruling = self.check(call.lines.as_bytes(), result, answer.as_bytes());
            if ruling != Ruling::Right {
                return ruling;
            }
        }
        Ruling::Right
    }

    fn run(&self, files: &Files) -> Result<Run, String> {
        let mut paths = Vec::new();
        for (name, contents) in
            [("input", files.input), ("output", files.output), ("answer", files.answer)]
        {
            paths.push(write_argument(&self.folder.join(name), contents)?);
        }
        self.runner
            .run_soonest(&Task::new(&paths, LIMITS, MAX_OUTPUT_BYTES))
            .map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_three_files_are_accepted_without_a_run() {
        let accepted = Files { input: b"5", output: b"1 4", answer: b"2 3" };
        let refused = Files { output: b"0 0", ..accepted };
        let mut history = History::default();
        history.remember(&accepted, &Ruling::Right);
        history.remember(&refused, &Ruling::Wrong(String::new()));

        assert_eq!(history.recall(&accepted), Some(Ruling::Right));
        for other in [refused, Files { input: b"6", ..accepted }, Files { answer: b"", ..accepted }]
        {
            assert_eq!(history.recall(&other), None);
        }
    }
}
