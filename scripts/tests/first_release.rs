//! What was written against the first release, or stored with it, still works.

use crate::support::*;

#[test]
fn its_templates_build_pass_and_bundle() {
    let sandbox = Sandbox::with_own_target();
    let (_, search) = include_str!("fixtures/solutions/leetcode_1263_as_it_lies.rs")
        .split_once("-> i32 {")
        .unwrap();
    let (search, _) = search.split_once("\n    }\n}").unwrap();
    for (problem, body) in [
        ("leetcode_1263", &*format!("use std::collections::*; let g = grid; {search}")),
        ("hdu_1254", "hdu_1254::min_pushes(room)"),
        ("aizu_1218", "aizu_1218::hdu_1254::min_pushes(room)"),
    ] {
        let template =
            std::fs::read_to_string(fixture(&format!("first_release/{problem}.rs"))).unwrap();
        let unfinished = template.lines().find(|line| line.contains("todo!")).unwrap();
        let name = format!("{problem}_mine");
        sandbox.write(&format!("src/bin/{name}.rs"), patched(&template, unfinished, body));
        assert_eq!(sandbox.judge(&["test", &name]).exits(0).stderr, "", "no warnings");
        sandbox.judge(&["bundle", &name]).exits(0);
    }
    assert_eq!(sandbox.shell("cargo build --quiet").stderr, "", "no warnings");
    solve(sandbox.0.join("target/debug/leetcode_1263_mine"), "SBT\n\nSB.T")
        .exits(0)
        .says_only("1\n2\n");
}

#[test]
fn its_public_items_keep_their_names_and_types() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/items.rs", include_str!("fixtures/first_release/items.rs"));
    sandbox.case("testcases/items/1", "", "62 268435456 8 1 [1, 1, 1] 1");
    sandbox.judge(&["test", "items"]).exits(0);
}

#[test]
fn a_leetcode_binary_that_no_driver_fits_is_still_judged_whole() {
    let sandbox = Sandbox::new();
    // Its own input format, beside a method that the cases do not fit.
    let own_format = r#"struct Solution;
        impl Solution { pub fn sum(values: Vec<i32>) -> i32 { values.iter().sum() } }
        fn main() { proconio::input!(values: [i32]); println!("{}", Solution::sum(values)) }"#;
    sandbox.write("src/bin/leetcode_9.rs", own_format);
    sandbox.case("testcases/leetcode_9/1", "2\n3 4\n", "7\n");
    sandbox.judge(&["test", "leetcode_9"]).exits(0);

    let by_slice = "mod leetcode_1263; struct Solution;
        impl Solution { fn solve(_: &[Vec<char>]) -> i32 { 3 } }
        fn main() { leetcode_1263::run(|grid| Solution::solve(&grid)); }";
    let no_class = "mod leetcode_1263; fn main() { leetcode_1263::run(|_| 3); }";
    for text in [by_slice, no_class] {
        sandbox.write("src/bin/leetcode_1263_mine.rs", text);
        sandbox.judge(&["test", "leetcode_1263_mine", "--cases", "sample_1"]).exits(0);
    }
}

#[test]
fn its_cases_limits_and_json_fields_hold() {
    let sandbox = Sandbox::with_own_target();
    sandbox.copy("src/bin/hdu_1254.c");
    let profile = "[profile.release]\ncodegen-units = 1\nlto = true\n";
    sandbox
        .write("Cargo.toml", patched(&sandbox.read("Cargo.toml"), "[profile.release]\n", profile));
    sandbox
        .write("testcases/hdu_1254/limits.txt", "# Mine.\r\ntime_seconds = 1.5\r\nmemory_mib=64");
    sandbox
        .write("old/rooms/a.in", utf16("\u{feff}1\r\n1\u{a0}3\r\n4 2 3\u{1a}", u16::to_le_bytes));
    sandbox.write("old/rooms/a.ans", "\u{feff}1\r\n");
    sandbox.case("old/grids/a", "Input: grid = [\"SB.T\"]\nOutput: 2\n\nS B T\n", "2\n1\n");
    sandbox.judge(&["test", "--cases", "old/grids"]).exits(0);

    let tested = sandbox.judge(&["test", "--cases", "old/rooms", "--json"]).exits(0);
    assert_eq!(tested.fields("binary"), ["hdu_1254", "hdu_1254.c"]);
    let compared = sandbox.judge(&["compare", "--cases", "old/rooms", "--json"]).exits(0);
    for (ran, fields) in [
        (
            tested,
            "passed failed results case path verdict cpu_ms memory_bytes cause board expected actual stderr rerun",
        ),
        (
            compared,
            "tables title agree results program workload boards verdict us_per_board spread_percent ratio memory_bytes includes_start_up",
        ),
    ] {
        fields.split(' ').for_each(|field| assert!(!ran.fields(field).is_empty(), "{field}"));
    }
}
