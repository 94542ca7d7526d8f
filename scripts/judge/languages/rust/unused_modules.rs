//! Takes out the modules of a library that nothing names. They would count against a site's limit on
//! length, and may need crates that the site lacks.

use crate::languages::scan::{self, Token};
use crate::languages::source::{Edit, Source};

const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "union", "trait"];
/// After one of these, `impl` starts a block and is no part of a type.
const BEFORE_AN_ITEM: [&str; 5] = ["{", "}", ";", "]", "unsafe"];

/// Returns the library with only the modules that it or `users`, the rest of the program, may need.
pub fn remove(library: &Source, users: &Source) -> Source {
    let users_tokens = users.tokens();
    let named_by_users: Vec<&str> = mentions(&users_tokens).iter().map(|it| it.text).collect();

    // What only a removed module has named goes in the next round.
    let mut library = library.clone();
    loop {
        let tokens = library.tokens();
        let edits = removals(&library, &tokens, &mentions(&tokens), &named_by_users);
        if edits.is_empty() {
            return library;
        }
        library = library.edited(edits);
    }
}

/// Makes an edit for each unused module in `block`, at any depth. `mentions` are the library's own.
fn removals(
    library: &Source,
    block: &[Token],
    mentions: &[Token],
    named_by_users: &[&str],
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in library.items(block) {
        let Some(name) = scan::name_after(library.head(item), &["mod"]) else { continue };
        let mut offered = words_after(item, &["macro_rules"], 2);
        offered.push(name);

        let span = scan::span(item);
        let is_named = offered.iter().any(|name| named_by_users.contains(name))
            || mentions.iter().any(|it| offered.contains(&it.text) && !span.contains(&it.start));
        if is_named || extends_other_types(item) {
            edits.extend(removals(library, library.body(item), mentions, named_by_users));
        } else {
            edits.push(library.removal(item));
        }
    }
    edits
}

/// Lists the tokens that may stand for a module or a macro: in a `use`, or before `::` or `!`.
fn mentions<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut mentions = Vec::new();
    let mut is_in_import = false;
    for (at, token) in tokens.iter().enumerate() {
        is_in_import = token.text == "use" || (is_in_import && token.text != ";");
        let rest = &tokens[at + 1..];
        if is_in_import || scan::starts_with(rest, &[":", ":"]) || scan::starts_with(rest, &["!"]) {
            mentions.push(*token);
        }
    }
    mentions
}

/// Tells whether a module has an `impl` that mentions no type or trait of its own. Code can use
/// that without naming the module.
fn extends_other_types(module: &[Token]) -> bool {
    let own_types = words_after(module, &TYPE_KEYWORDS, 1);
    (1..module.len()).any(|at| {
        let mut head = module[at..].iter().take_while(|token| token.text != "{");
        module[at].text == "impl"
            && BEFORE_AN_ITEM.contains(&module[at - 1].text)
            && !head.any(|token| own_types.contains(&token.text))
    })
}

/// Lists the tokens that stand `distance` places after one of `keywords`.
fn words_after<'a>(tokens: &[Token<'a>], keywords: &[&str], distance: usize) -> Vec<&'a str> {
    let windows = tokens.windows(distance + 1).filter(|window| keywords.contains(&window[0].text));
    windows.map(|window| window[distance].text).collect()
}

#[test]
fn a_module_stays_if_it_is_named_or_extends_another_type() {
    let library = "pub mod a { pub mod used { fn f() { crate::b::g() } } pub mod unused {} }
        mod b {}
        pub mod c { use crate::d; struct C; impl Trait for C {} fn f() -> impl Trait {} }
        mod d {}
        mod macros { macro_rules! read {} }
        mod methods { impl crate::Graph {} }
        #[cfg(test)] mod tests { use super::a::unused; }";
    let program = "use kit::{a::used, read}; fn main() { let c = f(1, d); }";
    let [library, program] =
        [library, program].map(|it| Source::unicode(it, crate::languages::RUST));
    let kept = remove(&library, &program);
    assert_eq!(words_after(&kept.tokens(), &["mod"], 1), ["a", "used", "b", "macros", "methods"]);
}
