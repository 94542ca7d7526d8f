//! Makes the one text that a site takes.

use super::leetcode::{for_leetcode, without_nodes};
use crate::languages::Inlining;
use crate::languages::entry::is_same_name;
use crate::languages::source::Source;
use crate::problem::build;
use crate::problem::run_mode::{self, Convention, RunMode, Situation};
use crate::problem::setup::Setup;
use crate::problem::sites::Site;
use crate::problem::source_file::SourceFile;
use std::path::PathBuf;

pub struct Submission<'a> {
    pub file: &'a SourceFile,
    original: Source,
    /// The text to submit.
    pub source: Source,
    pub mode: RunMode,
    /// The site by whose rules it is checked.
    pub site: &'static Site,
}

impl<'a> Submission<'a> {
    pub fn prepare(setup: &Setup, file: &'a SourceFile) -> Result<Self, String> {
        let original = Source::read(&file.path, file.language)?;
        let mut site = setup.problem.site;
        // A class that belongs to no problem can only be meant for LeetCode.
        let as_tested = run_mode::choose(&original, &build::situation(setup));
        if !matches!(as_tested, Ok(RunMode::Program(_))) {
            site = Site::for_methods();
        }
        let convention = if site.calls_a_method { Convention::Calls } else { Convention::Programs };
        let situation = Situation { convention, ..build::situation(setup) };

        let mut source = original.clone();
        if site.calls_a_method {
            source = class_alone(&source, &situation).map_err(|cause| in_file(file, &cause))?;
        }
        let mut inlining = Inlining {
            package: setup.workspace.builder.package.as_ref(),
            site_has_libraries: site.rules_or_usual(file.language).has_libraries,
            site_has_nodes: site.calls_a_method,
            files: Vec::new(),
        };
        source = file.language.inline(&source, &file.path, &mut inlining)?;
        if site.calls_a_method
            && let Ok(entry) = run_mode::required_entry(&source, &situation)
        {
            source = without_nodes(&source, &entry);
        }
        source = source.with_text(source.text.trim_end().to_string() + "\n");

        let mode = if site.calls_a_method {
            run_mode::required_entry(&source, &situation).map(RunMode::Class)
        } else {
            run_mode::choose(&source, &situation)
        };
        let mode = mode.map_err(|error| in_file(file, &String::from(error)))?;
        if let (Some(entry), Some(wanted)) = (mode.entry(), situation.method_name) {
            let name = entry.methods.first().map_or("", |method| &method.name);
            if !is_same_name(wanted, name) {
                return Err(in_file(file, &format!("{} calls {wanted}, not {name}", site.name)));
            }
        }
        Ok(Self { file, original, source, mode, site })
    }

    /// Returns the path under which the text is built. It is not the file's own, because compilers'
    /// messages count the bundle's lines.
    pub fn build_path(&self) -> PathBuf {
        self.file.path.with_file_name(format!("bundle of {}", self.file.stem()))
    }

    /// Rewrites each `PATH:LINE` of the bundle in a message as that of the user's file, where the
    /// file has the same line.
    pub fn in_users_terms(&self, message: &str) -> String {
        let prefix = format!("{}:", self.build_path().display());
        let mut pieces = message.split(&prefix);
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &piece[..piece.len() - rest.len()];
            text += &match digits.parse().ok().and_then(|line| self.original_line(line)) {
                Some(line) => format!("{}:{line}{rest}", self.file.path.display()),
                None => format!("{prefix}{piece}"),
            };
        }
        text
    }

    /// Finds the line of the user's file that has the same text as a line of the bundle. Where that
    /// text stands several times, the third in the bundle is taken for the third in the file.
    fn original_line(&self, bundle_line: usize) -> Option<usize> {
        let lines: Vec<&str> = self.source.text.lines().take(bundle_line).map(str::trim).collect();
        let (line, above) = lines.split_last()?;
        let repeats_above = above.iter().filter(|other| *other == line).count();

        let numbered = self.original.text.lines().enumerate();
        let (index, _) = numbered.filter(|(_, own)| own.trim() == *line).nth(repeats_above)?;
        Some(index + 1)
    }
}

/// Returns what stands between an editor plug-in's marks, or else the whole file, less the code
/// that only serves to run it locally.
fn class_alone(source: &Source, situation: &Situation) -> Result<Source, String> {
    let source = match source.marked_part()? {
        Some(part) => source.with_text(source.text[part].into()),
        None => source.clone(),
    };
    Ok(for_leetcode(&source, &run_mode::required_entry(&source, situation)?))
}

fn in_file(file: &SourceFile, cause: &str) -> String {
    format!("{}: {cause}", file.path.display())
}
