//! HDU 1254 by relaxation: one plain queue over (box, player).
//!
//! The flat 4D array holds the fewest pushes found so far for each state. A state is queued again
//! whenever that number falls, as in the Bellman-Ford algorithm.
//!
//! Cost for n cells: O(n²) memory. O(n²) states, each queued again at most once for each of the
//! O(n) values that it can take.
//! Trap: the queue is in order of steps, not pushes, so the first arrival may not be the best.
//! Tested against the oracle by `cargo judge stress hdu_1254_relax`.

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

    // A best route makes no push twice, and an 8×8 room has only 192 pushes: a byte is enough.
    let mut fewest = [u8::MAX; CELLS * CELLS];
    let mut best = u8::MAX;
    let mut queue = VecDeque::with_capacity(4 * CELLS);
    fewest[cell(room.cargo) * CELLS + cell(room.player)] = 0;
    queue.push_back((cell(room.cargo), cell(room.player), 0));
    while let Some((cargo, player, pushes)) = queue.pop_front() {
        let is_outdated = pushes > fewest[cargo * CELLS + player];
        if is_outdated || pushes + 1 >= best {
            continue;
        }
        // A push mirrors the player in the box, and so moves that to `2 * cargo - player`.
        for next in [player - WIDTH, player + 1, player + WIDTH, player - 1] {
            let (cargo, pushes, entered) = match next == cargo {
                true => (2 * cargo - player, pushes + 1, 2 * cargo - player),
                false => (cargo, pushes, next),
            };
            // With `&` for `&&`, there is one branch to mispredict, and not two.
            if cargo == cell(room.target) {
                best = pushes;
            } else if (framed[entered] != WALL) & (pushes < fewest[cargo * CELLS + next]) {
                fewest[cargo * CELLS + next] = pushes;
                queue.push_back((cargo, next, pushes));
            }
        }
    }
    if best == u8::MAX { -1 } else { best.into() }
}

fn main() {
    input::run_hdu(min_pushes);
}
