//! Each verdict, earned by a real misbehaving program.

use crate::support::*;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;

const ON_THE_SAMPLE: [&str; 5] =
    ["test", "hdu_1254", "--cases", "testcases/hdu_1254/sample.in", "--command"];
/// Starts a child and a grandchild that leaves the process group, and lists all three in `pids`.
const FAMILY: &str =
    "sleep 600 & echo $! > p; (setsid sleep 600 & echo $! >> p); echo $$ >> p; mv p pids";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("misbehave.rs", include_str!("fixtures/misbehave.rs"));
    sandbox.shell("rustc -O -g --edition=2024 misbehave.rs");
    sandbox
}

/// Judges a command on HDU's sample, whose answer is 4, as text and as JSON.
#[track_caller]
fn assert_verdict(sandbox: &Sandbox, command: &str, flags: &[&str], verdict: &str) -> Ran {
    let judge = |json: &[&str]| {
        let mut judge =
            sandbox.command(JUDGE, &[&ON_THE_SAMPLE[..], &[command], flags, json].concat());
        run(judge.env("RUST_BACKTRACE", "full"), "").exits(i32::from(verdict != "AC"))
    };
    let (text, json) = (judge(&[]), judge(&["--json"]));
    assert_eq!(text.stdout.split(' ').next(), Some(verdict), "{}", text.stdout);
    assert_eq!(json.fields("verdict"), [verdict], "{}", json.stdout);
    text.says(&format!(
        "{} passed, {} failed\n",
        json.fields("passed")[0],
        json.fields("failed")[0]
    ));
    json
}

fn figure(json: &Ran, name: &str) -> f64 {
    json.fields(name)[0].parse().unwrap()
}

fn survivors(sandbox: &Sandbox) -> usize {
    let pids = sandbox.read("pids");
    assert_eq!(pids.lines().count(), 3);
    pids.lines().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

#[test]
fn answers_and_crashes() {
    let sandbox = sandbox();
    for (command, verdict) in [
        ("echo 4", "AC"),
        ("printf ' 4 \\r\\n\\n'", "AC"),
        ("echo 4; head -c 50000000 /dev/zero >&2", "AC"),
        ("echo 4; exec >&- 2>&-; sleep 0.05", "AC"),
        ("echo 5", "WA"),
        ("echo 04", "WA"),
        ("echo 4 4", "WA"),
        ("true", "WA"),
        ("printf '4\\240'", "WA"),
        ("printf '4\\302\\240'", "WA"),
        ("printf '\\357\\273\\2774'", "WA"),
        ("echo 4; exit 3", "RE"),
        ("./misbehave abort", "RE"),
        ("echo 4; kill -9 0", "RE"),
        ("yes 4", "OLE"),
    ] {
        assert_verdict(&sandbox, command, &[], verdict);
    }
    let panic = assert_verdict(&sandbox, "./misbehave panic", &["--memory-limit", "6"], "RE");
    panic.says("the words of the panic");
}

#[test]
fn time_limits() {
    let sandbox = sandbox();
    let limit = ["--time-limit", "0.2"];
    for command in [
        "./misbehave spin",
        "./misbehave sleep",
        "./misbehave spin 210",
        "yes >&2",
        "./misbehave chatter 150",
        "kill -STOP $$",
    ] {
        assert_verdict(&sandbox, command, &limit, "TLE");
    }
    assert_verdict(&sandbox, "./misbehave sleep 1500", &limit, "TLE").says("asleep");
    assert_verdict(&sandbox, "./misbehave spin 110; ./misbehave spin 110 >&2", &limit, "TLE");
    assert!(
        figure(&assert_verdict(&sandbox, "./misbehave spin 100", &[], "AC"), "cpu_ms") >= 100.0
    );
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
    assert_eq!(ran.fields("verdict"), ["AC", "AC", "AC", "TLE", "AC", "AC"]);
}

#[test]
fn memory_limits() {
    let sandbox = sandbox();
    let within = assert_verdict(&sandbox, "./misbehave allocate 28", &[], "AC");
    assert!(figure(&within, "memory_bytes") > 28.0 * 1048576.0);
    assert_verdict(&sandbox, "./misbehave allocate 32", &[], "MLE");
    assert_verdict(&sandbox, "./misbehave allocate 32", &["--memory-limit", "40"], "AC");
    for command in ["./misbehave allocate", "(./misbehave allocate &); sleep 600"] {
        let stopped = assert_verdict(&sandbox, command, &["--time-limit", "60"], "MLE");
        assert!(figure(&stopped, "memory_bytes") < 2e9, "not stopped early");
    }
}

#[test]
fn the_tools_memory_does_not_count_and_unread_input_does_not_block() {
    let sandbox = Sandbox::new();
    sandbox.case(
        "testcases/hdu_1254/sample",
        vec![b' '; 40 << 20],
        format!("4{}", " ".repeat(20 << 20)),
    );
    assert_verdict(&sandbox, "echo 4", &["--memory-limit", "4"], "AC");
}

#[test]
fn no_child_outlives_its_case() {
    let sandbox = Sandbox::new();
    for (ending, flags, verdict) in
        [("echo 4", &[][..], "AC"), ("wait", &["--time-limit", "0.3"], "TLE")]
    {
        assert_verdict(&sandbox, &format!("{FAMILY}; {ending}"), flags, verdict);
        assert_eq!(survivors(&sandbox), 0);
    }
}

#[test]
fn no_child_and_no_scratch_folder_outlives_the_tool() {
    let sandbox = Sandbox::with_own_target();
    sandbox.write("testcases/hdu_1254/checker.c", "int main(void) { return 0; }");
    let scratch_folders = || {
        let names = file_names(&sandbox.0.join("target/solutions"));
        names.iter().filter(|name| name.starts_with("pushbox-")).count()
    };
    // A terminal sends Ctrl-C to the whole foreground group. A runner may have it ignored.
    for signal in ["INT", "KILL"] {
        let command = format!("{FAMILY}; wait");
        let arguments = [
            &["--default-signal=INT", JUDGE],
            &ON_THE_SAMPLE[..],
            &[&command, "--time-limit", "600"],
        ];
        let mut tool = sandbox.command("env", &arguments.concat());
        let mut tool = tool.process_group(0).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| sandbox.0.join("pids").exists());
        assert_eq!((survivors(&sandbox), scratch_folders()), (3, 1));
        sandbox.shell(&format!("kill -{signal} -{}", tool.id()));
        assert!(!tool.wait().unwrap().success());
        wait_until(|| survivors(&sandbox) + scratch_folders() == 0);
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
fn a_wrong_answer_on_a_large_input_is_explained_in_little_memory() {
    let sandbox = Sandbox::new();
    let rooms = 1_500_000;
    let (input, answers) =
        (format!("{rooms}\n{}", "1 3 4 2 3\n".repeat(rooms)), "1\n".repeat(rooms));
    sandbox.case("large/1", input, &answers);
    sandbox.write("wrong", answers[2..].to_string() + "7");
    // The outer judge measures the inner one, which explains the last of all those rooms.
    let inner = format!(
        "'{JUDGE}' test hdu_1254 --cases large --command 'cat wrong' | grep -c 'board {rooms} of'"
    );
    sandbox.write("testcases/hdu_1254/sample.out", "1");
    assert_verdict(&sandbox, &inner, &["--memory-limit", "100", "--time-limit", "60"], "AC");
}
