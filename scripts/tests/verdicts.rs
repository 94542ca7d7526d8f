//! Each verdict, earned by a real misbehaving program.

use crate::support::*;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::sync::Once;

const ON_THE_SAMPLE: [&str; 5] =
    ["test", "hdu_1254", "--cases", "testcases/hdu_1254/sample.in", "--command"];
/// Starts a child and a grandchild that leaves the process group, and lists all three in `pids`.
const FAMILY: &str =
    "sleep 600 & echo $! > p; (setsid sleep 600 & echo $! >> p); echo $$ >> p; mv p pids";

const SHORT_LIMIT: [&str; 2] = ["--time-limit", "0.2"];

/// Makes a workspace that holds the program `./misbehave`, which is compiled once for all tests.
fn misbehaving_sandbox() -> Sandbox {
    static COMPILED: Once = Once::new();
    let sandbox = Sandbox::new();
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misbehave");
    COMPILED.call_once(|| {
        let mut rustc = sandbox.command("rustc", &["-O", "-g", "--edition=2024", "-o"]);
        run(rustc.arg(&program).arg(fixture("misbehave.rs")), "").exits(0);
    });
    std::os::unix::fs::symlink(program, sandbox.0.join("misbehave")).unwrap();
    sandbox
}

/// Judges a command on HDU's sample, whose answer is 4.
fn judge_command(sandbox: &Sandbox, command: &str, flags: &[&str]) -> Ran {
    let mut judge = sandbox.command(JUDGE, &ON_THE_SAMPLE);
    run(judge.arg(command).args(flags).env("RUST_BACKTRACE", "full"), "")
}

/// Checks the verdict and the exit status that a command earns, and returns the report in JSON.
#[track_caller]
fn assert_verdict(sandbox: &Sandbox, command: &str, flags: &[&str], verdict: &str) -> Ran {
    let json = judge_command(sandbox, command, &[flags, &["--json"]].concat());
    assert_eq!(json.results("verdict"), [verdict], "{command}: {}{}", json.stdout, json.stderr);
    json.exits(if verdict == "AC" { 0 } else { 1 })
}

fn figure(json: &Ran, name: &str) -> f64 {
    json.results(name)[0].number()
}

