//! POJ 1475 and Luogu P4082, which the tool knows only as folders.

use crate::puzzle::generate::{Family, Random};
use crate::puzzle::oracle;
use crate::readers::{assert_refused, saved_forms};
use crate::support::*;

const POJ: &str = env!("CARGO_BIN_EXE_poj_1475");
const LUOGU: &str = env!("CARGO_BIN_EXE_luogu_p4082");
const TARJAN: &str = env!("CARGO_BIN_EXE_luogu_p4082_tarjan");

fn sandbox(problem: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for path in [
        format!("testcases/{problem}"),
        format!("src/bin/{problem}.rs"),
        format!("src/bin/{problem}_brute.rs"),
    ] {
        sandbox.copy(&path);
    }
    sandbox
}

#[test]
fn every_command_works_for_both() {
    for (problem, agreement, advice) in [
        ("poj_1475", "every answer is right", "POJ will not take"),
        (
            "luogu_p4082",
            "all agree, but no reference checked them",
            "Luogu problem P4082 and pick Rust",
        ),
    ] {
        let sandbox = sandbox(problem);
        sandbox.judge(&["test", "--problem", problem]).exits(0).says("_brute sample");
        sandbox.judge(&["stress", problem, "--rounds", "60"]).exits(0);
        sandbox.judge(&["compare", problem]).exits(0).says(agreement).never_says("brute");
        sandbox.judge(&["bundle", problem]).exits(0).notes(advice);
    }
    let sandbox = sandbox("poj_1475");
    sandbox.copy("src/bin/poj_1475.c");
    sandbox.judge(&["stress", "poj_1475.c", "--rounds", "60"]).exits(0);
    sandbox.judge(&["bundle", "poj_1475"]).exits(0).notes("pick GCC or G++").notes("-std=c89");
}

#[test]
fn a_route_with_spare_moves_is_caught_by_a_case_and_by_stress() {
    let (sandbox, nested) = (sandbox("poj_1475"), fixture("poj_1475_nested.py"));
    if can_run(&nested) {
        sandbox
            .judge(&["test", &nested, "--cases", "fewest_moves_among_fewest_pushes"])
            .exits(1)
            .says("2 pushes in 9 moves");
        sandbox
            .judge(&["stress", &nested, "--save", "found"])
            .exits(1)
            .says("moves, but the answer")
            .says("saved found");
    }
}

#[test]
fn the_checker_replays_each_route() {
    let sandbox = sandbox("poj_1475");
    sandbox.case("c/1", "3 5\n.....\nS..B.\n...T.\n0 0", "Maze #1 eeneS");
    let judge = |output: &str| {
        sandbox.judge(&[
            "test",
            "poj_1475",
            "--cases",
            "c",
            "--command",
            &format!("echo '{output}'"),
        ])
    };
    judge("Maze #1 neeeS").exits(0);
    for (output, reason) in [
        ("Maze #1 snneeeS", "1 pushes in 7 moves"),
        ("Maze #1 Impossible.", "no route"),
        ("Maze #1 eeneSS", "move 6 runs into a wall"),
        ("Maze #1 eenes", "move 5 walks into the box"),
        ("Maze #1 EeneS", "move 1 pushes nothing"),
        ("Maze #1 eene", "ends off the target"),
        ("Maze #1 rrurD", "not one of"),
        ("Maze #2 eeneS", "expected `Maze #1`"),
        ("Maze #1 eeneS more", "follows the last maze"),
    ] {
        judge(output).exits(1).says(reason);
    }
    sandbox.write("c/1.out", "Maze #1 Impossible.");
    judge("Maze #1 eeneS").exits(2).says("NJ ");
}

