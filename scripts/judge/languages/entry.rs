//! Finds the class and the method that LeetCode would call. Only names are read here: their types
//! are left to the compiler.

use super::scan::{self, Token, has};
use super::source::Source;
use std::ops::Range;

pub const SOLUTION: &str = "Solution";
/// The types that LeetCode supplies, and so do the drivers.
pub const NODES: [&str; 2] = ["TreeNode", "ListNode"];
pub const NOT_COVERED: &str = "a problem that needs LeetCode's own set-up (a hidden API, a \
    cycle by `pos`, another Node class, a codec) is not covered";
const MARK: &str = "@entry";
const CONSTRUCTORS: [&str; 2] = ["__init__", "new"];

#[derive(Clone)]
pub struct Entry {
    /// The namespaces and classes round the class, outermost first, and then its own name.
    pub path: Vec<String>,
    /// The bytes of its members.
    pub body: Range<usize>,
    /// The entry, with its overloads after it; or all that a design class has, its constructor too.
    pub methods: Vec<Method>,
    /// A case makes one object and calls several of its methods.
    pub is_design: bool,
    /// A name that only LeetCode would define.
    lent_name: Option<String>,
}

#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// All that stands before its body, on one line.
    pub head: String,
    pub is_constructor: bool,
}

/// A class, or one of its members.
#[derive(Clone)]
struct Named<'a> {
    name: &'a str,
    scope: Vec<&'a str>,
    is_public: bool,
    head: &'a [Token<'a>],
    body: &'a [Token<'a>],
}

impl Entry {
    pub fn class(&self) -> &str {
        &self.path[self.path.len() - 1]
    }

    /// Why a failed build or a crash would be no verdict on it.
    pub fn why_not_covered(&self) -> Option<String> {
        Some(format!(
            "it uses `{}`, which it does not define\nnote: {NOT_COVERED}",
            self.lent_name.as_ref()?
        ))
    }
}

/// Whether two names are one, as `min_push_box` and `minPushBox` are.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

/// The method of `Solution`, or `None` if the source has no such class. `known` is the problem's.
pub fn method(source: &Source, known: Option<&str>) -> Result<Option<Entry>, String> {
    let tokens = source.tokens();
    let parts = parts_of(source, &classes(source, &tokens, &[]), SOLUTION)?;
    if parts.is_empty() {
        return Ok(None);
    }
    let (mut methods, others): (Vec<_>, Vec<_>) = members(source, &parts, &tokens)
        .into_iter()
        .partition(|member| !member.name.is_empty() && !is_constructor(member, SOLUTION));

    let mark = source.comments().into_iter().find(|comment| comment.text.contains(MARK));
    let is_below = |method: &Named| {
        mark.is_some_and(|mark| method.head[method.head.len() - 1].start > mark.start)
    };
    let chosen = match methods.iter().position(is_below) {
        Some(marked) => marked,
        None => {
            let is_known =
                |at: usize| known.is_some_and(|known| is_same_name(known, methods[at].name));
            let is_public = |at: usize| methods[at].is_public;
            let is_free = |at: usize| !others.iter().any(|other| mentions(other, methods[at].name));
            let left =
                narrow(&methods, &[&is_known, &is_public, &|at| is_root(&methods, at), &is_free]);
            only(
                &methods,
                &left,
                "method",
                &format!("put a comment with {MARK} on the line above it"),
            )?
        }
    };
    methods[..=chosen].rotate_right(1);
    let name = methods[0].name;
    methods.retain(|method| method.name == name);
    Ok(Some(entry(source, &parts, &methods, false)))
}

/// The design class that the cases name, or else the class that no other uses, if there is any.
pub fn design(source: &Source, named: Option<&str>) -> Result<Option<Entry>, String> {
    let tokens = source.tokens();
    let mut classes = classes(source, &tokens, &[]);
    classes.retain(|class| match named {
        Some(name) => class.name == name,
        None => !NODES.contains(&class.name) && !source.language.is_main(class.body),
    });
    if classes.is_empty() {
        return Ok(None);
    }
    let left = narrow(&classes, &[&|at| classes[at].scope.is_empty(), &|at| is_root(&classes, at)]);
    let chosen = only(&classes, &left, "class", "add a case, which names it")?;
    let parts = parts_of(source, &classes, classes[chosen].name)?;
    let mut methods = members(source, &parts, &tokens);
    methods.retain(|method| !method.name.is_empty());
    Ok(Some(entry(source, &parts, &methods, true)))
}