/// Counts the processes of `FAMILY` that still exist.
fn survivors(sandbox: &Sandbox) -> usize {
    let pids = sandbox.read("pids");
    assert_eq!(pids.lines().count(), 3);
    pids.lines().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

fn scratch_folders(sandbox: &Sandbox) -> usize {
    let names = file_names(&sandbox.0.join("target/solutions"));
    names.iter().filter(|name| name.starts_with(".pushbox-")).count()
}

#[test]
fn text_and_json_report_each_verdict_alike() {
    let sandbox = misbehaving_sandbox();
    for (command, flags, verdict) in [
        ("echo 4", &[][..], "AC"),
        ("echo 5", &[], "WA"),
        ("echo 4; exit 3", &[], "RE"),
        ("yes 4", &[], "OLE"),
        ("./misbehave sleep", &SHORT_LIMIT, "TLE"),
        ("./misbehave allocate 32", &[], "MLE"),
    ] {
        let json = assert_verdict(&sandbox, command, flags, verdict);
        let text = judge_command(&sandbox, command, flags).exits(json.status.unwrap());
        assert_eq!(text.stdout.split(' ').next(), Some(verdict), "{}", text.stdout);

        let passed = json.json()["passed"].number();
        let failed = json.json()["failed"].number();
        text.says(&format!("{passed} passed, {failed} failed\n"));
    }
}

#[test]
fn spaces_a_flood_on_stderr_and_pipes_closed_early_are_accepted() {
    let sandbox = Sandbox::new();
    for command in [
        r"printf '4 \r\n\n'",
        "echo 4; head -c 50000000 /dev/zero >&2",
        "echo 4; exec >&- 2>&-; sleep 0.05",
    ] {
        assert_verdict(&sandbox, command, &[], "AC");
    }
}

#[test]
fn an_output_that_is_nearly_right_is_wrong() {
    let sandbox = Sandbox::new();
    for command in [
        "echo 04",
        "echo 4 4",
        "true",
        r"printf '4\240'",
        r"printf '4\302\240'",
        r"printf '\357\273\2774'",
    ] {
        assert_verdict(&sandbox, command, &[], "WA");
    }
}

#[test]
fn death_by_a_signal_is_a_runtime_error() {
    let sandbox = misbehaving_sandbox();
    assert_verdict(&sandbox, "./misbehave abort", &[], "RE");
    assert_verdict(&sandbox, "echo 4; kill -9 0", &[], "RE");
}

#[test]
fn a_panic_is_shown_and_takes_no_memory_for_a_backtrace() {
    let sandbox = misbehaving_sandbox();
    let ran = assert_verdict(&sandbox, "./misbehave panic", &["--memory-limit", "6"], "RE");
    assert!(ran.results("stderr")[0].text().contains("the words of the panic"), "{}", ran.stdout);
}

#[test]
fn processor_time_counts_in_every_process() {
    let sandbox = misbehaving_sandbox();
    for command in [
        "./misbehave spin",
        "./misbehave spin 210",
        "./misbehave spin 110; ./misbehave spin 110 >&2",
        "yes >&2",
    ] {
        assert_verdict(&sandbox, command, &SHORT_LIMIT, "TLE");
    }

    let within = assert_verdict(&sandbox, "./misbehave spin 100", &[], "AC");
    assert!(figure(&within, "cpu_ms") >= 100.0);
}

#[test]
fn sleep_counts_as_time() {
    let sandbox = misbehaving_sandbox();
    for command in ["./misbehave sleep 1500", "./misbehave chatter 150", "kill -STOP $$"] {
        assert_verdict(&sandbox, command, &SHORT_LIMIT, "TLE").fails_for("asleep");
    }
}

#[test]
fn without_proc_processor_time_is_not_counted_again_as_sleep() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "");
    for (statement, status, text) in [
        ("do clock_gettime(CLOCK_MONOTONIC, &now); while (elapsed < 1.4);", 0, "AC "),
        ("sleep(60);", 1, "asleep"),
    ] {
        let program = format!(
            "#include <time.h>
            #include <unistd.h>
            #define elapsed (now.tv_sec - start.tv_sec + (now.tv_nsec - start.tv_nsec) / 1e9)
            struct timespec start, now;
            int main(void) {{ clock_gettime(CLOCK_MONOTONIC, &start); {statement} }}"
        );
        sandbox.write("a.c", program);
        sandbox.call_with("PUSHBOX_NO_PROC", "1", "test a.c --cases c").exits(status).says(text);
    }
}

#[test]
#[ignore = "slow: runs to the time limit"]
fn a_run_that_a_busy_machine_starves_is_not_judged() {
    let sandbox = misbehaving_sandbox();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, processors) = status.split_once("Cpus_allowed_list:\t").unwrap();
    let processor = processors.split(['-', ',', '\n']).next().unwrap();

    // Both share one processor, of which the rival's priority takes nearly all.
    let mut rival = sandbox.command("taskset", &["-c", processor, "./misbehave", "spin", "60000"]);
    let mut rival = rival.spawn().unwrap();
    let command = format!("taskset -c {processor} nice -n 19 ./misbehave spin");
    let ran = judge_command(&sandbox, &command, &["--time-limit", "0.2", "--json"]);
    rival.kill().unwrap();
    rival.wait().unwrap();

    assert_eq!(ran.exits(2).fails_for("the machine is too busy").results("verdict"), ["NJ"]);
}

#[test]
fn a_workspace_binary_gets_its_whole_time_limit_on_every_case() {
    let sandbox = Sandbox::new();
    let sleeper = "fn main() {
        proconio::input!(milliseconds: u64);
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
    }";
    sandbox.write("src/bin/naps.rs", sleeper);
    for (case, milliseconds) in [0, 400, 0, 600_000, 0, 400].iter().enumerate() {
        sandbox.case(&format!("testcases/naps/{case}"), milliseconds.to_string(), "");
    }
    let ran = sandbox.judge(&["test", "naps", "--time-limit", "1.5", "--json"]).exits(1);
    assert_eq!(ran.results("verdict"), ["AC", "AC", "AC", "TLE", "AC", "AC"]);
}

