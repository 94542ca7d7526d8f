//! `judge stress` must find planted faults within its default budget, and shrink them.

use crate::puzzle::{board::Board, format::Format, oracle};
use crate::support::*;

/// The boards that stress saves for a fault of `fixtures/faulty.c`.
#[track_caller]
fn find_planted(sandbox: &Sandbox, fault: &str, flags: &str) -> Vec<Board> {
    sandbox.write("hdu_1254_faulty.c", faulty(fault));
    // A fault that the samples catch is not saved.
    sandbox.shell("rm -rf testcases/*/*.in found");
    sandbox
        .call(&format!("stress hdu_1254_faulty.c --save found{flags}"))
        .exits(1)
        .says("saved found/stress_1.in");

    let boards = Format::Hdu.read(sandbox.read("found/stress_1.in").as_bytes()).unwrap();
    assert!(boards.iter().all(|board| board.walls.len() <= 25), "{boards:?}");
    assert_eq!(sandbox.read("found/stress_1.out"), oracle::output(&boards));
    sandbox.call(&format!("test hdu_1254_faulty.c --cases found{flags}")).exits(1);
    boards
}

#[test]
fn each_known_mistake_is_found_by_stress_and_by_the_case_of_its_name() {
    let sandbox = Sandbox::new();
    for (fault, case, boards_needed) in [
        ("SIDE_KEY (side == 2 ? 0 : side)", "up_and_down_are_different_states", 1),
        ("START_IS_REACHED 0", "player_starts_behind_the_box", 1),
        ("BOX_BLOCKS 0", "box_blocks_the_only_corridor", 1),
        ("SIDE_KEY 0", "box_returns_to_a_cell", 1),
        ("CLEARS 0", "same_room_twice", 2),
    ] {
        assert_eq!(find_planted(&sandbox, fault, "").len(), boards_needed, "{fault}");
        sandbox.copy(&format!("testcases/hdu_1254/{case}.in"));
        sandbox.call(&format!("test hdu_1254_faulty.c --cases {case}")).exits(1).says("WA ");
    }
}

#[test]
fn crashes_and_hangs_are_shrunk_while_the_verdict_stays() {
    let sandbox = Sandbox::new();
    for fault in ["abort()", "for (;;) {}"] {
        // Smaller rooms fail too, but with another verdict.
        let planted = format!(
            "BEFORE_A_ROOM if (rows > 3 && columns > 4) {{ {fault}; }} else if (rooms == 0 && rows < 4) puts(\"9\")"
        );
        let boards = find_planted(&sandbox, &planted, " --time-limit 0.2");
        assert_eq!(boards.iter().map(Board::size).collect::<Vec<_>>(), ["4×5"]);
        assert!(!boards[0].walls.contains(&true));
    }
}

#[test]
fn a_fault_that_only_tiny_inputs_show_is_found_with_every_seed() {
    let sandbox = Sandbox::new();
    let maximum = |start| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int x, best = {start}; while (scanf(\"%d\", &x) == 1) if (x > best) best = x; printf(\"%d\", best); }}"
        )
    };
    sandbox.write("from_zero.c", maximum(0));
    sandbox.write("sure.c", maximum(-99));
    let generator = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { srand(atoi(w[1])); for (n = atoi(w[2]); n-- >= 0;) printf(\"%d \", rand() % 19 - 9); }";
    sandbox.write("gen.c", generator);
    let stress = |seed: u8| {
        sandbox
            .call(&format!("stress from_zero.c --against sure.c --gen gen.c --seed {seed}"))
            .exits(1)
            .stdout
    };
    assert!((2..=10).all(|seed| stress(seed).contains("found `0`")));
    assert_eq!(stress(1), stress(1));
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
    for excess in ["exit(3)", "for (;;) puts(\"1\")", "rooms = 19", "for (;;) {}"] {
        sandbox.write(
            "hdu_1254_twenty.c",
            faulty(&format!("BEFORE_A_ROOM if (rooms >= 20) {excess}")),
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
