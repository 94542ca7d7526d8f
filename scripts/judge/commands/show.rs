//! `judge show`: draws boards and their routes.

use crate::puzzle::board::Board;
use crate::puzzle::format::Format;
use crate::puzzle::route::{self, Route};
use crate::puzzle::{draw, svg};
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::status::Status;
use crate::support::terminal::{count, note, say, takes_escapes};
use crate::support::{files, own_file};
use std::ops::RangeInclusive;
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
    positionals: 1..=1,
    options: &["--board", "--svg"],
    switches: &["--play"],
    run,
};

const PAUSE_PER_FRAME: Duration = Duration::from_millis(200);
/// A route that would take longer than this is played faster.
const MAX_PLAYING_TIME: Duration = Duration::from_secs(40);

fn run(arguments: &Arguments) -> Result<Status, String> {
    let path = Path::new(&arguments.positionals[0]);
    let boards = read_boards(path)?;

    let picture = arguments.path("--svg")?;
    if let Some(picture) = picture {
        own_file::ensure_writable(picture).map_err(name_option("--svg"))?;
    }
    let numbers = choose_boards(arguments, boards.len())?;
    let plays = arguments.has("--play") && takes_escapes(std::io::stdout());
    if arguments.has("--play") && !plays {
        note("--play needs a terminal, so the route is only printed.");
    }

    for number in numbers.clone() {
        let board = &boards[number - 1];
        let route = Route::find(board);
        if let Some(picture) = picture {
            own_file::write_picture(picture, &svg::picture(board, route.as_ref()))?;
        }

        let gap = if number > *numbers.start() { "\n" } else { "" };
        say(&format!("{gap}board {number} of {} {}", boards.len(), draw::caption(board)));
        let Some(route) = route else {
            say(&explain_no_route(board));
            continue;
        };
        if plays {
            play(board, &route);
        }
        say(&format!("{}{}: {}", draw::plain(board), route::summary(&route.moves), route.moves));
    }
    Ok(Status::Success)
}

/// Reads the boards of a file, or of stdin. A file in a problem's folder is first tried in that
/// problem's format.
fn read_boards(path: &Path) -> Result<Vec<Board>, String> {
    let bytes = if path == Path::new("-") { files::read_stdin()? } else { files::read(path)? };
    match Format::read_any(&bytes, format_of_folder(path)) {
        Ok((_, boards)) => Ok(boards),
        Err(cause) => Err(format!("{}, {cause}", path.display())),
    }
}

fn format_of_folder(file: &Path) -> Option<Format> {
    let file = std::path::absolute(file).ok()?;
    let folder_name = file.parent()?.file_name()?;
    Format::of(folder_name.to_str()?)
}

/// Returns the numbers, from 1, of the boards to show. A picture holds only one board.
fn choose_boards(arguments: &Arguments, total: usize) -> Result<RangeInclusive<usize>, String> {
    if let Some(number) = arguments.number("--board", 1..=total)? {
        return Ok(number..=number);
    }
    if arguments.path("--svg")?.is_some() && total > 1 {
        note(&format!("Drawing the first of {}; --board picks another.", count(total, "board")));
        return Ok(1..=1);
    }
    Ok(1..=total)
}

/// Draws a board that has no route, with the cells that the box can reach.
fn explain_no_route(board: &Board) -> String {
    let drawing = draw::with_reach(board);
    let under_player = if drawing.contains('s') { ", and s under the player" } else { "" };
    format!("{drawing}-1: no route. The box can reach only the cells marked o{under_player}.")
}

/// Draws each frame over the one before, and clears the last. It sets no mode of the terminal, so
/// Ctrl-C leaves nothing to restore.
fn play(board: &Board, route: &Route) {
    let pause = PAUSE_PER_FRAME.min(MAX_PLAYING_TIME / route.states.len() as u32);
    let mut erase = String::new();
    for (step, &state) in route.states.iter().enumerate() {
        let frame = draw::frame(board, state) + &route::summary(&route.moves[..step]);
        say(&format!("{erase}{frame}"));
        // This moves the cursor up to the frame's first line, and clears the screen from there.
        erase = format!("\x1b[{}A\x1b[J", frame.lines().count());

        let is_first_or_last = step == 0 || step == route.moves.len();
        std::thread::sleep(if is_first_or_last { 4 * pause } else { pause });
    }
    // One more line up makes good the line end that `say` adds.
    say(&format!("{erase}\x1b[A"));
}
