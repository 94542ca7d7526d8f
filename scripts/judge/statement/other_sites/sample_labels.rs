//! Cuts a page at the labels that HDU, POJ, Luogu, Codeforces and AtCoder put on samples.

use super::answer_end::is_sentence;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SampleLabel {
    Input,
    Output,
    /// This is AtCoder's label of an answer. An explanation may follow it with no label of its own.
    OutputAndExplanation,
    /// Codeforces calls both a section of the prose and a sample's input just `Input`.
    BareInput,
    BareOutput,
    /// This heading stands above the samples, or above one of them.
    Heading,
    /// This starts the part of the page below the samples.
    End,
}

/// These are the labels as `key` writes them: `N` stands for a number, and `*` for anything.
const LABELS: [(SampleLabel, &[&str]); 7] = [
    (
        SampleLabel::Input,
        &[
            "sampleinput",
            "sampleinputN",
            "sampleinput#N",
            "input#N",
            "exampleinput",
            "exampleinputN",
            "inputcopy",
            "输入#N",
            "输入样例#N",
            "样例输入#N",
            "样例输入",
            "输入样例",
            "入力例N",
        ],
    ),
    (
        SampleLabel::Output,
        &[
            "sampleoutput",
            "sampleoutput#N",
            "output#N",
            "exampleoutput",
            "exampleoutputN",
            "outputcopy",
            "输出#N",
            "输出样例#N",
            "样例输出#N",
            "样例输出",
            "输出样例",
        ],
    ),
    (SampleLabel::OutputAndExplanation, &["sampleoutputN", "出力例N"]),
    (SampleLabel::BareInput, &["input", "输入"]),
    (SampleLabel::BareOutput, &["output", "输出"]),
    (
        SampleLabel::Heading,
        &[
            "example",
            "examples",
            "sampletest(s)",
            "sampletests",
            "输入输出样例",
            "输入输出样例#N",
            "样例#N",
        ],
    ),
    (
        SampleLabel::End,
        &[
            "author",
            "source",
            "hint*",
            "recommend",
            "note",
            "notes",
            "说明/提示",
            "说明",
            "提示",
            "来源",
            "language",
            "sourcecode",
            "statistic|*",
            "[submit]*",
            "codeforces(c)*",
        ],
    ),
];

/// A button with one of these captions may be copied along, at the end of a label or below it.
const COPY_BUTTONS: [&str; 3] = ["Copy", "复制", "复制运行"];
/// No longer line is a label, unless the label ends in `*`.
const MAX_LABEL_LENGTH: usize = 40;

/// A section holds a sample's input or answer, or something that ends one.
pub struct PageSection<'a> {
    /// This is never a bare label: those have been told from the prose's headings.
    pub label: SampleLabel,
    /// This is the number, from 1, of the label's line. The section's own lines follow it.
    pub line_number: usize,
    pub lines: Vec<&'a str>,
}

/// Returns the sections from the first sample on, with each input before its own answer. The list
/// is empty if the text has no sample.
pub fn sections<'a>(lines: &[&'a str]) -> Vec<PageSection<'a>> {
    let labelled = cut_at_labels(lines, false);
    if !labelled.is_empty() {
        return paired(labelled);
    }
    let bare = cut_at_labels(lines, true);
    let has_answer = bare.iter().any(|section| section.label == SampleLabel::Output);
    if has_answer { bare } else { Vec::new() }
}

