//! What a `limits.txt` sets.

use crate::run::Limits;
use crate::support::{cli::parse_number, files, text::tidy};
use std::ops::RangeInclusive;
use std::path::Path;

pub const FILE_NAME: &str = "limits.txt";
pub const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
pub const MEBIBYTES: RangeInclusive<f64> = 0.001..=1_048_576.0;
pub const SIZES: RangeInclusive<usize> = 1..=i32::MAX as usize;

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub limits: Limits,
    pub matching: Matching,
    /// The SIZE at which the generator prints the judge's largest input.
    pub largest_size: Option<usize>,
}

/// How far an answer may be from the expected one.
#[derive(Clone, Copy, Default)]
pub struct Matching {
    /// The absolute or relative error within which numbers match.
    pub tolerance: Option<f64>,
    /// How many of a JSON answer's outer levels of lists may be in any order.
    pub any_order: Option<usize>,
    pub ignores_case: bool,
}

/// What the user asks for, over any file.
#[derive(Clone, Copy)]
pub struct Overrides {
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    pub is_debug: bool,
}

impl Rules {
    /// With the settings of the folder's `limits.txt`, if it has one.
    pub fn with_file_in(mut self, folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE_NAME);
        let text = if path.exists() { tidy(files::read_text(&path)?) } else { String::new() };
        let mut keys = Vec::new();
        for (line_number, line) in (1..).zip(text.lines()) {
            let at = |cause: String| format!("{}, line {line_number}: {cause}", path.display());
            let setting = line.split('#').next().unwrap_or_default().trim();
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let (key, value) = (key.trim(), value.trim());
            let within = |range| parse_number(key, value, range).map_err(at);
            let whole = |range| parse_number(key, value, range).map_err(at);
            match key {
                _ if setting.is_empty() => continue,
                _ if keys.contains(&key) => return Err(at(format!("{key} is set twice"))),
                "time_seconds" => self.limits.seconds = within(SECONDS)?,
                "memory_mib" => self.limits.mebibytes = within(MEBIBYTES)?,
                "stack_mib" => self.limits.stack_mebibytes = Some(within(0.25..=4096.0)?),
                "tolerance" => self.matching.tolerance = Some(within(0.0..=1.0)?),
                "any_order" => self.matching.any_order = Some(whole(0..=64)?),
                "largest_size" => self.largest_size = Some(whole(SIZES)?),
                "ignore_case" => {
                    let refusal = |_| at(format!("{key} takes true or false, not {value:?}"));
                    self.matching.ignores_case =
                        value.to_ascii_lowercase().parse().map_err(refusal)?;
                }
                _ => {
                    let others =
                        "memory_mib, stack_mib, tolerance, any_order, ignore_case or largest_size";
                    return Err(at(format!(
                        "expected `time_seconds = NUMBER`, or {others}, found {setting:?}"
                    )));
                }
            }
            keys.push(key);
        }
        Ok(self)
    }
}

/// Starts a problem's folder, with the default limits written out.
pub fn start_folder(folder: &Path) -> Result<(), String> {
    let Limits { seconds, mebibytes, .. } = Limits::default();
    files::create_folder(folder)?;
    files::create(
        &folder.join(FILE_NAME),
        format!("time_seconds = {seconds}\nmemory_mib = {mebibytes}\n").as_bytes(),
    )
}

/// Adds a line to the folder's file, and keeps all that it has.
pub fn add_setting(folder: &Path, line: &str) -> Result<(), String> {
    let path = folder.join(FILE_NAME);
    let mut bytes = if path.exists() { files::read(&path)? } else { Vec::new() };
    bytes.extend(bytes.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    files::replace(&path, &[&bytes, line.as_bytes(), b"\n"].concat())
}
