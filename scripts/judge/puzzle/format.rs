//! How each box problem writes its boards, and how many and how large they are. Reading is done by
//! the solvers' own readers.

use super::board::Board;
use super::grids::{self, text::decode};
use super::rooms;
use proconio::source::Source;
use std::ops::RangeInclusive;

/// The input format of one of the box problems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    LeetCode,
    Hdu,
    Aizu,
}

/// LeetCode's letters, in the order of the digits that mean the same at HDU and Aizu.
const LETTERS: [char; 5] = ['.', '#', 'B', 'T', 'S'];
const DIGITS: [char; 5] = ['0', '1', '2', '3', '4'];

/// A statement has one of each kind of heading around its sample's input.
const INPUT_HEADINGS: [&str; 3] = ["sample input", "样例输入", "输入样例"];
const OUTPUT_HEADINGS: [&str; 4] =
    ["sample output", "output for the sample", "样例输出", "输出样例"];

impl Format {
    pub const ALL: [Self; 3] = [Self::LeetCode, Self::Hdu, Self::Aizu];

    pub fn problem(self) -> &'static str {
        match self {
            Self::LeetCode => "leetcode_1263",
            Self::Hdu => "hdu_1254",
            Self::Aizu => "aizu_1218",
        }
    }

    /// Returns a problem's format, or `None` if it is not one of the box problems.
    pub fn of(problem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.problem() == problem)
    }

    /// Returns the method that the site calls, or `None` if it runs a whole program.
    pub fn method_name(self) -> Option<&'static str> {
        match self {
            Self::LeetCode => Some("minPushBox"),
            Self::Hdu | Self::Aizu => None,
        }
    }

    /// Returns the sides of the boards that the site can send.
    pub fn site_sides(self) -> RangeInclusive<usize> {
        match self {
            Self::LeetCode => 1..=20,
            Self::Hdu => 2..=7,
            Self::Aizu => 1..=7,
        }
    }

    /// Returns the most boards in one input from the site. Aizu does not say, so it gets HDU's.
    pub fn site_boards(self) -> usize {
        match self {
            Self::LeetCode => 1,
            Self::Hdu | Self::Aizu => 20,
        }
    }

    /// Tells whether these boards, as one input, keep to the site's constraints.
    pub fn site_could_send(self, boards: &[Board]) -> bool {
        let sides = self.site_sides();
        boards.len() <= self.site_boards()
            && boards
                .iter()
                .all(|board| sides.contains(&board.rows()) && sides.contains(&board.columns))
    }

    /// Returns the longest side that the reader takes.
    pub fn max_side(self) -> usize {
        match self {
            Self::LeetCode => grids::MAX_SIDE,
            Self::Hdu | Self::Aizu => rooms::MAX_SIDE,
        }
    }

    /// Reads boards in any format, and refuses one that is too large for this format's reader.
    pub fn read_fitting(self, bytes: &[u8]) -> Result<Vec<Board>, String> {
        let (_, boards) = Self::read_any(bytes, Some(self))?;
        let max_side = self.max_side();
        for (index, board) in boards.iter().enumerate() {
            if board.rows().max(board.columns) > max_side {
                return Err(format!(
                    "board {} is {}, and {} takes up to {max_side} a side",
                    index + 1,
                    board.size(),
                    self.problem()
                ));
            }
        }
        Ok(boards)
    }

    /// Hands an input's boards to `each`, one at a time, since all of a large input's would not fit
    /// in memory.
    pub fn read_each(self, bytes: &[u8], each: &mut dyn FnMut(Board)) -> Result<(), String> {
        match self {
            Self::LeetCode => read_grids(bytes, each),
            Self::Hdu => read_rooms(bytes, rooms::read_hdu, each),
            Self::Aizu => read_rooms(bytes, read_aizu_strictly, each),
        }
    }

    /// Reads all of an input's boards. An input with none is an error.
    pub fn read(self, bytes: &[u8]) -> Result<Vec<Board>, String> {
        let mut boards = Vec::new();
        self.read_each(bytes, &mut |board| boards.push(board))?;
        if boards.is_empty() {
            return Err("the input has no room".into());
        }
        Ok(boards)
    }

    /// Reads boards, or a pasted statement's sample, in whichever format takes them.
    ///
    /// It tries `preferred` first, then the format that the text looks like, and then the others.
    /// If all fail, the error is that of the format that the text looks like.
    pub fn read_any(bytes: &[u8], preferred: Option<Self>) -> Result<(Self, Vec<Board>), String> {
        let text = decode(bytes.to_vec());
        let sample = under_sample_heading(&text);
        let likeliest = Self::guess(sample, preferred);

        let mut formats = Self::ALL;
        // `false` sorts before `true`.
        formats.sort_by_key(|&format| (Some(format) != preferred, format != likeliest));
        let mut error = String::new();
        for format in formats {
            // LeetCode's reader skips prose by itself.
            let input = if format == Self::LeetCode { &text } else { sample };
            match format.read(input.as_bytes()) {
                Ok(boards) => return Ok((format, boards)),
                Err(cause) if format == likeliest => error = cause,
                Err(_) => {}
            }
        }

        if preferred != Some(Self::Aizu)
            && let Some(count) = count_bare_rooms(sample)
        {
            return Err(format!(
                "the room count is missing: for hdu_1254, put {count} on a line above the rooms \
                 (for aizu_1218, put \"0 0\" below them)"
            ));
        }
        Err(format!("as input for {}: {error}", likeliest.problem()))
    }

    /// Guesses which format a text was meant to have, mostly from its first line.
    fn guess(text: &str, preferred: Option<Self>) -> Self {
        // `SB.T` or `[["S","B","T"]]` is a grid, even below a line of numbers.
        if !text.starts_with(char::is_numeric) || text.contains(['#', '[']) {
            return Self::LeetCode;
        }
        let first_line = text.lines().next().unwrap_or_default();
        match first_line.split_whitespace().count() {
            // `3 2` is a room's size, with which Aizu's input starts.
            2 if preferred != Some(Self::Hdu) => Self::Aizu,
            // `3 1 4 2 3 0 0` is a whole input on one line, which could be either site's.
            3.. if preferred == Some(Self::Aizu) => Self::Aizu,
            // `1` is the number of rooms, with which HDU's input starts.
            _ => Self::Hdu,
        }
    }

    /// Writes boards exactly as the site would send them.
    pub fn write(self, boards: &[Board]) -> String {
        let mut text = String::new();
        for board in boards {
            self.write_board(board, &mut text);
        }
        self.frame(text, boards.len())
    }

    /// Rewrites an input in any form that the reader takes into the form that the site sends.
    pub fn rewrite(self, bytes: &[u8]) -> Result<String, String> {
        let mut text = String::new();
        let mut count = 0;
        self.read_each(bytes, &mut |board| {
            self.write_board(&board, &mut text);
            count += 1;
        })?;
        Ok(self.frame(text, count))
    }

    /// Joins inputs that `write` made into one. They hold `count` boards in all.
    pub fn join<'a>(self, inputs: impl Iterator<Item = &'a str>, count: usize) -> String {
        self.frame(inputs.map(|input| self.unframe(input)).collect(), count)
    }

    /// Makes an input of `count` written boards, by adding HDU's count or Aizu's closing zeros.
    fn frame(self, boards: String, count: usize) -> String {
        match self {
            Self::LeetCode => boards,
            Self::Hdu => format!("{count}\n{boards}"),
            Self::Aizu => boards + "0 0\n",
        }
    }

    /// Removes what `frame` added.
    fn unframe(self, input: &str) -> &str {
        match self {
            Self::LeetCode => input,
            Self::Hdu => input.split_once('\n').unwrap_or_default().1,
            Self::Aizu => input.strip_suffix("0 0\n").unwrap_or(input),
        }
    }

    fn write_board(self, board: &Board, text: &mut String) {
        match self {
            Self::LeetCode => write_json(board, text),
            Self::Hdu => {
                *text += &format!("{} {}\n", board.rows(), board.columns);
                write_digits(board, text);
            }
            Self::Aizu => {
                *text += &format!("{} {}\n", board.columns, board.rows());
                write_digits(board, text);
            }
        }
    }
}

