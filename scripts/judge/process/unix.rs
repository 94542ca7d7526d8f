//! Starting, watching and stopping programs on Unix. Watching needs Linux's `/proc`.

use super::procfs;
use super::usage::{Snapshot, Usage};
use super::wire::SharedPipes;
use crate::support::escape::printable;
use std::ffi::{OsStr, c_int, c_long, c_short, c_ulong};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, FromRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

const SIGKILL: c_int = 9;
const WNOHANG: c_int = 1;
const POLLIN: c_short = 1;
const F_SETFD: c_int = 2;
const FD_CLOEXEC: c_int = 1;
const RLIMIT_STACK: c_int = 3;
/// The number of bytes in a unit of `Rusage::maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// C's `struct rusage`. The user and the system time are each seconds and microseconds.
#[repr(C)]
#[derive(Default)]
struct Rusage {
    times: [[c_long; 2]; 2],
    maxrss: c_long,
    rest: [c_long; 29], // Thirteen counters, and the spare room that musl declares.
}

/// C's `struct pollfd`.
#[repr(C)]
struct PollFd {
    fd: c_int,
    wanted: c_short,
    found: c_short,
}

unsafe extern "C" {
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [c_ulong; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[c_ulong; 2]) -> c_int;
    fn fcntl(fd: c_int, command: c_int, ...) -> c_int;
    fn poll(fds: &mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
    fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
}

/// Returns the command that has the shell run `text`.
pub fn shell(text: &OsStr) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(text);
    command
}

