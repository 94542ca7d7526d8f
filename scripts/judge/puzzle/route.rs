//! Finds a route with the fewest pushes, and the fewest steps among those.

use super::board::{Board, State};
use std::collections::VecDeque;

/// The letters of the four directions, in the order of `Board::neighbours`.
const LURD: &str = "lurd";
/// This stands in place of a move's letter for the state at the start.
const START: u8 = b'-';

pub struct Route {
    /// The moves in Sokoban's notation: walks in lower case, pushes in upper.
    pub moves: String,
    /// The state at the start, and after each move.
    pub states: Vec<State>,
}

/// One way to get to a state.
struct Arrival {
    state: State,
    steps: u32,
    /// The letter of the last move, or `START`.
    letter: u8,
}

/// The letter of the best move into each state that the search has reached.
struct LastMoves {
    cells: usize,
    letters: Vec<Option<u8>>,
}

impl LastMoves {
    fn new(cells: usize) -> Self {
        Self { cells, letters: vec![None; cells * cells] }
    }

    fn get(&self, state: State) -> Option<u8> {
        self.letters[state.box_cell * self.cells + state.player]
    }

    fn set(&mut self, state: State, letter: u8) {
        self.letters[state.box_cell * self.cells + state.player] = Some(letter);
    }
}

impl Route {
    /// Finds a best route, or returns `None` if the box cannot reach the target.
    ///
    /// The search makes one round for each number of pushes. A round visits its states in order of
    /// steps, by merging two queues that are both in that order: the states that the last round
    /// pushed into, and those that this round walks into. So a state's first visit is its best.
    pub fn find(board: &Board) -> Option<Self> {
        let neighbours = board.neighbours();
        let mut last_moves = LastMoves::new(board.walls.len());
        let start = Arrival { state: board.start(), steps: 0, letter: START };
        let mut pushed = VecDeque::from([start]);

        while !pushed.is_empty() {
            let mut walked = VecDeque::new();
            let mut next_round = VecDeque::new();
            while let Some(arrival) = pop_nearer(&mut pushed, &mut walked) {
                let State { box_cell, player } = arrival.state;
                if last_moves.get(arrival.state).is_some() {
                    continue;
                }
                last_moves.set(arrival.state, arrival.letter);
                if box_cell == board.target {
                    return Some(Self::trace_back(arrival.state, &last_moves, &neighbours));
                }

                let steps = arrival.steps + 1;
                for (direction, letter) in LURD.bytes().enumerate() {
                    let Some(next) = neighbours[player][direction] else { continue };
                    if next != box_cell {
                        let state = State { box_cell, player: next };
                        walked.push_back(Arrival { state, steps, letter });
                    } else if let Some(beyond) = neighbours[box_cell][direction] {
                        let state = State { box_cell: beyond, player: next };
                        let letter = letter.to_ascii_uppercase();
                        next_round.push_back(Arrival { state, steps, letter });
                    }
                }
            }
            pushed = next_round;
        }
        None
    }

    /// Builds the route to `end`, by undoing each state's last move back to the start.
    fn trace_back(end: State, last_moves: &LastMoves, neighbours: &[[Option<usize>; 4]]) -> Self {
        let mut state = end;
        let mut states = vec![state];
        let mut moves = Vec::new();
        while let Some(letter) = last_moves.get(state)
            && letter != START
        {
            let letter = char::from(letter);
            let direction = LURD.find(letter.to_ascii_lowercase()).expect("it is a move");
            let opposite = (direction + 2) % 4;
            if letter.is_ascii_uppercase() {
                state.box_cell = state.player;
            }
            state.player = neighbours[state.player][opposite].expect("the player came from there");
            moves.push(letter);
            states.push(state);
        }

        states.reverse();
        Self { moves: moves.iter().rev().collect(), states }
    }
}

/// Takes the arrival with the fewest steps from the front of either queue. `pushed` wins a tie.
fn pop_nearer(pushed: &mut VecDeque<Arrival>, walked: &mut VecDeque<Arrival>) -> Option<Arrival> {
    match (pushed.front(), walked.front()) {
        (Some(push), Some(walk)) if walk.steps < push.steps => walked.pop_front(),
        (Some(_), _) => pushed.pop_front(),
        (None, _) => walked.pop_front(),
    }
}

/// Counts a route's moves, as in "3 pushes, 11 steps". A push is a step too.
pub fn summary(moves: &str) -> String {
    let pushes = moves.bytes().filter(u8::is_ascii_uppercase).count();
    let steps = moves.len();
    let push_noun = if pushes == 1 { "push" } else { "pushes" };
    let step_noun = if steps == 1 { "step" } else { "steps" };
    format!("{pushes} {push_noun}, {steps} {step_noun}")
}
