//! LeetCode's trees, lists, in-place methods and design classes, from a statement, in each language.

use crate::support::*;

/// Runs one entry of each language's `shapes` file on right examples, and then on one with a 13.
#[track_caller]
fn assert_shape(entry: &str, right: &[(&str, &str)], wrong: (&str, &str), explanation: &str) {
    let sandbox = Sandbox::new();
    let examples = right.iter().chain([&wrong]);
    sandbox.write(
        "examples.txt",
        examples
            .map(|(input, output)| format!("Input: {input}\nOutput: {output}\n"))
            .collect::<String>(),
    );
    // Little stack, so that a driver that recursed would overflow it.
    sandbox.write("limits.txt", "stack_mib = 1\ntime_seconds = 20");
    for file in ["shapes.rs", "shapes.cpp", "shapes.py", "shapes.java"]
        .into_iter()
        .filter(|file| can_run(file))
    {
        let text = std::fs::read_to_string(fixture(&format!("shapes/{file}"))).unwrap();
        sandbox.write(file, text.replace(&format!("[{entry}]\n"), "@entry\n"));
        let ran = sandbox.call(&format!("test {file} --cases examples.txt")).exits(1);
        ran.says(&format!("{} passed, 1 failed", right.len())).says("\nWA ").says(explanation);
    }
}

#[test]
fn trees() {
    let (leftwards, rightwards) =
        (format!("[1{}]", ",2,null".repeat(100_000)), format!("[1{}]", ",null,2".repeat(100_000)));
    let right = [
        ("root = [1,2,3,null,4]", "[1,3,2,null,null,4]"),
        ("root = []", "[]"),
        (&leftwards, &rightwards),
    ];
    assert_shape("mirror", &right, ("root = [1,13]", "[1,null,13]"), "the result has a cycle");
}

#[test]
fn linked_lists_in_a_list() {
    let long = format!("[[7{}]]", ",7".repeat(100_000));
    let right = [("lists = [[1,2,3],[],[4]]", "[[3,2,1],[],[4]]"), (&long, &long)];
    assert_shape(
        "reverse_each",
        &right,
        ("lists = [[1,13]]", "[[13,1]]"),
        "at [0][0]: expected 13, returned 1",
    );
}

#[test]
fn a_node_of_the_first_tree() {
    let right = [
        ("root = [1,2,3,4], node = 2", "4"),
        ("root = [1,2], node = 2", "null"),
        ("root = [1,2,3,4], node = 1", "[2,4]"),
    ];
    assert_shape("left_of", &right, ("root = [1,13,3,4], node = 13", "4"), "returned  1");
}

#[test]
fn methods_that_work_in_place() {
    assert_shape(
        "sort",
        &[("nums = [3,1,2]", "[1,2,3]")],
        ("nums = [13,1]", "[1,13]"),
        "returned  [13,1]",
    );
}

#[test]
fn a_python_method_works_in_place_unless_it_declares_a_result() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "[2,1]", "[1,2]");
    for (declared, status) in [("", 0), (" -> List[int]", 1)] {
        sandbox
            .write("a.py", format!("class Solution:\n def f(self, nums){declared}: nums.sort()"));
        if can_run("a.py") {
            sandbox.call("test a.py --cases c").exits(status);
        }
    }
}

#[test]
fn methods_that_compact() {
    let wrong = ("nums = [13,13,14]", "2, nums = [13,14,_]");
    assert_shape("squeeze", &[("nums = [5,5,7]", "2, nums = [5,7,_]")], wrong, "returned  [13,13]");
}

#[test]
fn design_classes() {
    let calls = |by: u8| format!("[\"Tally\",\"bump\",\"getTotal\"]\n[[[10,1]],[{by}],[]]");
    let explanation = "call 3, getTotal(): expected 23, returned 10";
    assert_shape(
        "none",
        &[(&calls(3), "[null,null,13]")],
        (&calls(13), "[null,null,23]"),
        explanation,
    );
}

#[test]
fn a_files_own_nodes_serve_and_stay_out_of_its_bundle() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_2/1", "[1,2]", "[2]");
    for (file, node, class) in [
        (
            "leetcode_2.rs",
            "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }\nimpl ListNode {}",
            "impl Solution { pub fn tail(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head?.next } }",
        ),
        (
            "leetcode_2.cpp",
            "struct ListNode { int val; ListNode *next; };",
            "struct Solution { ListNode *tail(ListNode *head) { return head->next; } };",
        ),
        (
            "leetcode_2.py",
            "class ListNode:\n def __init__(self, x): self.val = x",
            "class Solution:\n def tail(self, head: ListNode): return head.next",
        ),
        (
            "leetcode_2.java",
            "class ListNode { int val; ListNode next; ListNode(int x) { val = x; } }",
            "class Solution { ListNode tail(ListNode head) { return head.next; } }",
        ),
    ] {
        sandbox.write(file, format!("{node}\n{class}\n"));
        if can_run(file) {
            sandbox.call(&format!("test {file}")).exits(0);
            sandbox.call(&format!("bundle {file}")).exits(0).says_only(&format!("{class}\n"));
        }
    }
}

