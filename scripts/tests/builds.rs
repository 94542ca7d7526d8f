//! Builds are never stale, and neither the copy that is built nor the folder of a run shows through.

use crate::support::*;

const PRINT_N: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }";

/// The cases `c` expect a 4.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "4");
    sandbox
}

fn write_script(sandbox: &Sandbox, path: &str, body: &str) -> String {
    sandbox.write(path, format!("#!/bin/sh\n{body}\n"));
    sandbox.shell(&format!("chmod +x {path}"));
    sandbox.0.join(path).display().to_string()
}

#[test]
fn a_header_on_the_search_path_is_watched_and_so_is_the_path() {
    let sandbox = sandbox();
    sandbox.write("a.c", format!("#include <n.h>\n{PRINT_N}"));
    let test = |folder| sandbox.call_with("C_INCLUDE_PATH", folder, "test a.c --cases c");
    sandbox.write("one/n.h", "#define N 4");
    sandbox.write("two/n.h", "#define N 5");
    test("one").exits(0);
    test("two").exits(1);
    sandbox.write("two/n.h", "#define N 4");
    test("two").exits(0);
}

#[test]
fn another_compiler_under_the_same_name_builds_again() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_N);
    for (number, status) in [(4, 0), (5, 1)] {
        let compiler = write_script(&sandbox, "mycc", &format!("exec cc -DN={number} \"$@\""));
        sandbox.call_with("CC", &compiler, "test a.c --cases c").exits(status);
    }
}

#[test]
fn a_changed_library_builds_again() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("c/1", "", "4");
    sandbox.write("Cargo.toml", "[package]\nname = 'pushbox'\nedition = '2024'");
    sandbox.write("a.rs", "fn main() { print!(\"{}\", pushbox::N) }");
    for (number, status) in [(4, 0), (5, 1)] {
        sandbox.write("src/lib.rs", format!("pub const N: u8 = {number};"));
        sandbox.call("test a.rs --cases c").exits(status);
    }
}

#[test]
fn a_compiler_that_outlives_the_tool_spoils_no_later_build() {
    let sandbox = sandbox();
    // The first build kills the tool, waits for the second, and only then writes its product.
    let body = r#"case "$*" in *solution*) if mkdir once 2> /dev/null; then
            kill -9 $PPID; exec > /dev/null 2>&1; while [ ! -e go ]; do sleep 0.02; done
            cc -DN=4 "$@"; touch done; exit
        fi;; esac
        exec cc -DN=5 "$@""#;
    let compiler = write_script(&sandbox, "mycc", body);
    sandbox.write("a.c", PRINT_N);
    let test = || sandbox.call_with("CC", &compiler, "test a.c --cases c");
    assert_eq!(test().status, None);
    test().exits(1);
    sandbox.write("go", "");
    wait_until(|| sandbox.has("done"));
    test().exits(1);
}

#[test]
fn a_full_disk_is_no_fault_of_the_solution() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_N);
    let compiler = write_script(
        &sandbox,
        "mycc",
        "[ $1 = --version ] || { echo 'error: No space left on device' >&2; exit 1; }",
    );
    assert_eq!(
        sandbox.call_with("CC", &compiler, "test a.c --cases c --json").exits(2).fields("verdict"),
        ["NJ"]
    );
}

