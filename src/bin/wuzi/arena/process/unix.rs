//! An engine and its children as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};

pub const CAN_MEASURE_MEMORY: bool = cfg!(target_os = "linux");

/// Dropping it kills every member.
pub struct Family(Pid);

impl Family {
    /// A group of its own also keeps the terminal's Ctrl-C from passing for a crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(target_os = "linux")]
        linux::die_with_parent(command);
        let child = command.process_group(0).spawn()?;
        let family = Self(Pid::from_child(&child));
        Ok((child, family))
    }

    pub fn set_suspended(&self, suspended: bool) {
        self.signal(if suspended { Signal::STOP } else { Signal::CONT });
    }

    #[cfg(target_os = "linux")]
    pub fn memory(&self) -> u64 {
        linux::relatives(self.0).into_iter().filter_map(linux::private_memory).sum()
    }

    #[cfg(not(target_os = "linux"))]
    pub fn memory(&self) -> u64 {
        0
    }

    /// Fails only if the whole group has ended, which the pipes will show.
    fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.0, signal);
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        for relative in linux::relatives(self.0) {
            let _ = rustix::process::kill_process(relative, Signal::KILL);
        }
        self.signal(Signal::KILL);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::{Process, Stat, all_processes};
    use rustix::process::set_parent_process_death_signal;

    use super::*;

    /// Has the kernel kill the engine when the thread that launched it ends, even by SIGKILL.
    #[allow(unsafe_code)]
    pub fn die_with_parent(command: &mut Command) {
        let request = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: between fork and exec this makes one system call, and takes no lock or memory.
        unsafe { command.pre_exec(request) };
    }

    /// The members of a group, and those of their descendants that have left it.
    pub fn relatives(group: Pid) -> Vec<Pid> {
        let all = all_processes().into_iter().flatten().flatten();
        let mut others: Vec<_> = all.filter_map(|process| process.stat().ok()).collect();
        let is_member = |stat: &mut Stat| stat.pgrp == group.as_raw_nonzero().get();
        let mut found: Vec<_> = others.extract_if(.., is_member).collect();
        let mut visited = 0;
        while let Some(parent) = found.get(visited).map(|stat| stat.pid) {
            found.extend(others.extract_if(.., |stat| stat.ppid == parent));
            visited += 1;
        }
        found.iter().filter_map(|stat| Pid::from_raw(stat.pid)).collect()
    }

    /// The resident bytes that no other process shares, which is what Gomocup counts.
    pub fn private_memory(id: Pid) -> Option<u64> {
        let process = Process::new(id.as_raw_nonzero().get()).ok()?;
        let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
        let totals = &rollup.iter().next()?.extension.map;
        let kinds = ["Private_Clean", "Private_Dirty", "Private_Hugetlb"];
        Some(kinds.iter().filter_map(|&kind| totals.get(kind)).sum())
    }
}
