//! Interactive problems, in which a solution talks to an interactor, or under `run` to a person.

use crate::programs::*;
use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

/// This interactor answers up to ten guesses at the case's number, and reports how many it took.
const GUESSING_GAME: &str = r#"int secret, guess;
    if (fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 3;
    for (int turn = 1; turn <= 10; turn++) {
        if (scanf("%d", &guess) != 1) return 2;
        puts(guess == secret ? "=" : secret < guess ? "<" : ">");
        fflush(stdout);
        if (guess == secret) return fprintf(fopen(argv[2], "w"), "%d\n", turn) < 0;
    }
    fputs("out of guesses", stderr);
    return 1;"#;

/// Returns a player of that game. `guess` is an expression of `low` and `high`.
fn player(guess: &str) -> String {
    c_main(&format!(
        r#"int low = 1, high = 1000;
        for (char reply = 0; reply != '=';) {{
            int guess = {guess};
            printf("%d\n", guess);
            fflush(stdout);
            if (scanf(" %c", &reply) != 1) return 3;
            if (reply == '<') high = guess - 1; else low = guess + 1;
        }}"#
    ))
}

/// Starts the problem `guess`. Its solution bisects, and `slow.c` counts upwards.
fn guessing_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/guess/interactor.c", c_main(GUESSING_GAME));
    sandbox.write("testcases/guess/near.in", "3\n");
    sandbox.write("testcases/guess/far.in", "750\n");
    sandbox.write("src/bin/guess.c", player("(low + high) / 2"));
    sandbox.write("slow.c", player("low + 0 * high"));
    sandbox
}

/// Starts the problem `talk`, whose interactor runs its case as a shell script.
fn scripted_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    let body = r#"execlp("sh", "sh", argv[1], argv[2], argv[3], NULL);"#;
    sandbox.write("testcases/talk/interactor.c", format!("#include <unistd.h>\n{}", c_main(body)));
    sandbox
}

/// Judges a dialogue between two shell commands.
fn talk(sandbox: &Sandbox, solution: &str, interactor: &str) -> Ran {
    sandbox.write("testcases/talk/1.in", interactor);
    sandbox.judge(&["test", "talk", "--command", solution, "--time-limit", "0.5"])
}

#[test]
fn an_interactor_judges_cases_that_have_no_answer() {
    let sandbox = guessing_game();
    sandbox.call("test guess").exits(0).says("2 passed").says("with the interactor");
    sandbox
        .call("test slow.c --problem guess")
        .exits(1)
        .says("1 passed, 1 failed")
        .says("wrong answer: out of guesses")
        .says("  solution: 10\n        interactor: >\n")
        .never_says("The output is empty");
}

#[test]
fn bundle_checks_a_solution_against_the_interactor() {
    let sandbox = guessing_game();
    sandbox.call("bundle guess").exits(0).says("int main").notes("passed 2 cases");
    sandbox.call("bundle slow.c --problem guess").exits(1).notes("solution: 10");
}

#[test]
fn stress_needs_no_reference_and_saves_an_input_that_the_interactor_refuses() {
    let sandbox = guessing_game();
    sandbox.write("testcases/guess/gen.c", c_main("puts(argv[2]);"));
    sandbox.call("stress guess --rounds 6").exits(0).notes("with the interactor");

    let ran = sandbox.call("stress slow.c --problem guess --rounds 6");
    ran.exits(1).says("out of guesses").says("solution: 10");
    let secret: u32 = sandbox.read("testcases/guess/stress_1.in").trim().parse().unwrap();
    assert!(secret > 10);
    assert!(!sandbox.has("testcases/guess/stress_1.out"));
    sandbox.call("test slow.c --problem guess --cases stress_1").exits(1).says("WA ");
}

#[test]
fn a_checker_judges_the_interactors_report() {
    let sandbox = guessing_game();
    let checker = r#"int turns;
        if (fscanf(fopen(argv[2], "r"), "%d", &turns) != 1) return 3;
        fprintf(stderr, "took %d turns", turns);
        return turns > 2;"#;
    sandbox.write("testcases/guess/checker.c", c_main(checker));
    sandbox.call("test guess --cases far").exits(0);
    sandbox.call("test guess --cases near").exits(1).says("took 8 turns").says("solution: 500");
}

