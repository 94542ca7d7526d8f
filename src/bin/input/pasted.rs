//! Finds grids among prose and code, by their shape. What looks like a row belongs to a grid or is
//! an error, so that a typo never hides a row. All else is skipped.
//!
//! A grid has listed rows, as in `[["S","B"],["T","."]]` or `["SB", "T."]`, or plain rows, which
//! stand one on a line, as in `SB.T` or `S B . T`. A symbol is any character but those that may
//! separate cells: white space, quotes, commas and backslashes.

use super::{Grid, MAX_SIDE};

const PIECES: [(char, &str); 3] = [('B', "box"), ('T', "target"), ('S', "player")];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
const NOT_TEXT: &str = "found bytes that are not text (UTF-8 or UTF-16)";
const CUT_SHORT: &str = "the input ends before the closing bracket";
const XSB: &str = "this is a Sokoban level in XSB: write S for @, B for $, T for . and . for floor";

/// Reads the next grid of `text`, from the byte `at` on, and moves `at` past it. On an error, `at`
/// is left near the fault.
pub fn next_grid(text: &str, at: &mut usize) -> Result<Option<Grid>, String> {
    let mut rest = &text[*at..];
    let found = find_grid(text, &mut rest);
    *at = text.len() - rest.len();

    let Some(grid) = found? else { return Ok(None) };
    for (piece, name) in PIECES {
        if !grid.iter().any(|row| row.contains(&piece)) {
            return Err(format!("no {name} ({piece})"));
        }
    }
    Ok(Some(grid))
}

/// Skips prose up to the next grid, and reads that. `rest` is the unread end of `text`.
fn find_grid(text: &str, rest: &mut &str) -> Result<Option<Grid>, String> {
    while !rest.is_empty() {
        let before = &text[..text.len() - rest.len()];
        let starts_line = before.is_empty() || before.ends_with('\n');
        let (prose, after) = rest.split_at(prose_length(rest));
        if prose.contains('\0') || prose.trim_start().starts_with('\u{fffd}') {
            return Err(NOT_TEXT.to_string());
        }
        if prose.trim() == "[]" {
            return Err("the grid is empty".to_string());
        }

        if let Some(inside) = after.strip_prefix(OPENERS) {
            *rest = inside;
            let grid = read_listed_rows(rest)?;
            if !grid.is_empty() {
                return Ok(Some(grid));
            }
        } else if let Some(row) = first_row(prose, starts_line, line_below(after)) {
            let from_row = &rest[prose.len() - row.len()..];
            *rest = from_row;
            return match read_plain_rows(rest) {
                Ok(grid) => Ok(Some(grid)),
                Err(_) if is_xsb_level(from_row) => Err(XSB.to_string()),
                Err(cause) => Err(cause),
            };
        } else {
            *rest = after.strip_prefix('\n').unwrap_or(after);
        }
    }
    Ok(None)
}

/// Reads rows from just inside a grid's opening bracket to past its closing one.
fn read_listed_rows(rest: &mut &str) -> Result<Grid, String> {
    let mut grid = Grid::new();
    loop {
        *rest = rest.trim_start_matches(|c| !is_symbol(c) && !QUOTES.contains(&c));
        if let Some(after) = rest.strip_prefix(CLOSERS) {
            *rest = after;
            return Ok(grid);
        }

        if let Some(quoted) = rest.strip_prefix(QUOTES) {
            // The row is a string: `"SB.T"`, or `\"SB.T\"` inside another string.
            let (row, after) = quoted.split_once(QUOTES).ok_or(CUT_SHORT)?;
            add_row(&mut grid, row.matches(|c| c != '\\'))?;
            *rest = after;
        } else if let Some(list) = skip_constructor(rest) {
            // The row is a list: `["S","B"]`, `[S,B]` or `vec!['S', 'B']`.
            let (row, after) = list[1..].split_once(CLOSERS).ok_or(CUT_SHORT)?;
            add_row(&mut grid, listed_cells(row))?;
            *rest = after;
        } else {
            let found = rest.chars().next().ok_or(CUT_SHORT)?;
            return Err(format!("expected a row in brackets or quotes, found {found:?}"));
        }
    }
}

/// Splits what stands between a row's brackets into cells. What is in quotes is one cell, however
/// long it is, and outside quotes each symbol is one. It stops once the row is too wide.
fn listed_cells(row: &str) -> Vec<&str> {
    let mut cells = Vec::with_capacity(MAX_SIDE);
    for (index, part) in row.split(QUOTES).enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            cells.push(part.trim_end_matches('\\'));
        } else {
            cells.extend(part.matches(is_symbol).take(MAX_SIDE + 1));
        }
        if cells.len() > MAX_SIDE {
            break;
        }
    }
    cells
}

/// Reads a row from each line, for as long as the next line looks like one.
fn read_plain_rows(rest: &mut &str) -> Result<Grid, String> {
    let mut grid = Grid::new();
    loop {
        *rest = rest.trim_start();
        let row = rest.lines().next().unwrap_or_default().trim_end();
        let skips_spaces = is_spaced(row);
        add_row(&mut grid, row.matches(|c: char| !(skips_spaces && c.is_whitespace())))?;
        *rest = &rest[row.len()..];

        if !is_plain_row(line_below(rest), Some(grid[0].len())) {
            return Ok(grid);
        }
    }
}

