//! The solvers' input forms, errors and manners.

use crate::puzzle::format::Format;
use crate::puzzle::generate;
use crate::support::*;
use std::process::Command;

/// One room of HDU's, as people type it. It takes 2 pushes.
const TYPED_ROOMS: [&str; 3] = [
    "1\n2 4\n4 2 0 3\n0 1 0 0\n",
    "1 2 4 4 2 0 3 0 1 0 0 \n",
    "\n1 \n\n2\t4\n\n4\u{a0}2\u{a0}0\u{a0}3\n\n0\t1\t0\t0\n\n",
];

/// Returns the text in each form in which editors and shells save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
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
pub fn assert_refused(program: &str, input: impl AsRef<[u8]>, message: &str) {
    let ran = solve(program, input).exits(2).notes(message);
    assert!(ran.stderr.starts_with("error: ") && ran.stderr.lines().count() == 1, "{}", ran.stderr);
}

#[test]
fn rooms_may_be_saved_in_any_way() {
    let for_hdu = TYPED_ROOMS.map(|text| (HDU, text));
    for (program, text) in for_hdu.into_iter().chain([(AIZU, "4 2\n4 2 0 3\n0 1 0 0\n0 0\n")]) {
        for form in saved_forms(text) {
            solve(program, form).exits(0).says_only("2\n");
        }
    }
}

#[test]
fn the_tool_hands_a_c_program_such_rooms_in_the_sites_own_form() {
    let sandbox = Sandbox::with_c_solver();
    let forms: Vec<_> = TYPED_ROOMS.into_iter().flat_map(saved_forms).collect();
    for (number, form) in forms.iter().enumerate() {
        sandbox.case(&format!("typed/{number}"), form, "2\n");
    }
    let ran = sandbox.call("test hdu_1254.c --cases typed --json").exits(0);
    assert_eq!(ran.results("verdict"), vec!["AC"; forms.len()]);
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
        (HDU, "1 99999999999 99999999999", r#"expected 1 to 8 rows, found "99999999999""#),
        (HDU, "1 -2 3", r#"found "-2" (the first number, 1, is read as the room count)"#),
        (HDU, "4 5\n0 0 0 0 0\n0 1 2 0 0\n3 0 0 1 4\n0 0 0 0 0\n", "is read as the room count"),
        (HDU, "1 1 3 4 2 5", r#"column 3: expected 0 to 4, found "5""#),
        (HDU, "1 0 0", "expected 1 to 8 rows"),
        (HDU, "1 1 3 4 2 2", "column 3: a second box"),
        (HDU, "1 1 3 4 2 0", "room 1: no target"),
        (HDU, r#"[["S","B","T"]]"#, "leetcode_1263 reads"),
        (AIZU, "3 1 4 2 3", "\"0 0\" ends the input"),
        (AIZU, "0 3", "only one side is 0"),
    ] {
        assert_refused(program, text, message);
    }
}

#[test]
fn an_input_that_is_no_text_at_all_is_refused() {
    for program in [LEETCODE, HDU, AIZU] {
        assert_refused(program, Vec::from_iter(0x80..=0xff), "bytes that are not text");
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
fn solvers_give_help_and_take_no_other_argument() {
    for program in [LEETCODE, HDU, AIZU] {
        run(Command::new(program).arg("--help"), "").exits(0).says("Example:");
        run(Command::new(program).arg("case.in"), "").exits(2).notes("on stdin");
    }
}

#[test]
fn solvers_refuse_an_endless_input() {
    for program in [LEETCODE, HDU, AIZU] {
        let script = "\"$0\" < /dev/zero";
        run(Command::new("sh").args(["-c", script, program]), "").exits(2).notes("256 MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn solvers_say_so_when_the_input_does_not_fit_in_memory() {
    for program in [LEETCODE, HDU, AIZU] {
        let script = "ulimit -v 400000; cat /dev/zero | \"$0\"";
        run(Command::new("sh").args(["-c", script, program]), "")
            .exits(2)
            .notes("cannot read the input");
    }
}

#[test]
fn solvers_end_quietly_when_their_output_is_closed() {
    for (program, input) in [(LEETCODE, "SBT"), (HDU, "1 1 3 4 2 3"), (AIZU, "3 1 4 2 3 0 0")] {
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

#[test]
fn text_after_the_closing_zeros_is_only_a_warning() {
    solve(AIZU, "3 1 4 2 3 0 0 7").exits(0).says_only("1\n").notes("warning: after \"0 0\"");
}
