//! Decides when a side of a dialogue sees the end of its input, when it is stopped, and whose end
//! came first as a cause. It only hears of events, and touches no process.
//!
//! When one side ends, the other mostly fails a moment later, on the end of its input. To tell cause
//! from effect, that end is held back until the first side's own end has been noted.
//!
//! Time is counted in ticks. A tick is one snapshot of what a running side is doing, taken every
//! `meter::TICK`, which is 10 ms or a little more.

use super::Side;
use crate::process::usage::Activity;

/// After this many idle ticks in a row, a side is taken to be waiting for input.
const WAITING_TICKS: u64 = 3;
/// After both sides have been blocked for this many ticks in a row, neither will go on.
const DEADLOCK_TICKS: u64 = 30;

/// How a dialogue came to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// This side was the first to decide to end, well or badly. If it failed, the other's failure
    /// may be only an effect of that, or of being stopped because of it.
    ///
    /// It is mostly the side that exited first. But an interactor that exits second is named if it
    /// ended by itself before it saw the end of its input.
    First(Side),
    /// Each side waited for the other, so both were stopped. How they ended says nothing.
    Deadlock,
}

/// How one side ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success,
    /// It ended by itself, with a crash or a status other than 0.
    Failure,
    /// It broke a limit, or was stopped because the machine was too busy to give it its time.
    OverLimit,
}

/// What is known of a dialogue so far.
pub struct Referee {
    sides: [Observed; 2],
    /// How many idle ticks end a dialogue where the system does not tell what a side waits for.
    patience_ticks: u64,
    ending: Option<Ending>,
}

/// What the referee has heard of one side.
#[derive(Default)]
struct Observed {
    exit: Option<Exit>,
    is_input_closed: bool,
    /// For how many ticks in a row it may have been blocked on a pipe.
    idle_ticks: u64,
    /// For how many ticks in a row it surely was.
    blocked_ticks: u64,
}

impl Referee {
    pub fn new(patience_ticks: u64) -> Self {
        Self { sides: Default::default(), patience_ticks, ending: None }
    }

    /// Notes that something has passed between the sides, so neither is stuck.
    pub fn note_progress(&mut self) {
        for state in &mut self.sides {
            state.idle_ticks = 0;
            state.blocked_ticks = 0;
        }
    }

    pub fn note_tick(&mut self, side: Side, activity: Activity) {
        let state = &mut self.sides[side.index()];
        state.idle_ticks = if activity.may_be_blocked() { state.idle_ticks + 1 } else { 0 };
        state.blocked_ticks =
            if activity == Activity::Blocked { state.blocked_ticks + 1 } else { 0 };

        if self.ending.is_none() && self.is_stuck() {
            self.ending = Some(Ending::Deadlock);
        }
    }

    pub fn note_input_closed(&mut self, side: Side) {
        self.sides[side.index()].is_input_closed = true;
        self.note_progress();
    }

    /// Notes that a side has ended. Only the first call for each side counts.
    pub fn note_exit(&mut self, side: Side, exit: Exit) {
        let state = &mut self.sides[side.index()];
        if state.exit.is_some() {
            return;
        }
        state.exit = Some(exit);

        // An interactor that ends by itself, unaware that the solution is gone, had made up its
        // mind before. So it counts as first if it prints "-1" and the solution crashes on that.
        let had_decided =
            side == Side::Interactor && exit != Exit::OverLimit && !state.is_input_closed;
        if self.ending.is_none() || (had_decided && self.ending != Some(Ending::Deadlock)) {
            self.ending = Some(Ending::First(side));
        }
    }

    /// Tells whether `side` may see the end of its input, given that the other side's output has
    /// ended. The other side must have ended too, or have closed its output and gone on to wait. An
    /// interactor is also left alone until it asks for more, in case it has already decided.
    pub fn may_close_input(&self, side: Side) -> bool {
        self.is_over_or_waiting(side.other())
            && (side == Side::Solution || self.is_over_or_waiting(side))
    }

    /// Tells whether `side` has no reason to run on: it has exited already, or the dialogue is
    /// stuck, or the interactor has failed, after which nothing that the solution does can change
    /// the verdict.
    pub fn must_stop(&self, side: Side) -> bool {
        let interactors_exit = self.sides[Side::Interactor.index()].exit;
        self.sides[side.index()].exit.is_some()
            || interactors_exit.is_some_and(|exit| exit != Exit::Success)
            || self.is_stuck()
    }

