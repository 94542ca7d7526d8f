//! Reads a paste from LeetCode: the English or the Chinese page, the result panel, or bare
//! `name = value` lines.

mod end_of_statement;
mod example_values;
mod examples;
mod labels;
mod result_panel;

use crate::statement::comment::{self, LabelRole};
use crate::statement::{Example, Form, Statement, leniency};
pub use example_values::Cursor;
use labels::{Label, split_label};

/// Tells whether a paste can be read, and its first example has an answer.
pub fn has_answered_example(text: &str) -> bool {
    read(text).is_ok_and(|statement| statement.examples[0].answer.is_some())
}

/// Reads a paste whose line ends and spaces have been tidied.
pub fn read(text: &str) -> Result<Statement, String> {
    let written = comment::extract(text, role_of);
    // Both texts have the same offsets. Values are read from this one, and prose from the other.
    let requoted: String = written.split_inclusive('\n').map(with_double_quotes).collect();
    let mut cursor = Cursor::new(&requoted);
    let Some(mut statement) = examples::read_statement(&mut cursor, &written)? else {
        return read_bare_arguments(&requoted);
    };

    let prose = &written[..cursor.offset()];
    statement.settings = leniency::of_method(&statement.description, prose, &statement.examples);
    result_panel::read_panels(&mut cursor, &mut statement);
    Ok(statement)
}

/// Tells whether a paste has an example with its answer, or else lines that start with `Input:` and
/// `Output:`.
pub fn has_example(text: &str) -> bool {
    if has_answered_example(text) {
        return true;
    }
    let lines = text.lines().filter(|line| line.contains([':', '：']));
    let labels: Vec<Label> = lines.filter_map(split_label).map(|(label, _)| label).collect();
    labels.contains(&Label::Input) && labels.contains(&Label::Output)
}

/// Reads a text with no labels as the arguments of one example.
fn read_bare_arguments(text: &str) -> Result<Statement, String> {
    let (input, names) = Cursor::new(text)
        .read_arguments()
        .map_err(|cause| format!("{cause}, and no line starts with `Input:`"))?;
    let example = Example { input, answer: None };
    let mut statement = Statement::new(Form::LeetCode, vec![example]);
    statement.argument_names = names;
    Ok(statement)
}

fn role_of(line: &str) -> Option<LabelRole> {
    match split_label(line)?.0 {
        Label::Input => Some(LabelRole::Input),
        Label::Output | Label::Expected => Some(LabelRole::Output),
        Label::Heading | Label::Constraints | Label::Hint => Some(LabelRole::Other),
        _ => None,
    }
}

