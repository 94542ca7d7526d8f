//! A problem: its site, its cases, its limits and the helpers in its folder.

pub mod cases;
pub mod feed;
pub mod generator;
pub mod limits;
pub mod names;
pub mod sites;
pub mod statement;
pub mod subject;
pub mod watch;
pub mod workspace;

use crate::compile::Program;
use crate::languages::calls::{Form, Shape, design_steps};
use crate::support::{files, json};
use cases::Case;
use generator::Generator;
use limits::{Overrides, Rules};
use sites::Site;
use statement::Example;
use std::path::PathBuf;
use std::sync::OnceLock;
use subject::{Subject, Task};
use workspace::{Solution, Workspace};

pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub name: String,
    /// `None` for a file that has no problem, and so only the cases that come with it.
    pub folder: Option<PathBuf>,
    pub site: &'static Site,
    pub subject: Subject,
    pub overrides: Overrides,
    /// Paths, or the starts of cases' names. With none, all of the folder's cases are meant.
    pub chosen_cases: Vec<PathBuf>,
    sample: OnceLock<Sample>,
    checker: OnceLock<Result<Option<Program>, String>>,
    largest: OnceLock<Result<Option<Task>, String>>,
}

/// What one case tells of all the problem's inputs.
#[derive(Default)]
pub struct Sample {
    pub is_there: bool,
    pub is_pasted: bool,
    /// `None` if its values are no calls.
    pub shape: Option<Shape>,
    /// The class of a design problem.
    pub class: Option<String>,
}

impl Sample {
    fn of(input: &[u8], answer: Option<&[u8]>, is_pasted: bool) -> Self {
        let [input, answer] = [input, answer.unwrap_or_default()].map(json::saved_text);
        let [arguments, answers] =
            [&input, &answer].map(|text| json::values(text).unwrap_or_default());
        let one_call = Shape { arity: arguments.len(), form: Form::Unknown };
        let shape =
            if answers.is_empty() { Some(one_call) } else { Shape::of(&arguments, &answers) };
        let class = design_steps(&arguments).map(|steps| steps[0].0.to_string());
        Self { is_there: true, is_pasted, shape: shape.filter(|shape| shape.arity > 0), class }
    }
}

impl<'a> Problem<'a> {
    /// A name that is none of the workspace's problems still tells the site.
    pub fn new(
        workspace: &'a Workspace,
        name: &str,
        overrides: Overrides,
        chosen_cases: Vec<PathBuf>,
    ) -> Self {
        let folder = workspace
            .folder(["testcases", name])
            .ok()
            .filter(|_| workspace.problems.iter().any(|known| known == name));
        let (site, subject, (sample, checker, largest)) =
            (Site::of(name), Subject::of(name), Default::default());
        Self {
            workspace,
            name: name.into(),
            folder,
            site,
            subject,
            overrides,
            chosen_cases,
            sample,
            checker,
            largest,
        }
    }

    /// All of its folder's.
    pub fn own_cases(&self) -> Result<Vec<Case>, String> {
        Case::find(
            self.folder
                .as_ref()
                .ok_or_else(|| format!("{} has no cases: give --cases", self.name))?,
        )
    }

    pub fn cases(&self) -> Result<Vec<Case>, String> {
        let mut cases: Vec<Case> =
            if self.chosen_cases.is_empty() { self.own_cases()? } else { Vec::new() };
        for path in &self.chosen_cases {
            let folder = self.folder.as_ref().filter(|_| !path.exists());
            let by_name = folder
                .map(|folder| Case::starting_with(folder, path))
                .filter(|found| !found.is_empty());
            let mut found = by_name.map_or_else(|| Case::find(path), Ok)?;
            found.retain(|new| !cases.iter().any(|old| old.input == new.input));
            cases.extend(found);
        }
        Ok(cases)
    }

    /// The problem's `limits.txt`, and then the one nearest to the case.
    pub fn rules(&self, case: Option<&Case>) -> Result<Rules, String> {
        let mut folders = self.folder.clone().into_iter().chain(case.and_then(Case::limits_folder));
        folders.try_fold(Rules::default(), |rules, folder| rules.with_file_in(&folder))
    }

