//! `judge bundle`: each text is built here again, alone, and run.

use crate::programs::*;
use crate::puzzle::{format::Format, generate, oracle};
use crate::support::*;

/// This code stands around a LeetCode bundle. It is not the tool's driver, so that a fault in that
/// one cannot hide.
const BEFORE: &str = "use std::io::BufRead;\npub struct Solution;\n";
const AFTER: &str = r#"
fn main() {
    for line in std::io::stdin().lock().lines() {
        let row = |row: &str| row.chars().filter(|c| ".#BTS".contains(*c)).collect();
        println!("{}", Solution::min_push_box(line.unwrap().split("],[").map(row).collect()));
    }
}"#;

/// Builds `./alone` and holds it to the cases and to seeded boards.
#[track_caller]
fn assert_solves(sandbox: &Sandbox, build: &str, format: Format) {
    assert_eq!(sandbox.shell(&format!("{build} -o alone")).stderr, "", "{build} warns");
    sandbox.judge(&["test", format.problem(), "--command", "./alone"]).exits(0);
    let boards: Vec<_> = generate::mixed(5, format.site_sides()).take(1_000).collect();
    solve(sandbox.0.join("alone"), format.write(&boards))
        .exits(0)
        .says_only(&oracle::output(&boards));
}

/// Bundles a problem's main solver, whose variants go the same way, and checks the note's size.
#[track_caller]
fn bundle_rust(sandbox: &Sandbox, format: Format) -> Ran {
    let ran = sandbox.judge(&["bundle", format.problem(), "--lang", "rust"]).exits(0);
    let bytes = ran.stdout.len();
    assert!(bytes < 65_536);
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    ran.says("// ").notes(&format!("({bytes} bytes"))
}

#[test]
fn leetcodes_bundle_builds_alone_and_is_right() {
    let sandbox = Sandbox::new();
    let ran = bundle_rust(&sandbox, Format::LeetCode)
        .notes("LeetCode problem 1263 and pick Rust")
        .notes("with rustc 1.");
    sandbox.write("alone.rs", format!("{BEFORE}{}{AFTER}", ran.stdout));
    assert_solves(&sandbox, "rustc --edition=2024 alone.rs", Format::LeetCode);
}

#[test]
fn hdus_rust_bundle_builds_alone_and_is_right() {
    let sandbox = Sandbox::new();
    let ran = bundle_rust(&sandbox, Format::Hdu).notes("HDU will not take").notes("edition=2024)");
    sandbox.write("alone.rs", ran.stdout);
    assert_solves(&sandbox, "rustc --edition=2024 alone.rs", Format::Hdu);
}

#[test]
fn aizus_bundle_builds_alone_at_the_oldest_and_the_newest_edition() {
    let sandbox = Sandbox::new();
    let ran = bundle_rust(&sandbox, Format::Aizu)
        .notes("Aizu problem 1218")
        .notes("=2015 and --edition=2018)");
    sandbox.write("alone.rs", ran.stdout);
    assert_solves(&sandbox, "rustc --edition=2015 alone.rs", Format::Aizu);
    assert_solves(&sandbox, "rustc --edition=2024 alone.rs", Format::Aizu);
}

#[test]
fn hdu_gets_c_that_is_also_cpp() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/hdu_1254.c");
    sandbox
        .judge(&["bundle", "hdu_1254", "-o", "alone.c"])
        .exits(0)
        .says_only("")
        .notes("pick GCC");
    assert_eq!(sandbox.read("alone.c"), source("hdu_1254.c"));
    for compiler in ["cc -std=c89", "c++ -std=c++98 -x c++"] {
        assert_solves(
            &sandbox,
            &format!("{compiler} -pedantic-errors -Wall -Wextra -O2 alone.c"),
            Format::Hdu,
        );
    }
    solve(sandbox.0.join("alone"), "1 99 99").exits(2).notes("room 1: expected 1 to 8 rows");
}

#[test]
fn with_no_compiler_a_bundle_is_printed_and_said_to_be_unchecked() {
    let sandbox = Sandbox::with_c_solver();
    let mut no_compiler = sandbox.command(JUDGE, &["bundle", "hdu_1254"]);
    run(no_compiler.env("PATH", "").env_remove("CC"), "")
        .exits(0)
        .says("int main")
        .notes("not checked");
}

/// Checks that a bundle is neither written to a file nor printed.
#[track_caller]
fn assert_bundle_refused(sandbox: &Sandbox, binary: &str, status: i32, message: &str) {
    sandbox.judge(&["bundle", binary, "-o", "out.txt"]).exits(status).notes(message);
    sandbox.judge(&["bundle", binary]).exits(status).says_only("");
    assert!(!sandbox.has("out.txt"));
}

