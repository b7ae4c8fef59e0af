//! An engine and its children as a job object. The standard library has no safe way to make one.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_SUSPEND_RESUME, PROCESS_VM_READ,
};

pub const CAN_MEASURE_MEMORY: bool = true;

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> i32;
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Closing the job kills every member, even when the referee itself is killed.
pub struct ProcessGroup(OwnedHandle);

pub fn has_ended(child: &mut Child) -> bool {
    child.try_wait().is_ok_and(|status| status.is_some())
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

impl ProcessGroup {
    /// The engine starts suspended, so that no child of its can be born outside the job. A group
    /// of its own keeps the console's Ctrl-C from passing for a crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let group = Self::new()?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open. An engine that cannot join a job, which happens inside
        // another job on Windows 7, still plays, and is killed on its own.
        unsafe {
            AssignProcessToJobObject(group.0.as_raw_handle(), child.as_raw_handle());
            NtResumeProcess(child.as_raw_handle());
        }
        Ok((child, group))
    }

    fn new() -> io::Result<Self> {
        // SAFETY: null asks for the defaults, and the result is a new handle or null.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` has the type and size that `kind` calls for.
        let done = unsafe {
            SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size)
        };
        if done == 0 { Err(io::Error::last_os_error()) } else { Ok(Self(job)) }
    }

    pub fn set_suspended(&self, suspended: bool) {
        let change = if suspended { NtSuspendProcess } else { NtResumeProcess };
        for member in self.members() {
            // SAFETY: the handle is open.
            unsafe { change(member.as_raw_handle()) };
        }
    }

    /// The working sets, as Piskvork counts memory.
    pub fn memory(&self) -> u64 {
        let working_set = |member: &OwnedHandle| {
            let mut counters = PROCESS_MEMORY_COUNTERS::default();
            let size = size_of_val(&counters) as u32;
            // SAFETY: the handle is open, and `counters` has this size.
            unsafe { K32GetProcessMemoryInfo(member.as_raw_handle(), &mut counters, size) };
            counters.WorkingSetSize as u64
        };
        self.members().iter().map(working_set).sum()
    }

    fn members(&self) -> Vec<OwnedHandle> {
        let mut list = IdList { assigned: 0, listed: 0, ids: [0; _] };
        let (job, kind) = (self.0.as_raw_handle(), JobObjectBasicProcessIdList);
        let size = size_of_val(&list) as u32;
        // SAFETY: the handle is open, and `list` has this size and the layout that `kind` calls for.
        unsafe {
            QueryInformationJobObject(job, kind, (&raw mut list).cast(), size, ptr::null_mut())
        };
        let open = |&id: &usize| {
            let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SUSPEND_RESUME;
            // SAFETY: the result is a new handle or null.
            unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id as u32)) }
                .try_into()
                .ok()
        };
        list.ids.iter().take(list.listed as usize).filter_map(open).collect()
    }
}
