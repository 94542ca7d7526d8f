//! Adds up the snapshots of a running program, and tells when it must be stopped.
//!
//! A program's time is its processor time and its sleep. Waiting for a processor is neither, so the
//! clock is only a last resort, which ends a run that a busy machine would drag out. Nor does
//! it count when a program waits for someone at the other end of its pipes.

use super::limits::Limits;
use super::usage::{Activity, Snapshot, Usage};
use std::time::Duration;

/// How often a running program is sampled.
pub const TICK: Duration = Duration::from_millis(10);
/// Where sleep goes by the clock, this much of it is free. macOS takes up to 0.18 s to scan a
/// program at its first start.
const FIRST_START_SECONDS: f64 = 0.25;

/// Where a program's input stands, which decides what may be waiting for another.
#[derive(Clone, Copy)]
pub enum InputState {
    /// The input is a file and the output is read at once, so there is no one to wait for.
    Stored,
    /// The input is a pipe through which more may come.
    Open,
    /// The input was a pipe and has ended, but the program may still wait for its output's reader.
    Ended,
}

/// What a running program has used so far.
pub struct Meter {
    limits: Limits,
    pub input: InputState,
    usage: Usage,
    /// The time on the clock, less that spent waiting for another.
    clock_seconds: f64,
    /// Whether the system cannot tell sleep, so that all time off the processor counts as that.
    goes_by_clock: bool,
}

impl Meter {
    pub fn new(limits: Limits, input: InputState) -> Self {
        Self { limits, input, usage: Usage::default(), clock_seconds: 0.0, goes_by_clock: false }
    }

    /// Takes in a snapshot, which stands for the `interval` since the last one.
    pub fn record(&mut self, snapshot: &Snapshot, interval: Duration) {
        self.usage.cpu_seconds = snapshot.cpu_seconds;
        self.usage.peak_bytes = self.usage.peak_bytes.max(snapshot.peak_bytes);

        let waits_for_another = match self.input {
            InputState::Stored => false,
            InputState::Open => snapshot.activity.may_be_blocked(),
            InputState::Ended => snapshot.activity == Activity::Blocked,
        };
        if waits_for_another {
            return;
        }

        self.clock_seconds += interval.as_secs_f64();
        match snapshot.activity {
            Activity::Running => {}
            Activity::Asleep | Activity::Blocked | Activity::AsleepOrBlocked => {
                // A snapshot that comes late says little about the time before it.
                self.usage.waited_seconds += interval.min(2 * TICK).as_secs_f64();
            }
            Activity::Unknown => {
                self.goes_by_clock = true;
                self.usage.waited_seconds = self.seconds_off_processor(snapshot.cpu_seconds);
            }
        }

        if self.clock_seconds > (5.0 * self.limits.seconds + 2.0).min(self.limits.clock_seconds) {
            self.usage.starved_after_seconds = Some(self.clock_seconds);
        }
    }

    pub fn must_stop(&self) -> bool {
        self.usage.seconds() > self.limits.seconds
            || self.usage.is_over_memory(self.limits)
            || self.usage.starved_after_seconds.is_some()
    }

    /// Combines the snapshots with the totals that the system gave when the program had ended.
    pub fn finish(self, totals: Usage) -> Usage {
        let cpu_seconds = totals.cpu_seconds.max(self.usage.cpu_seconds);
        // Without `/proc`, the processor time has been unknown until now.
        let waited_seconds = if self.goes_by_clock {
            self.seconds_off_processor(cpu_seconds)
        } else {
            self.usage.waited_seconds
        };
        Usage {
            cpu_seconds,
            waited_seconds,
            starved_after_seconds: self.usage.starved_after_seconds,
            peak_bytes: totals.peak_bytes.max(self.usage.peak_bytes),
            ..totals
        }
    }

    fn seconds_off_processor(&self, cpu_seconds: f64) -> f64 {
        (self.clock_seconds - FIRST_START_SECONDS - cpu_seconds).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Fault, FaultKind, Run, wire};

    const LIMITS: Limits = Limits::new(1.0, 64.0);

    /// Samples a program that gets `cpu_share` of a processor until it must be stopped.
    fn fault_of(activity: Activity, cpu_share: f64) -> Fault {
        let mut meter = Meter::new(LIMITS, InputState::Stored);
        let mut snapshot = Snapshot { cpu_seconds: 0.0, peak_bytes: None, activity };
        while !meter.must_stop() {
            snapshot.cpu_seconds += cpu_share * TICK.as_secs_f64();
            meter.record(&snapshot, TICK);
        }

        let sent = wire::encode_usage(&meter.finish(Usage::default()));
        let usage = wire::decode_usage(sent.as_bytes()).unwrap();
        let run = Run { usage, ..Run::default() };
        run.fault(LIMITS).unwrap()
    }

    #[test]
    fn waiting_for_a_processor_is_not_sleep() {
        let fault = fault_of(Activity::Running, 0.1);
        assert!(fault.kind == FaultKind::Starved);
        assert_eq!(fault.cause, "the machine is too busy: it gave 0.70 s of processor time in 7 s");
    }

    #[test]
    fn a_program_that_gets_its_whole_time_on_a_busy_machine_is_too_slow() {
        assert_eq!(fault_of(Activity::Running, 0.2).cause, "over the time limit of 1 s");
    }

    #[test]
    fn waiting_for_another_program_is_free() {
        for (input, activity, is_stopped) in [
            (InputState::Open, Activity::Blocked, false),
            (InputState::Open, Activity::AsleepOrBlocked, false),
            (InputState::Open, Activity::Unknown, false),
            (InputState::Open, Activity::Asleep, true),
            (InputState::Ended, Activity::Blocked, false),
            (InputState::Ended, Activity::AsleepOrBlocked, true),
            (InputState::Ended, Activity::Unknown, true),
        ] {
            let mut meter = Meter::new(LIMITS, input);
            for _ in 0..1000 {
                meter.record(&Snapshot { cpu_seconds: 0.0, peak_bytes: None, activity }, TICK);
            }
            assert_eq!(meter.must_stop(), is_stopped);
        }
    }

    #[test]
    fn by_the_clock_neither_processor_time_nor_a_slow_first_start_is_sleep() {
        let mut meter = Meter::new(LIMITS, InputState::Stored);
        let snapshot = Snapshot { cpu_seconds: 0.0, peak_bytes: None, activity: Activity::Unknown };
        meter.record(&snapshot, Duration::from_millis(180 + 900));
        assert!(!meter.must_stop());
        assert_eq!(meter.finish(Usage { cpu_seconds: 0.9, ..Usage::default() }).seconds(), 0.9);
    }

    #[test]
    fn sleep_counts_and_so_does_the_clock_where_sleep_cannot_be_told() {
        for activity in [Activity::Asleep, Activity::Blocked, Activity::Unknown] {
            let fault = fault_of(activity, 0.0);
            assert!(fault.kind == FaultKind::Time && fault.cause.ends_with("asleep"));
        }
    }
}
