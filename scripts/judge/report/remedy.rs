//! Finds a setting under which a wrong answer would be right.

use crate::problem::settings::Settings;
use crate::support::key_value::Setting;
use crate::verdict::answer::{OutputRules, compare};

const ORDERS: [&str; 5] = ["1", "inner", "2", "3", "4"];
const TOLERANCES: [&str; 6] = ["1e-9", "1e-6", "1e-5", "1e-4", "1e-3", "1e-2"];

/// Returns the least forgiving setting that makes the output right, if there is one.
pub fn find(expected: &[u8], actual: &[u8], rules: OutputRules) -> Option<Setting> {
    for setting in candidates(expected, rules) {
        let mut settings = Settings { matching: rules.matching, ..Settings::default() };
        settings.set(&setting).ok()?;
        let forgiving = OutputRules { matching: settings.matching, ..rules };
        if compare(expected, actual, forgiving).is_none() {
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
            candidates.push(Setting::new("any_order", order));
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

#[test]
fn a_remedy_is_the_least_that_mends() {
    for (expected, actual, line) in [
        ("[[1,2],[3]]", "[[3],[1,2]]", Some("any_order = 1")),
        ("[[1,2],[3]]", "[[3],[2,1]]", Some("any_order = 2")),
        ("[[1,2],[3]]", "[[2,1],[3]]", Some("any_order = inner")),
        ("0.3333", "0.33333333", Some("tolerance = 1e-4")),
        ("YES", "Yes", Some("ignore_case = true")),
        ("1000000", "1000001", None),
    ] {
        let rules = OutputRules { is_json: expected.starts_with('['), ..OutputRules::default() };
        let remedy = find(expected.as_bytes(), actual.as_bytes(), rules);
        assert_eq!(remedy.map(|setting| setting.to_string()).as_deref(), line);
    }
}
