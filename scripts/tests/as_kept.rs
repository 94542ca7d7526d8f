//! LeetCode files as people keep them: with their own nodes, and with what only LeetCode has.

use crate::support::*;

const SET_UP_NOTE: &str = "LeetCode's own set-up";

/// Makes a sandbox whose problem 2 takes a list, and wants it back without its first item.
fn sandbox_with_a_list() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_2/1", "[1,2]", "[2]");
    sandbox
}

/// Checks a file's verdict on problem 2, and whether it is put down to LeetCode's set-up.
#[track_caller]
fn assert_verdict(extension: &str, text: &str, verdict: &str) {
    let file = format!("leetcode_2.{extension}");
    let sandbox = sandbox_with_a_list();
    sandbox.write(&file, text);

    let ran = sandbox.call(&format!("test {file} --json"));
    assert_eq!(ran.results("verdict"), [verdict], "{text}\n{}", ran.stdout);
    assert_eq!(
        ran.results("cause")[0].text().contains(SET_UP_NOTE),
        verdict == "NJ",
        "{text}\n{}",
        ran.stdout
    );
}

#[test]
fn a_name_that_only_leetcode_defines_needs_no_stub_comment() {
    for (extension, text) in [
        ("py", "class Solution:\n def f(self, a: List[NestedInteger]): pass"),
        ("py", "class Solution:\n def f(self, a): return isBadVersion(1)"),
        ("py", "class Solution:\n def f(self, a):\n  \"\"\":type a: Sea\"\"\"\n  a.hasShips()"),
        ("rs", "impl Solution { pub fn f(a: Vec<NestedInteger>) {} }"),
        ("rs", "enum NestedInteger {} impl Solution { pub fn f(a: Vec<NestedInteger>) {} }"),
        ("cpp", "struct Solution { int f(MountainArray &a) { return a.length(); } };"),
        ("java", "class Solution extends GuessGame { int f(int n) { return guess(n); } }"),
    ] {
        if is_in_this_run(extension) {
            assert_verdict(extension, text, "NJ");
        }
    }
}

#[test]
fn a_fault_of_the_users_own_is_not_put_down_to_leetcode() {
    let own_enum = "enum Node { Leaf(i32) }
        impl Solution { pub fn f(a: Vec<i32>) -> i32 { let Node::Leaf(n) = Node::Leaf(a[5]); n } }";
    assert_verdict("rs", own_enum, "RE");
    assert_verdict("rs", &patched(own_enum, "a[5]", "typo"), "CE");
    assert_verdict("rs", "impl Solution { pub fn f(a: Vec<i32>) { Node::new(); } }", "CE");

    let stub = "# def knows(a):\nclass Solution:\n def f(self, a): return a[5] and knows(1)";
    assert_verdict("py", stub, "RE");
}

#[test]
fn an_ordinary_misfit_has_no_note_on_the_set_up() {
    let sandbox = sandbox_with_a_list();
    sandbox.case("testcases/leetcode_2/1", "\"text\"", "[2]");
    sandbox.case("testcases/leetcode_2/2", "[1]\n[2]", "[2]");
    sandbox.write("leetcode_2.rs", "impl Solution { pub fn f(a: Vec<i32>) -> Vec<i32> { a } }");
    sandbox.call("test leetcode_2.rs").exits(2).says("bad input").never_says(SET_UP_NOTE);
}

#[test]
fn a_crate_that_leetcode_has_is_asked_for_and_then_linked() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("testcases/leetcode_2/1", "1", "4");
    sandbox.write("leetcode_2.rs", "impl Solution { pub fn f(_: i32) -> i32 { rand::random() } }");
    let manifest = "[package]\nname = 'pushbox'\nversion = '0.1.0'\nedition = '2024'\n";
    sandbox.write("Cargo.toml", manifest);
    sandbox.call("test leetcode_2.rs").exits(2).says("NJ ").says("`cargo add rand@0.8`");
    sandbox.call("bundle leetcode_2.rs").exits(2).notes("cannot be checked").notes("cargo add");

    sandbox.write("Cargo.toml", format!("{manifest}[dependencies]\nrand.path = 'rand'"));
    sandbox.write("rand/Cargo.toml", patched(manifest, "pushbox", "rand"));
    sandbox.write("rand/src/lib.rs", "pub fn random() -> i32 { 4 }");
    sandbox.call("bundle leetcode_2.rs").exits(0);
}

