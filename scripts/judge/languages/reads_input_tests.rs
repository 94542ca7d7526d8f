//! These tables test `Source::is_program_that_reads_input` in each language.

use super::source::Source;
use super::{C, CPP, JAVA, Lang, PYTHON, RUST};

/// Checks that each of `programs` reads input, and that none of `others` does.
fn check(language: Lang, programs: &[&str], others: &[&str]) {
    for text in programs {
        assert!(Source::unicode(*text, language).is_program_that_reads_input(), "missed:\n{text}");
    }
    for text in others {
        assert!(!Source::unicode(*text, language).is_program_that_reads_input(), "taken:\n{text}");
    }
}

#[test]
fn python() {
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
    check(PYTHON, &programs, &others);
    assert!(others.iter().all(|text| !PYTHON.is_program(&Source::unicode(*text, PYTHON))));
}

#[test]
fn c() {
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
    check(C, &programs, &others);
}

#[test]
fn cpp() {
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
    check(CPP, &programs, &others);
}

#[test]
fn java() {
    let programs = [
        "class Main { static void main(String[] a) { new Scanner(System.in); } }",
        "class Fast { InputStream in = System.in; } class Main { void main() { new Fast(); } }",
        "import static java.lang.System.*; class Main { void main() { new Scanner(in); } }",
    ];
    let others = [
        "class Solution { int f() { return System.in.read(); } }",
        "class Main { static void main(String[] a) { int[] in = {1}; f(in); graph.in(2); } }",
    ];
    check(JAVA, &programs, &others);
}

#[test]
fn rust() {
    let programs = [
        "fn main() { std::io::stdin().lines(); }",
        "use std::io::*; fn read() { stdin().lines(); } fn main() { read() }",
        "use proconio::input; fn main() { input!(n: u8); }",
        "mod input; fn main() { input::run(solve) }",
        "fn main() { pushbox::run(solve) }",
    ];
    let others = [
        "fn read() { std::io::stdin(); }",
        "fn main() { let stdin = 1; let pushbox = stdin; child.stdin(); }",
        "fn main() {} mod helpers { fn read() {} }",
        "fn main() {} #[cfg(test)] mod tests;",
    ];
    check(RUST, &programs, &others);
}