/// Appends a line such as `[["S","B"],["T","."]]`.
fn write_json(board: &Board, text: &mut String) {
    *text += "[[\"";
    for cell in 0..board.walls.len() {
        if cell > 0 {
            *text += if cell % board.columns == 0 { "\"],[\"" } else { "\",\"" };
        }
        text.push(board.letter(cell));
    }
    *text += "\"]]\n";
}

/// Appends a line such as `4 2 0 3` for each row.
fn write_digits(board: &Board, text: &mut String) {
    for cell in 0..board.walls.len() {
        let code = LETTERS.iter().position(|&letter| letter == board.letter(cell));
        text.push(DIGITS[code.expect("a board has no other letters")]);
        text.push(if (cell + 1) % board.columns == 0 { '\n' } else { ' ' });
    }
}

fn read_grids(bytes: &[u8], each: &mut dyn FnMut(Board)) -> Result<(), String> {
    let mut reader = grids::Reader::new(bytes);
    while let Some(grid) = reader.next_grid()? {
        each(Board::from_letters(&grid));
    }
    Ok(())
}

fn read_rooms(
    bytes: &[u8],
    read: rooms::ReadRooms,
    each: &mut dyn FnMut(Board),
) -> Result<(), String> {
    let text = decode(bytes.to_vec());
    read(&mut rooms::Tokens::new(text.as_bytes()), &mut |room| each(board_of_room(room)))
}

