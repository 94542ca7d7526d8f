//! Makes boards: seeded families, and every board up to a size.

use super::board::Board;
use super::oracle;
use std::ops::RangeInclusive;

/// SplitMix64: the same numbers from the same seed on every machine.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn take(&mut self, from: &mut Vec<usize>) -> usize {
        from.swap_remove(self.below(from.len()))
    }
}

#[derive(Clone, Copy)]
pub enum Family {
    Open,
    /// With this percentage of walls.
    Scattered(usize),
    Maze,
    /// Scattered walls, and the target as many pushes away as it can be.
    Far(usize),
    /// A winding corridor, and the target at its far end: 60 pushes and more at 20×20.
    Long,
    /// Open floor, and a target round a bend that no push can take. Only a full search shows it.
    Unsolvable,
}

impl Family {
    /// `rows * columns` is at least 3.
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
                let mut tries =
                    (0..20).map(|_| Self::Scattered(percent).board(random, rows, columns));
                let board = tries.find_map(with_farthest_target);
                board.unwrap_or_else(|| Self::Open.board(random, rows, columns))
            }
            Self::Long if rows.min(columns) < 9 => Self::Far(25).board(random, rows, columns),
            Self::Long => winding(random, rows, columns),
            Self::Unsolvable if rows < 6 || columns < 5 => Self::Open.board(random, rows, columns),
            Self::Unsolvable => unsolvable(random, rows, columns),
        }
    }
}

fn place_pieces(random: &mut Random, columns: usize, mut walls: Vec<bool>) -> Board {
    while walls.iter().filter(|&&wall| !wall).count() < 3 {
        let cell = random.below(walls.len());
        walls[cell] = false;
    }
    let mut floor = (0..walls.len()).filter(|&cell| !walls[cell]).collect();
    let [cargo, target, player] = [(); 3].map(|()| random.take(&mut floor));
    Board { columns, walls, cargo, target, player }
}

/// Corridors between every second cell. One wall in ten is then removed, to make loops.
fn maze(random: &mut Random, rows: usize, columns: usize) -> Vec<bool> {
    let (walls, _) = dig(random, (rows, columns), 0, 2);
    walls.iter().map(|&wall| wall && random.below(10) > 0).collect()
}

/// A random depth-first walk in strides of `pitch`, kept `margin` cells from the edge. Gives the
/// walls that it leaves, and the ends of the strides on its longest path.
fn dig(
    random: &mut Random,
    (rows, columns): (usize, usize),
    margin: usize,
    pitch: isize,
) -> (Vec<bool>, Vec<usize>) {
    let mut walls = vec![true; rows * columns];
    let (mut path, mut longest) = (vec![margin * columns + margin], Vec::new());
    walls[path[0]] = false;
    while let Some(&cell) = path.last() {
        let (row, column) = (cell / columns, cell % columns);
        let strides = [(0, -pitch), (-pitch, 0), (0, pitch), (pitch, 0)];
        let ends = strides.into_iter().filter_map(|(down, right)| {
            let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
            let is_inside =
                row.min(column) >= margin && row + margin < rows && column + margin < columns;
            is_inside.then_some(row * columns + column)
        });
        let mut undug: Vec<usize> = ends.filter(|&next| walls[next]).collect();
        if undug.is_empty() {
            if path.len() > longest.len() {
                longest.clone_from(&path);
            }
            path.pop();
        } else {
            let next = random.take(&mut undug);
            line(cell, next, pitch).for_each(|cell| walls[cell] = false);
            path.push(next);
        }
    }
    (walls, longest)
}

/// The cells from one end of a stride to the other.
fn line(from: usize, to: usize, pitch: isize) -> impl Iterator<Item = usize> {
    (from.min(to)..=from.max(to)).step_by(from.abs_diff(to) / pitch as usize)
}

