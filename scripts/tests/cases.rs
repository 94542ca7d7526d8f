//! Finding cases, their answers and their limits.

use crate::support::*;

/// Judges `cat`, so that a case's input is its output.
pub fn cat(sandbox: &Sandbox, cases: &str, flags: &[&str]) -> Ran {
    sandbox.judge(&[&["test", "hdu_1254", "--command", "cat", "--cases", cases], flags].concat())
}

#[test]
fn saved_answers_may_have_any_encoding_and_line_ends() {
    let sandbox = Sandbox::new();
    let text = "\u{feff}1 \r\n\r\né\t\r\n";
    sandbox.case("c/utf8", "1\n\né", text);
    sandbox.case("c/utf16le", "1\n\né", utf16(text, u16::to_le_bytes));
    sandbox.case("c/utf16be", "1\n\né", utf16(text, u16::to_be_bytes));
    sandbox.case("c/latin1", "1\né", b"1\r\xe9\x1a");
    sandbox.write("c/ans.in", "1");
    sandbox.write("c/ans.ans", "1");
    cat(&sandbox, "c", &[]).exits(0).says("5 passed, 0 failed");
}

#[test]
fn bytes_that_are_not_text_still_differ() {
    let sandbox = Sandbox::new();
    sandbox.case("d/bytes", b"\x80", b"\x81");
    cat(&sandbox, "d", &[]).exits(1).says("WA ");
}

#[test]
fn a_case_with_no_answer_is_never_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("c/lonely.in", "");
    cat(&sandbox, "c", &[]).exits(2).says("has no .out").says("0 passed, 1 failed");
}

#[test]
fn having_no_cases_is_never_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "");
    cat(&sandbox, "empty", &[]).exits(2).says("no cases").says("0 passed, 1 failed");
    cat(&sandbox, "nowhere", &[]).exits(2).says("cannot read nowhere");
}

#[test]
fn a_solution_of_no_problem_is_never_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/orphan.rs", "fn main() {}");
    sandbox.judge(&["test", "orphan"]).exits(2).says("which problem orphan is for");
}

#[test]
fn cases_sort_by_number_and_other_files_are_ignored() {
    let sandbox = Sandbox::new();
    for name in ["10", "2", "1", "b.10", "b.9", "._1"] {
        sandbox.case(&format!("мои cases/{name}"), "1", "1");
    }
    for other in ["notes.md", "stray.out", "folder.in/notes"] {
        sandbox.write(&format!("мои cases/{other}"), "");
    }
    assert_eq!(
        cat(&sandbox, "мои cases", &["--json"]).exits(0).results("case"),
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
fn limits_come_from_the_file_and_flags_override_them() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "1", "1");
    sandbox.write("testcases/hdu_1254/limits.txt", "\u{feff}# tiny\r\nmemory_mib=0.1 # very\r\n");
    cat(&sandbox, "c", &[]).exits(1).says("memory limit of 0.1 MiB");
    cat(&sandbox, "c", &["--memory-limit=32"]).exits(0);
}

#[test]
fn a_bad_line_of_limits_is_named() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "1", "1");
    for (text, message) in [
        ("\ntime = 1", "line 2: expected `time_seconds = NUMBER`"),
        ("time_seconds = NaN", "line 1: time_seconds takes a number"),
        ("memory_mib = 9\nmemory_mib = 99", "line 2: memory_mib is set twice"),
    ] {
        sandbox.write("testcases/hdu_1254/limits.txt", text);
        cat(&sandbox, "c", &[]).exits(2).says(message);
    }
}

#[test]
fn subfolders_and_other_tools_layouts_are_run() {
    let sandbox = Sandbox::new();
    for (input, answer) in [
        ("deep/er/1.in", "deep/er/1.out"),
        ("in/a", "out/a"),
        ("in/b.in", "out/b.out"),
        ("in/c.txt", "out/c.txt"),
        ("in1.txt", "ans1.txt"),
        ("in2.txt", "out2.txt"),
    ] {
        let input = format!("c/{input}");
        let answer = format!("c/{answer}");
        sandbox.write(&input, "1");
        sandbox.write(&answer, "2");
        cat(&sandbox, "c", &[]).exits(1).says(" 1 failed");
        sandbox.write(&answer, "1");
        cat(&sandbox, &input, &[]).exits(0);
    }
    sandbox.write("c/info.txt", "");
    sandbox.shell("ln -s .. c/deep/loop");
    let names = ["deep/er/1", "in/a", "in/b", "in/c", "in1", "in2"];
    assert_eq!(cat(&sandbox, "c", &["--json"]).exits(0).results("case"), names);
}

#[test]
fn the_limits_nearest_to_a_case_hold() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "1", "1");
    sandbox.case("c/roomy/1", "1", "1");
    sandbox.write("c/limits.txt", "memory_mib = 0.1");
    sandbox.write("c/roomy/limits.txt", "memory_mib = 64");
    assert_eq!(cat(&sandbox, "c", &["--json"]).exits(1).results("verdict"), ["MLE", "AC"]);
    cat(&sandbox, "c/1.in", &[]).exits(1).says("MLE");
}
