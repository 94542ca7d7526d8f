//! `judge compare`: what it checks and what it prints. No test depends on who is faster.

use crate::json::Json;
use crate::programs::*;
use crate::support::*;

const ON_THE_SAMPLE: &str = "compare hdu_1254 --cases testcases/hdu_1254/sample.in";

#[test]
#[ignore = "slow: takes many large inputs"]
fn every_binary_of_a_problem_gets_every_family() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("src/bin/hdu_1254_plain.c", faulty("CLEARS 1"));

    let ran = sandbox.call("compare hdu_1254 --json").exits(0);
    assert_eq!(ran.results("workload"), ["open", "walls", "maze", "far", "unsolvable"].repeat(2));
    assert_eq!(ran.results("verdict"), ["AC"; 10]);
    assert_eq!(ran.results("includes_start_up"), vec![Json::Bool(false); 10]);
    assert_eq!(
        ran.results("program").iter().filter(|&name| *name == "hdu_1254_plain.c").count(),
        5
    );
    assert!(ran.results("ratio").iter().filter(|&ratio| *ratio == 1.0).count() >= 5);
}

#[test]
fn a_batched_programs_start_up_is_measured() {
    let ran = Sandbox::with_c_solver().call(&format!("{ON_THE_SAMPLE} --json")).exits(0);
    let micros = ran.results("start_up_us")[0].number();
    assert!(micros > 0.0, "{}", ran.stdout);
}

#[test]
fn a_program_that_takes_one_grid_is_marked_and_its_name_stays_text() {
    let one_grid = format!("head -n 1 | '{LEETCODE}' # <b>");
    let ran = Sandbox::new()
        .judge(&[
            "compare",
            "--cases",
            "testcases/leetcode_1263",
            "--with",
            &one_grid,
            "--markdown",
        ])
        .exits(0)
        .says("| head -n 1 \\| ")
        .says("\\<b\\> |")
        .says("† Includes start-up");
    let marked_rows = ran.stdout.lines().filter(|line| line.starts_with('|') && line.contains('†'));
    assert_eq!(marked_rows.count(), 1);
}

#[test]
fn disagreement_fails_and_shows_the_board() {
    Sandbox::with_c_solver()
        .judge(&[
            "compare",
            "hdu_1254",
            "--cases",
            "testcases/hdu_1254/sample.in",
            "--with",
            "echo 5",
        ])
        .exits(1)
        .says("FAILED")
        .says(" WA ")
        .says("1.0×")
        .notes(". T . . .");
}

#[test]
fn a_spoiled_answer_file_is_told_from_a_wrong_program() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("testcases/hdu_1254/sample.out", "5");
    sandbox.call(ON_THE_SAMPLE).exits(1).notes("The oracle gives 4");
    sandbox.write("testcases/hdu_1254/sample.out", "4 4");
    sandbox.call(ON_THE_SAMPLE).exits(2).notes("1 board but 2 answers");
}

#[test]
fn a_command_needs_one_problem() {
    Sandbox::new().call("compare --with cat").exits(2).notes("exactly one problem");
}

#[test]
fn named_solutions_are_compared_alone() {
    let sandbox = Sandbox::new();
    sandbox.copy("src/bin/leetcode_1263_astar.rs");
    let own = fixture("solutions/leetcode_1263_as_it_lies.rs");
    let ran = sandbox
        .judge(&["compare", "leetcode_1263", &own, "--cases", "sample_1", "--json"])
        .exits(0);

    let mut programs = ran.results("program");
    programs.sort_by(|a, b| a.text().cmp(b.text()));
    assert_eq!(programs, ["leetcode_1263", "leetcode_1263_as_it_lies.rs"]);
    assert_eq!(ran.results("includes_start_up"), vec![Json::Bool(false); 2]);
    assert!(
        ran.results("copies").iter().all(|copies| copies.number() > 1.0),
        "one board must repeat"
    );
}

