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
fn another_answer_is_not_judged_where_several_may_be_right() {
    let statement = "Return an order of the jobs. If there are several, return any of them.\n\n\
        Input: n = 2\nOutput: [0,1]\n";
    let sandbox = sandbox_with(statement, "[1,0]");
    let ran = sandbox.call(TEST).exits(2).says("NJ ").says("[0,1]").says("[1,0]");
    ran.says("return any of them.").says("checker").never_says("any_order");
    sandbox.call(&format!("{TEST} --set several_answers=false")).exits(1).says("WA ");

    sandbox.write("testcases/leetcode_5/limits.txt", "");
    sandbox.add(&["leetcode_5"], statement).exits(0).says("several_answers = true");
    sandbox.call("test leetcode_5.c").exits(2).says("NJ ").says("return any of them.");
}

const GROUPS: &str = "Group the numbers. Return the answer in any order.\n\n\
    Input: n = 3\nOutput: [[1,2],[3]]\n";

#[test]
fn an_order_inside_the_items_is_not_judged_until_the_user_sets_one() {
    let sandbox = sandbox_with(GROUPS, "[[3],[2,1]]");
    sandbox.add(&["leetcode_5"], GROUPS).exits(0);
    for test in [TEST, "test leetcode_5.c"] {
        sandbox.call(test).exits(2).says("NJ ").says("the statement: Return the answer in any");
        sandbox.call(&format!("{test} --set any_order=1")).exits(1).says("WA ");
        sandbox.call(&format!("{test} --set any_order=2")).exits(0);
    }

    sandbox.write("testcases/leetcode_5/limits.txt", "any_order = 1");
    sandbox.call(TEST).exits(1).says("WA ");
}

#[test]
fn a_doubt_about_order_excuses_nothing_else() {
    sandbox_with(GROUPS, "[[3],[1,2]]").call(TEST).exits(0);
    sandbox_with(GROUPS, "[[1],[2,3]]").call(TEST).exits(1).says("WA ");

    let permutations = patched(GROUPS, "[[1,2],[3]]", "[[1,2],[2,1]]");
    let ran = sandbox_with(&permutations, "[[1,2],[1,2]]").call(TEST).exits(1);
    ran.says("WA ").never_says("--set any_order");
}

#[test]
fn bundle_and_compare_go_on_past_an_answer_in_doubt() {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", format!("{GROUPS}Constraints:\n1 <= n <= 3\n"));
    for (file, answer) in [("a.py", "[[3], [2, 1]]"), ("b.py", "[[1, 2], [3]]")] {
        sandbox.write(file, format!("class Solution:\n    def f(self, n): return {answer}\n"));
    }
    let ran = sandbox.call("bundle a.py --cases page.txt").exits(0).says("class Solution");
    ran.notes("passed 0 cases").notes("sample_1 could not be judged");
    sandbox.call("compare a.py b.py --cases page.txt").exits(0).says("not every answer was");
}

#[test]
fn yes_in_any_case_covers_no_other_word() {
    for (prose, output, status) in [
        ("Print YES or NO in any case.", "yEs LR", 0),
        ("Print YES or NO in any case.", "yEs lr", 1),
        ("Print the answer in any case. So yEs is fine.", "yEs lr", 2),
        ("Print a route; in either case end the line.", "yEs LR", 2),
        ("Print a route; in either case end the line.", "YES RL", 1),
    ] {
        let page = format!("{prose}\nSample Input\n1\nSample Output\nYES LR\n");
        let command = format!("echo {output}");
        let sandbox = plain_folder();
        sandbox.write("page.txt", page);
        sandbox.judge(&["test", "--cases", "page.txt", "--command", &command]).exits(status);
    }
}

#[test]
fn add_keeps_a_setting_that_the_user_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/leetcode_5/limits.txt", "any_order = 0");
    sandbox.add(&["leetcode_5"], TWO_LISTS).exits(0);
    assert_eq!(sandbox.read("testcases/leetcode_5/limits.txt"), "any_order = 0");
}
