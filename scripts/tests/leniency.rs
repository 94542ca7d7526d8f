//! What a statement or a setting forgives, and how the user is told.

use crate::programs::*;
use crate::support::*;

const TWO_LISTS: &str = "Return the even numbers, and then the odd ones. The numbers inside each \
    list may be returned in any order.\n\nInput: nums = [1,2,3,4]\nOutput: [[2,4],[1,3]]\n";

/// Makes a sandbox in which `leetcode_5.c` prints `answer`, beside a saved statement.
fn sandbox_with(statement: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("leetcode_5.c", c_printing(answer));
    sandbox.write("page/statement.txt", statement);
    sandbox
}

const TEST: &str = "test leetcode_5.c --cases page/statement.txt";

#[test]
fn a_statement_may_free_only_the_inner_lists() {
    let sandbox = sandbox_with(TWO_LISTS, "[[4,2],[3,1]]");
    sandbox.call(TEST).exits(0).says("judged with any_order = inner, from page/statement.txt");

    sandbox.write("leetcode_5.c", c_printing("[[1,3],[2,4]]"));
    sandbox.call(TEST).exits(1).says("WA ");
}

#[test]
fn a_forgiving_file_is_named_and_set_overrides_it() {
    let sandbox = sandbox_with("Input: nums = [1,2]\nOutput: [2,1]\n", "[1,2]");
    sandbox.write("page/limits.txt", "any_order = 1");
    sandbox.call(TEST).exits(0).says("judged with any_order = 1, from page/limits.txt");

    let strict = sandbox.call(&format!("{TEST} --set any_order=0")).exits(1);
    strict.never_says("judged with").says("`--set any_order=1`");
    sandbox.call(&format!("{TEST} --set any_order=some")).exits(2).notes("--set: any_order takes");
}

#[test]
fn a_wrong_answer_points_to_a_checker_where_several_are_right() {
    let statement = "Return an order of the jobs. If there are several, return any of them.\n\n\
        Input: n = 2\nOutput: [0,1]\n";
    let sandbox = sandbox_with(statement, "[1,0]");
    sandbox.call(TEST).exits(1).says("checker").never_says("any_order");

    sandbox.write("testcases/leetcode_5/limits.txt", "");
    sandbox.add(&["leetcode_5"], statement).exits(0).says("several_answers = true");
    sandbox.call("test leetcode_5.c").exits(1).says("checker").never_says("any_order");
}

#[test]
fn add_keeps_a_setting_that_the_user_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/leetcode_5/limits.txt", "any_order = 0");
    sandbox.add(&["leetcode_5"], TWO_LISTS).exits(0);
    assert_eq!(sandbox.read("testcases/leetcode_5/limits.txt"), "any_order = 0");
}