/// Cuts at the labels that are surely a sample's. With `takes_bare`, so is any bare label above
/// something that can be one.
fn cut_at_labels<'a>(lines: &[&'a str], takes_bare: bool) -> Vec<PageSection<'a>> {
    let mut sections: Vec<PageSection> = Vec::new();
    let mut is_codeforces = false;
    let mut is_below_heading = false;

    for (index, &line) in lines.iter().enumerate() {
        let label = label_of(line);
        // Codeforces is known by its limits, or by an `Output` section above the samples.
        is_codeforces |= line.contains("limit per test");
        is_codeforces |= label == Some(SampleLabel::BareOutput) && !is_below_heading;
        is_below_heading |= label == Some(SampleLabel::Heading);

        let has_button = lines.get(index + 1).is_some_and(|next| is_copy_button(next));
        let bare_labels_count = has_button || (is_codeforces && is_below_heading);
        let is_in_answer = sections.last().is_some_and(|last| last.label != SampleLabel::Input);
        let label = match label {
            Some(SampleLabel::BareInput) if bare_labels_count => Some(SampleLabel::Input),
            Some(SampleLabel::BareOutput) if bare_labels_count => Some(SampleLabel::Output),
            Some(SampleLabel::BareInput) if takes_bare && heads_a_sample(lines, index) => {
                Some(SampleLabel::Input)
            }
            Some(SampleLabel::BareOutput) if takes_bare && !sections.is_empty() => {
                Some(SampleLabel::Output)
            }
            Some(SampleLabel::BareInput | SampleLabel::BareOutput) => None,
            // An input runs up to its answer's label, whatever words it holds.
            Some(SampleLabel::Heading | SampleLabel::End) if !is_in_answer => None,
            label => label,
        };

        if let Some(label) = label {
            sections.push(PageSection { label, line_number: index + 1, lines: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(line);
        }
    }
    sections
}

/// Tells whether a bare `Input` heads a sample. It may also head the prose on the format or
/// LeetCode's arguments, or be just a word in a program's input.
fn heads_a_sample(lines: &[&str], index: usize) -> bool {
    let mut below = lines[index + 1..].iter().map(|line| line.trim());
    let first = below.find(|line| !line.is_empty()).unwrap_or_default();
    if first.starts_with(['[', '"']) || first.contains(" =") {
        return false;
    }
    let top = lines.iter().find(|line| !line.trim().is_empty()).unwrap_or(&"");
    let is_prose = is_sentence(first) || first.contains(['，', '。']);
    label_of(top) == Some(SampleLabel::BareInput) || (!is_prose && !lines[index].starts_with('i'))
}

/// Puts each answer after its input. Some pages of POJ number several inputs under one label, and
/// then their answers under another.
fn paired(mut sections: Vec<PageSection>) -> Vec<PageSection> {
    let is_input = |section: &PageSection| section.label == SampleLabel::Input;
    let is_blank = |section: &PageSection| section.lines.iter().all(|line| line.trim().is_empty());
    let inputs = sections.iter().take_while(|section| is_input(section)).count();
    let has_outer_labels = inputs > 1
        && sections.len() >= 2 * inputs
        && is_blank(&sections[0])
        && is_blank(&sections[inputs]);
    if !has_outer_labels {
        return sections;
    }

    let rest = sections.split_off(2 * inputs);
    let answers = sections.split_off(inputs);
    let pairs = sections.into_iter().zip(answers).skip(1);
    pairs.flat_map(|(input, answer)| [input, answer]).chain(rest).collect()
}

pub fn label_of(line: &str) -> Option<SampleLabel> {
    let label = key(line);
    let without_button = COPY_BUTTONS.iter().find_map(|button| label.strip_suffix(&key(button)));
    find(&label).or_else(|| find(without_button?))
}

pub fn is_copy_button(line: &str) -> bool {
    COPY_BUTTONS.contains(&line.trim())
}

fn find(key: &str) -> Option<SampleLabel> {
    for (label, patterns) in LABELS {
        for pattern in patterns {
            if key == *pattern
                || pattern.strip_suffix('*').is_some_and(|start| key.starts_with(start))
            {
                return Some(label);
            }
        }
    }
    None
}

/// Writes the start of a line in lower case, without spaces, colons or Markdown's markup, and with
/// `N` for each number.
fn key(line: &str) -> String {
    let mut key = String::new();
    for character in line.trim_start_matches([' ', '\t', '#', '*']).chars().take(MAX_LABEL_LENGTH) {
        match character {
            ' ' | '\t' | ':' | '：' | '*' | '【' | '】' => {}
            '0'..='9' if key.ends_with('N') => {}
            '0'..='9' => key.push('N'),
            _ => key.push(character.to_ascii_lowercase()),
        }
    }
    key
}
