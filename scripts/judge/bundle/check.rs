//! Checks a submission by its site's rules: builds the text as that site might, and runs the cases.

use super::text::Submission;
use crate::compile::BuildError;
use crate::inputs::{self, InputRequest, Rounds};
use crate::languages::source::Source;
use crate::languages::{BuildRequest, Checks, Dialect, Lang, Toolchain};
use crate::problem::build::{self, BuiltSolution};
use crate::problem::input_kind::InputKind;
use crate::problem::setup::Setup;
use crate::problem::sites::LanguageRules;
use crate::problem::test_case::TestCase;
use crate::report::failure;
use crate::stress::coverage::Coverage;
use crate::stress::report;
use crate::stress::search::Search;
use crate::stress::shrink::shrink;
use crate::support::deadline::Deadline;
use crate::support::escape::cut;
use crate::support::status::Status;
use crate::support::terminal::{count, indent};
use crate::verdict::judge::Judge;
use crate::verdict::outcome::{Outcome, Verdict};
use crate::verdict::{reference, suite};
use std::ops::ControlFlow::{Break, Continue};

/// Inputs from the constraints must not hold a right solution up for more than a few seconds.
const SMALL_INPUTS: usize = 500;
const SECONDS_FOR_SMALL_INPUTS: f64 = 1.0;
const SECONDS_FOR_ALL_INPUTS: f64 = 4.0;
const MAX_NAMES_CHARACTERS: usize = 300;

const NO_SANITIZERS: &str =
    "the judge's sanitizers do not work with the local compiler, so that check was left out";

/// The result of a check that found no fault.
pub struct Approval {
    /// The language to submit the text as. It may be another than the file's.
    pub language: Lang,
    /// The name of the dialect in which it passed. It is empty for a language that has only one.
    pub dialect: &'static str,
    /// What passed, and with which compiler and flags.
    pub summary: String,
    pub warnings: Vec<String>,
}

impl Approval {
    /// Lets a text through that has not passed. `summary` says why.
    pub fn unchecked(language: Lang, summary: String) -> Self {
        Self { language, dialect: "", summary, warnings: Vec::new() }
    }
}

pub enum Refusal {
    /// The text does not build as the site would build it.
    DoesNotBuild(String),
    /// Something other than the text kept the check from its end.
    CannotCheck(String),
    Fails {
        case: Box<TestCase>,
        outcome: Box<Outcome>,
    },
}

impl Refusal {
    pub fn status(&self) -> Status {
        match self {
            Self::DoesNotBuild(_) | Self::CannotCheck(_) => Status::Error,
            Self::Fails { outcome, .. } => outcome.verdict().status(),
        }
    }

    /// Says why there is no submission, in words that go on from "the bundle".
    pub fn describe(&self, input_kind: InputKind) -> String {
        match self {
            Self::DoesNotBuild(cause) => cause.clone(),
            Self::CannotCheck(cause) => format!("cannot be checked: {cause}"),
            Self::Fails { case, outcome } => describe_failure(input_kind, case, outcome),
        }
    }
}

fn describe_failure(input_kind: InputKind, case: &TestCase, outcome: &Outcome) -> String {
    let place = match (case.path(), case.constrained()) {
        (Some(path), _) => path.display().to_string(),
        (None, Some(_)) => format!("a generated input with {}", outcome.verdict().code()),
        (None, None) => case.name(),
    };
    let verb = match outcome.verdict() {
        Verdict::NotJudged => "cannot be checked on",
        Verdict::InDoubt => "may fail",
        _ => "fails",
    };
    let message = outcome.failure().map(|failure| failure.message()).unwrap_or_default();
    let explanation = indent(&failure::failure(input_kind, case, outcome));
    format!("{verb} {place}: {message}\n{explanation}").trim_end().into()
}

/// Checks the text in its own language. If it does not build so, it is checked in the language
/// that the site offers as a fallback, as C++ is for C.
pub fn check(setup: &Setup, submission: &Submission) -> Result<Approval, Refusal> {
    let rules = submission.site.rules_or_usual(submission.source.language);
    let own_result = Check::new(setup, submission, &rules).run();
    let (Err(Refusal::DoesNotBuild(_)), Some(fallback)) = (&own_result, rules.fallback) else {
        return own_result;
    };

    let fallback_rules = submission.site.rules_or_usual(fallback);
    match Check::new(setup, submission, &fallback_rules).run() {
        Ok(approval) => {
            let refused = rules.dialects[0][0].name;
            Ok(Approval {
                summary: format!("it is not {refused}; {}", approval.summary),
                ..approval
            })
        }
        Err(failure @ Refusal::Fails { .. }) => Err(failure),
        Err(_) => own_result,
    }
}

/// One check of a submission, as one language.
struct Check<'a> {
    setup: &'a Setup<'a>,
    submission: &'a Submission<'a>,
    rules: &'a LanguageRules,
    /// The text must pass in one dialect of each list. There is at least one list.
    dialect_lists: Vec<&'static [Dialect]>,
    /// The submission's text, taken as the language of `rules`.
    source: Source,
}

