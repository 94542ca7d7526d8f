//! Restores the powers that a browser's copy has flattened, and names those that it may have.

use crate::constraints::NOTE_LABEL;
use crate::support::prose::{ProseToken, is_ascii_word_character, tokenize};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Writes out the powers in a line. A browser's copy flattens 10⁵ to `105` and 2³¹ to `231`.
pub fn with_powers(line: &str) -> String {
    let mut written = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if is_ascii_word_character(first) {
            length = rest.find(|c| !is_ascii_word_character(c)).unwrap_or(rest.len());
        } else if SUPERSCRIPTS.contains(&first) {
            length = rest.find(|c| !SUPERSCRIPTS.contains(&c)).unwrap_or(rest.len());
        }
        let (word, after) = rest.split_at(length);

        let stands_alone = !written.ends_with(['^', '.', '\'', '"']) && !after.starts_with('^');
        match word.parse::<u32>() {
            Ok(102..=109 | 1010..=1018) if stands_alone => written += &format!("10^{}", &word[2..]),
            Ok(230..=232 | 253 | 263) if stands_alone => written += &format!("2^{}", &word[1..]),
            _ if SUPERSCRIPTS.contains(&first) => {
                written.push('^');
                let digits =
                    word.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|it| *it == c));
                written.extend(digits.map(|digit| digit.to_string()));
            }
            _ => written += word,
        }
        rest = after;
    }
    written
}

/// Returns a line for each bound in a constraint that may still be a flattened power. Most would
/// then allow more, and so get a note. But 2ⁿ⁻¹ can be less than `2n - 1`, so that gets a line that
/// stays open.
pub fn other_readings(constraint: &str) -> Vec<String> {
    use ProseToken::{Name, Number};

    let tokens = tokenize(constraint);
    let mut lines = Vec::new();
    for at in 1..tokens.len() {
        if !["<", "<=", "==", "="].iter().any(|relation| tokens[at - 1].is(relation)) {
            continue;
        }
        let (written, power) = match &tokens[at..] {
            [Number(2), Name(name), minus, Number(1), ..] if minus.is("-") => {
                lines.push(format!("The bound 2{name} - 1 may be a flattened 2^({name} - 1)."));
                continue;
            }
            [Number(2), Name(name), ..] if constraint.contains(&format!("2{name}")) => {
                (format!("2{name}"), format!("2^{name}"))
            }
            [Number(number @ (27..=29 | 210..=254 | 257..=264)), ..] => {
                (number.to_string(), format!("2^{}", &number.to_string()[1..]))
            }
            [Name(name), ..] if name == "n2" => (name.clone(), "n^2".into()),
            _ => continue,
        };
        lines.push(format!("{NOTE_LABEL} the bound {written} may be a flattened {power}."));
    }
    lines
}
