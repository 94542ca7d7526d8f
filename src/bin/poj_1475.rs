//! POJ 1475, Pushing Boxes (also UVa 589): <http://poj.org/problem?id=1475>
//!
//! The puzzle of LeetCode 1263, but print a route: one with the fewest pushes, and among those the
//! fewest moves in all. `NSEW` push and `nsew` walk.
//!
//! This is Dijkstra's algorithm on (pushes, moves), without a heap. Round k settles the states that
//! take k pushes. They come in two queues, each already in order of moves, so merging is enough:
//!
//! ```text
//!     pushed into (from round k - 1)    5  5  9  12
//!     walked into (in this round)       6  6  7  7  8      take the smaller front each time
//! ```
//!
//! The flat 4D array holds the move that settled each (box, player), which also leads back.
//!
//! Cost for n cells: O(n²) time and memory.
//! Trap: a BFS over pushes that keeps the first way to each side of the box finds the fewest
//! pushes, but a later way there may have fewer moves.
//! Tested against a brute by `cargo judge stress poj_1475`.

#[path = "input/mazes.rs"]
mod input;

use input::Maze;
use std::collections::VecDeque;

const WALKS: [u8; 4] = *b"nesw";
const UNSEEN: u8 = 0;
const START: u8 = 1;

#[derive(Clone, Copy)]
struct Arrival {
    cargo: usize,
    player: usize,
    moves: u32,
    letter: u8,
}

fn best_route(maze: &Maze) -> Option<String> {
    let cells = maze.is_floor.len();
    let mut last_move = vec![UNSEEN; cells * cells];
    let start = Arrival { cargo: maze.cargo, player: maze.player, moves: 0, letter: START };
    let (mut pushed, mut walked) = (VecDeque::from([start]), VecDeque::new());
    while !pushed.is_empty() {
        let mut pushed_next = VecDeque::new();
        while let Some(Arrival { cargo, player, moves, letter }) =
            take_nearer(&mut pushed, &mut walked)
        {
            if last_move[cargo * cells + player] != UNSEEN {
                continue;
            }
            last_move[cargo * cells + player] = letter;
            if cargo == maze.target {
                return Some(trace_back(maze, &last_move, player));
            }
            for (step, letter) in steps(maze).into_iter().zip(WALKS) {
                let (next, beyond) =
                    (player.wrapping_add_signed(step), cargo.wrapping_add_signed(step));
                let walk = Arrival { cargo, player: next, moves: moves + 1, letter };
                if next == cargo && maze.is_floor[beyond] {
                    pushed_next.push_back(Arrival {
                        cargo: beyond,
                        letter: letter.to_ascii_uppercase(),
                        ..walk
                    });
                } else if next != cargo
                    && maze.is_floor[next]
                    && last_move[cargo * cells + next] == UNSEEN
                {
                    walked.push_back(walk);
                }
            }
        }
        pushed = pushed_next;
    }
    None
}

fn take_nearer(one: &mut VecDeque<Arrival>, other: &mut VecDeque<Arrival>) -> Option<Arrival> {
    let moves = |queue: &VecDeque<Arrival>| queue.front().map_or(u32::MAX, |front| front.moves);
    if moves(one) <= moves(other) { one.pop_front() } else { other.pop_front() }
}

/// Undoes the moves, from the box on its target to the start.
fn trace_back(maze: &Maze, last_move: &[u8], mut player: usize) -> String {
    let (mut cargo, mut backwards) = (maze.target, Vec::new());
    loop {
        let letter = last_move[cargo * maze.is_floor.len() + player];
        let Some(direction) = WALKS.iter().position(|walk| walk.eq_ignore_ascii_case(&letter))
        else {
            return backwards.into_iter().rev().collect();
        };
        backwards.push(char::from(letter));
        if letter.is_ascii_uppercase() {
            cargo = player;
        }
        player = player.wrapping_add_signed(-steps(maze)[direction]);
    }
}

/// In the order of `WALKS`.
fn steps(maze: &Maze) -> [isize; 4] {
    [-(maze.width as isize), 1, maze.width as isize, -1]
}

fn main() {
    input::run(best_route);
}
