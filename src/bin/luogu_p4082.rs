//! Luogu P4082 (USACO "Push a Box"): <https://www.luogu.com.cn/problem/P4082>
//!
//! The puzzle of LeetCode 1263 on up to 1500×1500 cells, with no target: for each queried cell,
//! say whether the box can get there at all.
//!
//! 1. **Four planes of bits.** Only the player's side of the box matters, so the 4D visited array
//!    shrinks to (box row, box column, side): a plane for each side, with 64 cells in a word.
//! 2. **Spread a word at a time.** Pushes and steps round a free corner are shifts and masks. Words
//!    that gain a state wait in a queue, and nothing recurses.
//! 3. **Ask the walls last.** A side that no such step reaches may still have a long way round. As
//!    in `leetcode_1263`, it has one unless the box closes a loop in one island of walls. That
//!    question takes a cell at a time, so it waits until spreading stops, and is put only where the
//!    answer would lead to a new state.
//!
//! ```text
//!                                       . . . . .
//!     . . .     The player turns a      . # . # .     No corner is free. But the walls
//!     A B .     free corner to reach    . A B . .     are four islands, so the player
//!     . . .     the next side.          . # . # .     has a way round each of them.
//!                                       . . . . .
//! ```
//!
//! Cost for n cells: at most 4n states, found up to 64 at a time, and a few bytes a cell.
//! Tested against a brute by `cargo judge stress luogu_p4082`.

#[path = "input/barn.rs"]
mod input;

use input::Barn;
use std::hint::select_unpredictable;

/// The sides of a cell, clockwise.
const UP: usize = 0;
const RIGHT: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 3;
/// Rows of walls above and below the barn, so that every word near it has all eight neighbours.
const MARGIN: usize = 2;

fn answer_queries(barn: &Barn) -> Result<Vec<bool>, String> {
    let floor = Floor::pack(&barn.rows);
    let start = floor.cell(barn.cargo);
    let mut search = Search::new(&floor);
    if let Some(side) = first_side(&floor, start, floor.cell(barn.player)) {
        search.run(start, side);
    }
    let can_reach =
        |cell: usize| cell == start || any_side(search.sides[cell / 64]) & bit(cell) != 0;
    Ok(barn.queries().map(|place| can_reach(floor.cell(place))).collect())
}

/// The rows end to end as bits, each padded with at least one wall to whole words. A cell is the
/// number of its bit, so `<< 1` moves a word's cells to the right.
struct Floor {
    words: Vec<u64>,
    /// Words in a row.
    stride: usize,
}

impl Floor {
    fn pack(rows: &[&[u8]]) -> Self {
        let stride = rows[0].len() / 64 + 1;
        let mut words = vec![0; (rows.len() + 2 * MARGIN) * stride];
        for (row, packed) in rows.iter().zip(words.chunks_mut(stride).skip(MARGIN)) {
            for (letters, word) in row.chunks(64).zip(packed) {
                *word = floor_bits(letters);
            }
        }
        Self { words, stride }
    }

    fn cell(&self, (row, column): (usize, usize)) -> usize {
        (row + MARGIN) * self.stride * 64 + column
    }

    fn beside(&self, cell: usize, side: usize) -> usize {
        let row = 64 * self.stride;
        [cell - row, cell + 1, cell + row, cell - 1][side % 4]
    }

    /// The cells of a word that have floor to their left, that are floor, and that have floor to
    /// their right.
    fn across(&self, word: usize) -> [u64; 3] {
        let (before, here, after) = (self.words[word - 1], self.words[word], self.words[word + 1]);
        [here << 1 | before >> 63, here, here >> 1 | after << 63]
    }

    /// For each side, the cells of a word that have floor there, and those that have floor on the
    /// corner that follows it.
    fn around(&self, word: usize) -> ([u64; 4], [u64; 4]) {
        let [up_left, up, up_right] = self.across(word - self.stride);
        let [left, _, right] = self.across(word);
        let [down_left, down, down_right] = self.across(word + self.stride);
        ([up, right, down, left], [up_right, down_right, down_left, up_left])
    }

