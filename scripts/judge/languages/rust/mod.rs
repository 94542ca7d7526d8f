//! Rust, by bare `rustc`.

mod dependencies;
mod glue;
mod inline;
mod proconio;

use super::entry::{Entry, SOLUTION};
use super::scan::{self, Syntax, Token, find, has};
use super::source::{Edit, Source};
use super::{Checks, Dialect, Facts, Language, Plan, Recipe, Setting, words};
use std::path::{Path, PathBuf};

/// Read from stdin in the user's folder, a changed text still finds its modules. One unit of code
/// builds sooner than several, and sooner than an incremental build.
const BUILD: &str = "- --crate-name=solution -Copt-level=2 -Ccodegen-units=1 -Cstrip=debuginfo \
                     --emit=link,dep-info --out-dir={out}";
const FASTOUT: &str = "#[fastout] needs proconio's `derive` feature. In Cargo.toml, write:\n\
                       proconio = { version = \"0.6\", features = [\"derive\"] }";

pub struct Rust;

const FACTS: Facts = Facts {
    name: "Rust",
    extensions: &["rs"],
    variable: "RUSTC",
    compilers: &["rustc"],
    probe: &["--version"],
    dialects: &[Dialect { name: "", flags: "--edition=2024" }],
    syntax: Syntax {
        is_indented: false,
        nests_comments: true,
        has_directives: false,
        quotes: &["\"", "'"],
        special_length: raw_string_or_lifetime,
    },
    class_words: &["impl"],
    namespace_words: &["mod"],
    input_words: &["stdin", "proconio", "mod", "pushbox"],
    takes_any_bytes: false,
    exception: None,
    driver_frames: &[],
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.rs")),
        ("hdu_1254", include_str!("templates/hdu_1254.rs")),
        ("aizu_1218", include_str!("templates/aizu_1218.rs")),
        ("program", include_str!("templates/program.rs")),
        (
            "method",
            concat!(
                include_str!("templates/method.rs"),
                "\n// LeetCode supplies these two.\n\n",
                include_str!("nodes/tree_node.rs"),
                "\n",
                include_str!("nodes/list_node.rs"),
            ),
        ),
    ],
};

impl Language for Rust {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn plan(&self, recipe: &Recipe, setting: &Setting) -> Plan {
        let mut source = anchor_includes(recipe.source, setting.folder);
        if let Some(entry) = recipe.entry {
            source = glue::in_driver(&source, entry);
        }
        let mut arguments = words(BUILD);
        arguments.extend(words(setting.dialect.flags));
        if recipe.checks == Checks::Debug {
            arguments.extend(words("-Cdebug-assertions -Coverflow-checks"));
        }

        let mut plan =
            Plan { run: words("{out}/solution"), alias: "<anon>".into(), ..Plan::default() };
        plan.environment.extend(setting.package.map(|root| ("CARGO_MANIFEST_DIR", root.into())));
        match setting.package {
            _ if recipe.is_alone => {
                let hint = |name| {
                    (String::new(), format!("note: the stand-in for proconio lacks `{name}`"))
                };
                plan.hints.extend(proconio::beyond_stand_in(recipe.source).into_iter().map(hint));
            }
            None => source = proconio::replace(&source),
            Some(root) => match dependencies::libraries(root) {
                Err(cargos_words) => plan.hints.push((String::new(), cargos_words.clone())),
                Ok(libraries) => {
                    plan.hints.push(("fastout".into(), FASTOUT.into()));
                    for (name, library) in libraries {
                        arguments.push(format!("--extern={name}={}", library.display()).into());
                        arguments.push(
                            format!("-Ldependency={}", library.with_file_name("deps").display())
                                .into(),
                        );
                        plan.libraries.push(library.clone());
                    }
                }
            },
        }
        let files = vec![("solution.rs".into(), source.bytes_to_compile())];
        Plan { files, build: setting.toolchain.command(arguments), ..plan }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(scan::head_and_body(item, &FACTS.syntax)[0], &["fn", "main", "("])
    }

