//! Aizu 1218.

#[allow(dead_code)] // Only its reader is used.
mod aizu_1218;

/// The fewest pushes, or -1. A room has 1 to 8 cells a side. `room.cells[row][column]` is 1 for a
/// wall, and `room.cargo` (the box), `room.target` and `room.player` are (row, column).
fn min_pushes(room: &aizu_1218::hdu_1254::Room) -> i32 {
    todo!("solve a room of {} rows and {} columns", room.rows, room.columns)
}

fn main() {
    aizu_1218::run(min_pushes);
}
