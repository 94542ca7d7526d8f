//! `judge add` and `judge new`.

use crate::support::*;

#[test]
fn add_converts_between_all_formats() {
    let sandbox = Sandbox::new();
    let forms = [
        ("leetcode_1263", "[[\"S\",\"B\",\".\",\"T\"],[\".\",\"#\",\".\",\".\"]]\n"),
        ("hdu_1254", "1\n2 4\n4 2 0 3\n0 1 0 0\n"),
        ("aizu_1218", "4 2\n4 2 0 3\n0 1 0 0\n0 0\n"),
    ];
    for (name, input) in forms {
        for (problem, saved) in forms {
            sandbox.add(&[problem, name], input).exits(0);
            assert_eq!(sandbox.read(&format!("testcases/{problem}/{name}.in")), saved);
            assert_eq!(sandbox.read(&format!("testcases/{problem}/{name}.out")), "2\n");
        }
    }
}

#[test]
fn add_warns_of_a_board_that_the_judge_would_not_send() {
    Sandbox::new().add(&["hdu_1254", "thin"], "SBT").exits(0).notes("2 to 7 a side");
}

#[test]
fn add_refuses_bad_input_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/hdu_1254/kept.ans", "9");
    let before = sandbox.shell(LIST_CHECKSUMS).stdout;
    for (name, input, message) in [
        ("sample", "SBT", "exists already"),
        ("kept", "SBT", "exists already"),
        ("../escape", "SBT", "cannot name a case"),
        ("bad", "SB", "no target"),
        ("none", "0", "no room"),
        ("wide", "SBT......", "up to 8 a side"),
    ] {
        sandbox.add(&["hdu_1254", name], input).exits(2).notes(message);
    }
    sandbox.shell(LIST_CHECKSUMS).says_only(&before);
}

#[test]
#[ignore = "slow: builds every Rust template"]
fn a_new_solution_of_a_box_problem_fails_as_unfinished_and_passes_once_filled_in() {
    let sandbox = Sandbox::new();
    sandbox.case("one/leetcode_1263/1", "[[\"S\",\"B\",\".\",\"T\"]]\n", "2\n");
    sandbox.case("one/hdu_1254/1", "1\n2 4\n4 2 0 3\n0 0 0 0\n", "2\n");
    sandbox.case("one/aizu_1218/1", "4 2\n4 2 0 3\n0 0 0 0\n0 0\n", "2\n");
    // This uses each field that the template's comment names.
    let for_a_room = "assert!(room.cells[1][0] == 0 && room.player == (0, 0));
        (room.target.1 - room.cargo.1) as i32";
    let for_a_grid = "grid[0].len() as i32 - 2";

    for (problem, body) in
        [("leetcode_1263", for_a_grid), ("hdu_1254", for_a_room), ("aizu_1218", for_a_room)]
    {
        let binary = &format!("{problem}_mine");
        sandbox.judge(&["new", binary]).exits(0);
        sandbox.judge(&["test", binary]).exits(1).says("RE ").says("not yet implemented");
        sandbox.judge(&["bundle", binary]).exits(1).notes("not yet implemented");

        let file = format!("src/bin/{binary}.rs");
        let template = sandbox.read(&file);
        let unfinished = template.lines().find(|line| line.contains("todo!")).unwrap();
        sandbox.write(&file, patched(&template, unfinished, body));
        let ran = sandbox.call(&format!("test {binary} --cases one/{problem}")).exits(0);
        assert_eq!(ran.stderr, "", "no warnings");
    }
}

#[test]
fn cargo_has_no_warning_for_any_new_rust_solution() {
    let sandbox = Sandbox::with_own_target();
    for name in ["leetcode_1263_mine", "hdu_1254_mine", "aizu_1218_mine", "leetcode_773", "abc1"] {
        sandbox.judge(&["new", name]).exits(0);
    }
    assert_eq!(sandbox.shell("cargo check --quiet").stderr, "");
}

#[test]
fn new_refuses_a_name_that_is_taken_reserved_or_odd() {
    let sandbox = Sandbox::new();
    sandbox.call("new hdu_1254_mine").exits(0);
    let before = sandbox.shell(LIST_CHECKSUMS).stdout;
    for (name, cause) in [
        ("hdu_1254_mine", "src/bin/hdu_1254_mine.rs exists already"),
        ("HDU-1254", "src/bin/hdu_1254.rs exists already"),
        ("judge", "it is reserved"),
        ("deps", "it is reserved"),
        ("input", "it is reserved"),
        ("1a", "start with a letter"),
        ("../x", "cannot name a solution"),
        ("a./x.c", "cannot name a solution"),
        ("a.go", "end it with nothing, .rs, .c, .cpp, .py or .java"),
    ] {
        sandbox.judge(&["new", name]).exits(2).notes(cause).says_only("");
    }
    sandbox.shell(LIST_CHECKSUMS).says_only(&before);
}

