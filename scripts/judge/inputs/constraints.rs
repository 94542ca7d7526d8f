//! A statement's constraints, as a source of inputs.

use super::sizes::Sweep;
use super::{Drawn, InputRequest, InputSource, LazyCases, Seen};
use crate::constraints::{self, Constraints, FILE_NAME, ValidInput};
use crate::problem::case_file::CaseFile;
use crate::problem::settings::Settings;
use crate::problem::setup::Setup;
use crate::problem::test_case::{Constrained, Extent, Origin, TestCase, Workload};
use crate::statement::Statement;
use crate::support::terminal::indent;
use crate::support::{deadline::Deadline, files, text::decode, text::tidy};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const USUAL_INPUTS: usize = 3_000;
/// Small inputs have lengths up to about this. Most faults show on far shorter ones.
const SMALL_SIZE: usize = 30;
/// The sizes between the small inputs and the largest, for a reference that can manage them.
const GROWING_SIZES: [usize; 5] = [100, 300, 1_000, 3_000, 10_000];
const INPUTS_A_GROWING_SIZE: u64 = 2;
const WORKLOAD_INPUTS: u64 = 5;
/// At most so many stored cases serve as examples, for a problem that has no samples.
const MAX_OTHER_EXAMPLES: usize = 3;

pub struct ConstraintSource {
    constraints: Arc<Constraints>,
    /// The `constraints.txt` or the statement that they were read from.
    path: PathBuf,
    open_lines: Option<Arc<str>>,
    settings: Settings,
    seed: u64,
    planned: usize,
    sweep: Sweep,
    seen: Seen,
}

impl ConstraintSource {
    /// `None` if the problem has no constraints, and an error if they give no input.
    pub fn find(setup: &Setup, request: &InputRequest) -> Result<Option<Self>, String> {
        let Some((constraints, path)) = read_constraints(setup)? else { return Ok(None) };
        let sizes = request.size.map_or(1..=SMALL_SIZE, |size| size..=size);
        let planned = request.rounds.planned(USUAL_INPUTS, USUAL_INPUTS / 10);
        Ok(Some(Self {
            open_lines: describe_open_lines(&constraints.open_lines, &path).map(Arc::from),
            constraints: Arc::new(constraints),
            planned,
            path,
            settings: setup.settings()?,
            seed: request.seed,
            sweep: Sweep::new(request.seed, sizes, request.rounds.at_most(planned)),
            seen: Seen::default(),
        }))
    }

    fn case_of(&self, input: ValidInput) -> TestCase {
        let origin = Origin::Constraints(Arc::new(Constrained {
            source: self.path.clone(),
            argument_names: self.constraints.argument_names(),
            description: input.description,
            open_lines: self.open_lines.clone(),
            extent: Extent { length: input.length, magnitude: input.magnitude },
        }));
        TestCase { origin, ..TestCase::new(input.text.into(), self.settings.clone()) }
    }

    /// Has the constraints make an input, if they can. A large one may take seconds.
    fn make(
        &self,
        deadline: Deadline,
        input: impl FnOnce(&Constraints) -> Option<ValidInput> + Send + 'static,
    ) -> Option<Result<TestCase, String>> {
        let constraints = Arc::clone(&self.constraints);
        let made = deadline.wait_for(move || input(&constraints)).transpose()?;
        Some(made.map(|input| self.case_of(input)))
    }
}

impl InputSource for ConstraintSource {
    fn draw(&mut self, count: usize, time_used: f64, deadline: Deadline) -> Drawn {
        let wanted = self.sweep.take(count, time_used);
        let mut drawn = Drawn { rounds: wanted.len(), ..Drawn::default() };

        let constraints = Arc::clone(&self.constraints);
        let made = deadline.wait_for(move || {
            let inputs =
                wanted.into_iter().filter_map(|(seed, size)| constraints.small(seed, size));
            inputs.collect::<Vec<ValidInput>>()
        });
        drawn.error = made.as_ref().err().cloned();
        for input in made.unwrap_or_default() {
            drawn.add(vec![self.case_of(input)], &mut self.seen);
        }
        drawn
    }

    fn planned(&self) -> usize {
        self.planned
    }

    fn description(&self) -> Option<String> {
        Some(format!("the constraints in {}", self.path.display()))
    }

    fn imitates_hidden_tests(&self) -> bool {
        true
    }

    fn caveats(&self) -> Vec<String> {
        let mut caveats = self.constraints.notes.clone();
        if let Some(lines) = &self.open_lines {
            caveats
                .push(format!("an input is valid only if it keeps to these open lines:\n{lines}"));
        }
        caveats
    }

    fn smaller<'a>(&'a self, case: &'a TestCase, deadline: Deadline) -> LazyCases<'a> {
        // A stored case may go beyond the constraints, and has other limits.
        if case.constrained().is_none() {
            return Box::new(std::iter::empty());
        }
        let text = str::from_utf8(&case.input).unwrap_or_default();
        Box::new(self.constraints.simpler(text, deadline).map(|input| Ok(self.case_of(input))))
    }

