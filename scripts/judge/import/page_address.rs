//! Names a posted problem from the address of its page, as people name it, or else from its title.

use super::companion::Post;
use crate::problem::case_file::CaseFile;
use crate::problem::scaffold;
use crate::problem::sites::Site;
use crate::problem::workspace::{Kind, Workspace};
use crate::support::files;
use std::path::Path;

/// A problem that is named from its title keeps its page's address and title in this file, which
/// tells it from others that would get the same name.
const ADDRESS_FILE: &str = "address.txt";
/// A name is cut after the word that passes this length.
const MAX_NAME_CHARACTERS: usize = 40;
/// A name from a title says too little if it is shorter, so it gets the site's in front.
const MIN_TITLE_CHARACTERS: usize = 4;
/// These parts of a host's name do not tell the site.
const GENERIC_LABELS: [&str; 6] = ["com", "org", "net", "edu", "ac", "co"];

/// A rule names the problems at some of a site's addresses.
struct AddressRule {
    site: &'static str,
    /// The address must have each of these runs of parts, in which `*` stands for any one part. A
    /// part is a folder, or a key or a value of the query.
    runs: &'static [&'static str],
    /// Each `*` stands for the next part that a `*` of the runs has matched.
    name: &'static str,
}

const fn rule(
    site: &'static str,
    runs: &'static [&'static str],
    name: &'static str,
) -> AddressRule {
    AddressRule { site, runs, name }
}

/// The first rule that fits wins.
const RULES: [AddressRule; 23] = [
    // Each of HDU's contests numbers its problems from 1001 again.
    rule("hdu", &["cid/*", "pid/*"], "hdu_c*_*"),
    rule("hdu", &["pid/*"], "hdu_*"),
    rule("poj", &["problem/id/*"], "poj_*"),
    rule("luogu", &["problem/*"], "luogu_*"),
    rule("u-aizu", &["description.jsp/id/*"], "aizu_*"),
    rule("u-aizu", &["onlinejudge.u-aizu.ac.jp/problems/*"], "aizu_*"),
    rule("atcoder", &["tasks/*"], "atcoder_*"),
    rule("codeforces", &["contest/*/problem/*"], "cf_**"),
    rule("codeforces", &["gym/*/problem/*"], "cf_**"),
    rule("codeforces", &["problemset/problem/*/*"], "cf_**"),
    rule("codeforces", &["acmsguru/problem/99999/*"], "sgu_*"),
    rule("vjudge", &["problem/codeforces/*"], "cf_*"),
    rule("vjudge", &["problem/gym/*"], "cf_*"),
    rule("vjudge", &["problem/*/*"], "*_*"),
    rule("acmicpc", &["acmicpc.net/problem/*"], "boj_*"),
    rule("codechef", &["problems/*"], "codechef_*"),
    rule("cses", &["problemset/task/*"], "cses_*"),
    rule("dmoj", &["problem/*"], "dmoj_*"),
    rule("kattis", &["problems/*"], "kattis_*"),
    rule("loj", &["p/*"], "loj_*"),
    rule("spoj", &["problems/*"], "spoj_*"),
    rule("timus", &["space/1", "num/*"], "timus_*"),
    rule("uoj", &["problem/*"], "uoj_*"),
];

/// Returns the name of a post's problem, which the workspace may have already.
pub fn problem_name(workspace: &Workspace, post: &Post) -> String {
    match usual_name(&post.address) {
        Some(name) => safe(&name),
        None => free_name(workspace, post),
    }
}

/// Returns a name that every workspace takes, and that does not ask for LeetCode's class.
fn safe(name: &str) -> String {
    if scaffold::ensure_plain(name, Kind::Package).is_ok() && !Site::of(name).calls_a_method {
        return name.into();
    }
    format!("problem_{name}").trim_end_matches('_').into()
}

