//! Playing many games at once.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::game;
use super::heartbeat::{BEAT_INTERVAL, Cancellation, Heartbeat};
use super::pool::Pool;
use crate::arena::process::CAN_MEASURE_MEMORY;
use crate::arena::process::launcher::Launcher;
use crate::arena::process::transcript::SharedTranscript;
use crate::arena::store::conditions::{Conditions, EngineConfig};
use crate::arena::store::game_record::GameRecord;
use crate::arena::store::schedule::ScheduledGame;
use crate::{Rule, Size, Stop};

/// Fails unless this machine can run the engine.
pub fn prepare(player: &EngineConfig, rule: Rule, size: Size) -> Result<Launcher> {
    let can_enforce = CAN_MEASURE_MEMORY || !player.enforce_memory;
    ensure!(can_enforce, "memory can be enforced on Linux and Windows only");
    let launcher = Launcher::new(&player.command, player.dir.as_deref(), rule, size)?;
    launcher.launch(SharedTranscript::default())?;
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
        record: Box<GameRecord>,
        log: Option<String>,
    },
    /// The referee was paused during the game with this number, which starts again.
    Replay(usize),
}

impl Runner<'_> {
    /// Plays the games, and hands over each as it ends, until `on_event` breaks or `stop`
    /// is raised. Games then in progress are cancelled. No engine outlives the call.
    pub fn run(
        &self,
        games: impl Iterator<Item = ScheduledGame> + Send,
        mut on_event: impl FnMut(Event) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (games, heartbeat) = (Mutex::new(games), &Heartbeat::start());
        let next = || games.lock().ok()?.next();
        thread::scope(|scope| {
            let beating = scope.spawn(|| {
                while !self.stop.is_raised() {
                    heartbeat.beat();
                    thread::park_timeout(BEAT_INTERVAL);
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
            beating.thread().unpark();
            result
        })
    }

    fn work(
        &self,
        next: impl Fn() -> Option<ScheduledGame>,
        heartbeat: &Heartbeat,
        events: &Sender<Result<Event>>,
    ) {
        let mut pool = Pool::new(self.launchers, self.conditions, self.logs);
        let mut replay = None;
        while let Some(scheduled) = replay.take().or_else(&next).filter(|_| !self.stop.is_raised())
        {
            let (start, cancellation) = (Instant::now(), Cancellation::new(self.stop, heartbeat));
            let event = match game::play(self.conditions, scheduled, &mut pool, &cancellation) {
                Ok(Some(mut record)) if !cancellation.saw_pause() => {
                    let log = pool.finish_game(&mut record, start);
                    Ok(Event::Finished { record: Box::new(record), log })
                }
                Ok(_) if self.stop.is_raised() => break,
                Ok(_) => {
                    pool.quit();
                    replay = Some(scheduled);
                    Ok(Event::Replay(scheduled.number))
                }
                Err(error) => Err(error),
            };
            let _ = events.send(event);
        }
        pool.quit();
    }
}
