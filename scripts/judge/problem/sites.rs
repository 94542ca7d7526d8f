//! Each site's rules, chosen by the prefix of a problem's name. They come from statements, FAQs
//! and open-source clients, not from a live submission.

use crate::languages::scan::{Token, has};
use crate::languages::source::Source;
use crate::languages::{C, CPP, Dialect, JAVA, Lang, PYTHON, RUST};
use std::ops::RangeInclusive;

/// A binary may have a port in this language, for the sites that do not take its own.
pub const PORT_LANGUAGE: Lang = C;

/// An online judge, such as LeetCode.
pub struct Site {
    /// A problem's name starts with one of these, and the first is the usual one. A digit must
    /// follow one that does not end with `_`.
    prefixes: &'static [&'static str],
    pub name: &'static str,
    /// Tells whether a pasted page is the site's.
    is_its_page: fn(&str) -> bool,
    /// Whether it takes a class and judges what its methods return, and not a whole program.
    pub calls_a_method: bool,
    pub layout: Layout,
    /// The lengths of source that it takes.
    source_bytes: RangeInclusive<usize>,
    /// It is said to take no longer source, but that is not confirmed.
    likely_max_source_bytes: usize,
    /// A solution runs with these variables.
    pub environment: &'static [(&'static str, &'static str)],
    languages: &'static [LanguageRules],
}

/// What a site compares of an output, beside the tokens.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Nothing,
    /// Other lines, or other spaces within them, are a wrong answer. Their ends do not count.
    Lines,
    /// Any other white space is a presentation error.
    LinesAndTheirEnds,
}

/// How a site treats one of the languages that it takes.
#[derive(Clone)]
pub struct LanguageRules {
    pub language: Lang,
    /// What to pick in the site's menu. `None` means the dialect that passed, or else the language.
    pub menu_name: Option<&'static str>,
    /// A bundle must pass in one dialect of each list. With no list, in one of the language's own.
    pub dialects: &'static [&'static [Dialect]],
    /// Every build of a solution has these flags, by which its code can tell the site.
    pub flags: &'static str,
    /// Whether the site has the language's contest libraries: ac-library, or published crates.
    pub has_libraries: bool,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mebibytes: Option<f64>,
    /// Whether the site runs submissions under the sanitizers.
    pub is_sanitized: bool,
    /// Another language to submit the same text as, if it does not build in this one.
    pub fallback: Option<Lang>,
    /// Says why the site would not compile a text that builds here.
    pub reject_reason: fn(&Source) -> Option<&'static str>,
    /// What the time and the memory limit are multiplied by.
    pub limit_multiplier: f64,
    /// The site's compiler, and then others that are as new. Each is a word of its version line,
    /// with its major version.
    compilers: &'static [(&'static str, u32)],
    /// What a check here cannot know.
    pub caveat: Option<&'static str>,
}

const fn usual(language: Lang) -> LanguageRules {
    LanguageRules {
        language,
        menu_name: None,
        dialects: &[],
        flags: "",
        has_libraries: false,
        stack_mebibytes: None,
        is_sanitized: false,
        fallback: None,
        reject_reason: |_| None,
        limit_multiplier: 1.0,
        compilers: &[],
        caveat: None,
    }
}

const fn dialect(name: &'static str, flags: &'static str) -> Dialect {
    Dialect { name, flags }
}

const RUST_2024: LanguageRules =
    LanguageRules { dialects: &[&[dialect("", "--edition=2024")]], ..usual(RUST) };
const PYTHON_3: LanguageRules = LanguageRules { menu_name: Some("Python3"), ..usual(PYTHON) };
/// The rules of a site whose C is C89. Newer C is mostly C++ too, which such a site also takes.
const OLD_C: LanguageRules = LanguageRules {
    menu_name: Some("GCC or G++"),
    dialects: &[&[dialect("C89", "-std=c89 -pedantic-errors")]],
    fallback: Some(CPP),
    ..usual(C)
};
const UNKNOWN_STANDARD: &str =
    "the C++ standard is not known: the check took the newest that builds";

