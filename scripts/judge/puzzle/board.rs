//! A valid board, whatever format it came in.

/// Cells are numbered row by row, from 0. The three pieces stand on three cells of floor.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Board {
    pub columns: usize,
    pub walls: Vec<bool>,
    pub cargo: usize,
    pub target: usize,
    pub player: usize,
}

impl Board {
    /// From equal rows of LeetCode's letters, with one of each piece.
    pub fn from_letters(rows: &[Vec<char>]) -> Self {
        let cells = rows.concat();
        let find = |piece| cells.iter().position(|&cell| cell == piece).expect("a reader checked");
        Self {
            columns: rows[0].len(),
            walls: cells.iter().map(|&cell| cell == '#').collect(),
            cargo: find('B'),
            target: find('T'),
            player: find('S'),
        }
    }

    pub fn rows(&self) -> usize {
        self.walls.len() / self.columns
    }

    /// LeetCode's letter for a cell.
    pub fn letter(&self, cell: usize) -> char {
        match cell {
            _ if cell == self.cargo => 'B',
            _ if cell == self.player => 'S',
            _ if cell == self.target => 'T',
            _ if self.walls[cell] => '#',
            _ => '.',
        }
    }

    /// For each cell, the floor to its left, above, to its right and below: LURD order.
    pub fn neighbours(&self) -> Vec<[Option<usize>; 4]> {
        let (columns, cells) = (self.columns, self.walls.len());
        let around = |cell: usize| {
            [
                (!cell.is_multiple_of(columns)).then(|| cell - 1),
                cell.checked_sub(columns),
                (cell % columns + 1 < columns).then_some(cell + 1),
                (cell + columns < cells).then_some(cell + columns),
            ]
        };
        (0..cells).map(|cell| around(cell).map(|next| next.filter(|&n| !self.walls[n]))).collect()
    }

    pub fn size(&self) -> String {
        format!("{}×{}", self.rows(), self.columns)
    }
}
