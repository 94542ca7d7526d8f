//! The texts of programs that many tests judge. C is the cheapest language to build, so a test that
//! is not about a language uses that.

use crate::support::patched;

/// A right solution to LeetCode 1263, as a user would paste it: a class and its own test.
pub const PUSH_BOX_CLASS: &str = include_str!("fixtures/solutions/leetcode_1263_as_it_lies.rs");

/// Returns a C or C++ program with that body in `main`. The body starts on line 4.
pub fn c_main(body: &str) -> String {
    format!(
        "#include <stdio.h>\n\
         #include <stdlib.h>\n\
         int main(int argc, char **argv) {{\n\
             {body}\n\
             return 0;\n\
         }}\n"
    )
}

/// Returns a C program that prints one line.
pub fn c_printing(line: &str) -> String {
    c_main(&format!("puts({line:?});"))
}

/// Returns the solution as a binary of `src/bin`, with a `main` and with marks around the part that
/// LeetCode is sent. Its method starts with `statements`.
pub fn push_box_binary(statements: &str) -> String {
    let (class, _tests) = PUSH_BOX_CLASS.split_once("#[cfg(test)]").unwrap();
    let class = patched(class, "pub struct Solution;\n", "");
    let class = patched(&class, "-> i32 {\n", &format!("-> i32 {{\n{statements}\n"));
    format!(
        "#[path = \"input/grids.rs\"]\n\
         mod input;\n\
         struct Solution;\n\
         // @lc code=start\n\
         {class}\
         // @lc code=end\n\
         fn main() {{\n\
             input::run(Solution::min_push_box);\n\
         }}\n"
    )
}

/// Returns that binary with its `struct Solution` between the marks, where LeetCode has its own.
pub fn push_box_with_own_struct() -> String {
    patched(
        &push_box_binary(""),
        "struct Solution;\n// @lc code=start\n",
        "// @lc code=start\nstruct Solution;\n",
    )
}

/// Returns that binary with a fault: the states that one call has seen are still seen in the next.
pub fn push_box_with_leftover_state() -> String {
    let binary = push_box_binary(
        "type States = HashSet<((i32, i32), (i32, i32))>;
        static SEEN: std::sync::Mutex<Option<States>> = std::sync::Mutex::new(None);
        let mut kept = SEEN.lock().unwrap();",
    );
    patched(&binary, "let mut seen = HashSet::new();", "let seen = kept.get_or_insert_default();")
}
