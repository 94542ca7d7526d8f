//! Rust is built by bare `rustc`. Cargo only builds the workspace's dependencies.

mod glue;
mod inline;
mod own_crates;
mod package;
mod proconio;
mod signature;
mod unused_modules;

pub use package::Package;

use super::build_plan::{BuildFile, Hint, argv};
use super::entry::SOLUTION;
use super::scan::{self, Syntax, Token, find, has};
use super::source::{Edit, Source};
use super::{
    BuildEnv, BuildPlan, BuildRequest, Checks, Dialect, Inlining, ItemKind, Language, LanguageSpec,
    LeetCodeLibrary,
};
use std::ffi::OsString;
use std::path::Path;

/// The source comes from stdin (`-`) while rustc runs in the user's folder, so that an edited text
/// still finds its modules. One codegen unit builds sooner than several, and sooner than an
/// incremental build.
const BUILD_FLAGS: &str = "- --crate-name=solution -Copt-level=2 -Ccodegen-units=1 \
                           -Cstrip=debuginfo --emit=link,dep-info --out-dir={out}";
const FASTOUT_NOTE: &str = "#[fastout] needs proconio's `derive` feature. In Cargo.toml, write:\n\
                            proconio = { version = \"0.6\", features = [\"derive\"] }";
const NO_CRATES_NOTE: &str =
    "note: the site is not known to have this crate. Only AtCoder has most.";

/// Each of these runs of tokens reaches standard input, or a library that reads it.
const INPUT_SOURCES: [&[&str]; 7] = [
    &["io", ":", ":", "stdin"],
    &["from_raw_fd", "(", "0", ")"],
    &["\"/dev/stdin\""],
    &["proconio", ":", ":"],
    &["crate", "proconio"],
    &["pushbox", ":", ":"],
    &["crate", "pushbox"],
];

/// An item whose head contains one of these runs of tokens is left out of a LeetCode submission.
const NOT_FOR_LEETCODE: [&[&str]; 5] = [
    &["struct", SOLUTION],
    &["cfg", "(", "test"],
    &["[", "test", "]"],
    &["#", "!"],
    &["use", "proconio"],
];

static OLDER_EDITIONS: [Dialect; 3] = [
    Dialect { name: "", flags: "--edition=2021" },
    Dialect { name: "", flags: "--edition=2018" },
    Dialect { name: "", flags: "--edition=2015" },
];

pub struct Rust;

const SPEC: LanguageSpec = LanguageSpec {
    name: "Rust",
    extensions: &["rs"],
    compiler_variable: "RUSTC",
    flags_variable: None,
    compilers: &["rustc"],
    probe: &["-vV"],
    dialects: &[Dialect { name: "", flags: "--edition=2024" }],
    syntax: Syntax {
        is_indented: false,
        nests_comments: true,
        has_directives: false,
        quotes: &["\"", "'"],
        special_length: raw_string_or_lifetime_length,
    },
    class_words: &["impl"],
    namespace_words: &["mod"],
    takes_any_bytes: false,
    exception: None,
    runtime_mebibytes: 2.0,
    out_of_memory: None,
    assertion_flag: None,
    driver_frames: &[],
    always_gets_nodes: false,
    undefined_name_signs: &[
        "]: cannot find",
        "]: can't find crate",
        "]: failed to resolve",
        "]: unresolved import",
        "]: no method named",
        // The user has copied LeetCode's type, but the driver cannot read it.
        "]: LeetCode has no values of the type",
    ],
    libraries: &[
        LeetCodeLibrary {
            names: &["rand"],
            remedy: "judge in a workspace, after `cargo add rand@0.8` there",
        },
        LeetCodeLibrary {
            names: &["regex"],
            remedy: "judge in a workspace, after `cargo add regex@1` there",
        },
        LeetCodeLibrary {
            names: &["itertools"],
            remedy: "judge in a workspace, after `cargo add itertools@0.14` there",
        },
    ],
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
    helper_templates: &[],
};

impl Language for Rust {
    fn spec(&self) -> &LanguageSpec {
        &SPEC
    }