/// A build of the text that has passed the stored cases.
struct Passed<'a> {
    judge: Judge<'a>,
    dialect: &'static Dialect,
    cases: usize,
    /// The names of the cases that are in doubt, which are not among `cases`.
    not_judged: Vec<String>,
    doubt_on_layout: Option<String>,
}

impl<'a> Check<'a> {
    fn new(setup: &'a Setup, submission: &'a Submission, rules: &'a LanguageRules) -> Self {
        let mut dialect_lists = rules.dialects.to_vec();
        if dialect_lists.is_empty() {
            dialect_lists.push(rules.language.dialects(setup.workspace.builder.package.as_ref()));
        }
        let mut source = submission.source.clone();
        source.language = rules.language;
        Self { setup, submission, rules, dialect_lists, source }
    }

    /// Runs the stored cases in each build that the site may make, and then inputs from the
    /// constraints. The first fault refuses the text. With no compiler, it goes through unchecked.
    fn run(&self) -> Result<Approval, Refusal> {
        let language = self.rules.language;
        let site = self.submission.site.name;
        if let Some(reason) = (self.rules.reject_reason)(&self.source) {
            return Err(Refusal::DoesNotBuild(format!("does not build on {site}: {reason}")));
        }
        let toolchain = match self.setup.workspace.builder.toolchain(language) {
            Ok(toolchain) => toolchain,
            Err(cause) => {
                return Ok(Approval::unchecked(language, format!("not checked, since {cause}")));
            }
        };

        let mut builds = Vec::new();
        for dialects in &self.dialect_lists {
            let built = self.build(dialects, Checks::None);
            let solution = built.map_err(|error| self.refusal_of(error, dialects))?;
            builds.push(self.run_stored_cases(solution, dialects)?);
        }
        let last = &builds[builds.len() - 1];
        let sanitized = self.run_sanitized()?;

        let mut warnings = Vec::new();
        if !last.not_judged.is_empty() {
            let names = cut(&last.not_judged.join(", "), MAX_NAMES_CHARACTERS);
            warnings.push(format!("{names} could not be judged: `judge test` says why"));
        }
        warnings.extend(builds.iter().find_map(|build| build.doubt_on_layout.clone()));
        if self.rules.is_sanitized && sanitized.is_none() {
            warnings.push(NO_SANITIZERS.into());
        }
        let coverage = self.try_constraints(&last.judge, sanitized.as_ref(), &mut warnings)?;
        if let Some(caveat) = self.rules.caveat {
            warnings.push(format!("on {site}, {caveat}"));
        }
        if self.submission.mode.entry().is_none() {
            warnings.extend(language.caution(&self.source));
        }

        let summary = self.summary(&toolchain, &builds, sanitized.is_some(), coverage);
        Ok(Approval { language, dialect: last.dialect.name, summary, warnings })
    }

    /// Builds the text with no other file beside it, in the first of `dialects` that takes it.
    fn build(&self, dialects: &[Dialect], checks: Checks) -> Result<BuiltSolution, BuildError> {
        let Submission { file, mode, .. } = self.submission;
        let path = self.submission.build_path();
        let request = BuildRequest {
            entry: mode.entry(),
            dialects,
            checks,
            is_alone: true,
            ..BuildRequest::new(&file.name, &path, &self.source, None)
        };
        let mut program = build::compile(self.setup, &request)?;
        program.executable.has_bare_environment = true;
        Ok(BuiltSolution {
            program,
            mode: mode.clone(),
            takes_raw_boards: false,
            is_brute: self.setup.is_brute(file),
        })
    }

    fn run_stored_cases(
        &self,
        solution: BuiltSolution,
        dialects: &'static [Dialect],
    ) -> Result<Passed<'a>, Refusal> {
        let dialect = &dialects[solution.program.dialect];
        let judge = Judge::new(self.setup, solution).map_err(Refusal::CannotCheck)?;

        let mut cases = 0;
        let mut not_judged = Vec::new();
        let mut refusal = None;
        let mut doubt_on_layout = None;
        let judged = suite::judge_cases(&judge, &mut |result| {
            let case = result.case();
            if !result.outcome.has_passed() {
                let outcome = result.explained_outcome().into();
                refusal = Some(Refusal::Fails { case: case.clone().into(), outcome });
                return Break(());
            }
            if doubt_on_layout.is_none() {
                doubt_on_layout = judge.doubt_on_layout(case, &result.outcome);
            }
            match result.outcome.verdict() {
                Verdict::InDoubt => not_judged.push(case.name()),
                _ => cases += 1,
            }
            Continue(())
        });

