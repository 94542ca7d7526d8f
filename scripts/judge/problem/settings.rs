//! Reads and writes `limits.txt`, which holds a problem's limits and how its answers are compared.

use crate::process::{Limits, NamedFiles};
use crate::support::key_value::Setting;
use crate::support::{cli::parse_number, files, text::tidy};
use std::ops::{Range, RangeInclusive};
use std::path::Path;

pub const FILE_NAME: &str = "limits.txt";
pub const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
pub const MEBIBYTES: RangeInclusive<f64> = 0.001..=1_048_576.0;
pub const SIZES: RangeInclusive<usize> = 1..=i32::MAX as usize;
/// After a value, this starts the sentence that puts it in doubt.
const DOUBT_MARK: char = '?';
const KEYS_WITH_DOUBTS: [&str; 3] = ["any_order", "ignore_case", "several_answers"];

/// The values of the keys. A key that nothing has set is `None` or `false`.
#[derive(Clone, Default)]
pub struct Settings {
    pub time_seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub stack_mib: Option<f64>,
    pub files: NamedFiles,
    pub matching: Matching,
    /// Whether other answers than the expected one may be right, so that only a checker can tell.
    pub has_several_answers: bool,
    /// The SIZE at which the generator prints the site's largest input.
    pub largest_size: Option<usize>,
    /// The settings that a statement leaves in doubt.
    pub doubts: Vec<Setting>,
}

/// How far an answer may be from the expected one.
#[derive(Clone, Copy, Default)]
pub struct Matching {
    /// The absolute or relative error within which numbers match.
    pub tolerance: Option<f64>,
    pub any_order: Option<AnyOrder>,
    pub free_case: Option<FreeCase>,
}

impl Matching {
    pub fn is_exact(self) -> bool {
        let has_tolerance = self.tolerance.is_some_and(|tolerance| tolerance > 0.0);
        !has_tolerance && self.free_case.is_none() && !self.frees_some_order()
    }

    pub fn frees_some_order(self) -> bool {
        self.any_order.is_some_and(|order| !order.free_depths().is_empty())
    }
}

/// Which words of an answer may be in upper or lower case.
#[derive(Clone, Copy, PartialEq)]
pub enum FreeCase {
    All,
    YesAndNo,
}

impl FreeCase {
    pub fn covers(self, word: &[u8]) -> bool {
        self == Self::All || word.eq_ignore_ascii_case(b"yes") || word.eq_ignore_ascii_case(b"no")
    }

    fn parse(value: &str) -> Result<Option<Self>, String> {
        match value.to_ascii_lowercase().as_str() {
            "true" => Ok(Some(Self::All)),
            "yes_no" => Ok(Some(Self::YesAndNo)),
            "false" => Ok(None),
            _ => Err(format!("ignore_case takes true or false, or yes_no, not {value:?}")),
        }
    }
}

/// Which lists of a JSON answer may be in any order.
#[derive(Clone, Copy, PartialEq)]
pub enum AnyOrder {
    /// This many levels of lists, from the outermost in.
    Outer(usize),
    /// The lists directly inside the outermost one, which itself keeps its order.
    Inner,
}

impl AnyOrder {
    /// Returns the depths at which lists are free. The outermost list has depth 0.
    pub fn free_depths(self) -> Range<usize> {
        match self {
            Self::Outer(levels) => 0..levels,
            Self::Inner => 1..2,
        }
    }

    fn parse(value: &str) -> Result<Self, String> {
        if value.eq_ignore_ascii_case("inner") {
            return Ok(Self::Inner);
        }
        match value.parse() {
            Ok(levels @ 0..=64) => Ok(Self::Outer(levels)),
            _ => Err(format!("any_order takes a number from 0 to 64, or inner, not {value:?}")),
        }
    }
}

/// Parses `key = value`, which `? sentence` may follow, and checks that the key takes that value.
pub fn parse(text: &str) -> Result<Setting, String> {
    let (known, doubt) = match text.split_once(DOUBT_MARK) {
        Some((known, sentence)) => (known, Some(sentence.trim().to_string())),
        None => (text, None),
    };
    let (key, value) = known.split_once('=').unwrap_or((known, ""));
    let setting = Setting { doubt, ..Setting::new(key.trim(), value.trim()) };
    Settings::default().set(&setting)?;
    Ok(setting)
}

