//! Runs a solution and an interactor, each reading what the other prints.
//!
//! Each side has a launcher that holds it to its own limits, and two threads in the tool. One passes
//! its output on to the other side and records it, and one listens to its launcher. They report to
//! the calling thread, which does what the `referee` decides.
//!
//! The tool reads a side's output even when the other side is gone, so neither dies of `SIGPIPE`.

mod referee;
mod transcript;

use super::capture::{CHUNK_BYTES, CLOSING_TIMEOUT};
use super::client::{Control, PipedRun};
use super::executable::Executable;
use super::fault::{FaultKind, Run};
use super::limits::Limits;
use super::meter::TICK;
use super::usage::Activity;
pub use referee::Ending;
use referee::{Exit, Referee};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
pub use transcript::{Line, Transcript};

/// One of the two programs in a dialogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

impl Side {
    /// Both sides, each at its own `index`.
    const BOTH: [Self; 2] = [Self::Solution, Self::Interactor];

    pub fn other(self) -> Self {
        match self {
            Self::Solution => Self::Interactor,
            Self::Interactor => Self::Solution,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Interactor => "interactor",
        }
    }

    /// Returns this side's place in an array that has an item for each.
    fn index(self) -> usize {
        self as usize
    }
}

/// One side of a dialogue that is to be run.
#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub program: &'a Executable,
    pub arguments: &'a [String],
    /// Time in which this side waits for the other does not count against these.
    pub limits: Limits,
    /// The side is stopped once it has printed more bytes than this.
    pub max_output: usize,
}

/// A finished dialogue. The `stdout` of both runs is empty: its end is in the `transcript`.
pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    pub ending: Ending,
    pub transcript: Transcript,
}

/// Runs a dialogue until both sides have ended. An error means that one could not be run.
pub fn run_dialogue(solution: Party, interactor: Party) -> io::Result<Dialogue> {
    let (sender, events) = mpsc::channel();
    let transcript = Arc::new(Mutex::default());
    let solution_run = start(Side::Solution, solution, &sender)?;
    let interactor_run = start(Side::Interactor, interactor, &sender)?;

    for (side, max_output, from, to) in [
        (Side::Solution, solution.max_output, solution_run.stdout, interactor_run.stdin),
        (Side::Interactor, interactor.max_output, interactor_run.stdout, solution_run.stdin),
    ] {
        let transcript = Arc::clone(&transcript);
        let events = sender.clone();
        thread::spawn(move || relay(side, max_output, from, to, &transcript, &events));
    }
    drop(sender);

    // A silence as long as both time limits is more than the sides can fill by working.
    let patience_seconds = solution.limits.seconds + interactor.limits.seconds;
    let supervisor = Supervisor {
        sides: [
            Supervised::new(solution.limits, solution_run.control),
            Supervised::new(interactor.limits, interactor_run.control),
        ],
        referee: Referee::new((patience_seconds / TICK.as_secs_f64()) as u64),
        transcript,
        bytes_at_last_tick: 0,
    };
    supervisor.run(&events)
}

/// What a thread reports about one side.
enum Event {
    Tick(Activity),
    Flooded,
    /// The side's output has ended. The pipe is the other side's stdin, which is still open.
    OutputEnded(PipeWriter),
    Ended(io::Result<Run>),
}

/// Starts one side, and a thread that reports what its launcher says.
fn start(side: Side, party: Party, events: &Sender<(Side, Event)>) -> io::Result<PipedRun> {
    let (run, mut client) = PipedRun::start(party.program, party.arguments, party.limits)
        .map_err(|error| cannot_run(side, &error))?;

    let events = events.clone();
    thread::spawn(move || {
        let ended = client.wait(|activity| {
            let _ = events.send((side, Event::Tick(activity)));
        });
        let _ = events.send((side, Event::Ended(ended)));
    });
    Ok(run)
}

fn cannot_run(side: Side, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot run the {}: {error}", side.name()))
}

