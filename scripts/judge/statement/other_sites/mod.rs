//! Reads a problem's page as a browser copies it from HDU, POJ, Luogu, Codeforces or AtCoder.

mod answer_end;
mod limits;
mod sample_labels;
mod samples;

use super::comment::{self, LabelRole};
use super::{Example, Statement};
use super::{leetcode, leniency};
use crate::support::key_value::Setting;
use crate::support::prose::{says, sentences, words};
use sample_labels::{PageSection, SampleLabel, label_of, sections};

/// These formulas make a page's samples dialogues.
const INTERACTIVE: &str = "this is an interactive problem|this is an interactive task|\
    problem is interactive|task is interactive|这是一道交互题|这是交互题|这是一个交互题|\
    题是交互题|题为交互题|题是一道交互题";
const SPECIAL_JUDGE: &str = "Special Judge";

/// Reads a page whose line ends and spaces have been tidied. Returns `None` if the text is no page.
pub fn read(text: &str) -> Result<Option<Statement>, String> {
    let text = comment::extract(text, role_of);
    let lines: Vec<&str> = text.lines().collect();
    let sections = sections(&lines);
    let description_length = sections.first().map_or(lines.len(), |first| first.line_number - 1);
    let description = lines[..description_length].join("\n");
    if !is_page(&description, &sections) {
        return Ok(None);
    }
    ensure_one_problem(&sections)?;

    let mut statement = samples::read_samples(&sections, &description)?;
    if statement.examples.is_empty() {
        let advice = "it needs the lines `Sample Input` and `Sample Output`, or its site's own";
        let cause = statement.notes.first().map_or(advice, String::as_str);
        return Err(format!("this page has no sample to read: {cause}"));
    }

    statement.settings = settings(&text, &description, &statement.examples);
    statement.page = text.to_string();
    statement.is_interactive =
        sentences(&text).into_iter().any(|sentence| says(&words(sentence), INTERACTIVE));
    statement.description = description.trim().to_string();
    Ok(Some(statement))
}

fn role_of(line: &str) -> Option<LabelRole> {
    match label_of(line)? {
        SampleLabel::Input | SampleLabel::BareInput => Some(LabelRole::Input),
        SampleLabel::Output | SampleLabel::OutputAndExplanation | SampleLabel::BareOutput => {
            Some(LabelRole::Output)
        }
        SampleLabel::Heading | SampleLabel::End => None,
    }
}

/// Returns whether the text has both labels of a sample, both limits, or the headings of both
/// formats. A LeetCode statement is no page, whatever the comments below it hold.
fn is_page(description: &str, sections: &[PageSection]) -> bool {
    let has_input = sections.iter().any(|section| section.label == SampleLabel::Input);
    let has_output = sections.iter().any(|section| {
        matches!(section.label, SampleLabel::Output | SampleLabel::OutputAndExplanation)
    });
    let has_limits =
        limits::time_seconds(description).is_some() && limits::memory_mib(description).is_some();
    let has_sample = has_input && has_output;
    let has_formats = description.contains("输入格式") && description.contains("输出格式");
    if !has_sample && !has_limits && !has_formats {
        return false;
    }
    !leetcode::has_answered_example(description)
}

/// Refuses a paste in which a second problem's time limit stands above further samples.
fn ensure_one_problem(sections: &[PageSection]) -> Result<(), String> {
    for pair in sections.windows(2) {
        if pair[1].label != SampleLabel::End
            && limits::time_seconds(&pair[0].lines.join("\n")).is_some()
        {
            let line = pair[1].line_number;
            return Err(format!(
                "line {line}: this belongs to a second problem: paste one at a time"
            ));
        }
    }
    Ok(())
}

