//! Turns a page's sections into examples.

use super::answer_end::{self, AnswerEnd, Explanation};
use super::sample_labels::{PageSection, SampleLabel, is_copy_button};
use crate::statement::{Example, Form, Statement};
use crate::support::escape::cut;

/// A note quotes at most this many characters of a line.
const MAX_QUOTED: usize = 30;

/// Returns a statement with the page's examples, and notes on the lines that were left out of them.
/// `description` is the prose above the sections.
pub fn read_samples(sections: &[PageSection], description: &str) -> Result<Statement, String> {
    let mut statement = Statement::new(Form::Page, Vec::new());
    let mut rest = sections;
    while let [section, after @ ..] = rest {
        let line = section.line_number;
        rest = after;
        let explanation = match (section.label, after.first().map(|next| next.label)) {
            (SampleLabel::Heading, _) => continue,
            (SampleLabel::End, _) => break,
            (SampleLabel::Input, Some(SampleLabel::OutputAndExplanation)) => Explanation::Anywhere,
            (SampleLabel::Input, Some(SampleLabel::Output)) if after.len() == 1 => {
                Explanation::AfterBlankLine
            }
            (SampleLabel::Input, Some(SampleLabel::Output)) => Explanation::Nowhere,
            (SampleLabel::Input, _) => {
                return Err(format!("line {line}: this sample has no output"));
            }
            _ => return Err(format!("line {line}: this sample has no input")),
        };

        let output = SampleText::of(&after[0]);
        let end = if output.is_fenced {
            AnswerEnd::AtLastLine
        } else {
            answer_end::find(output.lines, explanation, description)
        };
        add(&mut statement, SampleText::of(section), output, end)?;
        rest = &after[1..];
    }

    if let Some(section) = rest.iter().find(|section| section.label == SampleLabel::Input) {
        let line = section.line_number;
        statement
            .notes
            .push(format!("line {line}: left out a sample below the end of the statement"));
    }
    Ok(statement)
}

/// Adds a sample whose answer is the output up to `end`, with a note wherever that end is a guess.
/// A sample that is empty, or whose answer runs into prose, is left out. An end that is in doubt is
/// an error, and so is markup.
fn add(
    statement: &mut Statement,
    input: SampleText,
    mut output: SampleText,
    end: AnswerEnd,
) -> Result<(), String> {
    let first = output.line_number;
    let last = first + output.lines.len() - 1;
    let quote = |line: usize| cut(output.lines[line - first].trim(), MAX_QUOTED);
    let notes = &mut statement.notes;

    match end {
        AnswerEnd::AtLastLine => {}
        AnswerEnd::Unconfirmed => {
            notes.push(format!(
                "line {last}: check that the last answer ends with {:?}",
                quote(last)
            ));
        }
        AnswerEnd::Before(index) => {
            let line = first + index;
            let place = if line == last {
                format!("line {line}")
            } else {
                format!("lines {line} to {last}")
            };
            notes.push(format!("{place}: left out of the answer: {:?}", quote(line)));
            output.lines = &output.lines[..index];
        }
        AnswerEnd::WithinProse => {
            notes.push(format!("line {first}: left out a sample whose answer runs into prose"));
            return Ok(());
        }
        AnswerEnd::InDoubt(index) => {
            let advice = "the last answer may end here: add a line `Note` after its end";
            return Err(format!("line {}: {advice}", first + index));
        }
    }

    if !input.lines.is_empty() || !output.lines.is_empty() {
        statement.examples.push(Example { input: input.text()?, answer: Some(output.text()?) });
    }
    Ok(())
}

/// A section's lines without the `Copy` button, blank lines or code fence round them.
struct SampleText<'a> {
    /// This is the number, from 1, of the first line.
    line_number: usize,
    lines: &'a [&'a str],
    /// A Markdown fence shows exactly where the text ends.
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

    /// Joins the lines. Refuses them if they hold markup, since the sample is then no longer as the
    /// site gave it.
    fn text(&self) -> Result<String, String> {
        let mut text = String::new();
        for (index, line) in without_trailing_blanks(self.lines).iter().enumerate() {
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
