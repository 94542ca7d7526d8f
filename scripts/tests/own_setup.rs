//! A user's own templates, flags and libraries.

use crate::programs::*;
use crate::support::*;

/// Returns a workspace whose problem `four` has one case, which expects a 4.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/four/sample", "", "4");
    sandbox
}

const PRINT_N: &str = r#"printf("%d", N);"#;

#[test]
fn flags_reach_every_command_but_bundle() {
    let sandbox = sandbox();
    sandbox.write("src/bin/four.c", c_main(PRINT_N));
    for command in ["test four.c", "run four.c", "stress four.c --gen echo --rounds 1"] {
        sandbox.call_with("CFLAGS", "-O1  -D N=4", command).exits(0);
    }
    sandbox.call_with("CFLAGS", "-DN=5", "test four.c").exits(1);
    sandbox.call_with("CXXFLAGS", "-DN=4", "test four.c").exits(2);

    sandbox.write("n.h", "#define N 4");
    for (variable, value) in [
        ("CFLAGS", "-DN=4"),
        ("CC", "cc -D N=4"),
        ("CFLAGS", "-include n.h"),
        ("CC", "cc -includen.h"),
    ] {
        sandbox.call_with(variable, value, "test four.c").exits(0);
        sandbox
            .call_with(variable, value, "bundle four.c")
            .exits(2)
            .notes("none of your own flags");
    }
}

#[test]
fn a_bundle_is_checked_without_the_users_variables() {
    let sandbox = sandbox();
    sandbox.write("src/bin/four.py", "import os\nprint(os.environ['LOCAL'])");
    sandbox.call_with("LOCAL", "4", "test four.py").exits(0);
    sandbox.call_with("LOCAL", "4", "bundle four.py").exits(1).notes("KeyError");
}

#[test]
fn a_folder_of_headers_is_named_from_the_current_folder_or_from_home() {
    let sandbox = sandbox();
    sandbox.write("lib/n.h", "#define N 4");
    sandbox.write("src/bin/four.c", format!("#include <n.h>\n{}", c_main(PRINT_N)));
    sandbox.call("test four.c").exits(2).says("set CFLAGS=\"-I FOLDER\"");

    for (variable, value) in [("CFLAGS", "-I lib"), ("CC", "cc -Ilib"), ("CPATH", "lib")] {
        sandbox.call_with(variable, value, "test four.c").exits(0);
        sandbox.call_with(variable, value, "bundle four.c").exits(0).says("#define N 4");
    }
    let mut command = sandbox.command(JUDGE, &["test", "four.c"]);
    run(command.env("HOME", &sandbox.0).env("CFLAGS", "-I ~/lib"), "").exits(0);
}

