//! LeetCode 1263. `judge bundle` submits what stands between the marks, so keep that to std.

#[allow(dead_code)] // Only its reader is used.
mod leetcode_1263;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start
impl Solution {
    /// The fewest pushes, or -1. Cells: `.` floor, `#` wall, `B` box, `T` target, `S` player.
    pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
        todo!("solve a grid of {} rows and {} columns", grid.len(), grid[0].len())
    }
}
// @lc code=end

fn main() -> std::process::ExitCode {
    leetcode_1263::run(Solution::min_push_box)
}
