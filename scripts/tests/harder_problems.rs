//! POJ 1475 and Luogu P4082, which the tool knows only as folders.

use crate::puzzle::board::Board;
use crate::puzzle::generate::Family;
use crate::puzzle::{draw, oracle};
use crate::readers::{assert_refused, saved_forms};
use crate::support::random::Random;
use crate::support::*;
use std::sync::LazyLock;

const POJ: &str = env!("CARGO_BIN_EXE_poj_1475");
const LUOGU: &str = env!("CARGO_BIN_EXE_luogu_p4082");
const TARJAN: &str = env!("CARGO_BIN_EXE_luogu_p4082_tarjan");

/// The tests of each problem share a workspace, so that its checker, its generator and its brute
/// are built once. A test writes there only under names of its own.
static POJ_WORKSPACE: LazyLock<Sandbox> = LazyLock::new(|| {
    let sandbox = workspace("poj_1475", &["sample", "fewest_moves_among_fewest_pushes", "largest"]);
    sandbox.copy("testcases/poj_1475/checker.rs");
    sandbox.copy("src/bin/poj_1475.c");
    sandbox
});
static LUOGU_WORKSPACE: LazyLock<Sandbox> =
    LazyLock::new(|| workspace("luogu_p4082", &["sample", "row_ends_at_a_word"]));

