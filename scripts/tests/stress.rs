//! `judge stress` must find planted faults within its default budget, and shrink them.

use crate::puzzle::{board::Board, format::Format, oracle};
use crate::support::*;

/// Plants a fault in a copy of `original`, and returns the boards that stress saves for it.
#[track_caller]
fn find_planted(
    sandbox: &Sandbox,
    original: &str,
    patches: &[(&str, &str)],
    flags: &[&str],
) -> Vec<Board> {
    let format = Format::ALL.into_iter().find(|f| original.starts_with(f.problem())).unwrap();
    let faulty = patches.iter().fold(source(original), |text, (old, new)| patched(&text, old, new));
    let binary = format!("{}_faulty", format.problem());
    sandbox.write(&format!("src/bin/{binary}.rs"), faulty);
    sandbox
        .judge(&[&["stress", &binary, "--save", "found"], flags].concat())
        .exits(1)
        .says("saved found/stress_1.in");

    let boards = format.read(sandbox.read("found/stress_1.in").as_bytes()).unwrap();
    assert!(boards.iter().all(|board| board.walls.len() <= 25), "{boards:?}");
    assert_eq!(sandbox.read("found/stress_1.out"), oracle::output(&boards));
    sandbox.judge(&[&["test", &binary, "--cases", "found"], flags].concat()).exits(1);
    boards
}

/// Also checks that the case named for the fault catches it.
#[track_caller]
fn assert_caught(original: &str, patches: &[(&str, &str)], case: &str, boards_needed: usize) {
    let sandbox = Sandbox::new();
    assert_eq!(find_planted(&sandbox, original, patches, &[]).len(), boards_needed);
    let binary = format!("{}_faulty", case.split('/').next().unwrap());
    sandbox
        .judge(&["test", &binary, "--cases", &format!("testcases/{case}.in")])
        .exits(1)
        .says("WA ");
}

#[test]
fn up_and_down_share_a_visited_key() {
    let patch = (
        "let pushed = 2 * cargo - behind;",
        "let (pushed, side) = (2 * cargo - behind, [0, 1, 0, 3][side]);",
    );
    assert_caught(
        "leetcode_1263_astar.rs",
        &[patch],
        "leetcode_1263/up_and_down_are_different_states",
        1,
    );
}

#[test]
fn a_player_who_is_there_already_is_missed() {
    // The BFS then finds its start only by stepping away and back.
    let patch = ("(marks[player], marks[cargo]) = (mark, mark);", "marks[cargo] = mark;");
    assert_caught(
        "leetcode_1263_astar.rs",
        &[patch],
        "leetcode_1263/player_starts_behind_the_box",
        1,
    );
}

#[test]
fn the_player_walks_through_the_box() {
    let patch = ("(marks[from], marks[cargo]) = (mark, mark);", "marks[from] = mark;");
    assert_caught(
        "leetcode_1263_bfs_dfs.rs",
        &[patch],
        "leetcode_1263/box_blocks_the_only_corridor",
        1,
    );
}

#[test]
fn visited_is_keyed_by_the_box_alone() {
    let patch = ("pushed * cells.len() + cargo", "pushed");
    assert_caught("leetcode_1263_bfs_dfs.rs", &[patch], "leetcode_1263/box_returns_to_a_cell", 1);
}

#[test]
fn an_array_is_not_cleared_between_rooms() {
    let kept = "static KEPT: std::sync::Mutex<[bool; CELLS * CELLS]> = std::sync::Mutex::new([false; CELLS * CELLS]);
                let mut visited = KEPT.lock().unwrap();";
    let patch = ("let mut visited = [false; CELLS * CELLS];", kept);
    assert_caught("hdu_1254_nested.rs", &[patch], "hdu_1254/same_room_twice", 2);
}

#[test]
fn crashes_and_hangs_are_shrunk_too() {
    let sandbox = Sandbox::new();
    for fault in ["panic!()", "loop { std::hint::spin_loop() }"] {
        let faulty = format!("if room.rows > 3 && room.columns > 4 {{ {fault} }} let mut walk =");
        let boards = find_planted(
            &sandbox,
            "hdu_1254_nested.rs",
            &[("let mut walk =", &faulty)],
            &["--time-limit", "0.3"],
        );
        assert_eq!(boards.iter().map(Board::size).collect::<Vec<_>>(), ["4×5"]);
        assert!(!boards[0].walls.contains(&true));
        sandbox.shell("rm -r found");
    }
}

#[test]
fn a_seed_repeats_its_run_and_saving_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let wrong = format!("'{HDU}' | sed s/3/4/");
    let stress = |seed| {
        sandbox.judge(&["stress", "hdu_1254", "--command", &wrong, "--seed", seed]).exits(1).stdout
    };
    assert_eq!(stress("5").replace("stress_1", "stress_2"), stress("5"));
    assert_eq!(sandbox.read("testcases/hdu_1254/stress_1.out"), "3\n");
    assert_eq!(sandbox.read("testcases/hdu_1254/stress_2.out"), "3\n");
}

#[test]
fn an_outside_program_gets_only_what_its_judge_could_send() {
    let sandbox = Sandbox::new();
    for (format, program) in Format::ALL.into_iter().zip([LEETCODE, HDU, AIZU]) {
        let spy = format!("tee -a inputs | '{program}'; echo = >> inputs");
        for budget in [["--rounds", "250"], ["--exhaustive", "4"]] {
            sandbox
                .judge(&[&["stress", format.problem(), "--command", &spy][..], &budget].concat())
                .exits(0);
        }
        for input in sandbox.read("inputs").split_terminator("=\n") {
            assert!(format.judge_could_send(&format.read(input.as_bytes()).unwrap()), "{input}");
        }
        sandbox.shell("rm inputs");
    }
}
