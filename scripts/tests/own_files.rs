//! People's own solutions, as they lie: by path, in any language.

use crate::support::*;

fn solution(name: &str) -> String {
    fixture(&format!("solutions/{name}"))
}

#[test]
fn a_class_in_any_language_is_tested_stressed_and_bundled() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1263/pasted", "grid = [\"SB.T\"]\n\nS B T", "2 1");
    for name in ["as_it_lies.rs", "class.cpp", "class.py", "class.java"]
        .into_iter()
        .filter(|name| can_run(name))
    {
        let path = solution(&format!("leetcode_1263_{name}"));
        sandbox.judge(&["stress", &path, "--rounds", "100"]).exits(0).says("100 boards");
        let bundle = sandbox.judge(&["bundle", &path]).exits(0).says("Solution");
        bundle.notes("passed").never_says("struct Solution").never_says("mod tests");
    }
}

#[test]
fn only_what_a_method_returns_is_judged() {
    let sandbox = Sandbox::new();
    let name = sandbox.adopt("leetcode_1263_println");
    sandbox
        .judge(&["test", name])
        .exits(0)
        .never_says("rows:")
        .notes("printed more than its answer");
    sandbox
        .judge(&["test", name, "--cases", "sample_1"])
        .exits(0)
        .says("debug output:\n        rows: 6");
    let bundle = sandbox.judge(&["bundle", sandbox.adopt("leetcode_1263_own_struct")]).exits(0);
    bundle.says("impl Solution").never_says("struct Solution");

    let cheat = r#"impl Solution { pub fn min_push_box(_: Vec<Vec<char>>) -> i32 { println!("3"); std::process::exit(0) } }"#;
    sandbox.write("leetcode_1263_cheat.rs", cheat);
    sandbox
        .judge(&["test", "leetcode_1263_cheat.rs", "--cases", "sample_1"])
        .exits(1)
        .says("before the method returned");
}

#[test]
fn a_class_attribute_that_outlives_a_call_is_a_wrong_answer() {
    let file = solution("leetcode_1263_class_state.py");
    if can_run(&file) {
        Sandbox::new()
            .judge(&["test", &file])
            .exits(1)
            .says("\nWA ")
            .says("state is left over")
            .says(" 1 failed");
    }
}

#[test]
fn whole_programs_are_built_as_their_judge_would() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["test", &solution("hdu_1254_blog.c")]).exits(0);
    let java = solution("hdu_1254_main.java");
    if can_run(&java) {
        sandbox.judge(&["test", &java, "--cases", "twenty_rooms"]).exits(0);
        let text = std::fs::read_to_string(&java).unwrap();
        sandbox.write("hdu_1254_packed.java", format!("package mine;\n{text}"));
        sandbox.judge(&["bundle", "hdu_1254_packed.java"]).exits(0).never_says("package");
        sandbox.write("testcases/hdu_1254/limits.txt", "memory_mib = 2");
        sandbox.judge(&["test", &java, "--cases", "sample"]).exits(1).says("memory limit of 4 MiB");
    }
}

#[test]
fn comments_may_be_in_gbk() {
    let sandbox = Sandbox::new();
    // The comment's last character ends in the byte of a backslash.
    let comment = b" \xcd\xc6\xcf\xe4\xd7\xd3\xd5\x5c\r\n";
    for (file, mark, code) in [
        ("a.rs", "//", "fn main() { println!(\"4\") }"),
        ("a.c", "//", "int puts(const char *); int main(void) { puts(\"4\"); }"),
        ("a.py", "#", "print(4)"),
        (
            "a.java",
            "//",
            "package a.b; class Other {} public class Any { public static void main(String[] a) { System.out.println(4); } }",
        ),
    ] {
        sandbox.write(file, [mark.as_bytes(), comment, code.as_bytes()].concat());
        if can_run(file) {
            sandbox.judge(&["test", file, "--problem", "hdu_1254", "--cases", "sample"]).exits(0);
        }
    }
    sandbox.judge(&["test", "a.c"]).exits(2).notes("--problem").notes("\n  hdu_1254\n");
}

#[test]
fn a_file_is_built_again_only_when_it_or_what_it_includes_has_changed() {
    let sandbox = Sandbox::with_own_target();
    sandbox.write(
        "my dir/hdu_1254_a.c",
        "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\", N); }",
    );
    sandbox.write("my dir/hdu_1254_a.rs", "mod n; fn main() { print!(\"{}\", n::N) }");
    for (file, variable, compiler, part, text) in [
        ("c", "CC", "cc", "n.h", "#define N 4"),
        ("rs", "RUSTC", "rustc", "n.rs", "pub const N: u8 = 4;"),
    ] {
        let spy = sandbox.0.join(format!("spy_{compiler}"));
        let log = sandbox.0.join("builds");
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in *solution.d*|*=solution*) echo >> '{}';; esac\nexec {compiler} \"$@\"",
            log.display()
        );
        sandbox.write(spy.to_str().unwrap(), script);
        sandbox.shell("chmod +x spy_*; : > builds");
        let test = || {
            let arguments = ["test", &format!("my dir/hdu_1254_a.{file}"), "--cases", "sample"];
            run(sandbox.command(JUDGE, &arguments).env(variable, &spy), "")
        };
        sandbox.write(&format!("my dir/{part}"), text);
        test().exits(0);
        test().exits(0);
        assert_eq!(sandbox.read("builds"), "\n");
        sandbox.write(&format!("my dir/{part}"), text.replace('4', "5"));
        test().exits(1);
    }
}

#[test]
fn a_missing_compiler_is_named_and_skips_only_what_was_not_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/hdu_1254_mine.java", "");
    let test = |words: &[&str]| {
        run(
            sandbox
                .command(JUDGE, &[&["test", "--cases", "sample"], words].concat())
                .env("JAVAC", "no_javac"),
            "",
        )
    };
    test(&[]).exits(0).notes("skipped hdu_1254_mine.java: Java needs no_javac");
    test(&["hdu_1254_mine"]).exits(2).says("Java needs no_javac");
}

#[test]
fn debug_builds_catch_overflow_and_lift_the_limits() {
    let sandbox = Sandbox::new();
    let name = sandbox.adopt("leetcode_1263_overflow");
    sandbox.judge(&["test", name]).exits(0);
    sandbox
        .judge(&["test", name, "--debug"])
        .exits(1)
        .says("multiply with overflow")
        .says(" --debug --cases ");

    let program = |fault: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {{ int *a = malloc(8); {fault}; puts(\"4\"); }}"
        )
    };
    let test = |fault, flags: &[&str]| {
        sandbox.write("hdu_1254_a.c", program(fault));
        sandbox.judge(&[&["test", "hdu_1254_a.c", "--cases", "sample"], flags].concat())
    };
    test("*(volatile int *)(a + n + 1) = 0", &[]).exits(0);
    test("*(volatile int *)(a + n + 1) = 0", &["--debug"]).exits(1).says("hdu_1254_a.c:3");
    test("*(volatile int *)a = 2147483647 + n", &["--debug"])
        .exits(1)
        .says("signed integer overflow");
    test("system(\"sleep 0.1\")", &["--debug", "--time-limit", "0.01", "--memory-limit", "1"])
        .exits(0);
}
