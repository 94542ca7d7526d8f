//! `judge stress`: searches generated inputs for a failure, shrinks it and reports it.

pub mod coverage;
pub mod report;
pub mod search;
pub mod shrink;

use crate::inputs::{self, InputRequest, Rounds};
use crate::languages::Checks;
use crate::problem::build;
use crate::problem::limit_policy::Purpose;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::report::rerun::Rerun;
use crate::support::deadline::Deadline;
use crate::support::status::Status;
use crate::support::terminal::note;
use crate::verdict::reference::Reference;
use crate::verdict::{Judge, Verdict};
use search::Search;
use std::path::Path;
use std::time::Instant;

/// A slow language stops here, short of the usual count. The rest of 10 s is left for the builds.
const DEFAULT_SECONDS: f64 = 9.0;

/// Stresses the solution of `judge`, which was built from `file` unless it is a command.
pub fn run(
    judge: &Judge,
    file: Option<&SourceFile>,
    against: Option<&SourceFile>,
    request: &InputRequest,
    save_folder: Option<&Path>,
    rerun: &Rerun,
) -> Result<Status, String> {
    let loose_file = file.filter(|_| judge.setup.problem.folder.is_none());
    let Some(mut source) = inputs::find(judge.setup, request)? else {
        return Err(report::why_no_inputs(judge, loose_file));
    };
    let brute_beside = loose_file.and_then(|file| SourceFile::at(&file.brute_path()));
    let reference = find_reference(judge, against.or(brute_beside.as_ref()))?;

    // Checks find faults that no wrong answer would show.
    let mut with_checks = None;
    if let Some(file) = file
        && (reference.is_none() || source.imitates_hidden_tests())
    {
        with_checks = build_with_checks(judge.setup, file)?;
    }

    // The search goes on after a stored case has failed, since it may find a smaller failure.
    let mut search = Search::new(judge, with_checks.as_ref(), reference.as_ref());
    let stored = search.try_stored()?;
    if let Some(stored) = &stored {
        report::announce_stored(stored);
    }

    let start = Instant::now();
    let (small, large) = deadlines(request);
    let wants_large = request.size.is_none() && !judge.solution.is_brute;
    let mut generated = search.try_generated(&mut *source, small, wants_large.then_some(large))?;
    // What is in doubt is shown only if nothing has surely failed.
    if stored.is_some() {
        generated.take_if(|found| found.reported().verdict() == Verdict::InDoubt);
    } else if generated.is_none() {
        generated = search.in_doubt.take();
    }
    if generated.is_some() || stored.is_some() {
        report::announce_generated(generated.as_ref(), &search, request);
    }

    let Some(found) = generated.or(stored) else {
        report::show_pass(&search, &*source, request, start.elapsed().as_secs_f64())?;
        if search.coverage.compared == 0 && reference.is_none() {
            report::suggest_brute(judge, loose_file);
        }
        return Ok(Status::Success);
    };
    let shrunk = shrink::shrink(found, reference.as_ref(), &*source)?;
    report::show_and_save(&shrunk, save_folder, rerun)
}

/// Returns when the small inputs end, and when the large ones do. A search that was given a count
/// takes as long as it needs.
fn deadlines(request: &InputRequest) -> (Deadline, Deadline) {
    match request.rounds {
        Rounds::ForSeconds(seconds) => {
            let end = Deadline::hard(seconds);
            (end, end)
        }
        Rounds::Usual | Rounds::UsualForCommand if request.exhaustive_cells.is_none() => {
            (Deadline::soft(DEFAULT_SECONDS), Deadline::Never)
        }
        _ => (Deadline::Never, Deadline::Never),
    }
}

/// Finds what gives the answers, if they are to be compared.
fn find_reference<'a>(
    judge: &Judge<'a>,
    against: Option<&SourceFile>,
) -> Result<Option<Reference<'a>>, String> {
    // An interactor knows what is right by itself.
    if judge.is_interactive() && against.is_none() {
        return Ok(None);
    }

    let name = judge.name();
    let reference = Reference::find(judge.setup, against, Purpose::Unjudged)?;
    if reference.as_ref().is_some_and(|reference| reference.name() == name) {
        return Err(format!("{name} cannot be its own reference: give --against another solution"));
    }
    Ok(reference)
}

/// Builds the solution a second time, with its language's checks, if that has any.
fn build_with_checks<'a>(setup: &'a Setup, file: &SourceFile) -> Result<Option<Judge<'a>>, String> {
    let checks = file.language.checks_for_hidden_faults();
    if checks == Checks::None || setup.flags.is_debug {
        return Ok(None);
    }
    match build::with_checks(setup, file, checks) {
        Ok(solution) => Judge::new(setup, solution).map(Some),
        Err(_) => {
            note(
                "warning: sanitizers or overflow checks do not work with it here, so they are off",
            );
            Ok(None)
        }
    }
}
