//! Problems of the user's own, with a tolerance, or with a checker, a generator and a brute.

use crate::programs::*;
use crate::support::*;

/// Any place of the greatest value is right.
const CHECKER: &str = r#"
    FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
    int n, values[999], found, best;
    if (argc != 4 || fscanf(input, "%d", &n) != 1 || fscanf(answer, "%d", &best) != 1) return 3;
    for (int i = 0; i < n; i++)
        if (fscanf(input, "%d", values + i) != 1) return 3;
    if (fscanf(output, "%d", &found) != 1 || found < 0 || found >= n) {
        fputs("no place", stderr);
        return 2;
    }
    if (values[found] != values[best]) {
        fputs("not the greatest", stderr);
        return 1;
    }"#;
const GENERATOR: &str = r#"
    int size = atoi(argv[2]);
    srand(atoi(argv[1]));
    printf("%d\n", size);
    while (size--) printf("%d ", rand() % 9);"#;

/// Returns a program that finds the `first` and the `last` place of the greatest value, and prints
/// the expression `answer`.
fn top_solution(answer: &str) -> String {
    c_main(&format!(
        r#"int n, value, greatest = -1, first = 0, last = 0;
        if (scanf("%d", &n) != 1) return 3;
        for (int place = 0; place < n; place++) {{
            if (scanf("%d", &value) != 1) return 3;
            if (value > greatest) greatest = value, first = place;
            if (value == greatest) last = place;
        }}
        if (first <= last) printf("%d\n", {answer});"#
    ))
}

/// Starts the problem `top`, whose solution gives the last right place and its brute the first.
fn top() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.call("new top.c").exits(0);
    sandbox.write("src/bin/top.c", top_solution("last"));
    sandbox.write("src/bin/top_brute.c", top_solution("first"));
    sandbox.write("testcases/top/checker.c", c_main(CHECKER));
    sandbox.write("testcases/top/gen.c", c_main(GENERATOR));
    sandbox.add(&["top", "sample"], "3\n5 1 5\n").exits(0).says("expecting 0");
    sandbox
}

#[test]
fn a_tolerance_holds_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.call("new mean.c").exits(0);
    sandbox.write("src/bin/mean.c", c_printing("0.3333333333333333"));
    sandbox.add(&["mean", "third", "--answer", "0.333333"], "3\n0 0 1\n").exits(0);
    sandbox.call("test mean").exits(1).says("WA ");
    sandbox.call("bundle mean").exits(1).notes("wrong answer").says_only("");

    sandbox.write("testcases/mean/limits.txt", "tolerance = 1e-6");
    sandbox.call("test mean").exits(0);
    sandbox.judge(&["test", "mean", "--command", "echo nan"]).exits(1).says("found `nan`");
    sandbox.call("compare mean").exits(0).says("mean, 1 input: every answer is right");
    sandbox.call("bundle mean").exits(0).says("int main");
}

#[test]
fn a_checker_takes_any_right_answer_and_gives_its_reason_for_a_wrong_one() {
    let sandbox = top();
    sandbox.call("test top").exits(0);
    sandbox.call("bundle top").exits(0).says("greatest");
    for (command, reason) in [("echo 1", "not the greatest"), ("echo x", "no place")] {
        sandbox
            .judge(&["test", "top", "--command", command])
            .exits(1)
            .says(&format!("wrong answer: {reason}"));
    }
}

#[test]
fn stress_uses_the_generator_the_brute_and_the_checker() {
    top().call("stress top --rounds 12").exits(0).says("agrees with top_brute.c on 12 inputs");
}

#[test]
fn stress_shrinks_a_generated_input_to_the_least_size_that_fails() {
    let sandbox = top();
    sandbox.write("src/bin/top_short.c", top_solution("n < 6 ? last : n"));
    sandbox.call("stress top_short --rounds 2").exits(1).says("saved");
    assert!(sandbox.read("testcases/top/stress_1.in").starts_with("6\n"));
}

#[test]
fn compare_uses_the_generator_and_the_checker_and_does_not_time_the_brute() {
    let sandbox = top();
    let compared = sandbox.call("compare top --json").exits(0);
    assert_eq!(compared.results("program"), ["top.c"]);
    assert_eq!(compared.results("workload"), ["size 100"]);
    sandbox.judge(&["compare", "top", "--with", "echo 0"]).exits(1).notes("not the greatest");
}

/// Returns the problem `top` with another checker.
fn top_with_checker(file: &str, text: &str) -> Sandbox {
    let sandbox = top();
    sandbox.shell("rm testcases/top/checker.c");
    sandbox.write(&format!("testcases/top/{file}"), text);
    sandbox
}

#[track_caller]
fn assert_no_verdict(file: &str, text: &str, cause: &str) {
    let ran = top_with_checker(file, text).call("test top --json").exits(2).fails_for(cause);
    assert_eq!(ran.results("verdict"), ["NJ"]);
}

#[test]
fn a_checker_that_fails_crashes_or_does_not_build_gives_no_verdict() {
    assert_no_verdict("checker.c", &c_main("return 3;"), "exit status: 3");
    assert_no_verdict("checker.c", &c_main("return *(volatile int *)0;"), "signal");
    assert_no_verdict("checker.c", "int main(void) {", "does not build");
}

