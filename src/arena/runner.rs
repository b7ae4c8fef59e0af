//! Playing many games at once.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Result, ensure};

use super::conditions::{Conditions, Player};
use super::game;
use super::launcher::Launcher;
use super::pauses::{Heartbeat, PULSE, Watch};
use super::pool::Pool;
use super::process::CAN_MEASURE_MEMORY;
use super::record::Record;
use super::schedule::Fixture;
use crate::Stop;

/// Fails unless this machine can run the engine.
pub fn prepare(player: &Player) -> Result<Launcher> {
    let can_enforce = CAN_MEASURE_MEMORY || !player.enforce_memory;
    ensure!(can_enforce, "memory can be enforced on Linux and Windows only");
    let launcher = Launcher::new(&player.command)?;
    launcher.launch()?;
    Ok(launcher)
}

pub struct Runner<'a> {
    pub conditions: &'a Conditions,
    /// For each engine.
    pub launchers: &'a [Launcher],
    pub concurrency: usize,
    pub stop: &'a Stop,
}

pub enum Event {
    Finished(Box<Record>),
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
        let mut pool = Pool::new(self.launchers, &self.conditions.referee);
        let mut replay = None;
        while let Some(fixture) = replay.take().or_else(&next).filter(|_| !self.stop.is_raised()) {
            let watch = Watch::new(self.stop, heartbeat);
            let event = match game::play(self.conditions, fixture, &mut pool, &watch) {
                Ok(Some(mut record)) if !watch.saw_pause() => {
                    pool.wind_up(&mut record);
                    Ok(Event::Finished(Box::new(record)))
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
