//! Works out what `judge test` is to judge.

use super::args;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::support::cli::Arguments;
use std::collections::BTreeMap;
use std::ffi::OsString;

#[derive(Default)]
pub struct Agenda<'a> {
    pub jobs: Vec<Job>,
    /// Files of `src/bin` that belong to no problem, so that they cannot be judged.
    pub strays: Vec<Stray>,
    /// The setup of each problem that a job is for, by the problem's name.
    setups: BTreeMap<String, Setup<'a>>,
}

/// One program to judge.
pub struct Job {
    /// What stands for the program on the command line. It is empty for a `--command` on cases
    /// that belong to no problem.
    pub argument: String,
    pub program: JobProgram,
    problem: String,
}

pub enum JobProgram {
    File(SourceFile),
    Command(OsString),
}

pub struct Stray {
    pub name: String,
    pub cause: String,
}

impl<'a> Agenda<'a> {
    /// Plans the `--command`; or else the solutions that are named; or else those of the problems
    /// that `--problem` or `--cases` tells; or else all of the workspace's.
    pub fn new(workspace: &'a Workspace, arguments: &Arguments) -> Result<Self, String> {
        let mut agenda = Self::default();
        match arguments.value("--command")? {
            Some(command) => agenda.jobs.push(command_job(workspace, arguments, command.into())?),
            None => agenda.add_files(workspace, arguments)?,
        }

        for Job { problem, .. } in &agenda.jobs {
            if !agenda.setups.contains_key(problem) {
                let setup = args::setup(workspace, problem, arguments)?;
                agenda.setups.insert(problem.clone(), setup);
            }
        }
        Ok(agenda)
    }

    pub fn setups(&self) -> impl Iterator<Item = &Setup<'a>> {
        self.setups.values()
    }

    pub fn setup_of(&self, job: &Job) -> &Setup<'a> {
        &self.setups[&job.problem]
    }

    fn add_files(&mut self, workspace: &Workspace, arguments: &Arguments) -> Result<(), String> {
        for file in files_to_judge(workspace, arguments)? {
            match args::problem_of(workspace, &file.path, arguments) {
                Ok(problem) => {
                    let argument = file.name.clone();
                    self.jobs.push(Job { argument, program: JobProgram::File(file), problem });
                }
                Err(cause)
                    if workspace.solutions.contains(&file) && !arguments.has("--problem") =>
                {
                    self.strays.push(Stray { name: file.name, cause });
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }
}

fn files_to_judge(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<SourceFile>, String> {
    if !arguments.positionals.is_empty() {
        return args::solutions(workspace, arguments);
    }
    let problems = args::problems_of_flags(workspace, arguments)?;
    // With no solution named, this fails unless there is a workspace to take them from.
    workspace.root()?;
    if problems.is_empty() {
        return Ok(workspace.solutions.clone());
    }
    Ok(problems.iter().flat_map(|problem| workspace.solutions_of(problem)).collect())
}

/// Plans a command, which stands in for one solution. Its problem comes from the positional
/// argument, or else from the flags.
fn command_job(
    workspace: &Workspace,
    arguments: &Arguments,
    command: OsString,
) -> Result<Job, String> {
    const NOT_ONE: &str = "--command stands in for one solution: name exactly one";
    let program = JobProgram::Command(command);
    let Some((first, others)) = arguments.positionals.split_first() else {
        let [problem] = &args::problems_of_flags(workspace, arguments)?[..] else {
            return Err(NOT_ONE.into());
        };
        return Ok(Job { argument: problem.clone(), program, problem: problem.clone() });
    };

    if others.iter().any(|other| other != first) {
        return Err(NOT_ONE.into());
    }
    let problem = args::problem_of_command(workspace, first, arguments)?;
    Ok(Job { argument: first.to_string_lossy().into(), program, problem })
}
