//! `judge bundle`: the text to submit, once it has passed the problem's cases on its own.

use super::explain;
use crate::bundle::{compile::Compiler, inline, leetcode, proconio};
use crate::cases::Case;
use crate::cli::{Arguments, Command, Status};
use crate::files;
use crate::limits::Limits;
use crate::puzzle::format::Format;
use crate::run::{Program, Runner, Verdict};
use crate::terminal::{count, indent, note, progress, say};
use crate::workspace::Workspace;

pub const COMMAND: Command = Command {
    name: "bundle",
    help: "Print the text to submit, after building it alone and running the cases on it.

Usage: judge bundle BINARY [--lang rust|c] [-o FILE]

  --lang rust|c  default: C if src/bin has BINARY.c, else Rust
  -o FILE        write there instead of stdout

RUSTC and CC name the compilers for the check. Nothing is sent anywhere.

Example: cargo judge bundle leetcode_1263 -o submission.rs",
    words: 1..=1,
    options: &["--lang", "-o"],
    switches: &[],
    run,
};

const HDU_SOURCE_BYTES: std::ops::RangeInclusive<usize> = 51..=65_536;

struct Submission {
    text: String,
    /// What the judge compiles, if it adds to the text.
    in_driver: Option<String>,
    compiler: Option<Compiler>,
    /// What it takes from proconio beyond the stand-in.
    lacking: Vec<String>,
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    let workspace = Workspace::find()?;
    let binary = workspace.binary(&arguments.words[0])?;
    let problem = workspace.problem_of(binary)?;
    let (format, destination) = (Format::of(problem), arguments.path("-o")?);
    let c_twin = workspace.source(binary, "c");
    let is_c = match arguments.value("--lang")? {
        None => c_twin.is_file(),
        Some(language) if language == "rust" => false,
        Some(language) if language == "c" && c_twin.is_file() => true,
        Some(language) if language == "c" => {
            return Err(format!("{binary} has no C twin: there is no {}", c_twin.display()));
        }
        Some(other) => return Err(format!("--lang takes rust or c, not {other:?}")),
    };

    let Submission { text, in_driver, compiler, lacking } =
        prepare(&workspace, binary, format, is_c)?;
    if is_c && format == Some(Format::Hdu) && !HDU_SOURCE_BYTES.contains(&text.len()) {
        return Err(format!("HDU takes 51 to 65,536 bytes of source, not {}", text.len()));
    }
    let check = if let Some(compiler) = compiler {
        let folder = workspace.cases_folder(problem);
        let (cases, limits) = (Case::find(&folder)?, Limits::load(&folder, arguments)?);
        progress("building the bundle");
        let (program, _scratch) =
            compiler.build(in_driver.as_ref().unwrap_or(&text)).map_err(|words| {
                let cause = match lacking.join("`, `") {
                    names if names.is_empty() => names,
                    names => format!(": the stand-in for proconio lacks `{names}`"),
                };
                format!("no submission, since the bundle does not build alone{cause}\n{words}")
            })?;
        if let Some(failure) = first_failure(program, &cases, format, limits)? {
            note(&format!("error: no submission, since the bundle fails {failure}"));
            return Ok(Status::Failed);
        }
        format!("passed {} locally", count(cases.len(), "case"))
    } else {
        "not checked, since no C compiler was found".to_string()
    };

    let sources =
        ["src", "scripts", "testcases", "Cargo.toml"].map(|part| workspace.root.join(part));
    match destination {
        Some(path) => files::write_product(path, &text, &sources)?,
        None => say(text.strip_suffix('\n').unwrap_or(&text)),
    }
    let language = if is_c { "C" } else { "Rust" };
    let advice = match format {
        Some(Format::LeetCode) => format!("Paste into LeetCode problem 1263 and pick {language}"),
        Some(Format::Hdu) if is_c => "Paste into HDU problem 1254 and pick GCC or G++".to_string(),
        Some(Format::Hdu) => {
            "This is Rust, which HDU will not take: `judge bundle hdu_1254` gives C".into()
        }
        Some(Format::Aizu) => format!("Paste into Aizu problem 1218 and pick {language}"),
        None => format!("Paste into the judge of {problem} and pick {language}"),
    };
    note(&format!("{advice} ({} bytes; {check})", text.len()));
    Ok(Status::Fine)
}

fn prepare(
    workspace: &Workspace,
    binary: &str,
    format: Option<Format>,
    is_c: bool,
) -> Result<Submission, String> {
    let file = workspace.source(binary, if is_c { "c" } else { "rs" });
    let (mut in_driver, mut lacking) = (None, Vec::new());
    let text = if is_c {
        inline::read_source(&file)?.trim_end().to_string() + "\n"
    } else if format == Some(Format::LeetCode) {
        let marked = leetcode::between_marks(&inline::read_source(&file)?)
            .map_err(|cause| format!("{} {cause}", file.display()))?;
        in_driver = Some(leetcode::in_driver(&marked));
        marked
    } else {
        let whole = inline::with_modules(&file)?;
        lacking.extend(proconio::beyond_stand_in(&whole).into_iter().map(String::from));
        proconio::replace(&whole).trim_end().to_string() + "\n"
    };
    let edition = if format == Some(Format::Aizu) { 2018 } else { 2024 };
    let compiler = if is_c { Compiler::c() } else { Some(Compiler::rust(edition)) };
    Ok(Submission { text, in_driver, compiler, lacking })
}

fn first_failure(
    program: Program,
    cases: &[Case],
    format: Option<Format>,
    limits: Limits,
) -> Result<Option<String>, String> {
    let mut runner = Runner::start(program)?;
    for case in cases {
        let (mut input, expected) = (files::read(&case.input)?, case.expected()?);
        let mut boards = Vec::new();
        // A case may be saved in any form that our readers take. The judge sends only its own.
        if let Some(format) = format {
            boards = format.read(&input).map_err(|e| format!("{}, {e}", case.input.display()))?;
            input = format.write(&boards).into_bytes();
        }
        let run = runner.judge(&input, &expected, limits)?;
        if run.verdict != Verdict::Accepted {
            let explanation = indent(&explain::failure(&run, &expected, &boards));
            return Ok(Some(format!("{}: {}\n{explanation}", case.input.display(), run.cause)));
        }
    }
    Ok(None)
}
