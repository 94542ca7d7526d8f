//! Each judge's rules, chosen by the prefix of a problem's name.

use crate::build::languages::Language::{self, *};
use std::ops::RangeInclusive;

pub struct Site {
    prefix: &'static str,
    name: &'static str,
    /// The languages that it takes, with what to pick for each.
    pub languages: &'static [(Language, &'static str)],
    /// It takes a `Solution` class and judges what a method returns, not a whole program.
    pub calls_a_method: bool,
    /// A Rust bundle must pass at each.
    pub editions: &'static [u32],
    /// Its C compilers are old.
    pub needs_c89: bool,
    pub source_bytes: RangeInclusive<usize>,
    /// What Java's time and memory are multiplied by.
    pub java_allowance: f64,
}

const OTHER: Site = Site {
    prefix: "",
    name: "",
    languages: &[(Rust, "Rust"), (C, "C"), (Cpp, "C++"), (Python, "Python3"), (Java, "Java")],
    calls_a_method: false,
    editions: &[2024],
    needs_c89: false,
    source_bytes: 1..=usize::MAX,
    java_allowance: 1.0,
};

const OLD: Site = Site {
    languages: &[(C, "GCC or G++"), (Cpp, "G++"), (Java, "Java")],
    needs_c89: true,
    ..OTHER
};

static SITES: [Site; 6] = [
    Site { prefix: "leetcode_", name: "LeetCode", calls_a_method: true, ..OTHER },
    Site { prefix: "hdu_", name: "HDU", source_bytes: 51..=65_536, java_allowance: 2.0, ..OLD },
    // Aizu was last reported at edition 2015, and may have moved on.
    Site { prefix: "aizu_", name: "Aizu", editions: &[2015, 2018], ..OTHER },
    Site { prefix: "poj_", name: "POJ", ..OLD },
    Site { prefix: "luogu_", name: "Luogu", ..OTHER },
    OTHER,
];

impl Site {
    pub fn of(problem: &str) -> &'static Self {
        SITES.iter().find(|site| problem.starts_with(site.prefix)).expect("the last has no prefix")
    }

    pub fn name(&self) -> &'static str {
        if self.name.is_empty() { "the judge" } else { self.name }
    }

    /// What to do with a submission in `language`.
    pub fn advice(&self, problem: &str, language: Language) -> String {
        let place = match &problem[self.prefix.len()..] {
            _ if self.name.is_empty() => format!("the judge of {problem}"),
            number => format!("{} problem {}", self.name, number.to_uppercase()),
        };
        match self.languages.iter().find(|(taken, _)| *taken == language) {
            Some((_, choice)) => format!("Paste into {place} and pick {choice}"),
            None => {
                let taken: Vec<_> =
                    self.languages.iter().map(|(taken, _)| taken.facts().name).collect();
                let (language, site) = (language.facts().name, self.name);
                format!(
                    "This is {language}, which {site} will not take: it takes {}",
                    taken.join(", ")
                )
            }
        }
    }
}
