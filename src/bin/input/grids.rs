//! LeetCode 1263's grids. The judge's one-line JSON goes straight to a grid. From the first line
//! of any other form, `pasted` takes over.

#![allow(dead_code)] // The tool reads grids but runs no solver.

mod pasted;
mod program;
pub mod text;

use pasted::Pasted;
use std::io::{self, BufRead, BufReader, Read};
use std::process::ExitCode;
use text::{MAX_INPUT_BYTES, decode, read_bounded};

pub const MAX_SIDE: usize = 62;
/// Room for the longest line of the judge's JSON, at four bytes a cell.
const LINE_BYTES: u64 = 16 << 10;

const HELP: &str = r##"Reads grids from stdin and prints the fewest pushes for each, or -1.

Cells: . floor, # wall, B box, T target, S player. Up to 62 a side.
A grid is a list of rows, as in JSON or in code, or plain rows, one a line.
Prose and code around the grids are skipped.

Example: echo '[["S","B",".","T"]]' | leetcode_1263"##;

type Grid = Vec<Vec<char>>;

/// The whole program around `solve`.
pub fn run(solve: fn(Grid) -> i32) -> ExitCode {
    program::run(HELP, |answers| {
        let mut reader = Reader::new(BufReader::with_capacity(64 << 10, io::stdin()));
        while let Some(grid) = reader.next_grid()? {
            answers.line(solve(grid));
        }
        Ok(())
    });
    ExitCode::SUCCESS
}

/// Yields valid grids.
pub struct Reader<R> {
    input: R,
    bytes_left: u64,
    json_lines: usize,
    pasted: Option<Pasted>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes_left: MAX_INPUT_BYTES, json_lines: 0, pasted: None }
    }

    /// The next grid, or `None` after the last. An error names its place and its cause.
    pub fn next_grid(&mut self) -> Result<Option<Grid>, String> {
        if self.pasted.is_none() {
            let grid = self.next_json().map_err(|e| format!("cannot read the input: {e}"))?;
            self.json_lines += 1;
            if grid.is_some() {
                return Ok(grid);
            }
        }
        self.pasted.as_mut().map_or(Ok(None), Pasted::next_grid)
    }

    /// The grid of the next line, or else `None`, with the rest of the input put in `pasted`.
    fn next_json(&mut self) -> io::Result<Option<Grid>> {
        let most = LINE_BYTES.min(self.bytes_left);
        let buffered = self.input.fill_buf()?;
        if let Some((grid, length)) = judges_json(&buffered[..buffered.len().min(most as usize)]) {
            self.input.consume(length);
            self.bytes_left -= length as u64;
            return Ok(Some(grid));
        }
        // The line may go on past the buffer.
        let mut line = Vec::new();
        let most = if buffered.is_empty() { 0 } else { most.max(1) };
        self.input.by_ref().take(most).read_until(b'\n', &mut line)?;
        if let Some((grid, length)) = judges_json(&line) {
            self.bytes_left -= length as u64;
            return Ok(Some(grid));
        }
        // Reading past the end would make a terminal wait for a second Ctrl-D.
        let goes_on = line.ends_with(b"\n") || line.len() as u64 == most && most > 0;
        let rest = self.input.by_ref().take(if goes_on { u64::MAX } else { 0 });
        let text = decode(read_bounded(line.chain(rest), self.bytes_left)?);
        self.pasted = Some(Pasted::new(text, self.json_lines));
        Ok(None)
    }
}

/// The grid and the length of a first line such as `[["S","B"],["T","."]]`. `None` for any other
/// line, a faulty grid included.
fn judges_json(text: &[u8]) -> Option<(Grid, usize)> {
    let rows = text.strip_prefix(b"[")?;
    // A row is four bytes a cell (`["S"`, then `,"B"`), a bracket, and a comma or the last bracket.
    let width = rows.iter().step_by(4).take(MAX_SIDE + 1).position(|&byte| byte == b']')?;
    let row_bytes = 4 * width + 2;
    let (mut grid, mut pieces) = (Vec::with_capacity(MAX_SIDE / 2), Vec::with_capacity(3));
    for row in rows.chunks_exact(row_bytes).take(MAX_SIDE) {
        let (cells @ [[b'[', b'"', first, b'"'], others @ ..], &[b']', after]) = row.as_chunks()
        else {
            return None;
        };
        let is_plain = |cell: &[u8; 4]| (cell == br#",".""#) | (cell == br##","#""##);
        // A fold has no early exit, so it compiles to vector code. Few rows need more than this.
        if others.iter().fold(0, |odd, cell| odd | u32::from(!is_plain(cell))) != 0 {
            for cell in others.iter().filter(|cell| !is_plain(cell)) {
                let &[b',', b'"', piece, b'"'] = cell else { return None };
                pieces.push(piece);
            }
        }
        if (*first != b'.') & (*first != b'#') {
            pieces.push(*first);
        }
        let letter = |&cell: &[u8; 4]| char::from((u32::from_le_bytes(cell) >> 16) as u8);
        grid.push(cells.iter().map(letter).collect());
        if after != b',' {
            let end = 1 + grid.len() * row_bytes;
            let has_each_piece_once =
                pieces.len() == 3 && b"BST".iter().all(|p| pieces.contains(p));
            let is_whole = after == b']' && text.get(end) == Some(&b'\n') && has_each_piece_once;
            return is_whole.then_some((grid, end + 1));
        }
    }
    None
}
