//! Joins a problem with what the command line chose for it.

use super::Problem;
use super::case_file::CaseFile;
use super::case_store::CaseStore;
use super::helpers::Helpers;
use super::limits::LimitFlags;
use super::setting_sources::SettingSources;
use super::settings::{self, Settings};
use super::sites::Site;
use super::source_file::SourceFile;
use super::test_case::{Origin, TestCase};
use super::typical_case::TypicalCase;
use super::workspace::Workspace;
use crate::support::files;
use crate::support::key_value::Setting;
use std::path::PathBuf;

/// The files of a problem's folder that bear on a verdict, apart from its cases.
const SPECIAL_STEMS: [&str; 5] = ["limits", "constraints", "checker", "gen", "interactor"];

/// What the command line chose.
pub struct Choices {
    /// The values of `--cases`.
    pub cases: Vec<PathBuf>,
    /// The values of `--set`.
    pub settings: Vec<Setting>,
    pub checker: Option<SourceFile>,
    pub flags: LimitFlags,
}

/// All that one command needs to judge solutions of one problem. It is made once, and holds no
/// cache.
pub struct Setup<'a> {
    pub workspace: &'a Workspace,
    pub problem: Problem,
    pub cases: CaseStore,
    pub helpers: Helpers,
    pub setting_sources: SettingSources,
    pub flags: LimitFlags,
    /// `None` if there is no case yet.
    pub typical_case: Option<TypicalCase>,
}

impl<'a> Setup<'a> {
    pub fn new(workspace: &'a Workspace, mut problem: Problem, choices: Choices) -> Self {
        let cases = CaseStore::new(&problem, choices.cases);
        // A page tells the site where the problem's name does not.
        if !problem.site.is_known()
            && let Some(case) = cases.first_chosen()
            && let Some(site) =
                case.statement().and_then(|statement| Site::of_page(&statement.page))
        {
            problem.site = site;
        }
        let helpers = Helpers::new(&cases.chosen, problem.folder.as_deref(), choices.checker);
        let typical_case = TypicalCase::find(problem.input_kind, &cases);
        let setting_sources =
            SettingSources { problem_folder: problem.folder.clone(), flags: choices.settings };
        Self {
            workspace,
            problem,
            cases,
            helpers,
            setting_sources,
            flags: choices.flags,
            typical_case,
        }
    }

    /// Returns the settings of an input that is no stored case. They are those of the first chosen
    /// case, or else the problem's own.
    pub fn settings(&self) -> Result<Settings, String> {
        self.setting_sources.settings(self.cases.first_chosen().as_ref())
    }

    pub fn settings_of(&self, file: &CaseFile) -> Result<Settings, String> {
        self.setting_sources.settings(Some(file))
    }

    /// Tells whether several answers may be right, with no checker or interactor to judge them.
    /// A reference's answers are then of no use.
    pub fn lacks_checker(&self) -> Result<bool, String> {
        Ok(self.settings()?.has_several_answers
            && self.helpers.checker()?.is_none()
            && self.helpers.interactor()?.is_none())
    }

    /// Lists what makes the judging of answers other than exact, and what a chosen statement left
    /// out, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(statement) = self.cases.first_chosen().as_ref().and_then(CaseFile::statement) {
            remarks.extend(statement.notes.iter().cloned());
        }
        if let Ok(Some(interactor)) = self.helpers.interactor() {
            remarks.push(format!("judged with the interactor {}", interactor.name));
        }
        if let Ok(Some(checker)) = self.helpers.checker() {
            remarks.push(format!("judged with the checker {}", checker.name));
            return remarks;
        }
        for setting in self.setting_sources.forgiving(&self.cases.selected().unwrap_or_default()) {
            remarks.push(format!("judged with {setting}"));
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
        let mut paths = self.cases.chosen.clone();
        for folder in &self.helpers.folders {
            paths.push(folder.clone());
            let mut entries = files::entries(folder).unwrap_or_default();
            entries.retain(|path| {
                path.file_stem().is_some_and(|stem| SPECIAL_STEMS.iter().any(|it| stem == *it))
            });
            paths.extend(entries);
        }
        if let Ok(Some(checker)) = self.helpers.checker() {
            paths.push(checker.path);
        }
        for case in self.cases.selected().unwrap_or_default() {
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
        file.stem() == self.problem.brute_name()
    }
}
