//! Chooses the class and the method that LeetCode would call. Only names are read here: their types
//! are left to the compiler.

use super::hidden_api::{self, HiddenApi};
use super::nodes::NODES;
use super::outline::{self, Definition, Members};
use super::scan::{self, Token, has};
use super::source::Source;
use std::ops::Range;

pub use hidden_api::NOT_COVERED;

/// LeetCode calls a method of this class, except in a design problem.
pub const SOLUTION: &str = "Solution";

/// A comment with this text makes the next method the entry.
const ENTRY_MARK: &str = "@entry";

/// Python and Rust name a constructor so. C++ and Java give it the name of its class.
const CONSTRUCTORS: [&str; 2] = ["__init__", "new"];

/// What a driver calls: one method of `Solution`, or the methods of a design class.
#[derive(Clone)]
pub struct Entry {
    /// The enclosing namespaces and classes, outermost first, and then the class itself.
    pub path: Vec<String>,
    /// The bytes of the source that hold the class's members.
    pub body: Range<usize>,
    /// For `Solution` these are the chosen method and then its overloads. For a design class they
    /// are all of its methods, with its constructor.
    pub methods: Vec<Method>,
    /// Whether a case makes one object and calls several of its methods.
    pub is_design: bool,
    hidden_api: HiddenApi,
}

#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// All that stands before its body, on one line.
    pub head: String,
    pub is_constructor: bool,
}

#[derive(PartialEq)]
enum ClassKind {
    Solution,
    Design,
}

impl Entry {
    fn new(source: &Source, class: &Definition, methods: &[&Definition], kind: ClassKind) -> Self {
        let is_design = kind == ClassKind::Design;
        let mut path: Vec<String> = class.scope.iter().map(|name| name.to_string()).collect();
        path.push(class.name.to_string());

        // A design class's other methods may be helpers, which take types of the user's own.
        let first_called = methods.iter().find(|it| !is_design || is_constructor(it, class.name));
        let hidden_api = HiddenApi::of(source, class, first_called.copied());

        let methods = methods.iter().map(|method| Method {
            name: method.name.to_string(),
            head: scan::one_line(method.head),
            is_constructor: is_constructor(method, class.name),
        });
        Self {
            path,
            body: scan::span(class.body),
            methods: methods.collect(),
            is_design,
            hidden_api,
        }
    }

    /// Returns the class's own name, without its scope.
    pub fn class(&self) -> &str {
        &self.path[self.path.len() - 1]
    }

    /// Returns the reason to report "not judged" in place of a compile error, if the diagnostics
    /// show that the source needs something which only LeetCode has.
    pub fn excuse_for_build(&self, diagnostics: &str) -> Option<String> {
        self.hidden_api.explain(diagnostics)
    }

    /// Does the same for a runtime error. Python runs a method even on plain JSON in place of one
    /// of LeetCode's objects, and then any crash may follow.
    pub fn excuse_for_crash(&self, stderr: &str) -> Option<String> {
        self.hidden_api
            .explain(stderr)
            .or(self.hidden_api.passed_type.map(hidden_api::needs_set_up))
    }

    /// Tells whether it takes or returns an object that only LeetCode can make.
    pub fn passes_hidden_type(&self) -> bool {
        self.hidden_api.passed_type.is_some()
    }

    /// Tells whether LeetCode's own set-up is why a call with so many values does not fit. A value
    /// beyond the method's parameters may be for a hidden API, or say how to link nodes.
    pub fn needs_set_up_for(&self, value_count: usize) -> bool {
        if self.passes_hidden_type() {
            return true;
        }
        if self.is_design {
            return false;
        }
        let method = &self.methods[0];
        let has_use_for_more = !self.hidden_api.names.is_empty()
            || NODES.iter().any(|node| method.head.contains(node));
        has_use_for_more && value_count > method.parameter_count()
    }
}

impl Method {
    /// Counts the parameters in its head, other than `self`. It goes by the commas, so a type or a
    /// default value that has one makes the count too high.
    pub fn parameter_count(&self) -> usize {
        let head = self.head.replace(' ', "");
        let (_, rest) = head.split_once(&format!("{}(", self.name)).unwrap_or_default();
        let (parameters, _) = rest.split_once(')').unwrap_or_default();
        let no_parameters = ["", "void", "self", "&self", "&mutself"];
        parameters.split(',').filter(|parameter| !no_parameters.contains(parameter)).count()
    }
}

