//! HDU 1254.

#[path = "input/rooms.rs"]
mod input;

/// Returns the fewest pushes, or -1. A room has up to 7 cells a side. `room.cells[row][column]` is
/// 1 for a wall, and `room.cargo` (the box), `room.target` and `room.player` are (row, column).
fn min_pushes(room: &input::Room) -> i32 {
    todo!("solve a room of {} rows and {} columns", room.rows, room.columns)
}

fn main() {
    input::run_hdu(min_pushes);
}
