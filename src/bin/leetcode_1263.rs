//! LeetCode 1263, Minimum Moves to Move a Box to Their Target Location:
//! <https://leetcode.com/problems/minimum-moves-to-move-a-box-to-their-target-location/>
//!
//! A player walks up, down, left and right, and pushes the box by walking into it. Neither may
//! enter a wall or leave the grid. Find the fewest pushes that put the box on the target, or -1.
//!
//! A* over (box, player), one push a step. Three ideas keep it short of work:
//!
//! 1. **Pull first.** Pulling the box back from the target, as if the player could jump, finds
//!    every cell from which it might arrive. The search enters no other cell.
//! 2. **Head for the target.** A push changes `pushes + Manhattan distance` by 0 or 2, so two
//!    stacks replace the heap, and on open floor the box runs straight home.
//! 3. **Ask the walls.** The player is cut off from a side of the box only if the box closes a
//!    loop of walls. Walls that touch, even at a corner, form an island, and the edge is one too.
//!    So after the first push the player never walks: we compare the islands around the box.
//!
//! ```text
//!     . . . . .     Two islands:          . 1 1 1 .     One island twice:
//!     . 1 B 2 .     the player can        . 1 . 1 .     the box seals
//!     . . S . .     walk round either.    . 1 B 1 .     the cell above it.
//!                                         . . S . .
//! ```
//!
//! `Visited`, a flat 4D array, stops the search from repeating a state. For n cells it has n² bits
//! (20 kB at 20×20), of which the search sets at most 4n: the player is always beside the box.
//!
//! Cost: those 4n states of near-constant work, two flood fills that take a row at a time, and the
//! n² bits to clear.
//! Tested against the oracle by `cargo judge stress leetcode_1263`.

#[path = "input/grids.rs"]
mod input;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start

/// A cell is `row * STRIDE + column`, both counted from 1, so that walls frame the grid.
const STRIDE: usize = 64;
/// The sides of a cell, clockwise: up, right, down, left. So `side + 2` is the opposite one.
const SIDES: [isize; 4] = [-(STRIDE as isize), 1, STRIDE as isize, -1];

/// A set of cells: one word a row, one bit a column. So `<< 1` moves a row's cells to the right.
type Cells = [u64; STRIDE];

impl Solution {
    pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
        let (floor, [start, target, player]) = pack(&grid);

        // The cells from which the box might arrive, found by pulling it back from the target.
        let live = flood(&floor, &floor, target);
        if !contains(&live, start) {
            return -1;
        }

        // The first walk is the only one that does not begin beside the box.
        let mut walkable = floor;
        walkable[start / STRIDE] ^= 1 << (start % STRIDE);
        let walked = flood(&walkable, &[!0; STRIDE], player);
        let Some(side) = (0..4).find(|&side| contains(&walked, beside(start, side))) else {
            return -1;
        };

        let mut visited = Visited::new(grid.len(), grid[0].len());
        let mut islands = Islands::new(&floor, grid.len());
        // A*. States are (box, the player's side of it). All on `stacks[0]` share `estimate`, a
        // lower bound on the answer. Those on `stacks[1]` need two pushes more.
        let mut estimate = distance(start, target);
        let mut stacks = [Vec::with_capacity(128), Vec::with_capacity(128)];
        stacks[0].push((start as u16, side as u8));
        while !stacks[0].is_empty() {
            while let Some((cargo, side)) = stacks[0].pop() {
                let (cargo, side) = (usize::from(cargo), usize::from(side));
                if visited.contains(cargo, beside(cargo, side)) {
                    continue;
                }
                for side in each_bit(islands.reachable_sides(cargo, side)) {
                    visited.insert(cargo, beside(cargo, side));
                    let pushed = beside(cargo, side + 2);
                    if pushed == target {
                        return estimate as i32;
                    }
                    if contains(&live, pushed) && !visited.contains(pushed, cargo) {
                        let away = distance(pushed, target) > distance(cargo, target);
                        stacks[usize::from(away)].push((pushed as u16, side as u8));
                    }
                }
            }
            stacks.swap(0, 1);
            estimate += 2;
        }
        -1
    }
}

/// The flat 4D array: one bit for each (box row, box column, player row, player column).
struct Visited {
    rows: usize,
    columns: usize,
    bits: Vec<u64>,
}