/// Turns single quotes into JSON's double ones, since the Chinese page writes a character as `'x'`.
/// An apostrophe inside a string stays.
fn with_double_quotes(line: &str) -> String {
    let mut requoted = String::with_capacity(line.len());
    let mut is_in_string = false;
    let mut is_escaped = false;
    for character in line.chars() {
        if character == '"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = character == '\\' && !is_escaped;
        requoted.push(if character == '\'' && !is_in_string { '"' } else { character });
    }
    requoted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::text::tidy;

    /// Reads the text, and shows each example as `INPUT > ANSWER`, all on one line.
    fn shown(text: &str) -> Result<String, String> {
        let mut shown = String::new();
        for example in read(&tidy(text.to_string()))?.examples {
            shown += &format!("{}> {}", example.input, example.answer.as_deref().unwrap_or("? "));
        }
        Ok(shown.replace('\n', " "))
    }

    #[test]
    fn examples_are_read_from_every_page() {
        for (text, examples) in [
            (
                "Input is a list.\nExample 1:\n\nInput: a = [1,\n 2], b\u{a0}= \"x, y = 1\"\r\nOutput: 3\nExplanation: a = 9.\nExample 2:\nInput: a = [], b = \"\" Output: -1",
                "[1,2] \"x, y = 1\" > 3 [] \"\" > -1 ",
            ),
            ("示例 1：\n输入：a = ['x']， b = 2\n输出：true\n解释：略", "[\"x\"] 2 > true "),
            ("**Example 1:**\n> **Input:** `a = 1`\n> **Output:** `[0]`", "1 > [0] "),
            (
                "Input\n[\"A\", \"f\"]\n[[], [1]]\nOutput\n[null, 2]\n\nExplanation\nA a = new A();",
                "[\"A\",\"f\"] [[],[1]] > [null,2] ",
            ),
            ("Input\na =\n[3]\nStdout\nhello\nOutput\n7\nExpected\n8", "[3] > 8 "),
            ("Input\na =\n[3]\nOutput\n7", "[3] > ? "),
            ("Input\n[\"A\"]\n[[]]\nOutput\n[nu...\nExpected\n[null]", "[\"A\"] [[]] > [null] "),
            (
                "Input: a = [5,5,7]\nOutput: 2, a = [5,7,_]\nInput: a = [1]\nOutput: 0, a = [_]",
                "[5,5,7] > [5,7] [1] > [] ",
            ),
            ("Input: a = 1\nOutput: 3\nExplanation:\nexpected: [1]", "1 > 3 "),
            (r#"a = ['x'], b = "\"it's", c = 'y'"#, r#"["x"] "\"it's" "y" > ? "#),
            ("a = [1]\ninput = 2", "[1] 2 > ? "),
        ] {
            assert_eq!(shown(text).as_deref(), Ok(examples));
        }
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_its_line() {
        for (text, cause) in [
            ("a = [1,2\n", "line 1: expected JSON, found the end"),
            ("Input: a = 1\nOutput: no cycle", "line 2: expected JSON, found \"no cycle\""),
            ("Input: a = 1\nOutput: 1 or 2", "line 2: expected one value"),
            ("Input: a = 0011\nOutput: 2", "line 1: 0011 starts with 0"),
            (
                "Input: a = 1\nOutput: 1\nInptu: a = 2\nOutput: 2",
                "line 4: this answer has no `Input:`",
            ),
            (
                "Example 1:\nGiven 1.\nExample 2:\nInput: a = 1\nOutput: 1",
                "line 1: this example has no",
            ),
            ("Input: a = [1]\nOutput: 2, a = [1,_]", "line 2: expected JSON"),
            ("", "the input is empty"),
        ] {
            assert!(
                shown(text).is_err_and(|found| found.contains(cause)),
                "{text}: {:?}",
                shown(text)
            );
        }
    }

    const STATEMENT: &str =
        "Add them.\n\nExample 1:\nInput: a = 1\nOutput: 2\n\nConstraints:\n\n0 < a\n";

    #[test]
    fn below_the_constraints_only_a_result_panel_counts() {
        for (tail, more_examples, note_count) in [
            ("Discussion (3)\nExpected: 9", "", 0),
            ("Input: a = 5\nOutput: 9\nWhy?", "", 1),
            ("Example 1:\nInput: my own\nOutput: wrong\nOutput: again", "", 1),
            ("Input\n[5]\nOutput\n9", "", 1),
            ("Input\na =\n5\nStdout\nhi\nOutput\n9\nExpected\n6\nExpected: 7", "5 > 6 ", 0),
            ("Last Executed Input\na =\n5\nStdout\nhi\nExpected: 7", "5 > ? ", 0),
            ("Input\n[\"A\"]\n[[]]\nOutput\n[nu...\nExpected\n[null]", "[\"A\"] [[]] > [null] ", 0),
            ("Return the answer in any order. Return any of them.", "", 0),
        ] {
            let text = format!("{STATEMENT}Seen this question before?\n{tail}");
            assert_eq!(shown(&text), Ok(format!("1 > 2 {more_examples}")), "{tail}");
            let statement = read(&text).unwrap();
            assert_eq!(statement.notes.len(), note_count, "{tail}");
            assert_eq!(statement.settings, [], "{tail}");
        }
    }

    #[test]
    fn a_statement_is_read_however_it_was_kept() {
        for text in [
            "\tInput:\ta = 1\n\tOutput:\t2\n\tInput: a = 3\n\tOutput: 4",
            "// Input: a = 1\n// Output: 2\n// Input: a = 3\n// Output: 4\noutput: vec![],",
            "'''\nInput: a = 1\nOutput: 2\nInput: a = 3\nOutput: 4'''\ninput: int = 0",
            "Input: a = 1\nOutput: 2\noutput[0] = 5\nOutput [i] = 6\nInput: a = 3\nOutput: 4",
            "Input: a = 1\nOutput: 2\nInput: a = 3\nOutput: 4\nclass Solution:\n  output: int",
            "Add. Example 1: Input: a = 1 Output: 2 Explanation: So. Example 2: Input: a = 3 \
             Output: 4 Constraints: 0 < a Input: a = 9 Output: 9",
            "求和。示例 1：输入：a = 1输出：2解释：略。示例 2：输入：a = 3输出：4提示：0 < a",
            "提示：\n略\n示例 1：\n输入：a = 1\n输出：2\n提示：略\n示例 2：\n输入：a = 3\n输出：4",
        ] {
            assert_eq!(shown(text).as_deref(), Ok("1 > 2 3 > 4 "), "{text}");
        }
    }

    #[test]
    fn a_flattened_example_that_cannot_be_read_is_refused() {
        let text = "Input: a = 1 Output: 2 Explanation: So. Input: a = two Output: 4";
        assert!(shown(text).is_err_and(|cause| cause.contains("expected JSON")));
    }

    #[test]
    fn thousands_of_examples_are_all_read() {
        for separator in ["\n", " "] {
            let example = ["Input: a = 1", "Output: 2", "Explanation: So.", ""].join(separator);
            assert_eq!(read(&example.repeat(2000)).unwrap().examples.len(), 2000);
        }
    }

    #[test]
    fn the_description_and_the_arguments_names_are_kept() {
        for (text, description, names) in [
            (STATEMENT, "Add them.", &["a"][..]),
            (
                "# It's\n# a sum.\n# Input: a = 1, b_2 = 'x'\n# Output: 2",
                "It's\na sum.",
                &["a", "b_2"],
            ),
            ("Input: 1\nOutput: 2\nInput: n = 1\nOutput: 2", "", &["n"]),
            ("Input: a = 1, 2\nOutput: 2", "", &[]),
            ("a = 1\nb = 2", "", &["a", "b"]),
        ] {
            let statement = read(text).unwrap();
            assert_eq!(statement.description, description, "{text}");
            assert_eq!(statement.argument_names, names, "{text}");
        }
    }

    #[test]
    fn the_constraints_are_kept_as_written_and_nothing_after_them() {
        for ending in [
            "Constraints:\n\n0 < a\n\ntopics[i] is 'x'.\n \nFollow-up: Be quick.",
            "**Constraints:**\n- 0 < a\n* topics[i] is 'x'.\nNote: This question is the same as 7.",
            "Constraints: 0 < a\ntopics[i] is 'x'.\nAccepted\n1.2M",
            "Constraints:\n0 < a\nNote:\ntopics[i] is 'x'.\nTopics\nArray",
            "Note:\n0 < a\ntopics[i] is 'x'.\nclass Solution:",
            "提示：\n略\n提示：\n0 < a\ntopics[i] is 'x'.\n进阶：再快些。",
            "约束条件：\n0 < a\ntopics[i] is 'x'.\n注意：本题与 7 相同。",
            "提示:\n0 < a\ntopics[i] is 'x'.\n\n名词解释：\n略",
        ] {
            for example in ["Input: a = 1\nOutput: 2", "Input\n[\"A\"]\n[[]]\nOutput\n[null]"] {
                let statement = read(&format!("{example}\n{ending}")).unwrap();
                assert_eq!(statement.constraints, ["0 < a", "topics[i] is 'x'."], "{ending}");
            }
        }
    }
}
