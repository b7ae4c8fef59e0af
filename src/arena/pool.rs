//! The processes of one thread, which plays one game at a time.

use anyhow::Result;

use super::conditions::Refereeing;
use super::launcher::Launcher;
use super::process::Process;
use super::record::Record;

pub struct Pool<'a> {
    launchers: &'a [Launcher],
    referee: &'a Refereeing,
    /// For each engine.
    slots: Vec<Slot>,
}

/// What is known of an engine's latest process.
#[derive(Default)]
struct Slot {
    /// The process itself, while it is not in a game.
    idle: Option<Process>,
    digest: Option<String>,
}

impl<'a> Pool<'a> {
    pub fn new(launchers: &'a [Launcher], referee: &'a Refereeing) -> Self {
        Self { launchers, referee, slots: launchers.iter().map(|_| Slot::default()).collect() }
    }

    pub fn take(&mut self, engine: usize) -> Result<Process> {
        let (slot, launcher) = (&mut self.slots[engine], &self.launchers[engine]);
        if let Some(process) = slot.idle.take() {
            return Ok(process);
        }
        slot.digest = launcher.digest();
        launcher.launch()
    }

    pub fn put_back(&mut self, engine: usize, process: Process) {
        self.slots[engine].idle = Some(process);
    }

    /// Ends a game's processes, unless they are reused, and adds what is known of them.
    pub fn wind_up(&mut self, record: &mut Record) {
        if !self.referee.reuse {
            self.dismiss();
        }
        for side in &mut record.sides {
            side.digest = self.slots[side.engine].digest.clone();
        }
    }

    pub fn dismiss(&mut self) {
        for process in self.slots.iter_mut().filter_map(|slot| slot.idle.take()) {
            process.dismiss(self.referee.line_ending());
        }
    }
}
