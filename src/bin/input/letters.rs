//! Checks a board of `.`, `#` and `N` pieces, a row at a time.

use super::words::describe;

pub struct Letters<const N: usize> {
    /// Each piece's letter and name.
    pieces: [(u8, &'static str); N],
    places: [Option<(usize, usize)>; N],
    columns: usize,
    rows_read: usize,
}

impl<const N: usize> Letters<N> {
    pub fn new(pieces: [(u8, &'static str); N], columns: usize) -> Self {
        Self { pieces, places: [None; N], columns, rows_read: 0 }
    }

    /// The next row, which is one word. `None` is the end of the input.
    pub fn row<'a>(&mut self, word: Option<&'a str>) -> Result<&'a [u8], String> {
        self.rows_read += 1;
        let (row, text) = (self.rows_read, word.unwrap_or_default());
        let is_plain = |byte: u8| (byte == b'.') | (byte == b'#');
        // A fold has no early exit, so it compiles to vector code. Few rows need more than this.
        if text.bytes().fold(0, |odd, byte| odd | u8::from(!is_plain(byte))) != 0 {
            for (at, cell) in text.char_indices().filter(|&(_, cell)| cell != '.' && cell != '#') {
                let error = |cause| Err(format!("row {row}, column {}: {cause}", at + 1));
                let Some(piece) = self.pieces.iter().position(|piece| cell == piece.0.into())
                else {
                    let letters =
                        self.pieces.map(|(letter, _)| format!(" {}", char::from(letter))).concat();
                    let found = describe(Some(&cell.to_string()));
                    return error(format!("expected one of . #{letters}, found {found}"));
                };
                if self.places[piece].replace((row - 1, at)).is_some() {
                    return error(format!("a second {} ({cell})", self.pieces[piece].1));
                }
            }
        }
        if text.len() != self.columns {
            let found = word.map_or(describe(None), |word| word.len().to_string());
            return Err(format!(
                "row {row}: expected {} cells with no space, found {found}",
                self.columns
            ));
        }
        Ok(text.as_bytes())
    }

    /// Each piece's row and column, from 0.
    pub fn places(self) -> Result<[(usize, usize); N], String> {
        match self.places.iter().zip(self.pieces).find(|(place, _)| place.is_none()) {
            Some((_, (letter, name))) => {
                Err(format!("the board has no {name} ({})", char::from(letter)))
            }
            None => Ok(self.places.map(Option::unwrap_or_default)),
        }
    }
}
