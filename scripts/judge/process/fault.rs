//! A finished run, and the ways in which it can have failed.

use super::limits::{Limits, MIB};
use super::os;
use super::usage::Usage;

/// What a program printed and used in one run.
#[derive(Default)]
pub struct Run {
    pub stdout: Vec<u8>,
    /// If the program wrote much, this holds only the start and the end.
    pub stderr: Vec<u8>,
    pub usage: Usage,
    /// Whether the program printed more than it was allowed to.
    pub(super) is_flooded: bool,
    /// Whether the program was to write a named file, and has not.
    pub lacks_output_file: bool,
}

/// How a run failed, whatever it printed.
pub struct Fault {
    pub kind: FaultKind,
    /// What happened, on one line.
    pub cause: String,
    /// Something about this machine that may explain it.
    pub note: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    Time,
    Memory,
    Output,
    Crash,
    /// The machine was too busy to give the program its time, so nothing is known of the program.
    Starved,
}

impl Fault {
    fn new(kind: FaultKind, cause: String) -> Self {
        Self { kind, cause, note: None }
    }

    pub fn of_memory(limits: Limits) -> Self {
        Self::new(FaultKind::Memory, format!("over the memory limit of {} MiB", limits.mebibytes))
    }
}

impl Run {
    /// Returns the limit that the run broke, or its crash. `None` means that it ended well.
    pub fn fault(&self, limits: Limits) -> Option<Fault> {
        let usage = &self.usage;
        if self.is_flooded {
            return Some(Fault::new(FaultKind::Output, "printed too much".into()));
        }
        if usage.is_over_memory(limits) {
            return Some(Fault::of_memory(limits));
        }
        if usage.seconds() > limits.seconds {
            let mut cause = format!("over the time limit of {} s", limits.seconds);
            if usage.cpu_seconds <= limits.seconds {
                cause += &format!(", {:.2} s of it asleep", usage.waited_seconds);
            }
            return Some(Fault::new(FaultKind::Time, cause));
        }
        if usage.exit_code == Some(0) {
            return None;
        }
        if let Some(clock_seconds) = usage.starved_after_seconds {
            let cause = format!(
                "the machine is too busy: it gave {:.2} s of processor time in {clock_seconds:.0} s",
                usage.cpu_seconds
            );
            return Some(Fault::new(FaultKind::Starved, cause));
        }

        let mut crash = Fault::new(FaultKind::Crash, format!("ended with {}", usage.ending));
        if usage.exit_code.is_none()
            && let Some(cap) = os::max_stack_bytes()
            && cap < limits.stack_bytes()
        {
            crash.note = Some(format!(
                "note: the system caps the stack at {:.0} MiB, below the limit: that may be the cause",
                cap as f64 / MIB
            ));
        }
        Some(crash)
    }
}