/// Passes one side's output on to the other.
fn relay(
    side: Side,
    max_output: usize,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: &Mutex<Transcript>,
    events: &Sender<(Side, Event)>,
) {
    let mut buffer = [0; CHUNK_BYTES];
    let mut total_bytes = 0;
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        total_bytes += length;
        lock(transcript).record(side, &buffer[..length]);
        if total_bytes > max_output {
            let _ = events.send((side, Event::Flooded));
            break;
        }
        // This waits while the other side does not read, and fails once that is gone.
        let _ = to.write_all(&buffer[..length]);
    }
    let _ = events.send((side, Event::OutputEnded(to)));
}

/// Tells the referee of each event, and carries out its decisions.
struct Supervisor {
    sides: [Supervised; 2],
    referee: Referee,
    transcript: Arc<Mutex<Transcript>>,
    bytes_at_last_tick: u64,
}

/// What the supervisor holds of one side.
struct Supervised {
    limits: Limits,
    /// It is `None` once the side has been told to stop.
    control: Option<Control>,
    /// The side's stdin, from when nothing more will be written to it until it may be closed.
    held_stdin: Option<PipeWriter>,
    is_flooded: bool,
    run: Option<Run>,
}

impl Supervised {
    fn new(limits: Limits, control: Control) -> Self {
        Self { limits, control: Some(control), held_stdin: None, is_flooded: false, run: None }
    }

    fn into_run(self) -> Run {
        Run { is_flooded: self.is_flooded, ..self.run.expect("the side has ended") }
    }
}

impl Supervisor {
    fn run(mut self, events: &Receiver<(Side, Event)>) -> io::Result<Dialogue> {
        while self.sides.iter().any(|state| state.run.is_none()) {
            let (side, event) = events.recv().expect("each listener reports its side's end");
            self.note(side, event)?;
            for side in Side::BOTH {
                self.carry_out_decisions(side);
            }
        }
        // The relays may not have reached the last words yet. The channel closes when they have.
        while let Ok((side, event)) = events.recv_timeout(CLOSING_TIMEOUT) {
            self.note(side, event)?;
        }

        let [solution, interactor] = self.sides.map(Supervised::into_run);
        let ending = self.referee.ending().expect("both sides have ended");
        let transcript = lock(&self.transcript).clone();
        Ok(Dialogue { solution, interactor, ending, transcript })
    }

    fn note(&mut self, side: Side, event: Event) -> io::Result<()> {
        match event {
            Event::Tick(activity) => {
                let total_bytes = lock(&self.transcript).total_bytes();
                if total_bytes != self.bytes_at_last_tick {
                    self.bytes_at_last_tick = total_bytes;
                    self.referee.note_progress();
                }
                self.referee.note_tick(side, activity);
            }
            Event::Flooded => {
                self.sides[side.index()].is_flooded = true;
                self.referee.note_exit(side, Exit::OverLimit);
            }
            Event::OutputEnded(stdin) => {
                self.sides[side.other().index()].held_stdin = Some(stdin);
                self.referee.note_progress();
            }
            Event::Ended(run) => {
                let run = run.map_err(|error| cannot_run(side, &error))?;
                let state = &mut self.sides[side.index()];
                self.referee.note_exit(side, exit_of(&run, state.limits));
                state.run = Some(run);
            }
        }
        Ok(())
    }

    fn carry_out_decisions(&mut self, side: Side) {
        let state = &mut self.sides[side.index()];
        if self.referee.must_stop(side) {
            state.control = None;
        }
        if self.referee.may_close_input(side)
            && let Some(control) = &state.control
            && let Some(stdin) = state.held_stdin.take()
        {
            control.end_input(stdin);
            self.referee.note_input_closed(side);
        }
    }
}

fn exit_of(run: &Run, limits: Limits) -> Exit {
    match run.fault(limits) {
        None => Exit::Success,
        Some(fault) if fault.kind == FaultKind::Crash => Exit::Failure,
        Some(_) => Exit::OverLimit,
    }
}

fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().expect("no holder panics")
}
