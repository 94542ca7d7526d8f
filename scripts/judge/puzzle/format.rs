//! How each box problem writes its boards, and how many and how large they are. Reading is done by
//! the solvers' own readers.

use super::{board::Board, grids, rooms};
use proconio::source::Source;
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
        match self {
            Self::LeetCode => "leetcode_1263",
            Self::Hdu => "hdu_1254",
            Self::Aizu => "aizu_1218",
        }
    }

    pub fn of(problem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.problem() == problem)
    }

    pub fn method_name(self) -> Option<&'static str> {
        match self {
            Self::LeetCode => Some("minPushBox"),
            Self::Hdu | Self::Aizu => None,
        }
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
        match self {
            Self::LeetCode => 1,
            Self::Hdu | Self::Aizu => 20,
        }
    }

    pub fn judge_could_send(self, boards: &[Board]) -> bool {
        let fits = |b: &Board| [b.rows(), b.columns].iter().all(|s| self.judge_sides().contains(s));
        boards.len() <= self.judge_boards() && boards.iter().all(fits)
    }

    /// The longest side that the reader takes.
    pub fn max_side(self) -> usize {
        match self {
            Self::LeetCode => grids::MAX_SIDE,
            Self::Hdu | Self::Aizu => rooms::MAX_SIDE,
        }
    }

    /// Boards in any format, if this one's reader can take them all.
    pub fn read_fitting(self, bytes: &[u8]) -> Result<Vec<Board>, String> {
        let (_, boards) = Self::read_any(bytes, Some(self))?;
        let (problem, most) = (self.problem(), self.max_side());
        match boards.iter().position(|board| board.rows().max(board.columns) > most) {
            Some(at) => Err(format!(
                "board {} is {}, and {problem} takes up to {most} a side",
                at + 1,
                boards[at].size()
            )),
            None => Ok(boards),
        }
    }

    /// Hands over one board at a time, since all of a large input's would not fit in memory.
    pub fn read_each(self, bytes: &[u8], each: &mut dyn FnMut(Board)) -> Result<(), String> {
        let read_rooms: rooms::ReadRooms = match self {
            Self::LeetCode => {
                let mut reader = grids::Reader::new(bytes);
                while let Some(grid) = reader.next_grid()? {
                    each(Board::from_letters(&grid));
                }
                return Ok(());
            }
            Self::Hdu => rooms::read_hdu,
            Self::Aizu => |tokens, each| {
                rooms::read_to_zeros(tokens, each)?;
                rooms::expect_end(tokens, "after \"0 0\"")
            },
        };
        let text = rooms::text::decode(bytes.to_vec());
        read_rooms(&mut rooms::Tokens::new(text.as_bytes()), &mut |room| {
            let letters = room.cells.map(|row| row.map(|digit| LETTERS[usize::from(digit)]));
            let rows = letters[..room.rows].iter().map(|row| row[..room.columns].to_vec());
            each(Board::from_letters(&rows.collect::<Vec<_>>()));
        })
    }

    pub fn read(self, bytes: &[u8]) -> Result<Vec<Board>, String> {
        let mut boards = Vec::new();
        self.read_each(bytes, &mut |board| boards.push(board))?;
        if boards.is_empty() { Err("the input has no room".into()) } else { Ok(boards) }
    }

    /// Reads any format, `preferred` first. An error is that of the likeliest format.
    pub fn read_any(bytes: &[u8], preferred: Option<Self>) -> Result<(Self, Vec<Board>), String> {
        let text = grids::text::decode(bytes.to_vec());
        let sample = under_sample_heading(&text);
        let mut formats = Self::ALL;
        let first_line = sample.lines().next().unwrap_or_default();
        let likeliest = match first_line.split_whitespace().count() {
            _ if !sample.starts_with(char::is_numeric) || sample.contains(['#', '[']) => {
                Self::LeetCode
            }
            2 if preferred != Some(Self::Hdu) => Self::Aizu,
            3.. if preferred == Some(Self::Aizu) => Self::Aizu,
            _ => Self::Hdu,
        };
        formats.sort_by_key(|&format| (Some(format) != preferred, format != likeliest));
        let mut error = String::new();
        for format in formats {
            let part = match format {
                Self::LeetCode => &text,
                Self::Hdu | Self::Aizu => sample,
            };
            match format.read(part.as_bytes()) {
                Ok(boards) => return Ok((format, boards)),
                Err(cause) if format == likeliest => error = cause,
                Err(_) => {}
            }
        }
        Err(match count_bare_rooms(sample).filter(|_| preferred != Some(Self::Aizu)) {
            Some(count) => format!(
                "the room count is missing: for hdu_1254, put {count} on a line above the rooms \
                 (for aizu_1218, put \"0 0\" below them)"
            ),
            None => format!("as input for {}: {error}", likeliest.problem()),
        })
    }

    /// The boards exactly as the judge would send them.
    pub fn write(self, boards: &[Board]) -> String {
        let mut text = String::new();
        boards.iter().for_each(|board| self.write_board(board, &mut text));
        self.frame(text, boards.len())
    }

    /// An input in any form that the reader takes, as the judge would send it.
    pub fn rewrite(self, bytes: &[u8]) -> Result<String, String> {
        let (mut text, mut count) = (String::new(), 0);
        self.read_each(bytes, &mut |board| {
            self.write_board(&board, &mut text);
            count += 1;
        })?;
        Ok(self.frame(text, count))
    }

    /// One input of several that `write` made, which hold `count` boards in all.
    pub fn join<'a>(self, inputs: impl Iterator<Item = &'a str>, count: usize) -> String {
        let unframed = |input: &'a str| match self {
            Self::LeetCode => input,
            Self::Hdu => input.split_once('\n').unwrap_or_default().1,
            Self::Aizu => input.strip_suffix("0 0\n").unwrap_or(input),
        };
        self.frame(inputs.map(unframed).collect(), count)
    }

    fn frame(self, boards: String, count: usize) -> String {
        match self {
            Self::LeetCode => boards,
            Self::Hdu => format!("{count}\n{boards}"),
            Self::Aizu => boards + "0 0\n",
        }
    }

    fn write_board(self, board: &Board, text: &mut String) {
        let (rows, columns) = (board.rows(), board.columns);
        let digits = ['0', '1', '2', '3', '4'];
        let (header, symbols, between_cells, between_rows, footer) = match self {
            Self::LeetCode => ("[[\"".to_string(), LETTERS, "\",\"", "\"],[\"", "\"]]\n"),
            Self::Hdu => (format!("{rows} {columns}\n"), digits, " ", "\n", "\n"),
            Self::Aizu => (format!("{columns} {rows}\n"), digits, " ", "\n", "\n"),
        };
        *text += &header;
        for cell in 0..rows * columns {
            if cell > 0 {
                *text += if cell % columns == 0 { between_rows } else { between_cells };
            }
            let code = LETTERS.iter().position(|&letter| letter == board.letter(cell));
            text.push(symbols[code.expect("a board has no other letters")]);
        }
        *text += footer;
    }
}