fn workspace(problem: &str, cases: &[&str]) -> Sandbox {
    let sandbox = Sandbox::named(problem);
    sandbox.copy(&format!("src/bin/{problem}.rs"));
    sandbox.copy(&format!("src/bin/{problem}_brute.rs"));
    sandbox.copy(&format!("testcases/{problem}/limits.txt"));
    sandbox.copy(&format!("testcases/{problem}/gen.rs"));
    for case in cases {
        sandbox.copy_case(problem, case);
    }
    sandbox
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn pojs_solutions_pass_their_cases_and_agree_with_the_brute() {
    POJ_WORKSPACE.call("test --problem poj_1475").exits(0).says("_brute (3 of 3 cases passed)");
    POJ_WORKSPACE.call("stress poj_1475 --rounds 60 --save from_rust").exits(0);
    POJ_WORKSPACE.call("stress poj_1475.c --rounds 60 --save from_c").exits(0);
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn luogus_solution_passes_its_cases_and_agrees_with_the_brute() {
    LUOGU_WORKSPACE
        .call("test --problem luogu_p4082")
        .exits(0)
        .says("_brute (2 of 2 cases passed)");
    LUOGU_WORKSPACE.call("stress luogu_p4082 --rounds 60 --save found").exits(0);
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn pojs_brute_checks_a_comparison_and_is_not_timed() {
    let ran = POJ_WORKSPACE.call("compare poj_1475").exits(0);
    ran.says("every answer is right").never_says("brute");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn luogus_brute_is_too_slow_to_check_a_comparison() {
    let ran = LUOGU_WORKSPACE.call("compare luogu_p4082").exits(0);
    ran.says("all agree, but no reference checked them").never_says("brute");
}

#[test]
#[ignore = "slow: runs to the time limit"]
fn a_right_solution_that_is_too_slow_for_the_largest_barn_is_not_bundled() {
    // With a set in place of its array, the brute can start on a barn of any size.
    let mut text = patched(&source("luogu_p4082_brute.rs"), "10_000", "usize::MAX");
    text = patched(&text, "vec![false; cells * cells]", "std::collections::HashSet::new()");
    let visit = "!std::mem::replace(&mut visited[number(cargo) * cells + number(player)], true)";
    text = patched(&text, visit, "visited.insert((cargo, player))");
    LUOGU_WORKSPACE.write("src/bin/every_state.rs", text);
    let ran = LUOGU_WORKSPACE.call("test every_state --problem luogu_p4082 --json").exits(1);
    let verdicts = ran.results("verdict");
    assert!(verdicts == ["AC", "AC", "TLE"] || verdicts == ["AC", "AC", "MLE"], "{verdicts:?}");

    let bundled = LUOGU_WORKSPACE.call("bundle every_state --problem luogu_p4082");
    bundled.exits(1).notes("size 1500").says_only("");
}

#[test]
fn poj_gets_c_since_it_takes_no_rust() {
    POJ_WORKSPACE.call("bundle poj_1475").exits(0).notes("pick GCC or G++").notes("-std=c89");
    POJ_WORKSPACE.call("bundle poj_1475 --lang rust").exits(0).notes("POJ will not take");
}

#[test]
fn luogu_gets_rust() {
    LUOGU_WORKSPACE.call("bundle luogu_p4082").exits(0).notes("Luogu problem P4082 and pick Rust");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_route_with_spare_moves_is_caught_by_a_case_and_by_stress() {
    let nested = fixture("poj_1475_nested.py");
    POJ_WORKSPACE
        .judge(&["test", &nested, "--cases", "fewest_moves_among_fewest_pushes"])
        .exits(1)
        .says("2 pushes in 9 moves");
    POJ_WORKSPACE
        .judge(&["stress", &nested, "--save", "found"])
        .exits(1)
        .says("moves, but the answer")
        .says("saved found");
}

/// Has POJ's checker judge `output` for a small maze, whose case is saved in `folder`.
fn check_route(folder: &str, answer: &str, output: &str) -> Ran {
    POJ_WORKSPACE.case(&format!("{folder}/1"), "3 5\n.....\nS..B.\n...T.\n0 0", answer);
    let command = format!("echo '{output}'");
    POJ_WORKSPACE.judge(&["test", "poj_1475", "--cases", folder, "--command", &command])
}

#[test]
fn the_checker_gives_no_verdict_on_a_route_that_beats_the_answer() {
    check_route("spoiled", "Maze #1 Impossible.", "Maze #1 eeneS").exits(2).says("NJ ");
}

#[test]
fn the_checker_replays_each_route() {
    check_route("routes", "Maze #1 eeneS", "Maze #1 neeeS").exits(0);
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
        check_route("routes", "Maze #1 eeneS", output).exits(1).says(reason);
    }
}

/// Writes a board as Luogu's input, with a query for each cell.
fn barn_with_every_query(board: &Board) -> String {
    let cells = board.walls.len();
    let mut input = format!("{} {} {cells}\n", board.rows(), board.columns);
    input += &draw::plain(board).replace(' ', "").replace('S', "A").replace('T', ".");
    for cell in 0..cells {
        input += &format!("{} {}\n", cell / board.columns + 1, cell % board.columns + 1);
    }
    input
}

#[test]
fn luogu_agrees_with_the_oracle_where_rows_cross_words() {
    let rounds = if is_full_run() { 8 } else { 1 };
    let mut random = Random(4082);
    let mut yeses = 0;
    for columns in [2, 9, 62, 63, 64, 65, 127, 128, 129] {
        let families = [
            Family::Open,
            Family::Scattered(8),
            Family::Scattered(15),
            Family::Scattered(25),
            Family::Maze,
        ];
        for family in families.repeat(rounds) {
            let rows = 2 + random.below(10);
            let board = family.board(&mut random, rows, columns);
            let input = barn_with_every_query(&board);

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
    assert!(yeses > 3_750 * rounds, "the boxes hardly move: {yeses}");
}

#[test]
fn luogu_takes_the_largest_barn() {
    let floor = format!("{:.<1500}\n", "");
    let barn = format!("{floor}{:.<1500}\n{}", "AB", floor.repeat(1498));
    solve(LUOGU, format!("1500 1500 50000\n{barn}{}", "1500 1500\n".repeat(50_000)))
        .exits(0)
        .says_only(&"YES\n".repeat(50_000));
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn the_box_travels_far_in_the_largest_generated_barn_and_both_solvers_agree() {
    let barn = LUOGU_WORKSPACE
        .shell("rustc -Copt-level=1 --edition=2024 testcases/luogu_p4082/gen.rs && ./gen 1 1500")
        .stdout;
    let answers = solve(TARJAN, &barn).exits(0).stdout;
    assert!(answers.matches("YES").count() > 25_000);
    assert!(solve(LUOGU, &barn).exits(0).stdout == answers);
}

#[test]
fn both_take_input_as_it_is_saved() {
    for (program, text, output) in [
        (POJ, "1 7\nSB....T\n1 7\nSB..#.T\n0 0\n", "Maze #1\nEEEEE\n\nMaze #2\nImpossible.\n\n"),
        (LUOGU, "2 3 2\nAB.\n...\n1 3\n2 1\n", "YES\nNO\n"),
    ] {
        for form in saved_forms(text) {
            solve(program, form).exits(0).says_only(output);
        }
    }
}

#[test]
fn text_after_pojs_closing_zeros_is_only_a_warning() {
    solve(POJ, "1 3 SBT 0 0 more").exits(0).says_only("Maze #1\nE\n\n").notes("warning");
}

#[test]
fn both_name_the_place_and_the_cause_of_bad_input() {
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
