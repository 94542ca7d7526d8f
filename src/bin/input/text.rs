//! Turns bytes, as people save them, into text.
//!
//! Bundles carry this file to sites with old compilers: keep to Rust 1.79 and edition 2015.

use std::convert::TryInto;
use std::io::{self, Read};

pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// Reads all of `input`. More than `most` bytes are an error.
pub fn read_bounded(input: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other("it is over the limit of 256 MiB"));
    }
    Ok(bytes)
}

/// Returns the text, if a byte-order mark or a zero byte shows that `bytes` are UTF-16. A faulty
/// unit becomes U+FFFD.
pub fn from_utf16(bytes: &[u8]) -> Option<String> {
    let read_unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, read_unit));
    Some(String::from_utf16_lossy(&units.collect::<Vec<_>>()))
}

/// Decodes UTF-8 or UTF-16 into text whose lines end in `\n` and whose spaces are ASCII. Bytes that
/// are neither become U+FFFD, which a reader refuses when it gets there.
pub fn decode(bytes: Vec<u8>) -> String {
    if let Some(text) = from_utf16(&bytes) {
        return tidy(text);
    }
    match String::from_utf8(bytes) {
        Ok(text) => tidy(text),
        Err(error) => tidy(String::from_utf8_lossy(error.as_bytes()).into_owned()),
    }
}

/// Turns every kind of line end into `\n` and odd white space into an ASCII space, and removes
/// invisible marks.
pub fn tidy(text: String) -> String {
    // A fold has no early exit, so it compiles to vector code.
    if text.bytes().fold(0, |odd, byte| odd | u8::from(may_need_tidying(byte))) == 0 {
        return text;
    }

    let mut tidy = String::with_capacity(text.len() + 1);
    for line in text.lines() {
        for character in line.trim_end_matches('\r').chars() {
            match character {
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
                // Dropping a byte-order mark, a zero-width space or Ctrl-Z must not join numbers.
                '\u{feff}' | '\u{200b}' | '\u{1a}' => {
                    if tidy.ends_with(char::is_numeric) {
                        tidy.push(' ');
                    }
                }
                _ if character.is_whitespace() => tidy.push(' '),
                _ => tidy.push(character),
            }
        }
        tidy.push('\n');
    }
    tidy
}

/// Tells whether a byte is a carriage return, a vertical tab, Ctrl-Z, or beyond ASCII. Unlike
/// `||`, `|` has no branch.
#[inline]
fn may_need_tidying(byte: u8) -> bool {
    (byte == b'\r') | (byte == 0x0b) | (byte == 0x1a) | !byte.is_ascii()
}