    /// For each side, the next word that way, and where in it the cells of `towards` land by one
    /// step.
    fn exits(&self, word: usize, towards: [u64; 4]) -> [(usize, u64); 4] {
        [
            (word - self.stride, towards[UP]),
            (word + 1, towards[RIGHT] >> 63),
            (word + self.stride, towards[DOWN]),
            (word - 1, towards[LEFT] << 63),
        ]
    }
}

/// A bit for each of up to 64 letters.
fn floor_bits(letters: &[u8]) -> u64 {
    let mut flags = [0; 64];
    for (flag, &letter) in flags.iter_mut().zip(letters) {
        *flag = u8::from(letter != b'#');
    }
    // One product gathers the low bits of eight bytes in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | gather(eight))
}

/// A side of the box that the player can walk to before any push.
fn first_side(floor: &Floor, cargo: usize, player: usize) -> Option<usize> {
    let mut unwalked = floor.words.clone();
    unwalked[cargo / 64] ^= bit(cargo);
    let mut stack = vec![(player / 64, bit(player))];
    while let Some((word, entries)) = stack.pop() {
        let open = unwalked[word];
        let walked = slide_left(slide_right(entries & open, open), open);
        unwalked[word] ^= walked;
        let is_walked = |cell: usize| cell / 64 == word && walked & bit(cell) != 0;
        if let Some(side) = (0..4).find(|&side| is_walked(floor.beside(cargo, side))) {
            return Some(side);
        }
        let exits = floor.exits(word, [walked; 4]).into_iter();
        stack.extend(exits.filter(|&(next, cells)| cells & unwalked[next] != 0));
    }
    None
}

struct Search<'a> {
    floor: &'a Floor,
    /// For each word and side, the cells on which the box can be with the player on that side.
    sides: Vec<[u64; 4]>,
    to_spread: Queue,
    to_ask: Queue,
    islands: Option<Islands<'a>>,
}

impl<'a> Search<'a> {
    fn new(floor: &'a Floor) -> Self {
        let words = floor.words.len();
        Self {
            floor,
            sides: vec![[0; 4]; words],
            to_spread: Queue::new(words),
            to_ask: Queue::new(words),
            islands: None,
        }
    }

    fn run(&mut self, start: usize, side: usize) {
        self.add(start / 64, side, bit(start));
        while self.to_spread.count > 0 {
            while let Some(word) = self.to_spread.pop() {
                self.spread(word);
            }
            while let Some(word) = self.to_ask.pop() {
                self.ask_the_walls(word);
            }
        }
    }

    fn add(&mut self, word: usize, side: usize, cells: u64) {
        if cells & !self.sides[word][side] != 0 {
            self.sides[word][side] |= cells;
            self.to_spread.push(word);
        }
    }

    /// Turns corners and pushes along one word until nothing changes, then pushes out of it.
    fn spread(&mut self, word: usize) {
        let (here, (open, open_corners)) = (self.floor.words[word], self.floor.around(word));
        let can_turn: [u64; 4] =
            std::array::from_fn(|side| open[side] & open_corners[side] & open[(side + 1) % 4]);
        // Two sides are linked if the player can turn the corners between them, either way round.
        let turns = |first: usize, count: usize| {
            (first..first + count).fold(!0, |all, side| all & can_turn[side % 4])
        };
        let linked =
            |side: usize, apart: usize| turns(side, apart) | turns(side + apart, 4 - apart);
        let mut sides = self.sides[word];
        loop {
            sides = std::array::from_fn(|side| {
                (0..4).fold(0, |all, apart| all | sides[(side + apart) % 4] & linked(side, apart))
            });
            let before = (sides[LEFT], sides[RIGHT]);
            sides[LEFT] = slide_right(sides[LEFT], here);
            sides[RIGHT] = slide_left(sides[RIGHT], here);
            if (sides[LEFT], sides[RIGHT]) == before {
                break;
            }
        }
        self.sides[word] = sides;
        let pushed_towards = [sides[DOWN], sides[LEFT], sides[UP], sides[RIGHT]];
        let exits = self.floor.exits(word, pushed_towards);
        for (direction, (next, cells)) in exits.into_iter().enumerate() {
            self.add(next, (direction + 2) % 4, cells & self.floor.words[next]);
        }
        self.to_ask.push(word);
    }

