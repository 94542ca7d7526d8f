//! `stress` and `bundle` on inputs that the tool makes from a statement's constraints.

use crate::support::*;

const STATEMENT: &str = "Return the greatest of nums.

Example 1:

Input: nums = [1,5]
Output: 5

Constraints:

1 <= nums.length <= 104
-100 <= nums[i] <= 100
";

/// Makes a sandbox with the statement as `page.txt`, and a right solution as `sure.py`.
fn sandbox_with(statement: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", statement);
    write_class(&sandbox, "sure.py", "max(nums)");
    sandbox
}

fn write_class(sandbox: &Sandbox, file: &str, result: &str) {
    sandbox.write(
        file,
        format!("class Solution:\n    def top(self, nums):\n        return {result}\n"),
    );
}

fn stress(sandbox: &Sandbox, file_and_flags: &str) -> Ran {
    sandbox.call(&format!("stress {file_and_flags} --cases page.txt --rounds 60"))
}

#[test]
fn with_no_reference_the_last_line_says_that_no_answer_was_checked() {
    let sandbox = sandbox_with(STATEMENT);
    sandbox.call("test sure.py --cases page.txt").exits(0).notes("stress sure.py --cases page.txt");

    let ran = stress(&sandbox, "sure.py").exits(0).says("of the largest size").never_says("AC");
    assert!(ran.stdout.lines().last().unwrap().starts_with("No answer was checked"));
}

#[test]
fn the_last_lines_command_starts_a_brute_that_is_then_used() {
    for (flags, brute) in [
        ("--cases page.txt", "own/mine_brute.py"),
        ("--problem leetcode_8", "src/bin/leetcode_8_brute.py"),
    ] {
        let sandbox = sandbox_with(STATEMENT);
        sandbox.add(&["leetcode_8"], STATEMENT).exits(0);
        write_class(&sandbox, "own/mine.py", "max(nums + [0])");
        let stress = format!("stress own/mine.py {flags} --size 3 --rounds 60");
        let ran = sandbox.call(&stress).exits(0);

        let (_, command) = ran.stdout.trim_end().rsplit_once("judge ").unwrap();
        sandbox.call(command).exits(0);
        sandbox.write(brute, patched(&sandbox.read(brute), "raise ", "return max(nums) # "));
        sandbox.call(&stress).exits(1).says("WA ");
    }
}

#[test]
fn a_wrong_answer_is_shrunk_within_the_constraints_and_shown_with_its_names() {
    let sandbox = sandbox_with(STATEMENT);
    write_class(&sandbox, "mine.py", "max(nums + [0])");
    let ran = stress(&sandbox, "mine.py --against sure.py").exits(1).says("WA mine.py");
    ran.says("made from the constraints in page.txt").says("nums = [-1]\n");
}

#[test]
fn an_input_that_is_too_slow_is_described_and_stops_the_bundle() {
    let sandbox = sandbox_with(STATEMENT);
    write_class(
        &sandbox,
        "mine.py",
        "max(nums) if len(nums) < 9999 else __import__('time').sleep(60)",
    );
    let ran = sandbox.call("bundle mine.py --cases page.txt --set time_seconds=1").exits(1);
    ran.says_only("").notes("TLE").notes("nums.length = 10000");
}

