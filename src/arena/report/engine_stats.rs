//! An engine's times, forfeits and other faults over a match.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::Colour;
use crate::arena::store::breaches::Breaches;
use crate::arena::store::game_record::{Cause, GameRecord};

/// How an engine behaved, in every game, whether that counts or not.
#[derive(Clone, Default, Serialize)]
pub struct EngineStats {
    pub moves: u64,
    #[serde(skip)]
    pub(super) total_time: Duration,
    #[serde(skip)]
    pub(super) longest_turn: Duration,
    pub peak_memory: Option<u64>,
    pub forfeits: BTreeMap<Cause, u64>,
    /// The games in which it announced a forced win and did not win.
    pub unwon: Vec<usize>,
    #[serde(flatten)]
    pub breaches: Breaches,
    /// How many games each build of its program played.
    pub digests: BTreeMap<String, u64>,
}

impl EngineStats {
    pub(super) fn add(&mut self, record: &GameRecord, colour: Colour) {
        let side = &record.sides[colour];
        self.moves += u64::from(side.turns);
        self.total_time = self.total_time.saturating_add(side.total_time.get());
        self.longest_turn = self.longest_turn.max(side.longest_turn.get());
        self.peak_memory = self.peak_memory.max(side.peak_memory);
        if let Some((_, forfeit)) = record.offender().filter(|&(offender, _)| offender == colour) {
            *self.forfeits.entry(forfeit.cause).or_default() += 1;
        }
        if record.has_unwon_win(colour) {
            self.unwon.push(record.number);
            self.unwon.sort_unstable();
        }
        self.breaches.add(&side.breaches);
        if let Some(digest) = &side.digest {
            *self.digests.entry(digest.clone()).or_default() += 1;
        }
    }
}