/// What a pasted statement has between its headings for the sample's input and output, or else
/// all of the text.
fn under_sample_heading(text: &str) -> &str {
    let lower = text.to_ascii_lowercase();
    let find = |headings: [&str; 3]| {
        headings.iter().find_map(|heading| Some((lower.find(heading)?, heading.len())))
    };
    let start =
        find(["sample input", "样例输入", "输入样例"]).map_or(0, |(at, length)| at + length);
    let end = find(["sample output", "output for the sample", "样例输出"]).map(|(at, _)| at);
    let part = &text[start..end.filter(|&end| end >= start).unwrap_or(text.len())];
    let is_markup = |c: char| c.is_whitespace() || start > 0 && ":：*#`".contains(c);
    part.trim_matches(is_markup)
}

/// How many rooms the text holds, if it is just rooms, with no count before or `0 0` after.
fn count_bare_rooms(text: &str) -> Option<usize> {
    let (mut tokens, mut count) = (rooms::Tokens::new(text.as_bytes()), 0);
    while !tokens.is_empty() {
        let [rows, columns] = [(); 2].map(|()| rooms::read_side(&mut tokens, "", 1).ok());
        count += 1;
        rooms::read_cells(&mut tokens, count, rows?, columns?).ok()?;
    }
    (count > 0).then_some(count)
}
