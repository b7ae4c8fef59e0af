//! Playing many games at once.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::conditions::{Conditions, Player};
use super::dialogue::Dialogue;
use super::game;
use super::launcher::Launcher;
use super::pauses::{Heartbeat, PULSE, Watch};
use super::pool::Pool;
use super::process::CAN_MEASURE_MEMORY;
use super::record::Record;
use super::schedule::Fixture;
use crate::{Rule, Size, Stop};

/// Fails unless this machine can run the engine.
pub fn prepare(player: &Player, rule: Rule, size: Size) -> Result<Launcher> {
    let can_enforce = CAN_MEASURE_MEMORY || !player.enforce_memory;
    ensure!(can_enforce, "memory can be enforced on Linux and Windows only");
    let launcher = Launcher::new(&player.command, player.dir.as_deref(), rule, size)?;
    launcher.launch(Dialogue::default())?;
    Ok(launcher)
}

pub struct Runner<'a> {
    pub conditions: &'a Conditions,
    /// For each engine.
    pub launchers: &'a [Launcher],
    pub concurrency: usize,
    /// Whether each game comes with its whole dialogue.
    pub logs: bool,
    pub stop: &'a Stop,
}

pub enum Event {
    Finished {
        record: Box<Record>,
        log: Option<String>,
    },
    /// The referee was paused during the game with this number, which starts again.
    Replay(usize),
}

impl Runner<'_> {
    /// Plays the fixtures, and hands over each game as it ends, until `on_event` breaks or `stop`
    /// is raised. Games then in progress are void. No engine outlives the call.
    pub fn run(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        mut on_event: impl FnMut(Event) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (fixtures, heartbeat) = (Mutex::new(fixtures), &Heartbeat::start());
        let next = || fixtures.lock().ok()?.next();
        thread::scope(|scope| {
            let heart = scope.spawn(|| {
                while !self.stop.is_raised() {
                    heartbeat.beat();
                    thread::park_timeout(PULSE);
                }
            });
            let (sender, events) = mpsc::channel();
            for sender in vec![sender; self.concurrency] {
                scope.spawn(move || self.work(next, heartbeat, &sender));
            }
            let mut collect = || {
                for event in &events {
                    if on_event(event?)?.is_break() {
                        break;
                    }
                }
                Ok(())
            };
            let result = collect();
            self.stop.raise();
            heart.thread().unpark();
            result
        })
    }

    fn work(
        &self,
        next: impl Fn() -> Option<Fixture>,
        heartbeat: &Heartbeat,
        events: &Sender<Result<Event>>,
    ) {
        let mut pool = Pool::new(self.launchers, self.conditions, self.logs);
        let mut replay = None;
        while let Some(fixture) = replay.take().or_else(&next).filter(|_| !self.stop.is_raised()) {
            let (start, watch) = (Instant::now(), Watch::new(self.stop, heartbeat));
            let event = match game::play(self.conditions, fixture, &mut pool, &watch) {
                Ok(Some(mut record)) if !watch.saw_pause() => {
                    let log = pool.wind_up(&mut record, start);
                    Ok(Event::Finished { record: Box::new(record), log })
                }
                Ok(_) if self.stop.is_raised() => break,
                Ok(_) => {
                    pool.dismiss();
                    replay = Some(fixture);
                    Ok(Event::Replay(fixture.number))
                }
                Err(error) => Err(error),
            };
            let _ = events.send(event);
        }
        pool.dismiss();
    }
}
