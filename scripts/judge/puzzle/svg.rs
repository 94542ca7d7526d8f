//! A board and its route as an animated picture. It has its own background, so that it reads on
//! any page, and no script, so that it plays inside an `<img>`.

use super::board::Board;
use super::oracle;
use super::route::{self, Route};

const CELL: usize = 32;
const MARGIN: usize = 12;
const CAPTION_HEIGHT: usize = 28;
/// Frames for which the first and the last state stay.
const REST: usize = 4;

/// Whether a file's first element is `<svg>`, or it holds nothing that could be lost.
pub fn is_picture_or_empty(text: &str) -> bool {
    let mut elements = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let is_markup = text.trim_start().starts_with('<');
    text.trim().is_empty() || is_markup && elements.next().is_some_and(|tag| tag.starts_with("svg"))
}

pub fn picture(board: &Board, route: Option<&Route>) -> String {
    let (board_width, board_height) = (board.columns * CELL, board.rows() * CELL);
    let width = board_width.max(8 * CELL) + 2 * MARGIN;
    let height = board_height + 2 * MARGIN + CAPTION_HEIGHT;
    let left = (width - board_width) / 2;
    let centre = |cell: usize| {
        format!(
            "{},{}",
            cell % board.columns * CELL + CELL / 2,
            cell / board.columns * CELL + CELL / 2
        )
    };
    let squares = |is_drawn: &dyn Fn(usize) -> bool| -> String {
        let cells = (0..board.walls.len()).filter(|&cell| is_drawn(cell));
        cells.map(|cell| format!("M{}m-15,-15h30v30h-30z", centre(cell))).collect()
    };

    let (floor, walls) = (squares(&|cell| !board.walls[cell]), squares(&|cell| board.walls[cell]));
    let (caption, marks) = if let Some(route) = route {
        let mut trail: Vec<_> = route.states.iter().map(|state| centre(state.0)).collect();
        trail.dedup();
        let style = r##"fill="none" stroke="#b8650a" stroke-width="3" stroke-dasharray="3 4""##;
        (
            route::summary(&route.moves),
            format!(r#"<polyline points="{}" {style}/>"#, trail.join(" ")),
        )
    } else {
        let pushes = oracle::pushes_to_every_cell(board);
        let reach = squares(&|cell| pushes[cell].is_some());
        (
            "-1: the box reaches only the orange".into(),
            format!(r##"<path d="{reach}" fill="#f7c98b"/>"##),
        )
    };
    let motion = |piece: fn(&(usize, usize)) -> usize| {
        let Some(Route { states, .. }) = route else { return String::new() };
        let frames =
            (0..states.len() + 2 * REST).map(|at| at.saturating_sub(REST).min(states.len() - 1));
        let places: Vec<_> = frames.map(|at| centre(piece(&states[at]))).collect();
        let seconds = (places.len() as f64 * 0.25).min(60.0);
        format!(
            r#"<animateTransform attributeName="transform" type="translate" dur="{seconds}s" repeatCount="indefinite" values="{}"/>"#,
            places.join(";")
        )
    };

    let [cargo, target, player] = [board.cargo, board.target, board.player].map(centre);
    let (box_motion, player_motion) = (motion(|state| state.0), motion(|state| state.1));
    let (middle, baseline) = (width / 2, height - MARGIN - 2);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>One-box Sokoban. {caption}</title>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="8" fill="#fdfbf6" stroke="#8b949e"/>
<g transform="translate({left},{MARGIN})">
<path d="{floor}" fill="#ece6d8"/>
<path d="{walls}" fill="#48525e"/>
{marks}
<g transform="translate({target})" fill="none" stroke="#17803d" stroke-width="3"><circle r="13"/><circle r="4"/></g>
<g transform="translate({cargo})">{box_motion}<path d="M-11,-11h22v22h-22zl22,22m0,-22l-22,22" fill="#f0a030" stroke="#7a4408" stroke-width="2" stroke-linejoin="round"/></g>
<g transform="translate({player})">{player_motion}<circle r="11" fill="#1f62d0"/><circle cx="-4" cy="-2" r="2" fill="#fff"/><circle cx="4" cy="-2" r="2" fill="#fff"/></g>
</g>
<text x="{middle}" y="{baseline}" text-anchor="middle" font-family="sans-serif" font-size="14" fill="#24292f">{caption}</text>
</svg>
"##,
        width - 1,
        height - 1
    )
}