#[test]
fn a_checker_that_is_stopped_gives_no_verdict_and_the_cause_is_named() {
    // Sleep counts the same however busy the machine is.
    let sleeper = format!("#include <unistd.h>\n{}", c_main("sleep(60);"));
    assert_no_verdict("checker.c", &sleeper, "over the time limit of 5 s");
    assert_no_verdict("checker.c", &c_main("for (;;) puts(\"ok\");"), "printed too much");
}

#[test]
fn a_checkers_exception_is_not_taken_for_a_wrong_answer() {
    let java = "class A {
        public static void main(String[] paths) {
            paths[9].length();
        }
    }";
    assert_no_verdict("checker.py", "1 / 0", "ZeroDivisionError");
    if is_in_this_run("checker.java") {
        assert_no_verdict("checker.java", java, "IndexOutOfBounds");
    }
}

#[test]
fn a_checker_that_fails_stops_every_command() {
    let sandbox = top_with_checker("checker.c", &c_main("return 3;"));
    for command in ["stress", "compare", "bundle"] {
        sandbox.judge(&[command, "top"]).exits(2).notes("the checker");
    }
}

#[test]
fn a_checker_gets_bytes_and_partial_credit_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/scored/1", "", b"\xc4\xe3");
    let checker = r#"
        int mine = fgetc(fopen(argv[2], "r")), right = fgetc(fopen(argv[3], "r"));
        if (mine == right) {
            fputs("ok", stderr);
        } else if (mine == '0') {
            fputs("partially correct (0)", stderr);
        } else {
            fputs("points 0.5", stderr);
            return 7;
        }"#;
    sandbox.write("testcases/scored/checker.c", c_main(checker));

    for (output, verdict) in [("\\304", "AC"), ("0", "WA"), ("5", "WA")] {
        let command = format!("printf '{output}'");
        let ran = sandbox.judge(&["test", "scored", "--json", "--command", &command]);
        assert_eq!(ran.results("verdict"), [verdict]);
    }
}

#[test]
fn a_generator_or_a_reference_that_fails_gets_the_blame() {
    let sandbox = top();
    sandbox.write("src/bin/top_crash.c", c_main("abort();"));
    for (flags, cause) in [
        ("--gen false", "the generator is at fault: `false "),
        ("--gen true", "printed nothing"),
        ("--against top_crash", "the reference top_crash.c failed"),
        ("--against top", "its own reference"),
    ] {
        sandbox.call(&format!("stress top {flags}")).exits(2).notes(cause).says_only("");
    }
    assert!(!sandbox.has("testcases/top/stress_1.in"));
}

#[test]
fn add_keeps_an_input_that_the_brute_cannot_answer() {
    let sandbox = top();
    sandbox.add(&["top", "short"], "3\n1").exits(2).notes("the reference top_brute.c failed");
    assert!(sandbox.has("testcases/top/short.in"));
    assert!(!sandbox.has("testcases/top/short.out"));
}

#[test]
fn boards_take_a_generator_too() {
    let sandbox = Sandbox::with_c_solver();
    sandbox
        .judge(&["stress", "hdu_1254", "--rounds", "30", "--gen", "echo 1 2 3 4 2 3 0 0 0 #"])
        .exits(0)
        .says("the oracle on 1 distinct board");
    sandbox.call("stress hdu_1254 --rounds 30 --gen echo").exits(2).notes("printed bad input");
}

#[test]
fn boards_take_a_reference_too() {
    let sandbox = Sandbox::with_c_solver();
    let nine = patched(&faulty("CLEARS 1"), "min_pushes(place[2], place[3], place[4])", "9");
    sandbox.write("src/bin/hdu_1254_nine.c", nine);
    sandbox.call("stress hdu_1254 --rounds 30 --against hdu_1254_nine").exits(1).says("1  9 ");
}

/// Makes a folder `loose` whose checker takes any output but `0`, and a program that prints `7`.
fn sandbox_with_a_loose_checker() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("loose/deep/a", "1", "2");
    sandbox.write("loose/checker.c", c_main("return fgetc(fopen(argv[2], \"r\")) == '0';"));
    sandbox.write("seven.c", c_printing("7"));
    sandbox
}

#[test]
fn a_folder_of_cases_brings_its_checker_and_the_summary_names_it() {
    let sandbox = sandbox_with_a_loose_checker();
    sandbox.call("test seven.c --cases loose").exits(0).says("the checker loose/checker.c");
    sandbox.call("bundle seven.c --cases loose").exits(0).notes("the checker loose/checker.c");

    sandbox.write("zero.c", c_printing("0"));
    let failed = sandbox.call("test zero.c --cases loose").exits(1);
    failed.says("--checker loose/checker.c --cases loose/deep/a.in");
}

#[test]
fn a_checker_may_be_given_directly() {
    let sandbox = sandbox_with_a_loose_checker();
    sandbox.call("test seven.c --cases loose/deep").exits(1).says("expected `2`, found `7`");
    sandbox.call("test seven.c --cases loose/deep --checker loose/checker.c").exits(0);
    sandbox.call("test seven.c --cases loose --checker none.c").exits(2).notes("--checker takes");
}

#[test]
fn a_helper_in_another_language_is_refused_by_name() {
    assert_no_verdict("checker.go", "package main", "checker.go");

    // A built copy beside its source, and notes, are no such helper.
    let sandbox = top();
    sandbox.shell("cd testcases/top && touch checker interactor.md");
    sandbox.call("test top").exits(0);
    sandbox.shell("cd testcases/top && rm -f gen.* && touch gen.sh");
    sandbox.call("stress top").exits(2).notes("gen.sh");
}
