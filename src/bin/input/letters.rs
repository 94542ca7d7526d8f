//! Checks a board of `.`, `#` and `N` pieces, a row at a time.

use super::words::describe;

/// Keeps what the rows so far have shown of a board.
pub struct Letters<const N: usize> {
    /// Each piece's letter and name.
    pieces: [(u8, &'static str); N],
    /// Each piece's row and column, from 0, once it has been seen.
    places: [Option<(usize, usize)>; N],
    columns: usize,
    rows_read: usize,
}

impl<const N: usize> Letters<N> {
    pub fn new(pieces: [(u8, &'static str); N], columns: usize) -> Self {
        Self { pieces, places: [None; N], columns, rows_read: 0 }
    }

    /// Checks the next row, which is one word, and returns its letters. `None` stands for the end
    /// of the input.
    pub fn row<'a>(&mut self, word: Option<&'a str>) -> Result<&'a [u8], String> {
        self.rows_read += 1;
        let row = self.rows_read;
        let text = word.unwrap_or_default();

        // A fold has no early exit, so it compiles to vector code. Few rows need more than this.
        if text.bytes().fold(0, |odd, byte| odd | u8::from(!is_floor_or_wall(byte))) != 0 {
            for (at, cell) in text.char_indices().filter(|&(_, cell)| cell != '.' && cell != '#') {
                self.place_piece(cell, (row - 1, at))
                    .map_err(|cause| format!("row {row}, column {}: {cause}", at + 1))?;
            }
        }

        if text.len() != self.columns {
            let found = match word {
                Some(word) => word.len().to_string(),
                None => describe(None),
            };
            let columns = self.columns;
            return Err(format!(
                "row {row}: expected {columns} cells with no space, found {found}"
            ));
        }
        Ok(text.as_bytes())
    }

    /// Notes the place of a cell that is neither floor nor wall, and so must be a new piece.
    fn place_piece(&mut self, cell: char, place: (usize, usize)) -> Result<(), String> {
        let Some(index) = self.pieces.iter().position(|&(letter, _)| cell == letter.into()) else {
            let letters =
                self.pieces.map(|(letter, _)| format!(" {}", char::from(letter))).concat();
            let found = describe(Some(&cell.to_string()));
            return Err(format!("expected one of . #{letters}, found {found}"));
        };
        if self.places[index].is_some() {
            let (_, name) = self.pieces[index];
            return Err(format!("a second {name} ({cell})"));
        }
        self.places[index] = Some(place);
        Ok(())
    }

    /// Returns each piece's row and column, from 0. A missing piece is an error.
    pub fn places(self) -> Result<[(usize, usize); N], String> {
        for (place, (letter, name)) in self.places.iter().zip(self.pieces) {
            if place.is_none() {
                return Err(format!("the board has no {name} ({})", char::from(letter)));
            }
        }
        Ok(self.places.map(Option::unwrap_or_default))
    }
}

/// Unlike `||`, `|` has no branch, and so lets the fold in `row` compile to vector code.
#[inline]
fn is_floor_or_wall(byte: u8) -> bool {
    (byte == b'.') | (byte == b'#')
}