#[test]
fn a_missing_sortedcontainers_is_not_judged() {
    let sandbox = sandbox_with_a_list();
    sandbox.shell("python3 -m venv --without-pip bare");
    let class = "class Solution:\n def f(self, a): return SortedList(a)";
    for imports in ["", "from sortedcontainers import SortedList\n"] {
        sandbox.write("leetcode_2.py", format!("{imports}{class}"));
        let tested = sandbox.call_with("PYTHON", "bare/bin/python3", "test leetcode_2.py").exits(2);
        tested.says("NJ ").says("pip install sortedcontainers").never_says(SET_UP_NOTE);
        let bundled = sandbox.call_with("PYTHON", "bare/bin/python3", "bundle leetcode_2.py");
        bundled.exits(2).notes("pip install sortedcontainers");
    }
}

const CPP_NODE: &str = "typedef struct ListNode { int val; ListNode *next; } ListNode;";
const CPP_CLASS: &str = "struct Solution { ListNode *f(ListNode *head) { return head->next; } };";
const RUST_NODE: &str = "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
    impl ListNode { pub fn new(val: i32) -> Self { Self { val, next: None } } }";
const RUST_CLASS: &str = "impl Solution {
    pub fn f(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { tail(head) }
}";
const RUST_TAIL: &str =
    "pub fn tail(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head?.next }";

/// Checks that a file passes, and that so does its bundle, which lacks `left_out`.
#[track_caller]
fn assert_passes_and_bundles(sandbox: &Sandbox, extension: &str, text: &str, left_out: &str) {
    let file = format!("leetcode_2.{extension}");
    sandbox.write(&file, text);
    sandbox.call(&format!("test {file}")).exits(0);
    sandbox.call(&format!("bundle {file}")).exits(0).says("Solution").never_says(left_out);
}

#[test]
#[ignore = "slow: builds C++"]
fn the_preprocessor_says_whether_cpp_has_its_own_node() {
    let sandbox = sandbox_with_a_list();
    let guarded = format!("#ifndef LIST_H\n#define LIST_H\nnamespace my {{ {CPP_NODE} }}\n#endif");
    sandbox.write("list.h", guarded);
    let tree = "struct TreeNode { int val; TreeNode *left, *right; };";
    let text = format!(
        "#include \"list.h\"\nusing namespace my;\n#ifndef ONLINE_JUDGE\n{tree}\n#endif\n\
         int value(TreeNode *root) {{ return root->val; }}\n{CPP_CLASS}"
    );
    assert_passes_and_bundles(&sandbox, "cpp", &text, "int val;");

    sandbox.write("leetcode_2.cpp", format!("#ifdef LOCAL\n{CPP_NODE}\n#endif\n{CPP_CLASS}"));
    sandbox.call_with("CXX", "c++ -DLOCAL", "test leetcode_2.cpp").exits(0);
}

#[test]
#[ignore = "slow: builds C++"]
fn a_header_may_define_a_node_that_the_method_does_not_take() {
    let sandbox = sandbox_with_a_list();
    let header = "#pragma once
        struct TreeNode { int val; TreeNode *left, *right; };
        inline int value(TreeNode *root) { return root->val; }";
    sandbox.write("nodes.h", header);
    let text = "#include \"nodes.h\"
        struct Solution { vector<int> f(vector<int> &a) { return {a[1]}; } };";
    assert_passes_and_bundles(&sandbox, "cpp", text, "struct TreeNode");
}

#[test]
#[ignore = "slow: builds C++"]
fn a_cpp_helper_with_a_nodes_name_passes_but_is_not_bundled() {
    let sandbox = sandbox_with_a_list();
    let text = "struct ListNode { int key; };
        struct Solution { vector<int> f(vector<int> &a) { return {ListNode{a[1]}.key}; } };";
    sandbox.write("leetcode_2.cpp", text);
    sandbox.call("test leetcode_2.cpp").exits(0);
    sandbox.call("bundle leetcode_2.cpp").exits(2).notes("give yours another name");
}

