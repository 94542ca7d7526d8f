//! Keeps users' text as text in a terminal, JSON and Markdown.

/// One line, with the characters that would steer a terminal or hide in it spelled out.
pub fn printable(text: &str) -> String {
    let hides = |c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let spell = |c: char| match c {
        '\t' => "    ".to_string(),
        _ if c.is_control() || hides(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(spell).collect()
}

/// The first `most` characters, with a mark if there were more.
pub fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}

/// A program's output, fit to print. Of a long one, the start and the end: a compiler or a
/// sanitizer gives the cause first, and a panic comes last.
pub fn excerpt(text: &str) -> String {
    const FIRST_LINES: usize = 6;
    const LAST_LINES: usize = 14;
    let mut lines = text.trim_matches(['\n', '\r']).lines();
    let show = |line: &str| printable(&both_ends(line, 160)) + "\n";
    let first: String = lines.by_ref().take(FIRST_LINES).map(show).collect();
    let mut last: Vec<_> = lines.by_ref().rev().take(LAST_LINES).map(show).collect();
    last.extend(lines.next().map(|_| "… (cut)\n".to_string()));
    last.reverse();
    first + &last.concat()
}

/// At most `most` characters and a mark, with the middle left out.
pub fn both_ends(text: &str, most: usize) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(most / 2), starts.nth_back(most / 2 - 1)) {
        (Some(head), Some(tail)) => format!("{}…{}", &text[..head], &text[tail..]),
        _ => text.to_string(),
    }
}

pub fn json(text: &str) -> String {
    let spell = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_string(),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}

/// A JSON object of fields whose values are JSON already.
pub fn json_object(fields: &[(&str, String)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn json_array(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}\n]", items.collect::<Vec<_>>().join(",\n"))
}

pub fn or_null(value: Option<impl ToString>) -> String {
    value.map_or("null".to_string(), |value| value.to_string())
}

/// Text for a cell of a Markdown table.
pub fn markdown(text: &str) -> String {
    let line: Vec<char> = printable(text).chars().collect();
    let in_word = |at: usize| line.get(at).is_some_and(|c| c.is_alphanumeric());
    let spell = |(at, &c): (usize, &char)| {
        let is_plain = c == '_' && in_word(at.wrapping_sub(1)) && in_word(at + 1);
        if "\\`*_[]<>|&~$#".contains(c) && !is_plain { format!("\\{c}") } else { c.to_string() }
    };
    line.iter().enumerate().map(spell).collect()
}

/// An excerpt under a title, or nothing if there is no text.
pub fn section(title: &str, text: &str) -> String {
    match excerpt(text) {
        lines if lines.is_empty() => lines,
        lines => format!("{title}:\n{}", super::terminal::indent(&lines)),
    }
}
