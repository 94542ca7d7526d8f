//! People's own solutions, as they lie: by path, in any language.

use crate::programs::*;
use crate::support::*;

fn solution(name: &str) -> String {
    fixture(&format!("solutions/{name}"))
}

#[track_caller]
fn assert_tested_stressed_and_bundled(name: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1263/pasted", "grid = [\"SB.T\"]\n\nS B T", "2 1");

    let path = solution(name);
    let tested = sandbox.judge(&["test", &path, "--json"]).exits(0);
    let cases = ["largest", "pasted", "sample_1", "sample_2", "sample_3", "sample_4"];
    assert_eq!(tested.results("case"), cases);
    assert_eq!(tested.results("verdict"), ["AC"; 6]);

    sandbox.judge(&["stress", &path, "--rounds", "100"]).exits(0).says("100 boards");
    let bundle = sandbox.judge(&["bundle", &path]).exits(0).says("Solution");
    bundle.notes("passed 6 cases").never_says("struct Solution").never_says("mod tests");
}

#[test]
fn a_rust_class_is_tested_stressed_and_bundled() {
    assert_tested_stressed_and_bundled("leetcode_1263_as_it_lies.rs");
}

#[test]
#[ignore = "slow: builds C++"]
fn a_cpp_class_is_tested_stressed_and_bundled() {
    assert_tested_stressed_and_bundled("leetcode_1263_class.cpp");
}

#[test]
fn a_python_class_is_tested_stressed_and_bundled() {
    assert_tested_stressed_and_bundled("leetcode_1263_class.py");
}

#[test]
#[ignore = "slow: builds Java"]
fn a_java_class_is_tested_stressed_and_bundled() {
    assert_tested_stressed_and_bundled("leetcode_1263_class.java");
}

#[test]
fn what_a_method_prints_is_not_judged_and_is_shown_for_a_single_case() {
    let sandbox = Sandbox::new();
    let chatty = push_box_binary(r#"println!("rows: {}", g.len());"#);
    sandbox.write("src/bin/leetcode_1263_chatty.rs", chatty);
    sandbox
        .call("test leetcode_1263_chatty")
        .exits(0)
        .never_says("rows:")
        .notes("printed debug output");
    sandbox
        .call("test leetcode_1263_chatty --cases sample_1")
        .exits(0)
        .says("debug output:\n        rows: 6");
}

#[test]
fn a_printed_answer_does_not_stand_in_for_a_returned_one() {
    let sandbox = Sandbox::new();
    let cheat = r#"impl Solution {
        pub fn min_push_box(_: Vec<Vec<char>>) -> i32 {
            println!("3");
            std::process::exit(0)
        }
    }"#;
    sandbox.write("leetcode_1263_cheat.rs", cheat);
    sandbox
        .call("test leetcode_1263_cheat.rs --cases sample_1")
        .exits(1)
        .says("before the method returned");
}

#[test]
fn a_bundle_leaves_out_the_struct_that_leetcode_supplies() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/leetcode_1263_mine.rs", push_box_with_own_struct());
    let bundle = sandbox.call("bundle leetcode_1263_mine").exits(0);
    bundle.says("impl Solution").never_says("struct Solution");
}

#[test]
fn a_class_attribute_that_outlives_a_call_is_a_wrong_answer() {
    let file = solution("leetcode_1263_class_state.py");
    Sandbox::new()
        .judge(&["test", &file])
        .exits(1)
        .says("\nWA ")
        .says("state is left over")
        .says(" 1 failed");
}

#[test]
fn c_in_an_old_style_is_built_as_its_judge_would() {
    Sandbox::new().judge(&["test", &solution("hdu_1254_blog.c")]).exits(0).says("3 passed");
}

#[test]
#[ignore = "slow: builds Java"]
fn a_java_program_passes() {
    let java = solution("hdu_1254_main.java");
    Sandbox::new().judge(&["test", &java, "--cases", "twenty_rooms"]).exits(0).says("1 passed");
}

