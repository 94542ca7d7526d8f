//! Reads Luogu P4082's barn and its queries. proconio would take longer to split 2 MB than the
//! solver takes to answer, so std splits these words.

#![allow(dead_code)] // The helpers serve other readers too.

mod letters;
mod program;
mod text;
mod words;

use letters::Letters;

const MAX_SIDE: usize = 1500;
const MAX_QUERIES: usize = 50_000;

const HELP: &str = "Reads a barn from stdin and says for each query whether the box can get there.

First the rows and columns (1 to 1500) and the number of queries (up to 50000).
Then a word a row: . floor, # wall, A player, B box. Then each query's row and
column, from 1.

Example: echo '1 3 2  AB.  1 3  1 1' | luogu_p4082";

/// A valid barn. Places are (row, column), from 0.
pub struct Barn<'a> {
    pub rows: Vec<&'a [u8]>,
    pub player: (usize, usize),
    /// The place of the box.
    pub cargo: (usize, usize),
    queries: Vec<[u16; 2]>,
}

impl Barn<'_> {
    /// Yields the place that each query asks about.
    pub fn queries(&self) -> impl Iterator<Item = (usize, usize)> {
        self.queries.iter().map(|&[row, column]| (row.into(), column.into()))
    }
}

/// Runs the whole program around `solve`, which answers each query or says why it will not.
pub fn run(solve: fn(&Barn) -> Result<Vec<bool>, String>) {
    program::run(HELP, |answers| {
        let text = program::read_stdin()?;
        let verdicts = solve(&read_barn(&text)?)?;
        let lines: String =
            verdicts.iter().map(|&can| if can { "YES\n" } else { "NO\n" }).collect();
        answers.line(lines.trim_end());
        Ok(())
    });
}

fn read_barn(text: &str) -> Result<Barn<'_>, String> {
    let mut tokens = text.split_ascii_whitespace();
    let height = words::number(tokens.next(), 1..=MAX_SIDE, "rows").map_err(in_first_line)?;
    let width = words::number(tokens.next(), 1..=MAX_SIDE, "columns").map_err(in_first_line)?;
    let count = words::number(tokens.next(), 0..=MAX_QUERIES, "queries").map_err(in_first_line)?;

    let mut letters = Letters::new([(b'A', "player"), (b'B', "box")], width);
    let mut rows = Vec::with_capacity(height);
    for _ in 0..height {
        rows.push(letters.row(tokens.next())?);
    }
    let [player, cargo] = letters.places()?;

    let mut queries = Vec::with_capacity(count);
    for number in 1..=count {
        let row = words::number(tokens.next(), 1..=height, "as its row")
            .map_err(|cause| in_query(number, cause))?;
        let column = words::number(tokens.next(), 1..=width, "as its column")
            .map_err(|cause| in_query(number, cause))?;
        queries.push([row as u16 - 1, column as u16 - 1]);
    }

    words::end(tokens.next(), &format!("after query {count}, the last by the first line"))?;
    Ok(Barn { rows, player, cargo, queries })
}

fn in_first_line(cause: String) -> String {
    format!("first line: {cause}")
}

fn in_query(number: usize, cause: String) -> String {
    format!("query {number}: {cause}")
}