#[test]
fn a_design_class_is_stressed_compared_and_bundled() {
    let sandbox = Sandbox::new();
    let class = |total: &str| {
        format!(
            "struct Tally(i32); impl Tally {{ fn new() -> Self {{ Self(0) }} fn bump(&mut self, by: i32) -> i32 {{ self.0 += by; {total} }} }}"
        )
    };
    sandbox.write("src/bin/leetcode_3_brute.rs", class("self.0"));
    sandbox.write("leetcode_3.rs", class("self.0.min(20)"));
    sandbox.case("testcases/leetcode_3/sample", "[\"Tally\",\"bump\"]\n[[],[2]]", "[null,2]");
    sandbox.write("gen.sh", "echo '[\"Tally\",\"bump\",\"bump\"]'; echo \"[[],[$2],[$2]]\"");
    sandbox.call("compare leetcode_3.rs leetcode_3_brute").exits(0).says("every answer is right");
    sandbox.call("bundle leetcode_3.rs").exits(0);
    sandbox
        .judge(&["stress", "leetcode_3.rs", "--gen", "sh gen.sh"])
        .exits(1)
        .says("call 3, bump(11): expected 22, returned 20");
}

#[test]
fn what_needs_leetcodes_own_set_up_is_not_judged() {
    let sandbox = Sandbox::new();
    for (file, text, input) in [
        (
            "pos.py",
            "class Solution:\n def f(self, head: ListNode) -> bool: return True",
            "head = [1], pos = 0",
        ),
        (
            "api.py",
            "# def knows(a: int) -> bool:\nclass Solution:\n def f(self, n: int) -> bool: return knows(n)",
            "n = 1",
        ),
        (
            "node.py",
            "class Solution:\n def f(self, root: 'Node') -> bool: return root.val",
            "root = [1]",
        ),
        ("codec.py", "class Codec:\n def encode(self, root): return ''", "root = [1]"),
        (
            "api.java",
            "/* boolean isBad(int version); */ class Solution extends Control { boolean f(int n) { return isBad(n); } }",
            "n = 1",
        ),
        (
            "node.cpp",
            "struct Node { int val; }; struct Solution { bool f(Node *root) { return true; } };",
            "root = [1]",
        ),
    ] {
        sandbox.write(file, text);
        sandbox.write("example.txt", format!("Input: {input}\nOutput: true"));
        if can_run(file) {
            let ran = sandbox.call(&format!("test {file} --cases example.txt --json")).exits(2);
            assert_eq!(ran.says("LeetCode's own set-up").fields("verdict"), ["NJ"]);
        }
    }
}

#[test]
fn pythons_results_follow_their_declared_type() {
    let sandbox = Sandbox::new();
    let deep = "(f := lambda n: n and f(n - 1) + 1)(50_000)";
    for (declared, result, expected, verdict) in [
        (" -> bool", "n & 1", "true", "AC"),
        ("", "n & 1", "true", "WA"),
        (" -> int", "n / 1", "3", "RE"),
        (" -> List[int]", "{1: n}.values()", "[3]", "RE"),
        (" -> List[int]", "tuple(array.array('i', [n]))", "[3]", "AC"),
        (" -> List[int]", "0", "[]", "WA"),
        (" -> int", deep, "50000", "AC"),
    ] {
        sandbox
            .write("a.py", format!("class Solution:\n def f(self, n){declared}: return {result}"));
        sandbox.case("c/1", "3", expected);
        if can_run("a.py") {
            assert_eq!(
                sandbox.call("test a.py --cases c --json").fields("verdict"),
                [verdict],
                "{result}"
            );
        }
    }
}

#[test]
fn a_statement_is_saved_once_and_frees_only_the_answers_order() {
    let sandbox = Sandbox::new();
    sandbox.call("new leetcode_4").exits(0);
    let template = sandbox.read("src/bin/leetcode_4.rs");
    let filled = patched(
        &template,
        "nums: Vec<i32>) -> i32",
        "root: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>) -> Vec<Vec<i32>>",
    );
    sandbox.write(
        "src/bin/leetcode_4.rs",
        patched(
            &filled,
            "todo!(\"solve {nums:?}\")",
            "vec![vec![root.unwrap().borrow().val, 0], vec![]]",
        ),
    );
    assert_eq!(
        sandbox.shell("rustc --edition=2024 --emit=metadata src/bin/leetcode_4.rs").stderr,
        ""
    );

    let statement = "Return the answer in any order.\nExample 1:\nInput: root = [1]\nOutput: [[],[1,0]]\nExample 2:\nInput: root = [2]\nOutput: [[],[0,2]]";
    sandbox
        .add(&["leetcode_4"], &format!("{statement}\nInput: root = [3"))
        .exits(2)
        .notes("line 8");
    assert_eq!(file_names(&sandbox.0.join("testcases/leetcode_4")), ["limits.txt"]);
    sandbox.add(&["leetcode_4"], statement).exits(0).says("sample_2.in").says("any_order = 1");
    sandbox
        .add(&["4", "again"], statement)
        .exits(0)
        .says("not saved again")
        .never_says("any_order");
    sandbox.add(&["leetcode_4"], "Input: root = [1]\nOutput: 5").exits(2).notes("another answer");
    sandbox.call("test leetcode_4").exits(1).says("1 passed, 1 failed").says("put `any_order = 2`");
    sandbox.add(&["leetcode_4", "typed", "--answer", "2, a = [1,2,_]"], "root = [9]").exits(0);
    assert_eq!(
        ["in", "out"].map(|end| sandbox.read(&format!("testcases/leetcode_4/typed.{end}"))),
        ["[9]\n", "[1,2]\n"]
    );
}
