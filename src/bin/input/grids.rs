//! LeetCode 1263's grids. The site's one-line JSON goes straight to a grid. From the first line of
//! any other form, `pasted` takes over.

#![allow(dead_code)] // The tool reads grids but runs no solver.

mod pasted;
mod program;
pub mod text;

use std::io::{self, BufRead, BufReader, Read};
use text::{MAX_INPUT_BYTES, decode, read_bounded};

pub const MAX_SIDE: usize = 62;
/// The longest line of the site's JSON, at four bytes a cell, is shorter than this.
const LINE_BYTES: u64 = 16 << 10;
const NO_GRID: &str = "the input has no grid of . # B T and S (hdu_1254 reads digits)";

const HELP: &str = r##"Reads grids from stdin and prints the fewest pushes for each, or -1.

Cells: . floor, # wall, B box, T target, S player. Up to 62 a side.
A grid is a list of rows, as in JSON or in code, or plain rows, one a line.
Prose and code around the grids are skipped.

Example: echo '[["S","B",".","T"]]' | leetcode_1263"##;

type Grid = Vec<Vec<char>>;

/// Runs the whole program: reads each grid from stdin, and prints what `solve` returns for it.
pub fn run(solve: fn(Grid) -> i32) {
    program::run(HELP, |answers| {
        let mut reader = Reader::new(BufReader::with_capacity(64 << 10, io::stdin()));
        while let Some(grid) = reader.next_grid()? {
            answers.line(solve(grid));
        }
        Ok(())
    });
}

/// Reads an input's grids one at a time, and checks each.
pub struct Reader<R> {
    input: io::Take<R>,
    /// How many grids have been asked for.
    grids: usize,
    /// This is set at the first line that is not the site's JSON.
    pasted: Option<PastedText>,
}

/// All of the input that follows the site's JSON.
struct PastedText {
    text: String,
    bytes_read: usize,
    /// How many lines of the input come before `text`.
    lines_before: usize,
}

impl PastedText {
    /// Returns the number of the input's line at which reading has stopped.
    fn line_number(&self) -> usize {
        let end = self.bytes_read.min(self.text.trim_end().len());
        self.lines_before + self.text[..end].split('\n').count()
    }
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input: input.take(MAX_INPUT_BYTES + 1), grids: 0, pasted: None }
    }

    /// Returns the next grid, or `None` after the last. An error names its place and its cause.
    pub fn next_grid(&mut self) -> Result<Option<Grid>, String> {
        let mut json = None;
        if self.pasted.is_none() {
            json = self.next_json().map_err(|error| format!("cannot read the input: {error}"))?;
        }
        self.grids += 1;
        let Some(rest) = &mut self.pasted else { return Ok(json) };

        match pasted::next_grid(&rest.text, &mut rest.bytes_read) {
            Ok(None) if self.grids == 1 => Err(NO_GRID.into()),
            Ok(grid) => Ok(grid),
            Err(cause) => {
                Err(format!("grid {} (line {}): {cause}", self.grids, rest.line_number()))
            }
        }
    }

    /// Returns the next line's grid, if that line is the site's JSON. Otherwise it puts the line
    /// and all that follows in `self.pasted`, and returns `None`.
    fn next_json(&mut self) -> io::Result<Option<Grid>> {
        let allowed_bytes = self.input.limit().saturating_sub(1);
        let buffered = self.input.fill_buf()?;
        let is_at_end = buffered.is_empty();

        // Most lines lie whole in the buffer, and far from the limit on the input's size.
        let in_buffer = if allowed_bytes > LINE_BYTES { sites_json(buffered) } else { None };
        if let Some((grid, length)) = in_buffer {
            self.input.consume(length);
            return Ok(Some(grid));
        }

        // Reading on at the end would make a terminal wait for a second Ctrl-D.
        let mut text = String::new();
        if !is_at_end {
            let mut line = Vec::new();
            self.input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
            let is_within_limit = self.input.limit() > 0;
            match sites_json(&line) {
                Some((grid, _)) if is_within_limit => return Ok(Some(grid)),
                _ => text = decode(read_bounded(line.chain(&mut self.input), allowed_bytes)?),
            }
        }
        self.pasted = Some(PastedText { text, bytes_read: 0, lines_before: self.grids });
        Ok(None)
    }
}

/// Reads a first line such as `[["S","B"],["T","."]]`, and returns its grid and its length in
/// bytes. Returns `None` for any other line, a faulty grid included.
fn sites_json(text: &[u8]) -> Option<(Grid, usize)> {
    // A row is four bytes a cell (`["S"`, then `,"B"`), a bracket, and a comma or the last bracket.
    let rows = text.strip_prefix(b"[")?;
    let width = rows.iter().step_by(4).take(MAX_SIDE + 1).position(|&byte| byte == b']')?;
    let row_bytes = 4 * width + 2;

    let mut grid = Vec::with_capacity(MAX_SIDE / 2);
    // This gets every letter that is neither floor nor wall.
    let mut pieces = Vec::with_capacity(3);
    for row in rows.chunks_exact(row_bytes).take(MAX_SIDE) {
        let (cells, &[b']', after]) = row.as_chunks() else { return None };
        let [[b'[', b'"', first, b'"'], others @ ..] = cells else { return None };

        // A fold has no early exit, so it compiles to vector code. Few rows need more than this.
        if others.iter().fold(0, |odd, cell| odd | u32::from(!is_floor_or_wall(cell))) != 0 {
            for cell in others.iter().filter(|cell| !is_floor_or_wall(cell)) {
                let &[b',', b'"', piece, b'"'] = cell else { return None };
                pieces.push(piece);
            }
        }
        // With `&` for `&&`, no branch hangs on whether the cell is floor or wall.
        if (*first != b'.') & (*first != b'#') {
            pieces.push(*first);
        }
        grid.push(cells.iter().map(letter_of).collect());

        if after != b',' {
            let end = 1 + grid.len() * row_bytes;
            pieces.sort_unstable();
            let is_whole = after == b']' && text.get(end) == Some(&b'\n') && pieces == b"BST";
            return if is_whole { Some((grid, end + 1)) } else { None };
        }
    }
    None
}

/// Tells whether a cell after a row's first is `,"."` or `,"#"`. Unlike `||`, `|` has no branch.
#[inline]
fn is_floor_or_wall(cell: &[u8; 4]) -> bool {
    (cell == br#",".""#) | (cell == br##","#""##)
}

/// Returns a cell's third byte. Unlike an index, a shift compiles to vector code.
#[inline]
fn letter_of(cell: &[u8; 4]) -> char {
    char::from((u32::from_le_bytes(*cell) >> 16) as u8)
}
