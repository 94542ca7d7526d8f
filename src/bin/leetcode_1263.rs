//! LeetCode 1263, Minimum Moves to Move a Box to Their Target Location.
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
//! `Visited`, a flat 4D array of bits, is what stops the search from repeating a state.
//!
//! Cost for n cells: at most 4n states of near-constant work, two flood fills that take a row at
//! a time, and n² bits to clear (20 kB at 20×20).
//! Tested against the oracle by `cargo judge stress leetcode_1263`.

use proconio::source::{Source, once::OnceSource};
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;

struct Solution;

// @lc app=leetcode id=1263 lang=rust
// @lc code=start

/// A cell is `row * STRIDE + column`, both counted from 1, so that walls frame the grid.
const STRIDE: usize = 64;
/// The sides of a cell, clockwise: up, right, down, left.
const SIDES: [isize; 4] = [-(STRIDE as isize), 1, STRIDE as isize, -1];

/// A set of cells: one word a row, one bit a column.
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
        // A*. States are (box, the player's side of it). All on `stacks[0]` share `estimate`, a lower
        // bound on the answer. Those on `stacks[1]` need two pushes more.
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
/// its first cell.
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

    /// The sides of the box, a bit each, to which a player on side `from` can walk. Sides are
    /// parted only where the box touches one island of walls twice, and so closes a loop.
    fn reachable_sides(&mut self, cargo: usize, from: usize) -> u64 {
        let corner = |side: usize| beside(beside(cargo, side), side + 1);
        let (mut open, mut open_corners) = (0, 0);
        for side in 0..4 {
            open |= u64::from(contains(self.floor, beside(cargo, side))) << side;
            open_corners |= u64::from(contains(self.floor, corner(side))) << side;
        }
        // A barrier is a wall that stops the clockwise step from an open side to the next side.
        let barriers = open & !(open_corners & (open >> 1 | open << 3));
        if barriers & barriers.wrapping_sub(1) == 0 {
            return open; // A loop needs two.
        }

        if self.parent.is_empty() {
            self.join_touching_runs();
        }
        let mut island = [0; 4];
        for side in each_bit(barriers) {
            let corner_is_open = open_corners >> side & 1 == 1;
            let wall = if corner_is_open { beside(cargo, side + 1) } else { corner(side) };
            island[side] = self.find(wall);
            for earlier in 0..side {
                if island[earlier] == island[side] {
                    let enclosed = (2 << side) - (2 << earlier);
                    open &= if enclosed >> from & 1 == 1 { enclosed } else { !enclosed };
                }
            }
        }
        open
    }

    /// Two runs in adjacent rows touch if and only if the first cell of one touches the other.
    fn join_touching_runs(&mut self) {
        self.parent = vec![0; (self.rows + 2) * STRIDE + 1];
        for row in 1..self.rows + 2 {
            let (above, here) = (!self.floor[row - 1], !self.floor[row]);
            let contacts =
                self.run_starts(row) & (above | above << 1) | self.run_starts(row - 1) & here << 1;
            for cell in each_bit(contacts).map(|column| row * STRIDE + column) {
                let (upper, lower) = (self.find(cell - STRIDE), self.find(cell));
                if upper != lower {
                    self.parent[upper.max(lower)] = upper.min(lower) as u16;
                }
            }
        }
    }

    fn run_starts(&self, row: usize) -> u64 {
        !self.floor[row] & (self.floor[row] << 1 | 1)
    }

    /// The island, never 0, of the last run that starts at or left of `cell`.
    fn find(&mut self, cell: usize) -> usize {
        let starts_so_far = self.run_starts(cell / STRIDE) << (STRIDE - 1 - cell % STRIDE);
        let run = cell + 1 - starts_so_far.leading_zeros() as usize;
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
    for (row, cells) in (1..).zip(grid) {
        let mut bits = 0;
        for (column, &cell) in cells.iter().enumerate().rev() {
            bits = bits << 1 | u64::from(cell != '#');
            if cell > '.' {
                let piece = usize::from(cell == 'T') + 2 * usize::from(cell == 'S');
                pieces[piece] = row * STRIDE + column + 1;
            }
        }
        floor[row] = bits << 1;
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
        rows_to_spread &= rows_to_spread - 1;

        // Rightwards, the carry of an addition runs along the floor. Leftwards, strides double.
        let mut cells = reached[row];
        let right = floor[row] & beyond[row] >> 1;
        cells |= right & (right.wrapping_add(cells << 1 & right) ^ right | cells << 1);
        let mut left = floor[row] & beyond[row] << 1;
        for stride in [1, 2, 4, 8, 16, 32] {
            cells |= cells >> stride & left;
            left &= left >> stride;
        }
        reached[row] = cells;

        for (next, past) in [(row - 1, row.wrapping_sub(2)), (row + 1, row + 2)] {
            let new = cells & floor[next] & beyond[past % STRIDE] & !reached[next];
            reached[next] |= new;
            rows_to_spread |= u64::from(new != 0) << next;
        }
    }
    reached
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

fn contains(cells: &Cells, cell: usize) -> bool {
    cells[cell / STRIDE % STRIDE] >> (cell % STRIDE) & 1 == 1
}

fn beside(cell: usize, side: usize) -> usize {
    cell.wrapping_add_signed(SIDES[side % 4])
}

fn distance(from: usize, to: usize) -> usize {
    (from / STRIDE).abs_diff(to / STRIDE) + (from % STRIDE).abs_diff(to % STRIDE)
}

// @lc code=end

pub const MAX_SIDE: usize = STRIDE - 2;
pub const MAX_INPUT_BYTES: u64 = 256 << 20;
const BLOCK_BYTES: usize = 32 << 10;
const PIECES: [(char, &str); 3] = [('B', "box"), ('T', "target"), ('S', "player")];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

const HELP: &str = r##"Reads grids from stdin and prints the fewest pushes for each, or -1.

Cells: . floor, # wall, B box, T target, S player. Up to 62 a side.
A grid is LeetCode's JSON, on one line or pasted from the statement, or a list of row
strings, or plain rows with a blank line between grids.

Example: echo '[["S","B",".","T"]]' | leetcode_1263
"##;

/// Yields valid grids. The grammar, with white space free between its symbols:
///
/// ```text
/// input = { label | list | plain rows up to a blank line }
/// label = name "=" | "Input" | ("Example" | "Output") [number] | "Explanation" rest of line
///       | ":" | ";" | "," | a Markdown fence
/// list  = "[" { row [","] } "]"                 braces serve as brackets
/// row   = "[" { cell [","] } "]" | quote { cell } quote
/// ```
pub struct Reader<R> {
    input: io::Take<R>,
    ended: bool,
    /// Whole lines of the input, decoded, and how many of their bytes are taken.
    block: String,
    taken: usize,
    /// The words of the current line, one space apart, and how many of its bytes are read.
    line: String,
    read: usize,
    line_number: usize,
    grid_number: usize,
    grid: Vec<Vec<char>>,
    row: Vec<char>,
    pieces_seen: [bool; 3],
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: input.take(MAX_INPUT_BYTES + 1),
            ended: false,
            block: String::new(),
            taken: 0,
            line: String::new(),
            read: 0,
            line_number: 0,
            grid_number: 0,
            grid: Vec::new(),
            row: Vec::new(),
            pieces_seen: [false; 3],
        }
    }

    /// The next grid, or `None` after the last. An error names its place and its cause.
    pub fn next_grid(&mut self) -> Result<Option<Vec<Vec<char>>>, String> {
        self.grid_number += 1;
        self.pieces_seen = [false; 3];
        self.grid.reserve(MAX_SIDE / 2);
        self.skip_labels()?;
        if self.rest().is_empty() {
            return if self.grid_number > 1 {
                Ok(None)
            } else {
                Err("the input has no grid".into())
            };
        }
        if self.eat(&['[', '{']) {
            self.list(Self::listed_row)?;
        } else {
            self.plain_rows()?;
        }
        let missing = PIECES.iter().zip(self.pieces_seen).find(|&(_, seen)| !seen);
        let cause = match missing {
            None => return Ok(Some(std::mem::take(&mut self.grid))),
            Some(_) if self.grid.is_empty() => "the grid is empty".to_string(),
            Some(((letter, name), _)) => format!("no {name} ({letter})"),
        };
        Err(format!("grid {} (ends on line {}): {cause}", self.grid_number, self.line_number))
    }

    fn skip_labels(&mut self) -> Result<(), String> {
        let mut number_may_follow = false;
        loop {
            self.skip_space()?;
            let rest = self.rest();
            let span =
                |allowed: fn(char) -> bool| rest.len() - rest.trim_start_matches(allowed).len();
            let word = &rest[..span(char::is_alphabetic)];
            let is = |label: &str| word.eq_ignore_ascii_case(label);
            let name = || span(|c| c.is_alphanumeric() || " _<>:[]".contains(c));
            let (length, numbered) = if is("Explanation") {
                (rest.find("Input:").unwrap_or(rest.len()), false)
            } else if is("Example") || is("Input") || is("Output") {
                (word.len(), !is("Input"))
            } else if !word.is_empty() && rest[name()..].starts_with('=') {
                (name() + 1, false)
            } else if let Some(language) = rest.strip_prefix("```") {
                (3 + language.chars().take_while(char::is_ascii_lowercase).count(), false)
            } else if rest.starts_with([':', '：', ';', ',']) {
                (span(|c| ":：;,".contains(c)), number_may_follow)
            } else if number_may_follow {
                (span(|c| c == '-' || c.is_ascii_digit()), false)
            } else {
                return Ok(());
            };
            self.read += length;
            number_may_follow = numbered;
        }
    }

    /// The items of a list whose opening bracket is read.
    fn list(&mut self, item: impl Fn(&mut Self) -> Result<(), String>) -> Result<(), String> {
        loop {
            self.skip_space()?;
            if self.eat(&[']', '}']) {
                return Ok(());
            }
            if self.rest().is_empty() {
                return Err(self.error("the input ends before the closing bracket"));
            }
            item(self)?;
            self.skip_space()?;
            self.eat(&[',']);
        }
    }

    fn listed_row(&mut self) -> Result<(), String> {
        if self.eat(&QUOTES) {
            self.floor_and_walls();
            while !self.eat(&QUOTES) {
                self.cell()?;
                self.floor_and_walls();
            }
        } else if self.eat(&['[', '{']) {
            self.list(Self::listed_cell)?;
        } else {
            return Err(self.expected("a row in brackets or quotes"));
        }
        self.end_row()
    }

    fn listed_cell(&mut self) -> Result<(), String> {
        let quoted = self.eat(&QUOTES);
        if quoted && self.rest().starts_with(QUOTES) {
            return Err(self.error("the cell is empty"));
        }
        self.cell()?;
        if quoted && !self.eat(&QUOTES) {
            self.row.pop(); // So that the error names this cell, not the next.
            return Err(self.expected("a closing quote after the cell's one character"));
        }
        Ok(())
    }

    fn plain_rows(&mut self) -> Result<(), String> {
        loop {
            // Spaces part all of a row's cells or none: a lone gap may be meant as floor.
            let spaced = self.rest().split(' ').all(|word| word.chars().count() == 1);
            while !self.rest().is_empty() {
                self.cell()?;
                self.floor_and_walls();
                self.read += usize::from(spaced && self.rest().starts_with(' '));
            }
            self.end_row()?;
            let starts_label =
                |line: &str| ["Output", "Example", "```"].iter().any(|l| line.starts_with(l));
            if !self.next_line()? || self.line.is_empty() || starts_label(&self.line) {
                return Ok(());
            }
        }
    }

    /// Takes a run of the cells that need no check, all at once.
    fn floor_and_walls(&mut self) {
        let rest = &self.line.as_bytes()[self.read..];
        let rest = &rest[..rest.len().min(MAX_SIDE - self.row.len())];
        let run = rest.iter().position(|&byte| byte != b'.' && byte != b'#').unwrap_or(rest.len());
        self.row.extend(rest[..run].iter().map(|&byte| char::from(byte)));
        self.read += run;
    }

    fn cell(&mut self) -> Result<(), String> {
        let cell = self.line.as_bytes().get(self.read).map(|&b| b.to_ascii_uppercase().into());
        let Some(cell @ ('.' | '#' | 'B' | 'T' | 'S')) = cell else {
            return Err(self.expected("a cell (. # B T or S)"));
        };
        if self.row.len() == MAX_SIDE {
            return Err(self.error(&format!("too wide: the limit is {MAX_SIDE} columns")));
        }
        if let Some(piece) = PIECES.iter().position(|&(letter, _)| letter == cell)
            && std::mem::replace(&mut self.pieces_seen[piece], true)
        {
            return Err(self.error(&format!("a second {} ({cell})", PIECES[piece].1)));
        }
        self.row.push(cell);
        self.read += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let (length, width) = (self.row.len(), self.grid.first().unwrap_or(&self.row).len());
        if length == 0 {
            Err(self.error("the row is empty"))
        } else if length != width {
            self.row.truncate(width);
            Err(self.error(&format!("ragged rows: this has {length} cells, row 1 has {width}")))
        } else if self.grid.len() == MAX_SIDE {
            self.row.clear();
            Err(self.error(&format!("too tall: the limit is {MAX_SIDE} rows")))
        } else {
            self.grid.push(std::mem::replace(&mut self.row, Vec::with_capacity(width)));
            Ok(())
        }
    }

    /// Moves to the next symbol, over line ends too. `rest` is then empty only at the end.
    #[inline(always)]
    fn skip_space(&mut self) -> Result<(), String> {
        while self.read == self.line.len() && self.next_line()? {}
        self.read += usize::from(self.line.as_bytes().get(self.read) == Some(&b' '));
        Ok(())
    }

    /// proconio drops line ends, which plain rows need, so it gets one line at a time.
    fn next_line(&mut self) -> Result<bool, String> {
        if self.taken == self.block.len() && !self.ended {
            let bytes = self.next_block().map_err(|e| format!("cannot read the input: {e}"))?;
            if self.input.limit() == 0 {
                return Err("the input is over the limit of 256 MiB".into());
            }
            (self.block, self.taken) = (decode(bytes), 0);
        }
        let Some(line) = self.block[self.taken..].split_inclusive('\n').next() else {
            return Ok(false);
        };
        self.taken += line.len();
        self.line_number += 1;
        self.read = 0;
        self.line.clear();
        let short = as_row_strings(line.trim_end().as_bytes());
        let mut words = OnceSource::new(short.as_deref().unwrap_or(line.as_bytes()));
        while let Some(word) = words.next_token() {
            self.line.push_str(word);
            self.line.push(' ');
        }
        self.line.pop();
        Ok(true)
    }

    /// Blocks stay in the cache: holding a large input whole costs more than solving it.
    fn next_block(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(2 * BLOCK_BYTES);
        if self.input.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut bytes)? < BLOCK_BYTES {
            // The end. Asking again would make a terminal wait for a second Ctrl-D.
            self.ended = true;
        } else if utf16_order(&bytes).is_some() {
            self.input.read_to_end(&mut bytes)?;
        } else {
            self.input.read_until(b'\n', &mut bytes)?;
        }
        Ok(bytes)
    }

    fn rest(&self) -> &str {
        &self.line[self.read..]
    }

    #[inline(always)]
    fn eat(&mut self, choices: &[char]) -> bool {
        let found = self.rest().chars().next().filter(|next| choices.contains(next));
        self.read += found.map_or(0, char::len_utf8);
        found.is_some()
    }

    fn expected(&self, wanted: &str) -> String {
        let found = match self.rest().chars().next() {
            None => "the end of the line".to_string(),
            Some('\0' | '\u{fffd}') => "bytes that are not text (UTF-8 or UTF-16)".to_string(),
            Some(digit @ '0'..='9') => format!("\"{digit}\"; hdu_1254 reads rooms of digits"),
            Some(other) => format!("{:?}", other.to_string()),
        };
        self.error(&format!("expected {wanted}, found {found}"))
    }

    fn error(&self, cause: &str) -> String {
        let (row, column) = (self.grid.len() + 1, self.row.len() + 1);
        let (grid, line) = (self.grid_number, self.line_number);
        format!("grid {grid}, row {row}, column {column} (line {line}): {cause}")
    }
}

