//! LeetCode 1263 by A*, with a BFS for the player.
//!
//! States leave a heap in order of pushes plus the box's Manhattan distance to the target. Among
//! equals the nearest box goes first. One BFS a state, stopped as soon as it can be, finds the
//! sides from which the player can push.
//!
//! Cost for n cells: O(n²) time at worst, far less on open floor, and O(n) memory.
//! Traps: each of the four sides needs a visited key of its own, and a player who already stands
//! behind the box has arrived, even with nowhere to step.
//! Tested against the oracle by `cargo judge stress leetcode_1263_astar`.

#[path = "input/grids.rs"]
mod input;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Solution {
    pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
        // A frame of walls spares every check of the edge.
        let width = grid[0].len() + 2;
        let mut cells = vec!['#'; (grid.len() + 2) * width];
        for (framed, row) in cells.chunks_mut(width).skip(1).zip(&grid) {
            framed[1..width - 1].copy_from_slice(row);
        }
        let find = |piece| cells.iter().position(|&cell| cell == piece).unwrap_or(0);
        let (start, target) = (find('B'), find('T'));
        let around = |cell: usize| [cell - width, cell + 1, cell + width, cell - 1];
        let distance = |cell: usize| {
            (cell / width).abs_diff(target / width) + (cell % width).abs_diff(target % width)
        };

        // By box cell and side: has the box been pushed from there?
        let mut visited = vec![[false; 4]; cells.len()];
        // Each BFS marks cells with its own number, so nothing is cleared between them.
        let (mut marks, mut mark, mut queue) = (vec![0u32; cells.len()], 0, Vec::new());
        let mut heap =
            BinaryHeap::from([Reverse((distance(start), distance(start), start, find('S')))]);
        while let Some(Reverse((estimate, left, cargo, player))) = heap.pop() {
            if left == 0 {
                return estimate as i32;
            }
            mark += 1;
            (marks[player], marks[cargo]) = (mark, mark);
            queue.clear();
            queue.push(player);
            let mut head = 0;
            for (side, behind) in around(cargo).into_iter().enumerate() {
                let pushed = 2 * cargo - behind; // The cell opposite `behind`.
                if visited[cargo][side] || cells[behind] == '#' || cells[pushed] == '#' {
                    continue;
                }
                // The BFS goes on from where the last side left it.
                while marks[behind] != mark && head < queue.len() {
                    for next in around(queue[head]) {
                        if cells[next] != '#' && marks[next] != mark {
                            marks[next] = mark;
                            queue.push(next);
                        }
                    }
                    head += 1;
                }
                if marks[behind] == mark {
                    visited[cargo][side] = true;
                    let (pushes, left) = (estimate - left + 1, distance(pushed));
                    heap.push(Reverse((pushes + left, left, pushed, cargo)));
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
