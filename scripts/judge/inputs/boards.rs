//! The built-in boards of the box puzzle, as a source of inputs.

use super::{Drawn, InputRequest, InputSource, LazyCases, Seen};
use crate::problem::input_kind::{case_of_boards, smaller_boards};
use crate::problem::settings::Settings;
use crate::problem::test_case::{TestCase, Workload};
use crate::puzzle::generate::{self, Family};
use crate::puzzle::{board::Board, format::Format};
use crate::support::deadline::Deadline;
use crate::support::random::Random;
use std::ops::RangeInclusive;

const USUAL_BOARDS: usize = 20_000;
const USUAL_COMMAND_INPUTS: usize = 1_000;
/// After so many repeats in a row, there are taken to be no more boards of the wanted sides.
const MAX_REPEATS: usize = 10_000;
/// A workload has so many cells that a branch predictor cannot learn them by heart.
const WORKLOAD_CELLS: usize = 160_000;
/// The oracle tries up to cells² states a board, and a workload has about so many of them at most.
const WORKLOAD_STATES: usize = 64_000_000;
const FEWEST_WORKLOAD_BOARDS: usize = 8;
const MAX_WORKLOAD_BOARDS: usize = 4_000;
const WORKLOAD_SEED: u64 = 1263;
const WORKLOADS: [(&str, Family); 5] = [
    ("open", Family::Open),
    ("walls", Family::Scattered(20)),
    ("maze", Family::Maze),
    ("far", Family::Far(20)),
    ("unsolvable", Family::Unsolvable),
];

pub struct BoardSource {
    format: Format,
    settings: Settings,
    /// The boards that a search has yet to draw.
    boards: Box<dyn Iterator<Item = Board>>,
    planned: usize,
    rounds_left: usize,
}

impl BoardSource {
    pub fn new(format: Format, settings: Settings, request: &InputRequest) -> Result<Self, String> {
        if let Some(cells) = request.exhaustive_cells {
            let boards = Box::new(generate::exhaustive(cells, format.site_sides()));
            return Ok(Self { format, settings, boards, planned: 0, rounds_left: usize::MAX });
        }

        let longest = *format.site_sides().end();
        let sides = match request.size {
            None => format.site_sides(),
            Some(side) if (2..=longest).contains(&side) => side..=side,
            Some(_) => return Err(format!("--size is a board's side here: 2 to {longest}")),
        };
        let for_command = USUAL_COMMAND_INPUTS * format.site_boards();
        let planned = request.rounds.planned(USUAL_BOARDS, for_command);
        let boards = Box::new(distinct_boards(request.seed, sides));
        Ok(Self { format, settings, boards, planned, rounds_left: request.rounds.at_most(planned) })
    }

    /// Puts as many boards in each case as the site sends at a time.
    fn cases_of(&self, boards: &[Board]) -> Vec<TestCase> {
        let shares = boards.chunks(self.format.site_boards());
        shares.map(|share| case_of_boards(self.format, share, self.settings.clone())).collect()
    }
}

impl InputSource for BoardSource {
    fn draw(&mut self, count: usize, _time_used: f64, _deadline: Deadline) -> Drawn {
        let wanted = self.rounds_left.min(count * self.format.site_boards());
        let boards: Vec<Board> = self.boards.by_ref().take(wanted).collect();

        // Once there is no new board, all further rounds would be repeats.
        let rounds = if boards.len() < wanted { self.rounds_left } else { wanted };
        self.rounds_left -= rounds;
        Drawn { cases: self.cases_of(&boards), rounds, ..Drawn::default() }
    }

    fn planned(&self) -> usize {
        self.planned
    }

    fn smaller<'a>(&'a self, case: &'a TestCase, _deadline: Deadline) -> LazyCases<'a> {
        Box::new(smaller_boards(self.format, case).map(Ok))
    }

    fn workloads(&self, size: Option<usize>) -> Result<Vec<Workload>, String> {
        let side = size.unwrap_or(*self.format.site_sides().end());
        check_side(self.format, side)?;

        let mut random = Random(WORKLOAD_SEED);
        let mut workloads = Vec::new();
        for (name, family) in WORKLOADS {
            let mut boards = Vec::new();
            for _ in 0..boards_a_workload(side) {
                boards.push(family.board(&mut random, side, side));
            }
            let cases = self.cases_of(&boards);
            workloads.push(Workload { name: name.into(), cases, may_be_cut: true });
        }
        Ok(workloads)
    }
}

/// Refuses a side that leaves no room for the pieces, or that the problem's reader does not take.
pub fn check_side(format: Format, side: usize) -> Result<(), String> {
    let max_side = format.max_side();
    if (2..=max_side).contains(&side) {
        return Ok(());
    }
    let problem = format.problem();
    Err(format!("a size is a board's side, and {problem} takes 2 to {max_side}, not {side}"))
}

fn boards_a_workload(side: usize) -> usize {
    let cells = side * side;
    let affordable = (WORKLOAD_CELLS / cells).min(WORKLOAD_STATES / cells / cells);
    affordable.clamp(FEWEST_WORKLOAD_BOARDS, MAX_WORKLOAD_BOARDS)
}

/// Returns seeded boards of every family, each once.
fn distinct_boards(seed: u64, sides: RangeInclusive<usize>) -> impl Iterator<Item = Board> {
    let mut seen = Seen::default();
    let mut boards = generate::mixed(seed, sides);
    let next_new = move || boards.by_ref().take(MAX_REPEATS).find(|board| seen.is_new(board));
    std::iter::from_fn(next_new).fuse()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sides_beyond_the_sites_get_fewer_boards() {
        assert_eq!([2, 7, 20, 40, 62].map(boards_a_workload), [4000, 3265, 400, 25, 8]);
    }

    #[test]
    fn workloads_are_made_for_the_sides_that_a_reader_takes() {
        let request = InputRequest::default();
        let source = BoardSource::new(Format::Hdu, Settings::default(), &request).unwrap();
        for side in [0, 1, 9] {
            let error = source.workloads(Some(side)).err().unwrap();
            assert!(error.ends_with(&format!("takes 2 to 8, not {side}")), "{error}");
        }
        for workload in source.workloads(Some(2)).unwrap() {
            assert_eq!(Format::Hdu.read(&workload.cases[0].input).unwrap()[0].size(), "2×2");
        }
    }
}