#[test]
fn a_rust_module_may_hold_the_node() {
    let sandbox = sandbox_with_a_list();
    sandbox.write("list.rs", format!("{RUST_NODE}\n{RUST_TAIL}"));
    for import in ["use list::*;", "use crate::list::{ListNode, tail};"] {
        let text = format!("mod list;\n{import}\n{RUST_CLASS}");
        assert_passes_and_bundles(&sandbox, "rs", &text, "struct ListNode");
    }

    let by_path = RUST_CLASS.replace("ListNode", "list::ListNode").replace("tail", "list::tail");
    assert_passes_and_bundles(&sandbox, "rs", &format!("mod list;\n{by_path}"), "struct ListNode");
}

#[test]
fn the_compiler_says_whether_rust_has_its_own_node() {
    let imports = "#[cfg(test)] mod list;\n#[cfg(test)] use list::ListNode;";
    let sandbox = sandbox_with_a_list();
    sandbox.write("list.rs", RUST_NODE);
    let text = format!("{imports}\n{RUST_TAIL}\n{RUST_CLASS}");
    assert_passes_and_bundles(&sandbox, "rs", &text, "struct ListNode");
}

#[test]
fn python_may_import_the_node() {
    let sandbox = sandbox_with_a_list();
    sandbox
        .write("nodes.py", "class TreeNode: pass\nclass ListNode:\n def __init__(s, x): s.val = x");
    let python = "from nodes import ListNode, TreeNode
class Solution:
    def f(self, head: ListNode): return head.next";
    assert_passes_and_bundles(&sandbox, "py", python, "import");
}

#[test]
#[ignore = "slow: builds Java"]
fn java_may_import_the_node() {
    let sandbox = sandbox_with_a_list();
    let node = "package util;
    public class ListNode {
        int val;
        ListNode next;
        ListNode(int x) { val = x; }
        static ListNode of(int x) { return new ListNode(x); }
    }";
    sandbox.write("ListNode.java", node);
    let java = "import util.ListNode;
    class Solution { ListNode f(ListNode head) { return head.next; } }
    class Try { public static void main(String[] words) { ListNode.of(1); } }";
    assert_passes_and_bundles(&sandbox, "java", java, "import");
}

#[test]
#[ignore = "slow: builds Java"]
fn java_prints_a_decimal_point_in_any_locale() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "1.50");
    let program = r#"class Main {
        public static void main(String[] words) { System.out.printf("%.2f", 1.5); }
    }"#;
    sandbox.write("Main.java", program);
    let german = "-Duser.language=de -Duser.country=DE -Duser.language.format=de";
    sandbox.call_with("JAVA_TOOL_OPTIONS", german, "test Main.java --cases c").exits(0);
}

#[test]
fn an_answer_in_prose_is_put_down_to_the_set_up_only_where_an_argument_shows_that() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/leetcode_6/limits.txt", "");
    let cycle = "Input: head = [1], pos = -1\nOutput: no cycle\n";
    sandbox.add(&["leetcode_6"], cycle).exits(2).notes(SET_UP_NOTE);

    let typo = sandbox
        .add(&["leetcode_6"], "Input: n = 1\nOutput: ture\n")
        .exits(2)
        .notes("expected JSON");
    assert!(!typo.stderr.contains(SET_UP_NOTE), "{}", typo.stderr);
}

#[test]
fn a_design_statement_may_spell_its_class_in_another_letter_case() {
    let folder = plain_folder();
    let class = "class TodoList:\n    def size(self):\n        return 0\n";
    folder.write("a.py", class);
    for name in ["ToDoList", "todoList"] {
        folder.write(
            "page.txt",
            format!("Input\n[{name:?}, \"size\"]\n[[], []]\nOutput\n[null, 0]\n"),
        );
        folder.call("test a.py --cases page.txt").exits(0);
        folder.call("bundle a.py --cases page.txt").exits(0).says_only(class);
    }

    // Beside a `Solution`, such a name is only a word in a list.
    let method = "class Solution:\n    def count(self, words, rows):\n        return [None, 0]\n";
    folder.write("a.py", class.replace('0', "1") + method);
    folder.call("test a.py --cases page.txt").exits(0);
}
