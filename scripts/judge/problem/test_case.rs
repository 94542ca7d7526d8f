//! One input for a program, held in memory, with all that its verdict depends on.

use super::settings::Settings;
use crate::support::terminal::section;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A longer input from constraints is described, and not printed.
const MAX_SHOWN_BYTES: usize = 600;

#[derive(Clone)]
pub struct TestCase {
    pub origin: Origin,
    pub input: Vec<u8>,
    /// The right answer. With none, only time, memory and crashes are judged.
    pub expected: Option<Vec<u8>>,
    pub settings: Settings,
    /// How many boards the input holds, if they are written just as the site writes them.
    pub boards: Option<usize>,
}

/// Where an input came from.
#[derive(Clone)]
pub enum Origin {
    /// A stored case, or an example of the statement at `path`.
    File { name: String, path: PathBuf },
    /// A run of the problem's generator.
    Generator(GeneratorCall),
    /// The generator's run for `largest_size`, which follows the stored cases.
    Largest { size: usize },
    /// The tool made it from a statement's constraints.
    Constraints(Arc<Constrained>),
    /// The user typed it, or the tool made it from boards or from other cases.
    Unnamed,
}

/// What is known of an input that was made from constraints.
pub struct Constrained {
    /// The `constraints.txt` or the statement that has them.
    pub source: PathBuf,
    pub argument_names: Vec<String>,
    /// The input in a few words, such as "nums.length = 100000, all equal".
    pub description: String,
    pub extent: Extent,
    /// The lines that the input may break, and how to close them, as the user is told.
    pub open_lines: Option<Arc<str>>,
}

/// How large an input is, in the two ways that may slow a brute.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The greatest length of a list or a string.
    pub length: usize,
    /// The greatest absolute value of a number.
    pub magnitude: f64,
}

/// The command line of one run of a generator.
#[derive(Clone)]
pub struct GeneratorCall {
    pub program: String,
    pub seed: u64,
    pub size: usize,
}

impl GeneratorCall {
    /// Returns a message that blames the generator. `fault` goes on from the command, as in
    /// "printed nothing".
    pub fn blame(&self, fault: &str) -> String {
        format!("the generator is at fault: {} {fault}", self.quoted())
    }

    fn quoted(&self) -> String {
        format!("`{} {} {}`", self.program, self.seed, self.size)
    }
}

impl TestCase {
    /// Makes a case that has no name and no answer yet.
    pub fn new(input: Vec<u8>, settings: Settings) -> Self {
        Self { origin: Origin::Unnamed, input, expected: None, settings, boards: None }
    }

    /// Returns what reports call the case.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File { name, .. } => name.clone(),
            Origin::Generator(call) => call.quoted(),
            Origin::Largest { size } => format!("size {size} (time, memory and crashes only)"),
            Origin::Constraints(made) => made.description.clone(),
            Origin::Unnamed => String::new(),
        }
    }

    /// Returns the file that the case was read from, if there is one.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File { path, .. } => Some(path),
            _ => None,
        }
    }

    pub fn constrained(&self) -> Option<&Constrained> {
        match &self.origin {
            Origin::Constraints(made) => Some(made),
            _ => None,
        }
    }

    /// Returns the open lines, if it is not known whether the site could send this input.
    pub fn open_lines(&self) -> Option<&str> {
        self.constrained()?.open_lines.as_deref()
    }

    /// Returns how large the input is, if it is one that a brute need not manage.
    pub fn extent(&self) -> Option<Extent> {
        match &self.origin {
            Origin::Constraints(made) => Some(made.extent),
            Origin::Largest { size } => Some(Extent { length: *size, magnitude: f64::MAX }),
            _ => None,
        }
    }

    /// Shows the input under a title. One that was made from constraints says so, and has its
    /// arguments' names. If it is long, it is only described.
    pub fn show_input(&self) -> String {
        let text = String::from_utf8_lossy(&self.input);
        let Some(made) = self.constrained() else { return section("input", &text) };

        let title = format!("input, made from the constraints in {}", made.source.display());
        if text.len() > MAX_SHOWN_BYTES {
            return section(&title, &made.description);
        }
        let named = made.argument_names.iter().zip(text.lines());
        section(
            &title,
            &named.map(|(name, value)| format!("{name} = {value}\n")).collect::<String>(),
        )
    }

    /// Returns what the case counts for in a total: its boards, or one input.
    pub fn units(&self) -> usize {
        self.boards.unwrap_or(1)
    }
}

/// The cases of one column of a comparison.
pub struct Workload {
    pub name: String,
    pub cases: Vec<TestCase>,
    /// Whether a slow program may get only the first cases. A user's own cases are all checked.
    pub may_be_cut: bool,
}
