//! LeetCode's trees, lists, in-place methods and design classes, from a statement, in each language.

use crate::support::*;

/// An example's input and output, as a statement gives them.
type Example<'a> = (&'a str, &'a str);

/// Tests one method of each language's `shapes` fixture. It must pass the `right` examples, and
/// fail the `wrong` one, which holds a 13, with `explanation`.
#[track_caller]
fn assert_shape(entry: &str, right: &[Example], wrong: Example, explanation: &str) {
    let sandbox = Sandbox::new();
    let mut statement = String::new();
    for (input, output) in right.iter().chain([&wrong]) {
        statement += &format!("Input: {input}\nOutput: {output}\n");
    }
    sandbox.write("examples.txt", statement);
    // The stack is small, so that a driver that recursed would overflow it.
    sandbox.write("limits.txt", "stack_mib = 1\ntime_seconds = 20");

    for file in ["shapes.rs", "shapes.cpp", "shapes.py", "shapes.java"] {
        if !is_in_this_run(file) {
            continue;
        }
        let text = std::fs::read_to_string(fixture(&format!("shapes/{file}"))).unwrap();
        sandbox.write(file, text.replace(&format!("[{entry}]\n"), "@entry\n"));
        let ran = sandbox.call(&format!("test {file} --cases examples.txt")).exits(1);
        ran.says(&format!("{} passed, 1 failed", right.len())).says("\nWA ").says(explanation);
    }
}

/// Returns the length of a long chain of nodes. In the full run, recursion would overflow on it.
fn chain_length() -> usize {
    if is_full_run() { 100_000 } else { 100 }
}

#[test]
fn trees() {
    let leftwards = format!("[1{}]", ",2,null".repeat(chain_length()));
    let rightwards = format!("[1{}]", ",null,2".repeat(chain_length()));
    let right = [
        ("root = [1,2,3,null,4]", "[1,3,2,null,null,4]"),
        ("root = []", "[]"),
        (&leftwards, &rightwards),
    ];
    let wrong = ("root = [1,13]", "[1,null,13]");
    assert_shape("mirror", &right, wrong, "the result has a cycle");
}

#[test]
fn linked_lists_in_a_list() {
    let long = format!("[[7{}]]", ",7".repeat(chain_length()));
    let right = [("lists = [[1,2,3],[],[4]]", "[[3,2,1],[],[4]]"), (&long, &long)];
    let wrong = ("lists = [[1,13]]", "[[13,1]]");
    assert_shape("reverse_each", &right, wrong, "at [0][0]: expected 13, returned 1");
}

#[test]
fn a_node_of_the_first_tree() {
    let right = [
        ("root = [1,2,3,4], node = 2", "4"),
        ("root = [1,2], node = 2", "null"),
        ("root = [1,2,3,4], node = 1", "[2,4]"),
    ];
    let wrong = ("root = [1,13,3,4], node = 13", "4");
    assert_shape("left_of", &right, wrong, "returned  1");
}

#[test]
fn methods_that_work_in_place() {
    let right = [("nums = [3,1,2]", "[1,2,3]")];
    let wrong = ("nums = [13,1]", "[1,13]");
    assert_shape("sort", &right, wrong, "returned  [13,1]");
}

#[test]
fn methods_that_compact() {
    let right = [("nums = [5,5,7]", "2, nums = [5,7,_]")];
    let wrong = ("nums = [13,13,14]", "2, nums = [13,14,_]");
    assert_shape("squeeze", &right, wrong, "returned  [13,13]");
}

/// Returns the two lines of a case that adds `amount` to a `Tally` of 10.
fn tally_calls(amount: u8) -> String {
    format!("[\"Tally\",\"bump\",\"getTotal\"]\n[[[10,1]],[{amount}],[]]")
}

#[test]
fn design_classes() {
    let right = [(&*tally_calls(3), "[null,null,13]")];
    let wrong = (&*tally_calls(13), "[null,null,23]");
    assert_shape("none", &right, wrong, "call 3, getTotal(): expected 23, returned 10");
}

/// Checks that a class passes below its own `ListNode`, and that its bundle is the class alone.
#[track_caller]
fn assert_own_node_serves(file: &str, node: &str, class: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_2/1", "[1,2]", "[2]");
    sandbox.write(file, format!("{node}\n{class}\n"));

    sandbox.call(&format!("test {file}")).exits(0);
    sandbox.call(&format!("bundle {file}")).exits(0).says_only(&format!("{class}\n"));
}

