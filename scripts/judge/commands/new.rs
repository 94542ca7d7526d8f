//! `judge new`: starts a solution, and its problem if that is new too.

use crate::languages::NATIVE;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::{TEMPLATE_STEM, Workspace};
use crate::problem::{helpers, scaffold, settings};
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::escape::printable;
use crate::support::status::Status;
use crate::support::terminal::say;

pub const COMMAND: Command = Command {
    name: "new",
    help: "Start a solution or a helper, with the rest left to fill in.

Usage: judge new NAME[.rs | .c | .cpp | .py | .java] [--problem NAME]

  --problem NAME  join or start this problem, whatever NAME begins with

A name that begins with a problem's is a solution to it. Any other starts a new
problem, with a folder for its cases. A leetcode_ name gets a Solution class.
The file goes into src/bin, or outside a workspace into the current folder.
For a file such as mine.py that has no problem, mine_brute.py goes beside it.

A whole program is a copy of your template.EXT, if the workspace has one at its
top. With --problem, gen.py, checker.py and interactor.py start that helper.

Example: cargo judge new leetcode_1263_mine.py",
    positionals: 1..=1,
    options: &["--problem"],
    switches: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find_to_fill()?;
    if let Some(solution) = SourceFile::with_brute_at(arguments.positionals[0].as_ref())
        && workspace.problem_of(&solution.path).is_err()
        && !arguments.has("--problem")
    {
        scaffold::start_brute(&workspace, &solution)?;
        say(&printable(&format!("next: fill it in, and stress {} again", solution.name)));
        return Ok(Status::Success);
    }

    let argument = arguments.positionals[0].to_string_lossy();
    let (stem, extension) =
        argument.split_once('.').unwrap_or((&argument, NATIVE.spec().extensions[0]));
    if stem == TEMPLATE_STEM && !arguments.has("--problem") {
        scaffold::start_template(&workspace, extension)?;
        say("next: make it your own, and each new program will be a copy of it");
    } else if helpers::STEMS.contains(&stem) && !workspace.has_problem(stem) {
        start_helper(&workspace, stem, extension, arguments)?;
    } else {
        start_solution(&workspace, stem, extension, arguments)?;
    }
    Ok(Status::Success)
}

fn start_helper(
    workspace: &Workspace,
    stem: &str,
    extension: &str,
    arguments: &Arguments,
) -> Result<(), String> {
    let Some(problem) = problem_to_join(workspace, arguments)? else {
        return Err(format!("{stem} is a problem's helper: say whose, with --problem"));
    };
    scaffold::start_helper(&workspace.problem_folder(&problem), stem, extension)?;
    if !workspace.has_problem(&problem) {
        start_problem(workspace, &problem)?;
    }
    say("next: fill it in, as its first lines say");
    Ok(())
}

fn start_solution(
    workspace: &Workspace,
    stem: &str,
    extension: &str,
    arguments: &Arguments,
) -> Result<(), String> {
    let (stem, problem) = stem_and_problem(workspace, stem, arguments)?;
    let solution = scaffold::start_solution(workspace, &stem, extension, &problem)?;

    if !workspace.has_problem(&problem) {
        start_problem(workspace, &problem)?;
    } else if !stem.eq_ignore_ascii_case(&problem) && !arguments.has("--problem") {
        say(&format!("it joins the problem {problem} (`--problem {stem}` would start another)"));
    } else {
        say(&format!("it joins the problem {problem}"));
    }
    let tool = workspace.judge_command();
    say(&format!("next: fill in the solver, then run `{tool} test {solution}`"));
    Ok(())
}

fn start_problem(workspace: &Workspace, problem: &str) -> Result<(), String> {
    let folder = workspace.problem_folder(problem);
    settings::start_folder(&folder)?;
    say(&printable(&format!(
        "started a new problem in {} (`{} add {problem}` saves cases)",
        folder.display(),
        workspace.judge_command()
    )));
    Ok(())
}

/// Returns the problem that `--problem` names, which may be a new one.
fn problem_to_join(workspace: &Workspace, arguments: &Arguments) -> Result<Option<String>, String> {
    let Some(flagged) = arguments.value("--problem")? else { return Ok(None) };
    let problem = workspace.problem_or_new(flagged);
    scaffold::ensure_plain(&problem, workspace.kind).map_err(name_option("--problem"))?;
    Ok(Some(problem))
}

/// Returns the stem of the new file, and its problem. A solution belongs to a problem by its name,
/// so with `--problem` it gets that name in front if it lacks it.
fn stem_and_problem(
    workspace: &Workspace,
    stem: &str,
    arguments: &Arguments,
) -> Result<(String, String), String> {
    let Some(problem) = problem_to_join(workspace, arguments)? else {
        let problem = workspace.kind.owner(&workspace.problems, stem).unwrap_or(stem);
        return Ok((stem.into(), problem.into()));
    };

    let mut problems = workspace.problems.clone();
    problems.push(problem.clone());
    for candidate in [stem.to_string(), format!("{problem}_{stem}")] {
        if workspace.kind.owner(&problems, &candidate) == Some(&problem) {
            return Ok((candidate, problem));
        }
    }
    Err("that name would belong to another problem".into())
}
