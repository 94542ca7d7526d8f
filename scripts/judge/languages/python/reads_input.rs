//! Tells whether a Python file runs code at top level, and whether it reads input.

use crate::languages::scan::{self, Occurrence, Token, has, occurrences};
use crate::languages::source::Source;

/// Each of these runs of tokens reads standard input through its descriptor or its path, or through
/// the `fileinput` module. An `open` of any other file does not read input.
const DIRECT_READS: [&[&str]; 9] = [
    &["open", "(", "0"],
    &["open", "(", "file", "=", "0"],
    &["fdopen", "(", "0"],
    &["FileIO", "(", "0"],
    &["os", ".", "read", "(", "0"],
    &["\"/dev/stdin\""],
    &["'/dev/stdin'"],
    &["fileinput", ".", "input"],
    &["fileinput", ".", "FileInput"],
];

/// The names between each of these keywords and its closing token are bound by it.
const BINDING_CLAUSES: [(&str, &str); 3] = [("def", ")"), ("for", "in"), ("lambda", ":")];

/// Tells whether the file has a statement at top level other than a definition, an import or a
/// docstring.
pub fn has_top_level_code(source: &Source) -> bool {
    let tokens = source.tokens();
    source.items(&tokens).iter().any(|item| {
        let is_docstring = item.len() == 1 && item[0].text.ends_with(['"', '\'']);
        !is_definition(item) && !is_import(item) && !is_docstring
    })
}

pub fn is_read(source: &Source) -> bool {
    let tokens = source.tokens();
    let mut items = source.items(&tokens);
    items.retain(|item| !is_import(item));

    DIRECT_READS.iter().any(|texts| has(&tokens, texts))
        || occurrences(&tokens, "stdin").iter().any(is_module_attribute)
        || calls_builtin_input(&tokens)
        || uses_unbound_name(&items, "input")
        || uses_unbound_name(&items, "stdin")
}

/// Tells whether an item is a function or a class, or a decorator for one.
fn is_definition(item: &[Token]) -> bool {
    ["def", "async", "class", "@"].contains(&item[0].text)
}

/// Tells whether an item is an import, with no other statement on its line.
fn is_import(item: &[Token]) -> bool {
    ["import", "from"].contains(&item[0].text) && !has(item, &[";"])
}

/// Tells whether a name stands as in `sys.stdin`. The module may go by any name but `self`.
fn is_module_attribute(name: &Occurrence) -> bool {
    name.follows(&["."]) && !name.follows(&["self", "."])
}

/// Tells whether the file calls `input(…)`, and has no function of its own by that name. A
/// variable of that name changes nothing, since `input = input()` reads too.
fn calls_builtin_input(tokens: &[Token]) -> bool {
    let names = occurrences(tokens, "input");
    let has_own_function =
        names.iter().any(|name| name.follows(&["def"]) && !name.precedes(&["(", "self"]));
    let is_called = names
        .iter()
        .any(|name| name.precedes(&["("]) && !name.follows(&["."]) && !name.follows(&["def"]));
    is_called && !has_own_function
}

/// Tells whether `name` is used where the file has not bound it, as in `read = input`. It must then
/// be the library's. Each top-level function or class is taken as one scope.
fn uses_unbound_name(items: &[&[Token]], name: &str) -> bool {
    let is_global = items.iter().any(|item| {
        scan::starts_with(item, &["def", name]) || (!is_definition(item) && binds(item, name))
    });
    if is_global {
        return false;
    }

    items.iter().any(|item| !binds(item, name) && occurrences(item, name).iter().any(is_value))
}

/// Tells whether a name stands for a value, and not for an attribute or a keyword argument.
fn is_value(name: &Occurrence) -> bool {
    !name.follows(&["."]) && !name.precedes(&["="])
}

/// Tells whether the code binds `name`: as a function, a parameter or a loop's variable, after
/// `as`, or by an assignment.
fn binds(code: &[Token], name: &str) -> bool {
    for (keyword, closer) in BINDING_CLAUSES {
        for clause in occurrences(code, keyword) {
            let length = scan::find(clause.after, &[closer]).unwrap_or(0);
            // A name after `=` is a parameter's default value.
            if occurrences(&clause.after[..length], name).iter().any(|it| !it.follows(&["="])) {
                return true;
            }
        }
    }

    let mut lines = code.chunk_by(|_, next| !next.starts_a_line());
    has(code, &["as", name]) || lines.any(|line| assigns(line, name))
}

/// Tells whether a line starts as `name = …`, `other, name = …` or `name: Type` does.
fn assigns(line: &[Token], name: &str) -> bool {
    let length = line.iter().take_while(|token| token.is_word() || token.text == ",").count();
    let (targets, rest) = line.split_at(length);
    scan::starts_with(line, &[name, ":"])
        || (has(targets, &[name]) && scan::starts_with(rest, &["="]))
}

#[test]
fn only_the_librarys_input_and_stdin_read() {
    use crate::languages::{PYTHON, source::assert_only_programs_read};

    let programs = [
        "print(input())",
        "input = input()",
        "import sys\ninput = sys.stdin.readline",
        "import sys; data = sys.stdin.buffer.read()",
        "I = input",
        "def first(input): return input[0]\nI = input",
        "numbers = open(0).read().split()",
        "import os\ndata = os.read(0, 1 << 20)",
        "from sys import stdin\nfor line in stdin: total = 1",
        "from sys import *\nprint(*stdin, sep='')",
        "import fileinput\nlines = list(fileinput.input())",
        "def main():\n    print(input())\nmain()",
        "def main(read=input):\n    print(read())\nif __name__ == '__main__':\n    main()",
        "class Reader:\n    def input(self): return input()\nReader().input()",
    ];
    let others = [
        "class Solution:\n    def f(self):\n        open = 0\n        return open",
        "def f():\n    open = 0\n    return open\nprint(f())",
        "def f(input: str, stdin): return input + stdin\nprint(f(input='a', stdin='b'))",
        "class A:\n    def input(self): return self.stdin\nA().input()",
        "def input(): return 1\nprint(input())",
        "input = [1]\nprint(f(input))",
        "input: str = 'a'\nprint(f(input))",
        "for input, answer in CASES:\n    assert f(input) == answer",
        "open('log.txt', 'w').write('0')",
        "from sys import stdin\nLIMIT = 7",
        "print('input()')  # input()",
        "'''Nothing calls it.'''\nimport sys\n@cache\ndef main():\n    print(input())",
    ];
    assert_only_programs_read(PYTHON, &programs, &others);
    assert!(others.iter().all(|text| !PYTHON.is_program(&Source::unicode(*text, PYTHON))));
}
