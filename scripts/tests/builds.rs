//! Builds are never stale, and a program does not notice that a copy of it runs in another folder.

use crate::support::*;

/// A C program that prints the macro `N`, which something else must define.
const PRINT_N: &str = r#"
#include <stdio.h>
int main(void) {
    printf("%d", N);
}
"#;
const TEST_A_C: &str = "test a.c --cases c";

/// Makes a workspace whose folder `c` holds one case, which expects a 4.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "4");
    sandbox
}

/// Writes a shell script that can be run, and returns its full path.
fn write_script(sandbox: &Sandbox, path: &str, body: &str) -> String {
    sandbox.write_script(path, &format!("#!/bin/sh\n{body}\n"));
    sandbox.0.join(path).display().to_string()
}

#[test]
fn a_header_on_the_search_path_is_watched_and_so_is_the_path() {
    let sandbox = sandbox();
    sandbox.write("a.c", format!("#include <n.h>\n{PRINT_N}"));
    sandbox.write("one/n.h", "#define N 4");
    sandbox.write("two/n.h", "#define N 5");
    sandbox.call_with("C_INCLUDE_PATH", "one", TEST_A_C).exits(0);
    sandbox.call_with("C_INCLUDE_PATH", "two", TEST_A_C).exits(1).says("found `5`");

    sandbox.write("two/n.h", "#define N 4");
    sandbox.call_with("C_INCLUDE_PATH", "two", TEST_A_C).exits(0);
}

#[test]
fn an_optional_header_that_comes_or_goes_builds_again() {
    let sandbox = sandbox();
    // The header is never read, so the compiler need not list it.
    let choice = r#"
        #if __has_include("flag.h")
        #define N 5
        #else
        #define N 4
        #endif
    "#;
    sandbox.write("lib/n.h", choice);
    sandbox.write("a.c", format!("#include \"lib/n.h\"\n{PRINT_N}"));
    sandbox.call(TEST_A_C).exits(0);

    sandbox.write("lib/flag.h", "");
    sandbox.call(TEST_A_C).exits(1).says("found `5`");
    sandbox.shell("rm lib/flag.h");
    sandbox.call(TEST_A_C).exits(0);
}

#[test]
fn a_header_that_shadows_another_builds_again() {
    let sandbox = sandbox();
    sandbox.write("a.c", format!("#include \"n.h\"\n{PRINT_N}"));
    // Each of these comes earlier on the search path than the one before it.
    for (header, number, status) in [("last/n.h", 4, 0), ("first/n.h", 5, 1), ("n.h", 4, 0)] {
        sandbox.write(header, format!("#define N {number}"));
        sandbox.call_with("CPATH", "first:last", TEST_A_C).exits(status);
    }
}

#[test]
fn an_unrelated_file_does_not_build_again() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_N);
    let compiler = write_script(&sandbox, "mycc", r#"echo "$*" >> log; exec cc -DN=4 "$@""#);
    sandbox.call_with("CC", &compiler, TEST_A_C).exits(0);

    sandbox.write("other.h", "");
    sandbox.call_with("CC", &compiler, TEST_A_C).exits(0);
    assert_eq!(sandbox.read("log").matches(" -o ").count(), 1);
}

#[test]
fn another_compiler_under_the_same_name_builds_again() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_N);
    for (number, status) in [(4, 0), (5, 1)] {
        let compiler = write_script(&sandbox, "mycc", &format!("exec cc -DN={number} \"$@\""));
        sandbox.call_with("CC", &compiler, TEST_A_C).exits(status);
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
fn a_release_profile_with_lto_still_gives_libraries_that_link() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("c/1", "", "4");
    let profile = "[profile.release]\ncodegen-units = 1\nlto = true";
    sandbox
        .write("Cargo.toml", format!("[package]\nname = 'pushbox'\nedition = '2024'\n{profile}"));
    sandbox.write("src/lib.rs", "#[inline(never)] pub fn four() -> u8 { 4 }");
    sandbox.write("a.rs", "fn main() { print!(\"{}\", pushbox::four()) }");
    sandbox.call("test a.rs --cases c").exits(0);
}

