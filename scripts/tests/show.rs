//! `judge show`: routes, drawings and pictures.

use crate::puzzle::board::{Board, State};
use crate::puzzle::{format::Format, generate, oracle};
use crate::support::*;
use std::collections::BTreeSet;

/// Returns the floor next to a cell, in the direction of a move's letter.
fn step(board: &Board, cell: usize, letter: char) -> Option<usize> {
    let direction = "lurd".find(letter.to_ascii_lowercase())?;
    let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)][direction];
    let row = (cell / board.columns).checked_add_signed(down)?;
    let column = (cell % board.columns).checked_add_signed(right)?;

    let next = row * board.columns + column;
    if row >= board.rows() || column >= board.columns || board.walls[next] {
        return None;
    }
    Some(next)
}

/// Returns the state after one move, or `None` if the rules forbid it.
fn after(board: &Board, state: State, letter: char) -> Option<State> {
    let player = step(board, state.player, letter)?;
    let pushes = player == state.box_cell;
    if pushes != letter.is_uppercase() {
        return None;
    }
    let box_cell = if pushes { step(board, state.box_cell, letter)? } else { state.box_cell };
    Some(State { box_cell, player })
}

/// Returns the least (pushes, steps), by Dijkstra's algorithm.
fn least_cost(board: &Board) -> Option<(usize, usize)> {
    let mut open = BTreeSet::from([(0, 0, board.start())]);
    let mut done = BTreeSet::new();
    while let Some((pushes, steps, state)) = open.pop_first() {
        if state.box_cell == board.target {
            return Some((pushes, steps));
        }
        if !done.insert(state) {
            continue;
        }
        for letter in "lurdLURD".chars() {
            if let Some(next) = after(board, state, letter) {
                open.insert((pushes + usize::from(letter.is_uppercase()), steps + 1, next));
            }
        }
    }
    None
}

#[test]
fn every_route_is_legal_and_as_short_as_can_be() {
    let boards: Vec<_> = generate::mixed(11, 1..=8).take(1_500).collect();
    let sandbox = Sandbox::new();
    let [text, others @ ..] = Format::ALL.map(|format| {
        sandbox.write("boards.in", format.write(&boards));
        sandbox.judge(&["show", "boards.in"]).exits(0).stdout
    });
    assert!(others.iter().all(|other| *other == text), "a board's format changes its route");

    let endings: Vec<_> = text.split("\n\n").map(|shown| shown.lines().last().unwrap()).collect();
    assert_eq!(endings.len(), boards.len());
    for (board, ending) in boards.iter().zip(endings) {
        let (summary, moves) = ending.split_once(": ").unwrap();
        assert_eq!(summary.split(' ').next().unwrap(), oracle::answer(board).to_string());
        if summary == "-1" {
            continue;
        }
        let end =
            moves.chars().try_fold(board.start(), |state, letter| after(board, state, letter));
        assert_eq!(end.map(|state| state.box_cell), Some(board.target), "{board:?} {moves}");
        let pushes = moves.matches(char::is_uppercase).count();
        assert_eq!(least_cost(board), Some((pushes, moves.len())));
    }
}

#[test]
fn an_unsolvable_board_shows_where_the_box_can_go() {
    let sandbox = Sandbox::new();
    sandbox.write("two.in", "SBT\n\n.B..\nS..T\n");
    let ran = sandbox.judge(&["show", "two.in", "--board", "2", "--svg", "stuck.svg"]).exits(0);
    ran.says("board 2 of 2").says("o B o o\nS . . T\n-1: no route");
    assert!(sandbox.read("stuck.svg").contains("-1: "));
}

#[test]
fn a_bad_board_or_board_number_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("two.in", "SBT\n\nSB.T\n");
    sandbox.judge(&["show", "two.in", "--board", "3"]).exits(2).notes("from 1 to 2");
    sandbox.write("bad.in", "1\n1 3\n4 2 x\n");
    sandbox.judge(&["show", "bad.in"]).exits(2).notes("room 1, row 1, column 3");
}

#[test]
fn the_readmes_picture_is_what_show_draws() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["show", "testcases/leetcode_1263/sample_3.in", "--svg", "route.svg"]).exits(0);
    assert_eq!(sandbox.read("route.svg"), include_str!("../manual/route.svg"));
}

#[cfg(target_os = "linux")]
#[test]
fn play_draws_each_move_on_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("one.in", "SB.T");
    let command = format!("TERM=xterm script -qec \"'{JUDGE}' show one.in --play\" /dev/null");
    sandbox
        .shell(&command)
        .says("S B . T\r\n0 pushes")
        .says(". S B T\r\n1 push")
        .says(". . S B\r\n2 pushes");
}
