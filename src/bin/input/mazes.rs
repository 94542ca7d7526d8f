//! POJ 1475's mazes, and the frame of its answers.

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
    pub cargo: usize,
    pub target: usize,
    pub player: usize,
}

/// The whole program around `solve`, which gives a route if there is one.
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
        let mut side = |name| {
            let side = words::number(tokens.next_token(), 0..=MAX_SIDE, name);
            side.map_err(|cause| format!("maze {number}, size: {cause} (\"0 0\" ends the input)"))
        };
        match (side("rows")?, side("columns")?) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err(format!("maze {number}, size: only one side is 0")),
            (rows, columns) => {
                let maze = read_maze(&mut tokens, rows, columns);
                each(number, maze.map_err(|cause| format!("maze {number}, {cause}"))?);
            }
        }
    }
    words::warn_of_more(tokens.next_token());
    Ok(())
}

fn read_maze(tokens: &mut OnceSource<&[u8]>, rows: usize, columns: usize) -> Result<Maze, String> {
    let mut letters = Letters::new([(b'B', "box"), (b'T', "target"), (b'S', "player")], columns);
    let width = columns + 2;
    let cell = |(row, column): (usize, usize)| (row + 1) * width + column + 1;
    let mut is_floor = vec![false; (rows + 2) * width];
    for row in 0..rows {
        for (column, &letter) in letters.row(tokens.next_token())?.iter().enumerate() {
            is_floor[cell((row, column))] = letter != b'#';
        }
    }
    let [cargo, target, player] = letters.places()?.map(cell);
    Ok(Maze { width, is_floor, cargo, target, player })
}
