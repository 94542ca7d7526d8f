//! `judge add`: saves stdin as cases.

use super::choose;
use crate::judging::answer::{self, Comparison};
use crate::judging::reference::Reference;
use crate::problem::cases::Case;
use crate::problem::statement;
use crate::problem::subject::Task;
use crate::problem::workspace::Workspace;
use crate::problem::{Problem, limits};
use crate::support::cli::{Arguments, Command};
use crate::support::escape::{cut, printable};
use crate::support::status::Status;
use crate::support::terminal::{note, say};
use crate::support::{files, json, text::decode};

pub const COMMAND: Command = Command {
    name: "add",
    help: "Save stdin as a case, or a pasted statement as its examples.

Usage: judge add PROBLEM [NAME] [--answer TEXT]

  NAME           default: sample_1 and so on. Several examples get NAME_1…
  --answer TEXT  the expected output (default: the statement's, the oracle's
                 or PROBLEM_brute's)

A leetcode_ problem takes the English or the Chinese page, the result panel,
`name = value` lines or plain JSON. Boards may come in any of their formats.
Other input is saved as it is. No file is ever overwritten.

Example: cargo judge add leetcode_226 < statement.txt",
    words: 1..=2,
    options: &["--answer"],
    switches: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, workspace.problem(&arguments.words[0])?, arguments)?;
    let folder = workspace.folder(["testcases", &problem.name])?;
    let name = arguments.words.get(1).map(|word| {
        case_name(word.to_str())
            .ok_or(format!("{word:?} cannot name a case: give a plain file name"))
    });
    let name = name.transpose()?;
    // Before the user types the input.
    name.map_or(Ok(()), |name| Case::named(&folder, name).ensure_new())?;

    let given = arguments.value("--answer")?.map(|text| text.to_string_lossy());
    let (mut tasks, is_pasted) = read_tasks(&problem, name.is_some() || given.is_some())?;
    match (given, &mut tasks[..]) {
        (Some(given), [only]) => only.expected = Some(given_answer(&problem, only, &given)?),
        (Some(_), _) => {
            return Err(format!("--answer fits one example, and there are {}", tasks.len()));
        }
        (None, _) => {}
    }
    let (is_single, is_any_order) = (tasks.len() == 1, tasks[0].rules.matching.any_order.is_some());
    let twins =
        if is_pasted || name.is_none() { take_saved(&problem, &mut tasks)? } else { Vec::new() };
    for (case, task) in twins {
        if let (None, Some(expected)) = (case.answer_file(), task.expected) {
            files::create(&case.input.with_extension("out"), &expected)?;
        }
        say(&printable(&format!("not saved again: it is {}", case.input.display())));
    }

    let mut status = Status::Fine;
    for task in tasks {
        let case = match name {
            Some(name) if is_single => Case::named(&folder, name),
            _ => Case::first_free(&folder, name.unwrap_or("sample")),
        };
        status = status.max(save(&problem, &case, task)?);
    }
    if is_any_order && problem.rules(None)?.matching.any_order.is_none() {
        limits::add_setting(&folder, "any_order = 1")?;
        say(&format!(
            "The answer may come in any order, so {} now has `any_order = 1`.",
            limits::FILE_NAME
        ));
    }
    Ok(status)
}

fn case_name(word: Option<&str>) -> Option<&str> {
    let name = word?.strip_suffix(".in").or(word)?;
    let is_plain = !name.is_empty()
        && !name.starts_with('.')
        && !name.contains(['/', '\\', ':'])
        && printable(name) == name;
    is_plain.then_some(name)
}

/// What stdin holds, and whether it is a pasted statement. `is_one_case` keeps boards together.
fn read_tasks(problem: &Problem, is_one_case: bool) -> Result<(Vec<Task>, bool), String> {
    let typed = Task { input: files::read_stdin()?, ..Task::default() };
    let rules = problem.rules(None)?;
    if problem.subject.has_boards() {
        let tasks = problem.subject.split(typed)?;
        return Ok((
            if is_one_case { vec![problem.subject.join(tasks.iter())] } else { tasks },
            false,
        ));
    } else if typed.input.trim_ascii().is_empty() {
        return Err("the input is empty".into());
    } else if !problem.takes_calls() {
        return Ok((vec![Task { rules, ..typed }], false));
    }
    let examples =
        statement::examples(&typed.input).map_err(|cause| format!("nothing is saved: {cause}"))?;
    let is_pasted = examples[0].is_pasted;
    Ok((examples.into_iter().map(|example| example.into_task(rules)).collect(), is_pasted))
}

