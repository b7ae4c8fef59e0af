//! Playing many games at once.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Result, ensure};

use super::conditions::{Conditions, Player};
use super::game;
use super::process::{CAN_MEASURE_MEMORY, Process};
use super::record::Record;
use super::schedule::Fixture;
use crate::Stop;

/// Fails unless this machine can run these engines.
pub fn check(engines: &[Player]) -> Result<()> {
    for player in engines {
        let can_enforce = CAN_MEASURE_MEMORY || !player.enforce_memory;
        ensure!(can_enforce, "memory can be enforced on Linux and Windows only");
        Process::launch(&player.command)?;
    }
    Ok(())
}

/// Plays the fixtures, and hands over each game as it ends, until `on_game` breaks or `stop` is
/// raised. Games then in progress are void. No engine outlives the call.
pub fn run(
    conditions: &Conditions,
    fixtures: impl Iterator<Item = Fixture> + Send,
    concurrency: usize,
    stop: &Stop,
    mut on_game: impl FnMut(Record) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let fixtures = Mutex::new(fixtures);
    let next = || fixtures.lock().ok()?.next().filter(|_| !stop.is_raised());
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; concurrency] {
            scope.spawn(move || work(conditions, next, &sender, stop));
        }
        let mut collect = || {
            for result in &results {
                if on_game(result?)?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let result = collect();
        stop.raise();
        result
    })
}

fn work(
    conditions: &Conditions,
    next: impl Fn() -> Option<Fixture>,
    results: &Sender<Result<Record>>,
    stop: &Stop,
) {
    let mut idle: Vec<Option<Process>> = conditions.engines.iter().map(|_| None).collect();
    let dismiss = |idle: &mut [Option<Process>]| {
        let ending = conditions.referee.line_ending();
        idle.iter_mut().filter_map(Option::take).for_each(|process| process.dismiss(ending));
    };
    while let Some(fixture) = next() {
        if let Some(result) = game::play(conditions, fixture, &mut idle, stop).transpose() {
            let _ = results.send(result);
        }
        if !conditions.referee.reuse {
            dismiss(&mut idle);
        }
    }
    dismiss(&mut idle);
}
