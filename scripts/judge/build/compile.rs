//! Compiles a text unless its last build still holds, and gives this run its own copy of the
//! program, which no later build can change.

use super::languages::Language;
use super::wrap::{Wrapped, wrap};
use super::{BuildError, Kind, Program, dependencies, entry::Entry, source::Source};
use crate::files;
use crate::run::{Executable, find_program};
use crate::terminal::progress;
use crate::workspace::{Solution, Workspace};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const FASTOUT: &str = "#[fastout] needs proconio's `derive` feature. In Cargo.toml, write:\n\
                       proconio = { version = \"0.6\", features = [\"derive\"] }";

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub name: &'a str,
    /// The file that messages name.
    pub path: &'a Path,
    pub source: &'a Source,
    /// The method for a driver to call, or `None` for a whole program.
    pub entry: Option<&'a Entry>,
    pub dialect: &'a str,
    pub is_debug: bool,
    /// As on a judge: with no file beside it, and no library.
    pub is_alone: bool,
}

impl<'a> Recipe<'a> {
    /// For a whole program, where it lies.
    pub fn new(file: &'a Solution, source: &'a Source) -> Self {
        let (name, path, dialect) = (&file.name, &file.path, source.language.facts().dialect);
        Self { name, path, source, entry: None, dialect, is_debug: false, is_alone: false }
    }
}

pub fn compile(workspace: &Workspace, recipe: &Recipe) -> Result<Program, BuildError> {
    let (language, facts) = (recipe.source.language, recipe.source.language.facts());
    let (compiler, own_flags) = language.compiler().map_err(BuildError::NoCompiler)?;
    let path = std::path::absolute(recipe.path).map_err(|error| error.to_string())?;
    let key = hash((&path, recipe.dialect, recipe.is_debug, recipe.is_alone));
    let slot = workspace.builds_folder().join(format!("{key:016x}"));
    let (out, cache) = (slot.join("out"), slot.join("cache"));
    let folder = path.parent().filter(|_| !recipe.is_alone).unwrap_or(&slot);
    let wrapped = wrap(recipe.source, folder, recipe.entry);
    let file = out.join(&wrapped.files[0].0);

    let debug = if recipe.is_debug { facts.debug } else { "" };
    let places = [("{file}", &*file), ("{folder}", folder), ("{out}", &out), ("{cache}", &cache)];
    let flags = expand(&[facts.compile, recipe.dialect, debug].join(" "), &places);
    let mut command = Command::new(&compiler);
    // `CC="ccache gcc"` goes on with words that are no flags. Flags come last, so that they win.
    let (more_words, own_flags) =
        own_flags.split_at(own_flags.iter().take_while(|word| !word.starts_with('-')).count());
    command.args(more_words).args(flags).args(own_flags).current_dir(folder);
    command.env("CARGO_MANIFEST_DIR", &workspace.root); // As under cargo, for `env!`.
    let libraries = (language == Language::Rust && !recipe.is_alone)
        .then(|| dependencies::libraries(&workspace.root));
    let linked = libraries.into_iter().flatten().flatten();
    for (name, library) in linked.clone() {
        command.arg(format!("--extern={name}={}", library.display()));
        command.arg(format!("-Ldependency={}", library.with_file_name("deps").display()));
    }

    files::create_folder(&slot)?;
    let lock = File::create(slot.join("lock")).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.map_err(|error| format!("cannot lock {}: {error}", slot.display()))?;
    let inputs: Vec<_> = linked.map(|(_, library)| library.clone()).collect();
    let shown = recipe.path.display().to_string();
    let aliases = |folder: &Path| match language {
        Language::Rust => wrapped.alias.clone(),
        _ => folder.join(&wrapped.alias).display().to_string(),
    };
    let words = refresh(&slot, command, &wrapped, &inputs, recipe.name)?;
    let warnings = words.map_err(|words| {
        let lacks_fastout = words.contains("fastout") && !recipe.is_alone;
        let cargos_words = libraries.and_then(|libraries| libraries.clone().err());
        let hint = cargos_words.unwrap_or(if lacks_fastout { FASTOUT } else { "" }.into());
        let words = words.replace(&aliases(&out), &shown);
        format!("{} does not build:\n{}\n{hint}", recipe.name, words.trim_end())
            .trim_end()
            .to_string()
    })?;

    let own = workspace.scratch_folder()?;
    for product in files::entries(&out)?.iter().filter(|product| product.is_file()) {
        let copy = own.join(product.file_name().unwrap_or_default());
        fs::copy(product, copy).map_err(|e| format!("cannot copy {}: {e}", product.display()))?;
    }
    let java =
        compiler.canonicalize().ok().and_then(|javac| find_program(&javac.with_file_name("java")));
    let java = java.unwrap_or("java".into());
    let places = [
        ("{out}", &*own),
        ("{main}", wrapped.main.as_ref()),
        ("{compiler}", &compiler),
        ("{java}", &java),
    ];
    let mut words = expand(facts.run, &places);
    words.extend(wrapped.arguments.iter().map(Into::into));
    // Python finds its modules only as it runs.
    let environment = (language == Language::Python).then(|| ("PYTHONPATH", folder.into()));
    Ok(Program {
        name: recipe.name.to_string(),
        executable: Executable { words, environment: environment.into_iter().collect() },
        kind: recipe.entry.map_or(Kind::Whole, |entry| Kind::Method { arity: entry.arity }),
        language: Some(language),
        reads_stored_form: language == Language::Rust && recipe.entry.is_none() && !recipe.is_alone,
        warnings: without_driver_frames(&warnings.replace(&aliases(&out), &shown)),
        aliases: vec![(aliases(&own), shown.clone()), (aliases(&out), shown)],
    })
}

