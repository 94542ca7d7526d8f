//! Decides what a program gets, before anything is compiled, and builds it for that.

use super::Problem;
use super::workspace::Solution;
use crate::compile::{BuildError, Program};
use crate::languages::entry::{self, Entry, NOT_COVERED, SOLUTION};
use crate::languages::source::Source;
use crate::languages::{Checks, Lang, NATIVE, Recipe};
use crate::support::parallel;
use std::ffi::OsStr;

#[derive(Clone)]
pub enum Feed {
    /// A case's bytes.
    Stored,
    /// The same, but boards in the judge's own format.
    Boards,
    /// Calls of a class in a driver. Only what they return is judged.
    Calls(Entry),
}

/// A program to be judged.
#[derive(Clone)]
pub struct Entrant {
    pub program: Program,
    pub feed: Feed,
}

impl Feed {
    /// For a whole program. The workspace's own language has readers that take boards in any form.
    pub fn whole(language: Lang) -> Self {
        if language == NATIVE { Self::Stored } else { Self::Boards }
    }

    pub fn entry(&self) -> Option<&Entry> {
        if let Self::Calls(entry) = self { Some(entry) } else { None }
    }
}

impl Problem<'_> {
    pub fn command(&self, text: &OsStr) -> Result<Entrant, String> {
        Ok(Entrant { program: self.workspace.builder.command(text)?, feed: Feed::Stored })
    }

    /// A checker or a generator: a whole program, whatever the problem's site.
    pub fn build_helper(&self, file: &Solution) -> Result<Program, String> {
        let source = Source::read(&file.path, file.language)?;
        self.workspace.builder.compile(&Recipe::new(&file.name, &file.path, &source)).map_err(
            |error| match error {
                BuildError::Rejected(words) => format!("{} does not build:\n{words}", file.name),
                other => other.into(),
            },
        )
    }

    pub fn build(&self, file: &Solution) -> Result<Entrant, BuildError> {
        let source = Source::read(&file.path, file.language)?;
        let (feed, why_whole) = self
            .choose_feed(&source)
            .map_err(|error| error.reworded(|cause| format!("{}: {cause}", file.name)))?;
        let checks = if self.overrides.is_debug { Checks::Debug } else { Checks::None };
        let recipe =
            Recipe { entry: feed.entry(), checks, ..Recipe::new(&file.name, &file.path, &source) };
        let quicker = feed.entry().and_then(|_| file.language.quicker(&source));
        let quick = quicker.and_then(|source| {
            self.compile(&Recipe { source: &source, is_alone: true, ..recipe }).ok()
        });
        let built = quick.map_or_else(|| self.compile(&recipe), Ok);
        let mut program = built.map_err(|error| match error {
            BuildError::NoCompiler(_) => error,
            _ => error.reworded(|words| format!("{} does not build:\n{words}", file.name)),
        })?;
        if program.dialect > 0 {
            let [usual, older] = [0, program.dialect].map(|at| recipe.dialects[at].name);
            program.warnings += &format!(
                "note: built as {older}, an older standard: it does not build as {usual}\n"
            );
        }
        program.warnings.extend(
            why_whole.map(|cause| format!("All that it prints is judged, since {cause}\n")),
        );
        Ok(Entrant { program, feed })
    }

    /// With what the site would have done otherwise, if the build fails.
    pub fn compile(&self, recipe: &Recipe) -> Result<Program, BuildError> {
        let (builder, language) = (&self.workspace.builder, recipe.source.language);
        builder.compile(recipe).map_err(|error| {
            let BuildError::Rejected(words) = error else { return error };
            if let Some(note) = recipe.entry.and_then(Entry::why_not_covered) {
                return BuildError::Trouble(format!("{words}\n{note}"));
            }
            let site =
                if recipe.entry.is_some() { super::sites::Site::for_methods() } else { self.site };
            let note = builder
                .toolchain(language)
                .ok()
                .and_then(|local| site.newer_compiler(language, &local.version()));
            BuildError::Rejected([words].into_iter().chain(note).collect::<Vec<_>>().join("\n"))
        })
    }

    /// Also why a file with a `Solution` is judged whole, if it is.
    fn choose_feed(&self, source: &Source) -> Result<(Feed, Option<String>), BuildError> {
        let (language, sample) = (source.language, self.sample());
        let whole = |cause| Ok((Feed::whole(language), cause));
        // With no problem to say so, only a pasted example or the file itself shows LeetCode's way.
        let is_open = !self.site.calls_a_method && !sample.is_pasted;
        if !self.site.calls_a_method && self.folder.is_some()
            || is_open && source.stands_alone() && sample.class.is_none()
        {
            return whole(None);
        }
        let takes = |count: usize| {
            !sample.is_there || sample.shape.is_some_and(|shape| shape.arity == count)
        };
        match self.entry(source) {
            Ok(Some(entry)) if entry.is_design => {
                let outside = source.edited(vec![(entry.body.clone(), String::new())]);
                let is_marked = source.marked_part().is_ok_and(|part| part.is_some());
                if outside.stands_alone() && !is_marked {
                    whole(None)
                } else {
                    Ok((Feed::Calls(entry), None))
                }
            }
            Ok(Some(entry)) => match language.why_whole(source, Ok(&entry), &takes) {
                None => Ok((Feed::Calls(entry), None)),
                cause => whole(cause),
            },
            Ok(None) if is_open || language.is_program(source) => whole(None),
            Ok(None) => Err(self.why_no_entry(source)),
            Err(cause) => match language.why_whole(source, Err(&cause), &takes) {
                None => Err(BuildError::Rejected(cause)),
                cause => whole(cause),
            },
        }
    }

    /// What LeetCode would call: the class that the cases name, or else `Solution`'s method.
    pub fn entry(&self, source: &Source) -> Result<Option<Entry>, String> {
        let sample = self.sample();
        let named = sample
            .class
            .as_ref()
            .map(|class| entry::design(source, Some(class)))
            .transpose()?
            .flatten();
        match named.map_or_else(
            || entry::method(source, self.subject.method_name()),
            |named| Ok(Some(named)),
        )? {
            None if !sample.is_there
                && self.site.calls_a_method
                && !source.language.is_program(source) =>
            {
                entry::design(source, None)
            }
            found => Ok(found),
        }
    }

    pub fn why_no_entry(&self, source: &Source) -> BuildError {
        let facts = source.language.facts();
        let Some(keyword) = facts.class_words.first() else {
            return BuildError::Rejected(format!(
                "there is no driver for LeetCode's {}: write a `main`",
                facts.name
            ));
        };
        let class = &self.sample().class;
        let cause = format!(
            "it has no `{keyword} {}`, which is what LeetCode takes",
            class.as_deref().unwrap_or(SOLUTION)
        );
        match entry::design(source, None) {
            Ok(Some(_)) | Err(_) if class.is_none() => BuildError::Trouble(format!(
                "{cause}, and the cases name no design class\nnote: {NOT_COVERED}"
            )),
            _ => BuildError::Rejected(cause),
        }
    }
}

/// Builds side by side, and gives the results in order.
pub fn build_all(jobs: &[(&Problem, &Solution)]) -> Vec<Result<Entrant, BuildError>> {
    parallel::map(jobs, |(problem, file)| problem.build(file))
}
