//! Makes cases of what a user types or pastes on stdin, for `add` and `run`.

use crate::problem::input_kind::InputKind;
use crate::problem::run_mode::RunMode;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::statement::{self, Form, Statement};

/// The cases in a text.
pub struct Typed {
    /// There is at least one, unless the statement is of an interactive problem.
    pub cases: Vec<TestCase>,
    /// The statement whose examples they are, if the text is one.
    pub statement: Option<Statement>,
}

/// How many cases are made of a text that holds several boards.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    OneCase,
    /// Each case gets as many boards as the judge sends at a time.
    AsTheJudgeSends,
}

/// Reads a text that is to be saved. Boards may come in any of their formats, and any problem's
/// samples as a pasted page. Other input stays as it is.
pub fn cases_to_save(setup: &Setup, text: Vec<u8>, grouping: Grouping) -> Result<Typed, String> {
    let input_kind = setup.problem.input_kind;
    let whole = TestCase::new(text, setup.settings()?);
    if let InputKind::Boards(_) = input_kind {
        let mut typed = boards_to_save(setup, whole)?;
        if grouping == Grouping::OneCase {
            typed.cases = vec![input_kind.join(&typed.cases)];
        }
        return Ok(typed);
    }
    if whole.input.trim_ascii().is_empty() {
        return Err("the input is empty".into());
    }

    let statement =
        statement_in(setup, &whole.input).map_err(|cause| format!("nothing is saved: {cause}"))?;
    let Some(statement) = statement else {
        return Ok(Typed { cases: vec![whole], statement: None });
    };
    Ok(Typed { cases: examples_of(&statement, setup)?, statement: Some(statement) })
}

/// Reads a page's samples of boards, with their answers. Failing that, the puzzle's reader takes
/// the whole text, since it also finds boards that have no answer.
fn boards_to_save(setup: &Setup, whole: TestCase) -> Result<Typed, String> {
    if let Ok(Some(page)) = statement::read_page(&whole.input)
        && !page.is_interactive
        && let Ok(cases) = examples_of(&page, setup)
    {
        return Ok(Typed { cases, statement: Some(page) });
    }
    Ok(Typed { cases: setup.problem.input_kind.split(whole)?, statement: None })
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
/// in the judge's format. Anything else goes to the program as it is.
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

/// Makes a case of each example, with any boards in the judge's format. Dialogues make no cases.
pub fn examples_of(statement: &Statement, setup: &Setup) -> Result<Vec<TestCase>, String> {
    let settings = setup.settings_with(statement)?;
    if statement.is_interactive {
        return Ok(Vec::new());
    }

    let mut cases = Vec::new();
    for example in statement.examples.clone() {
        let expected = example.answer.map(String::into_bytes);
        let case = TestCase { expected, ..TestCase::new(example.input.into(), settings) };
        cases.extend(setup.problem.input_kind.split(case)?);
    }
    Ok(cases)
}
