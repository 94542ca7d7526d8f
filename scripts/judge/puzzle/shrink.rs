//! Makes smaller versions of a board, for shrinking one on which a program fails.

use super::board::Board;
use std::ops::Range;

/// Rearranging makes many candidates, so only boards of up to this many cells get it.
const MAX_REARRANGED_CELLS: usize = 64;

/// Yields the board with fewer rows, columns or walls, the greatest cuts first. No side is cut to
/// less than `least_side`.
pub fn simpler(board: &Board, least_side: usize) -> impl Iterator<Item = Board> {
    let least_rows = board.rows().min(least_side);
    let least_columns = board.columns.min(least_side);

    let shorter = spans(board.rows()).filter_map(|rows| without(board, Cut::rows(rows)));
    let narrower = spans(board.columns).filter_map(|columns| without(board, Cut::columns(columns)));
    shorter
        .chain(narrower)
        .chain(with_fewer_walls(board))
        .chain(smaller_and_rearranged(board))
        .filter(move |simpler| simpler.rows() >= least_rows && simpler.columns >= least_columns)
}

/// Yields the halves of `0..length`, then its quarters, and so on down to single items.
pub fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let mut sizes = Vec::new();
    let mut size = length.div_ceil(2);
    while size > 1 {
        sizes.push(size);
        size = size.div_ceil(2);
    }
    sizes.push(1);

    sizes.into_iter().flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Yields the board with half of its walls turned to floor, then a quarter, and so on.
fn with_fewer_walls(board: &Board) -> impl Iterator<Item = Board> {
    let walls: Vec<usize> = (0..board.walls.len()).filter(|&cell| board.walls[cell]).collect();
    spans(walls.len()).map(move |span| {
        let mut cleared = board.clone();
        for &cell in &walls[span] {
            cleared.walls[cell] = false;
        }
        cleared
    })
}

/// Yields the board with one row or column dropped and one cell changed as well. This is the last
/// resort, for a failure that goes away with every plain cut.
fn smaller_and_rearranged(board: &Board) -> impl Iterator<Item = Board> {
    let mut cuts = Vec::new();
    if board.walls.len() <= MAX_REARRANGED_CELLS {
        cuts.extend((0..board.rows()).map(|row| Cut::rows(row..row + 1)));
        cuts.extend((0..board.columns).map(|column| Cut::columns(column..column + 1)));
    }
    cuts.into_iter().filter_map(|cut| without(board, cut)).flat_map(|smaller| rearranged(&smaller))
}

/// Lists the boards in which one empty cell has become a wall, or a piece has moved there.
fn rearranged(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for cell in (0..board.walls.len()).filter(|&cell| board.letter(cell) == '.') {
        let mut walled = board.clone();
        walled.walls[cell] = true;
        boards.push(walled);
        boards.push(Board { box_cell: cell, ..board.clone() });
        boards.push(Board { target: cell, ..board.clone() });
        boards.push(Board { player: cell, ..board.clone() });
    }
    boards
}

/// The rows and the columns to take out of a board.
struct Cut {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Cut {
    fn rows(rows: Range<usize>) -> Self {
        Self { rows, columns: 0..0 }
    }

    fn columns(columns: Range<usize>) -> Self {
        Self { rows: 0..0, columns }
    }
}

/// Returns the board without some rows or columns. A piece that stood there moves to the next one
/// that stays, and clears any wall there. Returns `None` if two pieces would then share a cell.
fn without(board: &Board, cut: Cut) -> Option<Board> {
    let rows = board.rows() - cut.rows.len();
    let columns = board.columns - cut.columns.len();
    if rows * columns < 3 {
        return None;
    }

    let pieces = [board.box_cell, board.target, board.player].map(|cell| {
        let row = index_after_cut(cell / board.columns, &cut.rows).min(rows - 1);
        let column = index_after_cut(cell % board.columns, &cut.columns).min(columns - 1);
        row * columns + column
    });
    let [box_cell, target, player] = pieces;
    if box_cell == target || target == player || player == box_cell {
        return None;
    }

    let mut walls = Vec::new();
    for (cell, &is_wall) in board.walls.iter().enumerate() {
        let row = cell / board.columns;
        let column = cell % board.columns;
        if !cut.rows.contains(&row) && !cut.columns.contains(&column) {
            walls.push(is_wall);
        }
    }
    for cell in pieces {
        walls[cell] = false;
    }
    Some(Board { columns, walls, box_cell, target, player })
}

/// Renumbers a row or a column when those in `cut` are gone. One of those gets the number of the
/// first one after the cut.
fn index_after_cut(index: usize, cut: &Range<usize>) -> usize {
    if index >= cut.end { index - cut.len() } else { index.min(cut.start) }
}
