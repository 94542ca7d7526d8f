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
    sandbox.add(&["hdu_1254", "thin"], "SBT").exits(0).notes("2 to 7 a side");
}

#[test]
fn add_refuses_bad_input_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/hdu_1254/kept.ans", "9");
    let snapshot = || sandbox.shell("find . -type f -exec cksum {} + | sort").stdout;
    let before = snapshot();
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
    assert_eq!(snapshot(), before);
}

#[test]
fn a_new_solution_compiles_and_is_picked_up() {
    let sandbox = Sandbox::with_own_target();
    for binary in ["leetcode_1263_mine", "hdu_1254_mine", "aizu_1218_mine"] {
        sandbox.judge(&["new", binary]).exits(0);
        sandbox.judge(&["test", binary]).exits(1).says("RE ").says("not yet implemented");
        sandbox.judge(&["bundle", binary]).exits(1).notes("not yet implemented");
        sandbox.judge(&["new", binary]).exits(2).notes("exists already");
    }
    sandbox.judge(&["new", "leetcode_773"]).exits(0);
    assert_eq!(sandbox.shell("cargo build --release --quiet").stderr, "", "no warnings");
    for name in ["judge", "deps", "input", "../x", "1a", "HDU-1254", "a.go", "a./x.c"] {
        sandbox.judge(&["new", name]).exits(2);
    }
}

#[test]
fn a_new_problem_is_judged_and_bundled_like_any_other() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["new", "abc1"]).exits(0).says("testcases/abc1 ");
    sandbox.judge(&["new", "abc10"]).exits(0).says("testcases/abc10 ");
    sandbox.judge(&["test", "abc1"]).exits(2).says("no cases");
    sandbox.add(&["abc1", "sum"], "2\n3 4\n").exits(0).notes("no oracle");
    sandbox.write("testcases/abc1/sum.out", "7\n");
    let solver = r#"println!("{}", values.iter().sum::<i64>())"#;
    let skeleton = sandbox.read("src/bin/abc1.rs");
    sandbox.write(
        "src/bin/abc1.rs",
        patched(&skeleton, r#"todo!("print the answer for {:?}", values)"#, solver),
    );
    sandbox.judge(&["test", "abc1"]).exits(0).says("1 passed, 0 failed");
    let bundle =
        sandbox.judge(&["bundle", "abc1"]).exits(0).says("macro_rules! proconio_input").stdout;
    assert!(!bundle.contains("OnceSource") && !bundle.contains("Usize1"), "only what it needs");
    sandbox
        .judge(&["stress", "abc1"])
        .exits(2)
        .notes("gen SEED SIZE")
        .notes("judge new abc1_brute");
}

#[test]
fn new_starts_a_solution_in_any_language() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["new", "leetcode_1"]).exits(0);
    sandbox.add(&["leetcode_1", "one", "--answer", "1"], "[1]\n").exits(0).says("expecting 1");
    let mut files = vec!["leetcode_1.rs".to_string(), "hdu_1254_mine.c".into()];
    for stem in ["leetcode_1", "leetcode_1263_mine", "hdu_1254_mine"] {
        files.extend(["cpp", "py", "java"].map(|extension| format!("{stem}.{extension}")));
    }
    files.retain(|file| can_run(file));
    for file in &files[1..] {
        sandbox.judge(&["new", file]).exits(0);
    }
    for file in files {
        let case = if file.contains("1263") {
            "sample_1"
        } else if file.contains("hdu") {
            "sample"
        } else {
            "one"
        };
        let ran = sandbox.judge(&["test", &format!("src/bin/{file}"), "--cases", case]).exits(1);
        assert_eq!(ran.says("RE ").says("not yet implemented").stderr, "", "{file} has warnings");
    }
}

#[test]
fn add_finds_a_statements_sample_and_names_a_missing_count() {
    let sandbox = Sandbox::new();
    let statement =
        "Input\nT (1<=T<=20) rooms.\n\nSample Input\n1\n2 3\n4 2 3\n0 0 0\n\nSample Output\n1\n";
    sandbox.add(&["hdu_1254", "pasted"], statement).exits(0);
    assert_eq!(sandbox.read("testcases/hdu_1254/pasted.in"), "1\n2 3\n4 2 3\n0 0 0\n");
    run(&mut sandbox.command(JUDGE, &["show", "-"]), statement).exits(0).says("1 push");

    let bare = "2 3\n4 2 3\n0 0 0\n";
    sandbox
        .add(&["hdu_1254", "bare"], bare)
        .exits(2)
        .notes("room count is missing: for hdu_1254, put 1 ");
    run(&mut sandbox.command(JUDGE, &["show", "-"]), bare.repeat(2)).exits(2).notes("put 2 ");
    sandbox
        .add(&["hdu_1254", "doubt", "--answer", "-1"], "SBT\n...")
        .exits(0)
        .notes("the oracle gives 1");
    assert_eq!(sandbox.read("testcases/hdu_1254/doubt.out"), "-1\n");
}