    fn method<'a>(&self, head: &[Token<'a>], _: bool) -> Option<(Token<'a>, bool)> {
        let name = head.get(find(head, &["fn"])? + 1).filter(|name| name.is_word())?;
        Some((*name, has(head, &["pub"])))
    }

    fn inline(
        &self,
        source: &Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Source, String> {
        Ok(proconio::replace(&inline::with_modules(source, path, files)?))
    }

    /// Cargo wants a `main` in any file, so only one that reads input counts.
    fn is_program(&self, source: &Source) -> bool {
        source.has_main() && scan::has_any(&source.tokens(), FACTS.input_words)
    }

    /// A binary that reads its own input is a solution even where no driver can call it.
    fn why_whole(
        &self,
        source: &Source,
        entry: Result<&Entry, &str>,
        takes: &dyn Fn(usize) -> bool,
    ) -> Option<String> {
        self.is_program(source).then_some(())?;
        let method = match entry {
            Ok(entry) => &entry.methods[0],
            Err(cause) => return Some(cause.into()),
        };
        let signature = glue::Signature::of(method, source);
        if !signature.has_leetcodes_types || signature.takes_self {
            return Some(format!("LeetCode could not call {}", method.name));
        }
        (!takes(signature.borrows.len()))
            .then(|| format!("the cases are no calls of {}", method.name))
    }

    /// Only the marked part: with no reader and no library, it builds much sooner.
    fn quicker(&self, source: &Source) -> Option<Source> {
        let (part, tokens) = (source.marked_part().ok()??, source.tokens());
        let is_needed = |item: &[Token]| {
            let is_marked = item[0].start < part.end && part.start < item[item.len() - 1].end();
            is_marked
                || source.defined_type(item) == Some(SOLUTION)
                || has(&item[..item.len().min(2)], &["#", "!"])
        };
        let others = source.items(&tokens).into_iter().filter(|item| !is_needed(item));
        Some(source.edited(others.map(|item| source.blank(item)).collect()))
    }

    fn trim_for_leetcode(&self, source: &Source) -> Vec<Edit> {
        let tokens = source.tokens();
        let is_unwanted = |item: &&[Token]| {
            let [head, body] = source.head_and_body(item);
            let starts: [&[&str]; 5] = [
                &["struct", SOLUTION],
                &["cfg", "(", "test"],
                &["[", "test", "]"],
                &["#", "!"],
                &["use", "proconio"],
            ];
            let module = scan::name_after(head, &["mod"]).filter(|_| body.is_empty());
            let is_unused_module = module.is_some_and(|name| !has(&tokens, &[name, ":", ":"]));
            is_unused_module
                || glue::borrows_supplied(item)
                || starts.iter().any(|words| has(head, words))
        };
        let items = source.items(&tokens).into_iter().filter(is_unwanted);
        let mut edits: Vec<_> = items.map(|item| source.removal(item)).collect();
        // LeetCode puts code above a submission, where a module's own comments may not stand.
        for comment in source.comments() {
            let is_kept = !edits.iter().any(|(range, _)| range.contains(&comment.start));
            if is_kept && comment.text.get(2..3) == Some("!") {
                edits.push((comment.start + 2..comment.start + 3, String::new()));
            }
        }
        edits
    }
}

fn raw_string_or_lifetime(rest: &str) -> Option<usize> {
    if let Some(label) = rest.strip_prefix('\'') {
        return (!label.starts_with('\\') && label.chars().nth(1) != Some('\'')).then_some(1);
    }
    let raw = ["r", "br", "cr"].iter().find_map(|prefix| rest.strip_prefix(prefix))?;
    let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
    let (_, after) = raw[hashes.len()..].strip_prefix('"')?.split_once(&format!("\"{hashes}"))?;
    Some(rest.len() - after.len())
}

/// rustc takes no relative path in an `include!` that it reads from stdin.
fn anchor_includes(source: &Source, folder: &Path) -> Source {
    let anchor = |call: &[Token]| {
        let (path, literal) = (call[3].text.split('"').nth(1)?, call[3]);
        let is_include = call[0].text.starts_with("include") && call[1].text == "!";
        let anchored = format!("concat!({:?}, {})", folder.join(""), literal.text);
        (is_include && Path::new(path).is_relative())
            .then(|| (literal.start..literal.end(), anchored))
    };
    source.edited(source.tokens().windows(4).filter_map(anchor).collect())
}
