//! Reads the state of running processes from Linux's `/proc`.
//!
//! A process may end at any moment, so a file that cannot be read counts as empty.

use super::usage::{Activity, Snapshot};
use std::ffi::c_int;
use std::fs;
use std::path::{Path, PathBuf};

/// The unit of the times in a `stat` file.
const TICKS_A_SECOND: f64 = 100.0;
/// With this set, Linux runs programs as macOS does, so that the tests cover that way too.
const NO_PROC_VARIABLE: &str = "PUSHBOX_NO_PROC";

/// Measures every process below this one. Where there is no `/proc`, the activity is `Unknown`.
pub fn snapshot_descendants() -> Snapshot {
    let mut snapshot = Snapshot { cpu_seconds: 0.0, peak_bytes: None, activity: Activity::Unknown };
    let Some(pids) = descendants() else { return snapshot };

    let mut all_threads = Vec::new();
    for pid in pids {
        let process = PathBuf::from(format!("/proc/{pid}"));
        snapshot.cpu_seconds += cpu_seconds(&process);
        snapshot.peak_bytes = snapshot.peak_bytes.max(peak_bytes(&process));
        all_threads.extend(threads(pid));
    }
    snapshot.activity = activity(&all_threads);
    snapshot
}

/// Lists every process below this one, those that left the program's group included. Returns
/// `None` where there is no `/proc` that lists children.
pub fn descendants() -> Option<Vec<c_int>> {
    if std::env::var_os(NO_PROC_VARIABLE).is_some() {
        return None;
    }
    fs::metadata("/proc/thread-self/children").ok()?;

    let mut found = Vec::new();
    let mut parents = vec![std::process::id() as c_int];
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

/// Returns the folder of each thread of a process.
fn threads(pid: c_int) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(format!("/proc/{pid}/task")) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

fn activity(threads: &[PathBuf]) -> Activity {
    for thread in threads {
        // `R` is running or ready to run, and `D` is waiting for the disk. A thread that has no
        // state has just ended, and so was running.
        let fields = stat_fields(thread);
        if fields.first().is_none_or(|state| state == "R" || state == "D") {
            return Activity::Running;
        }
    }
    let waits: Vec<String> = threads.iter().map(|thread| read(&thread.join("wchan"))).collect();
    idle_activity(&waits)
}

/// Tells why a program is idle from the names of the kernel's functions in which its threads wait.
fn idle_activity(waits: &[String]) -> Activity {
    let has_pipe = waits.iter().any(|name| name.contains("pipe"));
    let has_timer = waits.iter().any(|name| name.contains("nanosleep"));
    // `poll` and `select` wait for pipes and timers alike. A kernel that does not tell says "0".
    let has_unclear = waits.iter().any(|name| {
        name.contains("poll") || name.contains("select") || name == "0" || name.is_empty()
    });

    if has_pipe && !has_timer && !has_unclear {
        Activity::Blocked
    } else if has_pipe || has_unclear {
        Activity::AsleepOrBlocked
    } else {
        Activity::Asleep
    }
}

/// Returns the user and system time of a process, and of the children that it has collected.
fn cpu_seconds(process: &Path) -> f64 {
    let fields = stat_fields(process);
    let times = fields.get(11..15).unwrap_or_default();
    let ticks: f64 = times.iter().filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
    ticks / TICKS_A_SECOND
}

fn peak_bytes(process: &Path) -> Option<u64> {
    let status = read(&process.join("status"));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes * 1024)
}

/// Returns the fields of a `stat` file from the state on. The name before them stands in
/// parentheses, and may hold any character.
fn stat_fields(folder: &Path) -> Vec<String> {
    let stat = read(&folder.join("stat"));
    let (_, fields) = stat.rsplit_once(')').unwrap_or_default();
    fields.split_whitespace().map(String::from).collect()
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

#[test]
fn a_program_is_blocked_only_if_nothing_but_a_pipe_can_wake_it() {
    for (waits, expected) in [
        ("anon_pipe_read", Activity::Blocked),
        ("do_wait pipe_write futex_wait_queue", Activity::Blocked),
        ("do_wait hrtimer_nanosleep", Activity::Asleep),
        ("pipe_read hrtimer_nanosleep", Activity::AsleepOrBlocked),
        ("ep_poll", Activity::AsleepOrBlocked),
        ("0", Activity::AsleepOrBlocked),
    ] {
        let names: Vec<String> = waits.split(' ').map(String::from).collect();
        assert!(idle_activity(&names) == expected, "{waits}");
    }
}