/// Tells whether the setting lets an answer pass that differs from the expected one.
pub fn forgives(setting: &Setting) -> bool {
    !Settings::of([setting]).unwrap_or_default().matching.is_exact()
}

impl Settings {
    /// Applies the settings in order, so that a later one wins.
    pub fn of<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Result<Self, String> {
        let mut values = Self::default();
        for setting in settings {
            values.set(setting)?;
        }
        Ok(values)
    }

    pub fn set(&mut self, setting: &Setting) -> Result<(), String> {
        let Setting { key, value, doubt } = setting;
        match key.as_str() {
            "time_seconds" => self.time_seconds = Some(parse_number(key, value, SECONDS)?),
            "memory_mib" => self.memory_mib = Some(parse_number(key, value, MEBIBYTES)?),
            "stack_mib" => self.stack_mib = Some(parse_number(key, value, 0.25..=4096.0)?),
            "input_file" => self.files.input = parse_file_name(key, value)?,
            "output_file" => self.files.output = parse_file_name(key, value)?,
            "tolerance" => self.matching.tolerance = Some(parse_number(key, value, 0.0..=1.0)?),
            "any_order" => self.matching.any_order = Some(AnyOrder::parse(value)?),
            "ignore_case" => self.matching.free_case = FreeCase::parse(value)?,
            "several_answers" => self.has_several_answers = parse_switch(key, value)?,
            "largest_size" => self.largest_size = Some(parse_number(key, value, SIZES)?),
            _ => {
                return Err(format!(
                    "expected `time_seconds = NUMBER`, or memory_mib, stack_mib, input_file, \
                     output_file, tolerance, any_order, ignore_case, several_answers or \
                     largest_size, found {:?}",
                    setting.to_string()
                ));
            }
        }

        self.doubts.retain(|earlier| earlier.key != *key);
        if doubt.is_some() {
            if !KEYS_WITH_DOUBTS.contains(&key.as_str()) {
                return Err(format!("{key} cannot be in doubt: remove the `{DOUBT_MARK}`"));
            }
            self.doubts.push(setting.clone());
        }
        Ok(())
    }

    /// Returns the setting of a key, if it is in doubt.
    pub fn in_doubt(&self, key: &str) -> Option<&Setting> {
        self.doubts.iter().find(|setting| setting.key == key)
    }
}

/// Writes a setting as `limits.txt` has it.
pub fn line_of(setting: &Setting) -> String {
    match &setting.doubt {
        Some(sentence) => format!("{setting} {DOUBT_MARK} {sentence}"),
        None => setting.to_string(),
    }
}

/// Reads a name that leads nowhere but into the working folder. An empty one means the stream.
fn parse_file_name(key: &str, value: &str) -> Result<Option<String>, String> {
    if value.is_empty() {
        return Ok(None);
    }
    let is_plain = value.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c));
    if !is_plain || !value.contains(char::is_alphanumeric) {
        return Err(format!("{key} takes a bare file name, with no folder, not {value:?}"));
    }
    Ok(Some(value.into()))
}

fn parse_switch(key: &str, value: &str) -> Result<bool, String> {
    let parsed = value.to_ascii_lowercase().parse();
    parsed.map_err(|_| format!("{key} takes true or false, not {value:?}"))
}

/// Reads the settings of a folder's `limits.txt`. A folder without one has none.
pub fn read(folder: &Path) -> Result<Vec<Setting>, String> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let text = tidy(files::read_text(&path)?);
    parse_lines(&text).map_err(|cause| format!("{}, {cause}", path.display()))
}

