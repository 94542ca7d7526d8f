//! Replaces each `mod name;` with the file that it names.

use super::scan::tokens;
use crate::files;
use std::path::Path;

/// The file's text, with its modules and theirs in place. They are not indented, since that would
/// change strings that span lines.
pub fn with_modules(file: &Path) -> Result<String, String> {
    inline(file, 0)
}

fn inline(file: &Path, depth: usize) -> Result<String, String> {
    if depth > 16 {
        return Err(format!("{} is a module of itself", file.display()));
    }
    let source = read_source(file)?;
    let (mut text, mut copied) = (String::new(), 0);
    let tokens = tokens(&source);
    for (at, window) in tokens.windows(3).enumerate() {
        let [keyword, name, end] = window else { continue };
        if keyword.text != "mod" || end.text != ";" {
            continue;
        }
        // Its attributes stand after the end of the item before it.
        let attributes = tokens[..at].rsplit(|token| [";", "{", "}"].contains(&token.text)).next();
        let named_path = attributes.unwrap_or_default().windows(3).find_map(|window| {
            (window[0].text == "path" && window[1].text == "=")
                .then(|| window[2].text.trim_matches('"'))
        });
        let own_folder = file.with_extension("");
        let folders = [&own_folder, file.parent().unwrap_or(&own_folder)];
        let names = [format!("{}.rs", name.text), format!("{}/mod.rs", name.text)];
        let mut candidates = match named_path {
            Some(path) => vec![folders[1].join(path)],
            // A crate's root keeps its modules beside it, and a module in its own folder first.
            None => folders[usize::from(depth == 0)..]
                .iter()
                .flat_map(|f| names.iter().map(|n| f.join(n)))
                .collect(),
        };
        candidates.retain(|path| path.is_file());
        let module = candidates
            .first()
            .ok_or_else(|| format!("{}: no file for `mod {};`", file.display(), name.text))?;
        text += &source[copied..end.start];
        text +=
            &format!(" {{\n{}\n}} // mod {}\n", inline(module, depth + 1)?.trim_end(), name.text);
        copied = end.end() + usize::from(source[end.end()..].starts_with('\n'));
    }
    Ok(text + &source[copied..])
}

/// Source text as a compiler sees it: no byte-order mark, and `\n` line ends.
pub fn read_source(file: &Path) -> Result<String, String> {
    let text = String::from_utf8(files::read(file)?);
    let text = text.map_err(|_| format!("{} is not UTF-8", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
