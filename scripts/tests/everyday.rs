//! The everyday loop: `run`, `--watch`, choosing cases and problems, and working with no workspace.

use crate::programs::*;
use crate::support::*;
use std::process::Stdio;

/// This body of a C program prints twice the number that it reads.
const DOUBLE: &str = r#"int n;
    if (scanf("%d", &n) != 1) return 3;
    printf("%d\n", 2 * n);"#;

fn run_on(sandbox: &Sandbox, solution: &str, input: &str) -> Ran {
    run(&mut sandbox.command(JUDGE, &["run", solution]), input)
}

#[test]
fn run_prints_what_a_program_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", c_main(DOUBLE));
    run_on(&sandbox, "a.c", "21").exits(0).says_only("42\n").notes(" ms, ").notes(" MiB");
    run_on(&sandbox, "a.c", "x").exits(1).notes("RE: ended with exit status: 3");
}

#[test]
fn run_prints_what_a_method_returns() {
    let sandbox = Sandbox::new();
    let class = r#"impl Solution {
        pub fn f(a: Vec<i32>, k: i32) -> i32 {
            println!("clue");
            a[0] + k
        }
    }"#;
    sandbox.write("b.rs", class);

    run_on(&sandbox, "b.rs", "[1]\n2").exits(0).says_only("3\n").notes("clue");
    let examples = "Input: a = [1], k = 2\nOutput: 0\nInput: a = [5], k = 0";
    run_on(&sandbox, "b.rs", examples).exits(0).says_only("3\n5\n");
    run_on(&sandbox, "b.rs", "a = [1").exits(2).notes("line 1");
}

#[test]
fn run_hands_a_method_a_typed_grid() {
    run_on(&Sandbox::new(), "leetcode_1263", "S...\n.B.T\n").exits(0).says_only("2\n");
}

#[test]
fn no_workspace_is_needed_and_nothing_is_left_behind() {
    let sandbox = plain_folder();
    sandbox.write("a.c", c_main(DOUBLE));
    sandbox.write("a.rs", "fn main() { proconio::input!(n: u8); println!(\"{}\", 2 * n) }");
    sandbox.case("test/1", "2", "4");
    sandbox.call("test a.c a.rs --cases test").exits(0).says("2 passed");
    sandbox.judge(&["test", "--cases", "test", "--command", "echo 4"]).exits(0);
    sandbox.call("test a.c").exits(2).notes("give --cases");
    assert_eq!(file_names(&sandbox.0), ["a.c", "a.rs", "test"]);
}

#[test]
fn watch_judges_again_after_each_change_and_survives_a_failed_build() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", format!("#include \"n.h\"\n{}", c_main("puts(N);")));
    sandbox.case("c/1", "", "4");
    let mut command = sandbox.command(JUDGE, &["test", "a.c", "--cases", "c", "--watch"]);
    let log = std::fs::File::create(sandbox.0.join("log")).unwrap();
    let mut tool = command.stdout(log).stderr(Stdio::null()).spawn().unwrap();
    let changes =
        [("n.h", "#define N \"5\""), ("c/1.out", "5"), ("a.c", "int main(void) { return 1; }")];
    wait_until(|| sandbox.read("log").contains(" failed\n"));
    for (index, (path, text)) in changes.into_iter().enumerate() {
        sandbox.write(path, text);
        wait_until(|| sandbox.read("log").matches(" failed\n").count() > index + 1);
    }
    tool.kill().and_then(|()| tool.wait()).unwrap();
    let log = sandbox.read("log");
    let verdicts: Vec<_> = log
        .lines()
        .filter(|line| line.ends_with("  a.c") || line.ends_with("  a.c 1"))
        .map(|line| &line[..2])
        .collect();
    assert_eq!(verdicts, ["CE", "WA", "AC", "RE"]);
}

#[test]
fn cases_are_chosen_by_the_starts_of_their_names() {
    let sandbox = Sandbox::new();
    sandbox.copy_case("hdu_1254", "single_column");
    sandbox.copy_case("hdu_1254", "single_row");
    let ran = sandbox
        .call("test 1254 --command true --json --cases single --cases sample --cases single_row")
        .exits(1);
    assert_eq!(ran.results("case"), ["single_column", "single_row", "sample"]);
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let arguments = ["test", "1254", "--command", "echo 0", "--json", "--fail-fast"];
    assert_eq!(Sandbox::new().judge(&arguments).exits(1).results("verdict"), ["WA"]);
}

const SAYS_YES: [&str; 4] = ["test", "verdict", "--command", "echo Yes"];

#[test]
fn case_is_ignored_only_where_that_is_set() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/verdict/1", "", "YES");
    sandbox
        .judge(&SAYS_YES)
        .exits(1)
        .says("line 1: expected `YES`, found `Yes`")
        .says("`--set ignore_case=true`");
    sandbox.write("testcases/verdict/limits.txt", "ignore_case = true");
    sandbox.judge(&SAYS_YES).exits(0);
}

#[test]
fn a_files_problem_is_told_by_a_loose_name_or_by_an_editors_mark() {
    let sandbox = Sandbox::new();
    sandbox.write("hdu1254.c", c_printing("4"));
    sandbox.write("mine.c", format!("// @lc app=leetcode id=1263 lang=c\n{}", c_printing("3")));
    sandbox.call("test hdu1254.c --cases sample").exits(0);
    sandbox.call("test mine.c --cases sample_1").exits(0);
}

#[test]
fn a_near_miss_of_a_problems_name_is_not_taken_for_it() {
    let sandbox = Sandbox::new();
    sandbox.write("leetcode_1264.c", c_printing("4"));
    sandbox
        .call("test leetcode_1264.c")
        .exits(2)
        .notes("The nearest is leetcode_1263")
        .notes("`judge new leetcode_1264`");
}

#[test]
fn an_unknown_language_is_pointed_to_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a.go", "");
    sandbox.call("test a.go").exits(2).notes("--command");
}

#[test]
fn a_name_that_two_files_share_says_which_it_means() {
    let sandbox = Sandbox::new();
    sandbox.call("new abc_e.c").exits(0);
    sandbox.call("new abc_e.cpp").exits(0);
    sandbox.case("testcases/abc_e/1", "1", "");
    sandbox.call("test abc_e").exits(1).notes("abc_e means src/bin/abc_e.c, not abc_e.cpp");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_each_of_many_solutions_that_passes_takes_a_line() {
    let sandbox = Sandbox::new();
    sandbox.write("hdu_1254_one.c", c_printing("4"));
    sandbox.write("hdu_1254_too.c", c_printing("4"));
    for number in 1..=19 {
        sandbox.case(&format!("c/{number}"), "", "4");
    }

    let test = format!("'{JUDGE}' test hdu_1254_one.c hdu_1254_too.c --cases c");
    let ran = sandbox.shell(&format!("TERM=dumb script -qec \"{test}\" /dev/null"));
    assert_eq!(
        ran.says("hdu_1254_too.c (19 of 19 cases passed)").says("38 passed").stdout.lines().count(),
        4
    );
}