#[test]
fn an_interactor_gets_an_answer_file_only_if_the_case_has_one() {
    let sandbox = scripted_problem();
    talk(&sandbox, "true", "test $# = 1").exits(0);
    sandbox.write("testcases/talk/1.out", "42");
    talk(&sandbox, "true", r#"grep -q 42 "$2""#).exits(0);
}

#[test]
fn the_side_that_fails_first_is_blamed() {
    let sandbox = scripted_problem();
    talk(&sandbox, "exit 3", "read y").exits(1).says("RE ").says("exit status: 3");
    talk(&sandbox, "read x", "kill -9 $$").exits(2).says("NJ ").says("the interactor");
    talk(&sandbox, "echo 1; read x; exit 9", "read y; echo -1; sleep 0.2; exit 1")
        .exits(1)
        .says("WA ")
        .says("interactor: -1");
    talk(&sandbox, "read x; exit 9", "echo 1").exits(1).says("RE ");
    talk(&sandbox, "yes", "cat >/dev/null").exits(1).says("OLE ").says("the end of the dialogue");
}

#[test]
fn an_interactor_may_close_its_output_and_go_on_reading() {
    let sandbox = scripted_problem();
    talk(&sandbox, "cat >/dev/null; echo 7", "echo 1; exec >&-; read y").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn only_the_solutions_own_time_counts() {
    let sandbox = scripted_problem();
    talk(&sandbox, "read x; echo $x", "sleep 0.8; echo 1; read y").exits(0);
    talk(&sandbox, "sleep 9", "read y").exits(1).says("TLE ").says("asleep");
}

#[test]
#[cfg(target_os = "linux")]
fn two_sides_that_wait_for_each_other_get_a_hint_to_flush() {
    let sandbox = scripted_problem();
    for both in ["read x", "yes"] {
        talk(&sandbox, both, both).exits(1).says("wait for each other").says("flush");
    }
}

#[test]
fn an_exception_blames_the_solution_only_for_an_early_end() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/talk/interactor.py", "int(input())\n");
    talk(&sandbox, "echo 1", "").exits(0);
    talk(&sandbox, "true", "").exits(1).says("WA ").says("ended while the interactor waited");
    talk(&sandbox, "echo x", "").exits(2).says("NJ ").says("ValueError").says("solution: x");
}

#[test]
fn an_interactor_that_cannot_be_built_gives_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("testcases/talk/interactor.go", "");
    talk(&sandbox, "true", "").exits(2).says("NJ ").says("interactor.go: it must be");
    sandbox.write("testcases/talk/interactor.c", "not C");
    talk(&sandbox, "true", "").exits(2).says("NJ ").says("interactor.c does not build");
}

#[test]
fn a_class_cannot_be_interactive() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/leetcode_9/1", "1", "1");
    sandbox.write("testcases/leetcode_9/interactor.py", "");
    sandbox.write("a.py", "class Solution:\n    def f(self, a):\n        return a\n");
    sandbox.call("test a.py --problem leetcode_9").exits(2).says("only a whole program");
}

#[test]
fn run_lets_a_person_play_the_interactor_and_take_their_time() {
    let sandbox = guessing_game();
    sandbox.write("testcases/guess/limits.txt", "time_seconds = 0.3");
    let helper_class = "struct Range { int low; void clear() { low = 0; } };\n";
    sandbox.write("loose.cpp", helper_class.to_string() + &player("(low + high) / 2"));

    for solution in ["guess", "loose.cpp"] {
        let mut command = sandbox.command(JUDGE, &["run", solution]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut tool = command.spawn().unwrap();
        let mut keyboard = tool.stdin.take().unwrap();
        let screen = BufReader::new(tool.stdout.take().unwrap());
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || screen.lines().try_for_each(|line| sender.send(line.unwrap())));

        for (guess, reply) in [("500", "<"), ("250", "=")] {
            assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), guess);
            std::thread::sleep(Duration::from_millis(250));
            writeln!(keyboard, "{reply}").unwrap();
        }
        assert!(tool.wait().unwrap().success());
    }
}

#[test]
fn run_converts_a_piped_file_and_reports_an_input_that_cannot_be_read() {
    let sandbox = guessing_game();
    let replies = "\u{feff}<\n=\n";
    for saved in
        [replies.into(), utf16(replies, u16::to_le_bytes), utf16("<\n=\n", u16::to_be_bytes)]
    {
        run(&mut sandbox.command(JUDGE, &["run", "guess"]), saved).exits(0).says_only("500\n250\n");
    }
    sandbox.shell(&format!("'{JUDGE}' run guess < .; test $? = 2")).notes("cannot read the input");
}

#[test]
fn run_gives_a_file_as_a_file_and_a_pipe_as_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("size.c", c_main("fseek(stdin, 0, SEEK_END);\nprintf(\"%ld\", ftell(stdin));"));
    sandbox.write("input", "123");
    sandbox.shell(&format!("'{JUDGE}' run size.c < input")).says_only("3");
    sandbox.shell(&format!("cat input | '{JUDGE}' run size.c")).says_only("-1");
}

#[test]
fn run_stops_a_flood() {
    let sandbox = Sandbox::new();
    let flood = "static char block[1 << 16];\nfor (;;) fwrite(block, 1, sizeof block, stdout);";
    sandbox.write("flood.c", c_main(flood));
    sandbox
        .shell(&format!("'{JUDGE}' run flood.c > /dev/null; test $? = 1"))
        .notes("OLE: printed over 256 MiB");
}