#[test]
#[ignore = "slow: builds Java"]
fn java_is_charged_for_what_it_keeps_and_gets_twice_hdus_memory() {
    let folder = plain_folder();
    folder.write("testcases/hdu_1/limits.txt", "memory_mib = 16\ntime_seconds = 10");
    // Of many arrays of 1 MiB, it keeps as many as the input says. A thread's end hides no error.
    let java = "public class Main {
        public static void main(String[] words) {
            byte[][] kept = new byte[new java.util.Scanner(System.in).nextInt()][];
            new Thread(() -> {
                for (int i = 0; i < 500; i++) kept[i % kept.length] = new byte[1000000];
            }).start();
        }
    }";
    folder.write("Main.java", java);
    folder.case("testcases/hdu_1/few", "20", "");
    folder.case("testcases/hdu_1/many", "40", "");
    let ran = folder.call("test Main.java --problem hdu_1 --json").exits(1);
    assert_eq!(ran.fails_for("memory limit of 32 MiB").results("verdict"), ["AC", "MLE"]);
}

#[test]
fn neither_c_nor_python_is_charged_for_its_runtime() {
    let folder = plain_folder();
    folder.case("testcases/a/few", "0", "");
    folder.case("testcases/a/many", "20", "");
    let fill = "static volatile char kept[20 << 20];
        for (int at = getchar() == '0' ? 7680 << 10 : sizeof kept; at--;) kept[at] = 1;";
    folder.write("a.c", c_main(fill));
    folder.write("a.py", "kept = b'x' * (int(input()) << 20)");
    for file in ["a.c", "a.py"] {
        let ran = folder.call(&format!("test {file} --memory-limit 8 --json"));
        assert_eq!(ran.results("verdict"), ["AC", "MLE"]);
    }
}

#[test]
#[ignore = "slow: builds Java"]
fn a_java_bundle_loses_its_package() {
    let java = solution("hdu_1254_main.java");
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(&java).unwrap();
    sandbox.write("hdu_1254_packed.java", format!("package mine;\n{text}"));
    sandbox.call("bundle hdu_1254_packed.java").exits(0).says("class Main").never_says("package");
}

#[test]
fn comments_may_be_in_gbk() {
    let sandbox = Sandbox::new();
    // The comment's last character ends in the byte of a backslash.
    let comment = b" \xcd\xc6\xcf\xe4\xd7\xd3\xd5\x5c\r\n";
    let java = "package a.b;
        class Other {}
        public class Any {
            public static void main(String[] arguments) {
                System.out.println(4);
            }
        }";
    for (file, mark, code) in [
        ("a.rs", "//", "fn main() { println!(\"4\") }"),
        // One line, so that it is all lost if the comment swallows the next.
        ("a.c", "//", "int puts(const char *); int main(void) { puts(\"4\"); }"),
        ("a.py", "#", "print(4)"),
        ("a.java", "//", java),
    ] {
        sandbox.write(file, [mark.as_bytes(), comment, code.as_bytes()].concat());
        if is_in_this_run(file) {
            sandbox.call(&format!("test {file} --problem hdu_1254 --cases sample")).exits(0);
        }
    }
}

#[test]
fn a_file_whose_name_tells_no_problem_gets_the_list_of_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", c_printing("4"));
    sandbox.call("test a.c").exits(2).notes("--problem").notes("\n  hdu_1254\n");
}

