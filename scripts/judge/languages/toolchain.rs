//! Finds a language's compiler, and reads the environment variables that set it up.

use super::{Lang, LanguageSpec};
use crate::process::find_program;
use crate::support::files::{absolute, size_and_time};
use crate::support::hash;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The stack of Codeforces, and the default memory limit.
const LINKED_STACK_BYTES: u64 = 256 << 20;

/// A compiler or an interpreter that was found, with the user's flags for it.
#[derive(Clone)]
pub struct Toolchain {
    pub compiler: PathBuf,
    /// These stand between the program and its flags, as `gcc` does in `CC="ccache gcc -O1"`.
    positionals: Vec<String>,
    pub flags: Vec<String>,
    /// These come from `LanguageSpec::flags_variable`, and follow `flags`.
    pub local_flags: Vec<String>,
    /// The compiler printed this for `LanguageSpec::probe`. It is empty if there is no probe.
    probe_output: String,
}

impl Toolchain {
    /// Finds the compiler that the language's variable names, or else the first of its usual
    /// compilers that runs. To exist is not enough: Windows has a `python3` that only points to
    /// its store.
    pub fn find(language: Lang) -> Result<Self, String> {
        let LanguageSpec { name, compiler_variable, compilers, probe, .. } = language.spec();
        let (named, arguments) = compiler_setting(language);
        let programs = match &named {
            Some(program) => vec![program.as_str()],
            None => compilers.to_vec(),
        };

        for program in &programs {
            if let Some(toolchain) = Self::try_program(program, &arguments, probe) {
                return Ok(Self { local_flags: flags_setting(language), ..toolchain });
            }
        }
        Err(format!(
            "{name} needs {}, which is missing or does not run ({compiler_variable} names another)",
            programs[0]
        ))
    }

    /// Returns the toolchain for `program`, unless that is missing or fails the probe.
    fn try_program(program: &str, arguments: &[String], probe: &[&str]) -> Option<Self> {
        let first_flag = arguments.iter().take_while(|word| !word.starts_with('-')).count();
        let mut toolchain = Self {
            compiler: absolute(&find_program(program.as_ref())?),
            positionals: arguments[..first_flag].to_vec(),
            flags: arguments[first_flag..].to_vec(),
            local_flags: Vec::new(),
            probe_output: String::new(),
        };
        if !probe.is_empty() {
            toolchain.probe_output = toolchain.output_for(probe)?;
        }

        // A version manager's shim is a script, whose own start would count in the time of every
        // run. So if the probe names the real executable, that is started directly.
        if let Some(executable) = toolchain.probe_output.lines().nth(1)
            && Path::new(executable).is_file()
        {
            toolchain.compiler = executable.into();
            toolchain.positionals.clear();
            toolchain.flags.clear();
        }
        Some(toolchain)
    }

    /// Returns the argv that starts the compiler, without the user's flags.
    pub fn argv(&self) -> Vec<OsString> {
        let mut argv = vec![OsString::from(&self.compiler)];
        argv.extend(self.positionals.iter().map(OsString::from));
        argv
    }

    /// Returns the argv that runs the compiler with `arguments`. The user's flags come last, so
    /// that they override those.
    pub fn command(&self, arguments: Vec<OsString>) -> Vec<OsString> {
        let mut argv = self.argv();
        argv.extend(arguments);
        argv.extend(self.all_flags().iter().map(OsString::from));
        argv
    }

    pub fn all_flags(&self) -> Vec<String> {
        [&self.flags[..], &self.local_flags].concat()
    }

    /// Returns a hash that changes whenever the compiler is replaced or upgraded.
    pub fn identity(&self) -> u64 {
        hash((self.compiler.canonicalize().ok(), size_and_time(&self.compiler), &self.probe_output))
    }

    /// Returns the compiler's name and version as it prints them, such as "rustc 1.88.0".
    pub fn version(&self) -> String {
        let output = if self.probe_output.is_empty() {
            self.output_for(&["--version"]).unwrap_or_default()
        } else {
            self.probe_output.clone()
        };

        let line = output.lines().next().unwrap_or("the local compiler");
        let outside_parentheses: String = line.split(['(', ')']).step_by(2).collect();
        outside_parentheses.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Returns what the linker must be told for a deep stack, on a system where a program's file
    /// sets that. The probe's output names the target.
    pub fn stack_option(&self) -> Option<String> {
        let has_target = |name: &str| self.probe_output.contains(name);
        if has_target("-windows-msvc") {
            Some(format!("/STACK:{LINKED_STACK_BYTES}"))
        } else if cfg!(windows) || has_target("-windows-gnu") {
            Some(format!("--stack={LINKED_STACK_BYTES}"))
        } else if cfg!(target_os = "macos") || has_target("-apple-darwin") {
            Some(format!("-stack_size,{LINKED_STACK_BYTES:#x}"))
        } else {
            None
        }
    }

    /// Runs the compiler with `arguments`, and returns its stdout if it succeeds.
    fn output_for(&self, arguments: &[&str]) -> Option<String> {
        let mut command = Command::new(&self.compiler);
        command.args(&self.positionals).args(&self.flags).args(arguments);
        let output = command.stdin(Stdio::null()).output().ok()?;
        if !output.status.success() {
            return None;
        }
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// Returns the program that a variable such as `CXX` names, if any, and its arguments. The value is
/// split at spaces, unless all of it is a file's path.
pub fn compiler_setting(language: Lang) -> (Option<String>, Vec<String>) {
    let value = std::env::var(language.spec().compiler_variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return (Some(value), Vec::new());
    }

    let mut argv = value.split(' ').filter(|word| !word.is_empty()).map(String::from);
    (argv.next(), argv.collect())
}

/// Returns the words of a variable such as `CXXFLAGS`.
pub fn flags_setting(language: Lang) -> Vec<String> {
    let value = language.spec().flags_variable.and_then(|name| std::env::var(name).ok());
    value.unwrap_or_default().split_whitespace().map(String::from).collect()
}

/// Returns the folders in a variable such as `PYTHONPATH`, as absolute paths.
pub fn search_path(variable: &str) -> Vec<PathBuf> {
    let value = std::env::var_os(variable).unwrap_or_default();
    if value.is_empty() {
        return Vec::new();
    }
    // An empty entry means the current folder.
    std::env::split_paths(&value).map(|folder| absolute(&Path::new(".").join(folder))).collect()
}
