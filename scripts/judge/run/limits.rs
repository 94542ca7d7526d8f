//! What a run may use.

pub const MIB: f64 = (1 << 20) as f64;

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: f64,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mebibytes: Option<f64>,
}

impl Default for Limits {
    /// For a judge that publishes none.
    fn default() -> Self {
        Self { seconds: 2.0, mebibytes: 256.0, stack_mebibytes: None }
    }
}

impl Limits {
    pub fn stack_bytes(self) -> u64 {
        // Below this range a program cannot start. Above it, one cannot start a thread.
        (self.stack_mebibytes.unwrap_or(self.mebibytes.clamp(1.0, 4096.0)) * MIB) as u64
    }

    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// With a tenth of the time: for a first try, whose time-out is no verdict.
    pub fn hasty(self) -> Self {
        self.with_seconds(self.seconds / 10.0)
    }

    /// For runs that the judge's limits are not meant for. These only stop a runaway.
    pub fn roomy(self) -> Self {
        let (seconds, mebibytes) = (5.0 * self.seconds.max(1.0), self.mebibytes + 1024.0);
        Self { seconds, mebibytes, stack_mebibytes: None }
    }

    /// What is within both.
    pub fn tightest(self, other: Self) -> Self {
        Self {
            seconds: self.seconds.min(other.seconds),
            mebibytes: self.mebibytes.min(other.mebibytes),
            stack_mebibytes: Some(self.stack_bytes().min(other.stack_bytes()) as f64 / MIB),
        }
    }
}
