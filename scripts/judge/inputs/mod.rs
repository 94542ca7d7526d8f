//! Where generated inputs come from: the problem's generator, or else built-in boards, or else
//! its constraints. `stress`, `compare`, `bundle` and shrinking use them through one interface.

mod boards;
mod constraints;
mod generator;
mod sizes;

use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::test_case::{TestCase, Workload};
use crate::support::deadline::Deadline;
use crate::support::hash;
use boards::BoardSource;
pub use boards::check_side;
use constraints::ConstraintSource;
pub use constraints::constraints_text;
use generator::Generator;
pub use sizes::USUAL_SIZE;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::hash::Hash;

pub struct InputRequest<'a> {
    /// A source file or a command that takes the place of the problem's generator.
    pub generator: Option<&'a OsStr>,
    pub seed: u64,
    /// The only size that is wanted, or the only side of a board.
    pub size: Option<usize>,
    pub rounds: Rounds,
    /// Asks for every board of up to so many cells, in place of seeded ones.
    pub exhaustive_cells: Option<usize>,
}

/// How many boards or inputs a search gets.
#[derive(Clone, Copy)]
pub enum Rounds {
    Usual,
    /// The usual number for a command, which needs a process for each input.
    UsualForCommand,
    Exactly(usize),
    ForSeconds(f64),
}

impl Rounds {
    /// Returns how many a search should get through, given a source's two usual numbers.
    pub fn planned(self, usual: usize, usual_for_command: usize) -> usize {
        match self {
            Self::Usual | Self::ForSeconds(_) => usual,
            Self::UsualForCommand => usual_for_command,
            Self::Exactly(count) => count,
        }
    }

    pub fn at_most(self, planned: usize) -> usize {
        if let Self::ForSeconds(_) = self { usize::MAX } else { planned }
    }
}

impl Default for InputRequest<'_> {
    fn default() -> Self {
        Self { generator: None, seed: 1, size: None, rounds: Rounds::Usual, exhaustive_cells: None }
    }
}

/// The next inputs of a search.
#[derive(Default)]
pub struct Drawn {
    pub cases: Vec<TestCase>,
    /// How many of the search's rounds this used up, with those that gave nothing new. It is 0
    /// once the search has had them all.
    pub rounds: usize,
    /// How many more were made, and left out because they had come before.
    pub repeats: usize,
    /// Why the source could not go on after `cases`.
    pub error: Option<String>,
}

impl Drawn {
    /// Adds the cases of one round, or counts it as a repeat.
    fn add(&mut self, cases: Vec<TestCase>, seen: &mut Seen) {
        let inputs: Vec<&[u8]> = cases.iter().map(|case| &case.input[..]).collect();
        if seen.is_new(inputs) {
            self.cases.extend(cases);
        } else {
            self.repeats += 1;
        }
    }
}

/// Cases that are made only when they are asked for.
pub type LazyCases<'a> = Box<dyn Iterator<Item = Result<TestCase, String>> + 'a>;

/// Makes inputs for one problem. They have no answers yet. Making one fails if a deadline cuts it off.
pub trait InputSource {
    /// Makes up to `count` more inputs of a search. `time_used` is the share of its time that the
    /// search has spent, from 0 to 1.
    fn draw(&mut self, count: usize, time_used: f64, deadline: Deadline) -> Drawn;

    /// Returns how many rounds a search should get through. It is 0 if there is no such number.
    fn planned(&self) -> usize;

    /// Names the source for a summary, as in "the generator gen.py". Built-in boards need no name.
    fn description(&self) -> Option<String> {
        None
    }

    /// Tells whether the inputs imitate the site's hidden tests, up to the edges of what it allows.
    fn imitates_hidden_tests(&self) -> bool {
        false
    }

    /// Says what makes a search that found nothing weaker than it looks.
    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }

    /// Lists inputs that are smaller than `case`, in the order in which to try them. It looks for
    /// no more after the deadline.
    fn smaller<'a>(&'a self, case: &'a TestCase, deadline: Deadline) -> LazyCases<'a>;

    /// Makes the inputs to time programs on: of that size, or else of the site's largest.
    fn workloads(&self, size: Option<usize>) -> Result<Vec<Workload>, String>;

    /// Lists inputs between a search's small ones and the largest, in rising size.
    fn growing(&self, _deadline: Deadline) -> LazyCases<'_> {
        Box::new(std::iter::empty())
    }

    /// Lists the largest inputs that the site may send, where those are known.
    fn largest(&self, _deadline: Deadline) -> LazyCases<'_> {
        Box::new(std::iter::empty())
    }
}

/// Tells repeated inputs from new ones.
#[derive(Default)]
struct Seen(HashSet<u64>);

impl Seen {
    /// To bound its memory, it learns no more inputs after this many.
    const MAX_INPUTS: usize = 1 << 22;

    fn is_new(&mut self, input: impl Hash) -> bool {
        if self.0.len() < Self::MAX_INPUTS {
            self.0.insert(hash(input))
        } else {
            !self.0.contains(&hash(input))
        }
    }
}

/// Finds the source of a problem's inputs. `None` if it has none.
pub fn find(setup: &Setup, request: &InputRequest) -> Result<Option<Box<dyn InputSource>>, String> {
    if request.exhaustive_cells.is_none()
        && let Some(generator) = Generator::find(setup, request)?
    {
        return Ok(Some(Box::new(generator)));
    }
    match built_in(setup, request)? {
        Some(boards) => Ok(Some(boards)),
        None => of_constraints(setup, request),
    }
}

/// Finds the inputs that the problem's constraints give, unless it has a better source. An error
/// says why the constraints give none.
pub fn of_constraints(
    setup: &Setup,
    request: &InputRequest,
) -> Result<Option<Box<dyn InputSource>>, String> {
    if setup.problem.input_kind.has_oracle() || setup.helpers.generator()?.is_some() {
        return Ok(None);
    }
    match ConstraintSource::find(setup, request)? {
        Some(source) => Ok(Some(Box::new(source))),
        None => Ok(None),
    }
}

/// Finds the source of the inputs that programs are timed on. Built-in boards come first here,
/// since only they are the same for every problem of boards.
pub fn for_timing(
    setup: &Setup,
    request: &InputRequest,
) -> Result<Option<Box<dyn InputSource>>, String> {
    match built_in(setup, request)? {
        Some(boards) => Ok(Some(boards)),
        None => find(setup, request),
    }
}

/// Returns the inputs that the tool can make for a problem with no help from its folder.
fn built_in(setup: &Setup, request: &InputRequest) -> Result<Option<Box<dyn InputSource>>, String> {
    match setup.problem.input_kind {
        InputKind::Boards(format) => {
            Ok(Some(Box::new(BoardSource::new(format, setup.settings()?, request)?)))
        }
        InputKind::Opaque if request.exhaustive_cells.is_some() => {
            Err(format!("--exhaustive makes boards, which {} does not take", setup.problem.name))
        }
        InputKind::Opaque => Ok(None),
    }
}