    /// Returns how the dialogue ended, or `None` while both sides go on.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn is_over_or_waiting(&self, side: Side) -> bool {
        let state = &self.sides[side.index()];
        state.exit.is_some() || state.idle_ticks >= WAITING_TICKS
    }

    /// Tells whether both sides have surely been blocked for long, or all that still run have been
    /// idle for more than `patience_ticks`.
    fn is_stuck(&self) -> bool {
        let are_blocked = self.sides.iter().all(|state| state.blocked_ticks >= DEADLOCK_TICKS);
        let mut living = self.sides.iter().filter(|state| state.exit.is_none());
        are_blocked || living.all(|state| state.idle_ticks > self.patience_ticks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Side::{Interactor, Solution};

    const PATIENCE_TICKS: u64 = 500;

    fn tick(referee: &mut Referee, ticks: u64, solution: Activity, interactor: Activity) {
        for _ in 0..ticks {
            referee.note_tick(Solution, solution);
            referee.note_tick(Interactor, interactor);
        }
    }

    #[test]
    fn two_blocked_sides_are_soon_a_deadlock() {
        let mut referee = Referee::new(PATIENCE_TICKS);
        tick(&mut referee, DEADLOCK_TICKS, Activity::Blocked, Activity::Blocked);
        assert!(referee.must_stop(Solution) && referee.must_stop(Interactor));

        referee.note_exit(Interactor, Exit::Failure);
        referee.note_exit(Solution, Exit::Failure);
        assert_eq!(referee.ending(), Some(Ending::Deadlock));
    }

    #[test]
    fn a_slow_interactor_and_a_quick_exchange_are_no_deadlock() {
        let mut referee = Referee::new(PATIENCE_TICKS);
        tick(&mut referee, 2 * PATIENCE_TICKS, Activity::Blocked, Activity::Asleep);
        for _ in 0..2 * PATIENCE_TICKS {
            referee.note_progress();
            tick(&mut referee, 1, Activity::Blocked, Activity::Blocked);
        }
        assert_eq!(referee.ending(), None);
        assert!(!referee.must_stop(Solution));
    }

    #[test]
    fn the_clock_finds_a_deadlock_where_the_system_tells_nothing() {
        let mut referee = Referee::new(PATIENCE_TICKS);
        tick(&mut referee, PATIENCE_TICKS, Activity::Unknown, Activity::Unknown);
        assert_eq!(referee.ending(), None);
        tick(&mut referee, 1, Activity::Unknown, Activity::Unknown);
        assert_eq!(referee.ending(), Some(Ending::Deadlock));
    }

    #[test]
    fn an_interactor_that_fails_on_the_end_of_its_input_is_not_first() {
        let mut referee = Referee::new(PATIENCE_TICKS);
        referee.note_exit(Solution, Exit::Failure);
        assert!(!referee.may_close_input(Interactor) && !referee.must_stop(Interactor));

        for _ in 0..WAITING_TICKS {
            referee.note_tick(Interactor, Activity::Blocked);
        }
        assert!(referee.may_close_input(Interactor));
        referee.note_input_closed(Interactor);
        referee.note_exit(Interactor, Exit::Failure);
        assert_eq!(referee.ending(), Some(Ending::First(Solution)));
    }

    #[test]
    fn an_interactor_that_had_decided_is_first_though_the_solution_was_quicker() {
        for (exit, first) in [(Exit::Failure, Interactor), (Exit::OverLimit, Solution)] {
            let mut referee = Referee::new(PATIENCE_TICKS);
            referee.note_exit(Solution, Exit::Failure);
            referee.note_exit(Interactor, exit);
            assert_eq!(referee.ending(), Some(Ending::First(first)));
        }
    }

    #[test]
    fn the_solution_outlives_only_an_interactor_that_succeeded() {
        for (exit, is_stopped) in [(Exit::Success, false), (Exit::Failure, true)] {
            let mut referee = Referee::new(PATIENCE_TICKS);
            assert!(!referee.may_close_input(Solution));
            referee.note_exit(Interactor, exit);
            assert!(referee.may_close_input(Solution));
            assert_eq!(referee.must_stop(Solution), is_stopped);

            referee.note_exit(Solution, Exit::Failure);
            assert_eq!(referee.ending(), Some(Ending::First(Interactor)));
        }
    }
}
