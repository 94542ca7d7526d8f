//! Turns a build request into a program, from the cache if it can.

use super::cache::{self, Lock, Slot};
use super::compiler::{BuildError, Built, Invocation, expand_out};
use super::precompiled::{self, Lookup};
use super::program::{Alias, Program};
use crate::languages::{
    BuildEnv, BuildPlan, BuildRequest, Lang, OUT, Package, Rejection, Toolchain,
};
use crate::process::Executable;
use crate::process::scratch::Scratch;
use crate::support::{files, hash, terminal::progress};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};

const MAX_BUILDS_KEPT: usize = 400;
/// Variables that start with one of these differ between terminals, and mean nothing to a compiler.
const IGNORED_ENV_PREFIXES: &str = "PWD OLDPWD _ SHLVL TERM COLOR COLUMNS LINES NO_COLOR SSH_ \
    TMUX XDG_ WINDOW DISPLAY DBUS_ VSCODE_ ITERM_ WT_ KITTY_ GNOME_ PUSHBOX_";

/// Builds the programs for one run of the tool. Each is a private copy, which no later build can
/// change, and which lasts as long as this value.
pub struct Builder {
    /// The cache, with a slot for the latest build of each source file.
    cache_folder: PathBuf,
    /// The cargo package that the tool works in, if any.
    pub package: Option<Package>,
    scratch: OnceLock<Result<Scratch, String>>,
    /// The result of looking for a compiler, for each language that has been asked for.
    toolchains: Mutex<Vec<(Lang, Result<Toolchain, String>)>>,
    /// The command that builds a precompiled header which a build found missing. It starts when
    /// this value is dropped, so that it slows no run.
    header_build: Mutex<Option<Box<Command>>>,
}

/// One way to build a request: in one dialect of its language, such as C++17.
struct Attempt<'a> {
    /// The index of the dialect in the request's `dialects`.
    dialect: usize,
    plan: BuildPlan,
    /// The cache's key: a hash of the plan, the compiler and the environment variables.
    key: u64,
    toolchain: &'a Toolchain,
    working_folder: &'a Path,
}

impl Builder {
    pub fn new(package: Option<&Path>) -> Self {
        let target = match package {
            Some(root) => files::named_target_folder().unwrap_or(root.join("target")),
            None => files::user_cache(),
        };
        Self {
            cache_folder: target.join("solutions"),
            package: package.map(Package::new),
            scratch: OnceLock::new(),
            toolchains: Mutex::default(),
            header_build: Mutex::default(),
        }
    }

    /// Makes a new folder that lasts as long as this value. It is beside the builds, since the
    /// system's temporary folder may forbid programs.
    pub fn scratch_folder(&self) -> Result<PathBuf, String> {
        let scratch = self.scratch.get_or_init(|| Scratch::start(&self.cache_folder));
        scratch.as_ref()?.new_folder()
    }

    /// Returns the compiler of `language`. It is looked for only once.
    pub fn toolchain(&self, language: Lang) -> Result<Toolchain, String> {
        let mut toolchains = self.toolchains.lock().expect("no holder panics");
        if let Some((_, toolchain)) = toolchains.iter().find(|(known, _)| *known == language) {
            return toolchain.clone();
        }
        let toolchain = Toolchain::find(language);
        toolchains.push((language, toolchain.clone()));
        toolchain
    }

    /// Makes a program of a shell command that the user gave.
    pub fn command(&self, text: &OsStr) -> Result<Program, String> {
        let mut executable = Executable::command(text)?;

        // The user's own binary is copied, so that a rebuild does not change it under a run.
        let is_path = text.as_encoded_bytes().contains(&b'/');
        if let [binary] = &mut executable.argv[..]
            && is_path
            && is_elf(binary.as_ref())
            && let Ok(folder) = self.scratch_folder()
        {
            let copy = folder.join(Path::new(binary).file_name().unwrap_or_default());
            if fs::copy(&binary, &copy).is_ok() {
                *binary = copy.into();
            }
        }
        Ok(Program { name: text.to_string_lossy().into(), executable, ..Program::default() })
    }

