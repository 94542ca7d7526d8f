//! Starting, watching and stopping programs on Windows, where a job object holds a program and all
//! that it starts.

use super::usage::{Activity, Snapshot, Usage};
use super::wire::SharedPipes;
use crate::support::escape::printable;
use std::ffi::{OsStr, c_void};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::ptr::{from_mut, null, null_mut};

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const DUPLICATE_SAME_ACCESS: u32 = 0x2;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;
const NO_ERROR_DIALOGS: u32 = 0x8003;
const PROCESS_QUERY_AND_READ: u32 = 0x410;
// These three are classes of information about a job.
const ACCOUNTING: u32 = 1;
const PROCESS_LIST: u32 = 3;
const EXTENDED_LIMITS: u32 = 9;
/// The unit of a job's times.
const TICKS_A_SECOND: f64 = 1e7;

/// Windows' `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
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

/// Windows' `JOBOBJECT_BASIC_PROCESS_ID_LIST`.
#[repr(C)]
#[derive(Default)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

/// Windows' `PROCESS_MEMORY_COUNTERS`.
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
    safe fn GetCurrentProcess() -> RawHandle;
    fn DuplicateHandle(
        from_process: RawHandle,
        handle: RawHandle,
        to_process: RawHandle,
        copy: &mut RawHandle,
        access: u32,
        inherit: i32,
        options: u32,
    ) -> i32;
    safe fn GetFileType(file: RawHandle) -> u32;
    safe fn SetErrorMode(mode: u32) -> u32;
    fn K32GetProcessMemoryInfo(process: RawHandle, to: &mut MemoryCounters, size: u32) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Returns the command that has cmd run `text`. With `/S`, cmd drops the outer quotes and takes the
/// rest as it is, so std's escaping, which is not cmd's, must stay out.
pub fn shell(text: &OsStr) -> Command {
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/D /S /C \"{}\"", text.display()));
    command
}

/// Tells whether cmd may be able to run `name`. It cannot be asked, so only a path that leads to no
/// file is ruled out.
pub fn shell_knows(name: &str) -> bool {
    if !name.contains(['\\', '/']) {
        return true;
    }
    let extensions = ["", ".bat", ".cmd"];
    extensions.iter().any(|extension| PathBuf::from(format!("{name}{extension}")).is_file())
}

/// Writes `argument` as one word of a command for cmd, which a program will split by the C
/// runtime's rules.
pub fn quote(argument: &OsStr) -> String {
    let text = printable(&argument.to_string_lossy());
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || r"_-+./\:@~".contains(c)) {
        return text;
    }
    // cmd expands `%` even in quotes, so each stands outside them, escaped.
    let parts: Vec<String> = text.split('%').map(in_quotes).collect();
    parts.join("^%")
}

/// Puts `text` in quotes. A quote inside it is doubled, and so are the backslashes before a quote.
fn in_quotes(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split('"') {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        parts.push(format!("{part}{backslashes}"));
    }
    format!("\"{}\"", parts.join("\"\""))
}

/// Writes a command for cmd that runs `command` with an environment variable set.
pub fn with_variable(name: &str, value: &OsStr, command: &str) -> String {
    format!("set \"{name}={}\" && {command}", printable(&value.to_string_lossy()))
}

pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn stdin_is_file() -> bool {
    const FILE_TYPE_DISK: u32 = 1;
    GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_DISK
}

/// Returns `None`, since the size of a stack stands in each program's file.
pub fn max_stack_bytes() -> Option<u64> {
    None
}

/// Makes `command` start in a process group of its own, which a console's Ctrl-C does not reach.
pub fn own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Starts `command`, and hands that process the ends of two pipes besides its own standard streams.
pub fn spawn_sharing(
    mut command: Command,
    programs_stdin: PipeReader,
    programs_stdout: PipeWriter,
) -> io::Result<(Child, SharedPipes)> {
    let child = command.spawn()?;
    let stdin = share(&programs_stdin, &child)?;
    let stdout = share(&programs_stdout, &child)?;
    let pipes = SharedPipes { stdin, stdout };
    Ok((child, pipes))
}

/// Copies a handle into the process `child`, and returns the number that it has there.
fn share(handle: &impl AsRawHandle, child: &Child) -> io::Result<usize> {
    let handle = handle.as_raw_handle();
    let child = child.as_raw_handle();
    let mut copy = null_mut();
    // SAFETY: both handles are open, and `copy` is never used in this process.
    let result = unsafe {
        DuplicateHandle(GetCurrentProcess(), handle, child, &mut copy, 0, 0, DUPLICATE_SAME_ACCESS)
    };
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(copy as usize)
}

