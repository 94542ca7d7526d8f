//! The source of expected answers: the rules of the game, tried in every state. It is meant to be
//! obvious, not fast, and shares no search code with any solver.

use super::board::Board;

/// Returns the fewest pushes, or -1.
pub fn answer(board: &Board) -> i32 {
    search(board, Some(board.target))[board.target].unwrap_or(-1)
}

/// Returns what a right program prints for these boards.
pub fn output(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{}\n", answer(board))).collect()
}

/// Returns for each cell the fewest pushes that put the box there, if any do.
pub fn pushes_to_every_cell(board: &Board) -> Vec<Option<i32>> {
    search(board, None)
}

/// Tries every state that takes no push, then every one that takes one, and so on. It stops
/// early once the box is at `stop_at`.
fn search(board: &Board, stop_at: Option<usize>) -> Vec<Option<i32>> {
    let cells = board.walls.len();
    let neighbours = board.neighbours();
    let mut fewest = vec![None; cells];
    let mut tried = vec![false; cells * cells];
    let mut states = vec![(board.box_cell, board.player)];
    let mut pushes = 0;

    while !states.is_empty() {
        let mut after_a_push = Vec::new();
        while let Some((box_cell, player)) = states.pop() {
            if tried[box_cell * cells + player] {
                continue;
            }
            tried[box_cell * cells + player] = true;
            fewest[box_cell].get_or_insert(pushes);
            if stop_at == Some(box_cell) {
                return fewest;
            }

            for (step, push) in neighbours[player].into_iter().zip(neighbours[box_cell]) {
                match (step, push) {
                    (Some(next), _) if next != box_cell => states.push((box_cell, next)),
                    (Some(next), Some(pushed)) => after_a_push.push((pushed, next)),
                    _ => {}
                }
            }
        }
        states = after_a_push;
        pushes += 1;
    }
    fewest
}
