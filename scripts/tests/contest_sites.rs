//! What Codeforces, AtCoder and Luogu have around a solution: libraries, macros and a stack.

use crate::programs::*;
use crate::support::*;

/// Gives a problem of each site one case, which expects a 4.
fn with_problems(sandbox: Sandbox) -> Sandbox {
    for problem in ["cf_1a", "abc1_a", "luogu_p1"] {
        sandbox.case(&format!("testcases/{problem}/sample"), "4", "4");
    }
    sandbox
}

#[test]
fn ac_library_stays_for_atcoder_and_is_inlined_for_codeforces() {
    let folder = with_problems(plain_folder());
    folder.write("lib/atcoder/dsu", "#include \"atcoder/dsu.hpp\"\n".repeat(2));
    let guarded = "#ifndef DSU\n#define DSU 1\nconst int theirs = 3;\n#endif";
    folder.write("lib/atcoder/dsu.hpp", guarded);
    folder.write("lib/atcoder/mine.hpp", "const int mine = 1;");
    let includes = "#include <atcoder/dsu>\n#include <atcoder/mine.hpp>\n";
    folder.write("a.cpp", includes.to_string() + &c_main(r#"printf("%d", theirs + mine);"#));
    let bundle = |problem: &str| {
        let line = format!("bundle a.cpp --problem {problem}");
        folder.call_with("CXXFLAGS", "-Ilib", &line).exits(0).says("int mine")
    };

    bundle("abc1_a").says("<atcoder/dsu>").never_says("int theirs").notes("AtCoder problem ABC1_A");
    let inlined = bundle("cf_1a").says("int theirs").notes("Codeforces problem 1A and pick C++23");
    assert!(!inlined.stderr.contains("warning"), "{}", inlined.stderr);
    assert_eq!(inlined.stdout.matches("int theirs").count(), 1);

    folder.write("lib/atcoder/dsu.hpp", format!("{guarded} //{}", "x".repeat(65_536)));
    bundle("cf_1a").notes("warning: Codeforces is said to take no more than 64 KB");
}

#[test]
fn only_atcoder_has_the_real_proconio() {
    let sandbox = with_problems(Sandbox::new());
    let program = r#"fn main() { print!("{}", proconio::read_value!(u8)) }"#;
    sandbox.write("a.rs", program);
    sandbox.call("bundle a.rs --problem abc1_a").exits(0).says_only(&format!("{program}\n"));
    sandbox.call("bundle a.rs --problem cf_1a").exits(2).notes("lacks `read_value`");
}

#[test]
fn outside_a_package_atcoders_bundle_is_checked_with_the_stand_in() {
    let folder = with_problems(plain_folder());
    folder.write("abc1_a.rs", r#"fn main() { proconio::input!(n: u8); print!("{n}") }"#);
    folder.call("bundle abc1_a.rs").exits(0).never_says("mod proconio");
}

#[test]
fn a_solution_can_tell_the_site_only_where_that_lets_it() {
    let folder = with_problems(plain_folder());
    let rust = r#"fn main() { if cfg!(ONLINE_JUDGE) { print!("4") } }"#;
    let python = "import os\nif 'ONLINE_JUDGE' in os.environ: print(4)";
    let cpp = c_main("#ifdef ATCODER\nputs(\"4\");\n#endif");
    for (file, text, problem, other) in [
        ("a.rs", rust, "cf_1a", "luogu_p1"),
        ("a.py", python, "luogu_p1", "cf_1a"),
        ("a.cpp", &cpp, "abc1_a", "cf_1a"),
    ] {
        folder.write(file, text);
        folder.call(&format!("test {file} --problem {problem}")).exits(0);
        folder.call(&format!("bundle {file} --problem {problem}")).exits(0);
        folder.call(&format!("test {file} --problem {other}")).exits(1);
    }
}

#[test]
fn luogu_takes_no_gnu_dialect() {
    let folder = with_problems(plain_folder());
    for (file, statement, standard) in [
        ("a.cpp", "typeof(argc) n = 0;", "Luogu's standards, such as -std=c++2b"),
        ("a.c", "typeof(argc) n = 0;", "Luogu's C99"),
        ("a.c", "strlen(*argv);", "Luogu's C99"),
    ] {
        folder.write(file, c_main(&format!("{statement} puts(\"4\");")));
        folder.call(&format!("bundle {file} --problem cf_1a")).exits(0);
        folder.call(&format!("bundle {file} --problem luogu_p1")).exits(2).notes(standard);
    }
}

#[test]
#[ignore = "slow: builds Java"]
fn luogus_java_has_a_shallow_stack() {
    let folder = with_problems(plain_folder());
    let java = "public class Main {
        static int four(int depth) { return depth == 0 ? 4 : four(depth - 1) ^ 0; }
        public static void main(String[] words) { System.out.println(four(500000)); }
    }";
    folder.write("a.java", java);
    folder.call("test a.java --problem cf_1a").exits(0);
    folder.call("test a.java --problem luogu_p1").exits(1).says("StackOverflowError");
    folder.call("test a.java --problem luogu_p1 --set stack_mib=128").exits(0);
}

#[test]
#[ignore = "slow: builds Java"]
fn leetcodes_pair_prints_as_javafxs() {
    let folder = plain_folder();
    folder.case("testcases/leetcode_1/1", "1", "\"1=2\"");
    let class = "class Solution { public String f(int n) { return \"\" + new Pair<>(n, 2); } }";
    folder.write("leetcode_1.java", class);
    folder.call("test leetcode_1.java").exits(0);
}
