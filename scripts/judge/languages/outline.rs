//! Lists the classes in a source, and the members of a class.

use super::scan::{self, Token, has};
use super::source::Source;

/// In a class's head, one of these follows the name, unless the name comes last. That tells a class
/// from the `T` of `template <class T>` and from the trait of `impl Trait for`.
const AFTER_CLASS_NAME: [&str; 6] = [":", "(", "<", "final", "extends", "implements"];

/// A class or a method, as it stands in the source.
#[derive(Clone, PartialEq)]
pub struct Definition<'a> {
    pub name: &'a str,
    /// These namespaces and classes enclose a class, outermost first. A method's list is empty.
    pub scope: Vec<&'a str>,
    /// Every class counts as public.
    pub is_public: bool,
    pub head: &'a [Token<'a>],
    pub body: &'a [Token<'a>],
}

#[derive(Default)]
pub struct Members<'a> {
    /// The constructors are among these, but a `main` is not.
    pub methods: Vec<Definition<'a>>,
    /// These items are not methods. Most are fields, which may have an initializer.
    pub fields: Vec<&'a [Token<'a>]>,
}

/// An item with the namespaces that enclose it, outermost first.
pub struct ScopedItem<'a> {
    pub scope: Vec<&'a str>,
    pub tokens: &'a [Token<'a>],
}

/// Lists the outermost items in order, with each namespace's own items in its place.
pub fn items_in_namespaces<'a>(source: &Source, tokens: &'a [Token<'a>]) -> Vec<ScopedItem<'a>> {
    let namespace_words = source.language.spec().namespace_words;
    let mut items = Vec::new();
    for item in source.items(tokens) {
        let head = source.head(item);
        if !scan::has_any(head, namespace_words) || head.len() == item.len() {
            items.push(ScopedItem { scope: Vec::new(), tokens: item });
            continue;
        }
        for mut inner in items_in_namespaces(source, source.body(item)) {
            if let Some(name) = scan::name_after(head, namespace_words) {
                inner.scope.insert(0, name);
            }
            items.push(inner);
        }
    }
    items
}

/// Lists every class that has a body, at any depth. In Rust each `impl` block is listed as a class.
pub fn classes<'a>(source: &Source, tokens: &'a [Token<'a>]) -> Vec<Definition<'a>> {
    classes_in_scope(source, tokens, &[])
}

fn classes_in_scope<'a>(
    source: &Source,
    tokens: &'a [Token<'a>],
    scope: &[&'a str],
) -> Vec<Definition<'a>> {
    let spec = source.language.spec();
    let mut classes = Vec::new();
    for item in source.items(tokens) {
        let head = source.head(item);
        let body = source.body(item);
        if body.is_empty() {
            continue;
        }

        let mut inner_scope = scope.to_vec();
        if let Some(name) = class_name(head, spec.class_words) {
            classes.push(Definition { name, scope: scope.to_vec(), is_public: true, head, body });
            inner_scope.push(name);
        } else if scan::has_any(head, spec.namespace_words) {
            // An anonymous namespace adds nothing to the scope.
            inner_scope.extend(scan::name_after(head, spec.namespace_words));
        } else {
            continue;
        }
        classes.extend(classes_in_scope(source, body, &inner_scope));
    }
    classes
}

/// Returns the name of the class that a head declares, if it declares one.
fn class_name<'a>(head: &[Token<'a>], class_words: &[&str]) -> Option<&'a str> {
    for at in 1..head.len() {
        if class_words.contains(&head[at - 1].text)
            && head.get(at + 1).is_none_or(|next| AFTER_CLASS_NAME.contains(&next.text))
        {
            return Some(head[at].text);
        }
    }
    None
}

/// Lists the members in the `blocks` that make up one class. `file` is all of the source's tokens,
/// since C++ may define a method outside its class.
pub fn members<'a>(
    source: &Source,
    blocks: &[Definition<'a>],
    file: &'a [Token<'a>],
) -> Members<'a> {
    let mut members = Members::default();
    for class in blocks {
        let mut is_in_public_section = has(class.head, &["struct"]);
        for item in source.items(class.body) {
            // A label such as `public:` is part of the head of the member that follows it.
            let head = source.head(item);
            if has(head, &["public", ":"]) {
                is_in_public_section = true;
            } else if has(head, &["private", ":"]) || has(head, &["protected", ":"]) {
                is_in_public_section = false;
            }

            let Some(name) = source.language.method_name(head) else {
                members.fields.push(item);
                continue;
            };
            if name == "main" {
                continue;
            }

            let is_public = source.language.is_public(head).unwrap_or(is_in_public_section);
            let mut body = source.body(item);
            if body.is_empty() {
                body = body_outside_class(source, file, class.name, name).unwrap_or_default();
            }
            members.methods.push(Definition { name, scope: Vec::new(), is_public, head, body });
        }
    }
    members
}

/// Finds the body of a definition such as `int Class::method(…) { … }`.
fn body_outside_class<'a>(
    source: &Source,
    file: &'a [Token<'a>],
    class: &str,
    method: &str,
) -> Option<&'a [Token<'a>]> {
    let qualified_name = [class, ":", ":", method, "("];
    let item = source.items(file).into_iter().find(|it| has(source.head(it), &qualified_name))?;
    Some(source.body(item))
}
