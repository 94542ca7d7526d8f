//! Boards as text.

use super::board::Board;
use super::oracle;

/// The size and the key to the letters, for the line above a drawing.
pub fn caption(board: &Board) -> String {
    format!("({}; B box, T target, S player, # wall)", board.size())
}

/// In LeetCode's letters, so that a drawing can be pasted back as input.
pub fn plain(board: &Board) -> String {
    grid(board, board.rows(), board.columns, |cell| board.letter(cell))
}

/// With `o` on the floor that the box can reach, and `s` for the player if it stands there.
pub fn with_reach(board: &Board) -> String {
    let pushes = oracle::pushes_to_every_cell(board);
    grid(board, board.rows(), board.columns, |cell| match (board.letter(cell), pushes[cell]) {
        ('.', Some(_)) => 'o',
        ('S', Some(_)) => 's',
        (letter, _) => letter,
    })
}

/// One frame of a replay: as much of the board round the player as an 80×24 terminal shows.
pub fn frame(board: &Board, (cargo, player): (usize, usize)) -> String {
    let now = Board { cargo, player, ..board.clone() };
    grid(&now, board.rows().min(20), board.columns.min(39), |cell| now.letter(cell))
}

/// A window of `rows` by `columns`, centred on the player as far as the edges allow.
fn grid(board: &Board, rows: usize, columns: usize, letter: impl Fn(usize) -> char) -> String {
    let top = (board.player / board.columns).saturating_sub(rows / 2).min(board.rows() - rows);
    let left =
        (board.player % board.columns).saturating_sub(columns / 2).min(board.columns - columns);
    let mut text = String::new();
    for row in top..top + rows {
        for column in left..left + columns {
            text.push(letter(row * board.columns + column));
            text.push(if column + 1 < left + columns { ' ' } else { '\n' });
        }
    }
    text
}