    fn plan(&self, request: &BuildRequest, env: &BuildEnv) -> BuildPlan {
        let mut source = with_absolute_includes(request.source, env.folder);
        if let Some(entry) = request.entry {
            let path = env.source_path(request);
            // Modules that cannot be pasted in may still build. If not, the compiler says why.
            let whole = inline::with_modules(request.source, &path, &mut Vec::new());
            source = glue::in_driver(&source, whole.as_ref().unwrap_or(request.source), entry);
        }

        let mut arguments = argv(BUILD_FLAGS);
        arguments.extend(argv(env.dialect.flags));
        arguments.extend(argv(request.site_flags));
        if request.checks == Checks::Debug {
            arguments.extend(argv("-Cdebug-assertions -Coverflow-checks"));
        }
        if let Some(option) = env.toolchain.stack_option() {
            // Microsoft's linker is started directly, and any other through a C compiler.
            let prefix = if option.starts_with('/') { "" } else { "-Wl," };
            arguments.push(format!("-Clink-arg={prefix}{option}").into());
        }

        let mut plan = BuildPlan {
            run: argv("{out}/solution"),
            alias: "<anon>".into(),
            ..BuildPlan::default()
        };
        if let Some(package) = env.package {
            plan.environment.push(("CARGO_MANIFEST_DIR", package.root.clone().into()));
        }

        // A bundle for a site with no crates has the stand-in for proconio already. Any other file
        // gets it here, unless its package has the real crate.
        if request.is_alone && !request.site_has_libraries {
            for name in proconio::beyond_stand_in(request.source) {
                plan.add_failure_note(format!("note: the stand-in for proconio lacks `{name}`"));
            }
            plan.hints.push(Hint { trigger: Some("unlinked crate"), note: NO_CRATES_NOTE.into() });
            if let Some(package) = env.package
                && request.entry.is_some()
            {
                link_leetcode_libraries(package, request.source, &mut plan, &mut arguments);
            }
        } else {
            if let Some(package) = env.package {
                link_dependencies(package, request.is_alone, &mut plan, &mut arguments);
            }
            if env.package.is_none_or(|package| package.lacks("proconio")) {
                source = proconio::replace(&source);
            }
        }

        plan.files = vec![BuildFile::new("solution.rs", source.bytes_to_compile())];
        plan.build = env.toolchain.command(arguments);
        plan
    }

    fn checks_for_hidden_faults(&self) -> Checks {
        Checks::Debug
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(scan::head(item, &SPEC.syntax), &["fn", "main", "("])
    }

    /// A module in another file counts as reading input, since that is where the workspace's
    /// readers are, and only this file is looked at.
    fn reads_input(&self, source: &Source) -> bool {
        let tokens = source.tokens();
        let calls_stdin = !has(&tokens, &["fn", "stdin"])
            && scan::occurrences(&tokens, "stdin")
                .iter()
                .any(|name| name.precedes(&["(", ")"]) && !name.follows(&["."]));
        let has_module_file = source.items(&tokens).iter().any(|item| {
            has_module_declaration(item) && !has(source.head(item), &["cfg", "(", "test"])
        });
        calls_stdin || has_module_file || INPUT_SOURCES.iter().any(|texts| has(&tokens, texts))
    }

    fn method_name<'a>(&self, head: &[Token<'a>]) -> Option<&'a str> {
        let keyword = find(head, &["fn"])?;
        let name = head.get(keyword + 1)?;
        if name.is_word() { Some(name.text) } else { None }
    }

    fn is_public(&self, head: &[Token]) -> Option<bool> {
        Some(has(head, &["pub"]))
    }

    fn item_kind(&self, item: &[Token], name: &str) -> ItemKind {
        if scan::name_after(scan::head(item, &SPEC.syntax), &["impl"]) == Some(name) {
            ItemKind::Methods
        } else if glue::is_import(item) {
            ItemKind::Import
        } else if item[0].text == "type" {
            ItemKind::Alias
        } else {
            ItemKind::Other
        }
    }

    fn inline(
        &self,
        source: &Source,
        path: &Path,
        inlining: &mut Inlining,
    ) -> Result<Source, String> {
        let mut whole = inline::with_modules(source, path, &mut inlining.files)?;
        if let Some(package) = inlining.package {
            whole = own_crates::inline(&whole, package.own_crates(), &mut inlining.files)?;
        }
        Ok(if inlining.site_has_libraries { whole } else { proconio::replace(&whole) })
    }

    fn dialects(&self, package: Option<&Package>) -> &'static [Dialect] {
        let Some(edition) = package.and_then(Package::edition) else { return SPEC.dialects };
        let own = OLDER_EDITIONS.iter().find(|dialect| dialect.flags.ends_with(edition));
        own.map_or(SPEC.dialects, std::slice::from_ref)
    }

    /// Cargo wants a `main` in every file, so only a file that also reads input is a program.
    fn is_program(&self, source: &Source) -> bool {
        source.has_main() && self.reads_input(source)
    }

    /// Keeps only the marked part, `struct Solution` and the crate's attributes. With no reader and
    /// no library, that builds much sooner.
    fn reduced_source(&self, source: &Source) -> Option<Source> {
        let Ok(Some(marked_part)) = source.marked_part() else {
            return None;
        };

        let tokens = source.tokens();
        let mut edits = Vec::new();
        for item in source.items(&tokens) {
            let span = scan::span(item);
            let is_marked = span.start < marked_part.end && marked_part.start < span.end;
            let is_crate_attribute = scan::starts_with(item, &["#", "!"]);
            if !is_marked && !is_crate_attribute && source.defined_type(item) != Some(SOLUTION) {
                edits.push(source.blank(item));
            }
        }
        Some(source.edited(edits))
    }

    fn alias_of_outermost(&self, name: &str) -> Option<String> {
        Some(format!("#[allow(unused_imports)]\npub(crate) use crate::{name};\n"))
    }

    fn trim_for_leetcode(&self, source: &Source) -> Vec<Edit> {
        let tokens = source.tokens();
        let mut edits = Vec::new();
        for item in source.items(&tokens) {
            if NOT_FOR_LEETCODE.iter().any(|texts| has(source.head(item), texts))
                || glue::imports_supplied_type(item, &tokens)
                || is_unused_module(source, item, &tokens)
            {
                edits.push(source.removal(item));
            }
        }

        // LeetCode puts code above a submission, and `//!` or `/*!` may not follow code. So each
        // such comment loses its `!`.
        for comment in source.comments() {
            let is_removed = edits.iter().any(|(range, _)| range.contains(&comment.start));
            if !is_removed && comment.text.get(2..3) == Some("!") {
                edits.push((comment.start + 2..comment.start + 3, String::new()));
            }
        }
        edits
    }
}

