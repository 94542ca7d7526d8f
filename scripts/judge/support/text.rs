//! The tool's one decoder, for files that people have saved. A program's output stays bytes.

// The solvers' readers include this same file, each as a module of its own.
#[allow(dead_code, clippy::duplicate_mod)]
#[path = "../../../src/bin/input/text.rs"]
mod saved;

pub use saved::{MAX_INPUT_BYTES, read_bounded, tidy};

/// Converts UTF-16 to UTF-8, and drops a byte-order mark. Any other bytes stay as they are.
pub fn unmarked(mut bytes: Vec<u8>) -> Vec<u8> {
    const MARK: &[u8] = "\u{feff}".as_bytes();

    if let Some(text) = saved::from_utf16(&bytes)
        && !text.contains(is_sign_of_binary)
    {
        bytes = text.into_bytes();
    }
    if bytes.starts_with(MARK) {
        bytes.drain(..MARK.len());
    }
    bytes
}

/// Tells whether `c` shows that bytes which were decoded as UTF-16 are no text after all.
fn is_sign_of_binary(c: char) -> bool {
    c == char::REPLACEMENT_CHARACTER || (c.is_control() && !"\t\n\x0b\x0c\r\x1a".contains(c))
}

/// Decodes `bytes` as UTF-8, or else as Latin-1, in which no byte is lost. Only boards go by their
/// readers' rule instead, so that the tool refuses just the bytes that a solver does.
pub fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_string(),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    }
}

/// Returns the number, from 1, of the line that holds byte `offset` of `text`.
pub fn line_number(text: &str, offset: usize) -> usize {
    text[..offset].split('\n').count()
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
