//! `judge stress` must find planted faults within its default budget, and shrink them.

use crate::programs::*;
use crate::puzzle::{board::Board, format::Format, oracle};
use crate::support::*;

/// Returns the boards that stress saves for a fault of `fixtures/faulty.c`.
#[track_caller]
fn find_planted(sandbox: &Sandbox, fault: &str, flags: &str) -> Vec<Board> {
    sandbox.write("hdu_1254_faulty.c", faulty(fault));
    // A fault that the samples catch is not saved.
    sandbox.shell("rm testcases/*/*.in");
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
    for (fault, case, boards_needed) in [
        ("SIDE_KEY (side == 2 ? 0 : side)", "up_and_down_are_different_states", 1),
        ("START_IS_REACHED 0", "player_starts_behind_the_box", 1),
        ("BOX_BLOCKS 0", "box_blocks_the_only_corridor", 1),
        ("SIDE_KEY 0", "box_returns_to_a_cell", 1),
        ("CLEARS 0", "same_room_twice", 2),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(find_planted(&sandbox, fault, "").len(), boards_needed, "{fault}");
        sandbox.copy_case("hdu_1254", case);
        sandbox.call(&format!("test hdu_1254_faulty.c --cases {case}")).exits(1).says("WA ");
    }
}

/// Plants `failure` in rooms of 4×5 and more. Smaller rooms fail too, but with another verdict.
#[track_caller]
fn assert_shrunk_with_the_same_verdict(failure: &str) {
    let planted = format!(
        "BEFORE_A_ROOM \
         if (rows > 3 && columns > 4) {{ {failure}; }} \
         else if (rooms == 0 && rows < 4) puts(\"9\")"
    );
    let boards = find_planted(&Sandbox::new(), &planted, " --time-limit 0.2");
    assert_eq!(boards.iter().map(Board::size).collect::<Vec<_>>(), ["4×5"]);
    assert!(!boards[0].walls.contains(&true));
}

#[test]
fn a_crash_is_shrunk_while_the_verdict_stays() {
    assert_shrunk_with_the_same_verdict("abort()");
}

#[test]
fn a_hang_is_shrunk_while_the_verdict_stays() {
    assert_shrunk_with_the_same_verdict("for (;;) {}");
}

#[test]
fn a_fault_that_only_tiny_inputs_show_is_found_with_every_seed() {
    let sandbox = Sandbox::new();
    let maximum = c_main(
        r#"int value, best = -99;
        while (scanf("%d", &value) == 1)
            if (value > best) best = value;
        printf("%d", best);"#,
    );
    let generator = c_main(
        r#"srand(atoi(argv[1]));
        for (int left = atoi(argv[2]); left >= 0; left--)
            printf("%d ", rand() % 19 - 9);"#,
    );
    sandbox.write("sure.c", &maximum);
    sandbox.write("from_zero.c", patched(&maximum, "-99", "0"));
    sandbox.write("gen.c", generator);

    let stress = "stress from_zero.c --against sure.c --gen gen.c --seed";
    for seed in 2..=10 {
        sandbox.call(&format!("{stress} {seed}")).exits(1).says("found `0`");
    }
    let first = sandbox.call(&format!("{stress} 1")).exits(1);
    sandbox.call(&format!("{stress} 1")).exits(1).says_only(&first.stdout);
}

/// Returns the last input that a short run with this seed sends.
fn last_input(seed: &str) -> String {
    let sandbox = Sandbox::new();
    let spy = format!("tee inputs | '{HDU}'");
    sandbox
        .judge(&["stress", "hdu_1254", "--command", &spy, "--seed", seed, "--rounds", "20"])
        .exits(0);
    sandbox.read("inputs")
}

#[test]
fn the_seed_decides_the_inputs() {
    assert_eq!(last_input("5"), last_input("5"));
    assert_ne!(last_input("5"), last_input("6"));
}

