//! Finds grids among prose and code, by their shape. What looks like a row (a list of cells, or a
//! line that is mostly cells) belongs to a grid or is an error. All else is skipped.

use super::{Grid, MAX_SIDE};

const PIECES: [(char, &str); 3] = [('B', "box"), ('T', "target"), ('S', "player")];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const OPENERS: [char; 2] = ['[', '{'];
const BRACKETS: [char; 4] = ['[', '{', ']', '}'];
const XSB: &str = "this is a Sokoban level in XSB: write S for @, B for $, T for . and . for floor";

pub struct Pasted {
    text: String,
    at: usize,
    lines_before: usize,
    grids_read: usize,
    grid: Grid,
    row: Vec<char>,
}

impl Pasted {
    /// `text` follows `grids_read` lines of one grid each.
    pub fn new(text: String, grids_read: usize) -> Self {
        Self { text, at: 0, lines_before: grids_read, grids_read, grid: vec![], row: vec![] }
    }

    pub fn next_grid(&mut self) -> Result<Option<Grid>, String> {
        while !self.rest().is_empty() {
            let rest = self.rest();
            let mut stops = rest.match_indices(['\n', '[', '{']).map(|(at, _)| at);
            let stop = stops.find(|&at| rest[at..].starts_with('\n') || opens_grid(&rest[at..]));
            let (prose, after) = rest.split_at(stop.unwrap_or(rest.len()));
            let is_whole_line = self.at == 0 || self.text[..self.at].ends_with('\n');
            if prose.contains('\0') || prose.starts_with('\u{fffd}') {
                return Err(self.error("found bytes that are not text (UTF-8 or UTF-16)"));
            } else if after.starts_with(OPENERS) || prose.trim() == "[]" {
                self.at += if after.starts_with(OPENERS) { prose.len() } else { 0 };
                self.list(Self::listed_row)?;
            } else if let Some(row) = first_row(prose, is_whole_line, line(after.get(1..))) {
                self.at += prose.len() - row.len();
                self.plain_rows()?;
            } else {
                self.at += rest.len().min(prose.len() + 1);
                continue;
            }
            return self.end_grid().map(Some);
        }
        match self.text.trim_start().starts_with(char::is_numeric) {
            _ if self.grids_read > 0 => Ok(None),
            true => Err("the input has no grid; hdu_1254 reads rooms of digits".into()),
            false => Err("the input has no grid (rows of . # B T and S)".into()),
        }
    }

    /// From the opening bracket to the closing one.
    fn list(&mut self, item: fn(&mut Self) -> Result<(), String>) -> Result<(), String> {
        self.skip_space();
        self.eat(&OPENERS);
        loop {
            self.skip_space();
            if self.eat(&[']', '}']) {
                return Ok(());
            } else if self.rest().is_empty() {
                return Err(self.error("the input ends before the closing bracket"));
            }
            item(self)?;
            self.skip_space();
            self.eat(&[',']);
        }
    }

    fn listed_row(&mut self) -> Result<(), String> {
        if self.eat(&QUOTES) {
            while !self.eat(&QUOTES) {
                self.cell()?;
            }
        } else if let Some(list) = past_constructor(self.rest()) {
            self.at = self.text.len() - list.len();
            self.list(Self::listed_cell)?;
        } else {
            return Err(self.expected("a row in brackets or quotes"));
        }
        self.end_row()
    }

    fn listed_cell(&mut self) -> Result<(), String> {
        let is_quoted = self.eat(&QUOTES);
        if is_quoted && self.eat(&QUOTES) {
            return Err(self.error("the cell is empty"));
        }
        self.cell()?;
        if is_quoted && !self.eat(&QUOTES) {
            self.row.pop(); // So that the error names this cell, not the next.
            return Err(self.expected("a closing quote after the cell's one character"));
        }
        Ok(())
    }

