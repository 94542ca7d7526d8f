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
        let ran = ran.says("that takes 1 such values").says("line 1: expected JSON");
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
    let kinds = [
        (text, ["Vec<Vec<String>>", "vector<vector<string>>", "List<List<String>>"]),
        (r#"[["a", "\"", " "]]"#, ["Vec<Vec<char>>", "vector<vector<char>>", "char[][]"]),
        ("[true, false]", ["Vec<bool>", "vector<bool>", "List<Boolean>"]),
        ("[-9007199254740993]", ["Vec<i64>", "vector<long long>", "long[]"]),
        ("[0.1, -2, 1e-7, 123456.789]", ["Vec<f64>", "vector<double>", "double[]"]),
    ];
    // One design class has a method for each kind, so that each language builds once.
    let each = |piece: &dyn Fn(usize, &str, [&str; 3]) -> String| -> String {
        kinds.iter().enumerate().map(|(at, (value, types))| piece(at, value, *types)).collect()
    };
    let calls = format!(
        "[\"Echo\"{}]\n[[]{}]",
        each(&|at, _, _| format!(",\"f{at}\"")),
        each(&|_, value, _| format!(",[{value}]"))
    );
    sandbox.case(
        "testcases/leetcode_1/1",
        calls,
        format!("[null{}]", each(&|_, value, _| format!(",{value}"))),
    );
    let rust =
        each(&|at, _, [kind, ..]| format!("fn f{at}(&self, value: {kind}) -> {kind} {{ value }}"));
    let cpp = each(&|at, _, [_, kind, _]| {
        format!("{kind} f{at}(const {kind}& value) {{ return value; }}")
    });
    let python = each(&|at, _, _| format!(" def f{at}(self, value): return value\n"));
    let java = each(&|at, _, [.., kind]| format!("{kind} f{at}({kind} value) {{ return value; }}"));
    let texts: [&str; 4] = [
        &format!("struct Echo; impl Echo {{ fn new() -> Self {{ Self }} {rust} }}"),
        &format!("struct Echo {{ {cpp} }};"),
        &format!("class Echo:\n{python}"),
        &format!("class Echo {{ {java} }}"),
    ];
    for_each_language(&sandbox, texts, |file| drop(sandbox.judge(&["test", file]).exits(0)));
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
fn a_file_with_nothing_to_call_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    sandbox.write("leetcode_1.c", "int f(int n) { return n; }");
    sandbox.call("test leetcode_1.c").exits(2).says("no driver for LeetCode's C");
    sandbox.write("leetcode_1.rs", "fn main() { proconio::input!(n: u8); println!(\"{n}\") }");
    sandbox.call("bundle leetcode_1.rs").exits(2).notes("no `impl Solution`").says_only("");
}

#[test]
fn the_compiler_tells_the_types_wherever_the_class_stands() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[1,2]\n3", "5");
    let texts = [
        "mod mine { use super::*; type Row = Vec<i32>; impl Solution { pub fn f(a: Row, k: i32) -> i32 { a[1] + k } } }",
        "namespace mine { class Solution { using Row = vector<int>; public: int f(Row &a, int k, int i = 1); };
         int Solution::f(Row &a, int k, int i) { return a[i] + k; } }",
        "class Outer:\n class Solution:\n  def f(self, a, startNode: int, i=1): return a[i] + startNode",
        "public class Outer { class Solution { int f(int[] a, int k) { Pair p = new Pair(k, 0); return a[1] + (int) p.getKey(); } }
         public static void main(String[] words) {} }",
    ];
    for_each_language(&sandbox, texts, |file| {
        sandbox.judge(&["test", file]).exits(0);
        if !file.ends_with("cpp") {
            sandbox.judge(&["bundle", file]).exits(0).never_says("Outer").never_says("mine");
        }
    });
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
