//! Problems of the user's own, with a tolerance, or with a checker, a generator and a brute.

use crate::support::*;

const UNFINISHED: &str = r#"todo!("print the answer for {:?}", values)"#;
/// Any place of the greatest value is right.
const CHECKER: &str = r#"#include <stdio.h>
int main(int count, char **paths) {
    FILE *input = fopen(paths[1], "r"), *output = fopen(paths[2], "r"), *answer = fopen(paths[3], "r");
    int n, values[999], found, best;
    if (count != 4 || fscanf(input, "%d", &n) != 1 || fscanf(answer, "%d", &best) != 1) return 3;
    for (int i = 0; i < n; i++) if (fscanf(input, "%d", values + i) != 1) return 3;
    if (fscanf(output, "%d", &found) != 1 || found < 0 || found >= n) return fputs("no place", stderr), 2;
    return values[found] == values[best] ? 0 : (fputs("not the greatest", stderr), 1);
}"#;
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    int size = atoi(words[2]);
    srand(atoi(words[1]));
    printf("%d\n", size);
    while (size--) printf("%d ", rand() % 9);
}"#;

fn start(sandbox: &Sandbox, name: &str, answer: &str) {
    sandbox.judge(&["new", name]).exits(0);
    let path = format!("src/bin/{name}.rs");
    sandbox.write(
        &path,
        patched(&sandbox.read(&path), UNFINISHED, &format!(r#"println!("{{}}", {answer})"#)),
    );
}

/// The problem `top`, whose solution gives the last right place and whose brute gives the first.
fn top() -> Sandbox {
    let sandbox = Sandbox::new();
    start(&sandbox, "top", "(0..n).max_by_key(|&i| values[i]).unwrap()");
    start(&sandbox, "top_brute", "(0..n).min_by_key(|&i| -values[i]).unwrap()");
    sandbox.write("testcases/top/checker.c", CHECKER);
    sandbox.write("testcases/top/gen.c", GENERATOR);
    sandbox.add(&["top", "sample"], "3\n5 1 5\n").exits(0).says("expecting 0");
    sandbox
}

#[test]
fn from_new_to_a_bundle_with_a_tolerance() {
    let sandbox = Sandbox::new();
    start(&sandbox, "mean", "values.iter().sum::<i64>() as f64 / n as f64");
    sandbox.add(&["mean", "third", "--answer", "0.333333"], "3\n0 0 1\n").exits(0);
    sandbox.judge(&["test", "mean"]).exits(1);
    sandbox.judge(&["bundle", "mean"]).exits(1);
    sandbox.write("testcases/mean/limits.txt", "tolerance = 1e-6");
    sandbox.judge(&["test", "mean"]).exits(0);
    sandbox.judge(&["test", "mean", "--command", "echo nan"]).exits(1);
    sandbox.judge(&["compare", "mean"]).exits(0).says("mean, 1 input: every answer is right");
    sandbox.judge(&["bundle", "mean"]).exits(0).says("fn main");
}

#[test]
fn from_new_to_a_bundle_with_a_checker_a_generator_and_a_brute() {
    let sandbox = top();
    sandbox.judge(&["test", "top"]).exits(0);
    sandbox
        .judge(&["test", "top", "--command", "echo 1"])
        .exits(1)
        .says("wrong answer: not the greatest");
    sandbox.judge(&["test", "top", "--command", "echo x"]).exits(1).says("wrong answer: no place");
    sandbox
        .judge(&["stress", "top", "--rounds", "12"])
        .exits(0)
        .says("agrees with top_brute on 12 inputs");

    let compared = sandbox.judge(&["compare", "top", "--json"]).exits(0);
    assert_eq!(
        (compared.fields("program"), compared.fields("workload")),
        (vec!["top"], vec!["size 100"])
    );
    sandbox.judge(&["compare", "top", "--with", "echo 0"]).exits(1).notes("not the greatest");
    sandbox.judge(&["bundle", "top"]).exits(0).says("max_by_key");

    // Wrong from size 6 on, and found at 100.
    start(
        &sandbox,
        "top_short",
        "if n < 6 { (0..n).max_by_key(|&i| values[i]).unwrap() } else { n }",
    );
    sandbox.judge(&["stress", "top_short", "--rounds", "2"]).exits(1).says("saved");
    assert!(sandbox.read("testcases/top/stress_1.in").starts_with("6\n"));
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let sandbox = top();
    sandbox.shell("rm testcases/top/checker.c");
    for (file, text, cause) in [
        ("checker.c", "int main(void) { return 3; }", "exit status: 3"),
        ("checker.c", "int main(void) { return *(volatile int *)0; }", "signal"),
        ("checker.c", "int main(void) { for (;;); }", "took over 5 s"),
        ("checker.c", "int main(void) {", "does not build"),
        ("checker.py", "1 / 0", "ZeroDivisionError"),
        (
            "checker.java",
            "class A { public static void main(String[] a) { a[9].length(); } }",
            "IndexOutOfBounds",
        ),
    ] {
        if can_run(file) {
            sandbox.write(&format!("testcases/top/{file}"), text);
            assert_eq!(
                sandbox.judge(&["test", "top", "--json"]).exits(2).says(cause).fields("verdict"),
                ["NJ"]
            );
            if cause == "exit status: 3" {
                for command in ["stress", "compare", "bundle"] {
                    sandbox.judge(&[command, "top"]).exits(2).notes("the checker");
                }
            }
            sandbox.shell("rm testcases/top/checker.*");
        }
    }
}

#[test]
fn a_checker_gets_bytes_and_partial_credit_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/scored/1", "", b"\xc4\xe3");
    let checker = r#"#include <stdio.h>
    int main(int count, char **paths) {
        int mine = fgetc(fopen(paths[2], "r")), right = fgetc(fopen(paths[3], "r"));
        fputs(mine == right ? "ok" : mine == '0' ? "partially correct (0)" : "points 0.5", stderr);
        return mine == right || mine == '0' ? 0 : 7;
    }"#;
    sandbox.write("testcases/scored/checker.c", checker);
    for (output, verdict) in [("\\304", "AC"), ("0", "WA"), ("5", "WA")] {
        let ran = sandbox.judge(&[
            "test",
            "scored",
            "--json",
            "--command",
            &format!("printf '{output}'"),
        ]);
        assert_eq!(ran.fields("verdict"), [verdict]);
    }
}

#[test]
fn a_generator_or_a_reference_that_fails_gets_the_blame() {
    let sandbox = top();
    start(&sandbox, "top_crash", "values[n]");
    for (flags, cause) in [
        (["--gen", "false"], "the generator is at fault: `false "),
        (["--gen", "true"], "printed nothing"),
        (["--against", "top_crash"], "the reference top_crash failed"),
        (["--against", "top"], "its own reference"),
    ] {
        sandbox
            .judge(&[&["stress", "top"], &flags[..]].concat())
            .exits(2)
            .notes(cause)
            .says_only("");
    }
    assert!(!sandbox.has("testcases/top/stress_1.in"));
    sandbox.add(&["top", "short"], "3\n1").exits(2).notes("the reference top_brute failed");
    assert!(sandbox.has("testcases/top/short.in") && !sandbox.has("testcases/top/short.out"));
}

#[test]
fn boards_take_a_generator_and_a_reference_too() {
    let sandbox = Sandbox::new();
    let stress = |flags: &[&str]| {
        sandbox.judge(&[&["stress", "hdu_1254", "--rounds", "30"], flags].concat())
    };
    stress(&["--gen", "echo 1 2 3 4 2 3 0 0 0 #"]).exits(0).says("the oracle on 1 distinct board");
    stress(&["--gen", "echo"]).exits(2).notes("printed bad input");
    sandbox.write("src/bin/hdu_1254_nine.rs", "mod hdu_1254; fn main() { hdu_1254::run(|_| 9) }");
    stress(&["--against", "hdu_1254_nine"]).exits(1).says("1  9 ");
}
