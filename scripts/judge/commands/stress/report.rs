//! Shows what stress found, and saves it as a case unless that would add nothing.

use super::trial::Failure;
use crate::cases::Case;
use crate::cli::Arguments;
use crate::commands::{choose, explain, suite};
use crate::escape::printable;
use crate::files;
use crate::puzzle::draw;
use crate::terminal::{count, indent, say};
use crate::verdict::Judge;
use std::path::Path;

const MOST_DRAWN: usize = 5;

pub fn show_and_save(
    judge: &mut Judge,
    failure: &Failure,
    arguments: &Arguments,
) -> Result<(), String> {
    let (Failure { tasks, outcome, .. }, problem) = (failure, judge.problem);
    let (input, expected) = problem.join(tasks, 1);
    say(&printable(&format!("{}, on {}:", outcome.cause, count(tasks.len(), problem.unit()))));
    let mut text = String::new();
    if judge.program.is_method() && tasks.len() > 1 {
        text += &format!("{}\n", explain::STATE_LEFT_OVER);
    }
    for (number, task) in (1..=MOST_DRAWN).zip(tasks) {
        let Some(board) = task.board() else {
            text += &explain::input_section(&input);
            break;
        };
        let (caption, answer) = (draw::caption(board), printable(task.expected.trim()));
        text += &format!("board {number} {caption}, whose answer is {answer}:\n");
        text += &indent(&draw::plain(board));
    }
    say(indent(&(text + &explain::output(judge, outcome, &expected))).trim_end());

    let folder = arguments.path("--save")?.unwrap_or(&problem.folder);
    let is_twin = |case: &Case| files::read(&case.input).is_ok_and(|stored| stored == input);
    let (news, case) = if let Some(sample) = failed_sample(judge)? {
        ("not saved, since the program also fails", sample)
    } else if let Some(twin) = Case::find(folder).unwrap_or_default().into_iter().find(is_twin) {
        ("not saved again: it is", twin)
    } else {
        ("saved", save(folder, &input, &expected)?)
    };
    say(&printable(&format!("{news} {}", case.input.display())));
    let word = arguments.words[0].to_string_lossy();
    say(&format!(
        "rerun: {}",
        choose::rerun_command(problem.workspace, arguments, &word, Some(&case.input))
    ));
    Ok(())
}

/// The samples are the cases that are named so, or else the smallest that stress did not save.
fn failed_sample(judge: &mut Judge) -> Result<Option<Case>, String> {
    let mut cases = Case::find(&judge.problem.folder).unwrap_or_default();
    cases.retain(|case| case.answer_file().is_some() && !case.name.starts_with("stress_"));
    let is_sample =
        |case: &Case| case.name.starts_with("sample") || case.name.starts_with("example");
    let (mut samples, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_sample);
    if samples.is_empty() {
        samples.extend(
            others.into_iter().min_by_key(|case| case.input.metadata().ok().map(|file| file.len())),
        );
    }
    let limits = judge.limits()?;
    Ok(samples.into_iter().find(|case| !suite::judge_case(judge, case, limits).is_accepted()))
}

/// Under the first free name.
fn save(folder: &Path, input: &[u8], expected: &str) -> Result<Case, String> {
    files::create_folder(folder)?;
    let mut names = (1..).map(|number: u64| Case::named(folder, &format!("stress_{number}")));
    let case = names.find(|case| case.ensure_new().is_ok()).expect("some number is free");
    case.save(input, Some(expected)).map(|()| case)
}
