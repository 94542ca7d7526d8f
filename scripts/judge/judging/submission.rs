//! The one text that a judge takes, and the check of it by that judge's rules.

use super::answer::misplaced_line;
use super::{Judge, Outcome, suite};
use crate::compile::BuildError;
use crate::languages::entry::is_same_name;
use crate::languages::source::Source;
use crate::languages::submission::for_leetcode;
use crate::languages::{Checks, Dialect, Recipe};
use crate::problem::feed::{Entrant, Feed};
use crate::problem::sites::Offer;
use crate::problem::{Problem, subject::Task, workspace::Solution};
use crate::support::terminal::count;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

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
        let (language, site) = (self.source.language, self.problem.site);
        let refusal = match self.check_as(site.offer(language)) {
            Err(Refusal::Unbuilt(words)) => Refusal::Unbuilt(words),
            decided => return decided,
        };
        let Some(other) = site.offer(language).and_then(|offer| offer.otherwise) else {
            return Err(refusal);
        };
        self.source.language = other;
        match self.check_as(site.offer(other)) {
            Ok(approval) => {
                let tried = site
                    .offer(language)
                    .and_then(|offer| offer.dialects.first())
                    .map_or("", |dialects| dialects[0].name);
                Ok(Approval {
                    summary: format!("it is not {tried}; {}", approval.summary),
                    ..approval
                })
            }
            Err(failed @ Refusal::Failed(_)) => Err(failed),
            Err(_) => {
                self.source.language = language;
                Err(refusal)
            }
        }
    }

    fn check_as(&self, offer: Option<&Offer>) -> Result<Approval, Refusal> {
        let (language, site) = (self.source.language, self.problem.site.name);
        if let Some(objection) = offer.and_then(|offer| (offer.objection)(&self.source)) {
            return Err(Refusal::Unbuilt(format!("does not build on {site}: {objection}")));
        }
        let own = [language.facts().dialects];
        let lists =
            offer.map(|offer| offer.dialects).filter(|lists| !lists.is_empty()).unwrap_or(&own);
        let mut rounds: Vec<_> = lists.iter().map(|&dialects| (dialects, Checks::None)).collect();
        rounds.extend(
            offer.filter(|offer| offer.is_sanitized).map(|_| (lists[0], Checks::Sanitizers)),
        );

        let (mut approval, mut passed, mut builds) = (Approval::default(), 0, Vec::new());
        for (dialects, checks) in rounds {
            let recipe = Recipe {
                entry: self.feed.entry(),
                dialects,
                checks,
                is_alone: true,
                ..Recipe::new("it", &self.file.path, &self.source)
            };
            let program = match self
                .problem
                .compile(&Recipe { path: &self.stand_in_path(), ..recipe })
            {
                Ok(program) => program,
                Err(BuildError::NoCompiler(cause)) => {
                    return Ok(Approval {
                        summary: format!("not checked, since {cause}"),
                        ..approval
                    });
                }
                Err(BuildError::Rejected(_)) if checks == Checks::Sanitizers => {
                    approval.warnings.push(format!("the local compiler lacks the sanitizers that {site} runs, so that check was left out"));
                    continue;
                }
                Err(BuildError::Rejected(words)) => {
                    return Err(Refusal::Unbuilt(self.why_unbuilt(
                        dialects,
                        offer.is_some(),
                        &words,
                    )));
                }
                Err(BuildError::Trouble(cause)) => return Err(Refusal::Unchecked(cause)),
            };
            let dialect = &dialects[program.dialect];
            approval.dialect = dialect.name;
            builds.push(if checks == Checks::None {
                dialect.flags.replace("--edition=", "edition ")
            } else {
                "under the sanitizers".into()
            });
            let judge = Judge::new(self.problem, Entrant { program, feed: self.feed.clone() })
                .map_err(Refusal::Unchecked)?;
            passed = self.run_cases(&judge, &mut approval.warnings)?;
        }

        let toolchain =
            self.problem.workspace.builder.toolchain(language).map_err(Refusal::Unchecked)?;
        let used = [
            toolchain.version(),
            builds.join(" and "),
            language.flags_for_a_judge(&toolchain.flags).join(" "),
        ];
        let used: Vec<_> = used.into_iter().filter(|part| !part.is_empty()).collect();
        approval.summary =
            format!("passed {} locally with {}", count(passed, "case"), used.join(", "));
        approval.warnings.extend(
            offer
                .filter(|offer| !offer.caveat.is_empty())
                .map(|offer| format!("on {site}, {}", offer.caveat)),
        );
        approval
            .warnings
            .extend(self.feed.entry().is_none().then(|| language.caution(&self.source)).flatten());
        Ok(approval)
    }

    /// How many passed.
    fn run_cases(&self, judge: &Judge, warnings: &mut Vec<String>) -> Result<usize, Refusal> {
        let (site, has_checker) =
            (self.problem.site, self.problem.checker().is_ok_and(|checker| checker.is_some()));
        let (mut passed, mut failure, mut misplaced) = (0, None, None);
        let is_brute = self.problem.is_brute(self.file);
        suite::judge_cases(judge, is_brute, &mut |finding| {
            let task = finding.task();
            if !finding.outcome.is_accepted() {
                failure = Some((task.clone(), finding.blamed_outcome()));
                return Break(());
            }
            let expected = task.expected.as_ref().filter(|_| !has_checker && misplaced.is_none());
            if let Some(line) = expected
                .and_then(|expected| misplaced_line(expected, &finding.outcome.output, site.layout))
            {
                misplaced = Some(format!("line {line} of its output for {}", task.name));
            }
            passed += 1;
            Continue(())
        })
        .map_err(Refusal::Unchecked)?;
        let warning = misplaced.map(|place| format!("{} compares lines, so expect a presentation error: {place} is laid out differently", site.name));
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        failure.map_or(Ok(passed), |failure| Err(Refusal::Failed(failure.into())))
    }

    fn why_unbuilt(&self, dialects: &[Dialect], is_taken: bool, words: &str) -> String {
        let Dialect { name, flags } = &dialects[0];
        let is_the_only =
            is_taken && !name.is_empty() && dialects.iter().all(|other| other.name == *name);
        let rule = if is_the_only {
            format!(" as {}'s {name}", self.problem.site.name)
        } else {
            String::new()
        };
        let flag = flags
            .split(" -")
            .next()
            .filter(|flag| !flag.is_empty() && (is_the_only || dialects.len() == 1));
        format!(
            "does not build alone{rule}{}:\n{words}",
            flag.map(|flag| format!(" ({flag})")).unwrap_or_default()
        )
    }

    /// Compilers' messages count the bundle's lines, not the file's.
    fn stand_in_path(&self) -> PathBuf {
        self.file.path.with_file_name(format!("bundle of {}", self.file.stem()))
    }

    /// With each place in the bundle turned into the line of the user's file that has the same text.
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
