//! Tells an input that is all there, such as a file or a short pipe, from one that is still coming.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// A source that gives nothing for this long is taken to be waiting for something.
const PAUSE: Duration = Duration::from_millis(150);
const PIECE_BYTES: usize = 64 << 10;

/// A reader whose source is read on a thread of its own, so that a pause can be noticed.
pub struct ReadAhead {
    /// What has been read from the source, and not yet from here.
    ahead: io::Cursor<Vec<u8>>,
    /// The source's further pieces. The channel closes when the source ends.
    pieces: Receiver<io::Result<Vec<u8>>>,
}

impl ReadAhead {
    pub fn new(mut source: impl Read + Send + 'static) -> Self {
        let (sender, pieces) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut buffer = vec![0; PIECE_BYTES];
            loop {
                let piece = match source.read(&mut buffer) {
                    Ok(0) => return,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(piece).is_err() {
                    return;
                }
            }
        });
        Self { ahead: io::Cursor::default(), pieces }
    }

    /// Returns the whole input, if it ends with no pause and within `max_bytes`. Otherwise all of
    /// it can still be read from here.
    pub fn take_if_complete(&mut self, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let bytes = self.ahead.get_mut();
        while bytes.len() <= max_bytes {
            match self.pieces.recv_timeout(PAUSE) {
                Ok(piece) => bytes.extend(piece?),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(std::mem::take(bytes))),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ok(None)
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.ahead.read(buffer)?;
        if length > 0 {
            return Ok(length);
        }
        let Ok(piece) = self.pieces.recv() else { return Ok(0) };
        self.ahead = io::Cursor::new(piece?);
        self.ahead.read(buffer)
    }
}