#[test]
fn a_failure_of_a_program_that_fails_the_samples_is_not_saved() {
    let sandbox = Sandbox::new();
    for problem in ["hdu_1254", "aizu_1218"] {
        sandbox
            .judge(&["stress", problem, "--command", "sh no_such_script"])
            .exits(1)
            .says("not saved, since the program also fails");
        assert!(!sandbox.has(&format!("testcases/{problem}/stress_1.in")));
    }
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn only_a_new_failure_is_saved() {
    let sandbox = Sandbox::new();
    for (spoiled_answer, message) in [
        (3, "saved testcases/hdu_1254/stress_1.in"),
        (3, "not saved again: it is testcases/hdu_1254/stress_1.in"),
        (5, "saved testcases/hdu_1254/stress_2.in"),
    ] {
        let wrong = format!("'{HDU}' | sed s/^{spoiled_answer}$/9/");
        sandbox.judge(&["stress", "hdu_1254", "--command", &wrong]).exits(1).says(message);
    }
    assert_eq!(sandbox.read("testcases/hdu_1254/stress_1.out"), "3\n");
    assert_eq!(sandbox.read("testcases/hdu_1254/stress_2.out"), "5\n");
}

#[test]
fn a_solution_gets_no_room_larger_than_its_judge_sends() {
    let sandbox = Sandbox::new();
    sandbox.write("hdu_1254_seven.c", faulty("BEFORE_A_ROOM if (rows > 7 || columns > 7) abort()"));
    sandbox.call("stress hdu_1254_seven.c --rounds 3000").exits(0);
}

#[test]
fn a_solution_is_not_blamed_for_more_rooms_than_its_judge_sends() {
    let sandbox = Sandbox::new();
    for excess in ["exit(3)", "for (;;) puts(\"1\")", "rooms = 19", "for (;;) {}"] {
        let fault = format!("BEFORE_A_ROOM if (rooms >= 20) {excess}");
        sandbox.write("hdu_1254_twenty.c", faulty(&fault));
        sandbox
            .call("stress hdu_1254_twenty.c --rounds 300 --time-limit 0.3")
            .exits(0)
            .says("300 boards");
    }
}

#[track_caller]
fn assert_caught_on_a_later_call(binary: &str, verdict: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/leetcode_1263_mine.rs", binary);
    sandbox
        .call("stress leetcode_1263_mine --time-limit 0.3 --save found")
        .exits(1)
        .says(verdict)
        .says("on 2 boards")
        .says("state is left over");
    sandbox.call("test leetcode_1263_mine --time-limit 0.3 --cases found").exits(1).says(verdict);
}

#[test]
#[ignore = "slow: runs to the time limit"]
fn a_method_that_hangs_only_on_a_later_call_is_caught() {
    let binary = push_box_binary(
        "use std::sync::atomic::{AtomicBool, Ordering};
        static WAS_CALLED: AtomicBool = AtomicBool::new(false);
        if WAS_CALLED.swap(true, Ordering::SeqCst) {
            loop {
                std::hint::spin_loop();
            }
        }",
    );
    assert_caught_on_a_later_call(&binary, "TLE ");
}

#[test]
fn a_method_that_is_wrong_only_on_a_later_call_is_caught() {
    assert_caught_on_a_later_call(&push_box_with_leftover_state(), "WA ");
}

#[test]
fn a_slow_solution_gets_small_batches() {
    let sandbox = Sandbox::new();
    let slow = push_box_binary("std::thread::sleep(std::time::Duration::from_millis(10));");
    sandbox.write("src/bin/leetcode_1263_slow.rs", slow);

    let ran = sandbox.call("stress leetcode_1263_slow --seconds 0.5").exits(0);
    let boards: usize = ran.stdout.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(boards < 200, "at 10 ms a board, {boards} take far longer than asked");
}

#[track_caller]
fn assert_found_within_fifty_boards(fault: &str) {
    let sandbox = Sandbox::new();
    let source = fixture("solutions/leetcode_1263_capped.c");
    sandbox.shell(&format!("cc -O2 -D{fault} '{source}' -o capped"));
    sandbox.call("stress leetcode_1263 --command ./capped --rounds 50").exits(1).says("WA ");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_fault_on_the_longest_answers_is_found() {
    assert_found_within_fifty_boards("MAX_PUSHES=32");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_fault_on_the_largest_boards_is_found() {
    assert_found_within_fifty_boards("WRONG_WHEN_FULL");
}

#[test]
fn a_run_keeps_the_programs_that_it_started_with() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.c", c_main(""));
    sandbox.write("room.in", "1 2 3 4 2 3 0 0 0");
    sandbox.shell(&format!("cp '{JUDGE}' tool"));
    // The generator runs when the solution is built, and rebuilds both it and the tool.
    let generator = format!(
        "cp wrong.c src/bin/hdu_1254.c; '{JUDGE}' test hdu_1254.c > /dev/null; \
         cc wrong.c -o mine; \
         rm tool; cp '{JUDGE}' tool; \
         cat room.in #"
    );

    for solution in [&["hdu_1254.c"][..], &["hdu_1254", "--command", "./mine"]] {
        sandbox.copy("src/bin/hdu_1254.c");
        sandbox.shell("cc src/bin/hdu_1254.c -o mine");
        let arguments = [&["stress", "--gen", &generator, "--rounds", "1"], solution].concat();
        run(&mut sandbox.command("./tool", &arguments), "").exits(0);
    }
}

#[test]
fn a_run_goes_on_when_the_tools_own_file_is_removed() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("room.in", "1 2 3 4 2 3 0 0 0");
    sandbox.shell(&format!("cp '{JUDGE}' tool"));
    // The file goes during the first of two tables.
    let remove_tool = format!("BEFORE_A_ROOM remove({:?})", sandbox.0.join("tool"));
    sandbox.write("src/bin/hdu_1254.c", faulty(&remove_tool));
    sandbox.write("src/bin/aizu_1218.c", c_printing("1"));

    let arguments = ["compare", "hdu_1254", "aizu_1218", "--cases", "room.in"];
    run(&mut sandbox.command("./tool", &arguments), "").exits(0);
    assert!(!sandbox.has("tool"));
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn an_outside_program_gets_only_what_its_site_could_send() {
    for (format, program) in Format::ALL.into_iter().zip([LEETCODE, HDU, AIZU]) {
        let sandbox = Sandbox::new();
        let spy = format!("tee -a inputs | '{program}'; echo = >> inputs");
        for [budget, amount] in [["--rounds", "250"], ["--exhaustive", "4"]] {
            sandbox
                .judge(&["stress", format.problem(), "--command", &spy, budget, amount])
                .exits(0);
        }

        for input in sandbox.read("inputs").split_terminator("=\n") {
            assert!(format.site_could_send(&format.read(input.as_bytes()).unwrap()), "{input}");
        }
    }
}

#[test]
fn a_reference_that_keeps_state_between_calls_blames_nobody() {
    let sandbox = Sandbox::new();
    sandbox.write("gen.c", c_main("puts(argv[1]);"));
    sandbox.write("mine.py", "class Solution:\n    def calls(self, n):\n        return 1\n");
    sandbox.write(
        "sure.py",
        "seen = []\n\
         class Solution:\n    \
             def calls(self, n):\n        \
                 seen.append(n)\n        \
                 return len(seen)\n",
    );
    sandbox
        .call("stress mine.py --gen gen.c --against sure.py --rounds 6")
        .exits(0)
        .says("6 inputs");
}

#[test]
fn boards_of_each_side_that_a_judge_sends_can_be_asked_for() {
    for format in Format::ALL {
        for side in 2..=*format.site_sides().end() {
            for board in crate::puzzle::generate::mixed(1, side..=side).take(20) {
                assert_eq!(board.size(), format!("{side}×{side}"));
            }
        }
    }
}

#[test]
fn a_stored_case_that_fails_is_a_failure_whatever_the_search_finds() {
    let folder = plain_folder();
    folder.write("a.c", c_printing("1"));
    folder.write("a_brute.c", c_printing("1"));
    folder.case("testcases/a/hard", "0", "2");
    let stress = "stress a.c --gen echo --rounds 2";
    let ran = folder.call(stress).exits(1).says("WA a.c, on the stored case hard");
    ran.never_says("AC ")
        .says("No other failure came in 2 inputs")
        .says("test a.c --cases testcases/a/hard.in");
    assert_eq!(file_names(&folder.0.join("testcases/a")), ["hard.in", "hard.out"]);

    // Nothing is known of a case with no answer, or with one of several.
    folder.call(&format!("{stress} --set several_answers=true")).exits(0).notes("1 stored case");
    folder.shell("rm testcases/a/hard.out");
    folder.call(stress).exits(0).notes("1 stored case could not be judged");
}
