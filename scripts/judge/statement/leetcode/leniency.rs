//! Decides how strictly LeetCode compares answers, from a statement's prose and its examples.

use crate::statement::Example;
use crate::statement::order::{self, Freedom};
use crate::statement::several;
use crate::support::json::{self, Value};
use crate::support::key_value::Setting;
use crate::support::prose::{sentences, words};
use std::collections::HashSet;

/// Returns the `any_order` and `several_answers` settings that the prose asks for.
pub fn settings(prose: &str, examples: &[Example]) -> Vec<Setting> {
    let sentences = sentences(prose);
    let answers: Vec<Value> = examples.iter().flat_map(returned_values).collect();
    let is_yes_or_no = |answer: &Value| matches!(answer, Value::Atom("true" | "false"));
    if !answers.is_empty() && answers.iter().all(is_yes_or_no) {
        return Vec::new();
    }

    let shape = AnswerShape::of(&answers);
    let mut leniency = Leniency::default();
    for freedom in sentences.iter().filter_map(|sentence| order::freedom(&words(sentence))) {
        leniency.allow(freedom, shape);
    }

    // "[2,1] is also accepted" adds nothing where `any_order` accepts it already.
    let accepted: HashSet<String> = answers.iter().map(|answer| leniency.sorted(answer)).collect();
    for sentence in sentences {
        let words = words(sentence);
        if several::offers_a_free_choice(&words)
            || (several::shows_a_second_answer(&words) && !leniency.covers(sentence, &accepted))
        {
            leniency.has_several_answers = true;
        }
    }
    leniency.settings()
}

/// Returns the example's answer. For a design problem, returns the result of each call.
fn returned_values(example: &Example) -> Vec<Value<'_>> {
    let Some(Ok(values)) = example.answer.as_deref().map(json::values) else {
        return Vec::new();
    };
    // The first call of a design problem makes the object, and returns nothing.
    if let [Value::List(results)] = &values[..]
        && results.first() == Some(&Value::Atom("null"))
        && example.input.starts_with("[\"")
    {
        return results.clone();
    }
    values
}

/// What the examples show of the answer's type.
#[derive(Clone, Copy, PartialEq)]
enum AnswerShape {
    /// The answer is a number, or the examples give none.
    Other,
    Text,
    FlatList,
    /// The inner lists all have one length, so a place in them may have a meaning, as in `[x, y]`.
    ListOfTuples,
    ListOfLists,
}

impl AnswerShape {
    fn of(answers: &[Value]) -> Self {
        let lists: Vec<&[Value]> = answers.iter().filter_map(Value::items).collect();
        if lists.is_empty() {
            let has_text = answers.iter().any(|answer| answer.text().is_some());
            return if has_text { Self::Text } else { Self::Other };
        }

        let inner_lists = lists.iter().copied().flatten().filter_map(Value::items);
        let inner_lengths: HashSet<usize> = inner_lists.map(<[Value]>::len).collect();
        match inner_lengths.len() {
            0 => Self::FlatList,
            1 => Self::ListOfTuples,
            _ => Self::ListOfLists,
        }
    }
}

/// All that the statement forgives in an answer.
#[derive(Default)]
struct Leniency {
    frees_outer_order: bool,
    frees_inner_order: bool,
    has_several_answers: bool,
}

impl Leniency {
    /// Frees the order that a sentence means. Where that is in doubt, no order is freed, and the
    /// problem counts as having several answers.
    fn allow(&mut self, freedom: Freedom, shape: AnswerShape) {
        match (freedom, shape) {
            (_, AnswerShape::Other) => {}
            (Freedom::Conditional, _)
            | (_, AnswerShape::Text)
            | (Freedom::WithinEach, AnswerShape::FlatList)
            | (Freedom::Numbers, AnswerShape::ListOfTuples) => self.has_several_answers = true,
            (Freedom::Answer, _) | (_, AnswerShape::FlatList) => self.frees_outer_order = true,
            (Freedom::Numbers | Freedom::WithinEach, _) => self.frees_inner_order = true,
            (Freedom::Both, _) => {
                self.frees_outer_order = true;
                self.frees_inner_order = true;
            }
        }
    }

    /// Returns whether the sentence quotes lists, and the freed orders make each an accepted one.
    fn covers(&self, sentence: &str, accepted: &HashSet<String>) -> bool {
        let mut rest = sentence;
        while let Some(mut offset) = rest.find('[') {
            match json::next_value(rest, &mut offset) {
                Ok(list) if accepted.contains(&self.sorted(&list)) => rest = &rest[offset..],
                _ => return false,
            }
        }
        sentence.contains('[')
    }

    /// Writes an answer as JSON, with the items sorted wherever their order is free.
    fn sorted(&self, answer: &Value) -> String {
        let mut answer = answer.clone();
        if let Value::List(items) = &mut answer {
            for item in items.iter_mut() {
                if let Value::List(inner_items) = item
                    && self.frees_inner_order
                {
                    inner_items.sort_by_cached_key(Value::to_string);
                }
            }
            if self.frees_outer_order {
                items.sort_by_cached_key(Value::to_string);
            }
        }
        answer.to_string()
    }

    fn settings(&self) -> Vec<Setting> {
        let mut settings = Vec::new();
        match (self.frees_outer_order, self.frees_inner_order) {
            (true, true) => settings.push(Setting::new("any_order", 2)),
            (true, false) => settings.push(Setting::new("any_order", 1)),
            (false, true) => settings.push(Setting::new("any_order", "inner")),
            (false, false) => {}
        }
        if self.has_several_answers {
            settings.push(Setting::new("several_answers", true));
        }
        settings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prose_and_the_answers_shape_decide_the_settings() {
        const SEVERAL: &str = "several_answers=true";
        for (prose, answer, expected) in [
            ("Return them in any order.", "[1,2]", "any_order=1"),
            ("Return them in any order.", "[[1,2],[3]]", "any_order=1"),
            ("Return the cost of them in any order.", "3", ""),
            ("Return the letters in any order.", "\"ab\"", SEVERAL),
            ("Return them in any order.", "[null,3]", ""),
            ("Return them in any order.", "[null,[3,4]]", "any_order=1"),
            ("Return the indices in any order.", "[1,2]", "any_order=1"),
            ("Return the indices in any order.", "[[1,2],[3]]", "any_order=inner"),
            ("Return the indices in any order.", "[[1,2],[3,4]]", SEVERAL),
            ("Return the ages in each team in any order.", "[[1,2],[3,4]]", "any_order=inner"),
            ("Return the ages in each team in any order.", "[1,2]", SEVERAL),
            (
                "Return the teams in any order. Return the ages in each in any order.",
                "[[1,2]]",
                "any_order=2",
            ),
            ("Return them in any order that rises.", "[1,2]", SEVERAL),
            ("Return them in any order. [2,1] is also accepted.", "[1,2]", "any_order=1"),
            (
                "Return them in any order. [[2,1]] is also accepted.",
                "[[1,2]]",
                "any_order=1 several_answers=true",
            ),
            ("[2,1] is also accepted.", "[1,2]", SEVERAL),
            ("Return any peak.", "1", SEVERAL),
            ("Of many rows, return whether any is full.", "true", ""),
        ] {
            let example = Example { input: "[\"A\",\"f\"]\n".into(), answer: Some(answer.into()) };
            let found: Vec<String> = settings(prose, &[example])
                .iter()
                .map(|setting| format!("{}={}", setting.key, setting.value))
                .collect();
            assert_eq!(found.join(" "), expected, "{prose} {answer}");
        }
    }
}