#[test]
fn each_run_has_an_empty_folder_of_its_own() {
    let sandbox = sandbox();
    (2..8).for_each(|number| sandbox.case(&format!("c/{number}"), "", "4"));
    sandbox.write("notes.txt", "mine");
    sandbox.write(
        "solution.c",
        "#define N (fopen(\"notes.txt\", \"r\") || !fopen(\"notes.txt\", \"w\") ? 0 : 4)",
    );
    sandbox.write("a.c", format!("#include \"solution.c\"\n{PRINT_N}"));
    sandbox.call("test a.c --cases c").exits(0);
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

#[test]
fn python_runs_as_where_it_lies() {
    let sandbox = sandbox();
    sandbox.write("library/one.py", "N = 1");
    sandbox.write("mine/start.py", "N = 1");
    sandbox.write("mine/two.txt", "2");
    sandbox.write(
        "mine/a.py",
        "import one, start\nprint(one.N + start.N + int(open(__file__[:-4] + 'two.txt').read()))",
    );
    sandbox.write("mine/string.py", "raise SystemExit('an exercise')");
    sandbox.write("mine/b.py", "class Solution:\n def f(self, n): return len(string.digits) - n");
    sandbox.case("calls/1", "6", "4");
    if can_run("a.py") {
        sandbox.call_with("PYTHONPATH", "library", "test mine/a.py --cases c").exits(0);
        let real = sandbox.shell("python3 -c 'import sys; print(sys.executable)'").stdout;
        write_script(&sandbox, "bin/python3", "exit 49");
        write_script(&sandbox, "bin/py", &format!("exec {} \"$@\"", real.trim()));
        sandbox.call_with("PATH", sandbox.0.join("bin"), "test mine/b.py --cases calls").exits(0);
    }
}

#[test]
fn marks_and_utf16_leave_an_input_and_other_bytes_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) printf(\"%02x\", c); }");
    sandbox.case("c/marked", "\u{feff}1\r\n", "310d0a");
    sandbox.case("c/wide", utf16("\u{feff}1", u16::to_be_bytes), "31");
    sandbox.case("c/other", b"\xc4\xe3\x1a\0", "c4e31a00");
    sandbox.call("test a.c --cases c").exits(0).says("3 passed");
}

#[test]
fn precompiled_headers_come_later_and_change_no_verdict() {
    let sandbox = sandbox();
    let log = sandbox.0.join("log");
    // Tiny headers in place of the real ones, which take seconds.
    sandbox.write("include/bits/stdc++.h", "#include <cstdio>");
    let body = format!(
        "echo \"$*\" >> '{}'; exec c++ -isystem '{}/include' \"$@\"",
        log.display(),
        sandbox.0.display()
    );
    let compiler = write_script(&sandbox, "mycxx", &body);
    let test = |text: &str| {
        sandbox.write("a.cpp", text);
        let mut command = sandbox.command(JUDGE, &["test", "a.cpp", "--cases", "c"]);
        run(command.env("CXX", &compiler).env("XDG_CACHE_HOME", sandbox.0.join("cache")), "")
    };
    let program =
        |number| format!("#include <bits/stdc++.h>\nint main() {{ std::printf(\"{number}\"); }}");
    test(&program(4)).exits(0);
    wait_until(|| sandbox.shell("find cache -name stamp").stdout.contains("stamp"));
    test(&program(5)).exits(1);
    assert!(sandbox.read("log").lines().last().unwrap().contains(" -include "));
    test("int main() { std::printf(\"4\"); }").exits(2).says("CE ");
    sandbox.write("include/bits/stdc++.h", "");
    test(&program(5)).exits(2).says("CE ");
}

#[test]
fn a_python_generator_prints_the_same_as_when_started_alone() {
    let sandbox = Sandbox::new();
    let generator = "import os, random, sys\nrandom.seed(sys.argv[1])\nseen = sys.__dict__.setdefault('seen', os.listdir())\n\
                     seen.append(os.mkdir('litter'))\nprint(*sys.argv[1:], len(seen), random.random(), end='')\nsys.argv[2] == '100' and 1 / 0";
    sandbox.write("gen.py", generator);
    sandbox.write("a.c", "int main(void) { return 0; }");
    if can_run("gen.py") {
        let arguments = [
            "stress",
            "a.c",
            "--command",
            "cat >> inputs; echo >> inputs",
            "--gen",
            "gen.py",
            "--against",
            "a.c",
            "--rounds",
            "12",
        ];
        sandbox.judge(&arguments).exits(2).notes(" 100` ended with").notes("ZeroDivisionError");
        let inputs = sandbox.read("inputs");
        assert_eq!(inputs.lines().count(), 11);
        for line in inputs.lines().skip(8) {
            let call: Vec<_> = line.split(' ').take(2).collect();
            sandbox
                .shell(&format!(
                    "mkdir {0} && cd {0} && python3 ../gen.py {0} {1}",
                    call[0], call[1]
                ))
                .says_only(line);
        }
    }
}