/// Tells whether the shell can run `name`, as it can a built-in command.
pub fn shell_knows(name: &str) -> bool {
    let output = shell(r#"command -v -- "$0""#.as_ref()).arg(name).output();
    output.is_ok_and(|output| output.status.success())
}

/// Writes `argument` as one word of a shell command, with quotes only if it needs them.
pub fn quote(argument: &OsStr) -> String {
    match argument.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(needs_no_quotes) => text.to_string(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", argument.as_encoded_bytes().escape_ascii()),
    }
}

fn needs_no_quotes(c: char) -> bool {
    c.is_alphanumeric() || "_-+./:,@".contains(c)
}

/// Writes a shell command that runs `command` with an environment variable set.
pub fn with_variable(name: &str, value: &OsStr, command: &str) -> String {
    format!("{name}={} {command}", quote(value))
}

/// Returns the tool's own file. Linux's name for it holds even after a rebuild has replaced it.
pub fn own_program() -> io::Result<PathBuf> {
    let lasting = Path::new("/proc/self/exe");
    if lasting.exists() { Ok(lasting.into()) } else { std::env::current_exe() }
}

pub fn stdin_is_file() -> bool {
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    stdin.and_then(|stdin| stdin.metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// Returns the largest stack that the system lets a program have.
pub fn max_stack_bytes() -> Option<u64> {
    let mut soft_and_hard = [0; 2];
    if getrlimit(RLIMIT_STACK, &mut soft_and_hard) != 0 {
        return None;
    }
    let [_, hard] = soft_and_hard;
    Some(hard as _)
}

/// Makes `command` start in a process group of its own, which a terminal's Ctrl-C does not reach.
pub fn own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Starts `command`, and hands that process the ends of two pipes besides its own standard streams.
/// They are for a program that it starts in turn: see `attach_shared_pipes`.
pub fn spawn_sharing(
    mut command: Command,
    programs_stdin: PipeReader,
    programs_stdout: PipeWriter,
) -> io::Result<(Child, SharedPipes)> {
    let fds = [programs_stdin.as_raw_fd(), programs_stdout.as_raw_fd()];
    // The flag that closes them on `exec` is cleared only in this child, so no other keeps them.
    // SAFETY: the hook only makes system calls, on descriptors that stay open until it has run.
    unsafe {
        command.pre_exec(move || {
            for fd in fds {
                fcntl(fd, F_SETFD, 0 as c_int);
            }
            Ok(())
        })
    };
    let pipes = SharedPipes { stdin: fds[0] as usize, stdout: fds[1] as usize };
    Ok((command.spawn()?, pipes))
}

/// Makes the pipes that this process got from `spawn_sharing` the stdin and stdout of `command`.
///
/// # Safety
/// `pipes` must be what `spawn_sharing` returned for this process, and be used only once.
pub unsafe fn attach_shared_pipes(command: &mut Command, pipes: SharedPipes) {
    let stdin = pipes.stdin as c_int;
    let stdout = pipes.stdout as c_int;
    // SAFETY: the caller promises that both are open and ours. With the flag, the program keeps no
    // second copy, which would hold a pipe open after it has closed its own.
    unsafe {
        fcntl(stdin, F_SETFD, FD_CLOEXEC);
        fcntl(stdout, F_SETFD, FD_CLOEXEC);
        command.stdin(Stdio::from_raw_fd(stdin)).stdout(Stdio::from_raw_fd(stdout));
    }
}

/// Tells whether a read from `pipe` would return bytes at once.
pub fn has_unread_bytes(pipe: &PipeReader) -> bool {
    let mut question = PollFd { fd: pipe.as_raw_fd(), wanted: POLLIN, found: 0 };
    // SAFETY: the count is that of the structures behind the reference.
    unsafe { poll(&mut question, 1, 0) };
    question.found & POLLIN != 0
}

/// A program and all the processes that it starts. The caller must have no other children.
pub struct ProcessTree {
    /// The id of the program's first process, and of its group.
    leader: c_int,
    has_ended: bool,
    /// The totals of the processes that have ended and been collected.
    reaped: Usage,
}

impl ProcessTree {
    pub fn start(mut command: Command, stack_bytes: u64) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        {
            const PR_SET_CHILD_SUBREAPER: c_int = 36;
            // SAFETY: this option takes one integer. With it, orphans become our children.
            unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long) };
        }

        // Any hook makes std fork, not vfork, and so keeps our peak memory out of the child's.
        // SAFETY: the hook only makes system calls, and neither allocates nor locks.
        unsafe {
            command.pre_exec(move || {
                prepare_child(stack_bytes);
                Ok(())
            })
        };
        let leader = own_group(&mut command).spawn()?.id() as c_int;
        Ok(Self { leader, has_ended: false, reaped: Usage::default() })
    }

    /// Tells whether the program's first process has ended.
    pub fn has_ended(&mut self) -> bool {
        self.reap();
        self.has_ended
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = procfs::snapshot_descendants();
        snapshot.cpu_seconds += self.reaped.cpu_seconds;
        snapshot
    }

    /// Kills whatever is left, and returns the totals.
    pub fn finish(mut self) -> Usage {
        kill(-self.leader, SIGKILL);
        // The tries are bounded, since a process that changed its user may be beyond our power.
        for _ in 0..10_000 {
            if !self.reap() {
                break;
            }
            for pid in procfs::descendants().unwrap_or_default() {
                kill(pid, SIGKILL);
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        self.reaped
    }

    /// Collects every child that has ended. Returns whether any still lives.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            let mut usage = Rusage::default();
            // SAFETY: both references are valid, and `Rusage` is at least as large as C's.
            let pid = unsafe { wait4(-1, &mut status, WNOHANG, &mut usage) };
            if pid <= 0 {
                return pid == 0;
            }

            for [seconds, microseconds] in usage.times {
                // macOS has only 32 bits of microseconds, and then padding.
                self.reaped.cpu_seconds += seconds as f64 + f64::from(microseconds as u32) / 1e6;
            }
            let peak_bytes = Some(usage.maxrss as u64 * MAXRSS_UNIT);
            self.reaped.peak_bytes = self.reaped.peak_bytes.max(peak_bytes);

            if pid == self.leader {
                let status = ExitStatus::from_raw(status);
                self.has_ended = true;
                self.reaped.exit_code = status.code();
                self.reaped.ending = status.to_string();
            }
        }
    }
}

/// Ties the child's life to ours, and sets the size of its stack. This runs in the child, between
/// `fork` and `exec`.
fn prepare_child(stack_bytes: u64) {
    #[cfg(target_os = "linux")]
    {
        const PR_SET_PDEATHSIG: c_int = 1;
        // SAFETY: this option takes one integer. With it, the child dies with us.
        unsafe { prctl(PR_SET_PDEATHSIG, c_long::from(SIGKILL)) };
    }
    if let Some(hard) = max_stack_bytes() {
        setrlimit(RLIMIT_STACK, &[hard.min(stack_bytes) as c_ulong, hard as c_ulong]);
    }
}