/// Tells whether two names differ only in case and underscores, as `min_push_box` and `minPushBox`.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

/// Finds the method of `Solution` that LeetCode would call. Returns `None` if the source has no
/// such class, and an error if the class has no method or the choice is not clear.
///
/// The method below an `@entry` comment wins. Without one, `infer_method` chooses.
/// `expected_name` is the name that the problem gives its method, if the tool knows it.
pub fn find_method(source: &Source, expected_name: Option<&str>) -> Result<Option<Entry>, String> {
    let tokens = source.tokens();
    let blocks = blocks_of_class(source, &outline::classes(source, &tokens), SOLUTION)?;
    let Some(class) = blocks.first() else {
        return Ok(None);
    };

    let Members { methods, fields } = outline::members(source, &blocks, &tokens);
    let (constructors, methods): (Vec<_>, Vec<_>) =
        methods.into_iter().partition(|method| is_constructor(method, SOLUTION));
    let chosen = match marked_method(source, &methods) {
        Some(marked) => marked,
        None => infer_method(&methods, &constructors, &fields, expected_name)?,
    };

    let mut overloads = vec![chosen];
    overloads.extend(methods.iter().filter(|other| other.name == chosen.name && *other != chosen));
    Ok(Some(Entry::new(source, class, &overloads, ClassKind::Solution)))
}

/// Returns the first method below an `@entry` comment, if there is such a comment.
fn marked_method<'a>(source: &Source, methods: &'a [Definition<'a>]) -> Option<&'a Definition<'a>> {
    let mark = source.comments().into_iter().find(|comment| comment.text.contains(ENTRY_MARK))?;
    // The end of the head is compared, since the head may start with a `public:` above the comment.
    methods.iter().find(|method| scan::span(method.head).end > mark.start)
}

/// Tells the entry from its helpers by four preferences, the strongest first: it has the expected
/// name, it is public, no other method leads to it, and no constructor or field uses it.
fn infer_method<'a>(
    methods: &'a [Definition<'a>],
    constructors: &[Definition],
    fields: &[&[Token]],
    expected_name: Option<&str>,
) -> Result<&'a Definition<'a>, String> {
    let roots = roots(methods);
    let mut candidates: Vec<&Definition> = methods.iter().collect();
    if let Some(expected_name) = expected_name {
        prefer(&mut candidates, |method| is_same_name(expected_name, method.name));
    }
    prefer(&mut candidates, |method| method.is_public);
    prefer(&mut candidates, |method| roots.contains(&method));
    prefer(&mut candidates, |method| !is_used_in_set_up(method.name, constructors, fields));

    let remedy = format!("put a comment with {ENTRY_MARK} on the line above it");
    sole_candidate(candidates, "method", &remedy)
}

/// Finds the class of a design problem. Returns `None` if the source has no class that fits.
///
/// `class_name` is the name that the cases give. Without it, any class fits but a node and one that
/// has a `main`. Of several, an outermost class is preferred, and then one that no other uses.
pub fn find_design_class(
    source: &Source,
    class_name: Option<&str>,
) -> Result<Option<Entry>, String> {
    let tokens = source.tokens();
    let mut classes = outline::classes(source, &tokens);
    classes.retain(|class| match class_name {
        Some(name) => is_same_name(class.name, name),
        None => !NODES.contains(&class.name) && !source.language.is_main(class.body),
    });
    if classes.is_empty() {
        return Ok(None);
    }

    let roots = roots(&classes);
    let mut candidates: Vec<&Definition> = classes.iter().collect();
    prefer(&mut candidates, |class| Some(class.name) == class_name);
    prefer(&mut candidates, |class| class.scope.is_empty());
    prefer(&mut candidates, |class| roots.contains(&class));
    let chosen = sole_candidate(candidates, "class", "add a case, which names it")?;

    let blocks = blocks_of_class(source, &classes, chosen.name)?;
    let members = outline::members(source, &blocks, &tokens);
    let methods: Vec<&Definition> = members.methods.iter().collect();
    Ok(Some(Entry::new(source, &blocks[0], &methods, ClassKind::Design)))
}