#[test]
fn state_that_outlives_a_call_shows_when_a_board_is_repeated() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/leetcode_1263_mine.rs", push_box_with_leftover_state());
    sandbox.call("compare leetcode_1263_mine --cases sample_1").exits(1).says(" WA ");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_slow_program_cuts_only_its_own_share_of_boards() {
    let sandbox = Sandbox::new();
    let slow = format!("sleep 0.11; head -n 1 | '{LEETCODE}'");
    let ran = sandbox.judge(&["compare", "leetcode_1263", "--with", &slow, "--json"]).exits(0);
    assert_eq!(ran.results("boards"), [[400.0; 5], [3.0; 5]].concat());
    assert_eq!(ran.results("ratio")[5..], vec![Json::Null; 5]);
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_slow_program_cuts_only_its_own_share_of_generated_inputs() {
    let sandbox = Sandbox::new();
    let class = "impl Solution {
        pub fn one(_: i64) -> i32 {
            1
        }
    }";
    sandbox.write("src/bin/leetcode_1.rs", class);
    sandbox.write("testcases/leetcode_1/gen.c", c_main("puts(argv[1]);"));

    let slow = "sleep 0.11; echo 1";
    let ran = sandbox.judge(&["compare", "leetcode_1", "--with", slow, "--json"]).exits(0);
    assert_eq!(ran.results("boards"), [10.0, 3.0]);
    assert_eq!(ran.results("ratio")[1], Json::Null);
}

/// Makes a problem whose input and answer are SIZE, and whose site sends sizes up to 20.
fn with_echo_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/echo.c", c_main(r#"int n; scanf("%d", &n); printf("%d\n", n);"#));
    sandbox.write("testcases/echo/gen.c", c_main("puts(argv[2]);"));
    sandbox.write("testcases/echo/limits.txt", "largest_size = 20");
    sandbox
}

#[test]
fn a_failure_ends_a_programs_sizes_and_is_blamed_only_within_the_sites() {
    let sandbox = with_echo_problem();
    let up_to_20 = "read n; echo $n >> tried; test $n -le 20 && echo $n";
    let ran = sandbox
        .judge(&["compare", "echo", "--with", up_to_20, "--sizes", "40,20,30,20", "--json"])
        .exits(0);
    assert_eq!(ran.results("size"), [20.0, 30.0, 40.0].repeat(2));
    assert_eq!(ran.results("verdict")[..4], ["AC"; 4]);
    assert_eq!(ran.results("verdict")[4..], [Json::Null, Json::Null]);
    assert_eq!(ran.results("exponent")[3..], vec![Json::Null; 3]);
    assert!(sandbox.read("tried").contains("30"));
    assert!(!sandbox.read("tried").contains("40"));
    ran.notes("stops at 30");

    sandbox
        .judge(&["compare", "echo", "--with", "echo 10", "--sizes", "10,20"])
        .exits(1)
        .says(" WA ")
        .says("unknown");
}

#[test]
fn sizes_that_cannot_be_had_are_refused() {
    let sandbox = with_echo_problem();
    sandbox.call("compare --sizes 5,10").exits(2).notes("hdu_1254 takes 2 to 8, not 10");
    sandbox.call("compare leetcode_1263 --sizes 1").exits(2).notes("takes 2 to 62, not 1");
    sandbox.call("compare leetcode_1263 --sizes 5,x").exits(2).notes(r#"not "x""#);
    sandbox.call("compare hdu_1254 --cases sample --sizes 5").exits(2).notes("not both");
    sandbox.shell("rm testcases/echo/gen.c");
    sandbox.call("compare echo --sizes 5").exits(2).notes("nothing makes them for echo");
}

#[test]
fn a_chart_replaces_only_a_chart_and_keeps_names_as_text() {
    let sandbox = with_echo_problem();
    sandbox.write("notes.svg", "notes");
    sandbox.call("compare echo --svg notes.svg").exits(2).notes("did not write it").says_only("");
    assert_eq!(sandbox.read("notes.svg"), "notes");
    sandbox.call("compare echo --svg no/chart.svg").exits(2).notes("folder").says_only("");
    sandbox.call("compare --svg chart.svg").exits(2).notes("one table");

    let bars = ["compare", "echo", "--with", "cat # <&>", "--svg", "chart.svg"];
    sandbox.judge(&bars).exits(0);
    assert!(sandbox.read("chart.svg").contains(">cat # &lt;&amp;&gt;<"));
    assert!(!sandbox.read("chart.svg").contains("<polyline"));
    sandbox.judge(&[&bars[..], &["--sizes", "2,20"]].concat()).exits(0);
    assert_eq!(sandbox.read("chart.svg").matches("<polyline").count(), 2);
}

#[test]
fn the_slowest_board_is_drawn_and_saved_once_over_nothing() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("slow/slowest_hdu_1254_c_1.out", "mine");
    let compare = format!("{ON_THE_SAMPLE} --slowest slow");
    sandbox.call(&compare).exits(0).says("a slow board of sample").says(". T . . .");
    assert_eq!(sandbox.read("slow/slowest_hdu_1254_c_1.out"), "mine");
    assert_eq!(sandbox.read("slow/slowest_hdu_1254_c_2.out"), "4\n");
    sandbox
        .call(&format!("{compare} --json"))
        .exits(0)
        .notes("not saved again")
        .never_says("saved");
}

