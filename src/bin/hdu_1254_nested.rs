//! HDU 1254 by nested BFS: the outer one moves the box, the inner one walks the player.
//!
//! The inner BFS marks its cells straight in the flat 4D array, so no region is walked twice.
//!
//! Cost for n cells: O(n²) time and memory.
//! Trap: the box may have to return to a cell with the player on another side, so the box's cell
//! alone is not the state.
//! Tested against the oracle by `cargo judge stress hdu_1254_nested`.

#[path = "input/rooms.rs"]
mod input;

use input::{MAX_SIDE, Room, WALL};
use std::collections::VecDeque;

/// A cell is `row * WIDTH + column`, both counted from 1, so that walls frame the room.
const WIDTH: usize = MAX_SIDE + 2;
const CELLS: usize = WIDTH * WIDTH;

fn min_pushes(room: &Room) -> i32 {
    let cell = |(row, column): (usize, usize)| (row + 1) * WIDTH + column + 1;
    let mut framed = [WALL; CELLS];
    for (row, digits) in room.cells.iter().enumerate() {
        framed[cell((row, 0))..][..MAX_SIDE].copy_from_slice(digits);
    }

    let mut visited = [false; CELLS * CELLS];
    let mut walk = [0; CELLS];
    let mut boxes = VecDeque::with_capacity(CELLS);
    boxes.push_back((cell(room.cargo), cell(room.player), 0));
    while let Some((cargo, player, pushes)) = boxes.pop_front() {
        let seen = &mut visited[cargo * CELLS..][..CELLS];
        if std::mem::replace(&mut seen[player], true) {
            continue;
        }
        walk[0] = player;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let player = walk[head];
            head += 1;
            // A push mirrors the player in the box, and so moves that to `2 * cargo - player`.
            for next in [player - WIDTH, player + 1, player + WIDTH, player - 1] {
                if next != cargo {
                    // Always written, kept only if new, and `&` for `&&`: no branch to mispredict.
                    walk[tail] = next;
                    tail += usize::from((framed[next] != WALL) & !seen[next]);
                    seen[next] = true;
                } else if 2 * cargo - player == cell(room.target) {
                    return pushes + 1;
                } else if framed[2 * cargo - player] != WALL {
                    boxes.push_back((2 * cargo - player, cargo, pushes + 1));
                }
            }
        }
    }
    -1
}

fn main() {
    input::run_hdu(min_pushes);
}
