//! A second, small copy of the tool that starts programs and watches them.
//!
//! A child's peak memory, as the system reports it, begins at its parent's size. The tool may hold
//! large inputs; the launcher holds none, so the figure is the program's own. It also stays out of
//! the terminal's process group: when Ctrl-C or anything else ends the tool, the launcher's next
//! write fails, and it stops the program.

use super::capture::Capture;
use super::meter::{InputState, Meter, TICK};
use super::os::{self, ProcessTree};
use super::usage::{Activity, Snapshot, Usage};
use super::wire::{self, FrameKind, Request, Streams};
use crate::support::{files::unique_name, random::Random, status::Status};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Take};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Starts the tool as a launcher. The program's `home`, which is empty if it has none, and its
/// `argv` follow.
pub const ARGUMENT: &str = "--launcher";

/// An argument that ends with this mark gets each run's memory limit in its place, as in `-Xmx256m`.
pub const HEAP_LIMIT: &str = "\x1fheap";
/// One that ends with this mark gets the size of the stack, as in `-Xss1024k`.
pub const STACK_LIMIT: &str = "\x1fstack";
/// Java's virtual machine does not start with a much smaller heap, or a larger stack.
const LEAST_HEAP_MEBIBYTES: f64 = 4.0;
const GREATEST_STACK_BYTES: u64 = 1 << 30;

/// A tick lasts up to so much longer, at random. Otherwise it could fall in step with a program that
/// wakes at regular times, and never see that asleep.
const MAX_JITTER_MICROSECONDS: usize = 2000;

/// Every program runs with these variables.
const ENVIRONMENT: [(&str, &str); 4] = [
    // Rust takes tens of MiB to print a backtrace, which would turn RE into MLE.
    ("RUST_BACKTRACE", "0"),
    ("RUST_LIB_BACKTRACE", "0"),
    // No site minds a leak. A trace leads from a fault in a header to the user's own line.
    ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Serves as the launcher's `main`. It answers the requests on stdin until that closes, or until it
/// has answered one with pipes.
pub fn serve(arguments: &[OsString]) -> Status {
    let [home, program, arguments @ ..] = arguments else { return Status::Error };
    let home = if home.is_empty() { None } else { Some(Path::new(home)) };
    let mut launcher = Launcher { program, arguments, home, working_folder: None };

    while let Some(request) = next_request() {
        let sent = match launcher.run(&request) {
            Ok(usage) => wire::send_frame(FrameKind::Done, wire::encode_usage(&usage).as_bytes()),
            Err(error) => wire::send_frame(FrameKind::Error, error.to_string().as_bytes()),
        };
        if sent.is_err() {
            return Status::Error;
        }
        if let Streams::Piped(_) = request.streams {
            break;
        }
    }
    Status::Success
}

fn next_request() -> Option<Request> {
    Request::receive(&mut io::stdin().lock())
}

/// The program that this process runs.
struct Launcher<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    home: Option<&'a Path>,
    /// The folder in `home` that the last run had.
    working_folder: Option<PathBuf>,
}

impl Launcher<'_> {
    fn run(&mut self, request: &Request) -> io::Result<Usage> {
        let mut command = self.command(request);
        let mut stored = receive_input(request.streams)?;
        let mut folder = PathBuf::new();
        if let Some(home) = self.home {
            folder = self.empty_working_folder(home)?;
            command.current_dir(&folder);
        }
        let files = request.files.place(&folder, &mut stored)?;
        if request.files.input.is_some() {
            stored.set_len(0)?;
        }
        let input = attach_streams(&mut command, request.streams, stored);
        let capture = Capture::attach(&mut command, request, &files)?;
        command.envs(ENVIRONMENT);

        let mut tree = ProcessTree::start(command, request.limits.stack_bytes())?;
        let mut meter = Meter::new(request.limits, input);
        let orders = match request.streams {
            Streams::Stored { .. } => None,
            Streams::Piped(_) => Some(listen_for_orders()),
        };
        let watched = watch(&mut tree, &capture, &mut meter, orders.as_ref());
        // The program is killed even if the tool is gone.
        let totals = tree.finish();
        watched?;

        capture.finish()?;
        Ok(meter.finish(totals))
    }

    fn command(&self, request: &Request) -> Command {
        if let [text] = self.arguments
            && self.program == wire::BY_SHELL
        {
            let mut text = text.clone();
            for argument in &request.arguments {
                text.push(format!(" {}", os::quote(argument.as_ref())));
            }
            return os::shell(&text);
        }

        let mut command = Command::new(self.program);
        let heap = request.limits.mebibytes.ceil().max(LEAST_HEAP_MEBIBYTES);
        let stack = request.limits.stack_bytes().min(GREATEST_STACK_BYTES) >> 10;
        for argument in self.arguments {
            let text = argument.to_str().unwrap_or_default();
            if let Some(option) = text.strip_suffix(HEAP_LIMIT) {
                command.arg(format!("{option}{heap}m"));
            } else if let Some(option) = text.strip_suffix(STACK_LIMIT) {
                command.arg(format!("{option}{stack}k"));
            } else {
                command.arg(argument);
            }
        }
        command.args(&request.arguments);
        command
    }

    /// Returns the last run's folder if that left nothing in it, and otherwise a new one in `home`.
    fn empty_working_folder(&mut self, home: &Path) -> io::Result<PathBuf> {
        if let Some(folder) = &self.working_folder {
            if folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                return Ok(folder.clone());
            }
            let _ = fs::remove_dir_all(folder);
        }

        let folder = home.join(unique_name());
        fs::create_dir(&folder)?;
        self.working_folder = Some(folder.clone());
        Ok(folder)
    }
}

