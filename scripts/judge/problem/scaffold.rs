//! Starts a solution from its language's template.

use super::sites::Site;
use super::source_file::SourceFile;
use super::workspace::{Kind, Workspace};
use crate::languages::source::Source;
use crate::languages::{self, Lang, NATIVE, entry};
use crate::support::escape::printable;
use crate::support::files;
use crate::support::terminal::{note, say};

/// The tool's own name, the readers' folder, and the names that cargo forbids.
const RESERVED: [&str; 6] = ["judge", "input", "build", "deps", "examples", "incremental"];

/// Writes `STEM.EXTENSION` among the solutions, and returns what stands for it on a command line.
pub fn start_solution(
    workspace: &Workspace,
    stem: &str,
    extension: &str,
    problem: &str,
) -> Result<String, String> {
    let file_name = format!("{stem}.{extension}");
    let Some(language) = languages::with_extension(extension) else {
        let endings = languages::extensions();
        return Err(format!(
            "{file_name:?} cannot name a solution: end it with nothing, {endings}"
        ));
    };
    ensure_plain(stem, workspace.kind)?;
    ensure_no_name_clash(workspace, stem, language)?;

    let text = template(problem, language, workspace.kind)?;
    let folder = workspace.solutions_folder();
    files::create_folder(&folder)?;
    let path = files::from_here(files::absolute(&folder.join(&file_name)));
    files::create(&path, text.as_bytes())?;
    say(&printable(&format!("wrote {}", path.display())));
    warn_unless_taken(workspace, Site::of(problem), stem, language);

    if language == NATIVE && workspace.kind == Kind::Package {
        return Ok(stem.into());
    }
    Ok(file_name)
}

/// Writes the brute of a solution that has no problem: a class, if the solution is one.
pub fn start_brute(solution: &SourceFile) -> Result<(), String> {
    let source = Source::read(&solution.path, solution.language)?;
    let is_class = !matches!(entry::find_method(&source, None), Ok(None));
    let problem = if is_class { Site::for_methods().prefix() } else { "" };
    let text = template(problem, solution.language, Kind::PlainFolder)?;

    let path = solution.brute_path();
    files::create(&path, text.as_bytes())?;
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

/// Returns the language's template for that problem, or else for any problem of its site.
fn template(problem: &str, language: Lang, kind: Kind) -> Result<&'static str, String> {
    let general = if Site::of(problem).calls_a_method { "method" } else { "program" };
    // A problem's own template in the package's language includes a reader from the package.
    let lacks_readers = language == NATIVE && kind == Kind::PlainFolder;
    let keys: &[&str] = if lacks_readers { &[general] } else { &[problem, general] };

    let spec = language.spec();
    for key in keys {
        if let Some((_, text)) = spec.templates.iter().find(|(name, _)| name == key) {
            return Ok(text);
        }
    }
    Err(format!("there is no driver for LeetCode's {}", spec.name))
}
