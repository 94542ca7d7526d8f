//! `judge bundle`: the text to submit, once it has passed the problem's cases on its own.

use super::args;
use crate::bundle;
use crate::languages::{self, Lang, NATIVE};
use crate::problem::sites::PORT_LANGUAGE;
use crate::problem::source_file::SourceFile;
use crate::problem::workspace::Workspace;
use crate::support::cli::{Arguments, Command, name_option};
use crate::support::status::Status;

pub const COMMAND: Command = Command {
    name: "bundle",
    help: "Print the text to submit, after checking it by its judge's rules.

Usage: judge bundle SOLUTION [OPTIONS]

  SOLUTION         a source file, or its name in the workspace
  --problem NAME   the problem, if the file's name does not tell it
  --cases PATH     check on these cases, as for `test`
  --lang rust|c    default for a name: C if src/bin has NAME.c, else Rust
  --checker FILE   judge answers with this checker
  --set KEY=VALUE  override any key of limits.txt
  --unchecked      print the text even if the check fails
  -o FILE          write there instead of stdout. It replaces only a file that
                   this tool wrote, and nobody has changed since.

Your own headers, modules and libraries are inlined, and the check builds
without your flags. Except on AtCoder, proconio gives way to a stand-in with
OnceSource, input!, input_once!, input_interactive!, #[fastout], Chars, Bytes,
Usize1 and Isize1. Anything else of proconio's fails the check, by name.
Nothing is sent anywhere.

Example: cargo judge bundle leetcode_1263 -o submission.rs",
    positionals: 1..=1,
    options: &["--problem", "--cases", "--lang", "--checker", "--set", "-o"],
    switches: &["--unchecked"],
    run,
};

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let file = choose_file(&workspace, arguments)?;
    let problem = args::problem_of(&workspace, &file.path, arguments)?;
    let setup = args::setup(&workspace, &problem, arguments)?;
    bundle::run(&setup, &file, arguments.path("-o")?, arguments.has("--unchecked"))
}

/// Finds the file to submit. A binary's bare name stands for its C port, if it has one.
fn choose_file(workspace: &Workspace, arguments: &Arguments) -> Result<SourceFile, String> {
    let argument = &arguments.positionals[0];
    let file = workspace.solution(argument)?;
    if let Some(name) = arguments.value("--lang")? {
        let mut all = languages::ALL.into_iter();
        let language = all.find(|language| name.eq_ignore_ascii_case(language.spec().name));
        let language = language.ok_or(format!("--lang takes a language's name, not {name:?}"))?;
        return port(&file, language).map_err(name_option("--lang"));
    }

    if file.language == NATIVE
        && *argument == *file.stem()
        && let Ok(port) = port(&file, PORT_LANGUAGE)
    {
        return Ok(port);
    }
    args::solution(workspace, argument)
}

/// Finds the file beside `file` that has the same name, in another language.
fn port(file: &SourceFile, language: Lang) -> Result<SourceFile, String> {
    let spec = language.spec();
    let path = file.path.with_extension(spec.extensions[0]);
    SourceFile::at(&path).ok_or(format!(
        "{} has no {} port: there is no {}",
        file.name,
        spec.name,
        path.display()
    ))
}