/// One corridor, with a bay at each bend in which the player gets round the box:
///
/// ```text
/// # # . . #      The box comes from the left,
/// . . . B #      and goes on down.
/// # # # . #
/// ```
fn winding(random: &mut Random, rows: usize, columns: usize) -> Board {
    const PITCH: isize = 3;
    let (_, path) = dig(random, (rows, columns), 1, PITCH);
    let step = |from: usize, to: usize| (to as isize - from as isize) / PITCH;
    let mut walls = vec![true; rows * columns];
    for pair in path.windows(2) {
        line(pair[0], pair[1], PITCH).for_each(|cell| walls[cell] = false);
    }
    for bend in path.windows(3) {
        let (inwards, outwards) = (step(bend[0], bend[1]), step(bend[1], bend[2]));
        if inwards != outwards {
            let behind = bend[1].wrapping_add_signed(-outwards);
            (walls[behind], walls[behind.wrapping_add_signed(-inwards)]) = (false, false);
        }
    }
    let cargo = path[0].wrapping_add_signed(step(path[0], path[1]));
    Board { columns, walls, cargo, target: path[path.len() - 1], player: path[0] }
}

fn with_farthest_target(board: Board) -> Option<Board> {
    let pushes = oracle::pushes_to_every_cell(&board);
    let candidates =
        (0..pushes.len()).filter(|&cell| pushes[cell] > Some(0) && cell != board.player);
    Some(Board { target: candidates.max_by_key(|&cell| pushes[cell])?, ..board })
}

/// The box can be pushed up into the bend, but then the player cannot get to its left:
///
/// ```text
/// # . . T #      (the top row of the board)
/// . # . # .
/// ```
fn unsolvable(random: &mut Random, rows: usize, columns: usize) -> Board {
    let bend = 2 + random.below(columns - 4);
    let mut walls = vec![false; rows * columns];
    for cell in [bend - 2, bend + 2, columns + bend - 1, columns + bend + 1] {
        walls[cell] = true;
    }
    let is_inner = |cell: &usize| (1..columns - 1).contains(&(cell % columns));
    let mut inner = (3 * columns..(rows - 1) * columns).filter(is_inner).collect();
    let [cargo, player] = [(); 2].map(|()| random.take(&mut inner));
    Board { columns, walls, cargo, target: bend + 1, player }
}

/// Endless boards of every family and shape. Most are small, since those are quick to check and
/// hold most faults. One in ten has the largest size, and half of those a long answer.
pub fn mixed(seed: u64, sides: RangeInclusive<usize>) -> impl Iterator<Item = Board> {
    use Family::*;
    let families =
        [Open, Scattered(10), Scattered(20), Scattered(35), Maze, Far(15), Far(30), Unsolvable];
    let (mut random, (least, most)) = (Random(seed), sides.into_inner());
    (0..).filter_map(move |made: usize| {
        let family = families[random.below(families.len())];
        match made % 20 {
            9 => return Some(Long.board(&mut random, most, most)),
            19 => return Some(family.board(&mut random, most, most)),
            _ => {}
        }
        let longest = [5, 7, usize::MAX][random.below(3)].min(5 + made / 20).min(most);
        let [rows, columns] = [(); 2].map(|()| {
            // The greater of two draws: narrow boards are seldom interesting.
            let choices = longest + 1 - least;
            least + random.below(choices).max(random.below(choices))
        });
        (rows * columns >= 3).then(|| family.board(&mut random, rows, columns))
    })
}

/// Every valid board of up to `most_cells` cells, smallest first.
pub fn exhaustive(most_cells: usize, sides: RangeInclusive<usize>) -> impl Iterator<Item = Board> {
    let shapes =
        (3..=most_cells).flat_map(|cells| (1..=cells).map(move |columns| (cells, columns)));
    let fits = move |&(cells, columns): &(usize, usize)| {
        cells % columns == 0 && sides.contains(&columns) && sides.contains(&(cells / columns))
    };
    shapes.filter(fits).flat_map(|(cells, columns)| {
        let places =
            (0..cells.pow(3)).map(move |n| [n / cells / cells, n / cells % cells, n % cells]);
        places.filter(|[a, b, c]| a != b && b != c && a != c).flat_map(move |pieces| {
            let [cargo, target, player] = pieces;
            let taken: u64 = 1 << cargo | 1 << target | 1 << player;
            (0..1u64 << cells).filter(move |bits| bits & taken == 0).map(move |bits| {
                let walls = (0..cells).map(|cell| bits >> cell & 1 == 1).collect();
                Board { columns, walls, cargo, target, player }
            })
        })
    })
}