#[test]
fn a_class_that_is_wrong_or_does_not_build_alone_is_refused() {
    let sandbox = Sandbox::new();
    let uses_the_reader = "let _ = input::MAX_SIDE; let target =";
    for (old, new, status, message) in [
        ("return n;", "return n + 1;", 1, "wrong answer"),
        ("let target =", uses_the_reader, 2, "does not build alone"),
        ("pub fn min_push_box", "pub fn solve", 2, "LeetCode calls minPushBox"),
        ("// @lc code=end", "", 2, "@lc code=end"),
    ] {
        let binary = patched(&push_box_with_own_struct(), old, new);
        sandbox.write("src/bin/leetcode_1263_mine.rs", binary);
        assert_bundle_refused(&sandbox, "leetcode_1263_mine", status, message);
    }
}

#[test]
fn a_wrong_c_port_is_refused_unless_the_check_is_turned_off() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/hdu_1254.c", faulty("BOX_BLOCKS 0"));
    sandbox.copy_case("hdu_1254", "box_blocks_the_only_corridor");
    assert_bundle_refused(&sandbox, "hdu_1254", 1, "wrong answer");
    sandbox.call("bundle hdu_1254 --unchecked").exits(0).says("int main").notes("UNCHECKED");
}

#[test]
fn c_is_refused_where_there_is_no_c_port() {
    Sandbox::new().call("bundle aizu_1218 --lang c").exits(2).notes("no C port");
}

#[test]
fn hdus_limit_on_the_sources_length_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("hdu_1254_long.c", format!("{}/*{}*/", faulty("CLEARS 1"), "x".repeat(65_536)));
    sandbox.call("bundle hdu_1254_long.c").exits(2).notes("HDU takes 51 to 65536 bytes");
}

#[test]
fn c_that_is_not_c89_goes_to_hdu_only_if_it_is_cpp() {
    let sandbox = Sandbox::new();
    // A declaration after a statement is not C89, and C++ cannot name a variable `new`.
    sandbox.write("hdu_1254_c99.c", faulty("BEFORE_A_ROOM rows += 0; int late = 0; (void)late"));
    sandbox.call("bundle hdu_1254_c99.c").exits(0).notes("pick G++").notes("not C89");
    sandbox.write("hdu_1254_c99.c", faulty("BEFORE_A_ROOM rows += 0; int new = 0; (void)new"));
    sandbox.call("bundle hdu_1254_c99.c").exits(2).notes("-std=c89").says_only("");
}

#[test]
fn aizus_rust_must_build_at_both_old_editions() {
    let sandbox = Sandbox::new();
    sandbox.shell("rm testcases/aizu_1218/*.in");
    sandbox.case("testcases/aizu_1218/one", "3 1\n4 2 3\n0 0\n", "1\n");
    for (item, edition) in [("async fn newer() {}", "2015"), ("fn async() {}", "2018")] {
        sandbox
            .write("src/bin/aizu_1218_mine.rs", format!("{item}\nfn main() {{ print!(\"1\") }}"));
        sandbox.call("bundle aizu_1218_mine").exits(2).notes(&format!("(--edition={edition})"));
    }
}

#[test]
fn each_editors_marks_bound_the_submission() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "1", "2");
    let class = "impl Solution { pub fn next(n: i32) -> i32 { n + 1 } }";
    for [start, end] in [
        ["//@lc code=start", "//@lc code=end"],
        ["// @lc code=begin", "// @lc code=end"],
        ["//leetcode submit region begin(Prohibit)", "//leetcode submit region end(Prohibit)"],
    ] {
        sandbox.write(
            "leetcode_1.rs",
            format!("use absent::*;\n{start}\n//! Mine.\n{class}\n{end}\nfn more() {{}}"),
        );
        sandbox.call("bundle leetcode_1.rs").exits(0).says_only(&format!("// Mine.\n{class}\n"));
    }
}

#[test]
#[ignore = "slow: builds Java"]
fn an_editors_outer_java_class_stays_out_of_the_bundle() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_1/1", "[1,2]", "3");
    let file = "package leetcode.editor.en;
        import java.util.*;
        public class Total {
            public static void main(String[] words) { new Total().new Solution(); }
        //leetcode submit region begin(Prohibit modification and deletion)
        class Solution { public int total(int[] a) { return Arrays.stream(a).sum(); } }
        //leetcode submit region end(Prohibit modification and deletion)
        }";
    sandbox.write("leetcode_1.java", file);
    sandbox.call("bundle leetcode_1.java").exits(0).says("class Solution").never_says("Total");
}

#[test]
fn a_loose_class_is_bundled_by_leetcodes_rules_and_its_statement_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", "Input: n = 1\nOutput: 2\n");
    sandbox.write(
        "next.rs",
        "struct Solution;\nimpl Solution {\n    pub fn next(n: i32) -> i32 { n + 1 }\n}\n",
    );
    let bundled = sandbox.call("bundle next.rs --cases page.txt").exits(0);
    bundled.never_says("struct Solution").notes("Paste into LeetCode and pick Rust");
    sandbox.call("bundle next.rs --cases page.txt -o page.txt").exits(2).notes("somewhere else");
}
