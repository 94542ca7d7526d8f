//! `judge show`: draws boards and their routes.

use crate::puzzle::route::{self, Route};
use crate::puzzle::{board::Board, draw, format::Format, svg};
use crate::support::cli::{Arguments, Command};
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::{count, note, say, takes_escapes};
use std::path::Path;
use std::time::Duration;

pub const COMMAND: Command = Command {
    name: "show",
    help: "Draw a file's boards, each with its fewest pushes and a route.

Usage: judge show FILE [--board N] [--play] [--svg FILE]

  FILE        boards in LeetCode's, HDU's or Aizu's format, or - for stdin
  --board N   only the Nth board, from 1
  --play      animate the route in the terminal
  --svg FILE  write an animated picture of one board

The route has the fewest steps among those with the fewest pushes. It is in LURD
notation (left, up, right, down), with walks in lower case and pushes in upper.

Example: cargo judge show testcases/hdu_1254/sample.in --play",
    words: 1..=1,
    options: &["--board", "--svg"],
    switches: &["--play"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let path = Path::new(&arguments.words[0]);
    let bytes = if path == Path::new("-") { files::read_stdin()? } else { files::read(path)? };
    let whole = std::path::absolute(path).unwrap_or_default();
    let preferred = whole.parent().and_then(|folder| Format::of(folder.file_name()?.to_str()?));
    let (_, boards) =
        Format::read_any(&bytes, preferred).map_err(|e| format!("{}, {e}", path.display()))?;

    let picture = arguments.path("--svg")?;
    if let Some(picture) = picture.filter(|picture| picture.is_file())
        && (files::is_same(picture, path) || !svg::is_picture_or_empty(&files::read_text(picture)?))
    {
        return Err(format!("{} is not an SVG picture: write somewhere else", picture.display()));
    }
    let numbers = match arguments.number("--board", 1..=boards.len())? {
        Some(number) => number..=number,
        None if picture.is_some() && boards.len() > 1 => {
            note(&format!(
                "Drawing the first of {}; --board picks another.",
                count(boards.len(), "board")
            ));
            1..=1
        }
        None => 1..=boards.len(),
    };
    let plays = arguments.has("--play") && takes_escapes(std::io::stdout());
    if arguments.has("--play") && !plays {
        note("--play needs a terminal, so the route is only printed.");
    }

    for number in numbers.clone() {
        let board = &boards[number - 1];
        let route = Route::find(board);
        if let Some(picture) = picture {
            files::replace(picture, svg::picture(board, route.as_ref()).as_bytes())?;
        }
        let gap = if number > *numbers.start() { "\n" } else { "" };
        say(&format!("{gap}board {number} of {} {}", boards.len(), draw::caption(board)));
        let Some(route) = route else {
            let reach = draw::with_reach(board);
            let under_player = if reach.contains('s') { ", and s under the player" } else { "" };
            say(&format!(
                "{reach}-1: no route. The box can reach only the cells marked o{under_player}."
            ));
            continue;
        };
        if plays {
            play(board, &route);
        }
        say(&format!("{}{}: {}", draw::plain(board), route::summary(&route.moves), route.moves));
    }
    Ok(Status::Fine)
}

/// Draws each frame over the last, and then clears it. It sets no mode of the terminal, so Ctrl-C
/// leaves nothing to restore.
fn play(board: &Board, route: &Route) {
    let pause = Duration::from_millis(200).min(Duration::from_secs(40) / route.states.len() as u32);
    let mut erase = String::new();
    for (step, &state) in route.states.iter().enumerate() {
        let frame = draw::frame(board, state) + &route::summary(&route.moves[..step]);
        say(&format!("{erase}{frame}"));
        erase = format!("\x1b[{}A\x1b[J", frame.lines().count());
        std::thread::sleep(if step == 0 || step == route.moves.len() { 4 * pause } else { pause });
    }
    say(&format!("{erase}\x1b[A"));
}
