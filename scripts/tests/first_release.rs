//! What was written against the first release, or stored with it, still works.

use crate::programs::*;
use crate::support::*;

/// Returns a workspace with the release's template for `problem`, filled in, as `<problem>_mine`.
fn with_template(problem: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::with_own_target();
    let template =
        std::fs::read_to_string(fixture(&format!("first_release/{problem}.rs"))).unwrap();
    sandbox.write(&format!("src/bin/{problem}_mine.rs"), filled_in(&template, "todo!", body));
    sandbox
}

#[track_caller]
fn assert_passes_and_bundles(sandbox: &Sandbox, binary: &str) {
    assert_eq!(sandbox.judge(&["test", binary]).exits(0).stderr, "", "no warnings");
    sandbox.judge(&["bundle", binary]).exits(0);
    let checked = sandbox.shell(&format!("cargo check --quiet --bin {binary}"));
    assert_eq!(checked.stderr, "", "no warnings");
}

#[test]
fn its_leetcode_template_passes_bundles_and_runs_by_itself() {
    let sandbox = with_template("leetcode_1263", &push_box_body());
    assert_passes_and_bundles(&sandbox, "leetcode_1263_mine");
    let mut by_cargo = sandbox.command("cargo", &["run", "--quiet", "--bin", "leetcode_1263_mine"]);
    run(&mut by_cargo, "SBT\n\nSB.T").exits(0).says_only("1\n2\n");
}

#[test]
fn its_hdu_template_passes_and_bundles() {
    let sandbox = with_template("hdu_1254", "hdu_1254::min_pushes(room)");
    assert_passes_and_bundles(&sandbox, "hdu_1254_mine");
}

#[test]
fn its_aizu_template_passes_and_bundles() {
    let sandbox = with_template("aizu_1218", "aizu_1218::hdu_1254::min_pushes(room)");
    assert_passes_and_bundles(&sandbox, "aizu_1218_mine");
}

#[test]
fn its_public_items_keep_their_names_and_types() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/items.rs", include_str!("fixtures/first_release/items.rs"));
    sandbox.case("testcases/items/1", "", "62 268435456 8 1 [1, 1, 1] 1");
    sandbox.judge(&["test", "items"]).exits(0);
}

#[test]
fn a_leetcode_binary_with_its_own_input_format_is_still_judged_whole() {
    let sandbox = Sandbox::new();
    // The cases do not fit its method.
    let own_format = r#"struct Solution;
        impl Solution {
            pub fn sum(values: Vec<i32>) -> i32 {
                values.iter().sum()
            }
        }
        fn main() {
            proconio::input!(values: [i32]);
            println!("{}", Solution::sum(values));
        }"#;
    sandbox.write("src/bin/leetcode_9.rs", own_format);
    sandbox.case("testcases/leetcode_9/1", "2\n3 4\n", "7\n");
    sandbox.judge(&["test", "leetcode_9"]).exits(0);
}

#[test]
fn a_leetcode_binary_that_no_driver_fits_is_still_judged_whole() {
    let sandbox = Sandbox::new();
    let by_slice = "mod leetcode_1263;
        struct Solution;
        impl Solution {
            fn solve(_: &[Vec<char>]) -> i32 {
                3
            }
        }
        fn main() {
            leetcode_1263::run(|grid| Solution::solve(&grid));
        }";
    let no_class = "mod leetcode_1263;
        fn main() {
            leetcode_1263::run(|_| 3);
        }";
    for text in [by_slice, no_class] {
        sandbox.write("src/bin/leetcode_1263_mine.rs", text);
        sandbox.judge(&["test", "leetcode_1263_mine", "--cases", "sample_1"]).exits(0);
    }
}

#[test]
fn its_pasted_grids_are_still_cases() {
    let sandbox = Sandbox::new();
    sandbox.case("old/grids/a", "Input: grid = [\"SB.T\"]\nOutput: 2\n\nS B T\n", "2\n1\n");
    sandbox.judge(&["test", "--cases", "old/grids"]).exits(0);
}

#[track_caller]
fn assert_has_fields(ran: &Ran, fields: &str) {
    for field in fields.split(' ') {
        assert!(!ran.fields(field).is_empty(), "no {field} in {}", ran.stdout);
    }
}

#[test]
fn its_profile_cases_limits_and_json_fields_hold() {
    let sandbox = Sandbox::with_own_target();
    sandbox.copy("src/bin/hdu_1254.c");
    let profile = "[profile.release]\ncodegen-units = 1\nlto = true\n";
    let manifest = patched(&sandbox.read("Cargo.toml"), "[profile.release]\n", profile);
    sandbox.write("Cargo.toml", manifest);
    let limits = "# Mine.\r\ntime_seconds = 1.5\r\nmemory_mib=64";
    sandbox.write("testcases/hdu_1254/limits.txt", limits);
    let rooms = utf16("\u{feff}1\r\n1\u{a0}3\r\n4 2 3\u{1a}", u16::to_le_bytes);
    sandbox.write("old/rooms/a.in", rooms);
    sandbox.write("old/rooms/a.ans", "\u{feff}1\r\n");

    let tested = sandbox.judge(&["test", "--cases", "old/rooms", "--json"]).exits(0);
    assert_eq!(tested.fields("binary"), ["hdu_1254", "hdu_1254.c"]);
    assert_has_fields(&tested, "passed failed results case path verdict cpu_ms memory_bytes");
    assert_has_fields(&tested, "cause board expected actual stderr rerun");

    let compared = sandbox.judge(&["compare", "--cases", "old/rooms", "--json"]).exits(0);
    assert_has_fields(&compared, "tables title agree results program workload boards verdict");
    assert_has_fields(
        &compared,
        "us_per_board spread_percent ratio memory_bytes includes_start_up",
    );
}
