//! Chooses what `compare` times programs on, and gets the expected answers.

use crate::inputs::{self, InputRequest, InputSource};
use crate::problem::build::BuiltSolution;
use crate::problem::limits::Purpose;
use crate::problem::setup::Setup;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::terminal::{note, progress};
use crate::verdict::reference::Reference;

pub struct Workloads {
    pub all: Vec<Workload>,
    pub checking: Checking,
}

/// What the programs' answers are checked against, from the surest to the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checking {
    /// The expected answers come from a source that is not among the compared programs.
    Reference,
    /// One of the compared programs gave them.
    EachOther,
    /// There are none, so only time, memory and crashes are judged.
    Nothing,
}

/// Generated inputs of several sizes. They have no answers yet.
pub struct Series {
    /// The workloads of each size.
    pub by_size: Vec<Vec<Workload>>,
    /// An input of size 1, on which a program does little but start, if the source makes one.
    pub smallest: Option<TestCase>,
}

/// Returns the chosen cases; or else generated inputs of that size, or of the judge's largest; or
/// else the problem's own cases. `stand_ins` are the compared programs, which give the answers to
/// generated inputs if no reference can.
pub fn choose(
    setup: &Setup,
    size: Option<usize>,
    stand_ins: &[&BuiltSolution],
) -> Result<Workloads, String> {
    let Some(source) = choose_source(setup)? else {
        return Ok(Workloads { all: vec![of_stored_cases(setup)?], checking: Checking::Reference });
    };
    progress("making inputs");
    answer_if_possible(setup, source.workloads(size)?, stand_ins)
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

/// Makes inputs of each of the sizes.
pub fn series(setup: &Setup, sizes: &[usize]) -> Result<Series, String> {
    let Some(source) = inputs::for_timing(setup, &InputRequest::default())? else {
        return Err(format!(
            "--sizes needs inputs of any size, and nothing makes them for {}:\n\
             put a generator, `gen`, or a constraints.txt in the problem's folder",
            setup.problem.name
        ));
    };

    let mut by_size = Vec::new();
    for &size in sizes {
        progress(&format!("making inputs of size {size}"));
        by_size.push(source.workloads(Some(size))?);
    }
    let tiny = source.workloads(Some(1)).unwrap_or_default();
    let smallest = tiny.into_iter().flat_map(|workload| workload.cases).next();
    Ok(Series { by_size, smallest })
}

/// Gets answers from the problem's reference, or else from the first of `stand_ins` that manages
/// all the inputs. If none does, the inputs stay without answers. An interactor needs none, and
/// where several are right, only a checker could use them.
pub fn answer_if_possible(
    setup: &Setup,
    unanswered: Vec<Workload>,
    stand_ins: &[&BuiltSolution],
) -> Result<Workloads, String> {
    if setup.helpers.interactor()?.is_some() {
        return Ok(Workloads { all: unanswered, checking: Checking::Reference });
    }
    if setup.lacks_checker()? {
        return Ok(Workloads { all: unanswered, checking: Checking::Nothing });
    }

    progress("getting the answers");
    if let Some(workloads) = by_reference(setup, &unanswered)? {
        return Ok(workloads);
    }
    for stand_in in stand_ins {
        if let Ok(workloads) = by_stand_in(setup, &unanswered, stand_in) {
            return Ok(workloads);
        }
    }
    Ok(Workloads { all: unanswered, checking: Checking::Nothing })
}

/// Gets the reference's answers. `None` if there is no reference, or it fails within the limits.
fn by_reference(setup: &Setup, unanswered: &[Workload]) -> Result<Option<Workloads>, String> {
    if let Some(reference) = Reference::find(setup, None, Purpose::Verdict)?
        && let Ok(all) = answered(unanswered, &reference)
    {
        return Ok(Some(Workloads { all, checking: Checking::Reference }));
    }
    Ok(None)
}

fn by_stand_in(
    setup: &Setup,
    unanswered: &[Workload],
    solution: &BuiltSolution,
) -> Result<Workloads, String> {
    let stand_in = Reference::of_solution(setup, solution.clone(), Purpose::Unjudged)?;
    Ok(Workloads { all: answered(unanswered, &stand_in)?, checking: Checking::EachOther })
}

fn answered(workloads: &[Workload], reference: &Reference) -> Result<Vec<Workload>, String> {
    let mut all = Vec::new();
    for workload in workloads {
        let cases = reference.answer_all(&workload.cases)?;
        if cases.iter().any(|case| case.expected.is_none()) {
            return Err(format!("some inputs are too large for {}", reference.name()));
        }
        all.push(Workload { name: workload.name.clone(), cases, ..*workload });
    }
    Ok(all)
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
