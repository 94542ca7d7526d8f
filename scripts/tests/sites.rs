//! `bundle` approves only what each judge would take.

use crate::programs::*;
use crate::support::*;

/// Returns a workspace whose problems have one case each, which expects the lines 1 and 2.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for problem in ["poj_1", "luogu_p1", "hdu_1", "plain"] {
        sandbox.case(&format!("testcases/{problem}/sample"), "", "1\n2\n");
    }
    sandbox
}

/// Returns a C or C++ program that passes those cases, with more code above `main` and in it.
fn program(above: &str, statements: &str) -> String {
    format!(
        r#"#include <stdio.h>
{above}
int main() {{
    {statements}
    puts("1\n2");
    return 0;
}}
"#
    )
}

/// Returns a workspace whose `leetcode_1.cpp` runs `statements`, from line 6 on, and then returns
/// its argument.
fn with_leetcode_cpp(statements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let class = format!(
        "// Mine.

// @lc code=start
struct Solution {{
    int f(int n) {{
        {statements}
        return n;
    }}
}};
// @lc code=end"
    );
    sandbox.write("leetcode_1.cpp", class);
    sandbox
}

#[test]
#[ignore = "slow: builds C++"]
fn leetcodes_cpp_is_cpp23_under_the_address_sanitizer() {
    let write_past_the_end =
        r#"fill_n((volatile int *)new int[1], n + 1, string("ab").contains('b'));"#;
    let sandbox = with_leetcode_cpp(write_past_the_end);
    let ran = sandbox.call("bundle leetcode_1.cpp").exits(1).notes("at leetcode_1.cpp:6");
    assert!(!ran.stderr.contains("__libc_start"), "{}", ran.stderr);
}

#[test]
#[ignore = "slow: builds C++"]
fn signed_overflow_is_a_runtime_error_at_leetcode() {
    with_leetcode_cpp("n = 2147483647 + n == 0 ? 0 : n;")
        .call("bundle leetcode_1.cpp")
        .exits(1)
        .notes("signed integer overflow");
}

#[test]
#[ignore = "slow: builds C++"]
fn a_typo_in_a_bundle_is_reported_at_the_users_own_line() {
    let sandbox = with_leetcode_cpp("n + + ;");
    let ran = sandbox.call("bundle leetcode_1.cpp").exits(2).notes("leetcode_1.cpp:6:");
    assert!(!ran.stderr.contains("one file"), "{}", ran.stderr);
}

/// This script passes for an old compiler that has no sanitizers.
const OLD_COMPILER: &str = r#"#!/bin/sh
case "$*" in
    *--version) echo 'g++ (MinGW) 13.1.0';;
    *sanitize*) exit 1;;
    *) exec c++ "$@";;
esac"#;

#[test]
#[ignore = "slow: builds C++"]
fn a_failed_build_says_that_the_compiler_is_older_than_leetcodes() {
    let sandbox = with_leetcode_cpp("n + + ;");
    sandbox.write_script("old", OLD_COMPILER);
    sandbox
        .call_with("CXX", "./old", "test leetcode_1.cpp")
        .exits(2)
        .says("g++ 13.1.0 is older than LeetCode's clang 19");
}

#[test]
#[ignore = "slow: builds C++"]
fn a_bundle_says_when_the_sanitizers_were_left_out() {
    let sandbox = with_leetcode_cpp("");
    sandbox.write_script("old", OLD_COMPILER);
    sandbox.call_with("CXX", "./old", "bundle leetcode_1.cpp").exits(0).notes("left out");
}

#[test]
#[ignore = "slow: builds C++"]
fn sanitizers_that_hang_or_crash_before_main_blame_no_solution() {
    let sandbox = with_leetcode_cpp("");
    for (compiler, statement) in [("hangs", "pause();"), ("crashes", "_exit(1);")] {
        let early = format!("__attribute__((constructor)) static void early() {{ {statement} }}");
        sandbox.write(&format!("{compiler}.h"), format!("#include <unistd.h>\n{early}"));
        let script = r#"#!/bin/sh
            case "$*" in *sanitize*) set -- -include "$0.h" "$@";; esac
            exec c++ "$@""#;
        sandbox.write_script(compiler, script);
    }
    sandbox.call_with("CXX", "./hangs", "bundle leetcode_1.cpp").exits(0).notes("left out");
    sandbox.call_with("CXX", "./crashes", "test leetcode_1.cpp --debug").exits(2).says("NJ ");
}

#[test]
#[ignore = "slow: builds C++"]
fn cpp_whose_names_clash_with_a_newer_library_gets_an_older_standard() {
    let sandbox = sandbox();
    let above = "#include <iterator>\nusing namespace std;\nint data;";
    sandbox.write("luogu_p1.cpp", program(above, "auto &own = data; own = 1;"));
    sandbox.call("test luogu_p1.cpp").exits(0).notes("built as C++14, an older standard");
    sandbox.call("bundle luogu_p1.cpp").exits(0).notes("pick C++14").notes("-std=c++14");
}

