//! Where generated inputs come from: the problem's generator, or else built-in boards, or else
//! its constraints. `stress`, `compare`, `bundle` and shrinking use them through one interface.

mod boards;
mod constraints;
mod generator;
mod sizes;
mod source;

use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use boards::BoardSource;
pub use boards::check_side;
use constraints::ConstraintSource;
pub use constraints::constraints_text;
use generator::Generator;
pub use sizes::USUAL_SIZE;
pub use source::{InputRequest, InputSource, LazyCases, Rounds};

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
/// says why the constraints are declined.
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
