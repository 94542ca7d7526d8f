//! The solvers' input forms, errors and manners.

use crate::puzzle::format::Format;
use crate::puzzle::generate::{self, Random};
use crate::support::*;
use std::process::Command;

/// As editors and shells save text.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let with_mark = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut forms: Vec<Vec<u8>> =
        ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\u{2028}", "\n\u{3000}\u{a0}"]
            .map(|line_end| text.replace('\n', line_end).into())
            .into();
    forms.push(text.trim_end().into());
    forms.push(format!("{}\u{1a}", text.trim_end()).into());
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        forms.extend([utf16(&with_mark, order), utf16(text, order)]);
    }
    forms.push(with_mark.into());
    forms
}

#[track_caller]
fn assert_refused(program: &str, input: impl AsRef<[u8]>, message: &str) {
    let ran = solve(program, input).exits(2).notes(message);
    assert!(ran.stderr.starts_with("error: ") && ran.stderr.lines().count() == 1, "{}", ran.stderr);
}

#[test]
fn leetcode_takes_grids_as_people_paste_them() {
    for text in [
        r##"[["S","B",".","T"],[".","#",".","."]]"##,
        r##"grid = [["S", "B", ".", "T",],
                    [".", "#", ".", ".",],]"##,
        "Example 1:\n\nInput: grid =\n[\"SB.T\",\n \".#..\"]\nOutput: 2\nExplanation: S pushes B [twice].\n",
        "Input\ngrid =\n[[S,B,.,T],[.,#,.,.]]\nOutput\n2\n",
        "vector<vector<char>> grid = {{'S','B','.','T'},{'.','#','.','.'}};\n",
        "[[“s”,“b”,“.”,“t”],[‘.’,‘#’,‘.’,‘.’]]\n",
        "```json\n[\"SB.T\", \".#..\"]\n```\n",
        "SB.T\n.#..\n",
        "Input: SB.T\n.#..\nOutput: 2\n",
        "\n  S B . T\n  . # . .\n\n",
    ] {
        for form in saved_forms(text) {
            solve(LEETCODE, form).exits(0).says_only("2\n");
        }
    }
}

#[test]
fn leetcode_loses_no_grid_of_several() {
    let text = "SBT\n\nS\nB\n.\nT\n\n[\"BST\"] [\"S\",\"B\",\"T\"],\n\
                Example 2: Input: grid = [\"SB..T\"] Output: 3 Explanation: x. Input: [\"TB.S\"]\n";
    solve(LEETCODE, text).exits(0).says_only("1\n2\n-1\n1\n3\n1\n");
}

#[test]
fn leetcode_reads_input_that_spans_many_blocks() {
    for form in saved_forms(&"SB.T\n.#..\n\n[[“S”,“B”,“T”]]\n".repeat(5_000)) {
        assert!(solve(LEETCODE, form).exits(0).stdout == "2\n1\n".repeat(5_000));
    }
}

