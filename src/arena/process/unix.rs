//! An engine and its children as a process group.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

pub const CAN_MEASURE_MEMORY: bool = cfg!(target_os = "linux");

/// This variable marks an engine's descendants, even those that have left its group and been orphaned.
const MARK: &str = "WUZI_PROCESS_GROUP";
static LAUNCHES: AtomicU64 = AtomicU64::new(0);

/// Dropping it kills every member.
pub struct ProcessGroup {
    id: Pid,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    mark: String,
    /// The processes found to be none of ours. Reading them all at each move would be slow.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    unrelated: RefCell<HashSet<i32>>,
}

/// Does not reap the child, whose id must go on naming its group.
pub fn has_ended(child: &mut Child) -> bool {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(Pid::from_child(child)), peek).is_ok_and(|status| status.is_some())
}

impl ProcessGroup {
    /// A group of its own also keeps the terminal's Ctrl-C from passing for a crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(target_os = "linux")]
        linux::die_with_parent(command);
        let mark = format!("{}-{}", process::id(), LAUNCHES.fetch_add(1, Ordering::Relaxed));
        let child = command.env(MARK, &mark).process_group(0).spawn()?;
        let group = Self { id: Pid::from_child(&child), mark, unrelated: RefCell::default() };
        Ok((child, group))
    }

    pub fn set_suspended(&self, suspended: bool) {
        self.signal(if suspended { Signal::STOP } else { Signal::CONT });
    }

    #[cfg(target_os = "linux")]
    pub fn memory(&self) -> u64 {
        linux::members(self).into_iter().filter_map(linux::private_memory).sum()
    }

    #[cfg(not(target_os = "linux"))]
    pub fn memory(&self) -> u64 {
        0
    }

    /// Fails only if the whole group has ended, which the pipes will show.
    fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.id, signal);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        linux::kill_all(self);
        self.signal(Signal::KILL);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::fs;

    use procfs::process::{Process, Stat};
    use rustix::process::{kill_process, set_parent_process_death_signal};

    use super::*;

    /// Has the kernel kill the engine when the thread that launched it ends, even by SIGKILL.
    #[allow(unsafe_code)]
    pub fn die_with_parent(command: &mut Command) {
        let request = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: between fork and exec this makes one system call, and takes no lock or memory.
        unsafe { command.pre_exec(request) };
    }

    /// The members of a group, and those of their descendants that have left it.
    pub fn members(group: &ProcessGroup) -> Vec<Pid> {
        let (mut unrelated, running) = (group.unrelated.borrow_mut(), running_ids());
        // An id that has been free may be given to a member.
        unrelated.retain(|id| running.contains(id));
        let unknown = running.difference(&unrelated);
        let mut others: Vec<_> =
            unknown.filter_map(|&id| Process::new(id).ok()?.stat().ok()).collect();
        let leader = group.id.as_raw_nonzero().get();
        let born = others.iter().find(|stat| stat.pid == leader).map_or(u64::MAX, |s| s.starttime);
        let is_member = |stat: &mut Stat| {
            stat.pgrp == leader || (stat.starttime >= born && has_mark(stat.pid, &group.mark))
        };
        let mut found: Vec<_> = others.extract_if(.., is_member).collect();
        let mut visited = 0;
        while let Some(parent) = found.get(visited).map(|stat| stat.pid) {
            found.extend(others.extract_if(.., |stat| stat.ppid == parent));
            visited += 1;
        }
        unrelated.extend(others.iter().map(|stat| stat.pid));
        found.iter().filter_map(|stat| Pid::from_raw(stat.pid)).collect()
    }

    fn running_ids() -> HashSet<i32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
    }

    /// A look is not instant: a member can start another and end unseen while it lasts. So this
    /// goes on until two looks in a row have found nobody new.
    pub fn kill_all(group: &ProcessGroup) {
        let (mut killed, mut empty_looks) = (HashSet::new(), 0);
        while empty_looks < 2 {
            let before = killed.len();
            group.unrelated.take();
            for id in members(group).into_iter().filter(|&id| killed.insert(id)) {
                let _ = kill_process(id, Signal::KILL);
            }
            empty_looks = if killed.len() == before { empty_looks + 1 } else { 0 };
        }
    }

    fn has_mark(id: i32, mark: &str) -> bool {
        let variables = Process::new(id).and_then(|process| process.environ());
        variables.is_ok_and(|all| all.get(OsStr::new(MARK)).is_some_and(|value| value == mark))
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
