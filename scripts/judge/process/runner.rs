//! Runs a program on an input that is known beforehand.

use super::client::Client;
use super::executable::Executable;
use super::fault::Run;
use super::limits::Limits;
use std::io;
use std::sync::{Mutex, MutexGuard};

/// One program, ready for any number of runs, side by side too.
pub struct Runner {
    program: Executable,
    /// The launchers that earlier runs have started, and that no run uses at the moment.
    idle: Mutex<Vec<Client>>,
}

impl Runner {
    pub fn new(program: &Executable) -> Self {
        Self { program: program.clone(), idle: Mutex::default() }
    }

    /// Runs the program once. It is stopped if it breaks a limit, or prints more than `max_output`
    /// bytes. An error means that the run could not be made, not that the program failed.
    pub fn run(
        &self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
        max_output: usize,
    ) -> io::Result<Run> {
        let idle_client = self.idle().pop();
        let mut client = match idle_client {
            Some(client) => client,
            None => Client::start(&self.program)?,
        };

        let run = client.run(arguments, input, limits, max_output)?;
        self.idle().push(client);
        Ok(run)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Client>> {
        self.idle.lock().expect("no holder panics")
    }
}
