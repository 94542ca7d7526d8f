//! The tool replaces only what it wrote itself, and a file appears whole or not at all.

use crate::programs::*;
use crate::support::*;

const BUNDLE: &str = "bundle a.c -o";
const DRAW: &str = "show board.txt --svg";

/// Returns a folder in which `BUNDLE` and `DRAW` work.
fn folder() -> Sandbox {
    let folder = plain_folder();
    folder.case("testcases/a/sample", "", "1\n");
    folder.write("a.c", c_printing("1"));
    folder.write("board.txt", "SB.T");
    folder
}

#[test]
fn no_file_of_the_users_is_replaced() {
    let folder = folder();
    folder.write(".git/config", "[core]");
    folder.write("notes.md", "# Mine");
    folder.write("logo.svg", "<svg/>");
    // Its text is just what `bundle` would write, but the file is the user's.
    folder.write("copy.c", c_printing("1"));
    folder.shell("ln -s notes.md link && ln -s nowhere broken");
    folder.call(&format!("{BUNDLE} out.c")).exits(0);

    for path in [".git/config", "notes.md", "logo.svg", "copy.c", "link", "a.c", "board.txt"] {
        let before = folder.read(path);
        for command in [BUNDLE, DRAW] {
            folder.call(&format!("{command} {path}")).exits(2).notes("did not write it");
        }
        assert_eq!(folder.read(path), before);
    }
    folder.call(&format!("{BUNDLE} broken")).exits(2).notes("did not write it");
    assert!(folder.0.join("broken").is_symlink());
}

#[test]
fn the_tools_own_file_is_replaced_until_someone_changes_it() {
    let folder = folder();
    for (command, path) in [(BUNDLE, "out.c"), (DRAW, "out.svg")] {
        folder.write(path, "");
        folder.call(&format!("{command} {path}")).exits(0);
        folder.write("a.c", c_printing("1") + "/* Better. */\n");
        folder.write("board.txt", "SB..T");
        let first = folder.read(path);
        folder.call(&format!("{command} ./{path}")).exits(0);
        let second = folder.read(path);
        assert_ne!(first, second);

        for edited in [format!("mine\n{second}"), format!("{second}mine\n")] {
            folder.write(path, &edited);
            folder.call(&format!("{command} {path}")).exits(2).notes("changed since");
            assert_eq!(folder.read(path), edited);
        }
        folder.write("board.txt", "SB.T");
    }
}

#[test]
fn the_readmes_pictures_can_be_drawn_again_in_a_fresh_clone() {
    let folder = folder();
    for picture in [include_str!("../manual/route.svg"), include_str!("../manual/growth.svg")] {
        for text in [picture.to_string(), picture.replace('\n', "\r\n")] {
            folder.write("clone.svg", &text);
            folder.call(&format!("{DRAW} clone.svg")).exits(0);
            assert_ne!(folder.read("clone.svg"), text);
        }
    }
}

#[test]
fn a_write_that_fails_leaves_the_earlier_file() {
    let sandbox = Sandbox::with_c_solver();
    // A limit on file size stands in for a full disk. With no compiler, nothing else is written.
    for command in ["show testcases/leetcode_1263/largest.in --svg", "bundle hdu_1254.c -o"] {
        sandbox.write("out/earlier", include_str!("../manual/route.svg"));
        let script = format!("trap '' XFSZ; ulimit -f 1; PATH= \"$0\" {command} out/earlier");
        run(sandbox.command("sh", &["-c", &script, JUDGE]).env_remove("CC"), "")
            .exits(2)
            .notes("cannot write out/earlier");
        assert_eq!(sandbox.read("out/earlier"), include_str!("../manual/route.svg"));
        assert_eq!(file_names(&sandbox.0.join("out")), ["earlier"]);
    }
}

#[test]
fn a_signal_during_add_leaves_no_part_of_a_case() {
    let folder = folder();
    let long = "1".repeat(20_000);
    // The system ends the tool by a signal in the middle of whichever file is too long.
    for (input, answer) in [(long.as_str(), "1"), ("1", long.as_str())] {
        let script = format!("ulimit -c 0; ulimit -f 8; exec \"$0\" add a --answer {answer}");
        assert_eq!(run(&mut folder.command("sh", &["-c", &script, JUDGE]), input).status, None);
        assert_eq!(file_names(&folder.0.join("testcases/a")), ["sample.in", "sample.out"]);
    }
}

#[test]
fn limits_that_equal_the_defaults_are_the_users_too() {
    let folder = folder();
    let limits = "time_seconds = 2\nmemory_mib = 256\n";
    folder.write("testcases/a/limits.txt", limits);
    let page = "Time Limit: 1000MS Memory Limit: 65536K\nSample Input\n2\nSample Output\n1\n";
    folder.add(&["a"], page).exits(0).says("keeps `time_seconds = 2`");
    assert_eq!(folder.read("testcases/a/limits.txt"), limits);
}