    fn plain_rows(&mut self) -> Result<(), String> {
        loop {
            self.skip_space();
            let row = line(Some(self.rest())).trim_end();
            // Spaces part all of a row's cells or none: a lone gap may be meant as floor.
            let is_spaced = row.split_whitespace().all(|word| word.chars().count() == 1);
            let (end, width) = (self.at + row.len(), symbols(row).count());
            while self.at < end {
                if is_spaced {
                    self.skip_space();
                }
                self.cell()?;
            }
            self.end_row()?;
            let next = line(self.rest().split_once('\n').map(|(_, below)| below));
            let has_list = next.match_indices(OPENERS).any(|(at, _)| opens_grid(&next[at..]));
            if has_list || !is_row(next, width) {
                return Ok(());
            }
        }
    }

    fn cell(&mut self) -> Result<(), String> {
        let next = self.rest().chars().next().map(|cell| cell.to_ascii_uppercase());
        let Some(cell @ ('.' | '#' | 'B' | 'T' | 'S')) = next else {
            return Err(self.expected("a cell (. # B T or S)"));
        };
        if self.row.len() == MAX_SIDE {
            return Err(self.error(&format!("too wide: the limit is {MAX_SIDE} columns")));
        }
        if let Some((_, name)) = PIECES.iter().find(|piece| piece.0 == cell && self.has(cell)) {
            return Err(self.error(&format!("a second {name} ({cell})")));
        }
        self.row.push(cell);
        self.at += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let (length, width) = (self.row.len(), self.grid.first().unwrap_or(&self.row).len());
        if length == 0 {
            Err(self.error("the row is empty"))
        } else if length != width {
            self.row.truncate(width);
            Err(self.error(&format!("ragged rows: this has {length} cells, row 1 has {width}")))
        } else if self.grid.len() == MAX_SIDE {
            self.row.clear();
            Err(self.error(&format!("too tall: the limit is {MAX_SIDE} rows")))
        } else {
            self.grid.push(std::mem::replace(&mut self.row, Vec::with_capacity(width)));
            Ok(())
        }
    }

    fn end_grid(&mut self) -> Result<Grid, String> {
        self.grids_read += 1;
        let cause = match PIECES.iter().find(|piece| !self.has(piece.0)) {
            None => return Ok(std::mem::take(&mut self.grid)),
            Some(_) if self.grid.is_empty() => "the grid is empty".to_string(),
            Some((letter, name)) => format!("no {name} ({letter})"),
        };
        Err(format!("grid {} (ends on line {}): {cause}", self.grids_read, self.line_number()))
    }

