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
        let mut import = Import { origin: None, games: Vec::new(), most };
        for path in files_in(&self.folder)? {
            let read = import.add(&path, taken);
            if let Err(error) = read.with_context(|| format!("cannot read {}", path.display()))
                && self.faults.insert(format!("{error:#}"))
            {
                listener(Event::BadShard(&error));
            }
        }
        self.is_drained = (1..most).contains(&import.games.len());
        Ok(import.origin.map(|origin| (origin, import.games)))
    }
}

/// The games that one round takes.
struct Import {
    /// That of the first game.
    origin: Option<Origin>,
    games: Vec<TrainingGame>,
    most: usize,
}

impl Import {
    /// Adds a shard's new games while there is room. Those before any damage are kept.
    fn add(&mut self, path: &Path, taken: &mut BTreeMap<String, u64>) -> Result<()> {
        let mut reader = Reader::new(File::open(path)?)?;
        let origin = reader.contents.origin().unwrap_or_default();
        let start = reader.place;
        let Some(first) = reader.next_game()? else { return Ok(()) };
        // A shard is known by its first game, so it may grow, or be renamed or copied.
        let name = format!("{:016x}-{}-{:016x}", origin.weights, origin.nodes, first.seed);
        let place = taken.entry(name).or_insert(start);
        reader.seek(*place)?;

        while self.games.len() < self.most {
            let damage = || format!("the game at byte {place} is damaged");
            let Some(game) = reader.next_game().with_context(damage)? else { break };
            self.origin.get_or_insert(origin);
            self.games.push(game);
            *place = reader.place;
        }
        Ok(())
    }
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

    #[test]
    fn damage_is_reported_in_the_round_that_takes_the_games_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.lessons");
        games(&path, 3, (0, 1));
        let mut bytes = std::fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(&path, bytes).unwrap();

        let mut shards = Shards::new(folder.path().into());
        let (_, games) = shards.take(&mut BTreeMap::new(), 9, &|_| {}).unwrap().unwrap();
        assert_eq!(games.len(), 2);
        assert!(shards.faults.iter().any(|fault| fault.contains("is damaged")));
    }
}
