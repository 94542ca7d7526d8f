//! A second, small copy of the tool that starts programs and watches them.
//!
//! A child's peak memory, as the system reports it, begins at its parent's size. The tool may hold
//! large inputs; the launcher holds none, so the figure is the program's own. It also stays out of
//! the terminal's process group: when Ctrl-C or anything else ends the tool, the launcher's next
//! write fails, and it stops the program.

use super::os::{self, Family};
use super::wire::{self, Kind, Request, Usage};
use crate::cli::Status;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

/// Starts the tool as a launcher. The program and its arguments follow.
pub const ARGUMENT: &str = "--launcher";
const TICK: Duration = Duration::from_millis(10);
const CHUNK_BYTES: usize = 16 << 10;
const MOST_STDERR_BYTES: usize = 16 << 10;

type Chunk = (Kind, Vec<u8>);

pub fn serve(words: &[OsString]) -> Status {
    let Some((program, arguments)) = words.split_first() else { return Status::Trouble };
    let mut command = Command::new(program);
    // Rust takes tens of MiB to print a backtrace, which would turn RE into MLE.
    command.args(arguments).env("RUST_BACKTRACE", "0").env_remove("RUST_LIB_BACKTRACE");
    os::prepare(command.stdout(Stdio::piped()).stderr(Stdio::piped()));

    let mut requests = io::stdin().lock();
    while let Some(request) = Request::receive(&mut requests) {
        let mut input = requests.by_ref().take(request.input_bytes);
        let usage = store(&mut input).and_then(|file| watch(command.stdin(file), &request));
        // After an error too, the tool sends all of its input before it listens.
        let _ = io::copy(&mut input, &mut io::sink());
        let (kind, text) = match usage {
            Ok(usage) => (Kind::Done, usage.encode()),
            Err(error) => (Kind::Error, error.to_string()),
        };
        if wire::send(&mut io::stdout(), kind, text.as_bytes()).is_err() {
            return Status::Trouble;
        }
    }
    Status::Fine
}

/// The input as a file with no name: nothing blocks if it goes unread, and nothing is left behind.
fn store(input: &mut io::Take<impl Read>) -> io::Result<File> {
    let path = crate::files::scratch_path();
    let mut file = File::create_new(&path)
        .map_err(|e| io::Error::other(format!("cannot create {}: {e}", path.display())))?;
    std::fs::remove_file(&path)?;
    io::copy(input, &mut file)?;
    file.rewind()?;
    if input.limit() > 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(file) }
}

fn watch(command: &mut Command, request: &Request) -> io::Result<Usage> {
    let mut child = command.spawn()?;
    let (sender, chunks) = mpsc::sync_channel(4);
    forward(child.stdout.take().expect("stdout is piped"), Kind::Stdout, sender.clone());
    forward(child.stderr.take().expect("stderr is piped"), Kind::Stderr, sender);
    let mut family = Family::new(child);
    let mut relay = Relay { chunks, stdout_bytes: 0, stderr_bytes: 0 };

    let watched = until_end_or_limit(&mut family, &mut relay, request);
    let ended = family.finish();
    let watched = watched?;
    // The pipes close with the last process, unless one escaped where orphans cannot be traced.
    while relay.stdout_bytes <= request.most_output && relay.pass_on(100 * TICK)? == Ok(()) {}
    Ok(Usage {
        cpu_seconds: ended.cpu_seconds.max(watched.cpu_seconds),
        waited_seconds: watched.waited_seconds,
        peak_bytes: ended.peak_bytes.max(watched.peak_bytes),
        crash: ended.crash,
    })
}

fn until_end_or_limit(
    family: &mut Family,
    relay: &mut Relay,
    request: &Request,
) -> io::Result<Usage> {
    let limits = request.limits;
    let (start, mut usage) = (Instant::now(), Usage::default());
    let (mut last_tick, mut bytes_at_last_tick) = (start, 0);
    let mut pause = Duration::from_micros(10);
    while !family.has_ended() && relay.stdout_bytes <= request.most_output {
        if relay.pass_on(TICK)? == Err(RecvTimeoutError::Disconnected) && !family.has_ended() {
            // The pipes close a moment before the program ends, or long before.
            std::thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
        if last_tick.elapsed() < TICK {
            continue;
        }
        wire::send(&mut io::stdout(), Kind::Stdout, &[])?; // Fails once the tool is gone.

        let bytes = relay.stdout_bytes + relay.stderr_bytes;
        let sample = family.sample();
        if let Some(sample) = &sample {
            usage.cpu_seconds = sample.cpu_seconds;
            usage.peak_bytes = usage.peak_bytes.max(Some(sample.peak_bytes));
            // Waiting for a busy processor, or for us to empty a pipe, is not the program's fault.
            if sample.is_asleep && bytes - bytes_at_last_tick < CHUNK_BYTES {
                usage.waited_seconds += last_tick.elapsed().min(2 * TICK).as_secs_f64();
            }
        }
        // Where sleep cannot be told from work, or slips between samples, the clock decides.
        let elapsed = start.elapsed().as_secs_f64();
        let patience = if sample.is_some() { 5.0 * limits.seconds + 2.0 } else { limits.seconds };
        if elapsed > patience {
            usage.waited_seconds = (elapsed - usage.cpu_seconds).max(0.0);
        }
        if usage.is_over_time(limits) || usage.is_over_memory(limits) {
            break;
        }
        (last_tick, bytes_at_last_tick) = (Instant::now(), bytes);
    }
    Ok(usage)
}

/// Passes the program's output on to the tool.
struct Relay {
    chunks: Receiver<Chunk>,
    stdout_bytes: usize,
    stderr_bytes: usize,
}

impl Relay {
    fn pass_on(&mut self, patience: Duration) -> io::Result<Result<(), RecvTimeoutError>> {
        let (kind, bytes) = match self.chunks.recv_timeout(patience) {
            Ok(chunk) => chunk,
            Err(silence) => return Ok(Err(silence)),
        };
        let is_stdout = matches!(kind, Kind::Stdout);
        if is_stdout || self.stderr_bytes < MOST_STDERR_BYTES {
            wire::send(&mut io::stdout(), kind, &bytes)?;
        }
        *if is_stdout { &mut self.stdout_bytes } else { &mut self.stderr_bytes } += bytes.len();
        Ok(Ok(()))
    }
}

fn forward(mut pipe: impl Read + Send + 'static, kind: Kind, to: SyncSender<Chunk>) {
    std::thread::spawn(move || {
        let mut buffer = [0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && to.send((kind, buffer[..length].to_vec())).is_ok()
        {}
    });
}
