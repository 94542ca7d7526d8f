//! Each judge's rules, chosen by the prefix of a problem's name. They come from statements, FAQs
//! and open-source clients, not from a live submission.

use crate::languages::scan::has;
use crate::languages::source::Source;
use crate::languages::{C, CPP, Dialect, JAVA, Lang, PYTHON, RUST};
use std::ops::RangeInclusive;

/// A binary may have a twin in this language, for the judges that do not take its own.
pub const TWIN: Lang = C;

pub struct Site {
    prefix: &'static str,
    pub name: &'static str,
    /// It takes a class and judges what its methods return, not a whole program.
    pub calls_a_method: bool,
    pub layout: Layout,
    pub source_bytes: RangeInclusive<usize>,
    offers: &'static [Offer],
}

/// What it minds of an output, beside the tokens.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Nothing,
    Lines,
    LinesAndTheirEnds,
}

/// A language that a site takes.
#[derive(Clone)]
pub struct Offer {
    pub language: Lang,
    /// What to pick on the site. If empty, the dialect that passed, or else the language.
    pub pick: &'static str,
    /// A bundle must pass in one dialect of each list. With no list, in one of the language's own.
    pub dialects: &'static [&'static [Dialect]],
    pub is_sanitized: bool,
    /// Another language to submit the same text as, if it does not build in this one.
    pub otherwise: Option<Lang>,
    /// Why the site would not compile a text that builds here.
    pub objection: fn(&Source) -> Option<&'static str>,
    /// What the time and the memory limit are multiplied by.
    pub allowance: f64,
    /// The site's compiler, and then its peers: a word of each one's version line, and its version.
    compilers: &'static [(&'static str, u32)],
    /// What a check here cannot know.
    pub caveat: &'static str,
}

const fn usual(language: Lang) -> Offer {
    Offer {
        language,
        pick: "",
        dialects: &[],
        is_sanitized: false,
        otherwise: None,
        objection: |_| None,
        allowance: 1.0,
        compilers: &[],
        caveat: "",
    }
}

const fn dialect(name: &'static str, flags: &'static str) -> Dialect {
    Dialect { name, flags }
}

const PYTHON_3: Offer = Offer { pick: "Python3", ..usual(PYTHON) };
/// Newer C is mostly C++ too, which such a judge also takes.
const OLD_C: Offer = Offer {
    pick: "GCC or G++",
    dialects: &[&[dialect("C89", "-std=c89 -pedantic-errors")]],
    otherwise: Some(CPP),
    ..usual(C)
};
const UNKNOWN_STANDARD: &str = "its standard is not known: the check took the newest that builds";

