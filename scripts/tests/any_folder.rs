//! Outside a workspace, the current folder serves as one.

use crate::support::*;

const PAGE: &str = "Sample Input\n2\nSample Output\n4\n";

/// Returns a C program that reads `n` and prints the expression.
fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n = 0; return scanf(\"%d\", &n) < 1 || \
         printf(\"%d\\n\", {expression}) < 0; }}\n"
    )
}

#[test]
fn a_problem_goes_from_its_page_to_a_bundle_and_leaves_nothing_else() {
    let folder = plain_folder();
    folder.write("about.c", "This is no program.");
    folder.call("new a.c").exits(0).says("wrote a.c\n").says("test a.c`");
    folder.add(&["a"], PAGE).exits(0).says("saved testcases/a/sample_1.in");
    folder.write("a.c", printing("2 * n"));
    folder.write("a_square.c", printing("n * n"));

    folder.call("test").exits(0).says("2 passed");
    folder.call("test about.c").exits(2).notes("cannot tell which problem about");
    folder.call("bundle a.c").exits(0).says("2 * n");
    folder.call("bundle a.c -o a_square.c").exits(2).notes("write somewhere else");
    assert_eq!(file_names(&folder.0), ["a.c", "a_square.c", "about.c", "testcases"]);
}

#[test]
fn stress_finds_the_brute_beside_the_solution() {
    let folder = plain_folder();
    folder.write("a.c", printing("n * n"));
    folder.write("a_brute.c", printing("2 * n"));
    folder.write("gen.c", "#include <stdio.h>\nint main(void) { return puts(\"3\") < 0; }\n");
    folder.call("stress a.c --gen gen.c --rounds 1").exits(1).says("not saved");

    folder.add(&["a"], "2\n").exits(0).says("expecting 4");
    folder.call("stress a.c --gen gen.c --rounds 1").exits(1).says("WA a.c");
    assert_eq!(folder.read("testcases/a/stress_1.out"), "6\n");
}

#[test]
fn add_starts_a_problem_however_near_its_name_is_to_another() {
    let folder = plain_folder();
    folder.add(&["sums"], "").exits(2).notes("the input is empty");
    folder.add(&["../sums"], PAGE).exits(2).notes("cannot be a name");
    assert!(!folder.has("testcases"));

    for (first, second, remark) in [
        ("abc301_a", "abc302_a", "the nearest other problem is abc301_a"),
        ("hdu_1121", "hdu_1136", "the nearest other problem is hdu_1121"),
        ("d", "d2", "no longer for d"),
    ] {
        folder.add(&[first], PAGE).exits(0);
        folder.add(&[second], PAGE).exits(0).says("started a new problem").notes(remark);
        assert_eq!(folder.read(&format!("testcases/{second}/sample_1.out")), "4\n");
    }
}

#[test]
fn a_new_rust_solution_needs_no_package() {
    let folder = plain_folder();
    folder.call("new hdu_1254").exits(0).says("test hdu_1254.rs`");
    folder.add(&["hdu_1254"], "SBT\n...").exits(0);
    folder.call("test hdu_1254").exits(1).says("not yet implemented");
}

#[test]
fn a_name_with_no_folder_still_tells_the_site() {
    let folder = plain_folder();
    folder.case("testcases/a/1", "2", "4");
    folder.write("a.c", printing("2 * n"));
    folder.call("bundle a.c --problem hdu_1 --cases testcases/a").exits(0).notes("HDU");
}

#[test]
fn a_class_is_called_on_cases_that_happen_to_lie_in_testcases() {
    let folder = plain_folder();
    folder.case("testcases/twice/1", "2", "4");
    folder.write("twice.py", "class Solution:\n  def twice(self, n): return 2 * n\n");
    folder.call("test twice.py --cases testcases/twice").exits(0);
    folder.call("test twice.py --cases testcases").exits(0);
}