#[test]
fn new_says_which_problem_a_solution_starts_or_joins() {
    let sandbox = Sandbox::new();
    sandbox.call("new abc_e.c").exits(0).says("started a new problem");
    sandbox.call("new abc_ex.c").exits(0).says("joins the problem abc_e ");
    sandbox.call("new abc_ey.c --problem abc_ey").exits(0).says("testcases/abc_ey");
    sandbox.call("new fast.c --problem 1254").exits(0).says("hdu_1254_fast.c");
}

#[test]
fn add_saves_an_empty_answer() {
    let sandbox = Sandbox::new();
    sandbox.call("new abc_e.c").exits(0);
    sandbox.add(&["abc_e", "--answer", ""], "1").exits(0);
    assert_eq!(sandbox.read("testcases/abc_e/sample_1.out"), "");
}

#[test]
fn a_new_problem_is_judged_and_bundled_like_any_other() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["new", "total1"]).exits(0).says("testcases/total1 ");
    sandbox.judge(&["new", "total10"]).exits(0).says("testcases/total10 ");
    sandbox.judge(&["test", "total1"]).exits(2).says("no cases");
    sandbox.add(&["total1", "sum"], "2\n3 4\n").exits(0).notes("no oracle");
    sandbox.write("testcases/total1/sum.out", "7\n");
    let solver = r#"println!("{}", values.iter().sum::<i64>())"#;
    let skeleton = sandbox.read("src/bin/total1.rs");
    sandbox.write(
        "src/bin/total1.rs",
        patched(&skeleton, r#"todo!("print the answer for {:?}", values)"#, solver),
    );
    sandbox.judge(&["test", "total1"]).exits(0).says("1 passed, 0 failed");
    let bundle =
        sandbox.judge(&["bundle", "total1"]).exits(0).says("macro_rules! proconio_input").stdout;
    assert!(!bundle.contains("OnceSource") && !bundle.contains("Usize1"), "only what it needs");
    sandbox
        .judge(&["stress", "total1"])
        .exits(2)
        .notes("gen SEED SIZE")
        .notes("judge new total1_brute");
}

/// Starts each of `files`, which must then build with no warning and fail as unfinished.
#[track_caller]
fn assert_templates_run(files: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/leetcode_1/limits.txt", "");
    sandbox.add(&["leetcode_1", "sample_1", "--answer", "1"], "[1]\n").exits(0).says("expecting 1");

    for file in files {
        sandbox.judge(&["new", file]).exits(0);
        let case = if file.starts_with("hdu") { "sample" } else { "sample_1" };
        let ran = sandbox.call(&format!("test src/bin/{file} --cases {case}")).exits(1);
        assert_eq!(ran.says("RE ").says("not yet implemented").stderr, "", "{file} has warnings");
    }
}

#[test]
fn new_starts_a_rust_method() {
    assert_templates_run(&["leetcode_1.rs"]);
}

#[test]
#[ignore = "slow: builds C++"]
fn new_starts_solutions_in_c_and_cpp() {
    assert_templates_run(&[
        "hdu_1254_mine.c",
        "hdu_1254_mine.cpp",
        "leetcode_1.cpp",
        "leetcode_1263_mine.cpp",
    ]);
}

#[test]
fn new_starts_solutions_in_python() {
    assert_templates_run(&["hdu_1254_mine.py", "leetcode_1.py", "leetcode_1263_mine.py"]);
}

#[test]
#[ignore = "slow: builds Java"]
fn new_starts_solutions_in_java() {
    assert_templates_run(&["hdu_1254_mine.java", "leetcode_1.java", "leetcode_1263_mine.java"]);
}

#[test]
fn add_and_show_find_a_statements_sample() {
    let sandbox = Sandbox::new();
    let statement =
        "Input\nT (1<=T<=20) rooms.\n\nSample Input\n1\n2 3\n4 2 3\n0 0 0\n\nSample Output\n1\n";
    sandbox.add(&["hdu_1254", "pasted"], statement).exits(0);
    assert_eq!(sandbox.read("testcases/hdu_1254/pasted.in"), "1\n2 3\n4 2 3\n0 0 0\n");
    run(&mut sandbox.command(JUDGE, &["show", "-"]), statement).exits(0).says("1 push");
}

