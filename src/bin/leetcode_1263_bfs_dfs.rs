//! LeetCode 1263 by BFS over pushes, with a DFS for the player.
//!
//! The BFS moves the box. For each push that would give a new state, a DFS checks that the player
//! can get behind the box. It tries the steps towards that cell first, so it seldom strays.
//!
//! Cost for n cells: O(n²) time, from 4n states with walks of O(n), and O(n²) memory.
//! Trap: a recursive DFS can go n calls deep. This one keeps its own stack.
//! Tested against the oracle by `cargo judge stress leetcode_1263_bfs_dfs`.

#[path = "input/grids.rs"]
mod input;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start
use std::collections::VecDeque;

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

        // Each DFS marks cells with its own number, so nothing is cleared between them.
        let (mut marks, mut mark, mut stack) = (vec![0u32; cells.len()], 0, Vec::new());
        let mut can_walk = |from: usize, goal: usize, cargo: usize| {
            mark += 1;
            (marks[from], marks[cargo]) = (mark, mark);
            stack.clear();
            stack.push(from);
            while let Some(cell) = stack.pop() {
                if marks[goal] == mark {
                    return true;
                }
                let vertical = if goal < cell { cell - width } else { cell + width };
                let horizontal = if goal % width < cell % width { cell - 1 } else { cell + 1 };
                let [second, best] = if goal / width == cell / width {
                    [vertical, horizontal]
                } else {
                    [horizontal, vertical]
                };
                // `2 * cell - best` is the step opposite `best`. The last of these is tried first.
                for next in [2 * cell - best, 2 * cell - second, second, best] {
                    if cells[next] != '#' && marks[next] != mark {
                        marks[next] = mark;
                        stack.push(next);
                    }
                }
            }
            false
        };

        // Flat 4D: each of the two cells is row * width + column.
        let mut visited = vec![false; cells.len() * cells.len()];
        let mut queue = VecDeque::from([(find('B'), find('S'), 0)]);
        while let Some((cargo, player, pushes)) = queue.pop_front() {
            for pushed in [cargo - width, cargo + 1, cargo + width, cargo - 1] {
                let (behind, state) = (2 * cargo - pushed, pushed * cells.len() + cargo);
                let has_room = cells[pushed] != '#' && cells[behind] != '#';
                if has_room && !visited[state] && can_walk(player, behind, cargo) {
                    if pushed == target {
                        return pushes + 1;
                    }
                    visited[state] = true;
                    queue.push_back((pushed, cargo, pushes + 1));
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