    fn has(&self, piece: char) -> bool {
        self.grid.iter().chain([&self.row]).any(|row| row.contains(&piece))
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    /// Takes one of `choices`, with the backslashes that escape it inside a string.
    fn eat(&mut self, choices: &[char]) -> bool {
        let after = self.rest().trim_start_matches('\\').strip_prefix(choices).map(str::len);
        after.inspect(|length| self.at = self.text.len() - length).is_some()
    }

    fn expected(&self, wanted: &str) -> String {
        let found = match self.rest().chars().next() {
            None | Some('\n') => "the end of the line".to_string(),
            Some('\0' | '\u{fffd}') => "bytes that are not text (UTF-8 or UTF-16)".to_string(),
            Some(other) => format!("{:?}", other.to_string()),
        };
        self.error(&format!("expected {wanted}, found {found}"))
    }

    /// A Sokoban level breaks our rules in many ways, and that it is one explains them all.
    fn error(&self, cause: &str) -> String {
        let start = self.text[..self.at].rfind('\n').map_or(0, |end| end + 1);
        let below = self.text[start..].lines().take(MAX_SIDE);
        let is_xsb = |row: &&str| !row.is_empty() && row.chars().all(|c| "#@+$*.-_ ".contains(c));
        let level: String = below.take_while(is_xsb).collect();
        let has_its_pieces = level.contains(['@', '+']) && level.contains(['$', '*']);
        let cause = if has_its_pieces { XSB } else { cause };
        let (grid, row, column) = (self.grids_read + 1, self.grid.len() + 1, self.row.len() + 1);
        format!("grid {grid}, row {row}, column {column} (line {}): {cause}", self.line_number())
    }

    fn line_number(&self) -> usize {
        let last = self.at.min(self.text.trim_end().len());
        self.lines_before + 1 + self.text[..last].matches('\n').count()
    }
}

/// Whether the bracket that `text` starts with opens a list of rows.
fn opens_grid(text: &str) -> bool {
    let is_listed_row = |row: &str| {
        let (cells, after) = row[1..].split_at(row[1..].find(BRACKETS).unwrap_or(row.len() - 1));
        match cells.trim_start().trim_start_matches('\\').strip_prefix(QUOTES) {
            // A longer string is a whole row, so this list is one of grids.
            Some(quoted) => quoted.split(QUOTES).next().is_some_and(|c| symbols(c).count() <= 1),
            None => !after.starts_with(OPENERS) && (cells.trim().is_empty() || is_cells(cells)),
        }
    };
    let items = text[1..].split(BRACKETS).next().unwrap_or_default();
    // One bare letter in brackets is an index or a type, and a colon makes an object.
    let is_code = symbols(items).count() == 1 && !items.contains(QUOTES) || items.contains(':');
    past_constructor(&text[1..]).is_some_and(is_listed_row) || is_cells(items) && !is_code
}

/// The list at the start of `text`, past such words as `vec!` or `new char[]`.
fn past_constructor(text: &str) -> Option<&str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "_!<>:&".contains(c);
    let list = text.trim_start_matches(is_name);
    let typed = list.trim_start_matches("[]").trim_start_matches(is_name);
    let bare = text.trim_start();
    [typed, if list.starts_with("[]") { bare } else { list }]
        .into_iter()
        .find(|list| list.starts_with(OPENERS))
}

/// The end of `text` that starts a grid of plain rows: all of it, or what follows a label.
fn first_row<'a>(text: &'a str, is_whole_line: bool, below: &str) -> Option<&'a str> {
    let width_below = if is_cells(below) { symbols(below).count() } else { 0 };
    let labelled = text.rsplit([':', '：', '=']).next().unwrap_or(text);
    let last_word = &text[text.trim_end().trim_end_matches(|c| !" ,;`".contains(c)).len()..];
    let is_part_of_grid = |tail: &&str| {
        let pieces = tail.to_ascii_uppercase().matches(['B', 'T', 'S']).count();
        is_cells(tail) && (symbols(tail).count() == width_below || pieces >= 3)
    };
    let whole = (is_whole_line && is_row(text, width_below)).then_some(text);
    let after_label =
        Some(labelled).filter(|tail| tail.len() < text.len() && is_part_of_grid(tail));
    after_label.or(whole).or(Some(last_word).filter(is_part_of_grid))
}

/// Whether a line is a row, if rows beside it have `width` cells. Its width gives away a row with
/// many typos, or with a remark after it.
fn is_row(line: &str, width: usize) -> bool {
    let (first_word, others) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let is_title = others.chars().filter(|c| c.is_alphanumeric() && !"BTSbts".contains(*c));
    let is_heading = first_word.bytes().all(|byte| byte == b'#') && is_title.count() > 1;
    let has_width = |text: &str| symbols(text).count() == width && text.contains(['.', '#']);
    is_cells(line) && !is_heading
        || has_width(line)
        || has_width(first_word) && is_cells(first_word)
}

/// Whether at least half of the symbols are cells. Lower case counts only if it spells no word.
fn is_cells(text: &str) -> bool {
    let has_word = text.contains(|c: char| c.is_lowercase() && !"bts".contains(c));
    let cells = text.matches(|c| ".#BTS".contains(c) || !has_word && "bts".contains(c)).count();
    cells > 0 && 2 * cells >= symbols(text).count()
}

/// All but what may part cells.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace() && !QUOTES.contains(c) && !",\\".contains(*c))
}

fn line(text: Option<&str>) -> &str {
    text.and_then(|text| text.lines().next()).unwrap_or_default()
}