#[test]
fn luogu_agrees_with_the_oracle_where_rows_cross_words() {
    let (mut random, mut yeses) = (Random(4082), 0);
    for columns in [2, 9, 62, 63, 64, 65, 127, 128, 129] {
        let families = [
            Family::Open,
            Family::Scattered(8),
            Family::Scattered(15),
            Family::Scattered(25),
            Family::Maze,
        ];
        for family in families.repeat(8) {
            let rows = 2 + random.below(10);
            let board = family.board(&mut random, rows, columns);
            let letter = |cell| match board.letter(cell) {
                'S' => 'A',
                'T' => '.',
                other => other,
            };
            let mut input = format!("{rows} {columns} {}\n", rows * columns);
            input.extend((0..rows).map(|row| {
                (0..columns).map(|c| letter(row * columns + c)).collect::<String>() + "\n"
            }));
            input.extend(
                (0..rows * columns)
                    .map(|cell| format!("{} {}\n", cell / columns + 1, cell % columns + 1)),
            );
            let reach = oracle::pushes_to_every_cell(&board);
            yeses += reach.iter().flatten().count();
            let expected: String = reach
                .iter()
                .map(|pushes| if pushes.is_some() { "YES\n" } else { "NO\n" })
                .collect();
            for solver in [LUOGU, TARJAN] {
                assert!(solve(solver, &input).exits(0).stdout == expected, "{solver}: {input}");
            }
        }
    }
    assert!(yeses > 30_000, "the boxes hardly move: {yeses}");
}

#[test]
fn luogu_takes_the_largest_barn() {
    let row = |start: &str| format!("{start:.<1500}\n");
    let barn = [row(""), row("AB"), row("").repeat(1498)].concat();
    solve(LUOGU, format!("1500 1500 50000\n{barn}{}", "1500 1500\n".repeat(50_000)))
        .exits(0)
        .says_only(&"YES\n".repeat(50_000));
}

#[test]
fn the_box_travels_far_in_the_largest_generated_barn_and_both_solvers_agree() {
    let sandbox = sandbox("luogu_p4082");
    let barn = sandbox
        .shell("rustc -O --edition=2024 testcases/luogu_p4082/gen.rs && ./gen 1 1500")
        .stdout;
    let answers = solve(TARJAN, &barn).exits(0).stdout;
    assert!(answers.matches("YES").count() > 25_000);
    assert!(solve(LUOGU, &barn).exits(0).stdout == answers);
}

#[test]
fn both_take_input_as_it_is_saved_and_refuse_bad_input() {
    for (program, text, output) in [
        (POJ, "1 7\nSB....T\n1 7\nSB..#.T\n0 0\n", "Maze #1\nEEEEE\n\nMaze #2\nImpossible.\n\n"),
        (LUOGU, "2 3 2\nAB.\n...\n1 3\n2 1\n", "YES\nNO\n"),
    ] {
        for form in saved_forms(text) {
            solve(program, form).exits(0).says_only(output);
        }
    }
    solve(POJ, "1 3 SBT 0 0 more").exits(0).notes("warning");
    for (program, text, message) in [
        (POJ, "21 3", "maze 1, size: expected 0 to 20 rows"),
        (POJ, "1 3 SBT", "maze 2, size: expected 0 to 20 rows, found the end"),
        (POJ, "2 3 SBT ..", "maze 1, row 2: expected 3 cells with no space, found 2"),
        (POJ, "1 4 SBéT", r#"row 1, column 3: expected one of . # B T S, found "é""#),
        (POJ, "1 4 SBBT", "column 3: a second box"),
        (POJ, "1 2 SB", "no target"),
        (LUOGU, "", "expected 1 to 1500 rows, found the end"),
        (LUOGU, "1 1501 1", "expected 1 to 1500 columns"),
        (LUOGU, "1 2 50001", "expected 0 to 50000 queries"),
        (LUOGU, "2 4 0\nAB\n.\n", "row 1: expected 4 cells with no space, found 2"),
        (LUOGU, "1 2 0 SB", "row 1, column 1: expected one of . # A B"),
        (LUOGU, "1 2 2 AB 1 1 1 3\n", r#"query 2: expected 1 to 2 as its column, found "3""#),
        (LUOGU, "1 2 1 AB 0 1\n", "query 1: expected 1 to 1 as its row"),
        (LUOGU, "1 2 1 AB 1 1 1 1", "after query 1"),
    ] {
        assert_refused(program, text, message);
    }
}
