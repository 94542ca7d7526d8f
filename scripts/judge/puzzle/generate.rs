//! Makes boards: seeded families, and every board up to a size.

use super::board::Board;
use super::oracle;
use crate::support::random::Random;
use std::ops::RangeInclusive;

/// A kind of random board.
#[derive(Clone, Copy)]
pub enum Family {
    /// There are no walls.
    Open,
    /// This percentage of the cells are walls.
    Scattered(usize),
    /// Narrow corridors with a few loops fill the board.
    Maze,
    /// This percentage of the cells are walls, and the target is as many pushes away as it can be.
    Far(usize),
    /// The target is at the far end of a winding corridor: 60 pushes and more at 20×20.
    Long,
    /// The floor is open, but the target lies around a bend that no push can take. Only a full
    /// search shows that.
    Unsolvable,
}

impl Family {
    /// Makes a board of at least three cells. If it is too small for this family, it comes from a
    /// simpler one.
    pub fn board(self, random: &mut Random, rows: usize, columns: usize) -> Board {
        let cells = rows * columns;
        match self {
            Self::Open => place_pieces(random, columns, vec![false; cells]),
            Self::Scattered(percent) => {
                let walls = (0..cells).map(|_| random.below(100) < percent).collect();
                place_pieces(random, columns, walls)
            }
            Self::Maze => {
                let walls = maze(random, rows, columns);
                place_pieces(random, columns, walls)
            }
            Self::Far(percent) => {
                // A box that cannot move needs another try, and on a tiny board no try may help.
                for _ in 0..20 {
                    let scattered = Self::Scattered(percent).board(random, rows, columns);
                    if let Some(board) = with_farthest_target(scattered) {
                        return board;
                    }
                }
                Self::Open.board(random, rows, columns)
            }
            Self::Long if rows.min(columns) < 9 => Self::Far(25).board(random, rows, columns),
            Self::Long => winding(random, rows, columns),
            Self::Unsolvable if rows < 6 || columns < 5 => Self::Open.board(random, rows, columns),
            Self::Unsolvable => unsolvable(random, rows, columns),
        }
    }
}

/// Puts the three pieces on random cells of floor, after clearing walls if there are too few.
fn place_pieces(random: &mut Random, columns: usize, mut walls: Vec<bool>) -> Board {
    while walls.iter().filter(|&&wall| !wall).count() < 3 {
        let cell = random.below(walls.len());
        walls[cell] = false;
    }

    let mut floor = (0..walls.len()).filter(|&cell| !walls[cell]).collect();
    let box_cell = random.take(&mut floor);
    let target = random.take(&mut floor);
    let player = random.take(&mut floor);
    Board { columns, walls, box_cell, target, player }
}

/// Returns the walls of a maze whose corridors join every second cell. One wall in ten is then
/// removed, to make loops.
fn maze(random: &mut Random, rows: usize, columns: usize) -> Vec<bool> {
    let mut walls = Lattice { rows, columns, margin: 0, stride: 2 }.dig(random).walls;
    for wall in &mut walls {
        if *wall && random.below(10) == 0 {
            *wall = false;
        }
    }
    walls
}

/// The junctions that corridors may join. They are `stride` cells apart, and keep `margin` cells
/// from the board's edge.
struct Lattice {
    rows: usize,
    columns: usize,
    margin: usize,
    stride: usize,
}

/// What a walk through a lattice has dug.
struct Corridors {
    walls: Vec<bool>,
    /// The junctions from the walk's start to the dead end that is farthest from it.
    longest_path: Vec<usize>,
}

impl Lattice {
    /// Digs through solid wall by a random depth-first walk from the top left junction.
    fn dig(&self, random: &mut Random) -> Corridors {
        let start = self.margin * self.columns + self.margin;
        let mut walls = vec![true; self.rows * self.columns];
        walls[start] = false;

        let mut path = vec![start];
        let mut longest_path = Vec::new();
        while let Some(&junction) = path.last() {
            let mut undug = self.junctions_beside(junction);
            undug.retain(|&next| walls[next]);
            if undug.is_empty() {
                if path.len() > longest_path.len() {
                    longest_path.clone_from(&path);
                }
                path.pop();
            } else {
                let next = random.take(&mut undug);
                self.join(&mut walls, junction, next);
                path.push(next);
            }
        }
        Corridors { walls, longest_path }
    }

    /// Lists the junctions one stride to the left, up, to the right and down, where there are any.
    fn junctions_beside(&self, junction: usize) -> Vec<usize> {
        let row = junction / self.columns;
        let column = junction % self.columns;
        let room_needed = self.stride + self.margin;

        let mut junctions = Vec::new();
        if column >= room_needed {
            junctions.push(junction - self.stride);
        }
        if row >= room_needed {
            junctions.push(junction - self.stride * self.columns);
        }
        if column + room_needed < self.columns {
            junctions.push(junction + self.stride);
        }
        if row + room_needed < self.rows {
            junctions.push(junction + self.stride * self.columns);
        }
        junctions
    }

    /// Clears two neighbouring junctions and the cells between them.
    fn join(&self, walls: &mut [bool], from: usize, to: usize) {
        let step = self.step(from, to).unsigned_abs();
        for cell in (from.min(to)..=from.max(to)).step_by(step) {
            walls[cell] = false;
        }
    }

    /// Returns what one cell's step from a junction towards its neighbour adds to a cell's number.
    fn step(&self, from: usize, to: usize) -> isize {
        (to as isize - from as isize) / self.stride as isize
    }
}

