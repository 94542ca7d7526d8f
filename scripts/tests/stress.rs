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
    // A fault that the samples catch is not saved.
    sandbox.shell("rm -f testcases/*/*.in");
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
    sandbox.copy(&format!("testcases/{case}.in"));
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
fn the_seed_decides_the_inputs() {
    let sandbox = Sandbox::new();
    let inputs = |seed| {
        let spy = format!("tee inputs | '{HDU}'");
        sandbox
            .judge(&["stress", "hdu_1254", "--command", &spy, "--seed", seed, "--rounds", "20"])
            .exits(0);
        sandbox.read("inputs")
    };
    assert_eq!(inputs("5"), inputs("5"));
    assert_ne!(inputs("5"), inputs("6"));
}

#[test]
fn only_a_new_failure_of_a_program_that_passes_the_samples_is_saved() {
    let sandbox = Sandbox::new();
    let stress =
        |problem, command: &str| sandbox.judge(&["stress", problem, "--command", command]).exits(1);
    for problem in ["hdu_1254", "aizu_1218"] {
        stress(problem, "sh no_such_script").says("not saved, since the program also fails");
        assert!(!sandbox.has(&format!("testcases/{problem}/stress_1.in")));
    }
    let wrong = |answer| format!("'{HDU}' | sed s/^{answer}$/9/");
    stress("hdu_1254", &wrong(3)).says("saved testcases/hdu_1254/stress_1.in");
    stress("hdu_1254", &wrong(3)).says("not saved again: it is testcases/hdu_1254/stress_1.in");
    stress("hdu_1254", &wrong(5)).says("saved testcases/hdu_1254/stress_2.in");
    assert_eq!(
        [1, 2].map(|n| sandbox.read(&format!("testcases/hdu_1254/stress_{n}.out"))),
        ["3\n", "5\n"]
    );
}

#[test]
fn a_solution_is_blamed_only_for_what_its_judge_could_send() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["stress", sandbox.adopt("hdu_1254_seven"), "--rounds", "3000"]).exits(0);
    for excess in ["exit(3)", "for (;;) puts(\"1\")", "rooms = 20", "while (rooms) rooms |= 1"] {
        let limited = format!("    if (rooms > 20) {excess};\n    for (room = 1; room <= rooms");
        sandbox.write(
            "hdu_1254_twenty.c",
            patched(&source("hdu_1254.c"), "    for (room = 1; room <= rooms", &limited),
        );
        sandbox
            .judge(&["stress", "hdu_1254_twenty.c", "--rounds", "300", "--time-limit", "0.3"])
            .exits(0)
            .says("300 boards");
    }
}

#[test]
fn a_method_that_fails_only_on_a_later_call_is_caught() {
    let sandbox = Sandbox::new();
    for (name, verdict) in
        [("leetcode_1263_hangs_second_time", "TLE "), ("leetcode_1263_static", "WA ")]
    {
        let ran = sandbox
            .judge(&["stress", sandbox.adopt(name), "--time-limit", "0.3", "--save", name])
            .exits(1);
        ran.says(verdict).says("on 2 boards").says("state is left over");
        sandbox
            .judge(&["test", name, "--time-limit", "0.3", "--cases", name])
            .exits(1)
            .says(verdict);
    }
}

#[test]
fn a_slow_solution_gets_small_batches() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .judge(&["stress", sandbox.adopt("leetcode_1263_slow"), "--seconds", "0.5"])
        .exits(0);
    let boards: usize = ran.stdout.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(boards < 200, "at 10 ms a board, {boards} take far longer than asked");
}

#[test]
fn faults_on_the_largest_boards_and_the_longest_answers_are_found() {
    let sandbox = Sandbox::new();
    for flag in ["-DQ=32", "-DFULL"] {
        sandbox.shell(&format!(
            "cc -O2 {flag} '{}' -o capped",
            fixture("solutions/leetcode_1263_capped.c")
        ));
        sandbox
            .judge(&["stress", "leetcode_1263", "--command", "./capped", "--rounds", "50"])
            .exits(1)
            .says("WA ");
    }
}

#[test]
fn a_run_keeps_the_programs_that_it_started_with() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/hdu_1254.c");
    sandbox.write("wrong.c", "int main(void) { return 0; }");
    sandbox.write("room.in", "1 2 3 4 2 3 0 0 0");
    sandbox.shell(&format!("cp '{JUDGE}' tool && cc src/bin/hdu_1254.c -o mine"));
    // The generator runs when the solution is built, and rebuilds both it and the tool.
    let rebuild = format!(
        "cp wrong.c src/bin/hdu_1254.c; '{JUDGE}' test hdu_1254.c > /dev/null; cc wrong.c -o mine; \
         rm tool; cp '{JUDGE}' tool; cat room.in #"
    );
    for words in [&["hdu_1254.c"][..], &["hdu_1254", "--command", "./mine"]] {
        let arguments = [&["stress", "--gen", &rebuild, "--rounds", "1"], words].concat();
        run(&mut sandbox.command("./tool", &arguments), "").exits(0);
        sandbox.copy("src/bin/hdu_1254.c");
        sandbox.shell("cc src/bin/hdu_1254.c -o mine");
    }
    // Here the tool's file goes between its two tables.
    let remover = r#"mod hdu_1254;
        fn main() { let _ = std::fs::remove_file("tool"); hdu_1254::run(hdu_1254::min_pushes) }"#;
    sandbox.write("src/bin/hdu_1254_remover.rs", remover);
    run(
        &mut sandbox.command("./tool", &["compare", "hdu_1254", "aizu_1218", "--cases", "room.in"]),
        "",
    )
    .exits(0);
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
