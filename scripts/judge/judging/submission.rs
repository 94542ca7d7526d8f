//! The one text that a judge takes, and the check of it by that judge's rules.

use super::answer::misplaced_line;
use super::{Judge, Outcome, suite};
use crate::compile::{BuildError, Program};
use crate::languages::entry::is_same_name;
use crate::languages::source::Source;
use crate::languages::submission::for_leetcode;
use crate::languages::{Checks, Dialect, Recipe};
use crate::problem::feed::{Entrant, Feed};
use crate::problem::sites::{Layout, Offer};
use crate::problem::{Problem, subject::Task, workspace::Solution};
use crate::support::terminal::count;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

const NO_SANITIZERS: &str = "the local compiler lacks the judge's sanitizers, so that check \
    was left out";
const PRESENTATION_ERROR: &str = "expect a presentation error: the tokens are right, but not \
    their layout in lines";

pub struct Submission<'a> {
    problem: &'a Problem<'a>,
    file: &'a Solution,
    original: Source,
    pub source: Source,
    feed: Feed,
    /// The files that it is made of.
    pub files: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Approval {
    /// What passed, and with what.
    pub summary: String,
    pub dialect: &'static str,
    pub warnings: Vec<String>,
}

pub enum Refusal {
    /// The text does not build as the judge would build it.
    Unbuilt(String),
    Unchecked(String),
    Failed(Box<(Task, Outcome)>),
}

impl<'a> Submission<'a> {
    pub fn prepare(problem: &'a Problem<'a>, file: &'a Solution) -> Result<Self, String> {
        let in_file = |cause: String| format!("{}: {cause}", file.path.display());
        let entry_of = |source: &Source| {
            problem.entry(source)?.ok_or_else(|| String::from(problem.why_no_entry(source)))
        };
        let original = Source::read(&file.path, file.language)?;
        let (mut source, mut files) = (original.clone(), vec![file.path.clone()]);
        if problem.site.calls_a_method {
            if let Some(part) = source.marked_part().map_err(in_file)? {
                source = source.with_text(source.text[part].into());
            }
            source = for_leetcode(&source, &entry_of(&source).map_err(in_file)?);
        }
        source = file.language.inline(&source, &file.path, &mut files)?;
        source = source.with_text(source.text.trim_end().to_string() + "\n");

        let mut feed = Feed::Boards;
        if problem.site.calls_a_method {
            let entry = entry_of(&source).map_err(in_file)?;
            let name = entry.methods.first().map_or("", |method| &method.name);
            if let Some(wanted) =
                problem.subject.method_name().filter(|wanted| !is_same_name(wanted, name))
            {
                return Err(in_file(format!("{} calls {wanted}, not {name}", problem.site.name)));
            }
            feed = Feed::Calls(entry);
        }
        Ok(Self { problem, file, original, source, feed, files })
    }

    /// Builds the text as its judge might, and runs the cases. Its language may change for another
    /// that the judge takes.
    pub fn check(&mut self) -> Result<Approval, Refusal> {
        let offer = self.problem.site.offer_or_usual(self.source.language);
        let (first, other) = match (self.check_as(&offer), offer.otherwise) {
            (Err(unbuilt @ Refusal::Unbuilt(_)), Some(other)) => (unbuilt, other),
            (decided, _) => return decided,
        };
        self.source.language = other;
        match self.check_as(&self.problem.site.offer_or_usual(other)) {
            Ok(mut approval) => {
                approval
                    .summary
                    .insert_str(0, &format!("it is not {}; ", offer.dialects[0][0].name));
                Ok(approval)
            }
            Err(failed @ Refusal::Failed(_)) => Err(failed),
            Err(_) => {
                self.source.language = offer.language;
                Err(first)
            }
        }
    }