impl Visited {
    fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, bits: vec![0; (rows * columns).pow(2).div_ceil(64)] }
    }

    fn index(&self, cargo: usize, player: usize) -> usize {
        let (box_row, box_column) = (cargo / STRIDE - 1, cargo % STRIDE - 1);
        let (player_row, player_column) = (player / STRIDE - 1, player % STRIDE - 1);
        ((box_row * self.columns + box_column) * self.rows + player_row) * self.columns
            + player_column
    }

    fn contains(&self, cargo: usize, player: usize) -> bool {
        let index = self.index(cargo, player);
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    fn insert(&mut self, cargo: usize, player: usize) {
        let index = self.index(cargo, player);
        self.bits[index / 64] |= 1 << (index % 64);
    }
}

/// Walls that touch, even at a corner: a union-find over horizontal runs of walls, each named by
/// its first cell plus 1.
struct Islands<'a> {
    floor: &'a Cells,
    rows: usize,
    /// 0 marks a root. Empty until the first question: most open grids never ask one.
    parent: Vec<u16>,
}

impl<'a> Islands<'a> {
    fn new(floor: &'a Cells, rows: usize) -> Self {
        Self { floor, rows, parent: Vec::new() }
    }

    /// The sides of the box, a bit each, to which a player on side `from` can walk.
    ///
    /// A barrier is a wall that stops the clockwise step from an open side to the next side. Two
    /// barriers of one island close a loop with the box, and part the sides between them from the
    /// rest:
    ///
    /// ```text
    ///     # # # #     The digits are the sides. Barriers follow sides 0 and 1,
    ///     . 0 # #     and are one island. So side 1 is enclosed:
    ///     3 B 1 #     the player is either there, or free to use 2, 3 and 0.
    ///     . 2 # #
    /// ```
    fn reachable_sides(&mut self, cargo: usize, from: usize) -> u64 {
        let (row, left_column) = (cargo / STRIDE, cargo % STRIDE - 1);
        let floor_in_three_rows = self.floor[row - 1] & self.floor[row] & self.floor[row + 1];
        if floor_in_three_rows >> left_column & 0b111 == 0b111 {
            return 0b1111; // No wall touches the box.
        }

        let corner = |side: usize| beside(beside(cargo, side), side + 1);
        let (mut open, mut open_corners) = (0, 0);
        for side in 0..4 {
            open |= u64::from(contains(self.floor, beside(cargo, side))) << side;
            open_corners |= u64::from(contains(self.floor, corner(side))) << side;
        }
        // This rotates the four bits, so that each side gets the next one's.
        let next_is_open = open >> 1 | open << 3;
        let can_step_on = open_corners & next_is_open;
        let barriers = open & !can_step_on;
        if without_lowest(barriers) == 0 {
            return open; // A loop needs two.
        }

        if self.parent.is_empty() {
            self.join_touching_runs();
        }
        let sides_up_to = |last: usize| (2 << last) - 1;
        let mut island = [0; 4];
        for side in each_bit(barriers) {
            let corner_is_open = open_corners >> side & 1 == 1;
            let wall = if corner_is_open { beside(cargo, side + 1) } else { corner(side) };
            island[side] = self.find(wall);
            for earlier in (0..side).filter(|&earlier| island[earlier] == island[side]) {
                let enclosed: u64 = sides_up_to(side) & !sides_up_to(earlier);
                let player_is_inside = enclosed >> from & 1 == 1;
                open &= if player_is_inside { enclosed } else { !enclosed };
            }
        }
        open
    }

    /// Two runs in adjacent rows touch if and only if the first cell of one touches the other:
    ///
    /// ```text
    ///     above   # # # . .      . . x # #      A run starts at x: here, with a wall above
    ///     here    . . . x #      # # . . .      or above left; or above, with a wall below left.
    /// ```
    fn join_touching_runs(&mut self) {
        self.parent = vec![0; (self.rows + 2) * STRIDE + 1];
        for row in 1..self.rows + 2 {
            let (above, here) = (!self.floor[row - 1], !self.floor[row]);
            let starts_here = self.run_starts(row) & (above | above << 1);
            let starts_above = self.run_starts(row - 1) & here << 1;
            for column in each_bit(starts_here | starts_above) {
                let cell = row * STRIDE + column;
                let (upper, lower) = (self.find(cell - STRIDE), self.find(cell));
                if upper != lower {
                    self.parent[upper.max(lower)] = upper.min(lower) as u16;
                }
            }
        }
    }

    /// The walls with floor, or the edge, to their left.
    fn run_starts(&self, row: usize) -> u64 {
        !self.floor[row] & (self.floor[row] << 1 | 1)
    }