#[test]
fn fractions_are_held_to_the_references_within_leetcodes_tolerance() {
    let sandbox = sandbox_with(&patched(STATEMENT, "Output: 5", "Output: 5.00000"));
    write_class(&sandbox, "mine.py", "max(nums) + 1e-7");
    stress(&sandbox, "mine.py --against sure.py --size 3").exits(0).says("agrees with sure.py");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_reference_answers_only_as_far_as_it_can() {
    let sandbox = sandbox_with(STATEMENT);
    write_class(&sandbox, "brute.py", "max(nums) if len(nums) < 200 else 1 // 0");
    stress(&sandbox, "sure.py --against brute.py").exits(0).says("too large for the reference");

    write_class(&sandbox, "brute.py", "1 // 0");
    stress(&sandbox, "sure.py --against brute.py").exits(2).notes("the reference brute.py failed");
}

#[test]
fn an_open_line_is_listed_once_and_makes_any_find_nj() {
    let promise = "The greatest item is a prime.";
    let sandbox = sandbox_with(STATEMENT);
    sandbox.add(&["leetcode_8"], &format!("{STATEMENT}{promise}\n")).exits(0).notes(promise);
    let stress = "stress mine.py --problem leetcode_8 --against sure.py --rounds 60 --size 3";

    write_class(&sandbox, "mine.py", "sorted(nums)[-1]");
    let ran = sandbox.call(stress).exits(0).says("AC mine.py");
    assert_eq!(ran.stderr.matches(promise).count(), 1);

    write_class(&sandbox, "mine.py", "max(nums + [0])");
    let ran = sandbox.call(stress).exits(2).says("NJ mine.py").says("nums = [-1]\n");
    ran.says(&format!("valid only if it keeps to:\n        {promise}\n")).says("To close a line");
    assert!(!sandbox.has("testcases/leetcode_8/stress_1.in"));
    sandbox.call(&format!("{stress} --save found")).exits(2).says("saved found/stress_1.in");

    let path = "testcases/leetcode_8/constraints.txt";
    sandbox.write(path, patched(&sandbox.read(path), promise, ""));
    sandbox.call(stress).exits(1).says("WA mine.py");
}

#[test]
fn a_crash_beside_an_open_line_stops_no_bundle_and_hides_no_sure_failure() {
    let sandbox = sandbox_with(&format!("{STATEMENT}Some item is positive.\n"));
    write_class(&sandbox, "mine.py", "max(n for n in nums if n > 0)");
    let ran = sandbox.call("bundle mine.py --cases page.txt").exits(0).says("class Solution");
    ran.notes("may fail a generated input").notes("Some item is positive.");

    write_class(&sandbox, "mine.py", "min(n for n in nums if n > 0)");
    stress(&sandbox, "mine.py").exits(1).says("WA mine.py, on the stored case").never_says("NJ");
}

#[test]
fn beside_an_open_line_an_input_that_a_driver_or_the_reference_fails_on_is_left_out() {
    let page = "Input: root = [1,2], p = 2\nOutput: 2\nConstraints:\n\
        The number of nodes in the tree is in the range [1, 9].\n\
        1 <= Node.val, p <= 3\np will exist in the tree.\n";
    let sandbox = sandbox_with(page);
    let class = "class Solution:\n    def f(self, root: TreeNode, p: TreeNode): return p\n";
    sandbox.write("mine.py", class);
    sandbox.write("sure.py", class);
    for flags in ["", " --against sure.py"] {
        stress(&sandbox, &format!("mine.py --size 2{flags}")).exits(0).says("more were left out");
    }
}

#[test]
fn the_smallest_difference_is_not_judged_where_several_answers_may_be_right() {
    let statement =
        STATEMENT.replace("of nums.", "of nums. If there are several, return any of them.");
    let sandbox = sandbox_with(&statement);
    write_class(&sandbox, "mine.py", "max(nums + [0])");
    let ran = stress(&sandbox, "mine.py --against sure.py").exits(2).says("NJ mine.py");
    ran.says("nums = [-1]\n").says("return any of them").says("not saved");

    write_class(&sandbox, "mine.py", "max(nums + [0]) // (len(nums) < 9999)");
    stress(&sandbox, "mine.py --against sure.py").exits(1).says("RE mine.py");
}

#[test]
fn answers_that_differ_only_in_inner_order_are_not_judged() {
    let statement =
        STATEMENT.replace("of nums.", "of nums. You may return the answer in any order.");
    let sandbox = sandbox_with(&statement.replace("Output: 5", "Output: [[0,1]]"));
    write_class(&sandbox, "sure.py", "[[0, 1]]");
    write_class(&sandbox, "mine.py", "[[1, 0]]");
    stress(&sandbox, "mine.py --against sure.py").exits(2).says("NJ mine.py").says("any_order");
}

#[test]
fn a_wrong_answer_is_not_shrunk_to_a_mere_difference_in_order() {
    let statement =
        STATEMENT.replace("of nums.", "of nums. You may return the answer in any order.");
    let sandbox = sandbox_with(&statement.replace("Output: 5", "Output: [[0,1]]"));
    write_class(&sandbox, "sure.py", "[[0, 1]]");
    write_class(&sandbox, "mine.py", "[[1, 0]] if not any(nums) else [[7, 7]]");
    let ran = stress(&sandbox, "mine.py --against sure.py").exits(1);
    ran.says("WA mine.py").says("returned  [[7,7]]").never_says("not judged");
}

#[test]
fn bundle_does_not_run_a_class_that_it_cannot_call_as_a_program() {
    let sandbox = sandbox_with(STATEMENT);
    sandbox.write("mine.py", "class Codec:\n    def encode(self, nums): pass\n");
    sandbox.call("bundle mine.py --cases page.txt").exits(2).notes("is not covered");
}

#[test]
fn a_statement_that_gives_no_constraints_is_named_as_the_cause() {
    let sandbox = sandbox_with(&STATEMENT.replace("Constraints:", "Explanation:"));
    stress(&sandbox, "sure.py").exits(2).notes("page.txt: it has no constraints under");

    sandbox.write("page.txt", STATEMENT.replace("[1,5]", "[1,5"));
    stress(&sandbox, "sure.py").exits(2).notes("line 6: expected JSON");
}

#[test]
fn an_only_argument_may_be_named_by_the_constraints_alone() {
    let statement = STATEMENT.replace("nums = ", "");
    let sandbox = sandbox_with(&statement);
    write_class(&sandbox, "mine.py", "nums[-1]");
    stress(&sandbox, "mine.py --against sure.py").exits(1).says("nums = [");

    sandbox.write("page.txt", statement + "1 <= other.length <= 9\n");
    stress(&sandbox, "sure.py").exits(2).notes("no argument is named");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn add_saves_the_constraints_and_the_user_can_correct_them() {
    let sandbox = sandbox_with(STATEMENT);
    sandbox.call("new leetcode_8.py").exits(0);
    sandbox.add(&["leetcode_8"], STATEMENT).exits(0).says("constraints.txt");
    let path = "testcases/leetcode_8/constraints.txt";
    let saved = sandbox.read(path);
    assert!(saved.contains("1 <= nums.length <= 10^4\n"), "{saved}");

    write_class(&sandbox, "src/bin/leetcode_8.py", "max(nums) if len(nums) < 4 else 1 // 0");
    sandbox.call("bundle leetcode_8").exits(1).notes("RE");
    sandbox.write(path, saved.replace("10^4", "3"));
    sandbox.add(&["leetcode_8"], STATEMENT).exits(0);
    sandbox.call("bundle leetcode_8").exits(0).notes("with no answer checked");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn compare_times_the_largest_inputs_and_finds_a_disagreement() {
    let sandbox = sandbox_with(&STATEMENT.replace("104", "50"));
    write_class(&sandbox, "mine.py", "max(nums + [0])");
    let ran = sandbox.call("compare sure.py mine.py --cases page.txt --json").exits(1);
    assert_eq!(ran.results("workload"), ["largest", "largest"]);
    assert_eq!(ran.results("verdict"), ["AC", "WA"]);
}

#[test]
fn a_generator_wins_over_the_constraints_and_needs_no_reference() {
    let sandbox = sandbox_with(STATEMENT);
    sandbox.write("testcases/leetcode_8/constraints.txt", "not understood");
    sandbox.write("testcases/leetcode_8/gen.py", "print([])");
    sandbox.call("stress sure.py --problem leetcode_8").exits(1).says("RE sure.py");
}

/// Makes a sandbox whose `page.txt` allows any integer of 31 bits.
fn sandbox_with_one_integer() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", "Input: x = 1\nOutput: 1\nConstraints:\n0 <= x <= 231 - 1\n");
    sandbox
}

#[test]
#[ignore = "slow: builds C++"]
fn an_overflow_is_a_crash_in_cpp() {
    let sandbox = sandbox_with_one_integer();
    sandbox.write("half.cpp", "struct Solution { int half(int x) { return (x + 1) / 2; } };\n");
    stress(&sandbox, "half.cpp").exits(1).says("RE half.cpp").says("x = 2147483647");
}

#[test]
fn an_overflow_is_a_warning_in_rust() {
    let sandbox = sandbox_with_one_integer();
    sandbox.write("half.rs", "impl Solution { pub fn half(x: i32) -> i32 { (x + 1) / 2 } }\n");
    stress(&sandbox, "half.rs").exits(0).notes("overflow checks").notes("x = 2147483647");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn an_answer_that_the_return_type_cannot_hold_blames_neither_side() {
    let sandbox = sandbox_with_one_integer();
    sandbox.write("page.txt", patched(&sandbox.read("page.txt"), "Output: 1", "Output: 2"));
    sandbox.write("twice.py", "class Solution:\n    def twice(self, x):\n        return 2 * x\n");
    sandbox.write("twice.rs", "impl Solution { pub fn twice(x: i32) -> i32 { 2 * x } }\n");
    stress(&sandbox, "twice.rs --against twice.py").exits(0);
    stress(&sandbox, "twice.py --against twice.rs").exits(0);

    let wider = "impl Solution { pub fn twice(x: i32) -> i64 { (2 * x).into() } }\n";
    sandbox.write("twice.rs", wider);
    stress(&sandbox, "twice.rs --against twice.py").exits(1).says("x = 1073741824");
}

#[test]
fn a_search_in_which_no_answer_fits_ends_with_the_cause() {
    let sandbox = sandbox_with_one_integer();
    sandbox.write("narrow.rs", "impl Solution { pub fn f(x: i32) -> i32 { x } }\n");
    sandbox.write("wide.rs", "impl Solution { pub fn f(_: i32) -> i64 { 1 << 40 } }\n");
    let ran = sandbox.call("stress narrow.rs --cases page.txt --against wide.rs --seconds 0.1");
    ran.exits(2).notes("the return type can hold none of the answers");
}

/// These references reject a list that has no positive item.
const ASSERTING: [(&str, &str); 4] = [
    (
        "leetcode_8_brute.py",
        "class Solution:\n    def top(self, a):\n        assert max(a) > 0\n        return max(a)\n",
    ),
    (
        "sure.rs",
        "impl Solution { pub fn top(a: Vec<i32>) -> i32 {
            let top = a.into_iter().max().unwrap();
            assert!(top > 0, \"none is positive\");
            top
        } }",
    ),
    (
        "sure.cpp",
        "struct Solution { int top(vector<int>& a) {
            int top = *max_element(a.begin(), a.end()); assert(top > 0); return top;
        } };",
    ),
    (
        "Sure.java",
        "class Solution { public int top(int[] a) {
            int top = Arrays.stream(a).max().getAsInt(); assert top > 0; return top;
        } }",
    ),
];

