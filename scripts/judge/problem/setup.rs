//! Joins a problem with what the command line chose for it.

use super::Problem;
use super::case_file::CaseFile;
use super::helpers::{self, Helpers};
use super::limit_policy::LimitFlags;
use super::settings::{self, Settings};
use super::sites::Site;
use super::source_file::SourceFile;
use super::test_case::{Origin, TestCase};
use super::typical_case::TypicalCase;
use super::workspace::Workspace;
use crate::statement::Statement;
use crate::support::cli::name_option;
use crate::support::files;
use crate::support::key_value::Setting;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The files of a problem's folder that bear on a verdict, apart from its cases and its helpers.
const SPECIAL_STEMS: [&str; 2] = ["limits", "constraints"];

/// All that one command needs to judge solutions of one problem. It is made once, and holds no
/// cache.
pub struct Setup<'a> {
    pub workspace: &'a Workspace,
    pub problem: Problem,
    /// The values of `--cases`.
    pub chosen_cases: Vec<PathBuf>,
    /// The values of `--set`.
    overrides: Vec<Setting>,
    pub flags: LimitFlags,
    pub helpers: Helpers,
    /// `None` if there is no case yet.
    pub typical_case: Option<TypicalCase>,
}

impl<'a> Setup<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: Problem,
        chosen_cases: Vec<PathBuf>,
        checker: Option<SourceFile>,
        overrides: Vec<Setting>,
        flags: LimitFlags,
    ) -> Self {
        let helpers = Helpers::new(&chosen_cases, problem.folder.as_deref(), checker);
        let mut setup = Self {
            workspace,
            problem,
            chosen_cases,
            overrides,
            flags,
            helpers,
            typical_case: None,
        };

        // A page tells the site where the problem's name does not.
        if !setup.problem.site.is_known()
            && let Some(case) = setup.first_chosen_case()
            && let Some(statement) = case.statement()
            && let Some(site) = Site::of_page(&statement.page)
        {
            setup.problem.site = site;
        }
        setup.typical_case = match setup.problem.input_kind.trivial_case(Settings::default()) {
            Some(board) => Some(TypicalCase::of_case(&board.input, b"1")),
            None => {
                let files = setup.problem.cases().or_else(|_| setup.cases());
                TypicalCase::among(&files.unwrap_or_default())
            }
        };
        setup
    }

    /// Lists the cases that `--cases` chose, each once, or else the problem's own.
    pub fn cases(&self) -> Result<Vec<CaseFile>, String> {
        if self.chosen_cases.is_empty() {
            return self.problem.cases();
        }

        let mut cases: Vec<CaseFile> = Vec::new();
        for choice in &self.chosen_cases {
            let earlier: HashSet<PathBuf> = cases.iter().map(|case| case.input.clone()).collect();
            let found = self.problem.cases_at(choice).map_err(name_option("--cases"))?;
            cases.extend(found.into_iter().filter(|case| !earlier.contains(&case.input)));
        }
        Ok(cases)
    }

    pub fn first_chosen_case(&self) -> Option<CaseFile> {
        self.problem.cases_at(self.chosen_cases.first()?).ok()?.into_iter().next()
    }

    /// Returns the settings of an input that is no stored case. They are those of the first chosen
    /// case, or else the problem's own.
    pub fn settings(&self) -> Result<Settings, String> {
        Settings::of(
            self.gather_settings(self.first_chosen_case().as_ref())?
                .iter()
                .map(|(setting, _)| setting),
        )
    }

    pub fn settings_of(&self, file: &CaseFile) -> Result<Settings, String> {
        Settings::of(self.gather_settings(Some(file))?.iter().map(|(setting, _)| setting))
    }

    /// Returns the settings of a statement's examples, once they have become the problem's own.
    pub fn settings_with(&self, statement: &Statement) -> Result<Settings, String> {
        let own = self.gather_settings(None)?;
        Settings::of(statement.settings.iter().chain(own.iter().map(|(setting, _)| setting)))
    }

    /// Lists the settings that hold, each key once, with the file or the flag that gave it. A case's
    /// statement gives way to the problem's `limits.txt`, that to the one nearest to the case, and
    /// that to `--set`.
    fn gather_settings(&self, case: Option<&CaseFile>) -> Result<Vec<(Setting, PathBuf)>, String> {
        let mut all = Vec::new();
        if let Some(case) = case
            && let Some(statement) = case.statement()
        {
            overlay(&mut all, statement.settings.clone(), &case.input);
        }
        if let Some(folder) = &self.problem.folder {
            overlay(&mut all, settings::read(folder)?, &folder.join(settings::FILE_NAME));
        }
        if let Some(folder) = case.and_then(CaseFile::limits_folder)
            && !self.problem.folder.as_ref().is_some_and(|own| files::is_same(own, &folder))
        {
            let path = files::from_here(folder.join(settings::FILE_NAME));
            overlay(&mut all, settings::read(&folder)?, &path);
        }
        overlay(&mut all, self.overrides.clone(), Path::new("--set"));
        Ok(all)
    }

    /// Lists what makes the judging of answers other than exact, and what a chosen statement left
    /// out, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(statement) = self.first_chosen_case().as_ref().and_then(CaseFile::statement) {
            remarks.extend(statement.notes.iter().cloned());
        }
        if let Ok(Some(interactor)) = self.helpers.interactor() {
            remarks.push(format!("judged with the interactor {}", interactor.name));
        }
        if let Ok(Some(checker)) = self.helpers.checker() {
            remarks.push(format!("judged with the checker {}", checker.name));
            return remarks;
        }

        let files = self.cases().unwrap_or_default();
        let mut cases: Vec<Option<&CaseFile>> = files.iter().map(Some).collect();
        if cases.is_empty() {
            cases.push(None);
        }
        for case in cases {
            for (setting, source) in self.gather_settings(case).unwrap_or_default() {
                let remark = format!("judged with {setting}, from {}", source.display());
                if settings::forgives(&setting) && !remarks.contains(&remark) {
                    remarks.push(remark);
                }
            }
        }
        remarks
    }

    /// Reads a stored case into memory.
    pub fn load(&self, file: &CaseFile) -> Result<TestCase, String> {
        let contents = file.read()?;
        let mut case = TestCase::new(contents.input, self.settings_of(file)?);
        case.expected = contents.answer;
        case.origin = Origin::File { name: file.name.clone(), path: file.input.clone() };
        Ok(case)
    }

    /// Lists the files and folders that verdicts depend on: cases, limits and helpers.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut paths = self.chosen_cases.clone();
        for folder in &self.helpers.folders {
            paths.push(folder.clone());
            let mut entries = files::entries(folder).unwrap_or_default();
            entries.retain(|path| {
                let stem = path.file_stem().unwrap_or_default();
                SPECIAL_STEMS.iter().chain(&helpers::STEMS).any(|special| stem == *special)
            });
            paths.extend(entries);
        }
        if let Ok(Some(checker)) = self.helpers.checker() {
            paths.push(checker.path);
        }
        for case in self.cases().unwrap_or_default() {
            paths.extend(case.answer_file());
            paths.extend(case.limits_folder().map(|folder| folder.join(settings::FILE_NAME)));
            if case.example.is_none() {
                paths.extend(files::absolute(&case.input).parent().map(PathBuf::from));
            }
            paths.push(case.input);
        }
        paths
    }

    /// Tells whether the problem's cases are JSON for a method, and not in a format of the user's.
    pub fn takes_calls(&self) -> bool {
        self.problem.site.calls_a_method
            && self.typical_case.as_ref().is_none_or(|case| case.shape.is_some())
    }

    /// Finds the brute that gives the problem's answers. A problem with an oracle needs none.
    pub fn brute(&self) -> Option<&SourceFile> {
        if self.problem.input_kind.has_oracle() {
            return None;
        }
        self.workspace.with_stem(self.problem.brute_name().as_ref()).first().copied()
    }

    /// Tells whether a solution is named as the problem's brute.
    pub fn is_brute(&self, file: &SourceFile) -> bool {
        file.stem().eq_ignore_ascii_case(&self.problem.brute_name())
    }
}

/// Adds settings from one source, in place of any earlier ones with the same keys.
fn overlay(all: &mut Vec<(Setting, PathBuf)>, settings: Vec<Setting>, source: &Path) {
    for setting in settings {
        all.retain(|(earlier, _)| earlier.key != setting.key);
        all.push((setting, source.into()));
    }
}
