//! Turns a page's sections into examples.

use super::answer_end::{Explanation, answer_length, break_in_series, continues_a_sentence};
use super::sample_labels::{SampleLabel, is_copy_button};
use super::sections::PageSection;
use crate::statement::model::Example;
use crate::support::escape::cut;

/// A note quotes at most this many characters of a line.
const MAX_QUOTED: usize = 30;

/// The samples are a page's examples, with notes on the lines that were left out of them.
#[derive(Default)]
pub struct Samples {
    pub examples: Vec<Example>,
    pub notes: Vec<String>,
}

/// Pairs each input with the answer after it. `description` is the prose above the sections.
pub fn read_samples(sections: &[PageSection], description: &str) -> Result<Samples, String> {
    let mut samples = Samples::default();
    let mut rest = sections;
    while let [section, after @ ..] = rest {
        let line = section.line_number;
        rest = after;
        match (section.label, after.first().map(|next| next.label)) {
            (SampleLabel::Heading, _) => {}
            (SampleLabel::End, _) => break,
            (
                SampleLabel::Input,
                Some(label @ (SampleLabel::Output | SampleLabel::OutputAndExplanation)),
            ) => {
                rest = &after[1..];
                let explanation = match label {
                    SampleLabel::OutputAndExplanation => Explanation::Anywhere,
                    _ if rest.is_empty() => Explanation::AfterBlankLine,
                    _ => Explanation::Nowhere,
                };
                samples.add(
                    SampleText::of(section),
                    SampleText::of(&after[0]),
                    explanation,
                    description,
                )?;
            }
            (SampleLabel::Input, _) => {
                return Err(format!("line {line}: this sample has no output"));
            }
            _ => return Err(format!("line {line}: this sample has no input")),
        }
    }

    if let Some(section) = rest.iter().find(|section| section.label == SampleLabel::Input) {
        samples.note(section.line_number, "left out a sample below the end of the statement");
    }
    Ok(samples)
}

impl Samples {
    /// Adds one sample, without any prose that has run into its answer.
    fn add(
        &mut self,
        input: SampleText,
        output: SampleText,
        explanation: Explanation,
        description: &str,
    ) -> Result<(), String> {
        let length = if output.is_fenced {
            output.lines.len()
        } else {
            answer_length(output.lines, explanation, description)
        };
        let (answer, left_out) = output.lines.split_at(length);
        let next_line = output.line_number + length;

        if let Some(first) = left_out.first() {
            let is_in_doubt =
                without_trailing_blanks(answer).len() > 1 && continues_a_sentence(first);
            if explanation == Explanation::Anywhere && is_in_doubt {
                self.note(output.line_number, "left out a sample whose answer runs into prose");
                return Ok(());
            }
            let place = match left_out.len() {
                1 => format!("line {next_line}"),
                count => format!("lines {next_line} to {}", next_line + count - 1),
            };
            let quoted = cut(first.trim(), MAX_QUOTED);
            self.notes.push(format!("{place}: left out of the answer: {quoted:?}"));
        } else if let [_, .., last] = answer
            && explanation == Explanation::AfterBlankLine
            && !output.is_fenced
        {
            if let Some(index) = break_in_series(answer) {
                let line = output.line_number + index;
                return Err(format!(
                    "line {line}: the last answer may end here: add a line `Note` after its end"
                ));
            }
            let quoted = cut(last.trim(), MAX_QUOTED);
            self.note(next_line - 1, &format!("check that the last answer ends with {quoted:?}"));
        }

        if !input.lines.is_empty() || !answer.is_empty() {
            let input = input.text(input.lines.len())?;
            self.examples.push(Example { input, answer: Some(output.text(length)?) });
        }
        Ok(())
    }

    fn note(&mut self, line_number: usize, note: &str) {
        self.notes.push(format!("line {line_number}: {note}"));
    }
}

/// A block is a section's lines without the `Copy` button, blank lines or code fence round them.
struct SampleText<'a> {
    /// This is the number, from 1, of the first line.
    line_number: usize,
    lines: &'a [&'a str],
    /// A Markdown fence shows exactly where the block ends.
    is_fenced: bool,
}

impl<'a> SampleText<'a> {
    fn of(section: &'a PageSection) -> Self {
        let mut lines = without_leading_blanks(&section.lines);
        if let [first, rest @ ..] = lines
            && is_copy_button(first)
        {
            lines = without_leading_blanks(rest);
        }
        let line_number = section.line_number + 1 + section.lines.len() - lines.len();

        if let [first, rest @ ..] = lines
            && is_fence(first)
            && let Some(length) = rest.iter().position(|line| is_fence(line))
        {
            return Self { line_number: line_number + 1, lines: &rest[..length], is_fenced: true };
        }
        // This fence closes a block that holds the whole page, or opens one for a solution.
        if let Some(index) = lines.iter().position(|line| is_fence(line)) {
            lines = &lines[..index];
        }
        Self { line_number, lines: without_trailing_blanks(lines), is_fenced: false }
    }

    /// Returns the first `length` lines as a sample's text. Refuses them if they hold markup, since
    /// the sample is then no longer as the judge gave it.
    fn text(&self, length: usize) -> Result<String, String> {
        let mut text = String::new();
        for (index, line) in without_trailing_blanks(&self.lines[..length]).iter().enumerate() {
            if !self.is_fenced && has_markup(line) {
                let number = self.line_number + index;
                let quoted = cut(line, MAX_QUOTED);
                return Err(format!("line {number}: this sample has markup in it: {quoted:?}"));
            }
            text += line;
            text.push('\n');
        }
        Ok(text)
    }
}

/// Returns whether the line has an HTML tag or a Markdown quote, or ends a string or a comment.
fn has_markup(line: &str) -> bool {
    let line = line.trim();
    let is_quote = line
        .strip_prefix('>')
        .is_some_and(|rest| rest.trim_start().starts_with(char::is_alphanumeric));
    is_quote
        || ["<p>", "<br>", "<br/>", "</pre>", "`", "*/", "\"\"\""]
            .iter()
            .any(|end| line.ends_with(end))
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn without_leading_blanks<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let count = lines.iter().take_while(|line| line.trim().is_empty()).count();
    &lines[count..]
}

fn without_trailing_blanks<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let count = lines.iter().rev().take_while(|line| line.trim().is_empty()).count();
    &lines[..lines.len() - count]
}
