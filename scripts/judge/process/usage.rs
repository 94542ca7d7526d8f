//! What a program has used, while it runs and when it has ended.

use super::limits::{Limits, MIB};

/// The totals of a run, for the program and all the processes that it started.
#[derive(Clone, Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// The time asleep, in which no thread of the program wanted a processor.
    pub waited_seconds: f64,
    /// On a very busy machine, a run may have to be stopped before it has used up its time limit.
    /// This then holds the seconds on the clock from its start to that stop.
    pub starved_after_seconds: Option<f64>,
    /// The peak memory of the largest process, if the system tells it.
    pub peak_bytes: Option<u64>,
    /// It is `None` if a signal ended the program.
    pub exit_code: Option<i32>,
    /// How the program ended, in the system's words.
    pub ending: String,
}

impl Usage {
    /// Returns the time that counts against the limit.
    pub fn seconds(&self) -> f64 {
        self.cpu_seconds + self.waited_seconds
    }

    pub fn is_over_memory(&self, limits: Limits) -> bool {
        let mebibytes = limits.mebibytes + limits.runtime_mebibytes;
        self.peak_bytes.is_some_and(|bytes| bytes as f64 > mebibytes * MIB)
    }
}

/// A running program and its descendants, at one moment.
pub struct Snapshot {
    pub cpu_seconds: f64,
    /// The peak memory of the largest process. A sum would count shared pages twice.
    pub peak_bytes: Option<u64>,
    pub activity: Activity,
}

/// What a program is doing at one moment.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(windows, allow(dead_code))] // There it is always `Unknown`.
pub enum Activity {
    /// Some thread has a processor, or is waiting for one or for the disk.
    Running,
    /// No thread wants a processor, and none waits for a pipe.
    Asleep,
    /// No thread wants a processor, and one waits to read or write a pipe.
    Blocked,
    /// No thread wants a processor, but it is not known whether the program waits for a pipe.
    AsleepOrBlocked,
    /// The system does not tell sleep from waiting for a processor.
    Unknown,
}

impl Activity {
    pub const ALL: [Self; 5] =
        [Self::Running, Self::Asleep, Self::Blocked, Self::AsleepOrBlocked, Self::Unknown];

    /// Tells whether the program may be waiting for whoever is at the other end of its pipes.
    pub fn may_be_blocked(self) -> bool {
        matches!(self, Self::Blocked | Self::AsleepOrBlocked | Self::Unknown)
    }
}
