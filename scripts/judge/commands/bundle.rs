//! `judge bundle`: the text to submit, once it has passed the problem's cases on its own.

use super::{choose, suite};
use crate::build::compile::{Recipe, compile};
use crate::build::entry::{self, Entry};
use crate::build::languages::Language;
use crate::build::source::Source;
use crate::build::{BuildError, no_solution_class, wrap};
use crate::bundle::{inline, leetcode, proconio};
use crate::cases::Case;
use crate::cli::{Arguments, Command};
use crate::files;
use crate::problem::Problem;
use crate::status::Status;
use crate::terminal::{count, indent, note, say_bytes};
use crate::workspace::{Solution, Workspace};
use std::path::{Path, PathBuf};

pub const COMMAND: Command = Command {
    name: "bundle",
    help: "Print the text to submit, after building it alone and testing it.

Usage: judge bundle SOLUTION [OPTIONS]

  SOLUTION        a name in src/bin, or the path of a source file
  --problem NAME  the problem, if the file's name does not start with it
  --lang rust|c   default for a name: C if src/bin has NAME.c, else Rust
  --unchecked     print the text even if the check fails
  -o FILE         write there instead of stdout

Nothing is sent anywhere.

Example: cargo judge bundle leetcode_1263 -o submission.rs",
    words: 1..=1,
    options: &["--problem", "--lang", "-o"],
    switches: &["--unchecked"],
    run,
};

const C89: &str = "-std=c89 -pedantic-errors";

struct Submission {
    source: Source,
    /// The method that the judge calls, if it takes no whole program.
    entry: Option<Entry>,
    /// The files that it is made of.
    files: Vec<PathBuf>,
    /// What it takes from proconio beyond the stand-in.
    lacking: Vec<String>,
}

/// Why a check failed, and the exit status for that.
type Refusal = (Status, String);

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let file = choose_file(&workspace, arguments)?;
    let problem =
        choose::problem(&workspace, choose::problem_of(&workspace, &file, arguments)?, arguments)?;
    let mut submission = prepare(&problem, &file)?;
    let destination = arguments.path("-o")?;
    destination.map_or(Ok(()), |path| ensure_replaceable(path, &workspace, &submission.files))?;

    let (site, bytes) = (problem.site, submission.source.bytes());
    let is_taken = site.languages.iter().any(|(language, _)| *language == file.language);
    if is_taken && !site.source_bytes.contains(&bytes.len()) {
        let (least, most) = site.source_bytes.clone().into_inner();
        return Err(format!(
            "{} takes {least} to {most} bytes of source, not {}",
            site.name(),
            bytes.len()
        ));
    }
    let check = match check(&problem, &file, &mut submission) {
        Ok(summary) => summary,
        Err((_, cause)) if arguments.has("--unchecked") => {
            note(&format!("warning: the bundle {cause}"));
            "UNCHECKED: printed though its check failed".to_string()
        }
        Err((status, cause)) => {
            note(&format!(
                "error: no submission, since the bundle {cause}\n\
                 --unchecked prints it all the same."
            ));
            return Ok(status);
        }
    };
    match destination {
        Some(path) => files::replace(path, &bytes)?,
        None => say_bytes(&bytes),
    }
    note(&format!(
        "{} ({} bytes; {check})",
        site.advice(problem.name, submission.source.language),
        bytes.len()
    ));
    if file.language == Language::Java
        && submission.entry.is_none()
        && wrap::main_class(&submission.source).is_none_or(|name| name != "Main")
    {
        note("warning: most judges start the class that is named Main");
    }
    Ok(Status::Fine)
}

/// A Rust binary's name stands for its C twin, if it has one.
fn choose_file(workspace: &Workspace, arguments: &Arguments) -> Result<Solution, String> {
    let file = workspace.solution(&arguments.words[0])?;
    let twin_path = file.path.with_extension("c");
    let twin = Solution::at(&twin_path);
    match arguments.value("--lang")? {
        None if file.language == Language::Rust && arguments.words[0] == *file.stem() => {
            Ok(twin.unwrap_or(file))
        }
        None => Ok(file),
        Some(language) if language == "c" => {
            twin.ok_or(format!("{} has no C twin: there is no {}", file.name, twin_path.display()))
        }
        Some(language) if language == "rust" => Solution::at(&file.path.with_extension("rs"))
            .ok_or(format!("{} is not Rust", file.name)),
        Some(other) => Err(format!("--lang takes rust or c, not {other:?}")),
    }
}