#[test]
fn memory_is_measured_and_held_to_the_limit() {
    let sandbox = misbehaving_sandbox();
    let within = assert_verdict(&sandbox, "./misbehave allocate 28", &[], "AC");
    assert!(figure(&within, "memory_bytes") > 28.0 * 1048576.0);
    assert_verdict(&sandbox, "./misbehave allocate 32", &[], "MLE");
    assert_verdict(&sandbox, "./misbehave allocate 32", &["--memory-limit", "40"], "AC");
}

#[test]
fn endless_allocation_is_stopped_early_in_an_orphan_too() {
    let sandbox = misbehaving_sandbox();
    for command in ["./misbehave allocate", "(./misbehave allocate &); sleep 600"] {
        let stopped = assert_verdict(&sandbox, command, &["--time-limit", "60"], "MLE");
        assert!(figure(&stopped, "memory_bytes") < 2e9, "not stopped early");
    }
}

#[test]
fn the_tools_memory_does_not_count_and_unread_input_does_not_block() {
    let sandbox = Sandbox::new();
    let input = vec![b' '; 40 << 20];
    let answer = format!("4{}", " ".repeat(20 << 20));
    sandbox.case("testcases/hdu_1254/sample", input, answer);
    assert_verdict(&sandbox, "echo 4", &["--memory-limit", "4"], "AC");
}

#[test]
fn no_child_outlives_its_case() {
    let sandbox = Sandbox::new();
    assert_verdict(&sandbox, &format!("{FAMILY}; echo 4"), &[], "AC");
    assert_eq!(survivors(&sandbox), 0);

    assert_verdict(&sandbox, &format!("{FAMILY}; wait"), &["--time-limit", "0.3"], "TLE");
    assert_eq!(survivors(&sandbox), 0);
}

#[test]
fn no_child_and_no_scratch_folder_outlives_the_tool() {
    let sandbox = Sandbox::with_own_target();
    sandbox.write("testcases/hdu_1254/checker.c", "int main(void) { return 0; }");
    for signal in ["INT", "KILL"] {
        // Whatever runs the tests may ignore Ctrl-C, and the tool would inherit that.
        let mut command = sandbox.command("env", &["--default-signal=INT", JUDGE]);
        command.args(ON_THE_SAMPLE).arg(format!("{FAMILY}; wait")).args(["--time-limit", "600"]);
        let mut tool = command.process_group(0).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| sandbox.has("pids"));
        assert_eq!(survivors(&sandbox), 3);
        assert_eq!(scratch_folders(&sandbox), 1);

        // A terminal sends Ctrl-C to the whole foreground group.
        sandbox.shell(&format!("kill -{signal} -{}", tool.id()));
        assert!(!tool.wait().unwrap().success());
        wait_until(|| survivors(&sandbox) == 0 && scratch_folders(&sandbox) == 0);
        sandbox.shell("rm pids");
    }
}

#[test]
fn the_stack_grows_to_the_memory_limit_unless_a_limit_is_set() {
    let sandbox = Sandbox::new();
    sandbox.case("testcases/deep/million", "1000000", "1000000");
    sandbox.judge(&["test", sandbox.adopt("deep")]).exits(0);
    sandbox.write("testcases/deep/limits.txt", "stack_mib = 8");
    sandbox.judge(&["test", "deep"]).exits(1).says("RE ").says("overflowed its stack");
}

#[test]
#[ignore = "slow: takes many large inputs"]
fn a_wrong_answer_on_a_large_input_is_explained_in_little_memory() {
    let sandbox = Sandbox::new();
    let rooms = 1_500_000;
    let input = format!("{rooms}\n{}", "1 3 4 2 3\n".repeat(rooms));
    sandbox.case("large/1", input, "1\n".repeat(rooms));
    sandbox.write("wrong", "1\n".repeat(rooms - 1) + "7");

    // The outer judge measures the inner one, which explains the last of all those rooms.
    let inner = format!(
        "'{JUDGE}' test hdu_1254 --cases large --command 'cat wrong' | grep -c 'board {rooms} of'"
    );
    sandbox.write("testcases/hdu_1254/sample.out", "1");
    assert_verdict(&sandbox, &inner, &["--memory-limit", "100", "--time-limit", "60"], "AC");
}
