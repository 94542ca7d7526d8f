//! Compiles a text, and gives this run its own copy of the program, which no later build can
//! change.

use super::cache::Slot;
use super::languages::Language;
use super::wrap::{Wrapped, wrap};
use super::{BuildError, Kind, Program, dependencies, entry::Entry, source::Source};
use crate::run::{Executable, find_program};
use crate::workspace::{Solution, Workspace};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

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
    let language = recipe.source.language;
    let (compiler, own_words) = language.compiler().map_err(BuildError::NoCompiler)?;
    let path = std::path::absolute(recipe.path).map_err(|error| error.to_string())?;
    let slot = Slot::lock(workspace, (&path, recipe.dialect, recipe.is_debug, recipe.is_alone))?;
    let folder = path.parent().filter(|_| !recipe.is_alone).unwrap_or(&slot.root);
    let wrapped = wrap(recipe.source, folder, recipe.entry);
    let name_in = |folder: &Path| match language {
        Language::Rust => wrapped.alias.clone(),
        _ => folder.join(&wrapped.alias).display().to_string(),
    };
    let (built_name, shown_name) = (name_in(&slot.out), recipe.path.display().to_string());

    let needs_libraries = language == Language::Rust && !recipe.is_alone;
    let cargos_answer = needs_libraries.then(|| dependencies::libraries(&workspace.root));
    let libraries = cargos_answer.and_then(|answer| answer.as_deref().ok()).unwrap_or_default();
    let mut command = Command::new(&compiler);
    command.args(arguments(recipe, &own_words, &slot, folder, &wrapped)).current_dir(folder);
    command.env("CARGO_MANIFEST_DIR", &workspace.root); // As under cargo, for `env!`.
    for (name, library) in libraries {
        command.arg(format!("--extern={name}={}", library.display()));
        command.arg(format!("-Ldependency={}", library.with_file_name("deps").display()));
    }

    let linked: Vec<_> = libraries.iter().map(|(_, library)| library.clone()).collect();
    let warnings =
        slot.refresh(command, &wrapped.files, &linked, recipe.name).map_err(|words| {
            let hint = match cargos_answer {
                Some(Err(cargos_words)) => cargos_words,
                Some(Ok(_)) if words.contains("fastout") => FASTOUT,
                _ => "",
            };
            let words = words.trim_end().replace(&built_name, &shown_name);
            format!("{} does not build:\n{words}\n{hint}", recipe.name).trim_end().to_string()
        })?;
    let own = workspace.scratch_folder()?;
    slot.copy_products(&own)?;
    Ok(Program {
        name: recipe.name.to_string(),
        executable: executable(language, &compiler, &own, folder, &wrapped),
        kind: recipe.entry.map_or(Kind::Whole, |entry| Kind::Method { arity: entry.arity }),
        language: Some(language),
        reads_stored_form: needs_libraries && recipe.entry.is_none(),
        warnings: without_driver_frames(&warnings.replace(&built_name, &shown_name)),
        aliases: vec![(name_in(&own), shown_name.clone()), (built_name, shown_name)],
    })
}

/// `own_words` came with the compiler's name, as in `CC="ccache gcc -O1"`. Its flags go last, and
/// win.
fn arguments(
    recipe: &Recipe,
    own_words: &[String],
    slot: &Slot,
    folder: &Path,
    wrapped: &Wrapped,
) -> Vec<OsString> {
    let facts = recipe.source.language.facts();
    let debug = if recipe.is_debug { facts.debug } else { "" };
    let (file, cache) = (slot.out.join(&wrapped.files[0].0), slot.root.join("cache"));
    let places =
        [("{file}", &*file), ("{folder}", folder), ("{out}", &slot.out), ("{cache}", &cache)];
    let first_flag = own_words.iter().take_while(|word| !word.starts_with('-')).count();
    let mut words: Vec<OsString> = own_words.iter().map(Into::into).collect();
    words.splice(
        first_flag..first_flag,
        expand(&[facts.compile, recipe.dialect, debug].join(" "), &places),
    );
    words
}

/// How to start the products in `own`.
fn executable(
    language: Language,
    compiler: &Path,
    own: &Path,
    folder: &Path,
    wrapped: &Wrapped,
) -> Executable {
    let javac = (language == Language::Java).then(|| compiler.canonicalize().ok()).flatten();
    let beside = javac.and_then(|javac| find_program(&javac.with_file_name("java")));
    let (java, main) = (beside.unwrap_or("java".into()), Path::new(&wrapped.main));
    let places = [("{out}", own), ("{main}", main), ("{compiler}", compiler), ("{java}", &java)];
    let mut words = expand(language.facts().run, &places);
    words.extend(wrapped.arguments.iter().map(Into::into));
    // Python finds its modules only as it runs.
    let environment = (language == Language::Python).then(|| ("PYTHONPATH", folder.into()));
    Executable { words, environment: environment.into_iter().collect() }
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
