//! C and C++, by GCC or clang.

mod headers;

use super::entry::{Entry, NODES};
use super::scan::{self, Syntax, Token, find, has, has_any};
use super::source::Source;
use super::{
    Checks, Diagnosis, Dialect, Facts, Language, Plan, Prelude, Recipe, Setting, in_out, words,
};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Judges define `ONLINE_JUDGE`, and their `char` is signed.
const FLAGS: &str = "-O2 -Wall -Wno-sign-compare -Wno-misleading-indentation -fsigned-char \
                     -DONLINE_JUDGE -pthread -MD -MF {out}/solution.d";
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";
const ALL_HEADERS: &str = "bits/stdc++.h";

/// What an error says where a newer standard has broken old code. Trying the older ones takes
/// seconds, so no other error waits for that.
const ERRORS_OF_AGE: &str = "C++1|C++2|C99|ambiguous|redeclared|redefinition|conflict|istream|narrow|\
    static assertion|static_assert|deleted|rvalue|literal operator|brace-enclosed|data types";
/// Words in the faulty line that a newer standard has taken away, or taken for itself.
const WORDS_OF_AGE: &str = "gets register throw random_shuffle auto_ptr bind1st bind2nd \
    ptr_fun mem_fun mem_fun_ref make_pair requires concept constexpr consteval constinit nullptr \
    noexcept decltype alignas char8_t co_await co_return co_yield u8 inline restrict";

pub struct CFamily(Facts);

pub const C: CFamily = CFamily(Facts {
    name: "C",
    extensions: &["c"],
    variable: "CC",
    compilers: &["cc", "gcc", "clang"],
    probe: &["--version"],
    dialects: &[
        Dialect { name: "C17", flags: "-std=gnu17" },
        Dialect { name: "C99", flags: "-std=gnu99" },
        Dialect { name: "C89", flags: "-std=gnu89" },
    ],
    syntax: Syntax {
        is_indented: false,
        nests_comments: false,
        has_directives: true,
        quotes: &["\"", "'"],
        special_length: raw_string,
    },
    class_words: &[],
    namespace_words: &["namespace"],
    input_words: &["cin", "scanf", "stdin", "getchar", "getchar_unlocked", "gets", "read"],
    takes_any_bytes: true,
    exception: None,
    driver_frames: &[
        "pushbox-driver",
        "judge_driver",
        "inlined from",
        " in __libc_start",
        " in _start ",
    ],
    templates: &[("program", include_str!("templates/program.c"))],
});

pub const CPP: CFamily = CFamily(Facts {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    variable: "CXX",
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
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.cpp")),
        ("method", include_str!("templates/method.cpp")),
        ("program", include_str!("templates/program.cpp")),
    ],
    ..C.0
});

impl Language for CFamily {
    fn facts(&self) -> &Facts {
        &self.0
    }

    fn plan(&self, recipe: &Recipe, setting: &Setting) -> Plan {
        // No file of the user's has this name, so an `#include` never finds the copy.
        let copy = format!("pushbox-copy.{}", self.0.extensions[0]);
        let all_headers = include_str!("all_headers.h");
        let any_headers = format!(
            "#if __has_include(<{ALL_HEADERS}>)\n#include <{ALL_HEADERS}>\n#else\n{all_headers}#endif\n"
        );
        let mut files = match recipe.entry {
            Some(entry) => in_driver(recipe.source, entry, &copy, &any_headers),
            None => vec![(copy.clone(), recipe.source.bytes_to_compile())],
        };
        files.push((format!("pushbox-include/{ALL_HEADERS}"), all_headers.into()));

        let checks = match recipe.checks {
            Checks::None => String::new(),
            Checks::Sanitizers => SANITIZERS.into(),
            Checks::Debug => format!("-O1 {SANITIZERS} -D_GLIBCXX_ASSERTIONS"),
        };
        let flags = format!("{FLAGS} {} {checks}", setting.dialect.flags);
        let mut arguments =
            words(&format!("{flags} -idirafter {{out}}/pushbox-include -o {{out}}/solution"));
        arguments.extend([
            in_out(&files[0].0).into(),
            "-lm".into(),
            "-iquote".into(),
            setting.folder.into(),
        ]);
        let mut plan =
            Plan { run: words("{out}/solution"), alias: in_out(&copy), files, ..Plan::default() };

        let mut toolchain = setting.toolchain.clone();
        if recipe.is_alone {
            toolchain.flags = self.flags_for_a_judge(&toolchain.flags);
            plan.environment.extend(headers::VARIABLES.map(|name| (name, OsString::new())));
            let hint = "note: a submission is one file, so move into it what it takes from others";
            plan.hints
                .extend(["No such file", "file not found"].map(|sign| (sign.into(), hint.into())));
        }
        // Anything above the `#include`, even a pragma, might change what the headers mean.
        let first = recipe.source.tokens().first().map(|first| first.text.replace([' ', '\t'], ""));
        let starts_with_all =
            recipe.entry.is_some() || first == Some(format!("#include<{ALL_HEADERS}>"));
        let has_own_headers = !headers::split_flags(&toolchain.flags).1.is_empty();
        plan.prelude = (starts_with_all && !recipe.is_alone && !has_own_headers).then(|| Prelude {
            file: ("all.h", any_headers),
            build: toolchain.command(words(&format!(
                "{flags} -x c++-header {{out}}/all.h -o {{out}}/all.h.gch"
            ))),
            flags: words("-include {out}/all.h"),
        });
        Plan { build: toolchain.command(arguments), ..plan }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        let [head, _] = scan::head_and_body(item, &self.0.syntax);
        has(head, &["main", "("]) && head.len() < item.len()
    }

