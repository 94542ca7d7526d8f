//! `judge test`: its reports and its usage.

use crate::cases::cat;
use crate::json::Json;
use crate::programs::*;
use crate::puzzle::format::Format;
use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn a_wrong_answer_shows_its_board_and_a_command_that_reruns_it() {
    let sandbox = Sandbox::new();
    let rooms = Format::Hdu.write(&["SBT/...", "SB.T/.#..", "SBT/..."].map(board));
    sandbox.case("it's $(here)/three", rooms, "1\n2\n1\n");
    let command = "echo 1 7 1; echo 'a clue' >&2";
    let ran = sandbox.judge(&["test", "--command", command, "--cases", "it's $(here)"]).exits(1);
    let ran =
        ran.says(" board  expected  actual\n         2  2         7\n").says("board 2 of 3 (2×4");
    let ran = ran.says("S B . T\n        . # . .\n").says("a clue").says("0 passed, 1 failed\n");
    assert!(!ran.stdout.contains("oracle"));

    let rerun = ran.stdout.split("rerun: cargo judge").nth(1).unwrap().lines().next().unwrap();
    let again =
        run(&mut sandbox.command("sh", &["-c", &format!("\"$0\" {rerun} --json"), JUDGE]), "")
            .exits(1);
    assert_eq!(again.results("board"), [2.0]);
    assert_eq!(again.results("expected"), ["2"]);
    assert_eq!(again.results("actual"), ["7"]);
}

