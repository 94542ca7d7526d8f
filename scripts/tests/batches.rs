//! Several cases in one process: who gets the blame, in every command.

use crate::programs::*;
use crate::support::*;

fn echo_class(body: &str) -> String {
    format!(
        "impl Solution {{
            pub fn echo(n: i32) -> i32 {{
                {body}
            }}
        }}"
    )
}

/// Makes the problem `leetcode_5`, whose answer is its argument, and a Rust method with that body.
fn echo(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for n in 1..=4 {
        sandbox.case(&format!("testcases/leetcode_5/sample_{n}"), n.to_string(), n.to_string());
    }
    sandbox.write("leetcode_5.rs", echo_class(body));
    sandbox.write("src/bin/leetcode_5_brute.rs", echo_class("n"));
    sandbox.write("gen.sh", "echo $1");
    sandbox
}

fn stress(sandbox: &Sandbox) -> Ran {
    let arguments = ["stress", "leetcode_5.rs", "--rounds", "20", "--save", "found"];
    sandbox.judge(&[&arguments[..], &["--gen", "sh gen.sh"]].concat())
}

#[test]
fn a_methods_cases_pass_in_one_process() {
    let sandbox = echo(
        r#"eprintln!();
        let mark = format!("{}/{}", env!("CARGO_MANIFEST_DIR"), std::process::id());
        std::fs::write(mark, "").unwrap();
        n"#,
    );
    sandbox.call("test leetcode_5.rs").exits(0).says("4 passed");
    assert_eq!(file_names(&sandbox.0).iter().filter(|name| name.parse::<u32>().is_ok()).count(), 1);
}

#[test]
fn state_is_blamed_alike_by_every_command() {
    let sandbox = echo(
        "static SUM: std::sync::Mutex<i32> = std::sync::Mutex::new(0);
        let mut sum = SUM.lock().unwrap();
        *sum ^= n;
        *sum",
    );
    sandbox
        .call("test leetcode_5.rs")
        .exits(1)
        .says("4 passed, 1 failed")
        .says("state is left over");
    stress(&sandbox).exits(1).says("on 2 inputs").says("state is left over");
    for command in ["compare", "bundle"] {
        sandbox.call(&format!("{command} leetcode_5.rs")).exits(1).notes("state is left over");
    }
}

#[test]
fn memory_that_only_many_calls_fill_is_a_warning_in_every_command() {
    let sandbox = echo("std::mem::forget(std::hint::black_box(vec![1u8; 8 << 20])); n");
    sandbox.write("testcases/leetcode_5/limits.txt", "memory_mib = 16");
    for ran in [sandbox.call("test leetcode_5.rs"), stress(&sandbox)] {
        ran.exits(0).notes("If it leaks").never_says("state");
    }
}

#[test]
fn an_answer_that_varies_alone_is_not_put_down_to_state() {
    // It is wrong in every second process.
    let sandbox = echo(
        "static IS_WRONG: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            let mark = concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/mark\");
            std::fs::create_dir(mark).is_ok() || std::fs::remove_dir(mark).is_err()
        });
        if n == 2 && *IS_WRONG { 0 } else { n }",
    );
    sandbox.call("test leetcode_5.rs").exits(1).says("varies from run to run").never_says("state");
}

#[test]
fn cases_together_get_the_time_of_them_all() {
    let sandbox = echo("std::thread::sleep(std::time::Duration::from_millis(300)); n");
    sandbox.call("test leetcode_5.rs --time-limit 0.8").exits(0);
}

#[test]
fn a_case_keeps_its_own_time_limit_in_a_batch() {
    let sandbox = echo("std::thread::sleep(std::time::Duration::from_millis(200 * n as u64)); n");
    sandbox.case("c/roomy", "0", "0");
    sandbox.case("c/tight/1", "3", "3");
    sandbox.write("c/tight/limits.txt", "time_seconds = 0.2");
    let ran = sandbox.call("test leetcode_5.rs --cases c --json");
    assert_eq!(ran.results("verdict"), ["AC", "TLE"]);
}

#[test]
fn a_cases_own_tolerance_holds_for_it_alone() {
    let sandbox = echo("n + 1");
    sandbox.case("c/rough/1", "1000", "1000.0");
    sandbox.case("c/rough/2", "2000", "2000.0");
    sandbox.write("c/rough/limits.txt", "tolerance = 0.01");
    sandbox.call("compare leetcode_5.rs --cases c").exits(0);
    sandbox.case("c/strict", "3000", "3000.0");
    sandbox.call("compare leetcode_5.rs --cases c").exits(1).says(" WA ");
    assert_eq!(
        sandbox.call("test leetcode_5.rs --cases c --json").results("verdict"),
        ["AC", "AC", "WA"]
    );
}

#[test]
fn a_generators_bad_json_is_its_own_fault() {
    let sandbox = echo("n");
    sandbox.write("gen.sh", "echo \"[$1\"");
    stress(&sandbox).exits(2).notes("the generator is at fault").notes("expected JSON");
}

#[test]
fn every_timed_round_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.case("c/1", "", "1");
    sandbox.write("a.c", c_printing("1"));
    let right_twice = "echo >> runs; [ $(wc -l < runs) -le 2 ] && echo 1 || echo 2";
    let ran = sandbox.judge(&["compare", "a.c", "--cases", "c", "--with", right_twice]).exits(1);
    assert_eq!(ran.says(" WA ").stderr.matches("--- ").count(), 1);
}

/// While a batch grows, no input comes twice. Only a timed round repeats one.
#[test]
fn every_timed_round_of_a_batch_is_checked() {
    let sandbox = Sandbox::with_c_solver();
    let is_repeated_batch = "[ $(head -n 1 in) -gt 5 ] && grep -qx \"$(cksum < in)\" seen";
    let tiring =
        format!("cat > in; {is_repeated_batch} && echo 9 || '{HDU}' < in; cksum < in >> seen");
    sandbox.write("seen", "");
    let case = "testcases/hdu_1254/sample.in";
    sandbox.judge(&["compare", "--cases", case, "--with", &tiring]).exits(1).says(" WA ");
}
