//! Checks a submission by its judge's rules: builds the text as that judge might, and runs the
//! cases.

use super::text::Submission;
use crate::compile::BuildError;
use crate::inputs::{self, InputRequest, Rounds};
use crate::languages::source::Source;
use crate::languages::{BuildRequest, Checks, Dialect, Lang};
use crate::problem::build::{self, BuiltSolution};
use crate::problem::setup::Setup;
use crate::problem::sites::LanguageRules;
use crate::problem::test_case::TestCase;
use crate::stress::report;
use crate::stress::search::Search;
use crate::stress::shrink::shrink;
use crate::support::deadline::Deadline;
use crate::support::status::Status;
use crate::support::terminal::count;
use crate::verdict::judge::Judge;
use crate::verdict::outcome::Outcome;
use crate::verdict::suite;
use std::ops::ControlFlow::{Break, Continue};

/// Inputs from the constraints must not hold a right solution up for more than a few seconds.
const SMALL_INPUTS: usize = 500;
const SECONDS_FOR_SMALL_INPUTS: f64 = 1.0;
const SECONDS_FOR_ALL_INPUTS: f64 = 4.0;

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

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

pub enum Refusal {
    /// The text does not build as the judge would build it.
    DoesNotBuild(String),
    /// Something other than the text kept the check from its end.
    CannotCheck(String),
    Fails {
        case: Box<TestCase>,
        outcome: Box<Outcome>,
    },
}

impl Refusal {
    /// Returns the tool's exit status for this refusal.
    pub fn status(&self) -> Status {
        match self {
            Self::DoesNotBuild(_) | Self::CannotCheck(_) => Status::Error,
            Self::Fails { outcome, .. } => outcome.verdict().status(),
        }
    }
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
    /// The submission's text, taken as the language of `rules`.
    source: Source,
}

impl<'a> Check<'a> {
    fn new(setup: &'a Setup, submission: &'a Submission, rules: &'a LanguageRules) -> Self {
        let mut source = submission.source.clone();
        source.language = rules.language;
        Self { setup, submission, rules, source }
    }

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

        // The text must pass in one dialect of each list.
        let own_dialects = [language.spec().dialects];
        let lists =
            if self.rules.dialects.is_empty() { &own_dialects } else { self.rules.dialects };
        let mut approval = Approval::unchecked(language, String::new());
        let mut passed = 0;
        let mut dialect_flags = Vec::new();
        let mut last_judge = None;
        for dialects in lists {
            let built = self.build(dialects, Checks::None);
            let solution = built.map_err(|error| self.refusal_of(error, dialects))?;
            let dialect = &dialects[solution.program.dialect];
            approval.dialect = dialect.name;
            dialect_flags.push(dialect.flags);

            let judge = self.judge_of(solution)?;
            passed = self.run_cases(&judge, &mut approval)?;
            last_judge = Some(judge);
        }

        let users_flags = language.flags_for_a_judge(&toolchain.flags).join(" ");
        let mut tools = vec![toolchain.version(), dialect_flags.join(" and "), users_flags];
        let mut sanitized = None;
        if self.rules.is_sanitized {
            match self.build(lists[0], Checks::Sanitizers) {
                Ok(solution) => {
                    let judge = self.judge_of(solution)?;
                    self.run_cases(&judge, &mut approval)?;
                    sanitized = Some(judge);
                    tools.push("and under the sanitizers".into());
                }
                Err(BuildError::Rejected(_) | BuildError::NoCompiler(_)) => {
                    approval.warn(NO_SANITIZERS.into())
                }
                Err(other) => return Err(Refusal::CannotCheck(other.into())),
            }
        }
        tools.retain(|tool| !tool.is_empty());
        approval.summary =
            format!("passed {} locally with {}", count(passed, "case"), tools.join(", "));

