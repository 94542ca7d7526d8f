//! A problem's limits: its `limits.txt`, overridden by flags.

use crate::cli::{Arguments, number};
use crate::files;
use std::ops::RangeInclusive;
use std::path::Path;

pub const FILE_NAME: &str = "limits.txt";
pub const MIB: f64 = (1 << 20) as f64;
const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
const MEBIBYTES: RangeInclusive<f64> = 0.001..=1_048_576.0;

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Limits {
    /// For a judge that publishes none.
    pub const DEFAULT: Self = Self { seconds: 2.0, mebibytes: 256.0 };

    pub fn load(cases_folder: &Path, flags: &Arguments) -> Result<Self, String> {
        let path = cases_folder.join(FILE_NAME);
        let text = if path.exists() { files::read_text(&path)? } else { String::new() };
        let (mut seconds, mut mebibytes) = (None, None);
        for (line_number, line) in (1..).zip(text.lines()) {
            let at = |cause: String| format!("{}, line {line_number}: {cause}", path.display());
            let setting = line.split('#').next().unwrap_or_default().trim();
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let (slot, range) = match key.trim() {
                "time_seconds" => (&mut seconds, SECONDS),
                "memory_mib" => (&mut mebibytes, MEBIBYTES),
                _ if setting.is_empty() => continue,
                _ => {
                    let forms = "`time_seconds = NUMBER` or `memory_mib = NUMBER`";
                    return Err(at(format!("expected {forms}, found {setting:?}")));
                }
            };
            if slot.replace(number(key.trim(), value.trim(), range).map_err(at)?).is_some() {
                return Err(at(format!("{} is set twice", key.trim())));
            }
        }
        let seconds = seconds.unwrap_or(Self::DEFAULT.seconds);
        Self { seconds, mebibytes: mebibytes.unwrap_or(Self::DEFAULT.mebibytes) }
            .overridden_by(flags)
    }

    pub fn overridden_by(self, flags: &Arguments) -> Result<Self, String> {
        Ok(Self {
            seconds: flags.number("--time-limit", SECONDS)?.unwrap_or(self.seconds),
            mebibytes: flags.number("--memory-limit", MEBIBYTES)?.unwrap_or(self.mebibytes),
        })
    }

    /// With a tenth of the time: for a first try, whose time-out is no verdict.
    pub fn hasty(self) -> Self {
        Self { seconds: self.seconds / 10.0, ..self }
    }

    pub fn file_text(self) -> String {
        format!("time_seconds = {}\nmemory_mib = {}\n", self.seconds, self.mebibytes)
    }
}
