//! Saves cases and settings in a problem's folder, and says what it did. It overwrites nothing.

use super::companion::Post;
use super::{duplicates, page_address, stdin};
use crate::constraints;
use crate::inputs::{self, InputRequest};
use crate::problem::case_file::CaseFile;
use crate::problem::limit_policy::Purpose;
use crate::problem::names;
use crate::problem::settings::{self, Settings};
use crate::problem::setup::Setup;
use crate::problem::sites::Site;
use crate::problem::test_case::TestCase;
use crate::problem::workspace::Workspace;
use crate::statement::{Form, Statement};
use crate::support::escape::{cut, printable};
use crate::support::key_value::Setting;
use crate::support::status::Status;
use crate::support::terminal::{note, say, wrap};
use crate::support::{files, text::decode};
use crate::verdict::answer::{self, OutputRules};
use crate::verdict::reference::Reference;
use std::cell::LazyCell;
use std::path::Path;

/// This much of an answer is shown on the line about its case.
const SHOWN_CHARACTERS: usize = 60;
const SHOWN_TITLE_CHARACTERS: usize = 36;

/// Saves a post's samples and limits in its problem's folder.
pub fn save_post(setup: &Setup, post: &Post) -> Result<(), String> {
    let name = &setup.problem.name;
    say(&printable(&format!("{name}: {}", cut(&post.title, SHOWN_TITLE_CHARACTERS))));
    let cases = new_cases(setup, stdin::examples_of(&post.statement, setup)?)?;

    let folder = setup.workspace.problem_folder(name);
    if !folder.exists() {
        settings::start_folder(&folder)?;
    }
    page_address::remember(&folder, post)?;

    save_cases(setup, &cases, CaseFile::free_places(&folder, "sample"))?;
    save_beside_cases(setup, &folder, &post.statement)?;
    if post.statement.examples.is_empty() && !post.statement.is_interactive {
        note(&format!("It came with no sample: `judge add {name}` saves one."));
    }
    Ok(())
}

/// Starts a problem's folder. In case its name is a slip, this says which other it may stand for.
pub fn start_problem(workspace: &Workspace, problem: &str) -> Result<(), String> {
    let folder = workspace.problem_folder(problem);
    settings::start_folder(&folder)?;
    say(&printable(&format!("started a new problem in {}", folder.display())));

    if let Some(owner) = workspace.kind.owner(&workspace.problems, problem) {
        note(&format!("note: a solution named {problem} is now for it, and no longer for {owner}"));
    } else if let Some(nearest) = names::nearest(&workspace.problems, problem) {
        note(&format!("note: the nearest other problem is {nearest}"));
    }
    Ok(())
}

/// Saves a case under the name that the user chose, even if another has the same input. Only an
/// example of LeetCode's is not saved twice.
pub fn save_named(
    setup: &Setup,
    file: CaseFile,
    case: &TestCase,
    statement: Option<&Statement>,
) -> Result<Status, String> {
    if statement.is_some_and(|statement| statement.form == Form::LeetCode) {
        return save_cases(setup, &new_cases(setup, vec![case.clone()])?, [file]);
    }

    let is_taken = file.input.exists();
    if is_taken && !duplicates::has_input_of(setup, &file, case) {
        return Err(format!("{} has another input: pick another name", file.input.display()));
    }
    complete_stored(setup, case)?;
    if is_taken {
        return Ok(Status::Success);
    }
    save_cases(setup, std::slice::from_ref(case), [file])
}

/// Returns the cases whose input the problem lacks. Each of the others gives its answer to the
/// stored case, if that has none.
pub fn new_cases(setup: &Setup, cases: Vec<TestCase>) -> Result<Vec<TestCase>, String> {
    let mut new = Vec::new();
    for (case, stored) in duplicates::pair_with_stored(setup, cases)? {
        match (stored, &case.expected) {
            (None, _) => new.push(case),
            (Some(file), Some(expected)) if awaits_answer(&file) => {
                save_answer(setup, &file, &case.input, expected)?
            }
            (Some(file), _) => say(&printable(&file.not_saved_again())),
        }
    }
    Ok(new)
}

