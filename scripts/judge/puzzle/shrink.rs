//! Smaller versions of a board, for shrinking one on which a program fails.

use super::board::Board;
use std::ops::Range;

/// The board with fewer rows, columns or walls, the greatest cuts first. No side is cut to less
/// than `least_side`.
pub fn simpler(board: &Board, least_side: usize) -> impl Iterator<Item = Board> {
    let (rows, columns) = (board.rows().min(least_side), board.columns.min(least_side));
    simpler_boards(board)
        .filter(move |simpler| simpler.rows() >= rows && simpler.columns >= columns)
}

fn simpler_boards(board: &Board) -> impl Iterator<Item = Board> {
    let shorter = spans(board.rows()).filter_map(|rows| without(board, rows, 0..0));
    let narrower = spans(board.columns).filter_map(|columns| without(board, 0..0, columns));
    let walls: Vec<usize> = (0..board.walls.len()).filter(|&cell| board.walls[cell]).collect();
    let clearer = spans(walls.len()).map(move |span| {
        let mut clearer = board.clone();
        walls[span].iter().for_each(|&cell| clearer.walls[cell] = false);
        clearer
    });
    shorter.chain(narrower).chain(clearer).chain(smaller_and_rearranged(board))
}

/// The last resort when no single drop fails: drop a row or a column, and also add a wall or move
/// a piece. That is many candidates, so only boards that are nearly done get it.
fn smaller_and_rearranged(board: &Board) -> impl Iterator<Item = Board> {
    let rows = (0..board.rows()).map(|row| (row..row + 1, 0..0));
    let lines = rows.chain((0..board.columns).map(|column| (0..0, column..column + 1)));
    let smaller =
        lines.filter(|_| board.walls.len() <= 64).filter_map(|(r, c)| without(board, r, c));
    smaller.flat_map(|board| {
        let floor = (0..board.walls.len()).filter(|&cell| board.letter(cell) == '.');
        let changes = floor.flat_map(|cell| {
            let [mut walled, mut cargo, mut target, mut player] = [(); 4].map(|()| board.clone());
            (walled.walls[cell], cargo.cargo, target.target, player.player) =
                (true, cell, cell, cell);
            [walled, cargo, target, player]
        });
        changes.collect::<Vec<_>>()
    })
}

/// The halves of `0..length`, then its quarters, and so on down to single items.
pub fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let first = (length > 0).then(|| length.div_ceil(2));
    let sizes = std::iter::successors(first, |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

/// The board less some rows or columns. A piece that stood there moves to the next that stays.
fn without(board: &Board, rows: Range<usize>, columns: Range<usize>) -> Option<Board> {
    let (height, width) = (board.rows() - rows.len(), board.columns - columns.len());
    if height * width < 3 {
        return None;
    }
    let place = |cell: usize| (cell / board.columns, cell % board.columns);
    let stays =
        |cell: &usize| !rows.contains(&place(*cell).0) && !columns.contains(&place(*cell).1);
    let mut walls: Vec<bool> =
        (0..board.walls.len()).filter(stays).map(|c| board.walls[c]).collect();
    let close_gap =
        |at: usize, gap: &Range<usize>| at - at.saturating_sub(gap.start).min(gap.len());
    let [cargo, target, player] = [board.cargo, board.target, board.player].map(|piece| {
        let (row, column) = place(piece);
        let cell = close_gap(row, &rows).min(height - 1) * width
            + close_gap(column, &columns).min(width - 1);
        walls[cell] = false;
        cell
    });
    let distinct = cargo != target && target != player && player != cargo;
    distinct.then_some(Board { columns: width, walls, cargo, target, player })
}