    /// Builds the request's source in the first of its dialects in which it compiles. The compiler
    /// runs only if the cache holds no such build.
    pub fn compile(&self, request: &BuildRequest) -> Result<Program, BuildError> {
        let toolchain = self.toolchain(request.source.language).map_err(BuildError::NoCompiler)?;
        let path = files::absolute(request.path);
        let slot = self.lock_slot(request, &path)?;

        // A source that must stand alone is built where it cannot find the files beside it.
        let working_folder = match path.parent() {
            Some(parent) if !request.is_alone => parent,
            _ => &slot.root,
        };

        let mut attempts = Vec::new();
        for attempt in self.plan_attempts(request, &toolchain, working_folder) {
            if let Some(built) = slot.cached(attempt.key) {
                return Ok(self.copy_program(request, &attempt, &built)?);
            }
            attempts.push(attempt);
        }
        progress(&format!("building {}", request.name));
        self.build_in_first_dialect(request, &attempts, &slot)
    }

    /// Locks the cache's slot for the file at `path`, and waits for any other run of the tool that
    /// holds it. A file has a slot for each kind of build, so that a debug build evicts no other.
    fn lock_slot(&self, request: &BuildRequest, path: &Path) -> Result<Slot, String> {
        let name = hash((path, request.dialects[0].flags, request.checks, request.is_alone));
        let root = self.cache_folder.join(format!("{name:016x}"));
        if !root.exists() {
            cache::evict(&self.cache_folder, MAX_BUILDS_KEPT);
        }
        Slot::open(root, Lock::Exclusive)
    }

    /// Plans a build in each dialect that may be tried, the preferred one first. Each is planned
    /// only when it is asked for, since a plan may read the user's headers.
    fn plan_attempts<'a>(
        &self,
        request: &BuildRequest,
        toolchain: &'a Toolchain,
        working_folder: &'a Path,
    ) -> impl Iterator<Item = Attempt<'a>> {
        // A standard in the user's own flags overrides every dialect's, so one attempt is enough.
        let has_own_standard =
            !request.is_alone && toolchain.all_flags().iter().any(|flag| flag.starts_with("-std="));
        let dialects = if has_own_standard { &request.dialects[..1] } else { request.dialects };

        let machine = hash((toolchain.identity(), relevant_variables()));
        let package = self.package.as_ref();
        dialects.iter().enumerate().map(move |(index, dialect)| {
            let build_env = BuildEnv { toolchain, dialect, folder: working_folder, package };
            let plan = request.source.language.plan(request, &build_env);
            let key = hash((&plan.files, &plan.build, &plan.environment, machine));
            Attempt { dialect: index, plan, key, toolchain, working_folder }
        })
    }

    /// Makes the attempts in turn until one compiles. If none does, the error is that of the first
    /// dialect which the compiler knows, since the user most likely wrote for that one.
    fn build_in_first_dialect(
        &self,
        request: &BuildRequest,
        attempts: &[Attempt],
        slot: &Slot,
    ) -> Result<Program, BuildError> {
        let mut first_error = None;
        let mut rejected_dialect = None;
        for attempt in attempts {
            // A dialect may be listed twice, with the flags that different compilers know it by.
            // Once it has rejected the source, its other spelling is skipped.
            let dialect_name = request.dialects[attempt.dialect].name;
            if rejected_dialect == Some(dialect_name) {
                continue;
            }

            // A dialect that is only a fallback is too rare to deserve a precompiled header.
            let result = match first_error {
                None => self.build_with_precompiled_header(attempt, slot),
                Some(_) => slot.build(attempt.key, &attempt.invocation()),
            };
            let diagnostics = match result {
                Ok(built) => return Ok(self.copy_program(request, attempt, &built)?),
                Err(BuildError::Rejected(diagnostics)) => diagnostics,
                Err(other) => return Err(other),
            };

            // A dialect that the compiler lacks says nothing about the source.
            let rejection = request.source.language.diagnose(&diagnostics);
            let is_last = attempt.dialect + 1 == attempts.len();
            if rejection == Rejection::UnknownDialect && !is_last {
                continue;
            }

            // The first error alone decides whether the remaining dialects are worth their time.
            rejected_dialect = Some(dialect_name);
            if first_error.is_none() {
                first_error = Some(rejection_message(request, &attempt.plan, &diagnostics));
                if rejection == Rejection::SourceError {
                    break;
                }
            }
        }
        Err(BuildError::Rejected(first_error.unwrap_or_default()))
    }

    /// Runs the compiler with the plan's precompiled header, if it has one and that is ready, and
    /// otherwise without.
    fn build_with_precompiled_header(
        &self,
        attempt: &Attempt,
        slot: &Slot,
    ) -> Result<Built, BuildError> {
        let invocation = attempt.invocation();
        let Some(header) = &attempt.plan.precompiled_header else {
            return slot.build(attempt.key, &invocation);
        };

        match precompiled::find(header, attempt.toolchain, invocation.environment) {
            // Holding `_slot` keeps the header from being evicted during the build.
            Lookup::Ready { built, _slot } => {
                let mut argv = invocation.argv.to_vec();
                argv.extend(header.flags.iter().map(|flag| expand_out(flag, &built.out)));
                let inputs = [invocation.unlisted_inputs, &built.inputs].concat();

                let quick_invocation =
                    Invocation { argv: &argv, unlisted_inputs: &inputs, ..invocation };
                let result = slot.build(attempt.key, &quick_invocation);
                if !blames_precompiled_header(&result) {
                    return result;
                }
            }
            Lookup::Missing(command) => {
                *self.header_build.lock().expect("no holder panics") = Some(command);
            }
            Lookup::Unavailable => {}
        }
        slot.build(attempt.key, &invocation)
    }

    /// Copies a build out of the cache into a scratch folder, and returns the program there.
    fn copy_program(
        &self,
        request: &BuildRequest,
        attempt: &Attempt,
        built: &Built,
    ) -> Result<Program, String> {
        let folder = self.scratch_folder()?;
        copy_files(&built.out, &folder)?;

        let plan = &attempt.plan;
        let alias = Alias::new(request, &expand_out(plan.alias.as_ref(), &built.out));
        Ok(Program {
            name: request.name.to_string(),
            executable: executable_in(&folder, plan),
            language: Some(request.source.language),
            checks: request.checks,
            dialect: attempt.dialect,
            warnings: alias.reword(&built.warnings),
            alias: Some(alias),
        })
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if let Ok(Some(command)) = self.header_build.get_mut() {
            let _ = command.spawn();
        }
    }
}

