//! A second, small copy of the tool that starts programs and watches them.
//!
//! A child's peak memory, as the system reports it, begins at its parent's size. The tool may hold
//! large inputs; the launcher holds none, so the figure is the program's own. It also stays out of
//! the terminal's process group: when Ctrl-C or anything else ends the tool, the launcher's next
//! write fails, and it stops the program.

use super::os::{self, Family};
use super::wire::{self, Kind, Request, Usage};
use crate::support::{files::unique_name, status::Status};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Starts the tool as a launcher. The program's home, which may be empty, and its words follow.
pub const ARGUMENT: &str = "--launcher";
/// In the program's place, says that the next word is a command for the shell.
pub const BY_SHELL: &str = "--shell";
const TICK: Duration = Duration::from_millis(10);
const CHUNK_BYTES: usize = 16 << 10;
/// How much of stderr's start is kept, and as much of its end.
const STDERR_BYTES: usize = 8 << 10;

const ENVIRONMENT: [(&str, &str); 4] = [
    // Rust takes tens of MiB to print a backtrace, which would turn RE into MLE.
    ("RUST_BACKTRACE", "0"),
    ("RUST_LIB_BACKTRACE", "0"),
    // No judge minds a leak. A trace leads from a fault in a header to the user's own line.
    ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// A running program and its descendants, at one moment.
pub struct Sample {
    pub cpu_seconds: f64,
    /// Of the largest process. A sum would count shared pages twice.
    pub peak_bytes: Option<u64>,
    /// `None` where the system cannot tell sleep from waiting for a processor.
    pub is_asleep: Option<bool>,
}

pub fn serve(words: &[OsString]) -> Status {
    let [home, words @ ..] = words else { return Status::Trouble };
    let (mut requests, mut working_folder) = (io::stdin().lock(), PathBuf::new());
    while let Some(request) = Request::receive(&mut requests) {
        let mut command = match words {
            [first, text] if first == BY_SHELL => {
                let mut text = text.clone();
                request
                    .arguments
                    .iter()
                    .for_each(|word| text.push(format!(" {}", os::quote(word.as_ref()))));
                os::shell(&text)
            }
            [program, arguments @ ..] => {
                let mut command = Command::new(program);
                command.args(arguments).args(&request.arguments);
                command
            }
            [] => return Status::Trouble,
        };
        let mut input = requests.by_ref().take(request.input_bytes);
        let usage = store(&mut input).and_then(|file| {
            if !home.is_empty() {
                ensure_empty(&mut working_folder, home.as_ref())?;
                command.current_dir(&working_folder);
            }
            command.stdin(file).envs(ENVIRONMENT);
            watch(command, &request)
        });
        // After an error too, the tool sends all of its input before it listens.
        let _ = io::copy(&mut input, &mut io::sink());
        let (kind, text) = match usage {
            Ok(usage) => (Kind::Done, usage.encode()),
            Err(error) => (Kind::Error, error.to_string()),
        };
        if wire::send(kind, text.as_bytes()).is_err() {
            return Status::Trouble;
        }
    }
    Status::Fine
}

/// Keeps the last run's folder if that left nothing in it, and otherwise makes another in `home`.
fn ensure_empty(folder: &mut PathBuf, home: &Path) -> io::Result<()> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    let _ = fs::remove_dir_all(&folder);
    *folder = home.join(unique_name());
    fs::create_dir(folder)
}

/// The input as a file with no name: nothing blocks if it goes unread, and nothing is left behind.
fn store(input: &mut io::Take<impl Read>) -> io::Result<File> {
    let path = std::env::temp_dir().join(unique_name());
    let mut file = File::create_new(&path)
        .map_err(|e| io::Error::other(format!("cannot create {}: {e}", path.display())))?;
    fs::remove_file(&path)?;
    io::copy(input, &mut file)?;
    file.rewind()?;
    if input.limit() > 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(file) }
}

