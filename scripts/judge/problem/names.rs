//! Which problem a name stands for.

/// The problem whose name is the longest prefix of `name`.
pub fn longest_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let prefixes = problems.iter().filter(|problem| is_prefix(problem, name));
    prefixes.max_by_key(|problem| problem.len()).map(String::as_str)
}

/// The only problem that starts a name such as `hdu1254_mine`, `P4082` or `1263.box`.
pub fn loose_prefix<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    only(problems, |spelling| {
        spelling.ends_with(|c: char| c.is_ascii_digit()) && is_prefix(spelling, &folded(name))
    })
}

/// The problem of that name, or else the only one that can be spelled so.
pub fn meant<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let exact = problems.iter().find(|problem| *problem == name).map(String::as_str);
    exact.or_else(|| only(problems, |spelling| spelling == folded(name)))
}

/// Such as `leetcode_1263`, for `@lc app=leetcode.cn id=1263`.
pub fn in_plug_ins_comment(text: &str) -> Option<String> {
    let line = text.lines().find(|line| line.contains("@lc ") && line.contains(" id="))?;
    let field = |key: &str| line.split_once(key)?.1.split([' ', '.']).next();
    Some(format!("{}_{}", field("app=").unwrap_or_default(), field(" id=")?.trim()))
}

/// The problem that the fewest edits make of `name`, unless they change half of it.
pub fn nearest<'a>(problems: &'a [String], name: &str) -> Option<&'a str> {
    let scored = problems
        .iter()
        .map(|problem| (edits(problem.as_bytes(), name.as_bytes()), problem.as_str()));
    scored.min().filter(|(edits, _)| 2 * edits <= name.len()).map(|(_, problem)| problem)
}

/// A prefix may not split a number: `abc10` does not belong to `abc1`.
fn is_prefix(prefix: &str, name: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    name.strip_prefix(prefix)
        .is_some_and(|rest| !(prefix.ends_with(is_digit) && rest.starts_with(is_digit)))
}

/// In lower case, with no separator but between two numbers.
fn folded(name: &str) -> String {
    let mut folded = String::new();
    for part in name.split(|c: char| !c.is_alphanumeric()) {
        let joins_numbers =
            folded.ends_with(char::is_numeric) && part.starts_with(char::is_numeric);
        folded.extend(joins_numbers.then_some('_'));
        folded += &part.to_lowercase();
    }
    folded
}

/// A problem may be spelled whole, without its site, or by its number alone.
fn only(problems: &[String], fits: impl Fn(&str) -> bool) -> Option<&str> {
    let is_meant = |problem: &&String| {
        let code = problem.split_once('_').map_or("", |(_, code)| code);
        let spellings = [problem, code, code.trim_start_matches(char::is_alphabetic)];
        spellings
            .iter()
            .any(|spelling| spelling.contains(char::is_numeric) && fits(&folded(spelling)))
    };
    let mut fitting = problems.iter().filter(is_meant);
    fitting.next().filter(|_| fitting.next().is_none()).map(String::as_str)
}

/// Levenshtein's distance, a row at a time.
fn edits(one: &[u8], other: &[u8]) -> usize {
    let mut row: Vec<_> = (0..=other.len()).collect();
    for letter in one {
        let mut next = vec![row[0] + 1];
        for (at, theirs) in other.iter().enumerate() {
            let by_change = row[at] + usize::from(letter != theirs);
            next.push(by_change.min(row[at + 1] + 1).min(next[at] + 1));
        }
        row = next;
    }
    row[other.len()]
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
