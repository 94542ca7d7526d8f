//! `judge bundle` submits what stands between the marks, so keep that to std.

#![allow(dead_code)] // Only the driver calls the method.

struct Solution;

// @lc code=start
impl Solution {
    // Put the problem's signature here. A case has a line of JSON for each argument.
    pub fn solve(nums: Vec<i32>) -> i32 {
        todo!("solve {nums:?}")
    }
}
// @lc code=end

/// Cargo needs a `main` in every binary. `judge` calls the method from a driver of its own.
fn main() {
    eprintln!("Run this solution with `cargo judge test`.");
}
