//! C and C++ are built by GCC or clang.

mod flags;
mod glue;
mod headers;
mod older_standards;
mod precompiled;
mod reads_input;

pub use flags::header_folders;

use super::build_plan::{BuildFile, Hint, argv, in_out};
use super::nodes::{self, NODES};
use super::scan::{self, Syntax, Token, has, has_any};
use super::source::Source;
use super::toolchain::search_path;
use super::{
    BuildEnv, BuildPlan, BuildRequest, Checks, Dialect, Inlining, ItemKind, Language, LanguageSpec,
    Rejection,
};
use flags::HEADER_PATH_VARIABLES;
use headers::{ALL_HEADERS, ALL_HEADERS_FALLBACK, include_all_headers};
use std::path::Path;

/// Every build has these flags. Sites define `ONLINE_JUDGE`, and their `char` is signed.
const FLAGS: &str = "-O2 -Wall -Wno-sign-compare -Wno-misleading-indentation -fsigned-char \
                     -DONLINE_JUDGE -pthread -MD -MF {out}/solution.d";
/// GCC 14 and clang 16 make errors of these habits of old C, which sites' compilers only warn of.
const OLD_C_FLAGS: &str = "-Wno-error=implicit-int -Wno-error=implicit-function-declaration \
                           -Wno-error=int-conversion -Wno-error=incompatible-pointer-types";
const SANITIZER_FLAGS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

/// GCC and clang say one of these of a header that they cannot find.
const MISSING_HEADER_SIGNS: [&str; 2] = ["No such file", "file not found"];
/// Clang starts so when it cannot find one of GCC's extensions.
const MISSING_EXTENSION_SIGNS: [&str; 2] = ["error: 'ext/", "error: 'bits/"];
const EXTENSION_NOTE: &str = "note: libc++ lacks GCC's extensions, such as pb_ds: use GCC, as \
                              with CXX=g++, or on macOS CXX=g++-15";
const NO_FLAGS_NOTE: &str =
    "note: the site has none of your own flags and macros, so this build had none";
const ONE_FILE_NOTE: &str =
    "note: a submission is one file, so move into it what it takes from others";

/// C and C++ share all their behaviour, and differ only in their spec.
pub struct CFamily(LanguageSpec);

pub const C: CFamily = CFamily(LanguageSpec {
    name: "C",
    extensions: &["c"],
    compiler_variable: "CC",
    flags_variable: Some("CFLAGS"),
    compilers: &["cc", "gcc", "clang"],
    probe: &["--version"],
    dialects: &[
        Dialect { name: "C17", flags: "-std=gnu17" },
        Dialect { name: "C99", flags: "-std=gnu99" },
        Dialect { name: "C89", flags: "-std=gnu89" },
        // Only GCC 14 and later need this flag, or know it for C.
        Dialect { name: "lenient C", flags: "-std=gnu17 -fpermissive" },
    ],
    syntax: Syntax {
        is_indented: false,
        nests_comments: false,
        has_directives: true,
        quotes: &["\"", "'"],
        special_length: raw_string_length,
    },
    class_words: &[],
    namespace_words: &["namespace"],
    takes_any_bytes: true,
    exception: None,
    runtime_mebibytes: 1.5,
    out_of_memory: None,
    assertion_flag: None,
    driver_frames: &[
        "pushbox-driver",
        "judge_driver",
        "inlined from",
        " in __libc_start",
        " in _start ",
    ],
    undefined_name_signs: &[
        "was not declared",
        "has not been declared",
        "does not name a type",
        "incomplete type",
        "undeclared identifier",
        "unknown type name",
        "undefined reference",
    ],
    libraries: &[],
    always_gets_nodes: true,
    templates: &[("program", include_str!("templates/program.c"))],
    helper_templates: &[],
});

pub const CPP: CFamily = CFamily(LanguageSpec {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    compiler_variable: "CXX",
    flags_variable: Some("CXXFLAGS"),
    compilers: &["c++", "g++", "clang++"],
    dialects: &[
        Dialect { name: "C++23", flags: "-std=gnu++2b" },
        Dialect { name: "C++20", flags: "-std=gnu++2a" },
        Dialect { name: "C++17", flags: "-std=gnu++17" },
        Dialect { name: "C++14", flags: "-std=gnu++14" },
        Dialect { name: "C++11", flags: "-std=gnu++11" },
        Dialect { name: "C++98", flags: "-std=gnu++98" },
    ],
    class_words: &["class", "struct"],
    runtime_mebibytes: 3.5,
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.cpp")),
        ("method", include_str!("templates/method.cpp")),
        ("program", include_str!("templates/program.cpp")),
    ],
    ..C.0
});

