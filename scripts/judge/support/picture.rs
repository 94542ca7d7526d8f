//! The rule for where an SVG picture may be written.

use super::files;
use std::path::Path;

/// Refuses a place where a picture cannot be written, or would replace anything but a picture.
pub fn ensure_replaceable(path: &Path) -> Result<(), String> {
    if path.is_dir() {
        return Err(format!("cannot write {}: it is a folder", path.display()));
    }
    if files::absolute(path).parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(format!("cannot write {}: its folder does not exist", path.display()));
    }
    if path.is_file() && !is_picture_or_empty(&files::read_text(path)?) {
        return Err(refusal(path));
    }
    Ok(())
}

/// Returns the message for a file that a picture must not replace.
pub fn refusal(path: &Path) -> String {
    format!("{} is not an SVG picture: write somewhere else", path.display())
}

/// Tells whether a file's first element is `<svg>`, or it holds nothing that could be lost.
fn is_picture_or_empty(text: &str) -> bool {
    let text = text.trim();
    if !text.starts_with('<') {
        return text.is_empty();
    }
    // A declaration or a comment may come before the first element.
    let first_element = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    first_element.is_some_and(|tag| tag.starts_with("svg"))
}