/// Reads Aizu's rooms, and refuses text after the closing zeros, of which a solver only warns.
fn read_aizu_strictly(
    tokens: &mut rooms::Tokens,
    each: &mut dyn FnMut(&rooms::Room),
) -> Result<(), String> {
    rooms::read_to_zeros(tokens, each)?;
    rooms::expect_end(tokens, "after \"0 0\"")
}

fn board_of_room(room: &rooms::Room) -> Board {
    let mut rows = Vec::new();
    for digits in &room.cells[..room.rows] {
        let letters = digits[..room.columns].iter().map(|&digit| LETTERS[usize::from(digit)]);
        rows.push(letters.collect());
    }
    Board::from_letters(&rows)
}

/// Returns what a pasted statement has between "Sample Input" and "Sample Output". Where a heading
/// is missing, the part runs to that end of the text.
fn under_sample_heading(text: &str) -> &str {
    let lower = text.to_ascii_lowercase();
    let start =
        INPUT_HEADINGS.iter().find_map(|heading| Some(lower.find(heading)? + heading.len()));
    let from = start.unwrap_or(0);
    let end = match OUTPUT_HEADINGS.iter().find_map(|heading| lower[from..].find(heading)) {
        Some(length) => from + length,
        None => text.len(),
    };

    match start {
        // Markup may stand around the sample, as in `**Sample Input:**` or a code fence.
        Some(start) => {
            text[start..end].trim_matches(|c: char| c.is_whitespace() || ":：*#`".contains(c))
        }
        None => text[..end].trim(),
    }
}

/// Counts the rooms of a text that is just rooms, with no count before them and no `0 0` after.
/// Returns `None` for any other text.
fn count_bare_rooms(text: &str) -> Option<usize> {
    let mut tokens = rooms::Tokens::new(text.as_bytes());
    if tokens.is_empty() {
        return None;
    }

    let mut count = 0;
    while !tokens.is_empty() {
        count += 1;
        let rows = rooms::read_side(&mut tokens, "rows", 1).ok()?;
        let columns = rooms::read_side(&mut tokens, "columns", 1).ok()?;
        rooms::read_cells(&mut tokens, count, rows, columns).ok()?;
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stands_between_its_two_headings() {
        for page in [
            "Sample Input\n1 2\nSample Output\n3",
            "**Sample Input:**\n1 2\nOutput for the Sample Input\n3",
            "样例输入\n1 2\n样例输出\n3",
            "输入输出样例\n输入样例：\n1 2\n输出样例：\n3",
        ] {
            assert_eq!(under_sample_heading(page), "1 2", "{page}");
        }
    }
}
