//! Every call that only Unix or Linux has, and what stands in for it elsewhere.

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

/// A running program and its descendants, at one moment.
pub struct Sample {
    pub cpu_seconds: f64,
    /// Of the largest process. A sum would count shared pages twice.
    pub peak_bytes: u64,
    pub is_asleep: bool,
}

#[cfg(unix)]
mod unix {
    use super::{super::wire::Usage, Sample};
    use std::ffi::{c_int, c_long};
    use std::fs;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::path::{Path, PathBuf};
    use std::process::{Child, Command, ExitStatus};
    use std::time::Duration;

    pub const SHELL: [&str; 2] = ["sh", "-c"];
    const SIGKILL: c_int = 9;
    const WNOHANG: c_int = 1;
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

    unsafe extern "C" {
        fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
        safe fn kill(pid: c_int, signal: c_int) -> c_int;
        #[cfg(target_os = "linux")]
        fn prctl(option: c_int, ...) -> c_int;
    }

    /// Whether a command's first word is a file, not a word of the shell. An error if neither.
    pub fn is_executable(word: &str) -> Result<bool, String> {
        let found = Command::new("sh").args(["-c", r#"command -v -- "$0""#, word]).output();
        match found.map_err(|error| format!("cannot start sh: {error}"))?.stdout {
            answer if answer.is_empty() => Err(format!("cannot run {word:?}: no such program")),
            answer => Ok(answer.contains(&b'/')),
        }
    }

    pub fn own_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Readies this process to start and watch `command`.
    pub fn prepare(command: &mut Command) {
        #[cfg(target_os = "linux")]
        {
            const PR_SET_CHILD_SUBREAPER: c_int = 36;
            // SAFETY: this option takes one integer. With it, orphans become our children.
            unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long) };
        }
        // Any hook makes std fork, not vfork, and so keeps our peak memory out of the child's.
        let die_with_parent = || {
            #[cfg(target_os = "linux")]
            {
                const PR_SET_PDEATHSIG: c_int = 1;
                // SAFETY: this option takes one integer.
                unsafe { prctl(PR_SET_PDEATHSIG, c_long::from(SIGKILL)) };
            }
            Ok(())
        };
        // SAFETY: the hook makes one system call, and neither allocates nor locks.
        unsafe { own_group(command).pre_exec(die_with_parent) };
    }

    /// A program and all that it starts. The caller has no other children.
    pub struct Family {
        leader: c_int,
        has_ended: bool,
        reaped: Usage,
    }

    impl Family {
        pub fn new(child: Child) -> Self {
            Self { leader: child.id() as c_int, has_ended: false, reaped: Usage::default() }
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
                    self.reaped.cpu_seconds +=
                        seconds as f64 + f64::from(microseconds as u32) / 1e6;
                }
                let peak_bytes = Some(usage.maxrss as u64 * MAXRSS_UNIT);
                self.reaped.peak_bytes = self.reaped.peak_bytes.max(peak_bytes);
                if pid == self.leader {
                    self.has_ended = true;
                    self.reaped.crash =
                        (status != 0).then(|| ExitStatus::from_raw(status).to_string());
                }
            }
        }

        /// `None` where there is no `/proc` that lists children.
        pub fn sample(&self) -> Option<Sample> {
            let mut sample =
                Sample { cpu_seconds: self.reaped.cpu_seconds, peak_bytes: 0, is_asleep: true };
            for pid in descendants()? {
                let folder = PathBuf::from(format!("/proc/{pid}"));
                // User and system time, its own and that of the children that it has collected.
                let times = stat_fields(&folder).into_iter().skip(11).take(4);
                let ticks: f64 = times.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
                sample.cpu_seconds += ticks / PROC_TICKS_A_SECOND;
                for thread in threads(pid) {
                    let state = stat_fields(&thread).into_iter().next();
                    sample.is_asleep &= state.is_some_and(|state| state != "R" && state != "D");
                }
                let status = read(&folder.join("status"));
                let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
                let kibibytes =
                    peak.and_then(|peak| peak.trim_end_matches("kB").trim().parse().ok());
                sample.peak_bytes = sample.peak_bytes.max(kibibytes.unwrap_or(0) * 1024);
            }
            Some(sample)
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

    /// Every process below this one, those that left the program's group included.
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
}

/// Time is the clock's, memory is unknown, and only the program itself is stopped.
#[cfg(not(unix))]
mod portable {
    use super::{super::wire::Usage, Sample};
    use std::process::{Child, Command};
    use std::time::Instant;

    pub const SHELL: [&str; 2] = ["cmd", "/C"];

    pub fn is_executable(word: &str) -> Result<bool, String> {
        Ok(std::path::Path::new(word).is_file())
    }

    pub fn own_group(command: &mut Command) -> &mut Command {
        command
    }

    pub fn prepare(_: &mut Command) {}

    pub struct Family {
        child: Child,
        start: Instant,
    }

    impl Family {
        pub fn new(child: Child) -> Self {
            Self { child, start: Instant::now() }
        }

        pub fn has_ended(&mut self) -> bool {
            !matches!(self.child.try_wait(), Ok(None))
        }

        pub fn sample(&self) -> Option<Sample> {
            None
        }

        pub fn finish(mut self) -> Usage {
            let _ = self.child.kill();
            let crash = match self.child.wait() {
                Ok(status) => (!status.success()).then(|| status.to_string()),
                Err(error) => Some(error.to_string()),
            };
            Usage { cpu_seconds: self.start.elapsed().as_secs_f64(), crash, ..Usage::default() }
        }
    }
}