#[test]
fn a_compiler_that_outlives_the_tool_spoils_no_later_build() {
    let sandbox = sandbox();
    // The first build kills the tool, waits for the second, and only then writes its product.
    let script = r#"
        case "$*" in *solution*)
            if mkdir once 2> /dev/null; then
                kill -9 $PPID
                exec > /dev/null 2>&1
                while [ ! -e go ]; do sleep 0.02; done
                cc -DN=4 "$@"
                touch done
                exit
            fi;;
        esac
        exec cc -DN=5 "$@"
    "#;
    let compiler = write_script(&sandbox, "mycc", script);
    sandbox.write("a.c", PRINT_N);
    assert_eq!(sandbox.call_with("CC", &compiler, TEST_A_C).status, None);
    sandbox.call_with("CC", &compiler, TEST_A_C).exits(1).says("found `5`");

    sandbox.write("go", "");
    wait_until(|| sandbox.has("done"));
    sandbox.call_with("CC", &compiler, TEST_A_C).exits(1).says("found `5`");
}

#[test]
fn a_full_disk_is_no_fault_of_the_solution() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_N);
    let script = "
        [ $1 = --version ] && exit
        echo 'error: No space left on device' >&2
        exit 1
    ";
    let compiler = write_script(&sandbox, "mycc", script);
    let ran = sandbox.call_with("CC", &compiler, "test a.c --cases c --json").exits(2);
    assert_eq!(ran.results("verdict"), ["NJ"]);
}

