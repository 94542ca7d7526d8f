//! Runs a program whose input and output flow as they come, so that a person can talk to it.
//!
//! The program never gets the terminal itself. It is in a process group of its own, where reading
//! the terminal would stop it with `SIGTTIN`. The tool reads in its place, and feeds it a pipe.

use super::capture::CHUNK_BYTES;
use super::client::PipedRun;
use super::executable::Executable;
use super::fault::Run;
use super::limits::Limits;
use crate::support::text::{MAX_INPUT_BYTES, read_bounded, unmarked};
use std::io::{self, PipeWriter, Read, Write};
use std::sync::{Arc, mpsc};
use std::thread;

/// Runs `program` on `input`, and hands each piece of its stdout to `on_output`, so the `stdout` of
/// the result is empty. Time in which it waits for either does not count against its limit. It
/// is stopped once it has printed more than `max_output` bytes.
///
/// This returns when the program ends, even if `input` has not. A read cannot be cancelled, so a
/// thread may then go on waiting for `input`, and the caller must not read from that source again.
pub fn run_pass_through(
    program: &Executable,
    limits: Limits,
    max_output: usize,
    input: impl Read + Send + 'static,
    mut on_output: impl FnMut(&[u8]),
) -> io::Result<Run> {
    let (PipedRun { mut stdin, mut stdout, control }, mut client) =
        PipedRun::start(program, &[], limits)?;
    let waiter = thread::spawn(move || client.wait(|_| {}));

    // Dropping the control stops the program. It is shared, so that the program can go on after
    // the thread that feeds it has ended.
    let control = Arc::new(control);
    let feeders_control = control.clone();
    let (error_sender, read_errors) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = feed(input, &mut stdin) {
            let _ = error_sender.send(error);
        }
        feeders_control.end_input(stdin);
    });

    let mut buffer = [0; CHUNK_BYTES];
    let mut total_bytes = 0;
    while let Ok(length @ 1..) = stdout.read(&mut buffer) {
        total_bytes += length;
        if total_bytes > max_output {
            control.stop();
            break;
        }
        on_output(&buffer[..length]);
    }

    let run = waiter.join().expect("waiting does not panic")?;
    if let Ok(error) = read_errors.try_recv() {
        return Err(io::Error::other(format!("cannot read the input: {error}")));
    }
    Ok(Run { is_flooded: total_bytes > max_output, ..run })
}

/// Copies `input` until it ends or the program takes no more. `io::copy` will not do: on Linux it
/// splices, which locks the program's pipe while it waits.
fn feed(mut input: impl Read, stdin: &mut PipeWriter) -> io::Result<()> {
    let mut buffer = [0; CHUNK_BYTES];
    let length = input.read(&mut buffer)?;
    let mut first = buffer[..length].to_vec();
    // No person types UTF-16, so it can be read to its end and converted.
    if first.iter().take(2).any(|byte| matches!(byte, 0 | 0xfe | 0xff)) {
        first.extend(read_bounded(&mut input, MAX_INPUT_BYTES)?);
    }
    if first.is_empty() || stdin.write_all(&unmarked(first)).is_err() {
        return Ok(());
    }

    loop {
        let length = input.read(&mut buffer)?;
        if length == 0 || stdin.write_all(&buffer[..length]).is_err() {
            return Ok(());
        }
    }
}