/// Takes in the input that follows a request, if it has any.
fn receive_input(streams: Streams) -> io::Result<File> {
    let bytes = match streams {
        Streams::Stored { input_bytes, .. } => input_bytes,
        Streams::Piped(_) => 0,
    };
    let mut input = io::stdin().lock().take(bytes);
    let file = store(&mut input);
    // After an error too, the tool sends all of its input before it listens.
    let _ = io::copy(&mut input, &mut io::sink());
    file
}

/// Gives `command` its stdin, and its stdout if that is a pipe straight to the tool.
fn attach_streams(command: &mut Command, streams: Streams, stored: File) -> InputState {
    match streams {
        Streams::Stored { .. } => {
            command.stdin(stored);
            InputState::Stored
        }
        Streams::Piped(pipes) => {
            // SAFETY: the tool shared these two with this process alone, and asks for no other run.
            unsafe { os::attach_shared_pipes(command, pipes) };
            InputState::Open
        }
    }
}

/// Copies the input into a file that has no name. Unlike a pipe, that blocks no one if the program
/// does not read it, and unlike a named file, it is never left behind.
fn store(input: &mut Take<impl Read>) -> io::Result<File> {
    let path = std::env::temp_dir().join(unique_name());
    let mut file = File::create_new(&path)
        .map_err(|error| io::Error::other(format!("cannot create {}: {error}", path.display())))?;
    fs::remove_file(&path)?;

    io::copy(input, &mut file)?;
    if input.limit() > 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    file.rewind()?;
    Ok(file)
}

/// Starts a thread that passes on the tool's orders from stdin. The end of that is a `STOP`.
fn listen_for_orders() -> Receiver<u8> {
    let (sender, orders) = mpsc::channel();
    std::thread::spawn(move || {
        let mut byte = [0];
        while io::stdin().read_exact(&mut byte).is_ok() && byte == [wire::INPUT_ENDED] {
            let _ = sender.send(wire::INPUT_ENDED);
        }
        let _ = sender.send(wire::STOP);
    });
    orders
}

/// Samples the program once a tick, until it ends or must be stopped. Fails if the tool is gone.
fn watch(
    tree: &mut ProcessTree,
    capture: &Capture,
    meter: &mut Meter,
    orders: Option<&Receiver<u8>>,
) -> io::Result<()> {
    let mut last_tick = Instant::now();
    let mut pause = Duration::from_micros(10);
    let mut random = Random(0);
    while !tree.has_ended() && capture.wants_more() && !meter.must_stop() {
        match orders.and_then(|orders| orders.try_recv().ok()) {
            Some(wire::INPUT_ENDED) => meter.input = InputState::Ended,
            Some(wire::STOP) => break,
            _ => {}
        }

        let jitter = Duration::from_micros(random.below(MAX_JITTER_MICROSECONDS) as u64);
        // The pipes mostly close a moment before the program ends, but may close long before.
        if capture.wait_until_closed(TICK + jitter) && !tree.has_ended() {
            std::thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }

        let interval = last_tick.elapsed();
        if interval >= TICK {
            last_tick += interval;
            let snapshot = snapshot(tree, capture);
            meter.record(&snapshot, interval);
            wire::send_frame(FrameKind::Heartbeat, &wire::encode_activity(snapshot.activity))?;
        }
    }
    Ok(())
}

/// Samples the program. One that may be waiting for the launcher to empty a pipe is not asleep.
fn snapshot(tree: &mut ProcessTree, capture: &Capture) -> Snapshot {
    let had_backlog = capture.has_backlog();
    let mut snapshot = tree.snapshot();
    if snapshot.activity != Activity::Unknown && (had_backlog || capture.has_backlog()) {
        snapshot.activity = Activity::Running;
    }
    snapshot
}
