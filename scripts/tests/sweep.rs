//! Tries every option of every command with its least, a middling, its greatest and a bad value.
//! The tool itself lists the commands and their options, so a new one fails here until `values` or
//! `usual_arguments` knows it.

use crate::programs::*;
use crate::support::random::Random;
use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const SEED: u64 = 1263;

/// A problem of one kind, with a right solution and an input that it has not stored.
struct Subject {
    problem: &'static str,
    solution: &'static str,
    /// A right solution for `compare`. That is slow on a class, whose calls it repeats many times.
    whole_program: &'static str,
    input: &'static str,
    /// The greatest size that the problem takes.
    greatest_size: usize,
}

/// Returns an option's values, with `|` between them: the least, a middling one, the greatest and a
/// bad one. Further arguments may follow a value. A switch has just one, which is empty.
fn values(option: &str, subject: &Subject, random: &mut Random) -> String {
    let Subject { problem, solution, greatest_size, .. } = subject;
    let middling = 2 + random.below(5);
    // A search that would never end gets a program that fails at once.
    let failing = "--command false";
    match option {
        "--debug" | "--json" | "--markdown" | "--watch" | "--fail-fast" | "--unchecked"
        | "--play" | "--keep" => String::new(),
        "--problem" => format!("{problem}|{problem}|{problem}|no/such"),
        "--cases" => format!("testcases/{problem}/sample.in|sample|testcases/{problem}|nowhere"),
        "--command" | "--with" => "true|cat|false|no_such_program".into(),
        "--checker" => "accepts.c|accepts.c|rejects.c|notes.txt".into(),
        "--gen" => "./sample.sh|./sample.sh|./sample.sh|no_such_program".into(),
        "--against" => format!("copy_{solution}|copy_{solution}|copy_{solution}|notes.txt"),
        "--time-limit" => format!("0.001|{middling}|86400|0"),
        "--memory-limit" => format!("0.001|{middling}00|1048576|much"),
        "--set" => format!("stack_mib=0.25|any_order={middling}|tolerance=1|colour=red"),
        "--seed" => format!("0|{middling}|{}|-1", u64::MAX),
        "--size" => format!("1|{}|{greatest_size}|0", middling.min(*greatest_size)),
        "--sizes" => format!("1|{middling}|{}|2,,3", i32::MAX),
        "--rounds" => format!("1|{middling}|{} {failing}|0", usize::MAX),
        "--seconds" => format!("0.001|0.0{middling}|10000000 {failing}|nan"),
        "--exhaustive" => format!("3|{middling}|25 {failing}|26"),
        "--save" | "--slowest" => "made|made/below|made/a/b/c|notes.txt".into(),
        "-o" | "--svg" => "/dev/null|written|written|notes.txt".into(),
        "--lang" => "c|rust|java|cobol".into(),
        "--board" => "1|1|1|0".into(),
        // Each is followed by a name for its case.
        "--answer" => format!("0 least|{middling} middling|{} greatest|", u64::MAX),
        "--port" => "0|0|65535|65536".into(),
        "--new" => "c|py|java|go".into(),
        _ => panic!("give {option} its values in the sweep"),
    }
}

/// Returns a command's positional arguments, and then the options that keep it quick. Each of those
/// comes with the options that take its place.
fn usual_arguments(command: &str, subject: &Subject) -> (String, &'static [[&'static str; 2]]) {
    let solution = subject.solution.to_string();
    match command {
        "test" | "run" | "bundle" => (solution, &[]),
        "compare" => (subject.whole_program.into(), &[["--cases sample", "--cases --sizes"]]),
        "stress" => (
            solution,
            &[["--rounds 3", "--rounds --seconds --exhaustive"], ["--save found", "--save"]],
        ),
        "show" => ("testcases/hdu_1254/sample.in".into(), &[]),
        "add" => (subject.problem.into(), &[]),
        "new" => ("started.py".into(), &[]),
        "listen" => (String::new(), &[["--port 0", "--port"]]),
        _ => panic!("give {command} its usual arguments in the sweep"),
    }
}

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let overview = sandbox.call("--help").exits(0).stdout;
    let lines = overview.lines().filter(|line| line.starts_with("  "));
    lines.flat_map(|line| line.split_whitespace().next()).map(String::from).collect()
}

/// Reads a command's table of options from its complaint about an unknown one.
fn options(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let complaint = sandbox.judge(&[command, "--unknown"]).exits(2).stderr;
    let (_, rest) = complaint.split_once("There are:").unwrap();
    let (list, _) = rest.split_once("Usage:").unwrap();
    list.split_whitespace().map(String::from).collect()
}

/// Runs the tool. One that would wait for ever is stopped once it says so, and counts as a success.
fn run_to_its_end(sandbox: &Sandbox, arguments: &[&str], input: &str) -> Ran {
    let mut command = sandbox.command(JUDGE, arguments);
    if arguments[0] != "listen" && !arguments.contains(&"--watch") {
        return run(&mut command, input);
    }

    let mut tool = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = String::new();
    for line in BufReader::new(tool.stderr.take().unwrap()).lines() {
        stderr += &(line.unwrap() + "\n");
        if stderr.contains("Ctrl-C stops") {
            tool.kill().unwrap();
            tool.wait().unwrap();
            return Ran { status: Some(0), stdout: String::new(), stderr };
        }
    }
    Ran { status: tool.wait().unwrap().code(), stdout: String::new(), stderr }
}

