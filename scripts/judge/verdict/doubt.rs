//! Turns a failure into NJ where a guess about the statement says that it may be none. This is all
//! that a guess can do to a verdict.

use super::answer::{OutputRules, compare};
use super::outcome::{Failure, Outcome};
use crate::problem::settings::Settings;
use crate::problem::test_case::TestCase;
use crate::support::json;
use crate::support::key_value::Setting;
use crate::support::status::Status;

const ORDERS: [&str; 5] = ["1", "inner", "2", "3", "4"];
const TOLERANCES: [&str; 6] = ["1e-9", "1e-6", "1e-5", "1e-4", "1e-3", "1e-2"];

/// Returns the failure of an output that is not as expected, or its NJ if the settings leave room
/// for that output.
pub fn of_answer(failure: Failure, settings: &Settings, expected: &[u8], actual: &[u8]) -> Failure {
    let (cause, key, advice) = if settings.has_several_answers {
        let advice =
            "Only a checker can tell: give `--checker FILE`, or put `checker` by the cases.";
        ("it differs, but several answers may be right", "several_answers", advice.to_string())
    } else if !settings.doubts.is_empty()
        && let Some(mismatch) = failure.mismatch()
        && let Some(remedy) = remedy(expected, actual, mismatch.rules)
        && let Some(Setting { key, value, .. }) = settings.in_doubt(&remedy.key)
    {
        let cause = match key.as_str() {
            "any_order" => "it differs only in an order that may be free",
            _ => "it differs only in letter case, which may be free",
        };
        let forgiving = &remedy.value;
        let advice =
            format!("`--set {key}={forgiving}` accepts it, and `--set {key}={value}` rejects it.");
        (cause, key.as_str(), advice)
    } else {
        return failure;
    };

    let sentence = settings.in_doubt(key).and_then(|setting| setting.doubt.as_ref());
    let mut notes = failure.notes;
    if let Some(sentence) = sentence.filter(|sentence| !sentence.is_empty()) {
        notes.push(format!("the statement: {sentence}"));
    }
    notes.push(advice);
    Failure { cause: cause.into(), notes, ..failure }.in_doubt()
}

/// Returns an outcome as it is reported: any failure is NJ if the input may break an open line.
pub fn of_input(outcome: Outcome, case: &TestCase) -> Outcome {
    let (Some(failure), Some(lines)) = (outcome.failure(), case.open_lines()) else {
        return outcome;
    };
    let mut failure = failure.clone();
    if failure.verdict.status() == Status::Failed {
        failure = failure.in_doubt();
    }
    failure.notes.push("The input is valid only if it keeps to:".into());
    failure.notes.extend(lines.lines().map(String::from));
    outcome.overruled(failure)
}

/// Returns the least forgiving setting that makes the output right, if there is one.
pub fn remedy(expected: &[u8], actual: &[u8], rules: OutputRules) -> Option<Setting> {
    for setting in candidates(expected, rules) {
        let mut settings = Settings { matching: rules.matching, ..Settings::default() };
        settings.set(&setting).ok()?;
        let forgiving = OutputRules { matching: settings.matching, ..rules };
        if compare(expected, actual, forgiving).is_none()
            && !merges_items(expected, rules, forgiving)
        {
            return Some(setting);
        }
    }
    None
}

/// Lists the settings that make sense for an answer, the least forgiving first.
fn candidates(expected: &[u8], rules: OutputRules) -> Vec<Setting> {
    let mut candidates = Vec::new();
    if rules.is_json {
        for order in ORDERS {
            // `inner` would take back the freedom of the outer list.
            if order != "inner" || !rules.matching.frees_some_order() {
                candidates.push(Setting::new("any_order", order));
            }
        }
    }
    if expected.contains(&b'.') && rules.matching.tolerance.is_none() {
        for tolerance in TOLERANCES {
            candidates.push(Setting::new("tolerance", tolerance));
        }
    }
    candidates.push(Setting::new("ignore_case", true));
    candidates
}

/// Tells whether the `forgiving` rules take two items of an answer for the same, as they would two
/// permutations. The answer itself then shows that this order matters. A design class's items are
/// the results of different calls, and show nothing.
fn merges_items(expected: &[u8], rules: OutputRules, forgiving: OutputRules) -> bool {
    let text = json::saved_text(expected);
    let answers = json::values(&text).unwrap_or_default();
    let is_merged = |answer| forgiving.distinct_items(answer) < rules.distinct_items(answer);
    !rules.is_design && answers.iter().any(is_merged)
}

#[test]
fn a_remedy_is_the_least_that_mends() {
    for (expected, actual, line) in [
        ("[[1,2],[3]]", "[[3],[1,2]]", Some("any_order = 1")),
        ("[[1,2],[3]]", "[[3],[2,1]]", Some("any_order = 2")),
        ("[[1,2],[3]]", "[[2,1],[3]]", Some("any_order = inner")),
        ("[[1,2],[2,1]]", "[[2,1],[1,2]]", Some("any_order = 1")),
        ("[[1,2],[2,1]]", "[[1,2],[1,2]]", None),
        ("0.3333", "0.33333333", Some("tolerance = 1e-4")),
        ("YES", "Yes", Some("ignore_case = true")),
        ("1000000", "1000001", None),
    ] {
        let rules = OutputRules { is_json: expected.starts_with('['), ..OutputRules::default() };
        let remedy = remedy(expected.as_bytes(), actual.as_bytes(), rules);
        assert_eq!(remedy.map(|setting| setting.to_string()).as_deref(), line);
    }
}