/// Checks a row's cells and its length, and adds it to the grid.
fn add_row<'a>(grid: &mut Grid, cells: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
    let number = grid.len() + 1;
    let mut row = Vec::new();
    for cell in cells {
        match next_letter(grid, &row, cell) {
            Ok(letter) => row.push(letter),
            Err(cause) => return Err(format!("row {number}, column {}: {cause}", row.len() + 1)),
        }
    }

    let length = row.len();
    let width = grid.first().map_or(length, Vec::len);
    if length == 0 {
        return Err(format!("row {number} is empty"));
    }
    if length != width {
        return Err(format!("ragged: row {number} has {length} cells, row 1 {width}"));
    }
    grid.push(row);
    Ok(())
}

/// Returns a cell's letter in upper case, if it may follow the rows of `grid` and the unfinished
/// `row`.
fn next_letter(grid: &Grid, row: &[char], cell: &str) -> Result<char, String> {
    if row.len() >= MAX_SIDE {
        return Err(format!("too wide: the limit is {MAX_SIDE} columns"));
    }
    if grid.len() >= MAX_SIDE {
        return Err(format!("too tall: the limit is {MAX_SIDE} rows"));
    }

    let letter = cell.parse::<char>().ok().map(|letter| letter.to_ascii_uppercase());
    if let Some(floor_or_wall @ ('.' | '#')) = letter {
        return Ok(floor_or_wall);
    }
    if cell.contains(['\0', '\u{fffd}']) {
        return Err(NOT_TEXT.to_string());
    }
    let Some((piece, name)) = PIECES.into_iter().find(|&(piece, _)| letter == Some(piece)) else {
        let shown = format!("{cell:.24}");
        return Err(format!("expected a cell (. # B T or S), found {shown:?}"));
    };
    if row.contains(&piece) || grid.iter().any(|above| above.contains(&piece)) {
        return Err(format!("a second {name} ({piece})"));
    }
    Ok(piece)
}

/// Returns the number of bytes of prose that `text` starts with. The prose ends at the first
/// bracket that opens a grid, or at the end of the line if that comes sooner. In
/// `char[][] grid = {{'S','B','T'}};` it ends at the first `{`.
fn prose_length(text: &str) -> usize {
    for (at, stop) in text.match_indices(['\n', '[', '{']) {
        if stop == "\n" || opens_grid(&text[at..]) {
            return at;
        }
    }
    text.len()
}

/// Tells whether the bracket at the start of `list` is the outer bracket of a grid.
fn opens_grid(list: &str) -> bool {
    // In `[["S","B"], …` and `[vec!['S','B'], …`, the first item is a row in brackets.
    if skip_constructor(&list[1..]).is_some_and(is_listed_row) {
        return true;
    }

    // In `["SB.T", ".#.."]`, the items themselves are made of cells. The code `grid[t]` and
    // `{"b": [` looks the same, but is no grid.
    let items = first_items(list);
    let is_index = count_symbols(items) == 1 && !items.contains(QUOTES);
    is_mostly_cells(items) && !is_index && !is_object(list)
}

/// Tells whether the bracket at the start of `list` opens one row, whose items are single cells.
fn is_listed_row(list: &str) -> bool {
    if is_object(list) {
        return false;
    }

    let items = first_items(list);
    let cells = items.trim_start().trim_start_matches('\\');
    if let Some(quoted) = cells.strip_prefix(QUOTES) {
        // `["S", …` is a row, and so is `["x", …` with its typo. `["SB.T", …` is a whole grid.
        let first_string = quoted.split(QUOTES).next().unwrap_or_default();
        return count_symbols(first_string) <= 1;
    }

    // `[[S,B], …` holds further lists, so it is no row. `[S,B]` is one, and `[]` is an empty one.
    let holds_lists = list[1 + items.len()..].starts_with(OPENERS);
    !holds_lists && (cells.is_empty() || is_mostly_cells(cells))
}

/// Tells whether `list` starts a JSON object, such as `{"grid": …`.
fn is_object(list: &str) -> bool {
    list.starts_with('{') && first_items(list).contains(':')
}

/// Returns what stands between the bracket that starts `list` and the next bracket of any kind.
fn first_items(list: &str) -> &str {
    list[1..].split(['[', '{', ']', '}']).next().unwrap_or_default()
}

/// Returns `text` from the bracket of its leading list on, past such words as `vec!`, `new char[]`
/// or `[]byte`. Returns `None` if it does not start with a list.
fn skip_constructor(text: &str) -> Option<&str> {
    let past_array_type = text.trim_start_matches(is_in_type_name).trim_start_matches("[]");
    let list = past_array_type.trim_start_matches(is_in_type_name);
    if list.starts_with(OPENERS) {
        return Some(list);
    }

    // With no list after it, `[]` is an empty list, and not a part of a type.
    let list = text.trim_start();
    if list.starts_with(OPENERS) { Some(list) } else { None }
}