/// Returns the blocks that make up the class `name`: one in most languages, and in Rust one for
/// each `impl`. The list is empty if there is no such class.
///
/// If several scopes have a class of that name, the one between the `@lc` marks is preferred, and
/// then the outermost. It is an error if that still leaves more than one scope.
fn blocks_of_class<'a>(
    source: &Source,
    classes: &[Definition<'a>],
    name: &str,
) -> Result<Vec<Definition<'a>>, String> {
    let blocks: Vec<&Definition> = classes.iter().filter(|class| class.name == name).collect();
    let mut candidates = blocks.clone();
    if let Ok(Some(marked_part)) = source.marked_part() {
        prefer(&mut candidates, |block| marked_part.contains(&block.head[0].start));
    }
    prefer(&mut candidates, |block| block.scope.is_empty());

    let Some(chosen) = candidates.first() else {
        return Ok(Vec::new());
    };
    if candidates.iter().any(|block| block.scope != chosen.scope) {
        return Err(format!(
            "it has several of {name}: put `@lc code=start` and `@lc code=end` round one"
        ));
    }
    Ok(blocks.into_iter().filter(|block| block.scope == chosen.scope).cloned().collect())
}

/// Keeps only the preferred candidates. If none is preferred, it keeps them all.
fn prefer(candidates: &mut Vec<&Definition>, is_preferred: impl Fn(&Definition) -> bool) {
    if candidates.iter().any(|candidate| is_preferred(candidate)) {
        candidates.retain(|candidate| is_preferred(candidate));
    }
}

/// Returns the one candidate that is left, or an error that lists them and ends with `remedy`.
/// `kind` is "method" or "class".
///
/// Overloads count as one candidate. The one with the shortest head is returned, since a helper
/// usually takes the entry's parameters and some more.
fn sole_candidate<'a>(
    mut candidates: Vec<&'a Definition<'a>>,
    kind: &str,
    remedy: &str,
) -> Result<&'a Definition<'a>, String> {
    candidates.sort_by_key(|candidate| (candidate.name, candidate.head.len()));
    candidates.dedup_by_key(|candidate| candidate.name);

    match candidates[..] {
        [] => Err(format!("its {SOLUTION} has no {kind}")),
        [chosen] => Ok(chosen),
        _ => {
            let names: Vec<&str> = candidates.iter().map(|candidate| candidate.name).collect();
            Err(format!("cannot tell which {kind} is the entry ({}): {remedy}", names.join(", ")))
        }
    }
}

/// Returns the definitions at the top of the graph of who uses whom.
///
/// A definition is a root if it leads back to every definition that leads to it. So one that no
/// other uses is a root, and so are two that only call each other. A helper of theirs is not.
fn roots<'a>(definitions: &'a [Definition<'a>]) -> Vec<&'a Definition<'a>> {
    let leads_to: Vec<Vec<bool>> =
        definitions.iter().map(|start| reachable_from(start, definitions)).collect();

    let mut roots = Vec::new();
    for (this, definition) in definitions.iter().enumerate() {
        let mut users = (0..definitions.len()).filter(|&other| leads_to[other][this]);
        if users.all(|user| leads_to[this][user]) {
            roots.push(definition);
        }
    }
    roots
}

/// Tells for each of `definitions` whether `start` uses it, directly or through others.
fn reachable_from(start: &Definition, definitions: &[Definition]) -> Vec<bool> {
    let mut is_reached = vec![false; definitions.len()];
    let mut pending = vec![start];
    while let Some(user) = pending.pop() {
        for (at, used) in definitions.iter().enumerate() {
            // A name cannot tell overloads apart, so none of them counts as using another.
            if !is_reached[at] && user.name != used.name && uses(user.head, user.body, used.name) {
                is_reached[at] = true;
                pending.push(used);
            }
        }
    }
    is_reached
}