/// `[["S","B"],["T","."]]` as `["SB","T."]`, or `None` for a line of any other form. The judge's
/// JSON is three quarters punctuation, which proconio would walk a character at a time.
fn as_row_strings(line: &[u8]) -> Option<Vec<u8>> {
    let rows = line.strip_prefix(b"[")?;
    let row_length = rows.iter().position(|&byte| byte == b']')? + 2;
    let mut short = Vec::with_capacity(line.len() / 2);
    short.push(b'[');
    for row in rows.chunks(row_length) {
        let (cells @ [first, others @ ..], &[b']', after @ (b',' | b']')]) = row.as_chunks() else {
            return None;
        };
        // Whole words and no early exit, so that this compiles to vector code.
        let letter = |cell: [u8; 4]| (u32::from_le_bytes(cell) >> 16) as u8;
        let fits = |cell: [u8; 4], lead: u8| {
            let frame = u32::from_le_bytes(cell) & 0xff00_ffff;
            (frame == u32::from_le_bytes([lead, b'"', 0, b'"']))
                & (letter(cell) != b'"')
                & (letter(cell) != b'\'')
        };
        if !others.iter().fold(fits(*first, b'['), |all, &cell| all & fits(cell, b',')) {
            return None;
        }
        short.push(b'"');
        short.extend(cells.iter().map(|&cell| letter(cell)));
        short.extend([b'"', after]);
    }
    Some(short)
}