#[test]
fn rust_builds_at_the_packages_edition_and_is_checked_at_the_sites() {
    let sandbox = sandbox();
    sandbox.write("Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'");
    sandbox.case("testcases/luogu_p1/sample", "", "4");
    sandbox.write("src/bin/four.rs", r#"fn main() { let gen = 4; print!("{gen}") }"#);
    sandbox.call("bundle four").exits(0).notes("--edition=2021");
    sandbox.call("test four --problem luogu_p1").exits(0);
    sandbox.call("bundle four --problem luogu_p1").exits(2).notes("(--edition=2024)");
}

#[test]
#[ignore = "needs clang with libc++"]
fn a_library_without_gccs_extensions_is_named_as_the_cause() {
    let sandbox = sandbox();
    sandbox.write("src/bin/four.cpp", "#include <ext/pb_ds/assoc_container.hpp>");
    let ran = sandbox.call_with("CXX", "clang++ -stdlib=libc++", "test four.cpp");
    ran.exits(2).says("use GCC").never_says("-I FOLDER");
}

#[test]
fn the_packages_library_and_its_dependencies_by_path_are_inlined() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("testcases/abc1_a/sample", "", "4");
    let manifest = "[package]\nname = 'mine'\nedition = '2021'\n[lib]\nname = 'kit'\n\
        [dependencies]\nfar-away = { path = 'far' }";
    sandbox.write("Cargo.toml", manifest);
    sandbox.write("far/Cargo.toml", "[package]\nname = 'far-away'\nedition = '2021'");
    sandbox.write("far/src/lib.rs", "pub const ONE: u8 = 1;");
    sandbox.write(
        "src/lib.rs",
        "//! Mine.\npub mod sums;\npub mod idle;\nconst ONE: u8 = far_away::ONE;",
    );
    sandbox.write("src/idle.rs", "pub const IDLE: u8 = 0;");
    let sums = "use crate as root;
        pub fn one() -> u8 { crate::ONE * root::ONE }
        #[macro_export]
        macro_rules! count {
            () => { 0 };
            ($first:tt $($rest:tt)*) => { $crate::sums::one() + count!($($rest)*) };
        }";
    sandbox.write("src/sums.rs", sums);

    for import in ["use kit::count;", "use kit::*;", "#[macro_use] extern crate kit;"] {
        let program = r#"mod inner { pub fn one() -> u8 { kit::sums::one() } }
            fn main() { print!("{}", count!(a b) + kit::count!(c) + inner::one()) }"#;
        sandbox.write("src/bin/abc1_a.rs", format!("{import}\n{program}"));
        sandbox.call("test abc1_a").exits(0);
        sandbox.write("alone.rs", sandbox.call("bundle abc1_a").exits(0).never_says("IDLE").stdout);
        sandbox.shell("rustc --edition=2021 alone.rs && ./alone").says_only("4");
    }

    // A library that cannot be inlined is not taken for one of AtCoder's crates.
    sandbox.write("far/Cargo.toml", "[package]\nname = 'far-away'\n[lib]\nname = 'other'");
    sandbox.write("src/lib.rs", "");
    sandbox.write("src/bin/abc1_a.rs", r#"fn main() { print!("{}", 3 + other::ONE) }"#);
    sandbox.call("test abc1_a").exits(0);
    sandbox.call("bundle abc1_a").exits(2).notes("`other`");
}

#[test]
fn python_modules_and_packages_are_inlined() {
    let sandbox = sandbox();
    let one = "N = len('\\n') * len('''a''')\nif __name__ == '__main__': 1 / 0";
    sandbox.write("src/bin/one.py", one);
    sandbox.write("lib/kit/__init__.py", "from .sums import N");
    sandbox.write("lib/kit/sums.py", "import one\nN = one.N + 1");
    sandbox.write("lib/kit/unused.py", "UNUSED = 1");
    sandbox.write("far/plain/last.py", "N = 1");
    sandbox.write("src/bin/debug.py", "TRACE = 1");
    let program = "'''Mine.'''
from __future__ import annotations
import os, sys
sys.path.append(os.path.join(os.path.dirname(__file__), '..', '../far'))
import kit, one
from plain import last
try:
    import debug
except ImportError:
    pass
print(one.N + kit.N + last.N)";
    sandbox.write("src/bin/four.py", program);

    sandbox.call_with("PYTHONPATH", "lib", "test four.py").exits(0);
    let bundled = sandbox.call_with("PYTHONPATH", "lib", "bundle four.py").exits(0);
    sandbox.write("alone.py", bundled.never_says("UNUSED").never_says("TRACE").stdout);
    sandbox.shell("rm -r far && python3 -I alone.py").says_only("4\n");
}

#[test]
fn a_python_class_brings_its_modules_but_not_its_own_nodes() {
    let folder = plain_folder();
    folder.case("testcases/leetcode_1/1", "[3]", "[4]");
    folder.write("nodes.py", "class ListNode:\n    val = next = None");
    folder.write("one.py", "N = 1");
    let class = "from nodes import ListNode
import one
class Solution:
    def f(self, head: ListNode) -> ListNode:
        return ListNode(head.val + one.N)";
    folder.write("leetcode_1.py", class);
    folder.call("bundle leetcode_1.py").exits(0).says("N = 1").never_says("nodes");
}

#[test]
fn watch_builds_the_library_again_when_that_changes() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("c/1", "", "4");
    sandbox.write("Cargo.toml", "[package]\nname = 'kit'\nedition = '2024'");
    sandbox.write("src/lib.rs", "pub const N: u8 = 55;");
    sandbox.write("a.rs", r#"fn main() { print!("{}", kit::N) }"#);
    let mut command = sandbox.command(JUDGE, &["test", "a.rs", "--cases", "c", "--watch"]);
    let log = std::fs::File::create(sandbox.0.join("log")).unwrap();
    let mut tool = command.stdout(log).stderr(std::process::Stdio::null()).spawn().unwrap();

    wait_until(|| sandbox.read("log").contains("1 failed\n"));
    sandbox.write("src/lib.rs", "pub const N: u8 = 4;");
    wait_until(|| sandbox.read("log").matches(" failed\n").count() == 2);
    tool.kill().and_then(|()| tool.wait()).unwrap();
    assert!(sandbox.read("log").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_whole_program_starts_from_the_users_template() {
    for (sandbox, solutions) in [(Sandbox::new(), "src/bin/"), (plain_folder(), "")] {
        sandbox.call("new template.py").exits(0).says("wrote template.py");
        sandbox.call("new template.py").exits(2).notes("exists already");
        sandbox.write("template.cc", b"// \xc4\xe3\r\n");
        sandbox.write("template.py", "print(4)");

        sandbox.call("new t.cpp").exits(0);
        sandbox.shell(&format!("cmp template.cc {solutions}t.cpp && rm {solutions}t.cpp"));
        sandbox.call("new leetcode_1.py").exits(0);
        assert!(sandbox.read(&format!("{solutions}leetcode_1.py")).contains("class Solution"));

        sandbox.case("testcases/template/1", "", "4");
        sandbox.call("new template_mine.py").exits(0);
        let tested = sandbox.call("test --problem template --json").exits(0);
        assert_eq!(tested.results("binary"), ["template_mine.py"]);
    }
}

#[test]
fn the_first_solution_of_a_fresh_package_lies_in_src_bin_and_builds() {
    let folder = plain_folder();
    folder.write("Cargo.toml", "[package]\nname = 'kit'\nedition = '2024'");
    folder.call("new a").exits(0).says("wrote src/bin/a.rs").says("test a`");
    folder.case("testcases/a/1", "1 4", "4");
    folder.call("test a").exits(1).says("not yet implemented");
}

#[test]
fn debug_output_loses_its_colours() {
    let sandbox = sandbox();
    sandbox.write("src/bin/four.c", c_main(r#"fputs("\e[1;31mn\e[0m = 4\e[m\e[2Jm", stderr);"#));
    sandbox.call("run four.c").exits(0).notes(r"n = 4\u{1b}[2Jm");
}

#[test]
fn a_capital_letter_names_a_problem_and_its_brute_too() {
    let folder = plain_folder();
    folder.case("testcases/a/sample", "1 1", "4");
    folder.write("A.c", c_printing("4"));
    folder.write("A_brute.c", c_printing("5"));
    folder.call("test A.c").exits(0);
    folder.call("stress a --gen echo").exits(1).says("expected `5`");
}

#[test]
fn helpers_start_in_their_problems_folder_and_give_no_verdict_until_filled_in() {
    let folder = plain_folder();
    folder.case("testcases/a/sample", "1", "4");
    folder.write("a.c", c_printing("4"));
    folder.call("new gen.py").exits(2).notes("--problem");
    folder.call("new gen.cpp --problem a").exits(2).notes("testcases/a/gen.cpp yourself");
    folder.call("new gen.py --problem a").exits(0).says("wrote testcases/a/gen.py");
    folder.call("stress a.c --rounds 3").exits(0);

    for helper in ["checker.py", "interactor.py"] {
        folder.call(&format!("new {helper} --problem a")).exits(0);
        folder.call("test a.c").exits(2).says("NJ ").says(helper);
    }
    folder.write("testcases/b/checker.c", "Mine.");
    folder.call("new checker.py --problem b").exits(2).notes("checker.c exists already");
    folder.call("new gen.py --problem c").exits(0).says("started a new problem");
}

#[test]
fn a_python_helpers_failed_assertion_is_a_wrong_answer() {
    let folder = plain_folder();
    folder.write("a.c", c_printing("4"));
    for helper in ["checker", "interactor"] {
        folder.case(&format!("{helper}/sample"), "1", "4");
        for (statement, status, text) in [
            ("assert 1 == 2, 'not two'", 1, "wrong answer: not two"),
            ("assert 1 == 2", 1, "line 1"),
            ("assert int('x')", 2, "ValueError"),
        ] {
            folder.write(&format!("{helper}/{helper}.py"), statement);
            folder.call(&format!("test a.c --cases {helper}")).exits(status).says(text);
        }
    }
}
