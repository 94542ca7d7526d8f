//! Runs a recipe, and gives this run of the tool its own copy of the program, which no later build
//! can change.

mod cache;
pub mod prelude;
mod program;

use crate::languages::{Diagnosis, Dialect, Lang, OUT, Plan, Recipe, Setting, Toolchain};
use crate::run::{Executable, scratch::Scratch};
use crate::support::{files, hash, terminal::progress};
use cache::{Built, Job, Slot, fill};
use program::Alias;
pub use program::Program;
use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};

const MOST_BUILDS_KEPT: usize = 400;
/// The starts of variables that differ between terminals and mean nothing to a compiler. A change
/// in any other builds again.
const PASSING_VARIABLES: &str = "PWD OLDPWD _ SHLVL TERM COLOR COLUMNS LINES NO_COLOR SSH_ \
    TMUX XDG_ WINDOW DISPLAY DBUS_ VSCODE_ ITERM_ WT_ KITTY_ GNOME_ PUSHBOX_";

pub enum BuildError {
    NoCompiler(String),
    /// The text is at fault.
    Rejected(String),
    /// Something else is.
    Trouble(String),
}

impl BuildError {
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        let (Self::NoCompiler(cause) | Self::Rejected(cause) | Self::Trouble(cause)) = &mut self;
        *cause = reword(cause);
        self
    }
}

impl From<String> for BuildError {
    fn from(cause: String) -> Self {
        Self::Trouble(cause)
    }
}

impl From<BuildError> for String {
    fn from(error: BuildError) -> Self {
        let (BuildError::NoCompiler(cause)
        | BuildError::Rejected(cause)
        | BuildError::Trouble(cause)) = error;
        cause
    }
}

pub struct Builder {
    /// Keeps the latest build of each source file.
    builds: PathBuf,
    package: Option<PathBuf>,
    scratch: OnceLock<Result<Scratch, String>>,
    toolchains: Mutex<Vec<(Lang, Result<Toolchain, String>)>>,
    /// Starts when this value is dropped, so that it slows no run.
    wanted_prelude: Mutex<Option<Box<Command>>>,
}

impl Builder {
    /// `package` is the root of the cargo package that the tool works in, if any.
    pub fn new(package: Option<&Path>) -> Self {
        let named = files::named_target_folder();
        let target = package.map_or_else(user_cache, |root| named.unwrap_or(root.join("target")));
        let (scratch, toolchains, wanted_prelude) = Default::default();
        Self {
            builds: target.join("solutions"),
            package: package.map(Into::into),
            scratch,
            toolchains,
            wanted_prelude,
        }
    }

    /// A new folder that lasts as long as this value. It is beside the builds, since the system's
    /// temporary folder may forbid programs.
    pub fn scratch_folder(&self) -> Result<PathBuf, String> {
        self.scratch.get_or_init(|| Scratch::start(&self.builds)).as_ref()?.new_folder()
    }

    pub fn toolchain(&self, language: Lang) -> Result<Toolchain, String> {
        let mut known = self.toolchains.lock().expect("no holder panics");
        let at = known.iter().position(|(own, _)| *own == language).unwrap_or_else(|| {
            known.push((language, Toolchain::find(language)));
            known.len() - 1
        });
        known[at].1.clone()
    }

    pub fn command(&self, text: &OsStr) -> Result<Program, String> {
        let mut executable = Executable::command(text)?;
        // The user's own binary is copied, so that a rebuild does not change it under a run.
        if let [file] = &mut executable.words[..]
            && text.as_encoded_bytes().contains(&b'/')
            && is_elf(file.as_ref())
            && let Ok(folder) = self.scratch_folder()
        {
            let copy = folder.join(Path::new(file).file_name().unwrap_or_default());
            if std::fs::copy(&file, &copy).is_ok() {
                *file = copy.into();
            }
        }
        Ok(Program { name: text.to_string_lossy().into(), executable, ..Program::default() })
    }

