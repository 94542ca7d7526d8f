//! Replaces each `#include` of one of the user's own headers with that header's text.

use super::flags;
use crate::languages::scan::Token;
use crate::languages::source::Source;
use crate::languages::{Inlining, Lang};
use crate::support::files;
use std::path::{Path, PathBuf};

/// This header of GCC's includes the whole standard library. Sites have it, so it is never inlined,
/// even where the user has a copy.
pub const ALL_HEADERS: &str = "bits/stdc++.h";

/// These are the modules of AtCoder's library. Each has two headers, `atcoder/NAME` and
/// `atcoder/NAME.hpp`.
const AC_LIBRARY: &str = "all convolution dsu fenwicktree lazysegtree math maxflow mincostflow \
    modint scc segtree string twosat internal_bit internal_csr internal_math internal_queue \
    internal_scc internal_type_traits";
/// Most sites lack that library, so it counts as the user's own even if it is installed in these.
const SYSTEM_FOLDERS: [&str; 2] = ["/usr/local/include", "/usr/include"];

/// This text serves as `ALL_HEADERS` where the compiler's library has no such header.
pub const ALL_HEADERS_FALLBACK: &str = include_str!("all_headers.h");

/// Returns code that includes the whole standard library, with any compiler.
pub fn include_all_headers() -> String {
    format!(
        "#if __has_include(<{ALL_HEADERS}>)\n\
         #include <{ALL_HEADERS}>\n\
         #else\n\
         {ALL_HEADERS_FALLBACK}#endif\n"
    )
}

/// Returns the source with the user's headers pasted in.
pub fn inline(source: &Source, path: &Path, inlining: &mut Inlining) -> Result<Source, String> {
    let mut inliner = Inliner {
        source_folder: path.with_file_name(""),
        folders: flags::users_header_folders(source.language),
        keeps_ac_library: inlining.site_has_libraries,
        files: &mut inlining.files,
        in_progress: path.canonicalize().into_iter().collect(),
        included_once: Vec::new(),
    };
    inliner.expand(source, path, Inclusion::Always)
}

/// Lists the name and the file of each header of ac-library that the source at `path` could find.
pub fn ac_library(language: Lang, path: &Path) -> Vec<(String, PathBuf)> {
    let mut folders = vec![path.with_file_name("")];
    folders.extend(flags::users_header_folders(language));
    folders.extend(SYSTEM_FOLDERS.map(PathBuf::from));

    let mut headers = Vec::new();
    for name in ac_library_names() {
        let file = folders.iter().map(|folder| folder.join(&name)).find(|file| file.is_file());
        headers.extend(file.map(|file| (name, file)));
    }
    headers
}

fn ac_library_names() -> impl Iterator<Item = String> {
    let modules = AC_LIBRARY.split_whitespace();
    modules.flat_map(|module| [format!("atcoder/{module}"), format!("atcoder/{module}.hpp")])
}

/// Whether the preprocessor is sure to reach a place.
#[derive(Clone, Copy, PartialEq)]
enum Inclusion {
    Always,
    /// An `#if` encloses the place. Conditions are not evaluated here.
    Conditional,
}

struct Inliner<'a> {
    /// A name in quotes is sought here too, from any header.
    source_folder: PathBuf,
    folders: Vec<PathBuf>,
    keeps_ac_library: bool,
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
                    if let Some(header) = self.find_header(&directive, path) {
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

    /// Finds the file for an `#include` in `includer`. Returns `None` if the header is not one of
    /// the user's.
    fn find_header(&mut self, include: &Directive, includer: &Path) -> Option<PathBuf> {
        let name = include.header_name();
        let is_local = include.operand.starts_with('"') || Path::new(name).is_absolute();
        let local_path = includer.with_file_name("").join(name);

        let is_ac_library = ac_library_names().any(|own| own == name);
        if name == ALL_HEADERS || (is_ac_library && self.keeps_ac_library) {
            return None;
        }

        let mut candidates = Vec::new();
        if is_local {
            candidates.extend([local_path.clone(), self.source_folder.join(name)]);
        }
        candidates.extend(self.folders.iter().map(|folder| folder.join(name)));
        if is_ac_library {
            candidates.extend(SYSTEM_FOLDERS.map(|folder| Path::new(folder).join(name)));
        }
        if let Some(path) = candidates.into_iter().find(|path| path.is_file()) {
            return Some(path);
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

    /// Returns the name in the operand of an `#include`, which is `"name"` or `<name>`.
    pub fn header_name(&self) -> &'a str {
        self.operand.trim_matches(['"', '<', '>'])
    }

    fn is_pragma_once(&self) -> bool {
        self.name == "pragma" && self.operand == "once"
    }
}

/// Tells whether a file starts with `#ifndef X`, defines `X` in its next directive, and ends with
/// `#endif`.
fn has_include_guard(tokens: &[Token], directives: &[Directive]) -> bool {
    let [first, second, .., last] = directives else {
        return false;
    };
    let encloses_file = tokens.first() == Some(&first.token) && tokens.last() == Some(&last.token);
    encloses_file
        && [first.name, second.name, last.name] == ["ifndef", "define", "endif"]
        && second.operand.split_whitespace().next() == Some(first.operand)
}
