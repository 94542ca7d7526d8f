//! The everyday loop: `run`, `--watch`, choosing cases and problems, and working with no workspace.

use crate::support::*;
use std::process::Stdio;

const DOUBLE: &str = "#include <stdio.h>\nint main(void) { int n; if (scanf(\"%d\", &n) != 1) return 3; printf(\"%d\\n\", 2 * n); }";

#[test]
fn run_prints_what_a_solution_prints_or_returns() {
    let sandbox = Sandbox::new();
    let typed = |file: &str, input: &str| run(&mut sandbox.command(JUDGE, &["run", file]), input);
    sandbox.write("a.c", DOUBLE);
    typed("a.c", "21").exits(0).says_only("42\n").notes(" ms, ").notes(" MiB");
    typed("a.c", "x").exits(1).notes("RE: ended with exit status: 3");
    sandbox.write(
        "b.rs",
        "impl Solution { pub fn f(a: Vec<i32>, k: i32) -> i32 { println!(\"clue\"); a[0] + k } }",
    );
    typed("b.rs", "[1]\n2").exits(0).says_only("3\n").notes("clue");
    typed("b.rs", "Input: a = [1], k = 2\nOutput: 0\nInput: a = [5], k = 0")
        .exits(0)
        .says_only("3\n5\n");
    typed("b.rs", "a = [1").exits(2).notes("line 1");
    typed("leetcode_1263", "S...\n.B.T\n").exits(0).says_only("2\n");
}

#[test]
fn no_workspace_is_needed_and_nothing_is_left_behind() {
    let folder = std::env::temp_dir().join(format!("pushbox-test-{}", std::process::id()));
    let sandbox = Sandbox::at(folder);
    sandbox.write("a.c", DOUBLE);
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
    sandbox.write("a.c", "#include <stdio.h>\n#include \"n.h\"\nint main(void) { puts(N); }");
    sandbox.case("c/1", "", "4");
    let mut command = sandbox.command(JUDGE, &["test", "a.c", "--cases", "c", "--watch"]);
    let log = std::fs::File::create(sandbox.0.join("log")).unwrap();
    let mut tool = command.stdout(log).stderr(Stdio::null()).spawn().unwrap();
    let changes =
        [("n.h", "#define N \"5\""), ("c/1.out", "5"), ("a.c", "int main(void) { return 1; }")];
    for round in 0..=changes.len() {
        wait_until(|| sandbox.read("log").matches(" failed\n").count() > round);
        changes.get(round).inspect(|(path, text)| sandbox.write(path, text));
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
fn cases_are_chosen_by_several_starts_and_fail_fast_stops() {
    let sandbox = Sandbox::new();
    let zero = |flags: &[&str]| {
        sandbox
            .judge(&[&["test", "1254", "--command", "echo 0", "--json"], flags].concat())
            .exits(1)
    };
    let chosen = zero(&["--cases", "single", "--cases", "sample", "--cases", "single_row"]);
    assert_eq!(chosen.fields("case"), ["single_column", "single_row", "sample"]);
    assert_eq!(zero(&["--fail-fast"]).fields("verdict"), ["WA"]);
}

#[test]
fn case_is_ignored_only_where_that_is_set_and_an_interactor_is_not_covered() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/verdict/1", "", "YES");
    let test = || sandbox.judge(&["test", "verdict", "--command", "echo Yes"]);
    test().exits(1).says("line 1: expected `YES`, found `Yes`").says("`ignore_case = true`");
    sandbox.write("testcases/verdict/limits.txt", "ignore_case = true");
    test().exits(0);
    sandbox.write("testcases/verdict/interactor.go", "");
    test().exits(2).says("NJ ").says("interactive problems are not covered");
}

#[test]
fn names_are_taken_loosely_but_never_in_silence() {
    let sandbox = Sandbox::new();
    let four = "int puts(const char *); int main(void) { puts(\"4\"); }";
    sandbox.write("hdu1254.c", four);
    sandbox
        .write("mine.c", format!("// @lc app=leetcode id=1263 lang=c\n{}", four.replace('4', "3")));
    sandbox.write("leetcode_1264.c", four);
    sandbox.write("a.go", "");
    sandbox.call("test hdu1254.c --cases sample").exits(0);
    sandbox.call("test mine.c --cases sample_1").exits(0);
    sandbox
        .call("test leetcode_1264.c")
        .exits(2)
        .notes("The nearest is leetcode_1263")
        .notes("`judge new leetcode_1264`");
    sandbox.call("test a.go").exits(2).notes("--command");

    sandbox.call("new abc_e.c").exits(0).says("started a new problem");
    sandbox.call("new abc_ex.c").exits(0).says("joins the problem abc_e ");
    sandbox.call("new abc_ey.c --problem abc_ey").exits(0).says("testcases/abc_ey");
    sandbox.call("new fast.c --problem 1254").exits(0).says("hdu_1254_fast.c");
    sandbox.call("new abc_e.cpp").exits(0);
    sandbox.add(&["abc_e", "--answer", ""], "1").exits(0);
    assert_eq!(sandbox.read("testcases/abc_e/sample_1.out"), "");
    sandbox.call("test abc_e").exits(1).notes("abc_e means src/bin/abc_e.c, not abc_e.cpp");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_each_of_many_solutions_that_passes_takes_a_line() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/hdu_1254.c");
    sandbox.write("hdu_1254_too.c", source("hdu_1254.c"));
    let ran = sandbox.shell(&format!(
        "TERM=dumb script -qec \"'{JUDGE}' test hdu_1254.c hdu_1254_too.c\" /dev/null"
    ));
    assert_eq!(ran.says("hdu_1254_too.c (19 cases)").says("38 passed").stdout.lines().count(), 4);
}
