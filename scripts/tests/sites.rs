//! `bundle` approves only what each judge would take.

use crate::support::*;

/// Each of these problems has one case, which expects the lines 1 and 2.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for problem in ["poj_1", "luogu_p1", "hdu_1", "plain"] {
        sandbox.case(&format!("testcases/{problem}/sample"), "", "1\n2\n");
    }
    sandbox
}

fn program(above: &str, statements: &str) -> String {
    format!(
        "#include <stdio.h>\n{above}\nint main() {{ {statements} puts(\"1\\n2\"); return 0; }}\n"
    )
}

#[test]
fn leetcodes_cpp_is_cpp23_under_the_sanitizers() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "1");
    let bundle = |statement: &str| {
        let class = format!(
            "// Mine.\n\n// @lc code=start\nstruct Solution {{ int f(int n) {{\n int *a = new int[1];\n {statement};\n return n; }} }};\n// @lc code=end"
        );
        sandbox.write("leetcode_1.cpp", class);
        sandbox.call("bundle leetcode_1.cpp")
    };
    let ran = bundle("fill_n((volatile int *)a, n + 1, string(\"ab\").contains('b'))")
        .exits(1)
        .notes("at leetcode_1.cpp:6");
    assert!(!ran.stderr.contains("__libc_start"), "{}", ran.stderr);
    bundle("n = 2147483647 + n == 0 ? 0 : n").exits(1).notes("signed integer overflow");
    let ran = bundle("n + + ;").exits(2).notes("leetcode_1.cpp:6:");
    assert!(!ran.stderr.contains("one file"), "{}", ran.stderr);

    sandbox.write("old", "#!/bin/sh\ncase \"$*\" in *--version) echo 'g++ (MinGW) 13.1.0';; *sanitize*) exit 1;; *) exec c++ \"$@\";; esac");
    sandbox.shell("chmod +x old");
    sandbox
        .call_with("CXX", "./old", "test leetcode_1.cpp")
        .exits(2)
        .says("g++ 13.1.0 is older than LeetCode's clang 19");
    sandbox.write("leetcode_1.cpp", "struct Solution { int f(int n) { return n; } };");
    sandbox.call_with("CXX", "./old", "bundle leetcode_1.cpp").exits(0).notes("left out");
}

#[test]
fn old_cpp_runs_as_it_lies_and_a_typo_is_compiled_once() {
    let sandbox = sandbox();
    sandbox.write(
        "luogu_p1.cpp",
        program(
            "#include <iterator>\nusing namespace std;\nint data;",
            "auto &own = data; own = 1;",
        ),
    );
    sandbox.call("test luogu_p1.cpp").exits(0).notes("built as C++14, an older standard");
    sandbox.call("bundle luogu_p1.cpp").exits(0).notes("pick C++14").notes("-std=gnu++14");
    sandbox.write("poj_1.cpp", program("char line[9];", "gets(line);"));
    sandbox.call("test poj_1.cpp").exits(0).notes("C++11");
    sandbox.call("bundle poj_1.cpp").exits(0).notes("-std=gnu++98");

    sandbox.write("spy", "#!/bin/sh\necho \"$*\" >> log; exec c++ \"$@\"");
    sandbox.shell("chmod +x spy");
    sandbox.write("poj_1.cpp", program("", "int n = 1"));
    let ran = sandbox.call_with("CXX", "./spy", "test poj_1.cpp").exits(2);
    assert_eq!(
        (
            ran.stdout.matches("error: expected").count(),
            sandbox.read("log").matches("-std=").count()
        ),
        (1, 1)
    );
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
    sandbox.write(
        "luogu_p1.cpp",
        program("void optimize() {} // #pragma GCC optimize", "optimize();"),
    );
    sandbox.call_with("CXX", "c++ -DMINE", "bundle luogu_p1.cpp").exits(0).notes("-DMINE)");
    sandbox.write("poj_1.java", "public class Main { public static void main(String[] a) { var text = \"1\\n2\"; System.out.println(text); } }");
    if can_run("poj_1.java") {
        sandbox.call("bundle poj_1.java").exits(2).notes("poj_1.java:1");
    }
}

