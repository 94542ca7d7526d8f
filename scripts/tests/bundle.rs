//! `judge bundle`: each text is built here again, alone, and run.

use crate::puzzle::{format::Format, generate, oracle};
use crate::support::*;

/// Not the tool's driver, so that a fault in that one cannot hide. It has code on both sides.
const BEFORE: &str = "use std::io::BufRead;\npub struct Solution;\n";
const AFTER: &str = r#"
fn main() {
    for line in std::io::stdin().lock().lines() {
        let row = |row: &str| row.chars().filter(|c| ".#BTS".contains(*c)).collect();
        println!("{}", Solution::min_push_box(line.unwrap().split("],[").map(row).collect()));
    }
}"#;

/// Builds `./alone` and holds it to the cases and to seeded boards.
#[track_caller]
fn assert_solves(sandbox: &Sandbox, build: &str, format: Format) {
    assert_eq!(sandbox.shell(&format!("{build} -o alone")).stderr, "", "{build} warns");
    sandbox.judge(&["test", format.problem(), "--command", "./alone"]).exits(0);
    let boards: Vec<_> = generate::mixed(5, format.judge_sides()).take(1_000).collect();
    solve(sandbox.0.join("alone"), format.write(&boards))
        .exits(0)
        .says_only(&oracle::output(&boards));
}

#[test]
fn every_rust_bundle_builds_alone_and_is_right() {
    let sandbox = Sandbox::new();
    for (binary, format) in binaries() {
        let ran = judge(&["bundle", &binary, "--lang", "rust"]).exits(0);
        let ran = ran.notes(
            ["LeetCode problem 1263 and pick Rust", "HDU will not take", "Aizu problem 1218"]
                [format as usize],
        );
        assert!(
            ran.stderr.lines().count() == 1
                && ran.stderr.contains(&format!("({} bytes", ran.stdout.len()))
        );
        assert!(ran.stdout.len() < 65_536 && ran.stdout.contains("// "), "{binary}");
        let text = if format == Format::LeetCode {
            format!("{BEFORE}{}{AFTER}", ran.stdout)
        } else {
            ran.stdout
        };
        sandbox.write("alone.rs", text);
        for edition in if format == Format::Aizu { &[2018, 2021, 2024][..] } else { &[2024] } {
            assert_solves(
                &sandbox,
                &format!("rustc --edition={edition} -Copt-level=2 alone.rs"),
                format,
            );
        }
    }
}

#[test]
fn hdu_gets_c_that_is_also_cpp() {
    let sandbox = Sandbox::new();
    sandbox
        .judge(&["bundle", "hdu_1254", "-o", "alone.c"])
        .exits(0)
        .says_only("")
        .notes("pick GCC");
    assert_eq!(sandbox.read("alone.c"), source("hdu_1254.c"));
    for compiler in ["cc -std=c89", "c++ -std=c++98 -x c++"] {
        assert_solves(
            &sandbox,
            &format!("{compiler} -pedantic-errors -Wall -Wextra -O2 alone.c"),
            Format::Hdu,
        );
    }
    solve(sandbox.0.join("alone"), "1 99 99").exits(2).notes("room 1: expected 1 to 8 rows");

    let mut no_compiler = sandbox.command(JUDGE, &["bundle", "hdu_1254"]);
    run(no_compiler.env("PATH", "").env_remove("CC"), "")
        .exits(0)
        .says("int main")
        .notes("not checked");
}

#[test]
fn a_bundle_that_is_wrong_or_does_not_build_is_refused() {
    let sandbox = Sandbox::new();
    let refused = |binary: &str, status: i32, message: &str| {
        sandbox.judge(&["bundle", binary, "-o", "out.txt"]).exits(status).notes(message);
        sandbox.judge(&["bundle", binary]).exits(status).says_only("");
        assert!(!sandbox.0.join("out.txt").exists());
    };
    let baseline = source("leetcode_1263_01bfs.rs");
    for (old, new, status, message) in [
        ("return pushes + 1;", "return pushes;", 1, "wrong answer"),
        (
            "let target =",
            "let _ = leetcode_1263::MAX_SIDE; let target =",
            2,
            "does not build alone",
        ),
        (
            "use std::mem::replace;",
            "use std::mem::replace; struct Solution;",
            2,
            "does not build alone",
        ),
        ("// @lc code=end", "", 2, "@lc code=end"),
    ] {
        sandbox.write("src/bin/leetcode_1263_mine.rs", patched(&baseline, old, new));
        refused("leetcode_1263_mine", status, message);
    }
    sandbox.write("src/bin/hdu_1254.c", patched(&source("hdu_1254.c"), "return -1;", "return 0;"));
    refused("hdu_1254", 1, "wrong answer");
    sandbox.judge(&["bundle", "aizu_1218", "--lang", "c"]).exits(2).notes("no C twin");
    sandbox
        .judge(&["bundle", "aizu_1218", "-o", "src/bin/aizu_1218.rs"])
        .exits(2)
        .notes("source file");
}
