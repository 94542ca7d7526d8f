//! Problems whose input and output go through files.

use crate::programs::*;
use crate::support::*;

const READS_THE_FILE: &str = r#"freopen("a.in", "r", stdin);"#;
const WRITES_THE_FILE: &str = r#"freopen("a.out", "w", stdout);"#;
const DOUBLES: &str = r#"int n = 0; if (scanf("%d", &n) == 1) printf("%d", 2 * n);"#;

/// Returns a folder whose problem `a` names both files, and wants its input doubled.
fn folder() -> Sandbox {
    let folder = plain_folder();
    folder.write("testcases/a/limits.txt", "input_file = a.in\noutput_file = a.out");
    folder.case("testcases/a/sample_1", "1", "2");
    folder.case("testcases/a/sample_2", "2", "4");
    folder
}

#[test]
fn a_solution_must_use_just_the_files_that_are_named() {
    let folder = folder();
    for (reads, writes, flags, status) in [
        (READS_THE_FILE, WRITES_THE_FILE, "", 0),
        ("", WRITES_THE_FILE, "", 1),
        (READS_THE_FILE, "", "", 1),
        ("", WRITES_THE_FILE, " --set input_file=", 0),
        (READS_THE_FILE, "", " --set output_file=", 0),
    ] {
        folder.write("a.c", c_main(&format!("{reads}{writes}{DOUBLES}")));
        let tested = folder.call(&format!("test a.c{flags}")).exits(status);
        assert_eq!(tested.stdout.contains("must read a.in, and write a.out"), status == 1);
        tested.never_says("`freopen`");
        folder.call(&format!("bundle a.c{flags}")).exits(status);
    }
}

#[test]
fn run_and_stress_go_through_the_files_too() {
    let folder = folder();
    let python = "print('trace')\nopen('a.out', 'w').write(str(2 * int(open('a.in').read())))";
    folder.write("a.py", python);
    run(&mut folder.command(JUDGE, &["run", "a.py"]), "21").exits(0).says_only("42").notes("trace");

    folder.write("testcases/a/gen.c", c_main("puts(argv[2]);"));
    folder.write("a_brute.c", c_main(&format!("{READS_THE_FILE}{WRITES_THE_FILE}{DOUBLES}")));
    folder.call("stress a.py --rounds 20").exits(0);
    folder.write("a_brute.c", c_main(DOUBLES));
    folder
        .call("stress a.py")
        .exits(2)
        .notes("a_brute.c failed: wrong answer: it wrote no output file");
}

#[test]
fn a_program_is_stopped_once_its_output_file_is_too_long() {
    let folder = folder();
    let flood = "open('a.out', 'w').write('x' * (32 << 20))";
    folder.write("a.py", format!("import time\n{flood}\ntime.sleep(20)\nprint('awake')"));
    let tested = folder.call("test a.py --cases sample_1 --time-limit 60");
    tested.exits(1).says("OLE").never_says("awake");
}

#[test]
fn a_command_leaves_no_file_behind_and_replaces_none() {
    let folder = folder();
    let arguments = ["test", "a", "--command", "expr $(cat a.in) '*' 2 > a.out"];
    folder.judge(&arguments).exits(0);
    assert_eq!(file_names(&folder.0), ["testcases"]);

    for name in ["a.out", "a.in"] {
        folder.write(name, "Mine.");
        folder.judge(&arguments).exits(2).says(&format!("{name} is in the way"));
        assert_eq!(folder.read(name), "Mine.");
    }
}
