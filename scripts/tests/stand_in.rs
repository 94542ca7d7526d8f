//! The bundle's stand-in for proconio, against the real crate.

use crate::support::*;

#[test]
fn the_stand_in_reads_as_proconio_does() {
    let sandbox = Sandbox::with_own_target();
    sandbox.write("src/bin/forms/main.rs", include_str!("fixtures/input_forms.rs"));
    sandbox.write(
        "src/bin/forms/sibling.rs",
        "pub fn read() -> u8 { proconio::input!(last: u8); last }",
    );
    let input = "3 -5\r\n\n2.5 wörd\n1 2 3\t4 5 6\n1 2 -7 8 3 1 9 0\n#. é\u{a0}2 10 20 0 hi x\n99999999999999999999 7";
    sandbox.shell("cargo build --quiet --release --bin forms");
    let real = sandbox.0.join("target/release/forms");
    let expected = solve(&real, input).exits(0).says("[(0, 1, [-7, 8]), (2, 0, [9, 0])]").stdout;
    sandbox.case("testcases/forms/all", input, &expected);

    sandbox.judge(&["bundle", "forms", "-o", "alone.rs"]).exits(0);
    sandbox.shell("rustc --edition=2024 alone.rs && rustc --edition=2015 alone.rs");
    for program in [real, sandbox.0.join("alone")] {
        solve(&program, input).exits(0).says_only(&expected);
        for bad in [&input[..20], &input.replace("-5", "five"), &input.replace("1 2 -7", "0 2 -7")]
        {
            solve(&program, bad).exits(101);
        }
    }
}

#[test]
fn what_the_stand_in_lacks_is_named() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/beyond/1", "1", "");
    for (program, feature) in [
        ("fn main() { let _ = proconio::read_value!(u8); }", "lacks `read_value`"),
        ("use proconio::*; fn main() { input!(from source, _a: u8); }", "lacks `input!`'s `from`"),
        ("use proconio::input; fn main() { input!(_a: with reader); }", "lacks `input!`'s `with`"),
    ] {
        sandbox.write("src/bin/beyond.rs", program);
        sandbox.judge(&["bundle", "beyond"]).exits(2).says_only("").notes(feature);
    }
}

#[test]
fn bundles_read_ahead_as_their_sources_do() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/mixed_stdin/1", "2\nabc\n", "2");
    let once = r#"use proconio::{input_once, marker::Isize1};
        fn main() { input_once! { a: Isize1 } input_once! { b: [Isize1; 2] } println!("{a} {b:?}") }"#;
    sandbox.write("src/bin/once.rs", once);
    sandbox.write("src/bin/once_b.rs", once.replace("input_once", "input_interactive"));
    sandbox.case("testcases/once/1", "0\n1 2\n", "-1 [0, 1]");
    for name in [sandbox.adopt("mixed_stdin"), "once", "once_b"] {
        sandbox.judge(&["test", name]).exits(0);
        sandbox.judge(&["bundle", name]).exits(0);
    }
}

#[test]
fn fastout_names_its_feature_and_stays_buffered_in_a_bundle() {
    let sandbox = Sandbox::new();
    // `direct` prints at once, and so ahead of all that waits in the buffer.
    sandbox.case("testcases/fast/1", "3", "direct 3 and more");
    let body = r#"fn main() { input! { n: u8 } println!("{n}"); print!("and"); println!(); direct(); println!("more") }
        fn direct() { println!("direct") }"#;
    for start in [
        "use proconio::{fastout, input};\n#[fastout]",
        "use proconio::input;\n#[proconio::fastout]",
    ] {
        sandbox.write("src/bin/fast.rs", format!("{start}\n{body}"));
        sandbox
            .judge(&["test", "fast"])
            .exits(2)
            .says(r#"proconio = { version = "0.6", features = ["derive"] }"#);
        sandbox.judge(&["bundle", "fast"]).exits(0).says("BufWriter");
    }
}
