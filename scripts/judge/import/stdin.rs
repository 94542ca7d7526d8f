//! Makes cases of what a user types or pastes on stdin, for `add` and `run`.

use crate::problem::input_kind::InputKind;
use crate::problem::run_mode::RunMode;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::statement::{self, Form, Statement};
use crate::support::json;

/// Reads a text that is to be saved, and returns its cases with the statement that it is, if it is
/// one. Boards may come in any of their formats, and any problem's samples as a pasted page. Other
/// input stays as it is. There is at least one case, unless the problem is interactive.
pub fn cases_to_save(
    setup: &Setup,
    text: Vec<u8>,
) -> Result<(Vec<TestCase>, Option<Statement>), String> {
    let input_kind = setup.problem.input_kind;
    let whole = TestCase::new(text, setup.settings()?);
    if let InputKind::Boards(_) = input_kind {
        if let Ok(Some(page)) = statement::read_page(&whole.input)
            && !page.is_interactive
            && let Ok(cases) = examples_of(&page, setup)
        {
            return Ok((cases, Some(page)));
        }
        // The puzzle's own reader also finds boards that have no answer.
        return Ok((input_kind.split(whole)?, None));
    }
    if whole.input.trim_ascii().is_empty() {
        return Err("the input is empty".into());
    }

    match statement_in(setup, &whole.input) {
        Ok(Some(statement)) => Ok((examples_of(&statement, setup)?, Some(statement))),
        Ok(None) => Ok((vec![whole], None)),
        Err(cause) => Err(format!("nothing is saved: {cause}")),
    }
}

/// Turns the value of `--answer` into the contents of an answer file.
pub fn answer_to_save(setup: &Setup, given: &str) -> Result<Vec<u8>, String> {
    let mut text = given.trim_end_matches('\n').to_string();
    if !given.is_empty() {
        text.push('\n');
    }

    // The answer to a call may be given as a statement has it. A checker may read any format.
    let is_call = setup.takes_calls() && !setup.problem.input_kind.has_oracle();
    if is_call && json::values(given).is_err() && setup.helpers.checker()?.is_none() {
        text = statement::answer(given)
            .map_err(|cause| format!("nothing is saved: --answer, {cause}"))?;
    }
    Ok(text.into())
}

/// Reads a text as a statement of the problem's own site. Returns `None` for plain input.
fn statement_in(setup: &Setup, text: &[u8]) -> Result<Option<Statement>, String> {
    let name = &setup.problem.name;
    if setup.takes_calls() {
        let statement = statement::read(text)?;
        return match statement.form {
            Form::PlainJson => Ok(None),
            Form::LeetCode => Ok(Some(statement)),
            Form::Page => Err(format!(
                "this page is for a whole program, and {name} calls a class.\n\
                 Add it to a problem whose name does not start with leetcode_."
            )),
        };
    }

    let page = statement::read_page(text)?;
    if page.is_none() && !setup.problem.site.calls_a_method && statement::has_leetcode_example(text)
    {
        return Err(format!(
            "this looks like a LeetCode statement, and {name} takes whole programs.\n\
             Add it to a problem whose name starts with leetcode_, or give only the input,\n\
             with --answer."
        ));
    }
    Ok(page)
}

/// Reads a text that a solution is to be run on. A class gets each example of it, and boards come
/// in the site's format. Anything else goes to the program as it is.
pub fn cases_to_run(setup: &Setup, text: Vec<u8>, mode: &RunMode) -> Result<Vec<TestCase>, String> {
    let input_kind = setup.problem.input_kind;
    let whole = TestCase::new(text, setup.settings()?);
    if mode.entry().is_some()
        && let InputKind::Opaque = input_kind
    {
        let mut cases = examples_of(&statement::read(&whole.input)?, setup)?;
        for case in &mut cases {
            case.expected = None;
        }
        return Ok(cases);
    }
    match input_kind.split(whole.clone()) {
        Ok(parts) => Ok(vec![input_kind.join(&parts)]),
        Err(_) => Ok(vec![whole]),
    }
}

/// Makes a case of each example, with any boards in the site's format. Dialogues make no cases.
pub fn examples_of(statement: &Statement, setup: &Setup) -> Result<Vec<TestCase>, String> {
    let settings = setup.settings_with(statement)?;
    if statement.is_interactive {
        return Ok(Vec::new());
    }

    let mut cases = Vec::new();
    for example in statement.examples.clone() {
        let expected = example.answer.map(String::into_bytes);
        let case = TestCase { expected, ..TestCase::new(example.input.into(), settings.clone()) };
        cases.extend(setup.problem.input_kind.split(case)?);
    }
    Ok(cases)
}
