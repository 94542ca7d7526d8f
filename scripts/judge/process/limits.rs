//! What a run may use.

use crate::support::deadline::Deadline;

pub const MIB: f64 = (1 << 20) as f64;

/// The time and memory that one run may use.
#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: f64,
    /// What the language's runtime may take for itself, on top of `mebibytes`.
    pub runtime_mebibytes: f64,
    /// After this long on the clock, a run is stopped with no verdict, as one that is starved is.
    pub clock_seconds: f64,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mebibytes: Option<f64>,
}

impl Default for Limits {
    /// Returns the limits for a site that publishes none.
    fn default() -> Self {
        Self::new(2.0, 256.0)
    }
}

impl Limits {
    pub const fn new(seconds: f64, mebibytes: f64) -> Self {
        Self {
            seconds,
            mebibytes,
            runtime_mebibytes: 0.0,
            clock_seconds: f64::INFINITY,
            stack_mebibytes: None,
        }
    }

    /// Returns the limits of a run that a hard deadline cuts off.
    pub fn until(self, deadline: Deadline) -> Self {
        Self { clock_seconds: deadline.seconds_to_cut(), ..self }
    }

    pub fn stack_bytes(self) -> u64 {
        // Below this range a program cannot start. Above it, one cannot start a thread.
        let mebibytes = self.stack_mebibytes.unwrap_or(self.mebibytes.clamp(1.0, 4096.0));
        (mebibytes * MIB) as u64
    }

    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Returns the limits with a tenth of the time, for a first try whose time-out is no verdict.
    pub fn for_probe(self) -> Self {
        self.with_seconds(self.seconds / 10.0)
    }

    /// Returns limits that only stop a runaway, for a run that the site's are not meant for.
    pub fn relaxed(self) -> Self {
        Self {
            seconds: 5.0 * self.seconds.max(1.0),
            mebibytes: self.mebibytes + 1024.0,
            stack_mebibytes: None,
            ..self
        }
    }

    /// Returns the lower of the two values for each limit.
    pub fn tightest(self, other: Self) -> Self {
        Self {
            seconds: self.seconds.min(other.seconds),
            mebibytes: self.mebibytes.min(other.mebibytes),
            stack_mebibytes: Some(self.stack_bytes().min(other.stack_bytes()) as f64 / MIB),
            ..self
        }
    }
}
