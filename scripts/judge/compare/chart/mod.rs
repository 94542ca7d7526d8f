//! Draws a table as an SVG picture: lines if it has sizes, and otherwise bars.

mod bars;
mod canvas;
mod lines;

use super::table::{Figure, Row, Table};

pub fn picture(table: &Table) -> String {
    let mut canvas = if table.sizes().is_empty() { bars::draw(table) } else { lines::draw(table) };
    let mut figures = table.rows.iter().flat_map(Row::timings).map(Figure::median);
    if figures.any(|figure| figure.includes_start_up) {
        canvas.footnote("† Includes the start-up of a process.");
    }
    canvas.finish()
}