#[test]
fn all_headers_are_there_for_a_compiler_that_lacks_them_and_char_is_signed() {
    let sandbox = sandbox();
    sandbox.write(
        "plain.cpp",
        program("#include <bits/stdc++.h>", "std::vector<char> all(1, -1); assert(all[0] < 0);"),
    );
    if has_tool("plain.cpp", "clang++") {
        sandbox.write("arm", "#!/bin/sh\nexec clang++ -funsigned-char -stdlib=libc++ \"$@\"");
        sandbox.shell("chmod +x arm");
        sandbox.call_with("CXX", "./arm", "bundle plain.cpp").exits(0).notes("passed 1 case");
    }
}

#[test]
fn own_headers_are_inlined_nested_and_repeated_ones_too() {
    let sandbox = sandbox();
    sandbox.write("lib/once.h", "#pragma once\n#include \"guarded.h\"\nint once = GUARDED;");
    sandbox.write(
        "lib/guarded.h",
        "#ifndef GUARDED\n#define GUARDED 1\n#include \"once.h\"\nint guarded;\n#endif",
    );
    sandbox.write("far/each.h", "+ 1");
    let above = "#ifdef LOCAL\n#include \"lib/once.h\"\n#include \"absent.h\"\n#endif\n#include \"lib/once.h\"\n#include \"lib/once.h\"\n\
                 #include \"lib/guarded.h\"\nint two = 0\n#include <each.h>\n#include <each.h>\n;";
    sandbox.write("plain.c", program(above, "if (once + two != 3) return 1;"));
    sandbox.call_with("CPATH", "far", "bundle plain.c -o alone.c").exits(0);
    sandbox
        .shell("mkdir away && mv alone.c away && cc -Werror away/alone.c && ./a.out")
        .says_only("1\n2\n");

    sandbox.write("plain.c", program("#define NAME <each.h>\nint one =\n#include NAME\n;", ""));
    sandbox.call_with("CPATH", "far", "test plain.c").exits(0);
    sandbox.call_with("CPATH", "far", "bundle plain.c").exits(2).notes("a submission is one file");
}

#[test]
fn only_a_site_that_compares_lines_gets_a_warning_of_the_layout() {
    let sandbox = sandbox();
    sandbox.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"1 2\"); return 0; }");
    sandbox.call("test a.c --problem hdu_1").exits(0);
    sandbox.call("bundle a.c --problem hdu_1").exits(0).notes("presentation error");
    assert!(!sandbox.call("bundle a.c --problem plain").exits(0).stderr.contains("presentation"));
}

#[test]
fn the_largest_input_is_judged_on_time_memory_and_crashes() {
    let sandbox = sandbox();
    sandbox.write("testcases/plain/limits.txt", "largest_size = 5000");
    sandbox.write(
        "src/bin/plain.c",
        program("", "int n = 0; if (scanf(\"%d\", &n) == 1 && n == 5000) return 3;"),
    );
    sandbox.call("test plain.c").exits(2).says("needs a generator");
    sandbox.write(
        "testcases/plain/gen.c",
        "int puts(const char *); int main(int n, char **words) { puts(words[2]); }",
    );
    sandbox
        .call("test plain.c")
        .exits(1)
        .says("plain.c size 5000 (time, memory and crashes only)")
        .says("\nRE ");
    sandbox.call("bundle plain.c").exits(1).notes("size 5000");
    sandbox.call("test plain.c --cases sample").exits(0);
    sandbox.write("src/bin/plain_brute.c", sandbox.read("src/bin/plain.c"));
    sandbox.call("test plain_brute.c").exits(0).says("1 passed");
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
    sandbox.write("lonely.in", "");
    sandbox.write("a.c", "int main(void) { volatile char deep[20 << 20]; for (int i = sizeof deep; i--;) deep[i] = 0; return deep[0]; }");
    sandbox.call("test a.c --cases lonely.in").exits(2).says("NJ ");
    let capped = format!("ulimit -s 8192; '{JUDGE}' test a.c --cases lonely.in; [ $? = 1 ]");
    sandbox.shell(&capped).says("RE ").says("the system caps the stack at 8 MiB");
}