    /// Finds the sides that only a long way round leads to.
    fn ask_the_walls(&mut self, word: usize) {
        let (stride, sides) = (self.floor.stride, self.sides[word]);
        let (open, open_corners) = self.floor.around(word);
        // For each side, the cells whose push from there leads to a state that is known already.
        let leads_nowhere = [
            self.sides[word + stride][UP],
            sides[RIGHT] << 1 | self.sides[word - 1][RIGHT] >> 63,
            self.sides[word - stride][DOWN],
            sides[LEFT] >> 1 | self.sides[word + 1][LEFT] << 63,
        ];
        let is_wanted = |side: usize| open[side] & open[(side + 2) % 4] & !leads_nowhere[side];
        let questions = any_side(sides) & any_side(std::array::from_fn(is_wanted));

        for column in each_bit(questions) {
            let islands = self.islands.get_or_insert_with(|| Islands::new(self.floor));
            let at_cell = |planes: [u64; 4]| {
                planes.iter().rfold(0, |bits, plane| bits << 1 | plane >> column & 1)
            };
            let reached = islands.reachable_sides(
                word * 64 + column,
                at_cell(open),
                at_cell(open_corners),
                at_cell(sides),
            );
            for side in 0..4 {
                self.sides[word][side] |= (reached >> side & 1) << column;
            }
        }
        if self.sides[word] != sides {
            self.to_spread.push(word);
        }
    }
}

/// Words that wait for work. They are taken in sweeps down and up the barn, so that a word gathers
/// much before its turn, and a run of pushes along a column takes one sweep.
struct Queue {
    /// A bit a word.
    waiting: Vec<u64>,
    count: usize,
    /// The place of the sweep in `waiting`, and bounds outside which nothing waits.
    at: usize,
    first: usize,
    last: usize,
    goes_down: bool,
}

impl Queue {
    fn new(words: usize) -> Self {
        Self {
            waiting: vec![0; words / 64 + 1],
            count: 0,
            at: 0,
            first: 0,
            last: 0,
            goes_down: true,
        }
    }

    fn push(&mut self, word: usize) {
        self.count += usize::from(self.waiting[word / 64] & bit(word) == 0);
        self.waiting[word / 64] |= bit(word);
        (self.first, self.last) = (self.first.min(word / 64), self.last.max(word / 64));
    }

    fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        while self.waiting[self.at] == 0 {
            if self.at == self.first {
                (self.first, self.goes_down) = (self.first + 1, true);
            } else if self.at == self.last {
                (self.last, self.goes_down) = (self.last - 1, false);
            }
            self.at = if self.goes_down { self.at + 1 } else { self.at - 1 };
        }
        let group = self.waiting[self.at];
        let nearest = if self.goes_down { group.trailing_zeros() } else { group.ilog2() };
        let word = 64 * self.at + nearest as usize;
        self.waiting[self.at] ^= bit(word);
        Some(word)
    }
}

/// Walls that touch, even at a corner: a union-find over horizontal runs of walls, numbered in
/// reading order. The padding makes the barn's edge one island.
struct Islands<'a> {
    floor: &'a Floor,
    /// For each word, the first cells of runs, and how many runs start in earlier words.
    starts: Vec<(u64, u32)>,
    parent: Vec<u32>,
}

impl<'a> Islands<'a> {
    /// Two runs in adjacent rows touch if and only if the first cell of one touches the other.
    fn new(floor: &'a Floor) -> Self {
        let (mut starts, mut runs, mut before) = (Vec::with_capacity(floor.words.len()), 0, 0);
        for &here in &floor.words {
            let walls_after_floor = !here & (here << 1 | before >> 63);
            starts.push((walls_after_floor, runs));
            (runs, before) = (runs + walls_after_floor.count_ones(), here);
        }
        let mut islands = Self { floor, starts, parent: (0..=runs).collect() };
        for word in MARGIN * floor.stride..floor.words.len() - 1 {
            let above = word - floor.stride;
            let ([up_left, up, _], [left, _, _]) = (floor.across(above), floor.across(word));
            let starts_here = islands.starts[word].0 & !(up & up_left);
            let starts_above = islands.starts[above].0 & !left;
            for column in each_bit(starts_here | starts_above) {
                let upper = islands.root(islands.run(above * 64 + column));
                let lower = islands.root(islands.run(word * 64 + column));
                islands.parent[upper.max(lower)] = upper.min(lower) as u32;
            }
        }
        // A parent comes before its children, so one pass points every run straight at its root.
        for run in 0..islands.parent.len() {
            islands.parent[run] = islands.parent[islands.parent[run] as usize];
        }
        islands
    }

