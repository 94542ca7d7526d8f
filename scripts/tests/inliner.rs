//! A bundle holds the modules that the compiler would read, or is refused with what to do instead.

use crate::support::*;

#[test]
fn a_nested_module_is_not_mistaken_for_another_of_its_name() {
    let sandbox = Sandbox::new();
    // A stored case must not be what catches a wrong module, so this one cannot tell them apart.
    sandbox.case("testcases/nested_mod/small", "5", "5");
    sandbox.judge(&["bundle", &fixture("solutions/nested_mod"), "-o", "alone.rs"]).exits(0);

    sandbox
        .shell("rustc --edition=2024 alone.rs && echo 1000000000 | ./alone")
        .says_only("1755647\n");
}

#[test]
fn each_module_is_the_file_that_the_compiler_reads() {
    let main = r#"
        mod a;
        #[path = "x/y.rs"]
        mod b;
        #[path = "z"]
        mod c {
            pub mod n;
        }
        #[cfg(test)]
        mod absent;

        fn main() {
            println!("{:?}", [a::n::N, a::i::n::N, a::i::p::N, a::p::N, b::n::N, c::n::N]);
        }"#;
    let module_a = r#"
        pub mod n;
        pub mod i {
            pub mod n;
            #[path = "q.rs"]
            pub mod p;
        }
        #[path = "q.rs"]
        pub mod p;"#;
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/paths/main.rs", main);
    sandbox.write("src/bin/paths/a.rs", module_a);
    sandbox.write("src/bin/paths/x/y.rs", "pub mod n;");

    // The files with 0 are those that a wrong rule would find.
    for (path, number) in [
        ("a/n.rs", 1),
        ("a/i/n/mod.rs", 2),
        ("a/i/q.rs", 3),
        ("q.rs", 4),
        ("x/n.rs", 5),
        ("z/n.rs", 6),
        ("n.rs", 0),
        ("x/y/n.rs", 0),
        ("a/q.rs", 0),
    ] {
        sandbox.write(&format!("src/bin/paths/{path}"), format!("pub const N: u8 = {number};"));
    }
    sandbox.case("testcases/paths/1", "", "[1, 2, 3, 4, 5, 6]");

    sandbox.judge(&["test", "paths"]).exits(0);
    sandbox.judge(&["bundle", "paths"]).exits(0);
}

#[test]
fn a_file_included_by_a_relative_path_can_be_tested_but_not_bundled() {
    let sandbox = Sandbox::new();
    sandbox.write("seven.txt", "7");
    passes_but_is_refused(
        &sandbox,
        r#"include!("../../seven.txt")"#,
        "line 2: `include!` reads a file",
    );
}

#[test]
fn a_file_included_by_an_absolute_path_can_be_tested_but_not_bundled() {
    let sandbox = Sandbox::new();
    sandbox.write("seven.txt", "7");
    let seven = format!("include_str!({:?})", sandbox.0.join("seven.txt"));
    passes_but_is_refused(&sandbox, &seven, "`include_str!` reads a file");
}

/// Checks that a program which prints the expression `seven` passes `test`, and that `bundle`
/// refuses it with `cause` and a remedy.
fn passes_but_is_refused(sandbox: &Sandbox, seven: &str, cause: &str) {
    let program = format!(
        r#"fn main() {{
            println!("{{}}", {seven});
        }}"#
    );
    sandbox.write("src/bin/far.rs", program);
    sandbox.case("testcases/far/1", "", "7");

    sandbox.judge(&["test", "far"]).exits(0);
    sandbox.judge(&["bundle", "far"]).exits(2).notes(cause).notes("#[path = ").says_only("");
}