/// The real cargo would build the whole tool a second time, so a script stands in for it here. It
/// takes only the expected arguments, and starts the tool that is built already.
#[test]
fn the_script_runs_from_any_folder_and_fails_on_a_spoiled_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/hdu_1254/sample.out", "5\n");
    let manifest = root().join("Cargo.toml");
    let cargo = format!(
        r#"#!/bin/sh
        [ "$1 $2 $3 $4 $5" = 'run --quiet --profile judge --manifest-path' ] || exit 101
        [ "$6" -ef '{}' ] && [ "$7 $8 $9" = '--bin judge --' ] || exit 101
        shift 9
        PATH=${{PATH#*:}} exec '{JUDGE}' "$@""#,
        manifest.display()
    );
    sandbox.write_script("bin/cargo", &cargo);

    // The solution is found in the script's workspace, and the cases in the caller's folder.
    let script = root().join("scripts/test.sh");
    let line = r#"PATH=$PWD/bin:$PATH "$0" hdu_1254.c --cases testcases/hdu_1254"#;
    run(&mut sandbox.command("sh", &["-c", line, script.to_str().unwrap()]), "")
        .exits(1)
        .says("1  5         4")
        .says("The oracle gives 4")
        .says(" passed, 1 failed\n");
}

#[test]
fn a_broken_binary_shows_the_compilers_words_and_stops_no_other() {
    let sandbox = Sandbox::with_c_solver();
    let arguments = ["test", "--cases", "testcases/hdu_1254/sample.in"];
    sandbox.write("src/bin/hdu_1254_a.rs", "fn main() { println!(\"4\") }");
    sandbox.judge(&arguments).exits(0).says("2 passed, 0 failed");
    // The executable of the first build is still there, and must not be judged.
    sandbox.write("src/bin/hdu_1254_a.rs", "fn main() { no_such_function() }");
    sandbox
        .judge(&arguments)
        .exits(2)
        .says("CE ")
        .says("`no_such_function`")
        .says("1 passed, 1 failed");
}

#[test]
fn long_output_is_cut_and_control_characters_are_spelled_out() {
    let sandbox = Sandbox::new();
    let output = format!("\u{1b}[2J\"\\ {} {}", "x".repeat(100_000), "7\n".repeat(100_000));
    sandbox.case("c/bell\u{7}", output, "1");
    for flags in [&[][..], &["--json"]] {
        let command = ["test", "hdu_1254", "--cases", "c", "--command", "cat; cat c/*.in >&2"];
        let text = sandbox.judge(&[&command, flags].concat()).exits(1).stdout;
        assert!(text.len() < 6_000 && !text.contains(['\u{1b}', '\u{7}']), "{text}");
    }
    let ran = cat(&sandbox, "c", &["--json"]).exits(1);
    assert_eq!(ran.results("case"), ["bell\u{7}"]);
    assert_eq!(ran.results("actual"), ["\u{1b}[2J\"\\"]);
}

#[track_caller]
fn assert_fields(object: &Json, names: &str) {
    let Json::Object(fields) = object else { panic!("no object: {object:?}") };
    let found = BTreeSet::from_iter(fields.iter().map(|(name, _)| name.as_str()));
    assert_eq!(found, names.split(' ').collect());
}

#[test]
fn json_has_just_the_fields_that_the_manual_lists() {
    let sandbox = Sandbox::with_c_solver();
    let tested = sandbox.call("test hdu_1254 --cases sample --json").exits(0).json();
    assert_fields(&tested, "passed failed results");
    assert_fields(
        &tested["results"].items()[0],
        "binary case path verdict cpu_ms memory_bytes cause stderr board expected actual rerun",
    );

    let compared = sandbox.call("compare hdu_1254 --cases sample --json").exits(0).json();
    assert_fields(&compared, "tables");
    let table = &compared["tables"].items()[0];
    assert_fields(table, "title agree results");
    assert_fields(
        &table["results"].items()[0],
        "program workload verdict boards copies us_per_board spread_percent memory_bytes ratio \
         includes_start_up start_up_us size exponent",
    );
}

#[test]
fn bad_usage_is_explained() {
    for (arguments, message) in [
        (&["test", "hdu_1245"][..], "  hdu_1254_nested\n"),
        (&["tset"], "  compare "),
        (&["test", "--jsno"], "unknown option"),
        (&["test", "--cases"], "needs a value"),
        (&["test", "--command", "cat"], "name exactly one"),
        (&["test", "hdu_1254", "--command", "./no_such_program"], "no such program"),
        (&["test", "hdu_1254", "--time-limit", "0"], "takes a number"),
        (&["stress", "hdu_1254", "--rounds", "1", "--seconds", "1"], "not both"),
        (&["show"], "Usage: judge show"),
    ] {
        judge(arguments).exits(2).notes(message).says_only("");
    }
}

#[test]
fn each_commands_help_has_an_example_and_fits_80_columns() {
    for command in ["test", "run", "compare", "stress", "bundle", "show", "add", "new", "listen"] {
        judge(&[command, "--help"]).exits(0).says(&format!("cargo judge {command} "));
        for help in [judge(&[command, "--help"]), judge(&["--help"])] {
            assert!(help.stdout.lines().all(|line| line.chars().count() <= 80), "{}", help.stdout);
        }
    }
}

fn run_outside_a_workspace(arguments: &[&str]) -> Ran {
    run(&mut command_in("/".as_ref(), JUDGE, arguments), "SBT")
}

#[test]
fn what_needs_a_workspace_says_so() {
    run_outside_a_workspace(&["show", "-"]).exits(0).says("1 push, 1 step: R");
    for arguments in [&["test"][..], &["compare"], &["stress", "a"], &["bundle", "a"]] {
        run_outside_a_workspace(arguments).exits(2).notes("needs a workspace");
    }
}

#[test]
fn of_many_failures_only_one_is_shown_in_full() {
    let sandbox = Sandbox::new();
    let binary = push_box_binary(
        r#"for step in 0..20 {
            eprintln!("step {step}");
        }
        let _ = g[g.len()].len();"#,
    );
    let line = 1 + binary.lines().position(|line| line.contains("g[g.len()]")).unwrap();
    sandbox.write("src/bin/leetcode_1263_mine.rs", binary);

    let ran = sandbox
        .call("test leetcode_1263_mine")
        .exits(1)
        .says(&format!("panicked at src/bin/leetcode_1263_mine.rs:{line}:"))
        .says("index out of bounds");
    let (cases, details) = ran.stdout.split_once("\n\n").unwrap();
    assert_eq!(details.matches("--- ").count(), cases.lines().count());
    assert_eq!(details.matches("rerun: ").count(), 1);
    assert!(details.lines().count() < cases.lines().count() + 35, "{details}");
}

#[test]
fn the_smallest_failure_is_shown_in_full_with_the_end_of_its_stderr() {
    let sandbox = Sandbox::new();
    sandbox.case("c/a_long", "1 2 3 4", "0");
    sandbox.case("c/b_short", "1", "0");
    let command = "cat; seq 100000 >&2; echo last words >&2";
    let ran = sandbox.judge(&["test", "hdu_1254", "--cases", "c", "--command", command]);
    ran.exits(1)
        .says("last words")
        .says("--cases c/b_short.in\n--- hdu_1254 a_long: wrong answer\n");
}

