//! LeetCode 1263's grids. The judge's one-line JSON goes straight to a grid. From the first line
//! of any other form, `pasted` takes over.

#![allow(dead_code)] // The tool reads grids but runs no solver.

mod pasted;
mod program;
pub mod text;

use std::io::{self, BufRead, BufReader, Read};
use std::process::ExitCode;
use text::{MAX_INPUT_BYTES, decode, read_bounded};

pub const MAX_SIDE: usize = 62;
/// Room for the longest line of the judge's JSON, at four bytes a cell.
const LINE_BYTES: u64 = 16 << 10;
const NO_GRID: &str = "the input has no grid of . # B T and S (hdu_1254 reads digits)";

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
    input: io::Take<R>,
    grids: usize,
    /// The input after the judge's JSON, how many of its bytes are read, and the lines before it.
    pasted: Option<(String, usize, usize)>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input: input.take(MAX_INPUT_BYTES + 1), grids: 0, pasted: None }
    }

    /// The next grid, or `None` after the last. An error names its place and its cause.
    pub fn next_grid(&mut self) -> Result<Option<Grid>, String> {
        let json = if self.pasted.is_none() { self.next_json() } else { Ok(None) };
        let json = json.map_err(|error| format!("cannot read the input: {error}"))?;
        self.grids += 1;
        let Some((text, at, lines_before)) = &mut self.pasted else { return Ok(json) };
        let grid = pasted::next_grid(text, at).map_err(|cause| {
            let line = *lines_before + text[..text.trim_end().len().min(*at)].split('\n').count();
            format!("grid {} (line {line}): {cause}", self.grids)
        })?;
        if grid.is_none() && self.grids == 1 { Err(NO_GRID.into()) } else { Ok(grid) }
    }

    /// The grid of the next line, or else `None`, with the rest of the input put in `pasted`.
    fn next_json(&mut self) -> io::Result<Option<Grid>> {
        let (allowance, mut line) = (self.input.limit().saturating_sub(1), Vec::new());
        let buffered = self.input.fill_buf()?;
        let mut json = judges_json(buffered).filter(|_| allowance > LINE_BYTES);
        if let Some((_, length)) = json {
            self.input.consume(length);
        } else if !buffered.is_empty() {
            // The line may go on past the buffer.
            self.input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
            json = judges_json(&line);
        }
        if json.is_none() || self.input.limit() == 0 {
            // Reading past the end would make a terminal wait for a second Ctrl-D.
            let rest = self.input.by_ref().take(if line.is_empty() { 0 } else { u64::MAX });
            let text = decode(read_bounded(line.chain(rest), allowance)?);
            self.pasted = Some((text, 0, self.grids));
        }
        Ok(json.map(|(grid, _)| grid))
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
        let (cells, &[b']', after]) = row.as_chunks() else { return None };
        let [[b'[', b'"', first, b'"'], others @ ..] = cells else { return None };
        let is_plain = |cell: &[u8; 4]| (cell == br#",".""#) | (cell == br##","#""##);
        // A fold has no early exit, so it compiles to vector code. Few rows need more than this.
        if others.iter().fold(0, |odd, cell| odd | u32::from(!is_plain(cell))) != 0 {
            for cell in others.iter().filter(|cell| !is_plain(cell)) {
                let &[b',', b'"', piece, b'"'] = cell else { return None };
                pieces.push(piece);
            }
        }
        pieces.extend(((*first != b'.') & (*first != b'#')).then_some(*first));
        let letter = |&cell: &[u8; 4]| char::from((u32::from_le_bytes(cell) >> 16) as u8);
        grid.push(cells.iter().map(letter).collect());
        if after != b',' {
            let end = 1 + grid.len() * row_bytes;
            pieces.sort_unstable();
            let is_whole = after == b']' && text.get(end) == Some(&b'\n') && pieces == b"BST";
            return is_whole.then_some((grid, end + 1));
        }
    }
    None
}