const OTHER: Site = Site {
    prefixes: &[],
    name: "the judge",
    is_its_page: |_| false,
    calls_a_method: false,
    layout: Layout::Nothing,
    source_bytes: 1..=usize::MAX,
    likely_max_source_bytes: usize::MAX,
    environment: &[],
    languages: &[
        usual(RUST),
        LanguageRules { menu_name: Some("C"), ..usual(C) },
        LanguageRules { menu_name: Some("C++"), ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
};

const LEETCODE: Site = Site {
    prefixes: &["leetcode_"],
    name: "LeetCode",
    calls_a_method: true,
    languages: &[
        RUST_2024,
        LanguageRules {
            menu_name: Some("C++"),
            dialects: &[&[dialect("C++23", "-std=gnu++2b"), dialect("C++23", "-std=gnu++2a")]],
            is_sanitized: true,
            compilers: &[("clang", 19), ("", 14)],
            ..usual(CPP)
        },
        PYTHON_3,
        LanguageRules { compilers: &[("javac", 21)], ..usual(JAVA) },
    ],
    ..OTHER
};

const HDU: Site = Site {
    prefixes: &["hdu_"],
    name: "HDU",
    is_its_page: |page| page.contains("(Java/Others)"),
    layout: Layout::LinesAndTheirEnds,
    source_bytes: 51..=65_536,
    languages: &[
        OLD_C,
        LanguageRules { menu_name: Some("G++"), caveat: Some(UNKNOWN_STANDARD), ..usual(CPP) },
        LanguageRules {
            limit_multiplier: 2.0,
            caveat: Some("its version of Java is not known"),
            ..usual(JAVA)
        },
    ],
    ..OTHER
};

const AIZU: Site = Site {
    prefixes: &["aizu_"],
    name: "Aizu",
    languages: &[
        // It was last reported at edition 2015, and may have moved on.
        LanguageRules {
            dialects: &[&[dialect("", "--edition=2015")], &[dialect("", "--edition=2018")]],
            ..usual(RUST)
        },
        LanguageRules { menu_name: Some("C"), ..usual(C) },
        LanguageRules { menu_name: Some("C++"), caveat: Some(UNKNOWN_STANDARD), ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
    ..OTHER
};

const POJ: Site = Site {
    prefixes: &["poj_"],
    name: "POJ",
    is_its_page: has_pojs_limits,
    layout: Layout::LinesAndTheirEnds,
    languages: &[
        OLD_C,
        LanguageRules {
            menu_name: Some("G++"),
            // By default a new compiler only warns of newer syntax. Before GCC 12 it lacks the
            // first flags.
            dialects: &[&[
                dialect(
                    "C++98",
                    "-std=gnu++98 -Werror=c++11-extensions -Werror=c++14-extensions \
                     -Werror=c++17-extensions -Werror=c++20-extensions -Wno-long-long",
                ),
                dialect("C++98", "-std=gnu++98 -pedantic-errors -Wno-long-long -Wno-vla"),
            ]],
            reject_reason: includes_all_headers,
            ..usual(CPP)
        },
        LanguageRules {
            dialects: &[&[
                dialect("", "--release 6"),
                dialect("", "--release 7"),
                dialect("", "--release 8"),
                dialect("", "--release 11"),
                dialect("", ""),
            ]],
            caveat: Some("its Java is 1.5, older than any that the local compiler offers"),
            ..usual(JAVA)
        },
    ],
    ..OTHER
};

const LUOGU: Site = Site {
    prefixes: &["luogu_"],
    name: "Luogu",
    is_its_page: |page| page.contains("输入输出样例") && page.contains("输入 #1"),
    layout: Layout::Lines,
    environment: &[("ONLINE_JUDGE", "luogu")],
    languages: &[
        RUST_2024,
        LanguageRules {
            menu_name: Some("C"),
            // Its GCC 15 makes errors of these two by itself.
            dialects: &[&[dialect(
                "C99",
                "-std=c99 -fno-asm -Werror=implicit-int -Werror=implicit-function-declaration",
            )]],
            reject_reason: asks_to_optimize,
            ..usual(C)
        },
        LanguageRules {
            dialects: &[&[
                dialect("C++23", "-std=c++2b -fno-asm"),
                dialect("C++20", "-std=c++2a -fno-asm"),
                dialect("C++17", "-std=c++17 -fno-asm"),
                dialect("C++14", "-std=c++14 -fno-asm"),
                dialect("C++11", "-std=c++11 -fno-asm"),
                dialect("C++98", "-std=c++98 -fno-asm"),
            ]],
            reject_reason: asks_to_optimize,
            ..usual(CPP)
        },
        PYTHON_3,
        LanguageRules { stack_mebibytes: Some(1.0), ..usual(JAVA) },
    ],
    ..OTHER
};

const CODEFORCES_STACK: Option<f64> = Some(256.0);

const CODEFORCES: Site = Site {
    prefixes: &["cf_", "cf", "codeforces_"],
    name: "Codeforces",
    is_its_page: |page| page.contains("time limit per test"),
    likely_max_source_bytes: 65_536,
    languages: &[
        LanguageRules {
            flags: "--cfg=ONLINE_JUDGE",
            stack_mebibytes: CODEFORCES_STACK,
            ..usual(RUST)
        },
        LanguageRules { menu_name: Some("C"), stack_mebibytes: CODEFORCES_STACK, ..usual(C) },
        LanguageRules { stack_mebibytes: CODEFORCES_STACK, ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
    ..OTHER
};

const ATCODER: Site = Site {
    prefixes: &["atcoder_", "abc", "arc", "agc", "ahc"],
    name: "AtCoder",
    is_its_page: |page| page.contains(" sec / Memory Limit") || page.contains(" sec / メモリ制限"),
    languages: &[
        LanguageRules {
            has_libraries: true,
            caveat: Some("the crates and their versions may differ from those of this check"),
            ..RUST_2024
        },
        LanguageRules { menu_name: Some("C"), ..usual(C) },
        LanguageRules { flags: "-DATCODER", has_libraries: true, ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
    ..OTHER
};

static SITES: [Site; 7] = [LEETCODE, HDU, AIZU, POJ, LUOGU, CODEFORCES, ATCODER];

/// Tells whether a page has limits such as `Time Limit: 1000MS` and `Memory Limit: 10000K`.
fn has_pojs_limits(page: &str) -> bool {
    [("Time Limit: ", "MS"), ("Memory Limit: ", "K")].iter().all(|(label, unit)| {
        let (_, rest) = page.split_once(label).unwrap_or_default();
        let figure = rest.split(char::is_whitespace).next().unwrap_or_default();
        figure.trim_start_matches(|c: char| c.is_ascii_digit()) == *unit
    })
}

fn includes_all_headers(source: &Source) -> Option<&'static str> {
    for token in source.tokens() {
        if token.text.starts_with('#') && token.text.contains("bits/stdc++.h") {
            return Some("its C++98 compiler has no <bits/stdc++.h>: include each header by name");
        }
    }
    None
}

fn asks_to_optimize(source: &Source) -> Option<&'static str> {
    let tokens = source.tokens();
    if tokens.iter().any(is_optimize_pragma) || tokens.windows(8).any(starts_optimize_attribute) {
        return Some("it takes no `optimize` pragma or attribute: remove that, and tick O2 there");
    }
    None
}

/// Tells whether a token is `#pragma GCC optimize`, or the same as the string of a `_Pragma`.
fn is_optimize_pragma(token: &Token) -> bool {
    let is_directive = token.text.starts_with('#') && token.text.contains("pragma");
    (is_directive || token.text.starts_with("\"GCC ")) && token.text.contains("optimize")
}

/// Tells whether the tokens start as `__attribute__((optimize` or `gnu::optimize` does.
fn starts_optimize_attribute(tokens: &[Token]) -> bool {
    let is_attribute = tokens[0].text == "__attribute__" || has(&tokens[..2], &["gnu", ":"]);
    is_attribute && tokens.iter().any(|token| token.text.trim_matches('_') == "optimize")
}

impl Site {
    /// Finds a problem's site by the prefix of its name.
    pub fn of(problem: &str) -> &'static Self {
        let has_prefix = |prefix: &&str| {
            let Some(rest) = problem.strip_prefix(prefix) else { return false };
            prefix.ends_with('_') || rest.starts_with(|c: char| c.is_ascii_digit())
        };
        SITES.iter().find(|site| site.prefixes.iter().any(has_prefix)).unwrap_or(&OTHER)
    }

    /// Returns what a problem's name usually starts with.
    pub fn prefix(&self) -> &'static str {
        self.prefixes.first().unwrap_or(&"")
    }

    /// Finds the site that a pasted page is from, if it has rules of its own.
    pub fn of_page(page: &str) -> Option<&'static Self> {
        SITES.iter().find(|site| (site.is_its_page)(page))
    }

    /// Tells whether it is one of the sites whose rules the tool knows.
    pub fn is_known(&self) -> bool {
        !self.prefixes.is_empty()
    }

    /// Returns the site whose way of calling a class the drivers follow.
    pub fn for_methods() -> &'static Self {
        &LEETCODE
    }

    /// Returns the site's rules for a language, or `None` if it does not take that language.
    pub fn rules_for(&self, language: Lang) -> Option<&LanguageRules> {
        self.languages.iter().find(|rules| rules.language == language)
    }

    /// Returns the rules to check a text by. For a language that the site does not take, those are
    /// the usual ones.
    pub fn rules_or_usual(&self, language: Lang) -> LanguageRules {
        self.rules_for(language).cloned().unwrap_or(usual(language))
    }

    /// Fails if the site takes the language, but not a source of that many bytes.
    pub fn ensure_length(&self, language: Lang, bytes: usize) -> Result<(), String> {
        if self.rules_for(language).is_none() || self.source_bytes.contains(&bytes) {
            return Ok(());
        }
        let (least, most) = self.source_bytes.clone().into_inner();
        Err(format!("{} takes {least} to {most} bytes of source, not {bytes}", self.name))
    }

    /// Returns a warning if the site is likely to refuse a source of that many bytes.
    pub fn doubt_on_length(&self, bytes: usize) -> Option<String> {
        if bytes <= self.likely_max_source_bytes {
            return None;
        }
        let kilobytes = self.likely_max_source_bytes / 1024;
        Some(format!(
            "{} is said to take no more than {kilobytes} KB: take from a library only what you use",
            self.name
        ))
    }

    /// Says what to do with a submission that passed in `dialect`.
    pub fn advice(&self, problem: &str, language: Lang, dialect: &str) -> String {
        let language_name = language.spec().name;
        let Some(rules) = self.rules_for(language) else {
            let taken: Vec<&str> =
                self.languages.iter().map(|rules| rules.language.spec().name).collect();
            return format!(
                "This is {language_name}, which {} will not take: it takes {}",
                self.name,
                taken.join(", ")
            );
        };

        let place = if !self.is_known() {
            format!("{} of {problem}", self.name)
        } else if Self::of(problem).name == self.name {
            let code = problem.strip_prefix(self.prefix()).unwrap_or(problem);
            format!("{} problem {}", self.name, code.to_uppercase())
        } else {
            self.name.into()
        };
        let menu_name = match rules.menu_name {
            Some(name) => name,
            None if dialect.is_empty() => language_name,
            None => dialect,
        };
        format!("Paste into {place} and pick {menu_name}")
    }

    /// Returns a note for a failed build if the local compiler is older than the site's. `version`
    /// is the local one's version line.
    pub fn note_on_older_compiler(&self, language: Lang, version: &str) -> Option<String> {
        let compilers = self.rules_for(language)?.compilers;
        let (_, needed) = compilers.iter().find(|(word, _)| version.contains(word))?;
        let major: u32 =
            version.split(' ').find_map(|word| word.split('.').next()?.parse().ok())?;
        if major >= *needed {
            return None;
        }
        let (name, number) = compilers[0];
        Some(format!(
            "note: {version} is older than {}'s {name} {number}, which may build this",
            self.name
        ))
    }
}

#[test]
fn a_series_of_contests_is_a_prefix_only_before_a_number() {
    let names = ["abc301_e", "atcoder_dp_a", "abcd", "archery", "cf2000a", "cf_2000a", "cfg"];
    assert_eq!(
        names.map(|name| Site::of(name).prefix()),
        ["atcoder_", "atcoder_", "", "", "cf_", "cf_", ""]
    );
}

#[test]
fn only_an_older_compiler_is_mentioned() {
    for (language, version, is_older) in [
        (CPP, "c++ 12.2.0", true),
        (CPP, "g++-14 14.1.0", false),
        (CPP, "Debian clang version 14.0.6", true),
        (CPP, "clang version 19.1.0", false),
        (JAVA, "javac 17.0.15", true),
        (JAVA, "javac 21", false),
    ] {
        assert_eq!(
            LEETCODE.note_on_older_compiler(language, version).is_some(),
            is_older,
            "{version}"
        );
    }
}
