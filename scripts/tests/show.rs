//! `judge show`: routes, drawings and pictures.

use crate::puzzle::{board::Board, format::Format, generate, oracle};
use crate::support::*;
use std::collections::BTreeSet;

/// (box, player) after one move, or `None` if the rules forbid it.
fn after(board: &Board, (cargo, player): (usize, usize), letter: char) -> Option<(usize, usize)> {
    let (down, right) =
        [(0, -1), (-1, 0), (0, 1), (1, 0)]["lurd".find(letter.to_ascii_lowercase())?];
    let step = |cell: usize| {
        let row =
            (cell / board.columns).checked_add_signed(down).filter(|&row| row < board.rows())?;
        let column =
            (cell % board.columns).checked_add_signed(right).filter(|&c| c < board.columns)?;
        Some(row * board.columns + column).filter(|&next| !board.walls[next])
    };
    let next = step(player).filter(|&next| (next == cargo) == letter.is_uppercase())?;
    Some((if next == cargo { step(cargo)? } else { cargo }, next))
}

/// The least (pushes, steps), by Dijkstra's algorithm.
fn least_cost(board: &Board) -> Option<(usize, usize)> {
    let (mut open, mut done) =
        (BTreeSet::from([(0, 0, (board.cargo, board.player))]), BTreeSet::new());
    while let Some((pushes, steps, state)) = open.pop_first() {
        if state.0 == board.target {
            return Some((pushes, steps));
        }
        for letter in if done.insert(state) { "lurdLURD" } else { "" }.chars() {
            let pushes = pushes + usize::from(letter.is_uppercase());
            open.extend(after(board, state, letter).map(|next| (pushes, steps + 1, next)));
        }
    }
    None
}

#[test]
fn every_route_is_legal_and_as_short_as_can_be() {
    let boards: Vec<_> = generate::mixed(11, 1..=8).take(1_500).collect();
    let sandbox = Sandbox::new();
    for format in Format::ALL {
        sandbox.write("boards.in", format.write(&boards));
        let text = sandbox.judge(&["show", "boards.in"]).exits(0).stdout;
        let endings: Vec<_> =
            text.split("\n\n").map(|shown| shown.lines().last().unwrap()).collect();
        assert_eq!(endings.len(), boards.len());
        for (board, ending) in boards.iter().zip(endings) {
            let (summary, moves) = ending.split_once(": ").unwrap();
            assert_eq!(summary.split(' ').next().unwrap(), oracle::answer(board).to_string());
            if summary != "-1" {
                let end = moves
                    .chars()
                    .try_fold((board.cargo, board.player), |at, m| after(board, at, m));
                assert_eq!(end.map(|(cargo, _)| cargo), Some(board.target), "{board:?} {moves}");
                assert_eq!(
                    least_cost(board),
                    Some((moves.matches(char::is_uppercase).count(), moves.len()))
                );
            }
        }
    }
}

#[test]
fn an_unsolvable_board_shows_where_the_box_can_go() {
    let sandbox = Sandbox::new();
    sandbox.write("two.in", "SBT\n\n.B..\nS..T\n");
    let ran = sandbox.judge(&["show", "two.in", "--board", "2", "--svg", "stuck.svg"]).exits(0);
    ran.says("board 2 of 2").says("o B o o\nS . . T\n-1: no route");
    assert!(sandbox.read("stuck.svg").contains("-1: "));
    sandbox.judge(&["show", "two.in", "--board", "3"]).exits(2).notes("from 1 to 2");
    sandbox.judge(&["show", "two.in", "--svg", "two.in"]).exits(2).notes("not an SVG");
    sandbox.write("bad.in", "1\n1 3\n4 2 x\n");
    sandbox.judge(&["show", "bad.in"]).exits(2).notes("room 1, row 1, column 3");
}

#[test]
fn the_readmes_picture_is_what_show_draws() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["show", "testcases/leetcode_1263/sample_3.in", "--svg", "route.svg"]).exits(0);
    assert_eq!(sandbox.read("route.svg"), include_str!("../route.svg"));
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let sandbox = Sandbox::new();
    let draw = |path| sandbox.judge(&["show", "testcases/hdu_1254/sample.in", "--svg", path]);
    for (path, text) in
        [("src/bin/mine.rs", "fn main() {} // <svg>"), ("page.svg", "<html><svg/></html>")]
    {
        sandbox.write(path, text);
        draw(path).exits(2).notes("not an SVG");
        assert_eq!(sandbox.read(path), text);
    }
    sandbox.write("old.svg", "<?xml version='1.0'?>\n<svg/>");
    draw("old.svg").exits(0);
    assert!(sandbox.read("old.svg").contains("4 pushes"));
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