fn is_in_type_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c.is_whitespace() || "_!<>:&".contains(c)
}

/// Returns the suffix of `text` that is the first of a grid's plain rows, if there is one: `SB.T`
/// for `Input: SB.T`. `text` runs to the end of its line, and `below` is the next line.
fn first_row<'a>(text: &'a str, starts_line: bool, below: &str) -> Option<&'a str> {
    let width_below = if is_plain_row(below, None) { Some(count_symbols(below)) } else { None };

    // A row may follow a label, as in `Input: SB.T`. But prose, too, may end in what could be
    // cells, as in `Explanation: ...`. So this row must be as wide as the one below it, or must
    // have enough piece letters to be a grid by itself. Any three count, so that `BBB` is reported
    // as a typo. `Note: B to T or S` is still a sentence.
    let tail = skip_label(text);
    let fits_below = width_below == Some(count_symbols(tail));
    let has_three_piece_letters = tail.matches(['B', 'T', 'S', 'b', 't', 's']).count() >= 3;
    let is_sentence = tail.trim().contains(' ') && !is_spaced(tail);
    if is_mostly_cells(tail) && (fits_below || has_three_piece_letters) && !is_sentence {
        return Some(tail);
    }

    // A whole line is taken on less evidence, so that `xxx.` above `SB.T` is reported as a typo.
    if starts_line && is_plain_row(text, width_below) {
        return Some(text);
    }
    None
}

/// Skips all up to the last sign that may end a label, and then any words that are not cells. Of
/// `Example 1: Input S B . T` it leaves `S B . T`.
fn skip_label(text: &str) -> &str {
    let mut tail = text.rsplit([':', '：', '=', ';', '`']).next().unwrap_or(text).trim_start();
    while let Some((word, more)) = tail.split_once(' ') {
        // A lone letter, as in `x S B T`, is likelier a typo in the row than a label.
        let is_lone_letter = word.len() == 1 && word.contains(char::is_alphabetic);
        if is_mostly_cells(word) || is_lone_letter {
            break;
        }
        tail = more;
    }
    tail
}

/// Tells whether a line was meant as a plain row. `width` is that of the row next to it, if any.
fn is_plain_row(line: &str, width: Option<usize>) -> bool {
    let holds_listed_grid = prose_length(line) < line.len();
    if holds_listed_grid {
        return false;
    }

    // The marks of a heading, as in `## Test`, are no walls, and `TEST =` is a variable.
    let (first_word, others) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let is_heading = first_word.bytes().all(|byte| byte == b'#') && count_symbols(others) > 0;
    let is_variable = line.trim_end().ends_with('=') && !line.contains(['.', '#']);
    if is_mostly_cells(if is_heading { others } else { line }) && !is_variable {
        return true;
    }

    // Next to `SB.T`, the width gives away a row with many typos, such as `.xxx`, and one with a
    // remark after it, such as `.... is the last row`.
    let Some(width) = width else { return false };
    has_width(line, width) || (has_width(first_word, width) && is_mostly_cells(first_word))
}

/// Tells whether `text` has `width` symbols, of which at least one is floor or wall.
fn has_width(text: &str, width: usize) -> bool {
    count_symbols(text) == width && text.contains(['.', '#'])
}

/// Tells whether at least half of the symbols are cells. `b`, `t` and `s` count only where there is
/// no other lower case, so in `sb.t` but not in `tests`. Two letters beyond ASCII, as in `解释...`,
/// make the text prose.
fn is_mostly_cells(text: &str) -> bool {
    let has_word = text.contains(|c: char| c.is_lowercase() && !"bts".contains(c));
    let cell_letters = if has_word { ".#BTS" } else { ".#BTSbts" };
    let cells = text.matches(|c| cell_letters.contains(c)).count();
    let is_prose = text.matches(|c: char| c.is_alphabetic() && !c.is_ascii()).count() > 1;
    cells > 0 && 2 * cells >= count_symbols(text) && !is_prose
}

/// Tells whether spaces separate all of a row's cells, as in `S B . T`. A lone gap, as in `#S BT#`,
/// may be meant as floor, and so must not be skipped.
fn is_spaced(row: &str) -> bool {
    row.split_whitespace().all(|word| word.chars().count() == 1)
}

/// Tells whether the lines up to the next empty one hold a player and a box in XSB, the usual
/// format of Sokoban levels.
fn is_xsb_level(text: &str) -> bool {
    let level: String = text.lines().take_while(|line| !line.is_empty()).take(MAX_SIDE).collect();
    level.contains(['@', '+']) && level.contains(['$', '*'])
}

fn is_symbol(c: char) -> bool {
    !c.is_whitespace() && !QUOTES.contains(&c) && c != ',' && c != '\\'
}

fn count_symbols(text: &str) -> usize {
    text.matches(is_symbol).count()
}

/// Returns the line after the one in which `text` starts.
fn line_below(text: &str) -> &str {
    text.split('\n').nth(1).unwrap_or_default()
}
