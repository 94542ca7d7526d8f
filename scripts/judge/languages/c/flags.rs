//! Reads the user's flags for a C compiler: where they lead to headers, and which a site lacks.

use crate::languages::Lang;
use crate::languages::toolchain::{compiler_setting, flags_setting, search_path};
use crate::support::files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The compiler also looks for headers in the folders that these variables name.
pub const HEADER_PATH_VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

const FOLDER_FLAGS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
/// Each of these takes a header, which is then read before the source.
const HEADER_FLAGS: [&str; 2] = ["-include", "-imacros"];
/// A site has none of the user's macros, and chooses its own standard.
const OTHER_LOCAL_FLAGS: [&str; 4] = ["-D", "-U", "-Wp,", "-std="];

/// A compiler's flag, with the value that is joined to it or follows it, as in `-Ilib` or `-I lib`.
struct Flag {
    /// It is empty for a flag of none of the lists above, which is then all in `value`.
    name: &'static str,
    value: String,
}

fn parse(words: &[impl AsRef<OsStr>]) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut words = words.iter().map(|word| word.as_ref().to_string_lossy());
    while let Some(word) = words.next() {
        let mut names = FOLDER_FLAGS.into_iter().chain(HEADER_FLAGS).chain(OTHER_LOCAL_FLAGS);
        let name = names.find(|name| word.starts_with(name)).unwrap_or_default();
        let value = match &word[name.len()..] {
            "" if !name.is_empty() => words.next().unwrap_or_default().into(),
            joined => joined.into(),
        };
        flags.push(Flag { name, value });
    }
    flags
}

/// Returns the flags that still hold when a bundle is checked.
pub fn for_a_site(words: &[String]) -> Vec<String> {
    parse(words).into_iter().filter(|flag| flag.name.is_empty()).map(|flag| flag.value).collect()
}

/// Returns the flags with each path as the user's shell would mean it, since the compiler runs in
/// another folder. A header that is not in the current folder is left for the compiler to seek.
pub fn with_absolute_paths(words: &[String]) -> Vec<String> {
    let mut absolute_words = Vec::new();
    for Flag { name, value } in parse(words) {
        let path = absolute(&value);
        if FOLDER_FLAGS.contains(&name) || (HEADER_FLAGS.contains(&name) && path.is_file()) {
            absolute_words.extend([name.into(), path.display().to_string()]);
        } else if HEADER_FLAGS.contains(&name) {
            absolute_words.extend([name.into(), value]);
        } else {
            absolute_words.push(format!("{name}{value}"));
        }
    }
    absolute_words
}

fn absolute(path: &str) -> PathBuf {
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => files::absolute(Path::new(path)),
    }
}

/// Tells whether the flags have the compiler read a header before the source.
pub fn reads_a_header_first(words: &[String]) -> bool {
    parse(words).iter().any(|flag| HEADER_FLAGS.contains(&flag.name))
}

/// Lists the folders that the flags and the environment add to the search for a header. A name in
/// quotes is sought in those of `-iquote` too.
pub fn header_folders(words: &[impl AsRef<OsStr>], is_quoted: bool) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for Flag { name, value } in parse(words) {
        if FOLDER_FLAGS.contains(&name) && (is_quoted || name != "-iquote") {
            folders.push(absolute(&value));
        }
    }
    for variable in HEADER_PATH_VARIABLES {
        folders.extend(search_path(variable));
    }
    folders
}

/// Lists all folders of headers that the user has set for a language.
pub fn users_header_folders(language: Lang) -> Vec<PathBuf> {
    let (_, arguments) = compiler_setting(language);
    header_folders(&[arguments, flags_setting(language)].concat(), true)
}

#[test]
fn a_site_has_no_macro_header_or_standard_of_the_users() {
    let words = "-DA -m32 -D B=1 -U ONLINE_JUDGE -Ia -I b -include c.h -Wp,-DD -std=c++17 -O1";
    let words: Vec<String> = words.split(' ').map(String::from).collect();
    assert_eq!(for_a_site(&words), ["-m32", "-O1"]);
}