    /// The last run that starts at or before `cell`.
    fn run(&self, cell: usize) -> usize {
        let (starts, earlier) = self.starts[cell / 64];
        // The shift drops the runs that start to the right of the cell.
        (earlier + (starts << (63 - cell % 64)).count_ones()) as usize
    }

    fn root(&mut self, first: usize) -> usize {
        // Two steps are nearly always enough, and taking them unasked spares a hard branch.
        let mut run = self.parent[self.parent[first] as usize] as usize;
        while self.parent[run] as usize != run {
            self.parent[run] = self.parent[self.parent[run] as usize];
            run = self.parent[run] as usize;
        }
        run
    }

    /// The sides to which the player can walk from those that are `known`. All sets have a bit a
    /// side.
    ///
    /// A barrier is a wall that stops the clockwise step from an open side to the next. Two
    /// barriers of one island close a loop with the box, and part the sides between them from the
    /// rest.
    fn reachable_sides(&self, cargo: usize, open: u64, open_corners: u64, known: u64) -> u64 {
        // This rotates the four bits, so that each side gets the next one's.
        let next_is_open = open >> 1 | open << 3;
        let barriers = open & !(open_corners & next_is_open);
        let mut island = [0; 4];
        for (side, island) in island.iter_mut().enumerate() {
            let next = self.floor.beside(cargo, side + 1);
            // `select_unpredictable` is an `if` that compiles to no branch.
            let wall = select_unpredictable(
                open_corners >> side & 1 == 1,
                next,
                self.floor.beside(next, side),
            );
            let no_island = u32::MAX - side as u32; // It differs by side, so no two of these match.
            *island = select_unpredictable(
                barriers >> side & 1 == 1,
                self.parent[self.run(wall)],
                no_island,
            );
        }
        let sides_up_to = |last: usize| (2u64 << last) - 1;
        let mut reached_from = [open; 4];
        for (first, second) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            if island[first] == island[second] {
                let enclosed = sides_up_to(second) & !sides_up_to(first);
                for (from, reached) in reached_from.iter_mut().enumerate() {
                    *reached &= if enclosed >> from & 1 == 1 { enclosed } else { !enclosed };
                }
            }
        }
        // A product with 0 or 1 stands for an `if`, and has no branch to mispredict.
        let if_known = |from: usize| reached_from[from] * (known >> from & 1);
        any_side([if_known(UP), if_known(RIGHT), if_known(DOWN), if_known(LEFT)])
    }
}

/// `cells`, and all that they reach by steps to the right onto `open`. Adding the first steps to
/// `open` starts a carry, which flips each open bit up to the next wall.
fn slide_right(cells: u64, open: u64) -> u64 {
    let first_steps = cells << 1 & open;
    let flipped = open.wrapping_add(first_steps) ^ open;
    cells | first_steps | flipped & open
}

/// The same to the left, where no carry runs. Each round doubles the stride instead.
fn slide_left(mut cells: u64, mut open: u64) -> u64 {
    for stride in [1, 2, 4, 8, 16, 32] {
        cells |= cells >> stride & open;
        open &= open >> stride;
    }
    cells
}

fn any_side(sides: [u64; 4]) -> u64 {
    sides[UP] | sides[RIGHT] | sides[DOWN] | sides[LEFT]
}

/// A cell's bit in its word, which is `cell / 64`.
fn bit(cell: usize) -> u64 {
    1 << (cell % 64)
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1; // This clears the lowest bit.
        Some(lowest)
    })
}

fn main() {
    input::run(answer_queries);
}