#[test]
fn rusts_own_node_serves_and_stays_out_of_the_bundle() {
    let node = "pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }\nimpl ListNode {}";
    let class = "impl Solution {
        pub fn tail(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head?.next }
    }";
    assert_own_node_serves("leetcode_2.rs", node, class);
}

#[test]
#[ignore = "slow: builds C++"]
fn cpps_own_node_serves_and_stays_out_of_the_bundle() {
    let node = "struct ListNode {
        int val;
        ListNode *next;
    };";
    let class = "struct Solution {
        ListNode *tail(ListNode *head) { return head->next; }
    };";
    assert_own_node_serves("leetcode_2.cpp", node, class);
}

#[test]
fn pythons_own_node_serves_and_stays_out_of_the_bundle() {
    let node = "class ListNode:
        def __init__(self, x):
            self.val = x";
    let class = "class Solution:
        def tail(self, head: ListNode):
            return head.next";
    assert_own_node_serves("leetcode_2.py", node, class);
}

#[test]
#[ignore = "slow: builds Java"]
fn javas_own_node_serves_and_stays_out_of_the_bundle() {
    let node = "class ListNode {
        int val;
        ListNode next;
        ListNode(int x) { val = x; }
    }";
    let class = "class Solution {
        ListNode tail(ListNode head) { return head.next; }
    }";
    assert_own_node_serves("leetcode_2.java", node, class);
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_design_class_is_stressed_compared_and_bundled() {
    let sandbox = Sandbox::new();
    let brute = "struct Tally(i32);
    impl Tally {
        fn new() -> Self { Self(0) }
        fn bump(&mut self, by: i32) -> i32 {
            self.0 += by;
            return self.0;
        }
    }";
    sandbox.write("src/bin/leetcode_3_brute.rs", brute);
    sandbox.write("leetcode_3.rs", patched(brute, "return self.0", "return self.0.min(20)"));
    sandbox.case("testcases/leetcode_3/sample", "[\"Tally\",\"bump\"]\n[[],[2]]", "[null,2]");
    let generator = r#"
        echo '["Tally","bump","bump"]'
        echo "[[],[$2],[$2]]"
    "#;
    sandbox.write("gen.sh", generator);

    sandbox.call("compare leetcode_3.rs leetcode_3_brute").exits(0).says("every answer is right");
    sandbox.call("bundle leetcode_3.rs").exits(0);
    let stressed = sandbox.judge(&["stress", "leetcode_3.rs", "--gen", "sh gen.sh"]);
    stressed.exits(1).says("call 3, bump(11): expected 22, returned 20");
}

/// Checks that a solution is not judged on `input`, because it needs LeetCode's own set-up.
#[track_caller]
fn assert_needs_set_up(file: &str, text: &str, input: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(file, text);
    sandbox.write("example.txt", format!("Input: {input}\nOutput: true"));

    let ran = sandbox.call(&format!("test {file} --cases example.txt --json")).exits(2);
    assert_eq!(ran.fails_for("LeetCode's own set-up").results("verdict"), ["NJ"]);
}

#[test]
fn a_cycle_by_pos_is_not_judged() {
    let text = "class Solution:
        def f(self, head: ListNode) -> bool:
            return True";
    assert_needs_set_up("pos.py", text, "head = [1], pos = 0");
}

#[test]
fn a_hidden_api_is_not_judged() {
    let python = "# def knows(a: int) -> bool:\nclass Solution:
        def f(self, n: int) -> bool:
            return knows(n)";
    assert_needs_set_up("api.py", python, "n = 1");
}

#[test]
#[ignore = "slow: builds Java"]
fn a_hidden_api_in_a_superclass_is_not_judged() {
    let java = "/* boolean isBad(int version); */
    class Solution extends Control {
        boolean f(int n) { return isBad(n); }
    }";
    assert_needs_set_up("api.java", java, "n = 1");
}

#[test]
fn another_node_class_is_not_judged() {
    let python = "class Solution:
        def f(self, root: 'Node') -> bool:
            return root.val";
    assert_needs_set_up("node.py", python, "root = [1]");

    let cpp = "struct Node { int val; };
    struct Solution {
        bool f(Node *root) { return true; }
    };";
    assert_needs_set_up("node.cpp", cpp, "root = [1]");
}

#[test]
fn a_codec_is_not_judged() {
    let text = "class Codec:
        def encode(self, root):
            return ''";
    assert_needs_set_up("codec.py", text, "root = [1]");
}