    fn method<'a>(&self, head: &[Token<'a>], is_public: bool) -> Option<(Token<'a>, bool)> {
        let is_name = |&at: &usize| {
            let (before, word) = (&head[..at], head[at].text);
            let count = |sign| before.iter().filter(|token| token.text == sign).count();
            let is_in_a_type =
                count("<") > count(">") || count("[") > count("]") || count("(") > count(")");
            let is_keyword =
                word.starts_with("__") || ["decltype", "alignas", "static_assert"].contains(&word);
            head[at].is_word() && head[at + 1].text == "(" && !is_in_a_type && !is_keyword
        };
        let at = (0..head.len().saturating_sub(1)).find(is_name)?;
        // A comma starts what is left of a constructor's initializers, after one in braces.
        let is_other = head[0].text == ","
            || has_any(&head[..=at], &["=", "operator", "using", "typedef", "friend"]);
        (!is_other).then_some((head[at], is_public))
    }

    fn inline(
        &self,
        source: &Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Source, String> {
        headers::inline(source, path, files)
    }

    /// The judge has none of the user's folders, and its own standard.
    fn flags_for_a_judge(&self, flags: &[String]) -> Vec<String> {
        headers::split_flags(flags)
            .0
            .into_iter()
            .filter(|flag| !flag.starts_with("-std="))
            .collect()
    }

    fn diagnose(&self, words: &str) -> Diagnosis {
        let mut lines = words.lines().skip_while(|line| !line.contains("error:"));
        let error = lines.next().unwrap_or_default();
        let quoted_source = lines.next().unwrap_or_default();
        // Less the file's name, which could hold any word.
        let error = error.split_once("error:").unwrap_or_default().1;
        let says = |signs: &str| signs.split('|').any(|sign| error.contains(sign));
        let mut quoted_words = quoted_source.split(|c| !scan::is_word_character(c));
        if says("unrecognized|invalid value|no option") && says("-std=|-Werror=") {
            Diagnosis::UnknownDialect
        } else if says(ERRORS_OF_AGE)
            || quoted_words.any(|word| WORDS_OF_AGE.split(' ').any(|aged| aged == word))
        {
            Diagnosis::MayBuildInAnother
        } else {
            Diagnosis::Plain
        }
    }
}

/// The driver's file, which includes the other: the solution less its `main`.
fn in_driver(source: &Source, entry: &Entry, copy: &str, headers: &str) -> Vec<(String, Vec<u8>)> {
    let tokens = source.tokens();
    let items = source.items(&tokens);
    let mains = items.iter().filter(|item| source.language.is_main(item));
    let mut edits: Vec<_> = mains.map(|item| source.blank(item)).collect();
    let own_nodes = items
        .iter()
        .filter_map(|item| source.defined_type(item))
        .filter(|name| NODES.contains(name));
    let defines: String =
        own_nodes.map(|name| format!("#define JUDGE_OWN_{}\n", name.to_uppercase())).collect();

    let mut names: Vec<_> = entry
        .methods
        .iter()
        .filter(|method| !method.is_constructor)
        .map(|method| &method.name)
        .collect();
    names.dedup();
    let mut steps: String = names.iter().map(|name| format!("JUDGE_CALL({name}) || ")).collect();
    if let (false, [method, _, ..]) = (entry.is_design, &entry.methods[..]) {
        // Overloads with one count take the same JSON, so a twin of the entry tells which is meant.
        let head = source.with_text(method.head.clone());
        let head = head.tokens();
        let parameters =
            scan::in_parentheses(&head[find(&head, &[&method.name, "("]).map_or(0, |at| at + 1)..]);
        let twin = format!(" public: static void judge_twin({});", scan::one_line(parameters));
        edits.push((entry.body.end..entry.body.end, twin));
        steps += &format!("JUDGE_CALL_TWIN({}) || ", method.name);
    }
    let (driver, class) = (include_str!("driver.cpp"), entry.path.join("::"));
    let driver = format!(
        "{defines}{headers}{driver}#include \"{copy}\"\n\
         signed main() {{ judge_driver::serve<{class}>([](auto &judge_object) {{ return {steps}false; }}); }}\n"
    );
    vec![
        ("pushbox-driver.cpp".into(), driver.into()),
        (copy.into(), source.edited(edits).bytes_to_compile()),
    ]
}

fn raw_string(rest: &str) -> Option<usize> {
    let (fence, body) = rest.strip_prefix("R\"")?.split_once('(')?;
    Some(rest.len() - body.split_once(&format!("){fence}\""))?.1.len())
}

#[test]
fn only_an_error_that_age_may_explain_is_tried_again() {
    for (words, diagnosis) in [
        ("a.cpp:3:9: error: reference to ‘data’ is ambiguous", Diagnosis::MayBuildInAnother),
        (
            "a.cpp:3:9: error: no match for ‘operator>>’ (operand types are ‘std::istream’ and ‘char*’)",
            Diagnosis::MayBuildInAnother,
        ),
        (
            "a.cpp:3:9: error: expected unqualified-id\n 3 | int concept;",
            Diagnosis::MayBuildInAnother,
        ),
        (
            "ambiguous_error.cpp:3:9: error: invalid use of ‘constexpr size()’\n 3 | a.size + targets;",
            Diagnosis::Plain,
        ),
        ("c++: error: unrecognized command-line option ‘-std=gnu++2b’", Diagnosis::UnknownDialect),
    ] {
        assert!(CPP.diagnose(words) == diagnosis, "{words}");
    }
}
