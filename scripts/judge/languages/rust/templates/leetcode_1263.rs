//! LeetCode 1263. `judge bundle` submits what stands between the marks, so keep that to std.

#[path = "input/grids.rs"]
mod input;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start
impl Solution {
    /// Returns the fewest pushes, or -1.
    /// The cells are `.` floor, `#` wall, `B` box, `T` target, `S` player.
    pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
        todo!("solve a grid of {} rows and {} columns", grid.len(), grid[0].len())
    }
}
// @lc code=end

fn main() {
    input::run(Solution::min_push_box);
}
