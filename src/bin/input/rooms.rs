//! Rooms of digits, as HDU 1254 and Aizu 1218 send them.
//!
//! Bundles carry this file to judges with old compilers: keep to Rust 1.79 and edition 2015.

#![allow(dead_code)] // A binary reads one of the two formats.

mod program;
pub mod text;
mod words;

use self::words::describe;
use proconio::source::{Source, once::OnceSource};

pub const MAX_SIDE: usize = 8;
pub const WALL: u8 = 1;
const PIECES: [&str; 3] = ["box (2)", "target (3)", "player (4)"];

const HDU_HELP: &str = "Reads rooms from stdin and prints the fewest pushes for each, or -1.

First the number of rooms. Then, for each room, its rows and columns (1 to 8)
and its cells: 0 floor, 1 wall, 2 box, 3 target, 4 player.

Example: echo '1  2 3  4 2 3  0 0 0' | hdu_1254";

const AIZU_HELP: &str = "Reads rooms from stdin and prints the fewest pushes for each, or -1.

For each room, its columns and rows (width first, 1 to 8) and its cells:
0 floor, 1 wall, 2 box, 3 target, 4 player. `0 0` ends the input.

Example: echo '3 2  4 2 3  0 0 0  0 0' | aizu_1218";

/// A valid room. Places are (row, column), from 0.
pub struct Room {
    pub rows: usize,
    pub columns: usize,
    /// The input's digits, with `WALL` outside the room.
    pub cells: [[u8; MAX_SIDE]; MAX_SIDE],
    pub cargo: (usize, usize),
    pub target: (usize, usize),
    pub player: (usize, usize),
}

/// The input's words, as proconio splits them.
pub type Tokens<'a> = OnceSource<&'a [u8]>;
/// Hands each room of the input to a callback, up to the first error.
pub type ReadRooms = fn(&mut Tokens, &mut dyn FnMut(&Room)) -> Result<(), String>;

/// The whole program around `solve`, for HDU.
pub fn run_hdu(solve: fn(&Room) -> i32) {
    run_format(HDU_HELP, read_hdu, solve);
}

/// The whole program around `solve`, for Aizu.
pub fn run_aizu(solve: fn(&Room) -> i32) {
    run_format(AIZU_HELP, read_aizu, solve);
}

pub fn run_format(help: &str, read: ReadRooms, solve: fn(&Room) -> i32) {
    program::run(help, |answers| {
        let text = program::read_stdin()?;
        read(&mut Tokens::new(text.as_bytes()), &mut |room| answers.line(solve(room)))
    });
}

/// The number of rooms, then `rows columns` and the cells of each.
pub fn read_hdu(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    let token = tokens.next_token();
    let count: usize = token.and_then(|token| token.parse().ok()).ok_or_else(|| {
        let is_plain_grid = token.is_some_and(|token| token.starts_with(['#', '.']));
        let hint = if is_plain_grid { "; leetcode_1263 reads such grids" } else { "" };
        let found = describe(token);
        format!("start of the input: expected the number of rooms, found {}{}", found, hint)
    })?;
    for number in 1..=count {
        let in_room = |cause| {
            let hint = format!("the first number, {}, is read as the room count", count);
            format!("room {}, {} ({})", number, cause, hint)
        };
        let rows = read_side(tokens, "rows", 1).map_err(in_room)?;
        let columns = read_side(tokens, "columns", 1).map_err(in_room)?;
        each(&read_cells(tokens, number, rows, columns)?);
    }
    expect_end(tokens, &format!("after room {}, the last by the room count", count))
}

pub fn read_aizu(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    read_to_zeros(tokens, each)?;
    words::warn_of_more(tokens.next_token());
    Ok(())
}

/// `columns rows` and the cells of each room, up to `0 0`.
pub fn read_to_zeros(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    for number in 1.. {
        let in_room = |cause| format!("room {}, {} (\"0 0\" ends the input)", number, cause);
        let columns = read_side(tokens, "columns", 0).map_err(in_room)?;
        let rows = read_side(tokens, "rows", 0).map_err(in_room)?;
        match (columns, rows) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err(in_room("size: only one side is 0".to_string())),
            _ => each(&read_cells(tokens, number, rows, columns)?),
        }
    }
    Ok(())
}

pub fn read_side(tokens: &mut Tokens, name: &str, least: usize) -> Result<usize, String> {
    let token = tokens.next_token();
    words::number(token, least..=MAX_SIDE, name).map_err(|cause| {
        let is_too_large = token.and_then(|token| token.parse().ok()) > Some(MAX_SIDE);
        let hint = if is_too_large { "; leetcode_1263 takes larger rooms" } else { "" };
        format!("size: {}{}", cause, hint)
    })
}

pub fn read_cells(
    tokens: &mut Tokens,
    number: usize,
    rows: usize,
    columns: usize,
) -> Result<Room, String> {
    let mut cells = [[WALL; MAX_SIDE]; MAX_SIDE];
    let mut pieces = [None; 3];
    for (row, digits) in cells.iter_mut().enumerate().take(rows) {
        for (column, cell) in digits.iter_mut().enumerate().take(columns) {
            let error = |cause: String| {
                Err(format!("room {}, row {}, column {}: {}", number, row + 1, column + 1, cause))
            };
            let token = tokens.next_token();
            *cell = match token.map(str::as_bytes) {
                Some(&[digit @ b'0'..=b'4']) => digit - b'0',
                _ => return error(format!("expected 0 to 4, found {}", describe(token))),
            };
            if *cell > WALL {
                let piece = usize::from(*cell - 2);
                if pieces[piece].replace((row, column)).is_some() {
                    return error(format!("a second {}", PIECES[piece]));
                }
            }
        }
    }
    let place = |at: usize| pieces[at].ok_or_else(|| format!("room {}: no {}", number, PIECES[at]));
    Ok(Room { rows, columns, cells, cargo: place(0)?, target: place(1)?, player: place(2)? })
}

pub fn expect_end(tokens: &mut Tokens, place: &str) -> Result<(), String> {
    words::end(tokens.next_token(), place)
}
