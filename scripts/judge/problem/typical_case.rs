//! What one case tells about all of a problem's inputs.

use super::case_file::CaseFile;
use crate::languages::calls::{AnswerForm, Shape, design_steps};
use crate::statement::{self, Statement};
use crate::support::json;

pub struct TypicalCase {
    /// Whether it is an example from a LeetCode page, and not a stored case.
    pub is_pasted: bool,
    /// How its values make calls of a method. `None` if they are no calls.
    pub shape: Option<Shape>,
    /// The class that it names, if it is a design problem's case.
    pub class: Option<String>,
}

impl TypicalCase {
    /// Reads the smallest of the cases that has an answer.
    pub fn among(files: &[CaseFile]) -> Option<Self> {
        let smallest =
            files.iter().min_by_key(|file| (file.answer_file().is_none(), file.input_bytes()))?;
        if let Some(statement) = smallest.statement() {
            return Some(Self::of_statement(statement));
        }
        let contents = smallest.read().ok()?;
        Some(Self::of_case(&contents.input, &contents.answer.unwrap_or_default()))
    }

    /// Reads a statement's first example.
    pub fn of_statement(statement: &Statement) -> Self {
        let example = &statement.examples[0];
        let answer = example.answer.as_deref().unwrap_or_default();
        let case = Self::of_case(example.input.as_bytes(), answer.as_bytes());
        Self { is_pasted: statement.form == statement::Form::LeetCode, ..case }
    }

    /// Reads a case. If `answer` is empty, all of the input is taken for one call.
    pub fn of_case(input: &[u8], answer: &[u8]) -> Self {
        let input = json::saved_text(input);
        let answer = json::saved_text(answer);
        let arguments = json::values(&input).unwrap_or_default();
        let answers = json::values(&answer).unwrap_or_default();

        let shape = if arguments.is_empty() {
            None
        } else if answers.is_empty() {
            Some(Shape { arity: arguments.len(), form: AnswerForm::Unknown })
        } else {
            Shape::of(&arguments, &answers)
        };
        let class = design_steps(&arguments).map(|steps| steps[0].0.to_string());
        Self { is_pasted: false, shape, class }
    }
}