fn parse_lines(text: &str) -> Result<Vec<Setting>, String> {
    let mut settings: Vec<Setting> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let before_comment = line.split('#').next().unwrap_or_default().trim();
        if before_comment.is_empty() {
            continue;
        }

        // A `#` in a statement's sentence starts no comment.
        let own_text = if before_comment.contains(DOUBT_MARK) { line } else { before_comment };
        let setting = parse(own_text).map_err(|cause| format!("line {number}: {cause}"))?;
        if settings.iter().any(|earlier| earlier.key == setting.key) {
            return Err(format!("line {number}: {} is set twice", setting.key));
        }
        settings.push(setting);
    }
    Ok(settings)
}

/// Starts a problem's folder. Its `limits.txt` shows the defaults, but sets nothing.
pub fn start_folder(folder: &Path) -> Result<(), String> {
    files::create_folder(folder)?;
    files::create(&folder.join(FILE_NAME), defaults_as_comments().as_bytes())
}

fn defaults_as_comments() -> String {
    let Limits { seconds, mebibytes, .. } = Limits::default();
    format!("# These are the defaults.\n# time_seconds = {seconds}\n# memory_mib = {mebibytes}\n")
}

/// Adds those of the settings whose keys a problem's `limits.txt` does not set, and returns them.
/// All that the user has written there stays.
pub fn add_missing(folder: &Path, settings: &[Setting]) -> Result<Vec<Setting>, String> {
    let present = read(folder)?;
    let mut missing = settings.to_vec();
    missing.retain(|setting| present.iter().all(|own| own.key != setting.key));
    if missing.is_empty() {
        return Ok(missing);
    }

    let path = folder.join(FILE_NAME);
    let mut bytes = Vec::new();
    if path.exists() {
        bytes = files::read(&path)?;
    }
    if !bytes.is_empty() && !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    for setting in &missing {
        bytes.extend(format!("{}\n", line_of(setting)).bytes());
    }
    files::replace(&path, &bytes)?;
    Ok(missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, cause) in [
            ("# Mine.\ntime_seconds = fast", "line 2: time_seconds takes a number"),
            ("ignore_case = maybe", "line 1: ignore_case takes true or false"),
            ("memory_mib = 1\nmemory_mib = 2", "line 2: memory_mib is set twice"),
            ("time_seconds = 1?", "line 1: time_seconds cannot be in doubt"),
            ("input_file = ../a.in", "line 1: input_file takes a bare file name"),
            ("output_file = ..", "line 1: output_file takes a bare file name"),
            ("output_file = C:a", "line 1: output_file takes a bare file name"),
            ("time = 1", "line 1: expected `time_seconds = NUMBER`"),
        ] {
            assert!(parse_lines(text).is_err_and(|error| error.starts_with(cause)), "{text}");
        }
    }

    #[test]
    fn only_a_setting_that_lets_another_answer_pass_forgives() {
        for text in ["any_order=1", "any_order=inner", "tolerance=1e-6", "ignore_case=true"] {
            assert!(forgives(&parse(text).unwrap()), "{text}");
        }
        for text in ["any_order=0", "tolerance=0", "ignore_case=false", "time_seconds=9"] {
            assert!(!forgives(&parse(text).unwrap()), "{text}");
        }
    }

    #[test]
    fn a_doubt_is_read_as_it_was_written_and_goes_with_its_value() {
        let line = "any_order = 1 ? Is x = '#'? Return them in any order.";
        let settings = parse_lines(&format!("{line}\nignore_case = true # Really?")).unwrap();
        assert_eq!(settings.iter().map(line_of).collect::<Vec<_>>(), [line, "ignore_case = true"]);

        let mut values = Settings::of(&settings).unwrap();
        assert!(values.in_doubt("any_order").is_some());
        values.set(&Setting::new("any_order", 1)).unwrap();
        assert!(values.in_doubt("any_order").is_none());
    }

    #[test]
    fn a_later_setting_wins() {
        let problems = parse_lines("time_seconds = 1\nmemory_mib = 32").unwrap();
        let cases = parse_lines("time_seconds=3 # Large cases.").unwrap();
        let settings = Settings::of(&[problems, cases].concat()).unwrap();
        assert_eq!((settings.time_seconds, settings.memory_mib), (Some(3.0), Some(32.0)));
    }
}