/// Checks the verdict of a Python file on one case.
#[track_caller]
fn assert_python_verdict(text: &str, (input, expected): Example, verdict: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("a.py", text);
    sandbox.case("c/1", input, expected);

    let ran = sandbox.call("test a.py --cases c --json");
    assert_eq!(ran.results("verdict"), [verdict], "{text}\n{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_python_method_works_in_place_unless_it_declares_a_result() {
    let undeclared = "class Solution:
        def f(self, nums):
            nums.sort()";
    assert_python_verdict(undeclared, ("[2,1]", "[1,2]"), "AC");

    let declared = patched(undeclared, "nums):", "nums) -> List[int]:");
    assert_python_verdict(&declared, ("[2,1]", "[1,2]"), "WA");
}

#[test]
fn pythons_results_follow_their_declared_type() {
    for (declared, result, expected, verdict) in [
        (" -> bool", "n & 1", "true", "AC"),
        ("", "n & 1", "true", "WA"),
        (" -> int", "n / 1", "3", "RE"),
        (" -> float", "n + 0.000001", "3.00000", "AC"),
        (" -> float", "n + 99997", "100000.50000", "WA"),
        (" -> List[int]", "{1: n}.values()", "[3]", "RE"),
        (" -> List[int]", "tuple(array.array('i', [n]))", "[3]", "AC"),
        (" -> List[int]", "0", "[]", "WA"),
        (" -> List[List[int]]", "[[n], [n / 1]]", "[[3],[3]]", "RE"),
        (" -> List[List[bool]]", "[[True], [0]]", "[[true],[false]]", "AC"),
    ] {
        let text = format!(
            "class Solution:
                def f(self, n){declared}:
                    return {result}"
        );
        assert_python_verdict(&text, ("3", expected), verdict);
    }
}

#[test]
fn a_linked_list_that_comes_back_as_a_ring_is_a_wrong_answer() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "[1,2]", "[2,1]");
    let text = "class Solution:
        def f(self, head: ListNode) -> ListNode:
            head.next.next = head
            return head";
    sandbox.write("a.py", text);
    sandbox.call("test a.py --cases c").exits(1).says("WA ").says("the result has a cycle");
}

#[test]
fn python_may_recurse_deeply() {
    let text = "class Solution:
        def f(self, n) -> int:
            return n and self.f(n - 1) + 1";
    assert_python_verdict(text, ("50000", "50000"), "AC");
}

#[test]
fn python_takes_types_from_a_docstring() {
    let text = "class Solution:
        def f(self, root, k):
            \"\"\"
            :type root: Optional[TreeNode]
            :type k: long
            :rtype: TreeNode
            \"\"\"
            return root.left";
    assert_python_verdict(text, ("[1,2]\n0", "[2]"), "AC");
    assert_python_verdict(text, ("[1]\n0", "[]"), "AC");
}

