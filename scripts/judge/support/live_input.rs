//! Reads an input as it comes, and yet gives the bytes that `unmarked` would make of all of it.

use super::text::{MAX_INPUT_BYTES, read_bounded, unmarked};
use std::io::{self, Cursor, Read};

/// A byte-order mark is at most this long.
const MARK_BYTES: usize = 3;

/// A reader that drops a byte-order mark and converts UTF-16. No person types UTF-16, so only that
/// is read to its end before any of it is passed on.
pub struct LiveInput<R> {
    source: R,
    /// The converted start of the input. It is `None` until the first read.
    start: Option<Cursor<Vec<u8>>>,
    /// Whether the source ended within `start`. A terminal would wait again if it were read again.
    has_ended: bool,
}

impl<R: Read> LiveInput<R> {
    pub fn new(source: R) -> Self {
        Self { source, start: None, has_ended: false }
    }

    /// Reads no further than is needed to tell the encoding.
    fn read_start(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut buffer = [0; MARK_BYTES];
        while bytes.is_empty() || (bytes.len() < MARK_BYTES && !bytes.is_ascii()) {
            let length = self.source.read(&mut buffer)?;
            if length == 0 {
                self.has_ended = true;
                return Ok(unmarked(bytes));
            }
            bytes.extend(&buffer[..length]);
        }

        let may_be_utf16 = bytes.iter().take(2).any(|byte| matches!(byte, 0 | 0xfe | 0xff));
        if may_be_utf16 {
            bytes.extend(read_bounded(&mut self.source, MAX_INPUT_BYTES)?);
            self.has_ended = true;
        }
        Ok(unmarked(bytes))
    }
}

impl<R: Read> Read for LiveInput<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = match self.start.take() {
            Some(start) => start,
            None => Cursor::new(self.read_start()?),
        };
        match self.start.insert(start).read(buffer)? {
            0 if !self.has_ended => self.source.read(buffer),
            length => Ok(length),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(source: impl Read) -> Vec<u8> {
        read_bounded(LiveInput::new(source), 99).unwrap()
    }

    #[test]
    fn every_encoding_gives_the_same_bytes() {
        for saved in [&b"12\n"[..], b"\xef\xbb\xbf12\n", b"\xff\xfe1\x002\0\n\0", b"\x001\x002\0\n"]
        {
            assert_eq!(read_all(saved), b"12\n");
        }
        assert_eq!(read_all(b"\xef".chain(&b"\xbb\xbf12\n"[..])), b"12\n");
        assert_eq!(read_all(&b"\x01\0\x02\0"[..]), b"\x01\0\x02\0");
        assert_eq!(read_all(io::empty()), b"");
    }

    #[test]
    fn a_short_line_is_passed_on_before_more_is_read() {
        let mut later = &b"more"[..];
        let length = LiveInput::new(b"<\n".chain(&mut later)).read(&mut [0; 9]).unwrap();
        assert_eq!(length, 2);
        assert_eq!(later, b"more");
    }
}
