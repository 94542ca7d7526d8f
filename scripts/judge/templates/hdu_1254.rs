//! HDU 1254.

#[allow(dead_code)] // Only its reader is used.
mod hdu_1254;

/// The fewest pushes, or -1. A room has 1 to 8 cells a side. `room.cells[row][column]` is 1 for a
/// wall, and `room.cargo` (the box), `room.target` and `room.player` are (row, column).
fn min_pushes(room: &hdu_1254::Room) -> i32 {
    todo!("solve a room of {} rows and {} columns", room.rows, room.columns)
}

fn main() {
    hdu_1254::run(min_pushes);
}