/// Gives a case's answer to each stored case that has the same input and none.
fn complete_stored(setup: &Setup, case: &TestCase) -> Result<(), String> {
    let Some(expected) = &case.expected else { return Ok(()) };
    for file in setup.problem.cases().unwrap_or_default() {
        if awaits_answer(&file) && duplicates::has_input_of(setup, &file, case) {
            save_answer(setup, &file, &case.input, expected)?;
        }
    }
    Ok(())
}

/// Tells whether a case is stored as `NAME.in`, with no answer yet.
pub fn awaits_answer(file: &CaseFile) -> bool {
    file.input.is_file()
        && file.input.extension().is_some_and(|extension| extension == "in")
        && file.answer_file().is_none()
}

fn save_answer(
    setup: &Setup,
    file: &CaseFile,
    input: &[u8],
    expected: &[u8],
) -> Result<(), String> {
    warn_if_oracle_differs(setup, input, expected);
    files::create(&file.input.with_extension("out"), expected)?;
    let path = file.input.display();
    say(&printable(&format!("saved the answer to {path}: {}", on_one_line(expected))));
    Ok(())
}

/// Saves each case in the next of the places, with its answer or else the reference's. An input is
/// kept even if no answer is to be had.
pub fn save_cases(
    setup: &Setup,
    cases: &[TestCase],
    places: impl IntoIterator<Item = CaseFile>,
) -> Result<Status, String> {
    let reference = LazyCell::new(|| find_reference(setup));
    let mut status = Status::Success;
    for (case, file) in cases.iter().zip(places) {
        let expected = match &case.expected {
            Some(expected) => {
                warn_if_oracle_differs(setup, &case.input, expected);
                Ok(expected.clone())
            }
            None => ask(&reference, case),
        };
        status = status.max(save_case(setup, &file, &case.input, expected)?);
    }
    Ok(status)
}

fn warn_if_oracle_differs(setup: &Setup, input: &[u8], expected: &[u8]) {
    if let Some(right) = setup.problem.input_kind.oracle_answer(input)
        && answer::compare(expected, right.as_bytes(), OutputRules::default()).is_some()
    {
        note(&format!("warning: the oracle gives {}", on_one_line(right.as_bytes())));
    }
}

fn find_reference<'a>(setup: &'a Setup) -> Result<Reference<'a>, String> {
    Reference::find(setup, None, Purpose::Unjudged)?
        .ok_or_else(|| format!("{} has no oracle and no brute", setup.problem.name))
}

fn ask(reference: &Result<Reference, String>, case: &TestCase) -> Result<Vec<u8>, String> {
    let reference = reference.as_ref()?;
    match reference.answer(case)? {
        Some(answered) => Ok(answered.expected.unwrap_or_default()),
        None => Err(reference.rejection().unwrap_or_default().into()),
    }
}

fn save_case(
    setup: &Setup,
    file: &CaseFile,
    input: &[u8],
    expected: Result<Vec<u8>, String>,
) -> Result<Status, String> {
    file.save(input, expected.as_deref().ok())?;
    if let Some(warning) = setup.problem.input_kind.warning_beyond_site(input) {
        note(&warning);
    }

    let saved = format!("saved {}", file.input.display());
    match expected {
        Ok(expected) => {
            say(&printable(&format!("{saved}, expecting {}", on_one_line(&expected))));
            Ok(Status::Success)
        }
        Err(cause) => {
            say(&printable(&saved));
            let answer_path = file.input.with_extension("out");
            note(&format!(
                "{}\nWrite the answer in {}, or add the input again with --answer.",
                cause.trim_end(),
                answer_path.display()
            ));
            // Having no brute is no error, but having one that fails is.
            Ok(if setup.brute().is_some() { Status::Error } else { Status::Success })
        }
    }
}

