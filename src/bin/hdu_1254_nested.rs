//! HDU 1254 by nested BFS: the outer one moves the box, the inner one walks the player.
//!
//! The inner BFS marks its cells straight in the flat 4D array, so no region is walked twice.
//!
//! Cost for n cells: O(n²) time and memory.
//! Trap: the box may have to return to a cell with the player on another side, so the box's cell
//! alone is not the state.
//! Tested against the oracle by `cargo judge stress hdu_1254_nested`.

#[allow(dead_code)] // Only its reader is used.
mod hdu_1254;

use hdu_1254::{MAX_SIDE, Room, WALL};
use std::collections::VecDeque;

/// (row, column).
type Place = (usize, usize);

const CELLS: usize = MAX_SIDE * MAX_SIDE;
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn min_pushes(room: &Room) -> i32 {
    let mut visited = [false; CELLS * CELLS];
    let mut first_visit = |cargo: Place, player: Place| {
        !std::mem::replace(&mut visited[index(cargo) * CELLS + index(player)], true)
    };
    let (mut boxes, mut walk) = (VecDeque::with_capacity(CELLS), VecDeque::with_capacity(CELLS));
    boxes.push_back((room.cargo, room.player, 0));
    while let Some((cargo, player, pushes)) = boxes.pop_front() {
        if first_visit(cargo, player) {
            walk.push_back(player);
        }
        while let Some(player) = walk.pop_front() {
            for direction in DIRECTIONS {
                let Some(next) = step(room, player, direction) else { continue };
                if next != cargo {
                    if first_visit(cargo, next) {
                        walk.push_back(next);
                    }
                } else if let Some(pushed) = step(room, cargo, direction) {
                    if pushed == room.target {
                        return pushes + 1;
                    }
                    boxes.push_back((pushed, cargo, pushes + 1));
                }
            }
        }
    }
    -1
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
