//! Draws each program's mean time as a bar, on a scale that starts at zero.

use super::canvas::{Anchor, Canvas, FAINT_INK, INK, MARGIN, PAPER, TOP, short_name, text_width};
use crate::compare::table::{Figure, Row, Table, first_failure, ratio_text};

const ROW_HEIGHT: f64 = 28.0;
const BAR_HEIGHT: f64 = 18.0;
const LONGEST_BAR: f64 = 380.0;
/// A bar stays visible, however much faster its program is than the slowest.
const SHORTEST_BAR: f64 = 1.5;
const GAP: f64 = 8.0;
const BAR_COLOUR: &str = "#0b62b0";

pub fn draw(table: &Table) -> Canvas {
    let mut subtitle = format!("Processor time per {}", table.unit);
    if table.columns.len() > 1 {
        subtitle += &format!(", as the geometric mean of {} workloads", table.columns.len());
    }
    let mut canvas = Canvas::new(&table.title, &(subtitle + ". Shorter is faster."));

    let widest_name =
        table.rows.iter().map(|row| text_width(&short_name(&row.name))).fold(0.0, f64::max);
    let left = MARGIN + widest_name + GAP;
    let slowest =
        table.rows.iter().filter_map(Row::mean).map(|mean| mean.micros).fold(0.0, f64::max);
    for (at, row) in table.rows.iter().enumerate() {
        let y = TOP + ROW_HEIGHT * (at as f64 + 0.5);
        canvas.text(left - GAP, y, Anchor::End, INK, &short_name(&row.name));

        if let Some(verdict) = first_failure(&row.scores) {
            let text = format!("failed: {}", verdict.code());
            canvas.text(left + GAP, y, Anchor::Start, FAINT_INK, &text);
        } else if let Some(mean) = row.mean() {
            let length = (LONGEST_BAR * mean.micros / slowest).max(SHORTEST_BAR);
            canvas.add(bar(left, y, length, mean));
            canvas.text(left + length + GAP, y, Anchor::Start, INK, &caption(table, row, mean));
        }
    }
    canvas
}

/// Draws a bar whose middle is at the height `y`. It is hollow if its time includes start-up.
fn bar(left: f64, y: f64, length: f64, mean: Figure) -> String {
    let top = y - BAR_HEIGHT / 2.0;
    let fill = if mean.includes_start_up { PAPER } else { BAR_COLOUR };
    format!(
        r#"<rect x="{left:.1}" y="{top}" width="{length:.1}" height="{BAR_HEIGHT}" fill="{fill}" stroke="{BAR_COLOUR}"/>"#
    )
}

fn caption(table: &Table, row: &Row, mean: Figure) -> String {
    let mut caption = mean.text_with_unit();
    if let Some(ratio) = table.ratio(row) {
        caption += &format!(" ({})", ratio_text(ratio));
    }
    caption
}
