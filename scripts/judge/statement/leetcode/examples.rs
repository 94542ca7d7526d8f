//! Pairs each `Input` of a LeetCode statement with its answer, and finds where the statement ends.
//!
//! A paste holds examples from the statement, copies of the result panel, or both:
//!
//! ```text
//! Example 1:                  Input
//! Input: nums = [1,2]         nums =
//! Output: 3                   [1,2]
//! Explanation: 1 + 2 = 3.     Output
//!                             7           <- the user's own answer
//!                             Expected
//!                             3
//! ```

use super::end_of_statement::{ends_statement, read_constraints};
use super::example_values::Cursor;
use super::labels::Label;
use super::result_panel::has_panel_layout;
use crate::languages::entry::NOT_COVERED;
use crate::statement::{Example, Form, Statement};

/// These arguments only tell LeetCode how to link its nodes, and their answers are prose.
const SET_UP_NAMES: [&str; 2] = ["pos", "intersectVal"];

/// Reads the description, the examples and the constraints, or returns `None` if there is no
/// `Input` label. Prose is taken from `written`, which has the offsets of the cursor's text. The
/// cursor stops where the statement ends: after its constraints, or at code or the site's own text.
pub fn read_statement(cursor: &mut Cursor, written: &str) -> Result<Option<Statement>, String> {
    let mut statement = Statement::new(Form::LeetCode, Vec::new());
    let mut drafts: Vec<Draft> = Vec::new();
    // This is the offset of an `Example 1:` whose `Input` has not come yet.
    let mut open_heading = None;

    while !cursor.is_at_end() {
        let start = cursor.offset();
        let is_after_example = !drafts.is_empty() && open_heading.is_none();
        match cursor.read_label() {
            Some(Label::Heading) => {
                ensure_no_open_heading(cursor, open_heading)?;
                open_heading = Some(start);
            }
            Some(Label::Input) => {
                if drafts.is_empty() {
                    statement.description = written[..open_heading.unwrap_or(start)].trim().into();
                }
                drafts.push(Draft::read(cursor, start)?);
                open_heading = None;
            }
            Some(label @ (Label::Output | Label::Expected)) => {
                let is_placed = match drafts.last_mut() {
                    Some(draft) => draft.take_answer(label, cursor),
                    None => false,
                };
                if !is_placed {
                    return Err(cursor.message_at(start, "this answer has no `Input:` before it"));
                }
            }
            Some(Label::Explanation) => {
                if let Some(draft) = drafts.last_mut() {
                    draft.has_explanation = true;
                }
            }
            // Chinese pages head their constraints `提示：`, which means "hint", and older pages
            // head them `Note:`. Either is only a remark if more of the statement follows.
            Some(label @ (Label::Constraints | Label::Hint | Label::Note)) if is_after_example => {
                let lines = read_constraints(cursor);
                if label == Label::Constraints || !is_within_statement(cursor) {
                    let items = lines.into_iter().map(|line| without_bullet(&written[line]).into());
                    statement.constraints = items.collect();
                    break;
                }
            }
            _ => {
                let line = cursor.read_line();
                let may_end = is_after_example && drafts.last().is_some_and(Draft::may_be_last);
                if may_end && ends_statement(line) {
                    break;
                }
            }
        }
    }

    ensure_no_open_heading(cursor, open_heading)?;
    for draft in drafts {
        if statement.argument_names.is_empty() {
            statement.argument_names = draft.names.clone();
        }
        statement.examples.push(draft.finish()?);
    }
    if statement.examples.is_empty() { Ok(None) } else { Ok(Some(statement)) }
}

/// Trims a line, and the mark that makes it an item of a list.
fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    for bullet in ["- ", "* ", "• "] {
        if let Some(item) = line.strip_prefix(bullet) {
            return item.trim_start();
        }
    }
    line
}

/// Fails if an example's heading, at the offset `open_heading`, was left without its `Input`.
fn ensure_no_open_heading(cursor: &Cursor, open_heading: Option<usize>) -> Result<(), String> {
    match open_heading {
        Some(heading) => Err(cursor.message_at(heading, "this example has no `Input:`")),
        None => Ok(()),
    }
}

/// Returns whether the label at the cursor shows that the statement goes on. The `提示：` or
/// `Note:` just read was then a remark on an example.
fn is_within_statement(cursor: &Cursor) -> bool {
    matches!(
        cursor.peek_label(),
        Some(
            Label::Heading | Label::Output | Label::Explanation | Label::Constraints | Label::Hint
        )
    )
}

/// A draft is an example whose input has been read, and whose other sections may still follow.
struct Draft<'a> {
    input: String,
    names: Vec<String>,
    /// The example is laid out as the result panel. A design problem's panel is not: it looks like
    /// a statement with an `Expected` after its `Output`.
    is_panel: bool,
    answer: DraftAnswer<'a>,
    has_explanation: bool,
}

enum DraftAnswer<'a> {
    Missing,
    Read(String),
    /// What stands at this place is no value. That is no error yet: a design problem's panel may
    /// cut the user's `Output` short, and then its `Expected` replaces it.
    Unreadable(Cursor<'a>),
}

impl<'a> Draft<'a> {
    /// Reads the arguments after an `Input` label, which runs from `start` to the cursor.
    fn read(cursor: &mut Cursor<'a>, start: usize) -> Result<Self, String> {
        let label = cursor.since(start);
        let (input, names) = cursor.read_arguments()?;
        let is_panel = has_panel_layout(label, cursor.since(start));
        Ok(Self { input, names, is_panel, answer: DraftAnswer::Missing, has_explanation: false })
    }

    /// Returns whether the statement could end after this example. A panel is no part of the
    /// statement, and has the site's own text between its sections.
    fn may_be_last(&self) -> bool {
        !self.is_panel && matches!(self.answer, DraftAnswer::Read(_))
    }

    /// Deals with an `Output` or `Expected` label that the cursor has just passed. Returns false
    /// for a second `Output`, which belongs to an example whose `Input` is missing.
    fn take_answer(&mut self, label: Label, cursor: &mut Cursor<'a>) -> bool {
        let has_answer = !matches!(self.answer, DraftAnswer::Missing);
        match label {
            // The panel's `Output` is the user's own, and may be wrong.
            Label::Output if self.is_panel => {}
            Label::Output if has_answer => return false,
            // A panel has no explanation, so this is a word of the explanation's prose.
            Label::Expected if has_answer && self.has_explanation => {}
            _ => {
                self.answer = match cursor.attempt(Cursor::read_answer) {
                    Some(answer) => DraftAnswer::Read(answer),
                    None => DraftAnswer::Unreadable(cursor.clone()),
                }
            }
        }
        true
    }

    fn finish(self) -> Result<Example, String> {
        let answer = match self.answer {
            DraftAnswer::Missing => None,
            DraftAnswer::Read(answer) => Some(answer),
            // Reading it once more gives the error, with its line.
            DraftAnswer::Unreadable(mut cursor) => match cursor.read_answer() {
                Ok(answer) => Some(answer),
                Err(cause) if self.names.iter().any(|name| SET_UP_NAMES.contains(&&**name)) => {
                    return Err(format!("{cause}\nnote: {NOT_COVERED}"));
                }
                Err(cause) => return Err(cause),
            },
        };
        Ok(Example { input: self.input, answer })
    }
}
