//! The boards of one column of a comparison, with their expected answers.

use crate::cases::Case;
use crate::files;
use crate::puzzle::generate::{Family, Random};
use crate::puzzle::{board::Board, format::Format, oracle};
use crate::terminal::{count, progress};
use std::path::Path;

pub struct Workload {
    pub name: String,
    pub boards: Vec<Board>,
    /// One for each board.
    pub answers: Vec<String>,
    /// Seeded boards may be cut down for a slow program. A user's cases must all be checked.
    pub may_be_cut: bool,
}

impl Workload {
    pub fn families(side: usize) -> Vec<Self> {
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
            let boards: Vec<_> = boards.collect();
            let answers = oracle::output(&boards).lines().map(Into::into).collect();
            Self { name: name.to_string(), boards, answers, may_be_cut: true }
        };
        families.map(workload).into()
    }

    /// A case with no answer file gets the oracle's.
    pub fn from_cases(path: &Path, format: Format) -> Result<Self, String> {
        let name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let mut workload =
            Self { name, boards: Vec::new(), answers: Vec::new(), may_be_cut: false };
        for case in Case::find(path)? {
            let in_case = |cause: String| format!("{}, {cause}", case.input.display());
            let (_, boards) =
                Format::read_any(&files::read(&case.input)?, Some(format)).map_err(in_case)?;
            format.ensure_fit(&boards).map_err(in_case)?;
            let expected = if case.answer_file().is_some() {
                case.expected()?
            } else {
                oracle::output(&boards)
            };
            let answers: Vec<String> = expected.split_whitespace().map(Into::into).collect();
            if answers.len() != boards.len() {
                let (boards, answers) =
                    (count(boards.len(), "board"), count(answers.len(), "answer"));
                return Err(in_case(format!("{boards} but {answers}")));
            }
            workload.boards.extend(boards);
            workload.answers.extend(answers);
        }
        Ok(workload)
    }
}
