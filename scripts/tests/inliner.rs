//! A bundle holds the modules that the compiler would read, or is refused with what to do instead.

use crate::support::*;

#[test]
fn each_module_is_the_file_that_the_compiler_reads() {
    let sandbox = Sandbox::new();
    // A stored case must not be what catches a wrong module, so this one cannot tell them apart.
    sandbox.case("testcases/nested_mod/small", "5", "5");
    sandbox.judge(&["bundle", &fixture("solutions/nested_mod"), "-o", "alone.rs"]).exits(0);
    sandbox
        .shell("rustc --edition=2024 alone.rs && echo 1000000000 | ./alone")
        .says_only("1755647\n");

    let value = |number: u8| format!("pub const N: u8 = {number};");
    for (path, text) in [
        ("main.rs", r#"mod a; #[path = "x/y.rs"] mod b; #[path = "z"] mod c { pub mod n; }
            #[cfg(test)] mod absent;
            fn main() { println!("{:?}", [a::n::N, a::i::n::N, a::i::p::N, a::p::N, b::n::N, c::n::N]) }"#.into()),
        ("a.rs", r#"pub mod n; pub mod i { pub mod n; #[path = "q.rs"] pub mod p; } #[path = "q.rs"] pub mod p;"#.into()),
        ("x/y.rs", "pub mod n;".into()),
        ("a/n.rs", value(1)),
        ("a/i/n/mod.rs", value(2)),
        ("a/i/q.rs", value(3)),
        ("q.rs", value(4)),
        ("x/n.rs", value(5)),
        ("z/n.rs", value(6)),
        ("n.rs", value(0)),
        ("x/y/n.rs", value(0)),
        ("a/q.rs", value(0)),
    ] {
        sandbox.write(&format!("src/bin/paths/{path}"), text);
    }
    sandbox.case("testcases/paths/1", "", "[1, 2, 3, 4, 5, 6]");
    sandbox.judge(&["test", "paths"]).exits(0);
    sandbox.judge(&["bundle", "paths"]).exits(0);
}

#[test]
fn what_cannot_be_followed_is_refused_with_a_remedy() {
    let sandbox = Sandbox::with_own_target();
    sandbox.case("testcases/far/1", "", "7");
    sandbox.write("src/lib.rs", "pub const N: u8 = 7;");
    sandbox.write("seven.txt", "7");
    let absolute = format!("include_str!({:?})", sandbox.0.join("seven.txt"));
    for (value, cause) in [
        (r#"include!("../../seven.txt")"#, "line 1: `include!` reads a file"),
        (&absolute, "`include_str!` reads a file"),
        ("pushbox::N", "no `pushbox` library"),
    ] {
        sandbox.write("src/bin/far.rs", format!(r#"fn main() {{ println!("{{}}", {value}) }}"#));
        sandbox.judge(&["test", "far"]).exits(0);
        sandbox.judge(&["bundle", "far"]).exits(2).notes(cause).notes("#[path = ").says_only("");
    }
}
