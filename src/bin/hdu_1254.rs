//! HDU 1254, Push Box.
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
//! are the flat 4D array (box row, box column, player row, player column). One walk marks a whole
//! region of it, and a state whose bit is set is not searched again. Before the search, pulling
//! the box back from the target rules out the cells from which it can never arrive.
//!
//! Cost for n cells: at most 4n walks of at most n rounds of shifts, and 512 bytes to clear.
//! Tested against the oracle by `cargo judge stress hdu_1254`.
//!
//! This file goes into the bundle for Aizu, whose compiler may be old: keep to long-stable Rust.

use proconio::source::{Source, once::OnceSource};
use std::io::{self, Read, Write};

pub const MAX_SIDE: usize = 8;
pub const WALL: u8 = 1;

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

/// The fewest pushes that put the box on the target, or -1.
pub fn min_pushes(room: &Room) -> i32 {
    let bit = |(row, column): (usize, usize)| 1u64 << (8 * row + column);
    let (start, target) = (bit(room.cargo), bit(room.target));
    let floor = room.cells.iter().rev().fold(0, |floor, row| {
        row.iter().rev().fold(floor, |floor, &cell| floor << 1 | u64::from(cell != WALL))
    });

    // A pull needs two free cells in a line: one for the box, and one past it for the player.
    let pullable = |direction: usize| floor & step(floor, direction + 2);
    let live = flood(target, [pullable(0), pullable(1), pullable(2), pullable(3)]);
    if live & start == 0 {
        return -1;
    }

    let mut visited = [0u64; 64];
    // For each direction, the cells onto which the latest push moved the box. The player is behind.
    let mut arrived = [0u64; 4];
    let mut search = |cargo: u64, player: u64, arrived: &mut [u64; 4]| {
        let seen = &mut visited[cargo.trailing_zeros() as usize % 64];
        if *seen & player == 0 {
            let walked = flood(player, [floor & !cargo; 4]);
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

/// Moves every cell up, right, down or left. The masks stop a row from wrapping into the next.
fn step(cells: u64, direction: usize) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    match direction % 4 {
        0 => cells >> 8,
        1 => cells << 1 & !FIRST_COLUMN,
        2 => cells << 8,
        _ => (cells & !FIRST_COLUMN) >> 1,
    }
}

/// All that `reached` grows into, when a step in a direction may end only on `open[direction]`.
fn flood(mut reached: u64, open: [u64; 4]) -> u64 {
    loop {
        let before = reached;
        for (direction, open) in open.iter().enumerate() {
            reached |= step(reached, direction) & open;
        }
        if reached == before {
            return reached;
        }
    }
}

const MAX_INPUT_BYTES: usize = 256 << 20;
const PIECES: [&str; 3] = ["box (2)", "target (3)", "player (4)"];

const HELP: &str = "Reads rooms from stdin and prints the fewest pushes for each, or -1.

First the number of rooms. Then, for each room, its rows and columns (1 to 8) and its cells:
0 floor, 1 wall, 2 box, 3 target, 4 player.

Example: echo '1  2 3  4 2 3  0 0 0' | hdu_1254
";

/// The input's words, as proconio splits them.
pub type Tokens<'a> = OnceSource<&'a [u8]>;
/// Hands each room of the input to a callback, up to the first error.
pub type ReadRooms = fn(&mut Tokens, &mut dyn FnMut(&Room)) -> Result<(), String>;

/// HDU's format: the number of rooms, then `rows columns` and the cells of each.
pub fn read_rooms(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    let token = tokens.next_token();
    let count: usize = token.and_then(|token| token.parse().ok()).ok_or_else(|| {
        format!("start of the input: expected the number of rooms, found {}", describe(token))
    })?;
    for number in 1..=count {
        let in_room = |cause| {
            format!(
                "room {}, {} (the first number, {}, is read as the room count)",
                number, cause, count
            )
        };
        let rows = read_side(tokens, "rows", 1).map_err(in_room)?;
        let columns = read_side(tokens, "columns", 1).map_err(in_room)?;
        each(&read_cells(tokens, number, rows, columns)?);
    }
    expect_end(tokens, &format!("after room {}, the last by the room count", count))
}

pub fn read_side(tokens: &mut Tokens, name: &str, least: usize) -> Result<usize, String> {
    let token = tokens.next_token();
    match token.and_then(|token| token.parse().ok()) {
        Some(side) if (least..=MAX_SIDE).contains(&side) => Ok(side),
        side => {
            let too_large = side > Some(MAX_SIDE);
            let hint = if too_large { "; leetcode_1263 takes larger rooms" } else { "" };
            Err(format!("size: expected 1 to 8 {}, found {}{}", name, describe(token), hint))
        }
    }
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
    match tokens.next_token() {
        None => Ok(()),
        token => {
            Err(format!("{}: expected the end of the input, found {}", place, describe(token)))
        }
    }
}

/// A token as an error shows it: short, and with control characters escaped.
fn describe(token: Option<&str>) -> String {
    let shown: String = match token {
        Some(token) => token.chars().take(24).collect(),
        None => return "the end of the input".to_string(),
    };
    if shown.contains(&['\0', '\u{fffd}'][..]) {
        "bytes that are not text (UTF-8 or UTF-16)".to_string()
    } else if shown.starts_with(&['[', '{', '#', '.'][..]) {
        format!("{:?}; leetcode_1263 reads such grids", shown)
    } else if shown.len() > 19 && shown.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{:?}, which is too large", shown)
    } else {
        format!("{:?}", shown)
    }
}

/// UTF-8 or UTF-16 as text, since proconio panics on anything else. Bytes that are neither
/// become U+FFFD, which the reader refuses when it gets there.
pub fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |low: usize| {
        let unit = |pair: &[u8]| match pair.len() {
            2 => u16::from(pair[low]) | u16::from(pair[1 - low]) << 8,
            _ => 0xfffd,
        };
        String::from_utf16_lossy(&bytes.chunks(2).map(unit).collect::<Vec<_>>())
    };
    let text = match bytes.get(..2) {
        Some([0xff, 0xfe]) | Some([1..=0xff, 0]) => utf16(0),
        Some([0xfe, 0xff]) | Some([0, 1..=0xff]) => utf16(1),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    };
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text;
    }
    text.replace(&['\u{feff}', '\u{200b}', '\u{1a}'][..], " ") // Byte-order mark, zero width, Ctrl-Z.
}

