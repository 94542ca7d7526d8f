//! `judge add` and `--cases` with the page of a judge that takes whole programs.

use crate::support::*;

const LIMITS: &str =
    "Time Limit: 6000/3000 MS (Java/Others)    Memory Limit: 65536/32768 K (Java/Others)\n";
const SAMPLE: &str = "Sample Input\n1 2\n\n3 4\n \nSample Output\n3\n7\n \nAuthor\nNobody\n";

/// Makes a sandbox with the problem `sum`, which has no case yet.
fn with_problem(limits: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/sum/limits.txt", limits);
    sandbox
}

#[test]
fn a_page_gives_its_sample_and_the_limits_that_the_user_has_not_set() {
    let sandbox = with_problem("time_seconds = 5\n");
    let ran = sandbox.add(&["sum"], &format!("{LIMITS}{SAMPLE}")).exits(0);
    ran.says("now has `memory_mib = 32`").says("keeps `time_seconds = 5`, not the stated 3");
    assert_eq!(sandbox.read("testcases/sum/sample_1.in"), "1 2\n\n3 4\n");
    assert_eq!(sandbox.read("testcases/sum/sample_1.out"), "3\n7\n");
    assert_eq!(sandbox.read("testcases/sum/limits.txt"), "time_seconds = 5\nmemory_mib = 32\n");
}

#[test]
fn a_page_with_several_answers_gets_a_note_about_a_checker() {
    let page = format!("If there are several answers, print any of them.\n{SAMPLE}");
    with_problem("").add(&["sum"], &page).exits(0).notes("`checker`");
}

#[test]
fn a_page_of_boards_gives_its_own_answer() {
    let sandbox = Sandbox::new();
    let page = format!("{LIMITS}Sample Input\n1\n2 3\n4 2 3\n0 0 0\nSample Output\n7\n");
    sandbox.add(&["hdu_1254", "page"], &page).exits(0).notes("the oracle gives 1");
    assert_eq!(sandbox.read("testcases/hdu_1254/page.out"), "7\n");

    let half = format!("{LIMITS}Sample Input\n1\n2 3\n4 2 3\n0 0 0\n");
    sandbox.add(&["hdu_1254", "half"], &half).exits(0).says("expecting 1");
}

#[test]
fn a_statement_of_the_other_kind_of_judge_is_refused() {
    let sandbox = with_problem("");
    for statement in ["Example 1:\nInput: a = 1, b = 2\nOutput: 3\n", "Input: a = [1,\nOutput: 3"] {
        sandbox.add(&["sum"], statement).exits(2).notes("starts with leetcode_");
    }
    assert_eq!(file_names(&sandbox.0.join("testcases/sum")), ["limits.txt"]);

    sandbox.write("testcases/leetcode_1/limits.txt", "");
    sandbox.add(&["leetcode_1"], SAMPLE).exits(2).notes("is for a whole program");
}

#[test]
fn plain_input_is_saved_as_it_is() {
    let sandbox = with_problem("");
    let input = "2\r\ninput 5 \r\n\r\noutput limit\r\n";
    sandbox.add(&["sum", "plain"], input).exits(0);
    assert_eq!(sandbox.read("testcases/sum/plain.in"), input);
}

#[test]
fn text_under_bare_labels_is_a_sample() {
    let sandbox = with_problem("");
    let text = "Input\n2\n1 2\nOutput\n3\n";
    sandbox.add(&["sum"], text).exits(0).says("expecting 3");
    assert_eq!(sandbox.read("testcases/sum/sample_1.in"), "2\n1 2\n");

    sandbox.write("page.txt", text);
    sandbox
        .judge(&["test", "--cases", "page.txt", "--command", "tail -n 1 | wc -c | tr 4 3"])
        .exits(0);
    for problem in ["sum", "leetcode_1"] {
        sandbox.add(&[problem], "Input:\n5\nOutput:\n7\n").exits(0).says("expecting 7");
    }
}

#[test]
fn a_dialogue_never_becomes_a_case() {
    let sandbox = with_problem("");
    let page = format!("This is an interactive problem.\n{SAMPLE}");
    sandbox.add(&["sum"], &page).exits(0).notes("`interactor`");
    assert_eq!(file_names(&sandbox.0.join("testcases/sum")), ["dialogue_1.txt", "limits.txt"]);

    sandbox.write("page.txt", page);
    sandbox.call("test --cases page.txt --command true").exits(2).notes("is interactive");
}

#[test]
fn a_page_given_to_cases_names_its_limits() {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", format!("{LIMITS}{SAMPLE}"));
    let ran = sandbox.judge(&["test", "--cases", "page.txt", "--command", "echo 3; echo 7"]);
    ran.exits(0).says("the page states time_seconds = 3 and memory_mib = 32");
}

#[test]
fn a_page_tells_its_site_where_the_name_does_not() {
    let folder = plain_folder();
    for (page, status, verdict) in [
        (format!("{LIMITS}{SAMPLE}"), 1, "PE "),
        (format!("Time Limit: 1000MS\t\tMemory Limit: 10000K\n{SAMPLE}"), 1, "PE "),
        ("输入输出样例\n输入 #1\n1\n输出 #1\n3\n7\n说明/提示\n".into(), 1, "WA "),
        (format!("Time Limit: 1 sec / Memory Limit: 64 MiB\n{SAMPLE}"), 0, "AC "),
    ] {
        folder.write("page.txt", page);
        let ran = folder.judge(&["test", "--command", "echo 3 7", "--cases", "page.txt"]);
        ran.exits(status).says(verdict);
    }
    folder.add(&["a"], &format!("{LIMITS}{SAMPLE}")).exits(0).notes("named hdu_…");
}
