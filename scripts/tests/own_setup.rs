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
