//! LeetCode's way for any problem: JSON arguments, an entry method, and its return value.

use crate::support::*;

const EXTENSIONS: [&str; 4] = ["rs", "cpp", "py", "java"];

/// One solution, written in each language.
struct Solutions<'a> {
    rust: &'a str,
    cpp: &'a str,
    python: &'a str,
    java: &'a str,
}

impl Solutions<'_> {
    /// Writes the file of each language of this run, and returns their names.
    fn write(&self, sandbox: &Sandbox) -> Vec<String> {
        let texts = [self.rust, self.cpp, self.python, self.java];
        let mut files = Vec::new();
        for (extension, text) in EXTENSIONS.into_iter().zip(texts) {
            let file = format!("leetcode_1_mine.{extension}");
            if is_in_this_run(&file) {
                sandbox.write(&file, text);
                files.push(file);
            }
        }
        files
    }
}

/// Each has helpers, a `main` of its own, and something to mislead a scanner.
const TWO_SUM: Solutions = Solutions {
    rust: include_str!("fixtures/two_sum/solution.rs"),
    cpp: include_str!("fixtures/two_sum/solution.cpp"),
    python: include_str!("fixtures/two_sum/solution.py"),
    java: include_str!("fixtures/two_sum/solution.java"),
};

/// The design class `Echo` has a method for each type, which returns its argument.
const ECHO: Solutions = Solutions {
    rust: include_str!("fixtures/shapes/echo.rs"),
    cpp: include_str!("fixtures/shapes/echo.cpp"),
    python: include_str!("fixtures/shapes/echo.py"),
    java: include_str!("fixtures/shapes/echo.java"),
};

#[test]
fn a_file_with_helpers_and_a_main_is_tested_and_bundled() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[2,7,11,15]\n9\n", "[0, 1]\n");
    let two_calls = "\u{feff}[3, 2, -4]\r\n-2\r\n[3,3]\r\n6";
    sandbox.case("testcases/leetcode_1/2", two_calls, "[1,2]\n[0,1]");

    for file in TWO_SUM.write(&sandbox) {
        let tested = sandbox.judge(&["test", &file]).exits(0).says("2 passed");
        assert_eq!(tested.stderr, "", "{file} warns");

        let bundled = sandbox.judge(&["bundle", &file]).exits(0);
        bundled.says("find").never_says("own example").notes("LeetCode problem 1 ");
    }
}

#[test]
fn a_case_that_does_not_fit_the_method_is_not_judged() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[2,7]\n9\n", "[0,1]");
    sandbox.case("bad/count", "[2,7]\n", "[]");
    sandbox.case("bad/syntax", "nums = [2,7]\n9", "[]");
    sandbox.case("bad/type", "[\"a\"]\n9\n", "[]");

    for file in TWO_SUM.write(&sandbox) {
        let ran = sandbox.judge(&["test", &file, "--cases", "bad", "--json"]).exits(2);
        let causes = ran.results("cause");
        assert!(causes[0].text().contains("that takes 1 such values"), "{causes:?}");
        assert!(causes[1].text().contains("line 1: expected JSON"), "{causes:?}");
        // Python has no types to hold a value to.
        let for_wrong_type = if file.ends_with("py") { "RE" } else { "NJ" };
        assert_eq!(ran.results("verdict"), ["NJ", "NJ", for_wrong_type]);
    }
}

#[test]
fn every_kind_of_value_goes_in_and_comes_out() {
    let sandbox = Sandbox::new();
    for (method, value) in [
        ("strings", r#"[["a \"b\" \\ \n\t é😀", ""], []]"#),
        ("letters", r#"[["a", "\"", " "]]"#),
        ("flags", "[true, false]"),
        ("longs", "[-9007199254740993]"),
        ("floats", "[0.1, -2, 1e-7, 123456.789]"),
    ] {
        let calls = format!("[\"Echo\",\"{method}\"]\n[[],[{value}]]");
        sandbox.case(&format!("testcases/leetcode_1/{method}"), calls, format!("[null,{value}]"));
    }

    for file in ECHO.write(&sandbox) {
        sandbox.judge(&["test", &file]).exits(0).says("5 passed");
    }
}

#[test]
fn errors_point_at_the_users_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let broken_on_line_3 = Solutions {
        rust: "impl Solution {
            pub fn f(n: i32) -> i32 {
                n + +
            }
        }",
        cpp: "struct Solution {
            int f(int n) {
                return n + + ;
            }
        };",
        python: "class Solution:
            def f(self, n):
                return n + +",
        java: "class Solution {
            public int f(int n) {
                return n + + ;
            }
        }",
    };

    for file in broken_on_line_3.write(&sandbox) {
        let place = if file.ends_with("py") {
            format!("\"{file}\", line 3")
        } else {
            format!(" {file}:3:")
        };
        sandbox.judge(&["test", &file]).exits(2).says("CE ").says(&place);
    }
}

#[test]
fn methods_of_which_none_is_the_entry_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let class = "impl Solution {
        pub fn f(n: i32) -> i32 { Self::g(n) }
        pub fn g(n: i32) -> i32 { Self::f(n) }
        pub fn show(n: i32) {}
    }";
    sandbox.write("leetcode_1.rs", class);
    sandbox.call("test leetcode_1.rs").exits(2).says("(f, g, show)").says("@entry");
}

#[test]
fn a_c_function_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    sandbox.write("leetcode_1.c", "int f(int n) { return n; }");
    sandbox.call("test leetcode_1.c").exits(2).says("no driver for LeetCode's C");
}

