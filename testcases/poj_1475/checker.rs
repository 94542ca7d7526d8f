//! `checker INPUT OUTPUT ANSWER`: replays each route, and holds its pushes and moves to the
//! answer's.

#[path = "../../src/bin/input/mazes.rs"]
mod input;

use input::{Maze, text::decode};
use std::process::ExitCode;

/// testlib's exit statuses.
const WRONG: u8 = 1;
const MALFORMED: u8 = 2;
const OWN_FAULT: u8 = 3;

type Fault = (u8, String);
/// Pushes and moves, or `None` for "Impossible.".
type Cost = Option<(usize, usize)>;

fn check() -> Result<(), Fault> {
    let read = |place: usize| {
        let path = std::env::args_os().nth(place).ok_or((OWN_FAULT, "too few arguments".into()))?;
        std::fs::read(&path).map_err(|error| (OWN_FAULT, format!("cannot read {path:?}: {error}")))
    };
    let mut mazes = Vec::new();
    input::read_mazes(&decode(read(1)?), &mut |_, maze| mazes.push(maze))
        .map_err(|cause| (OWN_FAULT, format!("bad input: {cause}")))?;
    let best = costs(&mazes, &decode(read(3)?))
        .map_err(|(_, cause)| (OWN_FAULT, format!("bad answer file: {cause}")))?;
    let found = costs(&mazes, &String::from_utf8_lossy(&read(2)?))?;

    let words = |cost: Cost| match cost {
        Some((pushes, moves)) => format!("{pushes} pushes in {moves} moves"),
        None => "no route".to_string(),
    };
    for (number, (found, best)) in (1..).zip(found.into_iter().zip(best)) {
        if found != best {
            let beats_the_answer = found.is_some() && (best.is_none() || found < best);
            let cause =
                format!("maze {number}: {}, but the answer has {}", words(found), words(best));
            return Err((if beats_the_answer { OWN_FAULT } else { WRONG }, cause));
        }
    }
    Ok(())
}

fn costs(mazes: &[Maze], output: &str) -> Result<Vec<Cost>, Fault> {
    let (mut words, mut costs) = (output.split_ascii_whitespace(), Vec::new());
    for (number, maze) in (1..).zip(mazes) {
        costs.push(match [words.next(), words.next(), words.next()] {
            [Some("Maze"), Some(label), Some(route)] if label == format!("#{number}") => {
                let cost = (route != "Impossible.").then(|| replay(maze, route)).transpose();
                cost.map_err(|cause| (WRONG, format!("maze {number}: {cause}")))?
            }
            _ => return Err((MALFORMED, format!("expected `Maze #{number}` and then a route"))),
        });
    }
    match words.next() {
        Some(word) => Err((MALFORMED, format!("{word:?} follows the last maze"))),
        None => Ok(costs),
    }
}

fn replay(maze: &Maze, route: &str) -> Result<(usize, usize), String> {
    let (mut cargo, mut player, mut pushes) = (maze.cargo, maze.player, 0);
    for (number, letter) in (1..).zip(route.chars()) {
        let step = |cell: usize| match letter.to_ascii_lowercase() {
            'n' => Ok(cell - maze.width),
            's' => Ok(cell + maze.width),
            'e' => Ok(cell + 1),
            'w' => Ok(cell - 1),
            _ => Err(format!("move {number} is {letter:?}, not one of NSEWnsew")),
        };
        player = step(player)?;
        match (player == cargo, letter.is_ascii_uppercase()) {
            (true, true) => (cargo, pushes) = (step(cargo)?, pushes + 1),
            (true, false) => return Err(format!("move {number} walks into the box")),
            (false, true) => return Err(format!("move {number} pushes nothing")),
            (false, false) => {}
        }
        if !maze.is_floor[player] || !maze.is_floor[cargo] {
            return Err(format!("move {number} runs into a wall"));
        }
    }
    if cargo == maze.target {
        Ok((pushes, route.len()))
    } else {
        Err("the box ends off the target".into())
    }
}

fn main() -> ExitCode {
    let Err((status, reason)) = check() else { return ExitCode::SUCCESS };
    eprintln!("{reason}");
    status.into()
}
