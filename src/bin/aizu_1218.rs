//! Aizu 1218, Push!!
//!
//! HDU 1254's puzzle and cell codes in another wrapping: each room gives its width before its
//! height, and `0 0` ends the input. The solver is `hdu_1254`'s, where its idea and cost stand.
//!
//! Aizu's compiler may be old: keep to long-stable Rust.
//! Tested against the oracle by `cargo judge stress aizu_1218`.

#[allow(dead_code)] // Its `main` and its count of rooms are not used.
#[path = "hdu_1254.rs"] // So that it is found when this file is a module too.
pub mod hdu_1254;

use hdu_1254::{Room, Tokens};

const HELP: &str = "Reads rooms from stdin and prints the fewest pushes for each, or -1.

For each room, its columns and rows (width first, 1 to 8) and its cells:
0 floor, 1 wall, 2 box, 3 target, 4 player. `0 0` ends the input.

Example: echo '3 2  4 2 3  0 0 0  0 0' | aizu_1218
";

pub fn read_rooms(tokens: &mut Tokens, each: &mut dyn FnMut(&Room)) -> Result<(), String> {
    for number in 1.. {
        let in_room = |cause| format!("room {}, {} (\"0 0\" ends the input)", number, cause);
        let columns = hdu_1254::read_side(tokens, "columns", 0).map_err(in_room)?;
        let rows = hdu_1254::read_side(tokens, "rows", 0).map_err(in_room)?;
        match (columns, rows) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err(in_room("size: only one side is 0".to_string())),
            _ => each(&hdu_1254::read_cells(tokens, number, rows, columns)?),
        }
    }
    hdu_1254::expect_end(tokens, "after \"0 0\"")
}

/// The whole program around `solve`, for any other `aizu_1218_*` binary too.
pub fn run(solve: fn(&Room) -> i32) {
    hdu_1254::run_format(HELP, read_rooms, solve);
}

fn main() {
    run(hdu_1254::min_pushes);
}