fn given_answer(problem: &Problem, task: &Task, given: &str) -> Result<Vec<u8>, String> {
    let line = if given.is_empty() {
        String::new()
    } else {
        format!("{}\n", given.trim_end_matches('\n'))
    };
    if let Some(oracles) = problem.subject.answer(&task.input) {
        if answer::compare(line.as_bytes(), oracles.as_bytes(), Comparison::default()).is_some() {
            note(&format!(
                "warning: the oracle gives {}",
                cut(&oracles.trim_end().replace('\n', " "), 60)
            ));
        }
    } else if problem.takes_calls()
        && json::values(given).is_err()
        && problem.helper("checker")?.is_none()
    {
        return statement::answer(given)
            .map(Into::into)
            .map_err(|cause| format!("nothing is saved: --answer, {cause}"));
    }
    Ok(line.into())
}

/// Takes out the tasks that repeat each other or a case, and gives the latter with their cases.
fn take_saved(problem: &Problem, tasks: &mut Vec<Task>) -> Result<Vec<(Case, Task)>, String> {
    let essence = |input: &[u8]| {
        json::values(&json::saved_text(input))
            .map_or_else(|_| decode(input.trim_ascii()), |values| json::lines(&values))
    };
    let stored = |case: Case| {
        let (input, answer) = case.read().ok()?;
        Some((essence(&input), answer, Some(case)))
    };
    let cases = problem.own_cases().unwrap_or_default();
    let mut known: Vec<_> = cases.into_iter().filter_map(stored).collect();
    let mut twins = Vec::new();
    for task in std::mem::take(tasks) {
        let input = essence(&task.input);
        let Some((_, saved, case)) = known.iter().find(|(other, ..)| *other == input) else {
            known.push((input, task.expected.clone(), None));
            tasks.push(task);
            continue;
        };
        let comparison =
            Comparison { matching: task.rules.matching, is_json: true, is_design: false };
        let answers = saved.as_ref().zip(task.expected.as_ref());
        if answers.is_some_and(|(saved, new)| answer::compare(saved, new, comparison).is_some()) {
            let place = case.as_ref().map_or("an earlier example", |case| &case.name);
            return Err(format!("nothing is saved: {place} has the same input and another answer"));
        }
        match case {
            Some(case) => twins.push((case.clone(), task)),
            None => note("An example stands twice, and is saved once."),
        }
    }
    Ok(twins)
}

/// What the user typed is kept, even if no answer is to be had.
fn save(problem: &Problem, case: &Case, task: Task) -> Result<Status, String> {
    let ask = || {
        let reference = Reference::find(problem, None, true)?
            .ok_or_else(|| format!("{} has no oracle and no brute", problem.name))?;
        reference.answer(&task).map(|answered| answered.expected.unwrap_or_default())
    };
    let expected = task.expected.clone().map_or_else(ask, Ok);
    case.save(&task.input, expected.as_deref().ok())?;
    problem.subject.beyond_the_judge(&task.input).inspect(|warning| note(warning));
    let saved = format!("saved {}", case.input.display());
    match expected {
        Ok(expected) => {
            let shown: Vec<_> = answer::tokens(&expected).take(40).map(decode).collect();
            let shown =
                if shown.is_empty() { "no output".into() } else { cut(&shown.join(" "), 60) };
            say(&printable(&format!("{saved}, expecting {shown}")));
            Ok(Status::Fine)
        }
        Err(cause) => {
            say(&printable(&saved));
            note(&format!(
                "{}\nWrite the answer in {}",
                cause.trim_end(),
                case.input.with_extension("out").display()
            ));
            Ok(if problem.brute().is_some() { Status::Trouble } else { Status::Fine })
        }
    }
}
