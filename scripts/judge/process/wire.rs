//! What the tool and its launcher say to each other.
//!
//! A request is a line of fields, then the two named files and the arguments with a zero byte after
//! each, and then the input if that is stored. A reply is a series of frames, each of which is a
//! kind, a length and that many bytes.
//!
//! A request with pipes is a launcher's last. While it runs, the tool may send `INPUT_ENDED`, and
//! may send `STOP` or close the launcher's stdin to have the program stopped.

use super::limits::{Limits, MIB};
use super::named_files::NamedFiles;
use super::usage::{Activity, Usage};
use std::io::{self, BufRead, Read, Write};
use std::str::FromStr;

/// Stands first in a program's `argv`, if the one argument after it is a command for the shell.
pub const BY_SHELL: &str = "--shell";

/// Tells a launcher that nothing more will come through the pipe to its program's stdin.
pub const INPUT_ENDED: u8 = b'.';
/// Tells a launcher to stop its program.
pub const STOP: u8 = b'!';

/// Asks a launcher for one run of its program.
pub struct Request {
    /// These follow the arguments that the program has in every run.
    pub arguments: Vec<String>,
    pub limits: Limits,
    pub streams: Streams,
    /// Only stored streams can go through files.
    pub files: NamedFiles,
}

/// What a program's stdin and stdout are joined to.
#[derive(Clone, Copy)]
pub enum Streams {
    /// The input follows the request, and the output comes back in frames.
    Stored { input_bytes: u64, max_output: usize },
    /// Both are pipes straight to the tool.
    Piped(SharedPipes),
}

/// The numbers by which a launcher knows the ends of two pipes that the tool has given it.
#[derive(Clone, Copy)]
pub struct SharedPipes {
    pub stdin: usize,
    pub stdout: usize,
}

impl Request {
    pub fn send(&self, to: &mut impl Write) -> io::Result<()> {
        let Self { arguments, limits, streams, files } = self;
        let Limits { seconds, mebibytes, runtime_mebibytes, clock_seconds, .. } = limits;
        let stack = limits.stack_bytes() as f64 / MIB;
        let streams = match streams {
            Streams::Stored { input_bytes, max_output } => {
                format!("stored {input_bytes} {max_output}")
            }
            Streams::Piped(SharedPipes { stdin, stdout }) => format!("piped {stdin} {stdout}"),
        };
        let count = arguments.len();

        let limits = format!("{seconds} {mebibytes} {runtime_mebibytes} {clock_seconds} {stack}");
        let mut text = format!("{limits} {streams} {count}\n");
        let names = [&files.input, &files.output].map(|name| name.clone().unwrap_or_default());
        for word in names.iter().chain(arguments) {
            text.push_str(word);
            text.push('\0');
        }
        to.write_all(text.as_bytes())
    }

    /// Reads the next request. Returns `None` when the tool has no more to ask.
    pub fn receive(from: &mut impl BufRead) -> Option<Self> {
        let line = from.lines().next()?.ok()?;
        let fields = &mut line.split(' ');
        let limits = Limits {
            seconds: next_field(fields)?,
            mebibytes: next_field(fields)?,
            runtime_mebibytes: next_field(fields)?,
            clock_seconds: next_field(fields)?,
            stack_mebibytes: next_field(fields),
        };
        let streams = match fields.next()? {
            "stored" => Streams::Stored {
                input_bytes: next_field(fields)?,
                max_output: next_field(fields)?,
            },
            "piped" => Streams::Piped(SharedPipes {
                stdin: next_field(fields)?,
                stdout: next_field(fields)?,
            }),
            _ => return None,
        };
        let count = next_field(fields)?;

        let mut words = from.split(b'\0').map(|bytes| String::from_utf8(bytes.ok()?).ok());
        let files = NamedFiles {
            input: words.next()?.filter(|name| !name.is_empty()),
            output: words.next()?.filter(|name| !name.is_empty()),
        };
        let arguments = words.take(count).collect::<Option<_>>()?;
        Some(Self { arguments, limits, streams, files })
    }
}

/// What a frame of a reply holds.
#[derive(Clone, Copy)]
pub enum FrameKind {
    /// The `Activity` of a program that still runs, once a tick. Sending this is also how the
    /// launcher finds out that the tool is gone.
    Heartbeat,
    /// A piece of the output, which may have been written to a named file.
    Stdout,
    Stderr,
    /// The program has not made its named output file.
    NoOutputFile,
    /// The last frame of a run, with its `Usage`.
    Done,
    /// The last frame of a run that could not be made, with the cause.
    Error,
}

impl FrameKind {
    const ALL: [Self; 6] =
        [Self::Heartbeat, Self::Stdout, Self::Stderr, Self::NoOutputFile, Self::Done, Self::Error];
}

/// Writes one frame to the launcher's stdout. This fails once the tool is gone.
pub fn send_frame(kind: FrameKind, bytes: &[u8]) -> io::Result<()> {
    let mut frame = vec![kind as u8];
    frame.extend((bytes.len() as u32).to_le_bytes());
    frame.extend(bytes);

    let mut stdout = io::stdout().lock();
    stdout.write_all(&frame)?;
    stdout.flush()
}

pub fn receive_frame(from: &mut impl Read) -> io::Result<(FrameKind, Vec<u8>)> {
    let mut header = [0; 5];
    from.read_exact(&mut header).map_err(|_| io::Error::other("its launcher was killed"))?;
    let [tag, length @ ..] = header;
    let kind = FrameKind::ALL.into_iter().find(|&kind| kind as u8 == tag);
    let kind = kind.ok_or(io::ErrorKind::InvalidData)?;

    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut bytes)?;
    Ok((kind, bytes))
}

pub fn encode_activity(activity: Activity) -> [u8; 1] {
    [activity as u8]
}

pub fn decode_activity(bytes: &[u8]) -> io::Result<Activity> {
    let activity = Activity::ALL.into_iter().find(|&activity| encode_activity(activity) == bytes);
    activity.ok_or(io::ErrorKind::InvalidData.into())
}

/// Writes `usage` with a field a line. The line of a field that is `None` is empty.
pub fn encode_usage(usage: &Usage) -> String {
    let fields = [
        usage.cpu_seconds.to_string(),
        usage.waited_seconds.to_string(),
        optional_field(usage.starved_after_seconds),
        optional_field(usage.peak_bytes),
        optional_field(usage.exit_code),
        usage.ending.clone(),
    ];
    fields.join("\n")
}

pub fn decode_usage(bytes: &[u8]) -> io::Result<Usage> {
    let text = String::from_utf8_lossy(bytes);
    let fields = &mut text.lines();
    Ok(Usage {
        cpu_seconds: next_field(fields).ok_or(io::ErrorKind::InvalidData)?,
        waited_seconds: next_field(fields).ok_or(io::ErrorKind::InvalidData)?,
        starved_after_seconds: next_field(fields),
        peak_bytes: next_field(fields),
        exit_code: next_field(fields),
        ending: fields.collect(),
    })
}

fn optional_field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn next_field<'a, T: FromStr>(fields: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    fields.next()?.parse().ok()
}
