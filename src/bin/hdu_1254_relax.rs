//! HDU 1254 by relaxation: one plain queue over (box, player).
//!
//! The flat 4D array holds the fewest pushes found so far for each state. A state is queued again
//! whenever that number falls, as in the Bellman-Ford algorithm.
//!
//! Cost for n cells: O(n²) memory. O(n²) states, each queued again at most once for each of the
//! O(n) values that it can take, and in practice about once.
//! Trap: the queue is in order of steps, not pushes, so the first arrival may not be the best.
//! Tested against the oracle by `cargo judge stress hdu_1254_relax`.

#[allow(dead_code)] // Only its reader is used.
mod hdu_1254;

use hdu_1254::{MAX_SIDE, Room, WALL};
use std::collections::VecDeque;

/// (row, column).
type Place = (usize, usize);

const CELLS: usize = MAX_SIDE * MAX_SIDE;
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn min_pushes(room: &Room) -> i32 {
    // A best route makes no push twice, and an 8×8 room has only 192 pushes: a byte is enough.
    let mut fewest = [u8::MAX; CELLS * CELLS];
    let state = |cargo: Place, player: Place| index(cargo) * CELLS + index(player);
    let mut best = u8::MAX;
    let mut queue = VecDeque::with_capacity(CELLS);
    fewest[state(room.cargo, room.player)] = 0;
    queue.push_back((room.cargo, room.player, 0));
    while let Some((cargo, player, pushes)) = queue.pop_front() {
        let outdated = pushes > fewest[state(cargo, player)];
        if outdated || pushes + 1 >= best {
            continue;
        }
        for direction in DIRECTIONS {
            let Some(next) = step(room, player, direction) else { continue };
            let moved = if next == cargo { step(room, cargo, direction) } else { Some(cargo) };
            let Some(moved) = moved else { continue };
            let pushes = pushes + u8::from(next == cargo);
            if moved == room.target {
                best = pushes;
            } else if pushes < fewest[state(moved, next)] {
                fewest[state(moved, next)] = pushes;
                queue.push_back((moved, next, pushes));
            }
        }
    }
    if best == u8::MAX { -1 } else { best.into() }
}

/// The next place in a direction, if it is floor.
fn step(room: &Room, (row, column): Place, (down, right): (isize, isize)) -> Option<Place> {
    let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    (*room.cells.get(row)?.get(column)? != WALL).then_some((row, column))
}

fn index((row, column): Place) -> usize {
    row * MAX_SIDE + column
}

fn main() {
    hdu_1254::run(min_pushes);
}
