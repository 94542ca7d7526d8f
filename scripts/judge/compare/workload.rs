//! Chooses the inputs that programs are timed on, a workload for each column, and gets the expected
//! answers.

use crate::inputs::{self, InputRequest, InputSource};
use crate::problem::build::BuiltSolution;
use crate::problem::limit_policy::Purpose;
use crate::problem::setup::Setup;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::deadline::Deadline;
use crate::support::terminal::{note, progress};
use crate::verdict::reference::{self, Answered, Reference};

/// What the programs' answers are checked against, from the surest to the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checking {
    /// The expected answers come from a source that is not among the compared programs.
    Reference,
    /// One of the compared programs gave them.
    EachOther,
    /// There are none, or some leave an answer in doubt.
    Nothing,
}

/// Returns the chosen cases; or else generated inputs of that size, or of the site's largest; or
/// else the problem's own cases. Generated inputs get their answers as by `add_answers`.
pub fn choose(
    setup: &Setup,
    size: Option<usize>,
    compared: &[&BuiltSolution],
) -> Result<(Vec<Workload>, Checking), String> {
    let Some(source) = choose_source(setup)? else {
        return Ok((vec![of_stored_cases(setup)?], Checking::Reference));
    };
    progress("making inputs");
    let mut workloads = source.workloads(size)?;
    let checking = add_answers(setup, &mut workloads, compared)?;
    Ok((workloads, checking))
}

/// Finds what makes the inputs, or `None` if stored cases are to be timed. A statement's examples
/// are too small to time, so a statement in `--cases` stands for its constraints.
fn choose_source(setup: &Setup) -> Result<Option<Box<dyn InputSource>>, String> {
    let request = InputRequest::default();
    let chosen = setup.first_chosen_case();
    if !setup.chosen_cases.is_empty() && chosen.is_none_or(|case| case.example.is_none()) {
        return Ok(None);
    }
    match inputs::of_constraints(setup, &request) {
        Ok(None) if setup.chosen_cases.is_empty() => inputs::for_timing(setup, &request),
        Ok(source) => Ok(source),
        Err(cause) => {
            note(&format!("warning: only the stored cases are timed, since {cause}"));
            Ok(None)
        }
    }
}

pub fn source_of_any_size(setup: &Setup) -> Result<Box<dyn InputSource>, String> {
    inputs::for_timing(setup, &InputRequest::default())?.ok_or_else(|| {
        format!(
            "--sizes needs inputs of any size, and nothing makes them for {}:\n\
             put a generator, `gen`, or a constraints.txt in the problem's folder",
            setup.problem.name
        )
    })
}

/// Makes the workloads of each size. They have no answers yet.
pub fn of_sizes(source: &dyn InputSource, sizes: &[usize]) -> Result<Vec<Vec<Workload>>, String> {
    let mut by_size = Vec::new();
    for &size in sizes {
        progress(&format!("making inputs of size {size}"));
        by_size.push(source.workloads(Some(size))?);
    }
    Ok(by_size)
}

/// Makes an input of size 1, on which a program does little but start, if the source can.
pub fn smallest_case(source: &dyn InputSource) -> Option<TestCase> {
    let workloads = source.workloads(Some(1)).ok()?;
    workloads.into_iter().flat_map(|workload| workload.cases).next()
}

/// Gets answers from the problem's reference, or else from the first of the `compared` programs
/// that manages all the inputs. If none does, the inputs stay without answers. An interactor needs
/// none.
pub fn add_answers(
    setup: &Setup,
    workloads: &mut Vec<Workload>,
    compared: &[&BuiltSolution],
) -> Result<Checking, String> {
    if setup.helpers.interactor()?.is_some() {
        return Ok(Checking::Reference);
    }

    progress("getting the answers");
    if let Some(reference) = Reference::find(setup, None, Purpose::Verdict)?
        && let Some(all) = answered(workloads, &reference)
    {
        *workloads = all;
        return Ok(Checking::Reference);
    }
    // On an input that may be invalid, right programs need not agree.
    let has_open_lines = workloads.iter().any(|it| it.cases[0].open_lines().is_some());
    if has_open_lines || reference::brute_may_reject(setup) {
        return Ok(Checking::Nothing);
    }
    // A compared program's failed assertion is its own fault, and rules out no input.
    for &solution in compared {
        if let Ok(reference) = Reference::of_solution(setup, solution.clone(), Purpose::Unjudged)
            && let Some(all) = answered(workloads, &reference)
            && reference.rejection().is_none()
        {
            *workloads = all;
            return Ok(Checking::EachOther);
        }
    }
    Ok(Checking::Nothing)
}

/// Returns the workloads less the inputs that the reference rejects. `None` if it fails on any input,
/// finds one too large, or rejects a whole workload.
fn answered(workloads: &[Workload], reference: &Reference) -> Option<Vec<Workload>> {
    let mut all = Vec::new();
    for workload in workloads {
        let Answered { cases, error, .. } = reference.answer_each(&workload.cases, Deadline::Never);
        if error.is_some() || cases.is_empty() || cases.iter().any(|case| case.expected.is_none()) {
            return None;
        }
        all.push(Workload { name: workload.name.clone(), cases, ..*workload });
    }
    Some(all)
}

/// Makes one workload of the selected cases. Boards with no answer file get the oracle's answers.
fn of_stored_cases(setup: &Setup) -> Result<Workload, String> {
    let input_kind = setup.problem.input_kind;
    let is_interactive = setup.helpers.interactor()?.is_some();
    let mut cases = Vec::new();
    for file in setup.cases()? {
        let path = file.input.display();
        let parts = input_kind.split(setup.load(&file)?);
        for mut case in parts.map_err(|cause| format!("{path}, {cause}"))? {
            if case.expected.is_none() && !is_interactive {
                let answer = input_kind.oracle_answer(&case.input);
                case.expected =
                    Some(answer.ok_or(format!("{path} has no .out or .ans file"))?.into());
            }
            cases.push(case);
        }
    }

    let name = match &setup.chosen_cases[..] {
        [path] => path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into(),
        _ => "cases".into(),
    };
    Ok(Workload { name, cases, may_be_cut: false })
}