/// Makes the pipes that this process got from `spawn_sharing` the stdin and stdout of `command`.
///
/// # Safety
/// `pipes` must be what `spawn_sharing` returned for this process, and be used only once.
pub unsafe fn attach_shared_pipes(command: &mut Command, pipes: SharedPipes) {
    // SAFETY: the caller promises that both are open and ours.
    unsafe {
        command.stdin(Stdio::from_raw_handle(pipes.stdin as RawHandle));
        command.stdout(Stdio::from_raw_handle(pipes.stdout as RawHandle));
    }
}

/// Returns `false`. The answer serves only to tell whether a program is asleep, which is not known
/// here in any case.
pub fn has_unread_bytes(_pipe: &PipeReader) -> bool {
    false
}

/// A program and all the processes that it starts.
pub struct ProcessTree {
    job: OwnedHandle,
    leader: Child,
    peak_bytes: Option<u64>,
}

impl ProcessTree {
    /// Starts the program. The size of its stack is not ours to set: it stands in its file.
    pub fn start(mut command: Command, _stack_bytes: u64) -> io::Result<Self> {
        // Children inherit this mode, so a crash waits for no click.
        SetErrorMode(NO_ERROR_DIALOGS);
        // SAFETY: both arguments may be null, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let limits = JobLimits {
            flags: KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION,
            ..Default::default()
        };
        let limits_size = size_of::<JobLimits>() as u32;

        // The program starts suspended, so that no child of it is born outside the job.
        let mut leader = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let process = leader.as_raw_handle();
        // SAFETY: both handles are open, and the size is that of `limits`.
        let is_running = unsafe {
            SetInformationJobObject(job.as_raw_handle(), EXTENDED_LIMITS, &limits, limits_size) != 0
                && AssignProcessToJobObject(job.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            leader.kill()?;
            return Err(error);
        }
        Ok(Self { job, leader, peak_bytes: None })
    }

    /// Tells whether the program's first process has ended.
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.leader.try_wait(), Ok(None))
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let list: ProcessList = self.query(PROCESS_LIST);
        for &id in list.ids.iter().take(list.listed as usize) {
            // SAFETY: the call takes only numbers, and the handle is new.
            let process = unsafe { owned(OpenProcess(PROCESS_QUERY_AND_READ, 0, id as u32)) };
            if let Ok(process) = process {
                self.peak_bytes = self.peak_bytes.max(peak_bytes(process.as_raw_handle()));
            }
        }
        // The leader's handle keeps its figure after it has ended.
        self.peak_bytes = self.peak_bytes.max(peak_bytes(self.leader.as_raw_handle()));

        let [user, kernel, ..]: [u64; 6] = self.query(ACCOUNTING);
        let cpu_seconds = (user + kernel) as f64 / TICKS_A_SECOND;
        Snapshot { cpu_seconds, peak_bytes: self.peak_bytes, activity: Activity::Unknown }
    }

    /// Kills whatever is left, and returns the totals.
    pub fn finish(mut self) -> Usage {
        let Snapshot { cpu_seconds, peak_bytes, .. } = self.snapshot();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };

        let (exit_code, ending) = match self.leader.wait() {
            Ok(status) => (status.code(), status.to_string()),
            Err(error) => (None, error.to_string()),
        };
        Usage { cpu_seconds, peak_bytes, exit_code, ending, ..Usage::default() }
    }

    /// Asks the job for a class of information, whose structure `T` must be. The answer is all
    /// zeros if the job gives none.
    fn query<T: Default>(&self, class: u32) -> T {
        let mut answer = T::default();
        let buffer = from_mut(&mut answer).cast();
        let size = size_of::<T>() as u32;
        let job = self.job.as_raw_handle();
        // SAFETY: the handle is open, and `answer` has `size` bytes, all of them plain numbers.
        unsafe { QueryInformationJobObject(job, class, buffer, size, null_mut()) };
        answer
    }
}

fn peak_bytes(process: RawHandle) -> Option<u64> {
    let mut memory = MemoryCounters::default();
    // SAFETY: the size is that of `memory`. A bad handle only makes the call fail.
    unsafe { K32GetProcessMemoryInfo(process, &mut memory, size_of::<MemoryCounters>() as u32) };
    match memory.peak_working_set {
        0 => None,
        bytes => Some(bytes as u64),
    }
}

/// Takes charge of a handle that a system call has just returned, or gives that call's error.
///
/// # Safety
/// `handle` must be null, or open and no one else's.
unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller promises that the handle is ours.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
