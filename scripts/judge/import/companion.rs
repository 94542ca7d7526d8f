//! Stores a problem that the browser has posted.

use super::post::Post;
use super::save;
use super::{address, stdin};
use crate::problem::case_file::CaseFile;
use crate::problem::setup::Setup;
use crate::problem::sites::Site;
use crate::problem::workspace::{Kind, Workspace};
use crate::problem::{scaffold, settings};
use crate::support::escape::{cut, printable};
use crate::support::files;
use crate::support::terminal::{note, say};
use std::path::Path;

/// A problem that is named from its title keeps its page's address and title in this file, which
/// tells it from others that would get the same name.
const ADDRESS_FILE: &str = "address.txt";
const SHOWN_TITLE_CHARACTERS: usize = 36;

/// Returns the name of a post's problem, which the workspace may have already.
pub fn problem_name(workspace: &Workspace, post: &Post) -> String {
    match address::usual_name(&post.address) {
        Some(name) => safe(&name),
        None => free_name(workspace, post),
    }
}

/// Stores a post's samples and limits in its problem's folder.
pub fn store(setup: &Setup, post: &Post) -> Result<(), String> {
    let name = &setup.problem.name;
    say(&printable(&format!("{name}: {}", cut(&post.title, SHOWN_TITLE_CHARACTERS))));
    let cases = save::new_cases(setup, stdin::examples_of(&post.statement, setup)?)?;

    let folder = setup.workspace.problem_folder(name);
    if !folder.exists() {
        settings::start_folder(&folder)?;
    }
    if address::usual_name(&post.address).is_none() && !folder.join(ADDRESS_FILE).exists() {
        files::create(&folder.join(ADDRESS_FILE), identity(post).as_bytes())?;
    }

    save::save_cases(setup, &cases, CaseFile::free_places(&folder, "sample"))?;
    save::save_beside_cases(setup, &folder, &post.statement)?;
    if post.statement.examples.is_empty() && !post.statement.is_interactive {
        note(&format!("It came with no sample: `judge add {name}` saves one."));
    }
    Ok(())
}

/// Returns a name that every workspace takes, and that does not ask for LeetCode's class.
fn safe(name: &str) -> String {
    if scaffold::ensure_plain(name, Kind::Package).is_ok() && !Site::of(name).calls_a_method {
        return name.into();
    }
    format!("problem_{name}").trim_end_matches('_').into()
}

/// Names a problem from its title, with a number after that if another problem has the name.
fn free_name(workspace: &Workspace, post: &Post) -> String {
    let stem = safe(&address::name_from_title(&post.title, &post.address));
    let mut name = stem.clone();
    let mut number = 1;
    while holds_another_problem(&workspace.problem_folder(&name), post) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

fn holds_another_problem(folder: &Path, post: &Post) -> bool {
    match files::read_text(&folder.join(ADDRESS_FILE)) {
        Ok(stored) => !stored.lines().eq(identity(post).lines()),
        Err(_) => folder.is_file() || CaseFile::find(folder).is_ok(),
    }
}

/// Returns the text of a post's `ADDRESS_FILE`. A contest's problems may share one address.
fn identity(post: &Post) -> String {
    format!("{}\n{}\n", post.address, post.title)
}