    /// The island, never 0, of the last run that starts at or left of `cell`.
    fn find(&mut self, cell: usize) -> usize {
        // With the cell's column shifted to the top bit, the leading zeros count the steps back.
        let starts_so_far = self.run_starts(cell / STRIDE) << (STRIDE - 1 - cell % STRIDE);
        let first_cell = cell - starts_so_far.leading_zeros() as usize;
        let run = first_cell + 1;
        let mut root = run;
        while self.parent[root] != 0 {
            root = self.parent[root].into();
            self.parent[run] = root as u16;
        }
        root
    }
}

/// The floor, and the cells of the box, the target and the player.
fn pack(grid: &[Vec<char>]) -> (Cells, [usize; 3]) {
    let (mut floor, mut pieces) = ([0; STRIDE], [0; 3]);
    let column_bits: [u32; 32] = std::array::from_fn(|column| 1 << column);
    for (row, cells) in (1..).zip(grid) {
        for (first_column, part) in (1..).step_by(32).zip(cells.chunks(32)) {
            // With a table of bits in place of shifts, this loop compiles to vector code.
            let (mut free, mut letters) = (0, 0);
            for (&cell, &bit) in part.iter().zip(&column_bits) {
                free |= if cell != '#' { bit } else { 0 };
                letters |= if cell >= 'A' { bit } else { 0 }; // `#` and `.` come before `A`.
            }
            floor[row] |= u64::from(free) << first_column;
            for at in each_bit(letters.into()) {
                let piece = match part[at] {
                    'B' => 0,
                    'T' => 1,
                    _ => 2,
                };
                pieces[piece] = row * STRIDE + first_column + at;
            }
        }
    }
    (floor, pieces)
}

/// The cells reached from `start` by steps onto `floor` that have a cell of `beyond` just past
/// them. A pulled box needs floor there for the player; a walk needs nothing.
fn flood(floor: &Cells, beyond: &Cells, start: usize) -> Cells {
    let mut reached = [0; STRIDE];
    reached[start / STRIDE] = 1 << (start % STRIDE);
    let mut rows_to_spread: u64 = 1 << (start / STRIDE);
    while rows_to_spread != 0 {
        let row = rows_to_spread.trailing_zeros() as usize;
        rows_to_spread = without_lowest(rows_to_spread);

        let cells = slide_right(reached[row], floor[row] & beyond[row] >> 1);
        let cells = slide_left(cells, floor[row] & beyond[row] << 1);
        reached[row] = cells;

        for (next, past) in [(row - 1, row.wrapping_sub(2)), (row + 1, row + 2)] {
            // `% STRIDE` wraps a `past` beyond the frame. `next` is then all wall, so any row does.
            let new = cells & floor[next] & beyond[past % STRIDE] & !reached[next];
            reached[next] |= new;
            rows_to_spread |= u64::from(new != 0) << next;
        }
    }
    reached
}

/// `cells`, and all that they reach by steps to the right onto `open`. The carry of an addition
/// does the walking (low bits on the left):
///
/// ```text
///     open          0 1 1 1 1 0 1 1
///     first_steps   0 0 1 0 0 0 0 0
///     their sum     0 1 0 0 0 1 1 1     The carry flips each open bit up to the wall.
/// ```
fn slide_right(cells: u64, open: u64) -> u64 {
    let first_steps = cells << 1 & open;
    let flipped = open.wrapping_add(first_steps) ^ open;
    cells | first_steps | flipped & open
}

/// The same to the left, where no carry runs. Each round doubles the stride instead.
fn slide_left(mut cells: u64, mut open: u64) -> u64 {
    let first_steps = cells >> 1 & open;
    if first_steps & !cells == 0 {
        return cells;
    }
    for stride in [1, 2, 4, 8, 16, 32] {
        cells |= cells >> stride & open;
        open &= open >> stride;
    }
    cells
}

fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits = without_lowest(bits);
        Some(lowest)
    })
}

fn contains(cells: &Cells, cell: usize) -> bool {
    // The row's `% STRIDE` changes no index, but spares the check of the bounds.
    cells[cell / STRIDE % STRIDE] >> (cell % STRIDE) & 1 == 1
}

fn beside(cell: usize, side: usize) -> usize {
    cell.wrapping_add_signed(SIDES[side % 4])
}

fn distance(from: usize, to: usize) -> usize {
    (from / STRIDE).abs_diff(to / STRIDE) + (from % STRIDE).abs_diff(to % STRIDE)
}

// @lc code=end

fn main() {
    input::run(Solution::min_push_box);
}
