//! The files that a compiler gets for a source: the source alone, or in LeetCode's kind of driver.
//! The user's lines keep their numbers.
//!
//! A driver reads JSON values with no spaces, a line for each argument, and calls the entry until
//! the input ends. Then it prints `RETURNED`, a line for each result, and `END`. If a value does
//! not fit its argument, it prints `MISFIT` instead. All else on stdout is the solution's own.

use super::entry::Entry;
use super::languages::Language::{self, *};
use super::scan::{Token, find, has, head_and_body, items};
use super::source::Source;
use std::ops::Range;
use std::path::Path;

pub const RETURNED: &str = "\x1e=";
pub const END: char = '\x1e';
pub const MISFIT: &str = "\x1e!";

const SWITCH_OFF: &str = "#[cfg(any())] ";

pub struct Wrapped {
    /// Names and contents. The first goes to the compiler.
    pub files: Vec<(String, Vec<u8>)>,
    /// The name under which messages speak of the user's text.
    pub alias: String,
    /// What an interpreter starts, and the arguments after it.
    pub main: String,
    pub arguments: Vec<String>,
}

/// `folder` is where the source's own relative paths start.
pub fn wrap(source: &Source, folder: &Path, entry: Option<&Entry>) -> Wrapped {
    let (language, tokens) = (source.language, source.tokens());
    let items = items(&tokens, language);
    let mut main = format!("solution.{}", language.facts().extensions[0]);
    let mut name = main.clone();
    let mut edits = if language == Rust { anchor_includes(&tokens, folder) } else { Vec::new() };
    if language == Java {
        // Java ties a file's name to its public class, and its folder to its package.
        edits.extend(package_line(source));
        let public = items.iter().find(|item| has(head_and_body(item, Java)[0], &["public"]));
        name = format!("{}.java", public.and_then(|item| class_name(item)).unwrap_or("Main"));
        main = main_class(source).unwrap_or("Main".into());
    }
    let alias = if language == Rust { "<anon>".to_string() } else { name.clone() };
    let Some(Entry { name: method, arity, parameters }) = entry else {
        let files = vec![(name, source.edited(edits).bytes_to_compile())];
        return Wrapped { files, alias, main, arguments: Vec::new() };
    };

    let (start, end) = (0..0, source.text.len()..source.text.len());
    let (mut driver_file, mut arguments) = (None, vec![method.clone(), arity.to_string()]);
    match language {
        Rust => {
            let mut glue = String::from("\n");
            for item in
                items.iter().filter(|item| !source.text[item[0].start..].starts_with(SWITCH_OFF))
            {
                if let Some(at) = find(item, &["fn", "main"]).filter(|_| is_main(item, Rust)) {
                    edits.push((item[at + 1].start..item[at + 1].end(), "own_main".into()));
                    glue += "#[allow(dead_code)] fn keep_own_main() { let _ = own_main; }\n";
                } else if borrows_solution(item) {
                    edits.push(source.blank(item));
                }
            }
            if !items.iter().any(|item| has(head_and_body(item, Rust)[0], &["struct", "Solution"]))
            {
                glue += "struct Solution;\n";
            }
            let values = vec!["calls.argument()"; *arity].join(", ");
            glue += &format!(
                "fn main() {{ judge_driver::serve(|calls| Solution::{method}({values})) }}\n"
            );
            edits.push((
                end,
                format!("{glue}mod judge_driver {{\n{}}}\n", include_str!("drivers/driver.rs")),
            ));
            arguments.clear();
        }
        C | Cpp => {
            edits.extend(
                items.iter().filter(|item| is_main(item, Cpp)).map(|item| source.blank(item)),
            );
            let glue =
                format!("#define JUDGE_ENTRY {method}\n#define JUDGE_PARAMETERS {parameters}\n");
            driver_file = Some((0, "driver.cpp", glue + include_str!("drivers/driver.cpp")));
            arguments.clear();
        }
        Python => {
            main = "driver.py".to_string();
            driver_file = Some((1, "driver.py", include_str!("drivers/driver.py").to_string()));
        }
        Java => {
            let (imports, driver) =
                include_str!("drivers/JudgeDriver.java").split_once("\n\n").expect("a gap");
            // LeetCode has a `Pair`, which the JDK lacks.
            let (driver, pair) =
                driver.split_once("\nrecord Pair").expect("the driver ends with it");
            let has_own_pair = items.iter().any(|item| class_name(item) == Some("Pair"));
            let needs_pair = has(&tokens, &["Pair", "<"]) && !has_own_pair;
            let pair = if needs_pair { format!("\nrecord Pair{pair}") } else { String::new() };
            edits.insert(0, (start, imports.replace('\n', " ")));
            edits.push((end, format!("\n{driver}{pair}")));
            main = "JudgeDriver".to_string();
        }
    }
    let mut files = vec![(name, source.edited(edits).bytes_to_compile())];
    if let Some((place, name, text)) = driver_file {
        files.insert(place, (name.to_string(), text.into_bytes()));
    }
    Wrapped { files, alias, main, arguments }
}