fn entry(source: &Source, parts: &[Named], methods: &[Named], is_design: bool) -> Entry {
    let Named { name, scope, body, .. } = &parts[0];
    let method = |method: &Named| Method {
        name: method.name.into(),
        head: scan::one_line(method.head),
        is_constructor: is_constructor(method, name),
    };
    Entry {
        path: scope.iter().chain([name]).map(|name| name.to_string()).collect(),
        body: body[0].start..body[body.len() - 1].end(),
        methods: methods.iter().map(method).collect(),
        is_design,
        lent_name: super::lent::name(source),
    }
}

fn is_constructor(member: &Named, class: &str) -> bool {
    member.name == class || CONSTRUCTORS.contains(&member.name)
}

/// Every class with a body, at any depth.
fn classes<'a>(source: &Source, tokens: &'a [Token<'a>], scope: &[&'a str]) -> Vec<Named<'a>> {
    let (facts, mut found) = (source.language.facts(), Vec::new());
    for item in source.items(tokens) {
        let [head, body] = source.head_and_body(item);
        // What follows the name tells a class from a template's parameter or a trait's `impl`.
        let names_a_class = |&at: &usize| {
            let next = head.get(at + 1).map_or(":", |next| next.text);
            facts.class_words.contains(&head[at - 1].text)
                && [":", "(", "<", "final", "extends", "implements"].contains(&next)
        };
        let class = (1..head.len()).find(names_a_class).map(|at| head[at].text);
        if body.is_empty() || class.is_none() && !scan::has_any(head, facts.namespace_words) {
            continue;
        }
        found.extend(class.map(|name| Named {
            name,
            scope: scope.into(),
            is_public: true,
            head,
            body,
        }));
        let name = class.or(scan::name_after(head, facts.namespace_words));
        found.extend(classes(source, body, &[scope, name.as_slice()].concat()));
    }
    found
}

/// The blocks that make up the class of that name: Rust may have several.
fn parts_of<'a>(
    source: &Source,
    classes: &[Named<'a>],
    name: &str,
) -> Result<Vec<Named<'a>>, String> {
    let parts: Vec<_> = classes.iter().filter(|class| class.name == name).cloned().collect();
    let marked = source.marked_part().ok().flatten().unwrap_or_default();
    let is_marked = |at: usize| marked.contains(&parts[at].head[0].start);
    let left = narrow(&parts, &[&is_marked, &|at| parts[at].scope.is_empty()]);
    let Some(scope) = left.first().map(|&at| parts[at].scope.clone()) else { return Ok(parts) };
    if left.iter().any(|&at| parts[at].scope != scope) {
        return Err(format!(
            "it has several of {name}: put `@lc code=start` and `@lc code=end` round one"
        ));
    }
    Ok(parts.into_iter().filter(|part| part.scope == scope).collect())
}

/// A class's methods, and with no name, its fields. `all` may hold bodies that stand outside it.
fn members<'a>(source: &Source, parts: &[Named<'a>], all: &'a [Token<'a>]) -> Vec<Named<'a>> {
    let mut members = Vec::new();
    for class in parts {
        let mut is_in_public_section = has(class.head, &["struct"]);
        for item in source.items(class.body) {
            let [head, body] = source.head_and_body(item);
            if ["public", "private", "protected"].iter().any(|label| has(head, &[label, ":"])) {
                is_in_public_section = has(head, &["public", ":"]);
            }
            let scope = Vec::new();
            let Some((name, is_public)) = source.language.method(head, is_in_public_section) else {
                members.push(Named { name: "", scope, is_public: false, head: &[], body: item });
                continue;
            };
            let outside = || {
                let defines =
                    |[head, _]: &[&[Token]; 2]| has(head, &[class.name, ":", ":", name.text, "("]);
                source.items(all).into_iter().map(|item| source.head_and_body(item)).find(defines)
            };
            let body =
                if body.is_empty() { outside().map_or(body, |[_, body]| body) } else { body };
            members.extend((name.text != "main").then_some(Named {
                name: name.text,
                scope,
                is_public,
                head,
                body,
            }));
        }
    }
    members
}