/// Makes one corridor, with a bay at each bend in which the player gets around the box:
///
/// ```text
/// # # . . #      The box comes from the left,
/// . . . B #      and goes on down.
/// # # # . #
/// ```
fn winding(random: &mut Random, rows: usize, columns: usize) -> Board {
    let lattice = Lattice { rows, columns, margin: 1, stride: 3 };
    let path = lattice.dig(random).longest_path;

    let mut walls = vec![true; rows * columns];
    for pair in path.windows(2) {
        lattice.join(&mut walls, pair[0], pair[1]);
    }
    for bend in path.windows(3) {
        let inwards = lattice.step(bend[0], bend[1]);
        let outwards = lattice.step(bend[1], bend[2]);
        if inwards != outwards {
            let behind_box = bend[1].wrapping_add_signed(-outwards);
            let way_there = behind_box.wrapping_add_signed(-inwards);
            walls[behind_box] = false;
            walls[way_there] = false;
        }
    }

    let player = path[0];
    let box_cell = player.wrapping_add_signed(lattice.step(path[0], path[1]));
    Board { columns, walls, box_cell, target: path[path.len() - 1], player }
}

/// Moves the target to the free cell that takes the most pushes. Returns `None` if the box can
/// reach no free cell.
fn with_farthest_target(board: Board) -> Option<Board> {
    let pushes = oracle::pushes_to_every_cell(&board);
    let reachable =
        (0..pushes.len()).filter(|&cell| pushes[cell] > Some(0) && cell != board.player);
    let target = reachable.max_by_key(|&cell| pushes[cell])?;
    Some(Board { target, ..board })
}

/// Makes an open board with a bend in its top row. The box can be pushed up into the bend, but
/// then the player cannot get to its left:
///
/// ```text
/// # . . T #
/// . # . # .
/// ```
fn unsolvable(random: &mut Random, rows: usize, columns: usize) -> Board {
    let bend = 2 + random.below(columns - 4);
    let mut walls = vec![false; rows * columns];
    for cell in [bend - 2, bend + 2, columns + bend - 1, columns + bend + 1] {
        walls[cell] = true;
    }

    // The box starts clear of the bend and of the edges, so that it can go nearly everywhere.
    let mut inner = Vec::new();
    for row in 3..rows - 1 {
        inner.extend((1..columns - 1).map(|column| row * columns + column));
    }
    let box_cell = random.take(&mut inner);
    let player = random.take(&mut inner);
    Board { columns, walls, box_cell, target: bend + 1, player }
}

const MIXED_FAMILIES: [Family; 8] = [
    Family::Open,
    Family::Scattered(10),
    Family::Scattered(20),
    Family::Scattered(35),
    Family::Maze,
    Family::Far(15),
    Family::Far(30),
    Family::Unsolvable,
];

/// Yields endless boards of every family and shape. Most are small, since those are quick to check
/// and show most faults. One in ten has the largest size, and half of those have a long answer.
pub fn mixed(seed: u64, sides: RangeInclusive<usize>) -> impl Iterator<Item = Board> {
    let mut random = Random(seed);
    (0..).filter_map(move |index| mixed_board(&mut random, index, &sides))
}

/// Makes one board for `mixed`. Returns `None` if it draws a size with no room for three pieces.
fn mixed_board(random: &mut Random, index: usize, sides: &RangeInclusive<usize>) -> Option<Board> {
    let max_side = *sides.end();
    let family = MIXED_FAMILIES[random.below(MIXED_FAMILIES.len())];
    if index % 20 == 9 {
        return Some(Family::Long.board(random, max_side, max_side));
    }
    if index % 20 == 19 {
        return Some(family.board(random, max_side, max_side));
    }

    // The first boards are the smallest: their limit starts at 5, and grows by 1 every 20 boards.
    let drawn_limit = [5, 7, max_side][random.below(3)];
    let limit = drawn_limit.min(5 + index / 20).clamp(*sides.start(), max_side);
    let rows = random_side(random, *sides.start(), limit);
    let columns = random_side(random, *sides.start(), limit);
    if rows * columns < 3 {
        return None;
    }
    Some(family.board(random, rows, columns))
}

/// Returns the greater of two draws from `min..=max`, since narrow boards are seldom interesting.
fn random_side(random: &mut Random, min: usize, max: usize) -> usize {
    let choices = max + 1 - min;
    min + random.below(choices).max(random.below(choices))
}

/// Yields every valid board of up to `max_cells` cells, smallest first.
pub fn exhaustive(max_cells: usize, sides: RangeInclusive<usize>) -> impl Iterator<Item = Board> {
    let mut shapes = Vec::new();
    for cells in 3..=max_cells {
        for columns in sides.clone() {
            if cells % columns == 0 && sides.contains(&(cells / columns)) {
                shapes.push((cells / columns, columns));
            }
        }
    }
    shapes
        .into_iter()
        .flat_map(|(rows, columns)| open_boards(rows, columns))
        .flat_map(with_all_walls)
}

/// Lists the boards without walls, one for each way to place the three pieces.
fn open_boards(rows: usize, columns: usize) -> Vec<Board> {
    let cells = rows * columns;
    let mut boards = Vec::new();
    for box_cell in 0..cells {
        for target in 0..cells {
            for player in 0..cells {
                if box_cell != target && target != player && player != box_cell {
                    let walls = vec![false; cells];
                    boards.push(Board { columns, walls, box_cell, target, player });
                }
            }
        }
    }
    boards
}

/// Yields a board with each set of walls that leaves its pieces on floor. A set is a bit mask.
fn with_all_walls(board: Board) -> impl Iterator<Item = Board> {
    let cells = board.walls.len();
    let pieces: u64 = 1 << board.box_cell | 1 << board.target | 1 << board.player;
    (0..1u64 << cells).filter(move |mask| mask & pieces == 0).map(move |mask| {
        let walls = (0..cells).map(|cell| mask >> cell & 1 == 1).collect();
        Board { walls, ..board }
    })
}