fn read_stdin() -> Result<String, String> {
    #[cfg(feature = "terminal-hint")] // Off on a judge, where Rust 1.70 is not a given.
    #[allow(clippy::incompatible_msrv)]
    {
        if io::IsTerminal::is_terminal(&io::stdin()) {
            eprintln!("Paste rooms, then end the input with Ctrl-D (Windows: Ctrl-Z, Enter).");
        }
    }
    let mut bytes = Vec::new();
    match io::stdin().take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(0..=MAX_INPUT_BYTES) => Ok(decode(bytes)),
        Ok(_) => Err("the input is over the limit of 256 MiB".to_string()),
        Err(error) => Err(format!("cannot read the input: {}", error)),
    }
}

/// The whole program, for any format of rooms.
pub fn run_format(help: &str, read: ReadRooms, solve: fn(&Room) -> i32) {
    let mut answers = String::new();
    let outcome = match std::env::args_os().nth(1) {
        Some(ref flag) if flag == "--help" || flag == "-h" => {
            answers.push_str(help);
            Ok(())
        }
        Some(other) => {
            Err(format!("unexpected argument {:?}: give the input on stdin (< FILE)", other))
        }
        None => read_stdin().and_then(|text| {
            read(&mut OnceSource::new(text.as_bytes()), &mut |room| {
                answers += &solve(room).to_string();
                answers.push('\n');
            })
        }),
    };
    let outcome = match io::stdout().write_all(answers.as_bytes()) {
        Ok(()) => outcome,
        Err(ref error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(format!("cannot write the answers: {}", error)),
    };
    if let Err(message) = outcome {
        let _ = writeln!(io::stderr(), "error: {}", message);
        std::process::exit(2);
    }
}

/// The whole program around `solve`. The other `hdu_1254_*` binaries call it too.
pub fn run(solve: fn(&Room) -> i32) {
    run_format(HELP, read_rooms, solve);
}

fn main() {
    run(min_pushes);
}
