//! Every solver against the statements, the cases and the oracle.

use crate::puzzle::generate::{self, Family};
use crate::puzzle::{format::Format, oracle};
use crate::support::random::Random;
use crate::support::*;

#[test]
fn the_oracle_gives_the_statements_answers() {
    for (rows, answer) in [
        ("######/#T####/#..B.#/#.##.#/#...S#/######", 3),
        ("######/#T####/#..B.#/####.#/#...S#/######", -1),
        ("######/#T..##/#.#B.#/#....#/#...S#/######", 5),
        ("#######/#S#.BT#/#######", -1),
        (".T.../#.#S./..#../#.B../.....", 4),
    ] {
        assert_eq!(oracle::answer(&board(rows)), answer, "{rows}");
    }
}

#[test]
fn every_binary_passes_its_cases() {
    let names = SOLVERS.map(|(name, _)| name);
    let ran =
        judge(&[&["test", "hdu_1254.c"], &names[..]].concat()).exits(0).says(" passed, 0 failed\n");
    assert_eq!(ran.stderr, "", "no warnings");
    for name in names {
        assert!(ran.stdout.contains(&format!("  {name} largest\n")), "{name} was not run");
    }
}

#[test]
fn every_binary_agrees_with_the_oracle_on_seeded_and_on_all_tiny_boards() {
    for format in Format::ALL {
        let sides = 1..=format.max_side().min(20);
        let count = if is_full_run() { 4_000 } else { 500 };
        let seeded = generate::mixed(7, sides.clone()).take(count);
        let boards: Vec<_> = seeded.chain(generate::exhaustive(7, sides)).collect();
        let input = format.write(&boards);
        let expected = oracle::output(&boards);
        for (binary, _) in SOLVERS.iter().filter(|(_, own)| *own == format) {
            assert!(solve(executable(binary), &input).exits(0).stdout == expected, "{binary}");
        }
    }
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn leetcode_binaries_take_the_largest_grids() {
    let mut random = Random(62);
    let mut boards = vec![Family::Unsolvable.board(&mut random, 62, 62)];
    for family in [Family::Scattered(30), Family::Maze, Family::Far(30)] {
        for (rows, columns) in [(62, 62), (62, 62), (5, 62), (62, 5), (1, 62), (33, 32)] {
            boards.push(family.board(&mut random, rows, columns));
        }
    }
    let input = Format::LeetCode.write(&boards);
    let expected = oracle::output(&boards);
    for (binary, _) in SOLVERS.iter().filter(|(_, format)| *format == Format::LeetCode) {
        solve(executable(binary), &input).exits(0).says_only(&expected);
    }
}

#[test]
fn exhaustive_yields_each_valid_board_once() {
    let boards: Vec<_> = generate::exhaustive(6, 1..=8).map(|b| Format::Hdu.write(&[b])).collect();
    // n cells: n(n-1)(n-2) places for the pieces and 2^(n-3) sets of walls, in each shape.
    assert_eq!(boards.len(), 2 * 6 + 3 * 24 * 2 + 2 * 60 * 4 + 4 * 120 * 8);
    assert_eq!(boards.iter().collect::<std::collections::HashSet<_>>().len(), boards.len());
}

#[test]
fn families_are_what_their_names_say() {
    let mut random = Random(1);
    for side in [7, 7, 7, 20, 20] {
        let unsolvable = Family::Unsolvable.board(&mut random, side, side);
        assert_eq!(oracle::answer(&unsolvable), -1);
        let reach = oracle::pushes_to_every_cell(&unsolvable).into_iter().flatten().count();
        assert!(reach > side * side * 3 / 4, "the search is not full");
        assert!(oracle::answer(&Family::Far(20).board(&mut random, side, side)) > 0);
    }
    for (family, percent) in
        [(Family::Open, 0..1), (Family::Scattered(20), 12..28), (Family::Maze, 38..52)]
    {
        let walls = family.board(&mut random, 20, 20).walls;
        assert!(percent.contains(&(walls.iter().filter(|&&wall| wall).count() / 4)));
    }
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_fair_share_of_boards_is_of_the_largest_size_or_has_a_long_answer() {
    let boards: Vec<_> = generate::mixed(1, 1..=20).take(1_000).collect();
    assert!(boards.iter().filter(|board| board.walls.len() == 400).count() >= 100);
    assert!(boards.iter().filter(|board| oracle::answer(board) >= 60).count() >= 30);
    assert!(boards.iter().filter(|board| board.walls.len() <= 25).count() >= 300);
}