impl Attempt<'_> {
    fn invocation(&self) -> Invocation<'_> {
        Invocation {
            argv: &self.plan.build,
            files: &self.plan.files,
            working_folder: self.working_folder,
            environment: &self.plan.environment,
            unlisted_inputs: &self.plan.libraries,
        }
    }
}

/// Returns the environment variables that may mean something to a compiler, in a fixed order.
fn relevant_variables() -> Vec<(OsString, OsString)> {
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| {
        let name = name.to_string_lossy();
        !IGNORED_ENV_PREFIXES.split_whitespace().any(|prefix| name.starts_with(prefix))
    });
    variables.sort();
    variables
}

fn blames_precompiled_header(result: &Result<Built, BuildError>) -> bool {
    let Err(BuildError::Rejected(diagnostics)) = result else { return false };
    diagnostics.contains("precompiled") || diagnostics.contains("PCH")
}

/// Words a failed build for the user: the diagnostics with the user's name for the file, and then
/// those of the plan's hints that fit them.
fn rejection_message(request: &BuildRequest, plan: &BuildPlan, diagnostics: &str) -> String {
    let alias = Alias::new(request, plan.alias.as_ref());
    let diagnostics = alias.reword(diagnostics).replace(OUT, "…");

    let mut parts = vec![diagnostics.trim_end()];
    let fitting =
        plan.hints.iter().find(|it| it.trigger.is_some_and(|it| diagnostics.contains(it)));
    for hint in plan.hints.iter().filter(|hint| hint.trigger.is_none()).chain(fitting) {
        parts.push(hint.note.trim_end());
    }
    parts.join("\n")
}

/// Copies each file of the folder `from` to the folder `to`. A hard link would be quicker, but macOS
/// at times kills a fresh program that is started through one.
fn copy_files(from: &Path, to: &Path) -> Result<(), String> {
    for file in files::entries(from)?.iter().filter(|path| path.is_file()) {
        fs::copy(file, to.join(file.file_name().unwrap_or_default()))
            .map_err(|error| format!("cannot copy {}: {error}", file.display()))?;
    }
    Ok(())
}

/// Returns how to start the copy of a plan's build in `folder`.
fn executable_in(folder: &Path, plan: &BuildPlan) -> Executable {
    let expanded = |argv: &[OsString]| argv.iter().map(|word| expand_out(word, folder)).collect();
    Executable {
        argv: expanded(&plan.run),
        fork_server: expanded(&plan.fork_server),
        environment: plan.environment.clone(),
        has_bare_environment: false,
        home: Some(folder.to_path_buf()),
    }
}

/// Tells whether the file is a native Linux binary, and so no script that needs its neighbours.
fn is_elf(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else { return false };
    let mut magic = [0; 4];
    file.read_exact(&mut magic).is_ok() && magic == *b"\x7fELF"
}
