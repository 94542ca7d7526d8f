//! Reads LeetCode's examples as people paste them: from the English or the Chinese page, from the
//! result panel, or as bare `name = value` lines.

use super::{limits::Rules, subject::Task};
use crate::languages::{entry::NOT_COVERED, scan::is_word_character};
use crate::support::escape::cut;
use crate::support::json::{self, Value};
use crate::support::text::{decode, line_number, tidy};

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Heading,
    Input,
    Output,
    Expected,
    Explanation,
    Other,
}

/// The longer of two that start alike comes first.
const LABELS: [(Label, &[&str]); 6] = [
    (Label::Heading, &["example", "示例"]),
    (Label::Input, &["input", "last executed input", "your input", "输入", "最后执行的输入"]),
    (Label::Output, &["output", "输出"]),
    (Label::Expected, &["expected output", "expected", "预期结果", "预期输出"]),
    (Label::Explanation, &["explanation", "解释"]),
    (Label::Other, &["stdout", "constraints", "标准输出"]),
];
/// What Markdown puts round a label or a value.
const MARKUP: [char; 5] = [' ', '*', '`', '>', '#'];

#[derive(Clone, Default)]
pub struct Example {
    /// A line of JSON for each argument.
    pub input: String,
    pub answer: Option<String>,
    /// False for plain JSON, which is one example as it stands.
    pub is_pasted: bool,
    /// The statement says so of its answer.
    is_in_any_order: bool,
}

impl Example {
    pub fn into_task(self, mut rules: Rules) -> Task {
        rules.matching.any_order = rules.matching.any_order.or(self.is_in_any_order.then_some(1));
        Task {
            input: self.input.into(),
            expected: self.answer.map(Into::into),
            rules,
            ..Task::default()
        }
    }
}

/// Never none.
pub fn examples(bytes: &[u8]) -> Result<Vec<Example>, String> {
    let text = decode(bytes);
    if json::values(&text).is_ok_and(|values| !values.is_empty()) {
        return Ok(vec![Example { input: text, ..Example::default() }]);
    }
    let text: String = tidy(text).split_inclusive('\n').map(requoted).collect();
    let mut found = Reader { text: &text, at: 0 }.labelled_examples()?;
    if found.is_empty() {
        let input = Reader { text: &text, at: 0 }.arguments();
        found.push((
            input.map_err(|cause| format!("{cause}, and no line starts with `Input:`"))?,
            None,
        ));
    }
    let has_lists =
        found.iter().flat_map(|(_, answer)| answer).flatten().any(|answer| answer.starts_with('['));
    let is_in_any_order = has_lists && frees_the_answers_order(&text);
    let example = |(input, answer): Found| {
        let answer = answer.transpose().map_err(|cause| format!("{cause}\nnote: {NOT_COVERED}"))?;
        Ok(Example { input, answer, is_pasted: true, is_in_any_order })
    };
    found.into_iter().map(example).collect()
}

/// The Chinese page has characters in single quotes. An apostrophe inside a string stays.
fn requoted(line: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let requote = |character| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        if character == '\'' && !is_in_string { '"' } else { character }
    };
    line.chars().map(requote).collect()
}

/// An answer as a statement gives it, as a line of JSON.
pub fn answer(text: &str) -> Result<String, String> {
    Reader { text, at: 0 }.answer()
}

