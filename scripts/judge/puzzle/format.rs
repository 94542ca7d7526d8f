//! The judges' input formats. Reading is done by the solvers' own readers.

use super::board::Board;
use crate::{grids, rooms};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    LeetCode,
    Hdu,
    Aizu,
}

/// LeetCode's letters, in the order of HDU's digits.
const LETTERS: [char; 5] = ['.', '#', 'B', 'T', 'S'];

impl Format {
    pub const ALL: [Self; 3] = [Self::LeetCode, Self::Hdu, Self::Aizu];

    pub fn problem(self) -> &'static str {
        ["leetcode_1263", "hdu_1254", "aizu_1218"][self as usize]
    }

    pub fn of(problem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.problem() == problem)
    }

    /// The sides of the boards that the judge can send.
    pub fn judge_sides(self) -> RangeInclusive<usize> {
        match self {
            Self::LeetCode => 1..=20,
            Self::Hdu => 2..=7,
            Self::Aizu => 1..=7,
        }
    }

    /// The most boards in one input from the judge. Aizu does not say, so it gets HDU's.
    pub fn judge_boards(self) -> usize {
        if self == Self::LeetCode { 1 } else { 20 }
    }

    pub fn judge_could_send(self, boards: &[Board]) -> bool {
        let fits = |b: &Board| [b.rows(), b.columns].iter().all(|s| self.judge_sides().contains(s));
        boards.len() <= self.judge_boards() && boards.iter().all(fits)
    }

    /// The longest side that the reader takes.
    pub fn max_side(self) -> usize {
        if self == Self::LeetCode { grids::MAX_SIDE } else { rooms::MAX_SIDE }
    }

    pub fn ensure_fit(self, boards: &[Board]) -> Result<(), String> {
        let (problem, most) = (self.problem(), self.max_side());
        match boards.iter().position(|board| board.rows().max(board.columns) > most) {
            Some(at) => Err(format!(
                "board {} is {}, and {problem} takes up to {most} a side",
                at + 1,
                boards[at].size()
            )),
            None => Ok(()),
        }
    }

    pub fn read(self, bytes: &[u8]) -> Result<Vec<Board>, String> {
        let mut boards = Vec::new();
        if self == Self::LeetCode {
            let mut reader = grids::Reader::new(bytes);
            while let Some(grid) = reader.next_grid()? {
                boards.push(Board::from_letters(&grid));
            }
            return Ok(boards);
        }
        let read_rooms = if self == Self::Hdu { rooms::read_hdu } else { rooms::read_aizu };
        let text = rooms::text::decode(bytes.to_vec());
        read_rooms(&mut rooms::Tokens::new(text.as_bytes()), &mut |room| {
            let letters = room.cells.map(|row| row.map(|digit| LETTERS[usize::from(digit)]));
            let rows = letters[..room.rows].iter().map(|row| row[..room.columns].to_vec());
            boards.push(Board::from_letters(&rows.collect::<Vec<_>>()));
        })?;
        if boards.is_empty() { Err("the input has no room".into()) } else { Ok(boards) }
    }

    /// Reads any format, `preferred` first. An error is that of the likeliest format.
    pub fn read_any(bytes: &[u8], preferred: Option<Self>) -> Result<(Self, Vec<Board>), String> {
        let text = grids::text::decode(bytes[..bytes.len().min(4096)].to_vec());
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let likeliest = match first_line.split_whitespace().count() {
            _ if !first_line.starts_with(|c: char| c.is_ascii_digit()) => Self::LeetCode,
            2 if preferred != Some(Self::Hdu) => Self::Aizu,
            3.. if preferred == Some(Self::Aizu) => Self::Aizu,
            _ => Self::Hdu,
        };
        let mut formats = Self::ALL;
        formats.sort_by_key(|&format| (Some(format) != preferred, format != likeliest));
        let mut error = String::new();
        for format in formats {
            match format.read(bytes) {
                Ok(boards) => return Ok((format, boards)),
                Err(cause) if format == likeliest => error = cause,
                Err(_) => {}
            }
        }
        Err(format!("as input for {}: {error}", likeliest.problem()))
    }

    fn symbol(self, letter: char) -> char {
        match LETTERS.iter().position(|&known| known == letter) {
            Some(code) if self != Self::LeetCode => char::from(b'0' + code as u8),
            _ => letter,
        }
    }

    /// The boards exactly as the judge would send them.
    pub fn write(self, boards: &[Board]) -> String {
        self.write_copies(boards, 1)
    }

    /// One input that holds the boards several times over.
    pub fn write_copies(self, boards: &[Board], copies: usize) -> String {
        let mut text = String::new();
        for board in boards {
            let (rows, columns) = (board.rows(), board.columns);
            let (header, between_cells, between_rows, footer) = match self {
                Self::LeetCode => ("[[\"".to_string(), "\",\"", "\"],[\"", "\"]]\n"),
                Self::Hdu => (format!("{rows} {columns}\n"), " ", "\n", "\n"),
                Self::Aizu => (format!("{columns} {rows}\n"), " ", "\n", "\n"),
            };
            text += &header;
            for cell in 0..rows * columns {
                if cell > 0 {
                    text += if cell % columns == 0 { between_rows } else { between_cells };
                }
                text.push(self.symbol(board.letter(cell)));
            }
            text += footer;
        }
        match self {
            Self::LeetCode => text.repeat(copies),
            Self::Hdu => format!("{}\n{}", boards.len() * copies, text.repeat(copies)),
            Self::Aizu => text.repeat(copies) + "0 0\n",
        }
    }
}
