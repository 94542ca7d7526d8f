//! Draws boards as text.

use super::board::{Board, State};
use super::oracle;

/// A frame of this size fits an 80×24 terminal, at two characters a cell and with its captions.
const MAX_FRAME_ROWS: usize = 20;
const MAX_FRAME_COLUMNS: usize = 39;

/// Gives the size and the key to the letters, for the line above a drawing.
pub fn caption(board: &Board) -> String {
    format!("({}; B box, T target, S player, # wall)", board.size())
}

/// Draws a board in LeetCode's letters, so that the drawing can be pasted back as input.
pub fn plain(board: &Board) -> String {
    window(board, board.rows(), board.columns, |cell| board.letter(cell))
}

/// Draws a board with `o` on the floor that the box can reach, and with `s` for the player if it
/// stands on such floor.
pub fn with_reach(board: &Board) -> String {
    let pushes = oracle::pushes_to_every_cell(board);
    window(board, board.rows(), board.columns, |cell| match board.letter(cell) {
        '.' if pushes[cell].is_some() => 'o',
        'S' if pushes[cell].is_some() => 's',
        letter => letter,
    })
}

/// Draws one frame of a replay: as much of the board around the player as a terminal shows.
pub fn frame(board: &Board, state: State) -> String {
    let moved = Board { box_cell: state.box_cell, player: state.player, ..board.clone() };
    let rows = board.rows().min(MAX_FRAME_ROWS);
    let columns = board.columns.min(MAX_FRAME_COLUMNS);
    window(&moved, rows, columns, |cell| moved.letter(cell))
}

/// Draws `rows` by `columns` cells, centred on the player as far as the board's edges allow.
fn window(board: &Board, rows: usize, columns: usize, letter: impl Fn(usize) -> char) -> String {
    let player_row = board.player / board.columns;
    let player_column = board.player % board.columns;
    let top = player_row.saturating_sub(rows / 2).min(board.rows() - rows);
    let left = player_column.saturating_sub(columns / 2).min(board.columns - columns);

    let mut text = String::new();
    for row in top..top + rows {
        for column in left..left + columns {
            text.push(letter(row * board.columns + column));
            text.push(if column + 1 < left + columns { ' ' } else { '\n' });
        }
    }
    text
}
