//! Keeps users' text as text in a terminal, JSON and Markdown.

/// Returns `text` as one line, with escapes in place of the characters that would steer a terminal
/// or be invisible in it.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '\t' {
            line.push_str("    ");
        } else if c.is_control() || is_invisible(c) {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// Drops the codes that set a terminal's colours, such as `ESC[31m`.
pub fn without_colours(text: &str) -> String {
    const START: &str = "\x1b[";

    let mut pieces = text.split(START);
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain += rest,
            None => plain.extend([START, piece]),
        }
    }
    plain
}

/// Tells whether `c` has no width, parts lines, or changes the direction of the text.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
    )
}

/// Returns the first `max_chars` characters of `text`, with an ellipsis if there were more.
pub fn cut(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}

/// Makes a program's output fit to print. Of a long output it keeps the start and the end, since a
/// compiler or a sanitizer gives the cause first, and a panic comes last.
pub fn excerpt(text: &str) -> String {
    const FIRST_LINES: usize = 6;
    const LAST_LINES: usize = 14;
    const MAX_LINE_CHARS: usize = 160;

    let mut lines = text.trim_matches(['\n', '\r']).lines();
    let mut kept: Vec<&str> = lines.by_ref().take(FIRST_LINES).collect();
    let last_in_reverse: Vec<&str> = lines.by_ref().rev().take(LAST_LINES).collect();
    if lines.next().is_some() {
        kept.push("… (cut)");
    }
    kept.extend(last_in_reverse.iter().rev());

    kept.iter().map(|line| printable(&both_ends(line, MAX_LINE_CHARS)) + "\n").collect()
}

/// Shortens `text` to `max_chars` characters and an ellipsis, which stands for the middle.
pub fn both_ends(text: &str, max_chars: usize) -> String {
    let mut offsets = text.char_indices().map(|(offset, _)| offset);
    let head_end = offsets.nth(max_chars / 2);
    let tail_start = offsets.nth_back(max_chars / 2 - 1);
    match (head_end, tail_start) {
        (Some(head_end), Some(tail_start)) => {
            format!("{}…{}", &text[..head_end], &text[tail_start..])
        }
        _ => text.to_string(),
    }
}

/// Returns `text` as a JSON string, with its quotes.
pub fn json(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if c.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => quoted.push(c),
        }
    }
    quoted.push('"');
    quoted
}

/// Builds a JSON object from fields whose values are JSON already.
pub fn json_object(fields: &[(&str, String)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

/// Builds a JSON array, with an item a line, from items that are JSON already.
pub fn json_array(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}\n]", items.collect::<Vec<_>>().join(",\n"))
}

/// Returns `value` as text, or JSON's `null` if there is none.
pub fn or_null(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => "null".to_string(),
    }
}

/// Escapes `text` for a cell of a Markdown table.
pub fn markdown(text: &str) -> String {
    let line: Vec<char> = printable(text).chars().collect();
    let mut cell = String::new();
    for (index, &c) in line.iter().enumerate() {
        // An underscore inside a word, as in `hdu_1254`, starts no emphasis.
        let is_inside_word = index > 0
            && line[index - 1].is_alphanumeric()
            && line.get(index + 1).is_some_and(|next| next.is_alphanumeric());
        if "\\`*[]<>|&~$#".contains(c) || (c == '_' && !is_inside_word) {
            cell.push('\\');
        }
        cell.push(c);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_excerpt_keeps_its_first_and_last_lines_in_order() {
        let text: String = (1..=21).map(|number| format!("{number}\n")).collect();
        let expected = "1 2 3 4 5 6 … (cut) 8 9 10 11 12 13 14 15 16 17 18 19 20 21 ";
        assert_eq!(excerpt(&text).replace('\n', " "), expected);
        assert!(!excerpt(&text[2..]).contains("cut"));
    }

    #[test]
    fn markdown_escapes_an_underscore_only_at_the_edge_of_a_word() {
        assert_eq!(markdown("_a_b_ |\x1b"), r"\_a_b\_ \|\\u{1b}");
    }
}