/// Runs a command with some options and their values, and checks how it ends.
fn try_options(
    sandbox: &Sandbox,
    subject: &Subject,
    command: &str,
    chosen: &[(&str, &str)],
) -> Option<i32> {
    let (positionals, quick_options) = usual_arguments(command, subject);
    let mut line = format!("{command} {positionals}");
    for [quick, rivals] in quick_options {
        if !chosen.iter().any(|(option, _)| rivals.split(' ').any(|rival| rival == *option)) {
            line += &format!(" {quick}");
        }
    }
    for (option, value) in chosen {
        line += &format!(" {option} {value}");
    }

    let ran = run_to_its_end(sandbox, &Vec::from_iter(line.split_whitespace()), subject.input);
    let output = ran.stdout + &ran.stderr;
    assert!(!output.contains("panicked"), "{line}\n{output}");
    assert!(matches!(ran.status, Some(0..=2)), "{line} ended with {:?}\n{output}", ran.status);
    let is_named = chosen.iter().any(|(option, _)| output.contains(option));
    assert!(ran.status != Some(2) || is_named, "{line} names no option:\n{output}");
    ran.status
}

fn sweep(sandbox: &Sandbox, subject: &Subject) {
    let Subject { problem, solution, .. } = subject;
    sandbox.write(&format!("copy_{solution}"), sandbox.read(solution));
    sandbox.write("accepts.c", c_main(""));
    sandbox.write("rejects.c", c_main("return 1;"));
    sandbox.write("notes.txt", "Mine.");
    sandbox.write_script("sample.sh", &format!("#!/bin/sh\ncat testcases/{problem}/sample.in"));
    let users_files = sandbox.shell(LIST_CHECKSUMS).stdout;

    let mut random = Random(SEED);
    for command in commands(sandbox) {
        let mut middling = Vec::new();
        for option in options(sandbox, &command) {
            let values = values(&option, subject, &mut random);
            let mut tried = Vec::new();
            for (at, value) in values.split('|').enumerate() {
                if !tried.contains(&value) {
                    let status = try_options(sandbox, subject, &command, &[(&option, value)]);
                    assert!(at < 3 || status == Some(2), "{command} takes {option} {value}");
                }
                tried.push(value);
            }
            middling.push((option, tried[tried.len().min(2) - 1].to_string()));
        }

        // Options also meet in pairs.
        while middling.len() > 1 {
            let [one, other] = [(); 2].map(|_| middling.swap_remove(random.below(middling.len())));
            try_options(sandbox, subject, &command, &[(&one.0, &one.1), (&other.0, &other.1)]);
        }
        let now = sandbox.shell(LIST_CHECKSUMS).stdout;
        for file in users_files.lines() {
            assert!(now.contains(file), "{command} changed {file}");
        }
    }
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn every_option_on_boards() {
    let sandbox = Sandbox::with_c_solver();
    sandbox.write("hdu_1254_mine.c", source("hdu_1254.c"));
    let subject = Subject {
        problem: "hdu_1254",
        solution: "hdu_1254_mine.c",
        whole_program: "hdu_1254_mine.c",
        input: "SBT\n...",
        greatest_size: 7,
    };
    sweep(&sandbox, &subject);
}

#[test]
fn every_option_on_a_generator() {
    let sandbox = Sandbox::with_c_solver();
    let echo = c_main("for (int c; (c = getchar()) != EOF;) putchar(c);");
    sandbox.case("testcases/echo/sample", "1\n", "1\n");
    sandbox.write("testcases/echo/gen.c", c_main("puts(argv[2]);"));
    sandbox.write("src/bin/echo_brute.c", &echo);
    sandbox.write("echo.c", &echo);
    let greatest_size = i32::MAX as usize;
    sweep(
        &sandbox,
        &Subject {
            problem: "echo",
            solution: "echo.c",
            whole_program: "echo.c",
            input: "2\n",
            greatest_size,
        },
    );
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn every_option_on_constraints() {
    let sandbox = Sandbox::with_c_solver();
    let constraints = "arguments: nums\n1 <= nums.length <= 9\n0 <= nums[i] <= 9\n";
    let class = "impl Solution { pub fn first(nums: Vec<i32>) -> i32 { nums[0] } }\n";
    sandbox.case("testcases/leetcode_1/sample", "[1]\n", "1\n");
    sandbox.write("testcases/leetcode_1/constraints.txt", constraints);
    sandbox.write("leetcode_1.rs", class);
    sandbox.write("leetcode_1_whole.c", c_main("getchar(); putchar(getchar());"));
    let greatest_size = i32::MAX as usize;
    let subject = Subject {
        problem: "leetcode_1",
        solution: "leetcode_1.rs",
        whole_program: "leetcode_1_whole.c",
        input: "[2]\n",
        greatest_size,
    };
    sweep(&sandbox, &subject);
}
