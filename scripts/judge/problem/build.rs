//! Builds a problem's solutions and its helper programs.

use super::run_mode::{self, Convention, ProgramReason, RunMode, Situation};
use super::setup::Setup;
use super::sites::Site;
use super::source_file::SourceFile;
use crate::compile::{BuildError, Builder, Program};
use crate::languages::source::Source;
use crate::languages::{BuildRequest, Checks, Lang, NATIVE};
use crate::process::{FaultKind, Limits, Runner, Task};
use crate::support::files;
use std::ffi::OsStr;

/// A solution that is ready to be judged.
#[derive(Clone)]
pub struct BuiltSolution {
    pub program: Program,
    pub mode: RunMode,
    /// Whether a whole program gets a case's boards as they are stored, and not rewritten in the
    /// site's own format. The workspace's readers take any form, and so may a command.
    pub takes_raw_boards: bool,
    /// Whether it is slow by design, so that the largest inputs are not for it.
    pub is_brute: bool,
}

/// Returns what the problem and its cases say about how a file is to be run.
pub fn situation<'a>(setup: &'a Setup) -> Situation<'a> {
    let problem = &setup.problem;
    let typical_case = setup.typical_case.as_ref();
    let convention = if problem.site.calls_a_method {
        Convention::Calls
    } else if problem.folder.is_some() {
        Convention::Programs
    } else if typical_case.is_some_and(|case| case.is_pasted) {
        Convention::Calls
    } else {
        Convention::Unknown
    };
    Situation { convention, typical_case, method_name: problem.input_kind.method_name() }
}

/// Lets a shell command take a solution's place.
pub fn command(setup: &Setup, text: &OsStr) -> Result<BuiltSolution, String> {
    Ok(BuiltSolution {
        program: setup.workspace.builder.command(text)?,
        mode: RunMode::Program(ProgramReason::NoClass),
        takes_raw_boards: true,
        is_brute: false,
    })
}

/// Builds a checker or a generator. It is a whole program, whatever the problem's site.
pub fn helper(builder: &Builder, file: &SourceFile) -> Result<Program, String> {
    let source = Source::read(&file.path, file.language)?;
    let request = BuildRequest::new(&file.name, &file.path, &source, builder.package.as_ref());
    match builder.compile(&request) {
        Ok(program) => Ok(program),
        Err(BuildError::Rejected(diagnostics)) => {
            Err(format!("{} does not build:\n{diagnostics}", file.name))
        }
        Err(other) => Err(other.into()),
    }
}

/// Builds a solution as its site would, or with all checks under `--debug`.
pub fn solution(setup: &Setup, file: &SourceFile) -> Result<BuiltSolution, BuildError> {
    with_checks(setup, file, if setup.flags.is_debug { Checks::Debug } else { Checks::None })
}

/// Builds a solution with those checks built in.
pub fn with_checks(
    setup: &Setup,
    file: &SourceFile,
    checks: Checks,
) -> Result<BuiltSolution, BuildError> {
    let source = Source::read(&file.path, file.language)?;
    let mode = run_mode::choose(&source, &situation(setup))
        .map_err(|error| error.reworded(|cause| format!("{}: {cause}", file.name)))?;
    // A class is built in LeetCode's dialect, for which the drivers are written.
    let package = setup.workspace.builder.package.as_ref().filter(|_| mode.entry().is_none());
    let request = BuildRequest {
        entry: mode.entry(),
        checks,
        ..BuildRequest::new(&file.name, &file.path, &source, package)
    };
    let explanation = mode.explanation().map(|sentence| format!("\n{sentence}"));
    let explanation = explanation.unwrap_or_default();

    let mut program = match compile_quickest(setup, &request) {
        Ok(program) => program,
        Err(error @ BuildError::NoCompiler(_)) => return Err(error),
        Err(error) => {
            let heading = format!("{} does not build:", file.name);
            return Err(error.reworded(|cause| format!("{heading}\n{cause}{explanation}")));
        }
    };
    if program.dialect > 0 {
        program.warnings += &format!(
            "note: built as {}, an older standard: it does not build as {}\n",
            request.dialects[program.dialect].name, request.dialects[0].name
        );
    }
    program.warnings += explanation.trim_start();
    Ok(BuiltSolution {
        program,
        mode,
        takes_raw_boards: file.language == NATIVE,
        is_brute: setup.is_brute(file),
    })
}

/// Compiles just the part of a file that a driver needs, if that builds alone, or else all of it.
fn compile_quickest(setup: &Setup, request: &BuildRequest) -> Result<Program, BuildError> {
    if request.entry.is_some()
        && let Some(part) = request.source.language.reduced_source(request.source)
        && let Ok(program) =
            compile(setup, &BuildRequest { source: &part, is_alone: true, ..*request })
    {
        return Ok(program);
    }
    compile(setup, request)
}

/// Compiles a solution with what its site adds. If the compiler rejects it, the error says why the
/// site's might not.
pub fn compile(setup: &Setup, request: &BuildRequest) -> Result<Program, BuildError> {
    let builder = &setup.workspace.builder;
    let language = request.source.language;
    if request.checks != Checks::None {
        ensure_sanitizers_start(builder, language)?;
    }

    let site = if request.entry.is_some() { Site::for_methods() } else { setup.problem.site };
    let rules = site.rules_or_usual(language);
    let request = BuildRequest {
        site_flags: rules.flags,
        site_has_libraries: rules.has_libraries,
        ..*request
    };
    let diagnostics = match builder.compile(&request) {
        Ok(mut program) => {
            for &(name, value) in site.environment {
                program.executable.environment.push((name, value.into()));
            }
            return Ok(program);
        }
        Err(BuildError::Rejected(diagnostics)) => diagnostics,
        Err(other) => return Err(other),
    };

    if let Some(cause) = request.entry.and_then(|entry| entry.excuse_for_build(&diagnostics)) {
        return Err(BuildError::Other(format!("{diagnostics}\n{cause}")));
    }
    if let Ok(toolchain) = builder.toolchain(language)
        && let Some(note) = site.note_on_older_compiler(language, &toolchain.version())
    {
        return Err(BuildError::Rejected(format!("{diagnostics}\n{note}")));
    }
    Err(BuildError::Rejected(diagnostics))
}

/// Fails if a program that does nothing cannot run under the language's sanitizers. On some systems
/// they hang or crash before `main`, which is no fault of a solution.
fn ensure_sanitizers_start(builder: &Builder, language: Lang) -> Result<(), BuildError> {
    if language.checks_for_hidden_faults() != Checks::Sanitizers {
        return Ok(());
    }
    let source = Source::unicode("int main(void) { return 0; }", language);
    let path = files::user_cache().join("empty").with_extension(language.spec().extensions[0]);
    let request = BuildRequest {
        checks: Checks::Sanitizers,
        is_alone: true,
        ..BuildRequest::new("a trial of the sanitizers", &path, &source, None)
    };
    // If there are no sanitizers at all, the solution's own build says so.
    let Ok(program) = builder.compile(&request) else { return Ok(()) };

    let limits = Limits::default();
    let run = Runner::new(&program.executable).run(&Task::new(&[], limits, usize::MAX));
    match run.ok().and_then(|run| run.fault(limits)) {
        Some(fault) if fault.kind != FaultKind::Starved => Err(BuildError::NoCompiler(format!(
            "the sanitizers do not work here, even on an empty program: {}",
            fault.cause
        ))),
        _ => Ok(()),
    }
}