        judged.map_err(Refusal::CannotCheck)?;
        match refusal {
            Some(refusal) => Err(refusal),
            None => Ok(Passed { judge, dialect, cases, not_judged, doubt_on_layout }),
        }
    }

    /// Runs the stored cases under the sanitizers, and returns that build. `None` if the site has
    /// no sanitizers, or they do not work here.
    fn run_sanitized(&self) -> Result<Option<Judge<'a>>, Refusal> {
        if !self.rules.is_sanitized {
            return Ok(None);
        }
        let dialects = self.dialect_lists[0];
        match self.build(dialects, Checks::Sanitizers) {
            Ok(solution) => Ok(Some(self.run_stored_cases(solution, dialects)?.judge)),
            Err(BuildError::Rejected(_) | BuildError::NoCompiler(_)) => Ok(None),
            Err(other) => Err(Refusal::CannotCheck(other.into())),
        }
    }

    /// Tries inputs from the problem's constraints for crashes and slowness. `None` if there are no
    /// such inputs. What falls short of a fault is added to `warnings`.
    fn try_constraints(
        &self,
        judge: &Judge,
        sanitized: Option<&Judge>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Coverage>, Refusal> {
        let request = InputRequest { rounds: Rounds::Exactly(SMALL_INPUTS), ..Default::default() };
        let mut source = match inputs::of_constraints(self.setup, &request) {
            Ok(Some(source)) if !judge.solution.is_brute => source,
            Ok(_) => return Ok(None),
            Err(cause) => {
                warnings.push(format!("only the stored cases were run, since {cause}"));
                return Ok(None);
            }
        };
        let mut with_overflow_checks = None;
        if self.rules.language.checks_for_hidden_faults() == Checks::Debug
            && let Ok(solution) = self.build(self.dialect_lists[0], Checks::Debug)
        {
            with_overflow_checks =
                Some(Judge::new(self.setup, solution).map_err(Refusal::CannotCheck)?);
        }

        let mut search = Search::new(judge, with_overflow_checks.as_ref().or(sanitized), None);
        let small = Deadline::soft(SECONDS_FOR_SMALL_INPUTS);
        let large = Deadline::soft(SECONDS_FOR_ALL_INPUTS);
        match search.try_generated(&mut *source, small, Some(large)) {
            Ok(None) => {}
            Ok(Some(found)) => {
                let shrunk = shrink(found, None, &*source).map_err(Refusal::CannotCheck)?;
                let case = self.setup.problem.input_kind.join(&shrunk.cases);
                let outcome = reference::with_doubts(self.setup, &shrunk.cases[0], shrunk.outcome);
                if outcome.verdict() != Verdict::InDoubt {
                    return Err(Refusal::Fails { case: case.into(), outcome: outcome.into() });
                }
                let details = describe_failure(self.setup.problem.input_kind, &case, &outcome);
                warnings.push(self.submission.in_users_terms(&format!("the bundle {details}")));
            }
            Err(cause) => {
                warnings.push(format!("an input from the constraints was not judged: {cause}"))
            }
        }
        warnings.extend(report::warnings(&search.coverage));
        Ok(Some(search.coverage))
    }

    fn summary(
        &self,
        toolchain: &Toolchain,
        builds: &[Passed],
        is_sanitized: bool,
        coverage: Option<Coverage>,
    ) -> String {
        let dialect_flags: Vec<&str> = builds.iter().map(|build| build.dialect.flags).collect();
        let users_flags = self.rules.language.flags_for_a_site(&toolchain.flags).join(" ");
        let mut tools = vec![toolchain.version(), dialect_flags.join(" and "), users_flags];
        tools.retain(|tool| !tool.is_empty());
        if is_sanitized {
            tools.push("and under the sanitizers".into());
        }

        let cases = count(builds[0].cases, "case");
        let mut summary = format!("passed {cases} locally with {}", tools.join(", "));
        if let Some(Coverage { run, largest, .. }) = coverage {
            summary += &format!(
                "; ran {} from the constraints, {largest} of the largest size, with no answer checked",
                count(run, "input"),
            );
        }
        summary
    }

    fn refusal_of(&self, error: BuildError, dialects: &[Dialect]) -> Refusal {
        let BuildError::Rejected(diagnostics) = error else {
            return Refusal::CannotCheck(error.into());
        };
        let rule = self.rule_in_words(dialects);
        Refusal::DoesNotBuild(format!("does not build alone{rule}:\n{diagnostics}"))
    }

    /// Names the dialect that the site demands, as in " as POJ's C++98 (-std=gnu++98)". It is empty
    /// if the site is not known to demand any.
    fn rule_in_words(&self, dialects: &[Dialect]) -> String {
        let name = dialects[0].name;
        let flag = dialects[0].flags.split(" -").next().unwrap_or_default();
        if self.rules.dialects.is_empty() {
            String::new()
        } else if dialects.iter().any(|other| other.name != name) {
            format!(" in {}'s standards, such as {flag}", self.submission.site.name)
        } else if !name.is_empty() {
            format!(" as {}'s {name} ({flag})", self.submission.site.name)
        } else if dialects.len() == 1 {
            format!(" ({flag})")
        } else {
            " at the oldest version that the local compiler offers".into()
        }
    }
}