/// The compiler's words on the build in the slot: its warnings, or else why it failed.
type Words = Result<String, String>;

/// Builds into the slot's `out`, unless its `stamp` shows that nothing has changed.
fn refresh(
    slot: &Path,
    mut command: Command,
    wrapped: &Wrapped,
    libraries: &[PathBuf],
    name: &str,
) -> Result<Words, String> {
    let (out, stamp_file, words_file) = (slot.join("out"), slot.join("stamp"), slot.join("words"));
    let folder = command.get_current_dir().unwrap_or(slot).to_path_buf();
    let recipe = hash((format!("{command:?}"), &wrapped.files));
    // A file that changed after `since` may not be what the compiler read, so it allows no stamp.
    let stamp = |since: SystemTime| {
        let mut contents = Vec::new();
        for input in
            included_files(&out).iter().map(|file| folder.join(file)).chain(libraries.to_vec())
        {
            let is_settled =
                input.starts_with(&out) || input.metadata().ok()?.modified().ok()? <= since;
            contents.push(hash(fs::read(input).ok().filter(|_| is_settled)?));
        }
        Some(hash((recipe, contents)).to_string())
    };
    let start = SystemTime::now();
    if let (Ok(last), Ok(warnings)) =
        (fs::read_to_string(&stamp_file), fs::read_to_string(&words_file))
        && stamp(start) == Some(last)
    {
        return Ok(Ok(warnings));
    }

    progress(&format!("building {name}"));
    let _ = (fs::remove_file(&stamp_file), fs::remove_dir_all(&out));
    files::create_folder(&out)?;
    for (name, contents) in &wrapped.files {
        files::create(&out.join(name), contents)?;
    }
    let output =
        File::open(out.join(&wrapped.files[0].0)).and_then(|text| command.stdin(text).output());
    let output = output.map_err(|e| format!("cannot start {:?}: {e}", command.get_program()))?;
    let words = String::from_utf8_lossy(&output.stderr).into_owned();
    if !output.status.success() {
        return Ok(Err(words));
    }
    if let Some(stamp) = stamp(start) {
        files::replace(&words_file, words.as_bytes())?;
        files::replace(&stamp_file, stamp.as_bytes())?;
    }
    Ok(Ok(words))
}

/// The modules and headers that the compiler read, from the rule for `make` that it wrote.
fn included_files(out: &Path) -> Vec<String> {
    let rules = fs::read_to_string(out.join("solution.d")).unwrap_or_default();
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let (_, files) =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    files.split_whitespace().map(|file| file.replace('\0', " ")).collect()
}

/// GCC traces each warning back through the driver's templates.
fn without_driver_frames(warnings: &str) -> String {
    let is_frame = |line: &str| {
        ["driver.cpp", "judge_driver", "inlined from"].iter().any(|s| line.contains(s))
    };
    warnings.split_inclusive('\n').filter(|line| !is_frame(line)).collect()
}

fn expand(template: &str, places: &[(&str, &Path)]) -> Vec<OsString> {
    let piece = |piece: &str| -> OsString {
        let mut filled =
            places.iter().filter_map(|(name, path)| Some((piece.strip_suffix(name)?, path)));
        filled.next().map_or(piece.into(), |(before, path)| {
            [before.as_ref(), path.as_os_str()].into_iter().collect()
        })
    };
    let word = |word: &str| {
        let word = word.replace('/', std::path::MAIN_SEPARATOR_STR);
        word.split_inclusive('}').map(piece).collect()
    };
    template.split_whitespace().map(word).collect()
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
