//! The tool's one decoder, for files that people have saved. A program's output stays bytes.

#[allow(dead_code, clippy::duplicate_mod)] // Each reader has it too, as it does in a solution.
#[path = "../../../src/bin/input/text.rs"]
mod saved;

pub use saved::{MAX_INPUT_BYTES, read_bounded, tidy};

/// UTF-16 as UTF-8, and no byte-order mark. Any other bytes stay as they are.
pub fn unmarked(bytes: Vec<u8>) -> Vec<u8> {
    let is_binary =
        |c: char| c == '\u{fffd}' || c.is_control() && !"\t\n\x0b\x0c\r\x1a".contains(c);
    let wide = saved::from_utf16(&bytes).filter(|text| !text.contains(is_binary));
    let bytes = wide.map_or(bytes, String::into_bytes);
    bytes.strip_prefix("\u{feff}".as_bytes()).map(<[u8]>::to_vec).unwrap_or(bytes)
}

/// UTF-8, or else Latin-1, in which no byte is lost.
pub fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&b| char::from(b)).collect(), Into::into)
}

/// The number, from 1, of the line on which `text` goes on at a byte.
pub fn line_number(text: &str, at: usize) -> usize {
    text[..at].split('\n').count()
}

#[test]
fn only_marks_and_utf16_are_changed() {
    assert_eq!(unmarked(b"\xef\xbb\xbf1\r\n\xff".into()), b"1\r\n\xff");
    assert_eq!(unmarked(b"\xff\xfe1\0 \0\xe9\0".into()), "1 é".as_bytes());
    assert_eq!(unmarked(b"\x001\0\n".into()), b"1\n");
    for binary in [&b"\x01\0\x02\0"[..], b"A\0B", b"\xc4\xe3\r\n\x1a"] {
        assert_eq!(unmarked(binary.into()), binary);
    }
}
