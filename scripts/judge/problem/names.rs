//! Works out which problem a name stands for. Letter case only decides between problems that fit
//! equally well.

/// Finds the problem whose name is the longest prefix of `name`.
pub fn longest_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    best_fit(problems.iter().filter(|problem| is_prefix(problem, name)), name)
}

/// Finds the longest problem's name that starts `name` and splits no word of it. `a` starts
/// `a_brute` and `a2`, but not `about`.
pub fn longest_whole_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let prefixes = problems.iter().filter(|problem| {
        is_prefix(problem, name) && !splits_a_run(problem, name, char::is_alphabetic)
    });
    best_fit(prefixes, name)
}

fn best_fit<'a>(prefixes: impl Iterator<Item = &'a String>, name: &str) -> Option<&'a str> {
    prefixes.map(String::as_str).max_by_key(|problem| (problem.len(), name.starts_with(problem)))
}

/// Finds the only problem that starts a name such as `hdu1254_mine`, `P4082` or `1263.box`.
pub fn loose_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let name = folded(name);
    only_fitting(problems, |spelling| {
        spelling.ends_with(|c: char| c.is_ascii_digit()) && is_prefix(spelling, &name)
    })
}

/// Finds the problem of that name, or else the only one that can be spelled so.
pub fn meant<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let namesakes = problems.iter().filter(|problem| problem.eq_ignore_ascii_case(name));
    if let Some(namesake) = best_fit(namesakes, name) {
        return Some(namesake);
    }
    let name = folded(name);
    only_fitting(problems, |spelling| spelling == name)
}

/// Reads a problem's name from an editor plug-in's comment. `@lc app=leetcode.cn id=1263` gives
/// `leetcode_1263`.
pub fn in_plug_ins_comment(text: &str) -> Option<String> {
    let line = text.lines().find(|line| line.contains("@lc ") && line.contains(" id="))?;
    let site = word_after(line, "app=").unwrap_or_default();
    let number = word_after(line, " id=")?.trim();
    Some(format!("{site}_{number}"))
}

/// Finds the problem that the fewest edits make of `name`, unless they change over half of it.
pub fn nearest<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let nearest = problems.iter().min_by_key(|problem| edit_distance(problem, name))?;
    if 2 * edit_distance(nearest, name) > name.len() {
        return None;
    }
    Some(nearest)
}

/// Returns what follows `key` in a line, up to a space or a full stop.
fn word_after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (_, after) = line.split_once(key)?;
    after.split([' ', '.']).next()
}

/// Tells whether `name` starts with `prefix`. A prefix may not split a number: `abc10` does not
/// belong to `abc1`.
fn is_prefix(prefix: &str, name: &str) -> bool {
    let start = name.get(..prefix.len()).unwrap_or_default();
    start.eq_ignore_ascii_case(prefix) && !splits_a_run(prefix, name, |c| c.is_ascii_digit())
}

/// Tells whether a prefix of `name` ends between two characters of one class.
fn splits_a_run(prefix: &str, name: &str, is_of_class: fn(char) -> bool) -> bool {
    prefix.ends_with(is_of_class) && name[prefix.len()..].starts_with(is_of_class)
}

/// Returns a name in lower case, with no separator except between two numbers.
fn folded(name: &str) -> String {
    let mut folded = String::new();
    for part in name.split(|c: char| !c.is_alphanumeric()) {
        if folded.ends_with(char::is_numeric) && part.starts_with(char::is_numeric) {
            folded.push('_');
        }
        folded += &part.to_lowercase();
    }
    folded
}

/// Lists the folded ways to spell a problem: whole, without its site, and by its number alone.
/// `luogu_p4082` gives `luogup4082`, `p4082` and `4082`. A spelling must hold a digit.
fn spellings(problem: &str) -> Vec<String> {
    let code = problem.split_once('_').map_or("", |(_, code)| code);
    let number = code.trim_start_matches(char::is_alphabetic);
    let all = [problem, code, number].into_iter();
    all.filter(|spelling| spelling.contains(char::is_numeric)).map(folded).collect()
}

/// Finds the problem with a spelling that `fits`, if there is exactly one.
fn only_fitting(problems: &[String], fits: impl Fn(&str) -> bool) -> Option<&str> {
    let fitting: Vec<&String> = problems
        .iter()
        .filter(|problem| spellings(problem).iter().any(|spelling| fits(spelling)))
        .collect();
    match fitting[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Computes Levenshtein's distance, a row of its table at a time. Case does not count.
fn edit_distance(one: &str, other: &str) -> usize {
    let mut row: Vec<usize> = (0..=other.len()).collect();
    for letter in one.bytes() {
        let mut next = vec![row[0] + 1];
        for (at, other_letter) in other.bytes().enumerate() {
            let by_change = row[at] + usize::from(!letter.eq_ignore_ascii_case(&other_letter));
            let by_deletion = row[at + 1] + 1;
            let by_insertion = next[at] + 1;
            next.push(by_change.min(by_deletion).min(by_insertion));
        }
        row = next;
    }
    row[other.len()]
}

#[test]
fn letter_case_only_decides_between_namesakes() {
    let problems = ["B", "a", "b"].map(String::from);
    let owners = ["A", "A_brute", "B2", "b2", "About", "é"];
    assert_eq!(
        owners.map(|name| longest_whole_prefix(&problems, name)),
        [Some("a"), Some("a"), Some("B"), Some("b"), None, None]
    );
    assert_eq!(["A", "B"].map(|name| meant(&problems, name)), [Some("a"), Some("B")]);
}

#[test]
fn a_loose_name_counts_only_where_one_problem_fits() {
    let problems = ["hdu_1254", "leetcode_1", "leetcode_1263", "luogu_p4082", "poj_1", "top"]
        .map(String::from);
    for (name, problem) in [
        ("HDU1254_2", Some("hdu_1254")),
        ("1263.minimum-moves", Some("leetcode_1263")),
        ("P4082", Some("luogu_p4082")),
        ("hdu12540", None),
        ("1", None),
        ("Topology", None),
    ] {
        assert_eq!(loose_prefix(&problems, name), problem, "{name}");
    }
    assert_eq!(
        ["4082", "1", "1263x"].map(|name| meant(&problems, name)),
        [Some("luogu_p4082"), None, None]
    );
    assert_eq!(
        in_plug_ins_comment("/*\n * @lc app=leetcode.cn id=1 lang=cpp").unwrap(),
        "leetcode_1"
    );
    assert_eq!(
        ["hdu_1245", "knapsack"].map(|name| nearest(&problems, name)),
        [Some("hdu_1254"), None]
    );
}
