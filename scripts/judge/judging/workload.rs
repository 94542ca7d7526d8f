//! What `compare` times programs on, with the expected answers.

use super::Judge;
use super::reference::Reference;
use crate::problem::feed::Entrant;
use crate::problem::generator::{Generator, USUAL_SIZE};
use crate::problem::{Problem, subject::Workload};
use crate::support::terminal::progress;

const GENERATED_INPUTS: usize = 10;

pub struct Workloads {
    pub all: Vec<Workload>,
    /// Whether the answers came from a source that is not among the programs.
    pub has_reference: bool,
}

/// The chosen cases; or else boards of that `side`; or else the generator's largest inputs; or else
/// all cases. If no brute can answer those inputs within the limits, the `first` program does.
pub fn choose(
    problem: &Problem,
    side: Option<usize>,
    first: &Entrant,
) -> Result<Workloads, String> {
    let (rules, oracle) = (problem.rules(None)?, Reference::Oracle(problem.subject));
    let are_chosen = !problem.chosen_cases.is_empty();
    if let (false, Some(side)) = (are_chosen, side) {
        progress("making boards");
        let answered = |workload: Workload| {
            Ok(Workload { tasks: oracle.answer_all(&workload.tasks)?, ..workload })
        };
        let all = problem
            .subject
            .families(side, rules)
            .into_iter()
            .map(answered)
            .collect::<Result<_, String>>()?;
        return Ok(Workloads { all, has_reference: true });
    }
    let generator = if are_chosen { None } else { Generator::find(problem, None, 1)? };
    let Some(mut generator) = generator else {
        return Ok(Workloads { all: vec![of_cases(problem, &oracle)?], has_reference: true });
    };

    let size = rules.largest_size.unwrap_or(USUAL_SIZE);
    progress(&format!("making inputs of size {size}"));
    let inputs = generator.make_all(&[size; GENERATED_INPUTS])?;
    let by_brute =
        Reference::find(problem, None, false)?.and_then(|brute| brute.answer_all(&inputs).ok());
    let has_reference = by_brute.is_some();
    let tasks = match by_brute {
        Some(tasks) => tasks,
        None => Reference::Program {
            judge: Judge::new(problem, first.clone())?.into(),
            is_patient: true,
        }
        .answer_all(&inputs)?,
    };
    Ok(Workloads {
        all: vec![Workload { name: format!("size {size}"), tasks, may_be_cut: true }],
        has_reference,
    })
}

/// A case of boards with no answer file gets the oracle's.
fn of_cases(problem: &Problem, oracle: &Reference) -> Result<Workload, String> {
    let mut tasks = Vec::new();
    for case in problem.cases()? {
        let in_case = |cause: String| format!("{}, {cause}", case.input.display());
        for task in problem.subject.split(problem.task(&case)?).map_err(in_case)? {
            let task = if task.expected.is_some() { task } else { oracle.answer(&task)? };
            task.expected
                .as_ref()
                .ok_or_else(|| format!("{} has no .out or .ans file", case.input.display()))?;
            tasks.push(task);
        }
    }
    let name = match &problem.chosen_cases[..] {
        [path] => path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into(),
        _ => "cases".into(),
    };
    Ok(Workload { name, tasks, may_be_cut: false })
}
