//! Finds grids among prose and code, by their shape. What looks like a row (a list of cells, or a
//! line that is mostly cells) belongs to a grid or is an error. All else is skipped.

use super::{Grid, MAX_SIDE};

const PIECES: [(char, &str); 3] = [('B', "box"), ('T', "target"), ('S', "player")];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
const NOT_TEXT: &str = "found bytes that are not text (UTF-8 or UTF-16)";
const XSB: &str = "this is a Sokoban level in XSB: write S for @, B for $, T for . and . for floor";

/// The next grid of `text`, whose first `at` bytes are read. On an error, `at` is near the fault.
pub fn next_grid(text: &str, at: &mut usize) -> Result<Option<Grid>, String> {
    let (mut rest, mut grid) = (&text[*at..], Grid::new());
    let mut found = Ok(());
    while !rest.is_empty() && grid.is_empty() && found.is_ok() {
        let (prose, after) = rest.split_at(prose_length(rest));
        let is_whole_line = text[..text.len() - rest.len()].ends_with('\n') || rest == text;
        if prose.contains('\0') || prose.trim_start().starts_with('\u{fffd}') {
            found = Err(NOT_TEXT.to_string());
        } else if prose.trim() == "[]" {
            found = Err("the grid is empty".to_string());
        } else if after.starts_with(OPENERS) {
            rest = &after[1..];
            found = listed_rows(&mut rest, &mut grid);
        } else if let Some(row) = first_row(prose, is_whole_line, line_below(after)) {
            rest = &rest[prose.len() - row.len()..];
            let level = rest.lines().take_while(|line| !line.is_empty());
            found = plain_rows(&mut rest, &mut grid).map_err(|cause| {
                let level: String = level.take(MAX_SIDE).collect();
                let is_xsb = level.contains(['@', '+']) && level.contains(['$', '*']);
                if is_xsb { XSB.to_string() } else { cause }
            });
        } else {
            rest = after.strip_prefix('\n').unwrap_or(after);
        }
    }
    *at = text.len() - rest.len();
    found?;
    match PIECES.iter().find(|(piece, _)| !grid.iter().any(|row| row.contains(piece))) {
        Some((piece, name)) if !grid.is_empty() => Err(format!("no {name} ({piece})")),
        _ => Ok(Some(grid).filter(|grid| !grid.is_empty())),
    }
}

/// From just inside the grid's opening bracket to past its closing one.
fn listed_rows(rest: &mut &str, grid: &mut Grid) -> Result<(), String> {
    const CUT_SHORT: &str = "the input ends before the closing bracket";
    loop {
        *rest = rest.trim_start_matches(|c| !is_symbol(c) && !QUOTES.contains(&c));
        if let Some(after) = rest.strip_prefix(CLOSERS) {
            *rest = after;
            return Ok(());
        } else if let Some(quoted) = rest.strip_prefix(QUOTES) {
            let (row, after) = quoted.split_once(QUOTES).ok_or(CUT_SHORT)?;
            add_row(grid, row.matches(|c| c != '\\'))?;
            *rest = after;
        } else if let Some(list) = past_constructor(rest) {
            let (row, after) = list[1..].split_once(CLOSERS).ok_or(CUT_SHORT)?;
            // Every second part stands in quotes and is one cell. Bare cells are a symbol each.
            let cells = row.split(QUOTES).enumerate().flat_map(|(number, part)| {
                let quoted = (number % 2 == 1).then(|| part.trim_end_matches('\\'));
                quoted.into_iter().chain(part.matches(is_symbol).filter(move |_| quoted.is_none()))
            });
            add_row(grid, cells)?;
            *rest = after;
        } else {
            let found = rest.chars().next().ok_or(CUT_SHORT)?;
            return Err(format!("expected a row in brackets or quotes, found {found:?}"));
        }
    }
}

fn plain_rows(rest: &mut &str, grid: &mut Grid) -> Result<(), String> {
    loop {
        *rest = rest.trim_start();
        let row = rest.lines().next().unwrap_or_default().trim_end();
        let has_gaps = is_spaced(row);
        add_row(grid, row.matches(|c: char| !(has_gaps && c.is_whitespace())))?;
        *rest = &rest[row.len()..];
        if !is_row(line_below(rest), grid[0].len()) {
            return Ok(());
        }
    }
}

fn add_row<'a>(grid: &mut Grid, cells: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let (mut row, number) = (Vec::new(), grid.len() + 1);
    for (column, cell) in (1..).zip(cells) {
        let letter = cell.parse().map_or('?', |letter: char| letter.to_ascii_uppercase());
        let is_taken = || grid.iter().chain([&row]).any(|row| row.contains(&letter));
        let cause = match PIECES.iter().find(|(piece, _)| *piece == letter) {
            _ if column > MAX_SIDE => format!("too wide: the limit is {MAX_SIDE} columns"),
            _ if number > MAX_SIDE => format!("too tall: the limit is {MAX_SIDE} rows"),
            _ if cell.contains(['\0', '\u{fffd}']) => NOT_TEXT.to_string(),
            Some((_, name)) if is_taken() => format!("a second {name} ({letter})"),
            None if letter != '.' && letter != '#' => {
                format!("expected a cell (. # B T or S), found {:?}", format!("{cell:.24}"))
            }
            _ => {
                row.push(letter);
                continue;
            }
        };
        return Err(format!("row {number}, column {column}: {cause}"));
    }
    match (row.len(), grid.first().unwrap_or(&row).len()) {
        (0, _) => return Err(format!("row {number} is empty")),
        (length, width) if length == width => grid.push(row),
        (length, width) => Err(format!("ragged: row {number} has {length} cells, row 1 {width}"))?,
    }
    Ok(())
}