#[test]
fn the_input_that_takes_far_more_work_is_the_slowest() {
    let sandbox = Sandbox::new();
    let counts = r#"int n; scanf("%d", &n); for (volatile int i = 0; i < n; i++) {} puts("ok");"#;
    sandbox.write("src/bin/count.c", c_main(counts));
    for (name, input) in [("a", "1"), ("b", "20000000"), ("c", "2")] {
        sandbox.case(&format!("testcases/count/{name}"), input, "ok");
    }
    sandbox.call("compare count --slowest slow").exits(0).says("of 3 inputs");
    assert_eq!(sandbox.read("slow/slowest_count_c_1.in"), "20000000");
}

#[test]
fn the_slowest_input_of_a_class_is_not_just_its_first_call() {
    let sandbox = Sandbox::new();
    let slow_to_start = "impl Solution {
        pub fn wait(milliseconds: u64) -> i32 {
            static FIRST: std::sync::Once = std::sync::Once::new();
            let mut extra = 0;
            FIRST.call_once(|| extra = 150);
            std::thread::sleep(std::time::Duration::from_millis(milliseconds + extra));
            0
        }
    }";
    sandbox.write("src/bin/leetcode_1.rs", slow_to_start);
    for (name, input) in [("a", "0"), ("b", "75"), ("c", "1"), ("d", "2")] {
        sandbox.case(&format!("testcases/leetcode_1/{name}"), input, "0");
    }
    sandbox
        .call("compare leetcode_1 --slowest slow")
        .exits(0)
        .says("of 4 inputs")
        .says(", median ");
    assert_eq!(sandbox.read("slow/slowest_leetcode_1_1.in"), "75");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_slow_board_is_found_among_those_that_share_an_input() {
    let sandbox = Sandbox::new();
    let slow_on_three_rows = r#"int rooms, rows, columns, cell;
        scanf("%d", &rooms);
        while (rooms--) {
            scanf("%d %d", &rows, &columns);
            for (int i = 0; i < rows * columns; i++) scanf("%d", &cell);
            for (volatile int i = 0; rows == 3 && i < 2000000; i++) {}
            puts("1");
        }"#;
    sandbox.write("src/bin/hdu_1254.c", c_main(slow_on_three_rows));
    let quick = "2 3\n4 2 3\n0 0 0\n";
    let slow = "3 2\n4 0\n2 0\n3 0\n";
    sandbox.case("rooms", format!("3\n{quick}{slow}{quick}"), "1 1 1");

    sandbox.call("compare hdu_1254 --cases rooms.in --slowest slow").exits(0).says("by halving");
    assert_eq!(sandbox.read("slow/slowest_hdu_1254_c_1.in"), format!("1\n{slow}"));
    assert_eq!(sandbox.read("slow/slowest_hdu_1254_c_1.out"), "1\n");
}
