//! LeetCode's way for any problem: JSON arguments, an entry method, and its return value.

use crate::support::*;

const EXTENSIONS: [&str; 4] = ["rs", "cpp", "py", "java"];

/// Runs `check` on the file of each installed language. `texts` are in the order of `EXTENSIONS`.
fn for_each_language(sandbox: &Sandbox, texts: [&str; 4], check: impl Fn(&str)) {
    for (extension, text) in EXTENSIONS.into_iter().zip(texts) {
        let file = format!("leetcode_1_mine.{extension}");
        sandbox.write(&file, text);
        if can_run(&file) {
            check(&file);
        }
    }
}

#[test]
fn two_arguments_and_a_list_with_helpers_and_a_main() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[2,7,11,15]\n9\n", "[0, 1]\n");
    sandbox.case(
        "testcases/leetcode_1/2",
        "\u{feff}[3, 2, -4]\r\n-2\r\n[3,3]\r\n6",
        "[1,2]\n[0,1]",
    );
    sandbox.case("bad/type", "[\"a\"]\n9\n", "[]");
    sandbox.case("bad/count", "[2,7]\n", "[]");
    sandbox.case("bad/syntax", "nums = [2,7]\n9", "[]");
    let texts = EXTENSIONS
        .map(|e| std::fs::read_to_string(fixture(&format!("two_sum/solution.{e}"))).unwrap());
    for_each_language(&sandbox, texts.each_ref().map(String::as_str), |file| {
        assert_eq!(
            sandbox.judge(&["test", file]).exits(0).says("2 passed").stderr,
            "",
            "{file} warns"
        );
        sandbox
            .judge(&["bundle", file])
            .exits(0)
            .says("find")
            .never_says("own example")
            .notes("LeetCode problem 1 ");
        let ran = sandbox.judge(&["test", file, "--cases", "bad", "--json"]).exits(2);
        let ran = ran.says("takes 2 JSON values").says("line 1: expected JSON");
        // Python has no types to hold a value to.
        assert_eq!(
            ran.fields("verdict"),
            ["NJ", "NJ", if file.ends_with("py") { "RE" } else { "NJ" }]
        );
    });
}

#[test]
fn every_kind_of_value_goes_in_and_comes_out() {
    let sandbox = Sandbox::new();
    let text = r#"[["a \"b\" \\ \n\t é😀", ""], []]"#;
    for (value, [rust, cpp, java]) in [
        (text, ["Vec<Vec<String>>", "vector<vector<string>>", "List<List<String>>"]),
        (r#"[["a", "\"", " "]]"#, ["Vec<Vec<char>>", "vector<vector<char>>", "char[][]"]),
        ("[true, false]", ["Vec<bool>", "vector<bool>", "List<Boolean>"]),
        ("[-9007199254740993]", ["Vec<i64>", "vector<long long>", "long[]"]),
        ("[0.1, -2, 1e-7, 123456.789]", ["Vec<f64>", "vector<double>", "double[]"]),
    ] {
        sandbox.case("testcases/leetcode_1/1", value, value);
        let texts = [
            &format!("impl Solution {{ pub fn echo(value: {rust}) -> {rust} {{ value }} }}"),
            &format!(
                "class Solution {{ public: {cpp} echo(const {cpp}& value) {{ return value; }} }};"
            ),
            "class Solution:\n  def echo(self, value): return value",
            &format!("class Solution {{ public {java} echo({java} value) {{ return value; }} }}"),
        ];
        for_each_language(&sandbox, texts, |file| drop(sandbox.judge(&["test", file]).exits(0)));
    }
}

#[test]
fn errors_point_at_the_users_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let texts = [
        "impl Solution {\n pub fn f(n: i32) -> i32 {\n  n + + }\n}",
        "class Solution {\n public: int f(int n) {\n  return n + + ; }\n};",
        "class Solution:\n def f(self, n):\n  return n + +",
        "class Solution {\n public int f(int n) {\n  return n + + ; }\n}",
    ];
    for_each_language(&sandbox, texts, |file| {
        let place = if file.ends_with("py") {
            format!("\"{file}\", line 3")
        } else {
            format!(" {file}:3:")
        };
        sandbox.judge(&["test", file]).exits(2).says("CE ").says(&place);
    });
}

#[test]
fn an_unclear_entry_is_chosen_by_a_comment() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "2");
    let texts = [
        "impl Solution {\n pub fn a(n: i32) -> i32 { n }\n // MARK\n pub fn b(n: i32) -> i32 { n + 1 }\n}",
        "class Solution { public:\n int a(int n) { return n; }\n // MARK\n int b(int n) { return n + 1; }\n};",
        "class Solution:\n def a(self, n): return n\n # MARK\n def b(self, n): return n + 1",
        "class Solution {\n public int a(int n) { return n; }\n // MARK\n public int b(int n) { return n + 1; }\n}",
    ];
    for_each_language(&sandbox, texts, |file| {
        sandbox.judge(&["test", file]).exits(2).says("(a, b): put a comment with @entry");
        sandbox.write(file, sandbox.read(file).replace("MARK", "@entry"));
        sandbox.judge(&["test", file]).exits(0);
    });
}

#[test]
fn trees_lists_and_design_problems_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    for (extension, text, cause) in [
        (
            "rs",
            "impl Solution { pub fn f(head: Option<Box<ListNode>>) -> i32 { 0 } }",
            "trees and linked lists",
        ),
        (
            "cpp",
            "class Solution { public: TreeNode* f(int n) { return 0; } };",
            "trees and linked lists",
        ),
        ("py", "class Solution:\n def f(self, root: 'Node'): pass", "trees and linked lists"),
        ("py", "class LRUCache:\n def get(self, key): pass", "design problems"),
        (
            "java",
            "class Solution { public Solution(int[] a) {} public int pick(int n) { return 0; } }",
            "design problems",
        ),
        ("rs", "struct MinStack; impl MinStack { fn top(&self) -> i32 { 0 } }", "design problems"),
        ("java", "class Solution { public void rotate(int[] a) {} }", "returns nothing"),
        ("c", "int f(int n) { return n; }", "no driver for LeetCode's C"),
    ] {
        let file = format!("leetcode_1.{extension}");
        sandbox.write(&file, text);
        sandbox.judge(&["test", &file]).exits(2).says(cause);
        sandbox.judge(&["bundle", &file]).exits(2).notes(cause).says_only("");
    }
    sandbox.write("leetcode_1.rs", "fn main() { proconio::input!(n: u8); println!(\"{n}\") }");
    sandbox.judge(&["bundle", "leetcode_1.rs"]).exits(2).notes("no `impl Solution`").says_only("");
}

#[test]
fn a_checker_gets_one_call_at_a_time() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "4", "2");
    sandbox.case("testcases/leetcode_1/2", "9\n16", "3\n4");
    let checker = r#"fn main() {
        let [square, root] = [1, 2].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().parse::<i32>().unwrap());
        std::process::exit((root * root != square).into())
    }"#;
    sandbox.write("testcases/leetcode_1/checker.rs", checker);
    for (body, status) in [("-n.isqrt()", 0), ("n.isqrt().min(3)", 1)] {
        sandbox.write(
            "leetcode_1.rs",
            format!("impl Solution {{ pub fn root(n: i32) -> i32 {{ {body} }} }}"),
        );
        sandbox.judge(&["test", "leetcode_1.rs"]).exits(status);
    }
}
