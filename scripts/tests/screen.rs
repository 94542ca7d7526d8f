//! `--watch` on a terminal must keep the line that matters in sight.

use crate::programs::*;
use crate::support::*;
use std::process::Stdio;

const ROWS: usize = 24;

/// Watches `a.c` on a terminal of 80×24, and returns its first report. `script` is the terminal.
fn first_report(sandbox: &Sandbox) -> String {
    let command = format!("stty rows {ROWS} cols 80; exec '{JUDGE}' test a.c --cases c --watch");
    let log = std::fs::File::create(sandbox.0.join("log")).unwrap();
    let mut script = sandbox.command("script", &["-qc", &command, "/dev/null"]);
    script.env("TERM", "dumb").stdin(Stdio::piped()).stdout(log);

    let mut terminal = script.spawn().unwrap();
    wait_until(|| sandbox.read("log").contains("Watching"));
    terminal.kill().unwrap();
    terminal.wait().unwrap();
    sandbox.read("log")
}

#[test]
#[ignore = "needs `script` for a terminal"]
fn a_noisy_wrong_answer_keeps_its_name_and_its_diff() {
    let sandbox = Sandbox::new();
    let noise = r#"for (int i = 0; i < 99; i++) fprintf(stderr, "noise\n"); puts("5");"#;
    sandbox.write("a.c", c_main(noise));
    for number in 1..=ROWS {
        sandbox.case(&format!("c/{number}"), "", "4");
    }

    let report = first_report(&sandbox);
    assert!(report.lines().count() < ROWS, "{report}");
    for text in ["--- a.c 1: wrong answer", "expected `4`, found `5`", "and 23 more failures"] {
        assert!(report.contains(text), "no {text:?} in {report}");
    }
}
