//! Gathers a case's settings from all the places that may give them.

use super::case_file::CaseFile;
use super::settings::{self, FILE_NAME, Settings};
use crate::statement::Statement;
use crate::support::files;
use crate::support::key_value::Setting;
use std::path::{Path, PathBuf};

/// The places that give settings to every case of a problem.
pub struct SettingSources {
    pub problem_folder: Option<PathBuf>,
    /// The values of `--set`.
    pub flags: Vec<Setting>,
}

/// A setting, with the name of the file or the flag that gave it.
struct Sourced {
    setting: Setting,
    source: String,
}

impl SettingSources {
    /// Returns a stored case's settings, or with no case, those of the problem itself.
    pub fn settings(&self, case: Option<&CaseFile>) -> Result<Settings, String> {
        Settings::of(self.gather(case)?.iter().map(|sourced| &sourced.setting))
    }

    /// Returns the settings of a statement's examples, once they have become the problem's own.
    pub fn for_statement(&self, statement: &Statement) -> Result<Settings, String> {
        let mut all = statement.settings.clone();
        all.extend(self.gather(None)?.into_iter().map(|sourced| sourced.setting));
        Settings::of(&all)
    }

    /// Describes each setting that forgives a difference in one of the cases, with its source, as
    /// in "any_order = 1, from limits.txt".
    pub fn forgiving(&self, cases: &[CaseFile]) -> Vec<String> {
        let mut cases: Vec<Option<&CaseFile>> = cases.iter().map(Some).collect();
        if cases.is_empty() {
            cases.push(None);
        }
        let mut found = Vec::new();
        for case in cases {
            for Sourced { setting, source } in self.gather(case).unwrap_or_default() {
                let description = format!("{setting}, from {source}");
                if settings::forgives(&setting) && !found.contains(&description) {
                    found.push(description);
                }
            }
        }
        found
    }

    /// Lists the settings that hold, each key once. The case's statement gives way to the problem's
    /// `limits.txt`, that to the one nearest to the case, and that to `--set`.
    fn gather(&self, case: Option<&CaseFile>) -> Result<Vec<Sourced>, String> {
        let mut all = Vec::new();
        if let Some(case) = case
            && let Some(statement) = case.statement()
        {
            overlay(&mut all, statement.settings.clone(), &case.input);
        }
        if let Some(folder) = &self.problem_folder {
            overlay(&mut all, settings::read(folder)?, &folder.join(FILE_NAME));
        }
        if let Some(folder) = case.and_then(CaseFile::limits_folder)
            && !self.problem_folder.as_ref().is_some_and(|own| files::is_same(own, &folder))
        {
            let path = files::from_here(folder.join(FILE_NAME));
            overlay(&mut all, settings::read(&folder)?, &path);
        }
        overlay(&mut all, self.flags.clone(), Path::new("--set"));
        Ok(all)
    }
}

/// Adds settings from one source, in place of any earlier ones with the same keys.
fn overlay(all: &mut Vec<Sourced>, settings: Vec<Setting>, source: &Path) {
    for setting in settings {
        all.retain(|earlier| earlier.setting.key != setting.key);
        all.push(Sourced { setting, source: source.display().to_string() });
    }
}
