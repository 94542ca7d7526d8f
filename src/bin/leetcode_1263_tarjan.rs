//! LeetCode 1263 by biconnected components, then BFS over box cell and side.
//!
//! The player can get from one side of the box to another exactly when the two edges that join
//! them to the box's cell lie in one block (biconnected component) of the floor. One DFS labels
//! the blocks, and after that the player never walks.
//!
//! Cost for n cells: O(n) time and memory.
//! Trap: edge-biconnected components are not enough. Two loops that share one cell have no
//! bridge between them, yet a box on that cell parts them.
//! Tested against the oracle by `cargo judge stress leetcode_1263_tarjan`.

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
        let (start, target, root) = (find('B'), find('T'), find('S'));
        let around = |cell: usize| [cell - width, cell + 1, cell + width, cell - 1];

        // The DFS. `order` counts from 1, and stays 0 on walls and out of the player's reach.
        let [mut order, mut low, mut parent] = [(); 3].map(|()| vec![0; cells.len()]);
        let mut preorder = Vec::with_capacity(cells.len());
        let mut stack = vec![(root, root)];
        while let Some((cell, from)) = stack.pop() {
            if order[cell] == 0 {
                preorder.push(cell);
                (order[cell], low[cell], parent[cell]) = (preorder.len(), preorder.len(), from);
                for next in around(cell) {
                    if order[next] != 0 {
                        low[cell] = low[cell].min(order[next]);
                    } else if cells[next] != '#' {
                        stack.push((next, cell));
                    }
                }
            }
        }
        if order[start] == 0 || order[target] == 0 {
            return -1;
        }
        for &cell in preorder.iter().rev() {
            low[parent[cell]] = low[parent[cell]].min(low[cell]);
        }
        // `block[cell]` is that of the edge to its parent. Any edge has its later end's block.
        let mut block = vec![0; cells.len()];
        for &cell in &preorder {
            let climbs_past_parent = low[cell] < order[parent[cell]];
            block[cell] = if climbs_past_parent { block[parent[cell]] } else { cell };
        }
        let block_of = |a: usize, b: usize| block[if order[a] > order[b] { a } else { b }];

        // The DFS began at the player, who can therefore reach the box's parent.
        let mut queue = VecDeque::from([(start, parent[start], 0)]);
        let mut visited = vec![[false; 4]; cells.len()];
        while let Some((cargo, player, pushes)) = queue.pop_front() {
            let players_block = block_of(cargo, player);
            for (side, behind) in around(cargo).into_iter().enumerate() {
                let pushed = 2 * cargo - behind; // The cell opposite `behind`.
                let has_room = order[behind] != 0 && order[pushed] != 0;
                if !visited[cargo][side] && has_room && block_of(cargo, behind) == players_block {
                    if pushed == target {
                        return pushes + 1;
                    }
                    visited[cargo][side] = true;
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
