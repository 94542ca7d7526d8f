//! `judge bundle`: each text is built here again, alone, and run.

use crate::puzzle::{format::Format, generate, oracle};
use crate::support::*;

/// Not the tool's driver, so that a fault in that one cannot hide. It has code on both sides.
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
    let boards: Vec<_> = generate::mixed(5, format.judge_sides()).take(1_000).collect();
    solve(sandbox.0.join("alone"), format.write(&boards))
        .exits(0)
        .says_only(&oracle::output(&boards));
}

#[test]
fn each_main_solvers_bundle_builds_alone_and_is_right() {
    let sandbox = Sandbox::new();
    // The variants go the same way as their main solvers.
    for (binary, format) in Format::ALL.map(|format| (format.problem(), format)) {
        let ran = judge(&["bundle", binary, "--lang", "rust"]).exits(0);
        let ran = match format {
            Format::LeetCode => {
                ran.notes("LeetCode problem 1263 and pick Rust").notes("with rustc 1.")
            }
            Format::Hdu => ran.notes("HDU will not take").notes("edition=2024)"),
            Format::Aizu => ran.notes("Aizu problem 1218").notes("=2015 and --edition=2018)"),
        };
        assert!(
            ran.stderr.lines().count() == 1
                && ran.stderr.contains(&format!("({} bytes", ran.stdout.len()))
        );
        assert!(ran.stdout.len() < 65_536 && ran.stdout.contains("// "), "{binary}");
        let text = if format == Format::LeetCode {
            format!("{BEFORE}{}{AFTER}", ran.stdout)
        } else {
            ran.stdout
        };
        sandbox.write("alone.rs", text);
        for edition in if format == Format::Aizu { &[2015, 2024][..] } else { &[2024] } {
            assert_solves(
                &sandbox,
                &format!("rustc --edition={edition} -Copt-level=2 alone.rs"),
                format,
            );
        }
    }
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

    let mut no_compiler = sandbox.command(JUDGE, &["bundle", "hdu_1254"]);
    run(no_compiler.env("PATH", "").env_remove("CC"), "")
        .exits(0)
        .says("int main")
        .notes("not checked");
}

#[test]
fn a_bundle_that_is_wrong_or_does_not_build_is_refused() {
    let sandbox = Sandbox::new();
    let refused = |binary: &str, status: i32, message: &str| {
        sandbox.judge(&["bundle", binary, "-o", "out.txt"]).exits(status).notes(message);
        sandbox.judge(&["bundle", binary]).exits(status).says_only("");
        assert!(!sandbox.0.join("out.txt").exists());
    };
    let baseline = include_str!("fixtures/solutions/leetcode_1263_own_struct.rs");
    for (old, new, status, message) in [
        ("return n;", "return n + 1;", 1, "wrong answer"),
        (
            "let target =",
            "let _ = leetcode_1263::MAX_SIDE; let target =",
            2,
            "does not build alone",
        ),
        ("pub fn min_push_box", "pub fn solve", 2, "LeetCode calls minPushBox"),
        ("// @lc code=end", "", 2, "@lc code=end"),
    ] {
        sandbox.write("src/bin/leetcode_1263_mine.rs", patched(baseline, old, new));
        refused("leetcode_1263_mine", status, message);
    }
    sandbox.write("src/bin/hdu_1254.c", faulty("BOX_BLOCKS 0"));
    refused("hdu_1254", 1, "wrong answer");
    sandbox.judge(&["bundle", "aizu_1218", "--lang", "c"]).exits(2).notes("no C twin");
    sandbox
        .judge(&["bundle", "hdu_1254", "--unchecked"])
        .exits(0)
        .says("int main")
        .notes("UNCHECKED");
}

