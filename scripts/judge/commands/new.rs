//! `judge new`: starts a solution, and its problem if that is new too.

use crate::build::languages::Language;
use crate::cli::{Arguments, Command};
use crate::escape::printable;
use crate::files;
use crate::limits::{self, Limits};
use crate::sites::Site;
use crate::status::Status;
use crate::terminal::say;
use crate::workspace::{Solution, Workspace};

pub const COMMAND: Command = Command {
    name: "new",
    help: "Start a solution in src/bin, with the solver left to fill in.

Usage: judge new NAME[.rs | .c | .cpp | .py | .java]

A name that begins with a problem's is a solution to it. Any other starts a new
problem, with a folder for its cases. A leetcode_ name gets a Solution class.

Example: cargo judge new leetcode_1263_mine.py",
    words: 1..=1,
    options: &[],
    switches: &[],
    run,
};

/// The tool's own name, the readers' folder, and those that cargo forbids.
const RESERVED: [&str; 6] = ["judge", "input", "build", "deps", "examples", "incremental"];

macro_rules! templates {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

/// Each is named for a problem, or for what its site takes: a `method` or a `program`.
const TEMPLATES: [(&str, &str); 15] = templates!(
    "leetcode_1263.rs" "leetcode_1263.cpp" "leetcode_1263.py" "leetcode_1263.java"
    "hdu_1254.rs" "aizu_1218.rs"
    "method.rs" "method.cpp" "method.py" "method.java"
    "program.rs" "program.c" "program.cpp" "program.py" "program.java"
);

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let word = arguments.words[0].to_string_lossy();
    let (stem, extension) = word.split_once('.').unwrap_or((&word, "rs"));
    let file_name = format!("{stem}.{extension}");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let is_name =
        stem.starts_with(|c: char| c.is_ascii_alphabetic()) && stem.chars().all(is_allowed);
    let Some(language) =
        Language::of(file_name.as_ref()).filter(|_| is_name && extension.chars().all(is_allowed))
    else {
        return Err(format!(
            "{word:?} cannot name a solution: start with a letter, use letters, digits, _ and -, \
             and end with nothing, .rs, .c, .cpp, .py or .java"
        ));
    };
    if RESERVED.contains(&stem) {
        return Err(format!("{stem:?} cannot name a solution: it is reserved"));
    }
    // Cargo and some file systems take these for the same name.
    let fold = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let is_twin =
        |other: &&Solution| other.language == language && fold(&other.stem()) == fold(stem);
    if let Some(twin) = workspace.solutions.iter().find(is_twin) {
        return Err(format!("{} exists already", twin.path.display()));
    }

    let problem = workspace.problem_of(stem).ok();
    let kind = if Site::of(stem).calls_a_method { "method" } else { "program" };
    let template = [problem.unwrap_or(stem), kind].into_iter().find_map(|name| {
        let wanted = format!("{name}.{}", language.facts().extensions[0]);
        TEMPLATES.iter().find(|(name, _)| *name == wanted)
    });
    let (_, template) = template.ok_or("there is no driver for LeetCode's C: use .cpp")?;
    let source = workspace.source_folder().join(&file_name);
    files::create(&source, template.as_bytes())?;
    say(&printable(&format!("wrote {}", source.display())));
    if problem.is_none() {
        let folder = workspace.cases_folder(stem);
        files::create_folder(&folder)?;
        files::create(&folder.join(limits::FILE_NAME), Limits::DEFAULT.file_text().as_bytes())?;
        say(&printable(&format!(
            "started a new problem: put its cases in {} as NAME.in and NAME.out",
            folder.display()
        )));
    }
    let name = if language == Language::Rust { stem } else { &file_name };
    say(&format!("next: fill in the solver, then run `{} test {name}`", workspace.judge_command()));
    Ok(Status::Fine)
}