    fn workloads(&self, size: Option<usize>) -> Result<Vec<Workload>, String> {
        let Some(length) = size else {
            let cases = self.largest(Deadline::Never).collect::<Result<Vec<_>, _>>()?;
            if cases.is_empty() {
                return Err(format!("no largest input fits {}", self.path.display()));
            }
            return Ok(vec![Workload { name: "largest".into(), cases, may_be_cut: true }]);
        };

        let seeds = (0..WORKLOAD_INPUTS).map(|offset| self.seed.wrapping_add(offset));
        let inputs = seeds.filter_map(|seed| self.constraints.of_length(seed, length));
        let cases: Vec<TestCase> = inputs.map(|input| self.case_of(input)).collect();
        if cases.is_empty() {
            return Err(format!(
                "{} allows no input of size {length}: its greatest is {}",
                self.path.display(),
                self.constraints.greatest_length()
            ));
        }
        Ok(vec![Workload { name: format!("size {length}"), cases, may_be_cut: true }])
    }

    fn growing(&self, deadline: Deadline) -> LazyCases<'_> {
        let greatest = self.constraints.greatest_length();
        let mut wanted = Vec::new();
        for size in GROWING_SIZES.into_iter().filter(|size| *size < greatest) {
            for offset in 0..INPUTS_A_GROWING_SIZE {
                wanted.push((self.seed.wrapping_add(offset + size as u64), size));
            }
        }
        Box::new(wanted.into_iter().filter_map(move |(seed, size)| {
            self.make(deadline, move |constraints| constraints.small(seed, size))
        }))
    }

    fn largest(&self, deadline: Deadline) -> LazyCases<'_> {
        let seed = self.seed;
        let cases = (0..constraints::LARGEST_INPUTS).filter_map(move |number| {
            self.make(deadline, move |constraints| constraints.largest(seed, number))
        });
        let mut seen = Seen::default();
        Box::new(cases.filter(move |made| match made {
            Ok(case) => seen.is_new(&case.input),
            Err(_) => true,
        }))
    }
}

/// Lists the open lines of the file at `path`, and says how to close them. `None` if there are none.
fn describe_open_lines(open_lines: &[String], path: &Path) -> Option<String> {
    if open_lines.is_empty() {
        return None;
    }
    let lines = indent(&open_lines.join("\n"));
    let mut file = path.display().to_string();
    if !path.ends_with(FILE_NAME) {
        file = format!("the {FILE_NAME} that `judge add` saves");
    }
    Some(format!(
        "{lines}To close a line, edit {file}:\nstate it as a constraint, or delete it if it sets \
         no limit or a brute asserts it."
    ))
}

/// Reads the problem's `constraints.txt`, or else the constraints of the statement that `--cases`
/// names. They come with the path of that file.
fn read_constraints(setup: &Setup) -> Result<Option<(Constraints, PathBuf)>, String> {
    for folder in &setup.helpers.folders {
        let path = folder.join(FILE_NAME);
        if path.is_file() {
            let text = tidy(files::read_text(&path)?);
            return match Constraints::read(&text, &examples(setup)) {
                Ok(constraints) => Ok(Some((constraints, path))),
                Err(cause) => Err(format!("no inputs are made from {}: {cause}", path.display())),
            };
        }
    }

    let Some(case) = setup.first_chosen_case() else { return Ok(None) };
    let Some(text) = case.statement().and_then(constraints_text) else { return Ok(None) };
    match Constraints::read(&text, &examples(setup)) {
        Ok(constraints) => Ok(Some((constraints, case.input))),
        Err(cause) => Err(format!(
            "no inputs are made from {}.\nIn the {FILE_NAME} that `judge add` saves from it, which \
             you can correct,\n{cause}",
            case.input.display()
        )),
    }
}

/// Returns the text of a statement's `constraints.txt`, if it has constraints.
pub fn constraints_text(statement: &Statement) -> Option<String> {
    let Statement { argument_names, description, constraints: lines, .. } = statement;
    if lines.is_empty() {
        return None;
    }

    // Older pages write `Input: [1,2]`, and name their only argument in the constraints alone.
    let has_one_value = statement.examples.iter().all(|example| example.input.lines().count() == 1);
    if argument_names.is_empty()
        && has_one_value
        && let Some(name) = constraints::only_list_name(lines)
    {
        return Some(constraints::file_text(&[name], description, lines));
    }
    Some(constraints::file_text(argument_names, description, lines))
}

/// Returns the inputs of the statement's examples. The user's own cases may go beyond the
/// constraints on purpose, so they serve only where there is no sample.
fn examples(setup: &Setup) -> Vec<String> {
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        setup.cases().unwrap_or_default().into_iter().partition(CaseFile::is_sample);
    if chosen.is_empty() {
        chosen.extend(others.into_iter().take(MAX_OTHER_EXAMPLES));
    }
    chosen.iter().flat_map(CaseFile::read).map(|contents| decode(&contents.input)).collect()
}