fn assert_rejects_inputs(references: &[(&str, &str)]) {
    let sandbox = sandbox_with(STATEMENT);
    write_class(&sandbox, "mine.py", "max(n for n in nums if n > 0)");
    write_class(&sandbox, "wrong.py", "nums[-1] if len(nums) > 2 else max(nums + [0])");
    for (file, text) in references {
        sandbox.write(file, text);
        let flags = format!("--against {file} --size 3");
        stress(&sandbox, &format!("mine.py {flags}")).exits(0).says("more were left out");
        let ran = stress(&sandbox, &format!("wrong.py {flags}")).exits(1);
        ran.says("expected  1\n").says("returned  0\n");
    }
}

#[test]
fn a_reference_rejects_an_input_by_an_assertion() {
    assert_rejects_inputs(&ASSERTING[..2]);
}

#[test]
#[ignore = "slow: builds C++ and Java"]
fn a_reference_rejects_an_input_in_cpp_and_java_too() {
    assert_rejects_inputs(&ASSERTING[2..]);
}

#[test]
fn a_search_whose_inputs_are_nearly_all_rejected_is_no_pass() {
    let sandbox = sandbox_with(STATEMENT);
    sandbox.write("picky.py", patched(ASSERTING[0].1, "max(a) > 0", "a == [1, 5, 77]"));
    let ran = stress(&sandbox, "sure.py --against picky.py --size 3").exits(2);
    ran.notes("nearly all inputs were left out")
        .notes("an assertion does not hold")
        .never_says("AC");
}

