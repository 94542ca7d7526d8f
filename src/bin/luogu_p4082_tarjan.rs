//! Luogu P4082 the textbook way: biconnected components, then a search over box cell and side.
//! Read this before `luogu_p4082`, which has the rules.
//!
//! The player can get from one side of the box to another exactly when the two edges that join
//! them to the box's cell lie in one block (biconnected component) of the floor. One DFS labels
//! the blocks, and after that the player never walks.
//!
//! ```text
//!     1 1 #     Two blocks share the box's cell. From above, the player can get to the
//!     1 B 2     box's left, but neither to its right nor below it.
//!     # 2 2
//! ```
//!
//! The player is always beside the box, so the 4D visited array shrinks to (row, column, side).
//! Nothing recurses: the DFS may go two million cells deep.
//!
//! Cost for n cells: O(n) time and memory.
//! Tested against a brute by `cargo judge stress luogu_p4082_tarjan`.

#[path = "input/barn.rs"]
mod input;

use input::Barn;

fn answer_queries(barn: &Barn) -> Result<Vec<bool>, String> {
    // A frame of walls spares every check of the edge.
    let width = barn.rows[0].len() + 2;
    let mut cells = vec![b'#'; (barn.rows.len() + 2) * width];
    for (framed, row) in cells.chunks_mut(width).skip(1).zip(&barn.rows) {
        framed[1..width - 1].copy_from_slice(row);
    }
    let cell = |(row, column): (usize, usize)| (row + 1) * width + column + 1;
    let (start, tree) = (cell(barn.cargo), Tree::grow(&cells, width, cell(barn.player)));

    // The DFS began at the player, who can therefore reach the box's parent, if it has one.
    let mut stack = Vec::from_iter(tree.has(start).then(|| (start, tree.parent[start] as usize)));
    let mut visited = vec![[false; 4]; cells.len()];
    let mut had_the_box = vec![false; cells.len()];
    had_the_box[start] = true;
    while let Some((cargo, player)) = stack.pop() {
        let players_block = tree.block_of_edge(cargo, player);
        for (side, behind) in around(cargo, width).into_iter().enumerate() {
            let pushed = 2 * cargo - behind; // The cell opposite `behind`.
            let has_room = tree.has(behind) && tree.has(pushed);
            if has_room
                && !visited[cargo][side]
                && tree.block_of_edge(cargo, behind) == players_block
            {
                (visited[cargo][side], had_the_box[pushed]) = (true, true);
                stack.push((pushed, cargo));
            }
        }
    }
    Ok(barn.queries().map(|place| had_the_box[cell(place)]).collect())
}

fn around(cell: usize, width: usize) -> [usize; 4] {
    [cell - width, cell + 1, cell + width, cell - 1]
}

/// The DFS tree of the floor that the player could reach if there were no box.
struct Tree {
    /// When each cell was entered, from 1. It stays 0 outside the tree.
    order: Vec<u32>,
    parent: Vec<u32>,
    /// The block of the edge from each cell to its parent.
    block: Vec<u32>,
}

impl Tree {
    fn grow(cells: &[u8], width: usize, root: usize) -> Self {
        // `low` is the earliest cell that one edge from a cell's subtree leads to.
        let [mut order, mut low, mut parent, mut block] = [(); 4].map(|()| vec![0; cells.len()]);
        let (mut preorder, mut stack) = (Vec::new(), vec![(root as u32, root as u32)]);
        while let Some((entered, from)) = stack.pop() {
            let cell = entered as usize;
            if order[cell] != 0 {
                continue;
            }
            preorder.push(cell);
            (order[cell], low[cell], parent[cell]) = (preorder.len() as u32, u32::MAX, from);
            for next in around(cell, width) {
                if order[next] != 0 {
                    low[cell] = low[cell].min(order[next]);
                } else if cells[next] != b'#' {
                    stack.push((next as u32, entered));
                }
            }
        }
        for &cell in preorder.iter().rev() {
            let above = parent[cell] as usize;
            low[above] = low[above].min(low[cell]);
        }
        for &cell in &preorder {
            let above = parent[cell] as usize;
            let climbs_past_parent = low[cell] < order[above];
            block[cell] = if climbs_past_parent { block[above] } else { cell as u32 };
        }
        Self { order, parent, block }
    }

    fn has(&self, cell: usize) -> bool {
        self.order[cell] != 0
    }

    /// Every edge joins a cell to one of its ancestors, and has the later end's block.
    fn block_of_edge(&self, one: usize, other: usize) -> u32 {
        self.block[if self.order[one] > self.order[other] { one } else { other }]
    }
}

fn main() {
    input::run(answer_queries);
}
