//! HDU 1254, Push Box: <https://acm.hdu.edu.cn/showproblem.php?pid=1254>
//!
//! A player walks up, down, left and right, and pushes the box by walking into it. Neither may
//! enter a wall or leave the room. Find the fewest pushes that put the box on the target, or -1.
//!
//! A room of up to 8×8 fits one `u64`, with cell (row, column) at bit `8 * row + column`. Four
//! shifts then move the player one step in every direction from every cell at once:
//!
//! ```text
//!     . . . .        . . . .        . S . .        S S S .
//!     . . B .   ->   . S B .   ->   S S B .   ->   S S B .   ->  until nothing changes
//!     # S # .        # S # .        # S # .        # S # .
//! ```
//!
//! The search is a BFS by pushes. `visited[box cell]` holds the player's cells, so its 64 words
//! are the flat 4D array (box row, box column, player row, player column). One walk marks many
//! states of it, and a state whose bit is set is not searched again. Before the search, pulling
//! the box back from the target rules out the cells from which it can never arrive.
//!
//! Cost for n cells: at most 4n walks of at most n rounds of shifts, and 512 bytes to clear.
//! Tested against the oracle by `cargo judge stress hdu_1254`.
//!
//! This file goes into the bundle for Aizu, so keep to Rust 1.79 and edition 2015.

#[path = "input/rooms.rs"]
pub mod input;

use self::input::{Room, WALL};

/// The fewest pushes that put the box on the target, or -1.
pub fn min_pushes(room: &Room) -> i32 {
    let bit = |(row, column): (usize, usize)| 1u64 << (8 * row + column);
    let (start, target) = (bit(room.cargo), bit(room.target));
    let floor = room.cells.iter().rfold(0, |floor, row| floor << 8 | floor_bits(row));

    // A pull needs two free cells in a line: one for the box, and one past it for the player.
    let pullable = |direction: usize| floor & step(floor, direction + 2);
    let live = flood(target, [pullable(0), pullable(1), pullable(2), pullable(3)], floor);
    if live & start == 0 {
        return -1;
    }

    let mut visited = [0u64; 64];
    // For each direction, the cells onto which the latest push moved the box. The player is behind.
    let mut arrived = [0u64; 4];
    let mut search = |cargo: u64, player: u64, arrived: &mut [u64; 4]| {
        // The `% 64` changes no index, but spares the check of the bounds.
        let seen = &mut visited[cargo.trailing_zeros() as usize % 64];
        if *seen & player == 0 {
            // Only the box's sides matter, so the walk ends once it has them all.
            let sides = (0..4).fold(0, |sides, direction| sides | step(cargo, direction)) & floor;
            let walked = flood(player, [floor & !cargo; 4], sides);
            *seen |= walked;
            for (direction, cells) in arrived.iter_mut().enumerate() {
                *cells |= step(step(walked, direction) & cargo, direction) & live;
            }
        }
    };
    search(start, bit(room.player), &mut arrived);

    let mut pushes = 1;
    while arrived != [0; 4] {
        if arrived.iter().any(|cells| cells & target != 0) {
            return pushes;
        }
        let mut next = [0; 4];
        for (direction, cells) in arrived.iter_mut().enumerate() {
            while *cells != 0 {
                // A number and its negative share only their lowest bit.
                let cargo = *cells & cells.wrapping_neg();
                *cells ^= cargo;
                search(cargo, step(cargo, direction + 2), &mut next);
            }
        }
        arrived = next;
        pushes += 1;
    }
    -1
}

/// A bit for each cell of a row that is no wall, with the eight digits as the bytes of one word.
fn floor_bits(row: &[u8; 8]) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let zero_at_walls = u64::from_le_bytes(*row) ^ (u64::from(WALL) * ONES);
    let one_elsewhere = (zero_at_walls | zero_at_walls >> 1 | zero_at_walls >> 2) & ONES;
    // This product gathers the low bit of each byte in its top byte.
    one_elsewhere.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Moves every cell up, right, down or left, so `direction + 2` is the opposite way. The masks stop
/// a row from wrapping into the next.
fn step(cells: u64, direction: usize) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    match direction % 4 {
        0 => cells >> 8,
        1 => cells << 1 & !FIRST_COLUMN,
        2 => cells << 8,
        _ => (cells & !FIRST_COLUMN) >> 1,
    }
}

/// What `reached` grows into, when a step in a direction may end only on `open[direction]`. It stops
/// early once it holds all of `enough`.
fn flood(mut reached: u64, open: [u64; 4], enough: u64) -> u64 {
    loop {
        let before = reached;
        for (direction, open) in open.iter().enumerate() {
            reached |= step(reached, direction) & open;
        }
        // With `|` for `||`, there is one branch to mispredict, and not two.
        if (reached == before) | (enough & !reached == 0) {
            return reached;
        }
    }
}

fn main() {
    input::run_hdu(min_pushes);
}
