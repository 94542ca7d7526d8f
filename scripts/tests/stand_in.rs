//! These tests compare the bundle's stand-in for proconio with the real crate.

use crate::support::*;

#[test]
fn the_stand_in_reads_as_proconio_does() {
    let sibling = "
        pub fn read() -> u8 {
            proconio::input!(last: u8);
            last
        }";
    let input = "3 -5\r\n\n2.5 wörd\n1 2 3\t4 5 6\n1 2 -7 8 3 1 9 0\n\
                 #. é\u{a0}2 10 20 0 hi x\n99999999999999999999 7";
    let sandbox = Sandbox::with_own_target();
    sandbox.write("src/bin/forms/main.rs", include_str!("fixtures/input_forms.rs"));
    sandbox.write("src/bin/forms/sibling.rs", sibling);

    sandbox.shell("cargo build --quiet --release --bin forms");
    let real = sandbox.0.join("target/release/forms");
    let expected = solve(&real, input).exits(0).says("[(0, 1, [-7, 8]), (2, 0, [9, 0])]").stdout;
    sandbox.case("testcases/forms/all", input, &expected);

    sandbox.judge(&["bundle", "forms", "-o", "alone.rs"]).exits(0);
    sandbox.shell("rustc --edition=2024 alone.rs && rustc --edition=2015 alone.rs");

    let cut_short = &input[..20];
    let not_a_number = input.replace("-5", "five");
    let zero_as_usize1 = input.replace("1 2 -7", "0 2 -7");
    for program in [real, sandbox.0.join("alone")] {
        solve(&program, input).exits(0).says_only(&expected);
        for bad_input in [cut_short, &not_a_number, &zero_as_usize1] {
            solve(&program, bad_input).exits(101);
        }
    }
}

#[test]
fn a_macro_that_the_stand_in_lacks_is_named() {
    let program = "
        fn main() {
            let _ = proconio::read_value!(u8);
        }";
    bundle_is_refused(program, "lacks `read_value`");
}

#[test]
fn reading_from_another_source_is_named_as_lacking() {
    let program = "
        use proconio::*;
        fn main() {
            input!(from source, _a: u8);
        }";
    bundle_is_refused(program, "lacks `input!`'s `from`");
}

#[test]
fn reading_with_a_reader_is_named_as_lacking() {
    let program = "
        use proconio::input;
        fn main() {
            input!(_a: with reader);
        }";
    bundle_is_refused(program, "lacks `input!`'s `with`");
}

fn bundle_is_refused(program: &str, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/beyond/1", "1", "");
    sandbox.write("src/bin/beyond.rs", program);
    sandbox.judge(&["bundle", "beyond"]).exits(2).says_only("").notes(cause);
}

#[test]
fn a_bundle_reads_ahead_as_its_source_does() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/mixed_stdin/1", "2\nabc\n", "2");
    let name = sandbox.adopt("mixed_stdin");

    sandbox.judge(&["test", name]).exits(0);
    sandbox.judge(&["bundle", name]).exits(0);
}

#[test]
fn input_once_can_be_called_twice() {
    reads_twice_with("input_once");
}

#[test]
fn input_interactive_can_be_called_twice() {
    reads_twice_with("input_interactive");
}

/// Checks that a program which calls this macro twice passes with the real crate and as a bundle.
fn reads_twice_with(macro_name: &str) {
    let program = r#"
        use proconio::{MACRO, marker::Isize1};
        fn main() {
            MACRO! { a: Isize1 }
            MACRO! { b: [Isize1; 2] }
            println!("{a} {b:?}");
        }"#;
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/twice.rs", program.replace("MACRO", macro_name));
    sandbox.case("testcases/twice/1", "0\n1 2\n", "-1 [0, 1]");

    sandbox.judge(&["test", "twice"]).exits(0);
    sandbox.judge(&["bundle", "twice"]).exits(0);
}

#[test]
fn an_imported_fastout_names_its_feature_and_stays_buffered_in_a_bundle() {
    check_fastout("use proconio::{fastout, input};\n#[fastout]");
}

#[test]
fn a_qualified_fastout_names_its_feature_and_stays_buffered_in_a_bundle() {
    check_fastout("use proconio::input;\n#[proconio::fastout]");
}

/// Checks a program that has `header` above its `main`. `test` must name the feature that the real
/// crate needs, and the bundle must buffer what `main` prints.
fn check_fastout(header: &str) {
    let functions = r#"
        fn main() {
            input! { n: u8 }
            println!("{n}");
            print!("and");
            println!();
            direct();
            println!("more")
        }

        fn direct() {
            println!("direct")
        }"#;
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/fast.rs", format!("{header}{functions}"));
    // `direct` prints at once, and so ahead of all that waits in the buffer.
    sandbox.case("testcases/fast/1", "3", "direct 3 and more");

    let feature = r#"proconio = { version = "0.6", features = ["derive"] }"#;
    sandbox.judge(&["test", "fast"]).exits(2).says(feature);
    sandbox.judge(&["bundle", "fast"]).exits(0).says("BufWriter");
}