#[test]
fn leetcode_names_the_place_and_the_cause() {
    let (wide, tall) = (format!("SBT{}", ".".repeat(60)), format!("S\nB\nT\n{}", ".\n".repeat(60)));
    for (text, message) in [
        ("", "no grid"),
        ("[]", "the grid is empty"),
        ("[[]]", "row 1, column 1 (line 1): the row is empty"),
        (r#"[["S","B","T"],"#, "ends before the closing bracket"),
        (r#"[["S","B","T"],[".","."]]"#, "row 2, column 3 (line 1): ragged rows"),
        (r#"[["S","B","","T"]]"#, "column 3 (line 1): the cell is empty"),
        (r#"[["S","B","..","T"]]"#, "column 3 (line 1): expected a closing quote"),
        (
            r#"[["S","B"," ","T"]]"#,
            r#"column 3 (line 1): expected a cell (. # B T or S), found " ""#,
        ),
        (r#"[["S","'",",","'","B","'",",","'","T"]]"#, "column 2"),
        (
            "SBT\n.x.",
            r#"grid 1, row 2, column 2 (line 2): expected a cell (. # B T or S), found "x""#,
        ),
        ("#S BT#", r#"column 3 (line 1): expected a cell (. # B T or S), found " ""#),
        ("SBT\u{1b}", r#"found "\u{1b}""#),
        ("SBTS", "column 4 (line 1): a second player"),
        ("S.T", "no box"),
        ("1\n1 3\n4 2 3", "hdu_1254 reads"),
        (&wide, "column 63 (line 1): too wide"),
        (&tall, "row 63, column 1 (line 63): too tall"),
        (&"[".repeat(100_000), r#"found "[""#),
    ] {
        assert_refused(LEETCODE, text, message);
    }
}

#[test]
fn rooms_may_be_saved_in_any_way() {
    for (program, text) in
        [(HDU, "1\n2 4\n4 2 0 3\n0 1 0 0\n"), (AIZU, "4 2\n4 2 0 3\n0 1 0 0\n0 0\n")]
    {
        for form in saved_forms(text) {
            solve(program, form).exits(0).says_only("2\n");
        }
    }
}

#[test]
fn room_readers_name_the_place_and_the_cause() {
    for (program, text, message) in [
        (HDU, "", "expected the number of rooms, found the end"),
        (HDU, "99999999999999999999999", "too large"),
        (HDU, "2 1 3 4 2 3 1 3 O", r#"error: room 2, row 1, column 1: expected 0 to 4, found "O""#),
        (HDU, "1 1 3 4 2 03", r#"found "03""#),
        (HDU, "1 1 3 4 2", "column 3: expected 0 to 4, found the end"),
        (HDU, "2 1 3 4 2 3", "room 2, size: expected 1 to 8 rows, found the end"),
        (HDU, "1 1 3 4 2 3 1 3 4 2 3", "after room 1, the last by the room count"),
        (HDU, "1 9 9", "leetcode_1263 takes larger rooms"),
        (HDU, "1 0 0", "expected 1 to 8 rows"),
        (HDU, "1 1 3 4 2 2", "column 3: a second box"),
        (HDU, "1 1 3 4 2 0", "room 1: no target"),
        (HDU, r#"[["S","B","T"]]"#, "leetcode_1263 reads"),
        (AIZU, "3 1 4 2 3", "\"0 0\" ends the input"),
        (AIZU, "0 3", "only one side is 0"),
        (AIZU, "3 1 4 2 3 0 0 7", "expected the end of the input"),
    ] {
        assert_refused(program, text, message);
    }
}

#[test]
fn answers_before_an_error_are_printed() {
    for (program, good) in [(LEETCODE, "SBT\n\n"), (HDU, "2 1 3 4 2 3 "), (AIZU, "3 1 4 2 3 ")] {
        solve(program, [good.as_bytes(), b"\x80\x81"].concat())
            .exits(2)
            .says_only("1\n")
            .notes("not text");
    }
}

#[test]
fn solvers_have_manners() {
    for (program, input) in [(LEETCODE, "SBT"), (HDU, "1 1 3 4 2 3"), (AIZU, "3 1 4 2 3 0 0")] {
        run(Command::new(program).arg("--help"), "").exits(0).says("Example:");
        run(Command::new(program).arg("case.in"), "").exits(2).notes("on stdin");
        let shell = |script: &str| run(Command::new("sh").args(["-c", script, program]), input);
        shell("\"$0\" < /dev/zero").exits(2).notes("256 MiB");

        let (input_end, mut feed) = std::io::pipe().unwrap();
        let (closed, stdout) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut feed, input.as_bytes()).unwrap();
        drop((closed, feed));
        let ended = Command::new(program).stdin(input_end).stdout(stdout).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[test]
fn formats_round_trip_and_are_told_apart() {
    for format in Format::ALL {
        for boards in generate::mixed(3, 1..=8).take(600).collect::<Vec<_>>().chunks(3) {
            let text = format.write(boards);
            assert_eq!(Format::read_any(text.as_bytes(), None), Ok((format, boards.to_vec())));
        }
    }
}

/// The judge's compact JSON takes a short cut through the reader. A space ahead of it does not.
#[test]
fn damaged_json_reads_alike_with_and_without_the_short_cut() {
    let (mut random, mut accepted) = (Random(9), 0);
    for board in generate::mixed(9, 1..=4).take(30_000) {
        let mut text = Format::LeetCode.write(&[board]).into_bytes();
        for _ in 0..1 + random.below(2) {
            let (at, byte) = (random.below(text.len()), b"[]{},\"' .#BSTx\n\xff"[random.below(16)]);
            text.splice(at..at + random.below(2), [byte][..random.below(2)].to_vec());
        }
        let boards = Format::LeetCode.read(&text).ok();
        let spaced = Format::LeetCode.read(&[b" ", &text[..]].concat()).ok();
        assert_eq!(boards, spaced, "{}", text.escape_ascii());
        accepted += usize::from(boards.is_some());
    }
    assert!((1_000..29_000).contains(&accepted), "{accepted}");
}