#[test]
fn cpp_that_calls_gets_runs_as_it_lies() {
    let sandbox = sandbox();
    sandbox.write("poj_1.cpp", program("char line[9];", "gets(line);"));
    sandbox.call("test poj_1.cpp").exits(0).notes("C++11");
    sandbox.call("bundle poj_1.cpp").exits(0).notes("-std=gnu++98");
}

#[test]
#[ignore = "slow: builds C++"]
fn cpp_that_reads_into_a_pointer_and_has_its_own_move_runs_as_it_lies() {
    let sandbox = sandbox();
    let above = "#include <iostream>\nusing namespace std;\nint move[2];\nchar word[16];";
    sandbox.write("poj_1.cpp", program(above, "cin >> move[0] >> (word + 1);"));
    sandbox.call("test poj_1.cpp").exits(0).notes("built as C++98");
    sandbox.call("bundle poj_1.cpp").exits(0).notes("-std=gnu++98");
}

#[test]
fn cpp_that_is_too_new_for_poj_can_still_be_tested() {
    let sandbox = sandbox();
    sandbox.write("poj_1.cpp", program("", "[] {}();"));
    sandbox.call("test poj_1.cpp").exits(0).says("1 passed");
}

#[test]
fn a_typo_is_compiled_once() {
    let sandbox = sandbox();
    sandbox.write_script("spy", "#!/bin/sh\necho \"$*\" >> log\nexec c++ \"$@\"");
    sandbox.write("poj_1.cpp", program("", "int n = 1"));

    let ran = sandbox.call_with("CXX", "./spy", "test poj_1.cpp").exits(2);
    assert_eq!(ran.stdout.matches("error: expected").count(), 1);
    assert_eq!(sandbox.read("log").matches("-std=").count(), 1);
}

#[test]
fn what_poj_or_luogu_cannot_compile_is_refused() {
    let sandbox = sandbox();
    for (file, above, statements, cause) in [
        ("poj_1.cpp", "", "[] {}();", "POJ's C++98"),
        ("poj_1.cpp", "#include <bits/stdc++.h>", "", "no <bits/stdc++.h>"),
        ("luogu_p1.cpp", "#pragma GCC optimize(3)", "", "`optimize`"),
        ("luogu_p1.c", "__attribute__((optimize(\"O3\")))", "", "`optimize`"),
    ] {
        sandbox.write(file, program(above, statements));
        // The user's own standard is not the judge's.
        sandbox
            .call_with("CXX", "c++ -std=c++17", &format!("bundle {file}"))
            .exits(2)
            .notes(cause)
            .says_only("");
    }
}

#[test]
fn luogu_takes_the_word_optimize_as_a_name_and_in_a_comment() {
    let sandbox = sandbox();
    let above = "void optimize() {} // #pragma GCC optimize";
    sandbox.write("luogu_p1.cpp", program(above, "optimize();"));
    sandbox.call_with("CXX", "c++ -O1", "bundle luogu_p1.cpp").exits(0).notes("-O1)");
}

#[test]
#[ignore = "slow: builds Java"]
fn java_that_is_too_new_for_poj_is_refused() {
    let sandbox = sandbox();
    let java = r#"public class Main {
        public static void main(String[] arguments) {
            var text = "1\n2";
            System.out.println(text);
        }
    }"#;
    sandbox.write("poj_1.java", java);
    sandbox.call("bundle poj_1.java").exits(2).notes("poj_1.java:3");
}

#[test]
#[ignore = "needs clang with libc++"]
fn all_headers_are_there_for_a_compiler_that_lacks_them_and_char_is_signed() {
    let sandbox = sandbox();
    let statements = "std::vector<char> all(1, -1); assert(all[0] < 0);";
    sandbox.write("plain.cpp", program("#include <bits/stdc++.h>", statements));
    sandbox.write_script("arm", "#!/bin/sh\nexec clang++ -funsigned-char -stdlib=libc++ \"$@\"");
    sandbox.call_with("CXX", "./arm", "bundle plain.cpp").exits(0).notes("passed 1 case");
}

#[test]
fn own_headers_are_inlined_nested_and_repeated_ones_too() {
    let sandbox = sandbox();
    let once = r#"#pragma once
#include "guarded.h"
int once = GUARDED;"#;
    let guarded = r#"#ifndef GUARDED
#define GUARDED 1
#include "once.h"
int guarded;
#endif"#;
    let above = r#"#ifdef LOCAL
#include "lib/once.h"
#include "absent.h"
#endif
#include "lib/once.h"
#include "lib/once.h"
#include "lib/guarded.h"
int two = 0
#include <each.h>
#include <each.h>
;"#;
    sandbox.write("lib/once.h", once);
    sandbox.write("lib/guarded.h", guarded);
    sandbox.write("far/each.h", "+ 1");
    sandbox.write("plain.c", program(above, "if (once + two != 3) return 1;"));

    sandbox.call_with("CPATH", "far", "bundle plain.c -o alone.c").exits(0);
    sandbox
        .shell("mkdir away && mv alone.c away && cc -Werror away/alone.c && ./a.out")
        .says_only("1\n2\n");
}

