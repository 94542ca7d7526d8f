//! `judge stress` keeps to its time, and says what it left out. No test here reads a clock: each
//! has a program that would outlast its limit, or counts runs that sleep.

use crate::programs::*;
use crate::support::*;

/// Returns a C program that prints its input, and first runs `statement` on that number, `n`.
fn echo_after(statement: &str) -> String {
    let body = format!(r#"int n = 0; if (scanf("%d", &n)) {statement}; printf("%d\n", n);"#);
    format!("#include <unistd.h>\n{}", c_main(&body))
}

/// Returns a folder with a right `a.c`, whose generator prints SIZE after `statement` has seen it.
fn folder_with_generator(statement: &str) -> Sandbox {
    let folder = plain_folder();
    folder.write("a.c", echo_after("{}"));
    let body = format!(r#"int size = atoi(argv[2]); {statement}; printf("%d\n", size);"#);
    folder.write("testcases/a/gen.c", format!("#include <unistd.h>\n{}", c_main(&body)));
    folder
}

#[test]
fn seconds_cut_off_a_generator_or_a_reference() {
    let folder = folder_with_generator("if (size > 100) pause()");
    folder.write("testcases/a/limits.txt", "largest_size = 5000");
    folder.call("stress a.c --seconds 0.5").exits(0).says("the largest inputs.");

    folder.write("sure.c", echo_after("if (n > 1) pause()"));
    let ran = folder.call("stress a.c --seconds 0.5 --against sure.c");
    ran.exits(0).says(" of the 300 planned, and the largest inputs.");
}

#[test]
fn a_brute_that_never_ends_leaves_the_solution_its_largest_input() {
    let folder = folder_with_generator("");
    folder.write("testcases/a/limits.txt", "largest_size = 5000");
    folder.write("a.c", echo_after("if (n == 5000) abort()"));
    folder.write("a_brute.c", echo_after("if (n > 1) pause()"));
    folder.call("stress a.c --seconds 2").exits(1).says("RE a.c");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn seconds_cut_off_the_largest_inputs_of_constraints() {
    let folder = plain_folder();
    folder.write(
        "page.txt",
        "Input: a = [1]\nOutput: 1\nConstraints:\n1 <= a.length <= 999\na[i] == 1",
    );
    let class = "import time\nclass Solution:\n  def f(self, a):\n    \
        if len(a) > 99: time.sleep(60)\n    return 1\n";
    folder.write("a.py", class);
    let ran = folder.call("stress a.py --cases page.txt --seconds 0.001");
    ran.exits(0).says("the largest inputs.");
    // The limit is not known, so 10 s would have to pass for a TLE.
    let ran = folder.call("stress a.py --cases page.txt --seconds 4");
    ran.exits(0).says("the largest inputs.");
}

#[test]
fn the_last_line_tells_of_fewer_boards_than_planned() {
    let sandbox = Sandbox::with_c_solver();
    let ran = sandbox.call("stress hdu_1254.c --seconds 0.001");
    ran.exits(0).says(" of the 20000 planned.");
    let ran = sandbox.call("stress hdu_1254.c --size 2 --rounds 100");
    ran.exits(0).says("48 boards (seed 1). The rest of the 100 planned gave nothing new.");
    sandbox.call("stress hdu_1254.c --rounds 30").exits(0).says("on 30 boards (seed 1)\n");
}

#[test]
fn shrinking_stops_once_it_gains_nothing() {
    let folder = plain_folder();
    folder.write("a.c", echo_after("if (n == 100) abort()"));
    let generator = "sleep 0.05; echo >> calls; echo $2";
    folder.write_script("slow_gen", &format!("#!/bin/sh\n{generator}"));
    folder.call("stress a.c --gen ./slow_gen --rounds 2").exits(1).says("RE ");
    // Half a minute would be some 500 calls.
    assert!(folder.read("calls").len() < 120, "{}", folder.read("calls").len());
}

#[test]
fn largest_inputs_that_are_the_same_count_once() {
    let folder = plain_folder();
    folder.write("page.txt", "Input: n = 1\nOutput: 1\nConstraints:\n1 <= n <= 9\n");
    let ran = folder.judge(&["stress", "page.txt", "--cases", "page.txt", "--command", "cat"]);
    // These are the least, the middle and the greatest.
    ran.exits(0).says(", 3 of the largest size").says("The rest of the 300 planned gave nothing");
}
