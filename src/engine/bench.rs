//! A fixed piece of search, to measure speed and to notice any change to play.

#![allow(missing_docs, reason = "not part of the public API")]

use std::time::{Duration, Instant};

use crate::engine::simd::Available;
use crate::game::Position;
use crate::random::scramble;
use crate::{Engine, Limits};

/// What the searches came to.
#[derive(Default)]
pub struct Totals {
    pub nodes: u64,
    pub time: Duration,
    /// A hash of each search's nodes, score and move. It is the same on every machine.
    pub signature: u64,
}

impl Totals {
    /// Searches one more position, from an empty table.
    pub fn search(&mut self, engine: &mut Engine, position: &Position, nodes: u64) {
        engine.clear();
        engine.prepare(position.rule());
        let started = Instant::now();
        let report =
            engine.think(position, &Limits { nodes: Some(nodes), ..Limits::default() }, |_| {});
        self.time += started.elapsed();
        if let Some(report) = report {
            self.nodes += report.nodes;
            for fact in
                [report.nodes, report.score().points() as u64, report.best_move().index() as u64]
            {
                self.signature = scramble(self.signature ^ fact);
            }
        }
    }
}

/// The name of the instruction set in use.
pub fn instruction_set() -> &'static str {
    Available::chosen().name()
}