const OTHER: Site = Site {
    prefix: "",
    name: "the judge",
    calls_a_method: false,
    layout: Layout::Nothing,
    source_bytes: 1..=usize::MAX,
    offers: &[
        usual(RUST),
        Offer { pick: "C", ..usual(C) },
        Offer { pick: "C++", ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
};

const LEETCODE: Site = Site {
    prefix: "leetcode_",
    name: "LeetCode",
    calls_a_method: true,
    offers: &[
        usual(RUST),
        Offer {
            pick: "C++",
            dialects: &[&[dialect("C++23", "-std=gnu++2b"), dialect("C++23", "-std=gnu++2a")]],
            is_sanitized: true,
            compilers: &[("clang", 19), ("", 14)],
            ..usual(CPP)
        },
        PYTHON_3,
        Offer { compilers: &[("javac", 21)], ..usual(JAVA) },
    ],
    ..OTHER
};

const HDU: Site = Site {
    prefix: "hdu_",
    name: "HDU",
    layout: Layout::LinesAndTheirEnds,
    source_bytes: 51..=65_536,
    offers: &[
        OLD_C,
        Offer { pick: "G++", caveat: UNKNOWN_STANDARD, ..usual(CPP) },
        Offer { allowance: 2.0, caveat: "its version of Java is not known", ..usual(JAVA) },
    ],
    ..OTHER
};

const AIZU: Site = Site {
    prefix: "aizu_",
    name: "Aizu",
    offers: &[
        // It was last reported at edition 2015, and may have moved on.
        Offer {
            dialects: &[&[dialect("", "--edition=2015")], &[dialect("", "--edition=2018")]],
            ..usual(RUST)
        },
        Offer { pick: "C", ..usual(C) },
        Offer { pick: "C++", caveat: UNKNOWN_STANDARD, ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
    ..OTHER
};

const POJ: Site = Site {
    prefix: "poj_",
    name: "POJ",
    layout: Layout::LinesAndTheirEnds,
    offers: &[
        OLD_C,
        Offer {
            pick: "G++",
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
            objection: includes_all_headers,
            ..usual(CPP)
        },
        Offer {
            dialects: &[&[
                dialect("", "--release 6"),
                dialect("", "--release 7"),
                dialect("", "--release 8"),
                dialect("", "--release 11"),
                dialect("", ""),
            ]],
            caveat: "its Java is 1.5, older than any that the local compiler offers",
            ..usual(JAVA)
        },
    ],
    ..OTHER
};

const LUOGU: Site = Site {
    prefix: "luogu_",
    name: "Luogu",
    layout: Layout::Lines,
    offers: &[
        usual(RUST),
        Offer {
            pick: "C",
            dialects: &[&[dialect("C99", "-std=gnu99")]],
            objection: asks_to_optimize,
            ..usual(C)
        },
        Offer { objection: asks_to_optimize, ..usual(CPP) },
        PYTHON_3,
        usual(JAVA),
    ],
    ..OTHER
};

static SITES: [Site; 6] = [LEETCODE, HDU, AIZU, POJ, LUOGU, OTHER];

fn includes_all_headers(source: &Source) -> Option<&'static str> {
    let includes = source
        .tokens()
        .iter()
        .any(|token| token.text.starts_with('#') && token.text.contains("bits/stdc++.h"));
    includes.then_some("its C++98 compiler has no <bits/stdc++.h>: include each header by name")
}

fn asks_to_optimize(source: &Source) -> Option<&'static str> {
    let tokens = source.tokens();
    let is_pragma =
        |text: &str| text.starts_with('#') && text.contains("pragma") || text.starts_with("\"GCC ");
    let by_pragma =
        tokens.iter().any(|token| is_pragma(token.text) && token.text.contains("optimize"));
    let by_attribute = tokens.windows(8).any(|near| {
        let is_attribute = near[0].text == "__attribute__" || has(&near[..2], &["gnu", ":"]);
        is_attribute && near.iter().any(|token| token.text.trim_matches('_') == "optimize")
    });
    (by_pragma || by_attribute)
        .then_some("it takes no `optimize` pragma or attribute: remove that, and tick O2 there")
}

impl Site {
    pub fn of(problem: &str) -> &'static Self {
        SITES.iter().find(|site| problem.starts_with(site.prefix)).expect("the last has no prefix")
    }

    /// The one whose way the drivers follow.
    pub fn for_methods() -> &'static Self {
        Self::of(LEETCODE.prefix)
    }

    pub fn offer(&self, language: Lang) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.language == language)
    }

    /// For a language that it does not take, a check can still go by the usual rules.
    pub fn offer_or_usual(&self, language: Lang) -> Offer {
        self.offer(language).cloned().unwrap_or(usual(language))
    }

    /// What to do with a submission that passed in `dialect`.
    pub fn advice(&self, problem: &str, language: Lang, dialect: &str) -> String {
        let name = language.facts().name;
        let Some(offer) = self.offer(language) else {
            let taken: Vec<_> =
                self.offers.iter().map(|offer| offer.language.facts().name).collect();
            return format!(
                "This is {name}, which {} will not take: it takes {}",
                self.name,
                taken.join(", ")
            );
        };
        let place = match &problem[self.prefix.len()..] {
            _ if self.prefix.is_empty() => format!("{} of {problem}", self.name),
            number => format!("{} problem {}", self.name, number.to_uppercase()),
        };
        let pick = [offer.pick, dialect].into_iter().find(|pick| !pick.is_empty()).unwrap_or(name);
        format!("Paste into {place} and pick {pick}")
    }

    /// A line for a failed build, if the site's compiler is newer than the local one's `version`.
    pub fn newer_compiler(&self, language: Lang, version: &str) -> Option<String> {
        let compilers = self.offer(language)?.compilers;
        let (_, peer) = compilers.iter().find(|(word, _)| version.contains(word))?;
        let major: u32 =
            version.split(' ').find_map(|word| word.split('.').next()?.parse().ok())?;
        let (name, number) = compilers[0];
        (major < *peer).then(|| {
            format!(
                "note: {version} is older than {}'s {name} {number}, which may build this",
                self.name
            )
        })
    }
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
        assert_eq!(LEETCODE.newer_compiler(language, version).is_some(), is_older, "{version}");
    }
}
