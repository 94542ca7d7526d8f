//! Runs a program on stored inputs, in a fresh process or in a fork.

use super::client::{Client, Task};
use super::executable::Executable;
use super::fault::Run;
use super::fork_server::{self, ForkServer};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

/// One program, ready for any number of runs, side by side too.
pub struct Runner {
    program: Executable,
    /// The launchers that earlier runs have started, and that no run uses at the moment.
    idle_clients: Mutex<Vec<Client>>,
    idle_servers: Mutex<Vec<ForkServer>>,
    /// Whether the last fresh run was so short that a fork is worth trying.
    is_quick: AtomicBool,
}

impl Runner {
    pub fn new(program: &Executable) -> Self {
        let (idle_clients, idle_servers, is_quick) = Default::default();
        Self { program: program.clone(), idle_clients, idle_servers, is_quick }
    }

    /// Runs the program in a fresh process. An error means that the run could not be made, not that
    /// the program failed.
    pub fn run(&self, task: &Task) -> io::Result<Run> {
        let idle_client = lock(&self.idle_clients).pop();
        let mut client = match idle_client {
            Some(client) => client,
            None => Client::start(&self.program)?,
        };
        let run = client.run(task)?;
        lock(&self.idle_clients).push(client);
        self.is_quick.store(run.usage.seconds() < fork_server::MAX_SECONDS, Ordering::Relaxed);
        Ok(run)
    }

    /// Runs the program in a fork, if it has a server. Returns only a run that has ended well.
    pub fn try_fork(&self, task: &Task) -> Option<Run> {
        if self.program.fork_server.is_empty() || !self.is_quick.load(Ordering::Relaxed) {
            return None;
        }
        let idle_server = lock(&self.idle_servers).pop();
        let mut server = match idle_server {
            Some(server) if server.stack_bytes == task.limits.stack_bytes() => server,
            _ => ForkServer::start(&self.program, task.limits).ok()?,
        };
        let run = server.run(task).ok()?;
        lock(&self.idle_servers).push(server);
        run
    }

    /// Runs the program in a fork if that ends well, and otherwise in a fresh process.
    pub fn run_soonest(&self, task: &Task) -> io::Result<Run> {
        match self.try_fork(task) {
            Some(run) => Ok(run),
            None => self.run(task),
        }
    }
}

fn lock<T>(idle: &Mutex<T>) -> MutexGuard<'_, T> {
    idle.lock().expect("no holder panics")
}