        if let Some(judge) = &last_judge {
            self.try_hidden_tests(judge, sanitized, lists[0], &mut approval)?;
        }
        if let Some(caveat) = self.rules.caveat {
            approval.warn(format!("on {site}, {caveat}"));
        }
        if self.submission.mode.entry().is_none() {
            approval.warnings.extend(language.caution(&self.source));
        }
        Ok(approval)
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
            ..BuildRequest::new(&file.name, &path, &self.source)
        };
        Ok(BuiltSolution {
            program: build::compile(self.setup, &request)?,
            mode: mode.clone(),
            takes_raw_boards: false,
            is_brute: self.setup.is_brute(file),
        })
    }

    fn judge_of(&self, solution: BuiltSolution) -> Result<Judge<'a>, Refusal> {
        Judge::new(self.setup, solution).map_err(Refusal::CannotCheck)
    }

    /// Tries inputs from the problem's constraints, if it has any, for crashes and slowness.
    fn try_hidden_tests(
        &self,
        judge: &Judge<'a>,
        sanitized: Option<Judge<'a>>,
        dialects: &[Dialect],
        approval: &mut Approval,
    ) -> Result<(), Refusal> {
        let request = InputRequest { rounds: Rounds::Exactly(SMALL_INPUTS), ..Default::default() };
        let mut source = match inputs::of_constraints(self.setup, &request) {
            Ok(Some(source)) if !judge.solution.is_brute => source,
            Ok(_) => return Ok(()),
            Err(cause) => {
                approval.warn(format!("only the stored cases were run, since {cause}"));
                return Ok(());
            }
        };
        // The sanitized build is there already if the site has sanitizers. Overflow checks are not.
        let mut with_checks = sanitized;
        if self.rules.language.checks_for_hidden_faults() == Checks::Debug
            && let Ok(solution) = self.build(dialects, Checks::Debug)
        {
            with_checks = Some(self.judge_of(solution)?);
        }

        let mut search = Search::new(judge, with_checks.as_ref(), None);
        let small = Deadline::soft(SECONDS_FOR_SMALL_INPUTS);
        let large = Deadline::soft(SECONDS_FOR_ALL_INPUTS);
        match search.try_generated(&mut *source, small, Some(large)) {
            Ok(None) => {}
            Ok(Some(found)) => {
                let small = shrink(found, None, &*source).map_err(Refusal::CannotCheck)?;
                let case = self.setup.problem.input_kind.join(&small.cases).into();
                return Err(Refusal::Fails { case, outcome: small.outcome.into() });
            }
            Err(cause) => {
                approval.warn(format!("an input from the constraints was not judged: {cause}"))
            }
        }

        let coverage = &search.coverage;
        approval.summary += &format!(
            "; ran {} from the constraints, {} of the largest size, with no answer checked",
            count(coverage.run, "input"),
            coverage.largest
        );
        approval.warnings.extend(report::warnings(coverage));
        Ok(())
    }

    /// Runs the stored cases, and returns how many passed.
    fn run_cases(&self, judge: &Judge, approval: &mut Approval) -> Result<usize, Refusal> {
        let mut passed = 0;
        let mut refusal = None;
        let mut doubt = None;
        let judged = suite::judge_cases(judge, &mut |result| {
            let case = result.case();
            if !result.outcome.has_passed() {
                let outcome = result.explained_outcome().into();
                refusal = Some(Refusal::Fails { case: case.clone().into(), outcome });
                return Break(());
            }
            if doubt.is_none() {
                doubt = judge.doubt_on_layout(case, &result.outcome);
            }
            passed += 1;
            Continue(())
        });

        judged.map_err(Refusal::CannotCheck)?;
        if let Some(warning) = doubt {
            approval.warn(warning);
        }
        match refusal {
            Some(refusal) => Err(refusal),
            None => Ok(passed),
        }
    }

    fn refusal_of(&self, error: BuildError, dialects: &[Dialect]) -> Refusal {
        let BuildError::Rejected(diagnostics) = error else {
            return Refusal::CannotCheck(error.into());
        };
        let rule = self.rule_in_words(dialects);
        Refusal::DoesNotBuild(format!("does not build alone{rule}:\n{diagnostics}"))
    }

    /// Names the dialect that the site demands, as in " as POJ's C++98 (-std=gnu++98)". It is empty
    /// if the site offers several.
    fn rule_in_words(&self, dialects: &[Dialect]) -> String {
        let name = dialects[0].name;
        let flag = dialects[0].flags.split(" -").next().unwrap_or_default();
        if flag.is_empty() || dialects.iter().any(|other| other.name != name) {
            String::new()
        } else if !name.is_empty() {
            format!(" as {}'s {name} ({flag})", self.submission.site.name)
        } else if dialects.len() == 1 {
            format!(" ({flag})")
        } else {
            " at the oldest version that the local compiler offers".into()
        }
    }
}
