//! Reads from a method's head how wide a number it returns.

use super::entry::Method;

/// Tells whether a method is declared to return a signed integer of 32 bits. A Python method never
/// is, since its `int` has no bound.
pub fn is_32_bit(method: &Method) -> bool {
    if let Some((_, returned)) = method.head.rsplit_once("->") {
        return returned.trim() == "i32";
    }
    let Some((before_name, _)) = method.head.split_once(&format!(" {}", method.name)) else {
        return false;
    };
    let words: Vec<&str> = before_name.split([' ', ':']).collect();
    words.last() == Some(&"int") && !words.contains(&"long") && !words.contains(&"unsigned")
}

#[test]
fn only_a_plain_int_or_an_i32_has_32_bits() {
    for (head, expected) in [
        ("public: int f(long long n)", true),
        ("public int f(int[] a)", true),
        ("pub fn f(n: i64) -> i32", true),
        ("public: long long int f(int n)", false),
        ("public int[] f(int n)", false),
        ("pub fn f(n: i32) -> i64", false),
        ("def f(self, n: int) -> int", false),
    ] {
        let method = Method { name: "f".into(), head: head.into(), is_constructor: false };
        assert_eq!(is_32_bit(&method), expected, "{head}");
    }
}
