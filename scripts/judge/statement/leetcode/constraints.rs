//! Reads the list of constraints, with which a LeetCode statement ends.

use super::end_of_statement::ends_constraints;
use super::example_values::Cursor;
use super::labels::Label;
use std::ops::Range;

/// Reads the lines under a heading that the cursor has just passed, and returns where each stands.
/// The cursor stops before the first line that is not one of them.
///
/// A line in doubt is kept, since a constraint that went missing would let invalid inputs through.
pub fn read_constraints(cursor: &mut Cursor) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut is_after_gap = false;
    while !cursor.is_at_end() {
        let mut ahead = cursor.clone();
        match ahead.read_label() {
            None | Some(Label::Note) => {}
            Some(_) => break,
        }
        let start = ahead.offset();
        let line = ahead.read_line();
        let is_new_heading = is_after_gap && line.trim_end().ends_with([':', '：']);
        if is_new_heading || ends_constraints(line) {
            break;
        }

        let is_blank = line.trim_matches([' ', '\t', '\n', '*']).is_empty();
        if !is_blank {
            lines.push(start..ahead.offset());
        }
        is_after_gap = is_blank && !lines.is_empty();
        *cursor = ahead;
    }
    lines
}