/// A Rust file with the items outside its marks switched off, so that they are only parsed.
pub fn marked_only(source: &Source) -> Option<Source> {
    let (part, tokens) = (source.marked_part().ok()??, source.tokens());
    let is_needed = |item: &[Token]| {
        let [head, _] = head_and_body(item, Rust);
        part.contains(&item[0].start)
            || has(head, &["struct", "Solution"])
            || has(head, &["#", "!"])
    };
    let others = items(&tokens, Rust).into_iter().filter(|item| !is_needed(item));
    Some(
        source
            .edited(others.map(|item| (item[0].start..item[0].start, SWITCH_OFF.into())).collect()),
    )
}

/// rustc takes no relative path in an `include!` that it reads from stdin.
fn anchor_includes(tokens: &[Token], folder: &Path) -> Vec<(Range<usize>, String)> {
    let anchor = |call: &[Token]| {
        let (path, literal) = (call[3].text.split('"').nth(1)?, call[3]);
        let is_include = call[0].text.starts_with("include") && call[1].text == "!";
        let anchored = format!("concat!({:?}, {})", folder.join(""), literal.text);
        (is_include && Path::new(path).is_relative())
            .then(|| (literal.start..literal.end(), anchored))
    };
    tokens.windows(4).filter_map(anchor).collect()
}

/// Whether an item is the file's `main`, or the class or block that serves as one.
pub fn is_main(item: &[Token], language: Language) -> bool {
    let [head, _] = head_and_body(item, language);
    match language {
        Rust | C | Cpp => has(head, &["main", "("]) && head.len() < item.len(),
        Python => has(head, &["if", "__name__"]),
        Java => has(item, &["void", "main", "("]),
    }
}

/// Rust's `use crate::Solution;`, as in repositories that define it once for all problems.
pub fn borrows_solution(item: &[Token]) -> bool {
    has(&item[..item.len().min(2)], &["use"]) && has(item, &[":", "Solution", ";"])
}

/// The edit that takes out Java's `package`, which no judge expects.
pub fn package_line(source: &Source) -> Option<(Range<usize>, String)> {
    let tokens = source.tokens();
    let first = *items(&tokens, Java).first()?;
    (first[0].text == "package").then(|| source.blank(first))
}

/// The Java class that has `main`.
pub fn main_class(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let class = items(&tokens, Java).into_iter().find(|item| is_main(item, Java))?;
    class_name(class).map(Into::into)
}

pub fn class_name<'a>(item: &[Token<'a>]) -> Option<&'a str> {
    let [head, _] = head_and_body(item, Java);
    let keyword =
        ["class", "record", "enum", "interface"].iter().find_map(|word| find(head, &[word]))?;
    Some(head.get(keyword + 1).filter(|name| name.is_word())?.text)
}