impl Language for CFamily {
    fn spec(&self) -> &LanguageSpec {
        &self.0
    }

    fn plan(&self, request: &BuildRequest, env: &BuildEnv) -> BuildPlan {
        // No file of the user's has this name, so an `#include` never finds the copy.
        let copy = format!("pushbox-copy.{}", self.0.extensions[0]);
        let mut plan = BuildPlan {
            files: files_to_compile(request, env, &copy),
            run: argv("{out}/solution"),
            alias: in_out(&copy),
            hints: self.hints_on_missing_headers(request),
            ..BuildPlan::default()
        };

        let mut toolchain = env.toolchain.clone();
        toolchain.flags = flags::with_absolute_paths(&toolchain.flags);
        toolchain.local_flags = flags::with_absolute_paths(&toolchain.local_flags);
        for variable in HEADER_PATH_VARIABLES {
            let folders = if request.is_alone { Vec::new() } else { search_path(variable) };
            plan.environment.push((variable, std::env::join_paths(folders).unwrap_or_default()));
        }
        if request.is_alone {
            toolchain.flags = flags::for_a_site(&toolchain.flags);
            toolchain.local_flags.clear();
            if toolchain.flags != env.toolchain.all_flags() {
                plan.add_failure_note(NO_FLAGS_NOTE.into());
            }
            let tokens = request.source.tokens();
            for node in NODES {
                if request.entry.is_some()
                    && !nodes::definitions(request.source, &tokens, node).is_empty()
                {
                    plan.add_failure_note(format!(
                        "note: LeetCode defines `{node}` itself, so give yours another name"
                    ));
                }
            }
        }

        let checks = check_flags(request.checks);
        let flags = format!("{FLAGS} {} {} {checks}", request.site_flags, env.dialect.flags);
        let mut arguments = argv(&flags);
        // A check by a strict standard is to keep its errors.
        if self.0.name == C.0.name && !env.dialect.flags.contains("error") {
            arguments.extend(argv(OLD_C_FLAGS));
        }
        arguments.extend(argv("-idirafter {out}/pushbox-include -o {out}/solution"));
        arguments.push(in_out(&plan.files[0].name).into());
        if let Some(option) = toolchain.stack_option() {
            arguments.push(format!("-Wl,{option}").into());
        }
        arguments.extend(argv("-lm -iquote"));
        arguments.push(env.folder.into());
        plan.build = toolchain.command(arguments);

        plan.precompiled_header = precompiled::plan(request, &toolchain, &flags, env.folder);
        plan
    }

    fn checks_for_hidden_faults(&self) -> Checks {
        Checks::Sanitizers
    }

    fn is_main(&self, item: &[Token]) -> bool {
        let head = scan::head(item, &self.0.syntax);
        let has_block = head.len() < item.len();
        has_block && has(head, &["main", "("])
    }

    fn reads_input(&self, source: &Source) -> bool {
        reads_input::is_read(source)
    }

    fn method_name<'a>(&self, head: &[Token<'a>]) -> Option<&'a str> {
        let at = (0..head.len()).find(|&at| is_function_name(head, at))?;
        // The scanner ends an item at the brace in `Solution() : a{1}, b(2) {}`. What is left of
        // the initializers then looks like a method that starts with a comma.
        let is_initializer = head[0].text == ",";
        let is_other_member =
            has_any(&head[..=at], &["=", "operator", "using", "typedef", "friend"]);
        if is_initializer || is_other_member {
            return None;
        }
        Some(head[at].text)
    }

    fn is_public(&self, _head: &[Token]) -> Option<bool> {
        None
    }

    fn item_kind(&self, item: &[Token], _name: &str) -> ItemKind {
        match item[0].text {
            "using" if has(item, &["="]) => ItemKind::Alias,
            "using" => ItemKind::Import,
            _ => ItemKind::Other,
        }
    }

    fn inline(
        &self,
        source: &Source,
        path: &Path,
        inlining: &mut Inlining,
    ) -> Result<Source, String> {
        headers::inline(source, path, inlining)
    }

    fn alias_of_outermost(&self, name: &str) -> Option<String> {
        Some(format!("using ::{name};\n"))
    }

    fn flags_for_a_site(&self, flags: &[String]) -> Vec<String> {
        flags::for_a_site(flags)
    }

    fn diagnose(&self, diagnostics: &str) -> Rejection {
        older_standards::diagnose(diagnostics)
    }
}

