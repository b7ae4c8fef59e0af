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
    /// Whether the last round took all that there was.
    is_drained: bool,
}

type Games = (Origin, Vec<TrainingGame>);

impl Shards {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, faults: HashSet::new(), is_drained: false }
    }

    /// Up to this many new games. `taken` holds how far each shard has been read.
    pub fn take(
        &mut self,
        taken: &mut BTreeMap<String, u64>,
        most: usize,
        listener: Listener,
    ) -> Result<Option<Games>> {
        // A shard that keeps growing would otherwise give one tiny round after another.
        if std::mem::take(&mut self.is_drained) {
            return Ok(None);
        }
        let (mut origin, mut games) = (None, Vec::new());
        for path in files_in(&self.folder)? {
            let read = read(&path, taken, most - games.len());
            match read.with_context(|| format!("cannot read {}", path.display())) {
                Ok(None) => {}
                Ok(Some((its_origin, its_games))) => {
                    origin.get_or_insert(its_origin);
                    games.extend(its_games);
                }
                Err(error) if self.faults.insert(format!("{error:#}")) => {
                    listener(Event::BadShard(&error));
                }
                Err(_) => {}
            }
        }
        self.is_drained = (1..most).contains(&games.len());
        Ok(origin.map(|origin| (origin, games)))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::selfplay::tests::games;

    #[test]
    fn a_round_gathers_from_all_shards_and_a_short_one_is_followed_by_play() {
        let folder = tempfile::tempdir().unwrap();
        let grow = |shard: u64, total| {
            games(&folder.path().join(format!("{shard}.lessons")), total, (shard, 2));
        };
        let (mut shards, mut taken) = (Shards::new(folder.path().into()), BTreeMap::new());
        let mut take = || shards.take(&mut taken, 3, &|_| {}).unwrap().map(|it| it.1.len());
        grow(0, 4);
        grow(1, 4);
        assert_eq!([take(), take()], [Some(3), Some(1)]);
        grow(0, 6);
        assert_eq!([take(), take(), take()], [None, Some(1), None]);
    }
}