#[test]
fn bundle_refuses_nothing_for_an_input_that_the_brute_rejects() {
    let folder = plain_folder();
    folder.add(&["leetcode_8"], STATEMENT).exits(0);
    write_class(&folder, "leetcode_8.py", "max(n for n in nums if n > 0)");
    folder.call("bundle leetcode_8.py").exits(1);
    folder.write(ASSERTING[0].0, ASSERTING[0].1);
    folder.call("bundle leetcode_8.py").exits(0).notes("brute rejects this").notes("ValueError");
}

#[test]
fn compare_blames_nobody_for_an_input_that_the_brute_cannot_vouch_for() {
    let folder = plain_folder();
    folder.add(&["leetcode_8"], &STATEMENT.replace("104", "50")).exits(0);
    folder.write(ASSERTING[0].0, patched(ASSERTING[0].1, "max(a) > 0", "len(a) < 3"));
    write_class(&folder, "leetcode_8_a.py", "max(nums)");
    write_class(&folder, "leetcode_8_b.py", "max(nums[:2])");
    write_class(&folder, "leetcode_8_c.py", "max(nums) // (len(nums) < 3)");
    let ran = folder.call("compare leetcode_8 --json").exits(2);
    assert_eq!(ran.results("verdict"), ["AC", "AC", "NJ"]);
}