impl CFamily {
    fn hints_on_missing_headers(&self, request: &BuildRequest) -> Vec<Hint> {
        let variable = self.0.flags_variable.unwrap_or_default();
        let mut note = format!("note: to add a folder of headers, set {variable}=\"-I FOLDER\"");
        if request.is_alone {
            note = format!("{ONE_FILE_NOTE}\n{note}");
        }

        let mut hints = Vec::new();
        for sign in MISSING_EXTENSION_SIGNS {
            hints.push(Hint { trigger: Some(sign), note: EXTENSION_NOTE.into() });
        }
        for sign in MISSING_HEADER_SIGNS {
            hints.push(Hint { trigger: Some(sign), note: note.clone() });
        }
        hints
    }
}

/// Returns a build's files. The compiler is given the first: the driver
/// if there is an entry to call, and otherwise the user's source under the name `copy`.
fn files_to_compile(request: &BuildRequest, env: &BuildEnv, copy: &str) -> Vec<BuildFile> {
    let mut files = Vec::new();
    if let Some(entry) = request.entry {
        let mut preamble = include_all_headers();
        // If the user's files define a node, the driver leaves out its own. LeetCode never does, so
        // a bundle is checked with the driver's nodes in place.
        if !request.is_alone {
            let path = env.source_path(request);
            // The compiler reports a header that cannot be read, if it needs that header.
            let whole = headers::inline(request.source, &path, &mut Inlining::default());
            preamble += &glue::own_node_marks(whole.as_ref().unwrap_or(request.source));
        }
        let driver = glue::driver(entry, &preamble, copy);
        files.push(BuildFile::new("pushbox-driver.cpp", driver));
        files.push(BuildFile::new(copy, glue::solution(request.source, entry).bytes_to_compile()));
    } else {
        files.push(BuildFile::new(copy, request.source.bytes_to_compile()));
    }
    files.push(BuildFile::new(format!("pushbox-include/{ALL_HEADERS}"), ALL_HEADERS_FALLBACK));
    if request.is_alone && request.site_has_libraries {
        for (name, file) in headers::ac_library(request.source.language, request.path) {
            let contents = std::fs::read(file).unwrap_or_default();
            files.push(BuildFile::new(format!("pushbox-include/{name}"), contents));
        }
    }
    files
}

fn check_flags(checks: Checks) -> String {
    match checks {
        Checks::None => String::new(),
        Checks::Sanitizers => SANITIZER_FLAGS.into(),
        Checks::Debug => format!("-O1 {SANITIZER_FLAGS} -D_GLIBCXX_ASSERTIONS"),
    }
}

/// Tells whether `head[at]` could be the name of a function that the head declares: a word before
/// a parenthesis, which is neither a keyword nor inside a type such as `function<int(int)>`.
fn is_function_name(head: &[Token], at: usize) -> bool {
    let word = head[at].text;
    if !head[at].is_word() || !scan::starts_with(&head[at + 1..], &["("]) {
        return false;
    }

    let is_keyword =
        word.starts_with("__") || ["decltype", "alignas", "static_assert"].contains(&word);
    let before = &head[..at];
    let is_in_brackets = [("<", ">"), ("[", "]"), ("(", ")")]
        .iter()
        .any(|(open, close)| count(before, open) > count(before, close));
    !is_keyword && !is_in_brackets
}

fn count(tokens: &[Token], text: &str) -> usize {
    tokens.iter().filter(|token| token.text == text).count()
}

/// Returns the length of the raw string that `rest` starts with, such as `R"x(text)x"`.
fn raw_string_length(rest: &str) -> Option<usize> {
    let (delimiter, contents) = rest.strip_prefix("R\"")?.split_once('(')?;
    let (_, after) = contents.split_once(&format!("){delimiter}\""))?;
    Some(rest.len() - after.len())
}

#[test]
fn a_directive_ends_at_a_comment_but_not_at_one_in_a_literal() {
    for directive in [
        r#"#define OPEN "/*""#,
        r#"#define SITE "http://a/*b" "\"/*""#,
        r#"#define QUOTE '"'"#,
        "#define MANY 1'000",
        "#error don't",
    ] {
        let text = format!("{directive}/* a\n */ class A {{ char c = 'x'; }};");
        let tokens = scan::tokenize(&text, &CPP.0.syntax).code;
        assert_eq!([tokens[0].text, tokens[1].text], [directive, "class"]);
    }
}
