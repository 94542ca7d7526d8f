//! LeetCode 1263 by 0-1 BFS over (box, player): the baseline.
//!
//! A step costs 0 and goes to the front of the deque. A push costs 1 and goes to the back. States
//! therefore leave the deque in order of pushes.
//!
//! Cost for n cells: O(n²) time and memory.
//! Trap: a pushed state may be marked only when it leaves the deque. Until then, a walk may still
//! reach it with one push fewer.
//! Tested against the oracle by `cargo judge stress leetcode_1263_01bfs`.

#[path = "input/grids.rs"]
mod input;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start
use std::collections::VecDeque;
use std::mem::replace;

impl Solution {
    pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
        // A frame of walls spares every check of the edge.
        let width = grid[0].len() + 2;
        let mut cells = vec!['#'; (grid.len() + 2) * width];
        for (framed, row) in cells.chunks_mut(width).skip(1).zip(&grid) {
            framed[1..width - 1].copy_from_slice(row);
        }
        let find = |piece| cells.iter().position(|&cell| cell == piece).unwrap_or(0);
        let target = find('T');

        // Flat 4D: each of the two cells is row * width + column.
        let mut visited = vec![false; cells.len() * cells.len()];
        let state = |cargo: usize, player: usize| cargo * cells.len() + player;
        let mut deque = VecDeque::from([(find('B'), find('S'), 0, false)]);
        while let Some((cargo, player, pushes, marked)) = deque.pop_front() {
            if !marked && replace(&mut visited[state(cargo, player)], true) {
                continue;
            }
            for next in [player - width, player + 1, player + width, player - 1] {
                if next == cargo {
                    let pushed = 2 * cargo - player; // The player's mirror image in the box.
                    if pushed == target {
                        return pushes + 1;
                    }
                    if cells[pushed] != '#' {
                        deque.push_back((pushed, cargo, pushes + 1, false));
                    }
                } else if cells[next] != '#' && !replace(&mut visited[state(cargo, next)], true) {
                    deque.push_front((cargo, next, pushes, true));
                }
            }
        }
        -1
    }
}
// @lc code=end

fn main() {
    input::run(Solution::min_push_box);
}
