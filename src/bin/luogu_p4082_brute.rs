//! Luogu P4082 by trying every move in every (box, player), on a flat 4D array. It is meant to be
//! obvious, and gives `judge stress` and `judge add` their answers.
//!
//! Cost for n cells: O(n²) time and memory, so it takes only small barns.

#[path = "input/barn.rs"]
mod input;

use input::Barn;

const MOST_CELLS: usize = 10_000;

fn answer_queries(barn: &Barn) -> Result<Vec<bool>, String> {
    let (rows, columns) = (barn.rows.len(), barn.rows[0].len());
    let cells = rows * columns;
    if cells > MOST_CELLS {
        return Err(format!("first line: the brute takes up to {MOST_CELLS} cells, not {cells}"));
    }
    let number = |(row, column): (usize, usize)| row * columns + column;
    let step = |(row, column): (usize, usize), (down, right): (isize, isize)| {
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (*barn.rows.get(row)?.get(column)? != b'#').then_some((row, column))
    };

    let (mut visited, mut had_the_box) = (vec![false; cells * cells], vec![false; cells]);
    let mut stack = vec![(barn.cargo, barn.player)];
    while let Some((cargo, player)) = stack.pop() {
        had_the_box[number(cargo)] = true;
        for direction in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            let Some(player) = step(player, direction) else { continue };
            let moved = if player == cargo { step(cargo, direction) } else { Some(cargo) };
            let Some(cargo) = moved else { continue };
            if !std::mem::replace(&mut visited[number(cargo) * cells + number(player)], true) {
                stack.push((cargo, player));
            }
        }
    }
    Ok(barn.queries().map(|place| had_the_box[number(place)]).collect())
}

fn main() {
    input::run(answer_queries);
}
