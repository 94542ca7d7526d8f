//! The tasks of one column of a comparison, with their expected answers.

use crate::cases::Case;
use crate::commands::supply::{Generator, LARGEST_SIZE, Reference};
use crate::files;
use crate::problem::{Input, Problem, Task};
use crate::puzzle::generate::{Family, Random};
use crate::puzzle::{format::Format, oracle};
use crate::terminal::{count, progress};

pub struct Workload {
    pub name: String,
    pub tasks: Vec<Task>,
    /// A slow program may get only the first of seeded tasks. A user's cases are all checked.
    pub may_be_cut: bool,
}

impl Workload {
    pub fn families(side: usize) -> Result<Vec<Self>, String> {
        // So many that a branch predictor cannot learn them by heart.
        const CELLS: usize = 160_000;
        let families = [
            ("open", Family::Open),
            ("walls", Family::Scattered(20)),
            ("maze", Family::Maze),
            ("far", Family::Far(20)),
            ("unsolvable", Family::Unsolvable),
        ];
        let mut random = Random(1263);
        let workload = |(name, family): (&str, Family)| {
            progress(&format!("making boards: {name}"));
            let boards = (0..CELLS / side / side).map(|_| family.board(&mut random, side, side));
            let tasks = Reference::Oracle.answer_all(boards.map(Input::Board).collect())?;
            Ok(Self { name: name.to_string(), tasks, may_be_cut: true })
        };
        families.into_iter().map(workload).collect()
    }

    pub fn generated(generator: &mut Generator, reference: &mut Reference) -> Result<Self, String> {
        const INPUTS: usize = 10;
        let mut tasks = Vec::new();
        for _ in 0..INPUTS {
            progress(&format!("making inputs of size {LARGEST_SIZE}"));
            tasks.extend(reference.answer_all(generator.make(LARGEST_SIZE)?)?);
        }
        Ok(Self { name: format!("size {LARGEST_SIZE}"), tasks, may_be_cut: true })
    }

    pub fn from_cases(name: String, cases: &[Case], problem: &Problem) -> Result<Self, String> {
        let mut tasks = Vec::new();
        for case in cases {
            let input = match problem.site.calls_a_method {
                true => files::read_text(&case.input)?.into_bytes(), // So that they can be joined.
                false => files::read(&case.input)?,
            };
            match problem.format {
                Some(format) => {
                    let boards = board_tasks(&input, case, format);
                    tasks.extend(
                        boards.map_err(|cause| format!("{}, {cause}", case.input.display()))?,
                    );
                }
                None => tasks.push(Task { input: Input::Text(input), expected: case.expected()? }),
            }
        }
        Ok(Self { name, tasks, may_be_cut: false })
    }
}

/// A case with no answer file gets the oracle's.
fn board_tasks(input: &[u8], case: &Case, format: Format) -> Result<Vec<Task>, String> {
    let boards = format.read_fitting(input)?;
    let expected =
        if case.answer_file().is_some() { case.expected()? } else { oracle::output(&boards) };
    let answers: Vec<_> = expected.split_whitespace().filter(|word| *word != "\u{1a}").collect();
    if answers.len() != boards.len() {
        return Err(format!(
            "{} but {}",
            count(boards.len(), "board"),
            count(answers.len(), "answer")
        ));
    }
    let task =
        |(board, answer): (_, &str)| Task { input: Input::Board(board), expected: answer.into() };
    Ok(boards.into_iter().zip(answers).map(task).collect())
}
