//! Cuts a page into sections, each of which is a label and the lines under it.

use super::sample_labels::{SampleLabel, is_copy_button, label_of};

/// A section holds a sample's input or answer, or something that ends one.
pub struct PageSection<'a> {
    /// This is never a bare label: those have been told from the prose's headings.
    pub label: SampleLabel,
    /// This is the number, from 1, of the label's line. The section's own lines follow it.
    pub line_number: usize,
    pub lines: Vec<&'a str>,
}

/// Returns the sections from the first sample on. The list is empty if the text has no sample.
pub fn sections<'a>(lines: &[&'a str]) -> Vec<PageSection<'a>> {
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
