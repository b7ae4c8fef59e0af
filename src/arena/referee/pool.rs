//! The processes of one thread, which plays one game at a time.

use std::time::Instant;

use anyhow::Result;

use crate::Colour;
use crate::arena::process::child::Process;
use crate::arena::process::launcher::Launcher;
use crate::arena::process::transcript::{self, SharedTranscript};
use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::GameRecord;

pub struct Pool<'a> {
    launchers: &'a [Launcher],
    conditions: &'a Conditions,
    logs: bool,
    /// For each engine.
    slots: Vec<Slot>,
}

/// What is known of an engine's latest process.
#[derive(Default)]
struct Slot {
    /// The process itself, while it is not in a game.
    idle: Option<Process>,
    digest: Option<String>,
    transcript: SharedTranscript,
}

impl<'a> Pool<'a> {
    pub fn new(launchers: &'a [Launcher], conditions: &'a Conditions, logs: bool) -> Self {
        Self {
            launchers,
            conditions,
            logs,
            slots: launchers.iter().map(|_| Slot::default()).collect(),
        }
    }

    pub fn take(&mut self, engine: usize) -> Result<Process> {
        let (slot, launcher) = (&mut self.slots[engine], &self.launchers[engine]);
        if let Some(process) = slot.idle.take() {
            return Ok(process);
        }
        (slot.digest, slot.transcript) = (launcher.digest(), SharedTranscript::new(self.logs));
        launcher.launch(slot.transcript.clone())
    }

    pub fn put_back(&mut self, engine: usize, process: Process) {
        self.slots[engine].idle = Some(process);
    }

    /// Ends a game's processes, unless they are reused, and adds what is known of them to its
    /// record. Returns its log, if logs are kept.
    pub fn finish_game(&mut self, record: &mut GameRecord, start: Instant) -> Option<String> {
        if !self.conditions.referee.reuse {
            self.quit();
        }
        let names = record.names(self.conditions);
        let transcripts = Colour::BOTH.map(|colour| {
            let slot = &self.slots[record.sides[colour].engine];
            record.sides[colour].digest = slot.digest.clone();
            (names[colour], slot.transcript.take())
        });
        if let Some((forfeit, winner)) = record.forfeit.as_mut().zip(record.outcome.winner()) {
            forfeit.last_lines = transcripts[!winner].1.last_lines(start);
        }
        self.logs.then(|| transcript::log(start, &transcripts))
    }

    pub fn quit(&mut self) {
        for process in self.slots.iter_mut().filter_map(|slot| slot.idle.take()) {
            process.quit(self.conditions.referee.line_ending());
        }
    }
}
