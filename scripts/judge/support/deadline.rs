//! When a piece of work is to end.

use std::sync::mpsc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Deadline {
    Never,
    /// Nothing new starts after this moment, but what is under way may finish.
    Soft(Instant),
    /// What is under way at this moment is cut off too.
    Hard(Instant),
}

impl Deadline {
    pub fn soft(seconds: f64) -> Self {
        Self::Soft(Instant::now() + Duration::from_secs_f64(seconds))
    }

    pub fn hard(seconds: f64) -> Self {
        Self::Hard(Instant::now() + Duration::from_secs_f64(seconds))
    }

    /// Returns a hard deadline that leaves only a share of the time. Any other stays as it is.
    pub fn share_if_hard(self, share: f64) -> Self {
        if let Self::Hard(_) = self { Self::hard(share * self.seconds_left()) } else { self }
    }

    pub fn is_past(self) -> bool {
        self.seconds_left() == 0.0
    }

    pub fn seconds_left(self) -> f64 {
        match self {
            Self::Never => f64::INFINITY,
            Self::Soft(end) | Self::Hard(end) => (end - Instant::now()).as_secs_f64(),
        }
    }

    /// Returns how long work that is under way may go on.
    pub fn seconds_to_cut(self) -> f64 {
        if let Self::Hard(_) = self { self.seconds_left() } else { f64::INFINITY }
    }

    /// Tells whether work may have been cut off, so that its failure means nothing.
    pub fn has_cut(self) -> bool {
        self.seconds_to_cut() == 0.0
    }

    /// Does some work, unless it is cut off. A thread cannot be stopped, so the work then goes on
    /// unheeded until the tool ends.
    pub fn wait_for<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, String> {
        let Ok(patience) = Duration::try_from_secs_f64(self.seconds_to_cut()) else {
            return Ok(work());
        };
        let (sender, result) = mpsc::channel();
        if !patience.is_zero() {
            std::thread::spawn(move || sender.send(work()));
        }
        result.recv_timeout(patience).map_err(|_| "the time ran out".into())
    }
}

#[test]
fn only_a_hard_deadline_cuts_work_off() {
    assert_eq!(Deadline::soft(0.0).wait_for(|| 1), Ok(1));
    assert_eq!(Deadline::hard(600.0).wait_for(|| 1), Ok(1));
    let deadline = Deadline::hard(0.01);
    assert!(deadline.wait_for(|| std::thread::sleep(Duration::MAX)).is_err() && deadline.has_cut());
}