#[test]
fn each_judges_rules_are_checked() {
    let sandbox = Sandbox::new();
    let twin = faulty("CLEARS 1");
    sandbox.write("hdu_1254_long.c", format!("{twin}/*{}*/", "x".repeat(65_536)));
    sandbox.judge(&["bundle", "hdu_1254_long.c"]).exits(2).notes("HDU takes 51 to 65536 bytes");
    // A declaration after a statement is not C89, and `new` cannot name it in C++.
    let newer =
        |name: &str| faulty(&format!("BEFORE_A_ROOM rows += 0; int {name} = 0; (void){name}"));
    sandbox.write("hdu_1254_c99.c", newer("status"));
    sandbox.judge(&["bundle", "hdu_1254_c99.c"]).exits(0).notes("pick G++").notes("not C89");
    sandbox.write("hdu_1254_c99.c", newer("new"));
    sandbox.judge(&["bundle", "hdu_1254_c99.c"]).exits(2).notes("-std=c89").says_only("");

    let program = |extra: &str| {
        format!(
            "mod aizu_1218; {extra} fn main() {{ aizu_1218::run(aizu_1218::hdu_1254::min_pushes) }}"
        )
    };
    for (extra, edition) in [("async fn newer() {}", "2015"), ("fn async() {}", "2018")] {
        sandbox.write("src/bin/aizu_1218_mine.rs", program(extra));
        sandbox
            .judge(&["bundle", "aizu_1218_mine"])
            .exits(2)
            .notes(&format!("(--edition={edition})"));
    }
}

#[test]
fn a_compiler_may_come_with_flags_and_marks_may_lack_spaces() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/hdu_1254.c", faulty("CLEARS -NONE"));
    run(sandbox.command(JUDGE, &["bundle", "hdu_1254"]).env("CC", "cc -O1 -DNONE=-1"), "")
        .exits(0)
        .notes("passed");
    let class = "impl Solution { pub fn min_push_box(_: Vec<Vec<char>>) -> i32 { 0 } }";
    for [start, end] in [
        ["//@lc code=start", "//@lc code=end"],
        ["// @lc code=begin", "// @lc code=end"],
        ["//leetcode submit region begin(Prohibit)", "//leetcode submit region end(Prohibit)"],
    ] {
        sandbox.write(
            "leetcode_1263_a.rs",
            format!("use absent::*;\n{start}\n//! Mine.\n{class}\n{end}\nfn more() {{}}"),
        );
        sandbox
            .call("bundle leetcode_1263_a.rs --unchecked")
            .exits(0)
            .says_only(&format!("// Mine.\n{class}\n"));
    }
}

#[test]
fn a_bundle_replaces_no_part_of_the_workspace() {
    let sandbox = Sandbox::new();
    sandbox.write("hdu_1254_mine.c", source("hdu_1254.c"));
    for path in ["README.md", ".cargo/config.toml", "notes.md", "earlier.c"] {
        sandbox.write(path, "# mine");
    }
    sandbox.shell("git init -q && git add notes.md && ln -s Cargo.lock link");
    let bundle = |path| sandbox.judge(&["bundle", "hdu_1254_mine.c", "-o", path]);
    for path in [
        "README.md",
        ".cargo/config.toml",
        "notes.md",
        "link",
        "hdu_1254_mine.c",
        "testcases/../src/bin/hdu_1254.rs",
    ] {
        let before = sandbox.read(path);
        bundle(path).exits(2).notes("part of the workspace");
        assert_eq!(sandbox.read(path), before);
    }
    bundle("earlier.c").exits(0);
    assert_eq!(sandbox.read("earlier.c"), source("hdu_1254.c"));
}

#[test]
fn a_write_that_fails_leaves_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/hdu_1254.c");
    // A limit on file size stands in for a full disk. With no compiler, nothing else is written.
    for command in ["show testcases/leetcode_1263/largest.in --svg", "bundle hdu_1254 -o"] {
        sandbox.write("out/earlier", "<svg/>");
        let script = format!("trap '' XFSZ; ulimit -f 1; PATH= \"$0\" {command} out/earlier");
        run(sandbox.command("sh", &["-c", &script, JUDGE]).env_remove("CC"), "")
            .exits(2)
            .notes("cannot write out/earlier");
        assert_eq!(sandbox.read("out/earlier"), "<svg/>");
        assert_eq!(file_names(&sandbox.0.join("out")), ["earlier"]);
    }
}