#[test]
fn add_and_show_name_a_missing_room_count() {
    let sandbox = Sandbox::new();
    let bare = "2 3\n4 2 3\n0 0 0\n";
    sandbox
        .add(&["hdu_1254", "bare"], bare)
        .exits(2)
        .notes("room count is missing: for hdu_1254, put 1 ");
    run(&mut sandbox.command(JUDGE, &["show", "-"]), bare.repeat(2)).exits(2).notes("put 2 ");
}

#[test]
fn add_keeps_a_given_answer_that_the_oracle_doubts() {
    let sandbox = Sandbox::new();
    sandbox
        .add(&["hdu_1254", "doubt", "--answer", "-1"], "SBT\n...")
        .exits(0)
        .notes("the oracle gives 1");
    assert_eq!(sandbox.read("testcases/hdu_1254/doubt.out"), "-1\n");
}

#[test]
fn an_answer_completes_the_stored_case_with_the_same_input() {
    let sandbox = Sandbox::new();
    for (name, input) in [("one", "1 1\r\n"), ("two", "2 2\n"), ("three", "3 3\n")] {
        sandbox.write(&format!("testcases/sum/{name}.in"), input);
    }
    sandbox.add(&["sum", "one", "--answer", "4"], "2 2\n").exits(2).notes("has another input");
    sandbox.add(&["sum", "one", "--answer", "2"], "1 1").exits(0).says("saved the answer");
    sandbox.add(&["sum", "one", "--answer", "9"], "1 1").exits(2).notes("exists already");
    sandbox.add(&["sum", "--answer", "4"], "2 2").exits(0).never_says("not saved");
    sandbox.add(&["sum", "again", "--answer", "6"], "3 3").exits(0);
    sandbox.shell("cd testcases/sum; cat one.out two.out three.out").says_only("2\n4\n6\n");
}

#[test]
fn the_same_numbers_on_other_lines_are_another_input() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/lines/one", "1 2\n", "1\n");
    sandbox.add(&["lines", "--answer", "2"], "1\n2\n").exits(0).says("sample_1.in, expecting 2");
}

#[test]
fn an_example_that_stands_twice_keeps_the_answer_that_either_has() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/leetcode_5/limits.txt", "");
    sandbox.add(&["leetcode_5"], "Input: n = 1\nInput: n = 1\nOutput: 2\n").exits(0);
    assert_eq!(sandbox.read("testcases/leetcode_5/sample_1.out"), "2\n");
}

#[test]
fn add_starts_the_problem_of_a_solution_that_was_written_first() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/a.rs", "fn main() { println!(\"2\") }");
    sandbox.add(&["a", "--answer", "2"], "1").exits(0).says("started a new problem");
    sandbox.call("test a").exits(0).says("1 passed");
}

#[test]
fn add_says_at_once_that_a_new_problems_constraints_give_no_inputs() {
    let page = "Input: n = 1\nOutput: 2\n\nConstraints:\n1 <= n <= 9\nn is a lucky number.\n";
    plain_folder().add(&["leetcode_1"], page).exits(0).notes("n is a lucky number");
}

#[test]
fn an_answer_may_look_like_an_option() {
    let folder = plain_folder();
    for (number, answer) in [("1", "-h"), ("2", "--help"), ("3", "--")] {
        folder.add(&["a", "--answer", answer], number).exits(0);
        assert_eq!(folder.read(&format!("testcases/a/sample_{number}.out")).trim(), answer);
    }
    folder.add(&["a", "--answer", "1", "-h"], "").exits(0).says("Usage:");
}

#[test]
fn white_space_at_the_start_makes_another_input() {
    let folder = plain_folder();
    for (number, input) in [("1", "*\n**\n"), ("2", " *\n**\n"), ("3", "\n*\n**\n")] {
        folder.add(&["a", "--answer", number], input).exits(0);
        assert_eq!(folder.read(&format!("testcases/a/sample_{number}.in")), input);
    }
}

#[test]
fn new_says_at_once_that_a_site_does_not_take_the_language() {
    let sandbox = Sandbox::new();
    let rust = sandbox.call("new hdu_1254_mine").exits(0).notes("HDU takes no Rust");
    rust.notes("new hdu_1254_mine.c\n").notes("new hdu_1254_mine.cpp\n");
    sandbox.call("new poj_1.py").exits(0).notes("POJ takes no Python");
    assert_eq!(sandbox.call("new hdu_1254_mine.c").exits(0).stderr, "");
}
