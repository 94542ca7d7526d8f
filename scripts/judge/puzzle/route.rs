//! A route with the fewest pushes, and the fewest steps among those.

use super::board::Board;
use std::collections::VecDeque;

const LURD: &str = "lurd";

pub struct Route {
    /// Sokoban's notation: walks in lower case, pushes in upper.
    pub moves: String,
    /// (box, player) at the start and after each move.
    pub states: Vec<(usize, usize)>,
}

/// A state, with its number of steps and the move that led to it.
type Arrival = (usize, usize, u32, u8);

impl Route {
    /// One round a push. Each round takes its states in order of steps, by merging two queues
    /// that are both in that order: the states pushed into, and those walked into.
    pub fn find(board: &Board) -> Option<Self> {
        let (cells, neighbours) = (board.walls.len(), board.neighbours());
        let mut last_move = vec![0u8; cells * cells];
        let mut pushed = VecDeque::<Arrival>::from([(board.cargo, board.player, 0, b'-')]);
        while !pushed.is_empty() {
            let (mut walked, mut pushed_next) = (VecDeque::<Arrival>::new(), VecDeque::new());
            loop {
                let steps = |queue: &VecDeque<Arrival>| queue.front().map_or(u32::MAX, |a| a.2);
                let nearer =
                    if steps(&walked) < steps(&pushed) { &mut walked } else { &mut pushed };
                let Some((cargo, player, steps, letter)) = nearer.pop_front() else { break };
                if last_move[cargo * cells + player] != 0 {
                    continue;
                }
                last_move[cargo * cells + player] = letter;
                if cargo == board.target {
                    return Some(Self::trace_back(board, &last_move, player));
                }
                for (direction, letter) in LURD.bytes().enumerate() {
                    let Some(next) = neighbours[player][direction] else { continue };
                    if next != cargo {
                        walked.push_back((cargo, next, steps + 1, letter));
                    } else if let Some(beyond) = neighbours[cargo][direction] {
                        pushed_next.push_back((
                            beyond,
                            next,
                            steps + 1,
                            letter.to_ascii_uppercase(),
                        ));
                    }
                }
            }
            pushed = pushed_next;
        }
        None
    }

    fn trace_back(board: &Board, last_move: &[u8], mut player: usize) -> Self {
        let (mut cargo, neighbours) = (board.target, board.neighbours());
        let (mut moves, mut states) = (Vec::new(), Vec::new());
        loop {
            states.push((cargo, player));
            let letter = char::from(last_move[cargo * board.walls.len() + player]);
            let Some(direction) = LURD.find(letter.to_ascii_lowercase()) else { break };
            moves.push(letter);
            if letter.is_ascii_uppercase() {
                cargo = player;
            }
            player = neighbours[player][(direction + 2) % 4].expect("the player came from there");
        }
        states.reverse();
        Self { moves: moves.iter().rev().collect(), states }
    }
}

/// Such as "3 pushes, 11 steps".
pub fn summary(moves: &str) -> String {
    let pushes = moves.bytes().filter(u8::is_ascii_uppercase).count();
    let plural = |number: usize, ending| if number == 1 { "" } else { ending };
    format!(
        "{pushes} push{}, {} step{}",
        plural(pushes, "es"),
        moves.len(),
        plural(moves.len(), "s")
    )
}