fn watch(mut command: Command, request: &Request) -> io::Result<Usage> {
    let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
    command.stdout(stdout_end).stderr(stderr_end);
    let mut family = Family::start(command, request.limits.stack_bytes())?;
    let kept = Mutex::new(Kept { stdout_room: Some(request.most_output), stderr: Vec::new() });
    let output = Arc::new(Output { pipes: [stdout, stderr], kept });
    let (open, closed) = mpsc::channel();
    output.clone().drain(Kind::Stdout, open.clone());
    output.clone().drain(Kind::Stderr, open);

    let watched = until_end_or_limit(&mut family, &output, &closed, request);
    let ended = family.finish();
    let watched = watched?;
    // The pipes close with the last process, unless one escaped where orphans cannot be traced.
    let _ = closed.recv_timeout(500 * TICK);
    let mut kept = output.kept();
    kept.stdout_room = None;
    wire::send(Kind::Stderr, &kept.stderr)?;
    Ok(Usage {
        cpu_seconds: ended.cpu_seconds.max(watched.cpu_seconds),
        waited_seconds: watched.waited_seconds,
        peak_bytes: ended.peak_bytes.max(watched.peak_bytes),
        ..ended
    })
}

fn until_end_or_limit(
    family: &mut Family,
    output: &Output,
    closed: &Receiver<()>,
    request: &Request,
) -> io::Result<Usage> {
    let (start, mut usage) = (Instant::now(), Usage::default());
    let (mut last_tick, mut pause) = (start, Duration::from_micros(10));
    while !family.has_ended() && output.kept().stdout_room.is_some() {
        if closed.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) && !family.has_ended() {
            // The pipes close a moment before the program ends, or long before.
            std::thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
        if last_tick.elapsed() < TICK {
            continue;
        }
        wire::send(Kind::Stdout, &[])?;

        let sample = family.sample(&output.pipes);
        usage.cpu_seconds = sample.cpu_seconds;
        usage.peak_bytes = usage.peak_bytes.max(sample.peak_bytes);
        // Where sleep cannot be told, or slips between samples, the clock decides.
        let elapsed = start.elapsed().as_secs_f64();
        if sample.is_asleep.is_none() || elapsed > 5.0 * request.limits.seconds + 2.0 {
            usage.waited_seconds = (elapsed - usage.cpu_seconds).max(0.0);
        } else if sample.is_asleep == Some(true) {
            usage.waited_seconds += last_tick.elapsed().min(2 * TICK).as_secs_f64();
        }
        if usage.seconds() > request.limits.seconds || usage.is_over_memory(request.limits) {
            break;
        }
        last_tick = Instant::now();
    }
    Ok(usage)
}

/// The program's stdout, which goes on to the tool as it comes, and its stderr, which is kept.
struct Output {
    pipes: [PipeReader; 2],
    kept: Mutex<Kept>,
}

struct Kept {
    /// `None` once no more of stdout is wanted.
    stdout_room: Option<usize>,
    stderr: Vec<u8>,
}

impl Output {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().expect("no holder panics")
    }

    /// Empties one pipe on a thread of its own, which holds `open` until the pipe closes.
    fn drain(self: Arc<Self>, kind: Kind, open: Sender<()>) {
        std::thread::spawn(move || {
            let mut pipe = &self.pipes[usize::from(kind == Kind::Stderr)];
            let mut buffer = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut kept = self.kept();
                if kind == Kind::Stderr {
                    kept.stderr.extend(&buffer[..length]);
                    if kept.stderr.len() > 3 * STDERR_BYTES {
                        let middle = STDERR_BYTES..kept.stderr.len() - STDERR_BYTES;
                        kept.stderr.splice(middle, *b"...");
                    }
                } else if let Some(room) = kept.stdout_room {
                    let is_sent = wire::send(kind, &buffer[..length]).is_ok();
                    kept.stdout_room = room.checked_sub(length).filter(|_| is_sent);
                }
            }
            drop(open);
        });
    }
}
