//! Starts a solution or a helper, from the user's own template or else from the language's.

use super::helpers::Helpers;
use super::sites::Site;
use super::source_file::SourceFile;
use super::workspace::{Kind, TEMPLATE_STEM, Workspace};
use crate::languages::source::Source;
use crate::languages::{self, Lang, NATIVE, entry};
use crate::support::escape::printable;
use crate::support::files;
use crate::support::terminal::{note, say};
use std::path::Path;

const READERS_FOLDER: &str = "input";
/// The tool's own name, the readers' folder, and the names that cargo forbids.
const RESERVED: [&str; 6] = ["judge", READERS_FOLDER, "build", "deps", "examples", "incremental"];

/// Writes a file with that stem among the solutions, and returns what stands for it on a command line.
pub fn start_solution(
    workspace: &Workspace,
    stem: &str,
    extension: &str,
    problem: &str,
) -> Result<String, String> {
    let file_name = format!("{stem}.{extension}");
    let language = language_of(&file_name, extension)?;
    ensure_plain(stem, workspace.kind)?;
    ensure_no_name_clash(workspace, stem, language)?;

    let text = template(workspace, problem, language)?;
    write_new(&workspace.solutions_folder().join(&file_name), &text)?;
    warn_unless_taken(workspace, Site::of(problem), stem, language);

    if language == NATIVE && workspace.kind == Kind::Package {
        return Ok(stem.into());
    }
    Ok(file_name)
}

/// Writes the brute of a solution that has no problem: a class, if the solution is one.
pub fn start_brute(workspace: &Workspace, solution: &SourceFile) -> Result<(), String> {
    let source = Source::read(&solution.path, solution.language)?;
    let is_class = !matches!(entry::find_method(&source, None), Ok(None));
    let problem = if is_class { Site::for_methods().prefix() } else { "" };
    write_new(&solution.brute_path(), &template(workspace, problem, solution.language)?)
}

/// Writes the user's own template, as a copy of the language's.
pub fn start_template(workspace: &Workspace, extension: &str) -> Result<(), String> {
    let path = workspace.template_path(extension);
    let language = language_of(&format!("{TEMPLATE_STEM}.{extension}"), extension)?;
    write_new(&path, &template(workspace, "", language)?)
}

/// Writes a checker, a generator or an interactor in a problem's `folder`.
pub fn start_helper(folder: &Path, stem: &str, extension: &str) -> Result<(), String> {
    let file_name = format!("{stem}.{extension}");
    let templates = language_of(&file_name, extension)?.spec().helper_templates;
    let Some((_, text)) = templates.iter().find(|(name, _)| *name == stem) else {
        return Err(format!(
            "there is no template for {file_name}: start {stem}.py, or write {} yourself",
            folder.join(&file_name).display()
        ));
    };
    if folder.exists()
        && let Some(existing) = Helpers::new(&[], Some(folder), None).find(stem)?
    {
        return Err(format!("{} exists already", existing.path.display()));
    }
    write_new(&folder.join(file_name), text.as_bytes())
}

fn language_of(file_name: &str, extension: &str) -> Result<Lang, String> {
    languages::with_extension(extension).ok_or_else(|| {
        let endings = languages::extensions();
        format!("{file_name:?} cannot name a solution: end it with nothing, {endings}")
    })
}

fn write_new(path: &Path, text: &[u8]) -> Result<(), String> {
    let path = files::absolute(path);
    files::create_folder(&path.with_file_name(""))?;
    let path = files::from_here(path);
    files::create(&path, text)?;
    say(&printable(&format!("wrote {}", path.display())));
    Ok(())
}

/// Says before any work is done that a solution cannot be submitted, and what could be.
fn warn_unless_taken(workspace: &Workspace, site: &Site, stem: &str, language: Lang) {
    if site.rules_for(language).is_some() {
        return;
    }
    let tool = workspace.judge_command();
    let mut text = format!(
        "warning: {} takes no {}, so this runs only here. To submit, start one of:",
        site.name,
        language.spec().name
    );
    for taken in languages::ALL.into_iter().filter(|&other| site.rules_for(other).is_some()) {
        text += &format!("\n  {tool} new {stem}.{}", taken.spec().extensions[0]);
    }
    note(&text);
}

/// Fails unless a name is safe as a file's, and in a package as a cargo binary's.
pub fn ensure_plain(name: &str, kind: Kind) -> Result<(), String> {
    let starts_well = match kind {
        Kind::Package => name.starts_with(|c: char| c.is_ascii_alphabetic()),
        Kind::PlainFolder => name.starts_with(|c: char| c.is_ascii_alphanumeric()),
    };
    if !starts_well || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-') {
        return Err(format!(
            "{name:?} cannot be a name: start with a letter, and use letters, digits, _ and -"
        ));
    }
    if RESERVED.contains(&name) {
        return Err(format!("{name:?} cannot be a name: it is reserved"));
    }
    Ok(())
}

/// Fails if a solution in that language has a name that cargo or a file system takes for the same.
fn ensure_no_name_clash(workspace: &Workspace, stem: &str, language: Lang) -> Result<(), String> {
    for other in &workspace.solutions {
        if other.language == language
            && other.stem().replace('-', "_").eq_ignore_ascii_case(&stem.replace('-', "_"))
        {
            return Err(format!("{} exists already", other.path.display()));
        }
    }
    Ok(())
}

/// Returns the user's template for a whole program, or else the language's for that problem, or
/// else for any problem of its site.
fn template(workspace: &Workspace, problem: &str, language: Lang) -> Result<Vec<u8>, String> {
    let calls_a_method = Site::of(problem).calls_a_method;
    if !calls_a_method && let Some(own) = workspace.template(language) {
        return files::read(&own);
    }

    let general = if calls_a_method { "method" } else { "program" };
    // A problem's own template in the package's language includes a reader from this project.
    let has_readers = workspace.solutions_folder().join(READERS_FOLDER).is_dir();
    let keys: &[&str] =
        if language == NATIVE && !has_readers { &[general] } else { &[problem, general] };

    let spec = language.spec();
    for key in keys {
        if let Some((_, text)) = spec.templates.iter().find(|(name, _)| name == key) {
            return Ok(text.as_bytes().into());
        }
    }
    Err(format!("there is no driver for LeetCode's {}", spec.name))
}
