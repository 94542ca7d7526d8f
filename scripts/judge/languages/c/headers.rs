//! Replaces each `#include` of one of the user's own headers with its text.

use super::ALL_HEADERS;
use crate::languages::source::Source;
use crate::languages::{Toolchain, search_path};
use std::path::{Path, PathBuf};

/// They name further folders of headers.
pub const VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];
const PATH_FLAGS: [&str; 5] = ["-I", "-iquote", "-isystem", "-idirafter", "-include"];

/// The other flags, and the paths of those that lead to headers.
pub fn split_flags(flags: &[String]) -> (Vec<String>, Vec<PathBuf>) {
    let (mut flags, mut others, mut paths) = (flags.iter(), Vec::new(), Vec::new());
    while let Some(flag) = flags.next() {
        match PATH_FLAGS.iter().find_map(|name| flag.strip_prefix(name)) {
            Some("") => paths.extend(flags.next().map(Into::into)),
            Some(path) => paths.push(path.into()),
            None => others.push(flag.clone()),
        }
    }
    (others, paths)
}

pub fn inline(source: &Source, path: &Path, files: &mut Vec<PathBuf>) -> Result<Source, String> {
    let (_, flagged) = split_flags(&Toolchain::setting(source.language).1);
    let mut folders: Vec<_> =
        flagged.iter().map(|folder| path.with_file_name("").join(folder)).collect();
    folders.extend(VARIABLES.into_iter().flat_map(search_path));
    let open = path.canonicalize().into_iter().collect();
    Inliner { folders, files, open, settled: Vec::new() }.expand(source, path, true)
}

struct Inliner<'a> {
    folders: Vec<PathBuf>,
    files: &'a mut Vec<PathBuf>,
    /// The files that are being expanded, each inside the one before it.
    open: Vec<PathBuf>,
    /// Guarded headers that are in the text already, under no condition.
    settled: Vec<PathBuf>,
}

impl Inliner<'_> {
    /// `is_certain` says that no `#if` stands round this file.
    fn expand(&mut self, source: &Source, path: &Path, is_certain: bool) -> Result<Source, String> {
        let tokens = source.tokens();
        let directives: Vec<_> =
            tokens.iter().filter_map(|token| Some((token, directive(token.text)?))).collect();
        let last = tokens.last().and_then(|last| directive(last.text));
        let has_guard = match (&directives[..], last) {
            ([(first, ("ifndef", tested)), (_, ("define", defined)), ..], Some(("endif", _))) => {
                tested == defined && first.start == tokens[0].start
            }
            _ => false,
        };
        let is_once = directives.iter().any(|(_, directive)| *directive == ("pragma", "once"));
        if is_certain && (has_guard || is_once) {
            self.settled.extend(path.canonicalize());
        }

        let (mut edits, mut conditions) = (Vec::new(), -isize::from(has_guard));
        for (token, (word, operand)) in directives {
            let text = match word {
                "if" | "ifdef" | "ifndef" | "endif" => {
                    conditions += if word == "endif" { -1 } else { 1 };
                    None
                }
                "pragma" if operand == "once" => Some(String::new()),
                "include" => self.header(source, path, operand, is_certain && conditions <= 0)?,
                _ => None,
            };
            edits.extend(text.map(|text| (token.start..token.end(), text)));
        }
        let expanded = source.edited(edits);
        if !is_once || is_certain {
            return Ok(expanded);
        }
        // `#pragma once` means nothing within one file.
        let place = self.files.iter().position(|file| crate::support::files::is_same(file, path));
        let guard = format!("BUNDLED_HEADER_{}", place.unwrap_or_default());
        Ok(source.with_text(format!("#ifndef {guard}\n#define {guard}\n{}\n#endif", expanded.text)))
    }

    /// The text for an `#include`, or `None` if the header is none of the user's.
    fn header(
        &mut self,
        outer: &Source,
        from: &Path,
        operand: &str,
        is_certain: bool,
    ) -> Result<Option<String>, String> {
        let name = operand.trim_matches(['"', '<', '>']);
        let beside = (operand.starts_with('"') || Path::new(name).is_absolute())
            .then(|| from.with_file_name(""));
        let mut paths = beside.iter().chain(&self.folders).map(|folder| folder.join(name));
        let Some(path) = paths.find(|path| path.is_file()).filter(|_| name != ALL_HEADERS) else {
            self.files.extend(beside.map(|folder| folder.join(name))); // It may yet be written.
            return Ok(None);
        };
        let real = path.canonicalize().unwrap_or(path.clone());
        if self.settled.contains(&real) || self.open.contains(&real) {
            return Ok(Some(String::new()));
        }
        self.files.push(path.clone());
        self.open.push(real);
        let header = self.expand(&Source::read(&path, outer.language)?, &path, is_certain)?;
        self.open.pop();
        Ok(Some(header.text_within(outer).trim().to_string() + "\n"))
    }
}

/// Its word, such as `include`, and the rest.
fn directive(token: &str) -> Option<(&str, &str)> {
    let line = token.strip_prefix('#')?.trim();
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    Some((word, rest.trim()))
}
