//! Reads rooms of digits, as HDU 1254 and Aizu 1218 send them.
//!
//! Bundles carry this file to sites with old compilers: keep to Rust 1.79 and edition 2015.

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
    /// The place of the box.
    pub cargo: (usize, usize),
    pub target: (usize, usize),
    pub player: (usize, usize),
}

/// The input's words, as proconio splits them.
pub type Tokens<'a> = OnceSource<&'a [u8]>;
/// Hands each room of the input to a callback, up to the first error.
pub type ReadRooms = fn(&mut Tokens, &mut dyn FnMut(&Room)) -> Result<(), String>;

/// Runs the whole program around `solve`, for HDU.
pub fn run_hdu(solve: fn(&Room) -> i32) {
    run_format(HDU_HELP, read_hdu, solve);
}

/// Runs the whole program around `solve`, for Aizu.
pub fn run_aizu(solve: fn(&Room) -> i32) {
    run_format(AIZU_HELP, read_aizu, solve);
}

/// Runs the whole program: `read` finds the rooms of stdin, and `solve` answers each.
fn run_format(help: &str, read: ReadRooms, solve: fn(&Room) -> i32) {
    program::run(help, |answers| {
        let text = program::read_stdin()?;
        read(&mut Tokens::new(text.as_bytes()), &mut |room| answers.line(solve(room)))
    });
}

/// Reads HDU's format: the number of rooms, then `rows columns` and the cells of each.
pub fn read_hdu(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    let count = read_room_count(tokens)?;
    for number in 1..=count {
        let rows =
            read_side(tokens, "rows", 1).map_err(|cause| in_hdu_room(number, count, &cause))?;
        let columns =
            read_side(tokens, "columns", 1).map_err(|cause| in_hdu_room(number, count, &cause))?;
        each(&read_cells(tokens, number, rows, columns)?);
    }
    expect_end(tokens, &format!("after room {}, the last by the room count", count))
}

fn read_room_count(tokens: &mut Tokens) -> Result<usize, String> {
    let token = tokens.next_token();
    if let Some(Ok(count)) = token.map(str::parse) {
        return Ok(count);
    }

    let is_plain_grid = token.is_some_and(|token| token.starts_with(['#', '.']));
    let hint = if is_plain_grid { "; leetcode_1263 reads such grids" } else { "" };
    let found = describe(token);
    Err(format!("start of the input: expected the number of rooms, found {}{}", found, hint))
}

/// Words an error in a room's size. Its likeliest cause is an input with no room count.
fn in_hdu_room(number: usize, count: usize, cause: &str) -> String {
    format!("room {}, {} (the first number, {}, is read as the room count)", number, cause, count)
}

/// Reads Aizu's format, and warns of any text after its end.
fn read_aizu(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    read_to_zeros(tokens, each)?;
    words::warn_of_more(tokens.next_token());
    Ok(())
}

/// Reads `columns rows` and the cells of each room, up to `0 0`.
pub fn read_to_zeros(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    for number in 1.. {
        let columns =
            read_side(tokens, "columns", 0).map_err(|cause| in_aizu_room(number, &cause))?;
        let rows = read_side(tokens, "rows", 0).map_err(|cause| in_aizu_room(number, &cause))?;
        match (columns, rows) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err(in_aizu_room(number, "size: only one side is 0")),
            _ => each(&read_cells(tokens, number, rows, columns)?),
        }
    }
    Ok(())
}

/// Words an error in a room's size. Its likeliest cause is an input with no closing zeros.
fn in_aizu_room(number: usize, cause: &str) -> String {
    format!("room {}, {} (\"0 0\" ends the input)", number, cause)
}

/// Reads one side of a room, from `least` to `MAX_SIDE`. `name` is "rows" or "columns".
pub fn read_side(tokens: &mut Tokens, name: &str, least: usize) -> Result<usize, String> {
    let token = tokens.next_token();
    words::number(token, least..=MAX_SIDE, name).map_err(|cause| {
        let is_too_large = token.and_then(|token| token.parse().ok()) > Some(MAX_SIDE);
        let hint = if is_too_large { "; leetcode_1263 takes larger rooms" } else { "" };
        format!("size: {}{}", cause, hint)
    })
}

/// Reads and checks the digits of one room. Errors name the room by its `number`.
pub fn read_cells(
    tokens: &mut Tokens,
    number: usize,
    rows: usize,
    columns: usize,
) -> Result<Room, String> {
    let mut cells = [[WALL; MAX_SIDE]; MAX_SIDE];
    // These are the places of the digits 2, 3 and 4, in the order of `PIECES`.
    let mut places = [None; 3];
    for (row, digits) in cells.iter_mut().enumerate().take(rows) {
        for (column, cell) in digits.iter_mut().enumerate().take(columns) {
            let token = tokens.next_token();
            let Some(&[digit @ b'0'..=b'4']) = token.map(str::as_bytes) else {
                let cause = format!("expected 0 to 4, found {}", describe(token));
                return Err(in_cell(number, row, column, &cause));
            };
            *cell = digit - b'0';

            if *cell > WALL {
                let piece = usize::from(*cell - 2);
                if places[piece].is_some() {
                    let cause = format!("a second {}", PIECES[piece]);
                    return Err(in_cell(number, row, column, &cause));
                }
                places[piece] = Some((row, column));
            }
        }
    }

    let cargo = places[0].ok_or_else(|| missing_piece(number, PIECES[0]))?;
    let target = places[1].ok_or_else(|| missing_piece(number, PIECES[1]))?;
    let player = places[2].ok_or_else(|| missing_piece(number, PIECES[2]))?;
    Ok(Room { rows, columns, cells, cargo, target, player })
}

#[cold]
fn in_cell(number: usize, row: usize, column: usize, cause: &str) -> String {
    format!("room {}, row {}, column {}: {}", number, row + 1, column + 1, cause)
}

#[cold]
fn missing_piece(number: usize, piece: &str) -> String {
    format!("room {}: no {}", number, piece)
}

/// Refuses any further word. `place` says where the input should have ended.
pub fn expect_end(tokens: &mut Tokens, place: &str) -> Result<(), String> {
    words::end(tokens.next_token(), place)
}