#[test]
fn a_header_that_a_macro_names_cannot_be_bundled() {
    let sandbox = sandbox();
    sandbox.write("far/each.h", "+ 1");
    sandbox.write("plain.c", program("#define NAME <each.h>\nint one =\n#include NAME\n;", ""));
    sandbox.call_with("CPATH", "far", "test plain.c").exits(0);
    sandbox.call_with("CPATH", "far", "bundle plain.c").exits(2).notes("a submission is one file");
}

#[test]
fn right_tokens_on_the_wrong_lines_get_each_sites_verdict() {
    let sandbox = sandbox();
    sandbox.write("a.c", c_printing("1 2"));
    for (problem, verdict) in [("hdu_1", "PE "), ("poj_1", "PE "), ("luogu_p1", "WA ")] {
        let tested = sandbox.call(&format!("test a.c --problem {problem}")).exits(1).says(verdict);
        tested.says(r#"line 1: expected "1", found "1 2""#);
        sandbox.call(&format!("bundle a.c --problem {problem}")).exits(1).says_only("");
    }
    assert_eq!(sandbox.call("test a.c --problem plain").exits(0).stderr.find("presentation"), None);
}

#[test]
fn a_layout_that_cannot_be_known_to_be_wrong_is_a_warning() {
    let sandbox = sandbox();
    for (output, flags) in [("1 \n2", ""), ("1\n2\n", ""), ("1 2", " --set tolerance=1e-6")] {
        sandbox.write("hdu_1.c", c_printing(output));
        for command in ["test", "bundle"] {
            sandbox.call(&format!("{command} hdu_1.c{flags}")).exits(0).notes("presentation");
        }
    }
}

#[test]
fn stress_holds_a_layout_to_the_oracles_but_not_to_a_brutes() {
    let sandbox = sandbox();
    sandbox.write("hdu_1254_gap.c", faulty("BEFORE_A_ROOM if (rows == 6) puts(\"\")"));
    sandbox.shell("rm testcases/hdu_1254/*.in");
    sandbox.call("stress hdu_1254_gap.c").exits(1).says("PE ");

    sandbox.write("hdu_1.c", c_printing("1\n2"));
    sandbox.write("brute.c", c_printing("1 2"));
    sandbox.call("stress hdu_1.c --against brute.c --gen echo --rounds 2").exits(0);
}

/// Returns a workspace whose `plain.c` crashes only at the largest size, which its generator prints
/// whatever the seed.
fn with_a_crash_at_the_largest_size() -> Sandbox {
    let sandbox = sandbox();
    let crash = r#"int n = 0;
        if (scanf("%d", &n) == 1 && n == 5000) return 3;"#;
    sandbox.write("src/bin/plain.c", program("", crash));
    sandbox.write("testcases/plain/limits.txt", "largest_size = 5000");
    sandbox.write("testcases/plain/gen.c", c_main("puts(argv[2]);"));
    sandbox
}

#[test]
fn a_largest_size_needs_a_generator() {
    let sandbox = with_a_crash_at_the_largest_size();
    sandbox.shell("rm testcases/plain/gen.c");
    sandbox.call("test plain.c").exits(2).says("needs a generator");
}

#[test]
fn the_largest_input_is_judged_on_time_memory_and_crashes() {
    let sandbox = with_a_crash_at_the_largest_size();
    sandbox
        .call("test plain.c")
        .exits(1)
        .says("plain.c size 5000 (time, memory and crashes only)")
        .says("\nRE ");
    sandbox.call("bundle plain.c").exits(1).notes("size 5000");
    sandbox.call("test plain.c --cases sample").exits(0);
}

#[test]
fn a_brute_is_spared_the_largest_input_unless_that_size_is_asked_for() {
    let sandbox = with_a_crash_at_the_largest_size();
    sandbox.write("src/bin/plain_brute.c", sandbox.read("src/bin/plain.c"));
    sandbox.call("test plain_brute.c").exits(0).says("1 passed");
    sandbox.call("stress plain.c --rounds 50").exits(1).says("RE plain.c").says("5000");

    // With the solution mended, only the brute would crash.
    sandbox
        .write("src/bin/plain.c", patched(&sandbox.read("src/bin/plain.c"), "return 3", "n = 0"));
    sandbox
        .call("stress plain.c --rounds 50")
        .exits(0)
        .says(" distinct inputs")
        .notes("ignore its seed");
    sandbox.call("stress plain.c --size 5000").exits(2).notes("the reference plain_brute.c failed");
}

#[test]
fn a_failure_is_not_hidden_by_a_missing_answer_nor_is_a_capped_stack() {
    let sandbox = Sandbox::new();
    let fill_the_stack = "volatile char deep[20 << 20];
        for (int i = sizeof deep; i--;)
            deep[i] = 0;";
    sandbox.write("a.c", c_main(fill_the_stack));
    sandbox.write("lonely.in", "");
    sandbox.call("test a.c --cases lonely.in").exits(2).says("NJ ");

    let capped = format!("ulimit -s 8192; '{JUDGE}' test a.c --cases lonely.in; [ $? = 1 ]");
    sandbox.shell(&capped).says("RE ").says("the system caps the stack at 8 MiB");
}
