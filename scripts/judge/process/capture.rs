//! The launcher's reading of a program's output. Stdout goes on to the tool as it comes, unless it
//! has a pipe straight there. The start and the end of stderr are kept until the program has ended.
//! A named output file takes the place of stdout, which then joins stderr.

use super::named_files::PlacedFiles;
use super::os;
use super::wire::{self, FrameKind, Request, Streams};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub const CHUNK_BYTES: usize = 16 << 10;
/// How much of stderr's start is kept, and at least as much of its end.
const STDERR_BYTES: usize = 8 << 10;
/// How long the pipes may stay open after the program has ended. They close with its last process,
/// unless one has escaped on a system where orphans cannot be traced.
pub const CLOSING_TIMEOUT: Duration = Duration::from_secs(5);

/// The pipes from one run of a program, each of which a thread keeps empty.
pub struct Capture<'a> {
    pipes: Vec<Arc<PipeReader>>,
    captured: Arc<Mutex<Captured>>,
    /// Nothing is sent on this channel. Each thread holds a sender until its pipe closes.
    open_pipes: Receiver<()>,
    /// The run's files, if its output goes to one.
    files: Option<&'a PlacedFiles>,
}

struct Captured {
    /// How many more bytes the program may print. It is `None` once no more is wanted.
    stdout_room: Option<usize>,
    stderr: Vec<u8>,
}

impl<'a> Capture<'a> {
    /// Gives `command` a pipe for its stderr, and one for its stdout if the request has none, and
    /// starts to read them.
    pub fn attach(
        command: &mut Command,
        request: &Request,
        files: &'a PlacedFiles,
    ) -> io::Result<Self> {
        let captured = Captured { stdout_room: Some(0), stderr: Vec::new() };
        let (open, open_pipes) = mpsc::channel();
        let captured = Arc::new(captured.into());
        let mut capture = Self { pipes: Vec::new(), captured, open_pipes, files: None };

        let (stderr, stderr_writer) = io::pipe()?;
        if let Streams::Stored { max_output, .. } = request.streams {
            lock(&capture.captured).stdout_room = Some(max_output);
            if request.files.output.is_some() {
                capture.files = Some(files);
                command.stdout(stderr_writer.try_clone()?);
            } else {
                let (stdout, stdout_writer) = io::pipe()?;
                command.stdout(stdout_writer);
                capture.drain(stdout, Captured::forward_stdout, open.clone());
            }
        }
        command.stderr(stderr_writer);
        capture.drain(stderr, Captured::keep_stderr, open);
        Ok(capture)
    }

    /// Starts a thread that hands all that comes from `pipe` to `take`.
    fn drain(&mut self, pipe: PipeReader, take: fn(&mut Captured, &[u8]), open: Sender<()>) {
        let pipe = Arc::new(pipe);
        self.pipes.push(pipe.clone());
        let captured = self.captured.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = pipe.as_ref().read(&mut buffer) {
                take(&mut lock(&captured), &buffer[..length]);
            }
            drop(open);
        });
    }

    /// Tells whether stdout is still wanted: it is within its limit, and the tool is there.
    pub fn wants_more(&self) -> bool {
        let bytes_in_file = self.files.map_or(0, PlacedFiles::output_bytes);
        lock(&self.captured).stdout_room.is_some_and(|room| bytes_in_file <= room as u64)
    }

    /// Tells whether a pipe holds bytes that have not been read yet.
    pub fn has_backlog(&self) -> bool {
        self.pipes.iter().any(|pipe| os::has_unread_bytes(pipe))
    }

    /// Waits up to `timeout` for the program to close the pipes, and returns whether it has.
    pub fn wait_until_closed(&self, timeout: Duration) -> bool {
        self.open_pipes.recv_timeout(timeout) == Err(RecvTimeoutError::Disconnected)
    }

    /// Sends the tool what is left of the output of a program that has ended.
    pub fn finish(self) -> io::Result<()> {
        self.wait_until_closed(CLOSING_TIMEOUT);
        let mut captured = lock(&self.captured);
        if let Some(files) = self.files {
            match files.open_output() {
                Some(file) => captured.forward_file(file),
                None => wire::send_frame(FrameKind::NoOutputFile, &[])?,
            }
        }
        captured.stdout_room = None;
        wire::send_frame(FrameKind::Stderr, &captured.stderr)
    }
}

impl Captured {
    /// Sends `bytes` to the tool. The chunk that breaks the limit is sent too, so that the tool
    /// sees that it was broken.
    fn forward_stdout(&mut self, bytes: &[u8]) {
        let Some(room) = self.stdout_room else { return };
        self.stdout_room = match wire::send_frame(FrameKind::Stdout, bytes) {
            Ok(()) => room.checked_sub(bytes.len()),
            Err(_) => None,
        };
    }

    fn forward_file(&mut self, mut file: File) {
        let mut buffer = [0; CHUNK_BYTES];
        while self.stdout_room.is_some()
            && let Ok(length @ 1..) = file.read(&mut buffer)
        {
            self.forward_stdout(&buffer[..length]);
        }
    }

    /// Keeps `bytes`, and puts dots in place of the middle of a long stderr. This moves whole
    /// blocks, since a slow reader would hold up a program that floods, and make it look starved.
    fn keep_stderr(&mut self, bytes: &[u8]) {
        const DOTS: &[u8] = b"...";

        self.stderr.extend_from_slice(bytes);
        if self.stderr.len() > 3 * STDERR_BYTES {
            let dots_end = STDERR_BYTES + DOTS.len();
            self.stderr[STDERR_BYTES..dots_end].copy_from_slice(DOTS);
            self.stderr.drain(dots_end..self.stderr.len() - STDERR_BYTES);
        }
    }
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().expect("no holder panics")
}
