//! Draws each program's time against the size, on logarithmic axes. A power law is then a straight
//! line, whose slope is its exponent.

use super::canvas::{Anchor, Canvas, FAINT_INK, INK, LINE_HEIGHT, TOP, short_name, text_width};
use crate::compare::table::{Figure, Row, Size, Table, duration_text, first_failure};

const LEFT: f64 = 76.0;
const RIGHT: f64 = 516.0;
const BOTTOM: f64 = TOP + 340.0;
/// A label starts so far to the right of its line's end.
const LABEL_OFFSET: f64 = 30.0;
/// A leader keeps so far from the markers at its ends, so that it is not taken for part of a line.
const LEADER_GAP: f64 = 7.0;
const GRID_COLOUR: &str = "#dde1e6";

/// Lines differ in all three ways, so that they can be told apart without colour.
const COLOURS: [&str; 8] =
    ["#0b62b0", "#c2410c", "#15803d", "#a21caf", "#24292f", "#946200", "#0e7490", "#be123c"];
const DASHES: [&str; 5] = ["none", "8 4", "2 3", "10 3 2 3", "4 4"];
/// These are a circle, a square, a triangle, a diamond, a cross, a triangle on its tip, a plus and
/// an hourglass.
const MARKERS: [&str; 8] = [
    "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0",
    "m-3.5,-3.5h7v7h-7z",
    "m0,-5l4.5,8h-9z",
    "m0,-5l5,5l-5,5l-5,-5z",
    "m-4,-4l8,8m0,-8l-8,8",
    "m0,5l4.5,-8h-9z",
    "m-5,0h10m-5,-5v10",
    "m-3.5,-4h7l-7,8h7z",
];

#[derive(Clone, Copy)]
struct Position {
    x: f64,
    y: f64,
}

/// One program's line.
struct Curve {
    label: String,
    colour: &'static str,
    dashes: &'static str,
    marker: &'static str,
    /// There is at least one.
    points: Vec<Position>,
}

/// A logarithmic axis, which puts two values at two pixels.
struct Axis {
    least: f64,
    most: f64,
    least_at: f64,
    most_at: f64,
}

impl Axis {
    fn pixel(&self, value: f64) -> f64 {
        if self.least == self.most {
            return (self.least_at + self.most_at) / 2.0;
        }
        let share = (value / self.least).ln() / (self.most / self.least).ln();
        self.least_at + share * (self.most_at - self.least_at)
    }
}

impl Curve {
    fn end(&self) -> Position {
        self.points[self.points.len() - 1]
    }

    fn marker_at(&self, Position { x, y }: Position) -> String {
        let Self { marker, colour, .. } = self;
        format!(
            r#"<path d="M{x:.1},{y:.1}{marker}" fill="{colour}" stroke="{colour}" stroke-width="1.6"/>"#
        )
    }
}

/// Draws a table that has at least one size.
pub fn draw(table: &Table) -> Canvas {
    let sizes = table.sizes();
    let subtitle = format!(
        "Processor time per {}, on logarithmic axes. n is {}.",
        table.unit,
        sizes[0].meaning_of_n()
    );
    let mut canvas = Canvas::new(&table.title, &subtitle);
    let x_axis = draw_size_axis(&mut canvas, &sizes);
    let y_axis = draw_time_axis(&mut canvas, table);

    let mut curves = Vec::new();
    let mut missing = Vec::new();
    for (at, row) in table.rows.iter().enumerate() {
        let mut points = Vec::new();
        for (size, figure) in sizes.iter().zip(table.figures_by_size(row)) {
            points.push(Position { x: x_axis.pixel(size.n()), y: y_axis.pixel(figure.micros) });
        }
        if points.is_empty() {
            missing.push(label(table, row));
            continue;
        }
        curves.push(Curve {
            label: label(table, row),
            colour: COLOURS[at % COLOURS.len()],
            dashes: DASHES[at % DASHES.len()],
            marker: MARKERS[at % MARKERS.len()],
            points,
        });
    }

    for curve in &curves {
        draw_curve(&mut canvas, curve);
    }
    curves.sort_by(|a, b| a.end().y.total_cmp(&b.end().y));
    let ends: Vec<f64> = curves.iter().map(|curve| curve.end().y).collect();
    for (curve, y) in curves.iter().zip(label_heights(&ends)) {
        draw_label(&mut canvas, curve, Position { x: label_left(curve, y, &curves), y });
    }
    for label in missing {
        canvas.footnote(&label);
    }
    canvas
}