/// How far it is to the end of the line, or to a bracket that opens a list of rows.
fn prose_length(text: &str) -> usize {
    let is_object = |list: &str| list.starts_with('{') && items(list).contains(':');
    let is_listed_row = |row: &str| match items(row).trim_start().trim_start_matches('\\') {
        _ if is_object(row) => false,
        // A longer string is a whole row, and then the outer list is one of grids.
        cells if cells.starts_with(QUOTES) => cells.split(QUOTES).nth(1).map_or(0, symbols) <= 1,
        _ if row[1 + items(row).len()..].starts_with(OPENERS) => false,
        cells => cells.is_empty() || is_cells(cells),
    };
    let opens_grid = |list: &str| {
        // One bare letter in brackets is an index or a type.
        let items = items(list);
        let is_code = symbols(items) == 1 && !items.contains(QUOTES) || is_object(list);
        past_constructor(&list[1..]).is_some_and(is_listed_row) || is_cells(items) && !is_code
    };
    let mut stops = text.match_indices(['\n', '[', '{']);
    stops.find(|&(at, stop)| stop == "\n" || opens_grid(&text[at..])).map_or(text.len(), |s| s.0)
}

/// What stands between the bracket that starts `list` and the next bracket.
fn items(list: &str) -> &str {
    list[1..].split(['[', '{', ']', '}']).next().unwrap_or_default()
}

/// The list at the start of `text`, past such words as `vec!` or `new char[]`.
fn past_constructor(text: &str) -> Option<&str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "_!<>:&".contains(c);
    let past_type = text.trim_start_matches(is_name).trim_start_matches("[]");
    let lists = [past_type.trim_start_matches(is_name), text.trim_start()];
    lists.into_iter().find(|list| list.starts_with(OPENERS))
}

/// The end of `text` that starts a grid of plain rows: what follows a label, or else all of it.
fn first_row<'a>(text: &'a str, is_whole_line: bool, below: &str) -> Option<&'a str> {
    let width = if is_row(below, 0) { symbols(below) } else { 0 };
    let mut tail = text.rsplit([':', '：', '=', ';', '`']).next().unwrap_or(text).trim_start();
    let is_label =
        |word: &str| !is_cells(word) && (word.len() > 1 || !word.contains(char::is_alphabetic));
    while let Some((_, more)) = tail.split_once(' ').filter(|(word, _)| is_label(word)) {
        tail = more;
    }
    let has_all_pieces = tail.matches(['B', 'T', 'S', 'b', 't', 's']).count() >= 3;
    let is_sentence = tail.trim().contains(' ') && !is_spaced(tail);
    let follows_a_label =
        is_cells(tail) && (symbols(tail) == width || has_all_pieces) && !is_sentence;
    follows_a_label.then_some(tail).or((is_whole_line && is_row(text, width)).then_some(text))
}

/// The `width` of the rows beside it gives away a row with many typos, or with a remark after it.
fn is_row(line: &str, width: usize) -> bool {
    let (first, others) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let is_heading = first.bytes().all(|byte| byte == b'#') && symbols(others) > 0;
    let is_name = line.trim_end().ends_with('=') && !line.contains(['.', '#']);
    let is_mostly_cells = is_cells(if is_heading { others } else { line }) && !is_name;
    let has_width = |text: &str| symbols(text) == width && text.contains(['.', '#']);
    let is_list = prose_length(line) < line.len();
    (is_mostly_cells || has_width(line) || has_width(first) && is_cells(first)) && !is_list
}

/// Whether at least half of the symbols are cells. Lower case counts only if it spells no word, and
/// two letters beyond ASCII, as in Chinese, make prose.
fn is_cells(text: &str) -> bool {
    let has_word = text.contains(|c: char| c.is_lowercase() && !"bts".contains(c));
    let cells = text.matches(|c| ".#BTS".contains(c) || !has_word && "bts".contains(c)).count();
    let is_prose = text.matches(|c: char| c.is_alphabetic() && !c.is_ascii()).count() > 1;
    cells > 0 && 2 * cells >= symbols(text) && !is_prose
}

/// Spaces part all of a row's cells or none: a lone gap may be meant as floor.
fn is_spaced(row: &str) -> bool {
    row.split_whitespace().all(|word| word.chars().count() == 1)
}

/// All but what may part cells.
fn is_symbol(c: char) -> bool {
    !c.is_whitespace() && !QUOTES.contains(&c) && c != ',' && c != '\\'
}

fn symbols(text: &str) -> usize {
    text.matches(is_symbol).count()
}

fn line_below(text: &str) -> &str {
    text.split('\n').nth(1).unwrap_or_default()
}
