//! Reading a match's folder. A long match outgrows memory, so games are read one at a time.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::conditions::Conditions;
use super::game_record::GameRecord;
use super::json;
use super::schedule::Shard;

pub(super) const MANIFEST: &str = "match.json";
pub(super) const RECORDS: &str = "records";

/// A folder as it was when it was opened.
pub struct StoredMatch {
    pub(super) path: PathBuf,
    pub(super) conditions: Conditions,
    /// Of its games, in order.
    pub(super) numbers: Vec<usize>,
}

impl StoredMatch {
    pub fn open(path: &Path) -> Result<Self> {
        let conditions = read_conditions(path)?;
        let list = |folder| fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
        let files: io::Result<Vec<_>> = list(path.join(RECORDS));
        let files =
            files.with_context(|| format!("cannot list the games in {}", path.display()))?;
        let mut numbers = Vec::new();
        for (number, file) in files.iter().filter_map(|file| Some((number_of(file)?, file))) {
            let fits = number > 0 && file.ends_with(record_file(number));
            ensure!(fits, "{} is not a game of this match", file.display());
            numbers.push(number);
        }
        numbers.sort_unstable();
        Ok(Self { path: path.into(), conditions, numbers })
    }

    pub(super) fn read(&self, number: usize) -> Result<GameRecord> {
        let file = self.path.join(record_file(number));
        let record: GameRecord = json::read(&file)?;
        let is_known = |engine| engine < self.conditions.engines.len();
        let fits = record.number == number && record.sides.iter().all(|side| is_known(side.engine));
        ensure!(fits, "{} is not a game of this match", file.display());
        Ok(record)
    }

    /// In order.
    pub fn games(&self, shard: Shard) -> impl Iterator<Item = Result<GameRecord>> {
        self.numbers.iter().filter(move |&&number| shard.plays(number)).map(|&it| self.read(it))
    }
}

pub fn read_conditions(path: &Path) -> Result<Conditions> {
    let conditions: Conditions = json::read(&path.join(MANIFEST))?;
    let is_whole = conditions.engines.len() >= 2 && !conditions.openings.is_empty();
    ensure!(is_whole, "{} lacks engines or openings", path.join(MANIFEST).display());
    Ok(conditions)
}

/// Within the folder.
pub(super) fn record_file(number: usize) -> PathBuf {
    Path::new(RECORDS).join(format!("{number:04}.json"))
}

/// The number of the game, if the file is named as a record is.
pub(super) fn number_of(file: &Path) -> Option<usize> {
    file.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok()
}