/// Judges `file`, which prints the 4 that it takes from `included`, through a compiler that counts
/// its builds. `variable` is the one that names the compiler.
#[track_caller]
fn assert_built_once(sandbox: &Sandbox, file: &str, included: &str, variable: &str) {
    let compiler = variable.to_lowercase();
    let script = format!(
        r#"#!/bin/sh
        case "$*" in *solution.d*|*=solution*) echo >> '{}';; esac
        exec {compiler} "$@""#,
        sandbox.0.join("builds").display()
    );
    sandbox.write_script("spy", &script);
    let mut test = sandbox.command(JUDGE, &["test", file, "--cases", "sample"]);
    test.env(variable, sandbox.0.join("spy"));

    run(&mut test, "").exits(0);
    run(&mut test, "").exits(0);
    assert_eq!(sandbox.read("builds"), "\n");
    sandbox.write(included, patched(&sandbox.read(included), "4", "5"));
    run(&mut test, "").exits(1).says("WA ");
}

#[test]
fn a_c_file_is_built_again_only_when_its_header_has_changed() {
    let sandbox = Sandbox::with_own_target();
    let program = c_main(r#"printf("%d", N);"#);
    sandbox.write("my dir/hdu_1254_a.c", format!("#include \"n.h\"\n{program}"));
    sandbox.write("my dir/n.h", "#define N 4");
    assert_built_once(&sandbox, "my dir/hdu_1254_a.c", "my dir/n.h", "CC");
}

#[test]
fn a_rust_file_is_built_again_only_when_its_module_has_changed() {
    let sandbox = Sandbox::with_own_target();
    sandbox.write("my dir/hdu_1254_a.rs", "mod n; fn main() { print!(\"{}\", n::N) }");
    sandbox.write("my dir/n.rs", "pub const N: u8 = 4;");
    assert_built_once(&sandbox, "my dir/hdu_1254_a.rs", "my dir/n.rs", "RUSTC");
}

#[test]
fn a_missing_compiler_is_named_and_skips_only_what_was_not_asked_for() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("src/bin/hdu_1254_mine.java", "");
    sandbox
        .call_with("JAVAC", "no_javac", "test --cases sample")
        .exits(0)
        .notes("skipped hdu_1254_mine.java: Java needs no_javac");
    sandbox
        .call_with("JAVAC", "no_javac", "test --cases sample hdu_1254_mine")
        .exits(2)
        .says("Java needs no_javac");
}

#[test]
fn a_debug_build_catches_overflow_in_rust() {
    let sandbox = Sandbox::new();
    // This overflows from 16×16 on.
    let binary = push_box_binary("std::hint::black_box(g.len() as u8 * g[0].len() as u8);");
    sandbox.write("src/bin/leetcode_1263_mine.rs", binary);
    sandbox.call("test leetcode_1263_mine").exits(0);
    sandbox
        .call("test leetcode_1263_mine --debug")
        .exits(1)
        .says("multiply with overflow")
        .says(" --debug --cases ");
}

/// Returns a workspace whose `hdu_1254_a.c` runs `statement` on line 5, with room for two numbers
/// at `pair`, and then prints the sample's answer.
fn with_c_statement(statement: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let body = format!(
        r#"volatile int *pair = malloc(2 * sizeof(int));
        {statement}
        puts("4");"#
    );
    sandbox.write("hdu_1254_a.c", c_main(&body));
    sandbox
}

#[test]
fn a_debug_build_catches_a_write_past_the_end_in_c() {
    let sandbox = with_c_statement("pair[argc + 1] = 0;");
    sandbox.call("test hdu_1254_a.c --cases sample").exits(0);
    sandbox.call("test hdu_1254_a.c --cases sample --debug").exits(1).says("hdu_1254_a.c:5");
}

#[test]
fn a_debug_build_catches_signed_overflow_in_c() {
    with_c_statement("pair[0] = 2147483647 + argc;")
        .call("test hdu_1254_a.c --cases sample --debug")
        .exits(1)
        .says("signed integer overflow");
}

#[test]
fn a_debug_build_is_not_held_to_the_limits() {
    with_c_statement(r#"system("sleep 0.1");"#)
        .call("test hdu_1254_a.c --cases sample --debug --time-limit 0.01 --memory-limit 1")
        .exits(0);
}