#[test]
fn each_run_has_an_empty_folder_of_its_own() {
    let sandbox = sandbox();
    for number in 2..8 {
        sandbox.case(&format!("c/{number}"), "", "4");
    }
    sandbox.write("notes.txt", "mine");
    // The header has the name that the tool's copy of `a.c` might have had.
    let header = r#"
        #include <stdio.h>
        int four_if_new(const char *name) {
            if (fopen(name, "r")) return 0;
            return fopen(name, "w") ? 4 : 0;
        }
        #define N four_if_new("notes.txt")
    "#;
    sandbox.write("solution.c", header);
    sandbox.write("a.c", format!("#include \"solution.c\"\n{PRINT_N}"));

    sandbox.call(TEST_A_C).exits(0);
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

#[test]
fn python_finds_the_modules_and_files_beside_it() {
    let sandbox = sandbox();
    sandbox.write("library/one.py", "N = 1");
    sandbox.write("mine/start.py", "N = 1");
    sandbox.write("mine/two.txt", "2");
    let program = "
import one, start
two = int(open(__file__.replace('a.py', 'two.txt')).read())
print(one.N + start.N + two)
";
    sandbox.write("mine/a.py", program);
    sandbox.call_with("PYTHONPATH", "library", "test mine/a.py --cases c").exits(0);
}

#[test]
fn a_python_class_gets_the_standard_module_and_not_its_neighbour_of_that_name() {
    let sandbox = Sandbox::new();
    sandbox.case("calls/1", "6", "4");
    sandbox.write("mine/string.py", "raise SystemExit('an exercise')");
    let class = "
class Solution:
    def f(self, n):
        return len(string.digits) - n
";
    sandbox.write("mine/a.py", class);
    sandbox.call("test mine/a.py --cases calls").exits(0);
}

#[test]
fn a_python3_that_does_not_run_is_passed_over() {
    let sandbox = sandbox();
    sandbox.write("a.py", "print(4)");
    let real = sandbox.shell("python3 -c 'import sys; print(sys.executable)'").stdout;
    write_script(&sandbox, "bin/python3", "exit 49");
    write_script(&sandbox, "bin/py", &format!("exec {} \"$@\"", real.trim()));
    sandbox.call_with("PATH", sandbox.0.join("bin"), "test a.py --cases c").exits(0);
}

#[test]
fn marks_and_utf16_leave_an_input_and_other_bytes_stay() {
    let sandbox = Sandbox::new();
    let hex_dump = r#"
        #include <stdio.h>
        int main(void) {
            for (int c; (c = getchar()) != EOF;) printf("%02x", c);
        }
    "#;
    sandbox.write("a.c", hex_dump);
    sandbox.case("c/marked", "\u{feff}1\r\n", "310d0a");
    sandbox.case("c/wide", utf16("\u{feff}1", u16::to_be_bytes), "31");
    sandbox.case("c/other", b"\xc4\xe3\x1a\0", "c4e31a00");
    sandbox.call(TEST_A_C).exits(0).says("3 passed");
}

/// Judges a C++ program with the compiler `mycxx`, a user's flags, and a cache of the sandbox's own.
fn test_cpp(sandbox: &Sandbox, program: &str) -> Ran {
    sandbox.write("a.cpp", program);
    let mut command = sandbox.command(JUDGE, &["test", "a.cpp", "--cases", "c"]);
    command.env("CXX", sandbox.0.join("mycxx")).env("XDG_CACHE_HOME", sandbox.0.join("cache"));
    run(command.env("CXXFLAGS", "-DLOCAL -I lib -lm"), "")
}

const PRINT_4: &str = r#"int main() { std::printf("4"); }"#;
const PRINT_5: &str = r#"int main() { std::printf("5"); }"#;

/// Makes a workspace with the compiler `mycxx`, which keeps a log.
fn with_logging_compiler() -> Sandbox {
    let sandbox = sandbox();
    // A tiny header stands in for the real one, which takes seconds.
    sandbox.write("include/bits/stdc++.h", "#include <cstdio>");
    let script = r#"
        here=$(dirname "$0")
        echo "$*" >> "$here/log"
        exec c++ -isystem "$here/include" "$@"
    "#;
    write_script(&sandbox, "mycxx", script);
    sandbox
}

/// Judges a right program below the lines `above`, and waits for its precompiled header.
fn precompile(sandbox: &Sandbox, above: &str) {
    test_cpp(sandbox, &format!("{above}{PRINT_4}")).exits(0);
    wait_until(|| sandbox.shell("find cache -name stamp").stdout.contains("stamp"));
}

fn has_used_precompiled_header(sandbox: &Sandbox) -> bool {
    sandbox.read("log").lines().rfind(|line| line.contains("-copy")).unwrap().contains(" -include ")
}

#[test]
fn precompiled_headers_come_later_and_change_no_verdict() {
    const INCLUDE: &str = "#include <bits/stdc++.h>\n";

    let sandbox = with_logging_compiler();
    precompile(&sandbox, INCLUDE);
    test_cpp(&sandbox, &format!("{INCLUDE}{PRINT_5}")).exits(1).says("found `5`");
    assert!(has_used_precompiled_header(&sandbox));

    // It serves neither a file that lacks the `#include`, nor one whose header has changed.
    test_cpp(&sandbox, PRINT_4).exits(2).says("CE ");
    sandbox.write("include/bits/stdc++.h", "");
    test_cpp(&sandbox, &format!("{INCLUDE}{PRINT_5}")).exits(2).says("CE ");
}

#[test]
fn a_template_keeps_the_precompiled_header_unless_it_changes_the_library() {
    const TEMPLATE: &str = "#pragma GCC optimize(2)\n#include \"bits/stdc++.h\"\n";

    let sandbox = with_logging_compiler();
    precompile(&sandbox, TEMPLATE);
    test_cpp(&sandbox, &format!("{TEMPLATE}{PRINT_5}")).exits(1);
    assert!(has_used_precompiled_header(&sandbox));

    test_cpp(&sandbox, &format!("#define _GLIBCXX_DEBUG\n{TEMPLATE}{PRINT_4}")).exits(0);
    assert!(!has_used_precompiled_header(&sandbox));
    sandbox.write("bits/stdc++.h", "#include <cstdio>");
    test_cpp(&sandbox, &format!("{TEMPLATE}{PRINT_4}")).exits(0);
    assert!(!has_used_precompiled_header(&sandbox));
}

#[test]
fn a_python_generator_prints_the_same_as_when_started_alone() {
    let sandbox = Sandbox::new();
    // It leaves traces in a module and in its folder, and crashes at the largest size.
    let generator = "
import os, random, sys
seed, size = sys.argv[1:]
random.seed(seed)
seen = sys.__dict__.setdefault('seen', os.listdir())
seen.append(os.mkdir('litter'))
print(seed, size, len(seen), random.random(), end='')
if size == '100':
    1 / 0
";
    sandbox.write("gen.py", generator);
    sandbox.write("a.c", "int main(void) { return 0; }");

    let mut stress = sandbox.command(JUDGE, &["stress", "a.c", "--against", "a.c"]);
    stress.args(["--gen", "gen.py", "--rounds", "12"]);
    stress.args(["--command", "cat >> inputs; echo >> inputs"]);
    run(&mut stress, "").exits(2).notes(" 100` ended with").notes("ZeroDivisionError");

    let inputs = sandbox.read("inputs");
    assert_eq!(inputs.lines().count(), 11);
    for input in inputs.lines().skip(8) {
        let fields: Vec<_> = input.split(' ').collect();
        let seed = fields[0];
        let size = fields[1];
        let alone = format!("mkdir {seed} && cd {seed} && python3 ../gen.py {seed} {size}");
        sandbox.shell(&alone).says_only(input);
    }
}

#[test]
fn a_cached_build_that_is_damaged_or_missing_is_made_again() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("c/1", "", "4");
    sandbox.write("a.c", format!("#define N 4{PRINT_N}"));
    sandbox.call(TEST_A_C).exits(0);
    for damage in ["rm $0", "chmod -x $0", "echo > $0", "echo junk 1<> $0"] {
        sandbox.shell(&format!("sh -c '{damage}' target/solutions/*/*/solution"));
        sandbox.call(TEST_A_C).exits(0);
    }
}

