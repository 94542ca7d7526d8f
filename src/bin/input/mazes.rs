//! Reads POJ 1475's mazes, and prints each answer under its `Maze #k`.

#![allow(dead_code)] // The checker reads mazes but runs no solver.

mod letters;
mod program;
pub mod text;
mod words;

use letters::Letters;
use proconio::source::{Source, once::OnceSource};

const MAX_SIDE: usize = 20;

const HELP: &str = "Reads mazes from stdin and prints a best route for each, or Impossible.

For each maze, its rows and columns (1 to 20) and then a word a row:
. floor, # wall, B box, T target, S player. `0 0` ends the input.
In a route, NSEW push and nsew walk.

Example: echo '1 7 SB....T 0 0' | poj_1475";

/// A valid maze in a frame of walls. A cell is `row * width + column`, the frame included.
pub struct Maze {
    pub width: usize,
    pub is_floor: Vec<bool>,
    /// The cell of the box.
    pub cargo: usize,
    pub target: usize,
    pub player: usize,
}

/// Runs the whole program around `solve`, which gives a route if there is one.
pub fn run(solve: fn(&Maze) -> Option<String>) {
    program::run(HELP, |answers| {
        read_mazes(&program::read_stdin()?, &mut |number, maze| {
            let route = solve(&maze).unwrap_or("Impossible.".to_string());
            answers.line(format_args!("Maze #{number}\n{route}\n"));
        })
    });
}

/// Hands over each maze with its number, from 1, up to the first error.
pub fn read_mazes(text: &str, each: &mut dyn FnMut(usize, Maze)) -> Result<(), String> {
    let mut tokens = OnceSource::new(text.as_bytes());
    for number in 1.. {
        let rows = read_side(&mut tokens, "rows", number)?;
        let columns = read_side(&mut tokens, "columns", number)?;
        match (rows, columns) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err(format!("maze {number}, size: only one side is 0")),
            _ => match read_maze(&mut tokens, rows, columns) {
                Ok(maze) => each(number, maze),
                Err(cause) => return Err(format!("maze {number}, {cause}")),
            },
        }
    }
    words::warn_of_more(tokens.next_token());
    Ok(())
}

fn read_side(tokens: &mut OnceSource<&[u8]>, name: &str, maze: usize) -> Result<usize, String> {
    words::number(tokens.next_token(), 0..=MAX_SIDE, name)
        .map_err(|cause| format!("maze {maze}, size: {cause} (\"0 0\" ends the input)"))
}

fn read_maze(tokens: &mut OnceSource<&[u8]>, rows: usize, columns: usize) -> Result<Maze, String> {
    let mut letters = Letters::new([(b'B', "box"), (b'T', "target"), (b'S', "player")], columns);
    let width = columns + 2;
    let mut is_floor = vec![false; (rows + 2) * width];
    for row in 0..rows {
        for (column, &letter) in letters.row(tokens.next_token())?.iter().enumerate() {
            is_floor[framed_cell((row, column), width)] = letter != b'#';
        }
    }

    let [cargo, target, player] = letters.places()?.map(|place| framed_cell(place, width));
    Ok(Maze { width, is_floor, cargo, target, player })
}

/// Returns the cell of a row and a column that are counted without the frame.
fn framed_cell((row, column): (usize, usize), width: usize) -> usize {
    (row + 1) * width + column + 1
}
