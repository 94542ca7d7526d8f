//! Works out where a C compiler may have looked for headers.
//!
//! A compiler lists the files that it read, but not the paths that it tried in vain. A header that
//! appears at one of those changes the program: it shadows the one that was found further along the
//! search path, or it changes the answer of `__has_include`. So this takes every header's name that
//! the sources mention, and pairs it with the folders in which the compiler would seek it.

use crate::languages::{BuildFile, header_folders};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

/// The directives in which a header's name may stand. `if` and `include` start others too.
const DIRECTIVES: [&str; 5] = ["include", "if", "elif", "define", "embed"];

/// The folders in which one run of a compiler seeks headers.
pub struct SearchPath {
    /// These come from flags and variables, and serve names in quotes.
    quote_folders: Vec<PathBuf>,
    /// These are the ones that serve names in angle brackets too.
    bracket_folders: Vec<PathBuf>,
    /// These are built into the compiler.
    system_folders: BTreeSet<PathBuf>,
}

/// A header's name, as a directive mentions it.
#[derive(Debug, PartialEq)]
struct Mention {
    name: String,
    is_quoted: bool,
    /// Whether the directive has a `__has_include`, and so the header need not exist.
    is_optional: bool,
}

impl SearchPath {
    /// Reads the folders from a compiler's command line and from the environment. Its built-in
    /// folders are told from `inputs`, the files that it read, since asking it would take time.
    pub fn new(argv: &[OsString], inputs: &[PathBuf]) -> Self {
        let mut system_folders = BTreeSet::from([PathBuf::from("/usr/local/include")]);
        for input in inputs {
            let folders = input.ancestors().filter(|folder| folder.ends_with("include"));
            system_folders.extend(folders.map(PathBuf::from));
        }
        Self {
            quote_folders: header_folders(argv, true),
            bracket_folders: header_folders(argv, false),
            system_folders,
        }
    }

    /// Returns each path at which the compiler may have sought a header, whether a file is there or
    /// not. `sources` are the files that it was given, and `inputs` those that it read.
    pub fn candidates(&self, sources: &[BuildFile], inputs: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = BTreeSet::new();
        for source in sources {
            for mention in mentions(&source.contents) {
                paths.extend(self.user_candidates(&mention));
                paths.extend(self.system_candidates(&mention));
            }
        }

        for input in inputs {
            for mention in mentions(&fs::read(input).unwrap_or_default()) {
                paths.extend(self.user_candidates(&mention));
                if mention.is_quoted {
                    paths.insert(input.with_file_name(&mention.name));
                }
                // The system's headers include each other by the hundred, and do not move.
                if mention.is_optional {
                    paths.extend(self.system_candidates(&mention));
                }
            }
        }
        paths.into_iter().collect()
    }

    fn user_candidates(&self, mention: &Mention) -> Vec<PathBuf> {
        let folders = if mention.is_quoted { &self.quote_folders } else { &self.bracket_folders };
        folders.iter().map(|folder| folder.join(&mention.name)).collect()
    }

    fn system_candidates(&self, mention: &Mention) -> Vec<PathBuf> {
        self.system_folders.iter().map(|folder| folder.join(&mention.name)).collect()
    }
}

/// Finds all that stands in quotes or angle brackets in the directives of a source. That takes in a
/// name which a macro holds. What is no header's name does no harm: it is one more path to check.
fn mentions(source: &[u8]) -> Vec<Mention> {
    let source = String::from_utf8_lossy(source).replace("\\\r\n", "").replace("\\\n", "");
    let mut mentions = Vec::new();
    for line in source.trim_start_matches('\u{feff}').lines() {
        let Some(directive) = line.trim_start().strip_prefix('#') else { continue };
        if !DIRECTIVES.iter().any(|word| directive.trim_start().starts_with(word)) {
            continue;
        }

        let is_optional = directive.contains("__has_include");
        for name in directive.split('"').skip(1).step_by(2) {
            mentions.push(Mention { name: name.into(), is_quoted: true, is_optional });
        }
        for after_bracket in directive.split('<').skip(1) {
            if let Some((name, _)) = after_bracket.split_once('>') {
                mentions.push(Mention { name: name.into(), is_quoted: false, is_optional });
            }
        }
    }
    mentions
}

#[test]
fn names_are_found_in_includes_conditions_and_macros() {
    let source = br#"
        #  include<vector>
        #if N < 3 && \
            __has_include("my debug.h")
        #define HEADER <sys/extra.h>
        #error "not a header"
        int main() { puts("nor this"); }
    "#;
    let expected = [
        Mention { name: "vector".into(), is_quoted: false, is_optional: false },
        Mention { name: "my debug.h".into(), is_quoted: true, is_optional: true },
        Mention { name: "sys/extra.h".into(), is_quoted: false, is_optional: false },
    ];
    assert_eq!(mentions(source), expected);
}

#[test]
fn a_name_is_sought_only_in_the_folders_that_serve_its_kind() {
    let argv = ["cc", "-iquote", "/beside", "-I/lib", "a.c"].map(OsString::from);
    let inputs = [PathBuf::from("/sdk/include/bits/types.h")];
    let source = BuildFile::new("a.c", b"#include \"a.h\"\n#include <b.h>".to_vec());
    let paths = SearchPath::new(&argv, &inputs).candidates(&[source], &inputs);

    for path in ["/beside/a.h", "/lib/a.h", "/lib/b.h", "/sdk/include/b.h"] {
        assert!(paths.contains(&path.into()), "{path}");
    }
    assert!(!paths.contains(&"/beside/b.h".into()));
}