/// In any way: called, passed or bound. A variable of that name is no mention.
fn mentions(user: &Named, name: &str) -> bool {
    let is_variable = has(user.head, &[name]) || has(user.body, &[name, "="]);
    let is_surely_meant = has(user.body, &[name, "("]) || has(user.body, &[":", ":", name]);
    user.name != name && (is_surely_meant || has(user.body, &[name]) && !is_variable)
}

/// Whether nothing leads to it, save what it leads to itself: mutual recursion hides no entry.
fn is_root(all: &[Named], at: usize) -> bool {
    let closure = |is_step: &dyn Fn(&Named, &Named) -> bool| {
        let (mut reached, mut done) = (vec![at], 0);
        while let Some(&from) = reached.get(done) {
            let is_next =
                |next: &usize| !reached.contains(next) && is_step(&all[from], &all[*next]);
            let found: Vec<_> = (0..all.len()).filter(is_next).collect();
            reached.extend(found);
            done += 1;
        }
        reached
    };
    let used = closure(&|from, next| mentions(from, next.name));
    closure(&|from, next| mentions(next, from.name)).iter().all(|user| used.contains(user))
}

/// The places of the candidates that pass each test in turn. A test that none passes is skipped.
fn narrow(candidates: &[Named], tests: &[&dyn Fn(usize) -> bool]) -> Vec<usize> {
    tests.iter().fold((0..candidates.len()).collect(), |left: Vec<_>, test| {
        let passed: Vec<_> = left.iter().copied().filter(|&at| test(at)).collect();
        if passed.is_empty() { left } else { passed }
    })
}

/// The one name that is left, or a question. Of overloads, the helper has the longer head.
fn only(all: &[Named], left: &[usize], kind: &str, remedy: &str) -> Result<usize, String> {
    let mut left = left.to_vec();
    left.sort_by_key(|&at| (all[at].name, all[at].head.len()));
    left.dedup_by_key(|at| all[*at].name);
    let names: Vec<_> = left.iter().map(|&at| all[at].name).collect();
    match left[..] {
        [] => Err(format!("its {SOLUTION} has no {kind}")),
        [chosen] => Ok(chosen),
        _ => Err(format!("cannot tell which {kind} is the entry ({}): {remedy}", names.join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{CPP, JAVA, PYTHON, RUST};
    use super::*;

    #[test]
    fn the_entry_is_the_public_method_that_no_other_mentions_or_else_a_question() {
        for (language, members, found) in [
            (
                CPP,
                "public: static bool cmp(int a) { return a; } int f(int n) { return g(cmp); } private: int idle() {}",
                "f",
            ),
            (
                CPP,
                "public: function<int(int)> same{[](int x) { return x; }}; int f(int n); int g() {} }; int Solution::f(int n) { g(); ",
                "f",
            ),
            (
                CPP,
                "public: Solution() : a{1}, b(2) { fill(); } void fill() {} int f(int n) { return n; }",
                "f",
            ),
            (
                JAVA,
                "public int plus(int a) { return a; } @A(b = 1) public int f(int n) { return g(this::plus); }",
                "f",
            ),
            (PYTHON, " def f(self): return self.g()\n def g(self):\n  f = 1\n  return f", "f"),
            (
                PYTHON,
                " def f(self): return self.g()\n def g(self): return self.f()\n def show(self): pass",
                "(f, g, show)",
            ),
            (RUST, "pub fn a() {} pub fn b() {}", "(a, b): put a comment with @entry"),
            (RUST, "pub fn a() {}\n// @entry\npub fn b() {}", "b"),
        ] {
            let keyword = language.facts().class_words[0];
            let text = if language == PYTHON {
                format!("class Solution:\n{members}")
            } else {
                format!("{keyword} Solution {{ {members} }}")
            };
            match method(&Source::unicode(text, language), None) {
                Ok(entry) => assert_eq!(entry.unwrap().methods[0].name, found, "{members}"),
                Err(question) => assert!(
                    found.starts_with('(') && question.contains(found),
                    "{members}: {question}"
                ),
            }
        }
    }
}
