//! `judge test`: finding cases, limits, reports and usage.

use crate::puzzle::format::Format;
use crate::support::*;
use std::process::Command;

/// Judges `cat`, so that a case's input is its output.
fn cat(sandbox: &Sandbox, cases: &str, flags: &[&str]) -> Ran {
    sandbox.judge(&[&["test", "hdu_1254", "--command", "cat", "--cases", cases], flags].concat())
}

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
    assert_eq!(["board", "expected", "actual"].map(|name| again.fields(name)[0]), ["2", "2", "7"]);
}

#[test]
fn the_script_runs_from_any_folder_and_fails_on_a_spoiled_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/hdu_1254/sample.out", "5\n");
    let script = root().join("scripts/test.sh");
    let mut command = Command::new(script);
    command.args(["hdu_1254", "--cases", "testcases/hdu_1254"]).current_dir(&sandbox.0);
    run(&mut command, "")
        .exits(1)
        .says("1  5         4")
        .says("The oracle gives 4")
        .says(" passed, 1 failed\n");
}

#[test]
fn a_broken_binary_shows_the_compilers_words_and_stops_no_other() {
    let sandbox = Sandbox::new();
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
fn saved_answers_may_have_any_encoding_and_line_ends() {
    let sandbox = Sandbox::new();
    let text = "\u{feff}1 \r\n\r\né\t\r\n";
    sandbox.case("c/utf8", "1\né", text);
    sandbox.case("c/utf16le", "1\né", utf16(text, u16::to_le_bytes));
    sandbox.case("c/utf16be", "1\né", utf16(text, u16::to_be_bytes));
    sandbox.case("c/latin1", "1\né", b"1\r\xe9\x1a");
    sandbox.write("c/ans.in", "1");
    sandbox.write("c/ans.ans", "1");
    cat(&sandbox, "c", &[]).exits(0).says("5 passed, 0 failed");
    sandbox.case("d/bytes", b"\x80", b"\x81");
    cat(&sandbox, "d", &[]).exits(1);
}

#[test]
fn nothing_to_compare_is_never_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("c/lonely.in", "");
    cat(&sandbox, "c", &[]).exits(2).says("has no .out").says("0 passed, 1 failed");
    sandbox.write("empty/notes.txt", "");
    cat(&sandbox, "empty", &[]).exits(2).says("no cases").says("0 passed, 1 failed");
    cat(&sandbox, "nowhere", &[]).exits(2).says("cannot read nowhere");
    sandbox.write("src/bin/orphan.rs", "fn main() {}");
    sandbox.judge(&["test", "orphan"]).exits(2).says("orphan has no problem");
}

#[test]
fn cases_sort_by_number_and_other_files_are_ignored() {
    let sandbox = Sandbox::new();
    for name in ["10", "2", "1", "b.10", "b.9", "._1"] {
        sandbox.case(&format!("мои cases/{name}"), "1", "1");
    }
    for other in ["notes.md", "stray.out", "folder.in/1.in"] {
        sandbox.write(&format!("мои cases/{other}"), "");
    }
    assert_eq!(
        cat(&sandbox, "мои cases", &["--json"]).exits(0).fields("case"),
        ["1", "2", "10", "b.9", "b.10"]
    );
    let text = cat(&sandbox, "мои cases", &[]).stdout;
    assert_eq!(
        text.lines().filter(|line| line.contains(" ms ") && line.contains(" MiB ")).count(),
        5
    );
    assert_eq!(text.lines().count(), 5 + 2, "a pass takes one line");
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
    cat(&sandbox, "c", &["--json"])
        .says(r#""case":"bell\u0007""#)
        .says(r#""actual":"\u001b[2J\"\\""#);
}

#[test]
fn limits_come_from_the_file_and_flags_override_them() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "1", "1");
    let limits = |text: &str| sandbox.write("testcases/hdu_1254/limits.txt", text);
    limits("\u{feff}# tiny\r\nmemory_mib=0.1 # very\r\n");
    cat(&sandbox, "c", &[]).exits(1).says("memory limit of 0.1 MiB");
    cat(&sandbox, "c", &["--memory-limit=32"]).exits(0);
    for (text, message) in [
        ("\ntime = 1", "line 2: expected `time_seconds = NUMBER`"),
        ("time_seconds = NaN", "line 1: time_seconds takes a number"),
        ("memory_mib = 9\nmemory_mib = 99", "line 2: memory_mib is set twice"),
    ] {
        limits(text);
        cat(&sandbox, "c", &[]).exits(2).says(message);
    }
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
    for command in ["test", "compare", "stress", "bundle", "show", "add", "new"] {
        judge(&[command, "--help"]).exits(0).says(&format!("cargo judge {command} "));
    }
}

#[test]
fn outside_a_workspace_only_show_works() {
    let outside = |arguments: &[&str]| {
        run(
            Command::new(JUDGE).args(arguments).current_dir("/").env_remove("PUSHBOX_WORKSPACE"),
            "SBT",
        )
    };
    outside(&["show", "-"]).exits(0).says("1 push, 1 step: R");
    for arguments in [
        &["test"][..],
        &["compare"],
        &["stress", "a"],
        &["bundle", "a"],
        &["add", "a", "b"],
        &["new", "a"],
    ] {
        outside(arguments).exits(2).notes("needs a workspace");
    }
}
