//! Draws a board and its route as an animated picture. The picture has its own background, so that
//! it reads on any page, and no script, so that it plays inside an `<img>`.

use super::board::{Board, State};
use super::oracle;
use super::route::{self, Route};

/// These sizes are in pixels.
const CELL: usize = 32;
const MARGIN: usize = 12;
const CAPTION_HEIGHT: usize = 28;
const MIN_CAPTION_WIDTH: usize = 8 * CELL;

/// The first and the last state stay for this many more frames.
const RESTING_FRAMES: usize = 4;
const SECONDS_PER_FRAME: f64 = 0.25;
/// A route that would take longer than this is played faster.
const MAX_SECONDS: f64 = 60.0;

/// Returns the picture's text. With no route, it marks the cells that the box can reach.
pub fn picture(board: &Board, route: Option<&Route>) -> String {
    let board_width = board.columns * CELL;
    let width = board_width.max(MIN_CAPTION_WIDTH) + 2 * MARGIN;
    let height = board.rows() * CELL + 2 * MARGIN + CAPTION_HEIGHT;
    let border_width = width - 1;
    let border_height = height - 1;
    let left = (width - board_width) / 2;
    let middle = width / 2;
    let baseline = height - MARGIN - 2;

    let floor = squares(board, |cell| !board.walls[cell]);
    let walls = squares(board, |cell| board.walls[cell]);
    let box_centre = centre(board, board.box_cell);
    let target_centre = centre(board, board.target);
    let player_centre = centre(board, board.player);
    let Overlay { caption, marks, box_motion, player_motion } = match route {
        Some(route) => Overlay::of_route(board, route),
        None => Overlay::of_reach(board),
    };

    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>One-box Sokoban. {caption}</title>
<rect x="0.5" y="0.5" width="{border_width}" height="{border_height}" rx="8" fill="#fdfbf6" stroke="#8b949e"/>
<g transform="translate({left},{MARGIN})">
<path d="{floor}" fill="#ece6d8"/>
<path d="{walls}" fill="#48525e"/>
{marks}
<g transform="translate({target_centre})" fill="none" stroke="#17803d" stroke-width="3"><circle r="13"/><circle r="4"/></g>
<g transform="translate({box_centre})">{box_motion}<path d="M-11,-11h22v22h-22zl22,22m0,-22l-22,22" fill="#f0a030" stroke="#7a4408" stroke-width="2" stroke-linejoin="round"/></g>
<g transform="translate({player_centre})">{player_motion}<circle r="11" fill="#1f62d0"/><circle cx="-4" cy="-2" r="2" fill="#fff"/><circle cx="4" cy="-2" r="2" fill="#fff"/></g>
</g>
<text x="{middle}" y="{baseline}" text-anchor="middle" font-family="sans-serif" font-size="14" fill="#24292f">{caption}</text>
</svg>
"##
    )
}

/// The parts of a picture that depend on whether the board has a route.
#[derive(Default)]
struct Overlay {
    caption: String,
    /// An element that lies over the floor and under the pieces.
    marks: String,
    box_motion: String,
    player_motion: String,
}

impl Overlay {
    /// Draws the box's trail as a dashed line, and moves the box and the player along the route.
    fn of_route(board: &Board, route: &Route) -> Self {
        let mut trail: Vec<String> =
            route.states.iter().map(|state| centre(board, state.box_cell)).collect();
        trail.dedup();
        let style = r##"fill="none" stroke="#b8650a" stroke-width="3" stroke-dasharray="3 4""##;

        Self {
            caption: route::summary(&route.moves),
            marks: format!(r#"<polyline points="{}" {style}/>"#, trail.join(" ")),
            box_motion: motion(board, route, |state| state.box_cell),
            player_motion: motion(board, route, |state| state.player),
        }
    }

    /// Colours the cells that the box can reach. Nothing moves.
    fn of_reach(board: &Board) -> Self {
        let pushes = oracle::pushes_to_every_cell(board);
        let reach = squares(board, |cell| pushes[cell].is_some());
        Self {
            caption: "-1: the box reaches only the orange".to_string(),
            marks: format!(r##"<path d="{reach}" fill="#f7c98b"/>"##),
            ..Self::default()
        }
    }
}

/// Returns the element that moves one piece through its cell in each state of the route.
fn motion(board: &Board, route: &Route, cell_of_piece: fn(State) -> usize) -> String {
    let last = route.states.len() - 1;
    let mut places = Vec::new();
    for frame in 0..route.states.len() + 2 * RESTING_FRAMES {
        let state = route.states[frame.saturating_sub(RESTING_FRAMES).min(last)];
        places.push(centre(board, cell_of_piece(state)));
    }

    let seconds = (places.len() as f64 * SECONDS_PER_FRAME).min(MAX_SECONDS);
    format!(
        r#"<animateTransform attributeName="transform" type="translate" dur="{seconds}s" repeatCount="indefinite" values="{}"/>"#,
        places.join(";")
    )
}

/// Returns a path's data, with a square on each cell that `is_drawn` accepts.
fn squares(board: &Board, is_drawn: impl Fn(usize) -> bool) -> String {
    let cells = (0..board.walls.len()).filter(|&cell| is_drawn(cell));
    cells.map(|cell| format!("M{}m-15,-15h30v30h-30z", centre(board, cell))).collect()
}

/// Returns the centre of a cell as `x,y`.
fn centre(board: &Board, cell: usize) -> String {
    let x = cell % board.columns * CELL + CELL / 2;
    let y = cell / board.columns * CELL + CELL / 2;
    format!("{x},{y}")
}