/// Tells whether a constructor or a field's initializer uses the method `name`.
fn is_used_in_set_up(name: &str, constructors: &[Definition], fields: &[&[Token]]) -> bool {
    constructors.iter().any(|constructor| uses(constructor.head, constructor.body, name))
        || fields.iter().any(|field| uses(&[], field, name))
}

/// Tells whether the code with this head and body uses the method or class `name`: whether it calls
/// it, passes it or binds it. A parameter or a variable that has the same name is not a use.
fn uses(head: &[Token], body: &[Token], name: &str) -> bool {
    if !has(body, &[name]) {
        return false;
    }
    let is_called_or_qualified = has(body, &[name, "("]) || has(body, &[":", ":", name]);
    let is_variable = has(head, &[name]) || has(body, &[name, "="]);
    is_called_or_qualified || !is_variable
}

fn is_constructor(method: &Definition, class: &str) -> bool {
    method.name == class || CONSTRUCTORS.contains(&method.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::{CPP, JAVA, Lang, PYTHON, RUST};

    /// Returns the name of the method that is chosen in `text`, or the error.
    fn chosen(language: Lang, text: &str) -> Result<String, String> {
        let entry =
            find_method(&Source::unicode(text, language), None)?.expect("it has a Solution");
        Ok(entry.methods[0].name.clone())
    }

    #[test]
    fn a_comparator_and_a_private_method_are_helpers() {
        let text = "
            class Solution {
            public:
                static bool cmp(int a) { return a; }
                int f(int n) { return g(cmp); }
            private:
                int idle() {}
            };";
        assert_eq!(chosen(CPP, text).unwrap(), "f");
    }

    #[test]
    fn a_body_outside_its_class_is_followed() {
        let text = "
            class Solution {
            public:
                function<int(int)> same{[](int x) { return x; }};
                int f(int n);
                int g() {}
            };
            int Solution::f(int n) { g(); }";
        assert_eq!(chosen(CPP, text).unwrap(), "f");
    }

    #[test]
    fn a_method_that_the_constructor_calls_is_a_helper() {
        let text = "
            class Solution {
            public:
                Solution() : a{1}, b(2) { fill(); }
                void fill() {}
                int f(int n) { return n; }
            };";
        assert_eq!(chosen(CPP, text).unwrap(), "f");
    }

    #[test]
    fn a_method_reference_is_a_use() {
        let text = "
            class Solution {
                public int plus(int a) { return a; }
                @A(b = 1) public int f(int n) { return g(this::plus); }
            }";
        assert_eq!(chosen(JAVA, text).unwrap(), "f");
    }

    #[test]
    fn a_variable_named_like_a_method_is_no_use_of_it() {
        let text = "
            class Solution:
                def f(self): return self.g()
                def g(self):
                    f = 1
                    return f";
        assert_eq!(chosen(PYTHON, text).unwrap(), "f");
    }

    #[test]
    fn methods_that_only_call_each_other_stay_candidates() {
        let text = "
            class Solution:
                def f(self): return self.g()
                def g(self): return self.f()
                def show(self): pass";
        assert!(chosen(PYTHON, text).unwrap_err().contains("(f, g, show)"));
    }

    #[test]
    fn a_tie_is_an_error_that_a_mark_or_the_expected_name_settles() {
        let text = "
            impl Solution {
                pub fn a() {}
                // remark
                pub fn b() {}
            }";
        assert!(chosen(RUST, text).unwrap_err().contains("(a, b): put a comment with @entry"));
        assert_eq!(chosen(RUST, &text.replace("remark", "@entry")).unwrap(), "b");

        let entry = find_method(&Source::unicode(text, RUST), Some("B")).unwrap().unwrap();
        assert_eq!(entry.methods[0].name, "b");
    }

    #[test]
    fn the_shortest_overload_comes_first() {
        let text = "
            struct Solution {
                int f(int n, int depth) { return n; }
                int f(int n) { return f(n, 0); }
            };";
        let entry = find_method(&Source::unicode(text, CPP), None).unwrap().unwrap();
        let heads: Vec<&str> = entry.methods.iter().map(|method| method.head.as_str()).collect();
        assert_eq!(heads, ["int f(int n)", "int f(int n, int depth)"]);
    }
}