/// Draws a rule at each size, and names those that have room for it.
fn draw_size_axis(canvas: &mut Canvas, sizes: &[Size]) -> Axis {
    let most = sizes[sizes.len() - 1].n();
    let axis = Axis { least: sizes[0].n(), most, least_at: LEFT, most_at: RIGHT };
    let mut free_from = 0.0;
    for size in sizes {
        let x = axis.pixel(size.n());
        canvas.add(format!(r#"<path d="M{x:.1},{TOP}V{BOTTOM}" stroke="{GRID_COLOUR}"/>"#));

        let half_width = text_width(&size.label()) / 2.0 + 2.0;
        if x - half_width >= free_from {
            canvas.text(x, BOTTOM + LINE_HEIGHT, Anchor::Middle, FAINT_INK, &size.label());
            free_from = x + half_width;
        }
    }
    axis
}

/// Draws a rule at each of some round times.
fn draw_time_axis(canvas: &mut Canvas, table: &Table) -> Axis {
    let figures = table.rows.iter().flat_map(|row| table.figures_by_size(row));
    let micros: Vec<f64> = figures.map(|figure| figure.micros).collect();
    let least = micros.iter().copied().reduce(f64::min).unwrap_or(1.0);
    let most = micros.iter().copied().reduce(f64::max).unwrap_or(1.0);

    let ticks = round_numbers_around(least, most);
    let axis =
        Axis { least: ticks[0], most: ticks[ticks.len() - 1], least_at: BOTTOM, most_at: TOP };
    for tick in ticks {
        let y = axis.pixel(tick);
        canvas.add(format!(r#"<path d="M{LEFT},{y:.1}H{RIGHT}" stroke="{GRID_COLOUR}"/>"#));
        canvas.text(LEFT - 10.0, y, Anchor::End, FAINT_INK, &duration_text(tick));
    }
    axis
}

/// Lists round numbers from at most `least` to more than `most`: powers of ten, and in a narrow
/// range their multiples by 2 and 5 too.
fn round_numbers_around(least: f64, most: f64) -> Vec<f64> {
    let digits: &[f64] = if most / least < 1000.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let mut numbers = Vec::new();
    for power in least.log10().floor() as i32.. {
        for digit in digits {
            let number = digit * 10f64.powi(power);
            if number <= least {
                numbers.clear();
            }
            numbers.push(number);
            if number > most {
                return numbers;
            }
        }
    }
    numbers
}

/// Returns a program's name with its exponent, and with the reason if its line ends early.
fn label(table: &Table, row: &Row) -> String {
    let figures = table.figures_by_size(row);
    let mark = figures.iter().copied().map(Figure::mark).max().unwrap_or_default();
    let mut label = short_name(&row.name) + mark;
    if let Ok(exponent) = table.exponent(row) {
        label += &format!(", n^{exponent:.2}");
    }

    if let Some(next) = table.sizes().get(figures.len()) {
        let what = first_failure(&row.scores).map_or("no time", |verdict| verdict.code());
        label += &format!(" ({what} at {})", next.label());
    }
    label
}

fn draw_curve(canvas: &mut Canvas, curve: &Curve) {
    let points: Vec<String> =
        curve.points.iter().map(|Position { x, y }| format!("{x:.1},{y:.1}")).collect();
    canvas.add(format!(
        r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>"#,
        points.join(" "),
        curve.colour,
        curve.dashes
    ));
    for &point in &curve.points {
        canvas.add(curve.marker_at(point));
    }
}

/// Returns where a label at the height `y` starts: beside its line's end, unless it would hide one
/// of the `curves` there, and then beside the plot.
fn label_left(curve: &Curve, y: f64, curves: &[Curve]) -> f64 {
    let end = curve.end().x;
    for other in curves.iter().filter(|other| other.end().x > end) {
        if other.points.iter().any(|point| point.x >= end && point.y < y + LINE_HEIGHT) {
            return RIGHT + LABEL_OFFSET;
        }
    }
    end + LABEL_OFFSET
}

/// Draws a label with its line's marker, and a thin leader from the line's end.
fn draw_label(canvas: &mut Canvas, curve: &Curve, at: Position) {
    let end = curve.end();
    canvas.add(format!(
        r#"<path d="M{:.1},{:.1}L{:.1},{:.1}" stroke="{FAINT_INK}" stroke-width="0.5"/>"#,
        end.x + LEADER_GAP,
        end.y,
        at.x - LEADER_GAP,
        at.y
    ));
    canvas.add(curve.marker_at(at));
    canvas.text(at.x + 10.0, at.y, Anchor::Start, INK, &curve.label);
}

/// Moves labels from their `wanted` heights, which are in order from the top, until none overlap.
/// They stay beside the plot, unless there are too many for its height.
fn label_heights(wanted: &[f64]) -> Vec<f64> {
    // Labels that would overlap form a stack, whose middle is the mean of their wanted heights.
    let mut stacks: Vec<&[f64]> = Vec::new();
    for end in 1..=wanted.len() {
        let mut stack = &wanted[end - 1..end];
        while let Some(above) = stacks.last()
            && top_of(above) + LINE_HEIGHT * above.len() as f64 > top_of(stack)
        {
            stack = &wanted[end - stack.len() - above.len()..end];
            stacks.pop();
        }
        stacks.push(stack);
    }

    let mut heights = Vec::new();
    for stack in stacks {
        heights.extend((0..stack.len()).map(|at| top_of(stack) + LINE_HEIGHT * at as f64));
    }
    heights
}

/// Returns the height of the first label of a stack.
fn top_of(stack: &[f64]) -> f64 {
    let middle = stack.iter().sum::<f64>() / stack.len() as f64;
    let span = LINE_HEIGHT * (stack.len() - 1) as f64;
    (middle - span / 2.0).min(BOTTOM - span).max(TOP)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    #[test]
    fn only_crowded_labels_move_and_they_part_evenly() {
        assert_eq!(label_heights(&[100.0, 200.0, 202.0, 300.0]), [100.0, 192.0, 210.0, 300.0]);
        assert_eq!(label_heights(&[BOTTOM, BOTTOM]), [BOTTOM - LINE_HEIGHT, BOTTOM]);
    }

    #[test]
    fn labels_never_overlap_each_other_or_the_title() {
        let mut random = Random(1);
        for labels in 1..=30 {
            let mut wanted: Vec<f64> =
                (0..labels).map(|_| TOP + random.below(340) as f64).collect();
            wanted.sort_by(f64::total_cmp);

            let heights = label_heights(&wanted);
            assert_eq!(heights.len(), labels);
            assert!(heights[0] >= TOP, "{heights:?}");
            for pair in heights.windows(2) {
                assert!(pair[1] - pair[0] > LINE_HEIGHT - 0.001, "{heights:?}");
            }
        }
    }

    fn curve(heights: &[f64]) -> Curve {
        let points = [LEFT, 300.0, RIGHT].iter().zip(heights).map(|(&x, &y)| Position { x, y });
        Curve { label: String::new(), colour: "", dashes: "", marker: "", points: points.collect() }
    }

    #[test]
    fn a_label_that_would_hide_a_line_goes_beside_the_plot() {
        let curves =
            [curve(&[400.0, 300.0, 200.0]), curve(&[300.0, 100.0]), curve(&[350.0, 250.0])];
        assert_eq!(label_left(&curves[1], 100.0, &curves), 300.0 + LABEL_OFFSET);
        assert_eq!(label_left(&curves[2], 250.0, &curves), RIGHT + LABEL_OFFSET);
    }

    #[test]
    fn the_time_axis_ends_at_round_numbers() {
        assert_eq!(round_numbers_around(3.0, 15.0), [2.0, 5.0, 10.0, 20.0]);
        assert_eq!(round_numbers_around(3.0, 5000.0), [1.0, 10.0, 100.0, 1000.0, 10_000.0]);
        assert_eq!(round_numbers_around(1.0, 1.0), [1.0, 2.0]);
    }

    #[test]
    fn equal_ratios_take_equal_room_on_an_axis() {
        let axis = Axis { least: 1.0, most: 100.0, least_at: 300.0, most_at: 100.0 };
        assert_eq!(
            [1.0, 10.0, 100.0].map(|value| axis.pixel(value).round()),
            [300.0, 200.0, 100.0]
        );
        assert_eq!(Axis { most: 1.0, ..axis }.pixel(1.0), 200.0);
    }
}
