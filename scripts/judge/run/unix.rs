//! Starting, watching and stopping programs on Unix. Watching needs Linux's `/proc`.

use super::launcher::Sample;
use super::wire::Usage;
use crate::support::escape::printable;
use std::ffi::{OsStr, c_int, c_long, c_short, c_ulong};
use std::io::{self, PipeReader};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::{fs, time::Duration};

const SIGKILL: c_int = 9;
const WNOHANG: c_int = 1;
const POLLIN: c_short = 1;
const RLIMIT_STACK: c_int = 3;
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
const PROC_TICKS_A_SECOND: f64 = 100.0;

/// `struct rusage`. The times are (seconds, microseconds).
#[repr(C)]
#[derive(Default)]
struct Rusage {
    times: [[c_long; 2]; 2],
    maxrss: c_long,
    rest: [c_long; 29], // Thirteen counters, and the spare room that musl declares.
}

#[repr(C)]
struct PollFd {
    fd: c_int,
    wanted: c_short,
    found: c_short,
}

unsafe extern "C" {
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [c_ulong; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[c_ulong; 2]) -> c_int;
    fn poll(fds: &mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
    fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
}

pub fn shell(text: &OsStr) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(text);
    command
}

/// Whether the shell has a meaning of its own for a word.
pub fn shell_knows(word: &str) -> bool {
    shell(r#"command -v -- "$0""#.as_ref()).arg(word).output().is_ok_and(|o| o.status.success())
}

/// One word of a shell command.
pub fn quote(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+./:,@".contains(c);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_string(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

pub fn with_variable(name: &str, value: &OsStr, command: &str) -> String {
    format!("{name}={} {command}", quote(value))
}

/// The tool's own file. Linux's name for it holds even after a rebuild has replaced it.
pub fn own_program() -> io::Result<PathBuf> {
    let lasting = Path::new("/proc/self/exe");
    if lasting.exists() { Ok(lasting.into()) } else { std::env::current_exe() }
}

/// The largest stack that the system lets a program have.
pub fn most_stack_bytes() -> Option<u64> {
    let mut soft_and_hard = [0; 2];
    (getrlimit(RLIMIT_STACK, &mut soft_and_hard) == 0).then(|| soft_and_hard[1] as _)
}

pub fn own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// A program and all that it starts. The caller has no other children.
pub struct Family {
    leader: c_int,
    has_ended: bool,
    reaped: Usage,
}

impl Family {
    pub fn start(mut command: Command, stack_bytes: u64) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        {
            const PR_SET_CHILD_SUBREAPER: c_int = 36;
            // SAFETY: this option takes one integer. With it, orphans become our children.
            unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long) };
        }
        // Any hook makes std fork, not vfork, and so keeps our peak memory out of the child's.
        let in_child = move || {
            #[cfg(target_os = "linux")]
            {
                const PR_SET_PDEATHSIG: c_int = 1;
                // SAFETY: this option takes one integer. With it, the child dies with us.
                unsafe { prctl(PR_SET_PDEATHSIG, c_long::from(SIGKILL)) };
            }
            let mut limits = [0; 2];
            if getrlimit(RLIMIT_STACK, &mut limits) == 0 {
                let [_, hard] = limits;
                setrlimit(RLIMIT_STACK, &[hard.min(stack_bytes as c_ulong), hard]);
            }
            Ok(())
        };
        // SAFETY: the hook only makes system calls, and neither allocates nor locks.
        let leader = unsafe { own_group(&mut command).pre_exec(in_child) }.spawn()?.id() as c_int;
        Ok(Self { leader, has_ended: false, reaped: Usage::default() })
    }

    pub fn has_ended(&mut self) -> bool {
        self.reap();
        self.has_ended
    }

    /// Collects every child that has ended. Returns whether any still lives.
    fn reap(&mut self) -> bool {
        loop {
            let (mut status, mut usage) = (0, Rusage::default());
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
                self.has_ended = true;
                let status = ExitStatus::from_raw(status);
                (self.reaped.exit_code, self.reaped.ending) = (status.code(), status.to_string());
            }
        }
    }

    /// A program that waits for us to empty one of its `pipes` is not asleep.
    pub fn sample(&self, pipes: &[PipeReader]) -> Sample {
        let (mut cpu_seconds, mut peak_bytes) = (self.reaped.cpu_seconds, None);
        let mut is_asleep = pipes.iter().all(is_empty);
        let Some(pids) = descendants() else {
            return Sample { cpu_seconds, peak_bytes, is_asleep: None };
        };
        for pid in pids {
            let folder = PathBuf::from(format!("/proc/{pid}"));
            // User and system time, its own and that of the children that it has collected.
            let times = stat_fields(&folder).into_iter().skip(11).take(4);
            let ticks: f64 = times.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
            cpu_seconds += ticks / PROC_TICKS_A_SECOND;
            for thread in threads(pid) {
                let state = stat_fields(&thread).into_iter().next();
                is_asleep &= state.is_some_and(|state| state != "R" && state != "D");
            }
            let status = read(&folder.join("status"));
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let kibibytes = peak.and_then(|peak| peak.trim_end_matches("kB").trim().parse().ok());
            peak_bytes = peak_bytes.max(kibibytes.map(|kibibytes: u64| kibibytes * 1024));
        }
        Sample { cpu_seconds, peak_bytes, is_asleep: Some(is_asleep && pipes.iter().all(is_empty)) }
    }

    /// Kills whatever is left, and gives the totals.
    pub fn finish(mut self) -> Usage {
        kill(-self.leader, SIGKILL);
        // Bounded, since a process that changed its user may be beyond our power.
        for _ in 0..10_000 {
            if !self.reap() {
                break;
            }
            for pid in descendants().unwrap_or_default() {
                kill(pid, SIGKILL);
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        self.reaped
    }
}

fn is_empty(pipe: &PipeReader) -> bool {
    let mut question = PollFd { fd: pipe.as_raw_fd(), wanted: POLLIN, found: 0 };
    // SAFETY: the count is that of the structures behind the reference.
    unsafe { poll(&mut question, 1, 0) };
    question.found & POLLIN == 0
}

/// Every process below this one, those that left the program's group included. `None` where there
/// is no `/proc` that lists children.
fn descendants() -> Option<Vec<c_int>> {
    fs::metadata("/proc/thread-self/children").ok()?;
    let (mut found, mut parents) = (Vec::new(), vec![std::process::id() as c_int]);
    while let Some(parent) = parents.pop() {
        for thread in threads(parent) {
            for child in read(&thread.join("children")).split(' ').flat_map(str::parse) {
                if !found.contains(&child) {
                    found.push(child);
                    parents.push(child);
                }
            }
        }
    }
    Some(found)
}

fn threads(pid: c_int) -> Vec<PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// The fields of `stat` from the state on. The name before them may hold any character.
fn stat_fields(folder: &Path) -> Vec<String> {
    let stat = read(&folder.join("stat"));
    stat.rsplit(')').next().unwrap_or_default().split_whitespace().map(Into::into).collect()
}

/// Empty if the process has just gone.
fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
