//! `judge bundle`: the text to submit, once it has passed the problem's cases on its own.

use super::choose;
use crate::judging::submission::{Approval, Refusal, Submission};
use crate::languages::{self, Lang, NATIVE};
use crate::problem::sites::TWIN;
use crate::problem::workspace::{Solution, Workspace};
use crate::report::explain;
use crate::support::cli::{Arguments, Command};
use crate::support::files;
use crate::support::status::Status;
use crate::support::terminal::{indent, note, say_bytes};

pub const COMMAND: Command = Command {
    name: "bundle",
    help: "Print the text to submit, after checking it by its judge's rules.

Usage: judge bundle SOLUTION [OPTIONS]

  SOLUTION        a name in src/bin, or the path of a source file
  --problem NAME  the problem, if the file's name does not tell it
  --lang rust|c   default for a name: C if src/bin has NAME.c, else Rust
  --unchecked     print the text even if the check fails
  -o FILE         write there instead of stdout. It replaces no solution, and no
                  file that git tracks in the workspace or that is part of it.

In proconio's place comes a stand-in with OnceSource, input!, input_once!,
input_interactive!, #[fastout], Chars, Bytes, Usize1 and Isize1. Anything else
of proconio's fails the check, by name. Nothing is sent anywhere.

Example: cargo judge bundle leetcode_1263 -o submission.rs",
    words: 1..=1,
    options: &["--problem", "--lang", "-o"],
    switches: &["--unchecked"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    workspace.root()?;
    let file = choose_file(&workspace, arguments)?;
    let problem = choose::problem(
        &workspace,
        &choose::problem_of(&workspace, &file.path, arguments, false)?,
        arguments,
    )?;
    let mut submission = Submission::prepare(&problem, &file)?;
    let destination = arguments.path("-o")?;
    destination.map_or(Ok(()), |path| workspace.ensure_replaceable(path, &submission.files))?;

    let (site, bytes) = (problem.site, submission.source.bytes());
    if site.offer(file.language).is_some() && !site.source_bytes.contains(&bytes.len()) {
        let (least, most) = site.source_bytes.clone().into_inner();
        return Err(format!(
            "{} takes {least} to {most} bytes of source, not {}",
            site.name,
            bytes.len()
        ));
    }
    let checked = submission.check().map_err(|refusal| match refusal {
        Refusal::Unbuilt(words) => (Status::Trouble, words),
        Refusal::Unchecked(cause) => (Status::Trouble, format!("cannot be checked: {cause}")),
        Refusal::Failed(failure) => {
            let (task, outcome) = *failure;
            let place =
                task.path.as_ref().map_or(task.name.clone(), |path| path.display().to_string());
            let explanation = indent(&explain::failure(problem.subject, &task, &outcome));
            (
                outcome.verdict.status(),
                format!("fails {place}: {}\n{}", outcome.cause, explanation.trim_end()),
            )
        }
    });
    let approval = match checked {
        Ok(approval) => approval,
        Err((_, cause)) if arguments.has("--unchecked") => {
            note(&format!("warning: the bundle {}", submission.in_users_terms(&cause)));
            Approval {
                summary: "UNCHECKED: printed though its check failed".into(),
                ..Approval::default()
            }
        }
        Err((status, cause)) => {
            let cause = submission.in_users_terms(&cause);
            note(&format!(
                "error: no submission, since the bundle {cause}\n--unchecked prints it all the same."
            ));
            return Ok(status);
        }
    };
    match destination {
        Some(path) => files::replace(path, &bytes)?,
        None => say_bytes(&bytes),
    }
    let advice = site.advice(&problem.name, submission.source.language, approval.dialect);
    note(&format!("{advice} ({} bytes; {})", bytes.len(), approval.summary));
    approval.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    Ok(Status::Fine)
}

/// A binary's name stands for its twin, if it has one.
fn choose_file(workspace: &Workspace, arguments: &Arguments) -> Result<Solution, String> {
    let word = &arguments.words[0];
    let file = workspace.solution(word)?;
    let twin_in = |language: Lang| {
        let facts = language.facts();
        let path = file.path.with_extension(facts.extensions[0]);
        Solution::at(&path).ok_or(format!(
            "{} has no {} twin: there is no {}",
            file.name,
            facts.name,
            path.display()
        ))
    };
    match arguments.value("--lang")? {
        Some(name) => {
            let language = languages::ALL
                .into_iter()
                .find(|language| name.eq_ignore_ascii_case(language.facts().name));
            twin_in(language.ok_or(format!("--lang takes a language's name, not {name:?}"))?)
        }
        None if file.language == NATIVE && *word == *file.stem() => {
            twin_in(TWIN).or_else(|_| choose::solution(workspace, word))
        }
        None => choose::solution(workspace, word),
    }
}