/// Names a problem from its title, with a number after that if another problem has the name.
fn free_name(workspace: &Workspace, post: &Post) -> String {
    let stem = safe(&name_from_title(&post.title, &post.address));
    let mut name = stem.clone();
    let mut number = 1;
    while holds_another_problem(&workspace.problem_folder(&name), post) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

fn holds_another_problem(folder: &Path, post: &Post) -> bool {
    match files::read_text(&folder.join(ADDRESS_FILE)) {
        Ok(stored) => !stored.lines().eq(identity(post).lines()),
        Err(_) => folder.is_file() || CaseFile::find(folder).is_ok(),
    }
}

/// Returns the text of a post's `ADDRESS_FILE`. A contest's problems may share one address.
fn identity(post: &Post) -> String {
    format!("{}\n{}\n", post.address, post.title)
}

/// Writes the `ADDRESS_FILE` of a problem that needs one.
pub fn remember(folder: &Path, post: &Post) -> Result<(), String> {
    if usual_name(&post.address).is_some() || folder.join(ADDRESS_FILE).exists() {
        return Ok(());
    }
    files::create(&folder.join(ADDRESS_FILE), identity(post).as_bytes())
}

/// Returns the name that people give the problem at an address, if a rule fits.
fn usual_name(address: &str) -> Option<String> {
    let address = address.to_ascii_lowercase();
    let parts = parts(&address);
    let site = site(parts.first()?);
    let mut rules = RULES.iter().filter(|rule| rule.site == site);
    let name = rules.find_map(|rule| rule.name_for(&parts))?;

    // A code such as `abc301_e` tells its site by itself.
    let site = Site::of(&name);
    match name.strip_prefix(site.prefix()) {
        Some(code) if Site::of(code).name == site.name => Some(code.into()),
        _ => Some(name),
    }
}

/// Makes a name of a title. Other problems may have the same.
fn name_from_title(title: &str, address: &str) -> String {
    let name = plain_words(title);
    let starts_with_letter = name.starts_with(|c: char| c.is_ascii_alphabetic());
    if starts_with_letter && name.len() >= MIN_TITLE_CHARACTERS {
        return name;
    }
    let host = parts(address).first().copied().unwrap_or_default();
    plain_words(&format!("{} {name}", site(host)))
}

impl AddressRule {
    fn name_for(&self, parts: &[&str]) -> Option<String> {
        let mut name = self.name.to_string();
        for run in self.runs {
            let wanted: Vec<&str> = run.split('/').collect();
            let found = parts.windows(wanted.len()).find(|window| fits(&wanted, window))?;
            for (wanted, part) in wanted.iter().zip(found) {
                if *wanted == "*" {
                    name = name.replacen('*', &plain_words(part), 1);
                }
            }
        }
        Some(plain_words(&name))
    }
}

/// Tells whether a run of an address's parts is a wanted one. An escaped part names nothing.
fn fits(wanted: &[&str], parts: &[&str]) -> bool {
    wanted.iter().zip(parts).all(|(&wanted, &part)| match wanted {
        "*" => part.is_ascii() && !part.contains('%'),
        _ => wanted == part,
    })
}

/// Splits an address into its host, its folders, and its query's keys and values.
fn parts(address: &str) -> Vec<&str> {
    let after_scheme = address.split_once("://").map_or(address, |(_, rest)| rest);
    let page = after_scheme.split('#').next().unwrap_or_default();
    let page = page.strip_prefix("www.").unwrap_or(page);
    let mut parts: Vec<&str> = page.split(['/', '?', '&', '=']).collect();
    parts.retain(|part| !part.is_empty());

    // Virtual Judge joins a site and its number in one folder, as in `problem/HDU-1254`.
    if let [host, "problem", code, ..] = parts[..]
        && site(host) == "vjudge"
        && let Some((origin, number)) = code.split_once('-')
    {
        return vec![host, "problem", origin, number];
    }
    parts
}

/// Returns the part of a host's name that tells the site, such as `hdu` of `acm.hdu.edu.cn`.
fn site(host: &str) -> &str {
    let mut labels = host.rsplit('.').skip(1);
    labels.find(|label| !GENERIC_LABELS.contains(label)).unwrap_or(host)
}

/// Joins a text's first words with `_`, in lower case. Only ASCII letters and digits stay.
fn plain_words(text: &str) -> String {
    let mut name = String::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let letters = word.chars().filter(char::is_ascii).take(MAX_NAME_CHARACTERS);
        let plain: String = letters.collect();
        if !plain.is_empty() && name.len() < MAX_NAME_CHARACTERS {
            name += &format!("_{plain}");
        }
    }
    name.trim_start_matches('_').to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_the_name_that_people_use() {
        for (address, name) in [
            ("https://acm.hdu.edu.cn/showproblem.php?pid=1254", "hdu_1254"),
            ("https://acm.hdu.edu.cn/contest/problem?pid=1254&cid=7", "hdu_c7_1254"),
            ("http://poj.org/problem?id=1475&lang=zh-CN", "poj_1475"),
            ("https://www.luogu.com.cn/problem/P4082?contestId=1", "luogu_p4082"),
            ("https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=1218", "aizu_1218"),
            ("https://atcoder.jp/contests/abc301/tasks/abc301_e", "abc301_e"),
            ("https://atcoder.jp/contests/dp/tasks/dp_a", "atcoder_dp_a"),
            ("https://vjudge.net/problem/AtCoder-abc301_e", "abc301_e"),
            ("https://www.luogu.com.cn/problem/CF2000A", "luogu_cf2000a"),
            ("https://codeforces.com/contest/2000/problem/A", "cf_2000a"),
            ("https://m1.codeforces.com/problemset/problem/2000/C1#x", "cf_2000c1"),
            ("https://vjudge.net/problem/HDU-1254#author=0", "hdu_1254"),
            ("https://vjudge.net.cn/problem/CodeForces-2000A", "cf_2000a"),
        ] {
            assert_eq!(usual_name(address).as_deref(), Some(name));
        }
        for address in ["", "https://vjudge.net/contest/1#problem/A", "https://a.org/problem?id=1"]
        {
            assert_eq!(usual_name(address), None, "{address}");
        }
    }

    #[test]
    fn a_title_gives_a_plain_name() {
        for (title, name) in [
            ("B. Push the Box!", "b_push_the_box"),
            ("../../Outside", "outside"),
            ("1000: Sum", "example_1000_sum"),
            ("推箱子", "example"),
            (&"x".repeat(999), &"x".repeat(MAX_NAME_CHARACTERS)),
        ] {
            assert_eq!(name_from_title(title, "https://oj.example.edu.cn/1"), name);
        }
    }
}
