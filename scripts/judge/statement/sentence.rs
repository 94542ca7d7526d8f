//! Cuts English or Chinese prose into sentences, and looks for wordings in them.

/// A sentence is kept both as it was written and in a form that is easy to search.
#[derive(Clone)]
pub struct Sentence<'a> {
    pub written: &'a str,
    /// This has only words in lower case and commas, with one space between them. There is no
    /// space next to a Chinese character.
    pub plain: String,
}

/// Cuts `text` into sentences. A line break ends one, unless the next line starts in lower case.
pub fn sentences(text: &str) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (offset, mark) in text.match_indices(['.', '!', '?', '。', '！', '？', '\n']) {
        let end = offset + mark.len();
        let rest = &text[end..];
        let is_end = match mark {
            "\n" => !rest.trim_start_matches([' ', '\t']).starts_with(char::is_lowercase),
            "." | "!" | "?" => rest.starts_with(char::is_whitespace),
            _ => true,
        };
        if is_end {
            sentences.push(Sentence::new(&text[start..end]));
            start = end;
        }
    }
    sentences.push(Sentence::new(&text[start..]));
    sentences
}

impl<'a> Sentence<'a> {
    fn new(written: &'a str) -> Self {
        let spaced = written.to_lowercase().replace(['\'', '’'], "").replace([',', '，'], " , ");
        let mut plain = String::new();
        for word in spaced.split(|c: char| !c.is_alphanumeric() && c != ',') {
            if word.starts_with(|c: char| c.is_ascii()) && plain.ends_with(|c: char| c.is_ascii()) {
                plain.push(' ');
            }
            plain += word;
        }
        Self { written, plain }
    }

    /// Returns whether the sentence holds a wording. `says` explains how one is written.
    pub fn says(&self, wording: &str) -> bool {
        says(&self.plain, wording)
    }
}

/// Returns whether the plain form of a sentence, or a part of it, holds a wording.
///
/// In a wording, `|` parts alternatives, and ` … ` stands for any words. So `return|print … any`
/// is found in "print the index of any peak".
pub fn says(plain: &str, wording: &str) -> bool {
    let mut rest = plain;
    for phrases in wording.split(" … ") {
        match split_at_phrase(rest, phrases) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}

/// Finds the earliest of some phrases, which `|` parts, and returns the text before and after it.
/// An English phrase must be whole words.
pub fn split_at_phrase<'a>(plain: &'a str, phrases: &str) -> Option<(&'a str, &'a str)> {
    let splits = phrases.split('|').filter_map(|phrase| split_at_words(plain, phrase));
    splits.min_by_key(|(before, _)| before.len())
}

fn split_at_words<'a>(plain: &'a str, phrase: &str) -> Option<(&'a str, &'a str)> {
    for (offset, _) in plain.match_indices(phrase) {
        let before = &plain[..offset];
        let after = &plain[offset + phrase.len()..];
        let is_within_a_word = before.ends_with(|c: char| c.is_ascii_alphanumeric())
            || after.starts_with(|c: char| c.is_ascii_alphanumeric());
        if !phrase.is_ascii() || !is_within_a_word {
            return Some((before.trim_end(), after.trim_start()));
        }
    }
    None
}

/// Returns whether `plain` starts with one of some phrases, which `|` parts.
pub fn starts_with_phrase(plain: &str, phrases: &str) -> bool {
    split_at_phrase(plain, phrases).is_some_and(|(before, _)| before.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_are_cut_and_made_plain() {
        let text = "It's **0.5**, or\n  less. Go\nStop。按 任意顺序，返回 nums";
        let plain: Vec<String> = sentences(text).into_iter().map(|found| found.plain).collect();
        assert_eq!(plain, ["its 0 5 , or less", "go", "stop", "按任意顺序,返回nums"]);
    }

    #[test]
    fn a_wording_is_whole_words_in_order() {
        assert!(says("print the index of any peak", "return|print … any"));
        assert!(!says("print how many", "return|print … any"));
        assert!(!says("any peak may print", "return|print … any"));
    }
}
