//! Tells the cases that are new to a problem from those that it has already.

use crate::problem::case_file::CaseFile;
use crate::problem::setup::Setup;
use crate::problem::test_case::TestCase;
use crate::support::terminal::note;
use crate::support::{json, text::decode};
use crate::verdict::answer::{self, OutputRules};
use crate::verdict::{Failure, Verdict, doubt};
use std::collections::HashMap;

/// Returns each input once, with the stored case that has it already, if there is one. The same
/// input with another answer is an error, unless the problem allows several.
pub fn pair_with_stored(
    setup: &Setup,
    cases: Vec<TestCase>,
) -> Result<Vec<(TestCase, Option<CaseFile>)>, String> {
    let mut stored_by_input = HashMap::new();
    for file in setup.problem.cases().unwrap_or_default() {
        if let Ok(contents) = file.read() {
            let input = canonical(setup, &contents.input);
            stored_by_input.entry(input).or_insert((file, contents.answer));
        }
    }

    let mut pairs = Vec::new();
    for case in without_repeats(setup, cases)? {
        let stored = stored_by_input.remove(&canonical(setup, &case.input));
        if let Some((file, answer)) = &stored {
            ensure_agreement(&case, answer.as_deref(), &file.name)?;
        }
        pairs.push((case, stored.map(|(file, _)| file)));
    }
    Ok(pairs)
}

/// Keeps the first case with each input. It gets a later one's answer if it has none.
fn without_repeats(setup: &Setup, cases: Vec<TestCase>) -> Result<Vec<TestCase>, String> {
    let mut kept: Vec<TestCase> = Vec::new();
    let mut index_by_input = HashMap::new();
    for case in cases {
        let index = *index_by_input.entry(canonical(setup, &case.input)).or_insert(kept.len());
        let Some(first) = kept.get_mut(index) else {
            kept.push(case);
            continue;
        };

        ensure_agreement(&case, first.expected.as_deref(), "an earlier example")?;
        if first.expected.is_none() {
            first.expected = case.expected;
        }
        note("An example stands twice, and is saved once.");
    }
    Ok(kept)
}

/// Tells whether a stored case has the same input as another case.
pub fn has_input_of(setup: &Setup, file: &CaseFile, case: &TestCase) -> bool {
    file.read().is_ok_and(|stored| canonical(setup, &stored.input) == canonical(setup, &case.input))
}

/// Returns an input in a form that does not depend on the spaces in its JSON, or at its lines' ends.
/// A program's lines stay apart, since `1 2` and `1`, `2` may have different answers.
fn canonical(setup: &Setup, input: &[u8]) -> String {
    if (setup.problem.site.calls_a_method || setup.problem.input_kind.has_oracle())
        && let Ok(values) = json::values(&json::saved_text(input))
    {
        return json::lines(&values);
    }
    let text = decode(input.trim_ascii_end());
    let lines: Vec<&str> = text.lines().map(str::trim_ascii_end).collect();
    lines.join("\n")
}

/// Fails if a case's answer contradicts the one that is known, from `place`, for the same input.
fn ensure_agreement(case: &TestCase, known: Option<&[u8]>, place: &str) -> Result<(), String> {
    let (Some(own), Some(known)) = (&case.expected, known) else { return Ok(()) };
    // Answers that are no JSON are compared by their tokens.
    let rules = OutputRules { matching: case.settings.matching, is_json: true, is_design: false };
    let Some(mismatch) = answer::compare(known, own, rules) else { return Ok(()) };
    let failure = doubt::of_answer(Failure::of_mismatch(mismatch), &case.settings, known, own);
    if failure.verdict == Verdict::InDoubt {
        return Ok(());
    }
    Err(format!("nothing is saved: {place} has the same input and another answer"))
}