fn prepare(problem: &Problem, file: &Solution) -> Result<Submission, String> {
    let in_file = |cause: String| format!("{}: {cause}", file.path.display());
    let mut source = Source::read(&file.path, file.language)?;
    let (mut entry, mut files, mut lacking) = (None, Vec::new(), Vec::new());
    if problem.site.calls_a_method {
        source = leetcode::submission(&source).map_err(in_file)?;
        let found = entry::find(&source, problem.method_name()).map_err(in_file)?;
        let found = found.ok_or_else(|| in_file(no_solution_class(file.language)))?;
        if let Some(wanted) =
            problem.method_name().filter(|name| !entry::is_same_name(name, &found.name))
        {
            return Err(in_file(format!("LeetCode calls {wanted}, not {}", found.name)));
        }
        entry = Some(found);
    }
    if file.language == Language::Rust {
        (source, files) = inline::with_modules(&source, &file.path)?;
        lacking.extend(proconio::beyond_stand_in(&source).into_iter().map(String::from));
        source = proconio::replace(&source);
    } else if file.language == Language::Java {
        source = source.edited(wrap::package_line(&source).into_iter().collect());
    }
    files.push(file.path.clone());
    let source = source.with_text(source.text.trim_end().to_string() + "\n");
    Ok(Submission { source, entry, files, lacking })
}

/// Builds the text as its judge might, runs the cases, and says what passed.
fn check(
    problem: &Problem,
    file: &Solution,
    submission: &mut Submission,
) -> Result<String, Refusal> {
    let language = submission.source.language;
    let dialects = match language {
        Language::Rust => {
            problem.site.editions.iter().map(|year| format!("--edition={year}")).collect()
        }
        Language::C if problem.site.needs_c89 => vec![C89.to_string()],
        _ => vec![language.facts().dialect.to_string()],
    };
    let trouble = |cause: String| (Status::Trouble, format!("cannot be checked: {cause}"));
    let cases = Case::find(&problem.folder).map_err(trouble)?;
    for dialect in &dialects {
        // Messages count the bundle's lines, not the file's.
        let path = file.path.with_file_name(format!("bundle of {}", file.stem()));
        let (source, entry) = (&submission.source, submission.entry.as_ref());
        let recipe = Recipe {
            name: "it",
            path: &path,
            entry,
            dialect,
            is_alone: true,
            ..Recipe::new(file, source)
        };
        let program = match compile(problem.workspace, &recipe) {
            Ok(program) => program,
            Err(BuildError::NoCompiler(cause)) if language != Language::Rust => {
                return Ok(format!("not checked, since {cause}"));
            }
            Err(error) => {
                let refusal = (Status::Trouble, why_unbuilt(submission, dialect, error.into()));
                if dialect != C89 {
                    return Err(refusal);
                }
                // Newer C is mostly C++ too, which such a judge also takes.
                submission.source.language = Language::Cpp;
                let as_cpp = check(problem, file, submission)
                    .map(|summary| format!("it is not C89; {summary}"));
                return as_cpp.map_err(|(status, cause)| {
                    if status == Status::Failed { (status, cause) } else { refusal }
                });
            }
        };
        let mut failure = None;
        suite::judge_cases(problem, &program, &cases, &mut |record| {
            failure = Some(record).filter(|record| !record.is_accepted());
            failure.is_none()
        })
        .map_err(trouble)?;
        if let Some(record) = failure {
            let place = record
                .case
                .map_or("its cases together".into(), |case| case.input.display().to_string());
            let cause = format!("fails {place}: {}\n{}", record.cause, indent(&record.explanation));
            return Err((record.verdict.status(), cause.trim_end().to_string()));
        }
    }
    let dialects = dialects.join(" and ").replace("--edition=", "edition ");
    let tool = format!("{}, {dialects}", language.version());
    Ok(format!(
        "passed {} locally with {}",
        count(cases.len(), "case"),
        tool.trim_end_matches([',', ' '])
    ))
}

fn why_unbuilt(submission: &Submission, dialect: &str, words: String) -> String {
    let hint = match submission.lacking.join("`, `") {
        names if names.is_empty() => {
            "a submission is one file, so move into it what it takes from others".into()
        }
        names => format!("the stand-in for proconio lacks `{names}`"),
    };
    let words = words.split_once('\n').map_or(&*words, |(_, compilers)| compilers);
    format!("does not build alone ({dialect}):\n{words}\nnote: {hint}")
}

/// An earlier bundle may be replaced, but not the solution, nor what is part of the workspace.
fn ensure_replaceable(
    path: &Path,
    workspace: &Workspace,
    sources: &[PathBuf],
) -> Result<(), String> {
    const LAYOUT: [&str; 6] =
        ["src", "scripts", "testcases", "Cargo.toml", "Cargo.lock", "README.md"];
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let root = workspace.root.canonicalize().unwrap_or(workspace.root.clone());
    let in_layout = LAYOUT
        .iter()
        .flat_map(|part| root.join(part).canonicalize())
        .any(|part| real.starts_with(part));
    let is_kept = real.strip_prefix(&root).is_ok_and(|below| {
        let mut git = std::process::Command::new("git");
        git.args(["--literal-pathspecs", "ls-files", "--error-unmatch", "--"])
            .arg(below)
            .current_dir(&root);
        below.to_string_lossy().starts_with('.')
            || git.output().is_ok_and(|git| git.status.success())
    });
    let solutions = workspace.solutions.iter().map(|solution| &solution.path);
    if in_layout || is_kept || solutions.chain(sources).any(|source| files::is_same(source, path)) {
        return Err(format!(
            "{} is a source file or part of the workspace: write somewhere else",
            path.display()
        ));
    }
    Ok(())
}