    pub fn task(&self, case: &Case) -> Result<Task, String> {
        let task = match &case.example {
            Some(example) => example.clone().into_task(self.rules(Some(case))?),
            None => {
                let (input, expected) = case.read()?;
                Task { input, expected, rules: self.rules(Some(case))?, ..Task::default() }
            }
        };
        Ok(Task { name: case.name.clone(), path: Some(case.input.clone()), ..task })
    }

    /// The smallest case with an answer: of the problem's own, or else of the chosen ones.
    pub fn sample(&self) -> &Sample {
        self.sample.get_or_init(|| self.stored_sample().unwrap_or_default())
    }

    /// Lets typed input serve as the sample, if there is no other.
    pub fn offer_sample(&self, typed: &Example) {
        let Example { input, answer, .. } = typed;
        let offered =
            || Sample::of(input.as_bytes(), answer.as_deref().map(str::as_bytes), typed.is_pasted);
        self.sample.get_or_init(|| self.stored_sample().unwrap_or_else(offered));
    }

    /// Whether its cases are JSON for a method, and not in a format of the user's own.
    pub fn takes_calls(&self) -> bool {
        self.site.calls_a_method && (!self.sample().is_there || self.sample().shape.is_some())
    }

    fn stored_sample(&self) -> Option<Sample> {
        if let Some(task) = self.subject.trivial(Rules::default()) {
            return Some(Sample::of(&task.input, Some(b"1"), false));
        }
        let cases = self.own_cases().or_else(|_| self.cases()).ok()?;
        let rank = |case: &&Case| {
            (
                case.answer_file().is_none(),
                case.input.metadata().map_or(u64::MAX, |file| file.len()),
            )
        };
        let case = cases.iter().min_by_key(rank)?;
        let (input, answer) = case.read().ok()?;
        Some(Sample::of(
            &input,
            answer.as_deref(),
            case.example.as_ref().is_some_and(|example| example.is_pasted),
        ))
    }

    /// The files of its folder that have that name, whatever their extension.
    pub fn files_named(&self, stem: &str) -> Result<Vec<PathBuf>, String> {
        let mut entries =
            self.folder.as_deref().map(files::entries).transpose()?.unwrap_or_default();
        entries.retain(|path| {
            path.file_stem().is_some_and(|own| own == stem)
                && path.extension().is_none_or(|end| end != "in" && end != "out")
        });
        Ok(entries)
    }

    /// The source file `checker` or `gen` of the problem's folder, in any language.
    pub fn helper(&self, stem: &str) -> Result<Option<Solution>, String> {
        match &self
            .files_named(stem)?
            .iter()
            .filter_map(|path| Solution::at(path))
            .collect::<Vec<_>>()[..]
        {
            [one, other, ..] => Err(format!("keep {} or {}, not both", one.name, other.name)),
            found => Ok(found.first().cloned()),
        }
    }

    pub fn checker(&self) -> Result<Option<Program>, String> {
        let build = || {
            self.helper("checker")?
                .map(|file| {
                    self.build_helper(&file).map_err(|cause| format!("the checker {cause}"))
                })
                .transpose()
        };
        self.checker.get_or_init(build).clone()
    }

    pub fn brute(&self) -> Option<Solution> {
        self.workspace.with_stem(format!("{}_brute", self.name).as_ref()).next().cloned()
    }

    pub fn is_brute(&self, file: &Solution) -> bool {
        file.stem() == format!("{}_brute", self.name)
    }

    /// A generated input of `largest_size`, if that is set. It has no answer.
    pub fn largest(&self) -> Result<Option<Task>, String> {
        let make = || {
            let Some(size) = self.rules(None)?.largest_size else { return Ok(None) };
            let lack = || {
                format!(
                    "largest_size needs a generator: add a `gen` file to {}'s folder",
                    self.name
                )
            };
            let tasks = Generator::find(self, None, 1)?.ok_or_else(lack)?.make_all(&[size])?;
            let task = self.subject.join(tasks.iter());
            Ok(Some(Task { name: format!("size {size} (time, memory and crashes only)"), ..task }))
        };
        self.largest.get_or_init(make).clone()
    }
}