    /// Builds in the first dialect that takes the text. Errors are those of the first that was
    /// tried.
    pub fn compile(&self, recipe: &Recipe) -> Result<Program, BuildError> {
        let (language, path) = (recipe.source.language, files::absolute(recipe.path));
        let toolchain = &self.toolchain(language).map_err(BuildError::NoCompiler)?;
        let place = hash((&path, recipe.dialects[0].flags, recipe.checks, recipe.is_alone));
        let root = self.builds.join(format!("{place:016x}"));
        if !root.exists() {
            cache::evict(&self.builds, MOST_BUILDS_KEPT);
        }
        let slot = Slot::open(root, |file| file.lock().is_ok())?;
        let folder = path.parent().filter(|_| !recipe.is_alone).unwrap_or(&slot.root);
        let package = self.package.as_deref();
        let surroundings = hash((toolchain.identity(), environment(|name| !is_passing(name))));
        let plan = |dialect: &Dialect| {
            let plan = language.plan(recipe, &Setting { toolchain, dialect, folder, package });
            (hash((&plan.files, &plan.build, &plan.environment, surroundings)), plan)
        };
        // With a standard of the user's own choice, there is no other to try.
        let is_fixed =
            !recipe.is_alone && toolchain.flags.iter().any(|flag| flag.starts_with("-std="));
        let plans: Vec<_> =
            recipe.dialects.iter().take(if is_fixed { 1 } else { usize::MAX }).map(plan).collect();
        for (dialect, (key, plan)) in plans.iter().enumerate() {
            if let Some(built) = slot.last(*key) {
                return Ok(self.program(recipe, plan, built, dialect)?);
            }
        }

        progress(&format!("building {}", recipe.name));
        let (mut first_error, mut refused) = (None, None);
        for (dialect, (key, plan)) in plans.iter().enumerate() {
            if refused == Some(recipe.dialects[dialect].name) {
                continue;
            }
            let (words, files, environment) = (&plan.build, &plan.files, &plan.environment);
            let job = Job { key: *key, words, files, folder, environment, inputs: &plan.libraries };
            let words = match self.run_job(&slot, job, plan, toolchain, first_error.is_none()) {
                Err(BuildError::Rejected(words)) => words,
                built => return Ok(self.program(recipe, plan, built?, dialect)?),
            };
            let diagnosis = language.diagnose(&words);
            if diagnosis != Diagnosis::UnknownDialect || dialect + 1 == plans.len() {
                let is_first = refused.replace(recipe.dialects[dialect].name).is_none();
                first_error.get_or_insert_with(|| rejection(recipe, plan, &words));
                if is_first && diagnosis == Diagnosis::Plain {
                    break;
                }
            }
        }
        Err(BuildError::Rejected(first_error.unwrap_or_default()))
    }

    /// With the plan's prelude, if that is ready.
    fn run_job(
        &self,
        slot: &Slot,
        job: Job,
        plan: &Plan,
        toolchain: &Toolchain,
        is_usual: bool,
    ) -> Result<Built, BuildError> {
        let Some(prelude) = plan.prelude.as_ref().filter(|_| is_usual) else {
            return slot.build(&job);
        };
        match prelude::find(prelude, toolchain, &user_cache()) {
            Ok((ready, _kept)) => {
                let flags = prelude.flags.iter().map(|flag| fill(flag, &ready.out));
                let words: Vec<_> = job.words.iter().cloned().chain(flags).collect();
                match slot.build(&Job {
                    words: &words,
                    inputs: &[job.inputs, &ready.inputs].concat(),
                    ..job
                }) {
                    Err(BuildError::Rejected(words))
                        if words.contains("precompiled") || words.contains("PCH") => {}
                    built => return built,
                }
            }
            Err(wanted) => *self.wanted_prelude.lock().expect("no holder panics") = wanted,
        }
        slot.build(&job)
    }

    fn program(
        &self,
        recipe: &Recipe,
        plan: &Plan,
        built: Built,
        dialect: usize,
    ) -> Result<Program, String> {
        let own = self.scratch_folder()?;
        for product in files::entries(&built.out)?.iter().filter(|product| product.is_file()) {
            let copy = own.join(product.file_name().unwrap_or_default());
            let copied = std::fs::hard_link(product, &copy)
                .or_else(|_| std::fs::copy(product, &copy).map(drop));
            copied.map_err(|error| format!("cannot copy {}: {error}", product.display()))?;
        }
        let executable = |words: &[OsString]| Executable {
            words: words.iter().map(|word| fill(word, &own)).collect(),
            environment: plan.environment.clone(),
            home: Some(own.clone()),
        };
        let alias = Alias::new(recipe, &fill(plan.alias.as_ref(), &built.out));
        Ok(Program {
            name: recipe.name.to_string(),
            executable: executable(&plan.run),
            many: (!plan.run_many.is_empty()).then(|| executable(&plan.run_many)),
            language: Some(recipe.source.language),
            checks: recipe.checks,
            dialect,
            warnings: alias.reword(&built.warnings),
            alias: Some(alias),
        })
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if let Ok(Some(command)) = self.wanted_prelude.get_mut() {
            let _ = command.spawn();
        }
    }
}

/// The compiler's words with the user's name for the file, and the plan's hints that fit them.
fn rejection(recipe: &Recipe, plan: &Plan, words: &str) -> String {
    let words = Alias::new(recipe, plan.alias.as_ref()).reword(words).replace(OUT, "…");
    let hints =
        plan.hints.iter().filter(|(sign, _)| words.contains(sign)).map(|(_, hint)| hint.trim_end());
    [words.trim_end()].into_iter().chain(hints).collect::<Vec<_>>().join("\n")
}

fn is_passing(variable: &str) -> bool {
    PASSING_VARIABLES.split_whitespace().any(|start| variable.starts_with(start))
}

/// The variables whose names count, in a fixed order.
fn environment(counts: fn(&str) -> bool) -> Vec<(OsString, OsString)> {
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| counts(&name.to_string_lossy()));
    variables.sort();
    variables
}

/// The tool's folder among the user's caches.
fn user_cache() -> PathBuf {
    let named =
        |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let home = || Some(std::env::home_dir()?.join(".cache"));
    named("XDG_CACHE_HOME")
        .or(named("LOCALAPPDATA"))
        .or_else(home)
        .unwrap_or_else(std::env::temp_dir)
        .join("pushbox")
}

fn is_elf(path: &Path) -> bool {
    let mut magic = [0; 4];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
}
