//! A valid board, whatever format it came in.

/// A board has one box, one target and one player, which stand on three cells of floor. Cells are
/// numbered row by row, from 0.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Board {
    pub columns: usize,
    pub walls: Vec<bool>,
    pub box_cell: usize,
    pub target: usize,
    pub player: usize,
}

/// The cells of the two pieces that move.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct State {
    pub box_cell: usize,
    pub player: usize,
}

impl Board {
    /// Makes a board from rows of LeetCode's letters. The rows must be equally long, and must hold
    /// one of each piece.
    pub fn from_letters(rows: &[Vec<char>]) -> Self {
        let cells = rows.concat();
        let [box_cell, target, player] = ['B', 'T', 'S']
            .map(|piece| cells.iter().position(|&cell| cell == piece).expect("a reader checked"));
        let walls = cells.iter().map(|&cell| cell == '#').collect();
        Self { columns: rows[0].len(), walls, box_cell, target, player }
    }

    pub fn rows(&self) -> usize {
        self.walls.len() / self.columns
    }

    pub fn start(&self) -> State {
        State { box_cell: self.box_cell, player: self.player }
    }

    /// Returns LeetCode's letter for a cell.
    pub fn letter(&self, cell: usize) -> char {
        if cell == self.box_cell {
            'B'
        } else if cell == self.player {
            'S'
        } else if cell == self.target {
            'T'
        } else if self.walls[cell] {
            '#'
        } else {
            '.'
        }
    }

    /// Lists for each cell its neighbours to the left, above, to the right and below (LURD order).
    /// A wall or the board's edge is `None`.
    pub fn neighbours(&self) -> Vec<[Option<usize>; 4]> {
        (0..self.walls.len()).map(|cell| self.floor_around(cell)).collect()
    }

    fn floor_around(&self, cell: usize) -> [Option<usize>; 4] {
        let column = cell % self.columns;
        let left = if column > 0 { Some(cell - 1) } else { None };
        let above = cell.checked_sub(self.columns);
        let right = if column + 1 < self.columns { Some(cell + 1) } else { None };
        let below = Some(cell + self.columns);
        [left, above, right, below].map(|side| side.filter(|&next| self.is_floor(next)))
    }

    fn is_floor(&self, cell: usize) -> bool {
        cell < self.walls.len() && !self.walls[cell]
    }

    /// Writes the size as rows×columns.
    pub fn size(&self) -> String {
        format!("{}×{}", self.rows(), self.columns)
    }
}
