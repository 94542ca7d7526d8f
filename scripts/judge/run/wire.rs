//! What the tool and its launcher say to each other.
//!
//! A request is a line of numbers and then the input. A reply is a series of frames: a kind, a
//! length and that many bytes.

use crate::limits::{Limits, MIB};
use std::io::{self, BufRead, Read, Write};
use std::str::FromStr;

pub struct Request {
    pub limits: Limits,
    pub most_output: usize,
    pub input_bytes: u64,
}

impl Request {
    pub fn send(&self, to: &mut impl Write) -> io::Result<()> {
        let Self { limits: Limits { seconds, mebibytes }, most_output, input_bytes } = self;
        to.write_all(format!("{seconds} {mebibytes} {most_output} {input_bytes}\n").as_bytes())
    }

    /// `None` when the tool has no more to ask.
    pub fn receive(from: &mut impl BufRead) -> Option<Self> {
        let line = from.lines().next()?.ok()?;
        let fields = &mut line.split(' ');
        let limits = Limits { seconds: field(fields)?, mebibytes: field(fields)? };
        Some(Self { limits, most_output: field(fields)?, input_bytes: field(fields)? })
    }
}

#[derive(Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Time in which no thread of the program wanted a processor.
    pub waited_seconds: f64,
    pub peak_bytes: Option<u64>,
    /// How the program ended, unless with status 0.
    pub crash: Option<String>,
}

impl Usage {
    pub fn is_over_time(&self, limits: Limits) -> bool {
        self.cpu_seconds + self.waited_seconds > limits.seconds
    }

    pub fn is_over_memory(&self, limits: Limits) -> bool {
        self.peak_bytes.is_some_and(|bytes| bytes as f64 > limits.mebibytes * MIB)
    }

    pub fn encode(self) -> String {
        let peak = self.peak_bytes.map(|bytes| bytes.to_string()).unwrap_or_default();
        let crash = self.crash.unwrap_or_default();
        format!("{}\n{}\n{peak}\n{crash}", self.cpu_seconds, self.waited_seconds)
    }

    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let fields = &mut text.lines();
        let mut seconds = || field(fields).ok_or(io::ErrorKind::InvalidData);
        let (cpu_seconds, waited_seconds) = (seconds()?, seconds()?);
        Ok(Self { cpu_seconds, waited_seconds, peak_bytes: field(fields), crash: field(fields) })
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Stdout,
    Stderr,
    /// The last frame of a run: its `Usage`.
    Done,
    /// The last frame of a run that could not be made.
    Error,
}

pub fn send(to: &mut impl Write, kind: Kind, bytes: &[u8]) -> io::Result<()> {
    to.write_all(&[&[kind as u8][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat())?;
    to.flush()
}

pub fn receive(from: &mut impl Read) -> io::Result<(Kind, Vec<u8>)> {
    let mut header = [0; 5];
    from.read_exact(&mut header).map_err(|_| io::Error::other("its launcher was killed"))?;
    let [kind, length @ ..] = header;
    let kinds = [Kind::Stdout, Kind::Stderr, Kind::Done, Kind::Error];
    let kind = *kinds.get(usize::from(kind)).ok_or(io::ErrorKind::InvalidData)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut bytes)?;
    Ok((kind, bytes))
}

fn field<'a, T: FromStr>(fields: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    fields.next()?.parse().ok()
}