#[test]
fn python_is_given_os() {
    let text = "class Solution:
        def f(self, words: List[str]) -> str:
            return os.path.commonprefix(words)";
    assert_python_verdict(text, (r#"["a,b","a,c"]"#, r#""a,""#), "AC");
}

#[test]
fn a_missing_import_counts_only_between_the_marks() {
    let text = "from no_such_plug_in import *
from math import (
    floor as down)
# @lc code=begin
class Solution:
    def f(self, nums: List[int]) -> int:
        return down(sum(nums) / 2)
# @lc code=end
if __name__ == '__main__':
    print(serialize(Solution().f(deserialize(read_line()))))";
    assert_python_verdict(text, ("[2,3]", "2"), "AC");

    let inside = patched(text, "class Solution", "import no_such_module\nclass Solution");
    assert_python_verdict(&inside, ("[2,3]", "2"), "RE");
}

#[test]
fn null_stands_for_no_arguments_unless_the_method_takes_one() {
    let text = "class Echo:
        def one(self):
            return 1
        def is_none(self, value):
            return value is None";
    let calls = "[\"Echo\",\"one\",\"is_none\"]\n[[null],[null],[null]]";
    assert_python_verdict(text, (calls, "[null,1,true]"), "AC");
}

#[test]
#[ignore = "needs clang with libc++"]
fn cpp_takes_and_returns_views_and_pairs() {
    let sandbox = Sandbox::new();
    let text = "struct Solution {
        vector<pair<string_view, int>> f(string_view text, pair<int, int> range) {
            return {{text.substr(range.first, range.second), __gcd(12, 18) + __lg(9)}};
        }
    };";
    sandbox.write("a.cpp", text);
    sandbox.case("c/1", "\"abcd\"\n[1,2]", r#"[["bc",9]]"#);
    sandbox.call("test a.cpp --cases c").exits(0);
    sandbox.call_with("CXX", "clang++ -stdlib=libc++", "test a.cpp --cases c").exits(0);
}

const ANY_ORDER_STATEMENT: &str = "Return the answer in any order.
Example 1:
Input: root = [1]
Output: [[],[1,0]]
Example 2:
Input: root = [2]
Output: [[],[0,2]]";

#[test]
fn a_statement_with_a_broken_example_saves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.call("new leetcode_4").exits(0);

    let broken = format!("{ANY_ORDER_STATEMENT}\nInput: root = [3");
    sandbox.add(&["leetcode_4"], &broken).exits(2).notes("line 8");
    assert_eq!(file_names(&sandbox.0.join("testcases/leetcode_4")), ["limits.txt"]);
}

#[test]
fn a_statement_is_saved_once() {
    let sandbox = Sandbox::new();
    sandbox.call("new leetcode_4").exits(0);

    let first = sandbox.add(&["leetcode_4"], ANY_ORDER_STATEMENT).exits(0);
    first.says("sample_2.in").says("any_order = 1");
    let second = sandbox.add(&["4", "again"], ANY_ORDER_STATEMENT).exits(0);
    second.says("not saved again").never_says("any_order");
    sandbox.add(&["leetcode_4"], "Input: root = [1]\nOutput: 5").exits(2).notes("another answer");
}

#[test]
fn a_typed_example_is_saved_as_json() {
    let sandbox = Sandbox::new();
    sandbox.call("new leetcode_4").exits(0);

    sandbox.add(&["leetcode_4", "typed", "--answer", "2, a = [1,2,_]"], "root = [9]").exits(0);
    assert_eq!(sandbox.read("testcases/leetcode_4/typed.in"), "[9]\n");
    assert_eq!(sandbox.read("testcases/leetcode_4/typed.out"), "[1,2]\n");
}

#[test]
fn a_result_panel_gives_its_expected_answer_and_a_cut_example_nothing() {
    let folder = plain_folder();
    let panel = "Input\nnums =\n[3,8,2]\ngoal =\n10\nOutput\n[0,0]\nExpected\n[1,2]\n";
    folder.add(&["leetcode_4", "failed"], panel).exits(0);
    assert_eq!(folder.read("testcases/leetcode_4/failed.in"), "[3,8,2]\n10\n");
    assert_eq!(folder.read("testcases/leetcode_4/failed.out"), "[1,2]\n");

    let cut = folder.add(&["leetcode_4", "cut", "--answer", "[0,1]"], "nums = [1,2\n");
    cut.exits(2).notes("line 1: expected JSON, found the end");
    assert!(!folder.has("testcases/leetcode_4/cut.in"));
}

#[test]
fn a_filled_template_takes_a_tree_and_only_its_outer_order_is_free() {
    let sandbox = Sandbox::new();
    sandbox.call("new leetcode_4").exits(0);
    let template = sandbox.read("src/bin/leetcode_4.rs");
    let signature = "root: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>) -> Vec<Vec<i32>>";
    let body = "vec![vec![root.unwrap().borrow().val, 0], vec![]]";
    let filled = patched(&template, "nums: Vec<i32>) -> i32", signature);
    let filled = patched(&filled, "todo!(\"solve {nums:?}\")", body);
    sandbox.write("src/bin/leetcode_4.rs", filled);

    let compiled = sandbox.shell("rustc --edition=2024 --emit=metadata src/bin/leetcode_4.rs");
    assert_eq!(compiled.stderr, "");

    sandbox.add(&["leetcode_4"], ANY_ORDER_STATEMENT).exits(0);
    sandbox.call("test leetcode_4").exits(2).says("1 passed, 1 failed").says("`--set any_order=2`");
}

#[test]
fn sortedcontainers_is_loaded_only_for_a_file_that_names_its_classes() {
    let sandbox = Sandbox::new();
    sandbox.write("modules/sortedcontainers.py", "SortedList = sorted");
    sandbox.case("c/1", "[2,1]", "[1,2]");
    let text = "class Solution:
        def f(self, nums) -> List[int]:
            return SortedList(nums) if nums else undefined_name";
    sandbox.write("a.py", text);
    sandbox.call_with("PYTHONPATH", "modules", "test a.py --cases c").exits(0);

    sandbox.write("modules/sortedcontainers.py", "raise SystemExit('loaded')");
    sandbox.write("a.py", patched(text, "SortedList", "sorted"));
    sandbox.call_with("PYTHONPATH", "modules", "test a.py --cases c").exits(0);
}