/// How to read a code unit, if a byte-order mark or a zero byte shows that `bytes` are UTF-16.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// UTF-8 or UTF-16 as text whose lines end in `\n`. Bytes that are neither become U+FFFD, which
/// the reader refuses when it gets there.
pub fn decode(bytes: Vec<u8>) -> String {
    let text = if let Some(unit) = utf16_order(&bytes) {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    } else {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    };
    // A fold has no early exit, so it compiles to vector code.
    let is_odd = |byte: u8| (byte == b'\r') | (byte == 0x1a) | !byte.is_ascii();
    if text.bytes().fold(0, |odd, byte| odd | u8::from(is_odd(byte))) == 0 {
        return text;
    }
    let mut tidy = String::with_capacity(text.len());
    for line in text.lines() {
        tidy.extend(line.trim_end_matches('\r').chars().filter_map(|c| match c {
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
            '\u{feff}' | '\u{200b}' | '\u{1a}' => None, // Byte-order mark, zero width, Ctrl-Z.
            _ => Some(c),
        }));
        tidy.push('\n');
    }
    tidy
}

/// The outer error is stdout's, the inner one the input's.
fn answer_stdin(solve: fn(Vec<Vec<char>>) -> i32) -> io::Result<Result<(), String>> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    if let Some(argument) = std::env::args_os().nth(1) {
        if argument != "--help" && argument != "-h" {
            return Ok(Err(format!("unexpected argument {argument:?}: give the input on stdin")));
        }
        return out.write_all(HELP.as_bytes()).map(Ok);
    }
    if io::stdin().is_terminal() {
        eprintln!("Paste grids, then end the input with Ctrl-D (Windows: Ctrl-Z, Enter).");
    }
    let mut reader = Reader::new(io::stdin().lock());
    loop {
        match reader.next_grid() {
            Ok(Some(grid)) => writeln!(out, "{}", solve(grid))?,
            end => return out.flush().map(|()| end.map(drop)),
        }
    }
}

/// The whole program around `solve`. The other `leetcode_1263_*` binaries call it too.
pub fn run(solve: fn(Vec<Vec<char>>) -> i32) -> ExitCode {
    let message = match answer_stdin(solve) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error) => format!("cannot write the answers: {error}"),
        Ok(Err(message)) => message,
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(2)
}

fn main() -> ExitCode {
    run(Solution::min_push_box)
}
