//! `judge compare`: what it checks and what it prints. No test depends on who is faster.

use crate::support::*;

#[test]
fn every_binary_of_a_problem_gets_every_family() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/hdu_1254_nested.rs", source("hdu_1254_nested.rs"));
    let ran = sandbox.judge(&["compare", "hdu_1254", "--json"]).exits(0);
    assert_eq!(ran.fields("workload"), ["open", "walls", "maze", "far", "unsolvable"].repeat(2));
    assert_eq!(ran.fields("verdict"), ["AC"; 10]);
    assert_eq!(ran.fields("includes_start_up"), ["false"; 10]);
    assert_eq!(ran.fields("program").iter().filter(|&&name| name == "hdu_1254_nested").count(), 5);
    assert!(ran.fields("ratio").iter().filter(|&&ratio| ratio == "1.000").count() >= 5);
}

#[test]
fn a_program_that_takes_one_grid_is_marked_and_its_name_stays_text() {
    let sandbox = Sandbox::new();
    let one_grid = format!("head -n 1 | '{LEETCODE}' # <b>");
    let ran = sandbox.judge(&[
        "compare",
        "--cases",
        "testcases/leetcode_1263",
        "--with",
        &one_grid,
        "--markdown",
    ]);
    let ran = ran.exits(0).says("| head -n 1 \\| ").says("\\<b\\> |").says("† Includes start-up");
    let marked =
        ran.stdout.lines().filter(|line| line.starts_with('|')).map(|line| line.contains('†'));
    assert_eq!(marked.filter(|&is_marked| is_marked).count(), 1);
}

#[test]
fn disagreement_fails_and_shows_the_board() {
    let sandbox = Sandbox::new();
    let arguments = ["compare", "hdu_1254", "--cases", "testcases/hdu_1254/sample.in"];
    let ran = sandbox.judge(&[&arguments[..], &["--with", "echo 5"]].concat());
    ran.exits(1).says("FAILED").says(" WA ").says("1.0×").notes(". T . . .");
    sandbox.write("testcases/hdu_1254/sample.out", "5");
    sandbox.judge(&arguments).exits(1).notes("The oracle gives 4");
    sandbox.write("testcases/hdu_1254/sample.out", "4 4");
    sandbox.judge(&arguments).exits(2).notes("1 board but 2 answers");
    sandbox.judge(&["compare", "--with", "cat"]).exits(2).notes("exactly one problem");
}

#[test]
fn named_solutions_are_compared_alone() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/leetcode_1263_astar.rs");
    let own = fixture("solutions/leetcode_1263_as_it_lies.rs");
    let ran = sandbox
        .judge(&["compare", "leetcode_1263", &own, "--cases", "sample_1", "--json"])
        .exits(0);
    let mut programs = ran.fields("program");
    programs.sort();
    assert_eq!(programs, ["leetcode_1263", "leetcode_1263_as_it_lies.rs"]);
    assert_eq!(ran.fields("includes_start_up"), ["false"; 2]);
    assert!(ran.fields("copies").iter().all(|&copies| copies != "1"), "one board must repeat");

    let stateful = sandbox.adopt("leetcode_1263_static");
    sandbox.judge(&["compare", stateful, "--cases", "sample_1"]).exits(1).says(" WA ");
}

#[test]
fn a_slow_program_cuts_only_its_own_share() {
    let sandbox = Sandbox::new();
    let slow = format!("sleep 0.11; head -n 1 | '{LEETCODE}'");
    let ran = sandbox.judge(&["compare", "leetcode_1263", "--with", &slow, "--json"]).exits(0);
    assert_eq!(ran.fields("boards"), [["400"; 5], ["3"; 5]].concat());
    assert_eq!(ran.fields("ratio")[5..], ["null"; 5]);
}
