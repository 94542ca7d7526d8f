//! What was written against the second release, or stored with it, still works.

use crate::support::*;

#[test]
fn a_solution_on_each_reader_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/readers.rs", include_str!("fixtures/second_release/readers.rs"));
    for (reader, input, output) in [
        ("barn", "1 3 2 AB. 1 2 1 3", "YES NO"),
        ("grids", "SB.T", "4"),
        ("mazes", "1 4 SB.T 0 0", "Maze #1 EE"),
        ("hdu", "1 1 3 4 2 3", "3"),
        ("aizu", "3 1 4 2 3 0 0", "2"),
    ] {
        sandbox.case(&format!("testcases/readers/{reader}"), format!("{reader}\n{input}"), output);
    }
    sandbox.call("test readers").exits(0).says("5 passed");
}

#[test]
fn a_marked_entry_and_a_whole_program_pass_a_case_with_two_calls() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_7/one", "[1]\n1\n", "2\n");
    sandbox.case("testcases/leetcode_7/two", "[1,2]\n3\n[4]\n5\n", "6\n9\n");
    sandbox.write("testcases/leetcode_7/limits.txt", "stack_mib = 64\ntolerance = 1e-6");
    let files =
        ["marked.cpp", "whole.c"].map(|end| fixture(&format!("second_release/leetcode_7_{end}")));
    sandbox.judge(&["test", &files[0], &files[1]]).exits(0).says("4 passed");
    sandbox.write("testcases/leetcode_7/two.out", "6\n8\n");
    let ran = sandbox.judge(&["test", &files[0], "--cases", "two", "--json"]).exits(1);
    assert_eq!(["expected", "actual"].map(|field| ran.fields(field)[0]), ["8", "9"]);
}

#[test]
fn a_header_may_define_a_node_that_the_method_does_not_take() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_7/one", "1\n", "2\n");
    let header = "#pragma once
        struct TreeNode { int val; TreeNode *left, *right; };
        inline int value(TreeNode *root) { return root->val; }";
    sandbox.write("nodes.h", header);
    let class = "struct Solution { int twice(int n) { return 2 * n; } };";
    sandbox.write("leetcode_7.cpp", format!("#include \"nodes.h\"\n{class}"));
    sandbox.call("test leetcode_7.cpp").exits(0);
    sandbox.call("bundle leetcode_7.cpp").exits(0).never_says("struct TreeNode");
}
