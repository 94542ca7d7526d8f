//! A problem's limits, and the `limits.txt` that sets them.

use crate::grids::text::decode;
use crate::{files, number};
use std::ops::RangeInclusive;
use std::path::Path;

pub const FILE_NAME: &str = "limits.txt";
pub const MIB: f64 = (1 << 20) as f64;
pub const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
pub const MEBIBYTES: RangeInclusive<f64> = 0.001..=1_048_576.0;

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: f64,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mebibytes: Option<f64>,
    /// The absolute or relative error within which numbers match.
    pub tolerance: Option<f64>,
}

/// What the user asks for, over any file.
#[derive(Clone, Copy)]
pub struct Overrides {
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    /// Programs are built with checks, so limits only stop a runaway.
    pub is_debug: bool,
}

impl Limits {
    /// For a judge that publishes none.
    pub const DEFAULT: Self =
        Self { seconds: 2.0, mebibytes: 256.0, stack_mebibytes: None, tolerance: None };

    /// With the settings of the folder's `limits.txt`, if it has one.
    pub fn with_file_in(mut self, folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE_NAME);
        let text = if path.exists() { decode(files::read(&path)?) } else { String::new() };
        let mut keys = Vec::new();
        for (line_number, line) in (1..).zip(text.lines()) {
            let at = |cause: String| format!("{}, line {line_number}: {cause}", path.display());
            let setting = line.split('#').next().unwrap_or_default().trim();
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let key = key.trim();
            let within = |range| number::parse(key, value.trim(), range).map_err(at);
            match key {
                _ if setting.is_empty() => continue,
                _ if keys.contains(&key) => return Err(at(format!("{key} is set twice"))),
                "time_seconds" => self.seconds = within(SECONDS)?,
                "memory_mib" => self.mebibytes = within(MEBIBYTES)?,
                "stack_mib" => self.stack_mebibytes = Some(within(0.25..=4096.0)?),
                "tolerance" => self.tolerance = Some(within(0.0..=1.0)?),
                _ => {
                    let forms = "`time_seconds = NUMBER`, or memory_mib, stack_mib or tolerance";
                    return Err(at(format!("expected {forms}, found {setting:?}")));
                }
            }
            keys.push(key);
        }
        Ok(self)
    }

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
        Self { seconds, mebibytes, stack_mebibytes: None, ..self }
    }

    /// For one run of calls that took `seconds_apart` in runs of their own.
    pub fn together(self, seconds_apart: f64) -> Self {
        self.with_seconds((self.seconds + 3.0 * seconds_apart).ceil())
    }

    pub fn file_text(self) -> String {
        format!("time_seconds = {}\nmemory_mib = {}\n", self.seconds, self.mebibytes)
    }
}