fn settings(text: &str, description: &str, examples: &[Example]) -> Vec<Setting> {
    let mut settings = Vec::new();
    if let Some(seconds) = limits::time_seconds(text) {
        settings.push(Setting::new("time_seconds", seconds));
    }
    if let Some(mib) = limits::memory_mib(text) {
        settings.push(Setting::new("memory_mib", mib));
    }
    for side in ["input", "output"] {
        let name = limits::named_file(description, side);
        settings.extend(name.map(|name| Setting::new(&format!("{side}_file"), name)));
    }
    let tolerance = limits::tolerance(description);
    if let Some(tolerance) = tolerance {
        settings.push(Setting::new("tolerance", format!("{tolerance:e}")));
    }
    settings.extend(leniency::of_program(description, text, examples));

    // HDU and POJ mark each problem that has a checker, even one that only allows for rounding.
    let has_checker = description.contains(SPECIAL_JUDGE) && tolerance.is_none();
    if has_checker && settings.iter().all(|setting| setting.key != "several_answers") {
        let doubt = Some(SPECIAL_JUDGE.into());
        settings.push(Setting { doubt, ..Setting::new("several_answers", true) });
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str) -> Statement {
        read(text).unwrap().expect("the text is a page")
    }

    /// Shows each sample as `INPUT>ANSWER;`, with `/` for a line break.
    fn shown(statement: &Statement) -> String {
        let mut shown = String::new();
        for example in &statement.examples {
            shown += &format!("{}>{};", example.input, example.answer.as_ref().unwrap());
        }
        shown.replace('\n', "/")
    }

    #[test]
    fn each_sites_samples_are_read() {
        for (text, expected) in [
            (
                "Input\nA row.\n \nSample Input\n1\n\n2\n \n\nSample Output\n3\n\n 4\n \nAuthor\nMe",
                "1//2/>3// 4/;",
            ),
            (
                "Sample Input\n\nSource\n\nSample Output\n\nIt is far.\n\nIt is near.\nHintBe quick.",
                "Source/>It is far.//It is near./;",
            ),
            (
                "Sample Input\n\nsample input #1\n1\n\nsample input #2\n2\nSample Output\n\n\
                 sample output #1\n3\n\nsample output #2\n4\nSource\nUs",
                "1/>3/;2/>4/;",
            ),
            ("input\nto be or not\noutput\n4", "to be or not/>4/;"),
            ("Add.\nInput:\n1 2\nOutput:\n3\nInput:\n4\nOutput:\n5", "1 2/>3/;4/>5/;"),
            ("Add.\nInput\nThe numbers.\nOutput\nTheir sum.\nInput\n1 2\nOutput\n3", "1 2/>3/;"),
            ("Add.\nExample Input\n1 2\nExample Output\n3", "1 2/>3/;"),
            ("Sample Input\nSample Output\nhello\nSource\nUs", ">hello/;"),
            (
                "输入输出样例\n输入 #1复制\n\n1\n输出 #1复制\n\n2\n输入 #2\n复制\n3\n输出 #2\n4\n说明/提示\n无",
                "1/>2/;3/>4/;",
            ),
            ("输入 #1复制运行\n1\n输出 #1\n复制运行\n2\n说明/提示", "1/>2/;"),
            ("time limit per test1 second\nSample test(s)\ninput\n1\noutput\n2", "1/>2/;"),
            ("Input\nn\nOutput\nm\nExamples\ninput\n1\noutput\n2", "1/>2/;"),
            ("### 样例输入 #1\n\n```\n#.\n```\n\n### 样例输出 #1\n\n```\n2\n```\n完", "#./>2/;"),
            (
                "Input\nn\nOutput\nm\nExamples\nInputCopy\n1\nOutputCopy\n2\nInput\nCopy\n3\nOutput\nCopy\n4\nNote\nSo.",
                "1/>2/;3/>4/;",
            ),
            (
                "time limit per test1 second\nInput\nn\nOutput\nm\nExample\ninput\n1\noutput\n2",
                "1/>2/;",
            ),
            (
                "Sample Input 1Copy\nCopy\n1\nSample Output 1Copy\nCopy\nYes\n#.\n\n2 3",
                "1/>Yes/#.//2 3/;",
            ),
            (
                "Else print No way to go.\nSample Input 1\n1\nSample Output 1\nNo way to go",
                "1/>No way to go/;",
            ),
            ("/*\n * Sample Input\n * 1\n * Sample Output\n * **\n */\nint main() {}", "1/>**/;"),
        ] {
            let statement = page(text);
            assert_eq!(shown(&statement), expected, "{text}");
            assert!(statement.notes.is_empty(), "{text}: {:?}", statement.notes);
        }
    }

    #[test]
    fn prose_after_an_answer_is_left_out_with_a_note() {
        for (answer, note) in [
            (
                "Sample Output 1\n2\nHalf of four.\n\nSo.",
                "lines 5 to 7: left out of the answer: \"Half of four.\"",
            ),
            ("Sample Output 1\n2\nFor \nN=1", "lines 5 to 6: left out of the answer: \"For\""),
            ("Sample Output 1\n2\nStones \n1\n and", "lines 5 to 7: left out"),
            ("Sample Output 1\n2\n1+1=2", "line 5: left out of the answer: \"1+1=2\""),
            ("Sample Output\n2\n\nMy idea is to halve.", "line 6: left out"),
            ("Sample Output 1\n2\n\n==Code==", "line 6: left out"),
            ("Sample Output\n2\n思路：减半", "line 5: left out"),
            ("Sample Output\n2\n#include <stdio.h>", "line 5: left out"),
            (
                "Sample Output\n2\nHint\nSample Input\n5\nSample Output\n6",
                "line 6: left out a sample",
            ),
            (
                "Sample Output 1\n2\nSample Input 2\n5\nSample Output 2\n6\nA\n1\n is odd.",
                "line 8: left out a sample whose answer runs into prose",
            ),
        ] {
            let statement = page(&format!("Sample Input\n1\n{answer}"));
            assert_eq!(shown(&statement), "1/>2/;", "{answer}");
            assert!(statement.notes[0].starts_with(note), "{answer}: {:?}", statement.notes);
        }
    }

    #[test]
    fn an_answer_that_no_label_closes_gets_a_note() {
        let statement = page("Sample Input\n1\nSample Output\n2\n3");
        assert_eq!(shown(&statement), "1/>2/3/;");
        assert_eq!(statement.notes, ["line 5: check that the last answer ends with \"3\""]);
    }

    #[test]
    fn the_prose_gives_the_settings() {
        for (prose, expected) in [
            (
                "Time Limit: 2000/1000 MS Memory Limit: 65536/32768 K",
                "time_seconds=1 memory_mib=32",
            ),
            ("Special Judge\nAn absolute error of 10^{-4} is fine.", "tolerance=1e-4"),
            ("You may print each letter in any case.", "ignore_case=true"),
            ("If there are several routes, print any.", "several_answers=true"),
            ("Special Judge\nIf there are several routes, print any.", "several_answers=true"),
        ] {
            let statement = page(&format!("{prose}\nSample Input\n1\nSample Output\n2"));
            let settings: Vec<String> = statement
                .settings
                .iter()
                .map(|setting| format!("{}={}", setting.key, setting.value))
                .collect();
            assert_eq!(settings.join(" "), expected, "{prose}");
        }
    }

    #[test]
    fn plain_input_and_leetcode_are_no_page() {
        for text in [
            "",
            "2\n1 2\n3 4",
            "3\ninput\noutput\nSample Input",
            "3\ninput\nword\noutput\nword",
            "Input\nnums =\n5\nOutput\n7\nExpected\n8",
            "Example\nInput\n[\"A\"]\n[[]]\nOutput\n[null]",
            "示例 1：\n输入：a = 1\n输出：2\n提示：\n0 < a",
            "Input: a = 1\nOutput: 2\nComments\nSample Input\n1\nSample Output\n2",
        ] {
            assert!(read(text).unwrap().is_none(), "{text}");
        }
    }

    #[test]
    fn a_broken_page_is_refused() {
        for (text, cause) in [
            ("Time Limit: 1 sec / Memory Limit: 64 MB\nAdd.", "this page has no sample"),
            ("输入格式\n略\n输出格式\n略\n例一\n1\n答案\n2", "this page has no sample"),
            ("InputCopy\n1\nOutputCopy\n2\nInputCopy\n3", "line 5: this sample has no output"),
            ("InputCopy\n1\nOutputCopy\n2\nOutputCopy\n3", "line 5: this sample has no input"),
            ("InputCopy\n1\n<p>\n2\nOutputCopy\n2", "line 3: this sample has markup"),
            (
                "Sample Input\n1\nSample Output\nIt is 1\nIt is 2\nIt is 3\n3 May",
                "line 7: the last answer may end",
            ),
            ("InputCopy\n> 1\nOutputCopy\n> 2", "line 2: this sample has markup"),
            ("text = `\nInputCopy\n1\nOutputCopy\n2`", "line 5: this sample has markup"),
            (
                "InputCopy\n1\nOutputCopy\n2\nTime Limit: 1 sec\nInputCopy\n1\nOutputCopy\n2",
                "line 6: this belongs to a second problem",
            ),
        ] {
            assert!(read(text).is_err_and(|found| found.starts_with(cause)), "{text}");
        }
    }

    #[test]
    fn a_page_may_say_that_its_problem_is_interactive() {
        let sample = "Sample Input\n1\nSample Output\n2\n";
        for near_miss in ["Sokoban is an interactive game.", "本题不是交互题。"] {
            assert!(!page(&format!("{near_miss}\n{sample}")).is_interactive, "{near_miss}");
        }
        assert!(page(&format!("这是一道交互题。\n{sample}")).is_interactive);
        assert!(page(&format!("{sample}Note\nThis is an interactive problem.")).is_interactive);
    }
}
