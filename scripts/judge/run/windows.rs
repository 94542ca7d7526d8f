//! Starting, watching and stopping programs on Windows, where a job object holds a program and all
//! that it starts.

use super::launcher::Sample;
use super::wire::Usage;
use crate::support::escape::printable;
use std::ffi::{OsStr, c_void};
use std::io::{self, PipeReader};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::ptr::{from_mut, null, null_mut};

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;
const NO_ERROR_DIALOGS: u32 = 0x8003;
const PROCESS_QUERY_AND_READ: u32 = 0x410;
/// Classes of information about a job.
const ACCOUNTING: u32 = 1;
const PROCESS_LIST: u32 = 3;
const EXTENDED_LIMITS: u32 = 9;
const TICKS_A_SECOND: f64 = 1e7;

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct JobLimits {
    times: [u64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory: [usize; 4],
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`.
#[repr(C)]
#[derive(Default)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

/// `PROCESS_MEMORY_COUNTERS`.
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size_and_faults: [u32; 2],
    peak_working_set: usize,
    others: [usize; 7],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> RawHandle;
    fn SetInformationJobObject(job: RawHandle, class: u32, from: &JobLimits, size: u32) -> i32;
    fn QueryInformationJobObject(
        job: RawHandle,
        class: u32,
        to: *mut c_void,
        size: u32,
        written: *mut u32,
    ) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    fn TerminateJobObject(job: RawHandle, exit_code: u32) -> i32;
    fn OpenProcess(access: u32, inherit: i32, id: u32) -> RawHandle;
    safe fn SetErrorMode(mode: u32) -> u32;
    fn K32GetProcessMemoryInfo(process: RawHandle, to: &mut MemoryCounters, size: u32) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// With `/S`, cmd drops the outer quotes and takes the rest as it is. std's escaping is not cmd's.
pub fn shell(text: &OsStr) -> Command {
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/D /S /C \"{}\"", text.display()));
    command
}

/// cmd cannot be asked, so a word is its own unless it is a path to nothing.
pub fn shell_knows(word: &str) -> bool {
    let exists = |extension| PathBuf::from(format!("{word}{extension}")).is_file();
    !word.contains(['\\', '/']) || ["", ".bat", ".cmd"].into_iter().any(exists)
}

/// One word of a command for cmd, which a program will split by the C runtime's rules.
pub fn quote(word: &OsStr) -> String {
    let text = printable(&word.to_string_lossy());
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || r"_-+./\:@~".contains(c)) {
        return text;
    }
    // Backslashes double before a quote. cmd expands `%` even in quotes, so that stands outside.
    let part = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    let quoted =
        |text: &str| format!("\"{}\"", text.split('"').map(part).collect::<Vec<_>>().join("\"\""));
    text.split('%').map(quoted).collect::<Vec<_>>().join("^%")
}

pub fn with_variable(name: &str, value: &OsStr, command: &str) -> String {
    format!("set \"{name}={}\" && {command}", printable(&value.to_string_lossy()))
}

pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Unknown, since it stands in each program's file.
pub fn most_stack_bytes() -> Option<u64> {
    None
}

pub fn own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// A program and all that it starts.
pub struct Family {
    job: OwnedHandle,
    leader: Child,
    peak_bytes: Option<u64>,
}

impl Family {
    /// The stack's size is not ours to set: it stands in the program's file.
    pub fn start(mut command: Command, _stack_bytes: u64) -> io::Result<Self> {
        SetErrorMode(NO_ERROR_DIALOGS); // Children inherit it, so a crash waits for no click.
        // SAFETY: both arguments may be null, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let limits = JobLimits {
            flags: KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION,
            ..Default::default()
        };
        // It starts suspended, so that no child of it is born outside the job.
        let mut leader = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let (raw_job, process) = (job.as_raw_handle(), leader.as_raw_handle());
        // SAFETY: both handles are open, and the size is that of `limits`.
        let is_running = unsafe {
            SetInformationJobObject(
                raw_job,
                EXTENDED_LIMITS,
                &limits,
                size_of::<JobLimits>() as u32,
            ) != 0
                && AssignProcessToJobObject(raw_job, process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            return leader.kill().and(Err(error));
        }
        Ok(Self { job, leader, peak_bytes: None })
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.leader.try_wait(), Ok(None))
    }

    pub fn sample(&mut self, _pipes: &[PipeReader]) -> Sample {
        let list: ProcessList = self.ask(PROCESS_LIST);
        for &id in list.ids.iter().take(list.listed as usize) {
            // SAFETY: the call takes only numbers, and the handle is new.
            if let Ok(process) = unsafe { owned(OpenProcess(PROCESS_QUERY_AND_READ, 0, id as u32)) }
            {
                self.peak_bytes = self.peak_bytes.max(peak_bytes(process.as_raw_handle()));
            }
        }
        // The leader's handle keeps its figure after it has ended.
        self.peak_bytes = self.peak_bytes.max(peak_bytes(self.leader.as_raw_handle()));
        let [user, kernel, ..]: [u64; 6] = self.ask(ACCOUNTING);
        let cpu_seconds = (user + kernel) as f64 / TICKS_A_SECOND;
        Sample { cpu_seconds, peak_bytes: self.peak_bytes, is_asleep: None }
    }

    /// Kills whatever is left, and gives the totals.
    pub fn finish(mut self) -> Usage {
        let Sample { cpu_seconds, peak_bytes, .. } = self.sample(&[]);
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let (exit_code, ending) = match self.leader.wait() {
            Ok(status) => (status.code(), status.to_string()),
            Err(error) => (None, error.to_string()),
        };
        Usage { cpu_seconds, waited_seconds: 0.0, peak_bytes, exit_code, ending }
    }

    /// `T` is the structure of that class. It stays all zeros if the job does not answer.
    fn ask<T: Default>(&self, class: u32) -> T {
        let (mut answer, size) = (T::default(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and `answer` has `size` bytes, all of them plain numbers.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                from_mut(&mut answer).cast(),
                size,
                null_mut(),
            )
        };
        answer
    }
}

fn peak_bytes(process: RawHandle) -> Option<u64> {
    let mut memory = MemoryCounters::default();
    // SAFETY: the size is that of `memory`. A bad handle only makes the call fail.
    unsafe { K32GetProcessMemoryInfo(process, &mut memory, size_of::<MemoryCounters>() as u32) };
    Some(memory.peak_working_set as u64).filter(|&peak| peak > 0)
}

/// # Safety
/// `handle` is null, or open and no one else's.
unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