/// An input, and the answer under its latest label. The panel's `Output` may be anything.
type Found = (String, Option<Result<String, String>>);

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn labelled_examples(&mut self) -> Result<Vec<Found>, String> {
        let mut found: Vec<Found> = Vec::new();
        let (mut open_heading, mut is_panel, mut is_explained) = (None, false, false);
        while self.at < self.text.len() {
            let start = self.at;
            match (self.label(), found.last_mut()) {
                (Some(Label::Heading), _) if open_heading.is_some() => break,
                (Some(Label::Heading), _) => open_heading = Some(start),
                (Some(Label::Input), _) => {
                    let has_colon = self.text[start..self.at].contains([':', '：']);
                    found.push((self.arguments()?, None));
                    is_panel = !has_colon && self.text[start..self.at].contains("=\n");
                    (open_heading, is_explained) = (None, false);
                }
                (Some(Label::Explanation), _) => is_explained = true,
                // A panel has no explanation, so this is prose.
                (Some(Label::Expected), Some((_, Some(_)))) if is_explained => {}
                (Some(Label::Output), Some(_)) if is_panel => {} // That is the user's own.
                (Some(Label::Output), Some((_, answer @ None)))
                | (Some(Label::Expected), Some((_, answer))) => *answer = Some(self.answer()),
                (Some(Label::Output | Label::Expected), _) => {
                    return Err(self.fault(start, "this answer has no `Input:` before it"));
                }
                _ => self.at += self.rest().split_inclusive('\n').next().map_or(0, str::len),
            }
        }
        open_heading.map_or(Ok(found), |at| Err(self.fault(at, "this example has no `Input:`")))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, is_filler: impl Fn(char) -> bool) {
        self.at = self.text.len()
            - self.rest().trim_start_matches(|c| MARKUP.contains(&c) || is_filler(c)).len();
    }

    fn fault(&self, at: usize, cause: &str) -> String {
        format!("line {}: {cause}", line_number(self.text, at.min(self.text.trim_end().len())))
    }

    /// Passes over a label, if one stands here. In prose the same word has no colon after it.
    fn label(&mut self) -> Option<Label> {
        let rest = self.rest().trim_start_matches(MARKUP);
        let starts = |word: &&&str| {
            rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let (label, word) =
            LABELS.iter().find_map(|(label, words)| Some((*label, words.iter().find(starts)?)))?;
        let mut after = rest[word.len()..].trim_start_matches(MARKUP);
        if label == Label::Heading {
            after = after
                .strip_prefix(char::is_numeric)?
                .trim_start_matches(char::is_numeric)
                .trim_start_matches(MARKUP);
        }
        let is_bare = after.is_empty() || after.starts_with(['\n', '[']);
        after = after.strip_prefix([':', '：']).or(is_bare.then_some(after))?;
        self.at = self.text.len() - after.len();
        Some(label)
    }

    fn is_at_label(&self) -> bool {
        Reader { ..*self }.label().is_some()
    }

    /// Passes over `name =`, if that stands here.
    fn name(&mut self) -> bool {
        let after = self.rest().trim_start_matches(is_word_character).trim_start_matches(MARKUP);
        after.strip_prefix('=').map(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn value(&mut self) -> Result<Value<'a>, String> {
        self.skip(char::is_whitespace);
        let start = self.at;
        match json::next_value(self.text, &mut self.at)? {
            Value::Atom(number) if matches!(number.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                Err(self.fault(
                    start,
                    &format!("{} starts with 0: write it in decimal", cut(number, 24)),
                ))
            }
            value => Ok(value),
        }
    }

    /// Values, with or without their names, up to the next label.
    fn arguments(&mut self) -> Result<String, String> {
        let mut values = Vec::new();
        loop {
            self.skip(|c| c.is_whitespace() || ",，;".contains(c));
            self.at += self
                .rest()
                .strip_prefix("Use Testcase")
                .map_or(0, |after| self.rest().len() - after.trim_start().len());
            if self.rest().is_empty() || self.is_at_label() {
                return if values.is_empty() {
                    Err(self.fault(self.at, "the input is empty"))
                } else {
                    Ok(json::lines(&values))
                };
            }
            self.name();
            values.push(self.value()?);
        }
    }

    /// One value, with nothing after it on its line. `2, nums = [1,2,_]` stands for `[1,2]`.
    fn answer(&mut self) -> Result<String, String> {
        let mut value = self.value()?;
        self.skip(|c| ",，".contains(c));
        if let Value::Atom(count) = value
            && let Ok(count) = count.parse::<usize>()
            && self.name()
        {
            let item = |_| {
                self.skip(|c| "[,".contains(c));
                self.value()
            };
            value = Value::List((0..count).map(item).collect::<Result<_, _>>()?);
            self.skip(|c| "[,_]".contains(c));
        }
        self.skip(|c| ".。".contains(c));
        match self.rest().lines().next() {
            Some(more) if !more.is_empty() && !self.is_at_label() => Err(self.fault(
                self.at,
                &format!("expected one value as the answer, found also {:?}", cut(more, 24)),
            )),
            _ => Ok(format!("{value}\n")),
        }
    }
}

/// Whether the text says "in any order" of its answer, and not of steps on the way to it.
fn frees_the_answers_order(text: &str) -> bool {
    const OF_THE_ANSWER: &str = "return returned answer answers output result";
    const OF_STEPS: &str =
        "if after when by you we operation operations steps moves performed applied done taken";
    let text = text.to_lowercase().replace(['*', '`', '_'], "");
    let words: Vec<_> = text.split_whitespace().collect();
    let is_among =
        |word: &str, list: &str| list.split(' ').any(|listed| listed == word.trim_matches(','));
    let mut english = (0..words.len().saturating_sub(1))
        .filter(|&at| words[at] == "any" && words[at + 1].starts_with("order"));
    let is_about_the_answer = |at: usize| {
        let mut sentence = words[..at].iter().rev().take_while(|word| !word.ends_with('.'));
        sentence
            .find(|word| is_among(word, OF_THE_ANSWER) || is_among(word, OF_STEPS))
            .is_some_and(|word| is_among(word, OF_THE_ANSWER))
    };
    let holds = |clause: &str, words: &[&str]| words.iter().any(|word| clause.contains(word));
    let frees_it_in_chinese = |clause: &str| {
        holds(clause, &["任意顺序", "任何顺序"])
            && holds(clause, &["返回", "答案", "输出", "结果"])
            && !holds(clause, &["操作", "执行"])
    };
    english.any(is_about_the_answer)
        || text.replace(' ', "").split(['。', '，', '\n']).any(frees_it_in_chinese)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each example as `INPUT > ANSWER`, on one line.
    fn read(text: &str) -> Result<String, String> {
        let show = |example: &Example| {
            format!("{}> {}", example.input, example.answer.as_deref().unwrap_or("? "))
        };
        Ok(examples(text.as_bytes())?.iter().map(show).collect::<String>().replace('\n', " "))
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
            assert_eq!(read(text).as_deref(), Ok(examples));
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
                read(text).is_err_and(|found| found.contains(cause)),
                "{text}: {:?}",
                read(text)
            );
        }
    }

    #[test]
    fn only_the_answers_order_is_freed() {
        for (text, is_free) in [
            ("You can return the answer in **any order**.", true),
            ("The five elements can be returned in any\norder.", true),
            ("你可以按 任意顺序 返回答案。", true),
            ("Return the array. You may visit the cells in any order.", false),
            ("Return the array after applying the swaps in any order.", false),
            ("你可以按任意顺序执行操作，返回最终的数组。", false),
        ] {
            assert_eq!(frees_the_answers_order(text), is_free, "{text}");
        }
    }
}