#[test]
fn output_that_is_not_an_answer_a_board_is_shown_as_it_is() {
    Sandbox::new()
        .judge(&["test", "hdu_1254", "--cases", "sample", "--command", "echo The answer is 4"])
        .exits(1)
        .says("1  The answer is 4\n")
        .says("best route, 4 pushes, 8 steps: ");
}

#[test]
fn a_wrong_answer_with_fewer_lines_is_shown_where_it_parts() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "1\n7\n2\n8 9\n1\n6\n");
    let ran = sandbox.judge(&["test", "--cases", "c", "--command", r"printf '1\n7\n-1\n1\n6\n'"]);
    ran.exits(1).says("line 3: expected `2`, found `-1`").says("6      5  6\n");
}

#[test]
fn an_empty_output_gets_a_hint() {
    let ran = Sandbox::new().call("test hdu_1254 --cases sample --command true").exits(1);
    ran.says("The output is empty").says("freopen");
}

#[test]
fn one_case_shows_its_stderr_and_a_named_solution_its_warnings() {
    let sandbox = Sandbox::with_c_solver();
    let program = r#"fn main() {
        let idle = 1;
        eprintln!("a clue");
        println!("4");
    }"#;
    sandbox.write("src/bin/hdu_1254_a.rs", program);
    sandbox.case("c/1", "", "4");
    sandbox.case("c/2", "", "4");
    // The second run builds nothing, and must still have the warnings.
    for _ in 0..2 {
        let ran = sandbox.judge(&["test", "hdu_1254_a", "--cases", "c/1.in"]).exits(0);
        ran.says("a clue").notes("unused variable: `idle`").notes("src/bin/hdu_1254_a.rs:2:");
    }
    sandbox.judge(&["test", "hdu_1254_a", "--cases", "c"]).exits(0).never_says("a clue");
    assert!(!sandbox.judge(&["test", "--cases", "sample"]).exits(0).stderr.contains("idle"));
}

#[test]
fn a_command_runs_one_case_at_a_time() {
    let sandbox = Sandbox::new();
    for number in 0..6 {
        sandbox.case(&format!("c/{number}"), "1", "1");
    }
    let command = "mkdir busy && sleep 0.03 && rmdir busy && cat";
    sandbox
        .judge(&["test", "hdu_1254", "--cases", "c", "--command", command, "--time-limit", "60"])
        .exits(0);
}

#[test]
fn a_solution_belongs_to_the_problem_with_the_longest_prefix() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/abc/short", "", "1");
    sandbox.case("testcases/abc_d/long", "", "2");
    sandbox.write("src/bin/abc_d_mine.c", c_printing("2"));
    assert_eq!(sandbox.judge(&["test", "abc_d_mine", "--json"]).exits(0).results("case"), ["long"]);
}

#[test]
fn a_broken_main_file_stops_no_variant() {
    let sandbox = Sandbox::new();
    for (main, variant) in [("leetcode_1263", "tarjan"), ("hdu_1254", "nested")] {
        sandbox.write(&format!("src/bin/{main}.rs"), "fn main( {");
        sandbox.copy(&format!("src/bin/{main}_{variant}.rs"));
        sandbox.judge(&["test", &format!("{main}_{variant}")]).exits(0);
    }
}

#[test]
fn with_no_solution_named_each_gets_one_line_and_the_failures_follow() {
    let folder = plain_folder();
    folder.case("testcases/a/one", "", "1");
    folder.case("testcases/a/two", "", "2");
    folder.case("testcases/b/one", "", "1");
    for (file, text) in [("a.c", "1"), ("b.c", "1")] {
        folder.write(file, c_printing(text));
    }
    folder.write("b_broken.c", "int main(void) {");

    let ran = folder.call("test").exits(2).says("--- a.c two: wrong answer");
    let lines: Vec<&str> = ran.stdout.lines().take_while(|line| !line.is_empty()).collect();
    let [a, b, broken] = lines[..] else { panic!("{}", ran.stdout) };
    assert!(a.starts_with("WA ") && a.ends_with(" MiB  a.c (1 of 2 cases passed)"), "{a}");
    assert!(b.starts_with("AC ") && b.ends_with(" MiB  b.c (1 of 1 case passed)"), "{b}");
    assert!(broken.starts_with("CE ") && broken.ends_with("  b_broken.c"), "{broken}");
    assert_eq!(folder.call("test --json").results("verdict"), ["AC", "WA", "AC", "CE"]);
}
