//! Taking in the games that `wuzi selfplay` wrote elsewhere. Their files are only ever read.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Event, Listener};
use crate::training::dataset::{Origin, Reader, TrainingGame, files_in};

pub(super) struct Shards {
    folder: PathBuf,
    /// Each fault is reported once.
    faults: HashSet<String>,
}

type Games = (Origin, Vec<TrainingGame>);

impl Shards {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, faults: HashSet::new() }
    }

    /// Up to this many new games of one shard. `taken` holds how far each has been read.
    pub fn take(
        &mut self,
        taken: &mut BTreeMap<String, u64>,
        most: usize,
        listener: Listener,
    ) -> Result<Option<Games>> {
        for path in files_in(&self.folder)? {
            let read = read(&path, taken, most);
            match read.with_context(|| format!("cannot read {}", path.display())) {
                Ok(None) => {}
                Ok(games) => return Ok(games),
                Err(error) if self.faults.insert(format!("{error:#}")) => {
                    listener(Event::BadShard(&error));
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }
}

fn read(path: &Path, taken: &mut BTreeMap<String, u64>, most: usize) -> Result<Option<Games>> {
    let mut reader = Reader::new(File::open(path)?)?;
    let origin = reader.contents.origin().unwrap_or_default();
    let start = reader.place;
    let Some(first) = reader.next_game()? else { return Ok(None) };
    // A shard is known by its first game, so it may grow, or be renamed or copied.
    let name = format!("{:016x}-{}-{:016x}", origin.weights, origin.nodes, first.seed);
    let place = taken.entry(name).or_insert(start);
    reader.seek(*place)?;

    let mut games = Vec::new();
    while games.len() < most {
        match reader.next_game() {
            Ok(Some(game)) => games.push(game),
            // After some games, the damage is met again and reported in the next round.
            Err(error) if games.is_empty() => {
                return Err(error.context(format!("the game at byte {place} is damaged")));
            }
            _ => break,
        }
    }
    *place = reader.place;
    Ok((!games.is_empty()).then_some((origin, games)))
}