#[test]
fn a_program_with_nothing_to_call_is_not_bundled() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let program = r#"fn main() {
        proconio::input!(n: u8);
        println!("{n}")
    }"#;
    sandbox.write("leetcode_1.rs", program);
    sandbox.call("bundle leetcode_1.rs").exits(2).notes("no `impl Solution`").says_only("");
}

#[test]
fn the_compiler_tells_the_types_wherever_the_class_stands() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[1,2]\n3", "5");
    let nested = Solutions {
        rust: "mod mine {
            use super::*;
            type Row = Vec<i32>;
            impl Solution {
                pub fn f(a: Row, k: i32) -> i32 { a[1] + k }
            }
        }",
        cpp: "namespace mine {
            class Solution {
                using Row = vector<int>;
                int larger(int a, int b) { return max(a, b, less); }
            public:
                function<int(int)> same{[](int x) { return x; }};
                static bool less(int a, int b) { return a < b; }
                int f(Row &a, int k, int i = 1);
            };
            int Solution::f(Row &a, int k, int i) { return larger(a[0], a[i]) + same(k); }
        }",
        python: "class Outer:
            class Solution:
                def f(self, a, startNode: int, i=1):
                    return a[i] + startNode",
        java: "public class Outer {
            class Solution {
                public int plus(int a, int b) { return a + b; }
                public int f(int[] a, int k) {
                    Pair p = new Pair(k, 0);
                    return Arrays.stream(a, 1, 2).reduce((int) p.getKey(), this::plus);
                }
            }
            public static void main(String[] words) {}
        }",
    };

    for file in nested.write(&sandbox) {
        sandbox.judge(&["test", &file]).exits(0);
        let bundled = sandbox.judge(&["bundle", &file]).exits(0).says("Solution");
        bundled.never_says("Outer").never_says("mine");
    }
}

#[test]
fn a_checker_gets_one_call_at_a_time() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "4", "2");
    sandbox.case("testcases/leetcode_1/2", "9\n16", "3\n4");
    let checker = "fn number_in_file(argument: usize) -> i32 {
        let path = std::env::args().nth(argument).unwrap();
        std::fs::read_to_string(path).unwrap().trim().parse().unwrap()
    }

    fn main() {
        let is_right = number_in_file(2).pow(2) == number_in_file(1);
        std::process::exit(if is_right { 0 } else { 1 })
    }";
    sandbox.write("testcases/leetcode_1/checker.rs", checker);

    for (body, status) in [("-n.isqrt()", 0), ("n.isqrt().min(3)", 1)] {
        let solution = format!("impl Solution {{ pub fn root(n: i32) -> i32 {{ {body} }} }}");
        sandbox.write("leetcode_1.rs", solution);
        sandbox.call("test leetcode_1.rs").exits(status);
    }
}

#[test]
fn a_long_design_case_follows_a_short_one() {
    let sandbox = Sandbox::new();
    let steps = 20_000;
    let names = format!("[\"Echo\"{}]", ",\"flags\",\"longs\"".repeat(steps));
    let arguments = format!("[[]{}]", ",[[true]],[[7,8]]".repeat(steps));
    let long_results = format!("[null{}]", ",[true],[7,8]".repeat(steps));
    sandbox.case(
        "testcases/leetcode_1/1",
        format!("[\"Echo\"]\n[[]]\n{names}\n{arguments}"),
        format!("[null]\n{long_results}"),
    );

    for file in ECHO.write(&sandbox) {
        sandbox.judge(&["test", &file, "--time-limit", "20"]).exits(0);
    }
}

/// Runs `stress` with a Python generator, on a program that is right only for the input `expected`.
#[track_caller]
fn assert_always_generates(sandbox: &Sandbox, generator: &str, expected: &str) {
    sandbox.write("gen.py", generator);
    sandbox.write("echo.py", "import sys\nprint(sys.stdin.read())");
    sandbox.write("constant.py", format!("print({expected:?})"));
    sandbox.call("stress constant.py --against echo.py --gen gen.py --rounds 12").exits(0);
}

#[test]
fn a_python_generator_loses_nothing_that_a_module_buffered() {
    let sandbox = Sandbox::new();
    sandbox.write("writer.py", "out = open(1, 'w', closefd=False)");
    let generator = "import writer\nprint(1, flush=True)\nwriter.out.write('2')";
    assert_always_generates(&sandbox, generator, "1 2");
}

#[test]
fn a_python_generator_goes_through_a_set_in_one_order() {
    let sandbox = Sandbox::new();
    let generator = "print(*set(\"abcdefghijkl\"))";
    let order = sandbox.shell(&format!("PYTHONHASHSEED=0 python3 -c '{generator}'")).stdout;
    assert_always_generates(&sandbox, generator, &order);
}

#[test]
fn cpp_reads_and_writes_integers_to_their_last_digit() {
    let sandbox = Sandbox::new();
    let class = "struct Solution { vector<long long> same(vector<long long> a) { return a; } };";
    sandbox.write("same.cpp", class);
    let numbers = "[0,-1,10,999999999999999999,-9223372036854775808,9223372036854775807]";
    sandbox.case("c/1", numbers, numbers);
    sandbox.call("test same.cpp --cases c").exits(0);
}

#[test]
#[ignore = "slow: builds Java"]
fn java_is_not_blamed_for_the_garbage_of_many_large_cases() {
    let sandbox = Sandbox::new();
    let numbers = format!("[1000000000{}]", ",1000000000".repeat(99_999));
    for number in 0..100 {
        sandbox.case(&format!("testcases/leetcode_1/{number}"), &numbers, "100000");
    }
    sandbox.write("leetcode_1.java", "class Solution { int count(int[] a) { return a.length; } }");
    sandbox.call("test leetcode_1.java").exits(0).says("100 passed, 0 failed");
}
