//! A search forks its Python programs from a warm interpreter. That must change no verdict.

use crate::support::*;

const PRINT_SIZE: &str = "import sys\nprint(sys.argv[2], sys.argv[1])";
const ECHO: &str = "print(input())";
/// A program can tell that it is a fork by the name of its working folder.
const IS_FORK: &str = "__import__('os').getcwd().endswith('work')";

/// Returns a line that adds a byte to a file for each run that is no fork.
fn count_fresh_runs() -> String {
    format!("if not {IS_FORK}: open(__file__ + '.fresh', 'a').write('.')")
}

/// Returns a folder whose problem `a` wants its input printed again.
fn folder() -> Sandbox {
    let folder = plain_folder();
    folder.write("testcases/a/gen.py", PRINT_SIZE);
    folder.write("a.py", ECHO);
    folder.write("a_brute.py", ECHO);
    folder
}

#[test]
fn every_python_program_of_a_search_is_forked_but_no_solution_of_a_test() {
    let folder = folder();
    folder.case("testcases/a/1", "1", "1");
    folder.case("testcases/a/2", "2", "2");
    folder.case("testcases/a/3", "3", "3");
    let programs = [
        ("a.py", ECHO),
        ("a_brute.py", ECHO),
        ("testcases/a/gen.py", PRINT_SIZE),
        ("testcases/a/checker.py", ""),
    ];
    for (path, text) in programs {
        folder
            .write(path, format!("{text}\nif {IS_FORK}: open(__file__ + '.forked', 'w').close()"));
    }

    folder.call("test a.py").exits(0);
    assert!(!folder.has("a.py.forked"));
    folder.call("stress a.py --rounds 20").exits(0);
    for (path, _) in programs {
        assert!(folder.has(&format!("{path}.forked")), "{path}");
    }
}

#[test]
fn what_goes_wrong_only_in_a_fork_blames_nobody() {
    for path in ["a.py", "a_brute.py"] {
        for fault in ["print(0)", "1 / 0", "exec('while True: pass')", "__import__('os').abort()"] {
            let folder = folder();
            folder.write(path, format!("{ECHO}\nif {IS_FORK}: {fault}"));
            folder.call("stress a.py --rounds 4").exits(0);
        }
    }
}

#[test]
fn a_fault_that_comes_late_is_found_under_the_real_limits() {
    let folder = folder();
    for (fault, verdict) in [
        ("print(0)", "WA "),
        ("exit(3)", "RE "),
        ("room = b'x' * (60 << 20)", "MLE "),
        ("exec('while True: pass')", "TLE "),
    ] {
        folder.write("a.py", format!("line = input()\nprint(line)\nif line[0] == '3': {fault}"));
        let line = "stress a.py --time-limit 0.5 --memory-limit 32 --save found";
        folder.call(line).exits(1).says(verdict);
    }
}

#[test]
fn a_run_near_the_memory_limit_is_judged_in_a_fresh_process() {
    let folder = folder();
    folder.write("a.py", format!("{}\nroom = b'x' * (22 << 20)\n{ECHO}", count_fresh_runs()));
    folder.call("stress a.py --rounds 5 --memory-limit 24").exits(0);
    assert_eq!(folder.read("a.py.fresh").len(), 5);
}

#[test]
fn a_fork_reads_and_writes_in_every_usual_way() {
    let folder = folder();
    folder.write("fractions.py", "OWN = True");
    for program in [
        "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
        "output = open(1, 'w')\noutput.write(open(0).read())",
        "import threading\nthreading.Timer(0.01, lambda: print(input())).start()",
        "import atexit, sys\natexit.register(print, input())\nsys.exit()",
        "import fractions\nprint(fractions.OWN and input())",
    ] {
        // A fault would only bring a fresh process, so those keep a count.
        folder.write("a.py.fresh", "");
        folder.write("a.py", format!("{}\n{program}", count_fresh_runs()));
        folder.call("stress a.py --rounds 30 --time-limit 10").exits(0);
        assert!(folder.read("a.py.fresh").len() < 25, "{program}");
    }
}
