//! Replaces each `#include` of one of the user's own headers with that header's text.

use crate::languages::scan::Token;
use crate::languages::source::Source;
use crate::languages::toolchain::{compiler_setting, search_path};
use crate::support::files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// This header of GCC's includes the whole standard library. Sites have it, so it is never inlined,
/// even where the user has a copy.
pub const ALL_HEADERS: &str = "bits/stdc++.h";

/// The compiler also looks for headers in the folders that these variables name.
pub const HEADER_PATH_VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// Each of these flags takes the path of a header, or of a folder of headers.
const PATH_FLAGS: [&str; 5] = ["-I", "-iquote", "-isystem", "-idirafter", "-include"];

/// Splits a compiler's flags into the paths that lead to headers, each with its flag, and all the
/// rest. A path may be joined to its flag, as in `-Ilib`, or follow it.
pub fn split_header_flags<T: AsRef<OsStr>>(flags: &[T]) -> (Vec<(&'static str, PathBuf)>, Vec<&T>) {
    let mut paths = Vec::new();
    let mut others = Vec::new();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let text = flag.as_ref().to_string_lossy();
        match PATH_FLAGS.into_iter().find(|name| text.starts_with(name)) {
            Some(name) if text == name => {
                paths.extend(flags.next().map(|path| (name, path.into())))
            }
            Some(name) => paths.push((name, text[name.len()..].into())),
            None => others.push(flag),
        }
    }
    (paths, others)
}

/// Returns the source with the user's headers pasted in, and adds their paths to `files`.
pub fn inline(source: &Source, path: &Path, files: &mut Vec<PathBuf>) -> Result<Source, String> {
    let (_, flags) = compiler_setting(source.language);
    let (header_paths, _) = split_header_flags(&flags);
    let mut folders = Vec::new();
    for (_, folder) in header_paths {
        folders.push(path.with_file_name("").join(folder));
    }
    for variable in HEADER_PATH_VARIABLES {
        folders.extend(search_path(variable));
    }

    let in_progress = path.canonicalize().into_iter().collect();
    let mut inliner = Inliner { folders, files, in_progress, included_once: Vec::new() };
    inliner.expand(source, path, Inclusion::Always)
}

/// Whether the preprocessor is sure to reach a place.
#[derive(Clone, Copy, PartialEq)]
enum Inclusion {
    Always,
    /// An `#if` encloses the place. Conditions are not evaluated here.
    Conditional,
}

struct Inliner<'a> {
    folders: Vec<PathBuf>,
    /// This collects the path of each header that the source depends on.
    files: &'a mut Vec<PathBuf>,
    /// These files are being expanded, each inside the one before it.
    in_progress: Vec<PathBuf>,
    /// These headers guard against a second inclusion, and are in the text already outside any
    /// `#if`. So a further `#include` of one can be dropped.
    included_once: Vec<PathBuf>,
}

impl Inliner<'_> {
    /// Returns one file with its headers pasted in. `inclusion` is that of the file as a whole.
    fn expand(
        &mut self,
        source: &Source,
        path: &Path,
        inclusion: Inclusion,
    ) -> Result<Source, String> {
        let tokens = source.tokens();
        let directives: Vec<Directive> = tokens.iter().filter_map(Directive::parse).collect();
        let has_guard = has_include_guard(&tokens, &directives);
        let has_pragma_once = directives.iter().any(Directive::is_pragma_once);
        if inclusion == Inclusion::Always && (has_guard || has_pragma_once) {
            self.included_once.extend(path.canonicalize());
        }

        let mut edits = Vec::new();
        // The `#ifndef` of an include guard does not count as a condition.
        let mut open_conditions = if has_guard { -1 } else { 0 };
        for directive in directives {
            match directive.name {
                "if" | "ifdef" | "ifndef" => open_conditions += 1,
                "endif" => open_conditions -= 1,
                "include" => {
                    let here = if open_conditions > 0 { Inclusion::Conditional } else { inclusion };
                    if let Some(header) = self.find_header(directive.operand, path) {
                        let text = self.header_text(&header, source, here)?;
                        edits.push((directive.token.range(), text));
                    }
                }
                _ if directive.is_pragma_once() => {
                    edits.push((directive.token.range(), String::new()));
                }
                _ => {}
            }
        }

        let expanded = source.edited(edits);
        if has_pragma_once && inclusion == Inclusion::Conditional {
            return Ok(self.with_include_guard(&expanded, path));
        }
        Ok(expanded)
    }

    /// Wraps a header that may be pasted in more than once in an include guard. That takes the
    /// place of its `#pragma once`, which means nothing within one file.
    fn with_include_guard(&self, header: &Source, path: &Path) -> Source {
        let number = self.files.iter().position(|file| files::is_same(file, path)).unwrap_or(0);
        let guard = format!("BUNDLED_HEADER_{number}");
        header.with_text(format!("#ifndef {guard}\n#define {guard}\n{}\n#endif", header.text))
    }

    /// Finds the file for an `#include` in `includer`, whose operand is `"name"` or `<name>`.
    /// Returns `None` if the header is not one of the user's.
    fn find_header(&mut self, operand: &str, includer: &Path) -> Option<PathBuf> {
        let name = operand.trim_matches(['"', '<', '>']);
        let is_local = operand.starts_with('"') || Path::new(name).is_absolute();
        let local_path = includer.with_file_name("").join(name);

        if name != ALL_HEADERS {
            if is_local && local_path.is_file() {
                return Some(local_path);
            }
            let mut candidates = self.folders.iter().map(|folder| folder.join(name));
            if let Some(path) = candidates.find(|path| path.is_file()) {
                return Some(path);
            }
        }

        // The source depends on a missing header too, since the user may yet write it.
        if is_local {
            self.files.push(local_path);
        }
        None
    }

    /// Returns the text that replaces an `#include` of `path` in `includer`. It is empty if the
    /// header is in the text already, or if it includes itself.
    fn header_text(
        &mut self,
        path: &Path,
        includer: &Source,
        inclusion: Inclusion,
    ) -> Result<String, String> {
        let canonical = path.canonicalize().unwrap_or(path.to_path_buf());
        if self.included_once.contains(&canonical) || self.in_progress.contains(&canonical) {
            return Ok(String::new());
        }

        self.files.push(path.to_path_buf());
        self.in_progress.push(canonical);
        let header = self.expand(&Source::read(path, includer.language)?, path, inclusion)?;
        self.in_progress.pop();
        Ok(format!("{}\n", header.text_within(includer).trim()))
    }
}

/// A line for the preprocessor: `#`, a name such as `include`, and an operand.
pub struct Directive<'a> {
    pub token: Token<'a>,
    pub name: &'a str,
    pub operand: &'a str,
}

impl<'a> Directive<'a> {
    pub fn parse(token: &Token<'a>) -> Option<Self> {
        let line = token.text.strip_prefix('#')?.trim();
        let name_length = line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len());
        let (name, operand) = line.split_at(name_length);
        Some(Self { token: *token, name, operand: operand.trim() })
    }

    fn is_pragma_once(&self) -> bool {
        self.name == "pragma" && self.operand == "once"
    }
}

/// Tells whether a file starts with `#ifndef X`, has `#define X` as its next directive, and ends
/// with `#endif`.
fn has_include_guard(tokens: &[Token], directives: &[Directive]) -> bool {
    let [first, second, .., last] = directives else {
        return false;
    };
    let encloses_file = tokens.first() == Some(&first.token) && tokens.last() == Some(&last.token);
    encloses_file
        && [first.name, second.name, last.name] == ["ifndef", "define", "endif"]
        && first.operand == second.operand
}
