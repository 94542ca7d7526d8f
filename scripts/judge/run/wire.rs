//! What the tool and its launcher say to each other.
//!
//! A request is a line of numbers, the arguments with a zero byte after each, and the input. A
//! reply is a series of frames: a kind, a length and that many bytes.

use super::{Limits, MIB};
use std::io::{self, BufRead, Read, Write};
use std::str::FromStr;

pub struct Request {
    pub arguments: Vec<String>,
    pub limits: Limits,
    pub most_output: usize,
    pub input_bytes: u64,
}

impl Request {
    pub fn send(&self, to: &mut impl Write) -> io::Result<()> {
        let Self { arguments, limits, most_output, input_bytes } = self;
        let Limits { seconds, mebibytes, .. } = limits;
        let (stack, count) = (limits.stack_bytes() as f64 / MIB, arguments.len());
        let mut text =
            format!("{seconds} {mebibytes} {stack} {most_output} {input_bytes} {count}\n");
        text.extend(arguments.iter().map(|argument| format!("{argument}\0")));
        to.write_all(text.as_bytes())
    }

    /// `None` when the tool has no more to ask.
    pub fn receive(from: &mut impl BufRead) -> Option<Self> {
        let line = from.lines().next()?.ok()?;
        let fields = &mut line.split(' ');
        let (seconds, mebibytes, stack_mebibytes) = (field(fields)?, field(fields)?, field(fields));
        let limits = Limits { seconds, mebibytes, stack_mebibytes };
        let (most_output, input_bytes, count) = (field(fields)?, field(fields)?, field(fields)?);
        let arguments = from.split(0).take(count).map(|bytes| String::from_utf8(bytes.ok()?).ok());
        Some(Self {
            arguments: arguments.collect::<Option<_>>()?,
            limits,
            most_output,
            input_bytes,
        })
    }
}

#[derive(Clone, Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Time in which no thread of the program wanted a processor.
    pub waited_seconds: f64,
    pub peak_bytes: Option<u64>,
    /// `None` if a signal ended the program.
    pub exit_code: Option<i32>,
    /// How the program ended, in the system's words.
    pub ending: String,
}

impl Usage {
    pub fn seconds(&self) -> f64 {
        self.cpu_seconds + self.waited_seconds
    }

    pub fn is_over_memory(&self, limits: Limits) -> bool {
        self.peak_bytes.is_some_and(|bytes| bytes as f64 > limits.mebibytes * MIB)
    }

    pub fn encode(self) -> String {
        let peak = self.peak_bytes.map(|bytes| bytes.to_string()).unwrap_or_default();
        let code = self.exit_code.map(|code| code.to_string()).unwrap_or_default();
        format!("{}\n{}\n{peak}\n{code}\n{}", self.cpu_seconds, self.waited_seconds, self.ending)
    }

    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let fields = &mut text.lines();
        let mut seconds = || field(fields).ok_or(io::ErrorKind::InvalidData);
        let (cpu_seconds, waited_seconds) = (seconds()?, seconds()?);
        let (peak_bytes, exit_code) = (field(fields), field(fields));
        Ok(Self { cpu_seconds, waited_seconds, peak_bytes, exit_code, ending: fields.collect() })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Stdout,
    Stderr,
    /// The last frame of a run: its `Usage`.
    Done,
    /// The last frame of a run that could not be made.
    Error,
}

impl Kind {
    fn tag(self) -> u8 {
        match self {
            Self::Stdout => b'1',
            Self::Stderr => b'2',
            Self::Done => b'.',
            Self::Error => b'!',
        }
    }
}

/// One frame, to the launcher's stdout. It fails once the tool is gone.
pub fn send(kind: Kind, bytes: &[u8]) -> io::Result<()> {
    let mut to = io::stdout().lock();
    to.write_all(&[&[kind.tag()][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat())?;
    to.flush()
}

pub fn receive(from: &mut impl Read) -> io::Result<(Kind, Vec<u8>)> {
    let mut header = [0; 5];
    from.read_exact(&mut header).map_err(|_| io::Error::other("its launcher was killed"))?;
    let [tag, length @ ..] = header;
    let kinds = [Kind::Stdout, Kind::Stderr, Kind::Done, Kind::Error];
    let kind =
        kinds.into_iter().find(|kind| kind.tag() == tag).ok_or(io::ErrorKind::InvalidData)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut bytes)?;
    Ok((kind, bytes))
}

fn field<'a, T: FromStr>(fields: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    fields.next()?.parse().ok()
}
