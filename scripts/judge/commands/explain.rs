//! Says how a run failed, for every command that judges one.

use crate::escape::{cut, excerpt, printable};
use crate::puzzle::{board::Board, draw, oracle};
use crate::terminal::indent;
use crate::verdict::answer::{Difference, Mismatch, tokens};
use crate::verdict::{Judge, Outcome, Verdict};

pub const STATE_LEFT_OVER: &str = "state is left over from an earlier call: each passes alone, \
    but LeetCode runs all in one process";

/// What the program printed beside its answer.
pub fn asides(outcome: &Outcome) -> String {
    section("debug output", &outcome.debug) + &section("stderr", &outcome.stderr)
}

/// All that the program printed.
pub fn streams(judge: &Judge, outcome: &Outcome) -> String {
    let title = if judge.program.is_method() { "returned" } else { "stdout" };
    section(title, &outcome.output) + &asides(outcome)
}

pub fn input_section(input: &[u8]) -> String {
    section("input", &String::from_utf8_lossy(input))
}

fn section(title: &str, text: &str) -> String {
    match excerpt(text) {
        lines if lines.is_empty() => lines,
        lines => format!("{title}:\n{}", indent(&lines)),
    }
}

/// Expected beside actual if the answer was wrong, and whatever else the program printed.
pub fn output(judge: &Judge, outcome: &Outcome, expected: &str) -> String {
    let (is_method, is_puzzle) = (judge.program.is_method(), judge.problem.format.is_some());
    let shown = match &outcome.mismatch {
        _ if outcome.verdict != Verdict::WrongAnswer => return streams(judge, outcome),
        _ if tokens(&outcome.output).next().is_none() => {
            let cause = match is_method {
                true => "The program ended before the method returned.",
                false => {
                    "The output is empty. A common cause is a `freopen` that sends it to a file."
                }
            };
            format!("{}{cause}\n", section("expected", expected))
        }
        Some(mismatch) if is_puzzle && mismatch.is_aligned => table(mismatch, "board"),
        Some(mismatch) if !is_puzzle => table(mismatch, if is_method { "call" } else { "token" }),
        _ => return section("expected", expected) + &streams(judge, outcome),
    };
    shown + &asides(outcome)
}

/// The output, and the failing board or else the input. Also that board's number, from 1.
pub fn failure(
    judge: &Judge,
    outcome: &Outcome,
    input: &[u8],
    expected: &str,
) -> (String, Option<usize>) {
    let mut text = output(judge, outcome, expected);
    let Some(format) = judge.problem.format else {
        return (text + &input_section(input), None);
    };
    // Output is buffered, so how far it got before a crash proves nothing.
    let aligned = outcome.mismatch.as_ref().filter(|mismatch| mismatch.is_aligned);
    let number = aligned.map_or(1, |mismatch| mismatch.first[0].number);
    let (mut count, mut failing): (usize, Option<Board>) = (0, None);
    let read = format.read_each(input, &mut |board| {
        count += 1;
        failing = failing.take().or((count == number).then_some(board));
    });
    let Some(board) = failing.filter(|_| read.is_ok() && (aligned.is_some() || count == 1)) else {
        return (text, None);
    };
    text += &format!("board {number} of {count} {}:\n", draw::caption(&board));
    text += &indent(&draw::plain(&board));
    let answer = oracle::answer(&board).to_string();
    if expected.split_whitespace().nth(number - 1) != Some(&answer) {
        text += &format!("The oracle gives {answer} for this board: check the expected answer.\n");
    }
    (text, Some(number))
}

/// The first differences. `unit` is what one of them stands for.
fn table(mismatch: &Mismatch, unit: &str) -> String {
    let mut rows = vec![[unit, "expected", "actual"].map(String::from)];
    for Difference { number, expected, actual } in &mismatch.first {
        // Long tokens are shown from just before the place where they part.
        let [left, right] = [expected, actual].map(|token| token.as_deref().unwrap_or_default());
        let skipped =
            left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count().saturating_sub(20);
        let show = |token: &Option<String>| {
            let Some(token) = token else { return "(nothing)".to_string() };
            let rest: String = token.chars().skip(skipped).take(40).collect();
            format!("{}{}", if skipped > 0 { "…" } else { "" }, printable(&cut(&rest, 32)))
        };
        rows.push([number.to_string(), show(expected), show(actual)]);
    }
    let width = rows.iter().map(|row| row[1].chars().count()).max().unwrap_or_default();
    let lines =
        rows.iter().map(|[n, expected, actual]| format!("{n:>6}  {expected:width$}  {actual}\n"));
    match (lines.collect::<String>(), mismatch.total - mismatch.first.len()) {
        (table, 0) => table,
        (table, more) => format!("{table}     … and {more} more\n"),
    }
}
