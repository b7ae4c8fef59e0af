//! What a run has done so far, as `progress.json` holds it.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::training::recipe;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    /// The most rounds that are kept, as it was last set.
    pub(super) window: usize,
    /// From round 1.
    pub rounds: Vec<Round>,
    pub snapshots: Vec<Snapshot>,
    /// How many bytes of each shard have been taken in.
    pub(super) shards: BTreeMap<String, u64>,
    pub seconds: BTreeMap<Stage, f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Playing,
    Training,
    Rating,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub samples: u64,
    /// Whether its games came from a shard.
    pub is_imported: bool,
    /// On some of its games, before they were learnt from. There are none until then.
    pub losses: Option<Losses>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
}

/// The weights after a round, rated against those of the start.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub round: usize,
    pub samples: u64,
    pub elo: Elo,
    pub leagues: BTreeMap<String, Elo>,
}

/// A lead with its 95% interval. A figure is absent where it is unknown or infinite.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Elo {
    pub lead: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let (rounds, snapshots, shards, seconds) = Default::default();
        Self { version: VERSION, window: recipe::WINDOW, rounds, snapshots, shards, seconds }
    }

    pub(super) fn read(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_slice(json)?;
        ensure!(
            version == VERSION,
            "it has version {version}, and this Wuzi reads version {VERSION}"
        );
        Ok(serde_json::from_slice(json)?)
    }

    pub fn samples(&self) -> u64 {
        self.rounds.iter().map(|round| round.samples).sum()
    }

    pub(super) fn spend(&mut self, stage: Stage, time: Duration) {
        *self.seconds.entry(stage).or_default() += time.as_secs_f64();
    }
}