#[test]
fn a_program_is_not_started_through_a_hard_link() {
    let sandbox = sandbox();
    let print_four_if_alone = r#"#include <stdio.h>
        #include <sys/stat.h>
        int main(int argc, char **argv) {
            struct stat own;
            if (stat(argv[0], &own) == 0 && own.st_nlink == 1) puts("4");
        }"#;
    sandbox.write("a.c", print_four_if_alone);
    sandbox.call(TEST_A_C).exits(0);
}

#[test]
fn the_linker_is_asked_for_a_deep_stack_on_windows_and_macos() {
    let sandbox = sandbox();
    for (variable, file, target, option) in [
        ("CC", "a.c", "x86_64-w64-windows-gnu", "-Wl,--stack=268435456"),
        ("CC", "a.c", "arm64-apple-darwin24", "-Wl,-stack_size,0x10000000"),
        ("RUSTC", "a.rs", "x86_64-pc-windows-msvc", "-Clink-arg=/STACK:268435456"),
        ("RUSTC", "a.rs", "aarch64-apple-darwin", "-Clink-arg=-Wl,-stack_size,0x10000000"),
    ] {
        // This compiler tells its target, and refuses each build with the arguments that it got.
        let body =
            format!("[ $# = 1 ] && echo 'Target: {target}' && exit; echo \"$@\" >&2; exit 1");
        let compiler = write_script(&sandbox, "compiler", &body);
        sandbox.write(file, "");
        sandbox
            .call_with(variable, compiler, &format!("test {file} --cases c"))
            .exits(2)
            .says(option);
    }
}

#[test]
fn old_c_builds_with_a_compiler_that_makes_errors_of_its_habits() {
    let sandbox = sandbox();
    let strict = "exec cc -Werror=implicit-int -Werror=implicit-function-declaration \"$@\"";
    let compiler = write_script(&sandbox, "strict", strict);
    sandbox.write("a.c", "main() { for (int n = 4; n < 5; n++) printf(\"%d\", n); }");
    sandbox.call_with("CC", compiler, TEST_A_C).exits(0);

    let like_gcc_14 = r#"case "$*" in *--version | *-fpermissive*) exec cc "$@";; esac
        echo "a.c:1:1: error: 'return' with no value [-Wreturn-mismatch]" >&2; exit 1"#;
    let compiler = write_script(&sandbox, "stricter", like_gcc_14);
    sandbox.call_with("CC", compiler, TEST_A_C).exits(0).notes("built as lenient C");
}
