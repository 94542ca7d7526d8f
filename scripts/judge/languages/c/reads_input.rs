//! Tells whether a C or C++ file reads standard input.

use super::headers::Directive;
use crate::languages::scan::{self, Occurrence, Token, occurrences};
use crate::languages::source::Source;

/// Any use of one of these streams reads input, unless it only sets the stream up.
const STREAMS: [&str; 3] = ["cin", "wcin", "stdin"];
const SET_UP_METHODS: [&str; 3] = ["tie", "sync_with_stdio", "exceptions"];

/// A call of one of these functions reads input.
const READ_FUNCTIONS: [&str; 5] = ["scanf", "getchar", "getchar_unlocked", "gets", "read"];

/// These words may stand right before a use of a name. Any other word there is taken for a type.
const STATEMENT_KEYWORDS: [&str; 6] = ["return", "else", "do", "and", "or", "not"];

/// Tells whether the code, or a macro that it defines, uses one of the library's readers.
pub fn is_read(source: &Source) -> bool {
    let tokens = source.tokens();
    let items = source.items(&tokens);
    for name in STREAMS.into_iter().chain(READ_FUNCTIONS) {
        if uses_library_name(source, &items, name) {
            return true;
        }
    }
    tokens.iter().any(|token| is_macro_that_reads(source, token))
}

/// Tells whether the library's `name` is read from or called. Where the file declares that name
/// itself, only `std::name` and `::name` are the library's. Each top-level item is taken as one
/// scope.
fn uses_library_name(source: &Source, items: &[&[Token]], name: &str) -> bool {
    let is_global = items.iter().any(|item| {
        let head = source.head(item);
        let before_parameters = &head[..scan::find(head, &["("]).unwrap_or(head.len())];
        declares(before_parameters, name)
    });

    for item in items {
        let is_shadowed = is_global || declares(item, name);
        for place in occurrences(item, name) {
            let is_library_name = if place.follows(&[":", ":"]) {
                has_library_qualifier(&place)
            } else {
                !is_shadowed && !is_member(&place)
            };
            if is_library_name && reads(&place, name) {
                return true;
            }
        }
    }
    false
}

/// Tells whether this use of the library's `name` reads: whether it calls a function, or does more
/// with a stream than set it up or import it by `using`.
fn reads(place: &Occurrence, name: &str) -> bool {
    if READ_FUNCTIONS.contains(&name) {
        return place.precedes(&["("]);
    }
    let is_set_up = SET_UP_METHODS.iter().any(|method| place.precedes(&[".", method]));
    !is_set_up && !place.follows(&["using", "std", ":", ":"])
}

/// Tells whether the code declares `name`: whether it stands after a type, or is assigned to.
fn declares(code: &[Token], name: &str) -> bool {
    occurrences(code, name).iter().any(|place| {
        let follows_type = place.before.last().is_some_and(is_type_or_scope);
        // A macro may stand before a statement, as in `FAST_IO cin >> n`.
        let is_used_as_stream = place.precedes(&[">", ">"]) || place.precedes(&["."]);
        let is_assigned = place.precedes(&["="]) && !place.precedes(&["=", "="]);
        (follows_type && !is_used_as_stream) || (is_assigned && !is_member(place))
    })
}

/// Tells whether a token could be the name of a type or of a namespace.
fn is_type_or_scope(token: &Token) -> bool {
    token.is_word() && !STATEMENT_KEYWORDS.contains(&token.text)
}

fn is_member(place: &Occurrence) -> bool {
    place.follows(&["."]) || place.follows(&["-", ">"])
}

/// Tells whether a name that follows `::` has `std` or no scope at all before that.
fn has_library_qualifier(place: &Occurrence) -> bool {
    let before_colons = &place.before[..place.before.len() - 2];
    before_colons.last().is_none_or(|scope| scope.text == "std" || !is_type_or_scope(scope))
}

/// Tells whether a token is a `#define` whose replacement reads input.
fn is_macro_that_reads(source: &Source, token: &Token) -> bool {
    let Some(Directive { name: "define", operand, .. }) = Directive::parse(token) else {
        return false;
    };
    let replacement = operand.trim_start_matches(scan::is_word_character);
    // The parentheses make a call of a bare name, as in `#define sf scanf`.
    is_read(&source.with_text(format!("{replacement}()")))
}

#[test]
fn only_the_librarys_functions_read() {
    use crate::languages::{C, source::assert_only_programs_read};

    let programs = [
        r#"int main() { int n; scanf("%d", &n); }"#,
        "int read() { return getchar(); } int main() { return read(); }",
        "int main() { char line[9]; fgets(line, 9, stdin); }",
        "int main() { char bytes[9]; read(0, bytes, 9); }",
        "#define next getchar()\nint main() { return next; }",
        "#define sf scanf\nint main() { sf(format, &n); }",
    ];
    let others = [
        "int next() { return getchar(); }",
        "int main() { int write = 0, read = 0; return read; }",
        "int read(int at) { return at; } int main() { return read(0); }",
        "int main() { return file.read(1) + cache->gets(2); }",
    ];
    assert_only_programs_read(C, &programs, &others);
}

#[test]
fn only_the_librarys_cin_reads() {
    use crate::languages::{CPP, source::assert_only_programs_read};

    let programs = [
        "int main() { int n; std::cin >> n; }",
        "int main() { FAST_IO cin >> n; }",
        "void solve() { getline(cin, line); } int main() { cin.tie(0); solve(); }",
        "int add(int cin) { return cin; } int main() { cin >> n; }",
    ];
    let others = [
        "int add(int a, int cin) { return a + cin; } int main() { add(1, 0); }",
        "using std::cin; int main() { cin.tie(nullptr); }",
        "struct Solution { static int read(int n) {} }; int main() { Solution::read(1); }",
    ];
    assert_only_programs_read(CPP, &programs, &others);
}