    fn check_as(&self, offer: &Offer) -> Result<Approval, Refusal> {
        let (language, site) = (offer.language, self.problem.site.name);
        if let Some(objection) = (offer.objection)(&self.source) {
            return Err(Refusal::Unbuilt(format!("does not build on {site}: {objection}")));
        }
        let mut approval = Approval::default();
        let toolchain = match self.problem.workspace.builder.toolchain(language) {
            Ok(toolchain) => toolchain,
            Err(cause) => {
                approval.summary = format!("not checked, since {cause}");
                return Ok(approval);
            }
        };

        let own = [language.facts().dialects];
        let lists = if offer.dialects.is_empty() { &own } else { offer.dialects };
        let (mut passed, mut flags) = (0, Vec::new());
        for dialects in lists {
            let program = self.build(dialects, Checks::None).map_err(|error| match error {
                BuildError::Rejected(words) => Refusal::Unbuilt(self.why_unbuilt(dialects, &words)),
                other => Refusal::Unchecked(other.into()),
            })?;
            approval.dialect = dialects[program.dialect].name;
            flags.push(dialects[program.dialect].flags);
            passed = self.run_cases(program, &mut approval.warnings)?;
        }
        let mut used = vec![toolchain.version(), flags.join(" and ")];
        used.push(language.flags_for_a_judge(&toolchain.flags).join(" "));
        match offer.is_sanitized.then(|| self.build(lists[0], Checks::Sanitizers)) {
            Some(Ok(program)) => {
                self.run_cases(program, &mut approval.warnings)?;
                used.push("and under the sanitizers".into());
            }
            Some(Err(BuildError::Rejected(_))) => approval.warnings.push(NO_SANITIZERS.into()),
            Some(Err(other)) => return Err(Refusal::Unchecked(other.into())),
            None => {}
        }

        used.retain(|part| !part.is_empty());
        approval.summary =
            format!("passed {} locally with {}", count(passed, "case"), used.join(", "));
        let caveat = (!offer.caveat.is_empty()).then(|| format!("on {site}, {}", offer.caveat));
        let caution = language.caution(&self.source).filter(|_| self.feed.entry().is_none());
        approval.warnings.extend(caveat.into_iter().chain(caution));
        Ok(approval)
    }

    fn build(&self, dialects: &[Dialect], checks: Checks) -> Result<Program, BuildError> {
        let (path, entry) = (self.stand_in_path(), self.feed.entry());
        let recipe = Recipe::new(&self.file.name, &path, &self.source);
        self.problem.compile(&Recipe { entry, dialects, checks, is_alone: true, ..recipe })
    }

    /// How many passed.
    fn run_cases(&self, program: Program, warnings: &mut Vec<String>) -> Result<usize, Refusal> {
        let (problem, entrant) = (self.problem, Entrant { program, feed: self.feed.clone() });
        let judge = Judge::new(problem, entrant).map_err(Refusal::Unchecked)?;
        let has_checker = problem.checker().is_ok_and(|checker| checker.is_some());
        let layout = if has_checker { Layout::Nothing } else { problem.site.layout };
        let (mut passed, mut failure, mut misplaced) = (0, None, None);
        let judged = suite::judge_cases(&judge, problem.is_brute(self.file), &mut |finding| {
            let (task, output) = (finding.task(), &finding.outcome.output);
            if !finding.outcome.is_accepted() {
                failure = Some((task.clone(), finding.blamed_outcome()));
                return Break(());
            }
            let line =
                task.expected.as_ref().and_then(|right| misplaced_line(right, output, layout));
            misplaced = misplaced.take().or(line.map(|line| format!("{}, line {line}", task.name)));
            passed += 1;
            Continue(())
        });
        judged.map_err(Refusal::Unchecked)?;
        let warning = misplaced.map(|place| format!("{PRESENTATION_ERROR} ({place})"));
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        failure.map_or(Ok(passed), |failure| Err(Refusal::Failed(failure.into())))
    }

    /// It names the dialect, where the site has only one.
    fn why_unbuilt(&self, dialects: &[Dialect], words: &str) -> String {
        let (Dialect { name, flags }, site) = (&dialects[0], self.problem.site.name);
        let flag = flags.split(" -").next().unwrap_or_default();
        let rule = match dialects {
            _ if flag.is_empty() || dialects.iter().any(|other| other.name != *name) => {
                String::new()
            }
            _ if !name.is_empty() => format!(" as {site}'s {name} ({flag})"),
            [_] => format!(" ({flag})"),
            _ => " at the oldest version that the local compiler offers".into(),
        };
        format!("does not build alone{rule}:\n{words}")
    }

    /// Compilers' messages count the bundle's lines, not the file's.
    fn stand_in_path(&self) -> PathBuf {
        self.file.path.with_file_name(format!("bundle of {}", self.file.stem()))
    }

    /// With each place in the bundle turned into the line of the user's file that has the same
    /// text.
    pub fn in_users_terms(&self, message: &str) -> String {
        let stand_in = format!("{}:", self.stand_in_path().display());
        let own_line = |number: usize| {
            let lines: Vec<_> = self.source.text.lines().take(number).map(str::trim).collect();
            let (line, above) = lines.split_last()?;
            let mut twins =
                (1..).zip(self.original.text.lines()).filter(|(_, own)| own.trim() == *line);
            twins
                .nth(above.iter().filter(|other| *other == line).count())
                .map(|(number, _): (usize, _)| number)
        };
        let mut pieces = message.split(&stand_in);
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            text += &match piece[..piece.len() - rest.len()].parse().ok().and_then(own_line) {
                Some(number) => format!("{}:{number}{rest}", self.file.path.display()),
                None => format!("{stand_in}{piece}"),
            };
        }
        text
    }
}