/// Adds the package's libraries to the plan, and the flags that link them to `arguments`. If cargo
/// cannot build them, its error is kept for a failed build, since the source may not need them.
fn link_dependencies(
    package: &Package,
    is_alone: bool,
    plan: &mut BuildPlan,
    arguments: &mut Vec<OsString>,
) {
    let libraries = match package.libraries() {
        Ok(libraries) => libraries,
        Err(cargo_error) => {
            plan.add_failure_note(cargo_error.clone());
            return;
        }
    };

    plan.hints.push(Hint { trigger: Some("fastout"), note: FASTOUT_NOTE.into() });
    for library in libraries {
        if !(is_alone && library.is_local) {
            link(library, plan, arguments);
        }
    }
}

/// Links those of the package's libraries that the source names and LeetCode has too.
fn link_leetcode_libraries(
    package: &Package,
    source: &Source,
    plan: &mut BuildPlan,
    arguments: &mut Vec<OsString>,
) {
    let tokens = source.tokens();
    for offered in SPEC.libraries {
        if scan::has_any(&tokens, offered.names)
            && let Ok(libraries) = package.libraries()
            && let Some(library) = libraries.iter().find(|it| it.name == offered.names[0])
        {
            link(library, plan, arguments);
        }
    }
}

fn link(library: &package::Library, plan: &mut BuildPlan, arguments: &mut Vec<OsString>) {
    let indirect_libraries = library.file.with_file_name("deps");
    arguments.push(format!("--extern={}={}", library.name, library.file.display()).into());
    arguments.push(format!("-Ldependency={}", indirect_libraries.display()).into());
    plan.libraries.push(library.file.clone());
}

/// Tells whether the tokens contain a `mod name;`.
fn has_module_declaration(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|three| three[0].text == "mod" && three[2].text == ";")
}

/// Tells whether an item is a `mod name;` that no path in `file` goes through.
fn is_unused_module(source: &Source, item: &[Token], file: &[Token]) -> bool {
    let Some(name) = scan::name_after(source.head(item), &["mod"]) else {
        return false;
    };
    source.body(item).is_empty() && !has(file, &[name, ":", ":"])
}

/// Returns the length of the raw string that `rest` starts with. For a lifetime or a label it
/// returns 1, so that the `'` is a token by itself and opens no literal.
fn raw_string_or_lifetime_length(rest: &str) -> Option<usize> {
    if let Some(after_quote) = rest.strip_prefix('\'') {
        let is_character =
            after_quote.starts_with('\\') || after_quote.chars().nth(1) == Some('\'');
        return if is_character { None } else { Some(1) };
    }

    let after_prefix = ["r", "br", "cr"].iter().find_map(|prefix| rest.strip_prefix(prefix))?;
    let after_hashes = after_prefix.trim_start_matches('#');
    let hashes = &after_prefix[..after_prefix.len() - after_hashes.len()];
    let contents = after_hashes.strip_prefix('"')?;
    let (_, after) = contents.split_once(&format!("\"{hashes}"))?;
    Some(rest.len() - after.len())
}

/// Puts `folder` before each relative path in an `include!`, `include_str!` or `include_bytes!`.
/// rustc takes no relative path there when it reads the source from stdin.
fn with_absolute_includes(source: &Source, folder: &Path) -> Source {
    let mut edits = Vec::new();
    for window in source.tokens().windows(4) {
        if let [name, bang, _bracket, literal] = window
            && name.text.starts_with("include")
            && bang.text == "!"
            && literal.quoted_text().is_some_and(|path| Path::new(path).is_relative())
        {
            let absolute = format!("concat!({:?}, {})", folder.join(""), literal.text);
            edits.push((literal.range(), absolute));
        }
    }
    source.edited(edits)
}

#[test]
fn only_stdin_a_library_or_a_module_file_reads() {
    use crate::languages::{RUST, source::assert_only_programs_read};

    let programs = [
        "fn main() { std::io::stdin().lines(); }",
        "use std::io::*; fn read() { stdin().lines(); } fn main() { read() }",
        "use proconio::input; fn main() { input!(n: u8); }",
        "mod input; fn main() { input::run(solve) }",
        "fn main() { pushbox::run(solve) }",
    ];
    let others = [
        "fn read() { std::io::stdin(); }",
        "fn main() { let stdin = 1; let pushbox = stdin; child.stdin(); }",
        "fn main() {} mod helpers { fn read() {} }",
        "fn main() {} #[cfg(test)] mod tests;",
    ];
    assert_only_programs_read(RUST, &programs, &others);
}
