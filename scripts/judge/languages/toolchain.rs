//! Finds a language's compiler, and tells it from any other.

use super::{Facts, Lang};
use crate::run::find_program;
use crate::support::files::{absolute, size_and_time};
use crate::support::hash;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone)]
pub struct Toolchain {
    pub compiler: PathBuf,
    /// What came between its name and its flags, as `gcc` in `CC="ccache gcc -O1"`.
    operands: Vec<String>,
    pub flags: Vec<String>,
    /// What it answered to the language's probe.
    answer: String,
}

impl Toolchain {
    /// The first that runs. Windows has a `python3` that only points to its store.
    pub fn find(language: Lang) -> Result<Self, String> {
        let Facts { name, variable, compilers, probe, .. } = language.facts();
        let (named, mut operands) = Self::setting(language);
        let flags =
            operands.split_off(operands.iter().take_while(|word| !word.starts_with('-')).count());
        let names = named.as_deref().map_or(compilers.to_vec(), |named| vec![named]);
        let working = |name: &&str| {
            let (compiler, answer) = (absolute(&find_program(name.as_ref())?), String::new());
            let mut found =
                Self { compiler, operands: operands.clone(), flags: flags.clone(), answer };
            if !probe.is_empty() {
                found.answer = found.ask(probe)?;
            }
            // A version manager's stand-in is a script, whose own start would count in every run.
            if let Some(real) = found.answer.lines().nth(1).filter(|real| Path::new(real).is_file())
            {
                (found.compiler, found.operands, found.flags) =
                    (real.into(), Vec::new(), Vec::new());
            }
            Some(found)
        };
        names.iter().find_map(working).ok_or_else(|| {
            format!(
                "{name} needs {}, which is missing or does not run ({variable} names another)",
                names[0]
            )
        })
    }

    /// The program that the language's variable names, and the words after it.
    pub fn setting(language: Lang) -> (Option<String>, Vec<String>) {
        let setting = std::env::var(language.facts().variable).unwrap_or_default();
        let is_one_path = Path::new(&setting).is_file();
        let words = setting.split(|c| c == ' ' && !is_one_path).filter(|word| !word.is_empty());
        let mut words = words.map(String::from);
        (words.next(), words.collect())
    }

    /// The words that start it.
    pub fn words(&self) -> Vec<OsString> {
        [self.compiler.clone().into()]
            .into_iter()
            .chain(self.operands.iter().map(Into::into))
            .collect()
    }

    /// With `arguments`, and then the user's flags, which so win.
    pub fn command(&self, arguments: Vec<OsString>) -> Vec<OsString> {
        [self.words(), arguments, self.flags.iter().map(Into::into).collect()].concat()
    }

    fn ask(&self, arguments: &[&str]) -> Option<String> {
        let mut command = Command::new(&self.compiler);
        let output = command
            .args(&self.operands)
            .args(&self.flags)
            .args(arguments)
            .stdin(Stdio::null())
            .output()
            .ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Changes whenever the compiler does.
    pub fn identity(&self) -> u64 {
        hash((self.compiler.canonicalize().ok(), size_and_time(&self.compiler), &self.answer))
    }

    /// Such as "rustc 1.88.0", as the compiler itself tells it.
    pub fn version(&self) -> String {
        let answer = Some(self.answer.clone()).filter(|answer| !answer.is_empty());
        let answer = answer.or_else(|| self.ask(&["--version"])).unwrap_or_default();
        let line = answer.lines().next().unwrap_or("the local compiler");
        let outside_brackets: String = line.split(['(', ')']).step_by(2).collect();
        outside_brackets.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