/// Saves all that a statement gives beside its cases, and shows its notes.
pub fn save_beside_cases(
    setup: &Setup,
    folder: &Path,
    statement: &Statement,
) -> Result<(), String> {
    save_settings(folder, &statement.settings)?;
    for remark in &statement.notes {
        note(remark);
    }
    if let Some(site) = Site::of_page(&statement.page)
        && !setup.problem.site.is_known()
    {
        let (name, prefix) = (site.name, site.prefix());
        note(&format!("note: {name}'s own rules hold only for a problem that is named {prefix}…"));
    }

    save_constraints(setup, folder, statement)?;

    if statement.is_interactive {
        save_dialogues(folder, statement)?;
        note(&wrap(&format!(
            "This problem is interactive, so its samples are dialogues and no cases. It needs an \
             `interactor` file in {}, and inputs for that.",
            folder.display()
        )));
    } else if Settings::of(&statement.settings)?.has_several_answers
        && setup.helpers.checker()?.is_none()
    {
        note(&wrap(&format!(
            "The statement may allow several answers. To judge one that differs from the \
             sample's, put a `checker` file in {}.",
            folder.display()
        )));
    }
    Ok(())
}

/// Saves a statement's constraints, unless the problem has some, and says what is open in them.
fn save_constraints(setup: &Setup, folder: &Path, statement: &Statement) -> Result<(), String> {
    let path = folder.join(constraints::FILE_NAME);
    let Some(text) = inputs::constraints_text(statement) else { return Ok(()) };
    if path.exists() || setup.problem.input_kind.has_oracle() {
        return Ok(());
    }
    files::create(&path, text.as_bytes())?;
    say(&printable(&format!("saved {}", path.display())));
    let remarks = match inputs::of_constraints(setup, &InputRequest::default()) {
        Ok(source) => source.map(|source| source.caveats()).unwrap_or_default(),
        Err(cause) => vec![cause],
    };
    for remark in remarks {
        note(&format!("note: {remark}"));
    }
    Ok(())
}

/// Saves those of the stated settings that the problem lacks, and names those that it overrules.
fn save_settings(folder: &Path, stated: &[Setting]) -> Result<(), String> {
    let path = folder.join(settings::FILE_NAME);
    for own in settings::read(folder)? {
        if let Some(other) =
            stated.iter().find(|other| other.doubt.is_none() && differs(&own, other))
        {
            let value = &other.value;
            say(&printable(&format!("{} keeps `{own}`, not the stated {value}", path.display())));
        }
    }
    for setting in settings::add_missing(folder, stated)? {
        let line = settings::line_of(&setting);
        say(&printable(&format!("{} now has `{line}`, by the statement", path.display())));
    }
    Ok(())
}

/// Tells whether two settings give one key different values. `1.0` is the same as `1`.
fn differs(one: &Setting, other: &Setting) -> bool {
    if one.key != other.key {
        return false;
    }
    match (one.value.parse::<f64>(), other.value.parse::<f64>()) {
        (Ok(one), Ok(other)) => one != other,
        _ => !one.value.eq_ignore_ascii_case(&other.value),
    }
}

/// Saves an interactive problem's samples for the user to read, under names that no case has.
fn save_dialogues(folder: &Path, statement: &Statement) -> Result<(), String> {
    for (number, example) in (1..).zip(&statement.examples) {
        let path = folder.join(format!("dialogue_{number}.txt"));
        if path.exists() {
            continue;
        }
        let output = example.answer.as_deref().unwrap_or_default();
        files::create(&path, format!("Input\n{}\nOutput\n{output}", example.input).as_bytes())?;
        say(&printable(&format!("saved {}", path.display())));
    }
    Ok(())
}

/// Shows the start of an answer, with single spaces between its tokens.
fn on_one_line(answer: &[u8]) -> String {
    let tokens: Vec<String> = answer::tokens(answer).take(SHOWN_CHARACTERS).map(decode).collect();
    if tokens.is_empty() { "no output".into() } else { cut(&tokens.join(" "), SHOWN_CHARACTERS) }
}
